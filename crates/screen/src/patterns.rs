//! Compiling a list of the user's regular expressions.

use regex::{Regex, RegexBuilder};

pub const MAX_PATTERNS: usize = 256;
pub const MAX_PATTERN_CHARS: usize = 2_000;
const MAX_COMPILED_BYTES: usize = 8 << 20;
const SHOWN_CHARS: usize = 80;

#[derive(Debug, Default)]
pub struct Patterns {
    pub compiled: Vec<Regex>,
    /// A sentence for each pattern that is not in force.
    pub problems: Vec<String>,
}

impl Patterns {
    pub fn new(sources: &[String]) -> Self {
        let mut list = Self::default();
        for source in sources.iter().take(MAX_PATTERNS) {
            match compile(source) {
                Ok(pattern) => list.compiled.push(pattern),
                Err(cause) => list.problems.push(format!("The pattern {} is not applied: {cause}.", show(source))),
            }
        }
        if let Some(first) = sources.get(MAX_PATTERNS) {
            list.problems.push(format!(
                "The list has {} patterns and the limit is {MAX_PATTERNS}: those from {} on are not applied.",
                sources.len(),
                show(first)
            ));
        }
        list
    }
}

fn compile(source: &str) -> Result<Regex, String> {
    if source.chars().count() > MAX_PATTERN_CHARS {
        return Err(format!("it is longer than the limit of {MAX_PATTERN_CHARS} characters"));
    }
    RegexBuilder::new(source).case_insensitive(true).size_limit(MAX_COMPILED_BYTES).build().map_err(|error| {
        if matches!(error, regex::Error::CompiledTooBig(_)) {
            return format!("it compiles to more than the limit of {} MB", MAX_COMPILED_BYTES >> 20);
        }
        // The crate draws the pattern over several lines and ends with the cause.
        let report = error.to_string();
        let cause = report.lines().last().unwrap_or_default().trim_start_matches("error: ");
        if cause.contains("look-around") {
            "lookaround (lookahead and lookbehind) is not supported".to_owned()
        } else if cause.contains("backreference") || source.contains(r"\k<") {
            "backreferences are not supported".to_owned()
        } else {
            cause.to_owned()
        }
    })
}

fn show(source: &str) -> String {
    match source.char_indices().nth(SHOWN_CHARS) {
        Some((cut, _)) => format!("`{}…`", &source[..cut]),
        None => format!("`{source}`"),
    }
}
