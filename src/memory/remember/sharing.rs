//! The copy of a memory that every chat can recall. It has no sources or history, and lasts for as long as the
//! original is current.

use super::Remember;
use crate::{Result, memory::index::inserting::Inserter, model::records::memory::Memory, store::Db};

impl Remember {
    pub async fn publish(&self, db: Db<'_>, original: &Memory) -> Result<()> {
        if db.shared_copy(original).await?.is_some() {
            return Ok(());
        }
        let scope = db.ensure_scope(&db.scope(original.scope).await?.shared()).await?;
        let copy = Memory {
            fingerprint: original.fingerprint.clone(),
            stored: true,
            // Else a reader would take its "I" for themselves.
            speaker: original.speaker.clone().or(Some("the owner".to_owned())),
            subject: original.subject.clone(),
            keys: original.keys.clone(),
            importance: original.importance,
            confidence: original.confidence,
            category: original.category.clone(),
            project: original.project.clone(),
            event_date: original.event_date.clone(),
            expires_at: original.expires_at,
            plan: original.plan.clone(),
            refined: original.refined,
            detail: original.detail.clone(),
            ..Memory::new(scope, original.kind, original.origin, original.text.clone(), original.last_seen)
        };
        Inserter::new(&self.index, db).only(copy).await.map(drop)
    }
}
