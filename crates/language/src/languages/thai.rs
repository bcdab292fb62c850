//! Thai.

#[cfg(test)]
use crate::tables::Example::*;
use crate::tables::{Identity, Language, Messages};

pub static LANGUAGE: Language = Language {
    identity: Identity { code: "th", letters: Some('ก'..='๛'), ..Identity::EMPTY },
    messages: Messages { first_person: "ฉัน ผม", ..Messages::EMPTY },
    #[cfg(test)]
    examples: &[Finds("แมว", "ฉันเลี้ยงแมวสองตัว"), Personal("ฉันเลี้ยงแมว")],
    ..Language::EMPTY
};
