//! A memory: what is kept apart from the messages that it came from.

use super::detail::{Decision, DecisionStatus, Detail, Pattern};
use super::plan::Plan;
use crate::model::{
    ports::Millis,
    row::{Json, record, word_enum},
    scope::ScopeId,
    screened::Screened,
    time,
};
use jiff::{civil::Date, tz::TimeZone};
use language::claim::{Kind, STATEMENT_CHARS, Stance};

word_enum! {
    Status {
        Active = "active",
        Superseded = "superseded",
        Pending = "pending_clarification",
        // The side of a conflict that lost.
        Rejected = "rejected",
        // Into another that says the same.
        Merged = "merged",
        Expired = "expired",
        // The earlier wording of a memory that was corrected.
        Revised = "revised",
    }
}

/// Declares a struct of two fields that is stored as a JSON array.
macro_rules! stored_as_array {
    ($(#[$meta:meta])* $name:ident { $(#[$doc_a:meta])* $a:ident: $A:ty, $(#[$doc_b:meta])* $b:ident: $B:ty, }) => {
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, Eq, Ord, PartialEq, PartialOrd)]
        pub struct $name { $(#[$doc_a])* pub $a: $A, $(#[$doc_b])* pub $b: $B }

        impl serde::Serialize for $name {
            fn serialize<S: serde::Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
                (self.$a, self.$b).serialize(to)
            }
        }

        impl<'de> serde::Deserialize<'de> for $name {
            fn deserialize<D: serde::Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
                <($A, $B)>::deserialize(from).map(|($a, $b)| Self { $a, $b })
            }
        }
    };
}

stored_as_array! {
    /// A time at which a memory was stated.
    Mention {
        at: Millis,
        /// Its place among statements with the same time.
        rank: i64,
    }
}

impl Mention {
    pub fn at(at: Millis) -> Self {
        Self { at, rank: 0 }
    }
}

stored_as_array! {
    /// A time during which a value held.
    Span {
        from: Millis,
        /// `None` while it still does.
        to: Option<Millis>,
    }
}

impl Span {
    pub fn overlaps(&self, period: &std::ops::Range<Millis>) -> bool {
        self.from < period.end && self.to.is_none_or(|to| to > period.start)
    }
}

word_enum! {
    /// Where a memory came from, least trusted first.
    Origin { Tool = "tool-output", Assistant = "assistant-inferred", User = "user-reported" }
}

word_enum! { Tier { Hot = "hot", Warm = "warm", Cold = "cold" } }

/// The importance from which MemoryRelay puts a memory in the hot tier.
const HOT_IMPORTANCE: f64 = 0.8;
/// The middle of the scale, which neither raises nor lowers a rank.
pub const USUAL_IMPORTANCE: f64 = 0.5;
/// Of a memory that was not extracted. By judgement.
const USUAL_CONFIDENCE: f64 = 0.8;

impl Tier {
    pub fn earned_by(importance: f64) -> Option<Self> {
        (importance >= HOT_IMPORTANCE).then_some(Self::Hot)
    }
}

record! {
    Memory {
        id: i64,
        scope: ScopeId,
        fingerprint: String,
        kind: Kind,
        status: Status,
        origin: Origin,
        confidence: f64,
        importance: f64,
        category: Option<String>,
        project: Option<String>,
        tier: Option<Tier>,
        session: Option<i64>,
        /// Recalled only in the chat that it was stored in.
        session_only: bool,
        /// Stored on purpose, not extracted.
        stored: bool,
        /// The language model wrote its statement and its keys.
        refined: bool,
        /// It belongs to the profile, which opens every new session.
        standing: bool,
        /// The same, by a person's choice and whoever speaks.
        pinned: bool,
        sender: Option<String>,
        speaker: Option<String>,
        /// Whom "I" is, where a scope has several people.
        about: String,
        subject: String,
        /// Its subject is worked out from the person's other memories.
        ambiguous: bool,
        /// Set if the subject has one value at a time.
        value: Option<String>,
        stance: Stance,
        event_date: Option<String>,
        first_seen: Millis,
        last_seen: Millis,
        /// When, by our clock, it stopped being current.
        retired_at: Option<Millis>,
        /// From this time on it no longer holds.
        expires_at: Option<Millis>,
        /// In order.
        mentions: Json<Vec<Mention>>,
        /// From when to when its value held.
        validity: Json<Vec<Span>>,
        /// Set if it is on the agenda.
        plan: Option<Json<Plan>>,
        /// More words to find it by.
        keys: String,
        /// A JSON object.
        metadata: String,
        /// The fields of a recorded decision or pattern, from which `text` is made.
        detail: Option<Json<Detail>>,
        text: Screened,
    }
}

impl Memory {
    /// Whether it is the copy of an answer that was kept when its chat lost its context.
    pub fn is_rescued(&self) -> bool {
        self.kind == Kind::Note && !self.stored
    }

    /// Whether it was once taken to be true, and no longer is.
    pub fn is_outdated(&self) -> bool {
        matches!(self.status, Status::Superseded | Status::Rejected | Status::Expired | Status::Revised)
    }

    /// Whether it is one plain statement, which another may replace. Records and long-term values have their own ways.
    pub fn is_replaceable(&self) -> bool {
        let apart = self.session_only || self.detail.is_some() || self.is_value() || self.is_rescued();
        !apart && self.origin != Origin::Tool && self.text.chars().count() <= STATEMENT_CHARS
    }

    /// Whether it is as the rules found it, and has not been set aside.
    pub fn is_draft(&self) -> bool {
        let set_aside = matches!(self.status, Status::Merged | Status::Rejected | Status::Revised);
        !self.refined && !self.stored && !set_aside && self.is_replaceable()
    }

    /// The memory as it stands at `time`, which may lie on the other side of its end than our clock does.
    pub fn at(self, time: Millis) -> Self {
        let status = match (self.status, self.expires_at) {
            (Status::Active | Status::Pending, Some(end)) if end <= time => Status::Expired,
            (Status::Expired, Some(end)) if time < end => Status::Active,
            (status, _) => status,
        };
        Self { status, ..self }
    }

    /// An active memory, not yet stored, with nothing optional set.
    pub fn new(scope: ScopeId, kind: Kind, origin: Origin, text: Screened, at: Millis) -> Self {
        Self {
            id: 0,
            scope,
            fingerprint: String::new(),
            kind,
            status: Status::Active,
            origin,
            confidence: USUAL_CONFIDENCE,
            importance: USUAL_IMPORTANCE,
            category: None,
            project: None,
            tier: None,
            session: None,
            session_only: false,
            stored: false,
            refined: false,
            standing: false,
            pinned: false,
            sender: None,
            speaker: None,
            about: String::new(),
            ambiguous: false,
            value: None,
            stance: Stance::Sets,
            event_date: None,
            retired_at: None,
            expires_at: None,
            mentions: Json(vec![Mention::at(at)]),
            validity: Json(Vec::new()),
            plan: None,
            keys: String::new(),
            first_seen: at,
            last_seen: at,
            subject: String::new(),
            metadata: "{}".to_owned(),
            detail: None,
            text,
        }
    }

    pub fn day(&self) -> Option<Date> {
        self.event_date.as_ref()?.parse().ok()
    }

    /// How it stands on the agenda, if it does. A task or an event to come is there even without a plan of its own,
    /// unless the rules guessed it: for those its message speaks.
    pub fn planned(&self) -> Option<Plan> {
        let was_ahead = || self.day().is_some_and(|day| day > time::date(self.first_seen, &TimeZone::UTC));
        let is_due = self.kind == Kind::Todo || (self.kind == Kind::Event && was_ahead());
        let is_implied = is_due && (self.stored || self.refined) && self.stance != Stance::Ends;
        let implied = is_implied.then(|| Plan { task: self.kind == Kind::Todo, ..Plan::default() });
        self.plan.clone().map(|plan| plan.0).or(implied)
    }

    /// Stands for it as a value or a subject. It has none of its words, which would outlast its being forgotten.
    pub fn mark(&self) -> String {
        format!("#{}", self.fingerprint.get(..8).unwrap_or(&self.fingerprint))
    }

    /// The mark of the first of the memories that have replaced one another, up to this one.
    pub fn first_mark(&self) -> String {
        let inherited = self.subject.rsplit(' ').next().filter(|word| word.starts_with('#') && self.value.is_some());
        inherited.map_or_else(|| self.mark(), str::to_owned)
    }

    pub fn is_value(&self) -> bool {
        self.about == VALUES
    }

    /// A recorded decision's fields, or those that fit one which was found in a conversation.
    pub fn decision(&self) -> Option<Decision> {
        match &self.detail {
            Some(Json(Detail::Decision(decision))) => Some(decision.clone()),
            _ => {
                (self.kind == Kind::Decision).then(|| Decision { title: self.text.to_string(), ..Decision::default() })
            }
        }
    }

    pub fn pattern(&self) -> Option<&Pattern> {
        if let Some(Json(Detail::Pattern(pattern))) = &self.detail { Some(pattern) } else { None }
    }

    pub fn decision_status(&self) -> DecisionStatus {
        match self.status {
            Status::Rejected => DecisionStatus::Reverted,
            _ if self.is_outdated() => DecisionStatus::Superseded,
            _ if self.decision().is_some_and(|decision| decision.experimental) => DecisionStatus::Experimental,
            _ => DecisionStatus::Active,
        }
    }

    pub fn is_in(&self, project: &str) -> bool {
        self.project.as_deref().is_some_and(|own| own.eq_ignore_ascii_case(project))
    }
}

/// The `about` of long-term values, which keeps their keys apart from the subjects of extracted facts. No speaker's name
/// starts with a space.
pub const VALUES: &str = " values";

/// A memory as it stands after it was stored.
pub struct Saved {
    pub memory: Memory,
    /// It was not known before.
    pub is_new: bool,
}

/// The category of a memory that says what solved a problem.
pub const FIX: &str = "fix";
