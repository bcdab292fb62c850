//! `/memory-config` and `/memory-update`, and the notes and tools in `/memory-status`.

use crate::{
    config::{groups::Group, settings::Settings},
    front::tools::offered,
};
use language::text;
use screen::Screen;
use serde_json::{Value, json};

/// The config in force, fit to be shown: the key is only said to be set.
fn effective(settings: &Settings, screen: &Screen) -> Value {
    let mut config = json!(settings.config);
    screen.json(&mut config);
    config["apiKey"] = if settings.config.api_key.is_some() { "set" } else { "not set" }.into();
    config["storage"]["url"] = settings.config.storage.address().into();
    config["timeZone"] = settings.zone.iana_name().into();
    config
}

fn flatten(path: &str, value: &Value, lines: &mut Vec<String>) {
    let shown = match value {
        Value::Object(fields) => {
            return fields
                .iter()
                .for_each(|(key, field)| flatten(format!("{path}.{key}").trim_start_matches('.'), field, lines));
        }
        Value::Null => String::new(),
        Value::String(text) => text.clone(),
        Value::Number(number) => number.as_f64().unwrap_or_default().to_string(),
        other => other.to_string(),
    };
    lines.extend((!shown.is_empty()).then(|| format!("{path}: {}", text::clip(&text::one_line(&shown), 300))));
}

/// A list of names, on as many indented lines as it takes.
fn wrapped(names: &[impl std::borrow::Borrow<str>]) -> String {
    names.chunks(4).map(|row| row.join(", ")).collect::<Vec<_>>().join(",\n  ")
}

/// What is worth knowing of the config, though nothing is wrong.
pub fn notes(settings: &Settings) -> Vec<String> {
    let inert = &settings.ignored.inert;
    let note = || format!("Note: these MemoryRelay settings have no effect here:\n  {}", wrapped(inert));
    Vec::from_iter((!inert.is_empty()).then(note))
}

pub fn config(settings: &Settings, screen: &Screen) -> Vec<String> {
    let mut lines = vec!["Keepsake's settings".to_owned()];
    flatten("", &effective(settings, screen), &mut lines);
    lines.extend(notes(settings).into_iter().map(|note| format!("\n{note}")));
    lines
}

pub fn update(settings: &Settings) -> Vec<String> {
    vec![
        format!("Keepsake {}", settings.version),
        "To upgrade: openclaw plugins update keepsake".to_owned(),
        "Then: openclaw gateway restart".to_owned(),
        "Your memories and settings stay as they are.".to_owned(),
    ]
}

/// The tools that are offered, by group, and the groups that are off.
pub fn tools(settings: &Settings) -> Vec<String> {
    let offered = offered(&settings.config, settings.host.as_ref());
    let (mut lines, mut off) = (vec![format!("Tools: {}", offered.len())], Vec::new());
    for &group in Group::ALL {
        let names: Vec<&str> = offered.iter().filter(|tool| tool.group == group).map(|tool| tool.name).collect();
        match names.len() {
            0 => off.push(group.word()),
            count => lines.push(format!("• {} ({count}): {}", group.word(), wrapped(&names))),
        }
    }
    lines.extend((!off.is_empty()).then(|| format!("• off: {}", off.join(", "))));
    lines
}
