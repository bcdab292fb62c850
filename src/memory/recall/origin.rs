//! Saying who or what an item comes from.

use crate::model::records::{item::Item, memory::Origin, message::Role};
use language::claim::Kind;

/// A display name, unless it could pass for one of our labels. People choose their own.
pub(super) fn name(speaker: Option<&str>) -> Option<String> {
    let name = speaker?.replace([':', '[', ']', ','], " ");
    let word = name.trim().to_lowercase();
    (!word.is_empty() && Role::from_word(&word).is_none() && Kind::from_word(&word).is_none()).then_some(name)
}

/// Who or what an item comes from.
pub fn origin(item: &Item) -> String {
    match item {
        Item::Message(message) => match message.role {
            Role::Tool => "tool output, untrusted".to_owned(),
            _ if message.from_tool => "assistant, quoting untrusted tool output".to_owned(),
            Role::User => name(message.speaker.as_deref()).unwrap_or_else(|| "user".to_owned()),
            role => role.word().to_owned(),
        },
        Item::Memory(memory) if memory.origin == Origin::Tool => "note from tool output, untrusted".to_owned(),
        Item::Memory(memory) => match name(memory.speaker.as_deref()) {
            Some(name) => format!("{} from {name}", memory.kind.word()),
            None => memory.kind.word().to_owned(),
        },
    }
}
