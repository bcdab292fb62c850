//! Correcting a memory in place. It keeps its id, and its earlier wording becomes history.

use super::{
    Remember, fields,
    notes::{Author, Note, category, details},
};
use crate::{
    Result,
    memory::{
        facts::{normalised, replaced::Replaced},
        index::inserting::Inserter,
    },
    model::{
        id, limits,
        records::{
            item::Item,
            memory::{Memory, Origin, Span, Status},
            message::{Message, Role},
        },
        row::Json,
        screened::Screened,
        time,
    },
    store::{Db, tombstones::Erased},
};
use language::{claim::Kind, plans, text};
use serde_json::{Map, Value};

pub struct Revision {
    pub memory: Memory,
    /// The row that keeps what it said. `None` if its text is as it was.
    pub earlier: Option<Memory>,
}

/// What `message` has been corrected to, if it has.
pub async fn correction_of(db: Db<'_>, message: &Message) -> Result<Option<Memory>> {
    let (scopes, derived) = ([message.scope], db.derived_from(message.scope, message.id).await?);
    let rows = Vec::from_iter(derived.iter().filter_map(|derived| derived.memory.memory()));
    let said = normalised(&message.text.clip(limits::NOTE.most));
    let is_copy = |it: &Memory| it.status == Status::Revised && normalised(&it.text) == said;
    let Some(copy) = db.memories(&scopes, &rows).await?.into_iter().find(is_copy) else { return Ok(None) };
    Ok(db.memories(&scopes, db.revised_into(message.scope, copy.id).await?.as_slice()).await?.pop())
}

impl Remember {
    /// The item as a memory, which unlike a message can be changed. A message is copied into a note, once.
    pub async fn as_memory(&self, db: Db<'_>, item: Item) -> Result<Memory> {
        let message = match item {
            Item::Memory(memory) => return Ok(memory),
            Item::Message(message) => message,
        };
        if let Some(corrected) = correction_of(db, &message).await? {
            return Ok(corrected);
        }
        let origin = match message.role {
            _ if message.from_tool => Origin::Tool,
            Role::User => Origin::User,
            _ => Origin::Assistant,
        };
        let text = message.text.clip(limits::NOTE.most);
        let note = Memory {
            fingerprint: id::fingerprint(&["kept", &message.digest]),
            stored: true,
            session: Some(message.session),
            sender: message.sender,
            speaker: message.speaker,
            subject: text::clip(&text::one_line(&text), 80),
            ..Memory::new(message.scope, Kind::Note, origin, text, message.said_at)
        };
        Ok(self.facts.reconcile(db, note, Some((message.id, 0..message.text.len()))).await?.memory)
    }

    /// What `old` becomes with another text.
    fn reworded(&self, old: &Memory, by: &Author, text: Screened) -> Memory {
        let origin = if by.origin == Origin::Tool { Origin::Tool } else { old.origin.max(by.origin) };
        let at = by.at.max(old.last_seen + 1);
        let mut new = Memory { origin, last_seen: at, stored: true, refined: false, ..old.clone() };
        if let Some(Json(detail)) = &mut new.detail {
            detail.set_body(text.to_string());
            new.text = text.reworded(detail.text());
            return new;
        }
        let by = Author { origin, at, about: old.about.clone(), sender: None };
        let read = self.read_note(old.scope, &by, &Note { session_only: old.session_only, ..Note::default() }, &text);
        (new.status, new.retired_at, new.mentions, new.validity) = (read.status, None, read.mentions, read.validity);
        (new.keys, new.stance, new.ambiguous) = (read.keys, read.stance, read.ambiguous);
        // "In ten days" still means the day that it meant when it was said.
        let day = |text: &str| plans::when(text, time::date(at, &self.settings.zone)).0.map(|days| days.last);
        let (was, is) = (day(&old.text), day(&text));
        let lasting = old.expires_at.filter(|&end| end > at);
        if was.is_some() && was == is {
            new.expires_at = lasting;
        } else {
            // An item of the agenda keeps its day through a wording that has none.
            let planned = is.map(|day| day.to_string()).or(old.event_date.clone()).filter(|_| old.plan.is_some());
            (new.event_date, new.expires_at) = (planned.or(read.event_date), read.expires_at.or(lasting));
        }
        if old.value.is_some() && (read.value.is_none() || old.is_value()) {
            // It stays its subject's value, or an older one would hold again.
            (new.value, new.ambiguous) = (Some(Value::from(&*text).to_string()), false);
        } else {
            // Words that the rules cannot place are of the kind that they were.
            let is_placed = read.value.is_some() || !matches!(read.kind, Kind::Note | Kind::Fact);
            let keeps_kind = old.plan.is_some() || (!is_placed && old.kind != Kind::Note);
            (new.kind, new.subject, new.value) =
                (if keeps_kind { old.kind } else { read.kind }, read.subject, read.value);
            new.standing |= read.standing;
        }
        // It was meant so all along, so the values before it end when they did.
        if old.value.is_some() && !old.is_value() && new.subject == old.subject {
            old.mentions.0.iter().for_each(|&mention| new.mention(mention));
        }
        Memory { text, ..new }
    }

    /// Gives a memory another text and, if given, other metadata.
    pub async fn revise(
        &self,
        db: Db<'_>,
        old: Memory,
        by: &Author,
        text: &str,
        metadata: Option<&Map<String, Value>>,
    ) -> Result<Revision> {
        let (scope, text) = (old.scope, fields::content(&self.screen, text)?);
        let mut new = if text == old.text { old.clone() } else { self.reworded(&old, by, text) };
        if let Some(metadata) = metadata {
            let metadata = fields::metadata(&self.screen, metadata, old.sender.as_deref())?;
            if old.detail.is_none() {
                new.category = category(&metadata);
            }
            new.metadata = Value::from(metadata).to_string();
        }
        if new.text == old.text {
            return db.save_memory(&new).await.map(|()| Revision { memory: new, earlier: None });
        }
        new.identify(
            db.scope(scope).await?.key(),
            &format!("{}{}", new.project.as_deref().unwrap_or_default(), details(&new)),
        );
        // Two ids that were given out both stay good, even if their memories now say the same.
        if db.memory_by_fingerprint(scope, &new.fingerprint).await?.is_some_and(|other| other.id != new.id) {
            new.fingerprint = id::fingerprint(&[&new.fingerprint, &new.id.to_string()]);
        }
        let replaced = Replaced::read(db, [&old].into_iter()).await?.without(old.id);
        if db.withdraw_copy(&old).await? {
            self.publish(db, &new).await?;
        }
        db.save_memory(&new).await?;
        self.index.reindex(db, &new).await?;
        let earlier = self.keep_wording(db, &old, new.last_seen).await?;
        self.facts.settle_subject(db, &old).await?;
        let settled = self.facts.settle_subject(db, &new).await?.into_iter().find(|settled| settled.id == new.id);
        replaced.keep_as(db, Status::Superseded, self.clock.now()).await?;
        Ok(Revision { memory: settled.unwrap_or(new), earlier: Some(earlier) })
    }

    /// Keeps what `old` said as history.
    async fn keep_wording(&self, db: Db<'_>, old: &Memory, until: i64) -> Result<Memory> {
        let earlier = Memory {
            fingerprint: id::fingerprint(&["revised", &old.fingerprint, &old.id.to_string(), &until.to_string()]),
            status: Status::Revised,
            value: None,
            standing: false,
            pinned: false,
            retired_at: Some(self.clock.now()),
            validity: Json(vec![Span { from: old.last_seen, to: Some(until) }]),
            ..old.clone()
        };
        db.add_tombstone(old.scope, &Erased::Memory(&old.fingerprint).digest()).await?;
        let id = Inserter::new(&self.index, db).only(earlier.clone()).await?;
        db.link_revision(old.scope, id, old.id).await?;
        db.flag_stale_sources(old.scope, &[id]).await.map(|()| Memory { id, ..earlier })
    }
}
