//! A value that is put right in the next clause: "my locker isn't 214, it's 377".

use super::{
    clauses::Clause,
    lexicon::*,
    predicates::{drafts, without_former},
    speech, things,
};
use crate::{
    drafting::{
        draft::Draft,
        findings::{Findings, Thing},
    },
    matching::words::{self, Word},
};

/// The thing of the speaker's that a clause is about.
pub fn thing(words: &[Word]) -> Option<Thing> {
    let rest =
        capture!(words, "forget|scratch|ignore|disregard that|about|what_i_said_about? *").map(|[rest, ..]| rest);
    let said = rest.unwrap_or(words);
    let [owner, thing, verb, _] = capture!(
        said,
        "=my|our|the old? * =is_not|is_no_longer|was|used_to_be|changed|has_changed|is_wrong|is ..",
        "=my|our old? *"
    )?;
    let withdrawn = rest.is_some() || !(verb.is_empty() || fits!(verb, "is"));
    (thing.len() <= 4).then(|| Thing { words: [owner, thing].concat(), withdrawn })
}

/// Reads "it's 377 now" as said of `thing`, in place of what the message said of it before. False if it is no such
/// clause.
pub fn read(clause: &Clause, thing: &Thing, out: &mut Findings) -> bool {
    let Some([verb, value, ..]) =
        capture!(clause.words, "it|the_new_one|he|she =is|should_be|has_changed_to|changed_to *", "=its *")
    else {
        return false;
    };
    if !(thing.withdrawn || clause.current || out.corrects || fits!(value, ".. now ..")) {
        return false;
    }
    let is = Word { text: "is".into(), ..verb[0].clone() };
    let words = [&thing.words[..], &[is], value].concat();
    let Some(draft) = draft_of(&words, out).filter(|draft| draft.value.is_some()) else { return false };
    let mut written: Vec<&str> = thing.words.iter().map(|word| &out.text[word.bytes.clone()]).collect();
    written.dedup();
    let lead = format!("{} is ", written.join(" "));
    out.found.claims.retain(|claim| claim.subject != draft.subject);
    out.add(without_former(draft, value), &lead, words::bytes(value));
    true
}

/// What a clause that was put together from two says.
fn draft_of(words: &[Word], message: &Findings) -> Option<Draft> {
    let clause = Clause { words, ..Clause::default() };
    let of_person = speech::subject(words, message)
        .and_then(|subject| speech::parse(message, clause, subject.who, &words[subject.length..]))
        .and_then(|said| drafts(&said).into_iter().next());
    of_person.or_else(|| things::read(words, message, false))
}
