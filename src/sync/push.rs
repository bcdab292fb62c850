//! Draining the outbox: what is noted before a write goes out, and what after.

use super::{
    Agreed, Progress,
    job::PATIENCE,
    outgoing::{Plan, Planner, Purpose, Write},
    service::{Answer, Failure, Service},
    wire::{Row, Side, digest},
};
use crate::{
    Engine, Result,
    ports::{Level, Millis},
    store::{
        Db,
        outbox::{Pair, Route, Stage, UNVERIFIED},
    },
    time::SECOND,
};
use serde_json::Value;

/// How long the service may go on with a request that we gave up on.
const GRACE: Millis = 5 * SECOND;
/// How many pairs one transaction looks at in search of a write.
const BATCH: usize = 200;

impl Pair {
    /// The service lacks the row, so it goes out anew.
    pub(super) fn start_over(&mut self) {
        (self.remote_id, self.stage, self.doubted, self.pending) = (None, Stage::Live, false, true);
        self.agreed.0 = Agreed { bare: self.agreed.0.bare, ..Agreed::default() };
    }
}

/// The keys that a service which merges metadata has kept, although an update left them out.
fn leftovers(sent: &Value, reply: &Value) -> Vec<String> {
    let kept = reply["metadata"].as_object().into_iter().flatten();
    kept.filter(|(key, value)| !value.is_null() && sent["metadata"].get(key).is_none())
        .map(|(key, _)| key.clone())
        .collect()
}

impl Engine {
    fn set_aside(&self, pair: &mut Pair, why: String) {
        self.log.write(Level::Info, &format!("sync set {} aside; see /memory-status", pair.item));
        (pair.refusal, pair.pending, pair.due_at, pair.attempts) = (Some(why), false, self.now(), 0);
    }

    /// Gives the plan for a pair. If that needs no request, it is carried out.
    async fn review(&self, db: Db<'_>, service: &Service, progress: &Progress, pair: &mut Pair) -> Result<Plan> {
        let attempted = pair.tag.is_some() || pair.remote_id.is_some();
        if !attempted {
            pair.tag = Some(self.draw() + &self.draw());
        }
        let plan = Planner { engine: self, db, service, progress, pair }.plan().await?;
        match &plan {
            Plan::Send(_) | Plan::After(_) => return Ok(plan),
            Plan::Drop if !attempted => return db.drop_pair(pair).await.map(|()| plan),
            Plan::Drop => (pair.stage, pair.doubted) = (Stage::Gone, false),
            Plan::Cannot(why) => self.set_aside(pair, why.clone()),
            Plan::Rest => {}
        }
        (pair.pending, pair.attempts, pair.doubted) = (false, 0, false);
        db.save_pair(pair).await.map(|()| plan)
    }

    /// Leaves the pair as it must be if we never learn how the write went.
    fn note_attempt(&self, pair: &mut Pair, write: &Write) {
        let agreed = &mut pair.agreed.0;
        match &write.purpose {
            Purpose::Create(route, side) => {
                agreed.ours = side.clone();
                agreed.theirs.text = write.call.body.as_ref().map(|body| route.words(body)).unwrap_or_default();
                pair.route = Some(*route);
                // Get-or-create can be repeated.
                if *route != Route::Session {
                    (pair.doubted, pair.due_at) = (true, self.now() + PATIENCE + GRACE);
                }
            }
            Purpose::Reword(_) => agreed.ours.labels.clear(),
            Purpose::Reweigh(_) => agreed.ours.weight.clear(),
            Purpose::Tie(mark) => agreed.ties.push(mark.clone()),
            Purpose::End(_) | Purpose::Delete | Purpose::Confirm | Purpose::Seek(_) => {}
        }
    }

    /// The next write, which is noted as attempted, and the id of its pair.
    pub(super) async fn next_write(
        &self,
        db: Db<'_>,
        service: &Service,
        progress: &Progress,
    ) -> Result<Option<(i64, Write)>> {
        let mut first = None;
        for _ in 0..BATCH {
            let next =
                if first.is_some() { first.take() } else { db.next_pair(&progress.searched(), self.now()).await? };
            let Some(mut pair) = next else { break };
            match self.review(db, service, progress, &mut pair).await? {
                Plan::Send(write) => {
                    self.note_attempt(&mut pair, &write);
                    return db.save_pair(&pair).await.map(|()| Some((pair.id, write)));
                }
                Plan::After(other) if !other.doubted && other.due_at <= self.now() => first = Some(other),
                Plan::After(other) => {
                    pair.due_at = other.due_at.max(self.now()) + SECOND;
                    db.save_pair(&pair).await?;
                }
                _ => {}
            }
        }
        Ok(None)
    }

    /// The service has confirmed that it lacks a memory.
    async fn note_deleted(&self, db: Db<'_>, pair: &mut Pair) -> Result<()> {
        let memory = db.memories(&[pair.scope], pair.item.memory().as_slice()).await?.pop();
        let twins = db.pairs_of(pair.scope, pair.item).await?;
        let memory = memory.filter(|_| twins.iter().all(|twin| twin.id == pair.id || twin.stage == Stage::Gone));
        match memory {
            // Nobody who deleted it can have meant words that the service never had.
            Some(memory) if pair.seen == UNVERIFIED || digest(&[&memory.text]) != pair.agreed.0.ours.text => {
                pair.start_over();
                pair.tag = None;
            }
            Some(memory) => {
                pair.stage = Stage::Gone;
                let ids = [db.wordings_of(memory.scope, memory.id).await?, vec![pair.item]].concat();
                self.erase(db, db.items(&[memory.scope], &ids).await?.iter()).await?;
            }
            None => pair.stage = Stage::Gone,
        }
        Ok(())
    }

    fn note_success(&self, progress: &Progress, pair: &mut Pair, write: &Write, reply: &Value) {
        let (row, agreed) = (Row::read(reply), &mut pair.agreed.0);
        let sent = write.call.body.as_ref().unwrap_or(&Value::Null);
        match &write.purpose {
            Purpose::Create(route, _) => {
                agreed.theirs = row.map(|row| row.side(*route)).unwrap_or_default();
                (pair.remote_id, pair.doubted, pair.seen) = (row.map(|row| row.id.to_owned()), false, progress.round());
            }
            Purpose::Reword(side) => {
                let Side { text, labels, .. } =
                    Row { id: "", fields: row.map_or(sent, |row| row.fields) }.side(Route::Memory);
                (agreed.ours.text, agreed.theirs.text, agreed.theirs.labels) = (side.text.clone(), text, labels);
                let (kept, cleared) = (leftovers(sent, reply), self.remote.leftovers.take());
                if kept.is_empty() || cleared.is_some_and(|(id, _)| id == pair.id) {
                    agreed.ours.labels = side.labels.clone();
                } else {
                    self.remote.leftovers.replace(Some((pair.id, kept)));
                }
            }
            Purpose::Reweigh(side) => {
                agreed.ours.weight = side.weight.clone();
                agreed.theirs.weight =
                    Row { id: "", fields: row.map_or(sent, |row| row.fields) }.side(Route::Memory).weight;
            }
            Purpose::End(side) => agreed.ours = side.clone(),
            Purpose::Delete => pair.stage = Stage::Gone,
            Purpose::Confirm => (pair.stage, pair.seen) = (Stage::Live, progress.round()),
            Purpose::Seek(_) if pair.doubted => pair.start_over(),
            Purpose::Seek(_) | Purpose::Tie(_) => {}
        }
        // An update that gets a 404 from a service which has the row must back off, not go round in a circle.
        if !matches!(write.purpose, Purpose::Confirm | Purpose::Seek(_)) {
            pair.attempts = 0;
        }
        pair.due_at = if pair.attempts > 0 { self.now() + self.own_backoff(pair.attempts) } else { 0 };
    }

    async fn note_refusal(
        &self,
        db: Db<'_>,
        progress: &mut Progress,
        pair: &mut Pair,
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
            (pair.doubted, pair.due_at) = (false, 0);
        }
        match (&write.purpose, status) {
            // A project is known by its slug, so its id is not needed.
            (Purpose::Create(Route::Project, _), _) if exists => pair.remote_id = Some(String::new()),
            (Purpose::Create(..), _) if dangling => pair.agreed.0.bare = true,
            (Purpose::Reword(_), 405) if !progress.patches => progress.patches = true,
            (Purpose::Reword(_) | Purpose::Reweigh(_), 404 | 410) if pair.attempts < 12 => {
                (pair.stage, pair.attempts) = (Stage::Suspect, pair.attempts + 1);
            }
            (Purpose::Confirm, 404 | 410) => self.note_deleted(db, pair).await?,
            (Purpose::Confirm, _) => (pair.stage, pair.seen) = (Stage::Live, pair.seen.min(progress.round())),
            (Purpose::Delete, 404 | 410) => pair.stage = Stage::Missed,
            (Purpose::End(side), _) if exists || status == 404 => pair.agreed.0.ours = side.clone(),
            (Purpose::Tie(_), _) if exists => {}
            (purpose, _) => {
                self.set_aside(pair, format!("{status} {reason}").trim_end().to_owned());
                progress.patches &= status != 405;
                // The row's other ties still go out.
                pair.pending = matches!(purpose, Purpose::Tie(_));
            }
        }
        Ok(())
    }

    fn note_failure(&self, pair: &mut Pair, write: &Write, failure: &Failure) {
        match write.purpose {
            Purpose::Create(..) => pair.doubted &= failure.leaves_doubt(),
            // No tag can be put on a tie. One that the service may have taken is not repeated, unless it said that it failed.
            Purpose::Tie(_) if !failure.leaves_doubt() || matches!(failure, Failure::Broken(_)) => {
                pair.agreed.0.ties.pop();
            }
            _ => {}
        }
        let own_fault = failure.leaves_doubt() || *failure == Failure::Forbidden;
        pair.attempts += i64::from(own_fault);
        let backoff = if own_fault { self.own_backoff(pair.attempts) } else { 0 };
        pair.due_at = self.now() + backoff.max(if *failure == Failure::Late && pair.doubted { GRACE } else { 0 });
    }

    pub(super) async fn note_write(
        &self,
        db: Db<'_>,
        service: &Service,
        pair: i64,
        write: &Write,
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
        let mut progress = db.sync_progress().await?;
        self.note_answer(&mut progress, &answer);
        if let (Purpose::Seek(route), Ok(reply)) = (&write.purpose, &answer) {
            for (row, _) in Row::hits(*route, reply).unwrap_or_default() {
                self.recognise(db, *route, row, progress.round()).await?;
            }
        }
        let Some(mut pair) = db.pair(pair).await? else { return Ok(()) };
        match &answer {
            Ok(reply) => self.note_success(&progress, &mut pair, write, reply),
            Err(Failure::Refused(status, reason)) => {
                self.note_refusal(db, &mut progress, &mut pair, write, (*status, reason)).await?;
            }
            Err(failure) => self.note_failure(&mut pair, write, failure),
        }
        db.save_pair(&pair).await?;
        if pair.pending && !pair.doubted {
            self.review(db, service, &progress, &mut pair).await?;
        }
        db.save_sync_progress(&progress).await
    }
}
