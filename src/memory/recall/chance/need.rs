//! The features for the chance that memory has something for a query: its wording, the size of the store, and how well
//! the best hits match.

use super::{Features, flag};
use crate::memory::recall::{
    Hit,
    candidates::Keywords,
    intent::{Intent, Occasion},
};
use language::text;

/// So many of the best hits stand for the search.
const BEST: usize = 5;
/// The model has seen no larger store, in passages, and no longer prompt that it should tell from this one.
const LARGEST: f32 = 5_000.0;
const LONGEST: f32 = 700.0;

fn most<'a>(hits: impl Iterator<Item = &'a Hit>, of: impl Fn(&Hit) -> f32) -> f32 {
    hits.map(of).fold(0.0, f32::max)
}

/// `hits` come in the order of their ranks. The divisors only bring each feature near a range of one.
pub fn features(hits: &[Hit], intent: &Intent, keywords: &Keywords) -> Features {
    let (search, wording) = (intent.is_search(), intent.wording);
    // A search that was asked for needs no sign of that in its wording.
    let worded = |is: bool| flag(is && !search);
    let (of_memory, speaker) = (worded(intent.asks_of_memory()), worded(!intent.speakers.is_empty()));
    let length = (text::weight(&intent.meaning) as f32).clamp(200.0, LONGEST) / 200.0;
    let words = intent.tokens.iter().map(|(_, share)| share).sum::<f32>().ln_1p();
    let size = keywords.size.min(LARGEST).ln_1p() / 3.0;
    let smallness = 1.0 / (1.0 + keywords.size / 15.0);
    let known = keywords.coverage(&Vec::from_iter(keywords.terms.iter().map(|term| flag(term.known))));
    let is_name = |word: &str| word.starts_with(char::is_uppercase) && !intent.meaning.starts_with(word);
    let mut terms = intent.tokens.iter().zip(&keywords.terms);

    let of_people = || hits.iter().filter(|hit| !hit.is_assistants());
    let closeness = |hit: &Hit| 3.0 * hit.fit.closeness.unwrap_or_default();
    let coverage = most(hits.iter().take(BEST), |hit| hit.fit.coverage);
    vec![
        ("always", 1.0),
        ("search", flag(search)),
        ("search for bare words", flag(intent.is_bare_search())),
        ("part of a long prompt", flag(intent.occasion == Occasion::Part)),
        ("length of a long prompt", flag(intent.occasion == Occasion::LongPrompt) * length.ln()),
        ("asks of memory", of_memory),
        ("asks for advice", worded(wording.advice)),
        ("asks how to", worded(wording.how_to)),
        ("asks for several", worded(wording.several)),
        ("has happened before", worded(wording.again || intent.asks_solution)),
        ("names a speaker", speaker),
        ("names a time", worded(!intent.periods.is_empty())),
        ("has an unknown name", flag(terms.any(|((token, _), term)| !term.known && is_name(&token.word)))),
        ("words", words),
        ("size", size),
        ("size * size", size * size),
        ("size * asks of memory", size * of_memory),
        ("size * search", size * flag(search)),
        ("known words * search", known * flag(search)),
        ("best rank", most(hits.iter(), |hit| hit.fit.rank) / 8.0),
        (
            "length of the best",
            hits.first().map_or(0.0, |best| (text::weight(best.item.text()).clamp(20, 4_000) as f32 / 100.0).ln()),
        ),
        ("coverage * words", coverage * words),
        ("coverage in a small store", smallness * coverage.sqrt()),
        ("closeness", most(hits.iter().take(BEST), closeness)),
        ("closeness * unknown words", most(hits.iter().take(BEST), closeness) * (1.0 - known) * of_memory),
        ("closeness in a small store", smallness * most(hits.iter(), closeness)),
        ("small store", smallness),
        ("no word", flag(coverage == 0.0)),
        ("closeness of a person", most(of_people(), closeness)),
        ("closeness of a taste or limit", most(hits.iter().filter(|hit| hit.is_taste_or_limit()), closeness)),
        ("a rule has a word", most(hits.iter(), |hit| flag(hit.fit.binds && hit.fit.coverage > 0.0))),
    ]
}
