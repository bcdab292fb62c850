//! What can be asked for. The command line and the public API share these shapes.

use crate::scope::Caller;
use clap::{Args, ValueEnum};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, Deserialize, Eq, JsonSchema, PartialEq, Serialize, ValueEnum)]
#[serde(rename_all = "kebab-case")]
pub enum Source {
    #[value(alias = "jsonl")]
    Keepsake,
    #[value(alias = "md")]
    Markdown,
    Memoryrelay,
    MemoryrelayCache,
    Mem0,
    Chatgpt,
    Claude,
}

impl Source {
    pub fn word(self) -> String {
        self.to_possible_value().map(|value| value.get_name().to_owned()).unwrap_or_default()
    }
}

#[derive(Clone, Copy, Debug, Deserialize, Eq, JsonSchema, PartialEq, ValueEnum)]
#[serde(rename_all = "lowercase")]
pub enum DateOrder {
    Dmy,
    Mdy,
}

#[derive(Args, Debug, Default, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Import {
    /// Files, or folders of notes.
    #[arg(required = true, value_name = "FILE")]
    pub files: Vec<String>,
    /// Say what would be imported, and change nothing.
    #[arg(long)]
    #[serde(default)]
    pub dry_run: bool,
    /// The format of the files. The default is to tell it from their content.
    #[arg(long)]
    pub format: Option<Source>,
    /// The agent whose memory it becomes; `main` by default. Of a Keepsake export, only this agent's part is taken.
    #[arg(long)]
    pub agent: Option<String>,
    /// Of mem0's or MemoryRelay's memories, take only those with this `user_id`.
    #[arg(long)]
    pub user: Option<String>,
    /// Whether the day or the month comes first in a date such as 03/04/2026.
    #[arg(long)]
    pub date_order: Option<DateOrder>,
}

#[derive(Clone, Copy, Debug, Deserialize, Eq, JsonSchema, PartialEq, Serialize, ValueEnum)]
#[serde(rename_all = "lowercase")]
pub enum Target {
    Jsonl,
    #[value(alias = "md")]
    Markdown,
    Memoryrelay,
}

#[derive(Args, Debug, Default, Deserialize, JsonSchema)]
pub struct Export {
    /// The file to write. Without one, or with `-`, the export goes to standard output.
    #[arg(value_name = "FILE")]
    pub file: Option<String>,
    /// The same as FILE.
    #[arg(long, short, value_name = "FILE", conflicts_with = "file")]
    #[schemars(skip)]
    pub output: Option<String>,
    /// The default is `markdown` for a file that ends in .md, else `jsonl`.
    #[arg(long)]
    pub format: Option<Target>,
    /// Only this scope, such as `owner` or `telegram:101`, or all of one agent, such as `main`.
    #[arg(long)]
    pub scope: Option<String>,
    /// Export only what this caller may see. The default is the whole store.
    #[arg(skip)]
    pub caller: Option<Caller>,
}

impl Export {
    /// `None` for standard output.
    pub fn destination(&self) -> Option<&str> {
        self.file.as_deref().or(self.output.as_deref()).filter(|file| !["-", "/dev/stdout"].contains(file))
    }
}
