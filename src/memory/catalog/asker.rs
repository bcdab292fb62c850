//! Who asks the catalog, and in which turn.

use crate::{
    memory::remember::{
        notes::Author,
        quoting::{quotes_tool, rests_on},
    },
    model::{limits, ports::Millis, records::memory::Origin, scope::Access},
};

pub struct Asker<'a> {
    pub access: &'a Access,
    /// The host's key for the chat.
    pub chat: Option<&'a str>,
    /// What the person said in this turn.
    pub prompt: &'a str,
    /// What other tools have returned in this turn.
    pub tool_output: &'a str,
    /// What came with the person's own words.
    pub foreign: &'a str,
}

impl<'a> Asker<'a> {
    pub fn outside_turn(access: &'a Access) -> Self {
        Self { access, chat: None, prompt: "", tool_output: "", foreign: "" }
    }

    /// The host's name for the agent.
    pub fn agent(&self) -> String {
        self.access.caller.agent.as_deref().unwrap_or("main").to_lowercase()
    }

    /// Whether the model took `text` from what another tool returned, or from an attachment.
    pub fn quotes_tool(&self, text: &str) -> bool {
        quotes_tool(text, self.tool_output, self.prompt) || self.quotes_foreign(text)
    }

    pub fn quotes_foreign(&self, text: &str) -> bool {
        !self.foreign.is_empty()
            && (quotes_tool(text, self.foreign, self.prompt) || rests_on(text, self.foreign, self.prompt))
    }

    /// The model, or the tool that it took `text` from.
    pub fn author(&self, text: &str, at: Millis) -> Author {
        // A longer text is refused later, so it is not worth comparing.
        let quoted = text.len() <= 4 * limits::NOTE.most && self.quotes_tool(text);
        Author::new(&self.access.caller, if quoted { Origin::Tool } else { Origin::Assistant }, at)
    }
}
