//! Names that announce a secret, such as `DB_PASSWORD`, `apiKey` or `密码`.

use crate::{
    label::{API_KEY, Demand, Label, label},
    list::{Words, words},
    shape::has_lower,
    span::{ends_with_any_case, is_name, run_back, tail},
    words::{FOREIGN, NAMES, PROPERTIES, QUALIFIERS},
};

pub struct Split<'a> {
    pub before: &'a str,
    pub last: &'a str,
}

/// Splits the last word from a name in snake, kebab or camel case, or from a phrase.
pub fn split_last(name: &str) -> Split<'_> {
    let name = name.trim_end_matches(['_', '-', '.', ' ']);
    let word = run_back(name, |c| c.is_ascii_alphanumeric());
    let bytes = word.as_bytes();
    let hump = (1..bytes.len()).rfind(|&i| {
        bytes[i].is_ascii_uppercase()
            && (bytes[i - 1].is_ascii_lowercase() || bytes.get(i + 1).is_some_and(u8::is_ascii_lowercase))
    });
    let (before, last) = name.split_at(name.len() - word.len() + hump.unwrap_or(0));
    Split { before, last }
}

pub fn foreign(name: &str) -> Option<Label> {
    let ends = |known| ends_with_any_case(name, known);
    FOREIGN.iter().find(|(names, _)| names.iter().any(ends)).map(|(_, label)| *label)
}

impl Label {
    /// The label that a name ends in.
    pub fn of(name: &str) -> Option<Label> {
        let name = tail(name, 64).trim_end_matches(|c: char| c.is_ascii_digit());
        let is_setting = !has_lower(run_back(name, is_name));
        let Split { before, last } = split_last(name);
        if QUALIFIERS.has(last) {
            return Label::english(before, is_setting);
        }
        Label::english(name, is_setting).or_else(|| foreign(name)).or_else(|| {
            // As in `DB_PASSWORD_REPLICA`: an unknown last word may only say whose secret it is.
            (is_setting && before.ends_with('_') && !PROPERTIES.has(last)).then_some(())?;
            let Label { kind, demand } = Label::english(before, false)?;
            Some(label(kind, if demand == Demand::Anything { Demand::Mixed } else { Demand::Random }))
        })
    }

    /// The label that the key of a JSON field is. It may be a header, or a plural over a list.
    pub fn of_key(key: &str) -> Option<Label> {
        if words!("authorization proxy-authorization cookie set-cookie").has(key) {
            return Some(label("token", Demand::Credential));
        }
        Label::of(key).or_else(|| {
            Label::of(key.strip_suffix('s')?).filter(|label| label.takes_words() || label.kind == API_KEY.kind)
        })
    }

    /// A name in capitals, such as `STRIPE_KEY` or `TOKEN`, is a setting and leaves less doubt than the word does.
    fn english(name: &str, is_setting: bool) -> Option<Label> {
        let Split { before, last } = split_last(name);
        let last = if last == "KEYS" { "KEY" } else { last };
        let previous = split_last(before).last;
        let fits = |ending: &str, owners: Words| {
            // Run together, as in `PGPASSWORD` and `apikey`; but `monkey` and `bypass` are words of their own.
            let joined = &last[..last.len() - ending.len()];
            match (owners.0.is_empty(), joined.is_empty()) {
                (true, alone) => alone || ending.len() > 4,
                (false, true) => owners.has(previous),
                (false, false) => owners.has(joined),
            }
        };
        let found = NAMES.iter().find(|name| {
            name.endings.iter().any(|ending| ends_with_any_case(last, ending) && fits(ending, name.owners))
        })?;
        let Label { kind, demand } = found.label?;
        let is_compound = is_setting && before.ends_with('_');
        let demand = match demand {
            Demand::Mixed if is_compound || (is_setting && last != "PASS") => Demand::Credential,
            Demand::Random if is_compound && !words!("session storage").has(previous) => Demand::Mixed,
            _ => demand,
        };
        Some(label(kind, demand))
    }
}
