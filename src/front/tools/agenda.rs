//! The agenda.

use super::{Arguments, Context, Reply};
use crate::{
    Result,
    front::api::agenda::Order,
    memory::recall::{agenda, block},
};
use schemars::JsonSchema;
use serde::Deserialize;

/// List the user's open tasks, appointments, deadlines and lists by date, or add, change, finish or cancel one. What
/// they say in chat gets there by itself.
#[derive(Deserialize, JsonSchema)]
pub struct Agenda {
    #[serde(flatten)]
    order: Order,
}

impl Arguments for Agenda {
    async fn run(self, Context { engine, asker, .. }: &Context<'_>) -> Result<Reply> {
        let by = asker.author(self.order.text.as_deref().unwrap_or_default(), engine.now());
        let outcome = self.order.carry_out(engine, asker.access, &by).await?;
        let lines = outcome
            .entries
            .iter()
            .map(|entry| block::entry(&agenda::hit(entry.clone(), outcome.today), &engine.settings().zone));
        let text = match (outcome.entries.is_empty(), outcome.has_more) {
            (true, _) => "Nothing is on the agenda.".to_owned(),
            (_, true) => block::wrap(lines) + "\nThere is more: ask for fewer days, or for one list.",
            (_, false) => block::wrap(lines),
        };
        Ok(Reply::new(text, outcome.to_json()))
    }
}
