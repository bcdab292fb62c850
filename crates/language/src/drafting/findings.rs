//! The message that rules are reading, and the claims that they have found in it.

use super::{
    draft::{Draft, Link},
    topic::{Keys, Topic},
};
use crate::{
    claim::{Claim, Entity, EntityKind, Extracted, Relation, STATEMENT_CHARS, SUBJECT_CHARS},
    matching::words::{MARKER, REDACTED, Word},
    mention::{Mention, Tense},
    text::{clip, one_line},
};
use jiff::civil::Date;
use std::ops::Range;

/// What one language's rules may ask of all languages together. They are handed it, because the list of languages
/// imports them and so they cannot import it.
pub trait AllLanguages {
    fn dates(&self, text: &str, today: Date, tense: Tense) -> Vec<Mention>;
    /// The one day that best stands for the first date in `text`.
    fn first_day(&self, text: &str, today: Date, tense: Tense) -> Option<Date>;
    /// The first date in `text`, looking ahead. Its `last` is the day up to which it reaches.
    fn last_day(&self, text: &str, today: Date) -> Option<Mention>;
    fn is_place(&self, lower: &str) -> bool;
    /// The English name of a language that `text` names.
    fn language_named(&self, text: &str) -> Option<&'static str>;
    /// `said` is the name, place or thing as it was written. `keys` are added to the English ones.
    fn draft(&self, topic: Topic, said: &str, keys: &Keys) -> Draft;
}

/// Whom a clause is about.
#[derive(Clone, PartialEq)]
pub enum Who {
    Me,
    We,
    /// "My sister", "my sister Ines" or "Ines".
    Other {
        role: Option<String>,
        name: Option<String>,
    },
}

/// Somebody whom a later clause may leave out, or call "he" or "she".
#[derive(Clone)]
pub struct Referent {
    pub who: Who,
    pub written: String,
}

/// Something of the speaker's to which the next clause may give a new value.
pub struct Thing {
    pub words: Vec<Word>,
    /// Its value was denied, or said to have changed.
    pub withdrawn: bool,
}

pub struct Findings<'a> {
    pub languages: &'a dyn AllLanguages,
    pub text: &'a str,
    pub today: Date,
    /// The message says that it puts something right.
    pub corrects: bool,
    /// It is a stored note, in which "the user" is the speaker.
    pub note: bool,
    /// Whom "he" or "she" would mean.
    pub last_person: Option<Referent>,
    /// What "it" would mean: the words "my locker number" of the clause before.
    pub last_thing: Option<Thing>,
    pub found: Extracted,
}

const MOST_CLAIMS: usize = 24;

/// Control characters are no spaces, and yet nothing is left of them in a statement.
fn is_blank(text: &str) -> bool {
    one_line(text).trim().is_empty()
}

impl Findings<'_> {
    /// `lead` supplies a subject that the clause at `evidence` leaves out.
    pub fn add(&mut self, mut draft: Draft, lead: &str, evidence: Range<usize>) {
        let masked = |text: &str| text.contains(MARKER) || text.to_lowercase().contains(&REDACTED[..MARKER.len()]);
        let hidden =
            draft.value.as_deref().is_some_and(|value| is_blank(value) || masked(value)) || masked(&draft.subject);
        if hidden || is_blank(&draft.subject) || self.found.claims.len() >= MOST_CLAIMS {
            return;
        }
        let said = match draft.omit.take().filter(|cut| evidence.start <= cut.start && cut.start <= evidence.end) {
            Some(cut) => {
                let (before, after) = (&self.text[evidence.start..cut.start], cut.end.min(evidence.end)..evidence.end);
                format!("{lead}{}{}{}", before.trim_end(), draft.instead, &self.text[after])
            }
            None => format!("{lead}{}", &self.text[evidence.clone()]),
        };
        let statement = clip(one_line(&said).trim_end_matches([',', '，']), STATEMENT_CHARS);
        let subject = clip(&one_line(&draft.subject.to_lowercase()), SUBJECT_CHARS);
        let repeats = |claim: &Claim| claim.subject == subject && claim.statement == statement;
        if is_blank(&statement) || self.found.claims.iter().any(repeats) {
            return;
        }
        self.name_entities(&mut draft);
        self.found.claims.push(Claim {
            kind: draft.kind,
            importance: draft.importance(),
            event_date: draft.tense.and_then(|tense| self.date(&statement, tense)),
            until: draft.until,
            subject,
            statement,
            value: draft.value.map(|value| value.to_lowercase()),
            stance: draft.stance,
            keys: draft.keys,
            standing: draft.standing,
            confidence: draft.confidence,
            evidence,
        });
    }

    pub fn date(&self, text: &str, tense: Tense) -> Option<Date> {
        self.languages.first_day(text, self.today, tense)
    }

    pub fn past_dates(&self, text: &str) -> Vec<Mention> {
        self.languages.dates(text, self.today, Tense::Past)
    }

    pub fn is_place(&self, lower: &str) -> bool {
        self.languages.is_place(lower)
    }

    /// A draft on `topic`, with the English keys only.
    pub fn draft(&self, topic: Topic, said: &str) -> Draft {
        self.languages.draft(topic, said, &Keys::EMPTY)
    }

    fn name_entities(&mut self, draft: &mut Draft) {
        let person = draft.person.clone().map(|name| Entity { name, kind: EntityKind::Person });
        draft.mentions.extend(person.filter(|_| draft.link.is_some()));
        for (from, link) in [(None, draft.introduces.take()), (draft.person.take(), draft.link.take())] {
            let Some(Link { label, entity }) = link else { continue };
            let relation = Relation { from, label, to: entity.name.clone() };
            if !self.found.relations.contains(&relation) {
                self.found.relations.push(relation);
            }
            draft.mentions.push(entity);
        }
        for entity in draft.mentions.drain(..).filter(|entity| !is_blank(&entity.name)) {
            if !self.found.entities.iter().any(|known| known.name == entity.name) {
                self.found.entities.push(entity);
            }
        }
    }
}
