//! Whether a word is a password, where only its place says so and a name could stand as well.

use crate::{
    label::PASSWORD,
    shape::{has_digit, has_lower, is_description, is_expression, is_mixed, is_number, is_ordinary},
    span::run,
    words::{COMPUTER_WORDS, NOUN_ENDINGS, PRODUCTS, TERMS, UNITS},
};

/// As `Office365`, `OAuth2.0`, `802.1X`, `S3-bucket` and `gateway-v2`.
pub fn is_product(word: &str) -> bool {
    let name = run(word, char::is_alphabetic);
    let model = word[name.len()..].trim_start_matches('-');
    let version = word.rsplit(['-', '_']).next().and_then(|last| last.strip_prefix(['v', 'V']));
    (PRODUCTS.has(name) && run(model, |c| c.is_ascii_digit()).len() <= 3 && !word.contains(['!', '#', '$', '@']))
        || word.starts_with("802.")
        || word
            .split_once('-')
            .is_some_and(|(model, noun)| model.len() <= 3 && noun.len() >= 4 && noun.chars().all(char::is_lowercase))
        || version.is_some_and(|number| has_digit(number) && number.chars().all(|c| c.is_ascii_digit() || c == '.'))
}

/// It mixes letters with digits or symbols, and is no address, path, file, setting or product.
pub fn looks_like_password(word: &str) -> bool {
    let has_ending = word
        .rsplit_once('.')
        .is_some_and(|(_, ending)| (2..=7).contains(&ending.len()) && ending.chars().all(|c| c.is_ascii_lowercase()));
    let is_name_in_code =
        word.rsplit_once('_').is_some_and(|(name, last)| TERMS.has(last) || (!has_lower(name) && is_number(last)));
    // As `Disney+` and `AT&T`.
    let is_brand = word.chars().all(|c| c.is_alphabetic() || "+&-".contains(c));
    word.len() >= 6
        && is_mixed(word)
        && PASSWORD.is_evident(word)
        && !word.starts_with(['@', '-', '(', '['])
        && !word.trim_end_matches('=').contains(['/', '\\', '=', ' ', '\''])
        && !has_ending
        && !is_name_in_code
        && !is_brand
        && !is_product(word)
        && !is_expression(word)
}

/// A plain word that would not go on a sentence about logging in.
pub fn could_be_password(word: &str) -> bool {
    let singular = word.strip_suffix('s').unwrap_or(word);
    word.len() >= 5
        && word.chars().all(|c| c.is_alphanumeric() || c == '_' || c == '-')
        && PASSWORD.is_literal(word)
        && ![word, singular].iter().any(|form| is_ordinary(form) || UNITS.has(form) || COMPUTER_WORDS.has(form))
        && !NOUN_ENDINGS.iter().any(|ending| singular.ends_with(ending))
        && !is_description(word)
        && !is_product(word)
}
