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

/// The files in which an agent describes itself.
pub const OF_THE_AGENT: [&str; 2] = ["identity.md", "soul.md"];

/// `folder` is empty, or ends with a separator.
fn is_workspace(files: &dyn Files, folder: &str) -> bool {
    let has = |name: &str| files.stat(&format!("{folder}{name}")).is_ok_and(|stat| stat.is_some());
    has("AGENTS.md") || has("SOUL.md") || (has("IDENTITY.md") && has("USER.md"))
}

/// The workspace in which an agent keeps this file as its memory, as the start of `path`.
pub fn workspace_of<'a>(files: &dyn Files, path: &'a str) -> Option<&'a str> {
    let is_kept = |part: &str| ["memory", "memory.md", "user.md"].contains(&part) || OF_THE_AGENT.contains(&part);
    let starts = path.rmatch_indices(['/', '\\']).map(|(at, _)| at + 1).chain([0]);
    starts
        .filter(|&at| path[at..].split(['/', '\\']).next().is_some_and(|part| is_kept(&part.to_lowercase())))
        .map(|at| &path[..at])
        .find(|folder| is_workspace(files, folder))
}

pub const DREAMS: &str = "the host's dreams, which retell other notes and anybody's chats";
const NOT_NOTES: &str = "neither notes nor an export";

/// Why something at the top of a workspace is not read.
fn left_in_workspace(name: &str) -> Option<&'static str> {
    match name {
        "memory" | "memory.md" | "user.md" => None,
        "dreams.md" => Some(DREAMS),
        "users" => Some("the profiles of other people"),
        _ if OF_THE_AGENT.contains(&name) => Some("about the assistant, not the user"),
        _ => Some("the agent's instructions and work"),
    }
}

#[derive(Default)]
pub struct Found {
    /// Each with its size.
    pub files: Vec<(String, u64)>,
    /// What the folders hold besides, and why it is not read.
    pub passed: Vec<(String, &'static str)>,
}

fn is_wanted(path: &str) -> bool {
    let (name, extension) = (name(path).to_lowercase(), extension(path));
    ["md", "markdown", "txt"].contains(&extension.as_str())
        || (extension == "json" && (name.starts_with("conversations") || name.starts_with("memories")))
}

impl Found {
    fn search(&mut self, files: &dyn Files, folder: &str, depth: usize) -> Result<()> {
        let mut names = files.list(folder)?;
        names.retain(|name| !name.starts_with('.') && name != "node_modules");
        names.sort();
        let folder = folder.trim_end_matches(['/', '\\']);
        let (is_workspace, is_memory) = (is_workspace(files, &format!("{folder}/")), name(folder) == "memory");
        for name in names {
            let path = format!("{folder}/{name}");
            let left = match name.to_lowercase().as_str() {
                name if is_workspace => left_in_workspace(name),
                name => (is_memory && name == "dreaming").then_some(DREAMS),
            };
            match files.stat(&path)?.filter(|_| left.is_none()) {
                Some(stat) if stat.folder && depth < DEEPEST => self.search(files, &path, depth + 1)?,
                Some(stat) if !stat.folder && is_wanted(&path) => self.files.push((path, stat.size)),
                _ => self.passed.push((path, left.unwrap_or(NOT_NOTES))),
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
                    "the folder \"{shown}\" has no notes (.md or .txt) and no conversations.json or memories.json"
                )));
            }
        }
        if found.files.is_empty() { Err(Error::input("name a file or a folder to import")) } else { Ok(found) }
    }
}
