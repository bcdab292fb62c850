//! What to search for on behalf of a prompt. A short one is searched for as it is. A long one is about several
//! things, and their words and vectors would drown each other, so its likeliest sentences get searches of their own.

use super::{
    Query, Recall,
    intent::{Intent, Occasion},
    searching::Setting,
};
use crate::model::sorting::sort_by_key;
use language::{focus, text, wording::Wording};
use std::cmp::Reverse;

/// How many sentences are looked at, from each end of the prompt, and how many are searched for.
const LOOKED_AT: usize = 30;
const SEARCHED: usize = 3;
/// The bytes from each end that stand for a long prompt as a whole.
const GIST: usize = 1_000;

pub struct Reading {
    pub text: String,
    pub intent: Intent,
}

/// How many signs a sentence has of needing memory.
fn promise(intent: &Intent) -> usize {
    let Wording { asks, own, past, advice, again, .. } = intent.wording;
    [asks, asks, own, asks && past, advice, again, intent.asks_of_memory()].into_iter().map(usize::from).sum()
}

impl Recall {
    /// The likeliest to need memory first.
    pub(super) fn readings(&self, query: &Query<'_>, setting: &Setting) -> Vec<Reading> {
        let read = |text: &str, occasion| Reading {
            text: text.to_owned(),
            intent: self.intent(text, occasion, query, setting),
        };
        if !focus::is_long(query.text) {
            return vec![read(query.text, Occasion::Prompt)];
        }
        let prose = focus::prose(query.text);
        let mut parts = Vec::from_iter(focus::parts(&prose));
        if parts.len() > 2 * LOOKED_AT {
            parts.drain(LOOKED_AT..parts.len() - LOOKED_AT);
        }
        let weighed = parts.iter().rev().map(|part| (part, read(part.sentence, Occasion::Part)));
        let mut weighed = Vec::from_iter(weighed.map(|(part, own)| (promise(&own.intent), part, own)));
        sort_by_key(&mut weighed, |(promise, ..)| Reverse(*promise));
        let in_context = weighed.first().and_then(|(_, part, _)| part.in_context);
        let mut readings = Vec::from_iter(weighed.into_iter().take(SEARCHED).map(|(.., reading)| reading));
        readings.extend(in_context.map(|text| read(text, Occasion::Part)));
        // The pasted material counts here, since an error in it may have been met before.
        let gist = text::ends(query.text.to_owned(), GIST);
        readings.retain(|part| part.text != gist.trim());
        readings.push(read(&gist, Occasion::LongPrompt));
        readings
    }
}
