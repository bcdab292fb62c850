//! What worked. When somebody reports on advice, the answer that gave it is linked to their problem. Nothing is
//! copied, so commands stay as they were written, and the link goes with any of the three messages.

use crate::{
    Result,
    model::{
        records::{
            link::Attempt,
            message::{Message, Role},
        },
        time::DAY,
    },
    store::{Db, postings::Shelf},
};
use language::{
    classes::{NOT_NAMES, QUESTION_FRAMING},
    cues::Cues,
    prompt::is_idle,
    terms::{Term, telling, terms},
};
use std::collections::BTreeMap;

/// How many turns before a report its advice, and before that its problem, are looked for.
const TURNS: usize = 8;
/// Advice from another conversation is looked for among so many of the newest holders of each word, and so far back.
const POSTINGS: usize = 12;
const RECENT: i64 = 60 * DAY;
const MOST_TERMS: usize = 12;

fn is_advice(message: &Message) -> bool {
    message.role == Role::Assistant && !message.from_tool && !is_idle(&message.text.to_lowercase())
}

/// The latest advice before `report` in its conversation, unless that has been reported on.
async fn just_given(db: Db<'_>, report: &Message) -> Result<Option<Message>> {
    let before = db.said_before(report, 2).await?;
    // A gap in the turns may be the advice that was meant, which has been forgotten.
    let is_near = |place: usize, turn: &Message| place == 0 || report.turn - turn.turn <= 2;
    let mut near = before.into_iter().enumerate().filter(|(place, turn)| is_near(*place, turn)).map(|(_, turn)| turn);
    Ok(near.find(|turn| is_advice(turn) && report.said_at - turn.said_at < RECENT))
}

/// The earlier advice whose exchange has the rarest of `words`.
async fn given_earlier(db: Db<'_>, report: &Message, words: &[Term]) -> Result<Option<Message>> {
    let scopes = [report.scope];
    let mut points = BTreeMap::<i64, f32>::new();
    for list in db.postings_of_each(report.scope, Shelf::Messages, words, POSTINGS).await? {
        for &passage in list.iter().filter(|_| list.len() < POSTINGS) {
            *points.entry(passage).or_default() += 1.0 / list.len() as f32;
        }
    }
    let mut exchanges = BTreeMap::<(i64, i64), f32>::new();
    for entry in db.entries(&scopes, &Vec::from_iter(points.keys().copied())).await? {
        let is_earlier = (1..RECENT).contains(&(report.said_at - entry.time));
        if let Some(place) = entry.place.filter(|_| is_earlier) {
            let answer = place.turn + i64::from(entry.role == Role::User);
            *exchanges.entry((place.session, answer)).or_default() += points[&entry.passage.id];
        }
    }
    let Some(((session, turn), _)) = exchanges.into_iter().max_by(|a, b| a.1.total_cmp(&b.1)) else { return Ok(None) };
    Ok(db.turns(report.scope, session, turn..turn + 1).await?.pop().filter(is_advice))
}

/// The message that `answer` is advice on. A report of a failure, or the reply to a question, only carries that on.
async fn problem(db: Db<'_>, answer: &Message) -> Result<Option<i64>> {
    let before = db.said_before(answer, TURNS).await?;
    let is_reply = |at: usize| {
        let asked = before.get(at + 1).filter(|turn| turn.role == Role::Assistant && at + 2 < before.len());
        asked.is_some_and(|turn| Cues(turn.cues).has(Cues::ASKS) && turn.text.len() < 200 && before[at].text.len() < 80)
    };
    let Some(at) = (0..before.len()).find(|&at| before[at].role == Role::User && !is_reply(at)) else {
        return Ok(None);
    };
    let earlier = db.attempts(&[answer.scope], &[before[at].id]).await?;
    let failure = earlier.iter().find(|attempt| attempt.report == before[at].id && !attempt.worked);
    Ok(Some(failure.map_or(before[at].id, |attempt| attempt.problem)))
}

/// Notes how the advice went that `report` speaks of. `about` are its words for what was tried, which may be none.
pub async fn note(db: Db<'_>, report: &Message, about: &str, worked: bool) -> Result<()> {
    let words = telling(about).into_iter().map(|token| token.term);
    let words = words.filter(|&term| !QUESTION_FRAMING.contains(term) && !NOT_NAMES.contains(term));
    let words = Vec::from_iter(words.take(MOST_TERMS));
    let near = just_given(db, report).await?;
    let mut exchange = String::new();
    for turn in db.said_before(report, 3).await? {
        exchange += &turn.text;
        exchange.push('\n');
    }
    let is_about_it = terms(&exchange).iter().any(|term| words.contains(term));
    // Words beside a failure mostly say how it failed, and name no other advice.
    let answer = match near {
        Some(near) if !worked || is_about_it || words.len() <= 1 => Some(near),
        near if worked && !words.is_empty() => given_earlier(db, report, &words).await?.or(near),
        _ => None,
    };
    let Some(answer) = answer else { return Ok(()) };
    let Some(problem) = problem(db, &answer).await? else { return Ok(()) };
    db.save_attempt(report.scope, &Attempt { answer: answer.id, problem, report: report.id, worked }).await
}
