//! A message as it reaches us.

use super::tool_use::ToolUse;
use crate::model::{id, ports::Millis, records::message::Role};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Deserialize, Serialize)]
pub struct Said {
    pub id: String,
    pub role: Role,
    pub speaker: Option<String>,
    pub time: Millis,
    pub text: String,
    pub from_tool: bool,
    /// Another id, under which a release may have stored it.
    pub former_id: Option<String>,
}

impl Said {
    pub fn former_digest(&self, session: &str) -> Option<String> {
        self.former_id.as_ref().map(|former| id::digest(session, former))
    }
}

/// A message to capture, with its part in a tool call if it has one.
pub trait Incoming {
    fn said(&self) -> &Said;

    fn tool_use(&self) -> Option<&ToolUse> {
        None
    }
}

impl Incoming for Said {
    fn said(&self) -> &Said {
        self
    }
}

/// How much text one transaction takes, so that no other write waits long behind a large import.
const BATCH_BYTES: usize = 64_000;

const BATCH_MESSAGES: usize = 200;

pub fn batches<M: Incoming>(mut rest: &[M]) -> impl Iterator<Item = &[M]> {
    std::iter::from_fn(move || {
        let (mut count, mut bytes) = (0, 0);
        while count < rest.len().min(BATCH_MESSAGES) && bytes < BATCH_BYTES {
            bytes += rest[count].said().text.len() + rest[count].tool_use().map_or(0, ToolUse::bytes);
            count += 1;
        }
        rest.split_off(..count).filter(|batch| !batch.is_empty())
    })
}

impl Incoming for (Said, Option<ToolUse>) {
    fn said(&self) -> &Said {
        &self.0
    }

    fn tool_use(&self) -> Option<&ToolUse> {
        self.1.as_ref()
    }
}
