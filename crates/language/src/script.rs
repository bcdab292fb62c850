//! Writing systems, as far as they differ in what makes a word.

use unicode_normalization::char::is_combining_mark;

#[derive(Clone, Copy, Eq, PartialEq)]
pub enum Script {
    Spaced,
    /// Chinese characters and kana.
    Han,
    Hangul,
    /// Thai and its unspaced neighbours.
    Thai,
    Emoji,
    /// Spaces and punctuation.
    Gap,
}

fn script(c: char) -> Script {
    match c {
        'a'..='z' | 'A'..='Z' | '0'..='9' => Script::Spaced,
        '\0'..='\u{7f}' | '・' | '\u{fe00}'..='\u{fe0f}' => Script::Gap,
        '々' | '\u{3041}'..='\u{30ff}' | '\u{3400}'..='\u{9fff}' | '\u{f900}'..='\u{faff}' => Script::Han,
        '\u{20000}'..='\u{323af}' => Script::Han,
        '\u{ac00}'..='\u{d7a3}' => Script::Hangul,
        '\u{e01}'..='\u{eff}' | '\u{1000}'..='\u{109f}' | '\u{1780}'..='\u{17d3}' => Script::Thai,
        '\u{1f300}'..='\u{1faff}' => Script::Emoji,
        _ if c.is_alphanumeric() || is_combining_mark(c) => Script::Spaced,
        _ => Script::Gap,
    }
}

/// Whether `c` belongs to a script in which a character or two make a word.
pub fn is_dense(c: char) -> bool {
    matches!(script(c), Script::Han | Script::Hangul | Script::Thai)
}

pub fn is_hangul(c: char) -> bool {
    script(c) == Script::Hangul
}

/// Whether the byte `at` lies between two letters of one word, in a script with spaces.
pub fn splits_word(text: &str, at: usize) -> bool {
    let is_letter = |c: char| c.is_alphabetic() && !is_dense(c);
    text[..at].ends_with(is_letter) && text[at..].starts_with(is_letter)
}

pub struct Run<'a> {
    pub script: Script,
    pub text: &'a str,
}

/// Splits text into runs of one script. `don't`, `snake_case`, `1.2.3`, `1,000` and `C++` stay whole.
pub fn runs(text: &str) -> impl Iterator<Item = Run<'_>> {
    let mut rest = text;
    std::iter::from_fn(move || {
        rest = rest.trim_start_matches(|c| script(c) == Script::Gap);
        let mut previous = rest.chars().next()?;
        let kind = script(previous);
        let mut end = rest.len();
        for (at, c) in rest.char_indices().skip(1) {
            let next = || rest[at + c.len_utf8()..].chars().next().unwrap_or(' ');
            let continues = match c {
                '\'' | '’' | '_' => kind == Script::Spaced && script(next()) == kind,
                '.' | ',' => previous.is_ascii_digit() && next().is_ascii_digit(),
                '+' | '#' => matches!(&rest[..at], "c" | "C" | "c+" | "C+" | "f" | "F"),
                _ => script(c) == kind && kind != Script::Emoji,
            };
            if !continues {
                end = at;
                break;
            }
            previous = c;
        }
        let (run, after) = rest.split_at(end);
        rest = after;
        Some(Run { script: kind, text: run })
    })
}
