//! The groups of tools, and which of them `enabledTools` lets through.

use super::Config;

language::word_enum! {
    Group {
        Memory = "memory",
        Entity = "entity",
        Agent = "agent",
        Session = "session",
        Decision = "decision",
        Pattern = "pattern",
        Project = "project",
        Health = "health",
        V2 = "v2",
    }
}

fn names(config: &Config) -> impl Iterator<Item = String> {
    let names = config.enabled_tools.as_deref().unwrap_or_default().split([',', ';', ' ']);
    names.map(|name| name.trim().to_lowercase()).filter(|name| !name.is_empty())
}

/// A list of nothing but typos gates nothing: it is reported, and must not leave the agent without memory.
pub fn enabled(config: &Config) -> Vec<Group> {
    let groups: Vec<Group> = names(config).filter_map(|name| Group::from_word(&name)).collect();
    if groups.is_empty() || names(config).any(|name| name == "all") { Group::ALL.to_vec() } else { groups }
}

pub fn unknown(config: &Config) -> Vec<String> {
    names(config).filter(|name| name != "all" && Group::from_word(name).is_none()).collect()
}
