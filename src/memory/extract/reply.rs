//! Reading the language model's answer. Each item stands or falls alone, and needs its evidence.

use super::{Found, prompt};
use crate::model::records::{
    memory::{Origin, USUAL_IMPORTANCE},
    message::Message,
};
use language::{
    claim::{Claim, Entity, EntityKind, Extracted, Kind, Relation, STATEMENT_CHARS, SUBJECT_CHARS, Stance},
    classes,
    terms::terms,
    text,
};
use screen::Screen;
use serde_json::{Value, json};
use std::ops::Range;

const MOST_ITEMS: usize = 60;
const MOST_BRACKETS: usize = 500;
/// For a fact that the model gives no confidence for. By judgement: too low for the `conservative` tier.
const UNSTATED_CONFIDENCE: f64 = 0.7;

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

fn claim(item: &Value, message: &Message, evidence: Range<usize>, screen: &Screen) -> Option<Found> {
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
        confidence: share("confidence", UNSTATED_CONFIDENCE),
        importance: share("importance", USUAL_IMPORTANCE),
        event_date: item["date"].as_str().and_then(|date| date.parse().ok()),
        until: None,
        evidence,
    };
    let origin = if item["inferred"] == true { Origin::Assistant } else { Origin::User };
    let standing = origin == Origin::User
        && (matches!(kind, Kind::Instruction | Kind::Style) || claim.subject == language::claim::NAME);
    Some(Found { message: message.id, claim: Claim { standing, ..claim }, origin })
}

/// Real evidence under an invented statement is no evidence: it must share words with its message, and
/// name nothing that the batch does not. An instruction may name the language that it was given in.
fn is_grounded(claim: &Claim, message: &Message, batch: &[Message]) -> bool {
    let (said, own) =
        (terms(&message.text), terms(&format!("{} {}", claim.statement, claim.value.as_deref().unwrap_or_default())));
    let known: Vec<_> = batch
        .iter()
        .flat_map(|message| terms(&prompt::shown(message)))
        .chain(classes::NOT_NAMES.terms().iter().copied())
        .collect();
    let mut names = claim.statement.split(' ').skip(1).filter(|word| word.starts_with(char::is_uppercase));
    own.iter().any(|term| said.contains(term))
        && (matches!(claim.kind, Kind::Instruction | Kind::Style)
            || names.all(|name| terms(name).first().is_none_or(|term| known.contains(term))))
}

/// The sound claims of a reply.
pub(super) fn claims(reply: &Value, messages: &[Message], screen: &Screen) -> Vec<Found> {
    let read = |item: &Value| {
        let quote = item["evidence"].as_str()?;
        let named =
            item["message"].as_u64().map(|number| (number as usize).wrapping_sub(1)).filter(|&n| n < messages.len());
        let (n, evidence) =
            named.into_iter().chain(0..messages.len()).find_map(|n| Some((n, locate(&messages[n].text, quote)?)))?;
        claim(item, &messages[n], evidence, screen).filter(|found| is_grounded(&found.claim, &messages[n], messages))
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::records::{message::Role, samples};

    #[test]
    fn a_reply_is_found_whatever_stands_around_it() {
        for (reply, facts) in [
            (r#"{"facts":[{"a":1}]}"#, Some(1)),
            ("Here:\n```json\n{\"facts\":[{\"a\":1},{\"a\":2}]}\n```", Some(2)),
            (r#"{"facts":[{"a":1}]} or rather {"facts":[]}"#, Some(0)),
            (r#"{"facts":[{"a":1},{"a":2},{"a":"#, Some(2)),
            ("I found nothing.", None),
        ] {
            assert_eq!(parse(reply).map(|reply| items(&reply, "facts").count()), facts, "{reply}");
        }
    }

    #[test]
    fn a_claim_needs_its_evidence_and_may_invent_no_name() {
        let messages = [samples::message(1, Role::User, "Guess what, we moved to Leeds.")];
        let sound = json!({ "kind": "profile", "subject": "home", "statement": "I live in Leeds", "evidence": "moved to leeds" });
        for (key, value, kept) in [
            ("message", json!(9), true),
            ("evidence", json!("moved to York"), false),
            ("evidence", json!("to"), false),
            ("statement", json!("I live in Leeds with Marta"), false),
            ("statement", json!("I like cheese"), false),
            ("kind", json!("note"), false),
            ("subject", json!(""), false),
        ] {
            let mut item = sound.clone();
            item[key] = value;
            assert_eq!(
                claims(&json!({ "facts": [&item] }), &messages, &Screen::default()).len(),
                usize::from(kept),
                "{item}"
            );
        }
    }
}
