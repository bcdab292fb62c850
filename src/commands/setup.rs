//! `/memory-config` and `/memory-update`, and the tools in `/memory-status`.

use crate::{
    screen::Screen,
    settings::Settings,
    text,
    tools::{Group, TOOLS},
};
use serde_json::{Value, json};
use std::collections::BTreeSet;

/// The config in force, fit to be shown: the key is only said to be set.
pub fn effective(settings: &Settings, screen: &Screen) -> Value {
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

pub fn config(settings: &Settings, screen: &Screen) -> Vec<String> {
    let mut lines = vec!["Keepsake's settings".to_owned()];
    flatten("", &effective(settings, screen), &mut lines);
    lines.extend(super::problems::notes(settings).into_iter().map(|note| format!("\n{note}")));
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

pub fn groups() -> BTreeSet<Group> {
    TOOLS.iter().map(|tool| tool.group).collect()
}

/// The tools that are offered, by group, and the groups that are off.
pub fn tools(settings: &Settings) -> Vec<String> {
    let offered = settings.tools();
    let (mut lines, mut off) = (vec![format!("Tools: {}", offered.len())], Vec::new());
    for group in groups() {
        let names: Vec<&str> = offered.iter().filter(|tool| tool.group == group).map(|tool| tool.name).collect();
        match names.len() {
            0 => off.push(group.word()),
            count => lines.push(format!("• {} ({count}): {}", group.word(), super::wrapped(&names))),
        }
    }
    lines.extend((!off.is_empty()).then(|| format!("• off: {}", off.join(", "))));
    lines
}
