//! From messages to facts: by rules for every message, then by a language model if there is one.

mod applying;
mod budget;
mod calling;
mod checking;
mod drafts;
mod entities;
mod model;
mod operation;
mod outline;
mod plan;
mod prompt;
mod reading;
mod related;
mod reply;
mod summaries;

use super::{
    entities::introducing::by_rules,
    facts::{Facts, Unflagged},
    forget::{Forget, late},
    index::vectors::Vectors,
    remember::categories,
    shared::Shared,
};
use crate::{
    Result,
    config::{Tier, settings::Settings},
    model::{
        ports::{Clock, LanguageModel, Log},
        records::{
            job::{Job, JobKind, Next},
            memory::{Memory, Mention, Origin, Saved},
            message::{Message, Role},
        },
        scope::{Scope, ScopeId, person},
        terminal::Terminal,
        time,
    },
    store::{Db, Lock, Store},
};
use language::{
    claim::Claim,
    cues::Cues,
    rules::{self, Play},
};
use outline::{Findings, LINKED};
use screen::Screen;
use std::{cell::RefCell, collections::HashMap, ops::Range, rc::Rc};

/// The last message that the rules have read. It follows the order of arrival, so a message
/// imported with an old date is read like any other.
const CURSOR: &str = "extracted-until";
/// The last that has been outlined. In a store from before there were outlines, it catches up.
const OUTLINED: &str = "outlined-until";
const BATCH: usize = 50;
/// Any other write may have to wait for one batch.
const BATCH_CHARS: usize = 64_000;
/// After this many in a row, a message is passed over.
const CRASHES: i64 = 3;

/// When something was said. Of two messages with one time, the later has the higher number in its id
/// or, if ids are not counted, arrived later.
fn mention(message: &Message, byte: usize) -> Mention {
    let digits = message.source.rsplit(|c: char| !c.is_ascii_digit()).next().filter(|_| message.source.len() <= 16);
    let rank = digits.and_then(|digits| digits.parse().ok()).unwrap_or(message.id);
    Mention { at: message.said_at, rank: (rank % (1 << 30)) << 22 | byte as i64 }
}

/// What the messages of one run share.
#[derive(Default)]
struct Batch {
    unflagged: Unflagged,
    /// By session and turn, whether each person's message so far lies in a role play.
    plays: HashMap<(i64, i64), bool>,
}

/// Reads stored messages for facts.
pub struct Extract {
    settings: Rc<Settings>,
    screen: Rc<Screen>,
    store: Rc<Store>,
    clock: Rc<dyn Clock>,
    log: Rc<dyn Log>,
    terminal: Rc<Terminal>,
    vectors: Rc<Vectors>,
    facts: Rc<Facts>,
    forget: Rc<Forget>,
    language_model: Box<dyn LanguageModel>,
    /// Why the last call to it failed, if it did.
    failure: RefCell<Option<String>>,
}

impl Extract {
    pub fn new(
        shared: &Shared,
        vectors: &Rc<Vectors>,
        facts: &Rc<Facts>,
        forget: &Rc<Forget>,
        language_model: Box<dyn LanguageModel>,
    ) -> Self {
        Self {
            settings: shared.settings.clone(),
            screen: shared.screen.clone(),
            store: shared.store.clone(),
            clock: shared.clock.clone(),
            log: shared.log.clone(),
            terminal: shared.terminal.clone(),
            vectors: vectors.clone(),
            facts: facts.clone(),
            forget: forget.clone(),
            language_model,
            failure: RefCell::default(),
        }
    }

    pub async fn extracted_until(&self, db: Db<'_>, scope: ScopeId) -> Result<i64> {
        Ok(db.state(scope, CURSOR).await?.unwrap_or_default())
    }

    /// Reads one batch of a scope's messages with the rules.
    pub async fn extract_batch(&self, job: &Job) -> Result<Next> {
        // Attempts that left no error ended in a crash. One message that causes it must not hold up all later ones.
        let (scope, crashes) = (job.scope, if job.error.is_none() { job.attempts - 1 } else { 0 });
        let size = if crashes > 0 { 1 } else { BATCH };
        let write = async |db: Db<'_>| {
            let [outlined, extracted, linked] = db.states(scope, [OUTLINED, CURSOR, LINKED]).await?;
            let messages = db.messages_after(scope, outlined, size, BATCH_CHARS).await?;
            let last = messages.last().map_or(outlined, |(message, _)| message.id);
            db.set_states(scope, &[(OUTLINED, last), (CURSOR, last.max(extracted))]).await?;
            if crashes < CRASHES && !messages.is_empty() {
                let (mut found, mut batch) = (HashMap::new(), Batch::default());
                let unread = |message: &Message| {
                    message.id > extracted && !message.from_tool && !Cues(message.cues).has(Cues::EXTRACTED)
                };
                for (message, _) in messages.iter().filter(|(message, _)| unread(message)) {
                    found.insert(message.id, self.extract_from(db, message, &mut batch).await?);
                }
                batch.unflagged.flag(db, scope).await?;
                // The rules mark some of them, and take out of them what was forgotten.
                let mut messages = db.messages_after(scope, outlined, messages.len(), usize::MAX).await?;
                messages.retain(|(message, _)| message.id <= last);
                self.outline(db, messages, found).await?;
            }
            let goes_on = db.has_messages_after(scope, last).await? || self.link_memories(db, scope, linked).await?;
            Ok(if goes_on { Next::At(self.clock.now()) } else { Next::Done })
        };
        let next = self.store.note_aside(Lock::Scope(scope), write).await?;
        if self.settings.command_line.is_some() && matches!(next, Next::At(_)) {
            let read = async |db: Db<'_>| Ok((self.extracted_until(db, scope).await?, db.newest_ids().await?.message));
            let (done, all) = self.store.read(read).await?;
            self.terminal.progress("Finding facts", done as u64, all as u64);
        } else {
            self.terminal.clear();
        }
        Ok(next)
    }

    async fn extract_from(&self, db: Db<'_>, message: &Message, batch: &mut Batch) -> Result<Findings> {
        let Batch { unflagged, plays } = batch;
        let (from_person, mut in_play) = (message.role == Role::User, false);
        if from_person {
            in_play = is_in_play(db, message, plays).await?;
            if self.will_be_read(db, message.said_at).await? && is_worth_a_call(db, message).await? {
                db.await_model(message.scope, message.id).await?;
                db.hasten(message.scope, JobKind::Refine, self.clock.now()).await?;
            }
        }
        let entities_only = message.role == Role::Assistant && self.settings.config.extraction.assistant_entities;
        if in_play || !(from_person || entities_only) || !rules::worth_reading(&message.text) {
            return Ok(Findings::default());
        }
        let today = time::date(message.said_at, &self.settings.zone);
        let mut found = rules::extract(&message.text, today);
        if self.settings.config.auto_capture.tier == Tier::Aggressive {
            found.claims.extend(rules::other_statements(&message.text, today, &found.claims));
        }
        found
            .claims
            .retain(|claim| from_person && categories::wants(&self.settings.config.auto_capture, claim, Origin::User));
        found.relations.retain(|relation| from_person || relation.from.is_some());
        let (named, relations) = (by_rules(&message.text, found.entities), found.relations);
        if found.claims.is_empty() {
            return Ok(Findings { facts: Vec::new(), named, relations });
        }
        let (scope, mut facts, mut forgotten) = (db.scope(message.scope).await?, Vec::new(), Vec::new());
        for claim in found.claims {
            let evidence = claim.evidence.clone();
            let fact = self.fact(&scope, message, claim, Origin::User);
            match late::if_forgotten(db, &fact, message, evidence.clone()).await? {
                Some(words) => forgotten.push(words),
                None => facts.push(self.keep(db, fact, Some((message.id, evidence)), unflagged).await?),
            }
        }
        if !forgotten.is_empty() {
            // What the batch has put off rests on messages that may now change.
            plays.clear();
            unflagged.flag(db, message.scope).await?;
            self.forget.cut_late(db, message.scope, &forgotten).await?;
        }
        Ok(Findings { facts, named, relations })
    }

    /// The memory that a claim in `message` amounts to, identified.
    fn fact(&self, scope: &Scope, message: &Message, claim: Claim, origin: Origin) -> Memory {
        let about = person(scope.is_group(), message.sender.as_deref(), message.speaker.as_deref());
        let said = mention(message, claim.evidence.start);
        let mut fact = Memory {
            session: Some(message.session),
            sender: message.sender.clone(),
            speaker: message.speaker.clone().filter(|_| !about.is_empty()),
            ..Memory::of_claim(message.scope, &message.text, claim, origin, about, said, &self.settings.zone)
        };
        fact.identify(scope.key(), "");
        fact
    }

    /// `source` is the message that says it, and the bytes.
    async fn keep(
        &self,
        db: Db<'_>,
        fact: Memory,
        source: Option<(i64, Range<usize>)>,
        unflagged: &mut Unflagged,
    ) -> Result<Memory> {
        let Saved { memory: fact, is_new } = self.facts.reconcile_among(db, fact, source, unflagged).await?;
        if is_new {
            self.facts.await_if_among_first(db, &fact).await?;
        }
        Ok(fact)
    }
}

/// Whether a person's message lies in a role play, which lasts until it is left or the session ends. Marks it if so.
async fn is_in_play(db: Db<'_>, message: &Message, plays: &mut HashMap<(i64, i64), bool>) -> Result<bool> {
    let goes_on = match plays.get(&(message.session, message.turn - 1)) {
        Some(&is_marked) => is_marked,
        None => db.cues_before(message).await?.has(Cues::IN_PLAY),
    };
    let signal = rules::play(&message.text);
    let is_marked = signal.map_or(goes_on, |signal| signal == Play::Begins);
    if is_marked {
        db.add_cue(message.scope, &[message.id], Cues::IN_PLAY).await?;
    }
    plays.insert((message.session, message.turn), is_marked || Cues(message.cues).has(Cues::IN_PLAY));
    // Of a message that begins or leaves one, the rules read the part outside it.
    Ok(goes_on && signal != Some(Play::Ends))
}

/// A bare "yes" or "Leeds" says something only as the answer to a question.
async fn is_worth_a_call(db: Db<'_>, message: &Message) -> Result<bool> {
    let asks = |before: &Message| before.role == Role::Assistant && Cues(before.cues).has(Cues::ASKS);
    Ok(rules::worth_reading(&message.text) || db.said_before(message, 1).await?.iter().any(asks))
}
