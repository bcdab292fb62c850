//! The command line. [`plan`] reads the arguments and finds the store; [`run`] then does the work beside it.

mod actions;
mod browsing;
mod copies;
mod doctor;
mod forgetting;
pub mod grammar;
mod hook;
mod locating;
mod overview;

use super::tools;
use crate::{
    Code, Engine, Error, Result,
    config::settings::Settings,
    model::{
        json,
        ports::{Files, Ports},
        visible,
    },
    status::{
        doctor::{Check, permissions},
        problems,
    },
    upkeep::backups,
};
use clap::{CommandFactory, FromArgMatches};
use grammar::{Action, Keepsake, Relay};
use language::text;
use screen::Screen;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

/// What the shim knows of how it was called.
#[derive(Deserialize)]
pub struct Invocation {
    /// `keepsake` or `memoryrelay`.
    program: String,
    args: Vec<String>,
    version: String,
    /// The plugin's setup, when OpenClaw runs the command.
    hosted: Option<Value>,
    /// Standard input, once [`plan`] has asked for it.
    #[serde(default)]
    input: String,
    #[serde(flatten)]
    machine: locating::Machine,
}

/// What the process prints, and how it ends.
#[derive(Default, Serialize)]
struct Outcome {
    out: String,
    err: String,
    exit: u8,
}

/// A result as text and as JSON.
struct Reply {
    lines: Vec<String>,
    data: Value,
    exit: u8,
}

// Exit codes.
const PROBLEM: u8 = 1;
const USAGE: u8 = 2;
const NOT_FOUND: u8 = 3;
const NO_STORE: u8 = 4;

impl Reply {
    fn new(lines: Vec<String>, data: Value) -> Self {
        Self { lines, data, exit: 0 }
    }

    /// For a result that is only words.
    fn words(lines: Vec<String>) -> Self {
        Self::new(lines.clone(), json!({ "text": lines.join("\n") }))
    }

    fn exit_if(self, failed: bool, exit: u8) -> Self {
        Self { exit: if failed { exit } else { self.exit }, ..self }
    }

    fn printed(self, as_json: bool) -> Outcome {
        let out = if as_json { json_block(self.data) } else { block(&self.lines.join("\n")) };
        Outcome { out, exit: self.exit, ..Outcome::default() }
    }
}

/// Lines without anything that a terminal would obey.
fn block(text: &str) -> String {
    text::visible(text).lines().flat_map(|line| [line, "\n"]).collect()
}

fn json_block(data: Value) -> String {
    format!("{:#}\n", visible::json(data))
}

fn failure(error: &Error, fix: Option<&str>, as_json: bool) -> Outcome {
    let message = Screen::new(&Default::default()).text(&error.message).into_owned();
    let exit = match error.code {
        Code::InvalidInput | Code::InvalidConfig | Code::TooLarge => USAGE,
        Code::NotFound => NOT_FOUND,
        Code::StoreBusy | Code::StoreDamaged | Code::StoreNewer | Code::StoreUnavailable => NO_STORE,
        _ => PROBLEM,
    };
    let data = json!({ "error": { "code": error.code, "message": message, "fix": fix } });
    let fix = fix.map(|fix| format!("\nFix: {fix}")).unwrap_or_default();
    let out = if as_json { json_block(data) } else { String::new() };
    Outcome { out, err: block(&format!("keepsake: {message}{fix}")), exit }
}

impl Invocation {
    fn parse_as<T: CommandFactory + FromArgMatches>(&self) -> std::result::Result<T, clap::Error> {
        let name = if self.hosted.is_some() { format!("openclaw {}", self.program) } else { self.program.clone() };
        let version = clap::Arg::new("version").long("version").short('V').help("Print the version");
        let command = T::command().bin_name(name).no_binary_name(true).arg(version.action(clap::ArgAction::SetTrue));
        T::from_arg_matches(&command.try_get_matches_from(&self.args)?)
    }

    /// Claude Code takes [`USAGE`] from a hook as an order to drop the prompt.
    fn ended(&self, outcome: Outcome) -> Outcome {
        let is_hook = self.args.iter().any(|arg| arg == "hook")
            && self.parse().ok().is_none_or(|parsed| matches!(parsed.action, Action::Hook(_)));
        Outcome { exit: if is_hook { outcome.exit.min(PROBLEM) } else { outcome.exit }, ..outcome }
    }

    /// Help and wrong usage end the run here.
    fn parse(&self) -> std::result::Result<Keepsake, Outcome> {
        if matches!(self.args.first().map(String::as_str), Some("--version" | "-V")) {
            return Err(Outcome { out: format!("{}\n", self.version), ..Outcome::default() });
        }
        let parsed = match self.program.as_str() {
            "memoryrelay" => self.parse_as::<Relay>().map(Keepsake::from),
            _ => self.parse_as(),
        };
        parsed.map_err(|error| match error.use_stderr() {
            false => Outcome { out: block(&error.to_string()), ..Outcome::default() },
            true => {
                let refusal = Error::input(error.to_string().trim_start_matches("error: "));
                failure(&refusal, None, self.args.iter().any(|arg| arg == "--json"))
            }
        })
    }
}

/// An agent that OpenClaw runs has the user's own hooks and servers, but may be answering a guest or a group.
fn unless_under_host(invocation: &Invocation, action: &Action) -> std::result::Result<(), Outcome> {
    let inside = || Error::forbidden("this agent is run by OpenClaw, whose plugin gives it each speaker's own memory");
    match action {
        Action::Hook(_) | Action::Mcp(_) if invocation.hosted.is_some() => {
            Err(failure(&Error::input("run this as `keepsake`, and not through `openclaw`"), None, false))
        }
        Action::Hook(_) if invocation.machine.is_under_host() => Err(Outcome::default()),
        Action::Mcp(_) if invocation.machine.is_under_host() => Err(failure(&inside(), None, false)),
        _ => Ok(()),
    }
}

/// Gives `{ outcome }`, or else `{ setup }` for the runtime, with `port` if the page is to be served, `caller` if MCP
/// is, and `reads` if standard input is wanted.
pub fn plan(invocation: &str, files: &dyn Files) -> Result<String> {
    let invocation: Invocation = json::read(invocation)?;
    let planned = invocation.parse().and_then(|Keepsake { common, action }| {
        unless_under_host(&invocation, &action)?;
        let creates = matches!(action, Action::Add { .. } | Action::Import(_) | Action::Restore { .. });
        let mut setup = locating::setup(&invocation, &common, creates, files)
            .map_err(|error| failure(&error, None, common.json))?;
        Ok(match action {
            Action::Ui { port } => json!({ "setup": setup, "port": port }),
            Action::Mcp(whose) => json!({ "setup": setup, "caller": whose.caller() }),
            Action::Hook(_) => {
                if let Some(most) =
                    setup.pointer_mut("/config/recall/maxTokens").filter(|most| most.as_u64() > Some(hook::MOST_TOKENS))
                {
                    *most = hook::MOST_TOKENS.into();
                }
                json!({ "setup": setup, "reads": true })
            }
            _ => json!({ "setup": setup }),
        })
    });
    Ok(planned.unwrap_or_else(|outcome| json!({ "outcome": invocation.ended(outcome) })).to_string())
}

/// The outcome of a step of the shim's own: `{ url }` once the page is served, or `{ error }`.
pub fn report(invocation: &str, step: &str) -> Result<String> {
    let invocation: Invocation = json::read(invocation)?;
    let as_json = invocation.parse().is_ok_and(|parsed| parsed.common.json);
    let mut step: Value = json::read(step)?;
    let outcome = match serde_json::from_value::<Error>(step["error"].take()) {
        Ok(error) => failure(&error, None, as_json),
        Err(_) => {
            let url = step["url"].as_str().unwrap_or_default();
            let lines = vec![url.to_owned(), "The address holds this run's token. Ctrl-C stops the page.".to_owned()];
            Reply::new(lines, json!({ "url": url })).printed(as_json)
        }
    };
    Ok(json!(invocation.ended(outcome)).to_string())
}

async fn perform(action: Action, setup: &str, settings: &Settings, ports: Ports) -> Result<Reply> {
    if let Action::Restore { file } = &action {
        let restored = backups::restore(settings, &ports, file.as_deref()).await?;
        // Opening it erases what has been forgotten since.
        Engine::open(Settings::read(setup, tools::names())?, ports).await?.upkeep().take_over().await?;
        return Ok(copies::restored(&restored));
    }
    // The store to copy is the file, even if the config names the server already.
    let mut local: Value = json::read(setup)?;
    if let Some(url) = local.pointer_mut("/config/storage/url").filter(|_| matches!(action, Action::Migrate { .. })) {
        url.take();
    }
    let setup = &local.to_string();
    let permissions = permissions(&settings.dir, ports.files.as_ref());
    let engine = match Engine::open(Settings::read(setup, tools::names())?, ports).await {
        Err(error) if matches!(action, Action::Doctor { .. }) => {
            return Ok(doctor::report(&[permissions?, Check::failed("store", problems::of_store(&error, settings))]));
        }
        opened => opened?,
    };
    let reply = actions::perform(&engine, action).await;
    engine.terminal().clear();
    engine.upkeep().shut_down().await.ok();
    reply.map_err(|error| Error::new(error.code, engine.screen().text(&error.message)))
}

/// Does what [`plan`] left to do, and gives the outcome.
pub async fn run(invocation: &str, setup: &str, ports: Ports) -> Result<String> {
    let mut invocation: Invocation = json::read(invocation)?;
    let outcome = match invocation.parse() {
        Err(outcome) => outcome,
        Ok(Keepsake { common, mut action }) => {
            if let Action::Hook(hook) = &mut action {
                hook.input = std::mem::take(&mut invocation.input);
            }
            let settings = Settings::read(setup, tools::names())?;
            // An export without a file is itself the output.
            let quiet = matches!(&action, Action::Export(export) if export.destination().is_none());
            match perform(action, setup, &settings, ports).await {
                Ok(_) if quiet => Outcome::default(),
                Ok(reply) => reply.printed(common.json),
                Err(error) => {
                    let of_store = [Code::StoreBusy, Code::StoreDamaged, Code::StoreNewer].contains(&error.code);
                    let problem = of_store.then(|| problems::of_store(&error, &settings));
                    failure(&error, problem.as_ref().map(|problem| problem.fix()), common.json && !quiet)
                }
            }
        }
    };
    Ok(json!(invocation.ended(outcome)).to_string())
}

/// Someone's text, or a path, as one line of output.
fn shown(text: &str) -> String {
    text::clip(&text::one_line(text), 300)
}
