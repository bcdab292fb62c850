//! The only way into the store: unwrap, screen, store, index.

pub mod confirming;
mod fields;
pub mod imported;
mod indexing;
pub mod notes;
mod past;
pub mod quoting;
mod revision;
pub mod spool;
pub mod tool_use;

use crate::{
    Engine, Result,
    curate::pausing,
    extract::appetite,
    id, limits,
    ports::Millis,
    scope::{Access, Scope, Skip},
    store::{
        Db,
        db::Json,
        items::Item,
        messages::{Message, Role},
        scopes::ScopeId,
        state,
    },
    text::{
        self,
        cues::Cues,
        envelope,
        terms::{Term, is_dense, terms},
    },
    time,
};
use serde::{Deserialize, Serialize};
use std::collections::HashSet;
use tool_use::ToolUse;

/// A message as it reaches us.
#[derive(Clone, Debug, Deserialize, Serialize)]
pub struct Said {
    pub id: String,
    pub role: Role,
    pub speaker: Option<String>,
    pub time: Millis,
    pub text: String,
    pub from_tool: bool,
}

/// A message to capture, with its part in a tool call if it has one.
pub trait Incoming {
    fn said(&self) -> &Said;

    fn tool_use(&self) -> Option<&ToolUse> {
        None
    }
}

impl Incoming for Said {
    fn said(&self) -> &Said {
        self
    }
}

#[derive(Default, Serialize)]
pub struct Captured {
    pub stored: usize,
    /// Messages that were known already, or that there was a reason not to store.
    pub skipped: usize,
}

/// How much text one transaction takes, so that a recall never waits long behind a large import.
const BATCH_BYTES: usize = 64_000;
const BATCH_MESSAGES: usize = 200;

pub fn batches<M: Incoming>(mut rest: &[M]) -> impl Iterator<Item = &[M]> {
    std::iter::from_fn(move || {
        let (mut count, mut bytes) = (0, 0);
        while count < rest.len().min(BATCH_MESSAGES) && bytes < BATCH_BYTES {
            bytes += rest[count].said().text.len() + rest[count].tool_use().map_or(0, ToolUse::bytes);
            count += 1;
        }
        rest.split_off(..count).filter(|batch| !batch.is_empty())
    })
}

impl Engine {
    /// Stores those of `messages` that are new, and returns once they are on disk.
    pub(crate) async fn capture(&self, access: &Access, session: &str, messages: &[impl Incoming]) -> Result<Captured> {
        let mut stored = 0;
        match self.capture_scope(access) {
            Err(skip) => self.unless_away(self.count_skip(skip).await)?,
            Ok(scope) => {
                for (index, batch) in batches(messages).enumerate() {
                    if index > 0 {
                        self.clock.sleep(0).await;
                    }
                    let write = async |db: Db<'_>| self.capture_batch(db, access, scope, session, batch).await;
                    stored += match self.unless_spooling(self.store.write(write)).await? {
                        Some(stored) => stored,
                        None => self.spool_messages(access, session, batch)?,
                    };
                }
            }
        }
        Ok(Captured { stored, skipped: messages.len() - stored })
    }

    pub(crate) fn capture_scope<'a>(&self, access: &'a Access) -> std::result::Result<&'a Scope, Skip> {
        access.captures().and_then(|scope| if self.settings.captures() { Ok(scope) } else { Err(Skip::CaptureOff) })
    }

    pub(crate) async fn count_skip(&self, skip: Skip) -> Result<()> {
        let write = async |db: Db<'_>| {
            if skip == Skip::CaptureOff {
                db.set_state(ScopeId::NONE, state::CAPTURE_OFF_UNTIL, self.now()).await?;
            }
            db.count_skip(skip).await
        };
        self.store.write(write).await
    }

    async fn capture_batch(
        &self,
        db: Db<'_>,
        access: &Access,
        scope: &Scope,
        key: &str,
        batch: &[impl Incoming],
    ) -> Result<usize> {
        let scope_id = db.ensure_scope(scope).await?;
        let digests: Vec<String> = batch.iter().map(|incoming| id::digest(key, &incoming.said().id)).collect();
        let mut known = db.known_digests(scope_id, &digests).await?;
        let fresh: Vec<_> = batch.iter().zip(digests).filter(|(_, digest)| known.insert(digest.clone())).collect();
        if fresh.is_empty() {
            return Ok(0);
        }
        let session = db.open_session(scope_id, key, self.now()).await?.id;
        let first_turn = db.next_turn(scope_id, session).await?;
        let (mut stored, mut entries, paused) = (0, Vec::new(), pausing::is_paused(db, scope_id, Some(key)).await?);
        for (incoming, digest) in fresh {
            let (said, tool_use) = (incoming.said(), incoming.tool_use());
            let text = match if paused { Err(Skip::Paused) } else { self.admit(scope, key, said) } {
                Ok(text) => text,
                // A call or a result counts without any words: its other half would be useless alone.
                Err(Skip::Empty | Skip::Echo | Skip::Noise | Skip::Category) if tool_use.is_some() => String::new(),
                Err(skip) => {
                    // The host hands us the same history every turn; this way each skip counts once.
                    db.bury(scope_id, &digest).await?;
                    db.count_skip(skip).await?;
                    continue;
                }
            };
            let (tool_calls, tool_call_id) = match tool_use.map(|tool_use| tool_use.screened(&self.screen)) {
                Some(ToolUse::Calls(calls)) => (Some(Json(calls)), None),
                Some(ToolUse::ResultOf(call)) => (None, Some(call)),
                None => (None, None),
            };
            let (turn, draft) = (first_turn + stored, self.draft(scope_id, access, said, text));
            let mut message = Message { session, turn, digest, tool_call_id, tool_calls, ..draft };
            message.id = db.insert_message(&message).await?;
            if !message.text.is_empty() {
                entries.push(Item::Message(message));
            }
            stored += 1;
        }
        if stored > 0 {
            self.index(db, scope_id, &entries).await?;
            db.set_state(scope_id, state::LAST_CAPTURE, self.now()).await?;
        }
        Ok(stored as usize)
    }

    /// A message that has yet to be given its place. `text` is what [`Self::admit`] let through.
    fn draft(&self, scope: ScopeId, access: &Access, said: &Said, text: String) -> Message {
        Message {
            id: 0,
            scope,
            session: 0,
            turn: 0,
            digest: String::new(),
            source: said.id.clone(),
            role: said.role,
            from_tool: said.from_tool || said.role == Role::Tool,
            cues: Cues::of(&text).0,
            speaker: said.speaker.as_deref().map(|name| text::clip(&text::one_line(&self.screen.text(name)), 60)),
            sender: access.caller.sender.clone(),
            said_at: said.time,
            tool_call_id: None,
            tool_calls: None,
            text,
        }
    }

    /// The text to store for a message, or why there is none.
    fn admit(&self, scope: &Scope, session: &str, said: &Said) -> std::result::Result<String, Skip> {
        limits::MESSAGE.check(said.text.len()).map_err(|_| Skip::TooLarge)?;
        let envelope::Unwrapped { text, recalled } = envelope::unwrap(&said.text);
        if !recalled.is_empty() {
            self.note_recalled(scope, session, &recalled);
        }
        match said.role {
            _ if text.is_empty() => Err(Skip::Empty),
            Role::User if envelope::is_host_prompt(&text) => Err(Skip::Automatic),
            Role::Assistant if envelope::is_silence(&text) => Err(Skip::Empty),
            Role::Assistant if self.echoes_recall(scope, session, &text) => Err(Skip::Echo),
            Role::System | Role::Tool => Ok(self.screen.text(&text).into_owned()),
            _ if self.is_noise(&text) => Err(Skip::Noise),
            _ => {
                let (wanted, day) =
                    (&self.settings.config.auto_capture.categories, time::date(said.time, &self.settings.zone));
                let text = appetite::wanted_part(wanted, self.screen.text(&text).into_owned(), day);
                if text.is_empty() { Err(Skip::Category) } else { Ok(text) }
            }
        }
    }

    fn is_noise(&self, text: &str) -> bool {
        let least = self.settings.config.saliency.min_content_length;
        let length = || text.chars().map(|c| if is_dense(c) { 4.0 } else { 1.0 }).sum::<f64>();
        (least > 0.0 && length() < least) || self.settings.noise.compiled.iter().any(|pattern| pattern.is_match(text))
    }

    /// Keeps what a session was last given from memory, to know an echo of it.
    pub(crate) fn note_recalled(&self, scope: &Scope, session: &str, block: &str) {
        self.recalled.borrow_mut().put((scope.clone(), session.to_owned()), terms(block).into_iter().collect());
    }

    /// Whether an answer has no word but those that recall gave it. Stored, it would crowd out its own source.
    pub(super) fn echoes_recall(&self, scope: &Scope, session: &str, answer: &str) -> bool {
        let mut recalled = self.recalled.borrow_mut();
        let Some(given) = recalled.get(&(scope.clone(), session.to_owned())) else { return false };
        let framing =
            terms("yes yeah right sure indeed recall remember mentioned said told know noted earlier previously user");
        let own: HashSet<Term> = terms(answer).into_iter().filter(|term| !framing.contains(term)).collect();
        own.len() >= 2 && own.is_subset(given)
    }
}
