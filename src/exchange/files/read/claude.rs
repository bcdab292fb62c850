//! Claude's export. Its `memories.json` has what Claude remembers, as Markdown: in general, and of each project.

use super::{
    Entry, Format, Input, Sign, chats, dates::Calendar, frames::Frames, has, markdown, memories::name, pattern,
    text::Text,
};
use crate::{
    Error, Result,
    exchange::files::paths,
    model::{limits, ports::Millis},
};
use language::text;
use regex::Regex;
use serde_json::Value;
use std::{collections::HashMap, sync::LazyLock};

pub(super) const FORMAT: Format = Format {
    described: Some("Claude's conversations.json and memories.json"),
    sign: Sign::Record { rank: 20, fits: |record| has(record, "chat_messages") || has_memories(record) },
    read: |input| {
        let calendar = Calendar::new(input);
        let read = move |record| {
            if has_memories(&record) { memories(&record, &calendar) } else { chats::claude(&record, &calendar) }
        };
        Ok(input.records(read))
    },
};

fn has_memories(record: &Value) -> bool {
    ["conversations_memory", "project_memories", "memory_files"].iter().any(|key| has(record, key))
}

/// The names of the projects by their ids, if the rest of the export lies beside the file.
fn project_names(input: &Input) -> HashMap<String, String> {
    let folder = input.path.strip_suffix(paths::name(input.path)).unwrap_or_default();
    let apart = input.files.list(&format!("{folder}projects")).unwrap_or_default();
    let apart = apart.iter().filter(|file| file.ends_with(".json")).map(|file| format!("{folder}projects/{file}"));
    let mut names = HashMap::new();
    for path in apart.chain([format!("{folder}projects.json")]) {
        let file = input.beside(&path);
        let projects = Frames::new(Text::new(&file)).map_while(Result::ok).filter_map(|(_, record)| record.ok());
        names.extend(projects.filter_map(|project| name(&project["uuid"]).zip(name(&project["name"]))));
    }
    names
}

/// `text` with headings for the bold lines of its sections and the italic ones of their parts.
fn with_headings(text: &str) -> String {
    static SECTION: LazyLock<Regex> = LazyLock::new(|| pattern(r"(?mR)^ *\*\*([^*\n]{1,60}[^*.!?\n])\*\*:? *$"));
    static PART: LazyLock<Regex> = LazyLock::new(|| pattern(r"(?mR)^ *[*_](\w[^*_\n]{0,40}[^*_.!?\n])[*_]:? *$"));
    PART.replace_all(&SECTION.replace_all(text, "##### $1"), "###### $1").into_owned()
}

fn notes(input: &Input, field: &str, value: &Value, project: Option<&str>, time: Option<Millis>) -> Vec<Entry> {
    let read = match value {
        Value::Null => Ok(Vec::new()),
        Value::String(text) => markdown::within(input, &with_headings(text), time),
        _ => Err(Error::input("it is not text")),
    };
    let mut entries = read.unwrap_or_else(|fault| vec![Entry::Bad(fault.message)]);
    for entry in &mut entries {
        match entry {
            Entry::Note(imported) => imported.note.project = project.map(str::to_owned),
            Entry::Bad(why) => *why = format!("`{field}`: {why}"),
            _ => {}
        }
    }
    entries
}

fn memories(record: &Value, calendar: &Calendar) -> Result<Vec<Entry>> {
    let input = calendar.input;
    if input.options.user.is_some() && name(&record["account_uuid"]) != input.options.user {
        return Ok(vec![Entry::Skipped("of another user", 1)]);
    }
    let mut entries = notes(input, "conversations_memory", &record["conversations_memory"], None, None);
    match &record["project_memories"] {
        Value::Object(projects) => {
            let names = project_names(input);
            for (id, memory) in projects {
                let project = text::clip(&input.screen.text(names.get(id).unwrap_or(id)), limits::SLUG.most - 1);
                entries.extend(notes(input, &format!("project_memories.{id}"), memory, Some(&project), None));
            }
        }
        Value::Null => {}
        Value::Array(none) if none.is_empty() => {}
        _ => entries.push(Entry::Bad("`project_memories` is not an object with a text for each project".to_owned())),
    }
    for file in record["memory_files"].as_array().into_iter().flatten() {
        match calendar.field(file, &["updated_at"]) {
            Ok(time) => entries.extend(notes(input, "memory_files", &file["content"], None, time)),
            Err(fault) => entries.push(Entry::Bad(fault.at("`memory_files`").message)),
        }
    }
    Ok(entries)
}
