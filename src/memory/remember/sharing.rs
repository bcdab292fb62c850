//! The copy of a memory that every chat can recall. It has no sources or history, and lasts for as long as the
//! original is current.

use super::Remember;
use crate::{Result, memory::index::inserting::Inserter, model::records::memory::Memory, store::Db};
use language::text;

/// Whom a copy of `original` names as its speaker, or a reader would take its "I" for themselves. People choose their
/// own display names, so a guest's never stands alone.
pub async fn speaker_of_copy(db: Db<'_>, original: &Memory) -> Result<String> {
    let scope = db.scope(original.scope).await?;
    let Some(address) = scope.address() else { return Ok(original.speaker.clone().unwrap_or("the owner".to_owned())) };
    let sender = original.sender.clone().or((!scope.is_group()).then_some(address.id));
    let name = match (&original.speaker, &sender) {
        (None, Some(sender)) => db.display_name(original.scope, sender).await?,
        (speaker, _) => speaker.clone(),
    };
    let id = sender.map(|sender| text::clip(&text::one_line(&format!("{} {sender}", address.channel)), 60));
    Ok(match (scope.is_group(), name.or(id)) {
        (true, who) => format!("{} in a group", who.as_deref().unwrap_or("somebody")),
        (false, who) => format!("the guest {}", who.unwrap_or_default()),
    })
}

impl Remember {
    pub async fn publish(&self, db: Db<'_>, original: &Memory) -> Result<()> {
        if db.shared_copy(original).await?.is_some() {
            return Ok(());
        }
        let scope = db.ensure_scope(&db.scope(original.scope).await?.shared()).await?;
        let copy = Memory {
            fingerprint: original.fingerprint.clone(),
            stored: true,
            speaker: Some(speaker_of_copy(db, original).await?),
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
