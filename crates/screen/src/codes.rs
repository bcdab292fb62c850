//! Lists of backup codes, on one line or many, with any numbers, bullets or quotes between them.

use crate::{
    finding::{Finding, marker_len},
    guess::is_product,
    label::PASSWORD,
    name::split_last,
    shape::{has_digit, is_mixed, is_number, is_ordinary, is_placeholder},
    span::{head, run, tail},
    words::{ADVICE, BACK_REFERENCES, BETWEEN_CODES, CODE_LABELS, CODE_OWNERS, LIST_LINKS, OTHER_NUMBERS, SPARES},
};
use std::ops::Range;

/// How many words may stand between the label and the list.
const REACH: usize = 32;
/// How far the next word is looked for.
const GAP: usize = 64;
const LENGTHS: Range<usize> = 5..48;

pub fn triggers() -> impl Iterator<Item = &'static str> {
    CODE_LABELS.iter().chain(["code"])
}

fn word_len(rest: &str) -> usize {
    run(head(rest, LENGTHS.end), |c| c.is_ascii_alphanumeric() || c == '-').trim_end_matches('-').len()
}

/// How far a code reaches that is written in groups, as `4821 9375` is.
fn grouped_len(rest: &str, size: usize) -> usize {
    let group = |n: usize| {
        let start = n * (size + 1);
        let is_next = n == 0 || rest.as_bytes().get(start - 1) == Some(&b' ');
        (is_next && word_len(&rest[start..]) == size).then(|| &rest[start..start + size])
    };
    let has_letters = (0..2).map_while(group).any(is_mixed);
    let groups = (0..).map_while(group).take_while(|group| has_digit(group) || has_letters && !is_ordinary(group));
    (groups.count() * (size + 1)).saturating_sub(1).max(size)
}

/// The next word, code or marker from `from` on.
fn next_item(text: &str, from: usize) -> Option<Range<usize>> {
    let is_start = |&(offset, c): &(usize, char)| {
        let is_escape = matches!(c, 'n' | 'r' | 't') && text[..from + offset].ends_with('\\');
        (c.is_ascii_alphanumeric() && !is_escape) || marker_len(&text[from + offset..]).is_some()
    };
    let at = from + head(&text[from..], GAP).char_indices().find(is_start)?.0;
    let len = marker_len(&text[at..]).unwrap_or_else(|| match word_len(&text[at..]) {
        size @ 3..=5 => grouped_len(&text[at..], size),
        len => len,
    });
    Some(at..at + len)
}

/// The lengths of its groups.
fn groups(code: &str) -> impl Iterator<Item = usize> {
    code.split(['-', ' ']).map(str::len)
}

/// Whether the item could be a code by its length, and is no part of an address, a file's name or an amount.
fn stands_free(text: &str, item: &Range<usize>) -> bool {
    let (word, after) = (&text[item.clone()], &text[item.end..]);
    let is_joined = after.starts_with(['@', '_', '(', '='])
        || after.strip_prefix('.').is_some_and(|rest| rest.starts_with(char::is_lowercase))
        || text[..item.start].ends_with(['@', '_', '$', '+', '#'])
        || (text[..item.start].ends_with('/') && !has_digit(tail(&text[..item.start], 8)));
    word.len() >= LENGTHS.start
        && (word.len() < LENGTHS.end || word.contains(' '))
        && !is_joined
        && !is_placeholder(word)
}

fn is_code(word: &str) -> bool {
    let is_date_or_phone = [[4, 2, 2], [2, 2, 4], [3, 3, 4]].into_iter().any(|shape| groups(word).eq(shape));
    let is_digits = word.split(['-', ' ']).all(is_number);
    has_digit(word)
        && !is_date_or_phone
        && !word.starts_with("0x")
        && (is_digits || is_mixed(word))
        && !is_product(word)
}

/// The number, letter or tick of an entry.
fn is_bullet(word: &str) -> bool {
    word.len() == 1 || (word.len() == 2 && is_number(word))
}

/// The codes of the list that opens with `first`, and the markers among them. It is empty if `first` is a word.
fn list(text: &str, first: Range<usize>) -> Vec<Range<usize>> {
    let (model, mut codes, mut next) = (&text[first.clone()], Vec::new(), Some(first));
    // Codes of letters alone could be words, until a digit or enough groups of one length leaves no doubt.
    let (mut lettered, mut skipped, mut is_sure) = (0, 0, false);
    let is_dashed = model.contains('-') && groups(model).all(|len| len >= 4 && groups(model).next() == Some(len));
    while let Some(item) = next.filter(|_| skipped <= 4 && (is_sure || lettered <= 3)) {
        let word = &text[item.clone()];
        let is_alike = groups(word).eq(groups(model)) && !is_number(model) && !is_ordinary(word) && !has_digit(word);
        next = next_item(text, item.end);
        if word.starts_with('[') || (stands_free(text, &item) && is_code(word)) {
            is_sure |= codes.is_empty() || is_dashed || (groups(word).eq(groups(model)) && is_mixed(word));
            if !is_sure {
                break;
            }
        } else if is_alike && stands_free(text, &item) && (is_dashed || word.len() >= 8) {
            lettered += 1;
            is_sure |= is_dashed && lettered * groups(model).count() >= 6;
        } else if !codes.is_empty() && (BETWEEN_CODES.has(word) || is_bullet(word)) {
            skipped += 1;
            continue;
        } else {
            break;
        }
        skipped = 0;
        codes.push(item);
    }
    if is_sure { codes } else { Vec::new() }
}

/// Where the label ends, if the trigger is one or ends one.
fn label_end(text: &str, trigger: Range<usize>) -> Option<usize> {
    let ending = run(head(&text[trigger.end..], 2), |c| c.is_ascii_alphabetic());
    let owner = split_last(tail(&text[..trigger.start], 24)).last;
    let is_label =
        CODE_LABELS.has(&text[trigger.clone()]) || SPARES.has(owner) || (!ending.is_empty() && CODE_OWNERS.has(owner));
    (is_label && ["", "s", "S"].contains(&ending)).then_some(trigger.end + ending.len())
}

pub fn find(text: &str, trigger: Range<usize>) -> Vec<Finding> {
    announced(text, trigger).unwrap_or_default().into_iter().map(|code| Finding::new(code, PASSWORD.kind)).collect()
}

fn announced(text: &str, trigger: Range<usize>) -> Option<Vec<Range<usize>>> {
    let label_end = label_end(text, trigger.clone())?;
    let is_singular = text[trigger.start..label_end].eq_ignore_ascii_case("code");
    // Whether the words so far are about the codes, and whether the last of them leads to a value.
    let (mut end, mut is_on_topic, mut is_linked) = (label_end, true, true);
    for _ in 0..if is_singular { 2 } else { REACH } {
        let item = next_item(text, end)?;
        let (gap, word) = (&text[end..item.start], &text[item.clone()]);
        let opens_line = gap.contains('\n') || gap.contains("\\n");
        let ends_sentence = [". ", "! ", "? ", "。"].iter().any(|stop| gap.contains(stop));
        is_linked = opens_line || gap.contains([':', '：', '=', '—', '–']) || gap.contains(" - ") || is_linked;
        if is_bullet(word) || gap.ends_with("```") && !has_digit(word) {
            // The stop after a bullet ends no sentence.
            end = item.end + usize::from(text[item.end..].starts_with('.'));
            continue;
        }
        let codes = if is_on_topic { list(text, item.clone()) } else { Vec::new() };
        let is_long = word.len() >= 8 && !ends_sentence && (end == label_end || !opens_line);
        // The less plainly the sentence announces them, the more it takes.
        let least = if !is_linked {
            3
        } else if is_long {
            1
        } else {
            2
        };
        if codes.len() >= least {
            return Some(codes);
        }
        (!OTHER_NUMBERS.has(word.trim_end_matches('s')) || ADVICE.has(word)).then_some(())?;
        is_on_topic = (is_on_topic && !opens_line && !ends_sentence) || BACK_REFERENCES.has(word);
        (end, is_linked) = (item.end, LIST_LINKS.has(word));
    }
    None
}
