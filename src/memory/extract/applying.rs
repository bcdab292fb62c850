//! Carrying out the operations that pass their checks. None erases: what is replaced becomes history.

use super::{
    Extract,
    checking::check,
    drafts::{covered_drafts, covers, named_value},
    entities,
    operation::{Operation, Rejection, Verb},
    reading::Reading,
    reply::Reply,
};
use crate::{
    Result,
    memory::{attempts, entities::linking::Linker, forget::late, remember::categories},
    model::{
        ports::Millis,
        records::memory::{FIX, Memory, Mention, Status},
        row::Json,
        scope::Scope,
        sorting::sort_by_key,
        time::HOUR,
    },
    store::Db,
};
use language::{
    claim::{Claim, Stance},
    statement::says_the_same,
};

/// The assistant may store a note on a message this long after it was said, and still know no better.
const SAME_TURN: Millis = HOUR;

/// Wrong drafts go first, so that nothing is built on them. Additions go last, so that they take no draft that
/// another operation names.
fn turn(operation: &Operation) -> u8 {
    match (operation.verb, operation.is_on_draft()) {
        (Verb::Retract, true) => 0,
        (Verb::Add | Verb::Worked | Verb::Failed, _) => 3,
        (_, on_draft) => 1 + u8::from(on_draft),
    }
}

/// One answer being applied.
struct Applying<'a> {
    extract: &'a Extract,
    db: Db<'a>,
    scope: Scope,
    /// The rows of the memories that have been replaced, each with the message that did it.
    replaced: Vec<(i64, i64)>,
    /// What the model was shown, and what it has written so far.
    known: Vec<Memory>,
}

impl Applying<'_> {
    async fn keep(&self, operation: &Operation<'_>, fact: Memory) -> Result<Memory> {
        let (source, mut unflagged) = ((operation.message.id, operation.claim.evidence.clone()), Default::default());
        let kept = self.extract.keep(self.db, fact, Some(source), &mut unflagged).await?;
        unflagged.flag(self.db, kept.scope).await.map(|()| kept)
    }

    async fn add(&self, operation: &Operation<'_>, fact: Memory) -> Result<Memory> {
        match covered_drafts(self.db, operation, &fact).await?.into_iter().next() {
            Some(draft) => self.extract.facts.reword(self.db, draft, fact).await,
            None => match self.same_as(&fact).await?.into_iter().find(|known| known.refined) {
                Some(known) => self.confirm(operation, known, fact).await,
                None => self.keep(operation, fact).await,
            },
        }
    }

    /// The current memories that say what `fact` does, perhaps under another kind or subject.
    async fn same_as(&self, fact: &Memory) -> Result<Vec<Memory>> {
        let is_same = |other: &&Memory| {
            other.about == fact.about && other.event_date == fact.event_date && says_the_same(&other.text, &fact.text)
        };
        let rows = Vec::from_iter(self.known.iter().filter(is_same).map(|other| other.id));
        Ok(self
            .db
            .memories(&[fact.scope], &rows)
            .await?
            .into_iter()
            .filter(|other| other.status == Status::Active)
            .collect())
    }

    async fn confirm(&self, operation: &Operation<'_>, old: Memory, fact: Memory) -> Result<Memory> {
        let Memory { mentions, first_seen, last_seen, origin, expires_at, .. } = fact;
        self.keep(operation, Memory { mentions, first_seen, last_seen, origin, expires_at, ..old }).await
    }

    async fn replace(&mut self, operation: &Operation<'_>, old: Memory, mut fact: Memory) -> Result<Memory> {
        self.replaced.push((old.id, operation.message.id));
        if old.value.is_some() && old.subject != fact.subject {
            fact.value = None;
        }
        if old.stored && old.origin < fact.origin && (0..SAME_TURN).contains(&(old.last_seen - fact.last_seen)) {
            fact.mention(Mention::at(old.last_seen + 1));
        }
        let stance = if operation.verb.ends() && fact.stance == Stance::Sets { Stance::Ends } else { fact.stance };
        // Apart from the same words on another matter.
        fact.identify(self.scope.key(), &old.fingerprint);
        // One statement may replace several memories.
        let is_from_here =
            |new: &Memory| new.refined && new.stance == stance && new.first_seen == operation.message.said_at;
        let new = match self.same_as(&fact).await?.into_iter().find(is_from_here) {
            Some(mut new) => {
                fact.mentions.0.iter().for_each(|&mention| new.mention(mention));
                new
            }
            None => self.keep(operation, fact).await?,
        };
        self.known.push(new.clone());
        // Storing it may have settled the subject already.
        let old = self.db.memories(&[old.scope], &[old.id]).await?.pop().unwrap_or(old);
        self.extract.facts.replace(self.db, old, new, stance).await
    }

    /// Where the model speaks of what the rules found in the same message, it corrects their reading and not the person.
    async fn amend(&self, operation: &Operation<'_>, draft: Memory, fact: Memory) -> Result<Option<Memory>> {
        let (facts, db) = (&self.extract.facts, self.db);
        match operation.verb {
            Verb::Confirm if fact.keys.is_empty() => Ok(Some(draft)),
            Verb::Confirm => facts.reword(db, draft.clone(), Memory { keys: fact.keys, ..draft }).await.map(Some),
            Verb::Retract => facts.reject(db, draft, operation.message.id).await.map(|()| None),
            Verb::Update if named_value(&draft).is_none() || covers(&fact, &draft) => {
                facts.reword(db, draft, fact).await.map(Some)
            }
            _ => {
                facts.reject(db, draft, operation.message.id).await?;
                self.keep(operation, fact).await.map(Some)
            }
        }
    }

    /// Gives the memory that it leaves, if any.
    async fn perform(&mut self, operation: &Operation<'_>, fact: Memory) -> Result<Option<Memory>> {
        let (db, message) = (self.db, operation.message);
        let row =
            operation.target.map(|known| known.memory.id).filter(|&row| !self.replaced.contains(&(row, message.id)));
        let from_here =
            db.derived_from(message.scope, message.id).await?.iter().any(|derived| derived.memory.memory() == row);
        let amends = operation.is_on_draft() && from_here;
        let memory = match db.memories(&[message.scope], row.as_slice()).await?.pop() {
            _ if operation.plan.as_ref().is_some_and(|plan| plan.once_of.is_some()) => {
                Some(self.keep(operation, fact).await?)
            }
            Some(old) if amends && old.is_draft() => self.amend(operation, old, fact).await?,
            Some(old) if matches!(old.status, Status::Merged | Status::Rejected) => None,
            Some(old) if operation.verb == Verb::Confirm || says_the_same(&old.text, &fact.text) => {
                Some(self.confirm(operation, old, fact).await?)
            }
            Some(old) if !amends => {
                let twins = self.same_as(&old).await?.into_iter().filter(|twin| twin.id != old.id);
                for twin in Vec::from_iter(twins) {
                    self.replace(operation, twin, fact.clone()).await?;
                }
                Some(self.replace(operation, old, fact).await?)
            }
            _ if operation.verb == Verb::Confirm => None,
            _ => Some(self.add(operation, fact).await?),
        };
        if let Some(memory) = &memory {
            self.known.push(memory.clone());
            for draft in covered_drafts(db, operation, memory).await?.into_iter().filter(|draft| !draft.is_outdated()) {
                self.extract.facts.merge(db, draft, memory).await?;
            }
        }
        Ok(memory)
    }
}

/// Links the advice that `operation` reports on to its problem, unless the rules have.
async fn note_attempt(db: Db<'_>, Operation { verb, message, claim, .. }: &Operation<'_>) -> Result<()> {
    let (worked, known) = (*verb == Verb::Worked, db.attempts(&[message.scope], &[message.id]).await?);
    if known.iter().any(|attempt| attempt.report == message.id && attempt.worked == worked) {
        return Ok(());
    }
    attempts::note(db, message, &format!("{} {}", &message.text[claim.evidence.clone()], claim.statement), worked).await
}

impl Extract {
    /// A change is wanted if what it changes was, or the old memory would go on as true.
    fn check_wanted(&self, operation: &Operation) -> std::result::Result<(), Rejection> {
        let mut claim: Claim = operation.claim.clone();
        if let Some(known) = operation.target {
            (claim.kind, claim.confidence) = (known.memory.kind, 1.0);
        }
        if categories::wants(&self.settings.config.auto_capture, &claim, operation.origin) {
            Ok(())
        } else {
            Err(Rejection::Unwanted)
        }
    }

    /// `unread` are the rows of the messages whose operations count.
    pub(super) async fn apply(&self, db: Db<'_>, reading: &Reading, reply: &Reply, unread: &[i64]) -> Result<()> {
        let (scope, mut operations) = (db.scope(reading.scope).await?, Vec::new());
        for item in &reply.operations {
            let checked = Operation::read(item, reading, &self.screen, &self.settings.zone).and_then(|operation| {
                check(&operation, reading, scope.is_group()).and(self.check_wanted(&operation)).map(|()| operation)
            });
            match checked {
                Ok(operation) => operations.push((operations.len(), operation)),
                Err(rejection) => db.count_rejection(rejection.word()).await?,
            }
        }
        sort_by_key(&mut operations, |(place, operation)| (turn(operation), *place));
        let known = Vec::from_iter(reading.memories.iter().map(|known| known.memory.clone()));
        let mut applying = Applying { extract: self, db, scope, replaced: Vec::new(), known };
        let (said, relations) = (reading.all_text(), entities::relations(reply, &self.screen));
        let (mut introduced, mut forgotten) = (Vec::new(), Vec::new());
        for message in reading.messages.iter().filter(|message| unread.contains(&message.id)) {
            let mut facts = Vec::new();
            for (_, operation) in operations.iter().filter(|(_, operation)| operation.message.id == message.id) {
                if matches!(operation.verb, Verb::Worked | Verb::Failed) {
                    note_attempt(db, operation).await?;
                }
                if operation.verb == Verb::Failed {
                    continue;
                }
                let fact = Memory {
                    refined: true,
                    plan: operation.plan.clone().map(Json),
                    category: (operation.verb == Verb::Worked).then(|| FIX.to_owned()),
                    ..self.fact(&applying.scope, message, operation.claim.clone(), operation.origin)
                };
                if let Some(words) = late::if_forgotten(db, &fact, message, operation.claim.evidence.clone()).await? {
                    forgotten.push(words);
                    continue;
                }
                let Some(fact) = applying.perform(operation, fact).await? else { continue };
                // "Yes, by Friday" is on the agenda only together with what was asked.
                if let Some((asked, bytes)) =
                    reading.question_behind(message, &fact.text).filter(|_| operation.plan.is_some())
                {
                    db.link_source(fact.scope, fact.id, asked, bytes).await?;
                }
                facts.push(fact);
            }
            introduced.push((message, entities::by_model(reply, message, &facts, &said, &self.screen), facts));
        }
        let mut linker = Linker::open(db, reading.scope).await?;
        for (message, named, facts) in introduced {
            linker.introduce(message.into(), &facts, &named, &relations).await?;
        }
        // Last, as it moves the bytes that the operations cite.
        self.forget.cut_late(db, reading.scope, &forgotten).await
    }
}
