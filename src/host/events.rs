//! What the engine does for the host's hooks, once the gate has said who is speaking.

use super::{history::Transcript, supplement::Lookup, transcript, underway::Phase};
use crate::{
    Engine, Result,
    config::SubagentPolicy,
    ports::{Level, Millis},
    recall::Query,
    remember::Said,
    scope::{Access, Caller, Mode, Skip},
    store::{Db, latency::Timing, scopes::ScopeId},
    text::{self, envelope},
};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

/// The payload of each is the hook's `messages`, if it has any.
#[derive(Deserialize, Serialize)]
pub enum HostEvent {
    Recall { session: String, caller: Caller, prompt: String, prompt_id: Option<String>, asked_at: Millis },
    TurnBegan { session: String, caller: Caller, said: Vec<Said> },
    TurnEnded(Transcript),
    Rescue(Transcript, Loss),
    Activity { session: String, caller: Option<Caller>, timing: Option<Timing> },
    Timed(Timing),
    Supplement(Lookup),
    SessionStarted { session: String },
    SessionEnded { session: String, reason: String },
    Subagent { child: String, parent: String, caller: Option<Caller>, outcome: Option<String> },
}

/// How a chat is about to lose its context.
#[derive(Clone, Copy, Deserialize, Eq, PartialEq, Serialize)]
pub enum Loss {
    Compaction,
    Reset,
}

/// The start and the end of a prompt carry its question; the middle of a long one is pasted material.
fn gist(prompt: &str) -> String {
    text::ends(envelope::unwrap(prompt).text, 2_000)
}

impl Engine {
    /// While the database is away, status says so, and no hook has anything to add.
    pub(crate) async fn host_event(&self, event: HostEvent, payload: &str) -> Result<Value> {
        self.unless_away(self.handle_event(event, payload).await)
    }

    async fn handle_event(&self, event: HostEvent, payload: &str) -> Result<Value> {
        let now = self.now();
        match event {
            HostEvent::Recall { session, caller, prompt, prompt_id, asked_at } => {
                let mut in_context: Vec<String> =
                    transcript::read(payload).iter().map(|m| m.id(&self.screen)).collect();
                in_context.extend(prompt_id);
                let prompt = gist(&prompt);
                let inject = self.inject(&session, self.access(caller)?, &prompt, &in_context, asked_at);
                return self.during(Phase::Recall, &session, inject).await;
            }
            HostEvent::TurnBegan { session, caller, said } => {
                self.during(Phase::Beginning, &session, self.turn_began(&session, self.access(caller)?, &said)).await?
            }
            HostEvent::TurnEnded(transcript) => self.turn_ended(&transcript, payload).await?,
            HostEvent::Rescue(transcript, loss) => self.rescue(&transcript, payload, loss).await?,
            HostEvent::Supplement(lookup) => return self.supplement(lookup).await,
            HostEvent::Activity { session, caller, timing } => {
                self.touch(&session, caller).await?;
                if let Some(timing) = timing {
                    self.keep_timing(&timing).await;
                }
            }
            HostEvent::Timed(timing) => self.keep_timing(&timing).await,
            HostEvent::SessionStarted { session } => {
                let start = async |db: Db<'_>| match db.has_open_session(&session).await? {
                    true => db.touch_session(None, &session, now).await,
                    false => db.open_session(ScopeId::NONE, &session, now).await.map(drop),
                };
                self.store.write(start).await?;
            }
            HostEvent::SessionEnded { session, reason } => {
                self.store.write(async |db| db.end_sessions(&session, &text::clip(&reason, 40), now).await).await?;
            }
            HostEvent::Subagent { child, parent, caller, outcome } => {
                self.subagent(&child, &parent, caller, outcome).await?
            }
        }
        Ok(Value::Null)
    }

    async fn inject(
        &self,
        session: &str,
        access: Access,
        prompt: &str,
        in_context: &[String],
        asked_at: Millis,
    ) -> Result<Value> {
        if !access.recalls() || (access.caller.mode == Mode::Person && envelope::is_host_prompt(prompt)) {
            return Ok(Value::Null);
        }
        let began = self.now();
        let query = Query::new(prompt, &access, began, self.settings.config.recall_limit);
        // Read first of all, as the turn's own write marks them as asked.
        let questions = match self.asks() {
            true => self.store.read(async |db| self.to_ask(db, &access).await).await?,
            false => Vec::new(),
        };
        let recalled = self.recall(Query { session: Some(session), in_context, ..query }, asked_at).await?;
        let entries = text::count(recalled.hits.len(), "entry", "entries");
        self.log.write(Level::Info, &format!("recall: {entries}, {} ms", self.now() - began));
        let block = self.with_questions(recalled.text, &questions);
        Ok(if block.is_empty() { Value::Null } else { json!({ "prependContext": block }) })
    }

    async fn turn_began(&self, session: &str, access: Access, said: &[Said]) -> Result<()> {
        let Ok(scope) = access.captures() else { return Ok(()) };
        let begin = async |db: Db<'_>| {
            let scope = db.ensure_scope(scope).await?;
            db.open_session(scope, session, self.now()).await?;
            self.note_asked(db, &access).await?;
            db.clear_compacted(scope, session).await
        };
        self.after(Phase::Recall, session).await;
        self.unless_spooling(self.store.write(begin)).await?;
        if self.settings.captures() {
            self.capture(&access, session, said).await?;
        }
        Ok(())
    }

    async fn turn_ended(&self, transcript: &Transcript, payload: &str) -> Result<()> {
        let access = self.access(transcript.caller.clone().unwrap_or_default())?;
        match self.capture_scope(&access) {
            Ok(_) => {
                let stored = self.catch_up(transcript, payload, true).await?;
                self.log.write(
                    Level::Info,
                    &format!("capture: {} at the end of a turn", text::count(stored, "message", "messages")),
                );
                self.work_in_hook().await
            }
            Err(skip) => {
                self.log.write(Level::Info, &format!("capture: skipped a turn ({})", skip.label()));
                if transcript.place.mode == Mode::Person && skip != Skip::CaptureOff {
                    self.pass_over(transcript, payload).await?;
                }
                self.count_skip(skip).await
            }
        }
    }

    async fn rescue(&self, transcript: &Transcript, payload: &str, loss: Loss) -> Result<()> {
        if !self.settings.captures() {
            return Ok(());
        }
        let stored = self.catch_up(transcript, payload, false).await?;
        let category = if loss == Loss::Compaction { "compaction-rescue" } else { "session-reset-rescue" };
        let write = async |db: Db<'_>| {
            for mut session in db.last_sessions(&transcript.session).await? {
                self.rescue_answers(db, &session, category).await?;
                session.compacted = loss == Loss::Compaction;
                if loss == Loss::Reset && session.ended_at.is_none() {
                    (session.ended_at, session.end_reason) = (Some(self.now()), Some("reset".to_owned()));
                }
                db.save_session(&session).await?;
            }
            Ok(())
        };
        self.store.write(write).await?;
        self.log
            .write(Level::Info, &format!("{category}: {}", text::count(stored, "unseen message", "unseen messages")));
        Ok(())
    }

    async fn touch(&self, session: &str, caller: Option<Caller>) -> Result<()> {
        let access = caller.map(|caller| self.access(caller)).transpose()?;
        let write = async |db: Db<'_>| {
            let scope = match access.as_ref().map(Access::home) {
                Some(Some(home)) => Some(db.find_scope(home).await?.unwrap_or(ScopeId::NONE)),
                Some(None) => return Ok(()),
                None => None,
            };
            db.touch_session(scope, session, self.now()).await
        };
        self.store.write(write).await
    }

    /// A subagent gets a session of its own under its requester's, which ends with the outcome.
    async fn subagent(&self, child: &str, parent: &str, caller: Option<Caller>, outcome: Option<String>) -> Result<()> {
        if self.settings.config.namespace.subagent_policy == SubagentPolicy::Skip {
            return Ok(());
        }
        let access = self.access(caller.unwrap_or_default())?;
        let write = async |db: Db<'_>| {
            if let Some(home) = access.home().filter(|_| outcome.is_none()) {
                let scope = db.ensure_scope(home).await?;
                let mut session = db.open_session(scope, child, self.now()).await?;
                session.parent = Some(db.open_session(scope, parent, self.now()).await?.id);
                db.save_session(&session).await?;
            }
            match &outcome {
                Some(outcome) => db.end_subagent(child, &text::clip(outcome, 40), self.now()).await,
                None => Ok(()),
            }
        };
        self.store.write(write).await
    }
}
