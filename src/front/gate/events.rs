//! What the gate does on each of the host's hooks.

use super::{
    Gate,
    hooks::{Hook, withheld},
    inbound::Inbound,
    step::{Purpose, Step},
};
use crate::{
    exchange::transcripts::{
        history::Transcript,
        identity::{self, Context},
        live::Loss,
        message::{self, HostMessage},
    },
    front::{host::HostEvent, protocol::Request},
    model::{
        authorship, json, limits,
        ports::{Level, Millis},
        scope::{Caller, Mode},
    },
};
use serde::Deserialize;
use serde_json::{Value, json};

fn text(value: &Value) -> String {
    value.as_str().unwrap_or_default().to_owned()
}

fn background(event: HostEvent) -> Step {
    Step { background: Some(Request::Host(event)), ..Step::default() }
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
            Hook::Dispatch => {
                self.speakers.rooms.note_inbound(&Inbound::deserialize(&event).unwrap_or_default());
                Step::default()
            }
            Hook::PromptBuild | Hook::AgentStart => self.turn_begins(hook, &event, context, now),
            Hook::Heartbeat => self.heartbeat(&session, context, now),
            Hook::AgentEnd => {
                let caller = self.speakers.end_turn(context, &self.settings);
                let chat = self.speakers.chat(&session);
                let witnessed =
                    if chat.speaker().as_ref() == Some(&caller) { chat.witnessed() } else { Default::default() };
                let transcript = Transcript { caller: Some(caller), witnessed, ..self.transcript(&session, context) };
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

    /// An event past the limit arrives abridged. That shows who speaks, but its text cannot be screened.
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
        let place = identity::place(session, context.agent_id.as_deref());
        let place = self.speakers.rooms.locate(place, &Context::default(), &self.settings);
        let chat = self.speakers.chat(session);
        Transcript {
            session: session.to_owned(),
            place,
            witnessed: Default::default(),
            caller: chat.speaker(),
            known: chat.known(),
            waiting: chat.waiting(),
        }
    }

    fn message_written(&mut self, hook: Hook, raw: &Value, context: &Context, now: f64) -> Step {
        let message = HostMessage::deserialize(raw).unwrap_or_default();
        let place = identity::place(context.key(), context.agent_id.as_deref());
        let place = self.speakers.rooms.locate(place, &Context::default(), &self.settings);
        if let Some(caller) =
            message.caller(&place).filter(|_| message.role == "user" && self.settings.sees_conversations())
        {
            let (channel, mut said) = (message.transport("channel"), message.said(&self.screen, now as Millis));
            let (sender, id) = (caller.sender.as_deref().unwrap_or_default(), message.transport("messageId"));
            let from =
                channel.zip(id).and_then(|(channel, id)| self.speakers.rooms.forwarded_from(channel, sender, id));
            if let Some(from) = from {
                said.text = authorship::forwarded(&from, &said.text);
            }
            self.speakers.note_arrival(context.key(), channel, caller, said);
        }
        if let Some(output) = message.tool_output(&self.settings.own_tools).filter(|_| hook == Hook::ToolResult) {
            let chat = self.speakers.chat(context.key());
            // The receipt for a message only repeats what the assistant sent.
            if !message.tool_call_id.as_deref().is_some_and(|id| chat.has_call(id)) {
                chat.add_tool_output(&output);
            }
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
            Some(std::borrow::Cow::Owned(content)) => Step { reply: json!({ "content": content }), ..Step::default() },
            _ => Step::default(),
        }
    }

    fn message_received(&mut self, event: &Value, context: &Context) -> Step {
        let context = context.of_message(event);
        self.speakers.rooms.note_received(&context, json::name(&event["threadId"]).ok().flatten().as_deref());
        background(HostEvent::Activity {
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
        let (session, prompt_id) = (context.key().to_owned(), chat.prompt_id());
        // Stored now and not only when the turn ends, which a crash or an overflow may prevent.
        let began = background(HostEvent::TurnBegan { session: session.clone(), caller: caller.clone(), said });
        if !self.settings.config.auto_recall {
            return began;
        }
        let deadline = self.settings.config.recall.deadline_ms;
        let prompt = language::text::ends(prompt, limits::MESSAGE.most / 2);
        let recall = HostEvent::Recall { session, caller, prompt, prompt_id, asked_at: now as Millis };
        Step {
            background: began.background,
            deadline_ms: Some(deadline),
            ..Step::ask(Request::Host(recall), Purpose::Hook(hook), now)
        }
    }

    /// A heartbeat has no speaker. It is the owner's if both its session and the chat that hears it are theirs alone.
    fn heartbeat(&mut self, session: &str, context: &Context, now: f64) -> Step {
        let (caller, channel) = (self.speakers.identify(context, &self.settings), context.channel());
        // A chat with the owner's own id is no group, whatever doubt there is of others.
        let caller = Caller { group: identity::place(session, context.agent_id.as_deref()).group, ..caller };
        let owners = self.settings.host.as_ref().map_or(&[][..], |host| &host.owners);
        let is_owners =
            |channel: &str, chat: &str| identity::is_listed(owners, channel, chat.rsplit(':').next().unwrap_or(chat));
        let is_heard_alone = identity::is_undelivered(channel)
            || channel.zip(context.chat()).is_some_and(|(channel, chat)| is_owners(channel, chat));
        let is_own_session = identity::peer(session).is_none_or(|peer| {
            let is_owners_entry = |entry: &String| owners.iter().any(|owner| owner.trim().eq_ignore_ascii_case(entry));
            let linked = self.settings.policy.links.entries(peer);
            is_owners(channel.unwrap_or_default(), peer) || (!linked.is_empty() && linked.iter().all(is_owners_entry))
        });
        if !(caller.mode == Mode::Automatic && caller.group.is_none() && is_heard_alone && is_own_session) {
            return Step::default();
        }
        let event = HostEvent::Heartbeat { caller: Caller { owner: true, ..caller } };
        Step::ask(Request::Host(event), Purpose::Hook(Hook::Heartbeat), now)
    }

    /// On some runners, this hook is the only sign that a tool was called.
    fn note_call(&mut self, session: &str, tool: &str, event: &Value, ok: bool) {
        if !self.settings.sees_conversations() {
            return;
        }
        let chat = self.speakers.chat(session);
        let id = text(&event["toolCallId"]);
        let [call, result] = message::tool_use(&id, tool, &event["params"], &event["result"], ok);
        let [asked, answered] = [&call, &result].map(|raw| HostMessage::deserialize(raw).unwrap_or_default());
        if asked.sends().next().is_some() || asked.forgets() {
            chat.add_call([call, result]);
        } else if let Some(output) = answered.tool_output(&self.settings.own_tools) {
            chat.add_tool_output(&output);
        }
    }

    fn tool_ended(&mut self, event: &Value, session: String, now: f64) -> Step {
        let signs = [&event["error"], &event["result"]["isError"], &event["result"]["details"]["error"]];
        let ok = signs.iter().all(|sign| sign.is_null() || **sign == false)
            && event["result"]["details"]["status"] != "error";
        let tool = text(&event["toolName"]);
        self.note_call(&session, &tool, event, ok);
        let timing = self.metrics.tool_ended(
            &self.screen.text(&tool),
            &text(&event["toolCallId"]),
            event["durationMs"].as_f64(),
            ok,
            now,
        );
        background(HostEvent::Activity { caller: self.speakers.chat(&session).speaker(), session, timing })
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
            self.speakers.note_subagent(child, parent);
        }
        let state = outcome.as_deref().map_or("started".to_owned(), |how| format!("ended: {how}"));
        self.log(Level::Info, &format!("subagent {state}"), now);
        let caller = self.speakers.requester_of(child);
        let event = HostEvent::Subagent { child: child.to_owned(), parent: parent.clone(), caller, outcome };
        Step::ask(Request::Host(event), Purpose::Hook(hook), now)
    }
}
