//! What a path says about a file, and which files of a folder are notes.

use crate::{Code, Error, Result, model::ports::Files};
use language::text;

/// Deeper than this lies a loop of links.
const DEEPEST: usize = 12;

pub fn name(path: &str) -> &str {
    path.rsplit(['/', '\\']).next().unwrap_or(path)
}

pub fn extension(path: &str) -> String {
    name(path).rsplit_once('.').map(|(_, extension)| extension.to_lowercase()).unwrap_or_default()
}

/// A store or one of its side files. Opening the one in use would drop its locks.
pub fn is_store(path: &str) -> bool {
    ["keepsake.db", "keepsake.db-wal", "keepsake.db-shm"].contains(&name(path).to_lowercase().as_str())
}

pub fn is_device(path: &str) -> bool {
    path.starts_with("/dev/") && !path.starts_with("/dev/shm/")
}

#[derive(Default)]
pub struct Found {
    /// Each with its size.
    pub files: Vec<(String, u64)>,
    /// What the folders hold besides.
    pub passed: Vec<String>,
}

fn is_wanted(path: &str) -> bool {
    let (name, extension) = (name(path).to_lowercase(), extension(path));
    ["md", "markdown", "txt"].contains(&extension.as_str())
        || (extension == "json" && (name.starts_with("conversations") || name.starts_with("memories-export")))
}

impl Found {
    fn search(&mut self, files: &dyn Files, folder: &str, depth: usize) -> Result<()> {
        let mut names = files.list(folder)?;
        names.retain(|name| !name.starts_with('.') && name != "node_modules");
        names.sort();
        // The other files of an agent's workspace are its instructions and its work.
        let is_workspace = names.iter().any(|name| ["AGENTS.md", "SOUL.md"].contains(&name.as_str()));
        for name in names {
            let path = format!("{}/{name}", folder.trim_end_matches(['/', '\\']));
            let stat = files
                .stat(&path)?
                .filter(|_| !is_workspace || ["memory.md", "memory"].contains(&name.to_lowercase().as_str()));
            match stat {
                Some(stat) if stat.folder && depth < DEEPEST => self.search(files, &path, depth + 1)?,
                Some(stat) if !stat.folder && is_wanted(&path) => self.files.push((path, stat.size)),
                _ => self.passed.push(path),
            }
        }
        Ok(())
    }

    /// It fails for a path with nothing to import, so a mistyped one is noticed before anything is stored.
    pub fn among(files: &dyn Files, paths: &[String]) -> Result<Self> {
        let mut found = Self::default();
        for path in paths {
            let (before, shown) = (found.files.len(), text::one_line(path));
            match files.stat(path)? {
                None => return Err(Error::new(Code::NotFound, format!("there is no file or folder \"{shown}\""))),
                Some(stat) if stat.folder => found.search(files, path, 0)?,
                Some(stat) => found.files.push((path.clone(), stat.size)),
            }
            if found.files.len() == before {
                return Err(Error::input(format!(
                    "the folder \"{shown}\" has no notes (.md or .txt) and no conversations.json"
                )));
            }
        }
        if found.files.is_empty() { Err(Error::input("name a file or a folder to import")) } else { Ok(found) }
    }
}
