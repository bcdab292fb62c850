//! The rows that one message becomes.

use crate::{
    Result,
    memory::index::inserting::Inserter,
    model::{id, records::message::Message, screened::Screened},
};
use language::cues::Cues;

#[derive(Default)]
pub struct Admitted {
    /// Empty if only foreign parts are kept, and in a tool call or its result.
    pub own: Screened,
    pub foreign: Vec<Screened>,
}

impl Admitted {
    /// Inserts each part as a message like `draft`, from its turn on, and gives the next turn.
    pub async fn insert(self, rows: &mut Inserter<'_>, draft: Message) -> Result<i64> {
        // The sender's own words come last, next to the answer.
        let has_own = !self.own.is_empty() || self.foreign.is_empty();
        let foreign = self.foreign.into_iter().map(|text| (text, true));
        let parts = Vec::from_iter(foreign.chain(has_own.then_some((self.own, draft.from_tool))));
        let end = draft.turn + parts.len() as i64;
        for ((text, from_tool), turn) in parts.into_iter().zip(draft.turn..) {
            // The message is known again by the digest of its last part.
            let digest = match end - 1 - turn {
                0 => draft.digest.clone(),
                before => id::digest(&draft.digest, &before.to_string()),
            };
            rows.message(Message { turn, digest, from_tool, cues: Cues::of(&text).0, text, ..draft.clone() }).await?;
        }
        Ok(end)
    }
}
