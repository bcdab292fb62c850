//! What a rule makes of a clause, before it is given its statement.

use super::confidence;
use crate::{
    claim::{Entity, EntityKind, HOME, HOME_OR_EMPLOYER, Kind, NAME, Stance},
    mention::Tense,
};
use jiff::civil::Date;
use std::ops::Range;

// How much a claim matters, from 0 to 1. All four were chosen by judgement.
const STANDING_IMPORTANCE: f64 = 0.9;
const LASTING_IMPORTANCE: f64 = 0.75;
const USUAL_IMPORTANCE: f64 = 0.6;
const PASSING_IMPORTANCE: f64 = 0.4;

/// A relation to something that a clause names.
#[derive(Clone)]
pub struct Link {
    pub label: String,
    pub entity: Entity,
}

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
    /// What the statement says of the clause's subject, where the clause itself says more: "works at Alder".
    pub predicate: Option<String>,
    pub until: Option<Date>,
    /// Which way to look for a date, if one would matter.
    pub tense: Option<Tense>,
    /// Whom it is about, if not the speaker.
    pub person: Option<String>,
    pub link: Option<Link>,
    /// What that person is to the speaker, where the clause says so in passing.
    pub introduces: Option<Link>,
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
            confidence: confidence::USUAL,
            omit: None,
            instead: String::new(),
            predicate: None,
            until: None,
            tense: None,
            person: None,
            link: None,
            introduces: None,
            mentions: Vec::new(),
        }
    }

    pub fn valued(self, value: impl Into<String>) -> Self {
        Self { value: Some(value.into()), confidence: confidence::EXPLICIT, ..self }
    }

    pub fn standing(self) -> Self {
        Self { standing: true, ..self }
    }

    /// The same, said to hold no longer.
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
        Self { value: self.value.filter(|_| stance == Stance::Doubts), stance, confidence: confidence::HEDGED, ..self }
    }

    /// For what does not change: a second value is as likely to be the wrong one.
    pub fn unchanging(self, corrected: bool) -> Self {
        Self { stance: if corrected { Stance::Sets } else { Stance::Doubts }, ..self }
    }

    pub fn dated(self, tense: Tense) -> Self {
        Self { tense: Some(tense), ..self }
    }

    pub fn linked(self, label: &str, name: &str, kind: EntityKind) -> Self {
        Self { link: Some(Link { label: label.replace(' ', "_"), entity: Entity { name: name.into(), kind } }), ..self }
    }

    /// The same, said of somebody else.
    pub fn about(self, owner: &str, person: Option<&str>) -> Self {
        // Only the speaker's own moves are told apart by their other facts.
        let matter = if self.subject == HOME_OR_EMPLOYER { HOME } else { &self.subject };
        let is_health_limit = self.kind == Kind::Constraint
            && (!matter.ends_with(" diet")
                || ["coeliac", "celiac", "intoleran"].iter().any(|word| matter.contains(word)));
        Self {
            kind: if self.kind == Kind::Profile || self.kind == Kind::Preference { Kind::Fact } else { self.kind },
            subject: format!("{owner} {matter}"),
            standing: self.standing && is_health_limit && self.value.is_some(),
            person: Some(person.unwrap_or(owner).into()),
            ..self
        }
    }

    pub(super) fn importance(&self) -> f64 {
        match self.kind {
            _ if self.standing && (self.kind != Kind::Profile || self.subject == NAME) => STANDING_IMPORTANCE,
            Kind::Profile | Kind::Constraint | Kind::Decision | Kind::Relationship => LASTING_IMPORTANCE,
            Kind::Event | Kind::Opinion => PASSING_IMPORTANCE,
            _ => USUAL_IMPORTANCE,
        }
    }
}
