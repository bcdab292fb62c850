//! The blocks that a prompt would get. Trying one leaves no trace.

use super::{Query, Recall, block::Block, reminder::Reminders, searching::LONGEST_WAIT};
use crate::{
    Result,
    model::{authorship, limits, records::injection::Silence, scope::Access},
};

/// No host gives a chat this key, so its session is always new.
const NEW_CHAT: &str = " tried";

pub struct Trial {
    /// Later in a chat, and as the first message of a session.
    pub later: Block,
    pub first: Block,
    pub silence: Option<Silence>,
    /// A vector of the prompt had its part in it.
    pub is_by_meaning: bool,
}

impl Recall {
    /// `None` if the caller is never given a block.
    pub async fn try_prompt(&self, access: &Access, prompt: &str) -> Result<Option<Trial>> {
        limits::QUERY.check(prompt.len())?;
        if !access.recalls() {
            return Ok(None);
        }
        let (config, own) = (&self.settings.config, authorship::split(prompt).own);
        let query =
            Query { session: Some(NEW_CHAT), ..Query::new(&own, access, self.clock.now(), config.recall_limit) };
        let called = self.gather(&query, query.now + LONGEST_WAIT).await?;
        let (mut later, silence) = self.compose(&query, Reminders::default(), called.clone());
        let (mut first, _) = self.compose(&query, self.reminders(&query).await?, called);
        let unasked = self.facts.next_questions(access).await?;
        for block in [&mut later, &mut first] {
            block.ask_about(&unasked, config.recall.max_tokens, &self.settings.zone);
        }
        Ok(Some(Trial { later, first, silence, is_by_meaning: self.vectors.model().loaded().is_some() }))
    }
}
