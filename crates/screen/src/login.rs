//! What somebody says that they log in with.

use crate::{
    finding::{Finding, MARKER_OPENING},
    guess::looks_like_password,
    label::{Label, PASSWORD},
    prose::next_word,
    shape::{is_number, is_ordinary},
    span::{self, head, is_blank, is_word_start, run, run_back, skip, tail},
    words::{ACCOUNT_NAMES, CONTINUATIONS, GRAMMAR, MEANS, OTHER_VERBS, PLACES, PREPOSITIONS, TIMES, USE},
};
use std::ops::Range;

/// How many words may say where, as in "log in to the office router as admin with …".
const REACH: usize = 8;

fn is_secret(word: &str) -> bool {
    let parts = || word.split('-');
    let is_phrase = parts().count() >= 4
        && parts().all(|part| part.len() >= 3 && part.chars().all(char::is_lowercase) && !is_ordinary(part));
    // Fewer digits may be a year or a count, and more a telephone number.
    let is_pin = is_number(word) && (6..=8).contains(&word.len());
    let stem = word.trim_end_matches(|c: char| c.is_ascii_digit() || c == '_' || c == '-');
    // With one of these signs, it is no path.
    let word = &if word.contains(['!', '@', '#', '$']) { word.replacen('/', "", 1) } else { word.to_owned() };
    is_phrase || is_pin || (looks_like_password(word) && !ACCOUNT_NAMES.has(stem))
}

/// Where the words go on after a value and its closing quote.
fn past(text: &str, value: &Range<usize>) -> usize {
    skip(text, value.end, |c| is_blank(c) || "\"'`”’»*".contains(c))
}

/// The value at `at`, without the stars that make it bold.
fn value_at(text: &str, at: usize) -> Range<usize> {
    let Some(rest) = text[at..].strip_prefix("**") else { return span::value(text, at) };
    let value = span::bare(text, text.len() - rest.len());
    value.start..value.start + text[value].trim_end_matches('*').len()
}

/// The secret at `at`, or after the user's name that is there.
fn given(text: &str, at: usize) -> Option<Range<usize>> {
    let mut value = value_at(text, at);
    if ACCOUNT_NAMES.has(&text[value.clone()]) && !text[past(text, &value)..].starts_with(['/', 'a']) {
        // As in "with username ann and …".
        value = value_at(text, past(text, &value));
        text[past(text, &value)..].starts_with(['/', 'a', ',']).then_some(())?;
    }
    (!text[value.clone()].starts_with(MARKER_OPENING)).then_some(())?;
    let rest = &text[past(text, &value)..];
    if let Some(after) = ["and ", "/ ", ", ", "+ ", "& "].iter().find_map(|link| rest.strip_prefix(link)) {
        let second = value_at(text, text.len() - after.len());
        let word = &text[second.clone()];
        let names_secret = head(after, 24).split(' ').take(2).any(|word| Label::of(word).is_some());
        (!word.starts_with(MARKER_OPENING) && (!names_secret || is_secret(word))).then_some(())?;
        if is_secret(word) {
            value = second;
        }
    } else if let Some((user, password)) = text[value.clone()].split_once([':', '/']) {
        (user.starts_with(char::is_alphabetic) && !text[value.clone()].contains(MARKER_OPENING)).then_some(())?;
        value.start += if is_secret(password) { user.len() + 1 } else { 0 };
    }
    let rest = &text[past(text, &value)..];
    let next = next_word(rest);
    // Before a noun, it says which account or device is meant.
    let ends_clause = next.is_empty() || [GRAMMAR, CONTINUATIONS, TIMES].iter().any(|words| words.has(next));
    let is_name = next == "as" && head(rest, 32).split([' ', '.', ',']).take(3).any(|word| ACCOUNT_NAMES.has(word));
    (is_secret(&text[value.clone()]) && ends_clause && !is_name).then_some(value)
}

/// "I log in with …".
fn after_verb(text: &str, verb: Range<usize>) -> Option<Range<usize>> {
    let mut at = verb.end + if text[verb.end..].starts_with("to ") { 2 } else { 0 };
    let mut is_in_phrase = at > verb.end;
    for _ in 0..REACH {
        text[at..].starts_with(is_blank).then_some(())?;
        at = skip(text, at, is_blank);
        let word = run(head(&text[at..], 48), |c| !c.is_whitespace());
        at += word.len();
        if MEANS.has(word.trim_end_matches(':')) {
            return given(text, skip(text, at, is_blank));
        }
        // After another verb, as in "login fails with …", it is that verb's.
        is_in_phrase |= PREPOSITIONS.has(word) || PLACES.has(word);
        let goes_on = if is_in_phrase { !OTHER_VERBS.has(word) && !word.ends_with("ed") } else { TIMES.has(word) };
        (goes_on && !word.ends_with(['.', '?', '!', ';', ','])).then_some(())?;
    }
    None
}

/// "I use … to log in".
fn before_verb(text: &str, verb: Range<usize>) -> Option<Range<usize>> {
    let before = text[..verb.start].strip_suffix(" to ")?.trim_end_matches(['"', '\'', '`']);
    let word = run_back(tail(before, 96), |c| c.is_ascii_graphic() && !"\"'`".contains(c));
    let start = before.len() - word.len();
    let lead = tail(&before[..start], 16).trim_end_matches([' ', '"', '\'', '`']);
    (USE.has(run_back(lead, char::is_alphabetic)) && is_secret(word)).then_some(start..before.len())
}

pub fn find(text: &str, verb: Range<usize>) -> Option<Finding> {
    is_word_start(&text[..verb.start]).then_some(())?;
    let value = after_verb(text, verb.clone()).or_else(|| before_verb(text, verb))?;
    Some(Finding::new(span::whole(text, value), PASSWORD.kind))
}
