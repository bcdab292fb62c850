//! Three of MemoryRelay's default patterns match a label and not its value. Taken as written they would
//! mask "add a credit card form", and leave any number that the built-in rules do not know.

/// Nine digits or more, close behind. The gap stops at a marker, which stands for the value.
const NUMBER: &str = r"[^0-9\n\x1a]{0,20}(?<value>[0-9](?:[ -]?[0-9]){8,18})";

/// For such a pattern, one whose group `value` is what it was meant to hide.
pub fn mended(source: &str) -> Option<String> {
    [r"credit\s*card", r"ssn\s*[:=]", r"social\s*security"].contains(&source).then(|| format!("{source}{NUMBER}"))
}
