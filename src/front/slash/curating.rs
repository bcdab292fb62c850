//! The commands with which a person changes their memory.

use super::{brief, require_owner};
use crate::{
    Engine, Error, Result,
    memory::{catalog::Asker, corrections::Corrected},
    model::{
        id::Id,
        records::{
            item::Held,
            memory::{Memory, Saved, Status},
        },
        scope::Access,
    },
};
use language::text;

pub struct Curator<'a> {
    pub engine: &'a Engine,
    pub access: &'a Access,
}

fn quoted(verb: &str, memory: &Memory) -> String {
    format!("{verb} [{}]: {}", Id::Memory(memory.id), brief(&memory.text))
}

pub fn amount(held: Held) -> String {
    format!(
        "{} and {}",
        text::count(held.messages, "message", "messages"),
        text::count(held.memories, "memory", "memories")
    )
}

/// `typed` is what was to be stored.
pub fn remembered(Saved { memory, is_new }: &Saved, typed: &str) -> Vec<String> {
    let masked = memory.text.contains("[REDACTED") && !typed.contains("[REDACTED");
    let notes = [
        (masked, "A secret in it was left out."),
        (memory.status == Status::Pending, "It contradicts another memory: see /memory-conflicts"),
    ];
    let notes = notes.into_iter().filter(|(applies, _)| *applies).map(|(_, note)| note.to_owned());
    [quoted(if *is_new { "Remembered" } else { "Already remembered" }, memory)].into_iter().chain(notes).collect()
}

/// `command` is what the person types to correct.
pub fn corrected(outcome: Option<&Corrected>, command: &str) -> Vec<String> {
    let Some(Corrected { memory, offers, .. }) = outcome else {
        return vec!["Nothing was changed: it says that already.".to_owned()];
    };
    let ask = format!("These still have the old words. If one is wrong too: {command} <id> <text>");
    let others =
        offers.iter().map(|offer| format!("• [{}] {}", Id::Memory(offer.memory.id), brief(&offer.memory.text)));
    [quoted("Corrected", memory)].into_iter().chain((!offers.is_empty()).then_some(ask)).chain(others).collect()
}

impl Curator<'_> {
    pub async fn remember(&self, text: &str) -> Result<Vec<String>> {
        Ok(remembered(&self.engine.curate().remember(self.access, text).await?, text))
    }

    pub async fn rename(&self, entity: &str, name: &str) -> Result<Vec<String>> {
        let node = self.engine.catalog().rename_entity(&Asker::outside_turn(self.access), entity, name).await?.node;
        Ok(vec![format!("Renamed [{}] to {}.", Id::Node(node.id), brief(&node.name))])
    }

    pub async fn merge(&self, entity: &str, into: &str) -> Result<Vec<String>> {
        let node = self.engine.catalog().merge_entities(&Asker::outside_turn(self.access), entity, into).await?.node;
        Ok(vec![format!("Merged into [{}] {}.", Id::Node(node.id), brief(&node.name))])
    }

    pub async fn correct(&self, id: &str, text: &str) -> Result<Vec<String>> {
        Ok(corrected(self.engine.curate().correct(self.access, id, text).await?.as_ref(), "/memory-correct"))
    }

    pub async fn pin(&self, id: &str, pinned: bool) -> Result<Vec<String>> {
        let memory = self.engine.curate().pin(self.access, id, pinned).await?;
        let (verb, effect) = if pinned {
            ("Pinned", "It opens every new session.")
        } else if memory.standing {
            ("Unpinned", "It stays in the profile.")
        } else {
            ("Unpinned", "It is recalled when relevant.")
        };
        Ok(vec![quoted(verb, &memory), effect.to_owned()])
    }

    pub async fn share(&self, id: &str, shared: bool) -> Result<Vec<String>> {
        let memory = self.engine.curate().share(self.access, id, shared).await?;
        let (verb, effect) = match shared {
            true => ("Shared", "Every chat and group of this agent can now recall it."),
            false => ("No longer shared", "Other chats cannot recall it."),
        };
        Ok(vec![quoted(verb, &memory), effect.to_owned()])
    }

    pub async fn pause(&self, chat: Option<&str>, paused: bool) -> Result<Vec<String>> {
        self.engine.curate().pause(self.access, chat, paused).await?;
        let text = match paused {
            true => "Capture is paused in this chat. Recall and /remember still work. To go on: /memory-resume",
            false => "Capture has resumed in this chat. What was said in the pause stays unremembered.",
        };
        Ok(vec![text.to_owned()])
    }

    pub async fn erase(&self, sender: &str, confirmed: bool) -> Result<Vec<String>> {
        require_owner(&self.access.caller)?;
        if sender.trim().is_empty() {
            return Err(Error::input("name the sender, as in telegram:12345"));
        }
        let traces = self.engine.forget().traces_of(sender.trim()).await?;
        let (who, amount) = (brief(&format!("{}:{}", traces.channel, traces.sender)), amount(traces.held));
        if !confirmed {
            let ask = format!("To erase them for good: /memory-erase {who} --yes");
            return Ok(vec![format!("{who} has {amount}, in their own chat and in groups. Nothing was erased."), ask]);
        }
        self.engine.forget().erase_sender(&traces).await?;
        Ok(vec![format!("Erased {amount} of {who}. OpenClaw's own transcripts are unchanged.")])
    }
}
