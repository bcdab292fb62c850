//! What a model may ask for when a block was not enough: a search within a time, a person or a kind, and the
//! conversation around a hit.

use super::{Hit, Query, Recall, sources::add_sources};
use crate::{
    Error, Result,
    memory::entities::directory::Directory,
    model::{
        ports::Millis,
        records::{
            item::Item,
            message::{Message, Role},
            selection::Selection,
        },
        scope::Access,
        sorting::sort_by_key,
        time,
    },
    store::Db,
};
use jiff::{civil::Date, tz::TimeZone};
use language::{
    claim::Kind,
    dates::{self, Tense},
    names::Haystack,
    text::folded,
};
use std::{cmp::Reverse, ops::Range};

/// Without words to search for, so many of the newest messages, and of the newest memories, are looked through.
const LOOKED_THROUGH: usize = 500;

#[derive(Clone, Copy)]
pub enum Sort {
    Said(Role),
    Memory(Kind),
}

pub struct Period {
    days: (Date, Date),
    pub times: Range<Millis>,
}

/// What a search keeps to.
#[derive(Default)]
pub struct Narrowing {
    period: Option<Period>,
    /// All the names of one person, the one that was given first.
    names: Vec<String>,
    sort: Option<Sort>,
}

/// From the first day that `text` names to the last.
pub fn period(text: &str, now: Millis, zone: &TimeZone) -> Result<Period> {
    let in_days = |word: &str| match format!("{word}-01").parse::<Date>() {
        Ok(first) if word.len() == "2026-02".len() => format!("{first} to {}", first.last_of_month()),
        _ => word.to_owned(),
    };
    let text = Vec::from_iter(text.replace("..", " to ").split(' ').map(in_days)).join(" ");
    // A month or a year is a date only after a word such as "in".
    let (text, today) = (folded(&format!("in {text}")), time::date(now, zone));
    let mut named = dates::find(&text, today, Tense::Past);
    if named.is_empty() {
        named = dates::spans(&text, today, Tense::Past);
    }
    let days = named.iter().map(|days| days.first).min().zip(named.iter().map(|days| days.last).max());
    let period = days.and_then(|days| Some(Period { days, times: time::days(days.0, days.1, zone)? }));
    period.ok_or_else(|| {
        Error::input(r#"`period` names no day: write "last week", "March 2026" or "2026-03-02 to 2026-03-08""#)
    })
}

impl Narrowing {
    pub fn is_empty(&self) -> bool {
        self.period.is_none() && self.names.is_empty() && self.sort.is_none()
    }

    pub fn during(&self) -> Option<&Range<Millis>> {
        self.period.as_ref().map(|period| &period.times)
    }

    /// `among`, narrowed to the kind of memory that is wanted.
    pub fn among<'a>(&self, among: Option<Selection<'a>>) -> Option<Selection<'a>> {
        let Some(Sort::Memory(kind)) = self.sort else { return among };
        Some(Selection { kind: Some(kind), ..among.unwrap_or_default() })
    }

    /// `words` and the person's name, so that what names them is among the candidates.
    pub fn words(&self, words: &str) -> String {
        let missing = self.names.first().filter(|name| !Haystack::new(words).has(name));
        Vec::from_iter([words.trim()].into_iter().chain(missing.map(String::as_str))).join(" ").trim().to_owned()
    }

    pub fn admits(&self, item: &Item) -> bool {
        let is_in = |Period { days: (first, last), times }: &Period| {
            let day = item.memory().and_then(|memory| memory.event_date.as_ref()?.parse::<Date>().ok());
            times.contains(&item.time()) || day.is_some_and(|day| (*first..=*last).contains(&day))
        };
        let is_of = |sort: Sort| match sort {
            Sort::Said(role) => item.message().is_some_and(|message| message.role == role),
            Sort::Memory(kind) => item.memory().is_some_and(|memory| memory.kind == kind),
        };
        let has_name = |text: &str| {
            let text = Haystack::new(text);
            self.names.iter().any(|name| text.has(name))
        };
        self.period.as_ref().is_none_or(is_in)
            && self.sort.is_none_or(is_of)
            && (self.names.is_empty() || item.speaker().is_some_and(has_name) || has_name(item.text()))
    }
}

impl Recall {
    /// `person` may be a name, a nickname or a role such as "my sister".
    pub async fn narrowing(
        &self,
        access: &Access,
        when: Option<&str>,
        person: Option<&str>,
        sort: Option<Sort>,
    ) -> Result<Narrowing> {
        let period = when.map(|text| period(text, self.clock.now(), &self.settings.zone)).transpose()?;
        let Some(person) = person else { return Ok(Narrowing { period, names: Vec::new(), sort }) };
        let read = async |db: Db<'_>| {
            let mut names = Vec::new();
            for scope in db.find_scopes(&access.reads()).await? {
                names.extend(
                    Directory::load(db, scope).await?.maybe_named_in(person).iter().flat_map(|it| it.all_names()),
                );
            }
            Ok(names)
        };
        let mut names = self.store.read(read).await?;
        names.push(person.to_owned());
        Ok(Narrowing { period, names, sort })
    }

    /// The newest that the query's filter lets through, whatever their words.
    pub async fn newest(&self, query: &Query<'_>) -> Result<Vec<Hit>> {
        let read = async |db: Db<'_>| {
            let scopes = db.find_scopes(&query.access.reads()).await?;
            let (own_sessions, in_view) =
                (db.own_sessions(&scopes, query.session).await?, query.in_view(db, &scopes).await?);
            let which = Selection { own_sessions: Some(&own_sessions), ..query.among.unwrap_or_default() };
            let mut items =
                Vec::from_iter(db.selected(&scopes, which, LOOKED_THROUGH, 0).await?.into_iter().map(Item::Memory));
            for &scope in scopes.iter().filter(|_| query.among.is_none()) {
                let said = db.said_during(scope, query.during.unwrap_or(&(0..query.now + 1)), LOOKED_THROUGH).await?;
                items.extend(said.into_iter().filter(|message| !in_view.contains(&message.id)).map(Item::Message));
            }
            let was_sent = |item: &Item| !item.is_from_tool() || item.message().is_some_and(Message::is_foreign);
            items.retain(|item| (query.filter)(item) && was_sent(item) && !item.text().is_empty());
            sort_by_key(&mut items, |item| Reverse((item.time(), item.id())));
            let newest = items.into_iter().take(query.limit);
            let mut hits = Vec::from_iter(newest.map(|item| Hit::opening(item.at(query.now), "is among the newest")));
            add_sources(db, &mut hits).await.map(|()| hits)
        };
        self.store.read(read).await
    }

    /// `count` messages in their order, around the one with `id` or the last that a memory came from.
    pub async fn around(&self, access: &Access, id: &str, count: usize) -> Result<Vec<Hit>> {
        let read = async |db: Db<'_>| {
            let scopes = db.find_scopes(&access.reads()).await?;
            let middle = match db.item(&scopes, id).await? {
                Item::Message(message) => Some(message),
                Item::Memory(memory) => {
                    let sources = db.sources(&scopes, &[memory.id]).await?.into_values().flatten();
                    db.messages(&scopes, sources.map(|source| source.message).max().as_slice()).await?.pop()
                }
            };
            let middle = middle.ok_or_else(|| Error::input("that memory comes from no conversation that is kept"))?;
            let reach = count as i64;
            let mut said = db.turns(middle.scope, middle.session, middle.turn - reach..middle.turn + reach + 1).await?;
            said.retain(|it| {
                it.id == middle.id || (matches!(it.role, Role::User | Role::Assistant) && !it.text.is_empty())
            });
            sort_by_key(&mut said, |message| ((message.turn - middle.turn).abs(), Reverse(message.turn)));
            said.truncate(count);
            sort_by_key(&mut said, |message| message.turn);
            let mut hits = Vec::from_iter(
                said.into_iter().map(|it| Hit::opening(Item::Message(it), "is part of that conversation")),
            );
            add_sources(db, &mut hits).await.map(|()| hits)
        };
        self.store.read(read).await
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_period_is_written_in_words_or_in_dates() {
        for (text, days) in [
            ("yesterday", Some("2026-03-09 2026-03-09")),
            ("Last week", Some("2026-03-02 2026-03-08")),
            ("January 2026", Some("2026-01-01 2026-01-31")),
            ("2026-02-03", Some("2026-02-03 2026-02-03")),
            ("2026-02-03 to 2026-02-20", Some("2026-02-03 2026-02-20")),
            ("2026-02-03..2026-02-20", Some("2026-02-03 2026-02-20")),
            ("2026-02", Some("2026-02-01 2026-02-28")),
            ("2025", Some("2025-01-01 2025-12-31")),
            ("january", Some("2026-01-01 2026-01-31")),
            ("letzte Woche", Some("2026-03-02 2026-03-08")),
            ("whenever", None),
        ] {
            let found =
                period(text, 1_773_144_000_000, &TimeZone::UTC).ok().map(|it| format!("{} {}", it.days.0, it.days.1));
            assert_eq!(found.as_deref(), days, "{text}");
        }
    }
}
