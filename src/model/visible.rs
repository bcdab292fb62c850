//! JSON on its way out, without the characters that [`text::is_hidden`] names. The store keeps them.

use language::text;
use serde_json::Value;
use std::borrow::Cow;

/// Fields with a name that a program gave, and finds its data by.
const HANDLES: [&str; 6] = ["id", "session", "source", "sources", "toolCallId", "file"];
/// Fields in which anybody may have chosen the keys.
const FREE_FORM: [&str; 2] = ["metadata", "arguments"];

/// `value` with every string and key as [`text::visible`] gives it.
pub fn json(value: Value) -> Value {
    cleaned(value, &[])
}

/// As [`json`], for a program, which gets its own names back as it gave them.
pub fn for_program(value: Value) -> Value {
    cleaned(value, &HANDLES)
}

fn string(words: String) -> String {
    if let Cow::Owned(changed) = text::visible(&words) { changed } else { words }
}

fn cleaned(value: Value, spared: &[&str]) -> Value {
    let field = |(key, value): (String, Value)| match key.as_str() {
        name if spared.contains(&name) => (key, value),
        name if FREE_FORM.contains(&name) => (key, json(value)),
        _ => (string(key), cleaned(value, spared)),
    };
    match value {
        Value::String(words) => string(words).into(),
        Value::Array(items) => items.into_iter().map(|item| cleaned(item, spared)).collect(),
        Value::Object(fields) => fields.into_iter().map(field).collect(),
        other => other,
    }
}

/// Appends the text of `json` with those characters as escapes, for a copy that must lose nothing.
pub fn push_escaped(out: &mut String, json: &str) {
    let mut copied = 0;
    // Some readers drop a byte order mark wherever it stands.
    for (at, raw) in json.match_indices(|c| text::is_hidden(c) || c == '\u{feff}') {
        out.push_str(&json[copied..at]);
        out.extend(raw.encode_utf16().map(|unit| format!("\\u{unit:04x}")));
        copied = at + raw.len();
    }
    out.push_str(&json[copied..]);
}

#[cfg(test)]
mod tests {
    use super::*;
    use serde_json::json;

    #[test]
    fn only_a_program_keeps_its_own_names() {
        let given = json!([{ "id": "a\u{1f}b", "te\u{202e}xt": ["c\u{e0041}", 1], "metadata": { "id": "d\u{202e}" } }]);
        let shown = |id| json!([{ "id": id, "text": ["c", 1], "metadata": { "id": "d" } }]);
        assert_eq!(json(given.clone()), shown("a b"));
        assert_eq!(for_program(given), shown("a\u{1f}b"));
    }

    #[test]
    fn escaped_json_reads_back_the_same() {
        let (value, mut out) = (json!({ "a\u{9b}": "\u{1b}\u{7f}\\\u{202e}\u{2028}\u{e0041}\u{feff}" }), String::new());
        push_escaped(&mut out, &format!("{value:#}"));
        assert!(out.is_ascii(), "{out}");
        assert_eq!(serde_json::from_str::<Value>(&out).unwrap(), value);
    }
}
