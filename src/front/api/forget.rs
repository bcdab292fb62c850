//! Forgetting, and its outcome in the data and the words that every front shares.

use super::{Method, access_or_owner, given};
use crate::{
    Engine, Error, Result,
    memory::{
        curate::{Candidate, Candidates, Consent, Outcome, Report, Wish},
        forget::Part,
        recall::block,
    },
    model::{id::Id, ports::Millis, scope::Caller, sorting::sort_by_key, time},
};
use jiff::tz::TimeZone;
use language::text;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

/// How many items or candidates a reply lists for a person or a model, and for a program.
pub const SHOWN: usize = 10;
const LISTED: usize = 1_000;

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Forget {
    /// Of memories, messages, entities or candidates.
    ids: Option<Vec<String>>,
    /// Words to find one fact or sentence by. Beside one id, they say which of its sentences.
    query: Option<String>,
    /// All that was said of this person or topic.
    about: Option<String>,
    /// All of this session, by its name or its id, or of the conversation around a message, by its id.
    conversation: Option<String>,
    /// All from these days: `yesterday`, `March 2026`, `2026-03-02 to 2026-03-08`.
    period: Option<String>,
    /// Erase what a preview has shown.
    confirm: Option<bool>,
    /// Only show what would go.
    dry_run: Option<bool>,
    caller: Option<Caller>,
}

#[derive(Default, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Counts {
    /// The sum of the others.
    pub count: usize,
    memories: usize,
    messages: usize,
    /// Messages and notes that lose only some words.
    shortened: usize,
    entities: usize,
    working_values: usize,
}

impl Counts {
    pub fn of(report: &Report) -> Self {
        let parts = |is: fn(&Part) -> bool| {
            report.erasures.iter().flat_map(|it| it.parts.values()).filter(|part| is(part)).count()
        };
        let (entities, working_values) =
            report.erasures.iter().fold((0, 0), |sum, it| (sum.0 + it.entities.len(), sum.1 + it.working_values.len()));
        Self {
            count: parts(|_| true) + entities + working_values,
            memories: parts(|part| part.cuts.is_none() && part.item.memory().is_some()),
            messages: parts(|part| part.cuts.is_none() && part.item.message().is_some()),
            shortened: parts(|part| part.cuts.is_some()),
            entities,
            working_values,
        }
    }

    /// "1 memory, 2 messages, part of 1 text".
    pub fn in_words(&self) -> String {
        let all = [
            (self.memories, "", "memory", "memories"),
            (self.messages, "", "message", "messages"),
            (self.shortened, "part of ", "longer text", "longer texts"),
            (self.entities, "", "entity", "entities"),
            (self.working_values, "", "working value", "working values"),
        ];
        let some = all.into_iter().filter(|(count, ..)| *count > 0);
        Vec::from_iter(some.map(|(count, before, one, many)| format!("{before}{}", text::count(count, one, many))))
            .join(", ")
    }
}

/// Memories first, since they are what a person would miss; each kind oldest first.
pub fn parts(report: &Report) -> Vec<&Part> {
    let mut parts = Vec::from_iter(report.erasures.iter().flat_map(|erasure| erasure.parts.values()));
    sort_by_key(&mut parts, |part| (part.item.memory().is_none(), part.item.time()));
    parts
}

/// What a preview opens with.
pub fn would_erase(report: &Report, zone: &TimeZone) -> String {
    let times = Vec::from_iter(parts(report).into_iter().map(|part| part.item.time()));
    let day = |time: &Millis| time::date(*time, zone);
    let when = match times.iter().min().map(day).zip(times.iter().max().map(day)) {
        Some((first, last)) if first < last => format!(", from {first} to {last}"),
        Some((only, _)) => format!(", from {only}"),
        None => String::new(),
    };
    format!("Nothing was erased. This would erase {}{when}:", Counts::of(report).in_words())
}

/// The line that ends a list of which only [`SHOWN`] are shown.
pub fn and_more(count: usize, has_more: bool) -> Option<String> {
    (count > SHOWN).then(|| format!("and {}{} more", if has_more { "over " } else { "" }, count - SHOWN))
}

/// Says that other items still speak of what was forgotten, if any do.
pub fn mentions_left(report: &Report) -> Option<String> {
    let count: usize = report.erasures.iter().map(|erasure| erasure.mentions_left).sum();
    (count > 0 && report.named.len() == 1)
        .then(|| format!("{} its main words.", text::count(count, "other item still has", "other items still have")))
}

/// Says that only a shared copy was named, if so.
pub fn originals_left(report: &Report) -> Option<String> {
    let ids = Vec::from_iter(report.originals.iter().map(Id::to_string));
    (!ids.is_empty()).then(|| format!("That was a shared copy. Its original stays: {}.", ids.join(", ")))
}

/// What was erased is given by its ids alone.
pub fn report_json(report: &Report, most: usize) -> Value {
    let item = |part: &&Part| {
        let text = (!report.is_erased).then(|| part.text());
        json!({ "id": part.item.id(), "text": text, "whole": part.cuts.is_none(), "time": time::iso(part.item.time()) })
    };
    let mut data = json!(Counts::of(report));
    data["erased"] = report.is_erased.into();
    data["items"] = parts(report).iter().take(most).map(item).collect();
    data
}

/// How many went with what was named.
pub fn copies(report: &Report) -> usize {
    let is_named = |id: &Id| report.named.iter().any(|(named, _)| named == id);
    report.erasures.iter().flat_map(|erasure| erasure.parts.keys()).filter(|id| !is_named(id)).count()
}

impl Method for Forget {
    async fn run(self, engine: &Engine) -> Result<Value> {
        let wish = Wish {
            ids: self.ids.iter().flatten().map(String::as_str).collect(),
            words: given(&self.query),
            about: given(&self.about),
            conversation: given(&self.conversation),
            period: given(&self.period),
            consent: Consent::One.given(self.confirm == Some(true), self.dry_run == Some(true)),
            ..Wish::default()
        };
        if wish.is_empty() {
            return Err(Error::input("give `ids`, `query`, `about`, `conversation` or `period`"));
        }
        let (report, candidates) =
            match engine.curate().forget(&[access_or_owner(engine, self.caller.clone())?], &wish).await? {
                Outcome::Found(report) => (report, Vec::new()),
                Outcome::Unclear(Candidates { all, .. }) => (Report::default(), all),
            };
        let candidate = |Candidate { id, hit }: &Candidate| json!({ "id": id, "text": hit.quote(), "time": time::iso(hit.item.time()), "origin": block::origin(&hit.item) });
        let mut data = report_json(&report, LISTED);
        data["candidates"] = candidates.iter().map(candidate).collect();
        Ok(data)
    }
}
