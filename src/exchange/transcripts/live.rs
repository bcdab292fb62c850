//! Following a chat as it goes: its turns, its sessions and the loss of its context.

use super::{Transcripts, history::Transcript, underway::Phase};
use crate::{
    Result,
    config::SubagentPolicy,
    memory::remember::Said,
    model::{
        ports::Level,
        records::latency::Timing,
        scope::{Access, Caller, Mode, ScopeId, Skip},
    },
    store::{Db, Lock},
};
use language::text;
use serde::{Deserialize, Serialize};

/// How a chat is about to lose its context.
#[derive(Clone, Copy, Deserialize, Eq, PartialEq, Serialize)]
pub enum Loss {
    Compaction,
    Reset,
}

impl Transcripts {
    pub async fn turn_began(&self, session: &str, access: Access, said: &[Said]) -> Result<()> {
        let Ok(scope) = access.captures() else { return Ok(()) };
        let begin = async |db: Db<'_>| {
            let scope = db.ensure_scope(scope).await?;
            db.open_session(scope, session, self.clock.now()).await?;
            self.facts.note_asked(db, &access).await?;
            db.clear_compacted(scope, session).await
        };
        self.after(Phase::Recall, session).await;
        self.remember.unless_spooling(self.store.write(Lock::LookedUp, begin)).await?;
        if self.settings.captures() {
            self.remember.capture(&access, session, said).await?;
        }
        Ok(())
    }

    /// Stores what the chat is about to lose.
    /// Says whether the turn was one to capture.
    pub async fn turn_ended(&self, transcript: &Transcript, payload: &str) -> Result<bool> {
        let access = self.settings.access(transcript.caller.clone().unwrap_or_default())?;
        let Err(skip) = self.remember.capture_scope(&access) else {
            let stored = text::count(self.catch_up(transcript, payload, true).await?, "message", "messages");
            self.log.write(Level::Info, &format!("capture: {stored} at the end of a turn"));
            return Ok(true);
        };
        self.log.write(Level::Info, &format!("capture: skipped a turn ({})", skip.label()));
        if transcript.place.mode == Mode::Person && skip != Skip::CaptureOff {
            self.pass_over(transcript, payload).await?;
        }
        self.remember.count_skip(skip).await.map(|()| false)
    }

    pub async fn rescue(&self, transcript: &Transcript, payload: &str, loss: Loss) -> Result<()> {
        if !self.settings.captures() {
            return Ok(());
        }
        let stored = self.catch_up(transcript, payload, false).await?;
        let category = if loss == Loss::Compaction { "compaction-rescue" } else { "session-reset-rescue" };
        let write = async |db: Db<'_>| {
            for mut session in db.last_sessions(&transcript.session).await? {
                self.remember.rescue_answers(db, &session, category).await?;
                session.compacted = loss == Loss::Compaction;
                if loss == Loss::Reset && session.ended_at.is_none() {
                    (session.ended_at, session.end_reason) = (Some(self.clock.now()), Some("reset".to_owned()));
                }
                db.save_session(&session).await?;
            }
            Ok(())
        };
        self.store.write(Lock::LookedUp, write).await?;
        self.log
            .write(Level::Info, &format!("{category}: {}", text::count(stored, "unseen message", "unseen messages")));
        Ok(())
    }

    pub async fn touch(&self, session: &str, caller: Option<Caller>) -> Result<()> {
        let access = caller.map(|caller| self.settings.access(caller)).transpose()?;
        let write = async |db: Db<'_>| {
            let scope = match access.as_ref().map(Access::home) {
                Some(Some(home)) => Some(db.find_scope(home).await?.unwrap_or(ScopeId::NONE)),
                Some(None) => return Ok(()),
                None => None,
            };
            db.touch_session(scope, session, self.clock.now()).await
        };
        self.store.write(Lock::None, write).await
    }

    /// A subagent gets a session of its own under its requester's, which ends with the outcome.
    pub async fn subagent(
        &self,
        child: &str,
        parent: &str,
        caller: Option<Caller>,
        outcome: Option<String>,
    ) -> Result<()> {
        if self.settings.config.namespace.subagent_policy == SubagentPolicy::Skip {
            return Ok(());
        }
        let access = self.settings.access(caller.unwrap_or_default())?;
        let write = async |db: Db<'_>| {
            if let Some(home) = access.home().filter(|_| outcome.is_none()) {
                let scope = db.ensure_scope(home).await?;
                let mut session = db.open_session(scope, child, self.clock.now()).await?;
                session.parent = Some(db.open_session(scope, parent, self.clock.now()).await?.id);
                db.save_session(&session).await?;
            }
            match &outcome {
                Some(outcome) => db.end_subagent(child, &text::clip(outcome, 40), self.clock.now()).await,
                None => Ok(()),
            }
        };
        self.store.write(Lock::LookedUp, write).await
    }

    pub async fn session_started(&self, session: &str) -> Result<()> {
        let now = self.clock.now();
        let start = async |db: Db<'_>| match db.has_open_session(session).await? {
            true => db.touch_session(None, session, now).await,
            false => db.open_session(ScopeId::NONE, session, now).await.map(drop),
        };
        self.store.write(Lock::Store, start).await
    }

    pub async fn session_ended(&self, session: &str, reason: &str) -> Result<()> {
        let now = self.clock.now();
        self.store.write(Lock::LookedUp, async |db| db.end_sessions(session, &text::clip(reason, 40), now).await).await
    }

    /// Keeps a call's time for the web page, which may run in another process. Nobody waits for this.
    pub async fn keep_timing(&self, timing: &Timing, caller: Option<Caller>) {
        let access = caller.and_then(|caller| self.settings.access(caller).ok());
        let write = async |db: Db<'_>| {
            let scope = db.find_scopes(&Vec::from_iter(access.as_ref().and_then(Access::home))).await?.pop();
            db.add_timing(scope.unwrap_or(ScopeId::NONE), timing, self.clock.now()).await
        };
        if let Err(error) = self.store.note(Lock::None, write).await {
            self.log.write(Level::Info, &format!("a tool's latency was not kept: {error}"));
        }
    }
}
