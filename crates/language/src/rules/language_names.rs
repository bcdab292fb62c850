//! The names of languages.

use crate::{matching::affixes::contains_any, vocabulary::rows};

/// The English name of a language that `text` names, as the value that all languages share. Of several, it is the
/// one whose English name the tables have first.
pub fn find(text: &str) -> Option<&'static str> {
    let all = || rows(|language| language.facts.language_names);
    let named: Vec<&str> = all().filter(|(names, _)| contains_any(text, names)).map(|(_, english)| *english).collect();
    all().map(|(_, english)| *english).find(|english| named.contains(english))
}
