//! Russian.

#[cfg(test)]
use crate::tables::Example::*;
use crate::tables::{Dates, Language, Messages, Prompts, Search, Stemming};
use rust_stemmers::Algorithm;

pub static LANGUAGE: Language = Language {
    search: Search {
        stop_words: "и в во не что он она они на я с со как а то все так его но да ты к у же вы за бы по мне меня \
            мой моя мое моё мои от о из где когда кто это мы ли был была было есть для какой какая",
        stemming: Some(Stemming { algorithm: Algorithm::Russian, first_letters: Some('а'..='ё') }),
        letter_variants: &[('ё', "е")],
        ..Search::EMPTY
    },
    messages: Messages { first_person: "я мой моя меня мне", ..Messages::EMPTY },
    prompts: Prompts { filler: "спасибо да нет хорошо привет", ..Prompts::EMPTY },
    dates: Dates { near_days: &[("вчера", -1), ("сегодня", 0), ("завтра", 1)], ..Dates::EMPTY },
    #[cfg(test)]
    examples: &[
        Finds("Где я живу?", "Я живу в Казани"),
        Finds("казань", "в Казани"),
        Finds("ёлка", "елки"),
        StopWords("кто это был"),
        Personal("Я живу в Казани"),
        Idle("да, спасибо"),
        Days("вчера", "2026-03-09"),
    ],
    ..Language::EMPTY
};
