//! Slash commands. Replies are short lines of plain text, to be read on a phone.

pub mod activity;
pub mod agenda;
pub mod backfill;
mod confirm;
mod conflicts;
pub mod curating;
pub mod dream;
pub mod forget;
mod line;
mod listings;
pub mod profile;
pub mod reread;
pub mod setup;
pub mod stats;
pub mod status;
pub mod sync;
pub mod validate;
pub mod why;

use crate::{
    Engine, Error, Result,
    config::settings::Settings,
    model::{ports::Millis, scope::Caller},
    status::{
        logs::Logs,
        metrics::Metrics,
        problems::{self, Vitals},
        stats::{LONGEST_TALLY, gather},
    },
};
use clap::Parser;
use curating::Curator;
use language::text;
pub use line::parse;
use listings::Lister;
use screen::Screen;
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
    /// Search what is remembered here
    #[command(name = "memory-search")]
    Search(listings::Search),
    /// Try each part of Keepsake, and grade it
    #[command(name = "memory-validate")]
    Validate,
    /// The settings in force, without the key (owner only)
    #[command(name = "memory-config")]
    Config,
    /// List sessions
    #[command(name = "memory-sessions")]
    Sessions(listings::Sessions),
    /// List decisions
    #[command(name = "memory-decisions")]
    Decisions(listings::Decisions),
    /// List or search patterns
    #[command(name = "memory-patterns")]
    Patterns(listings::Patterns),
    /// List people, places and other entities
    #[command(name = "memory-entities")]
    Entities(listings::Page),
    /// List projects
    #[command(name = "memory-projects")]
    Projects(listings::Page),
    /// List agents
    #[command(name = "memory-agents")]
    Agents(listings::Page),
    /// Erase a memory for good
    #[command(name = "memory-forget")]
    Forget {
        /// Its id, as /memory-search shows it, or several
        id: Vec<String>,
        #[command(flatten)]
        flags: forget::Flags,
    },
    /// What the last turn was given from memory, and why
    #[command(name = "memory-why")]
    Why,
    /// One memory in full, with its history and sources
    #[command(name = "memory-show")]
    Show {
        /// Its id
        id: String,
    },
    /// What every new session is told about you
    #[command(name = "memory-profile")]
    Profile,
    /// List what is ahead and what is left to do, or change an item
    #[command(name = "memory-agenda")]
    Agenda(agenda::Agenda),
    /// Give a person or a thing another name
    #[command(name = "memory-rename")]
    Rename(Rename),
    /// Make one of two entities that are the same
    #[command(name = "memory-merge")]
    Merge(Merge),
    /// Remember something
    Remember {
        /// What to remember
        text: String,
    },
    /// Erase a fact or a sentence for good; for more than that, show first what would go
    #[command(name = "forget")]
    Find {
        /// Its id, several ids, or words from it
        what: Vec<String>,
        #[command(flatten)]
        flags: forget::Flags,
    },
    /// Correct a memory; the old wording becomes its history
    #[command(name = "memory-correct")]
    Correct {
        /// Its id
        id: String,
        /// What it should say
        text: String,
    },
    /// Have a memory open every new session
    #[command(name = "memory-pin")]
    Pin(Mark),
    /// Let every chat and group recall a memory (owner only)
    #[command(name = "memory-share")]
    Share(Mark),
    /// Stop capturing this chat
    #[command(name = "memory-pause")]
    Pause,
    /// Capture this chat again
    #[command(name = "memory-resume")]
    Resume,
    /// Erase everything about one sender (owner only)
    #[command(name = "memory-erase")]
    Erase {
        /// As `channel:id`
        sender: String,
        /// Do it; without this it only counts
        #[arg(long)]
        yes: bool,
    },
    /// Gather what is known on a subject, within a size
    #[command(name = "memory-context")]
    Context(listings::Context),
    /// Keepsake's version, and how to upgrade it
    #[command(name = "memory-update")]
    Update,
    /// List the captured facts that await confirmation, or confirm them
    #[command(name = "memory-confirm")]
    Confirm {
        /// The id of one, or `all`
        id: Option<String>,
    },
    /// List memories that contradict each other, or settle one
    #[command(name = "memory-conflicts")]
    Conflicts {
        /// The id of the one that is right
        keep: Option<String>,
    },
    /// Consolidate memories now, if it is due (owner only)
    #[command(name = "memory-dream")]
    Dream(dream::Dream),
    /// Read in the chats from before Keepsake was installed (owner only)
    #[command(name = "memory-backfill")]
    Backfill {
        /// Read every transcript again from its start
        #[arg(long)]
        force: bool,
    },
    /// Have the language model read the stored messages that it has not read (owner only)
    #[command(name = "memory-reread")]
    Reread,
}

#[derive(clap::Args)]
pub struct Mark {
    /// Its id
    id: String,
    /// Take it back
    #[arg(long)]
    off: bool,
}

#[derive(clap::Args)]
pub struct Rename {
    /// The entity's id or name
    pub entity: String,
    /// Its new name
    #[arg(required = true)]
    pub name: Vec<String>,
}

#[derive(clap::Args)]
pub struct Merge {
    /// The id or name of the entity that goes
    pub entity: String,
    /// That of the one that takes it over
    pub into: String,
}

impl Command {
    pub fn is_diagnosis(&self) -> bool {
        matches!(self, Self::Status | Self::Health | Self::Validate)
    }
}

/// Someone's text as it is shown in a list.
pub fn brief(text: &str) -> String {
    text::clip(&text::one_line(text), 120)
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

/// What the gate has at hand to answer from.
#[derive(Clone, Copy)]
pub struct GateView<'a> {
    pub settings: &'a Settings,
    pub screen: &'a Screen,
    pub logs: &'a Logs,
    pub metrics: &'a Metrics,
}

/// Answers the commands that need no store.
pub fn run_in_gate(gate: GateView, command: &Command, caller: &Caller) -> Result<Option<Value>> {
    let lines = match command {
        Command::Logs { limit, errors } => activity::logs(gate.logs, *limit, *errors, &gate.settings.zone),
        Command::Config => setup::config(gate.settings, gate.screen),
        Command::Update => return Ok(Some(reply(setup::update(gate.settings)))),
        Command::Metrics => activity::metrics(gate.metrics),
        _ => return Ok(None),
    };
    require_owner(caller)?;
    Ok(Some(reply(lines)))
}

pub async fn run(engine: &Engine, line: &str, caller: Caller, chat: Option<&str>, vitals: &Vitals) -> Result<Value> {
    let access = engine.access(caller)?;
    let (lister, curator) = (Lister { engine, access: &access }, Curator { engine, access: &access });
    let lines = match parse(line)? {
        Command::Status => status::status(engine, &access, chat, vitals).await,
        Command::Health => status::health(engine, &access, vitals).await,
        Command::Stats => gather(engine, &access, LONGEST_TALLY).await.map(|found| stats::lines(&found)),
        Command::Validate => validate::validate(engine, &access, vitals).await,
        Command::Search(arguments) => lister.search(arguments).await,
        Command::Sessions(arguments) => lister.sessions(arguments).await,
        Command::Decisions(arguments) => lister.decisions(arguments).await,
        Command::Patterns(arguments) => lister.patterns(arguments).await,
        Command::Entities(page) => lister.entities(page).await,
        Command::Projects(page) => lister.projects(page).await,
        Command::Agents(page) => lister.agents(page).await,
        Command::Context(arguments) => lister.context(arguments).await,
        Command::Forget { id, flags } => forget::forget(engine, &access, chat, &id, &flags, true).await,
        Command::Why => why::why(engine, &access, chat).await,
        Command::Show { id } => why::show(engine, &access, &id).await,
        Command::Profile => profile::profile(engine, &access).await,
        Command::Agenda(arguments) => arguments.run(engine, &access).await.map(|outcome| agenda::lines(&outcome)),
        Command::Rename(Rename { entity, name }) => curator.rename(&entity, &name.join(" ")).await,
        Command::Merge(Merge { entity, into }) => curator.merge(&entity, &into).await,
        Command::Remember { text } => curator.remember(&text).await,
        Command::Find { what, flags } => forget::forget(engine, &access, chat, &what, &flags, false).await,
        Command::Correct { id, text } => curator.correct(&id, &text).await,
        Command::Pin(Mark { id, off }) => curator.pin(&id, !off).await,
        Command::Share(Mark { id, off }) => curator.share(&id, !off).await,
        Command::Pause => curator.pause(chat, true).await,
        Command::Resume => curator.pause(chat, false).await,
        Command::Erase { sender, yes } => curator.erase(&sender, yes).await,
        Command::Confirm { id } => confirm::confirm(engine, &access, id.as_deref()).await,
        Command::Conflicts { keep } => conflicts::conflicts(engine, &access, keep.as_deref()).await,
        Command::Dream(flags) => dream::dream(engine, &access, flags).await,
        Command::Backfill { force } => backfill::backfill(engine, &access, force).await,
        Command::Reread => reread::reread(engine, &access).await,
        Command::Logs { .. } | Command::Metrics | Command::Config | Command::Update => {
            Err(Error::internal("the gate answers this command"))
        }
    };
    lines.map(reply)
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
    reply([vec!["Keepsake: UNREACHABLE".to_owned()], status::problem_lines(&found, owner)].concat())
}
