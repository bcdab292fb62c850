//! Adding an item to the agenda, and changing one. A change is a new memory that replaces the old, which stays as
//! history.

use super::{
    Agenda,
    entry::{Entry, REMARK, own_words},
    hints, listing,
};
use crate::{
    Error, Result,
    memory::{
        facts::normalised,
        remember::{fields, notes::Author},
    },
    model::{
        id::{self, Id},
        limits,
        records::{
            item::Item,
            memory::{Memory, Origin, Status},
            plan::{Plan, Repeats, State},
        },
        row::Json,
        scope::{Access, ScopeId, person},
        screened::Screened,
        time,
    },
    store::{Db, Lock},
};
use jiff::civil::{Date, Time};
use language::{
    claim::{Kind, SUBJECT_CHARS, Stance},
    text,
};

/// What is given of an item.
#[derive(Clone, Default)]
pub struct Details {
    pub text: Option<String>,
    pub day: Option<Date>,
    pub time: Option<Time>,
    pub repeats: Option<Repeats>,
    pub list: Option<String>,
    pub task: Option<bool>,
}

/// The words of an item's next version, which a search must not take for those of the last.
fn remarked(words: &str, plan: &Plan, moved_to: Option<Date>) -> String {
    let own = own_words(words);
    let time = plan.time.map(|time| time.strftime(" %H:%M").to_string()).unwrap_or_default();
    match (plan.state, moved_to) {
        (State::Open, Some(day)) => format!("{own}{REMARK}now {day}{time}"),
        (State::Open, None) => own.to_owned(),
        (closed, _) => format!("{own}{REMARK}{}", closed.word()),
    }
}

impl Agenda {
    fn admit(&self, details: &Details) -> Result<(Option<Screened>, Option<String>)> {
        let words = fields::optional_line(&self.screen, "text", details.text.as_deref(), &limits::AGENDA_ITEM)?;
        let list = fields::optional_line(&self.screen, "list", details.list.as_deref(), &limits::LABEL)?;
        Ok((words.map(|words| Screened::default().reworded(words)), list.map(|list| list.to_lowercase())))
    }

    /// `apart` is as for [`Memory::identify`].
    async fn keep(&self, db: Db<'_>, mut memory: Memory, plan: Plan, day: Option<Date>, apart: &str) -> Result<Memory> {
        (memory.kind, memory.stored) = (plan.kind(), true);
        memory.subject = text::clip(&normalised(&memory.text), SUBJECT_CHARS);
        let apart = format!("{apart} {:?} {:?}", plan.time, plan.list);
        (memory.event_date, memory.plan) = (day.map(|day| day.to_string()), Some(Json(plan)));
        memory.identify(db.scope(memory.scope).await?.key(), &apart);
        // Milk that was bought last week is a new item this week.
        while db
            .memory_by_fingerprint(memory.scope, &memory.fingerprint)
            .await?
            .is_some_and(|known| known.status != Status::Active)
        {
            memory.fingerprint = id::fingerprint(&[&memory.fingerprint]);
        }
        Ok(self.facts.reconcile(db, memory, None).await?.memory)
    }

    fn entry(&self, memory: Memory) -> Result<Entry> {
        Entry::of(memory, &self.settings.zone).ok_or_else(|| Error::internal("an item of the agenda has no plan"))
    }

    pub async fn add(&self, access: &Access, by: &Author, details: &Details) -> Result<Entry> {
        let (home, (words, list)) = (access.writes()?, self.admit(details)?);
        let words = words.ok_or_else(|| Error::input("`text` is required to add an item"))?;
        let needs_day = details.repeats.is_some() || details.time.is_some();
        let day = details.day.or(needs_day.then(|| time::date(by.at, &self.settings.zone)));
        let task = details.task.unwrap_or(!needs_day) || day.is_none();
        let plan = Plan { task, time: details.time, repeats: details.repeats.clone(), list, ..Plan::default() };
        let write = async |db: Db<'_>| {
            let new = Memory::new(db.ensure_scope(home).await?, Kind::Todo, by.origin, words.clone(), by.at);
            let new = Memory { sender: by.sender.clone(), about: by.about.clone(), ..new };
            self.keep(db, new, plan.clone(), day, "").await
        };
        self.entry(self.store.write(Lock::LookedUp, write).await?)
    }

    /// Makes a memory of the words of a message, so that it can be changed.
    async fn take_over(&self, db: Db<'_>, scope: ScopeId, id: &str) -> Result<Option<Memory>> {
        let Some((entry, hint)) = hints::find(db, scope, id).await? else { return Ok(None) };
        let Some(message) = entry.item.message() else { return Ok(None) };
        let bytes = hint.first_byte..hint.end_byte;
        let words = message.text.reworded(text::one_line(&message.text[bytes.clone()]));
        let about = person(db.scope(scope).await?.is_group(), message.sender.as_deref(), message.speaker.as_deref());
        let memory = Memory {
            sender: message.sender.clone(),
            speaker: message.speaker.clone().filter(|_| !about.is_empty()),
            about: about.to_owned(),
            session: Some(message.session),
            ..Memory::new(scope, Kind::Todo, Origin::User, words, message.said_at)
        };
        let memory = self.keep(db, memory, entry.plan.clone(), entry.day, "").await?;
        db.link_source(scope, memory.id, message.id, bytes.clone()).await?;
        // What the rules made of the same words would go on as true once the item has changed.
        let derived = db.derived_from(scope, message.id).await?.into_iter();
        let same = derived
            .filter(|it| it.bytes.start < bytes.end && bytes.start < it.bytes.end)
            .filter_map(|it| it.memory.memory());
        for draft in db.memories(&[scope], &Vec::from_iter(same)).await? {
            if draft.is_draft() && draft.value.is_none() && matches!(draft.kind, Kind::Event | Kind::Todo) {
                self.facts.merge(db, draft, &memory).await?;
            }
        }
        Ok(Some(memory))
    }

    /// The item as it stands now, even if `id` is that of an earlier version.
    async fn find(&self, db: Db<'_>, access: &Access, id: &str) -> Result<(Memory, Plan)> {
        let (scopes, id) = (db.find_scopes(&access.edits()?).await?, id.trim().trim_matches(['[', ']']));
        let mut found = db.memories(&scopes, Id::parse(id).and_then(Id::memory).as_slice()).await?.pop();
        if let (None, Some(home)) = (&found, db.find_scope(access.writes()?).await?) {
            found = self.take_over(db, home, id).await?;
        }
        let found = match found {
            Some(memory) => db.original(&scopes, Item::Memory(memory)).await?.memory().cloned(),
            None => None,
        };
        let found = if let Some(memory) = found { listing::current(db, memory).await? } else { None };
        let planned = found.and_then(|memory| Some((memory.clone(), Entry::of(memory, &self.settings.zone)?.plan)));
        planned.ok_or_else(|| Error::no_such("item of the agenda", id))
    }

    /// Gives an item another `state`, or other details. With a day, `done` and `cancelled` are for that day alone of a
    /// recurring item, and so is `done` without one.
    pub async fn change(
        &self,
        access: &Access,
        by: &Author,
        id: &str,
        state: State,
        details: &Details,
    ) -> Result<Entry> {
        access.writes()?;
        let (words, list) = self.admit(details)?;
        let write = async |db: Db<'_>| {
            let (old, before) = self.find(db, access, id).await?;
            let today = time::date(by.at, &self.settings.zone);
            let once = before.day_closed(old.day(), state, details.day, today);
            let plan = Plan {
                task: details.task.unwrap_or(before.task),
                state,
                time: details.time.or(before.time),
                last_day: before
                    .last_day
                    .zip(old.day())
                    .map(|(last, first)| details.day.unwrap_or(first).saturating_add(last - first)),
                repeats: details.repeats.clone().or(before.repeats.clone()).filter(|_| once.is_none()),
                list: list.clone().or(before.list.clone()),
                once_of: once.map(|_| old.first_mark()).or(before.once_of.clone().filter(|_| state != State::Open)),
            };
            let day = once.or(details.day.filter(|_| state == State::Open)).or(old.day());
            if plan == before && day == old.day() && words.is_none() {
                return Ok(old);
            }
            let was_moved = day != old.day() || plan.time != before.time || old.text.contains(&format!("{REMARK}now"));
            let words = words
                .clone()
                .unwrap_or_else(|| old.text.reworded(remarked(&old.text, &plan, day.filter(|_| was_moved))));
            let origin = if by.origin == Origin::Tool { by.origin } else { by.origin.max(old.origin) };
            // It is the last word, even if the old one is dated later than our clock.
            let at = by.at.max(old.last_seen + 1);
            let new = Memory {
                keys: old.keys.clone(),
                about: old.about.clone(),
                sender: old.sender.clone(),
                speaker: old.speaker.clone(),
                expires_at: old.expires_at.filter(|_| plan.repeats.is_some()),
                ..Memory::new(old.scope, old.kind, origin, words, at)
            };
            let new = self.keep(db, new, plan, day, &old.fingerprint).await?;
            match (once, state) {
                (Some(_), _) => Ok(new),
                (None, State::Open) => self.facts.replace(db, old, new, Stance::Sets).await,
                (None, _) => self.facts.replace(db, old, new, Stance::Ends).await,
            }
        };
        self.entry(self.store.write(Lock::LookedUp, write).await?)
    }
}
