//! Reading, listing, resuming and deleting sessions.

use super::{Method, access_or_owner};
use crate::{
    Engine, Result,
    model::{
        limits,
        records::{message::Message, session::Summary},
        scope::Caller,
        time,
    },
};
use language::text;
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::{Value, json};

const PREVIEW_CHARS: usize = 120;

fn describe(message: &Message) -> Value {
    let fields = [
        ("id", json!(message.source)),
        ("role", json!(message.role)),
        ("text", json!(message.text)),
        ("time", json!(time::iso(message.said_at))),
        ("speaker", json!(message.speaker)),
        ("toolCalls", json!(message.tool_calls.as_ref().map(|calls| &calls.0))),
        ("toolCallId", json!(message.tool_call_id)),
    ];
    fields.into_iter().filter(|(_, value)| !value.is_null()).collect()
}

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Recent {
    session: String,
    #[schemars(range(min = 1))]
    max_tokens: u64,
    /// ISO 8601: when the chat goes on. If given, a silence of four hours before it is a gap too.
    #[schemars(extend("type" = ["string", "number"]))]
    now: Option<Value>,
    caller: Option<Caller>,
}

/// A number too large for this machine is past every limit.
fn size(number: u64) -> usize {
    number.try_into().unwrap_or(usize::MAX)
}

impl Method for Recent {
    async fn run(self, engine: &Engine) -> Result<Value> {
        let now = self.now.map(|now| time::parse(&now, &engine.settings().zone)).transpose()?;
        let access = access_or_owner(engine, self.caller)?;
        Ok(engine
            .sessions()
            .recent(&access, &self.session, size(self.max_tokens), now)
            .await?
            .iter()
            .map(describe)
            .collect())
    }
}

#[derive(Deserialize, JsonSchema)]
pub struct List {
    /// 50 by default.
    #[schemars(range(min = 0))]
    limit: Option<u64>,
    caller: Option<Caller>,
}

impl Method for List {
    async fn run(self, engine: &Engine) -> Result<Value> {
        let limit = self.limit.map_or(50, size);
        limits::SESSIONS.check(limit)?;
        let describe = |chat: Summary| {
            json!({
                "session": chat.key,
                "preview": text::clip(&text::one_line(&chat.opening), PREVIEW_CHARS),
                "messageCount": chat.messages,
                "userMessageCount": chat.user_messages,
                "firstMessageAt": time::iso(chat.first_at),
                "lastMessageAt": time::iso(chat.last_at),
            })
        };
        let access = access_or_owner(engine, self.caller)?;
        Ok(engine.sessions().list(&access, limit).await?.into_iter().map(describe).collect())
    }
}

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Resume {
    session: String,
    /// 8,000 by default.
    #[schemars(range(min = 1))]
    max_tokens: Option<u64>,
    caller: Option<Caller>,
}

impl Method for Resume {
    async fn run(self, engine: &Engine) -> Result<Value> {
        let (access, max_tokens) = (access_or_owner(engine, self.caller)?, self.max_tokens.map_or(8_000, size));
        Ok(engine.sessions().resume(&access, &self.session, max_tokens).await?.iter().map(describe).collect())
    }
}

#[derive(Deserialize, JsonSchema)]
pub struct Delete {
    session: String,
    caller: Option<Caller>,
}

impl Method for Delete {
    async fn run(self, engine: &Engine) -> Result<Value> {
        Ok(json!(engine.sessions().delete(&access_or_owner(engine, self.caller)?, &self.session).await?))
    }
}
