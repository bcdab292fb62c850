//! Taking in the service's rows. They come in the way that everything does, screened.

use super::{
    Agreed,
    wire::{self, Row, Side, digest},
};
use crate::{
    Engine, Result, extract,
    id::Id,
    limits,
    remember::notes::{Author, Note},
    scope::Scope,
    store::{
        Db,
        db::Json,
        memories::{Memory, Origin, Tier},
        outbox::{Pair, Route, Stage},
        scopes::ScopeId,
    },
};
use serde_json::{Map, Value};

/// Metadata past the limit is left behind, rather than the row.
pub fn labels(row: Row) -> Option<Map<String, Value>> {
    row.labels().filter(|labels| Value::from(labels.clone()).to_string().len() <= limits::METADATA.most)
}

fn importance(row: Row) -> Option<f64> {
    row.fields["importance"].as_f64().map(|importance| importance.clamp(0.0, 1.0))
}

fn paired(scope: ScopeId, item: Id, route: Route, row: Row, round: i64) -> Pair {
    Pair {
        id: 0,
        scope,
        item,
        route: Some(route),
        remote_id: Some(row.id.to_owned()),
        tag: None,
        stage: Stage::Live,
        pending: false,
        doubted: false,
        due_at: 0,
        attempts: 0,
        seen: round,
        refusal: None,
        agreed: Json(Agreed { theirs: row.side(route), ..Agreed::default() }),
    }
}

async fn memory_of(db: Db<'_>, scope: ScopeId, item: Id) -> Result<Option<Memory>> {
    Ok(db.memories(&[scope], item.memory().as_slice()).await?.pop())
}

impl Engine {
    fn author(&self, row: Row, scope: &Scope, time: &str) -> Author {
        let sender = row.label("sender_id").filter(|id| id.len() <= limits::NAME.most && self.screen.text(id) == *id);
        Author {
            sender: sender.map(str::to_owned),
            about: extract::person(scope.is_group(), sender, None).to_owned(),
            origin: row.label(wire::ORIGIN).and_then(Origin::from_word).unwrap_or(Origin::Assistant),
            at: row.time(time).unwrap_or(self.now()).min(self.now()),
        }
    }

    /// The pair of a row that we have met, or that turns out to be a write of ours whose reply was lost.
    pub(super) async fn recognise(&self, db: Db<'_>, route: Route, row: Row<'_>, round: i64) -> Result<Option<Pair>> {
        if let Some(mut pair) = db.pair_by_remote_id(route, row.id).await? {
            if pair.doubted {
                pair.doubted = false;
                db.save_pair(&pair).await?;
            }
            return Ok(Some(pair));
        }
        let (theirs, tag) = (row.side(route), row.label(wire::TAG));
        let ours = match tag.filter(|_| route != Route::Project) {
            Some(tag) => db.pair_by_tag(route, tag).await?,
            // Some routes drop metadata, and a slug is unique whoever sent it.
            None => db.doubted_pairs(route).await?.into_iter().find(|pair| pair.agreed.0.theirs.text == theirs.text),
        };
        let Some(mut pair) = ours else { return Ok(None) };
        if pair.remote_id.is_some() && !pair.doubted {
            // A request that we had given up on arrived after its repeat. With no row to stand for, it is deleted.
            let sum = digest(&[tag.unwrap_or_default(), &theirs.text]);
            if route != Route::Memory || row.label(wire::SUM) != Some(&sum) {
                return Ok(None);
            }
            db.save_pair(&Pair { pending: true, ..paired(pair.scope, Id::Memory(0), route, row, round) }).await?;
            return db.pair_by_remote_id(route, row.id).await;
        }
        let agreed = &mut pair.agreed.0;
        if route == Route::Memory && agreed.theirs.text != theirs.text {
            // It is not what we sent last, so that goes out again.
            agreed.ours = Side::default();
        }
        agreed.theirs = theirs;
        (pair.remote_id, pair.stage, pair.seen) = (Some(row.id.to_owned()), Stage::Live, round);
        (pair.doubted, pair.pending, pair.due_at, pair.attempts, pair.refusal) = (false, true, 0, 0, None);
        db.save_pair(&pair).await.map(|()| Some(pair))
    }

    /// `None` for one that is not for this store: private to a chat elsewhere, outdated, or forgotten here.
    async fn put_pulled_note(&self, db: Db<'_>, scope: &Scope, by: &Author, row: Row<'_>) -> Result<Option<Id>> {
        if row.label(wire::LIFETIME).is_some() || row.label(wire::STATUS).is_some_and(|status| status != "active") {
            return Ok(None);
        }
        let note = Note {
            text: row.owned("content").unwrap_or_default(),
            importance: importance(row),
            project: row.label(wire::PROJECT).or(row.text("project")).or(row.text("project_slug")).map(str::to_owned),
            tier: row.text("tier").and_then(Tier::from_word),
            metadata: labels(row).unwrap_or_default(),
            ..Note::default()
        };
        let (memory, new) = self.put_note(db, scope, by, &note).await?;
        if new {
            self.erase_if_older_than_forgetting(db, &memory).await?;
        }
        Ok(Some(Id::Memory(memory.id)))
    }

    /// Stores a row that is new to us. A row that cannot be stored gives an error that is the caller's fault.
    pub(super) async fn take_new(&self, db: Db<'_>, route: Route, row: Row<'_>, round: i64) -> Result<Option<Pair>> {
        let Some(scope) = row.scope(&Scope::owner(&self.settings.config.sync.agent)) else { return Ok(None) };
        let (by, scope_id) = (self.author(row, &scope, "created_at"), db.ensure_scope(&scope).await?);
        let item = match route {
            Route::Memory => self.put_pulled_note(db, &scope, &by, row).await?,
            _ => self.put_pulled_record(db, &scope, &by, route, row).await?,
        };
        let Some(item) = item else { return Ok(None) };
        let mut pair = paired(scope_id, item, route, row, round);
        // The service has it, so the write that was waiting need not go. Its ties still do.
        let waiting =
            db.pairs_of(scope_id, item).await?.into_iter().find(|pair| pair.remote_id.is_none() && !pair.doubted);
        pair.id = waiting.map_or(0, |waiting| waiting.id);
        pair.pending = !db.ties_from(&[scope_id], &[item]).await?.is_empty();
        match memory_of(db, scope_id, item).await? {
            Some(memory) => pair.agreed.0.ours = Side::of(&memory, false),
            None if item.memory().is_some() => pair.stage = Stage::Gone,
            None => {}
        }
        db.save_pair(&pair).await.map(|()| Some(pair))
    }

    /// Follows another client's change to a memory. A change here that has yet to go out wins.
    async fn take_change(&self, db: Db<'_>, pair: &mut Pair, row: Row<'_>) -> Result<()> {
        let (theirs, known, ours) = (row.side(Route::Memory), pair.agreed.0.theirs.clone(), pair.tag.is_some());
        if theirs == known || pair.stage != Stage::Live {
            return Ok(());
        }
        let Some(mut memory) = memory_of(db, pair.scope, pair.item).await? else { return Ok(()) };
        if Side::of(&memory, ours) != pair.agreed.0.ours {
            return Ok(());
        }
        let labels = labels(row).filter(|_| theirs.labels != known.labels);
        if theirs.text != known.text || labels.is_some() {
            let by =
                Author { origin: Origin::Assistant, ..self.author(row, &db.scope(pair.scope).await?, "updated_at") };
            let by = if memory.origin == Origin::Tool { Author { origin: Origin::Tool, ..by } } else { by };
            let text =
                row.owned("content").filter(|_| theirs.text != known.text).unwrap_or_else(|| memory.text.clone());
            memory = self.revise(db, memory, &by, &text, labels.as_ref()).await?;
        }
        if theirs.weight != known.weight {
            memory.importance = importance(row).unwrap_or(memory.importance);
            memory.tier = row.text("tier").and_then(Tier::from_word).or(memory.tier);
            db.save_memory(&memory).await?;
        }
        (pair.agreed.0.ours, pair.agreed.0.theirs) = (Side::of(&memory, ours), theirs);
        Ok(())
    }

    async fn take_row(&self, db: Db<'_>, route: Route, row: Row<'_>, round: i64) -> Result<()> {
        let Some(mut pair) = self.recognise(db, route, row, round).await? else {
            return self.take_new(db, route, row, round).await.map(drop);
        };
        if route != Route::Memory {
            return Ok(());
        }
        if pair.stage == Stage::Live && route.words(row.fields) != pair.agreed.0.theirs.text {
            let twins = db.pairs_of(pair.scope, pair.item).await?;
            // It was one of two that said the same, and is now a memory of its own.
            if twins.iter().any(|twin| twin.id != pair.id && twin.stage == Stage::Live)
                && memory_of(db, pair.scope, pair.item).await?.is_some()
                && !pair.pending
            {
                db.drop_pair(&pair).await?;
                return self.take_new(db, route, row, round).await.map(drop);
            }
        }
        pair.seen = round;
        if matches!(pair.stage, Stage::Suspect | Stage::Missed) {
            (pair.stage, pair.pending) = (Stage::Live, true);
        }
        let outcome = self.take_change(db, &mut pair, row).await;
        db.save_pair(&pair).await.and(outcome)
    }

    /// Says how many of the rows could not be stored.
    pub(super) async fn take_listed(&self, db: Db<'_>, route: Route, rows: &[Row<'_>]) -> Result<usize> {
        let (round, mut unusable) = (db.sync_progress().await?.round(), 0);
        for &row in rows {
            match self.take_row(db, route, row, round).await {
                // These are raised before anything of the row is written.
                Err(error) if error.code.is_callers_fault() => unusable += 1,
                outcome => outcome?,
            }
        }
        Ok(unusable)
    }
}
