//! From messages to facts: by rules for every message, then by a language model if there is one.

mod entities;
mod model;
mod prompt;
mod reply;

use super::{facts::Facts, forget::Forget, remember::categories, shared::Shared};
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
        scope::{ScopeId, person},
        terminal::Terminal,
        time,
    },
    store::{Db, Lock, Store},
};
use language::{
    claim::{Claim, Extracted},
    cues::Cues,
    rules,
};
use screen::Screen;
use std::rc::Rc;

/// The last message that the rules have read. It follows the order of arrival, so a message
/// imported with an old date is read like any other.
const CURSOR: &str = "extracted-until";
const BATCH: usize = 50;
/// A recall may have to wait for one batch.
const BATCH_CHARS: usize = 64_000;
/// After this many in a row, a message is passed over.
const CRASHES: i64 = 3;

/// A claim, the id of the message that it rests on, and whose word it is.
#[derive(Clone)]
struct Found {
    message: i64,
    claim: Claim,
    origin: Origin,
}

/// When something was said. Of two messages with one time, the later has the higher number in its id
/// or, if ids are not counted, arrived later.
fn mention(message: &Message, byte: usize) -> Mention {
    let digits = message.source.rsplit(|c: char| !c.is_ascii_digit()).next().filter(|_| message.source.len() <= 16);
    let rank = digits.and_then(|digits| digits.parse().ok()).unwrap_or(message.id);
    Mention { at: message.said_at, rank: (rank % (1 << 30)) << 22 | byte as i64 }
}

/// Reads stored messages for facts.
pub struct Extract {
    settings: Rc<Settings>,
    screen: Rc<Screen>,
    store: Rc<Store>,
    clock: Rc<dyn Clock>,
    log: Rc<dyn Log>,
    terminal: Rc<Terminal>,
    facts: Rc<Facts>,
    forget: Rc<Forget>,
    language_model: Box<dyn LanguageModel>,
}

impl Extract {
    pub fn new(
        shared: &Shared,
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
            facts: facts.clone(),
            forget: forget.clone(),
            language_model,
        }
    }

    pub async fn extracted_until(&self, db: Db<'_>, scope: ScopeId) -> Result<i64> {
        Ok(db.state(scope, CURSOR).await?.unwrap_or_default())
    }

    /// Reads one batch of a scope's messages with the rules.
    pub async fn extract_batch(&self, job: &Job) -> Result<Next> {
        // Attempts that left no error ended in a crash. One message that causes it must not hold up all later ones.
        let (scope, crashes) = (job.scope, if job.error.is_none() { job.attempts - 1 } else { 0 });
        let batch = if crashes > 0 { 1 } else { BATCH };
        let write = async |db: Db<'_>| {
            let messages = db.messages_after(scope, self.extracted_until(db, scope).await?, batch, BATCH_CHARS).await?;
            let messages: Vec<Message> = messages.into_iter().map(|(message, _)| message).collect();
            let Some(last) = messages.last() else { return Ok(Next::Done) };
            db.set_state(scope, CURSOR, last.id).await?;
            let unread = |message: &&Message| !message.from_tool && !Cues(message.cues).has(Cues::EXTRACTED);
            for message in messages.iter().filter(unread).filter(|_| crashes < CRASHES) {
                self.extract_from(db, message).await?;
            }
            Ok(if db.has_messages_after(scope, last.id).await? { Next::At(self.clock.now()) } else { Next::Done })
        };
        let next = self.store.note(Lock::Scope(scope), write).await?;
        if self.settings.command_line.is_some() && matches!(next, Next::At(_)) {
            let read = async |db: Db<'_>| Ok((self.extracted_until(db, scope).await?, db.newest_ids().await?.message));
            let (done, all) = self.store.read(read).await?;
            self.terminal.progress("Finding facts", done as u64, all as u64);
        } else {
            self.terminal.clear();
        }
        Ok(next)
    }

    async fn extract_from(&self, db: Db<'_>, message: &Message) -> Result<()> {
        let entities_only = message.role == Role::Assistant && self.settings.config.extraction.assistant_entities;
        if !(message.role == Role::User || entities_only) || !rules::worth_reading(&message.text) {
            return Ok(());
        }
        let today = time::date(message.said_at, &self.settings.zone);
        let mut found = rules::extract(&message.text, today);
        if self.settings.config.auto_capture.tier == Tier::Aggressive {
            found.claims.extend(rules::other_statements(&message.text, today, &found.claims));
        }
        if entities_only {
            found.claims.clear();
            found.relations.retain(|relation| relation.from.is_some());
        } else if self.uses_language_model() {
            db.await_model(message.scope, message.id).await?;
            db.enqueue(message.scope, JobKind::Refine, self.clock.now()).await?;
        }
        let claims = std::mem::take(&mut found.claims).into_iter().map(|claim| Found {
            message: message.id,
            claim,
            origin: Origin::User,
        });
        self.keep(db, message, claims.collect(), &found).await
    }

    /// Stores the claims of a message, and the entities and relations that were `found` in it.
    async fn keep(&self, db: Db<'_>, message: &Message, mut claims: Vec<Found>, found: &Extracted) -> Result<()> {
        claims.retain(|Found { claim, origin, .. }| {
            categories::wants(&self.settings.config.auto_capture, claim, *origin)
        });
        if claims.is_empty() && found.entities.is_empty() {
            return Ok(());
        }
        let scope = db.scope(message.scope).await?;
        let about = person(scope.is_group(), message.sender.as_deref(), message.speaker.as_deref());
        let (mut drafts, mut source) = (Vec::new(), Some(message.id));
        for Found { claim, origin, .. } in claims {
            let (evidence, said) = (claim.evidence.clone(), mention(message, claim.evidence.start));
            let mut fact = Memory {
                session: Some(message.session),
                sender: message.sender.clone(),
                speaker: message.speaker.clone().filter(|_| !about.is_empty()),
                ..Memory::of_claim(message.scope, &message.text, claim, origin, about, said)
            };
            fact.identify(scope.key(), "");
            if self.forget.erase_if_forgotten(db, &fact, message).await? {
                source = None;
                continue;
            }
            drafts.push((fact, evidence));
        }
        let mut facts = Vec::new();
        for (fact, evidence) in drafts {
            let Saved { memory: fact, is_new } =
                self.facts.reconcile(db, fact, source.map(|message| (message, evidence))).await?;
            if is_new {
                self.facts.await_if_among_first(db, &fact).await?;
            }
            facts.push(fact);
        }
        if source.is_none() {
            return Ok(());
        }
        entities::link(db, message, &facts, &found.entities, &found.relations).await
    }
}
