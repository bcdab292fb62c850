//! Conversations, each with a title and a summary. The language model's are stored. Those from its own sentences are
//! put together when they are asked for, so they never hold what has been forgotten.

use crate::{
    Result,
    model::{
        ports::Millis,
        records::{
            episode::Episode,
            message::{Message, Role},
            session::Session,
        },
    },
    store::Db,
};
use language::{
    cues::Cues,
    passages::sentences,
    prompt::is_idle,
    terms::telling,
    text::{clip, one_line},
};

/// How many messages at each end of a conversation are read for its summary.
pub const READ: usize = 20;
pub const TITLE_CHARS: usize = 70;
const LINE_CHARS: usize = 130;

/// Puts `messages`, which come in the order of arrival, into their episodes. Each comes with whether it is one for the
/// language model. A silence of `pause` starts a new episode, but an answer stays with its prompt.
pub async fn extend(db: Db<'_>, messages: &[(Message, bool)], pause: Millis) -> Result<()> {
    for run in messages.chunk_by(|a, b| a.0.session == b.0.session) {
        let Message { scope, session, turn, .. } = run[0].0;
        let (mut last, mut is_changed) = (db.episode_at(scope, session, turn).await?, false);
        for (message, for_model) in run {
            let goes_on =
                |last: &Episode| message.role != Role::User || (message.said_at - last.ended_at).abs() < pause;
            if last.as_ref().is_none_or(|last| message.turn > last.last_turn && !goes_on(last)) {
                if let Some(last) = last.as_ref().filter(|_| is_changed) {
                    db.save_episode(last).await?;
                }
                // An import may have brought it along with its summary.
                let known = db.episode_at(scope, session, message.turn).await?;
                (last, is_changed) = (known.filter(|known| known.turns().contains(&message.turn)), false);
            }
            let episode = last.get_or_insert_with(|| Episode::starting_with(message));
            if episode.id == 0 || message.turn > episode.last_turn {
                episode.last_turn = message.turn;
                episode.began_at = episode.began_at.min(message.said_at);
                episode.ended_at = episode.ended_at.max(message.said_at);
                episode.awaits_model |= *for_model || episode.title.is_some();
                (episode.title, episode.summary, is_changed) = (None, None, true);
            }
        }
        if let Some(last) = last.filter(|_| is_changed) {
            db.save_episode(&last).await?;
        }
    }
    Ok(())
}

/// An episode as it is told.
pub struct Story {
    pub title: String,
    pub summary: String,
    /// By the language model.
    pub is_written: bool,
    /// What it rests on, in order. It starts with the first real message of a person's.
    pub said: Vec<Message>,
}

/// The sentences of `message` from the first that has a subject on, within a line.
fn gist(message: &Message, most: usize) -> String {
    let all = sentences(&message.text);
    let first = all.iter().find(|bytes| telling(&message.text[(*bytes).clone()]).len() >= 2).or(all.first());
    clip(&one_line(&message.text[first.map_or(0, |bytes| bytes.start)..]), most)
}

fn is_substantial(message: &Message) -> bool {
    message.text.len() > 200 || !is_idle(&message.text.to_lowercase())
}

/// What was asked and answered first, and the last word. A question that the assistant ended on is still open.
fn own_summary(said: &[Message]) -> String {
    let real = || said.iter().filter(|message| is_substantial(message));
    let answer = real().find(|message| message.role == Role::Assistant);
    let last = real().skip(1).filter(|message| message.role == Role::User).last();
    let open = said.last().filter(|last| last.role == Role::Assistant && Cues(last.cues).has(Cues::ASKS));
    let open = open.filter(|open| answer.is_none_or(|answer| answer.id != open.id));
    let question = |open: &Message| Some(clip(&one_line(&open.text[sentences(&open.text).pop()?]), LINE_CHARS));
    let ending = [("Last", last.map(|last| gist(last, LINE_CHARS))), ("Left open", open.and_then(question))];
    let ending = ending.into_iter().filter_map(|(label, words)| Some(format!("{label}: {}", words?)));
    let lines = [
        said.first().map(|first| format!("Asked: {}", gist(first, LINE_CHARS))),
        answer.map(|answer| format!("Answered: {}", gist(answer, LINE_CHARS))),
        Some(Vec::from_iter(ending).join(" ")).filter(|line| !line.is_empty()),
    ];
    Vec::from_iter(lines.into_iter().flatten()).join("\n")
}

impl Story {
    /// `None` if nobody said more than a greeting, or than `prompt`, which is being answered.
    pub async fn of(db: Db<'_>, episode: &Episode, prompt: &str) -> Result<Option<Self>> {
        let mut said = db.said_in(episode, READ).await?;
        let opens = |message: &Message| {
            message.role == Role::User && is_substantial(message) && *message.text != *prompt.trim()
        };
        let Some(first) = said.iter().position(opens) else { return Ok(None) };
        said.drain(..first);
        let title = episode.title.clone().unwrap_or_else(|| {
            let opening = gist(&said[0], 2 * TITLE_CHARS);
            clip(sentences(&opening).first().map_or("", |bytes| &opening[bytes.clone()]), TITLE_CHARS)
        });
        Ok(Some(Self {
            title,
            is_written: episode.summary.is_some(),
            summary: episode.summary.clone().unwrap_or_else(|| own_summary(&said)),
            said,
        }))
    }

    /// That of a session's last episode, once it is over: the session has ended, or nothing was said since `idle`.
    pub async fn of_session(db: Db<'_>, session: &Session, idle: Millis) -> Result<Option<Self>> {
        let last = db.episode_at(session.scope, session.id, i64::from(i32::MAX)).await?;
        match last.filter(|last| session.ended_at.is_some() || last.ended_at <= idle) {
            Some(last) => Self::of(db, &last, "").await,
            None => Ok(None),
        }
    }
}
