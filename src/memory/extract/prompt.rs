//! What the language model is asked.

use super::reading::{Known, Reading, abridged, shown};
use crate::model::{records::message::Role, time};
use jiff::tz::TimeZone;
use language::{cues::Cues, text};
use serde::Serialize;
use serde_json::{Value, json};

/// It never varies, so that a provider can cache it.
pub const SYSTEM: &str = include_str!("prompt.txt");

/// How much it sees of a turn that is only context, unless the next is so short that it probably points back at it.
const CONTEXT_CHARS: usize = 400;
/// In quarters of a token.
const SHORT: usize = 80;
const NAME_CHARS: usize = 60;

#[derive(Serialize)]
struct MemoryLine<'a> {
    n: usize,
    #[serde(skip_serializing_if = "Option::is_none")]
    from: Option<String>,
    said: String,
    text: &'a str,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    draft: bool,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct MessageLine {
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    new_chat: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    message: Option<usize>,
    role: Role,
    #[serde(skip_serializing_if = "Option::is_none")]
    from: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    date: Option<String>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    role_play: bool,
    text: String,
}

#[derive(Serialize)]
struct Input<'a> {
    memories: Vec<MemoryLine<'a>>,
    messages: Vec<MessageLine>,
}

fn name(speaker: &Option<String>) -> Option<String> {
    speaker.as_deref().map(|name| text::clip(name, NAME_CHARS))
}

pub fn input(reading: &Reading, zone: &TimeZone) -> Value {
    let memories = reading.memories.iter().zip(1..).map(|(Known { memory, is_draft }, n)| MemoryLine {
        n,
        from: name(&memory.speaker),
        said: time::date(memory.last_seen, zone).to_string(),
        text: &memory.text,
        draft: *is_draft,
    });
    let turns = reading.turns();
    let messages = turns.iter().enumerate().map(|(place, turn)| {
        let number = reading.messages.iter().position(|message| message.id == turn.id).map(|index| index + 1);
        let pointed_at = turns.get(place + 1).is_some_and(|next| text::weight(&next.text) < SHORT);
        MessageLine {
            new_chat: place > 0 && turns[place - 1].session != turn.session,
            message: number,
            role: turn.role,
            from: name(&turn.speaker),
            date: number.map(|_| time::zoned(turn.said_at, zone).strftime("%A %F %H:%M").to_string()),
            role_play: Cues(turn.cues).has(Cues::IN_PLAY),
            text: if number.is_some() || pointed_at { shown(turn) } else { abridged(&turn.text, CONTEXT_CHARS) },
        }
    });
    json!(Input { memories: memories.collect(), messages: messages.collect() })
}
