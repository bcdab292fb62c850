//! The language model's summaries in an export. Each stands on the line of its conversation's last message, and is
//! taken in only where all of that conversation is there: it must not bring back what was forgotten.

use crate::{
    Result,
    model::{
        id,
        records::{episode::Episode, message::Message},
        scope::ScopeId,
    },
    store::{Db, episodes::Place},
};
use serde::{Deserialize, Serialize};
use std::collections::HashMap;

#[derive(Clone, Deserialize, Serialize)]
pub struct Summary {
    pub title: String,
    pub summary: String,
    /// How many messages it covers, and a digest of theirs.
    messages: u32,
    digest: String,
}

fn digest(places: &[Place]) -> String {
    id::fingerprint(&Vec::from_iter(places.iter().map(|place| place.digest.as_str())))[..24].to_owned()
}

/// The summaries that may end in one of `messages`, by the digest of their last message.
pub async fn of(db: Db<'_>, scope: ScopeId, messages: &[&Message]) -> Result<HashMap<String, Summary>> {
    let mut summaries = HashMap::new();
    for episode in db.written_episodes(scope, &Vec::from_iter(messages.iter().map(|message| message.session))).await? {
        if !messages.iter().any(|message| message.session == episode.session && episode.turns().contains(&message.turn))
        {
            continue;
        }
        let places = db.places(scope, episode.session, episode.turns(), i32::MAX as usize).await?;
        if let (Some(last), Some(title), Some(summary)) = (places.first(), episode.title, episode.summary) {
            summaries.insert(
                last.digest.clone(),
                Summary { title, summary, messages: places.len() as u32, digest: digest(&places) },
            );
        }
    }
    Ok(summaries)
}

/// `last` has just been stored.
pub async fn take(db: Db<'_>, last: &Message, given: Summary) -> Result<()> {
    let places = db.places(last.scope, last.session, 0..last.turn + 1, given.messages as usize).await?;
    let Some(first) = places.last().filter(|_| digest(&places) == given.digest) else { return Ok(()) };
    // The start of a long import has been outlined already.
    let known = db.episode_at(last.scope, last.session, last.turn).await?.filter(|known| known.last_turn >= first.turn);
    if known.as_ref().is_some_and(|known| known.first_turn != first.turn) {
        return Ok(());
    }
    let episode = Episode {
        id: known.map_or(0, |known| known.id),
        first_turn: first.turn,
        began_at: first.said_at,
        title: Some(given.title),
        summary: Some(given.summary),
        ..Episode::starting_with(last)
    };
    db.save_episode(&episode).await.map(drop)
}
