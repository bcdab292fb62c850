//! Draining the outbox: what is noted before a write goes out, and what after.

use super::{
    Relay,
    mapping::{Leftovers, start_over},
    outgoing::{Plan, Planner, Purpose, Write},
    progress::Progress,
    service::{Answer, Failure, Service, TIMEOUT},
    wire::{self, Row, digest},
};
use crate::{
    Result,
    model::{
        ports::{Level, Millis},
        records::outbox::{Mapping, Route, Side, Stage, UNVERIFIED},
        time::SECOND,
    },
    store::Db,
};
use serde_json::Value;

/// How long the service may go on with a request that we gave up on.
const GRACE: Millis = 5 * SECOND;
/// How many mappings one transaction looks at in search of a write.
const BATCH: usize = 200;

pub struct Attempt {
    mapping: i64,
    pub write: Write,
}

/// The keys that a service which merges metadata has kept, although an update left them out.
fn leftovers(sent: &Value, reply: &Value) -> Vec<String> {
    let kept = reply["metadata"].as_object().into_iter().flatten();
    kept.filter(|(key, value)| !value.is_null() && sent["metadata"].get(key).is_none())
        .map(|(key, _)| key.clone())
        .collect()
}

impl Relay {
    fn set_aside(&self, mapping: &mut Mapping, why: String) {
        self.log.write(Level::Info, &format!("sync set {} aside; see /memory-status", mapping.item));
        (mapping.refusal, mapping.pending) = (Some(why), false);
        (mapping.due_at, mapping.attempts) = (self.clock.now(), 0);
    }

    /// Gives the plan for a mapping. If that needs no request, it is carried out.
    async fn review(&self, db: Db<'_>, service: &Service, progress: &Progress, mapping: &mut Mapping) -> Result<Plan> {
        let attempted = mapping.tag.is_some() || mapping.remote_id.is_some();
        if !attempted {
            mapping.tag = Some(self.nonce() + &self.nonce());
        }
        let plan = Planner { relay: self, db, service, progress, mapping }.plan().await?;
        match &plan {
            Plan::Send(_) | Plan::After(_) => return Ok(plan),
            Plan::Drop if !attempted => return db.drop_mapping(mapping).await.map(|()| plan),
            Plan::Drop => (mapping.stage, mapping.doubted) = (Stage::Gone, false),
            Plan::Cannot(why) => self.set_aside(mapping, why.clone()),
            Plan::Nothing => {}
        }
        (mapping.pending, mapping.attempts, mapping.doubted) = (false, 0, false);
        db.save_mapping(mapping).await.map(|()| plan)
    }

    /// Puts the mapping in the state that is right if no answer ever comes.
    fn note_attempt(&self, mapping: &mut Mapping, write: &Write) {
        let agreed = &mut mapping.agreed.0;
        match &write.purpose {
            Purpose::Create(route, side) => {
                agreed.ours = side.clone();
                agreed.theirs.text =
                    write.call.body.as_ref().map(|body| wire::text_digest(*route, body)).unwrap_or_default();
                mapping.route = Some(*route);
                // Get-or-create can be repeated.
                if *route != Route::Session {
                    (mapping.doubted, mapping.due_at) = (true, self.clock.now() + TIMEOUT + GRACE);
                }
            }
            Purpose::Reword(_) => agreed.ours.labels.clear(),
            Purpose::Reweigh(_) => agreed.ours.weight.clear(),
            Purpose::Tie(mark) => agreed.ties.push(mark.clone()),
            Purpose::End(_) | Purpose::Delete | Purpose::Confirm | Purpose::Seek(_) => {}
        }
    }

    /// The next write, which is noted as attempted.
    pub(super) async fn next_write(
        &self,
        db: Db<'_>,
        service: &Service,
        progress: &Progress,
    ) -> Result<Option<Attempt>> {
        let mut first = None;
        for _ in 0..BATCH {
            let next = if first.is_some() {
                first.take()
            } else {
                db.next_mapping(&progress.unlisted_routes(), self.clock.now()).await?
            };
            let Some(mut mapping) = next else { break };
            match self.review(db, service, progress, &mut mapping).await? {
                Plan::Send(write) => {
                    self.note_attempt(&mut mapping, &write);
                    return db.save_mapping(&mapping).await.map(|()| Some(Attempt { mapping: mapping.id, write }));
                }
                Plan::After(other) if !other.doubted && other.due_at <= self.clock.now() => first = Some(other),
                Plan::After(other) => {
                    mapping.due_at = other.due_at.max(self.clock.now()) + SECOND;
                    db.save_mapping(&mapping).await?;
                }
                _ => {}
            }
        }
        Ok(None)
    }

    /// The service has confirmed that it lacks a memory.
    async fn note_deleted(&self, db: Db<'_>, mapping: &mut Mapping) -> Result<()> {
        let memory = db.memories(&[mapping.scope], mapping.item.memory().as_slice()).await?.pop();
        let twins = db.mappings_of(mapping.scope, mapping.item).await?;
        let memory = memory.filter(|_| twins.iter().all(|twin| twin.id == mapping.id || twin.stage == Stage::Gone));
        match memory {
            // Nobody who deleted it can have meant words that the service never had.
            Some(memory) if mapping.seen == UNVERIFIED || digest(&[&memory.text]) != mapping.agreed.0.ours.text => {
                start_over(mapping);
                mapping.tag = None;
            }
            Some(memory) => {
                mapping.stage = Stage::Gone;
                let ids = [db.wordings_of(memory.scope, memory.id).await?, vec![mapping.item]].concat();
                self.forget.erase(db, db.items(&[memory.scope], &ids).await?.iter()).await?;
            }
            None => mapping.stage = Stage::Gone,
        }
        Ok(())
    }

    fn note_success(&self, progress: &Progress, mapping: &mut Mapping, write: &Write, reply: &Value) {
        let (row, agreed) = (Row::read(reply), &mut mapping.agreed.0);
        let sent = write.call.body.as_ref().unwrap_or(&Value::Null);
        match &write.purpose {
            Purpose::Create(route, _) => {
                agreed.theirs = row.map(|row| row.side(*route)).unwrap_or_default();
                (mapping.remote_id, mapping.doubted, mapping.seen) =
                    (row.map(|row| row.id.to_owned()), false, progress.round());
            }
            Purpose::Reword(side) => {
                let Side { text, labels, .. } =
                    Row { id: "", fields: row.map_or(sent, |row| row.fields) }.side(Route::Memory);
                (agreed.ours.text, agreed.theirs.text, agreed.theirs.labels) = (side.text.clone(), text, labels);
                let (kept, cleared) = (leftovers(sent, reply), self.leftovers.take());
                if kept.is_empty() || cleared.is_some_and(|cleared| cleared.mapping == mapping.id) {
                    agreed.ours.labels = side.labels.clone();
                } else {
                    self.leftovers.replace(Some(Leftovers { mapping: mapping.id, keys: kept }));
                }
            }
            Purpose::Reweigh(side) => {
                agreed.ours.weight = side.weight.clone();
                agreed.theirs.weight =
                    Row { id: "", fields: row.map_or(sent, |row| row.fields) }.side(Route::Memory).weight;
            }
            Purpose::End(side) => agreed.ours = side.clone(),
            Purpose::Delete => mapping.stage = Stage::Gone,
            Purpose::Confirm => (mapping.stage, mapping.seen) = (Stage::Live, progress.round()),
            Purpose::Seek(_) if mapping.doubted => start_over(mapping),
            Purpose::Seek(_) | Purpose::Tie(_) => {}
        }
        // An update that gets a 404 from a service which has the row must back off, not go round in a circle.
        if !matches!(write.purpose, Purpose::Confirm | Purpose::Seek(_)) {
            mapping.attempts = 0;
        }
        mapping.due_at = if mapping.attempts > 0 { self.clock.now() + self.own_backoff(mapping.attempts) } else { 0 };
    }

    async fn note_refusal(
        &self,
        db: Db<'_>,
        progress: &mut Progress,
        mapping: &mut Mapping,
        write: &Write,
        (status, reason): (u16, &str),
    ) -> Result<()> {
        let names = |word: &str| reason.to_lowercase().contains(word);
        let has = |field: &str| write.call.body.as_ref().is_some_and(|body| body.get(field).is_some());
        let refers =
            |word: &str, fields: &[&str]| fields.iter().any(|field| has(field)) && (status == 404 || names(word));
        let dangling = refers("project", &["project", "project_slug", "source_project"])
            || refers("session", &["session_id"])
            || write.call.path.ends_with("/supersede");
        let exists = status == 409 || names("already");
        if let Purpose::Create(..) = write.purpose {
            (mapping.doubted, mapping.due_at) = (false, 0);
        }
        match (&write.purpose, status) {
            // A project is known by its slug, so its id is not needed.
            (Purpose::Create(Route::Project, _), _) if exists => mapping.remote_id = Some(String::new()),
            (Purpose::Create(..), _) if dangling => mapping.agreed.0.bare = true,
            (Purpose::Reword(_), 405) if !progress.patches => progress.patches = true,
            (Purpose::Reword(_) | Purpose::Reweigh(_), 404 | 410) if mapping.attempts < 12 => {
                (mapping.stage, mapping.attempts) = (Stage::Suspect, mapping.attempts + 1);
            }
            (Purpose::Confirm, 404 | 410) => self.note_deleted(db, mapping).await?,
            (Purpose::Confirm, _) => (mapping.stage, mapping.seen) = (Stage::Live, mapping.seen.min(progress.round())),
            (Purpose::Delete, 404 | 410) => mapping.stage = Stage::Missed,
            (Purpose::End(side), _) if exists || status == 404 => mapping.agreed.0.ours = side.clone(),
            (Purpose::Tie(_), _) if exists => {}
            (purpose, _) => {
                self.set_aside(mapping, format!("{status} {reason}").trim_end().to_owned());
                progress.patches &= status != 405;
                // The row's other ties still go out.
                mapping.pending = matches!(purpose, Purpose::Tie(_));
            }
        }
        Ok(())
    }

    fn note_failure(&self, mapping: &mut Mapping, write: &Write, failure: &Failure) {
        match write.purpose {
            Purpose::Create(..) => mapping.doubted &= failure.leaves_doubt(),
            // No tag can be put on a tie. One that the service may have taken is not repeated, unless it said that it failed.
            Purpose::Tie(_) if !failure.leaves_doubt() || matches!(failure, Failure::Broken(_)) => {
                mapping.agreed.0.ties.pop();
            }
            _ => {}
        }
        let own_fault = failure.leaves_doubt() || *failure == Failure::Forbidden;
        mapping.attempts += i64::from(own_fault);
        let backoff = if own_fault { self.own_backoff(mapping.attempts) } else { 0 };
        mapping.due_at =
            self.clock.now() + backoff.max(if *failure == Failure::Late && mapping.doubted { GRACE } else { 0 });
    }

    pub(super) async fn note_write(
        &self,
        db: Db<'_>,
        service: &Service,
        Attempt { mapping, write }: &Attempt,
        answer: &Answer,
    ) -> Result<()> {
        let answer = answer.clone().and_then(|reply| {
            let readable = match write.purpose {
                Purpose::Create(..) | Purpose::Confirm => Row::read(&reply).is_some(),
                Purpose::Seek(route) => Row::hits(route, &reply).is_some(),
                _ => true,
            };
            if readable { Ok(reply) } else { Err(Failure::unreadable()) }
        });
        let mut progress = db.sync_progress::<Progress>().await?;
        self.note_answer(&mut progress, &answer);
        if let (Purpose::Seek(route), Ok(reply)) = (&write.purpose, &answer) {
            for (row, _) in Row::hits(*route, reply).unwrap_or_default() {
                self.recognise(db, *route, row, progress.round()).await?;
            }
        }
        let Some(mut mapping) = db.mapping(*mapping).await? else { return Ok(()) };
        match &answer {
            Ok(reply) => self.note_success(&progress, &mut mapping, write, reply),
            Err(Failure::Refused(status, reason)) => {
                self.note_refusal(db, &mut progress, &mut mapping, write, (*status, reason)).await?;
            }
            Err(failure) => self.note_failure(&mut mapping, write, failure),
        }
        db.save_mapping(&mapping).await?;
        if mapping.pending && !mapping.doubted {
            self.review(db, service, &progress, &mut mapping).await?;
        }
        db.save_sync_progress(&progress).await
    }
}
