//! Conversations as entries of a block.

use super::{Hit, Query, answer::Answer, hit::Told, reminder};
use crate::{
    Result,
    memory::episodes::Story,
    model::{records::item::Item, scope::ScopeId, time},
    store::Db,
};
use jiff::tz::TimeZone;
use language::{requests::Request, terms::terms, text};

/// How many of a period's latest conversations are read.
const MOST: usize = 24;
/// With more than this many, each is told by its title alone.
const IN_FULL: usize = 9;
/// So many are given beside a search. A period with more says little about any one thing.
const BESIDE_SEARCH: usize = 6;

fn hit(story: Story, in_full: bool) -> Hit {
    let text = match (in_full, story.is_written) {
        (true, true) => format!("{}: {}", story.title, story.summary),
        // Its own summary starts with its title.
        (true, false) => story.summary,
        (false, _) => story.title,
    };
    let sources = Vec::from_iter(story.said.iter().map(|message| message.source.clone()));
    let told = Told { id: None, remark: "a conversation".to_owned(), text: text::one_line(&text) };
    Hit::told(Item::Message(story.said[0].clone()), told, sources, "is a conversation from the time asked about")
}

/// The conversations of the days that `request` names, in order.
pub async fn during(
    db: Db<'_>,
    scope: ScopeId,
    request: &Request,
    query: &Query<'_>,
    zone: &TimeZone,
) -> Result<Answer> {
    let period = request.days.as_ref().and_then(|days| time::days(*days.start(), *days.end(), zone));
    let Some(period) = period else { return Ok(Answer::default()) };
    let is_whole = request.is_sure && request.narrowing.is_empty();
    let (episodes, mut stories) = (db.episodes_during(scope, &period, MOST + 1).await?, Vec::new());
    if !request.is_sure && episodes.len() > BESIDE_SEARCH {
        return Ok(Answer::default());
    }
    for episode in episodes.iter().take(MOST).rev() {
        stories.extend(Story::of(db, episode, query.text).await?);
    }
    let is_named = |story: &Story| {
        story.said.iter().flat_map(|turn| terms(&turn.text)).any(|term| request.narrowing.contains(&term))
    };
    if stories.len() > BESIDE_SEARCH && stories.iter().any(is_named) {
        stories.retain(is_named);
    }
    let in_full = stories.len() <= if is_whole { IN_FULL } else { BESIDE_SEARCH };
    let hits = Vec::from_iter(stories.into_iter().map(|story| hit(story, in_full)));
    Ok(Answer {
        is_whole: is_whole && !hits.is_empty(),
        hits,
        rest: Some("session_list"),
        has_more: episodes.len() > MOST,
    })
}

/// The last conversation, unless the chat that asks is in the middle of one.
pub async fn last(db: Db<'_>, scope: ScopeId, query: &Query<'_>) -> Result<Answer> {
    const TRIED: usize = 5;
    if let Some(key) = query.session.filter(|_| query.in_context.len() > 2)
        && !reminder::opens(db, db.last_session(scope, key).await?.as_ref(), query.text).await?
    {
        return Ok(Answer::default());
    }
    for episode in db.episodes_during(scope, &(0..query.now + 1), TRIED).await? {
        if let Some(story) = Story::of(db, &episode, query.text).await? {
            let last = Hit { reasons: vec!["is the last conversation".to_owned()], ..hit(story, true) };
            return Ok(Answer { hits: vec![last], is_whole: true, ..Answer::default() });
        }
    }
    Ok(Answer::default())
}
