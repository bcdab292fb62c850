//! What extraction finds in a message, before it is set against what is known.

use crate::word_enum;
use jiff::civil::Date;
use std::ops::Range;

pub const SUBJECT_CHARS: usize = 80;
pub const STATEMENT_CHARS: usize = 500;
pub const KEYS_CHARS: usize = 700;

/// Subjects that reconciling knows by name.
pub const NAME: &str = "name";
pub const HOME: &str = "home";
pub const EMPLOYER: &str = "employer";
/// "I moved to Birchline" and "I'm at Cobalt now" may give a home or an employer. What else the person said decides.
pub const HOME_OR_EMPLOYER: &str = "home or employer";

word_enum! {
    Kind {
        Preference = "preference",
        Profile = "profile",
        Project = "project",
        Decision = "decision",
        Todo = "todo",
        Fact = "fact",
        Constraint = "constraint",
        Relationship = "relationship",
        Event = "event",
        Opinion = "opinion",
        Instruction = "instruction",
        Style = "style",
        Note = "note",
        Pattern = "pattern",
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Claim {
    pub kind: Kind,
    /// What it is about, in lower case. Claims on the same matter have the same subject, however they are worded.
    pub subject: String,
    /// Stands alone, in the speaker's own words and language.
    pub statement: String,
    /// Set if the subject has one value at a time. Normalised, so that the same value is the same string.
    pub value: Option<String>,
    pub stance: Stance,
    /// Words that a question about it might use, which the statement may lack.
    pub keys: String,
    /// It belongs to the profile: a name, a home, an allergy, a standing instruction.
    pub standing: bool,
    pub confidence: f64,
    pub importance: f64,
    /// The day that it speaks of, if one is said.
    pub event_date: Option<Date>,
    /// The last day on which it holds, if it is said to end.
    pub until: Option<Date>,
    /// The bytes of the message that say it.
    pub evidence: Range<usize>,
}

word_enum! {
    /// How a claim with a value bears on an earlier, different value.
    Stance {
        /// It replaces it.
        Sets = "sets",
        /// It contradicts it, but may be the one that is wrong: it is hedged, or the subject does not change (a birthday).
        Doubts = "doubts",
        /// It says that its own value no longer holds, and touches no other.
        Ends = "ends",
    }
}

word_enum! {
    EntityKind {
        Person = "person",
        Place = "place",
        Organization = "organization",
        Project = "project",
        Concept = "concept",
        Other = "other",
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Entity {
    pub name: String,
    pub kind: EntityKind,
}

/// Such as Ines `works_at` Dunmore.
#[derive(Clone, Debug, PartialEq)]
pub struct Relation {
    /// The name of one of the message's entities; `None` is the speaker.
    pub from: Option<String>,
    pub label: String,
    pub to: String,
}

#[derive(Debug, Default, PartialEq)]
pub struct Extracted {
    pub claims: Vec<Claim>,
    pub entities: Vec<Entity>,
    pub relations: Vec<Relation>,
}
