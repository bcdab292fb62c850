//! The open items of the agenda as iCalendar (RFC 5545). What has a day is an event, since many calendars show no
//! to-dos, and the rest are to-dos.

use super::Output;
use crate::{
    Result,
    memory::agenda::{entry::Entry, listing},
    model::{id, ports::Millis, records::plan::Repeats, scope::ScopeId, time},
};
use ics::{
    Daylight, Event, ICalendar, Standard, ToDo,
    components::{Component, Parameter, Property},
    escape_text,
};
use jiff::{
    Timestamp, ToSpan,
    civil::{Date, DateTime},
    tz::{Offset, TimeZone},
};
use language::text;

/// For how many years from now on the changes of the zone's offset are written out.
const ZONE_YEARS: i64 = 20;
/// What an event lasts, as none says.
const DURATION: &str = "PT1H";

fn local(time: DateTime) -> String {
    time.strftime("%Y%m%dT%H%M%S").to_string()
}

fn utc(time: Timestamp) -> String {
    local(Offset::UTC.to_datetime(time)) + "Z"
}

struct Calendar<'a> {
    zone: &'a TimeZone,
    now: Timestamp,
}

impl Calendar<'_> {
    fn zone_name(&self) -> String {
        self.zone.iana_name().unwrap_or("UTC").to_owned()
    }

    /// A property that gives `day` at the item's time. A recurring one names the zone, to keep its hour all year.
    fn at(&self, name: &'static str, entry: &Entry, day: Date) -> Property<'static> {
        let instant = |time| self.zone.to_timestamp(day.to_datetime(time)).unwrap_or(self.now);
        let (value, parameter) = match entry.plan.time {
            None => (day.strftime("%Y%m%d").to_string(), Some(("VALUE", "DATE".to_owned()))),
            Some(time) if entry.plan.repeats.is_some() => {
                (local(day.to_datetime(time)), Some(("TZID", self.zone_name())))
            }
            Some(time) => (utc(instant(time)), None),
        };
        let mut property = Property::new(name, value);
        parameter.into_iter().for_each(|(key, value)| property.add(Parameter::new(key, value)));
        property
    }

    fn rule(&self, entry: &Entry, repeats: &Repeats, first: Date) -> String {
        let rule = match repeats {
            Repeats::Daily => "DAILY".to_owned(),
            Repeats::Weekly => "WEEKLY".to_owned(),
            Repeats::Fortnightly => "WEEKLY;INTERVAL=2".to_owned(),
            // The standard passes over a month that lacks the day.
            Repeats::Monthly if first.day() == 31 => "MONTHLY;BYMONTHDAY=-1".to_owned(),
            Repeats::Monthly => "MONTHLY".to_owned(),
            Repeats::Yearly if (first.month(), first.day()) == (2, 29) => "YEARLY;BYMONTH=2;BYMONTHDAY=-1".to_owned(),
            Repeats::Yearly => "YEARLY".to_owned(),
            Repeats::On(_) => {
                let days = repeats.to_string().to_uppercase();
                format!("WEEKLY;BYDAY={}", Vec::from_iter(days.split(',').map(|day| &day[..2])).join(","))
            }
        };
        let until = entry.until.map(|last| match entry.plan.time {
            Some(time) => utc(self.zone.to_timestamp(last.to_datetime(time)).unwrap_or(self.now)),
            None => last.strftime("%Y%m%d").to_string(),
        });
        format!("FREQ={rule}{}", until.map(|until| format!(";UNTIL={until}")).unwrap_or_default())
    }

    fn component(&self, entry: &Entry) -> Component<'static> {
        // It stays when the item moves, so that a calendar which reads the file again moves its own.
        let uid = format!("{}@keepsake", &id::fingerprint(&[&entry.mark])[..24]);
        let words = |name: &'static str, words: &str| Property::new(name, escape_text(text::one_line(words)));
        let about =
            [Some(words("SUMMARY", &entry.text)), entry.plan.list.as_deref().map(|list| words("CATEGORIES", list))];
        let Some(first) = entry.day else {
            let mut task = ToDo::new(uid, utc(self.now));
            about.into_iter().flatten().for_each(|property| task.push(property));
            return task.into();
        };
        let start = entry
            .plan
            .repeats
            .as_ref()
            .and_then(|repeats| repeats.days(first, first..=Date::MAX).next())
            .unwrap_or(first);
        let mut event = Event::new(uid, utc(self.now));
        about.into_iter().flatten().for_each(|property| event.push(property));
        event.push(self.at("DTSTART", entry, start));
        event.push(match (entry.plan.time, entry.plan.last_day) {
            (Some(_), None) => Property::new("DURATION", DURATION),
            (Some(_), Some(last)) => self.at("DTEND", entry, last),
            (None, last) => self.at("DTEND", entry, last.unwrap_or(start).saturating_add(1.day())),
        });
        if let Some(repeats) = &entry.plan.repeats {
            event.push(Property::new("RRULE", self.rule(entry, repeats, first)));
            entry.skipped.iter().for_each(|&day| event.push(self.at("EXDATE", entry, day)));
        }
        event.into()
    }

    /// The zone's offsets from `first` on.
    fn time_zone(&self, first: Date) -> ics::TimeZone<'static> {
        let written = |offset: Offset| {
            let minutes = offset.seconds().abs() / 60;
            format!("{}{:02}{:02}", if offset.is_negative() { '-' } else { '+' }, minutes / 60, minutes % 60)
        };
        let start = self.zone.to_timestamp(first.saturating_sub(1.day()).into()).unwrap_or(self.now);
        let end = self.now.as_millisecond() + ZONE_YEARS * 366 * time::DAY;
        let mut before = self.zone.to_offset(start);
        let opening = Standard::new(local(before.to_datetime(start)), written(before), written(before));
        let mut zone = ics::TimeZone::standard(self.zone_name(), opening);
        for change in self.zone.following(start).take_while(|change| change.timestamp().as_millisecond() < end) {
            let (at, from, to) =
                (local(before.to_datetime(change.timestamp())), written(before), written(change.offset()));
            match change.dst().is_dst() {
                true => zone.add_daylight(Daylight::new(at, from, to)),
                false => zone.add_standard(Standard::new(at, from, to)),
            }
            before = change.offset();
        }
        zone
    }
}

fn text_of(entries: &[Entry], now: Millis, zone: &TimeZone) -> String {
    let writer = Calendar { zone, now: time::zoned(now, zone).timestamp() };
    let mut calendar = ICalendar::new("2.0", "-//Keepsake//Agenda//EN");
    let zoned = entries.iter().filter(|entry| entry.plan.repeats.is_some() && entry.plan.time.is_some());
    // The standard allows no calendar without a component, so the zone is always there.
    calendar.add_timezone(writer.time_zone(zoned.filter_map(|entry| entry.day).min().unwrap_or(time::date(now, zone))));
    entries.iter().for_each(|entry| calendar.add_component(writer.component(entry)));
    calendar.to_string()
}

pub async fn write(out: &mut Output<'_>, scopes: &[ScopeId]) -> Result<()> {
    let (transfer, now) = (out.transfer, out.transfer.clock.now());
    let zone = &transfer.settings.zone;
    let mut entries = transfer.store.read(async |db| listing::all(db, scopes, now, zone).await).await?;
    entries.retain(|entry| !entry.item.is_from_tool());
    out.report.memories = entries.len();
    out.text(&text_of(&entries, now, zone)).await
}
