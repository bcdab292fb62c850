//! The `memory` table: what is kept apart from the messages it came from.

pub use super::db::Json;
use super::{
    Db,
    db::{IN_LIST, Record, list, params, record, word_enum},
    scopes::ScopeId,
    transfer::Erased,
};
use crate::{Result, catalog::records::Detail, extract::claim::Stance, id::Id, ports::Millis};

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

impl Status {
    pub const ALL: [Self; 7] =
        [Self::Active, Self::Superseded, Self::Pending, Self::Rejected, Self::Merged, Self::Expired, Self::Revised];
}

/// A time at which a memory was stated, and its rank among statements with the same time.
pub type Mention = (Millis, i64);

word_enum! {
    /// Where a memory came from, least trusted first.
    Origin { Tool = "tool-output", Assistant = "assistant-inferred", User = "user-reported" }
}

word_enum! { Tier { Hot = "hot", Warm = "warm", Cold = "cold" } }

impl Tier {
    pub fn earned_by(importance: f64) -> Option<Self> {
        (importance >= 0.8).then_some(Self::Hot)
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
        /// It opens every new session.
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
        /// In order.
        mentions: Json<Vec<Mention>>,
        /// From when to when its value held.
        validity: Json<Vec<(Millis, Option<Millis>)>>,
        /// More words to find it by.
        keys: String,
        /// A JSON object.
        metadata: String,
        /// The fields of a recorded decision or pattern, from which `text` is made.
        detail: Option<Json<Detail>>,
        text: String,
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

    /// An active memory, not yet stored, with nothing optional set.
    pub fn new(scope: ScopeId, kind: Kind, origin: Origin, text: String, at: Millis) -> Self {
        Self {
            id: 0,
            scope,
            fingerprint: String::new(),
            kind,
            status: Status::Active,
            origin,
            confidence: 0.8,
            importance: 0.5,
            category: None,
            project: None,
            tier: None,
            session: None,
            session_only: false,
            stored: false,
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
            mentions: Json(vec![(at, 0)]),
            validity: Json(Vec::new()),
            keys: String::new(),
            first_seen: at,
            last_seen: at,
            subject: String::new(),
            metadata: "{}".to_owned(),
            detail: None,
            text,
        }
    }
}

pub(super) fn select(condition: &str) -> String {
    format!("SELECT {} FROM memory m WHERE {condition}", Memory::columns("m"))
}

impl Db<'_> {
    pub async fn insert_memory(self, memory: &Memory) -> Result<i64> {
        let id = self.insert("memory", memory).await?;
        self.changed(memory.scope, Id::Memory(id)).await.map(|()| id)
    }

    pub async fn save_memory(self, memory: &Memory) -> Result<()> {
        self.update("memory", memory).await?;
        if memory.is_outdated() {
            self.withdraw_copy(memory).await?;
        }
        self.changed(memory.scope, Id::Memory(memory.id)).await
    }

    pub async fn memory_by_fingerprint(self, scope: ScopeId, fingerprint: &str) -> Result<Option<Memory>> {
        self.first(&select("scope = ? AND fingerprint = ?"), params![scope, fingerprint]).await
    }

    pub async fn memories(self, scopes: &[ScopeId], ids: &[i64]) -> Result<Vec<Memory>> {
        self.all(&select(&format!("+scope {IN_LIST} AND id {IN_LIST}")), &[list(scopes), list(ids)]).await
    }

    /// A person's memories that give a value to one of `subjects`, by id.
    pub async fn memories_on(self, scope: ScopeId, about: &str, subjects: &[&str]) -> Result<Vec<Memory>> {
        let condition = format!("scope = ? AND about = ? AND subject {IN_LIST} AND value IS NOT NULL ORDER BY id");
        self.all(&select(&condition), params![scope, about, list(subjects)]).await
    }

    /// Newest first.
    pub async fn memories_with_status(self, scopes: &[ScopeId], status: Status, limit: usize) -> Result<Vec<Memory>> {
        let condition = format!("scope {IN_LIST} AND status = ? ORDER BY id DESC LIMIT ?");
        self.all(&select(&condition), params![list(scopes), status, limit]).await
    }

    /// Most important first.
    pub async fn standing_memories(self, scopes: &[ScopeId], people: &[String], limit: usize) -> Result<Vec<Memory>> {
        let condition = format!(
            "scope {IN_LIST} AND about {IN_LIST} AND standing = 1 AND +status = 'active' AND session_only = 0
             ORDER BY subject = 'name' DESC, kind = 'constraint' DESC, importance DESC, last_seen DESC LIMIT ?"
        );
        self.all(&select(&condition), params![list(scopes), list(people), limit]).await
    }

    /// Newest first.
    pub async fn pinned_memories(self, scopes: &[ScopeId], limit: usize) -> Result<Vec<Memory>> {
        let condition =
            format!("scope {IN_LIST} AND pinned = 1 AND +status = 'active' ORDER BY last_seen DESC LIMIT ?");
        self.all(&select(&condition), params![list(scopes), limit]).await
    }

    /// The named speakers who have standing memories.
    pub async fn standing_people(self, scope: ScopeId, limit: usize) -> Result<Vec<String>> {
        let sql = "SELECT DISTINCT about FROM memory WHERE scope = ? AND standing = 1 AND speaker IS NOT NULL LIMIT ?";
        self.all(sql, params![scope, limit]).await
    }

    /// The subjects of the newest memories that have a value.
    pub async fn recent_subjects(self, scope: ScopeId, limit: usize) -> Result<Vec<String>> {
        let sql = "SELECT subject FROM
                     (SELECT subject, id FROM memory WHERE scope = ? AND status = 'active' AND value IS NOT NULL
                        AND stored = 0 ORDER BY id DESC LIMIT 1000) newest
                   GROUP BY subject ORDER BY max(id) DESC LIMIT ?";
        self.all(sql, params![scope, limit]).await
    }

    /// Oldest first.
    pub async fn list_memories(self, scopes: &[ScopeId], history: bool) -> Result<Vec<Memory>> {
        let condition = format!("scope {IN_LIST} AND (? = 1 OR status = 'active') ORDER BY first_seen, id");
        self.all(&select(&condition), params![list(scopes), history]).await
    }

    /// How many active memories each category, or else kind, has; commonest first.
    pub async fn count_memories(self, scopes: &[ScopeId]) -> Result<Vec<(String, i64)>> {
        let sql = format!(
            "SELECT coalesce(category, kind), count(*) FROM memory
             WHERE scope {IN_LIST} AND status = 'active' GROUP BY 1 ORDER BY 2 DESC, 1"
        );
        self.all(&sql, &[list(scopes)]).await
    }

    pub async fn erase_memory(self, memory: &Memory) -> Result<()> {
        self.withdraw_copy(memory).await?;
        self.detach(memory.scope, Id::Memory(memory.id)).await?;
        self.bury(memory.scope, &Erased::Memory(&memory.fingerprint).digest()).await?;
        self.run("DELETE FROM undo WHERE scope = ? AND memory = ?", params![memory.scope, memory.id]).await?;
        self.run("DELETE FROM memory WHERE scope = ? AND id = ?", params![memory.scope, memory.id]).await?;
        self.changed(memory.scope, Id::Memory(memory.id)).await
    }
}
