//! What can be asked of the agenda. The API, the tool and both kinds of command share this shape.

use super::{Method, access_or_owner, given, time_or_now};
use crate::{
    Engine, Error, Result,
    memory::{
        agenda::{changing::Details, entry::Entry, listing::Asked},
        recall::block,
        remember::notes::Author,
    },
    model::{
        limits,
        records::{memory::Origin, plan::State},
        scope::{Access, Caller},
        time,
    },
};
use jiff::civil::{Date, Time};
use language::{plans, text};
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::{Value, json};
use std::ops::RangeInclusive;

#[derive(Clone, Copy, Default, Deserialize, JsonSchema, PartialEq)]
#[serde(rename_all = "lowercase")]
pub enum Action {
    #[default]
    List,
    Add,
    Change,
    Done,
    Cancel,
    Reopen,
}

#[derive(Clone, Copy, Deserialize, JsonSchema, PartialEq)]
#[serde(rename_all = "lowercase")]
pub enum Sort {
    Task,
    Event,
}

#[derive(Default, Deserialize, JsonSchema)]
pub struct Order {
    /// `list` by default.
    pub action: Option<Action>,
    /// The item to change.
    pub id: Option<String>,
    /// What it is, as a sentence that stands alone.
    pub text: Option<String>,
    /// YYYY-MM-DD, or words such as "next week". The days to list, the item's day, or the one day of a recurring item that is done or cancelled.
    pub date: Option<String>,
    /// The last day to list.
    pub to: Option<String>,
    /// HH:MM, in the user's time zone.
    pub time: Option<String>,
    /// `daily`, `weekly`, `fortnightly`, `monthly`, `yearly`, or weekdays such as `mon,thu`.
    pub repeats: Option<String>,
    /// A list such as `shopping`, to add to or to show.
    pub list: Option<String>,
    /// A task stays open until it is done. By default, what has a time or repeats is an event.
    pub kind: Option<Sort>,
    /// Also list what was done, cancelled or moved away.
    pub history: Option<bool>,
}

/// The items that were listed, or the one that was changed.
pub struct Outcome {
    pub entries: Vec<Entry>,
    pub has_more: bool,
    pub today: Date,
}

fn unreadable(field: &str, text: &str, example: &str) -> Error {
    Error::input(format!("`{field}` cannot be \"{}\": it takes {example}", text::escape(&text::clip(text, 40))))
}

fn days(field: &str, text: &Option<String>, today: Date) -> Result<Option<RangeInclusive<Date>>> {
    let read = |text: &str| {
        limits::LABEL.check(text.chars().count()).map_err(|error| error.at(format!("`{field}`")))?;
        let days = plans::when(text, today).0.map(|days| days.first..=days.last);
        days.ok_or_else(|| unreadable(field, text, "a day such as 2026-03-14 or tomorrow"))
    };
    given(text).map(read).transpose()
}

impl Order {
    fn details(&self, today: Date) -> Result<Details> {
        let clock = |text: &str| {
            let time =
                format!("{text:0>5}").parse::<Time>().ok().or_else(|| plans::when(&text::clip(text, 40), today).1);
            time.ok_or_else(|| unreadable("time", text, "a time such as 09:30"))
        };
        let repeats = |text: &str| text.parse().map_err(|help| Error::input(format!("`repeats`: {help}")));
        Ok(Details {
            text: given(&self.text).map(str::to_owned),
            day: days("date", &self.date, today)?.map(|days| today.clamp(*days.start(), *days.end())),
            time: given(&self.time).map(clock).transpose()?.or_else(|| plans::when(given(&self.date)?, today).1),
            repeats: given(&self.repeats).map(repeats).transpose()?,
            list: given(&self.list).map(str::to_owned),
            task: self.kind.map(|kind| kind == Sort::Task),
        })
    }

    fn asked(&self, today: Date) -> Result<Asked> {
        let days = match (days("date", &self.date, today)?, days("to", &self.to, today)?) {
            (from, Some(to)) => Some(from.map_or(today, |from| *from.start())..=*to.end()),
            (days, None) => days,
        };
        if days.as_ref().is_some_and(RangeInclusive::is_empty) {
            return Err(Error::input("`to` lies before the first day"));
        }
        Ok(Asked { days, list: given(&self.list).map(str::to_lowercase) })
    }

    /// It is carried out at the time of `by`.
    pub async fn carry_out(&self, engine: &Engine, access: &Access, by: &Author) -> Result<Outcome> {
        let (agenda, today) = (engine.agenda(), time::date(by.at, &engine.settings().zone));
        let state = match self.action.unwrap_or_default() {
            Action::List => {
                let listing = agenda.list(access, &self.asked(today)?, by.at).await?;
                let off = listing.off.into_iter().filter(|_| self.history == Some(true));
                return Ok(Outcome {
                    entries: listing.open.into_iter().chain(off).collect(),
                    has_more: listing.has_more,
                    today,
                });
            }
            Action::Add => None,
            Action::Change | Action::Reopen => Some(State::Open),
            Action::Done => Some(State::Done),
            Action::Cancel => Some(State::Cancelled),
        };
        let details = self.details(today)?;
        let entry = match (state, given(&self.id)) {
            (None, _) => agenda.add(access, by, &details).await?,
            (Some(state), Some(id)) => agenda.change(access, by, id, state, &details).await?,
            (Some(_), None) => return Err(Error::input("`id` is required for this action")),
        };
        Ok(Outcome { entries: vec![entry], has_more: false, today })
    }
}

impl Outcome {
    pub fn to_json(&self) -> Value {
        let item = |entry: &Entry| {
            json!({
                "id": entry.id,
                "text": entry.text,
                "kind": if entry.plan.task { "task" } else { "event" },
                "state": entry.plan.state,
                "date": entry.days.first().or(entry.day.as_ref()),
                "dates": entry.days,
                "lastDate": entry.plan.last_day,
                "time": entry.plan.time.map(|time| time.strftime("%H:%M").to_string()),
                "repeats": entry.plan.repeats,
                "list": entry.plan.list,
                "movedFrom": entry.was,
                "origin": block::origin(&entry.item),
                "sources": entry.sources,
            })
        };
        json!({ "items": self.entries.iter().map(item).collect::<Value>(), "hasMore": self.has_more })
    }
}

#[derive(Deserialize, JsonSchema)]
pub struct Agenda {
    #[serde(flatten)]
    order: Order,
    /// ISO 8601: the time from which days are counted. The default is now.
    #[schemars(extend("type" = ["string", "number"]))]
    now: Option<Value>,
    caller: Option<Caller>,
}

impl Method for Agenda {
    async fn run(self, engine: &Engine) -> Result<Value> {
        let access = access_or_owner(engine, self.caller)?;
        let by = Author::new(&access.caller, Origin::User, time_or_now(engine, self.now.as_ref())?);
        Ok(self.order.carry_out(engine, &access, &by).await?.to_json())
    }
}
