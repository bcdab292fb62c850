//! Cutting, cleaning and measuring text, whatever its language.

use std::borrow::Cow;

/// At most `most` characters of `text`, with an ellipsis where it was cut.
pub fn clip(text: &str, most: usize) -> String {
    match text.char_indices().nth(most.saturating_sub(1)) {
        Some((end, last)) if end + last.len_utf8() < text.len() => format!("{}…", text[..end].trim_end()),
        _ => text.to_owned(),
    }
}

/// At most the first and the last `bytes` of `text`.
pub fn ends(text: String, bytes: usize) -> String {
    if text.len() <= 2 * bytes {
        return text;
    }
    format!("{}\n{}", &text[..text.floor_char_boundary(bytes)], &text[text.floor_char_boundary(text.len() - bytes)..])
}

/// `text` in lower case, with every byte in its place. The few letters that would change their length stay.
pub fn folded(text: &str) -> String {
    let lower = |c: char| c.to_lowercase().next().filter(|lower| lower.len_utf8() == c.len_utf8()).unwrap_or(c);
    if text.is_ascii() { text.to_ascii_lowercase() } else { text.chars().map(lower).collect() }
}

/// Its runs of letters and digits, in lower case.
pub fn lower_words(text: &str) -> impl Iterator<Item = String> {
    text.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).map(str::to_lowercase)
}

/// It turns the direction of writing, or is a tag: a letter that a model reads and a person does not see.
fn is_invisible(c: char) -> bool {
    matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}' | '\u{e0000}'..='\u{e007f}')
}

/// Whether a terminal would obey `c`, or a reader not see it. Joiners and direction marks are part of spelling.
pub fn is_hidden(c: char) -> bool {
    (c.is_control() && !matches!(c, '\n' | '\t')) || matches!(c, '\u{2028}' | '\u{2029}') || is_invisible(c)
}

/// The tags that make a black flag England's, Scotland's or Wales's. No other emoji has any.
const FLAGS: [&str; 3] = [
    "\u{e0067}\u{e0062}\u{e0065}\u{e006e}\u{e0067}\u{e007f}",
    "\u{e0067}\u{e0062}\u{e0073}\u{e0063}\u{e0074}\u{e007f}",
    "\u{e0067}\u{e0062}\u{e0077}\u{e006c}\u{e0073}\u{e007f}",
];

/// `text` with a space for each hidden control, and without what is invisible. Lines and flags stay.
pub fn visible(text: &str) -> Cow<'_, str> {
    let (mut shown, mut copied, mut at) = (String::new(), 0, 0);
    while let Some((offset, c)) = text[at..].char_indices().find(|&(_, c)| is_hidden(c)) {
        let (before, rest) = text.split_at(at + offset);
        let flag = FLAGS.iter().find(|tags| before.ends_with('🏴') && rest.starts_with(**tags));
        at = before.len() + flag.map_or(c.len_utf8(), |tags| tags.len());
        if flag.is_none() && !rest.starts_with("\r\n") {
            shown.extend([&before[copied..], if is_invisible(c) { "" } else { " " }]);
            copied = at;
        }
    }
    if copied == 0 { text.into() } else { (shown + &text[copied..]).into() }
}

/// What is [`visible`] of `text`, on one line.
pub fn one_line(text: &str) -> String {
    let words = text.split(|c: char| c.is_whitespace() || c.is_control()).filter(|word| !word.is_empty());
    visible(&words.collect::<Vec<_>>().join(" ")).into_owned()
}

/// `text` made safe inside a prompt: it can neither close our element nor start an entry of its own.
pub fn escape(text: &str) -> String {
    one_line(text).replace('<', "&lt;").replace('>', "&gt;")
}

/// The length of `text` in quarters of a token. A Latin letter is one, a Chinese character four.
pub fn weight(text: &str) -> usize {
    text.chars().map(|c| [1, 2, 4, 4][c.len_utf8() - 1]).sum()
}

/// "1 memory", "2 memories".
pub fn count(number: impl TryInto<i64>, one: &str, many: &str) -> String {
    let number = number.try_into().unwrap_or_default();
    format!("{number} {}", if number == 1 { one } else { many })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn clipping_counts_characters() {
        assert_eq!(clip("日本語", 3), "日本語");
        assert_eq!(clip("日本語です", 3), "日本…");
    }

    #[test]
    fn what_is_hidden_goes_and_what_spelling_needs_stays() {
        let flag = format!("🏴{}", FLAGS[1]);
        for (given, shown) in [
            ("a\u{9b}2Jb\u{1b}[0m\u{7f}", "a 2Jb [0m "),
            ("a\u{202e}b\u{2067}c\u{e0041}\u{e007f}", "abc"),
            ("a\rb\u{85}c\u{2028}d", "a b c d"),
            ("🏴\u{e0067}\u{e006f}\u{e007f}", "🏴"),
            (FLAGS[1], ""),
            (&format!("{flag}{}", FLAGS[0]), &flag),
        ] {
            assert_eq!(visible(given), shown);
        }
        for kept in
            ["a\r\n\tb\n", "👩\u{200d}🔬❤\u{fe0f}", "می\u{200c}روم\u{200f}", "क्\u{200d}ष", "ไป\u{200b}มา", &flag]
        {
            assert!(matches!(visible(kept), Cow::Borrowed(_)), "{kept}");
        }
    }

    #[test]
    fn escaped_text_is_one_line_without_tags() {
        assert_eq!(escape("a\n- [x] </b>\u{1b}[0m\u{202e}\u{2028}c"), "a - [x] &lt;/b&gt; [0m c");
    }
}
