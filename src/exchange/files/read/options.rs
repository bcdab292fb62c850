//! What an import can be asked for. The command line and the public API share this shape.

use super::Source;
use crate::{Error, Result};
use clap::{Args, ValueEnum};
use encoding_rs::Encoding;
use schemars::JsonSchema;
use serde::Deserialize;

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
    /// Of mem0's or MemoryRelay's memories, take only those with this `user_id`; of Claude's, this `account_uuid`.
    #[arg(long)]
    pub user: Option<String>,
    /// Whether the day or the month comes first in a date such as 03/04/2026.
    #[arg(long)]
    pub date_order: Option<DateOrder>,
    /// The encoding of the files, such as `gbk` or `utf-16le`. The default is to tell it from their content.
    #[arg(long)]
    pub encoding: Option<String>,
}

impl Import {
    pub fn named_encoding(&self) -> Result<Option<&'static Encoding>> {
        let unknown =
            || Error::input("`encoding` names no encoding. Some are utf-16le, windows-1251, gbk and shift_jis");
        let named = |label: &str| Encoding::for_label_no_replacement(label.as_bytes()).ok_or_else(unknown);
        self.encoding.as_deref().map(named).transpose()
    }
}
