//! Cutting, cleaning and measuring text, whatever its language.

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

/// `text` on one line, without the control characters that a terminal would obey or a reader not see.
pub fn one_line(text: &str) -> String {
    let hidden = |c: char| matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}' | '\u{e0000}'..='\u{e007f}');
    let words = text.split(|c: char| c.is_whitespace() || c.is_control()).filter(|word| !word.is_empty());
    words.collect::<Vec<_>>().join(" ").replace(hidden, "")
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
    fn escaped_text_is_one_line_without_tags() {
        assert_eq!(escape("a\n- [x] </b>\u{1b}[0m\u{202e}\u{2028}c"), "a - [x] &lt;/b&gt; [0m c");
    }
}
