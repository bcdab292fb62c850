//! The words with which a role play is started and left. A false start silences a whole session, so each must be a
//! proposal at the head of a clause, and name the play in a way that work does not.

use super::lexicon::*;
use crate::{
    matching::{
        pattern::among,
        words::{self, Word},
    },
    tables::Play,
};
use std::ops::Range;

/// No signal is longer.
const MOST_WORDS: usize = 24;

/// Each signal of a sentence, with its bytes.
pub fn play_signals(sentence: &[Word]) -> Vec<(Play, Range<usize>)> {
    let sentence = &sentence[..sentence.iter().position(|word| word.is("\"")).unwrap_or(sentence.len())];
    let joins = |word: &Word| word.is_mark() || FILLER.has(word) || among(&word.text, "now then just");
    let starts = (0..sentence.len()).filter(|&at| !joins(&sentence[at]) && sentence[..at].last().is_none_or(joins));
    let signal = |at: usize| {
        let words = &sentence[at..sentence.len().min(at + MOST_WORDS)];
        // In "I write and roleplay", the verb is no proposal.
        let goes_on = at > 1 && sentence[at - 1].is("and") && fits!(sentence, "i|we|my|he|she|they ..");
        match ending(words) {
            Some(length) => Some((Play::Ends, words::bytes(&words[..length]))),
            None => (begins(words) && (!goes_on || fits!(words, "i|you|let ..")))
                .then(|| (Play::Begins, words::bytes(words))),
        }
    };
    starts.filter_map(signal).collect()
}

/// What is proposed, without "let's" or "can we".
fn proposal(words: &[Word]) -> Option<&[Word]> {
    let [rest, ..] = capture!(
        words,
        "let_us|can_we|could_we|shall_we|can_you|could_you|will_you|how_about_we|we_can|we_should please|now|just? *",
        "i|we want|would_like|would_love|need you? to *",
        "i_am|we_are going|ready to *",
        "do_you? want|time|ready to|for *",
    )?;
    Some(rest)
}

/// The length of the words that leave a play, if `words` start with them.
fn ending(words: &[Word]) -> Option<usize> {
    let said = proposal(words).unwrap_or(words);
    let said = capture!(said, "i_am|we_are|that_is *").map_or(said, |[rest, ..]| rest);
    let ends = |part: &[Word]| {
        fits!(
            part,
            "ooc|/ooc|irl|in_real_life",
            "go|going|step|stepping|speaking|get|drop|dropping? out_of_character|out-of-character|out_of_the_game",
            "break|breaking|drop|dropping the? character|act",
            "get|go|come? back to reality|real_life|the_real_world",
            "the? @FICTION|game|role_play over|is_over|'s_over|aside|off",
            "step|stepping|get|coming out of the|this|our? @FICTION|role_play|scene|story",
            "take a break from the|this|our @FICTION|role_play|game|campaign|story",
        ) || fits!(
            part,
            "stop|end|quit|pause|pausing|exit|leave|finish|drop|wrap_up|enough|no_more|done of|with? the|this|our|that? \
             @FICTION? @FICTION|role_play|role_playing|pretending|playing|game|scene|campaign|adventure|story|session",
        )
    };
    let length = (1..=said.len().min(6)).rev().find(|&length| ends(&said[..length]))?;
    let (signal, after) = said.split_at(length);
    // "Stop playing music", "out of character for him" and "end the story with a twist" leave nothing.
    let closed = after.first().is_none_or(|word| word.is_mark() || FILLER.has(word))
        || fits!(after, "i|my|we|now|here|there ..", "for now|today|tonight|a|the ..");
    let plain = fits!(signal, "ooc|/ooc");
    let unrelated = fits!(signal, ".. session") && !FICTION.any(signal);
    ((closed || plain) && !unrelated).then_some(words.len() - after.len())
}

fn begins(words: &[Word]) -> bool {
    let proposed = proposal(words);
    let said = proposed.unwrap_or(words);
    let is_work = |word: &Word| OCCUPATION.has(word) || TASK.has(word) || among(&word.text, WORK);
    let casts = fits!(
        said,
        "pretend that? you_are|we|i_am|to_be ..",
        "imagine? you are a|an|the * ,|and and? i am a|an|the|your ..",
        "in|for this game|scene|adventure ,? i|you am|are|play ..",
    );
    let pretends = casts && !said.iter().any(is_work)
        || proposed.is_some() && fits!(said, "play? pretend", "play? pretend ,|:|- ..");
    let names_play = FICTION.any(said) || fits!(said, ".. role_play|role_playing|text_adventure|interactive_story ..");
    // "Let's write an RPG" is programming.
    let names_play = names_play && (!fits!(said, "write ..") || fits!(said, ".. interactive_story .."));
    let takes_up = capture!(
        said,
        "start|begin|continue|resume|restart|play|do|try|run|have|write|pick_up|carry_on|back|get_back|go_back|return *"
    )
    .filter(|_| proposed.is_some() || !fits!(said, "do|have|try|write .."))
    .is_some_and(|[what, ..]| {
        let what = capture!(what, "to|with|into? a|an|the|our|some|that|this? *").map_or(what, |[what, ..]| what);
        let what = super::phrase::head(what).words;
        let game =
            fits!(what, ".. game|adventure|mystery") && (proposed.is_some() && said[0].is("play") || what.len() == 1);
        let what = capture!(what, "* now|again|please").map_or(what, |[what, ..]| what);
        game && !fits!(said, ".. of|with|on|at|tonight|tomorrow ..", "start|run|restart|do|have|try|write ..")
            || names_play
                && fits!(what, ".. @FICTION|role_play|role_playing|campaign|adventure|story|game|session|scene")
    });
    // Wanting to play it some day, or with friends, starts nothing here.
    let elsewhere = fits!(said, ".. with my|friends ..", ".. tomorrow|next|someday|weekend ..");
    (takes_up && !elsewhere)
        || pretends
        || fits!(said, "roleplay|role-play|role_play|rp as|with_me|time|a|an|that|: ..")
        || proposed.is_some() && fits!(said, "roleplay|role-play|role_play|rp ..") && !elsewhere
        || fits!(
            said,
            "stay|remain|back|get_back|go_back|getting_back in|into character ..",
            "ic|in_character :|, ..",
            "do_not|never break character ..",
            "you_are|you_will_be|you_be|be|act_as|play the|my|a|our dm|gm|dungeon_master|game_master|gamemaster|narrator ..",
            "you be|will_be|play|will_play * i will_be|play|will_play|am ..",
            "i will_be|play|will_play * you be|will_be|play|will_play ..",
        )
}

/// A part that is played to get real work done.
const WORK: &str = "reviewer expert interviewer explain review";
