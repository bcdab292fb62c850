//! Choosing the end of a chat so that a model provider accepts it.

use crate::{
    Error, Result,
    model::{
        ports::Millis,
        records::{
            message::{Message, Role},
            session::Outline,
        },
        sorting::sort_by_key,
        time::HOUR,
    },
};
use language::text;
use std::{cmp::Reverse, collections::HashMap};

/// After a silence this long, what came before is another conversation.
const GAP: Millis = 4 * HOUR;
/// What a provider adds to each message, in quarters of a token.
const FRAMING: usize = 16;

/// In quarters of a token.
fn weight(message: &Message) -> usize {
    let calls = message.tool_calls.as_ref().and_then(|calls| serde_json::to_string(&calls.0).ok());
    let parts = [Some(&*message.text), calls.as_deref(), message.tool_call_id.as_deref(), message.speaker.as_deref()];
    FRAMING + parts.into_iter().flatten().map(text::weight).sum::<usize>()
}

/// The ids of the messages worth loading, out of `outlines`, which run from the latest back.
pub fn candidates(mut outlines: Vec<Outline>, max_tokens: usize, now: Option<Millis>) -> Vec<i64> {
    let mut next = now;
    let before_gap =
        |outline: &Outline| next.replace(outline.said_at).is_some_and(|next| next - outline.said_at >= GAP);
    let since_gap = outlines.iter().position(before_gap).unwrap_or(outlines.len());
    outlines.truncate(since_gap);
    // Times find the gap, but only the order of arrival is exact enough to put a result after its call.
    sort_by_key(&mut outlines, |outline| Reverse(outline.id));

    let prompt = outlines.iter().find(|outline| outline.role == Role::User);
    // No text weighs less than its bytes, so this loads all that can fit, and one more at most.
    let mut room = 4 * max_tokens;
    let fitting = outlines.iter().take_while(|outline| {
        let any_left = room > 0;
        room = room.saturating_sub(FRAMING + outline.bytes);
        any_left
    });
    fitting.chain(prompt).map(|outline| outline.id).collect()
}

/// Messages that stay or go together: one alone, or one that calls tools followed by every result.
type Exchange = Vec<Message>;

fn exchanges(messages: Vec<Message>) -> Vec<Exchange> {
    let (mut exchanges, mut unanswered) = (Vec::<Exchange>::new(), HashMap::<String, usize>::new());
    for message in messages {
        if message.role != Role::Tool {
            unanswered.extend(message.calls().iter().map(|call| (call.id.clone(), exchanges.len())));
            exchanges.push(vec![message]);
        } else if let Some(place) = message.tool_call_id.as_ref().and_then(|call| unanswered.remove(call)) {
            exchanges[place].push(message);
        }
    }
    exchanges.retain(|exchange| exchange.len() == 1 + exchange[0].calls().len());
    exchanges
}

/// The system messages, the user's last message, and as much else from the end as there is room for.
pub fn fit(mut messages: Vec<Message>, max_tokens: usize) -> Result<Vec<Message>> {
    sort_by_key(&mut messages, |message| message.id);
    let (mut kept, mut rest): (Vec<_>, Vec<_>) =
        exchanges(messages).into_iter().partition(|exchange| exchange[0].role == Role::System);
    let system: usize = kept.iter().flatten().map(weight).sum();
    let mut room = (4 * max_tokens).checked_sub(system).ok_or_else(|| {
        Error::input(format!("`maxTokens` must be at least {}, to hold the system messages", system.div_ceil(4)))
    })?;
    let mut spend =
        |exchange: &Exchange| room.checked_sub(exchange.iter().map(weight).sum()).map(|left| room = left).is_some();

    // The prompt comes first, or a long run of tool calls would push out the request that they serve.
    let is_users = |exchange: &Exchange| exchange[0].role == Role::User;
    let prompt = rest.iter().rposition(is_users).map(|place| rest.remove(place));
    if prompt.as_ref().is_none_or(&mut spend) {
        let mut talk: Vec<Exchange> = rest.into_iter().rev().take_while(spend).chain(prompt).collect();
        sort_by_key(&mut talk, |exchange| exchange[0].id);
        // Some providers insist that the user speaks first.
        let opening = talk.iter().position(is_users).unwrap_or(0);
        kept.extend(talk.drain(opening..));
    }
    sort_by_key(&mut kept, |exchange| exchange[0].id);
    Ok(kept.into_iter().flatten().collect())
}
