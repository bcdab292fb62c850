//! Saying who or what an item comes from.

use crate::model::{
    authorship,
    records::{
        item::Item,
        memory::Origin,
        message::{Message, Role},
    },
};
use language::claim::Kind;

/// A display name, unless it could pass for one of our labels. People choose their own.
pub(super) fn name(speaker: Option<&str>) -> Option<String> {
    let name = speaker?.replace([':', '[', ']', ','], " ");
    let word = name.trim().to_lowercase();
    (!word.is_empty() && Role::from_word(&word).is_none() && Kind::from_word(&word).is_none()).then_some(name)
}

/// Such as `Document lease.pdf, sent by user, untrusted`.
fn foreign(message: &Message) -> String {
    let what = name(authorship::heading(&message.text).map(|(heading, _)| heading));
    let who = name(message.speaker.as_deref());
    format!("{}, sent by {}, untrusted", what.as_deref().unwrap_or("attachment"), who.as_deref().unwrap_or("user"))
}

/// Who or what an item comes from.
pub fn origin(item: &Item) -> String {
    match item {
        Item::Message(message) => match message.role {
            _ if message.is_foreign() => foreign(message),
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
