//! Which tools `enabledTools` lets through.

use super::{TOOLS, Tool};
use crate::{config::Config, store::db::word_enum};

word_enum! {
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
pub fn enabled(config: &Config) -> impl Iterator<Item = &'static Tool> + use<> {
    let groups: Vec<Group> = names(config).filter_map(|name| Group::from_word(&name)).collect();
    let all = groups.is_empty() || names(config).any(|name| name == "all");
    TOOLS.iter().filter(move |tool| all || groups.contains(&tool.group))
}

pub fn unknown_groups(config: &Config) -> Vec<String> {
    names(config).filter(|name| name != "all" && Group::from_word(name).is_none()).collect()
}
