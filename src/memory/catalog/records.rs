//! The rows of decisions and patterns. Each is a memory with fields, so search, sharing and forgetting treat it
//! like any other.

use super::{Catalog, asker::Asker, listed::Record, view::View};
use crate::{
    Error, Result,
    memory::{
        facts::normalised,
        remember::{fields, notes::Author},
    },
    model::{
        id::Id,
        limits,
        ports::Millis,
        records::{
            detail::{Decision, Detail, Pattern},
            link::{SUPERSEDED_BY, Tie},
            memory::{Memory, Span, Status},
        },
        row::Json,
        scope::Scope,
        screened::Screened,
    },
    store::Db,
};
use language::{
    claim::{Kind, SUBJECT_CHARS},
    text,
};
use serde_json::{Map, Value};

/// A little above a plain note's, by judgement.
const IMPORTANCE: f64 = 0.7;

/// Where a record is filed.
#[derive(Clone, Default)]
pub struct Filing {
    pub project: Option<String>,
    pub category: Option<String>,
    pub session: Option<i64>,
    pub metadata: Map<String, Value>,
}

impl Catalog {
    fn admit_tags(&self, tags: &[String]) -> Result<Vec<String>> {
        limits::TAGS.check(tags.len())?;
        let mut admitted = Vec::new();
        for tag in tags {
            admitted.extend(
                fields::optional_line(&self.screen, "tags", Some(tag), &limits::LABEL)?
                    .filter(|tag| !admitted.contains(tag)),
            );
        }
        Ok(admitted)
    }

    /// The same decision again only refreshes the first.
    pub async fn put_decision(
        &self,
        db: Db<'_>,
        scope: &Scope,
        by: &Author,
        decision: &Decision,
        filing: &Filing,
    ) -> Result<Memory> {
        let decision = Decision {
            title: fields::line(&self.screen, "title", &decision.title, &limits::TITLE)?,
            rationale: fields::prose(&self.screen, "rationale", Some(&decision.rationale))?.unwrap_or_default(),
            alternatives: fields::prose(&self.screen, "alternatives", decision.alternatives.as_deref())?,
            tags: self.admit_tags(&decision.tags)?,
            experimental: decision.experimental,
        };
        self.put_record(db, scope, by, Detail::Decision(decision), filing).await
    }

    pub async fn put_pattern(
        &self,
        db: Db<'_>,
        scope: &Scope,
        by: &Author,
        pattern: &Pattern,
        filing: &Filing,
    ) -> Result<Memory> {
        let pattern = Pattern {
            title: fields::line(&self.screen, "title", &pattern.title, &limits::TITLE)?,
            description: fields::prose(&self.screen, "description", Some(&pattern.description))?.unwrap_or_default(),
            example_code: fields::prose(&self.screen, "example_code", pattern.example_code.as_deref())?,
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
    ) -> Result<Memory> {
        let (kind, title, tags) = match &detail {
            Detail::Decision(decision) => (Kind::Decision, &decision.title, &decision.tags),
            Detail::Pattern(pattern) => (Kind::Pattern, &pattern.title, &pattern.tags),
        };
        let project = fields::optional_line(&self.screen, "project", filing.project.as_deref(), &limits::SLUG)?;
        let category = fields::optional_line(&self.screen, "category", filing.category.as_deref(), &limits::LABEL)?;
        let text = Screened::new(&self.screen, title).reworded(detail.text());
        let mut memory = Memory {
            subject: text::clip(&normalised(title), SUBJECT_CHARS),
            keys: tags.iter().chain(&category).chain(&project).map(String::as_str).collect::<Vec<_>>().join(" "),
            importance: IMPORTANCE,
            stored: true,
            sender: by.sender.clone(),
            session: filing.session,
            metadata: Value::from(fields::metadata(&self.screen, &filing.metadata, by.sender.as_deref())?).to_string(),
            project,
            category,
            detail: Some(Json(detail.clone())),
            ..Memory::new(db.ensure_scope(scope).await?, kind, by.origin, text, by.at)
        };
        let namespace = format!("record {}", memory.project.as_deref().unwrap_or_default().to_lowercase());
        memory.identify(scope.key(), &namespace);
        // A decision that is taken again after it was dropped is a new one, and the old one stays as history.
        while let Some(known) = db.memory_by_fingerprint(memory.scope, &memory.fingerprint).await? {
            if !known.is_outdated() {
                let metadata = known.metadata.clone();
                let again =
                    Memory { id: known.id, first_seen: known.first_seen.min(by.at), metadata, ..memory.clone() };
                let again = Memory { origin: known.origin.max(by.origin), standing: known.standing, ..again };
                db.save_memory(&again).await?;
                self.index.reindex(db, &again).await?;
                return Ok(self.facts.reconcile(db, memory, None).await?.memory);
            }
            memory.fingerprint = crate::model::id::fingerprint(&[&memory.fingerprint]);
        }
        Ok(self.facts.reconcile(db, memory, None).await?.memory)
    }

    /// Retires a decision. It has no `retired_at`, so it is kept for good as the record of why.
    pub async fn retire_decision(&self, db: Db<'_>, old: &Memory, successor: Option<i64>, at: Millis) -> Result<()> {
        if successor == Some(old.id) {
            return Err(Error::input("the new decision is the same as the old one"));
        }
        let status = if successor.is_some() { Status::Superseded } else { Status::Rejected };
        let validity = Json(vec![Span { from: old.first_seen, to: Some(at) }]);
        // Without a value it is off its subject's timeline, which would make it active again.
        db.save_memory(&Memory { status, validity, value: None, ..old.clone() }).await?;
        if let Some(successor) = successor {
            db.tie(old.scope, &Tie::new(Id::Memory(old.id), SUPERSEDED_BY, Id::Memory(successor))).await?;
        }
        db.flag_stale_sources(old.scope, &[old.id]).await
    }

    /// The records of decisions or patterns that a search has found, in the same order.
    pub async fn records(&self, asker: &Asker<'_>, found: &[Memory]) -> Result<Vec<Record>> {
        self.store.read(async |db| View::open(db, asker).await?.records(found.to_vec(), usize::MAX).await).await
    }
}
