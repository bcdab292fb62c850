//! A message that is worded as a correction goes before the one that it corrects, which often has more of the query's
//! words.

use super::Hit;
use crate::model::records::message::Message;
use language::{statement::is_correction, terms::telling};

/// How many of the best hits are compared.
const COMPARED: usize = 6;
/// In a longer message, "now" or "actually" may be about anything.
const LONGEST: usize = 200;
/// So many shared words make two messages of different chats one matter.
const SHARED: usize = 2;

fn corrects(later: &Message, earlier: &Message) -> bool {
    let is_own = later.is_own() && earlier.is_own() && later.speaker == earlier.speaker;
    if !is_own || (later.said_at, later.id) <= (earlier.said_at, earlier.id) || later.text.len() > LONGEST {
        return false;
    }
    let is_next = later.session == earlier.session && later.turn - earlier.turn <= 2;
    let before = telling(&earlier.text[..earlier.text.floor_char_boundary(4 * LONGEST)]);
    let shared = telling(&later.text).iter().filter(|own| before.iter().any(|other| other.term == own.term)).count();
    is_correction(&later.text) && (is_next || shared >= SHARED)
}

/// The correction takes the place and the chance of what it corrects.
pub fn put_first(hits: &mut [Hit]) {
    let compared = hits.len().min(COMPARED);
    for place in 0..compared {
        let is_correction = |other: &usize| {
            hits[*other].item.message().zip(hits[place].item.message()).is_some_and(|(a, b)| corrects(a, b))
        };
        if let Some(other) = (place + 1..compared).find(is_correction) {
            hits[place..=other].rotate_right(1);
            let (corrected, between) = (hits[place + 1].score, hits[place + 2..].first().map_or(0.0, |hit| hit.score));
            hits[place + 1].score = hits[place].score.max(between).max(corrected / 2.0).min(corrected);
            hits[place].score = corrected;
            hits[place].reasons.push("is worded as a correction of an earlier match".to_owned());
        }
    }
}
