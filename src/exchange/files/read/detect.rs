//! Telling which format a file has.

use super::{FORMATS, Input, Sign, Source, frames::Frames, text::Text};
use crate::{
    Error, Result,
    exchange::files::{paths, write::MARKDOWN_MARK},
};
use regex::Regex;
use serde_json::Value;
use std::sync::LazyLock;

/// So many bytes are looked at for a binary format's mark.
const HEAD: usize = 16;
/// So many records are looked at to tell a JSON format.
const SAMPLE: usize = 50;
const NOT_NOTES: [&str; 9] = ["csv", "tsv", "html", "htm", "xml", "yaml", "yml", "rtf", "toml"];

fn known_formats() -> String {
    let mut described: Vec<_> = FORMATS.iter().filter_map(|(_, format)| format.described).collect();
    let last = described.pop().unwrap_or_default();
    format!("Keepsake reads {}, and {last}", described.join(", "))
}

fn of_record(record: &Value) -> Option<Source> {
    let fitting = FORMATS.iter().filter_map(|(source, format)| match format.sign {
        Sign::Record { rank, fits } if fits(record) => Some((rank, *source)),
        _ => None,
    });
    fitting.min_by_key(|(rank, _)| *rank).map(|(_, source)| source)
}

fn of_json(input: &Input) -> Result<Source> {
    let mut fault = None;
    for frame in Frames::new(Text::new(input)).take(SAMPLE) {
        let (place, record) = frame?;
        match record.as_ref().map(of_record) {
            Ok(Some(source)) => return Ok(source),
            Ok(None) => fault.get_or_insert_with(|| format!("its format is not known. {}", known_formats())),
            Err(why) => fault.get_or_insert_with(|| format!("line {}: {why}", place.line)),
        };
    }
    // A list with nothing in it is the same in every format.
    fault.map_or(Ok(Source::Memoryrelay), |fault| Err(Error::input(fault)))
}

fn of_text(input: &Input) -> Result<Source> {
    static JSON: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r#"^\s*(\{\s*["'}]|\[\s*[{"]|\[\s*(null|\d+)\s*,|\[\s*\]\s*$)"#).expect("a tested pattern")
    });
    let (head, extension) = (Text::new(input).chunk()?.unwrap_or_default(), paths::extension(input.path));
    if JSON.is_match(&head) || ["json", "jsonl", "ndjson"].contains(&extension.as_str()) {
        return if head.trim().is_empty() { Err(Error::input("the file is empty")) } else { of_json(input) };
    }
    if NOT_NOTES.contains(&extension.as_str()) {
        return Err(Error::input(format!("a .{extension} file cannot be imported. {}", known_formats())));
    }
    if head.contains(MARKDOWN_MARK) {
        return Err(Error::input(
            "this Markdown export is for reading, and would put every scope into the owner's. \
             Import a JSON Lines export, or pass --format markdown",
        ));
    }
    Ok(Source::Markdown)
}

/// The format that the user named, or else the one that the file shows. It fails for a file that none can read.
pub fn source(input: &Input) -> Result<Source> {
    if paths::is_store(input.path) {
        return Err(Error::input("this is a Keepsake store. Export it, and import that file"));
    }
    let head = input.files.read(input.path, 0, HEAD)?;
    if let [b'P', b'K', 3, 4, ..] | [0x1f, 0x8b, ..] = head[..] {
        return Err(Error::input("this is an archive. Unpack it, and import the files in it"));
    }
    let marked = FORMATS.iter().find(|(_, format)| matches!(format.sign, Sign::File(fits) if fits(input.path, &head)));
    input.options.format.or(marked.map(|(source, _)| *source)).map_or_else(|| of_text(input), Ok)
}

#[cfg(test)]
mod tests {
    use super::*;
    use serde_json::json;

    #[test]
    fn a_record_tells_its_format() {
        for (record, source) in [
            (json!({ "type": "memory", "scope": "main/owner", "memory": {} }), Some(Source::Keepsake)),
            (json!({ "type": "fact", "scope": "long-term", "content": "a" }), Some(Source::Memoryrelay)),
            (json!({ "mapping": {}, "chat_messages": [], "content": "a" }), Some(Source::Chatgpt)),
            (json!({ "chat_messages": [], "memory": "a" }), Some(Source::Claude)),
            (json!({ "memory": "a" }), Some(Source::Mem0)),
            (json!({ "content": "a", "state": "active" }), Some(Source::Mem0)),
            (json!({ "content": "a", "role": "user" }), None),
        ] {
            assert_eq!(of_record(&record), source, "{record}");
        }
    }
}
