//! Portuguese.

#[cfg(test)]
use crate::tables::Example::*;
use crate::tables::{Dates, Language, Messages, Prompts, Search};

pub static LANGUAGE: Language = Language {
    search: Search { stop_words: "o os um uma não da em meu minha onde qual é", ..Search::EMPTY },
    messages: Messages { first_person: "eu meu minha", ..Messages::EMPTY },
    prompts: Prompts { filler: "obrigado", ..Prompts::EMPTY },
    dates: Dates {
        months: "janeiro fevereiro março abril maio junho julho agosto setembro outubro novembro dezembro",
        near_days: &[("ontem", -1)],
        ..Dates::EMPTY
    },
    #[cfg(test)]
    examples: &[
        StopWords("onde é"),
        Personal("eu moro aqui"),
        Idle("obrigado"),
        Days("ontem", "2026-03-09"),
        MonthName("outubro", 10),
    ],
    ..Language::EMPTY
};
