//! The part of Keepsake that runs on the host's thread. It never waits: it answers at once, or tells
//! the shim what to ask the engine and later turns the outcome into the host's reply.

mod chat;
mod events;
pub mod hooks;
pub mod inbound;
mod rooms;
mod speakers;
mod step;

use super::{
    host::{HostEvent, supplement::Question},
    mcp::{self, Wanted},
    protocol::Request,
    rpc::{self, Method},
    slash::{self, GateView},
    tools::{self, Call},
    web::guard,
};
use crate::{
    Code, Error, Result,
    config::settings::Settings,
    exchange::transcripts::{
        identity::{self, Context},
        message,
    },
    model::{
        json, limits,
        ports::{Level, Millis},
        scope::Caller,
    },
    status::{
        logs::{Line, Logs, ToolCall},
        metrics::Metrics,
        problems::Vitals,
    },
};
use hooks::Hook;
use language::text;
use screen::Screen;
use serde::Deserialize;
use serde_json::{Value, json};
use speakers::Speakers;
use step::{Purpose, Step, Ticket};

/// Who calls: the host's context, or the `caller` of the public API.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
enum Who {
    Context(Box<Context>),
    Caller(Value),
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
enum Input {
    Hook {
        name: Hook,
        #[serde(default)]
        event: Value,
        #[serde(default, deserialize_with = "json::lenient")]
        ctx: Box<Context>,
    },
    /// A tool factory ran, as it does before each turn. The reply says whether to offer the tools.
    Offer(Box<Context>),
    Supplement(Question),
    Tool {
        name: String,
        who: Who,
    },
    Command {
        line: String,
        who: Who,
    },
    Method {
        name: String,
        #[serde(default)]
        params: Value,
    },
    Web(guard::Incoming),
    Mcp {
        line: String,
        caller: Caller,
    },
    Finish {
        ticket: Ticket,
        #[serde(default)]
        reply: Value,
        error: Option<Error>,
    },
    Log {
        level: Level,
        line: String,
    },
    /// An abridged copy of an input that is past [`limits::EVENT`].
    Oversized(Box<Input>),
}

/// A diagnosis must come even when the engine is stuck.
const DIAGNOSIS_MS: Millis = 10_000;

pub struct Gate {
    settings: Settings,
    screen: Screen,
    speakers: Speakers,
    metrics: Metrics,
    logs: Logs,
}

impl Gate {
    /// `setup` is as for [`crate::open`].
    pub fn new(setup: &str) -> Result<Self> {
        let settings = Settings::read(setup, tools::names())?;
        Ok(Self {
            screen: Screen::new(&settings.config.auto_capture.blocklist),
            speakers: Speakers::new(),
            metrics: Metrics::new(),
            logs: Logs::new(settings.config.max_log_entries),
            settings,
        })
    }

    /// Takes an input and gives a step, both as JSON. `clock` gives milliseconds since 1970.
    pub fn handle(&mut self, input: &str, clock: &dyn Fn() -> f64) -> Result<String> {
        serde_json::to_string(&self.step(json::read(input)?, clock)).map_err(Error::internal)
    }

    fn step(&mut self, input: Input, clock: &dyn Fn() -> f64) -> Step {
        let now = clock();
        match input {
            Input::Hook { name, event, ctx } => {
                let step = self.hook(name, event, &ctx, now);
                if step.ticket.is_none() {
                    self.metrics.record_hook(name.name(), clock() - now, true);
                }
                step
            }
            Input::Offer(context) => {
                self.speakers.note_context(&context);
                let agent = identity::place(context.key(), context.agent_id.as_deref()).agent;
                Step::reply(self.settings.policy.serves(agent.as_deref()).into())
            }
            Input::Supplement(question) => self.supplement(question, now).unwrap_or_default(),
            Input::Tool { name, who } => {
                self.tool(name, who, now).unwrap_or_else(|error| Step::reply(tools::failure(&error)))
            }
            Input::Command { line, who } => {
                self.command(line, who, now).unwrap_or_else(|error| Step::reply(slash::failure(&self.screened(error))))
            }
            Input::Method { name, params } => {
                self.method(&name, &params, now).unwrap_or_else(|error| Step::reply(rpc::response(Err(error))))
            }
            Input::Web(request) => match (request.in_tab(), request.admit()) {
                (in_tab, Ok(admitted)) => Step::ask(Request::Web(admitted), Purpose::Web { in_tab }, now),
                (_, Err(refusal)) => Step::reply(json!(refusal)),
            },
            Input::Mcp { line, caller } => match mcp::read(&line, &self.settings) {
                Wanted::Reply(reply) => Step::reply(reply),
                Wanted::Tool { id, name, arguments } => Step::ask(
                    Request::ToolWith(Call::new(name.to_owned(), caller), arguments),
                    Purpose::McpTool(id),
                    now,
                ),
                Wanted::Profile { id } => Step::ask(Request::ProfileBlock(caller), Purpose::McpResource(id), now),
            },
            Input::Finish { ticket, reply, error } => self.finish(ticket, error.map_or(Ok(reply), Err), now),
            Input::Log { level, line } => self.log(level, &line, now),
            Input::Oversized(input) => {
                let refusal = limits::EVENT.refusal();
                match *input {
                    Input::Hook { name, event, ctx } => self.oversized_hook(name, event, &ctx, now),
                    Input::Tool { .. } => Step::reply(tools::failure(&refusal)),
                    Input::Command { .. } => Step::reply(slash::failure(&refusal)),
                    Input::Method { .. } => Step::reply(rpc::response(Err(refusal))),
                    Input::Mcp { .. } => Step::reply(mcp::refusal(&refusal)),
                    other => self.step(other, clock),
                }
            }
        }
    }

    fn log(&mut self, level: Level, line: &str, now: f64) -> Step {
        self.log_call(level, line, None, now)
    }

    fn log_call(&mut self, level: Level, line: &str, call: Option<ToolCall>, now: f64) -> Step {
        let text = text::clip(&text::one_line(&self.screen.text(line)), 300);
        let passed = |wanted: bool| wanted.then(|| format!("keepsake: {text}"));
        let (warning, info) =
            (passed(level == Level::Warn), passed(level != Level::Warn && self.settings.config.debug));
        self.logs.push(Line { at: now as Millis, level, text, call });
        Step { warning, info, ..Step::default() }
    }

    /// An error may quote what was typed, and the reply stays in the chat.
    fn screened(&self, error: Error) -> Error {
        Error::new(error.code, self.screen.text(&error.message))
    }

    fn caller(&mut self, who: &Who) -> Result<Caller> {
        match who {
            Who::Context(context) if context.is_authorized_sender == Some(false) => {
                Err(Error::forbidden("you are not authorised to use this command"))
            }
            Who::Context(context) => Ok(self.speakers.identify(context, &self.settings)),
            Who::Caller(Value::Null) => Ok(Caller::owner()),
            Who::Caller(caller) => json::arguments(caller.clone()).map_err(|error| error.at("`caller`")),
        }
    }

    /// The host names only the session, so the caller is known only while a turn of theirs is running.
    fn supplement(&mut self, question: Question, now: f64) -> Option<Step> {
        let chat = self.speakers.chat(question.session()?);
        let lookup = question.asked_by(chat.speaker().filter(|_| chat.running)?, chat.prompt_id());
        Some(Step::ask(Request::Host(HostEvent::Supplement(lookup)), Purpose::Supplement, now))
    }

    fn tool(&mut self, name: String, who: Who, now: f64) -> Result<Step> {
        if tools::exists(&name) && tools::enabled(&self.settings.config).all(|tool| tool.name != name) {
            return Err(Error::forbidden(format!("{name} is switched off: `enabledTools` leaves out its group")));
        }
        let caller = self.caller(&who)?;
        let uncounted = matches!(who, Who::Caller(_)).then(|| caller.clone());
        let mut call = Call::new(name.clone(), caller);
        if let Who::Context(context) = &who {
            let chat = self.speakers.chat(context.key());
            call.chat = Some(context.key().to_owned());
            call.prompt_id = chat.prompt_id();
            call.prompt = chat.prompt_text();
            call.tool_output = chat.tool_output().to_owned();
            call.foreign = if chat.running { chat.foreign().to_owned() } else { String::new() };
            if name == message::FORGET_TOOL && chat.running {
                chat.add_call(message::tool_use("", &name, &Value::Null, &Value::Null, true));
            }
        }
        Ok(Step::ask(Request::Tool(call), Purpose::Tool { name, uncounted }, now))
    }

    fn vitals(&self) -> Vitals {
        Vitals::new(&self.screen, &self.logs)
    }

    fn view(&self) -> GateView<'_> {
        GateView { settings: &self.settings, screen: &self.screen, logs: &self.logs, metrics: &self.metrics }
    }

    fn command(&mut self, line: String, who: Who, now: f64) -> Result<Step> {
        let caller = self.caller(&who)?;
        let command = slash::parse(&line)?;
        if let Some(reply) = slash::run_in_gate(self.view(), &command, &caller)? {
            return Ok(Step::reply(reply));
        }
        let purpose = Purpose::Command { line: line.clone(), owner: caller.is_owner_alone() };
        let chat = match &who {
            Who::Context(context) => Some(context.key().to_owned()).filter(|key| !key.is_empty()),
            Who::Caller(_) => None,
        };
        let step = Step::ask(Request::Command { line, caller, chat, vitals: self.vitals() }, purpose, now);
        Ok(Step { deadline_ms: command.is_diagnosis().then_some(DIAGNOSIS_MS), ..step })
    }

    fn method(&self, name: &str, params: &Value, now: f64) -> Result<Step> {
        let method = Method::named(name)?;
        if let Some(reply) = rpc::run_in_gate(self.view(), method, params)? {
            return Ok(Step::reply(rpc::response(Ok(reply))));
        }
        let step = Step::ask(Request::Method(method, self.vitals()), Purpose::Method(method), now);
        Ok(Step { deadline_ms: Some(DIAGNOSIS_MS), ..step })
    }

    fn finish(&mut self, ticket: Ticket, outcome: Result<Value>, now: f64) -> Step {
        let ms = now - ticket.since;
        let error = outcome.as_ref().err();
        let mut background = None;
        let (name, reply) = match &ticket.purpose {
            Purpose::Hook(hook) => {
                self.metrics.record_hook(hook.name(), ms, error.is_none());
                (hook.name(), outcome.clone().unwrap_or_default())
            }
            Purpose::Supplement => ("memory_search", outcome.clone().unwrap_or_default()),
            Purpose::Tool { name, uncounted } => {
                if let Some(caller) = uncounted {
                    let timing = self.metrics.record_tool(name, ms, error.is_none());
                    background = tools::exists(name).then_some(Request::Host(HostEvent::Timed(timing, caller.clone())));
                }
                (name.as_str(), outcome.clone().unwrap_or_else(|error| tools::failure(&error)))
            }
            Purpose::Command { line, owner } => {
                let broken =
                    |error| slash::without_engine(&self.settings, line, *owner, &self.vitals(), &error, now as Millis);
                (line.split_whitespace().next().unwrap_or_default(), outcome.clone().unwrap_or_else(broken))
            }
            Purpose::Method(method) => {
                let outcome = outcome.clone().or_else(|error| rpc::without_engine(&self.settings, *method, error));
                (method.name(), rpc::response(outcome))
            }
            Purpose::McpTool(id) => {
                ("a tool", mcp::tool_result(id, &outcome.clone().unwrap_or_else(|error| tools::failure(&error))))
            }
            Purpose::McpResource(id) => ("the profile", mcp::resource(id, outcome.clone())),
            Purpose::Web { in_tab } => {
                ("the web page", outcome.clone().unwrap_or_else(|error| json!(guard::without_engine(*in_tab, &error))))
            }
        };
        let call = (matches!(ticket.purpose, Purpose::Tool { .. }) && tools::exists(name)).then(|| ToolCall {
            tool: name.to_owned(),
            ms,
            ok: error.is_none(),
        });
        let step = match error {
            None if call.is_some() => self.log_call(Level::Info, &format!("{name}: ok, {ms:.0} ms"), call, now),
            None => Step::default(),
            // A caller's mistake is logged by its code only, as its text may quote them. A hook that meets a full
            // queue is warned of, as there is no caller to tell.
            Some(Error { code, .. })
                if code.is_callers_fault()
                    && !matches!((&ticket.purpose, code), (Purpose::Hook(_), Code::TooLarge)) =>
            {
                self.log_call(Level::Info, &format!("{name}: refused, {}", json!(code)), call, now)
            }
            Some(error) => self.log_call(Level::Warn, &format!("{name} failed: {error}"), call, now),
        };
        Step { reply, background, ..step }
    }
}
