//! Changing a memory that somebody has named. A replacement makes the two memories values of one subject, so the
//! timeline decides from then on which holds, and the old one stays as history.

use super::Facts;
use crate::{
    Result,
    model::records::memory::{Memory, Status},
    store::Db,
};
use language::claim::Stance;

impl Facts {
    /// Has `new` follow `old`. Both are stored. Gives `new` as it then stands.
    pub async fn replace(&self, db: Db<'_>, mut old: Memory, mut new: Memory, stance: Stance) -> Result<Memory> {
        if old.id == new.id {
            return Ok(new);
        }
        let subject = match (&old.value, &new.value) {
            (_, Some(_)) => new.subject.clone(),
            (Some(_), None) => old.subject.clone(),
            (None, None) => format!("{} {}", old.kind.word(), old.mark()),
        };
        // The values before it come along, or the last of them would hold again.
        if old.value.is_some() && old.subject != subject {
            for earlier in db.memories_on(old.scope, &old.about, &[&old.subject]).await? {
                db.save_memory(&Memory { subject: subject.clone(), ambiguous: false, ..earlier }).await?;
            }
        }
        let ends = stance == Stance::Ends && old.stance != Stance::Ends;
        // One statement ends several memories by their having one value.
        let ended = new.value.clone().filter(|_| ends && new.stance == Stance::Ends);
        old.value = ended.or(old.value.take()).or_else(|| Some(old.mark()));
        // A move within one town replaces the address all the same.
        if !ends && new.value == old.value {
            old.value = Some(old.mark());
        }
        new.value = if ends { old.value.clone() } else { new.value.take().or_else(|| Some(new.mark())) };
        new.stance = if stance == Stance::Ends && !ends { Stance::Sets } else { stance };
        new.pinned |= old.pinned && stance != Stance::Ends;
        new.standing |= old.standing && stance != Stance::Ends;
        new.project = new.project.or(old.project.clone());
        new.about.clone_from(&old.about);
        for memory in [&mut old, &mut new] {
            (memory.subject, memory.ambiguous) = (subject.clone(), false);
            db.save_memory(memory).await?;
        }
        let wordings = db.wordings_of(old.scope, old.id).await?.into_iter().filter_map(|id| id.memory());
        db.exempt_from_undo(old.scope, &Vec::from_iter(wordings.chain([old.id]))).await?;
        Ok(self.settle_subject(db, &new).await?.into_iter().find(|settled| settled.id == new.id).unwrap_or(new))
    }

    /// Gives what the rules found the `better` words of the language model. It stays the same fact to the rules.
    pub async fn reword(&self, db: Db<'_>, draft: Memory, better: Memory) -> Result<Memory> {
        let Memory { text, keys, kind, standing, importance, event_date, expires_at, plan, category, .. } = better;
        let (event_date, expires_at) = (event_date.or(draft.event_date.clone()), expires_at.or(draft.expires_at));
        let memory = Memory {
            text,
            keys,
            kind,
            standing,
            importance,
            event_date,
            expires_at,
            plan,
            category,
            refined: true,
            ..draft
        };
        self.save_wording(db, &memory).await.map(|()| memory)
    }

    /// Saves a memory whose text or keys have changed.
    pub async fn save_wording(&self, db: Db<'_>, memory: &Memory) -> Result<()> {
        db.save_memory(memory).await?;
        self.index.reindex(db, memory).await
    }

    /// Sets aside what the rules found, since `into` says it better.
    pub async fn merge(&self, db: Db<'_>, draft: Memory, into: &Memory) -> Result<()> {
        db.link_merged(draft.scope, draft.id, into.id).await?;
        db.withdraw_copy(&draft).await?;
        db.save_memory(&Memory { status: Status::Merged, ..draft }).await
    }

    /// Sets aside what the rules misread in `message`. What it had replaced holds again.
    pub async fn reject(&self, db: Db<'_>, draft: Memory, message: i64) -> Result<()> {
        let rejected = Memory { status: Status::Rejected, retired_at: Some(self.clock.now()), ..draft };
        db.clear_evidence(rejected.scope, rejected.id, message).await?;
        db.save_memory(&rejected).await?;
        self.settle_subject(db, &rejected).await.map(drop)
    }
}
