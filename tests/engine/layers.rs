//! Imports point one way. The order is read from docs/architecture.md, so the two cannot drift apart.

use regex::Regex;
use std::{
    collections::{BTreeMap, BTreeSet},
    fs,
    path::Path,
};

/// A module's or an item's names, from its crate's folder down.
type Names = Vec<String>;

struct Source {
    file: String,
    module: Names,
    /// Without its comments and its tests.
    code: String,
}

fn read(folder: &Path, module: &[String], found: &mut Vec<Source>) {
    for path in fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
        let name = path.file_stem().unwrap().to_string_lossy().into_owned();
        let own = if ["mod", "lib"].contains(&name.as_str()) { module.to_vec() } else { [module, &[name]].concat() };
        if own.last().is_some_and(|name| name == "tests") {
            continue;
        }
        if path.is_dir() {
            read(&path, &own, found);
        } else if path.extension().is_some_and(|extension| extension == "rs") {
            let text = fs::read_to_string(&path).unwrap();
            let lines = text.split("#[cfg(test)]\nmod tests {").next().unwrap().lines();
            let code = lines.filter(|line| !line.trim_start().starts_with("//")).collect::<Vec<_>>().join("\n");
            found.push(Source { file: path.display().to_string(), module: own, code });
        }
    }
}

fn sources(roots: &[&str]) -> Vec<Source> {
    let mut found = Vec::new();
    roots.iter().for_each(|root| read(Path::new(root), &[root.to_string()], &mut found));
    found
}

/// Spells `a::{b, c::d}` out as `a::b` and `a::c::d`.
fn flatten(tree: &str) -> Vec<Names> {
    let (mut paths, mut path, mut groups) = (Vec::new(), Names::new(), Vec::new());
    for part in format!("{tree},").split_inclusive(['{', '}', ',']) {
        let (names, mark) = part.split_at(part.len() - 1);
        let before = path.len();
        path.extend(names.split("::").filter_map(|name| name.split_whitespace().next()).map(str::to_owned));
        if mark == "{" {
            groups.push(path.len());
            continue;
        }
        paths.extend((path.len() > before).then(|| path.clone()));
        groups.truncate(groups.len() - usize::from(mark == "}"));
        path.truncate(groups.last().copied().unwrap_or(0));
    }
    paths
}

impl Source {
    /// All that it names in its own crate, by `use` or by a path in the code.
    fn imports(&self) -> Vec<Names> {
        let code = &self.code;
        let is_name = |c: char| c.is_alphanumeric() || c == '_' || c == ':';
        let starts = ["crate::", "super::"].into_iter().flat_map(|root| code.match_indices(root));
        let trees = starts.map(|(at, _)| code.split_at(at)).filter(|(before, _)| !before.ends_with(is_name)).map(
            |(before, rest)| {
                let end = if before.ends_with("use ") { rest.find(';') } else { rest.find(|c| !is_name(c)) };
                &rest[..end.unwrap_or(rest.len())]
            },
        );
        let absolute = |path: Names| {
            let ups = path.iter().take_while(|name| *name == "super").count();
            match path[0].as_str() {
                // The crate's root gives these out again.
                "crate" if path[1] == "Engine" => vec![self.module[0].clone(), "engine".into()],
                "crate" if path[1] == "Gate" => vec![self.module[0].clone(), "front".into(), "gate".into()],
                "crate" => [&self.module[..1], &path[1..]].concat(),
                _ => [&self.module[..self.module.len() - ups], &path[ups..]].concat(),
            }
        };
        trees.flat_map(flatten).map(absolute).collect()
    }
}

/// One module's use of another in the same folder.
struct Use {
    folder: String,
    from: String,
    to: String,
    file: String,
}

fn uses(sources: &[Source]) -> Vec<Use> {
    let modules: BTreeSet<&[String]> = sources.iter().map(|source| &source.module[..]).collect();
    let between = |source: &Source, target: Names| {
        let shared = source.module.iter().zip(&target).take_while(|(a, b)| a == b).count();
        let (from, to) = (source.module.get(shared)?.clone(), target.get(shared)?.clone());
        let (folder, file) = (target[..shared].join("/"), source.file.clone());
        modules.contains(&target[..=shared]).then_some(Use { folder, from, to, file })
    };
    let of = |source| Source::imports(source).into_iter().filter_map(move |target| between(source, target));
    sources.iter().flat_map(of).collect()
}

/// For each folder that the docs order, its parts from the top down.
fn documented() -> BTreeMap<String, Vec<String>> {
    let docs = fs::read_to_string("docs/architecture.md").unwrap();
    let line = Regex::new(r"(?m)^(src[\w/]*): +(\w+(?: > \w+)+)$").unwrap();
    let orders = line.captures_iter(&docs).map(|found| found.extract().1);
    orders.map(|[folder, order]| (folder.to_owned(), order.split(" > ").map(str::to_owned).collect())).collect()
}

fn upward(sources: &[Source]) -> BTreeSet<String> {
    let orders = documented();
    let is_upward = |used: &Use| {
        let place = |name: &String| orders.get(&used.folder)?.iter().position(|part| part == name);
        place(&used.from) > place(&used.to)
    };
    uses(sources).into_iter().filter(is_upward).map(|used| format!("{} uses {}", used.file, used.to)).collect()
}

/// The uses that lie on a cycle, or between two.
fn circular(sources: &[Source]) -> BTreeSet<String> {
    let mut left = uses(sources);
    loop {
        let users: BTreeSet<_> = left.iter().map(|used| (used.folder.clone(), used.from.clone())).collect();
        let targets: BTreeSet<_> = left.iter().map(|used| (used.folder.clone(), used.to.clone())).collect();
        let count = left.len();
        left.retain(|Use { folder, from, to, .. }| {
            users.contains(&(folder.clone(), to.clone())) && targets.contains(&(folder.clone(), from.clone()))
        });
        if left.len() == count {
            return left.into_iter().map(|used| format!("{} uses {}", used.file, used.to)).collect();
        }
    }
}

fn files_with(sources: &[Source], text: &str) -> Vec<String> {
    sources.iter().flat_map(|source| source.code.matches(text).map(|_| source.file.clone())).collect()
}

fn assert_none(faults: impl IntoIterator<Item = String>) {
    let faults: BTreeSet<String> = faults.into_iter().collect();
    assert!(faults.is_empty(), "{faults:#?}");
}

#[test]
fn no_import_points_up_the_documented_order() {
    assert_none(upward(&sources(&["src"])));
}

#[test]
fn the_docs_place_every_part() {
    let (orders, sources) = (documented(), sources(&["src"]));
    assert!(["src", "src/front", "src/exchange", "src/memory"].iter().all(|folder| orders.contains_key(*folder)));
    for (folder, order) in orders {
        let inside =
            |source: &Source| Some(source.module.split_last().filter(|(_, up)| up.join("/") == folder)?.0.clone());
        assert_eq!(BTreeSet::from_iter(order), sources.iter().filter_map(inside).collect(), "{folder}");
    }
}

#[test]
fn no_modules_of_a_folder_import_each_other_in_a_circle() {
    assert_none(circular(&sources(&["src", "crates/language/src", "crates/screen/src", "crates/embed/src"])));
}

#[test]
fn a_wrong_import_is_caught_however_it_is_spelt() {
    let source = |module: &str, code: &str| Source {
        file: module.to_owned(),
        module: module.split('/').map(str::to_owned).collect(),
        code: code.to_owned(),
    };
    for code in [
        "use crate::memory::recall::Hit;",
        "use crate::{Result, memory::{forget, recall::{self as other}}};",
        "use super::super::recall::*;",
        "fn f() { json!(crate::memory::recall::f()) }",
    ] {
        let sources = [
            source("src/memory/recall", "use super::facts;"),
            source("src/memory/facts", ""),
            source("src/memory/facts/timeline", code),
        ];
        assert_eq!(upward(&sources), ["src/memory/facts/timeline uses recall".to_owned()].into(), "{code}");
        assert_eq!(circular(&sources).len(), 2, "{code}");
    }
}

#[test]
fn the_front_never_touches_the_store() {
    let mut sources = sources(&["src"]);
    sources.retain(|source| source.module.get(1).is_some_and(|part| part == "front"));
    let names_store = |source: &&Source| source.imports().iter().any(|path| path[1] == "store");
    assert_none(sources.iter().filter(names_store).map(|source| source.file.clone()));
    assert_none(files_with(&sources, ".store()"));
}

#[test]
fn the_engine_has_no_methods_outside_its_file() {
    let sources = sources(&["src"]);
    let own = ["src/engine.rs", "src/wasm/mod.rs"];
    assert_none(files_with(&sources, "impl Engine ").into_iter().filter(|file| !own.contains(&&**file)));
}

#[test]
fn messages_and_memories_are_each_inserted_at_one_place() {
    for call in [".insert_message(", ".insert_memory("] {
        assert_eq!(files_with(&sources(&["src"]), call), ["src/memory/index/inserting.rs"], "{call}");
    }
}
