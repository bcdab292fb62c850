//! What the engine does for the host's hooks, once the gate has said who is speaking.

pub mod supplement;

use crate::{
    Engine, Result,
    exchange::transcripts::{history::Transcript, live::Loss, message, underway::Phase},
    memory::{
        recall::{Query, agenda, block},
        remember::Said,
    },
    model::{authorship, ports::Millis, records::latency::Timing, scope::Caller, time},
};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use supplement::Lookup;

/// The payload of each is the hook's `messages`, if it has any.
#[derive(Deserialize, Serialize)]
pub enum HostEvent {
    Recall { session: String, caller: Caller, prompt: String, prompt_id: Option<String>, asked_at: Millis },
    TurnBegan { session: String, caller: Caller, said: Vec<Said> },
    TurnEnded(Transcript),
    Rescue(Transcript, Loss),
    Activity { session: String, caller: Option<Caller>, timing: Option<Timing> },
    Timed(Timing, Caller),
    Heartbeat { caller: Caller },
    Supplement(Lookup),
    SessionStarted { session: String },
    SessionEnded { session: String, reason: String },
    Subagent { child: String, parent: String, caller: Option<Caller>, outcome: Option<String> },
}

/// While the database is away, status says so, and no hook has anything to add.
pub async fn answer(engine: &Engine, event: HostEvent, payload: &str) -> Result<Value> {
    engine.upkeep().unless_away(handle(engine, event, payload).await)
}

async fn heartbeat(engine: &Engine, caller: Caller) -> Result<Value> {
    let (now, zone) = (engine.now(), &engine.settings().zone);
    let due = engine.agenda().newly_due(&engine.access(caller)?, now).await?;
    if due.is_empty() {
        return Ok(Value::Null);
    }
    let lines = due.into_iter().map(|entry| block::entry(&agenda::hit(entry, time::date(now, zone)), zone));
    let heading = "Due within a day. You are told of each only once:".to_owned();
    Ok(json!({ "prependContext": block::wrap([heading].into_iter().chain(lines)) }))
}

async fn handle(engine: &Engine, event: HostEvent, payload: &str) -> Result<Value> {
    match event {
        HostEvent::Recall { session, caller, prompt, prompt_id, asked_at } => {
            let messages = message::read(payload);
            let given_before = &message::blocks_in_view(&messages);
            let mut in_context = message::ids_in_view(&messages, engine.screen());
            in_context.extend(prompt_id);
            let prompt = authorship::split(&prompt).own;
            let (access, limit) = (engine.access(caller)?, engine.settings().config.recall_limit);
            let query = Query::new(&prompt, &access, engine.now(), limit);
            let recall = engine
                .recall()
                .for_turn(Query { session: Some(&session), in_context: &in_context, given_before, ..query }, asked_at);
            let block = engine.transcripts().during(Phase::Recall, &session, recall).await?.render();
            return Ok(if block.is_empty() { Value::Null } else { json!({ "prependContext": block }) });
        }
        HostEvent::TurnBegan { session, caller, said } => {
            let began = engine.transcripts().turn_began(&session, engine.access(caller)?, &said);
            engine.transcripts().during(Phase::Beginning, &session, began).await?
        }
        HostEvent::TurnEnded(transcript) => {
            if engine.transcripts().turn_ended(&transcript, payload).await? {
                engine.upkeep().work_in_hook().await?;
            }
        }
        HostEvent::Rescue(transcript, loss) => engine.transcripts().rescue(&transcript, payload, loss).await?,
        HostEvent::Supplement(lookup) => return supplement::supplement(engine, lookup).await,
        HostEvent::Activity { session, caller, timing } => {
            engine.transcripts().touch(&session, caller.clone()).await?;
            if let Some(timing) = timing {
                engine.transcripts().keep_timing(&timing, caller).await;
            }
        }
        HostEvent::Heartbeat { caller } => return heartbeat(engine, caller).await,
        HostEvent::Timed(timing, caller) => engine.transcripts().keep_timing(&timing, Some(caller)).await,
        HostEvent::SessionStarted { session } => engine.transcripts().session_started(&session).await?,
        HostEvent::SessionEnded { session, reason } => engine.transcripts().session_ended(&session, &reason).await?,
        HostEvent::Subagent { child, parent, caller, outcome } => {
            engine.transcripts().subagent(&child, &parent, caller, outcome).await?
        }
    }
    Ok(Value::Null)
}
