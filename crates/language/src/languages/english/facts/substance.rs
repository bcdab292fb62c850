//! Whether a claim that a loose rule found would tell anything to a reader who lacks the conversation.

use super::{lexicon::*, phrase, speech::Speech};
use crate::{
    claim::Kind,
    drafting::draft::Draft,
    matching::{pattern::Set, words::Word},
};

/// Words that rate a thing or stand in for it, without saying what it is.
static EMPTY: Set = Set::new(
    "time times experience moment thing things stuff something anything someone somebody everything lot lots ton few \
     more some bit couple new news event place project day fun blast wonderful incredible fantastic interesting \
     special total whole huge massive fan me us myself ourselves own other kind sort way chance lately good great nice cool \
     awesome amazing bad big little",
);

fn is_telling(word: &Word) -> bool {
    let is_empty = [&EMPTY, &TIME, &ADVERB, &NOW, &NUMBER].iter().any(|class| class.has(word));
    (word.capital && !TIME.has(word)) || !(word.is_mark() || phrase::is_little(word) || is_empty)
}

/// Whether it has a "this" or an "it" for something that was said or shown before.
pub fn points_back(words: &[Word]) -> bool {
    (0..words.len()).any(|at| {
        let rest = &words[at..];
        let is_object = at > 0 && (at == 1 || PREPOSITION.has(&words[at - 1]) || words[at - 1].is("like"));
        !rest[0].capital
            && (fits!(rest, "this|these|those ..") && !fits!(rest, "this|these past|coming? @TIME ..")
                || fits!(rest, "that|him ..") && is_object
                || fits!(rest, "here|you|your|yours|similar ..", "that stuff|thing|one .."))
    })
}

pub fn has_substance(draft: &Draft, said: &Speech) -> bool {
    let Some((verb, rest)) = said.words.split_first().filter(|_| !said.message.note && !said.clause.asked) else {
        return true;
    };
    let object = capture!(rest, "* that|which|because|when|after|so|since ..").map_or(rest, |[object, ..]| object);
    let tells = object.iter().any(is_telling);
    let stands_alone = !points_back(&said.words) && !fits!(said.clause.front, "it ..", ".. that");
    match draft.kind {
        Kind::Event => {
            let is_whole = fits!(&said.words, "got? married|graduated|retired|divorced|proposed|engaged|promoted ..");
            (tells || is_whole)
                && stands_alone
                && !is_mood(&said.words)
                && !(verb.is("will") && fits!(rest, "always|never .."))
        }
        Kind::Todo => object.iter().skip(2).any(is_telling) || object.len() <= 2,
        Kind::Project => rest.iter().skip(usize::from(verb.is("be"))).any(is_telling) && stands_alone,
        // "We agreed on a price" does not say of what.
        Kind::Decision => draft.value.is_some() || tells && stands_alone && !fits!(&said.words, "agreed on a|an .."),
        Kind::Opinion => tells && !points_back(object),
        Kind::Preference if draft.value.as_deref() == Some("likes") => {
            // Thanks, and praise for something just shown.
            let polite = fits!(&said.words, "appreciate our|the|your|all ..") || fits!(rest, "all the ..");
            tells && !polite && !points_back(object) && !fits!(rest, ".. @PREPOSITION that ..")
        }
        // "We go twice a week" does not say where.
        Kind::Preference if verb.is("go") => {
            object.iter().any(|word| is_telling(word) && !fits!(std::slice::from_ref(word), "once|twice"))
        }
        Kind::Profile => said.negated || !fits!(&said.words, "have the ..", "have .. that|which .. there|here"),
        _ => true,
    }
}

/// "Was bored today" and "had a rough day" say how it felt, and not what happened.
fn is_mood(words: &[Word]) -> bool {
    let felt = capture!(words, "was|were|felt @ADVERB? * @TIME|this ..")
        .is_some_and(|[state, ..]| state.len() == 1 && phrase::is_state(&state[0]) && !MILESTONE.any(state));
    let bare = capture!(words, "had a|an * last|this|yesterday|today ..", "had a|an *")
        .is_some_and(|[what, ..]| what.len() == 1 && !fits!(what, "@KIN|interview|operation|accident"));
    let unnamed = fits!(words, "had a|an .. moment|incident|experience ..") && !fits!(words, ".. at a|an ..");
    felt || bare
        || unnamed
        || fits!(words, "had a|an .. day|time|week|weekend|night|morning ..") && !words.iter().any(|word| word.is("at"))
}
