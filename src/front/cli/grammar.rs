//! The subcommands and their flags. The doc comments become the help and the reference.

use crate::{
    exchange::files::{Export, Import, Target},
    front::slash::{Merge, Rename, agenda::Agenda, dream::Dream, forget::Flags},
    model::scope::Caller,
};
use clap::{Args, Parser, Subcommand};

const EXAMPLES: &str = "Examples:
  keepsake search where did I park
  keepsake list --kind preference --json
  keepsake import ~/notes/MEMORY.md --dry-run
  keepsake doctor

Exit codes: 0 done, 1 failed or found a problem, 2 wrong usage or input, 3 not found or ambiguous,
4 the store cannot be used, 130 interrupted.";

#[derive(Args, Default)]
pub struct Common {
    /// The store's folder. The default is `keepsake` in OpenClaw's state folder
    #[arg(long, global = true, value_name = "FOLDER", display_order = 100)]
    pub dir: Option<String>,
    /// A JSON file with Keepsake's config. The default is OpenClaw's, for OpenClaw's store
    #[arg(long, global = true, value_name = "FILE", display_order = 100)]
    pub config: Option<String>,
    /// Print JSON
    #[arg(long, global = true, display_order = 100)]
    pub json: bool,
}

/// See, correct and move what your agent remembers. Safe beside a running gateway.
#[derive(Parser)]
#[command(name = "keepsake", after_help = EXAMPLES, arg_required_else_help = true)]
pub struct Keepsake {
    #[command(flatten)]
    pub common: Common,
    #[command(subcommand)]
    pub action: Action,
}

#[derive(Args, Default)]
pub struct Within {
    /// A scope as `status` names it, such as `telegram:101`, or `all`. The default is what the owner recalls
    #[arg(long)]
    pub scope: Option<String>,
}

#[derive(Args, Default)]
pub struct Search {
    /// What to look for
    #[arg(required = true)]
    pub query: Vec<String>,
    /// The most results
    #[arg(long, default_value_t = 10)]
    pub limit: usize,
    /// Do not load the embedding model, which takes a moment
    #[arg(long)]
    pub keywords: bool,
    #[command(flatten)]
    pub within: Within,
}

#[derive(Args, Default)]
pub struct List {
    /// Only this kind, such as `preference`, `decision` or `note`
    #[arg(long)]
    pub kind: Option<String>,
    /// Also what is no longer current
    #[arg(long)]
    pub history: bool,
    /// The most results
    #[arg(long, default_value_t = 50)]
    pub limit: usize,
    /// How many to skip
    #[arg(long, default_value_t = 0)]
    pub offset: usize,
    #[command(flatten)]
    pub within: Within,
}

#[derive(Args, Default)]
pub struct Forget {
    /// Ids, or words to find one fact or sentence by
    pub what: Vec<String>,
    /// Everything about this sender instead, as `channel:id`
    #[arg(long, conflicts_with_all = ["what", "about", "conversation", "period"])]
    pub sender: Option<String>,
    #[command(flatten)]
    pub flags: Flags,
    #[arg(skip)]
    pub ids_only: bool,
    #[command(flatten)]
    pub within: Within,
}

fn one_scope(name: &str) -> Result<Caller, &'static str> {
    Caller::of_scope(name).ok_or("name one person's or group's, such as `owner`, `work/owner` or `telegram:101`")
}

#[derive(Args)]
pub struct Whose {
    /// The one scope to use, as `status` names it. The default is the owner's
    #[arg(long, value_parser = one_scope)]
    scope: Option<Caller>,
}

impl Whose {
    pub fn caller(&self) -> Caller {
        self.scope.clone().unwrap_or_else(Caller::owner)
    }
}

#[derive(Args)]
pub struct Hook {
    #[command(flatten)]
    pub whose: Whose,
    /// Do not load the embedding model, which takes a moment
    #[arg(long)]
    pub keywords: bool,
    #[arg(skip)]
    pub input: String,
}

#[derive(Subcommand)]
pub enum Action {
    /// What the store holds, and what is wrong
    #[command(after_help = "Example:\n  keepsake status --json")]
    Status,
    /// How much the owner's memory holds, and how it grows
    #[command(after_help = "Example:\n  keepsake stats")]
    Stats,
    /// Check permissions, the store, its index, the model, sync and jobs, and print the fix for each
    #[command(after_help = "Example:\n  keepsake doctor --repair")]
    Doctor {
        /// Rebuild the index, and have failing jobs tried again now
        #[arg(long)]
        repair: bool,
    },
    /// Search, with the reason for each rank
    #[command(after_help = "Example:\n  keepsake search tyre size --limit 3")]
    Search(Search),
    /// List memories, newest first
    #[command(after_help = "Example:\n  keepsake list --kind decision --scope all")]
    List(List),
    /// What every new session is told about a person
    #[command(after_help = "Example:\n  keepsake profile --scope telegram:101")]
    Profile(Within),
    /// List what is ahead and what is left to do, or change an item
    #[command(after_help = "Examples:\n  keepsake agenda next week\n  keepsake agenda move 3n6yxvkb friday 4pm")]
    Agenda {
        #[command(flatten)]
        agenda: Agenda,
        #[command(flatten)]
        within: Within,
    },
    /// Give a person or a thing another name
    #[command(after_help = "Example:\n  keepsake rename Ines Ines Vale")]
    Rename(Rename),
    /// Make one of two entities that are the same
    #[command(after_help = "Example:\n  keepsake merge Bob Robert")]
    Merge(Merge),
    /// One memory or message in full, with its history and sources
    #[command(after_help = "Example:\n  keepsake show 3n6yxvkb")]
    Show {
        /// Its id
        id: String,
    },
    /// Store a memory in your own words
    #[command(alias = "remember", after_help = "Example:\n  keepsake add The spare key is with Ines")]
    Add {
        /// What to remember
        #[arg(required = true)]
        text: Vec<String>,
        #[command(flatten)]
        whose: Whose,
    },
    /// Correct a memory; the old wording becomes its history
    #[command(after_help = "Example:\n  keepsake correct 3n6yxvkb I live in Ghent")]
    Correct {
        /// Its id
        id: String,
        /// What it should say
        #[arg(required = true)]
        text: Vec<String>,
    },
    /// Erase for good; for more than was named, show first what would go
    #[command(
        after_help = "Examples:\n  keepsake forget 3n6yxvkb\n  keepsake forget --about Ines --period 2026\n  keepsake forget --sender telegram:101 --yes"
    )]
    Forget(Forget),
    /// Read in notes, or an export of Keepsake, MemoryRelay, mem0, ChatGPT or Claude
    #[command(
        after_help = "Examples:\n  keepsake import MEMORY.md memory/ --dry-run\n  keepsake import conversations.json"
    )]
    Import(Import),
    /// Write everything as JSON Lines or as Markdown to read, or the agenda as a calendar
    #[command(
        after_help = "Examples:\n  keepsake export all.jsonl\n  keepsake export --format markdown | less\n  keepsake export agenda.ics"
    )]
    Export(Export),
    /// Read in the chats from before Keepsake was installed
    #[command(after_help = "Example:\n  openclaw keepsake backfill")]
    Backfill {
        /// Read every transcript again from its start
        #[arg(long)]
        force: bool,
    },
    /// Have the gateway's language model read the stored messages that it has not read
    #[command(after_help = "Example:\n  keepsake reread")]
    Reread,
    /// Consolidate memories now, if it is due
    #[command(after_help = "Example:\n  keepsake dream --dry-run")]
    Dream(Dream),
    /// Write a checked copy of the store
    #[command(after_help = "Example:\n  keepsake backup ~/keepsake-before-upgrade.db")]
    Backup {
        /// Where to. The default is today's backup in the store's folder
        file: Option<String>,
    },
    /// Put a backup in the store's place, and set the store aside. Stop the gateway first
    #[command(after_help = "Example:\n  keepsake restore")]
    Restore {
        /// The backup. The default is the newest sound one in the store's folder
        file: Option<String>,
    },
    /// Copy the SQLite store to PostgreSQL, and check the counts. Run it again to resume
    #[command(after_help = "Example:\n  keepsake migrate --to postgres://keepsake@db.example/memory")]
    Migrate {
        /// The server's URL. To keep the password out of the shell's history, set PGPASSWORD
        #[arg(long, value_name = "URL")]
        to: String,
    },
    /// Serve memory to another agent, by MCP on standard input and output
    #[command(after_help = "Example:\n  claude mcp add --scope user keepsake -- keepsake mcp")]
    Mcp(Whose),
    /// Recall for a prompt of Claude Code's, or store its turn, given a hook's JSON on standard input
    #[command(after_help = "Example:\n  keepsake hook --scope work/owner < event.json")]
    Hook(Hook),
    /// Serve the web page on this machine, until Ctrl-C
    #[command(after_help = "Example:\n  keepsake ui --port 7411")]
    Ui {
        /// The default is any free one
        #[arg(long, default_value_t = 0, hide_default_value = true)]
        port: u16,
    },
}

/// MemoryRelay's commands, on Keepsake's store.
#[derive(Parser)]
#[command(name = "memoryrelay", arg_required_else_help = true)]
pub struct Relay {
    #[command(flatten)]
    common: Common,
    #[command(subcommand)]
    action: RelayAction,
}

#[derive(Subcommand)]
enum RelayAction {
    /// What the store holds, and what is wrong
    Status,
    /// How much the owner's memory holds, and how it grows
    Stats,
    /// List memories, newest first
    List {
        /// The most results
        #[arg(long, default_value_t = 10)]
        limit: usize,
    },
    /// Search
    Search {
        /// What to look for
        #[arg(required = true)]
        query: Vec<String>,
        /// The most results
        #[arg(long, default_value_t = 5)]
        limit: usize,
    },
    /// Erase a memory for good
    Delete {
        /// Its id
        id: String,
    },
    /// Write the owner's memories as one JSON array
    Export {
        /// The file
        #[arg(long, default_value = "memories-export.json")]
        output: String,
    },
}

impl From<Relay> for Keepsake {
    fn from(Relay { common, action }: Relay) -> Self {
        let action = match action {
            RelayAction::Status => Action::Status,
            RelayAction::Stats => Action::Stats,
            RelayAction::List { limit } => Action::List(List { limit, ..List::default() }),
            RelayAction::Search { query, limit } => Action::Search(Search { query, limit, ..Search::default() }),
            RelayAction::Delete { id } => {
                Action::Forget(Forget { what: vec![id], ids_only: true, ..Forget::default() })
            }
            RelayAction::Export { output } => Action::Export(Export {
                file: Some(output),
                format: Some(Target::Memoryrelay),
                caller: Some(Caller::owner()),
                ..Export::default()
            }),
        };
        Self { common, action }
    }
}
