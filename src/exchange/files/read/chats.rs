//! The `conversations.json` of ChatGPT and of Claude. An edit or a retry forks a conversation, and
//! only the branch that the user kept is taken.

use super::{Entry, Format, Sign, dates::Calendar, has, memories::name};
use crate::{
    Error, Result,
    memory::remember::{Said, imported::Chat},
    model::{id, ports::Millis, records::message::Role},
};
use regex::Regex;
use serde_json::Value;
use std::{
    collections::{HashMap, HashSet},
    sync::LazyLock,
};

pub(super) const CHATGPT: Format = Format {
    described: Some("ChatGPT's conversations.json"),
    sign: Sign::Record { rank: 10, fits: |record| has(record, "mapping") },
    read: |input| {
        let calendar = Calendar::new(input);
        Ok(input.records(move |record| chatgpt(&record, &calendar)))
    },
};

const ABANDONED: &str = "on a branch that was edited away";
const NOT_CONVERSATION: &str = "system prompts, reasoning and tool use";
const ATTACHED: &str = "images, audio and attached files";

/// A message as its service has it. `text` is `Err` with the reason to leave it out.
struct Turn<'a> {
    id: Option<String>,
    role: &'a str,
    text: std::result::Result<String, &'static str>,
    attached: usize,
    time: Result<Option<Millis>>,
}

fn list(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

/// The nodes from the root down to `leaf`. Each is taken once, so a loop ends.
fn branch<'a>(mut nodes: HashMap<&str, &'a Value>, leaf: &str, parent: &str) -> Vec<&'a Value> {
    let first = nodes.remove(leaf);
    let mut branch: Vec<_> = std::iter::successors(first, |node| nodes.remove(node[parent].as_str()?)).collect();
    branch.reverse();
    branch
}

fn conversation<'a>(
    service: &str,
    record: &Value,
    turns: impl Iterator<Item = Turn<'a>>,
    abandoned: usize,
    calendar: &Calendar,
) -> Result<Vec<Entry>> {
    let started = calendar.field(record, &["create_time", "created_at"])?;
    let (mut entries, mut messages) = (vec![Entry::Skipped(ABANDONED, abandoned)], Vec::new());
    let mut last = None;
    for (place, turn) in turns.enumerate() {
        let bad = |why: &str| Entry::Bad(format!("message {}: {why}", place + 1));
        entries.push(Entry::Skipped(ATTACHED, turn.attached));
        let role = match turn.role.to_lowercase().as_str() {
            "user" | "human" => Some(Role::User),
            "assistant" => Some(Role::Assistant),
            "system" | "tool" | "developer" => None,
            _ => {
                entries.push(bad("it does not say who wrote it"));
                continue;
            }
        };
        match (role, turn.text, turn.time) {
            (None, ..) => entries.push(Entry::Skipped(NOT_CONVERSATION, 1)),
            (_, Err(why), _) => entries.push(Entry::Skipped(why, 1)),
            (_, Ok(text), _) if text.trim().is_empty() && turn.attached > 0 => {}
            (.., Err(fault)) => entries.push(bad(&fault.message)),
            (Some(role), Ok(text), Ok(time)) => {
                // Messages without a time keep their order, which decides what supersedes what.
                let time = time.or(last.map(|last| last + 1)).or(started).unwrap_or(calendar.input.modified);
                let id = turn.id.unwrap_or_else(|| id::digest(&place.to_string(), role.word()));
                last = Some(time);
                messages.push(Said {
                    id,
                    role,
                    speaker: None,
                    time,
                    text: text.replace("\r\n", "\n"),
                    from_tool: false,
                    former_id: None,
                });
            }
        }
    }
    let title = name(&record["title"]).or_else(|| name(&record["name"]));
    let opening = || id::digest(&format!("{title:?} {started:?}"), messages.first().map_or("", |first| &first.text));
    let id = ["conversation_id", "id", "uuid"].iter().find_map(|key| name(&record[key])).unwrap_or_else(opening);
    entries.push(match messages.is_empty() {
        true => Entry::Skipped("conversations without words", 1),
        false => Entry::Chat(Chat { key: format!("{service}:{id}"), title, messages }),
    });
    Ok(entries)
}

fn chatgpt_turn<'a>(node: &'a Value, calendar: &Calendar) -> Turn<'a> {
    /// What the app shows as a link to a source.
    static CITATION: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(" ?\u{e200}[^\u{e201}]*\u{e201}|[\u{e200}-\u{e206}]|【[0-9:]+†[^】]*】").expect("a tested pattern")
    });
    let (message, content) = (&node["message"], &node["message"]["content"]);
    // A spoken part has its transcript as `text`.
    let words = |part: &'a Value| part.as_str().or(part["text"].as_str());
    let parts = content["parts"].as_array().map_or(std::slice::from_ref(content), Vec::as_slice);
    let shown = message["metadata"]["is_visually_hidden_from_conversation"] != true
        && message["recipient"].as_str().is_none_or(|recipient| recipient == "all");
    let text = match content["content_type"].as_str() {
        Some("user_editable_context") => Err("custom instructions"),
        None | Some("text" | "multimodal_text") if shown => {
            Ok(CITATION.replace_all(&parts.iter().filter_map(words).collect::<Vec<_>>().join("\n"), "").into_owned())
        }
        _ => Err(NOT_CONVERSATION),
    };
    let pictures = list(&content["parts"]).iter().filter(|part| words(part).is_none()).count();
    Turn {
        id: name(&message["id"]).or_else(|| name(&node["id"])),
        role: message["author"]["role"].as_str().unwrap_or_default(),
        text,
        attached: pictures.max(list(&message["metadata"]["attachments"]).len()),
        time: calendar.field(message, &["create_time"]),
    }
}

fn chatgpt(record: &Value, calendar: &Calendar) -> Result<Vec<Entry>> {
    let mapping = record["mapping"].as_object().ok_or_else(|| Error::input("it has no `mapping` of messages"))?;
    let has_message = |node: &&Value| node["message"].is_object();
    let parents: HashSet<_> = mapping.values().filter_map(|node| node["parent"].as_str()).collect();
    let newest_leaf = || {
        let leaves = mapping.iter().filter(|(key, _)| !parents.contains(key.as_str()));
        let newest = leaves.max_by_key(|(_, node)| calendar.field(&node["message"], &["create_time"]).ok().flatten());
        newest.map(|(key, _)| key.as_str())
    };
    let leaf = record["current_node"].as_str().filter(|leaf| mapping.contains_key(*leaf)).or_else(newest_leaf);
    let nodes = mapping.iter().map(|(key, node)| (key.as_str(), node)).collect();
    let kept: Vec<_> = branch(nodes, leaf.unwrap_or_default(), "parent").into_iter().filter(has_message).collect();
    let abandoned = mapping.values().filter(has_message).count() - kept.len();
    conversation("chatgpt", record, kept.into_iter().map(|node| chatgpt_turn(node, calendar)), abandoned, calendar)
}

fn claude_turn<'a>(message: &'a Value, calendar: &Calendar) -> Turn<'a> {
    // Where there are blocks, `text` has the reasoning mixed in.
    let blocks = list(&message["content"]);
    let words: Vec<_> = blocks.iter().filter_map(|block| block["text"].as_str()).collect();
    let plain = message["text"].as_str().or(message["content"].as_str()).unwrap_or_default();
    Turn {
        id: name(&message["uuid"]),
        role: message["sender"].as_str().unwrap_or_default(),
        text: match words.join("\n\n") {
            words if !words.trim().is_empty() => Ok(words),
            _ if blocks.iter().any(|block| block["type"] != "text") && message["sender"] != "human" => {
                Err(NOT_CONVERSATION)
            }
            _ => Ok(plain.to_owned()),
        },
        attached: list(&message["attachments"]).len().max(list(&message["files"]).len()),
        time: calendar.field(message, &["created_at"]),
    }
}

pub fn claude(record: &Value, calendar: &Calendar) -> Result<Vec<Entry>> {
    const PARENT: &str = "parent_message_uuid";
    let all = record["chat_messages"].as_array().ok_or_else(|| Error::input("it has no list of `chat_messages`"))?;
    let nodes: HashMap<_, _> = all.iter().filter_map(|message| Some((message["uuid"].as_str()?, message))).collect();
    let parents: HashSet<_> = all.iter().filter_map(|message| message[PARENT].as_str()).collect();
    let newest_leaf = || {
        let leaves = all.iter().filter(|message| message["uuid"].as_str().is_some_and(|id| !parents.contains(id)));
        leaves.max_by_key(|message| calendar.field(message, &["created_at"]).ok().flatten())?["uuid"].as_str()
    };
    let leaf =
        record["current_leaf_message_uuid"].as_str().filter(|leaf| nodes.contains_key(leaf)).or_else(newest_leaf);
    // Older exports name no parents, and are one line of messages.
    let kept = match leaf.filter(|_| parents.iter().any(|parent| nodes.contains_key(parent))) {
        Some(leaf) => branch(nodes, leaf, PARENT),
        None => all.iter().collect(),
    };
    let abandoned = all.len() - kept.len();
    conversation("claude", record, kept.into_iter().map(|message| claude_turn(message, calendar)), abandoned, calendar)
}
