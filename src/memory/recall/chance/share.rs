//! The features for the chance that one hit is of use, given that any is. They are mostly about how it stands to the
//! others, and about how surely the best one settles the question.

use super::{Features, flag};
use crate::memory::recall::{Hit, intent::Intent};

/// A lead in rank of this much makes a hit e times as likely as another, before the weights. By judgement.
const SPREAD: f32 = 1.5;
/// In bytes. A longer answer touches on many things.
const LONG_ANSWER: usize = 500;

/// For each hit, its own place or that of its better twin. A message and the best fact from it do not compete.
fn firsts(hits: &[Hit]) -> Vec<usize> {
    let mut firsts = Vec::from_iter(0..hits.len());
    for (place, message) in hits.iter().enumerate().filter_map(|(place, hit)| Some((place, hit.item.message()?))) {
        if let Some(fact) =
            hits.iter().position(|hit| hit.item.memory().is_some() && hit.sources.contains(&message.source))
        {
            firsts[place.max(fact)] = firsts[place.min(fact)];
        }
    }
    firsts
}

/// `hits` come in the order of their ranks.
pub fn features(hits: &[Hit], intent: &Intent, is_multilingual: bool) -> Vec<Features> {
    let Some(best) = hits.first().map(|hit| &hit.fit) else { return Vec::new() };
    let firsts = firsts(hits);
    let rivals = || firsts.iter().enumerate().filter(|(place, first)| place == *first).map(|(place, _)| place);
    let behind = |place: usize| (hits[place].fit.rank - best.rank) / SPREAD;
    let whole = rivals().map(|place| behind(place).exp()).sum::<f32>().ln();
    let closest = hits.iter().filter_map(|hit| hit.fit.closeness).fold(0.0, f32::max);
    let is_read = flag(hits.iter().any(|hit| hit.item.memory().is_some_and(|memory| memory.refined)));
    let is_fact = |source: &String| hits.iter().any(|hit| hit.item.memory().is_some() && hit.sources.contains(source));
    // Between people, an answer seldom has the words of a question that somebody else asks later.
    let (speaker, own) = (flag(!intent.speakers.is_empty()), flag(intent.speakers.is_empty()));

    let of = |(hit, &first): (&Hit, &usize)| {
        let (fit, lead) = (&hit.fit, behind(first) - whole);
        let place = (rivals().take_while(|&rival| rival < first).count() as f32).ln_1p();
        let asked = hits.iter().position(|other| Some(other.item.id()) == hit.answers);
        let is_unasked = hit.is_assistants() && !intent.asks_for_answer() && !intent.is_bare_search();
        let gave_fact = hit.item.memory().is_some() || hit.sources.iter().any(is_fact);
        let less_close = own * 3.0 * (closest - fit.closeness.unwrap_or_default());
        vec![
            ("always", 1.0),
            ("lead", lead),
            ("lead * coverage of the best", lead * best.coverage),
            ("lead * read by the language model", lead * is_read),
            ("lead * names a speaker", lead * speaker),
            ("place", place),
            ("place * multilingual", place * flag(is_multilingual)),
            ("names a speaker", speaker),
            ("one more of several", flag(intent.wording.several && first > 0)),
            ("lacks words of the best", own * best.coverage * (best.coverage - fit.coverage).max(0.0)),
            ("less close than the closest", less_close),
            ("less close * multilingual", less_close * flag(is_multilingual)),
            ("less close * no word in the best", less_close * flag(best.coverage == 0.0)),
            ("has the bare words", flag(intent.is_bare_search()) * fit.coverage * fit.coverage),
            ("is or gave a fact with a word", own * flag(gave_fact && fit.coverage > 0.0)),
            ("is or gave a fact, for a request", own * flag(gave_fact && !intent.asks_of_memory())),
            ("is a rule for a request", flag(fit.binds && !intent.asks_of_memory())),
            ("is linked by an entity", flag(fit.is_linked)),
            ("is a long answer unasked", flag(is_unasked && hit.item.text().len() > LONG_ANSWER)),
            (
                "is the answer asked for",
                asked.map_or(0.0, |asked| flag(intent.asks_for_answer()) * behind(asked).exp()),
            ),
            ("is not the answer asked for", flag(intent.asks_assistant && !hit.is_assistants())),
            ("is an echo", flag(fit.is_echo)),
        ]
    };
    hits.iter().zip(&firsts).map(of).collect()
}
