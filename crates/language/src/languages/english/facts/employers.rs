//! Working for a firm, joining one and leaving one.

use super::{lexicon::*, passing::unless_part_time, phrase::Phrase, speech::Speech};
use crate::{
    claim::Kind,
    drafting::{draft::Draft, topic::Topic},
    matching::{
        pattern::Captures,
        words::{self, join},
    },
    mention::Tense,
};

pub fn employer(said: &Speech, [rest, ..]: Captures) -> Option<Draft> {
    let rest = capture!(rest, "a|an .. called|named *").map_or(rest, |[name, ..]| name);
    match said.name(rest) {
        Some(Phrase { words: name, rest: after }) => {
            Some(unless_part_time(said.draft(Topic::Employer, said.written(name)), said, after))
        }
        None => (fits!(rest, "a|an|the|home|myself ..") && !fits!(rest, ".. while|bit|moment|hour|hours|@TIME"))
            .then(|| Draft::new(Kind::Profile, "workplace", "work employer job company")),
    }
}

pub fn joined(said: &Speech, [rest, ..]: Captures) -> Option<Draft> {
    let Phrase { words: name, rest: after } = said.name(rest)?;
    let club = fits!(
        name,
        ".. club|gym|society|group|team|call|meeting|church|choir|discord|twitter|instagram|facebook|reddit|tiktok|zoom|slack"
    );
    let bare = after.is_empty() || fits!(after, "as|in|on|this|,|@NOW|@TIME ..", ".. ago");
    let draft = said.draft(Topic::Employer, said.written(name)).dated(Tense::Past);
    (!club && bare && !said.negated).then_some(draft)
}

pub fn left(said: &Speech, [rest, ..]: Captures) -> Option<Draft> {
    let Phrase { words: name, rest: after } =
        said.name(rest).filter(|name| !fits!(name.words, "@FIRST_NAME|smoking|drinking|coffee|sugar"))?;
    if said.negated || !(after.is_empty() || fits!(after, "for|to_join|in|on|this|@TIME ..", ".. ago")) {
        return None;
    }
    if said.message.is_place(&join(name)) {
        // Leaving a city is as often the start of a trip.
        return fits!(after, "for good").then(|| said.draft(Topic::Home, said.written(name)).ended());
    }
    let next = capture!(after, "for|to_join *").and_then(|[rest, ..]| said.name(rest));
    let draft = match next {
        Some(Phrase { words: next, .. }) => {
            Draft { omit: Some(words::bytes(name)), ..said.draft(Topic::Employer, said.written(next)) }
        }
        None => said.draft(Topic::Employer, said.written(name)).ended(),
    };
    Some(draft.dated(Tense::Past))
}
