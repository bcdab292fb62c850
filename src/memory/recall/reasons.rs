//! Why a hit is there, in plain words. A signal also counts what is only nearly so, and what the hit does itself among
//! its neighbours, so each reason is checked before it is given.

use super::{hit::Fit, intent::Intent, score::Candidate, signals::Signal};
use crate::model::{
    records::{item::Item, message::Role},
    sorting::sort_by,
};
use language::{
    cues::Cues,
    terms::{Term, Token, terms},
};

// By judgement.
/// What a signal must add to be worth naming.
const LEAST: f32 = 0.4;
/// From this closeness on, a text is close in meaning, and not only closer than the others.
const CLOSE: f32 = 0.35;
const WORDS: usize = 8;

/// A memory is also found by its keys, which its text does not have.
fn words(candidate: &Candidate, item: &Item, intent: &Intent) -> Vec<String> {
    let keyed = item.memory().map(|memory| (terms(&memory.text), terms(&memory.keys)));
    let is_key = |term: &Term| keyed.as_ref().is_some_and(|(own, keys)| keys.contains(term) && !own.contains(term));
    let matched = intent.tokens.iter().zip(&candidate.shares).filter(|(_, share)| **share > 0.0);
    let (keys, own): (Vec<_>, Vec<_>) =
        matched.map(|((token, _), _)| token).take(WORDS).partition(|token| is_key(&token.term));
    let listed = |(reason, tokens): (&str, Vec<&Token>)| {
        let words = Vec::from_iter(tokens.iter().map(|token| token.word.as_str()));
        (!words.is_empty()).then(|| format!("{reason} words of the query: {}", words.join(", ")))
    };
    Vec::from_iter([("has", own), ("is filed under", keys)].into_iter().filter_map(listed))
}

fn reason(signal: Signal, candidate: &Candidate, fit: &Fit, intent: &Intent) -> Option<&'static str> {
    let is_asked_of_assistant = intent.asks_assistant && candidate.entry.role == Role::Assistant;
    Some(match signal {
        Signal::Meaning if fit.closeness >= Some(CLOSE) => "is close in meaning",
        Signal::Meaning => "is loosely related in meaning",
        Signal::Reply => "answers a message that matches",
        Signal::Nearby if fit.coverage_around > fit.coverage && !fit.is_linked => {
            "is near a message with words of the query"
        }
        Signal::Linked => "names somebody or something that a match names",
        Signal::Date if fit.is_on_time => "is from the time asked about",
        Signal::Date => "was said close to the time asked about",
        Signal::Speaker => "was said by the person asked about",
        Signal::Role if is_asked_of_assistant => "was said by the assistant, as asked",
        Signal::Answer if intent.expects == Some(Cues::DATED) && candidate.entry.place.is_some() => "mentions a time",
        Signal::Importance => "has a high importance",
        _ => return None,
    })
}

/// The words first, and then the strongest.
pub fn reasons(candidate: &Candidate, item: &Item, fit: &Fit, intent: &Intent) -> Vec<String> {
    let mut strong = Vec::from_iter(candidate.signals.iter().filter(|(_, value)| *value >= LEAST));
    sort_by(&mut strong, |a, b| b.1.total_cmp(&a.1));
    let named = strong.into_iter().filter_map(|(declared, _)| reason(declared.signal, candidate, fit, intent));
    let mut reasons = Vec::from_iter(words(candidate, item, intent).into_iter().chain(named.map(str::to_owned)));
    if reasons.is_empty() {
        reasons.push("is only loosely related".to_owned());
    }
    reasons
}
