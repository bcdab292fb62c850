//! What a sentence shows when something is to be forgotten: whom it speaks of, and whether it speaks of forgetting.

use crate::{
    clauses::words,
    terms::{Token, keywords, terms},
    text::folded,
    vocabulary::{Phrases, has_any},
};

static ORDERS: Phrases = Phrases::new(|language| language.messages.forget_orders);
static REPORTS: Phrases = Phrases::new(|language| language.messages.forget_reports);
static REMINDERS: Phrases = Phrases::new(|language| language.plans.reminders);

/// "Don't forget" asks for the opposite.
fn has(phrases: &Phrases, text: &str) -> bool {
    let lower = folded(text);
    phrases.is_in(&lower) && phrases.is_in(&REMINDERS.blank(&lower))
}

pub fn asks_to_forget(text: &str) -> bool {
    has(&ORDERS, text)
}

pub fn reports_forgetting(text: &str) -> bool {
    has(&REPORTS, text)
}

/// Whether it has a "he" or a "she".
pub fn speaks_of_another(sentence: &str) -> bool {
    has_any(&folded(sentence), |language| language.messages.third_person)
}

/// What `sentence` says of its reader: the first keyword after each "you" or "your".
pub fn said_of_reader(sentence: &str) -> Vec<Token> {
    let is_reader = |text: &str| has_any(&folded(text), |language| language.messages.second_person);
    let (mut found, mut follows_reader) = (Vec::new(), false);
    if !is_reader(sentence) {
        return found;
    }
    let all = keywords(sentence);
    for word in words(sentence, 0..sentence.len()).map(|bytes| &sentence[bytes]) {
        let own = terms(word);
        match all.iter().find(|keyword| own.contains(&keyword.term)) {
            _ if is_reader(word) => follows_reader = true,
            Some(keyword) if std::mem::take(&mut follows_reader) => found.push(keyword.clone()),
            _ => {}
        }
    }
    found
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_order_to_forget_is_told_from_a_report_and_from_a_reminder() {
        for (text, asks, reports) in [
            ("Please erase what I said about the boat", true, false),
            ("I've forgotten the boat", false, true),
            ("That is gone from my memory", false, true),
            ("Don't forget the boat", false, false),
            ("I removed the unused import", false, false),
            ("Vergiss das Boot", true, false),
            ("Ya lo he olvidado", false, true),
        ] {
            assert_eq!((asks_to_forget(text), reports_forgetting(text)), (asks, reports), "{text}");
        }
    }

    #[test]
    fn only_the_next_keyword_is_said_of_the_reader() {
        for (sentence, expected) in [
            ("As you're in Graz, mind your asthma", &["graz", "asthma"][..]),
            ("You can drive to Graz", &["drive"]),
            ("Graz is lovely", &[]),
            ("Da du an Asthma leidest, bleib lieber zu Hause", &["asthma"]),
        ] {
            let found = Vec::from_iter(said_of_reader(sentence).into_iter().map(|token| token.word.to_lowercase()));
            assert_eq!(found, expected, "{sentence}");
        }
    }
}
