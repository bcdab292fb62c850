//! The entities that the language model finds in a message.

use super::reply::{Reply, field};
use crate::{
    memory::entities::introducing::{Named, has_name},
    model::records::{memory::Memory, message::Message, node::Alias},
};
use language::{
    claim::{EntityKind, Relation},
    text,
};
use screen::Screen;
use serde_json::Value;

const MOST_NAMES: usize = 6;
const NAME_CHARS: usize = 60;
const AMONG_CHARS: usize = 120;

/// Those of a reply that `message` names, by their name or a nickname. `said` is all that the model was shown, and
/// `facts` are what it has made of the message.
pub fn by_model(reply: &Reply, message: &Message, facts: &[Memory], said: &str, screen: &Screen) -> Vec<Named> {
    let entity = |item: &Value| {
        let name = field(item, "name", screen)?;
        let listed = |key: &str| {
            let all = field(item, key, screen).unwrap_or_default();
            let names = all.split([',', '，', '、']).map(|name| text::clip(name.trim(), NAME_CHARS));
            Vec::from_iter(names.filter(|name| !name.is_empty()).take(MOST_NAMES))
        };
        let alias = Alias {
            nicknames: listed("nicknames").into_iter().filter(|nickname| has_name(said, nickname)).collect(),
            role: listed("role").first().map(|role| role.to_lowercase()),
            called: listed("called").iter().map(|called| called.to_lowercase()).collect(),
            among: field(item, "among", screen).map(|words| text::clip(&words, AMONG_CHARS)),
        };
        let by_nickname =
            alias.nicknames.iter().any(|nickname| has_name(&message.text, nickname)) && has_name(said, &name);
        let is_named =
            has_name(&message.text, &name) || by_nickname || facts.iter().any(|fact| has_name(&fact.text, &name));
        let kind = item["kind"].as_str().and_then(EntityKind::from_word).unwrap_or(EntityKind::Other);
        is_named.then_some(Named { name, kind, alias })
    };
    reply.entities.iter().filter_map(entity).collect()
}

pub fn relations(reply: &Reply, screen: &Screen) -> Vec<Relation> {
    let relation = |item: &Value| {
        let label = field(item, "label", screen)?.to_lowercase().replace(' ', "_");
        let plain = label.len() <= 40 && label.bytes().all(|byte| byte.is_ascii_lowercase() || byte == b'_');
        Some(Relation { from: field(item, "from", screen), to: field(item, "to", screen)?, label }).filter(|_| plain)
    };
    reply.relations.iter().filter_map(relation).collect()
}
