//! Reading the language model's answer. Each item stands or falls alone, and needs its evidence.

use super::{
    claim::{Claim, Entity, EntityKind, Extracted, Relation, STATEMENT_CHARS, SUBJECT_CHARS, Stance},
    prompt,
};
use crate::{
    screen::Screen,
    store::{
        memories::{Kind, Origin},
        messages::Message,
    },
    text::{self, terms::terms},
};
use serde_json::{Value, json};
use std::ops::Range;

const MOST_ITEMS: usize = 60;
const MOST_BRACKETS: usize = 500;
/// Capitalised words that a statement may bring of its own.
const NOT_NAMES: &str = "user monday tuesday wednesday thursday friday saturday sunday january february march april \
may june july august september october november december";

/// The lists in a reply, which may have prose or a code fence around it, or be cut off after some whole items.
pub fn parse(reply: &str) -> Option<Value> {
    let (mut loose, mut end) = (Vec::new(), 0);
    let mut whole = None;
    for (at, _) in reply.match_indices(['{', '[']).take(MOST_BRACKETS) {
        let mut stream = serde_json::Deserializer::from_str(&reply[at..]).into_iter::<Value>();
        let Some(Ok(value)) = (at >= end).then(|| stream.next()).flatten() else { continue };
        end = at + stream.byte_offset();
        match value {
            // The last one counts: a model that thinks aloud drafts before it answers.
            value if ["facts", "items", "entities"].iter().any(|key| value[key].is_array()) => whole = Some(value),
            Value::Array(items) => loose.extend(items),
            item => loose.push(item),
        }
    }
    whole.or_else(|| loose.iter().any(Value::is_object).then(|| json!({ "facts": loose })))
}

fn items<'a>(reply: &'a Value, key: &str) -> impl Iterator<Item = &'a Value> {
    let list = reply[key].as_array().or(reply["items"].as_array().filter(|_| key == "facts"));
    list.into_iter().flatten().take(MOST_ITEMS)
}

fn field(item: &Value, key: &str, screen: &Screen) -> Option<String> {
    Some(text::one_line(&screen.text(item[key].as_str()?))).filter(|text| !text.is_empty())
}

/// Where `quote` stands in `text`, whatever the model did to its case or final stop.
fn locate(text: &str, quote: &str) -> Option<Range<usize>> {
    let quote = quote.trim().trim_end_matches(['.', '。']);
    let start = text.find(quote).or_else(|| text.to_ascii_lowercase().find(&quote.to_ascii_lowercase()))?;
    (!terms(quote).is_empty()).then_some(start..start + quote.len())
}

fn claim(item: &Value, evidence: Range<usize>, screen: &Screen) -> Option<(Claim, Origin)> {
    let kind = Kind::from_word(&item["kind"].as_str()?.to_lowercase())
        .filter(|kind| !matches!(kind, Kind::Note | Kind::Pattern))?;
    let statement = field(item, "statement", screen).filter(|text| text.chars().count() <= STATEMENT_CHARS)?;
    let share = |key: &str, usual: f64| item[key].as_f64().map_or(usual, |share| share.clamp(0.0, 1.0));
    let claim = Claim {
        kind,
        subject: text::clip(&field(item, "subject", screen)?.to_lowercase(), SUBJECT_CHARS),
        statement,
        value: field(item, "value", screen).map(|value| text::clip(&value.to_lowercase(), SUBJECT_CHARS)),
        stance: if item["unsure"] == true { Stance::Doubts } else { Stance::Sets },
        keys: String::new(),
        standing: false,
        confidence: share("confidence", 0.7),
        importance: share("importance", 0.5),
        event_date: item["date"].as_str().and_then(|date| date.parse().ok()),
        evidence,
    };
    let origin = if item["inferred"] == true { Origin::Assistant } else { Origin::User };
    let standing = origin == Origin::User
        && (matches!(kind, Kind::Instruction | Kind::Style) || claim.subject == super::claim::NAME);
    Some((Claim { standing, ..claim }, origin))
}

/// Real evidence under an invented statement is no evidence: it must share words with its message, and
/// name nothing that the batch does not. An instruction may name the language that it was given in.
fn is_grounded(claim: &Claim, message: &Message, batch: &[Message]) -> bool {
    let (said, own) =
        (terms(&message.text), terms(&format!("{} {}", claim.statement, claim.value.as_deref().unwrap_or_default())));
    let known: Vec<_> =
        batch.iter().flat_map(|message| terms(&prompt::shown(message))).chain(terms(NOT_NAMES)).collect();
    let mut names = claim.statement.split(' ').skip(1).filter(|word| word.starts_with(char::is_uppercase));
    own.iter().any(|term| said.contains(term))
        && (matches!(claim.kind, Kind::Instruction | Kind::Style)
            || names.all(|name| terms(name).first().is_none_or(|term| known.contains(term))))
}

/// The sound claims of a reply, each with the place in `messages` of the one that it rests on.
pub fn claims(reply: &Value, messages: &[Message], screen: &Screen) -> Vec<(usize, Claim, Origin)> {
    let read = |item: &Value| {
        let quote = item["evidence"].as_str()?;
        let named =
            item["message"].as_u64().map(|number| (number as usize).wrapping_sub(1)).filter(|&n| n < messages.len());
        let (n, evidence) =
            named.into_iter().chain(0..messages.len()).find_map(|n| Some((n, locate(&messages[n].text, quote)?)))?;
        let (claim, origin) = claim(item, evidence, screen)?;
        is_grounded(&claim, &messages[n], messages).then_some((n, claim, origin))
    };
    items(reply, "facts").filter_map(read).collect()
}

/// The entities of a reply that `message` names, and the relations between them.
pub fn entities(reply: &Value, message: &Message, screen: &Screen) -> Extracted {
    let entity = |item: &Value| {
        let name = field(item, "name", screen).filter(|name| locate(&message.text, name).is_some())?;
        Some(Entity { name, kind: item["kind"].as_str().and_then(EntityKind::from_word).unwrap_or(EntityKind::Other) })
    };
    let relation = |item: &Value| {
        let label = field(item, "label", screen)?.to_lowercase().replace(' ', "_");
        let plain = label.len() <= 40 && label.bytes().all(|byte| byte.is_ascii_lowercase() || byte == b'_');
        Some(Relation { from: field(item, "from", screen), to: field(item, "to", screen)?, label }).filter(|_| plain)
    };
    Extracted {
        claims: Vec::new(),
        entities: items(reply, "entities").filter_map(entity).collect(),
        relations: items(reply, "relations").filter_map(relation).collect(),
    }
}
