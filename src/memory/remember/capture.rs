//! Storing the messages of a chat as they are said.

use super::{Incoming, Remember, Said, admitted::Admitted, batches, pausing, tool_use::ToolUse};
use crate::{
    Result,
    memory::index::inserting::Inserter,
    model::{
        id,
        records::{
            message::{Message, Role},
            session::Session,
        },
        row::Json,
        scope::{Access, Scope, ScopeId, Skip},
        screened::Screened,
    },
    store::{Db, Lock, state},
};
use futures_util::future::try_join;
use language::text;
use serde::Serialize;

#[derive(Default, Serialize)]
pub struct Captured {
    pub stored: usize,
    /// Messages that were known already, or that there was a reason not to store.
    pub skipped: usize,
}

impl Remember {
    /// Stores those of `messages` that are new, and returns once they are on disk.
    pub async fn capture(&self, access: &Access, session: &str, messages: &[impl Incoming]) -> Result<Captured> {
        let mut stored = 0;
        match self.capture_scope(access) {
            Err(skip) => self.store.unless_away(self.count_skip(skip).await)?,
            Ok(scope) => {
                for (index, batch) in batches(messages).enumerate() {
                    if index > 0 {
                        self.clock.sleep(0).await;
                    }
                    let write = async |db: Db<'_>| self.capture_batch(db, access, scope, session, batch).await;
                    stored += match self.unless_spooling(self.store.write(Lock::LookedUp, write)).await? {
                        Some(stored) => stored,
                        None => self.spool_messages(access, session, batch)?,
                    };
                }
            }
        }
        Ok(Captured { stored, skipped: messages.len() - stored })
    }

    pub fn capture_scope<'a>(&self, access: &'a Access) -> std::result::Result<&'a Scope, Skip> {
        access.captures().and_then(|scope| if self.settings.captures() { Ok(scope) } else { Err(Skip::CaptureOff) })
    }

    pub async fn count_skip(&self, skip: Skip) -> Result<()> {
        let write = async |db: Db<'_>| {
            if skip == Skip::CaptureOff {
                db.set_state(ScopeId::NONE, state::CAPTURE_OFF_UNTIL, self.clock.now()).await?;
            }
            db.count_skip(skip).await
        };
        self.store.write(Lock::None, write).await
    }

    pub(super) async fn capture_batch(
        &self,
        db: Db<'_>,
        access: &Access,
        scope: &Scope,
        key: &str,
        batch: &[impl Incoming],
    ) -> Result<usize> {
        let scope_id = db.ensure_scope(scope).await?;
        let digests: Vec<String> = batch.iter().map(|incoming| id::digest(key, &incoming.said().id)).collect();
        let (mut known, paused) =
            try_join(db.known_digests(scope_id, &digests), pausing::is_paused(db, scope_id, Some(key))).await?;
        let fresh: Vec<_> = batch.iter().zip(digests).filter(|(_, digest)| known.insert(digest.clone())).collect();
        if fresh.is_empty() {
            return Ok(0);
        }
        let (Session { id: session, .. }, first_turn) =
            try_join(db.open_session(scope_id, key, self.clock.now()), db.next_turn_of_chat(scope_id, key)).await?;
        let mut rows = Inserter::new(&self.index, db);
        let (mut stored, mut turn) = (0, first_turn);
        for (incoming, digest) in fresh {
            let (said, tool_use) = (incoming.said(), incoming.tool_use());
            let admitted = match if paused { Err(Skip::Paused) } else { self.admit(scope, key, said) } {
                Ok(admitted) => self.without_forgotten(db, scope_id, said.role, admitted).await?.ok_or(Skip::Echo),
                skip => skip,
            };
            let admitted = match admitted {
                Ok(admitted) => admitted,
                // A call or a result counts without any words: its other half would be useless alone.
                Err(Skip::Empty | Skip::Echo | Skip::Noise | Skip::Category) if tool_use.is_some() => {
                    Admitted::default()
                }
                Err(skip) => {
                    // The host hands us the same history every turn; this way each skip counts once.
                    db.add_tombstone(scope_id, &digest).await?;
                    db.count_skip(skip).await?;
                    continue;
                }
            };
            let (tool_calls, tool_call_id) = match tool_use.map(|tool_use| tool_use.screened(&self.screen)) {
                Some(ToolUse::Calls(calls)) => {
                    (Some(Json(self.forget.without_forgotten_arguments(scope_id, calls))), None)
                }
                Some(ToolUse::ResultOf(call)) => (None, Some(call)),
                None => (None, None),
            };
            let draft =
                Message { session, turn, digest, tool_call_id, tool_calls, ..self.draft(scope_id, access, said) };
            turn = admitted.insert(&mut rows, draft).await?;
            stored += 1;
        }
        if stored > 0 {
            rows.flush().await?;
            db.set_state(scope_id, state::LAST_CAPTURE, self.clock.now()).await?;
        }
        Ok(stored)
    }

    /// What would be stored of a person's own words, were they said in the chat `key` now.
    pub async fn as_captured(
        &self,
        db: Db<'_>,
        (scope, scope_id): (&Scope, ScopeId),
        key: &str,
        text: &str,
    ) -> Result<Option<Screened>> {
        let (role, time, text) = (Role::User, self.clock.now(), text.to_owned());
        let said = Said { id: String::new(), role, speaker: None, time, text, from_tool: false, former_id: None };
        if pausing::is_paused(db, scope_id, Some(key)).await? {
            return Ok(None);
        }
        let own = self.admit(scope, key, &said).unwrap_or_default().own;
        Ok(Some(self.forget.without_forgotten(db, scope_id, role, own).await?).filter(|own| !own.is_empty()))
    }

    /// `None` if nothing is left.
    async fn without_forgotten(
        &self,
        db: Db<'_>,
        scope: ScopeId,
        role: Role,
        all: Admitted,
    ) -> Result<Option<Admitted>> {
        let (own, mut foreign) = (self.forget.without_forgotten(db, scope, role, all.own).await?, Vec::new());
        for part in all.foreign {
            foreign.push(self.forget.without_forgotten(db, scope, Role::Tool, part).await?);
        }
        foreign.retain(|part| !part.is_empty());
        Ok((!own.is_empty() || !foreign.is_empty()).then_some(Admitted { own, foreign }))
    }

    /// A message that has yet to be given its place and its text.
    pub(super) fn draft(&self, scope: ScopeId, access: &Access, said: &Said) -> Message {
        Message {
            id: 0,
            scope,
            session: 0,
            turn: 0,
            digest: String::new(),
            source: said.id.clone(),
            role: said.role,
            from_tool: said.from_tool || said.role == Role::Tool,
            cues: 0,
            speaker: said.speaker.as_deref().map(|name| text::clip(&text::one_line(&self.screen.text(name)), 60)),
            sender: access.caller.sender.clone(),
            said_at: said.time,
            tool_call_id: None,
            tool_calls: None,
            text: Screened::default(),
        }
    }
}
