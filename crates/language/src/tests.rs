//! Runs the examples of every language, and checks what must hold between the languages.

use crate::{
    cues::Cues,
    dates::{self, Mention, Tense},
    detection::Detected,
    languages, names, plans, prompt, reports, requests,
    rules::{self, tests::brief},
    statement,
    tables::{Example, Language},
    terms::{keywords, tests::finds},
};
use jiff::civil::{Date, date};
use proptest::{
    prelude::*,
    test_runner::{Config, RngSeed},
};

const TODAY: Date = date(2026, 3, 10);

fn holds(language: &Language, example: &Example) -> bool {
    match *example {
        Example::Finds(query, text) => finds(query, text),
        Example::Misses(query, text) => !finds(query, text),
        Example::Told(text) => {
            let detected = Detected::of(text);
            detected.is_sure && detected.language().is_some_and(|told| std::ptr::eq(told, language))
        }
        Example::Negated(text) => statement::is_negated(text),
        Example::Asker(text) => prompt::refers_to_asker(&text.to_lowercase()),
        Example::StopWords(text) => keywords(text).is_empty(),
        Example::DaysAhead(text, days) => {
            dates::find(text, TODAY, Tense::Future).iter().map(Mention::days).collect::<String>() == days
        }
        Example::Personal(text) => Cues::of(text).has(Cues::PERSONAL),
        Example::Idle(text) => prompt::is_idle(&text.to_lowercase()),
        Example::Days(text, days) => {
            dates::find(text, TODAY, Tense::Past).iter().map(Mention::days).collect::<String>() == days
        }
        Example::Plan(text, plans) => plans::tests::brief(text, TODAY) == plans,
        Example::Request(text, request) => requests::tests::brief(text, TODAY) == request,
        Example::Report(text, worked) => reports::find(text).is_some_and(|report| report.worked == worked),
        Example::Introduces(text, people) => names::tests::brief(text) == people,
        Example::MonthName(name, number) => dates::month_number(name) == Some(number),
        Example::Claims(text, claims) => {
            rules::extract(text, TODAY).claims.iter().map(brief).collect::<Vec<_>>().join("; ") == claims
        }
    }
}

#[test]
fn every_language_has_examples_and_they_hold() {
    assert!(languages::ALL.iter().all(|language| !language.examples.is_empty()));
    let wrong_in =
        |language: &&'static Language| Vec::from_iter(language.examples.iter().filter(|row| !holds(language, row)));
    let wrong = Vec::from_iter(languages::ALL.iter().flat_map(wrong_in));
    assert!(wrong.is_empty(), "{wrong:?}");
}

#[test]
fn each_name_of_a_month_gives_that_month() {
    for months in languages::ALL.iter().map(|language| language.dates.months).filter(|months| !months.is_empty()) {
        let numbers: Vec<i8> = months.split(' ').filter_map(dates::month_number).collect();
        assert_eq!(numbers, Vec::from_iter(1..=12), "{months}");
        let in_date = |name| Some(dates::find(&format!("am 5 {name}"), TODAY, Tense::Past).first()?.first.month());
        assert_eq!(Vec::from_iter(months.split(' ').filter_map(in_date)), numbers, "{months}");
    }
}

/// Words that the readers of plans, reports, names and requests act on, among awkward characters.
fn soup() -> impl Strategy<Value = String> {
    let parts = [
        "todo:",
        "shopping list:",
        "need to",
        "and",
        "every",
        "Friday",
        "3-5 May",
        "31.",
        "März",
        "at 4",
        "9:30pm",
        "moved",
        "cancelled",
        "my",
        "sister",
        "Ines",
        "'s",
        "(",
        "Dr",
        "project",
        "called",
        "what",
        "it worked",
        "下周三",
        "每",
        "三点半",
        "“",
        "”",
        "İ",
        "ẞ",
        "é",
        "😀",
        "завтра",
        "9999-12-31",
        ",",
        ".",
        ":",
        "?",
        "-",
        "\n",
    ];
    let part = (prop::sample::select(parts.to_vec()), prop::sample::select(vec![" ", " ", ""]));
    prop::collection::vec(part, 0..20).prop_map(|parts| parts.into_iter().flat_map(<[&str; 2]>::from).collect())
}

proptest! {
    #![proptest_config(Config { cases: 600, rng_seed: RngSeed::Fixed(13), failure_persistence: None, ..Config::default() })]

    #[test]
    fn whatever_is_said_the_readers_give_bytes_of_it(text in soup()) {
        let clauses = plans::clauses(&text, TODAY).into_iter().map(|clause| clause.bytes);
        for bytes in clauses.chain(reports::find(&text).map(|report| report.bytes)) {
            prop_assert!(text.get(bytes).is_some_and(|part| !part.is_empty()));
        }
        for introduced in names::introduced(&text) {
            prop_assert!(introduced.name.split(' ').all(|word| text.contains(word)));
            prop_assert!(!names::short_forms(&introduced.name).contains(&introduced.name));
        }
        prop_assert!(requests::read(&text, TODAY).and_then(|request| request.days).is_none_or(|days| !days.is_empty()));
    }
}
