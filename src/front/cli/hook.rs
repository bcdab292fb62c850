//! `hook`: recall and capture for Claude Code.

use super::{Reply, grammar::Hook};
use crate::{
    Engine, Error, Result,
    exchange::transcripts::{
        claude_code,
        history::Transcript,
        message::{self, HostMessage},
    },
    front::host::{self, HostEvent},
    model::{id, json, ports::Millis, scope::Caller, time::SECOND, visible},
};
use serde::Deserialize;
use serde_json::{Value, json};

/// Claude Code shows the model only a preview of more than 10,000 characters.
pub const MOST_TOKENS: u64 = 2_400;
/// The prompt waits for this write. If it is given up, the end of the turn makes up for it.
const STORING: Millis = 2 * SECOND;

#[derive(Deserialize)]
struct Event {
    hook_event_name: String,
    session_id: String,
    transcript_path: Option<String>,
    prompt_id: Option<String>,
    /// Only within a subagent.
    agent_id: Option<String>,
    prompt: Option<String>,
    /// Who wrote the prompt.
    source: Option<String>,
    last_assistant_message: Option<String>,
}

impl Event {
    fn session(&self) -> String {
        format!("claude-code:{}", self.session_id)
    }

    fn messages(&self, engine: &Engine) -> Result<Vec<Value>> {
        let path = self.transcript_path.as_deref().filter(|path| !path.is_empty());
        path.map_or(Ok(Vec::new()), |path| claude_code::read(engine.files(), path))
    }
}

fn as_hosts(message: &Value) -> HostMessage {
    HostMessage::deserialize(message).unwrap_or_default()
}

/// Gives the block for a prompt, and stores that.
async fn prompted(engine: &Engine, caller: Caller, event: &Event, by_meaning: bool) -> Result<Value> {
    let prompt = event.prompt.clone().ok_or_else(|| Error::input("a UserPromptSubmit event needs a `prompt`"))?;
    let said = as_hosts(&claude_code::prompt(&prompt, event.prompt_id.as_deref())).said(engine.screen(), engine.now());
    let (session, is_typed) = (event.session(), event.source.as_deref().is_none_or(|by| ["user", "sdk"].contains(&by)));
    if !is_typed || claude_code::is_machines(&prompt) || message::is_command(&prompt) {
        return engine.remember().never_store(vec![id::digest(&session, &said.id)]).await.map(|()| Value::Null);
    }
    let mut reply = Value::Null;
    if engine.settings().config.auto_recall {
        engine.recall().warm_up();
        if by_meaning {
            engine.vectors().borrow_model().await?;
        }
        let (history, prompt_id) = (json!(event.messages(engine)?).to_string(), Some(said.id.clone()));
        let recall = HostEvent::Recall {
            session: session.clone(),
            caller: caller.clone(),
            prompt,
            prompt_id,
            asked_at: engine.now(),
        };
        reply = host::answer(engine, recall, &history).await?;
    }
    let began = host::answer(engine, HostEvent::TurnBegan { session, caller, said: vec![said] }, "");
    engine.upkeep().report(engine.clock().within(STORING, "the store", began).await);
    Ok(reply["prependContext"].take())
}

/// Stores the turn that has ended.
async fn stopped(engine: &Engine, caller: Caller, event: &Event) -> Result<()> {
    let mut turn = event.messages(engine)?;
    turn.drain(..turn.iter().rposition(|message| message["role"] == "user").unwrap_or(turn.len()));
    // The transcript is written a little later than things happen.
    let is_other = |id: &str| event.prompt_id.as_ref().is_some_and(|own| own != id);
    if turn.first().is_none_or(|prompt| prompt["idempotencyKey"].as_str().is_some_and(is_other)) {
        turn = vec![claude_code::prompt("", None)];
    }
    if !turn[0]["provenance"].is_null() {
        return Ok(());
    }
    turn[0]["idempotencyKey"] = event.prompt_id.clone().into();
    turn.extend(event.last_assistant_message.as_deref().map(|text| claude_code::answer(text.into())));
    let (session, access) = (event.session(), engine.access(caller.clone())?);
    if let Some(home) = access.home() {
        engine.remember().note_recalled(home, &session, &message::blocks_in_view(&[as_hosts(&turn[0])]));
    }
    let transcript = Transcript { session, place: caller.clone(), caller: Some(caller), ..Transcript::default() };
    engine.transcripts().turn_ended(&transcript, &json!(turn).to_string()).await?;
    engine.upkeep().finish_work().await
}

pub async fn run(engine: &Engine, hook: &Hook) -> Result<Reply> {
    let event: Event =
        json::read(hook.input.trim_start_matches('\u{feff}')).map_err(|error| error.at("standard input"))?;
    let block = match event.hook_event_name.as_str() {
        _ if event.agent_id.is_some() => Value::Null,
        "UserPromptSubmit" => prompted(engine, hook.whose.caller(), &event, !hook.keywords).await?,
        "Stop" => stopped(engine, hook.whose.caller(), &event).await.map(|()| Value::Null)?,
        _ => Value::Null,
    };
    if block.is_null() {
        return Ok(Reply::new(Vec::new(), json!({})));
    }
    let output =
        json!({ "hookSpecificOutput": { "hookEventName": event.hook_event_name, "additionalContext": block } });
    Ok(Reply::new(vec![visible::json(output.clone()).to_string()], output))
}
