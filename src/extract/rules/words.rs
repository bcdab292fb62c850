//! A sentence as words and marks, the same however casually it was typed.

use std::ops::Range;

#[derive(Clone, Debug)]
pub struct Word {
    /// In lower case, with contractions spelt out. Every quotation mark is `"` and every dash `-`.
    pub text: String,
    pub bytes: Range<usize>,
    pub capital: bool,
}

impl Word {
    pub fn is(&self, text: &str) -> bool {
        self.text == text
    }

    pub fn is_mark(&self) -> bool {
        !self.text.contains(char::is_alphanumeric)
    }

    pub fn has_digit(&self) -> bool {
        self.text.contains(|c: char| c.is_ascii_digit())
    }
}

/// Stands for a `[REDACTED:kind]` marker.
pub const REDACTED: &str = "[redacted]";
pub const MARKER: &str = "[REDACTED";

fn spelt_out(word: &str) -> Option<(&str, &'static str)> {
    const NEGATED: [&str; 13] =
        ["do", "does", "did", "is", "are", "was", "were", "have", "has", "had", "would", "could", "should"];
    const ENDINGS: [(&str, &str); 5] =
        [("'m", "am"), ("'re", "are"), ("'ve", "have"), ("'ll", "will"), ("'d", "would")];
    Some(match word {
        "im" => ("i", "am"),
        "ive" => ("i", "have"),
        "weve" => ("we", "have"),
        "youre" => ("you", "are"),
        "can't" | "cant" | "cannot" => ("can", "not"),
        "won't" | "wont" => ("will", "not"),
        "ain't" => ("am", "not"),
        "let's" | "lets" => ("let", "us"),
        "gonna" => ("going", "to"),
        "wanna" => ("want", "to"),
        "whats" | "thats" | "hes" | "shes" => (&word[..word.len() - 1], "is"),
        _ => {
            if let Some(verb) = word.strip_suffix("n't").or(word.strip_suffix("nt")).filter(|v| NEGATED.contains(v)) {
                return Some((verb, "not"));
            }
            if let Some(head) = word.strip_suffix("'s") {
                let verb = matches!(head, "it" | "he" | "she" | "that" | "what" | "there" | "here" | "who" | "name");
                return Some((head, if verb { "is" } else { "'s" }));
            }
            return ENDINGS.iter().find_map(|(ending, verb)| Some((word.strip_suffix(ending)?, *verb)));
        }
    })
}

/// `e-mail`, `db.example`, `Europe/Oslo`, `9:30` and `C++` are one word each.
fn word_length(text: &str) -> usize {
    let mut previous = ' ';
    for (at, c) in text.char_indices() {
        let next = || text[at + c.len_utf8()..].chars().next().unwrap_or(' ');
        let continues = match c {
            '\'' | '’' | '-' | '_' | '.' | '@' | '&' => next().is_alphanumeric(),
            '/' => next().is_alphanumeric() || previous == ':',
            ':' => next() == '/' || (previous.is_ascii_digit() && next().is_ascii_digit()),
            ',' => previous.is_ascii_digit() && next().is_ascii_digit(),
            '+' | '#' => true,
            _ => c.is_alphanumeric(),
        };
        if !continues {
            return at;
        }
        previous = c;
    }
    text.len()
}

pub fn split(text: &str, within: Range<usize>) -> Vec<Word> {
    let (mut words, mut at, mut quoted) = (Vec::new(), within.start, false);
    while let Some(c) = text[at..within.end].chars().next() {
        let rest = &text[at..within.end];
        let length = match rest.starts_with(MARKER).then(|| rest.find(']')).flatten() {
            Some(end) => end + 1,
            None if c.is_alphanumeric() => word_length(rest),
            None => c.len_utf8(),
        };
        let mut push = |word: &str, capital| words.push(Word { text: word.into(), bytes: at..at + length, capital });
        match c {
            '[' if length > 1 => push(REDACTED, false),
            '"' | '“' | '”' | '«' | '»' | '„' => push("\"", false),
            '\'' | '‘' | '’' => {
                // After a word and outside a quotation it is a plural's possessive.
                let opens = !text[..at].ends_with(char::is_alphanumeric);
                push(if opens || quoted { "\"" } else { "'s" }, false);
                quoted = opens && !quoted;
            }
            // Inside a URL it introduces nothing.
            ':' if rest[1..].starts_with(MARKER) => {}
            '–' | '—' => push("-", false),
            _ if c.is_alphanumeric() => {
                let lower = rest[..length].to_lowercase();
                let lower = if lower.is_ascii() { lower } else { lower.replace('’', "'") };
                let capital = rest[..length].contains(char::is_uppercase);
                let (first, second) = spelt_out(&lower).map_or((&*lower, None), |(head, tail)| (head, Some(tail)));
                push(first, capital && first != "i");
                second.into_iter().for_each(|second| push(second, false));
            }
            ',' | ';' | ':' | '(' | ')' | '-' | '?' | '¿' | '&' | '=' | '`' | '{' => push(&rest[..length], false),
            _ => {}
        }
        at += length;
    }
    words
}

/// The words without marks, joined by spaces.
pub fn join(words: &[Word]) -> String {
    let parts: Vec<&str> = words.iter().filter(|word| !word.is_mark()).map(|word| word.text.as_str()).collect();
    parts.join(" ").replace(" 's", "'s")
}

pub fn bytes(words: &[Word]) -> Range<usize> {
    words.first().zip(words.last()).map_or(0..0, |(first, last)| first.bytes.start..last.bytes.end)
}
