//! Card numbers and US social security numbers.

use crate::{
    finding::Finding,
    list::{Words, words},
    span::{head, is_word_start, tail},
    words::{BEFORE_NUMBER, CARD_WORDS, OTHER_NUMBERS},
};
use std::ops::{Range, RangeInclusive};

/// The first four digits and the length of the cards that are common enough to need no context.
const ISSUERS: [(RangeInclusive<u32>, usize); 11] = [
    (4000..=4999, 16), // Visa
    (5100..=5599, 16), // Mastercard
    (2200..=2720, 16), // Mir, Mastercard
    (3400..=3499, 15), // American Express
    (3700..=3799, 15),
    (3528..=3589, 16), // JCB
    (3000..=3059, 14), // Diners Club
    (3600..=3899, 14),
    (6011..=6011, 16), // Discover
    (6440..=6599, 16),
    (6200..=6299, 16), // UnionPay
];
const CARD_LAYOUTS: [&[usize]; 6] =
    [&[4, 4, 4, 4, 3], &[4, 4, 4, 4], &[4, 6, 5], &[4, 6, 4], &[4, 4, 4, 3], &[4, 4, 4, 1]];
const MAX_DIGITS: usize = 19;

pub const TRIGGERS: Words = words!("0 1 2 3 4 5 6 7 8 9 ２ ３ ４ ５ ６");

fn digit(c: char) -> Option<u32> {
    if ('０'..='９').contains(&c) { Some(u32::from(c) - u32::from('０')) } else { c.to_digit(10) }
}

/// Digits in up to five groups.
#[derive(Default)]
struct Groups {
    digits: Vec<u32>,
    sizes: Vec<usize>,
    ends: Vec<usize>,
    dashed: bool,
}

impl Groups {
    fn read(text: &str, at: usize) -> Groups {
        let window = head(&text[at..], 80);
        let mut groups = Groups { digits: Vec::with_capacity(window.len()), ..Groups::default() };
        let (mut size, mut separator) = (0, None);
        for (offset, c) in window.char_indices().chain([(window.len(), '\n')]) {
            if let Some(digit) = digit(c) {
                groups.digits.push(digit);
                size += 1;
                continue;
            }
            if size == 0 {
                break;
            }
            groups.sizes.push(std::mem::take(&mut size));
            groups.ends.push(at + offset);
            if groups.sizes.len() == 5 || !" -.\u{a0}\u{3000}－–‑".contains(c) || *separator.get_or_insert(c) != c
            {
                break;
            }
        }
        groups.dashed = separator.is_some_and(|c| "-－–‑".contains(c));
        groups
    }
}

pub fn find(text: &str, trigger: Range<usize>) -> Option<Finding> {
    let (before, at) = (&text[..trigger.start], trigger.start);
    let is_long = || text[at..].chars().take(3).filter_map(digit).count() == 3;
    if !is_word_start(before) || !is_long() || is_joined(before.chars().rev()) || before.ends_with('/') {
        return None;
    }
    let groups = Groups::read(text, at);
    let ends_after = |count: usize| groups.ends.get(count - 1).copied().filter(|&end| !is_joined(text[end..].chars()));
    if groups.dashed && groups.sizes.starts_with(&[3, 2, 4]) {
        let end = ends_after(3)?;
        return (is_ssn(&groups.digits[..9]) && !names_other_number(before)).then(|| Finding::new(at..end, "ssn"));
    }
    let unbroken = groups.sizes.get(..1).filter(|sizes| (13..=MAX_DIGITS).contains(&sizes[0]));
    let mut layouts = CARD_LAYOUTS.into_iter().filter(|layout| groups.sizes.starts_with(layout)).chain(unbroken);
    layouts.find_map(|layout| {
        let end = ends_after(layout.len())?;
        is_card(&groups.digits[..layout.iter().sum()], before).then(|| Finding::new(at..end, "card"))
    })
}

/// Whether the neighbouring characters make the number part of a longer id or a decimal.
fn is_joined(mut outward: impl Iterator<Item = char>) -> bool {
    match (outward.next(), outward.next()) {
        (Some('n' | 'r' | 't'), Some('\\')) => false,
        (Some('-'), Some(next)) => next.is_ascii_alphanumeric(),
        (Some('.'), Some(next)) => next.is_ascii_digit(),
        (Some(next), _) => next.is_ascii_alphanumeric() || digit(next).is_some() || matches!(next, '_' | '+'),
        (None, _) => false,
    }
}

fn names_other_number(before: &str) -> bool {
    let words = tail(before, 32).rsplit(|c: char| !c.is_ascii_alphabetic()).filter(|word| !word.is_empty());
    let mut words = words.filter(|word| !BEFORE_NUMBER.has(word));
    words.next().is_some_and(|word| OTHER_NUMBERS.has(word) || word.ends_with("Id"))
}

fn value_of(digits: &[u32]) -> u32 {
    digits.iter().fold(0, |number, digit| number * 10 + digit)
}

fn is_ssn(digits: &[u32]) -> bool {
    !matches!(value_of(&digits[..3]), 0 | 666) && value_of(&digits[3..5]) > 0 && value_of(&digits[5..]) > 0
}

fn is_card(digits: &[u32], before: &str) -> bool {
    let doubled = |digit: u32| digit * 2 % 10 + digit / 5;
    let luhn: u32 =
        digits.iter().rev().enumerate().map(|(i, &digit)| if i % 2 == 1 { doubled(digit) } else { digit }).sum();
    if !luhn.is_multiple_of(10) || !(2..=6).contains(&digits[0]) {
        return false;
    }
    let context = tail(before, 40).to_lowercase();
    let issuer = value_of(&digits[..4]);
    let is_issued = ISSUERS.iter().any(|(range, len)| range.contains(&issuer) && *len == digits.len());
    let is_named = CARD_WORDS.iter().any(|word| context.contains(word));
    (is_issued && is_named) || ((is_issued || is_named) && !names_other_number(before))
}
