//! Adding the lines of an export to a store, which may hold some of them, or have erased them.

use super::{
    episodes::{self, Summary},
    line::{Line, LinkLine, Marks, Row, STORE, travels},
    names::{Name, SessionName, find, find_session},
    turns,
};
use crate::{
    Result,
    exchange::files::Transfer,
    memory::{
        facts::confirming,
        forget,
        remember::imported::{ImportBatch, Outcome},
    },
    model::{
        id::Id,
        records::{
            job::JobKind,
            memory::{Memory, Status},
            message::Message,
            node::Node,
            outbox::{Mapping, Route, Stage, UNVERIFIED},
            session::Session,
        },
        scope::{Scope, ScopeId},
    },
    store::{Db, Lock, links::SOURCE, tombstones::Erased, transfer::Link},
};
use language::cues::Cues;
use serde_json::Value;

/// Takes over what the file knows of a memory, where that is later than the store. Says whether it was.
fn take_later(known: &mut Memory, theirs: &Memory) -> bool {
    let later = theirs.last_seen > known.last_seen;
    // A subject's timeline says which value holds. Only a retirement has to be carried over.
    let retired = theirs.last_seen == known.last_seen
        && matches!(known.status, Status::Active | Status::Pending)
        && (theirs.is_outdated() || theirs.status == Status::Merged)
        && (theirs.value.is_none() || theirs.status != Status::Superseded);
    if later || retired {
        theirs.mentions.0.iter().for_each(|&mention| known.mention(mention));
        (known.status, known.retired_at, known.validity) = (theirs.status, theirs.retired_at, theirs.validity.clone());
        (known.origin, known.expires_at) = (known.origin.max(theirs.origin), theirs.expires_at);
    }
    // A memory is given a subject and a value when another replaces it.
    let joined = known.value.is_none() && theirs.value.is_some() && theirs.status == Status::Superseded;
    if theirs.value.is_some() && (later || retired || joined) {
        (known.subject, known.value, known.stance) = (theirs.subject.clone(), theirs.value.clone(), theirs.stance);
    }
    later || retired || joined
}

/// One transaction of an import of our own export.
pub struct Merge<'a, 'b> {
    pub transfer: &'a Transfer,
    pub batch: &'b mut ImportBatch<'a>,
}

impl Merge<'_, '_> {
    /// A message needs a session, even if that one's line is missing.
    async fn session_for(&self, scope: ScopeId, name: &SessionName) -> Result<i64> {
        let first = SessionName { nth: 0, ..name.clone() };
        for name in [name, &first] {
            if let Some(id) = find_session(self.batch.db, scope, Some(name)).await? {
                return Ok(id);
            }
        }
        self.batch.db.insert_session(Session::past(scope, &name.key, name.started_at)).await
    }

    async fn message(
        &mut self,
        mut message: Message,
        session: &SessionName,
        marks: Marks,
        summary: Option<Summary>,
    ) -> Result<Outcome> {
        let (db, scope, new) = (self.batch.db, message.scope, Outcome::New(message.digest.clone()));
        match self.batch.seen(scope, &message.digest).await? {
            Some(outcome) => return Ok(outcome),
            None if self.batch.dry => return Ok(new),
            None => {}
        }
        let cues = [
            (marks.extracted, Cues::EXTRACTED),
            (marks.stale, Cues::STALE),
            (marks.outlived, Cues::OUTLIVED),
            (marks.read_by_model, Cues::READ),
            (marks.in_play, Cues::IN_PLAY),
            (marks.shortened, Cues::SHORTENED),
        ];
        message.cues = cues.iter().filter(|(is, _)| *is).fold(Cues::of(&message.text).0, |all, (_, cue)| all | cue.0);
        message.session = self.session_for(scope, session).await?;
        message.turn = db.free_turn(scope, message.session, message.turn).await?;
        let summarised = summary.map(|summary| (message.clone(), summary));
        let id = self.batch.rows.message(message).await?;
        if let Some((last, summary)) = summarised {
            episodes::take(db, &last, summary).await?;
        }
        if marks.awaits_model {
            db.await_model(scope, id).await?;
            db.enqueue(scope, JobKind::Refine, self.transfer.clock.now()).await?;
        }
        Ok(new)
    }

    async fn memory(&mut self, memory: Memory, is_copy: bool, unconfirmed: bool) -> Result<Outcome> {
        let (db, erased) = (self.batch.db, Erased::Memory(&memory.fingerprint));
        if let Some(mut known) = db.memory_by_fingerprint(memory.scope, &memory.fingerprint).await? {
            let reworded = memory.refined && !known.refined && !known.stored;
            if (take_later(&mut known, &memory) || reworded) && !self.batch.dry {
                match reworded {
                    true => self.transfer.facts.reword(db, known, memory).await.map(drop)?,
                    false => db.save_memory(&known).await?,
                }
            }
            return Ok(Outcome::Known);
        }
        if if is_copy { db.was_erased_anywhere(erased).await? } else { db.was_erased(memory.scope, &[erased]).await? } {
            return Ok(Outcome::Forgotten);
        }
        let new = Outcome::New(memory.fingerprint.clone());
        if self.batch.dry {
            return Ok(new);
        }
        let (scope, id) = (memory.scope, self.batch.rows.memory(memory).await?);
        if unconfirmed {
            confirming::await_confirmation(db, scope, id).await?;
        }
        Ok(new)
    }

    /// A link whose end is missing goes the way of that end, which has been counted.
    async fn link(&mut self, scope: ScopeId, line: LinkLine) -> Result<()> {
        let (origin, target) =
            (find(self.batch.db, scope, &line.origin).await?, find(self.batch.db, scope, &line.target).await?);
        let via = match &line.via {
            Some(via) => find(self.batch.db, scope, via).await?.map(Id::packed),
            None => Some(0),
        };
        if let (Some(origin), Some(target), Some(via)) = (origin, target, via) {
            let (metadata, (first_byte, end_byte)) =
                (line.metadata.map(|fields| Value::from(fields).to_string()), line.bytes);
            let link = Link {
                origin,
                kind: line.kind,
                target,
                via,
                first_byte: first_byte.into(),
                end_byte: end_byte.into(),
                metadata,
            };
            return self.batch.db.insert_link(scope, &link).await;
        }
        // The message says what was forgotten here, and no extraction will come by to notice.
        if let (Name::Memory(fact), None, Some(Id::Message(message)), SOURCE) =
            (&line.origin, origin, target, line.kind.as_str())
            && forget::was_forgotten(self.batch.db, scope, fact).await?
        {
            forget::late::note_to_cut(self.batch.db, scope, message, line.bytes.0 as usize..line.bytes.1 as usize)
                .await?;
        }
        Ok(())
    }

    /// The file may be of another account, so a row that the service lacks counts as not sent, never as deleted there.
    async fn mapping(&self, item: Option<&Name>, mut mapping: Mapping) -> Result<()> {
        let (db, Some(route)) = (self.batch.db, mapping.route) else { return Ok(()) };
        let known = match (&mapping.remote_id, &mapping.tag) {
            (Some(remote_id), _) => db.mapping_by_remote_id(route, remote_id).await?.is_some(),
            (None, Some(tag)) => db.mapping_by_tag(route, tag).await?.is_some(),
            (None, None) => true,
        };
        if known {
            return Ok(());
        }
        if let Some(name) = item {
            let Some(item) = find(self.batch.db, mapping.scope, name).await? else { return Ok(()) };
            mapping.item = item;
            for unsent in db.mappings_of(mapping.scope, item).await?.iter().filter(|own| own.route.is_none()) {
                db.drop_mapping(unsent).await?;
            }
        }
        // Only memories are confirmed by a listing.
        mapping.doubted |=
            item.is_some() && mapping.stage == Stage::Live && !matches!(route, Route::Memory | Route::Session);
        db.save_mapping(&Mapping { seen: UNVERIFIED, pending: mapping.pending || mapping.doubted, ..mapping }).await
    }

    /// Gives an outcome for a message or a memory. The other rows are not counted.
    pub async fn line(&mut self, line: &Line) -> Result<Option<Outcome>> {
        let (db, named) = (self.batch.db, Scope::stored(line.scope.clone()));
        let scope = if line.scope == STORE {
            db.lock(Lock::Store).await.map(|()| ScopeId::NONE)?
        } else {
            self.batch.scope(&named).await?
        };
        match line.row.clone().screened(&self.transfer.screen) {
            Row::Message { message, session, marks, episode, .. } => {
                return self.message(Message { scope, ..message }, &session, marks, episode).await.map(Some);
            }
            Row::Memory { memory, session, unconfirmed, .. } => {
                let session = find_session(self.batch.db, scope, session.as_ref()).await?;
                return self
                    .memory(Memory { scope, session, ..memory }, named.is_shared(), unconfirmed)
                    .await
                    .map(Some);
            }
            _ if self.batch.dry => {}
            Row::Scope => {}
            Row::Session { session, nth, parent } => {
                if db.session_named(scope, &session.key, session.started_at, nth).await?.is_none()
                    && !db.was_erased(scope, &[Erased::Chat(&session.key), Erased::Scope]).await?
                {
                    let parent = find_session(self.batch.db, scope, parent.as_ref()).await?;
                    db.insert_session(Session { scope, parent, ..session }).await?;
                }
            }
            Row::Node { node } => {
                if db.node_by_key(scope, &node.key).await?.is_none()
                    && !db.was_erased(scope, &[Erased::Node(&node.key)]).await?
                {
                    db.save_node(&Node { scope, ..node }).await?;
                }
            }
            Row::Mapping { item, mapping } => self.mapping(item.as_ref(), Mapping { scope, ..mapping }).await?,
            Row::Link(link) => self.link(scope, link).await?,
            Row::Working { chat, entry } => {
                if !db
                    .was_erased(scope, &[Erased::Working(&chat, &entry.key), Erased::Chat(&chat), Erased::Scope])
                    .await?
                {
                    db.merge_working(scope, &chat, &entry).await?;
                }
            }
            Row::Turn(turn) => turns::take(db, &self.transfer.screen, scope, turn).await?,
            Row::Tombstone { digest } => db.add_tombstone(scope, &digest).await?,
            Row::State { key, value } => {
                if travels(&line.scope, &key) && db.state(scope, &key).await?.is_none_or(|own| own < value) {
                    db.set_state(scope, &key, value).await?;
                }
            }
        }
        Ok(None)
    }
}

impl Transfer {
    /// Works out which values hold, once both sides' memories are in. Gives where to go on, until the scope is done.
    pub(in crate::exchange::files) async fn settle_page(
        &self,
        db: Db<'_>,
        scope: &Scope,
        (about, subject): &(String, String),
    ) -> Result<Option<(String, String)>> {
        let Some(scope) = db.find_scope(scope).await? else { return Ok(None) };
        self.forget.cut_noted(db, scope).await?;
        let mut page = db.contested_page(scope, (about, subject)).await?;
        for memory in db.memories(&[scope], &page.iter().map(|subject| subject.first).collect::<Vec<_>>()).await? {
            self.facts.settle_subject(db, &memory).await?;
        }
        Ok(page.pop().map(|last| (last.about, last.subject)))
    }
}
