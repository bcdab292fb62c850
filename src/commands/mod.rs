//! Slash commands. Replies are short lines of plain text, to be read on a phone.

mod backfill;
mod conflicts;
mod dream;
mod problems;
mod stats;
mod status;

use crate::{Engine, Error, Gate, Result, ports::Millis, scope::Caller, settings::Settings, text};
use clap::Parser;
pub use problems::{Problem, Vitals};
use serde_json::{Value, json};

#[derive(Parser)]
#[command(multicall = true, disable_help_subcommand = true, rename_all = "kebab-case")]
pub enum Command {
    /// What Keepsake is doing, what is wrong and how to mend it
    #[command(name = "memory-status")]
    Status,
    /// How much is remembered here
    #[command(name = "memory-stats")]
    Stats,
    /// Whether the store answers, and how fast
    #[command(name = "memory-health")]
    Health,
    /// The latest log lines (owner only)
    #[command(name = "memory-logs")]
    Logs {
        /// How many lines
        #[arg(long, default_value_t = 10)]
        limit: usize,
        /// Only failures
        #[arg(long)]
        errors: bool,
    },
    /// Calls, success rate and latency of tools and hooks (owner only)
    #[command(name = "memory-metrics")]
    Metrics,
    /// List memories that contradict each other, or settle one
    #[command(name = "memory-conflicts")]
    Conflicts {
        /// The id of the one that is right
        keep: Option<String>,
    },
    /// Consolidate memories now, if it is due (owner only)
    #[command(name = "memory-dream")]
    Dream {
        /// Show what would change, and change nothing
        #[arg(long)]
        dry_run: bool,
        /// Run although it is not due, over all memories
        #[arg(long)]
        force: bool,
        /// Take back the last run
        #[arg(long, conflicts_with_all = ["dry_run", "force"])]
        undo: bool,
    },
    /// Read in the chats from before Keepsake was installed (owner only)
    #[command(name = "memory-backfill")]
    Backfill {
        /// Read every transcript again from its start
        #[arg(long)]
        force: bool,
    },
}

impl Command {
    pub fn is_diagnosis(&self) -> bool {
        matches!(self, Self::Status | Self::Health)
    }
}

/// Splits at spaces, except within double quotes. Phones turn `--` into a dash and quotes into curly ones.
fn words(line: &str) -> Vec<String> {
    let line = line.replace(['“', '”', '„'], "\"").replace(" —", " --");
    let parts = line.split('"').enumerate();
    parts
        .flat_map(|(n, part)| if n % 2 == 1 { vec![part] } else { part.split_whitespace().collect() })
        .map(str::to_owned)
        .collect()
}

pub fn parse(line: &str) -> Result<Command> {
    crate::limits::QUERY.check(line.len())?;
    let mut words = words(line.trim().trim_start_matches('/'));
    if let Some(name) = words.first_mut() {
        // Telegram's menu has underscores, and in a group it adds the bot's name.
        *name = name.split('@').next().unwrap_or_default().replace('_', "-").to_lowercase();
    }
    let explain = |error: clap::Error| {
        let lines: Vec<String> = error.to_string().lines().map(|line| text::clip(&text::one_line(line), 200)).collect();
        Error::input(lines.join("\n").trim_start_matches("error: ").replace("Usage: ", "Usage: /").trim())
    };
    Command::try_parse_from(words).map_err(explain)
}

fn reply(lines: Vec<String>) -> Value {
    json!({ "text": lines.join("\n") })
}

pub fn failure(error: &Error) -> Value {
    json!({ "text": format!("Keepsake: {error}"), "isError": true })
}

fn section(title: &str, lines: Vec<String>, empty: &str) -> Vec<String> {
    [vec![title.to_owned()], if lines.is_empty() { vec![empty.to_owned()] } else { lines }].concat()
}

fn require_owner(caller: &Caller) -> Result<()> {
    let refusal = "this covers everyone's chats, so it is for the owner (commands.ownerAllowFrom), in a direct chat";
    if caller.is_owner_alone() { Ok(()) } else { Err(Error::forbidden(refusal)) }
}

/// Answers the commands that need no store.
pub fn run_in_gate(gate: &Gate, command: &Command, caller: &Caller) -> Result<Option<Value>> {
    let lines = match command {
        Command::Logs { limit, errors } => {
            section("Keepsake log", gate.logs.latest(*limit, *errors, &gate.settings.zone), "Nothing yet.")
        }
        Command::Metrics => {
            let tools = section("Tools", gate.metrics.tools.lines(), "No calls yet.");
            [tools, section("\nKeepsake's hooks", gate.metrics.hooks.lines(), "No calls yet.")].concat()
        }
        _ => return Ok(None),
    };
    require_owner(caller)?;
    Ok(Some(reply(lines)))
}

pub async fn run(engine: &Engine, line: &str, caller: Caller, vitals: &Vitals) -> Result<Value> {
    let access = engine.access(caller)?;
    Ok(reply(match parse(line)? {
        Command::Status => status::status(engine, &access, vitals).await?,
        Command::Health => status::health(engine, &access, vitals).await?,
        Command::Stats => stats::stats(engine, &access).await?,
        Command::Conflicts { keep } => conflicts::conflicts(engine, &access, keep.as_deref()).await?,
        Command::Dream { undo: true, .. } => dream::undo(engine, &access).await?,
        Command::Dream { dry_run, force, .. } => dream::dream(engine, &access, dry_run, force).await?,
        Command::Backfill { force } => backfill::backfill(engine, &access, force).await?,
        Command::Logs { .. } | Command::Metrics => return Err(Error::internal("the gate answers this command")),
    }))
}

/// The reply to a command that the engine failed at. A diagnosis then reports that very failure.
pub fn without_engine(
    settings: &Settings,
    line: &str,
    owner: bool,
    vitals: &Vitals,
    error: &Error,
    now: Millis,
) -> Value {
    if !parse(line).is_ok_and(|command| command.is_diagnosis()) {
        return failure(error);
    }
    let found = [vec![problems::of_store(error, settings)], problems::of_setup(settings, vitals, now)].concat();
    reply([vec!["Keepsake: UNREACHABLE".to_owned()], problems::lines(&found, owner)].concat())
}
