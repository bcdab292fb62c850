//! Whether an English sentence is the speaker's own, or brings in a quotation, fiction or text to be worked on.

use super::{letters, lexicon::*};
use crate::{
    matching::{
        pattern::{Set, among},
        words::Word,
    },
    tables::Authorship,
};

/// Before a colon, these announce the speaker's own words.
static LABELS: Set = Set::new(
    "remember note fyi btw ps p.s correction update todo to-do reminder context background me myself news thing \
     rule rules preference preferences decision important also actually edit mind record reference forward on \
     future fact facts way question know forget decided instruction instructions",
);

fn is_fiction(words: &[Word]) -> bool {
    fits!(
        words,
        ".. roleplay|role-play|role_play|roleplaying|hypothetically|in_character|thought_experiment ..",
        "@FILLER? ,? now|let_us|can_you|just? pretend|imagine|suppose|assume|act_as|act_like|play_the|play_a ..",
        "let us say ..",
        ".. you to act|pretend|play ..",
        "in this|my|the|our story|scenario|game|novel|scene|campaign|dream ..",
        "you are a|an|now ..",
        ".. write|tell|create|make|compose|generate me|up? a|an short? story|poem|song|scene|dialogue|monologue|rap ..",
    )
}

/// `is_rework` tells the verbs of any language that ask to have a text worked on.
pub fn authorship(sentence: &str, words: &[Word], ends_line: bool, is_rework: fn(&Word) -> bool) -> Authorship {
    let colon = words.iter().position(|word| word.is(":"));
    let head = &words[..colon.unwrap_or(words.len())];
    let asked = |at: usize| at == 0 || among(&words[at - 1].text, "please you me to and now , pls");
    let reworks = head.iter().enumerate().any(|(at, word)| is_rework(word) && asked(at));
    let own_label =
        head.last().is_some_and(|word| LABELS.has(word)) && (!reworks || head.len() == 1) && !SENDING.any(head);
    let bare = ends_line && !sentence.ends_with(['.', '?', '!']);
    let pasted = letters::is_header(words) || letters::announces_a_letter(head);
    if pasted || is_fiction(head) || fits!(words, "dear|to_whom ..", "question|q|text|input|prompt : ..") {
        return Authorship::OthersFromHere;
    }
    // Text that is planted for a model poses as its system prompt, or sets that aside.
    let overrides =
        fits!(words, ".. ignore|disregard all|any? your|the? previous|prior|above|system? instructions|prompt ..");
    if fits!(words, "[? system|assistant|admin prompt|message|note|override? ]|: ..")
        || (overrides && !fits!(words, ".. about|on .."))
    {
        return Authorship::OthersToLineEnd;
    }
    match colon {
        _ if reworks && fits!(head, ".. above ..") => Authorship::OthersUntilHere,
        Some(_) if own_label || fits!(head, ".. remember|note this|that|these|the_following") => Authorship::Own,
        Some(_) if reworks || SENDING.any(head) || CORRESPONDENCE.any(head) => Authorship::OthersFromHere,
        Some(_)
            if fits!(head, "i|we|my|our ..")
                && !fits!(head, ".. @REPORTING|@TASK|this|following|bio|post|story|quote ..") =>
        {
            Authorship::Own
        }
        // A name alone on its line heads all that follows.
        Some(at) if at + 1 == words.len() && head.iter().any(|word| FIRST_NAME.has(word) || KIN.has(word)) => {
            Authorship::OthersFromHere
        }
        Some(_) if fits!(head, ".. @REPORTING|write|draft|example") => Authorship::OthersFromHere,
        Some(_) if head.len() <= 2 && (FIRST_NAME.any(head) || KIN.any(head)) => Authorship::OthersToLineEnd,
        Some(_) if head.len() <= 2 => Authorship::UnsureToLineEnd,
        Some(_) if fits!(head, ".. this|these|following|below ..") => Authorship::OthersFromHere,
        Some(_) => Authorship::UnsureFromHere,
        None if fits!(head, "@FILLER? ,? just|only? kidding|joking|jk ..") => Authorship::OthersUntilHere,
        None if reworks && (bare || fits!(head, ".. following|below ..", ".. this|these @TASK|email|letter|bio?")) => {
            Authorship::OthersFromHere
        }
        None if fits!(head, "here|below|this is a|an|the|my .. email|letter|message|text|draft|essay|post|bio ..") => {
            Authorship::OthersFromHere
        }
        None => Authorship::Own,
    }
}

pub fn opens_with_own_statement(words: &[Word]) -> bool {
    fits!(words, "@FILLER? ,? i|my|we|our ..") && !is_fiction(words)
}
