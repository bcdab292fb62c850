//! An answer has few of the words of what was asked. So where a prompt looks back, the best hits bring what the
//! assistant replied to them, or to the message that a fact came from.

use super::{Hit, Query, intent::Intent, repeats::restates};
use crate::{
    Result,
    model::{
        id::Id,
        records::{
            item::Item,
            message::{Message, Role},
        },
    },
    store::Db,
};

// By judgement.
/// How many of the best hits bring one, and the chance that they must have.
const LEADING: usize = 2;
const LEADING_CHANCE: f64 = 0.25;
/// The share of that chance which the reply has if the prompt asks for one, and if it only speaks of the past.
const IF_ASKED: f64 = 0.4;
const IF_PAST: f64 = 0.08;
/// In bytes. A longer one is about many things, and must match by itself.
const LONGEST: usize = 600;

/// What a person said that `hit` is, or first came from.
async fn said(db: Db<'_>, hit: &Hit) -> Result<Option<Message>> {
    let (scopes, memory) = match &hit.item {
        Item::Message(message) => return Ok(Some(message.clone()).filter(|message| message.role == Role::User)),
        Item::Memory(memory) => ([memory.scope], memory.id),
    };
    // One that was said often has no one reply.
    if hit.sources.len() > 2 {
        return Ok(None);
    }
    let first = db.sources(&scopes, &[memory]).await?.into_values().flatten().map(|source| source.message).min();
    Ok(db.messages(&scopes, first.as_slice()).await?.pop())
}

/// Puts each reply behind the hit that brings it.
pub async fn complete(db: Db<'_>, mut hits: Vec<Hit>, query: &Query<'_>, intent: &Intent) -> Result<Vec<Hit>> {
    let share = match () {
        () if intent.asks_for_answer() => IF_ASKED,
        () if intent.past && intent.speakers.is_empty() => IF_PAST,
        () => return Ok(hits),
    };
    for place in (0..hits.len().min(LEADING)).rev() {
        let hit = &hits[place];
        let asked = if hit.score >= LEADING_CHANCE && !hit.outdated { said(db, hit).await? } else { None };
        let Some(asked) = asked else { continue };
        let Some(reply) = db.turns(asked.scope, asked.session, asked.turn + 1..asked.turn + 2).await?.pop() else {
            continue;
        };
        let is_wanted = reply.role == Role::Assistant
            && !reply.from_tool
            && reply.text.len() <= LONGEST
            && !restates(&reply.text, &asked.text)
            && !query.in_context.contains(&reply.source);
        let (id, score) = (Id::Message(reply.id), share * hit.score);
        match hits.iter_mut().find(|known| known.item.id() == id) {
            Some(known) => known.score = known.score.max(score),
            None if is_wanted => {
                let sources = vec![reply.source.clone()];
                let reply = Hit::opening(Item::Message(reply), "answers a message that matches");
                hits.insert(place + 1, Hit { score, sources, answers: Some(Id::Message(asked.id)), ..reply });
            }
            None => {}
        }
    }
    Ok(hits)
}
