//! What the gate does on each of the host's hooks.

use super::{
    events::{HostEvent, Loss},
    gate::{Gate, Purpose, Step},
    history::Transcript,
    identity::{self, Context},
    transcript::HostMessage,
};
use crate::{
    api::Request,
    limits,
    ports::{Level, Millis},
    scope::Mode,
    screen,
};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

macro_rules! hooks {
    ($($variant:ident = $name:literal),* $(,)?) => {
        #[derive(Clone, Copy, Deserialize, Eq, PartialEq, Serialize)]
        pub enum Hook { $(#[serde(rename = $name)] $variant),* }

        impl Hook {
            pub const ALL: &[Hook] = &[$(Self::$variant),*];

            pub fn name(self) -> &'static str {
                match self { $(Self::$variant => $name),* }
            }
        }
    };
}

hooks! {
    MessageWrite = "before_message_write",
    ToolResult = "tool_result_persist",
    MessageSending = "message_sending",
    MessageReceived = "message_received",
    PromptBuild = "before_prompt_build",
    AgentStart = "before_agent_start",
    AgentEnd = "agent_end",
    BeforeToolCall = "before_tool_call",
    AfterToolCall = "after_tool_call",
    SessionStart = "session_start",
    SessionEnd = "session_end",
    Compaction = "before_compaction",
    Reset = "before_reset",
    SubagentSpawned = "subagent_spawned",
    SubagentEnded = "subagent_ended",
}

/// The first release on which we saw `before_agent_start` refused, with a warning in the user's log.
const WITHOUT_AGENT_START: [u32; 3] = [2026, 9, 6];

impl Hook {
    /// The host takes no promise from these, only a changed message.
    pub fn rewrites(self) -> bool {
        matches!(self, Self::MessageWrite | Self::ToolResult)
    }

    pub fn exists_in(self, host_version: &str) -> bool {
        let version: Vec<u32> = host_version.split(['.', '-']).map_while(|part| part.parse().ok()).collect();
        self != Self::AgentStart || version[..] < WITHOUT_AGENT_START[..]
    }
}

fn text(value: &Value) -> String {
    value.as_str().unwrap_or_default().to_owned()
}

/// The reply to `message_sending` for a text that could not be screened.
pub fn withheld() -> Value {
    json!({ "content": screen::UNSCREENED })
}

fn aside(event: HostEvent) -> Step {
    Step { aside: Some(Request::Host(event)), ..Step::default() }
}

impl Gate {
    pub(super) fn hook(&mut self, hook: Hook, event: Value, context: &Context, now: f64) -> Step {
        let ask = |event| Step::ask(Request::Host(event), Purpose::Hook(hook), now);
        let session =
            Some(context.key().to_owned()).filter(|key| !key.is_empty()).unwrap_or_else(|| text(&event["sessionKey"]));
        let place = identity::place(&session, context.agent_id.as_deref());
        match hook {
            Hook::MessageWrite | Hook::ToolResult => self.message_written(hook, &event["message"], context, now),
            Hook::MessageSending => self.message_sending(&event),
            Hook::MessageReceived => self.message_received(&event, context),
            Hook::PromptBuild | Hook::AgentStart => self.turn_begins(hook, &event, context, now),
            Hook::AgentEnd => {
                let caller = self.speakers.end_turn(context, &self.settings);
                let transcript = Transcript { caller: Some(caller), ..self.transcript(&session, context) };
                Step { lends_model: true, ..ask(HostEvent::TurnEnded(transcript)) }
            }
            Hook::Compaction | Hook::Reset if !self.settings.sees_conversations() => Step::default(),
            Hook::Compaction => ask(HostEvent::Rescue(self.transcript(&session, context), Loss::Compaction)),
            Hook::Reset => ask(HostEvent::Rescue(self.transcript(&session, context), Loss::Reset)),
            Hook::BeforeToolCall => {
                self.metrics.tool_started(&text(&event["toolCallId"]), now);
                Step::default()
            }
            Hook::AfterToolCall => self.tool_ended(&event, session, now),
            Hook::SessionStart if place.mode != Mode::Person => Step::default(),
            Hook::SessionStart => ask(HostEvent::SessionStarted { session }),
            // A restart does not end a conversation.
            Hook::SessionEnd if ["shutdown", "restart"].contains(&text(&event["reason"]).as_str()) => Step::default(),
            Hook::SessionEnd => ask(HostEvent::SessionEnded { session, reason: text(&event["reason"]) }),
            Hook::SubagentSpawned | Hook::SubagentEnded => self.subagent(hook, &event, context, now),
        }
    }

    /// Of an event that is past the limit we see only a part. That tells who speaks, but cannot be screened for the rest.
    pub(super) fn oversized_hook(&mut self, hook: Hook, event: Value, context: &Context, now: f64) -> Step {
        let redaction = &self.settings.config.redaction;
        let masks = hook.rewrites() && redaction.transcript;
        let withholds = hook == Hook::MessageSending && redaction.outgoing;
        let step = self.hook(hook, event, context, now);
        if !masks && !withholds {
            return step;
        }
        let logged =
            self.log(Level::Warn, &format!("{} masked a message: {}", hook.name(), limits::EVENT.refusal()), now);
        Step { masks, reply: if withholds { withheld() } else { Value::Null }, ..logged }
    }

    fn transcript(&mut self, session: &str, context: &Context) -> Transcript {
        let chat = self.speakers.chat(session);
        Transcript {
            session: session.to_owned(),
            place: identity::place(session, context.agent_id.as_deref()),
            caller: chat.turn.clone(),
            known: chat.known(),
            waiting: chat.waiting(),
        }
    }

    fn message_written(&mut self, hook: Hook, raw: &Value, context: &Context, now: f64) -> Step {
        let message = HostMessage::deserialize(raw).unwrap_or_default();
        let place = identity::place(context.key(), context.agent_id.as_deref());
        if let Some(caller) =
            message.caller(&place).filter(|_| message.role == "user" && self.settings.sees_conversations())
        {
            let channel = raw["__openclaw"]["transport"]["channel"].as_str();
            self.speakers.note_arrival(context.key(), channel, caller, message.said(&self.screen, now as Millis));
        }
        if let Some(output) = message.tool_output().filter(|_| hook == Hook::ToolResult) {
            self.speakers.chat(context.key()).add_tool_output(&output);
        }
        if !self.settings.config.redaction.transcript {
            return Step::default();
        }
        match self.screen.message(raw) {
            Some(patches) => Step { patches, ..Step::default() },
            None => {
                let line = format!("{} masked a message: it holds too many secrets to list", hook.name());
                Step { masks: true, ..self.log(Level::Warn, &line, now) }
            }
        }
    }

    fn message_sending(&self, event: &Value) -> Step {
        let content = event["content"].as_str().filter(|_| self.settings.config.redaction.outgoing);
        match content.map(|content| self.screen.text(content)) {
            Some(std::borrow::Cow::Owned(content)) => Step::reply(json!({ "content": content })),
            _ => Step::default(),
        }
    }

    fn message_received(&mut self, event: &Value, context: &Context) -> Step {
        self.speakers.note_address(&text(&event["from"]));
        let context = context.of_message(event);
        aside(HostEvent::Activity {
            session: context.key().to_owned(),
            caller: context.sender().is_some().then(|| self.speakers.identify(&context, &self.settings)),
            timing: None,
        })
    }

    fn turn_begins(&mut self, hook: Hook, event: &Value, context: &Context, now: f64) -> Step {
        // A host that has both hooks fires both for one turn; the first one answers.
        let prompt = event["currentUserMessage"].as_str().map_or_else(|| text(&event["prompt"]), str::to_owned);
        let chat = self.speakers.chat(context.key());
        if chat.is_second_hook(hook, &prompt) {
            return Step::default();
        }
        let caller = self.speakers.identify(context, &self.settings);
        self.speakers.note_turn(context, &caller);
        let chat = self.speakers.chat(context.key());
        let said = chat.begin_turn(&caller, &prompt);
        let (session, prompt_id) = (context.key().to_owned(), chat.prompt.as_ref().map(|(id, _)| id.clone()));
        // Stored now and not only when the turn ends, which a crash or an overflow may prevent.
        let began = aside(HostEvent::TurnBegan { session: session.clone(), caller: caller.clone(), said });
        if !self.settings.config.auto_recall {
            return began;
        }
        let deadline = self.settings.config.recall.deadline_ms;
        let prompt = crate::text::ends(prompt, limits::MESSAGE.most / 2);
        let recall = HostEvent::Recall { session, caller, prompt, prompt_id, asked_at: now as Millis };
        Step {
            aside: began.aside,
            deadline_ms: Some(deadline),
            ..Step::ask(Request::Host(recall), Purpose::Hook(hook), now)
        }
    }

    fn tool_ended(&mut self, event: &Value, session: String, now: f64) -> Step {
        let signs = [&event["error"], &event["result"]["isError"], &event["result"]["details"]["error"]];
        let ok = signs.iter().all(|sign| sign.is_null() || **sign == false)
            && event["result"]["details"]["status"] != "error";
        let tool = text(&event["toolName"]);
        let timing = self.metrics.tool_ended(
            &self.screen.text(&tool),
            &text(&event["toolCallId"]),
            event["durationMs"].as_f64(),
            ok,
            now,
        );
        aside(HostEvent::Activity { caller: self.speakers.chat(&session).turn.clone(), session, timing })
    }

    fn subagent(&mut self, hook: Hook, event: &Value, context: &Context, now: f64) -> Step {
        let named = [&event["childSessionKey"], &event["targetSessionKey"]].into_iter().find_map(Value::as_str);
        let (Some(child), Some(parent)) =
            (named.or(context.child_session_key.as_deref()), &context.requester_session_key)
        else {
            return Step::default();
        };
        let outcome = (hook == Hook::SubagentEnded).then(|| event["outcome"].as_str().unwrap_or("ended").to_owned());
        if outcome.is_none() {
            self.speakers.chat(child).requester = self.speakers.chat(parent).turn.clone();
        }
        self.log(
            Level::Info,
            &format!("subagent {}", outcome.as_deref().map_or("started".to_owned(), |how| format!("ended: {how}"))),
            now,
        );
        let caller = self.speakers.chat(child).requester.clone();
        let event = HostEvent::Subagent { child: child.to_owned(), parent: parent.clone(), caller, outcome };
        Step::ask(Request::Host(event), Purpose::Hook(hook), now)
    }
}
