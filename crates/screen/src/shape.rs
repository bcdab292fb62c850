//! Tells a secret from a word, a placeholder or code, by its looks alone.

use crate::{
    finding::MARKER_OPENING,
    list::{Words, words},
    span::{head, is_name, run, starts_with_any_case},
    words::{CODE, DESCRIPTION_ENDINGS, FOREIGN_REMARKS, GRAMMAR, REMARKS, STAND_IN_WORDS, TERMS, UNITS},
};

const STAND_IN_OPENINGS: [&str; 15] =
    ["${", "$(", "{{", "#{", "%(", "%{", "<%", "<?", "-----BEGIN", "op://", "vault:", "arn:", "env:", "file:", "urn:"];
const FILE_ENDINGS: Words = words!("json yml yaml toml txt env ini conf pem key enc");

pub fn has_digit(value: &str) -> bool {
    value.bytes().any(|byte| byte.is_ascii_digit())
}

pub fn has_upper(value: &str) -> bool {
    value.bytes().any(|byte| byte.is_ascii_uppercase())
}

pub fn has_lower(value: &str) -> bool {
    value.bytes().any(|byte| byte.is_ascii_lowercase())
}

fn has_symbol(value: &str) -> bool {
    value.trim_end_matches('!').trim_matches('*').contains(['!', '@', '#', '$', '%', '^', '&', '*', '+', '~', '?'])
}

pub fn is_number(value: &str) -> bool {
    !value.is_empty() && value.bytes().all(|byte| byte.is_ascii_digit())
}

/// Whether the value marks the place of a secret: a variable, a template, a mask, or where to find it.
pub fn is_placeholder(value: &str) -> bool {
    let value = head(value.trim(), 128);
    let Some(first) = value.chars().next() else { return true };
    let inner = &value[first.len_utf8()..];
    let is_named = |name: &str| name.chars().all(|c| is_name(c) || c.is_alphabetic() || " -.:%>}]".contains(c));
    let is_variable = match first {
        '$' => is_named(inner) && !(has_digit(inner) && has_lower(inner)),
        '&' => is_named(inner) && !has_digit(inner),
        '@' | '!' => CODE.has(inner) || inner == "secret" || inner == "vault",
        '%' => inner.len() == 1 || (inner.ends_with('%') && is_named(inner)),
        '<' | '{' | '[' => is_named(inner) && (!has_digit(inner) || !has_lower(inner) || inner.ends_with(['>', '}'])),
        _ => false,
    };
    is_variable
        || value.starts_with(MARKER_OPENING)
        || STAND_IN_OPENINGS.iter().any(|opening| value.starts_with(opening))
        || value.chars().all(|c| !c.is_alphanumeric() || (value.len() > 2 && matches!(c, 'x' | 'X')))
        || ["...", "…", "****", "xxxxxx", "XXXXXX"].iter().any(|gap| value.contains(gap))
        || is_instruction(value)
        || is_location(value)
}

/// As in `your-api-key` or `TOKEN_GOES_HERE`.
fn is_instruction(value: &str) -> bool {
    !has_digit(value)
        && ((starts_with_any_case(value, "your") && value.len() > 7)
            || value.split(['-', '_']).any(|word| STAND_IN_WORDS.has(word)))
}

fn is_location(value: &str) -> bool {
    let is_path = ["/", "./", "../", "~/", "C:\\"].iter().any(|root| value.starts_with(root));
    let is_file = value.contains('/') && value.rsplit_once('.').is_some_and(|(_, ending)| FILE_ENDINGS.has(ending));
    (is_path && !is_base64(value)) || is_file || value.starts_with("http://") || value.starts_with("https://")
}

fn is_base64(value: &str) -> bool {
    value.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"+/=".contains(&byte))
        && value.bytes().filter(u8::is_ascii_uppercase).count() * 5 > value.len()
}

/// Whether the unquoted text that starts `rest` is an expression: a call, an index, a generic type or a path.
pub fn is_expression(rest: &str) -> bool {
    let line = run(head(rest, 128), |c| c != '\n');
    let line = line.trim_start_matches(['&', '*', '!', '(', '@', ':', '$']);
    let name = run(line, is_name);
    if name.is_empty() || name.starts_with(|c: char| c.is_ascii_digit()) {
        return line.starts_with(['{', '[']);
    }
    let after = &line[name.len()..];
    let is_plain = !has_digit(name) || TERMS.has(name) || name.contains('_');
    let closes = |close| after.len() == 1 || after.contains(close);
    match after.as_bytes() {
        [b'(', ..] => closes(')') && (is_plain || !has_upper(name)) || (is_plain && after.ends_with([',', '{'])),
        [b'[', ..] => is_plain && closes(']'),
        [b'<', ..] => is_plain && closes('>'),
        [b':', b':', ..] | [b'-', b'>', ..] | [b'?' | b'!', b'.', _, ..] | [b'!', b'(', ..] | [b'.', b'#', ..] => {
            is_plain
        }
        [b'.', next, ..] if next.is_ascii_alphabetic() || *next == b'_' => {
            let member = run(&after[1..], is_name);
            let is_call = after[1 + member.len()..].starts_with(['(', '.', '[']);
            is_plain && !is_random(member) && (is_call || !has_digit(member) || member.contains('_'))
        }
        _ => false,
    }
}

/// Whether letters, digits and case alternate too often for a word or a name.
pub fn is_random(value: &str) -> bool {
    let value = head(value, 128);
    let pairs = || value.as_bytes().windows(2);
    let digit_edges = pairs()
        .filter(|pair| {
            pair.iter().all(u8::is_ascii_alphanumeric) && pair[0].is_ascii_digit() != pair[1].is_ascii_digit()
        })
        .count();
    let humps = pairs().filter(|pair| pair[0].is_ascii_lowercase() && pair[1].is_ascii_uppercase()).count();
    value.len() >= 12 && !value.contains(' ') && (digit_edges >= 3 || (digit_edges + humps) * 5 >= value.len())
}

/// Whether the value mixes letters with digits or symbols, as no word does.
pub fn is_mixed(value: &str) -> bool {
    let is_term = || TERMS.has(value) || TERMS.has(&value.replace('-', ""));
    let is_measure = || UNITS.has(value.trim_start_matches(|c: char| !c.is_alphabetic()));
    let is_derived = || value.split_once('-').is_some_and(|(term, rest)| TERMS.has(term) && !has_digit(rest));
    value.len() >= 4
        && value.chars().any(char::is_alphabetic)
        && (has_digit(value) || has_symbol(value))
        && !(is_term() || is_measure() || is_derived())
}

/// Whether the word has a place in a sentence or a program.
pub fn is_ordinary(word: &str) -> bool {
    let word = word.trim_matches(|c: char| !c.is_alphanumeric());
    [GRAMMAR, REMARKS, FOREIGN_REMARKS, CODE, TERMS].iter().any(|words| words.has(word))
}

/// Whether the word's ending makes it a participle, an adverb or an adjective.
pub fn is_description(word: &str) -> bool {
    DESCRIPTION_ENDINGS.iter().any(|ending| word.trim_end_matches('!').ends_with(ending))
}

/// The length of the words that start `rest`, if at least `least` run to the clause's end without forming a sentence.
pub fn word_list(rest: &str, least: usize) -> Option<usize> {
    let list = run(head(rest, 256), |c| c.is_ascii_alphabetic() || c == ' ').trim_end();
    let words = || list.split(' ');
    // Recovery phrases are drawn from a dictionary that has a few of the small words in it.
    let is_recovery = least > 4 && words().count() % 3 == 0;
    let allowed = if is_recovery { words().count() / 3 } else { 0 };
    let is_list = words().count() >= least
        && !rest[list.len()..].starts_with(['\'', '’', '-', '_', '(', '='])
        && (least == 3 || !has_upper(list))
        && (is_recovery || !words().next().is_some_and(is_description))
        && words().all(|word| word.len() >= 3)
        && words().filter(|word| GRAMMAR.has(word)).count() <= allowed
        && words().filter(|word| REMARKS.has(word)).count() * 2 < words().count();
    is_list.then_some(list.len())
}
