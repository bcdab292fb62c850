//! What a chat without context is given whatever its prompt: the profile, what is pinned or due, and the task in hand.

use super::{Hit, Query, agenda, profile, sources::add_sources};
use crate::{
    Result,
    model::{
        records::{
            item::Item,
            message::{Message, Role},
            session::Session,
        },
        scope::{Mode, ScopeId},
    },
    store::Db,
};
use jiff::tz::TimeZone;
use language::{passages::passages, prompt::asks_to_continue, terms::tokens};

/// How far back to look, and how many of the person's messages to bring.
const TURNS: i64 = 40;
const REQUESTS: usize = 3;
const PINNED: usize = 20;

/// The person's last real requests and the last real answer, newest first.
fn task(messages: Vec<Message>) -> Vec<Message> {
    let (mut requests, mut answers) = (0, 0);
    let substantial = |message: &Message| !message.from_tool && tokens(&message.text).len() >= 2;
    let wanted = |message: &Message| {
        let (count, most) = if message.role == Role::User { (&mut requests, REQUESTS) } else { (&mut answers, 1) };
        *count += 1;
        *count <= most
    };
    messages
        .into_iter()
        .rev()
        .filter(|message| message.role != Role::System)
        .filter(substantial)
        .filter(wanted)
        .collect()
}

/// The start and the end of a long message, where a request usually stands.
fn hits(message: Message) -> impl Iterator<Item = Hit> {
    let mut parts = passages(&message.text);
    if parts.len() > 2 {
        parts.drain(1..parts.len() - 1);
    }
    parts.into_iter().map(move |passage| Hit {
        sources: vec![message.source.clone()],
        ..Hit::given(Item::Message(message.clone()), passage, "is the task in hand")
    })
}

/// Whether `prompt` is the first of a session. It may have been stored before it is recalled for.
pub async fn opens(db: Db<'_>, last: Option<&Session>, prompt: &str) -> Result<bool> {
    let Some(session) = last.filter(|session| session.ended_at.is_none()) else { return Ok(true) };
    let end = db.next_turn(session.scope, session.id).await?;
    let is_prompt =
        |message: &Message| message.role == Role::System || message.is_foreign() || *message.text == *prompt.trim();
    Ok((1..=2).contains(&end) && db.turns(session.scope, session.id, 0..end).await?.iter().all(is_prompt))
}

#[derive(Default)]
pub struct Reminders {
    pub standing: Vec<Hit>,
    pub due: Vec<Hit>,
    pub task: Vec<Hit>,
}

/// The profile, what is pinned and what is due, which open a session, and the task in hand. A compaction calls for all,
/// whatever the prompt; after a reset the task comes only if the prompt asks to go on.
pub async fn reminders(db: Db<'_>, query: &Query<'_>, zone: &TimeZone) -> Result<Reminders> {
    let (Some(key), Some(home), Mode::Person) = (query.session, query.access.home(), query.access.caller.mode) else {
        return Ok(Default::default());
    };
    let scope = db.find_scope(home).await?.unwrap_or(ScopeId::NONE);
    let (compacted, last) = (db.is_compacted(scope, key).await?, db.last_session(scope, key).await?);
    let mut recent = Vec::new();
    if let Some(session) =
        last.as_ref().filter(|session| compacted || session.ended_at.is_some() && asks_to_continue(query.text))
    {
        let end = db.next_turn(scope, session.id).await?;
        recent = task(db.turns(scope, session.id, end - TURNS..end).await?);
    }
    if !compacted && recent.iter().any(|message| query.in_context.contains(&message.source)) {
        recent.clear();
    }
    let (mut standing, mut due) = (Vec::new(), Vec::new());
    if compacted || opens(db, last.as_ref(), query.text).await? {
        let scopes = db.find_scopes(&query.access.reads()).await?;
        let pinned = db.pinned_memories(&scopes, query.now, PINNED).await?;
        standing.extend(pinned.into_iter().map(|fact| Hit::whole(fact, "is pinned")));
        let profile = profile::read(db, query.access, &scopes, query.now, zone).await?;
        standing.extend(profile.into_iter().map(|fact| Hit::whole(fact, "opens every session")));
        add_sources(db, &mut standing).await?;
        due = agenda::due(db, &scopes, query.now, zone).await?;
    }
    Ok(Reminders { standing, due, task: recent.into_iter().flat_map(hits).collect() })
}
