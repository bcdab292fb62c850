//! Decisions and patterns. Each is a memory with fields, so search, sharing and forgetting treat it like any other.

use crate::{
    Engine, Error, Result,
    extract::claim::SUBJECT_CHARS,
    facts::normalised,
    id::Id,
    limits,
    ports::Millis,
    remember::notes::Author,
    scope::Scope,
    store::{
        Db,
        db::word_enum,
        memories::{Json, Kind, Memory, Status},
        ties::{SUPERSEDED_BY, Tie},
    },
    text,
};
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

word_enum! {
    DecisionStatus { Active = "active", Superseded = "superseded", Reverted = "reverted", Experimental = "experimental" }
}

word_enum! { Reach { Global = "global", Project = "project" } }

#[derive(Clone, Debug, Default, Deserialize, Serialize)]
pub struct Decision {
    pub title: String,
    pub rationale: String,
    pub alternatives: Option<String>,
    pub tags: Vec<String>,
    pub experimental: bool,
}

#[derive(Clone, Debug, Deserialize, Serialize)]
pub struct Pattern {
    pub title: String,
    pub description: String,
    pub example_code: Option<String>,
    pub tags: Vec<String>,
    /// Whether other projects than its own are offered it.
    pub reach: Reach,
}

#[derive(Clone, Debug, Deserialize, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Detail {
    Decision(Decision),
    Pattern(Pattern),
}

fn sentence(title: &str, body: &str) -> String {
    let stop = if title.ends_with(['.', '!', '?', ':', '。']) { "" } else { "." };
    format!("{title}{stop} {body}").trim_end().to_owned()
}

impl Detail {
    /// What is searched and quoted.
    pub fn text(&self) -> String {
        match self {
            Self::Decision(Decision { title, rationale, alternatives, .. }) => {
                let others = alternatives.as_ref().map(|others| format!("\nNot chosen: {others}"));
                sentence(title, rationale) + &others.unwrap_or_default()
            }
            Self::Pattern(Pattern { title, description, .. }) => sentence(title, description),
        }
    }

    pub fn title(&self) -> &str {
        let (Self::Decision(Decision { title, .. }) | Self::Pattern(Pattern { title, .. })) = self;
        title
    }

    pub fn set_body(&mut self, text: String) {
        match self {
            Self::Decision(decision) => decision.rationale = text,
            Self::Pattern(pattern) => pattern.description = text,
        }
    }
}

/// Where a record is filed.
#[derive(Clone, Default)]
pub struct Filing {
    pub project: Option<String>,
    pub category: Option<String>,
    pub session: Option<i64>,
    pub metadata: Map<String, Value>,
}

impl Memory {
    /// A recorded decision's fields, or those that fit one which was found in a conversation.
    pub fn decision(&self) -> Option<Decision> {
        match &self.detail {
            Some(Json(Detail::Decision(decision))) => Some(decision.clone()),
            _ => (self.kind == Kind::Decision).then(|| Decision { title: self.text.clone(), ..Decision::default() }),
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

impl Engine {
    fn admit_tags(&self, tags: &[String]) -> Result<Vec<String>> {
        limits::TAGS.check(tags.len())?;
        let mut admitted = Vec::new();
        for tag in tags {
            admitted
                .extend(self.admit_optional("tags", Some(tag), &limits::LABEL)?.filter(|tag| !admitted.contains(tag)));
        }
        Ok(admitted)
    }

    /// The same decision again only refreshes the first; the flag says that it is new.
    pub(crate) async fn put_decision(
        &self,
        db: Db<'_>,
        scope: &Scope,
        by: &Author,
        decision: &Decision,
        filing: &Filing,
    ) -> Result<(Memory, bool)> {
        let decision = Decision {
            title: self.admit_line("title", &decision.title, &limits::TITLE)?,
            rationale: self.admit_prose("rationale", Some(&decision.rationale))?.unwrap_or_default(),
            alternatives: self.admit_prose("alternatives", decision.alternatives.as_deref())?,
            tags: self.admit_tags(&decision.tags)?,
            experimental: decision.experimental,
        };
        self.put_record(db, scope, by, Detail::Decision(decision), filing).await
    }

    pub(crate) async fn put_pattern(
        &self,
        db: Db<'_>,
        scope: &Scope,
        by: &Author,
        pattern: &Pattern,
        filing: &Filing,
    ) -> Result<(Memory, bool)> {
        let pattern = Pattern {
            title: self.admit_line("title", &pattern.title, &limits::TITLE)?,
            description: self.admit_prose("description", Some(&pattern.description))?.unwrap_or_default(),
            example_code: self.admit_prose("example_code", pattern.example_code.as_deref())?,
            tags: self.admit_tags(&pattern.tags)?,
            reach: pattern.reach,
        };
        self.put_record(db, scope, by, Detail::Pattern(pattern), filing).await
    }

    async fn put_record(
        &self,
        db: Db<'_>,
        scope: &Scope,
        by: &Author,
        detail: Detail,
        filing: &Filing,
    ) -> Result<(Memory, bool)> {
        let (kind, title, tags) = match &detail {
            Detail::Decision(decision) => (Kind::Decision, &decision.title, &decision.tags),
            Detail::Pattern(pattern) => (Kind::Pattern, &pattern.title, &pattern.tags),
        };
        let project = self.admit_optional("project", filing.project.as_deref(), &limits::SLUG)?;
        let category = self.admit_optional("category", filing.category.as_deref(), &limits::LABEL)?;
        let mut memory = Memory {
            subject: text::clip(&normalised(title), SUBJECT_CHARS),
            keys: tags.iter().chain(&category).chain(&project).map(String::as_str).collect::<Vec<_>>().join(" "),
            importance: 0.7,
            stored: true,
            sender: by.sender.clone(),
            session: filing.session,
            metadata: Value::from(self.admit_metadata(&filing.metadata, by.sender.as_deref())?).to_string(),
            project,
            category,
            detail: Some(Json(detail.clone())),
            ..Memory::new(db.ensure_scope(scope).await?, kind, by.origin, detail.text(), by.at)
        };
        let apart = format!("record {}", memory.project.as_deref().unwrap_or_default().to_lowercase());
        memory.identify(scope.key(), &apart);
        // A decision that is taken again after it was dropped is a new one, and the old one stays as history.
        while let Some(known) = db.memory_by_fingerprint(memory.scope, &memory.fingerprint).await? {
            if !known.is_outdated() {
                let metadata = known.metadata.clone();
                let again =
                    Memory { id: known.id, first_seen: known.first_seen.min(by.at), metadata, ..memory.clone() };
                let again = Memory { origin: known.origin.max(by.origin), standing: known.standing, ..again };
                db.save_memory(&again).await?;
                self.reindex(db, &again).await?;
                return Ok((self.reconcile(db, memory, None).await?.0, false));
            }
            memory.fingerprint = crate::id::fingerprint(&[&memory.fingerprint]);
        }
        self.reconcile(db, memory, None).await
    }

    /// Retires a decision. It has no `retired_at`, so it is kept for good as the record of why.
    pub(crate) async fn retire_decision(
        &self,
        db: Db<'_>,
        old: &Memory,
        successor: Option<i64>,
        at: Millis,
    ) -> Result<()> {
        if successor == Some(old.id) {
            return Err(Error::input("the new decision is the same as the old one"));
        }
        let status = if successor.is_some() { Status::Superseded } else { Status::Rejected };
        let validity = Json(vec![(old.first_seen, Some(at))]);
        // Without a value it is off its subject's timeline, which would make it active again.
        db.save_memory(&Memory { status, validity, value: None, ..old.clone() }).await?;
        if let Some(successor) = successor {
            db.tie(old.scope, &Tie::new(Id::Memory(old.id), SUPERSEDED_BY, Id::Memory(successor))).await?;
        }
        db.flag_stale_sources(old.scope, &[old.id]).await
    }
}
