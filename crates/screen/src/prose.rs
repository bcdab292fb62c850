//! The value that a sentence gives for a label: "my password for the router is …".

use crate::{
    account::ends_with_user,
    finding::is_marker,
    label::{Demand, Label},
    list::Words,
    shape::{self, is_description, is_expression, is_mixed, is_number, is_ordinary, is_placeholder},
    span::{self, head, is_blank, is_spaced_letter, run, skip, tail},
    words::{
        CHANGES, CLAUSE_OPENERS, CODE, CONTINUATIONS, ENGLISH_VERBS, FILLERS, GRAMMAR, LINKS_BEFORE_LABEL, OTHER_LINKS,
        PARTICLES, PINNED, POSSESSIVES, PREPOSITIONS, PRONOUN_LINKS, UNITS,
    },
};
use std::ops::Range;

/// How many words may stand between a label and its value.
const REACH: usize = 9;
/// How plainly the sentence says that a value follows.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Link {
    None,
    /// Enough for a value that is evidently a secret.
    Loose,
    /// Enough for a plain word.
    Firm,
}

pub fn next_word(following: &str) -> &str {
    run(head(following, 32).trim_start_matches(' '), |c| is_spaced_letter(c) || c == '\'')
}

/// "The password for the router is …".
pub fn after_label(text: &str, name: Range<usize>, label: Label) -> Option<Range<usize>> {
    if let Some(at) = past_break(text, name.end) {
        return stated(text, at, label, Link::Loose);
    }
    let is_mine = || span::ends_with_any_case(&text[..name.start], "my ");
    let is_parenthesis = [", ", " ("].iter().any(|opening| text[name.end..].starts_with(opening)) && is_mine();
    if is_parenthesis {
        return stated(text, name.end + 2, label, Link::None);
    }
    text[name.end..].starts_with(|c| is_blank(c) || "'’*#".contains(c)).then_some(())?;
    let is_led_by = |words: Words| tail(&text[..name.start], 32).split(' ').any(|word| words.has(word));
    let mut at = name.end;
    let mut link = Link::None;
    let mut in_phrase = false;
    // The later values of a list are found in later passes, behind the markers of the earlier ones.
    let is_list = text[name.clone()].eq_ignore_ascii_case("passwords");
    for _ in 0..REACH {
        at = skip(text, at, |c| is_blank(c) || c == '*' || (c == '#' && matches!(label.demand, Demand::Digits(..))));
        let word = run(head(&text[at..], 48), |c| !c.is_whitespace());
        let stem = word.trim_end_matches([':', ',']);
        let linked = if word.is_empty() {
            // The value may be on the next line.
            return (link > Link::None)
                .then(|| stated(text, skip(text, at, char::is_whitespace), label, Link::None))?;
        } else if ENGLISH_VERBS.has(stem) {
            Link::Firm
        } else if stem == "to"
            && (link > Link::None
                || !text[name.clone()].is_ascii()
                || is_led_by(CHANGES)
                || text[..at].ends_with("ed "))
        {
            link.max(Link::Loose)
        } else if OTHER_LINKS.has(word) || OTHER_LINKS.has(stem) {
            link.max(if is_led_by(POSSESSIVES) { Link::Firm } else { Link::Loose })
        } else if word == "from" && link == Link::None && is_led_by(CHANGES) {
            let old = stated(text, skip(text, at + word.len(), is_blank), label, Link::Loose);
            if old.as_ref().is_some_and(|old| text[old.end..].trim_start_matches(['"', '\'']).starts_with(" to ")) {
                return old;
            }
            in_phrase = true;
            link
        } else if is_list && (matches!(stem, "are" | "and") || is_marker(stem)) {
            Link::Loose
        } else if link == Link::None && (PREPOSITIONS.has(word) || (at == name.end + 1 && CLAUSE_OPENERS.has(word))) {
            in_phrase = true;
            link
        } else if in_phrase || FILLERS.has(stem) {
            (!word.ends_with(['.', '?', '!', ';'])).then_some(())?;
            link.max(if word.ends_with(':') { Link::Loose } else { Link::None })
        } else {
            let is_verb_or_part = |value: &Range<usize>| {
                link == Link::None && &text[name.clone()] == "pin" && PINNED.has(next_word(&text[value.end..]))
            };
            let is_short_label = label.kind == "password" && label.demand == Demand::Mixed;
            let follows_user = is_short_label && at == name.end + 1 && ends_with_user(&text[..name.start]);
            let link = if follows_user { Link::Loose } else { link };
            return stated(text, at, label, link).filter(|value| !is_verb_or_part(value));
        };
        link = linked;
        in_phrase &= link == Link::None;
        at += word.len();
    }
    None
}

/// Where the value starts in "password? It's …", "password (wifi): …" and "password, by the way, is …".
fn past_break(text: &str, end: usize) -> Option<usize> {
    let rest = &text[end..];
    let parenthesis = |opening, closing: char| {
        let inside = run(head(rest.strip_prefix(opening)?, 32), |c| c.is_alphabetic() || matches!(c, ' ' | '-'));
        // A type in brackets belongs to a parameter's description.
        let after = rest[2 + inside.len()..].strip_prefix(closing).filter(|_| !CODE.has(inside))?;
        [": ", " is "].iter().find_map(|link| after.strip_prefix(link))
    };
    let pronoun = || {
        let after = rest.strip_prefix([',', '.', '?', ';'])?;
        let link = PRONOUN_LINKS.into_iter().find(|link| span::starts_with_any_case(after, link))?;
        Some(&after[link.len()..])
    };
    parenthesis(" (", ')').or_else(|| parenthesis(", ", ',')).or_else(pronoun).map(|value| text.len() - value.len())
}

/// "… is my password", "use … as the password".
pub fn before_label(text: &str, name: Range<usize>, label: Label) -> Option<Range<usize>> {
    let before = &text[..name.start];
    let before = before.strip_suffix("new ").or_else(|| before.strip_suffix("wifi ")).unwrap_or(before);
    let before = LINKS_BEFORE_LABEL.iter().find_map(|link| before.strip_suffix(link))?;
    let before = before.trim_end_matches(['"', '\'', '`']);
    let word = span::run_back(tail(before, 96), |c| c.is_ascii_graphic() && !"\"'`(".contains(c));
    let next = next_word(&text[name.end..]);
    let is_whole_label = next.is_empty() || GRAMMAR.has(next);
    (is_whole_label && label.demand != Demand::Mixed && label.is_evident(word))
        .then(|| before.len() - word.len()..before.len())
}

/// The value at `at`, which is where the sentence would put one.
fn stated(text: &str, at: usize, label: Label, link: Link) -> Option<Range<usize>> {
    if let Some(value) = span::quoted(text, at) {
        let word = &text[value.clone()];
        let is_said = label.takes_words() && !word.starts_with([' ', ',', ')', ';']) && !is_ordinary(word);
        let is_linked = link != Link::None || text[..at].ends_with("PASSWORD ");
        let is_evident = label.is_evident(word)
            && !word.contains(' ')
            && (is_linked || label.demand != Demand::Mixed || is_opaque(word));
        return ((is_said && is_linked && label.is_literal(word)) || is_evident).then_some(value);
    }
    if let Demand::Digits(..) = label.demand {
        return digits(text, at, label);
    }
    let mut value = span::bare(text, at);
    if text[..at].ends_with("**") {
        value.end = at + text[value.clone()].trim_end_matches('*').len();
    }
    let (word, following) = (&text[value.clone()], &text[value.end..]);
    let next = next_word(following);
    if word.starts_with(['(', '[', '{', '=', '<', '-']) || following.starts_with("...") || is_expression(&text[at..]) {
        return None;
    }
    if label.is_evident(word) {
        let is_likely = match (link, label.demand) {
            (Link::None, Demand::Anything | Demand::Phrase(_)) => word.len() >= 6 && !word.contains(['=', '/']),
            (Link::None, _) => is_opaque(word),
            (_, Demand::Mixed) => word.len() >= 7,
            _ => true,
        };
        return (is_likely && !(is_number(word) && UNITS.has(next))).then_some(value);
    }
    if link != Link::Firm || !label.takes_words() || !word.is_ascii() || is_placeholder(word) {
        return None;
    }
    if let Some(len) = phrase(&text[at..], label) {
        return Some(at..at + len);
    }
    let ends_clause = next.is_empty() || CONTINUATIONS.has(next);
    let is_secret = match word.split(['-', '_']).count() {
        1 => ends_clause && word.len() >= 5 && !is_ordinary(word) && !is_description(word),
        2 => ends_clause && !word.split(['-', '_']).any(|part| is_ordinary(part) || is_description(part)),
        _ => !word.split(['-', '_']).any(|part| GRAMMAR.has(part)),
    };
    is_secret.then_some(value)
}

/// Random, and not an option or a path that happens to have digits in it.
fn is_opaque(word: &str) -> bool {
    word.split(['_', '-', '=', '/', '.']).any(shape::is_random)
}

/// The length of the passphrase or recovery phrase that `rest` starts with.
pub fn phrase(rest: &str, label: Label) -> Option<usize> {
    let Demand::Phrase(least) = label.demand else { return shape::word_list(rest, 4) };
    let after_article = || Some("the ".len() + shape::word_list(rest.strip_prefix("the ")?, least + 1)?);
    shape::word_list(rest, 12).or_else(|| shape::word_list(rest, least)).or_else(after_article)
}

/// A number of the length that the label asks for, whole or in groups.
pub fn digits(text: &str, at: usize, label: Label) -> Option<Range<usize>> {
    let number = run(head(&text[at..], 48), |c| c.is_numeric() || matches!(c, ' ' | '-')).trim_end_matches([' ', '-']);
    [number, run(number, char::is_numeric)].into_iter().find_map(|number| {
        let following = &text[at + number.len()..];
        let goes_on =
            following.trim_start_matches(['.', ',', '/', ':', '-']).starts_with(|c: char| c.is_ascii_alphanumeric());
        let is_measure = UNITS.has(run(head(following, 16).trim_start(), is_spaced_letter));
        (number.starts_with(char::is_numeric) && !goes_on && !is_measure && label.is_evident(number))
            .then(|| at..at + number.len())
    })
}

/// Chinese, Japanese and Korean put a particle, not a space, between label and value.
pub fn after_particle(text: &str, name: Range<usize>, label: Label) -> Option<Range<usize>> {
    let end = name.end;
    let is_gap = |c: char| is_blank(c) || PARTICLES.contains(&c) || (c > '\u{3040}' && c.is_alphabetic());
    let gap = run(head(&text[end..], 36), is_gap);
    let is_linked = gap.trim_end().trim_end_matches('了').ends_with(PARTICLES);
    let is_cjk = !gap.is_ascii() || text[..end].ends_with(|c| c > '\u{3040}');
    // 密码学 is cryptography.
    (is_cjk && !gap.starts_with(['学', '學']) && (is_linked || gap.trim().chars().count() <= 1)).then_some(())?;
    let at = end + gap.len();
    if let Some(value) = span::quoted(text, at) {
        return (is_linked && label.is_literal(&text[value.clone()])).then_some(value);
    }
    if let Demand::Digits(..) = label.demand {
        return digits(text, at, label);
    }
    let value = span::bare(text, at);
    let word = &text[value.clone()];
    // A Latin word in such a sentence stands out, but one with capitals is more likely a product.
    let is_word = is_linked && label.takes_words() && word.len() >= 6 && !shape::has_upper(word) && !is_mixed(word);
    let is_secret = label.is_evident(word)
        || (is_word && word.starts_with(char::is_alphabetic) && !is_ordinary(word) && label.is_literal(word));
    (is_secret && !is_expression(&text[at..])).then_some(value)
}
