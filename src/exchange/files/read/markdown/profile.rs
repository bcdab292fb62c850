//! OpenClaw's USER.md: a form about the user, which is often only partly filled in.

use super::blocks::Item;
use crate::exchange::files::read::pattern;
use regex::Regex;
use std::sync::LazyLock;

/// How the instructions start that the host has put in the form, today and in earlier versions.
const INSTRUCTIONS: [&str; 13] = [
    "Store stable user preferences",
    "Use one directive per entry",
    "Begin each directive with",
    "Record the observation date",
    "When a preference changes, mark",
    "Keep stable communication style",
    "Save this file at the workspace root",
    "Replace the example below",
    "Never leave a placeholder directive",
    "This is the fixed profile",
    "Learn about the person you",
    "The more you know, the better",
    "(What do they care about?",
];

/// The headings that only divide the form.
pub fn is_section(label: &str) -> bool {
    ["directives", "context", "related"].contains(&label.to_lowercase().as_str())
}

/// Whether it is an instruction, an example, a link to the host's manual or a field without a value.
pub fn is_unfilled(item: &Item) -> bool {
    static EMPTY: LazyLock<Regex> = LazyLock::new(|| {
        pattern(concat!(
            r"(?i)^(?:[^:]{1,40}:\s*)?(?:\(optional\)|\.\.\.|…|[-–—?]*|tbd|unknown|n/a)$",
            r"|^Prefer (?:\.\.\.|…)$|^[\w ]+ \(/(?:concepts|reference)/[\w/.-]+\)$",
        ))
    });
    let instructs = |text: &String| INSTRUCTIONS.iter().any(|start| text.starts_with(start));
    instructs(&item.text) || item.within.iter().any(instructs) || EMPTY.is_match(&item.text)
}

/// A field as a sentence from which the rules read the fact, so that a later word can replace it.
pub fn as_sentence(text: &str) -> Option<String> {
    let (field, value) = text.split_once(": ")?;
    let field = field.to_lowercase();
    let start = match field.strip_prefix("user's ").unwrap_or(&field) {
        "name" | "full name" => "User's name is",
        "what to call them" | "what to call him" | "what to call her" | "preferred name" | "nickname" => "User goes by",
        "pronouns" => "User's pronouns are",
        "timezone" | "time zone" => "User's time zone is",
        "location" | "home" | "city" => "User lives in",
        "birthday" => "User's birthday is",
        "employer" | "company" => "User works at",
        "notes" => return Some(value.to_owned()),
        _ => return None,
    };
    Some(format!("{start} {}", value.trim_start_matches("(optional)").trim()))
}
