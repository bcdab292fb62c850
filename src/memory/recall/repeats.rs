//! Telling that a text adds nothing to another.

use super::{Hit, score::Candidate};
use crate::model::records::message::Role;
use language::{
    classes::{ECHO_FRAMING, FILLER, REMEMBER_FRAMING},
    cues::Cues,
    statement::{includes, is_negated},
    terms::Term,
};

/// An answer with more new words than this has something of its own to say.
const MOST_NEW_WORDS: usize = 4;

/// Whether the assistant's `text` only acknowledges or restates the message that it answers.
pub fn is_echo(text: &str, answer: &Candidate, asked: Option<&Candidate>) -> bool {
    let passage = &answer.entry.passage;
    if answer.entry.role != Role::Assistant || passage.end_byte - passage.first_byte < text.len() {
        return false;
    }
    let (own, said) = (passage.terms.words(), asked.map_or(&[][..], |asked| asked.entry.passage.terms.words()));
    let new = own.iter().filter(|term| !said.contains(term));
    // To a question, a bare yes or no is an answer.
    if asked.is_some_and(|asked| asked.entry.cues.has(Cues::ASKS)) {
        return new.count() == 0 && !is_negated(text);
    }
    let is_framing = |term: &&Term| [&ECHO_FRAMING, &FILLER, &REMEMBER_FRAMING].iter().any(|class| class.contains(**term));
    let is_new_number = text.contains(|c: char| c.is_ascii_digit()) && !asked.is_some_and(|it| it.entry.cues.has(Cues::COUNTS));
    new.filter(|term| !is_framing(term)).count() <= MOST_NEW_WORDS.min(own.len() / 2) && !is_new_number && !text.contains('`')
}

/// Takes out each message that a statement of the language model among `hits` stands for as well or better.
pub fn prefer_statements(hits: &mut Vec<Hit>) {
    let mut place = 0;
    while let Some(said) = hits.get(place) {
        let restates = |fact: &Hit| {
            fact.item.memory().is_some_and(|memory| memory.refined)
                && said.told.is_none()
                && fact.outdated == said.outdated
                && said.item.message().is_some_and(|message| fact.sources.contains(&message.source))
                && (fact.fit.coverage >= said.fit.coverage || fact.fit.rank >= said.fit.rank)
        };
        match hits.iter().position(restates) {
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

/// Whether `hit` says nothing that `shown` does not.
pub fn is_said_by(hit: &Hit, shown: &Hit) -> bool {
    let is_plain = hit.told.is_none() && hit.follows.is_none() && hit.outdated == shown.outdated;
    let is_alike = hit.item.memory().is_some() == shown.item.memory().is_some() && hit.item.person() == shown.item.person();
    is_plain && is_alike && includes(&shown.quote(), &hit.quote())
}
