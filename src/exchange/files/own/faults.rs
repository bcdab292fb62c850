//! Naming the field that keeps a line from being read. Serde cannot, for a tagged row with flattened columns.

use super::{
    columns::{MappingColumns, MemoryColumns, MessageColumns, NodeColumns, SessionColumns, WorkingColumns},
    line::{Line, Marks, Row},
};
use crate::Error;
use serde::Deserialize;
use serde_json::{Value, json};

/// What each part of a row has against `fields`. A part sees a bad value before it misses another field.
fn objections(fields: &Value) -> impl Iterator<Item = String> {
    let columns = match fields["type"].as_str().unwrap_or_default() {
        "session" => SessionColumns::deserialize(fields).err(),
        "message" => Marks::deserialize(fields).err().or_else(|| MessageColumns::deserialize(fields).err()),
        "memory" => MemoryColumns::deserialize(fields).err(),
        "node" => NodeColumns::deserialize(fields).err(),
        "pair" => MappingColumns::deserialize(fields).err(),
        "working" => WorkingColumns::deserialize(fields).err(),
        _ => None,
    };
    [Row::deserialize(fields).err(), columns].into_iter().flatten().map(|error| error.to_string())
}

fn missed(objection: &str) -> Option<&str> {
    objection.strip_prefix("missing field `")?.strip_suffix('`')
}

/// Whether `error` is about a field of the line itself, and not of an object within it.
fn is_missed_by_line(record: &Value, error: &str) -> bool {
    let Some(field) = missed(error).filter(|field| record.get(field).is_none()) else { return false };
    let mut filled = record.clone();
    filled[field] = Value::Null;
    Line::deserialize(&filled).err().is_none_or(|other| other.to_string() != error)
}

/// `error` with the field that caused it, which is found by reading each field alone.
pub fn named(record: &Value, error: &serde_json::Error) -> Error {
    let error = error.to_string();
    let Some(fields) = record.as_object().filter(|_| !is_missed_by_line(record, &error)) else {
        return Error::input(error);
    };
    let fault = |(key, value): (&String, &Value)| {
        let is_own = |objection: &String| missed(objection).is_none() || (value.is_object() && *objection == error);
        let objection = match key.as_str() {
            "scope" => String::deserialize(value).err()?.to_string(),
            _ => objections(&json!({ "type": record["type"], key: value })).find(is_own)?,
        };
        Some(format!("`{key}`: {objection}"))
    };
    Error::input(fields.get_key_value("type").into_iter().chain(fields).find_map(fault).unwrap_or(error))
}
