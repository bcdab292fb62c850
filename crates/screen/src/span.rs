//! Where words and values start and end.

use std::ops::Range;

/// How much of an unquoted value is read to judge it.
const BARE_WINDOW: usize = 96;
/// How far a closing quote is looked for.
const QUOTE_WINDOW: usize = 512;
const QUOTES: [(char, char); 10] = [
    ('"', '"'),
    ('\'', '\''),
    ('`', '`'),
    ('“', '”'),
    ('‘', '’'),
    ('„', '“'),
    ('«', '»'),
    ('「', '」'),
    ('『', '』'),
    ('【', '】'),
];

/// At most `len` bytes from the start.
pub fn head(text: &str, len: usize) -> &str {
    &text[..text.floor_char_boundary(len)]
}

/// At most `len` bytes from the end.
pub fn tail(text: &str, len: usize) -> &str {
    &text[text.ceil_char_boundary(text.len().saturating_sub(len))..]
}

/// The leading characters that pass the test.
pub fn run(text: &str, test: impl Fn(char) -> bool) -> &str {
    &text[..text.find(|c| !test(c)).unwrap_or(text.len())]
}

/// The trailing characters that pass the test.
pub fn run_back(text: &str, test: impl Fn(char) -> bool) -> &str {
    &text[text.trim_end_matches(test).len()..]
}

/// The position of the first character from `at` that does not pass the test, looking a short way only.
pub fn skip(text: &str, at: usize, test: impl Fn(char) -> bool) -> usize {
    at + run(head(&text[at..], 64), test).len()
}

/// A space, or one of the unseen marks that apps put around copied text.
pub fn is_blank(c: char) -> bool {
    matches!(c, ' ' | '\t' | '\u{a0}' | '\u{3000}')
        || matches!(c, '\u{200b}' | '\u{200e}' | '\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

pub fn is_name(c: char) -> bool {
    c.is_ascii_alphanumeric() || c == '_'
}

/// A letter or digit of a script that puts spaces between words. CJK text ends a value as a space would.
pub fn is_spaced_letter(c: char) -> bool {
    c < '\u{0e00}' && c.is_alphanumeric()
}

pub fn starts_with_any_case(text: &str, prefix: &str) -> bool {
    text.as_bytes().get(..prefix.len()).is_some_and(|start| start.eq_ignore_ascii_case(prefix.as_bytes()))
}

pub fn ends_with_any_case(text: &str, suffix: &str) -> bool {
    let start = text.len().checked_sub(suffix.len());
    start.is_some_and(|start| text.as_bytes()[start..].eq_ignore_ascii_case(suffix.as_bytes()))
}

pub struct Entry<T> {
    pub name: &'static str,
    pub value: T,
}

/// The row of a table that a trigger names, in any case.
pub fn entry<T: Copy>(table: &[(&'static str, T)], trigger: &str) -> Option<Entry<T>> {
    table
        .iter()
        .copied()
        .find(|(name, _)| name.eq_ignore_ascii_case(trigger))
        .map(|(name, value)| Entry { name, value })
}

/// Whether a word may start after `before`. The letters of an escape, as in `\n` or `%3D`, join nothing.
pub fn is_word_start(before: &str) -> bool {
    match before.as_bytes() {
        [.., b'\\', b'n' | b'r' | b't'] | [.., b'%', b'0'..=b'3', _] | [.., b'\\', b'u', _, _, _, _] => true,
        [.., last] => !last.is_ascii_alphanumeric(),
        [] => true,
    }
}

/// The last of what stands before `at` on its line, be it a real line or one inside a string.
pub fn line_before(text: &str, at: usize) -> &str {
    let line = run_back(tail(&text[..at], 120), |c| c != '\n');
    line.rsplit_once("\\n").map_or(line, |(_, line)| line)
}

/// Whether only blanks or a comment are left on the line, be it a real line or one inside a string.
pub fn is_line_end(after: &str) -> bool {
    let rest = &after[skip(after, 0, is_blank)..];
    rest.is_empty() || ["\n", "\r", "\\n", "\\r", "# ", "\"", "\\\""].iter().any(|end| rest.starts_with(end))
}

/// The inside of the quoted string that opens at `at`. Its quotes may be escaped, as in JSON within JSON.
pub fn quoted(text: &str, at: usize) -> Option<Range<usize>> {
    let prefixed = matches!(text.as_bytes()[at..], [b'b' | b'r' | b'f' | b'u' | b'@' | b'N', b'"' | b'\'', ..]);
    let at = at + usize::from(prefixed);
    let escapes = skip(text, at, |c| c == '\\') - at;
    let rest = &text[at + escapes..];
    let (open, close) = QUOTES.into_iter().find(|(open, _)| rest.starts_with(*open))?;
    let tripled = rest.chars().take(3).eq([open; 3]);
    let start = at + escapes + open.len_utf8() * if tripled { 3 } else { 1 };
    let window = head(&text[start..], QUOTE_WINDOW);
    let mut backslashes = 0;
    for (offset, c) in window.char_indices() {
        // Each level of nesting doubles the backslashes, and adds one to a quote.
        if c == close && backslashes % (2 * escapes + 2) == escapes {
            let inside = &window[..offset - escapes];
            // French sets its quotes off with spaces.
            let value = if open == '«' { inside.trim_matches(is_blank) } else { inside };
            let start = start + inside.find(value)?;
            return Some(start..start + value.len());
        }
        if c == '\n' {
            break;
        }
        backslashes = if c == '\\' { backslashes + 1 } else { 0 };
    }
    // Cut off, or very long: the first word is the value.
    Some(bare(text, start)).filter(|value| !value.is_empty())
}

/// Whether the unquoted value that has reached `rest` ends there.
fn ends_value(c: char, rest: &str) -> bool {
    let next = &rest[c.len_utf8()..];
    match c {
        '"' | '`' => true,
        '\'' => !next.starts_with(|c: char| c.is_ascii_alphanumeric()),
        '\\' => next.starts_with(['n', 'r', 't', '"', '\'', '\\']),
        '<' => next.starts_with('/') || next.starts_with("br"),
        '&' | ';' | ',' => {
            let field = run(head(next, 32), |c| is_name(c) || matches!(c, '-' | ' ' | ';'));
            next.starts_with(['"', '\'', '\\']) || (!field.is_empty() && next[field.len()..].starts_with(['=', ':']))
        }
        _ => !(c.is_ascii_graphic() || is_spaced_letter(c) || matches!(c, '€' | '£' | '§')),
    }
}

fn bare_within(text: &str, at: usize, limit: usize) -> Range<usize> {
    let window = head(&text[at..], limit);
    let end = window.char_indices().find(|&(i, c)| !c.is_ascii_alphanumeric() && ends_value(c, &text[at + i..]));
    let value = &window[..end.map_or(window.len(), |(end, _)| end)];
    at..at + value.trim_end_matches(['.', ',', ';', ':', '?', ')', ']', '}']).len()
}

/// The unquoted value at `at` without closing punctuation, or enough of it to judge it by.
pub fn bare(text: &str, at: usize) -> Range<usize> {
    bare_within(text, at, BARE_WINDOW)
}

/// All of a value that was judged by its start.
pub fn whole(text: &str, value: Range<usize>) -> Range<usize> {
    if value.len() < BARE_WINDOW / 2 {
        return value;
    }
    value.start..value.end.max(bare_within(text, value.start, usize::MAX).end)
}

/// The value at `at`, quoted or not.
pub fn value(text: &str, at: usize) -> Range<usize> {
    quoted(text, at).unwrap_or_else(|| bare(text, at))
}
