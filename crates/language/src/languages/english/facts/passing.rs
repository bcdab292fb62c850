//! Telling a home or a job from what holds only for a while, or part of the time.

use super::{lexicon::*, speech::Speech};
use crate::{drafting::draft::Draft, matching::words::Word};

/// Something true of only part of the time is no one's single home or employer.
fn is_part_time(rest: &[Word]) -> bool {
    fits!(rest, ".. during|on|in|every the? @PERIOD ..", ".. sometimes|half|temporarily|until|side|or ..", "and ..")
        && !fits!(rest, ".. shifts")
        || fits!(rest, "for the|a @PERIOD")
}

/// Whether the clause holds for a day or an occasion: "tonight", "on Saturday", "for the wedding".
pub fn is_passing(said: &Speech, rest: &[Word]) -> bool {
    let dated = |words: &[Word]| {
        let opens = |word: &Word| word.is_mark() || LINK.has(word) || word.is("from") || word.is("starting");
        let words = &words[..words.iter().position(opens).unwrap_or(words.len())];
        let occasion = fits!(words, ".. at|for|in|on .. @OCCASION") && !words.last().is_some_and(|word| word.capital);
        let time = fits!(
            words,
            ".. today|tonight|tomorrow ..",
            ".. this|next @PERIOD|afternoon ..",
            ".. on|for @PERIOD ..",
            ".. for the|a|one @PERIOD",
            "@PERIOD night|evening|morning?",
        );
        occasion || (time && !fits!(words, ".. this|next year ..", ".. on night|day|weekend shifts", "after .."))
    };
    // With "started" or "got promoted", a date says when it began.
    fits!(&said.words, "be|work|live ..") && !said.perfect && (dated(rest) || dated(said.clause.front))
}

pub fn unless_part_time(mut draft: Draft, said: &Speech, rest: &[Word]) -> Draft {
    if is_part_time(rest)
        || is_passing(said, rest)
        || fits!(&said.clause.words[..said.clause.words.len().min(3)], ".. also|sometimes ..")
    {
        (draft.value, draft.standing, draft.subject) = (None, false, format!("other {}", draft.subject));
    }
    draft
}
