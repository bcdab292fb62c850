//! Keeping what is true now. Every new memory is set against the known ones here, in its writer's transaction.

pub mod conflicts;
pub mod history;
pub mod listing;
mod timeline;
pub mod workplace;

use crate::{
    Engine, Result,
    extract::claim::{Claim, HOME_OR_EMPLOYER},
    id,
    ports::Millis,
    store::{
        Db,
        items::Item,
        memories::{Json, Memory, Mention, Origin, Status},
        scopes::ScopeId,
    },
    text,
};

/// How many mentions a memory keeps. Past that, the middle ones go.
const MENTIONS: usize = 64;

/// A statement as it is compared: without case, spacing or final punctuation.
pub fn normalised(statement: &str) -> String {
    text::one_line(statement).to_lowercase().replace('’', "'").trim_end_matches(['.', '!', '。', '！']).to_owned()
}

impl Memory {
    /// The memory that a claim amounts to. `about` is the person who speaks, where a scope has several.
    pub fn of_claim(scope: ScopeId, claim: Claim, origin: Origin, about: &str, mention: Mention) -> Self {
        Self {
            about: about.to_owned(),
            ambiguous: claim.subject == HOME_OR_EMPLOYER,
            subject: claim.subject,
            value: claim.value,
            stance: claim.stance,
            keys: claim.keys,
            standing: claim.standing,
            confidence: claim.confidence,
            importance: claim.importance,
            event_date: claim.event_date.map(|date| date.to_string()),
            mentions: Json(vec![mention]),
            ..Self::new(scope, claim.kind, origin, claim.statement, mention.0)
        }
    }

    /// SHA-256 of the kind, subject and statement; it is unique within the scope. Where there is a
    /// value, that stands for the statement, so that another wording of it is the same fact.
    /// `apart` keeps memories with the same words from being taken for one.
    pub fn identify(&mut self, scope_key: &str, apart: &str) {
        let statement = self
            .value
            .as_ref()
            .map_or_else(|| normalised(&self.text), |value| format!("{} {value}", self.stance.word()));
        // "I saw the vet yesterday" is another event each time it is said.
        let day = self.event_date.as_deref().filter(|_| self.value.is_none()).unwrap_or_default();
        self.fingerprint =
            id::fingerprint(&[scope_key, self.kind.word(), &self.about, &self.subject, &statement, day, apart]);
    }

    pub fn mention(&mut self, mention: Mention) {
        let mentions = &mut self.mentions.0;
        if let Err(place) = mentions.binary_search(&mention) {
            mentions.insert(place, mention);
        }
        if mentions.len() > MENTIONS {
            mentions.remove(MENTIONS / 2);
        }
        (self.first_seen, self.last_seen) = (self.first_seen.min(mention.0), self.last_seen.max(mention.0));
    }

    /// Takes in the same fact said again. The wording is the best source's: of a value its latest, else its first.
    fn absorb(&mut self, again: Self) {
        let (own, new) = (&self.mentions.0, &again.mentions.0);
        let timely = if again.value.is_some() { new.last() > own.last() } else { new.first() < own.first() };
        if again.origin > self.origin || (again.origin == self.origin && timely) {
            (self.text, self.keys, self.event_date) = (again.text, again.keys, again.event_date);
        }
        if again.origin >= self.origin && again.last_seen > self.last_seen && self.status != Status::Active {
            (self.status, self.retired_at) = (Status::Active, None);
        }
        // A value's mentions all count with its best origin, so those of a lesser one must not be among them.
        if again.origin > self.origin && again.value.is_some() {
            self.mentions.0.clear();
        }
        if again.origin >= self.origin || again.value.is_none() {
            again.mentions.0.into_iter().for_each(|mention| self.mention(mention));
        }
        (self.first_seen, self.last_seen) =
            (self.first_seen.min(again.first_seen), self.last_seen.max(again.last_seen));
        self.origin = self.origin.max(again.origin);
        self.confidence = self.confidence.max(again.confidence);
        self.importance = self.importance.max(again.importance);
        self.standing |= again.standing;
        self.pinned |= again.pinned;
        self.stored |= again.stored;
        self.tier = again.tier.or(self.tier);
        self.category = again.category.or(self.category.take());
        let labels = |json: &str| serde_json::from_str::<serde_json::Map<_, _>>(json).unwrap_or_default();
        self.metadata = labels(&again.metadata)
            .into_iter()
            .chain(labels(&self.metadata))
            .collect::<serde_json::Value>()
            .to_string();
    }

    /// Whether it was true at some time within `period`. Only a subject's value has such a time.
    pub fn held_during(&self, period: &std::ops::Range<Millis>) -> bool {
        self.validity.0.iter().any(|(from, to)| *from < period.end && to.is_none_or(|to| to > period.start))
    }
}

impl Engine {
    /// Stores an identified memory, or adds it to the known one with its fingerprint. Gives it as it
    /// then stands, and whether it is new. `source` is the message that says it, and the bytes.
    pub(crate) async fn reconcile(
        &self,
        db: Db<'_>,
        mut memory: Memory,
        source: Option<(i64, std::ops::Range<usize>)>,
    ) -> Result<(Memory, bool)> {
        let scope = memory.scope;
        let mut known = db.memory_by_fingerprint(scope, &memory.fingerprint).await?;
        // A lesser source cannot bring an old value back. Kept apart, its word becomes a question for the user.
        let revives = |known: &Memory| {
            known.status == Status::Superseded && known.origin > memory.origin && known.last_seen < memory.last_seen
        };
        if known.as_ref().is_some_and(revives) {
            memory.fingerprint = id::fingerprint(&[&memory.fingerprint, memory.origin.word()]);
            known = db.memory_by_fingerprint(scope, &memory.fingerprint).await?;
        }
        let (new, status) = (known.is_none(), known.as_ref().map(|known| known.status));
        if let Some(mut known) = known {
            let wording = known.text.clone();
            known.absorb(memory);
            memory = known;
            db.save_memory(&memory).await?;
            if memory.text != wording {
                self.reindex(db, &memory).await?;
            }
        } else {
            memory.id = db.insert_memory(&memory).await?;
            self.index(db, scope, &[Item::Memory(memory.clone())]).await?;
        }
        if let Some((message, evidence)) = source {
            db.link_source(scope, memory.id, message, evidence).await?;
        }
        // Saying again what holds changes nothing for its earlier messages, of which there may be thousands.
        let flags_own = status.is_some_and(|status| status != memory.status) || memory.status != Status::Active;
        let settled =
            self.settle_and_flag(db, &memory, flags_own).await?.into_iter().find(|settled| settled.id == memory.id);
        Ok((settled.unwrap_or(memory), new))
    }

    /// Works out which memories on the subject of `memory` hold, saves that, and gives them all.
    pub(crate) async fn settle_subject(&self, db: Db<'_>, memory: &Memory) -> Result<Vec<Memory>> {
        self.settle_and_flag(db, memory, true).await
    }

    /// `flags_own` has the messages behind `memory` looked at again even if its status stays.
    async fn settle_and_flag(&self, db: Db<'_>, memory: &Memory, flags_own: bool) -> Result<Vec<Memory>> {
        if memory.value.is_none() {
            return Ok(Vec::new());
        }
        let own = [memory.subject.as_str()];
        let subjects = if workplace::SUBJECTS.contains(&own[0]) { &workplace::SUBJECTS[..] } else { &own };
        let before = db.memories_on(memory.scope, &memory.about, subjects).await?;
        let mut after = before.clone();
        workplace::resolve(&mut after);
        after.sort_by(|a, b| a.subject.cmp(&b.subject));
        after.chunk_by_mut(|a, b| a.subject == b.subject).for_each(timeline::settle);
        after.sort_by_key(|memory| memory.id);

        let mut changed = Vec::new();
        for (old, new) in before.iter().zip(&mut after) {
            new.retired_at = new.is_outdated().then(|| old.retired_at.unwrap_or(self.now()));
            if (old.status, &old.subject, &old.validity.0, old.retired_at)
                != (new.status, &new.subject, &new.validity.0, new.retired_at)
            {
                db.save_memory(new).await?;
            }
            let moved = (old.status, old.retired_at) != (new.status, new.retired_at);
            changed.extend((moved || (flags_own && new.id == memory.id)).then_some(new.id));
        }
        if !changed.is_empty() {
            db.flag_stale_sources(memory.scope, &changed).await?;
        }
        Ok(after)
    }
}
