//! Storing a list of the host's messages, each in its own speaker's scope.

use super::{
    Transcripts,
    identity::{self, is_local},
    message::{self, HostMessage},
    turn::{Turn, turns},
    underway::Phase,
};
use crate::{
    Result,
    memory::remember::Said,
    model::{
        id,
        ports::Millis,
        records::message::Role,
        scope::{self, Caller, ScopeId},
    },
    store::{Db, state},
};
use screen::Screen;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

/// What the gate saw of the turn that has just run. Not every runner shows it in the turn's messages.
#[derive(Default, Deserialize, Serialize)]
pub struct Witnessed {
    /// The id and the opening of its prompt.
    pub prompt: Option<(String, String)>,
    /// Its calls that send an answer or forget something, with their results.
    pub calls: Vec<Value>,
    /// What its tools returned, and what came with its prompt.
    pub outside: String,
}

/// What the gate knows about the speakers in a list of messages.
#[derive(Default, Deserialize, Serialize)]
pub struct Transcript {
    pub session: String,
    /// What the session key says.
    pub place: Caller,
    /// Whose turn the last one is.
    pub caller: Option<Caller>,
    /// The authors of the latest user messages, by id.
    pub known: Vec<(String, Caller)>,
    /// Those whose turn has not begun, as they arrived: the host may since have merged another person's into one.
    pub waiting: Vec<Said>,
    pub witnessed: Witnessed,
}

/// A message of a transcript, and whose memory it belongs in.
struct Part<'a> {
    author: Caller,
    turn: &'a Turn<'a>,
    said: Said,
    /// Of the turn that has just run.
    live: bool,
}

impl Part<'_> {
    fn is_kept(&self) -> bool {
        self.said.role == Role::User || !self.turn.forgets()
    }

    fn to_store(&self, own_tools: &[&str]) -> Said {
        let from_tool = self.said.role == Role::Assistant && self.turn.quotes_outside(&self.said.text, own_tools);
        Said { from_tool, ..self.said.clone() }
    }
}

impl Transcript {
    /// The messages in `payload`, with what the gate knows of the last turn.
    fn messages(&self, payload: &str, screen: &Screen) -> Vec<HostMessage> {
        let mut messages = message::read(payload);
        let Some(last) = messages.iter().rposition(|message| message.role == "user") else { return messages };
        if messages[last].idempotency_key.is_none() {
            messages[last].idempotency_key = self.original_of(&messages[last], messages[..last].last(), screen);
        }
        let outside = json!({ "role": "toolResult", "content": self.witnessed.outside });
        let more = self.witnessed.calls.iter().chain([&outside]);
        messages.extend(more.filter_map(|message| HostMessage::deserialize(message).ok()));
        messages
    }

    /// A CLI runner ends a turn with a copy of the prompt that has more text and no id. Gives the id of the real one.
    fn original_of(&self, copy: &HostMessage, before: Option<&HostMessage>, screen: &Screen) -> Option<String> {
        let before =
            before.filter(|it| it.role == "user").and_then(|it| Some((it.idempotency_key.clone()?, it.text())));
        let waiting = self.waiting.last().map(|said| (said.id.clone(), said.text.clone()));
        let text = copy.text();
        let screened = screen.text(&text);
        let is_in_copy = |own: &str| !own.is_empty() && (text.contains(own) || screened.contains(&*screen.text(own)));
        let mut candidates = [before, waiting, self.witnessed.prompt.clone()].into_iter().flatten();
        candidates.find(|(_, own)| is_in_copy(own.trim())).map(|(id, _)| id)
    }

    /// Who wrote the prompt of each turn, where that is certain.
    fn authors(&self, turns: &[Turn], groups_in_main: bool) -> Vec<Option<Caller>> {
        let may_be_group = groups_in_main && self.place.group.is_none() && identity::peer(&self.session).is_none();
        let known = |prompt: &HostMessage| {
            let noted = self.known.iter().find(|(id, _)| Some(id) == prompt.idempotency_key.as_ref());
            noted.map(|(_, caller)| caller.clone()).or_else(|| {
                // A message does not say whether it was written in a group.
                prompt.caller(&self.place).filter(|caller| !may_be_group || is_local(caller.channel.as_deref()))
            })
        };
        // By default everybody's direct messages share the main session.
        let one_scope = self.place.group.is_some() || !self.session.ends_with(":main");
        let authors: Vec<Option<Caller>> = turns.iter().map(|turn| known(turn.prompt)).collect();
        let unmarked = one_scope && !may_be_group && authors.iter().all(Option::is_none);
        let author = |(index, author): (usize, Option<Caller>)| {
            author.or_else(|| self.caller.clone().filter(|_| unmarked || index + 1 == turns.len()))
        };
        authors.into_iter().enumerate().map(author).collect()
    }
}

impl Transcripts {
    /// Marks what is skipped of the turn that has just run as never to be stored. It comes again as history, where
    /// nothing shows why it was skipped, or that its answer is not to the person before.
    pub async fn pass_over(&self, transcript: &Transcript, payload: &str) -> Result<()> {
        let messages = transcript.messages(payload, &self.screen);
        let turns = turns(&messages);
        let skipped = |part: &&Part| {
            part.live && self.settings.access(part.author.clone()).is_ok_and(|access| access.captures().is_err())
        };
        let parts = self.parts(transcript, &turns, true, None);
        let digests = parts.iter().filter(skipped).map(|part| id::digest(&transcript.session, &part.said.id));
        self.remember.never_store(digests.collect()).await
    }

    /// History has no chat ids, but a direct chat's is its sender's, and a web chat's is its session key.
    pub(super) fn is_excluded_chat(&self, session: &str, author: &Caller) -> bool {
        let chat = if is_local(author.channel.as_deref()) { Some(session) } else { author.sender.as_deref() };
        author.group.is_none() && chat.is_some_and(|chat| scope::is_excluded(&self.settings.policy, chat))
    }

    /// The messages whose author is certain. `live` says that the last turn is the caller's and has just run.
    fn parts<'a>(
        &self,
        transcript: &Transcript,
        turns: &'a [Turn<'a>],
        live: bool,
        off_until: Option<Millis>,
    ) -> Vec<Part<'a>> {
        let mut parts = Vec::new();
        for (index, (turn, author)) in
            turns.iter().zip(transcript.authors(turns, self.settings.groups_in_main())).enumerate()
        {
            let (prompt, live) = (turn.prompt.said(&self.screen, self.clock.now()), live && index + 1 == turns.len());
            let prompt = transcript.waiting.iter().find(|said| said.id == prompt.id).cloned().unwrap_or(prompt);
            let barred = |author: &Caller| {
                message::is_command(&prompt.text)
                    || Some(prompt.time) <= off_until
                    || self.is_excluded_chat(&transcript.session, author)
            };
            let Some(author) = author.filter(|author| live || !barred(author)) else { continue };
            // The host merges an unanswered message into the next, which may be another person's.
            let answered = transcript.caller.as_ref().filter(|_| live).unwrap_or(&author).clone();
            parts.push(Part { author, turn, said: prompt, live });
            let answers = turn.answers(&answered, &self.screen, self.clock.now());
            parts.extend(answers.into_iter().map(|said| Part { author: answered.clone(), turn, said, live }));
        }
        parts
    }

    /// Stores whatever in the host's messages we have not seen, each turn in its speaker's scope.
    pub async fn catch_up(&self, transcript: &Transcript, payload: &str, live: bool) -> Result<usize> {
        self.after(Phase::Beginning, &transcript.session).await;
        let messages = transcript.messages(payload, &self.screen);
        let turns = turns(&messages);
        let mut stored = 0;
        if live && turns.last().is_some_and(Turn::forgets) {
            // As history, the turn may not show that it forgot anything.
            let parts = self.parts(transcript, &turns, true, None);
            let answers = parts.iter().filter(|part| part.live && !part.is_kept());
            self.remember
                .never_store(answers.map(|part| id::digest(&transcript.session, &part.said.id)).collect())
                .await?;
        }
        let all = async {
            let off_until = self.store.read(async |db| db.state(ScopeId::NONE, state::CAPTURE_OFF_UNTIL).await).await?;
            for run in self.parts(transcript, &turns, live, off_until).chunk_by(|a, b| a.author == b.author) {
                stored += self.capture_unseen(&transcript.session, run).await?;
            }
            Ok(())
        };
        if self.remember.unless_spooling(all).await?.is_some() {
            return Ok(stored);
        }
        // Without the store nobody can tell which earlier turns are new; each was spooled as it ended.
        let parts = self.parts(transcript, &turns[..], true, None);
        for run in parts.chunk_by(|a, b| (&a.author, a.live) == (&b.author, b.live)).filter(|run| run[0].live) {
            let access = self.settings.access(run[0].author.clone())?;
            if self.remember.capture_scope(&access).is_ok() {
                let said: Vec<Said> = run
                    .iter()
                    .filter(|part| part.is_kept())
                    .map(|part| part.to_store(&self.settings.own_tools))
                    .collect();
                stored += self.remember.spool_messages(&access, &transcript.session, &said)?;
            }
        }
        Ok(stored)
    }

    async fn capture_unseen(&self, session: &str, run: &[Part<'_>]) -> Result<usize> {
        let access = self.settings.access(run[0].author.clone())?;
        let Ok(scope) = self.remember.capture_scope(&access) else { return Ok(0) };
        let digests: Vec<String> = run.iter().map(|part| id::digest(session, &part.said.id)).collect();
        let read = async |db: Db<'_>| {
            let own = db.find_scope(scope).await?.unwrap_or(ScopeId::NONE);
            let mut known = db.known_digests(own, &digests).await?;
            let past = run.iter().zip(&digests).filter(|(part, digest)| !part.live && !known.contains(*digest));
            let names = |(part, digest): (&Part, &String)| [Some(digest.clone()), part.said.former_digest(session)];
            let past: Vec<String> = past.flat_map(names).flatten().collect();
            known.extend(db.known_in_chat(None, session, &past).await?);
            Ok((known, db.last_session(own, session).await?.map(|current| current.started_at)))
        };
        let (known, began) = self.store.read(read).await?;
        let (mut earlier, mut current) = (Vec::new(), Vec::new());
        let is_new = |(part, digest): &(&Part, &String)| {
            !known.contains(*digest) && part.said.former_digest(session).is_none_or(|former| !known.contains(&former))
        };
        for (part, _) in run.iter().zip(&digests).filter(is_new).filter(|(part, _)| part.is_kept()) {
            // Added after newer messages, an old one would pass for the task in hand.
            let list = if !part.live && Some(part.said.time) < began { &mut earlier } else { &mut current };
            list.push(part.to_store(&self.settings.own_tools));
        }
        let stored = self.remember.capture_past(&access, session, &earlier, None).await?;
        Ok(stored + self.remember.capture(&access, session, &current).await?.stored)
    }
}
