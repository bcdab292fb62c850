//! Taking in the service's rows. They are screened like all that is stored.

use super::{
    Relay,
    mapping::mapped,
    progress::Progress,
    wire::{self, Row, digest},
};
use crate::{
    Result,
    memory::{
        corrections::follow_up,
        remember::notes::{Author, Note},
    },
    model::{
        id::Id,
        limits,
        records::{
            memory::{Memory, Origin, Saved, Tier},
            outbox::{Mapping, Route, Side, Stage},
            plan::Plan,
        },
        row::Json,
        scope::{Scope, ScopeId, person},
        time,
    },
    store::Db,
};
use jiff::civil::Date;
use jiff::tz::TimeZone;
use language::{
    claim::{KEYS_CHARS, Kind},
    text,
};

fn importance(row: Row) -> Option<f64> {
    row.fields["importance"].as_f64().map(|importance| importance.clamp(0.0, 1.0))
}

async fn memory_of(db: Db<'_>, scope: ScopeId, item: Id) -> Result<Option<Memory>> {
    Ok(db.memories(&[scope], item.memory().as_slice()).await?.pop())
}

impl Relay {
    fn author(&self, row: Row, scope: &Scope, time: &str) -> Author {
        let sender = row.label("sender_id").filter(|id| id.len() <= limits::NAME.most && self.screen.text(id) == *id);
        Author {
            sender: sender.map(str::to_owned),
            about: person(scope.is_group(), sender, None).to_owned(),
            origin: row.label(wire::ORIGIN).and_then(Origin::from_word).unwrap_or(Origin::Assistant),
            at: row.time(time).unwrap_or(self.clock.now()).min(self.clock.now()),
        }
    }

    /// The mapping of a row that we have met, or that turns out to be a write of ours whose reply was lost.
    pub(super) async fn recognise(
        &self,
        db: Db<'_>,
        route: Route,
        row: Row<'_>,
        round: i64,
    ) -> Result<Option<Mapping>> {
        if let Some(mut mapping) = db.mapping_by_remote_id(route, row.id).await? {
            if mapping.doubted {
                mapping.doubted = false;
                db.save_mapping(&mapping).await?;
            }
            return Ok(Some(mapping));
        }
        let (theirs, tag) = (row.side(route), row.label(wire::TAG));
        let ours = match tag.filter(|_| route != Route::Project) {
            Some(tag) => db.mapping_by_tag(route, tag).await?,
            // Some routes drop metadata, and a slug is unique whoever sent it.
            None => db
                .doubted_mappings(route)
                .await?
                .into_iter()
                .find(|mapping| mapping.agreed.0.theirs.text == theirs.text),
        };
        let Some(mut mapping) = ours else { return Ok(None) };
        if mapping.remote_id.is_some() && !mapping.doubted {
            // A request that we had given up on arrived after its repeat. With no row to stand for, it is deleted.
            let sum = digest(&[tag.unwrap_or_default(), &theirs.text]);
            if route != Route::Memory || row.label(wire::SUM) != Some(&sum) {
                return Ok(None);
            }
            db.save_mapping(&Mapping { pending: true, ..mapped(mapping.scope, Id::Memory(0), route, row, round) })
                .await?;
            return db.mapping_by_remote_id(route, row.id).await;
        }
        let agreed = &mut mapping.agreed.0;
        if route == Route::Memory && agreed.theirs.text != theirs.text {
            // It is not what we sent last, so that goes out again.
            agreed.ours = Side::default();
        }
        agreed.theirs = theirs;
        (mapping.remote_id, mapping.stage, mapping.seen) = (Some(row.id.to_owned()), Stage::Live, round);
        (mapping.doubted, mapping.pending) = (false, true);
        (mapping.due_at, mapping.attempts) = (0, 0);
        mapping.refusal = None;
        db.save_mapping(&mapping).await.map(|()| Some(mapping))
    }

    /// Takes over what the language model added to a memory in another store.
    async fn take_keys(&self, db: Db<'_>, memory: Memory, row: Row<'_>) -> Result<()> {
        let Some(keys) = row.label(wire::KEYS).filter(|_| memory.origin != Origin::Tool) else { return Ok(()) };
        let memory = Memory {
            keys: text::clip(&self.screen.text(keys), KEYS_CHARS),
            kind: row.label(wire::KIND).and_then(Kind::from_word).unwrap_or(memory.kind),
            standing: row.label(wire::STANDING) == Some("true"),
            refined: true,
            ..memory
        };
        self.facts.save_wording(db, &memory).await
    }

    /// The same for its place on the agenda.
    async fn take_plan(&self, db: Db<'_>, memory: Memory, row: Row<'_>) -> Result<Memory> {
        let read = |json: &str| serde_json::from_str::<(Option<Date>, Plan)>(&self.screen.text(json)).ok();
        let Some((day, plan)) = row.label(wire::PLAN).and_then(read) else { return Ok(memory) };
        let kind = plan.kind();
        let memory = Memory { kind, event_date: day.map(|day| day.to_string()), plan: Some(Json(plan)), ..memory };
        db.save_memory(&memory).await.map(|()| memory)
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
            metadata: row.storable_labels().unwrap_or_default(),
            expires_at: row.label(wire::EXPIRES).and_then(|end| time::parse(&end.into(), &TimeZone::UTC).ok()),
            ..Note::default()
        };
        let Saved { memory, is_new: new } = self.remember.put_note(db, scope, by, &note).await?;
        if new {
            let memory = self.take_plan(db, memory.clone(), row).await?;
            self.take_keys(db, memory.clone(), row).await?;
            self.forget.erase_if_older_than_forgetting(db, &memory).await?;
        }
        Ok(Some(Id::Memory(memory.id)))
    }

    /// Stores a row that is new to us. A row that cannot be stored gives an error that is the caller's fault.
    pub(super) async fn take_new(&self, db: Db<'_>, route: Route, row: Row<'_>, round: i64) -> Result<Option<Mapping>> {
        let Some(scope) = row.scope(&Scope::owner(&self.settings.config.sync.agent)) else { return Ok(None) };
        let (by, scope_id) = (self.author(row, &scope, "created_at"), db.ensure_scope(&scope).await?);
        let item = match route {
            Route::Memory => self.put_pulled_note(db, &scope, &by, row).await?,
            _ => self.put_pulled_record(db, &scope, &by, route, row).await?,
        };
        let Some(item) = item else { return Ok(None) };
        let mut mapping = mapped(scope_id, item, route, row, round);
        // The service has it, so the write that was waiting need not go. Its ties still do.
        let waiting = db
            .mappings_of(scope_id, item)
            .await?
            .into_iter()
            .find(|mapping| mapping.remote_id.is_none() && !mapping.doubted);
        mapping.id = waiting.map_or(0, |waiting| waiting.id);
        mapping.pending = !db.ties_from(&[scope_id], &[item]).await?.is_empty();
        match memory_of(db, scope_id, item).await? {
            Some(memory) => mapping.agreed.0.ours = wire::side_of(&memory, false),
            None if item.memory().is_some() => mapping.stage = Stage::Gone,
            None => {}
        }
        db.save_mapping(&mapping).await.map(|()| Some(mapping))
    }

    /// Follows another client's change to a memory. A change here that has yet to go out wins.
    async fn take_change(&self, db: Db<'_>, mapping: &mut Mapping, row: Row<'_>) -> Result<()> {
        let (theirs, known, ours) = (row.side(Route::Memory), mapping.agreed.0.theirs.clone(), mapping.tag.is_some());
        if theirs == known || mapping.stage != Stage::Live {
            return Ok(());
        }
        let Some(mut memory) = memory_of(db, mapping.scope, mapping.item).await? else { return Ok(()) };
        if wire::side_of(&memory, ours) != mapping.agreed.0.ours {
            return Ok(());
        }
        let labels = row.storable_labels().filter(|_| theirs.labels != known.labels);
        if theirs.text != known.text || labels.is_some() {
            let by =
                Author { origin: Origin::Assistant, ..self.author(row, &db.scope(mapping.scope).await?, "updated_at") };
            let by = if memory.origin == Origin::Tool { Author { origin: Origin::Tool, ..by } } else { by };
            let text =
                row.owned("content").filter(|_| theirs.text != known.text).unwrap_or_else(|| memory.text.to_string());
            let revision = self.remember.revise(db, memory, &by, &text, labels.as_ref()).await?;
            memory = follow_up(db, revision, &self.settings.zone).await?.memory;
        }
        if theirs.weight != known.weight {
            memory.importance = importance(row).unwrap_or(memory.importance);
            memory.tier = row.text("tier").and_then(Tier::from_word).or(memory.tier);
            db.save_memory(&memory).await?;
        }
        (mapping.agreed.0.ours, mapping.agreed.0.theirs) = (wire::side_of(&memory, ours), theirs);
        Ok(())
    }

    async fn take_row(&self, db: Db<'_>, route: Route, row: Row<'_>, round: i64) -> Result<()> {
        let Some(mut mapping) = self.recognise(db, route, row, round).await? else {
            return self.take_new(db, route, row, round).await.map(drop);
        };
        if route != Route::Memory {
            return Ok(());
        }
        if mapping.stage == Stage::Live && wire::text_digest(route, row.fields) != mapping.agreed.0.theirs.text {
            let twins = db.mappings_of(mapping.scope, mapping.item).await?;
            // It was one of two that said the same, and is now a memory of its own.
            if twins.iter().any(|twin| twin.id != mapping.id && twin.stage == Stage::Live)
                && memory_of(db, mapping.scope, mapping.item).await?.is_some()
                && !mapping.pending
            {
                db.drop_mapping(&mapping).await?;
                return self.take_new(db, route, row, round).await.map(drop);
            }
        }
        mapping.seen = round;
        if matches!(mapping.stage, Stage::Suspect | Stage::Missed) {
            (mapping.stage, mapping.pending) = (Stage::Live, true);
        }
        let outcome = self.take_change(db, &mut mapping, row).await;
        db.save_mapping(&mapping).await.and(outcome)
    }

    /// Says how many of the rows could not be stored.
    pub(super) async fn take_listed(&self, db: Db<'_>, route: Route, rows: &[Row<'_>]) -> Result<usize> {
        let (round, mut unusable) = (db.sync_progress::<Progress>().await?.round(), 0);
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
