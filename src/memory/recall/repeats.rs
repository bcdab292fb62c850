//! Telling that a text adds nothing to another.

use super::{Hit, score::Candidate};
use crate::model::records::message::Role;
use language::{
    classes::{ECHO_FRAMING, FILLER, REMEMBER_FRAMING},
    cues::Cues,
    statement::{includes, is_negated, says_the_same},
    terms::{Term, terms},
};

/// An answer with more new words than this has something of its own to say.
const MOST_NEW_WORDS: usize = 4;

/// The terms of a message, and its cues.
type Said<'a> = (&'a [Term], Cues);

fn adds_nothing(text: &str, own: &[Term], (said, cues): Said<'_>) -> bool {
    let new = own.iter().filter(|term| !said.contains(term));
    // To a question, a bare yes or no is an answer.
    if cues.has(Cues::ASKS) {
        return new.count() == 0 && !is_negated(text);
    }
    let is_framing =
        |term: &&Term| [&ECHO_FRAMING, &FILLER, &REMEMBER_FRAMING].iter().any(|class| class.contains(**term));
    let has_a_value = text.contains('`') || (text.contains(|c: char| c.is_ascii_digit()) && !cues.has(Cues::COUNTS));
    new.filter(|term| !is_framing(term)).count() <= MOST_NEW_WORDS.min(own.len() / 2) && !has_a_value
}

/// Whether `answer` only acknowledges or restates what was `said`.
pub fn restates(answer: &str, said: &str) -> bool {
    adds_nothing(answer, &terms(answer), (&terms(said), Cues::of(said)))
}

/// The same of a candidate with `text`, by what the index has of the message before it.
pub fn is_echo(text: &str, answer: &Candidate, asked: Option<&Candidate>) -> bool {
    let passage = &answer.entry.passage;
    let said = asked.map_or((&[][..], Cues::default()), |asked| (asked.entry.passage.terms.words(), asked.entry.cues));
    answer.entry.role == Role::Assistant
        && passage.end_byte - passage.first_byte >= text.len()
        && adds_nothing(text, passage.terms.words(), said)
}

/// Takes out each message that a statement of the language model among `hits` stands for as well or better.
pub fn prefer_statements(hits: &mut Vec<Hit>) {
    let mut place = 0;
    while let Some(said) = hits.get(place) {
        let stands_for_it = |fact: &Hit| {
            fact.item.memory().is_some_and(|memory| memory.refined)
                && said.told.is_none()
                && fact.outdated == said.outdated
                && said.item.message().is_some_and(|message| fact.sources.contains(&message.source))
                && (fact.fit.coverage >= said.fit.coverage || fact.fit.rank >= said.fit.rank)
        };
        match hits.iter().position(stands_for_it) {
            // The statement takes its place, if that is the better one.
            Some(fact) if fact > place => {
                let (score, is_called_for) = (said.score, said.is_called_for);
                hits[place] = Hit { score, is_called_for, ..hits.remove(fact) };
            }
            Some(_) => drop(hits.remove(place)),
            None => place += 1,
        }
    }
}

/// Whether `hit` is only the same question, asked before.
pub fn is_the_prompt(hit: &Hit, prompt: &str) -> bool {
    hit.told.is_none()
        && hit.item.message().is_some_and(|said| Cues(said.cues).has(Cues::ASKS) && says_the_same(&said.text, prompt))
}

/// Whether `hit` says nothing that `shown` does not.
pub fn is_said_by(hit: &Hit, shown: &Hit) -> bool {
    let is_plain = hit.told.is_none() && hit.follows.is_none() && hit.outdated == shown.outdated;
    let is_alike =
        hit.item.memory().is_some() == shown.item.memory().is_some() && hit.item.person() == shown.item.person();
    is_plain && is_alike && includes(&shown.quote(), &hit.quote())
}

#[cfg(test)]
mod tests {
    use super::restates;

    #[test]
    fn an_answer_restates_unless_it_has_something_of_its_own() {
        for (said, answer, expected) in [
            ("The boat is moored at Kestrel Quay", "Noted: the boat is moored at Kestrel Quay.", true),
            ("The boat is moored at Kestrel Quay", "Understood. Anything else I can do today?", true),
            ("The boat is moored at Kestrel Quay", "Berths there cost 40 a week.", false),
            ("The boat leaks", "Dry the hull, then seal the seam with epoxy.", false),
            ("Where is the boat moored?", "Where the boat is moored?", true),
            ("Where is the boat moored?", "The boat is moored at Kestrel.", false),
            ("Is the boat moored?", "Yes, the boat is moored.", false),
            ("Is the boat moored?", "No, the boat is not moored.", false),
        ] {
            assert_eq!(restates(answer, said), expected, "{answer}");
        }
    }
}
