//! Whether a value is the secret that its label announces.

use crate::{
    label::{Demand, Label},
    name::{foreign, split_last},
    shape::{self, has_digit, has_lower, is_mixed, is_number, is_placeholder, is_random},
    span::{head, run},
    words::{CAPTION_WORDS, CODE, GRAMMAR},
};

impl Label {
    /// Whether the value is a secret by its looks, wherever it stands after this label.
    pub fn is_evident(self, value: &str) -> bool {
        let fits = match self.demand {
            Demand::Anything | Demand::Phrase(_) => is_mixed(value) || (value.len() >= 4 && is_number(value)),
            Demand::Credential | Demand::Mixed => {
                let is_numeric = self.demand == Demand::Credential && is_number(value);
                value.len() >= 6 && (is_numeric || is_mixed(value) || is_random(value)) && is_token(value)
            }
            Demand::Random => value.len() >= 20 && is_random(value) && !is_identifier(value),
            Demand::Digits(least, most) => {
                value.chars().all(|c| c.is_numeric() || matches!(c, ' ' | '-'))
                    && (least..=most).contains(&value.chars().filter(|c| c.is_numeric()).count())
            }
        };
        fits && !is_placeholder(value)
    }

    /// As `is_literal`, for a value in quotes, which cannot be the next word of a sentence.
    pub fn is_string(self, value: &str) -> bool {
        let is_long = value.len() >= 16 && run(head(value, 64), |c| c.is_ascii_alphanumeric()).len() >= 16;
        let is_lenient = self.demand == Demand::Mixed && (self.kind == "secret" || is_long);
        if is_lenient { Label { demand: Demand::Credential, ..self } } else { self }.is_literal(value)
    }

    /// Whether the value is a secret, given that it is a literal assigned to this label.
    pub fn is_literal(self, value: &str) -> bool {
        let value = head(value, 256);
        let least = match self.demand {
            Demand::Anything | Demand::Phrase(_) => 1,
            Demand::Credential => 4,
            _ => return self.is_evident(value),
        };
        value.len() >= least && !is_placeholder(value) && !CODE.has(value) && !is_caption(value)
    }
}

/// Not a colour, a pattern, a negation or a sentence.
fn is_token(value: &str) -> bool {
    !value.starts_with(['#', '!', '^']) && !value.contains([' ', '\\', '[', '<'])
}

/// A hash, a UUID, or the path of an object.
fn is_identifier(value: &str) -> bool {
    value.bytes().all(|byte| byte.is_ascii_hexdigit() || byte == b'-')
        || value.contains([':', '.'])
        || (value.contains('/') && !shape::has_upper(value))
}

/// Text about a secret, such as "Enter a password" in a table of translations, or the name of its variable.
fn is_caption(value: &str) -> bool {
    if has_digit(value) && !value.contains(' ') {
        return false;
    }
    if !value.contains(' ') {
        let is_constant = value.contains('_') && !has_lower(value);
        let before = split_last(value).before;
        let is_field = split_last(before).before.is_empty()
            && Label::of(value).is_some_and(|label| label.demand == Demand::Credential);
        return is_constant || is_field || foreign(value).is_some();
    }
    let words = || value.split(' ').map(|word| word.trim_matches(|c: char| !c.is_alphanumeric()));
    let is_sentence = value.starts_with(char::is_uppercase) || words().any(|word| GRAMMAR.has(word));
    let is_on_topic = words().any(|word| CAPTION_WORDS.has(word));
    (is_sentence && is_on_topic) || foreign(value).is_some()
}
