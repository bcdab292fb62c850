//! The memories of MemoryRelay and of mem0. Both are flat objects, and differ only in names.

use super::{Entries, Entry, Format, Input, Sign, Source, dates::Calendar, has};
use crate::{
    Error, Result,
    memory::remember::{
        imported::{Imported, Standing},
        notes::Note,
    },
    model::{
        json,
        records::memory::{Origin, Tier},
    },
};
use serde_json::{Map, Value};

pub(super) const MEM0: Format = Format {
    described: Some("mem0's JSON"),
    sign: Sign::Record {
        rank: 30,
        fits: |record| has(record, "memory") || (has(record, "content") && has(record, "state")),
    },
    read: |input| Ok(entries(Source::Mem0, input)),
};

pub(super) const MEMORYRELAY: Format = Format {
    described: Some("MemoryRelay's export and cache"),
    sign: Sign::Record { rank: 40, fits: |record| has(record, "content") && !has(record, "role") },
    read: |input| Ok(entries(Source::Memoryrelay, input)),
};

/// Fields that we have no column for, and keep as metadata.
const KEPT: [&str; 8] =
    ["user_id", "agent_id", "run_id", "categories", "memory_type", "visibility", "archived_at", "expiration_date"];

pub struct Reader<'a> {
    format: Source,
    calendar: Calendar<'a>,
    /// The first user in the file, who is taken to be the owner.
    owner: Option<String>,
    has_others: bool,
}

pub fn name(value: &Value) -> Option<String> {
    json::name(value).ok().flatten()
}

fn content(record: &Value) -> Result<String> {
    // An edge of mem0's graph.
    if let [Some(from), Some(label), Some(to)] = [&["source"][..], &["relationship"], &["target", "destination"]]
        .map(|keys| keys.iter().find_map(|key| record[key].as_str()))
    {
        return Ok(format!("{from} {label} {to}").replace('_', " "));
    }
    match ["memory", "content", "text"].into_iter().find(|key| !record[key].is_null()).map(|key| (key, &record[key])) {
        Some((_, Value::String(text))) => Ok(text.replace("\r\n", "\n")),
        Some((key, _)) => Err(Error::input(format!("`{key}` is not text"))),
        None => Err(Error::input("it has neither `content` nor `memory`")),
    }
}

fn metadata(record: &Value, format: Source) -> Map<String, Value> {
    let mut metadata = match &record["metadata"] {
        Value::Null => Map::new(),
        Value::Object(fields) => fields.clone(),
        other => other
            .as_str()
            .and_then(|text| json::read(text).ok())
            .unwrap_or_else(|| Map::from_iter([("metadata".to_owned(), other.clone())])),
    };
    // Only the host may say who the sender is.
    let sender = metadata.shift_remove("sender_id").unwrap_or_default();
    let ours = [
        ("category", record["categories"][0].clone()),
        ("imported_from", format.word().into()),
        ("imported_id", record["id"].clone()),
        ("imported_sender", sender),
    ];
    for (key, value) in KEPT.map(|key| (key, record[key].clone())).into_iter().chain(ours) {
        if !(value.is_null() || value == "") {
            metadata.entry(key).or_insert(value);
        }
    }
    metadata
}

fn importance(value: &Value) -> Result<Option<f64>> {
    let number = value.as_f64().or_else(|| value.as_str()?.trim().replace(',', ".").parse().ok());
    match number {
        Some(number) if (0.0..=1.0).contains(&number) => Ok(Some(number)),
        None if value.is_null() || value == "" => Ok(None),
        _ => Err(Error::input("`importance` is not a number from 0 to 1")),
    }
}

fn entries<'a>(format: Source, input: &'a Input<'a>) -> Entries<'a> {
    let mut reader = Reader::new(format, input);
    input.records(move |record| reader.read(&record))
}

impl<'a> Reader<'a> {
    pub fn new(format: Source, input: &'a Input<'a>) -> Self {
        Self { format, calendar: Calendar::new(input), owner: None, has_others: false }
    }

    pub fn read(&mut self, record: &Value) -> Result<Vec<Entry>> {
        // A hit of a search has the memory within it.
        let record = Some(&record["memory"]).filter(|inner| inner.is_object()).unwrap_or(record);
        let (user, wanted) = (name(&record["user_id"]), &self.calendar.input.options.user);
        if record["state"] == "deleted" || record["deleted_at"].is_string() {
            return Ok(vec![Entry::Skipped("deleted at the source", 1)]);
        }
        if wanted.is_some() && user != *wanted {
            return Ok(vec![Entry::Skipped("of another user", 1)]);
        }
        let archived = record["archived_at"].is_string() || record["state"] == "archived";
        let tier = record["tier"].as_str().and_then(|tier| Tier::from_word(&tier.trim().to_lowercase()));
        let note = Note {
            text: content(record)?,
            importance: importance(&record["importance"])?,
            project: [&record["project"], &record["project_slug"], &record["metadata"]["project"]]
                .into_iter()
                .find_map(name),
            tier: if archived { Some(Tier::Cold) } else { tier },
            metadata: metadata(record, self.format),
            ..Note::default()
        };
        let created = self.calendar.field(record, &["created_at", "createdAt", "timestamp"])?;
        let updated = self.calendar.field(record, &["updated_at", "updatedAt"])?;
        // In our own export in this format, a user is the scope of somebody other than the owner.
        let other = user.filter(|user| user.contains('/') || self.owner.get_or_insert_with(|| user.clone()) != user);
        let mut entries = Vec::new();
        if other.is_some() && !std::mem::replace(&mut self.has_others, true) {
            let remark = "The file has several users' memories, and the owner gets them all. --user picks one.";
            entries.push(Entry::Remark(remark.to_owned()));
        }
        entries.push(Entry::Note(Box::new(Imported {
            note,
            origin: record["origin"].as_str().and_then(Origin::from_word).unwrap_or(Origin::User),
            about: other.unwrap_or_default(),
            context: String::new(),
            at: created.or(updated).unwrap_or(self.calendar.input.modified),
            dated: created.or(updated).is_some(),
            updated,
            standing: Standing::Current,
            earlier_wording: None,
        })));
        Ok(entries)
    }
}
