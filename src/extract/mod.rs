//! From messages to facts: by rules for every message, then by a language model if there is one.

pub mod appetite;
pub mod claim;
mod model;
mod prompt;
mod reply;
pub mod rules;

use crate::{
    Engine, Result,
    config::Tier,
    id::Id,
    maintain::Next,
    store::{
        Db,
        jobs::{Job, JobKind},
        memories::{Memory, Mention, Origin},
        messages::{Message, Role},
        scopes::ScopeId,
    },
    text::{self, cues::Cues, terms::terms},
    time,
};
use claim::{Claim, Entity, EntityKind, Extracted, Relation};
use std::collections::HashMap;

/// The last message that the rules have read. It follows the order of arrival, so a message
/// imported with an old date is read like any other.
const CURSOR: &str = "extracted-until";
const BATCH: usize = 50;
/// A recall may have to wait for one batch.
const BATCH_CHARS: usize = 64_000;
/// After this many in a row, a message is passed over.
const CRASHES: i64 = 3;

/// Whom "I" is in a message. A direct chat has one person, whatever they are called on each channel.
pub fn person<'a>(in_group: bool, sender: Option<&'a str>, speaker: Option<&'a str>) -> &'a str {
    match sender {
        Some(sender) if in_group => sender,
        Some(_) => "",
        None => speaker.unwrap_or_default(),
    }
}

/// When something was said. Of two messages with one time, the later has the higher number in its id
/// or, if ids are not counted, arrived later.
fn mention(message: &Message, byte: usize) -> Mention {
    let digits = message.source.rsplit(|c: char| !c.is_ascii_digit()).next().filter(|_| message.source.len() <= 16);
    let rank = digits.and_then(|digits| digits.parse().ok()).unwrap_or(message.id);
    (message.said_at, (rank % (1 << 30)) << 22 | byte as i64)
}

fn names(text: &str, name: &str) -> bool {
    let (text, name) = (terms(text), terms(name));
    !name.is_empty() && name.iter().all(|term| text.contains(term))
}

impl Engine {
    pub(crate) async fn extracted_until(&self, db: Db<'_>, scope: ScopeId) -> Result<i64> {
        Ok(db.state(scope, CURSOR).await?.unwrap_or_default())
    }

    /// Reads one batch of a scope's messages with the rules.
    pub(crate) async fn extract_batch(&self, job: &Job) -> Result<Next> {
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
            Ok(if db.has_messages_after(scope, last.id).await? { Next::At(self.now()) } else { Next::Done })
        };
        let next = self.store.note(write).await?;
        if self.settings.visitor.is_some() && matches!(next, Next::At(_)) {
            let read = async |db: Db<'_>| Ok((self.extracted_until(db, scope).await?, db.newest_ids().await?.1));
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
            db.await_model(message).await?;
            db.enqueue(message.scope, JobKind::Refine, self.now()).await?;
        }
        let claims = std::mem::take(&mut found.claims).into_iter().map(|claim| (claim, Origin::User));
        self.keep(db, message, claims.collect(), &found).await
    }

    /// Stores the claims of a message, and the entities and relations that were `found` in it.
    async fn keep(
        &self,
        db: Db<'_>,
        message: &Message,
        mut claims: Vec<(Claim, Origin)>,
        found: &Extracted,
    ) -> Result<()> {
        claims.retain(|(claim, origin)| appetite::wants(&self.settings.config.auto_capture, claim, *origin));
        if claims.is_empty() && found.entities.is_empty() {
            return Ok(());
        }
        let scope = db.scope(message.scope).await?;
        let about = person(scope.is_group(), message.sender.as_deref(), message.speaker.as_deref());
        let (mut drafts, mut source) = (Vec::new(), Some(message.id));
        for (claim, origin) in claims {
            let (evidence, said) = (claim.evidence.clone(), mention(message, claim.evidence.start));
            let mut fact = Memory {
                session: Some(message.session),
                sender: message.sender.clone(),
                speaker: message.speaker.clone().filter(|_| !about.is_empty()),
                ..Memory::of_claim(message.scope, claim, origin, about, said)
            };
            fact.identify(scope.key(), "");
            if self.erase_if_forgotten(db, &fact, message).await? {
                source = None;
                continue;
            }
            drafts.push((fact, evidence));
        }
        let mut facts = Vec::new();
        for (fact, evidence) in drafts {
            let (fact, new) = self.reconcile(db, fact, source.map(|message| (message, evidence))).await?;
            if new {
                self.put_to_user(db, &fact).await?;
            }
            facts.push(fact);
        }
        if source.is_none() {
            return Ok(());
        }
        link_entities(db, message, &facts, &found.entities, &found.relations).await
    }
}

/// Ties each entity and relation to the facts that name it, or else to the message.
async fn link_entities(
    db: Db<'_>,
    message: &Message,
    facts: &[Memory],
    entities: &[Entity],
    relations: &[Relation],
) -> Result<()> {
    let holders = |name: &str| {
        let naming: Vec<Id> =
            facts.iter().filter(|fact| names(&fact.text, name)).map(|fact| Id::Memory(fact.id)).collect();
        if naming.is_empty() { vec![Id::Message(message.id)] } else { naming }
    };
    let mut nodes = HashMap::new();
    for entity in entities {
        for holder in holders(&entity.name) {
            let node = db
                .mention_node(message.scope, holder, &text::clip(&entity.name, 200), entity.kind, message.said_at)
                .await?;
            nodes.insert(entity.name.as_str(), node);
        }
    }
    for (relation, &to) in relations.iter().filter_map(|relation| Some((relation, nodes.get(relation.to.as_str())?))) {
        let (of_to, of_from) = (holders(&relation.to), relation.from.as_deref().map(holders).unwrap_or_default());
        let via = *of_to.iter().find(|holder| of_from.contains(holder)).unwrap_or(&of_to[0]);
        let from = match &relation.from {
            Some(name) => nodes.get(name.as_str()).copied(),
            None => Some(
                db.mention_node(
                    message.scope,
                    via,
                    message.speaker.as_deref().unwrap_or("user"),
                    EntityKind::Person,
                    message.said_at,
                )
                .await?,
            ),
        };
        if let Some(from) = from {
            db.link(message.scope, from, &relation.label, to, Some(via)).await?;
        }
    }
    Ok(())
}
