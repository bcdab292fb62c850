//! JSON from outside: reading it, and checking it against the schema that we publish for it.

use crate::{Error, Result};
use schemars::{JsonSchema, SchemaGenerator, generate::SchemaSettings, transform::RecursiveTransform};
use serde::{Deserialize, Deserializer, de::DeserializeOwned};
use serde_json::Value;
use std::borrow::Cow;

/// JS strings may hold half a surrogate pair or a NUL. Rust cannot hold the one, nor SQL text the
/// other, so each becomes U+FFFD. Other writers than `JSON.stringify` escape whole pairs too.
fn mend(json: &str) -> Cow<'_, str> {
    let (mut mended, mut copied) = (String::new(), 0);
    let unit = |at: usize| u16::from_str_radix(json.get(at..at + 6)?.strip_prefix("\\u")?, 16).ok();
    let mut second_half = None;
    for (at, _) in json.match_indices("\\u") {
        let escaped = || json[..at].bytes().rev().take_while(|&byte| byte == b'\\').count() % 2 == 1;
        if !matches!(unit(at), Some(0 | 0xd800..=0xdfff)) || second_half == Some(at) || escaped() {
            continue;
        }
        if matches!((unit(at), unit(at + 6)), (Some(0xd800..=0xdbff), Some(0xdc00..=0xdfff))) {
            second_half = Some(at + 6);
        } else {
            mended.push_str(&json[copied..at]);
            mended.push(char::REPLACEMENT_CHARACTER);
            copied = at + 6;
        }
    }
    if copied == 0 { json.into() } else { (mended + &json[copied..]).into() }
}

/// serde_json refuses more than 128 levels, and a value that we have read may be wrapped again.
const DEEPEST: usize = crate::model::limits::NESTING.most;

/// Turns whatever is nested deeper than [`DEEPEST`] into a string of its JSON, which can still be screened.
fn flatten(json: &str) -> String {
    let (mut flat, mut copied, mut depth) = (String::new(), 0, 0usize);
    let (mut quoted, mut escaped) = (false, false);
    for (at, byte) in json.bytes().enumerate() {
        match byte {
            _ if escaped => escaped = false,
            b'\\' => escaped = true,
            b'"' => quoted = !quoted,
            b'[' | b'{' if !quoted => {
                if depth == DEEPEST {
                    flat.push_str(&json[copied..at]);
                    copied = at;
                }
                depth += 1;
            }
            b']' | b'}' if !quoted => {
                depth = depth.saturating_sub(1);
                if depth == DEEPEST {
                    flat.push_str(&Value::from(&json[copied..=at]).to_string());
                    copied = at + 1;
                }
            }
            _ => {}
        }
    }
    flat + &json[copied..]
}

/// Reads JSON, mending what Rust or the store could not hold.
pub fn read<T: DeserializeOwned>(json: &str) -> Result<T> {
    let json = mend(json);
    let read = serde_json::from_str(&json).or_else(|_| serde_json::from_str(&flatten(&json)));
    read.map_err(|error| Error::input(format!("unreadable input: {error}")))
}

/// For a field of the host's: a value of an unexpected type counts as absent.
pub fn lenient<'de, D: Deserializer<'de>, T: DeserializeOwned + Default>(from: D) -> std::result::Result<T, D::Error> {
    Ok(serde_json::from_value(Value::deserialize(from)?).unwrap_or_default())
}

/// For an id that may come as a string or a number. An empty one counts as absent.
pub fn name<'de, D: Deserializer<'de>>(from: D) -> std::result::Result<Option<String>, D::Error> {
    Ok(match Value::deserialize(from)? {
        Value::String(text) => Some(text).filter(|text| !text.trim().is_empty()),
        Value::Number(number) => Some(number.to_string()),
        _ => None,
    })
}

/// The schema of `T` in the plain form that every model provider accepts: no references, nulls or formats.
pub fn schema<T: JsonSchema>() -> Value {
    plain_schema(SchemaGenerator::into_root_schema_for::<T>)
}

#[inline(never)]
fn plain_schema(generate: fn(SchemaGenerator) -> schemars::Schema) -> Value {
    let plain = RecursiveTransform(|schema: &mut schemars::Schema| {
        schema.remove("format");
        schema.remove("title");
        if schema.get("default").is_some_and(|default| default.is_null() || default.is_object()) {
            schema.remove("default");
        }
        if let Some(Value::String(description)) = schema.get_mut("description") {
            *description = description.replace('\n', " ");
        }
        if let Some(Value::Array(options)) = schema.get_mut("enum") {
            options.retain(|option| !option.is_null());
        }
        if let Some(Value::Array(types)) = schema.get("type") {
            let types: Vec<Value> = types.iter().filter(|name| *name != "null").cloned().collect();
            schema.insert("type".into(), if let [only] = &types[..] { only.clone() } else { types.into() });
        }
    });
    let settings = SchemaSettings::draft07().with_transform(plain).with(|settings| {
        settings.inline_subschemas = true;
        settings.meta_schema = None;
    });
    generate(settings.into_generator()).to_value()
}

fn type_of(value: &Value) -> &'static str {
    match value {
        Value::Null => "null",
        Value::Bool(_) => "boolean",
        Value::Number(_) => "number",
        Value::String(_) => "string",
        Value::Array(_) => "array",
        Value::Object(_) => "object",
    }
}

fn check_scalar(value: &Value, schema: &Value) -> std::result::Result<(), String> {
    let types: Vec<&str> = match &schema["type"] {
        Value::Array(types) => types.iter().filter_map(Value::as_str).collect(),
        one => one.as_str().into_iter().collect(),
    };
    let fits = |name: &&str| *name == type_of(value) || (*name == "integer" && value.is_i64());
    if !types.is_empty() && !types.iter().any(fits) {
        return Err(format!("must be of type {}, not {}", types.join(" or "), type_of(value)));
    }
    if let Some(options) = schema["enum"].as_array().filter(|options| !options.contains(value)) {
        return Err(format!("must be one of {}", options.iter().map(Value::to_string).collect::<Vec<_>>().join(", ")));
    }
    match (value.as_f64(), schema["minimum"].as_f64(), schema["maximum"].as_f64()) {
        (Some(number), Some(least), _) if number < least => Err(format!("must be at least {least}")),
        (Some(number), _, Some(most)) if number > most => Err(format!("must be at most {most}")),
        _ => Ok(()),
    }
}

/// Checks `value`, drops its null fields, and collects the paths of fields that the schema lacks.
fn check(value: &mut Value, schema: &Value, path: &str, unknown: &mut Vec<String>) -> Result<()> {
    let child = |key: &str| if path.is_empty() { key.to_owned() } else { format!("{path}.{key}") };
    let subject = if path.is_empty() { "the input".to_owned() } else { format!("`{path}`") };
    check_scalar(value, schema).map_err(|fault| Error::input(format!("{subject} {fault}")))?;
    match value {
        Value::Array(items) => {
            for (index, item) in items.iter_mut().enumerate() {
                check(item, &schema["items"], &format!("{path}[{index}]"), unknown)?;
            }
        }
        Value::Object(fields) if schema["properties"].is_object() => {
            fields.retain(|_, field| !field.is_null());
            let mut required = schema["required"].as_array().into_iter().flatten().filter_map(Value::as_str);
            if let Some(missing) = required.find(|key| !fields.contains_key(*key)) {
                let stray = fields.keys().find(|key| schema["properties"].get(key).is_none());
                let hint = stray.map(|key| {
                    format!(", and there is no `{}`", language::text::escape(&language::text::clip(key, 40)))
                });
                return Err(Error::input(format!("`{}` is required{}", child(missing), hint.unwrap_or_default())));
            }
            for (key, field) in fields {
                match schema["properties"].get(key) {
                    Some(schema) => check(field, schema, &child(key), unknown)?,
                    None => unknown.push(child(key)),
                }
            }
        }
        Value::Object(fields) if schema["additionalProperties"].is_object() => {
            fields.retain(|_, field| !field.is_null());
            for (key, field) in fields {
                check(field, &schema["additionalProperties"], &child(&language::text::clip(key, 40)), unknown)?;
            }
        }
        _ => {}
    }
    Ok(())
}

/// Input that fits its schema.
pub struct Checked<T> {
    pub value: T,
    /// The paths of the fields that the schema lacks.
    pub unknown: Vec<String>,
}

#[inline(never)]
fn checked(mut value: Value, schema: fn() -> Value) -> Result<Checked<Value>> {
    if value.is_null() {
        value = Value::Object(Default::default());
    }
    let mut unknown = Vec::new();
    check(&mut value, &schema(), "", &mut unknown)?;
    Ok(Checked { value, unknown })
}

/// Converts `value` to a `T`, with errors that name the field.
pub fn convert<T: DeserializeOwned + JsonSchema>(value: Value) -> Result<Checked<T>> {
    let Checked { value, unknown } = checked(value, schema::<T>)?;
    Ok(Checked { value: serde_json::from_value(value).map_err(|error| Error::input(error.to_string()))?, unknown })
}

/// As [`convert`], for arguments, where a field too many does no harm.
pub fn arguments<T: DeserializeOwned + JsonSchema>(value: Value) -> Result<T> {
    Ok(convert(value)?.value)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn half_a_surrogate_pair_and_nul_are_replaced() {
        let text: String = read(r#""a\ud83d b\u0000 \\ud83d \\\udc00 \u001b""#).unwrap();
        assert_eq!(text, "a\u{fffd} b\u{fffd} \\ud83d \\\u{fffd} \u{1b}");
    }
}
