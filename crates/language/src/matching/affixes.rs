//! Matching in scripts without spaces. A list is its entries joined by `|`, longest first where one begins another.

pub fn strip_start<'a>(text: &'a str, starts: &str) -> Option<&'a str> {
    starts.split('|').find_map(|start| text.strip_prefix(start))
}

pub fn strip_end<'a>(text: &'a str, ends: &str) -> Option<&'a str> {
    ends.split('|').find_map(|end| text.strip_suffix(end))
}

pub fn between<'a>(text: &'a str, starts: &str, ends: &str) -> Option<&'a str> {
    Some(strip_end(strip_start(text, starts)?, ends)?.trim()).filter(|middle| !middle.is_empty())
}

pub fn contains_any(text: &str, parts: &str) -> bool {
    parts.split('|').any(|part| text.contains(part))
}

/// `text` without any run of `starts`.
pub fn trim_start<'a>(mut text: &'a str, starts: &str) -> &'a str {
    while let Some(rest) = strip_start(text, starts) {
        text = rest.trim_start();
    }
    text
}

/// Where `part`, a slice of `text`, lies in it.
pub fn range_in(text: &str, part: &str) -> std::ops::Range<usize> {
    let start = part.as_ptr().addr() - text.as_ptr().addr();
    start..start + part.len()
}

/// What stands before a value and what after it, and what that says of the value.
pub struct Around<T> {
    pub starts: &'static str,
    pub ends: &'static str,
    pub meaning: T,
}

pub const fn around<T>(starts: &'static str, ends: &'static str, meaning: T) -> Around<T> {
    Around { starts, ends, meaning }
}
