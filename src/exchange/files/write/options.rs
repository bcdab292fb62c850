//! What an export can be asked for. The command line and the public API share this shape.

use crate::model::scope::Caller;
use clap::{Args, ValueEnum};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, Deserialize, Eq, JsonSchema, PartialEq, Serialize, ValueEnum)]
#[serde(rename_all = "lowercase")]
pub enum Target {
    Jsonl,
    #[value(alias = "md")]
    Markdown,
    Memoryrelay,
    #[value(alias = "ical")]
    Ics,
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
    /// The default is `markdown` for a file that ends in .md, `ics` for one in .ics, else `jsonl`.
    #[arg(long)]
    pub format: Option<Target>,
    /// Only this scope, such as `owner` or `telegram:101`, or all of one agent, such as `main`.
    #[arg(long)]
    pub scope: Option<String>,
    /// Export only what this caller may see. The default is the whole store, and for `ics` the owner's.
    #[arg(skip)]
    pub caller: Option<Caller>,
}

impl Export {
    /// `None` for standard output.
    pub fn destination(&self) -> Option<&str> {
        self.file.as_deref().or(self.output.as_deref()).filter(|file| !["-", "/dev/stdout"].contains(file))
    }
}
