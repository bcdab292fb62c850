//! All that the language model is shown in one call.

use super::Extract;
use crate::{
    Result,
    model::{
        ports::Millis,
        records::{
            memory::Memory,
            message::{Message, Role},
        },
        scope::ScopeId,
    },
    store::Db,
};
use language::{
    passages::sentences,
    terms::{Token, telling, terms},
    text,
};
use std::{collections::BTreeMap, ops::Range};

/// How many turns before a message come with it.
const CONTEXT: usize = 2;
/// How much of one message the model sees, in characters.
const MESSAGE_CHARS: usize = 1500;

/// The start and the end, where a writer's own words and an answer's question stand.
pub fn abridged(text: &str, most: usize) -> String {
    if text.chars().count() <= most { text.to_owned() } else { text::ends(text.to_owned(), most / 2) }
}

pub fn shown(message: &Message) -> String {
    abridged(&message.text, MESSAGE_CHARS)
}

/// Whether nothing has been forgotten of what was `read`, which may be only the start of each message.
pub async fn are_unchanged(db: Db<'_>, scope: ScopeId, read: &[&Message]) -> Result<bool> {
    let now = db.messages(&[scope], &Vec::from_iter(read.iter().map(|message| message.id))).await?;
    Ok(read.iter().all(|then| now.iter().any(|message| message.id == then.id && message.text.starts_with(&*then.text))))
}

/// A memory that the model is shown.
pub struct Known {
    pub memory: Memory,
    /// The rules found it in one of the messages that are being read.
    pub is_draft: bool,
}

pub struct Reading {
    pub scope: ScopeId,
    /// What it is asked to read, oldest first. It calls the first one 1, and so with the memories.
    pub messages: Vec<Message>,
    /// The turns before them, by their rows.
    pub context: BTreeMap<i64, Message>,
    pub memories: Vec<Known>,
}

impl Reading {
    /// When the newest message was said.
    pub fn time(&self) -> Millis {
        self.messages.last().map_or(0, |message| message.said_at)
    }

    /// Every turn, one conversation after the other.
    pub fn turns(&self) -> Vec<&Message> {
        let place =
            |turn: &Message| (self.messages.iter().position(|message| message.session == turn.session), turn.turn);
        let turns: BTreeMap<_, _> =
            self.context.values().chain(&self.messages).map(|turn| (place(turn), turn)).collect();
        turns.into_values().collect()
    }

    /// The text of `message` and of the turns just before it.
    pub fn exchange(&self, message: &Message) -> String {
        let before =
            self.turns().into_iter().rev().filter(|turn| turn.session == message.session && turn.turn <= message.turn);
        before.take(1 + CONTEXT).map(|turn| shown(turn) + "\n").collect()
    }

    /// The question that `message` answers, as a row and its bytes, if `statement` has words of it that the message lacks.
    pub fn question_behind(&self, message: &Message, statement: &str) -> Option<(i64, Range<usize>)> {
        let before =
            self.turns().into_iter().rfind(|turn| turn.session == message.session && turn.turn < message.turn)?;
        let question =
            sentences(&before.text).pop().filter(|bytes| before.text[bytes.clone()].ends_with(['?', '？']))?;
        let (own, written) = (terms(&message.text), terms(statement));
        let is_taken = |token: &Token| written.contains(&token.term) && !own.contains(&token.term);
        (before.role == Role::Assistant && telling(&before.text[question.clone()]).iter().any(is_taken))
            .then_some((before.id, question))
    }

    /// Every word that the model is shown.
    pub fn all_text(&self) -> String {
        let said = self.turns().into_iter().flat_map(|turn| [shown(turn), turn.speaker.clone().unwrap_or_default()]);
        let known = self.memories.iter().map(|known| known.memory.text.to_string());
        text::visible(&Vec::from_iter(said.chain(known)).join("\n")).into_owned()
    }

    pub async fn still_exists(&self, db: Db<'_>) -> Result<bool> {
        let memories = Vec::from_iter(self.memories.iter().map(|known| known.memory.id));
        let now = db.memories(&[self.scope], &memories).await?;
        // A correction keeps the row, and the answer may hold the words that it took away.
        let unchanged =
            |known: &Known| now.iter().any(|memory| memory.id == known.memory.id && memory.text == known.memory.text);
        Ok(are_unchanged(db, self.scope, &self.turns()).await? && self.memories.iter().all(unchanged))
    }
}

impl Extract {
    pub(super) async fn reading(&self, scope: ScopeId, messages: Vec<Message>) -> Result<Reading> {
        let before = async |db: Db<'_>| {
            let mut context = BTreeMap::new();
            for message in &messages {
                context.extend(db.said_before(message, CONTEXT).await?.into_iter().map(|turn| (turn.id, turn)));
            }
            Ok(context)
        };
        let reading = Reading { scope, context: self.store.read(before).await?, messages, memories: Vec::new() };
        Ok(Reading { memories: self.related(&reading).await?, ..reading })
    }
}
