//! What a rule makes of a clause, before it is given its statement.

use super::words::{MARKER, REDACTED};
use crate::{
    extract::claim::{Claim, Entity, EntityKind, Extracted, Relation, STATEMENT_CHARS, SUBJECT_CHARS, Stance},
    store::memories::Kind,
    text::{
        clip,
        dates::{self, Tense},
        one_line,
    },
};
use jiff::civil::Date;
use std::ops::Range;

#[derive(Clone)]
pub struct Draft {
    pub kind: Kind,
    pub subject: String,
    pub value: Option<String>,
    pub stance: Stance,
    pub keys: String,
    pub standing: bool,
    pub confidence: f64,
    /// Bytes that the statement must do without, such as a former value.
    pub omit: Option<Range<usize>>,
    /// What stands in their place.
    pub instead: String,
    /// Which way to look for a date, if one would matter.
    pub tense: Option<Tense>,
    /// Whom it is about, if not the speaker.
    pub person: Option<String>,
    /// What it names, and the label of the relation to it.
    pub link: Option<(String, Entity)>,
    /// What that person is to the speaker, where the clause says so in passing.
    pub introduces: Option<(String, Entity)>,
    pub mentions: Vec<Entity>,
}

impl Draft {
    pub fn new(kind: Kind, subject: impl Into<String>, keys: &str) -> Self {
        Self {
            kind,
            subject: subject.into(),
            value: None,
            stance: Stance::Sets,
            keys: keys.into(),
            standing: false,
            confidence: 0.8,
            omit: None,
            instead: String::new(),
            tense: None,
            person: None,
            link: None,
            introduces: None,
            mentions: Vec::new(),
        }
    }

    pub fn valued(self, value: impl Into<String>) -> Self {
        Self { value: Some(value.into()), confidence: 0.9, ..self }
    }

    pub fn standing(self) -> Self {
        Self { standing: true, ..self }
    }

    pub fn ended(self) -> Self {
        let ended = Self { standing: false, link: None, ..self };
        match ended.value.as_deref() {
            // What either holds or does not is replaced by its denial.
            Some("yes" | "allergic" | "follows") => ended.valued("no"),
            _ => Self { stance: Stance::Ends, ..ended },
        }
    }

    pub fn hedged(self) -> Self {
        let stance = if self.stance == Stance::Ends { Stance::Ends } else { Stance::Doubts };
        // A guess that something has ended must not end it.
        Self { value: self.value.filter(|_| stance == Stance::Doubts), stance, confidence: 0.55, ..self }
    }

    /// For what does not change: a second value is as likely to be the wrong one.
    pub fn fixed(self, corrected: bool) -> Self {
        Self { stance: if corrected { Stance::Sets } else { Stance::Doubts }, ..self }
    }

    pub fn dated(self, tense: Tense) -> Self {
        Self { tense: Some(tense), ..self }
    }

    pub fn linked(self, label: &str, name: &str, kind: EntityKind) -> Self {
        Self { link: Some((label.replace(' ', "_"), Entity { name: name.into(), kind })), ..self }
    }

    /// The same, said of somebody else.
    pub fn about(self, owner: &str, person: Option<&str>) -> Self {
        Self {
            kind: if self.kind == Kind::Profile || self.kind == Kind::Preference { Kind::Fact } else { self.kind },
            subject: format!("{owner} {}", self.subject),
            standing: false,
            person: Some(person.unwrap_or(owner).into()),
            ..self
        }
    }

    fn importance(&self) -> f64 {
        match self.kind {
            _ if self.standing => 0.9,
            Kind::Profile | Kind::Constraint | Kind::Decision | Kind::Relationship => 0.75,
            Kind::Event | Kind::Opinion => 0.4,
            _ => 0.6,
        }
    }
}

/// The claims of one message, as they are found.
pub struct Findings<'a> {
    pub text: &'a str,
    pub today: Date,
    /// The message says that it puts something right.
    pub corrects: bool,
    /// It is a stored note, in which "the user" is the speaker.
    pub note: bool,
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
        let mention = dates::find(text, self.today, tense).into_iter().next()?;
        // "Two weeks ago" is a span around the day that is meant.
        let around = text[mention.bytes].ends_with("ago");
        let half = jiff::Span::new().days((mention.last - mention.first).get_days() / 2);
        if around { mention.first.checked_add(half).ok() } else { Some(mention.first) }
    }

    fn name_entities(&mut self, draft: &mut Draft) {
        let person = draft.person.clone().map(|name| Entity { name, kind: EntityKind::Person });
        draft.mentions.extend(person.filter(|_| draft.link.is_some()));
        for (from, link) in [(None, draft.introduces.take()), (draft.person.take(), draft.link.take())] {
            let Some((label, entity)) = link else { continue };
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
