//! The service's objects as we read them, and the tags that we add to ours.

use crate::model::{
    id, json, limits,
    ports::Millis,
    records::{
        memory::{Memory, Status},
        outbox::{Route, Side},
    },
    scope::Scope,
    time::{self, SECOND},
};
use jiff::tz::TimeZone;
use serde_json::{Map, Value};

/// Metadata keys that begin so are ours. A caller's are dropped, so nobody can choose a scope through them.
pub const PREFIX: &str = "keepsake_";
pub const TAG: &str = "keepsake_id";
/// A digest of the tag and the text, which tells a repeat of our write from another client's use of its metadata.
pub const SUM: &str = "keepsake_sum";
pub const SCOPE: &str = "keepsake_scope";
pub const ORIGIN: &str = "keepsake_origin";
pub const STATUS: &str = "keepsake_status";
pub const PROJECT: &str = "keepsake_project";
pub const LIFETIME: &str = "keepsake_lifetime";
pub const EXPIRES: &str = "keepsake_expires";
/// These are sent for what the language model wrote, which the rules of another store could not work out.
pub const KIND: &str = "keepsake_kind";
pub const KEYS: &str = "keepsake_keys";
pub const STANDING: &str = "keepsake_standing";

/// An item of the agenda, as JSON: its day and its plan.
pub const PLAN: &str = "keepsake_plan";

/// A lower time is in seconds: as those it lies in the year 5138, and as milliseconds in 1973.
const SECONDS_BELOW: f64 = 1e11;

pub fn digest(parts: &[&str]) -> String {
    id::fingerprint(parts)[..16].to_owned()
}

/// Our side of a memory. Its status is never written into another client's row, so it counts only if the row is `ours`.
pub fn side_of(memory: &Memory, ours: bool) -> Side {
    let own: String =
        [status(memory).to_owned()].into_iter().chain(extras(memory).into_iter().map(|(_, label)| label)).collect();
    Side {
        text: digest(&[&memory.text]),
        labels: digest(&[&memory.metadata, if ours { &own } else { "" }]),
        weight: format!("{} {}", memory.importance, memory.tier.map_or("", |tier| tier.word())),
    }
}

/// The labels that only some memories have.
pub fn extras(memory: &Memory) -> Vec<(&'static str, String)> {
    let refined =
        [(KIND, memory.kind.word().to_owned()), (KEYS, memory.keys.clone()), (STANDING, memory.standing.to_string())];
    let end = memory.expires_at.map(|end| (EXPIRES, time::iso(end)));
    let plan = memory.plan.as_ref().map(|plan| (PLAN, serde_json::json!([memory.event_date, plan]).to_string()));
    refined.into_iter().filter(|_| memory.refined).chain(end).chain(plan).collect()
}

pub fn status(memory: &Memory) -> &'static str {
    if memory.status == Status::Pending { Status::Active } else { memory.status }.word()
}

fn without_nul(value: &mut Value) {
    match value {
        Value::String(text) if text.contains('\0') => *text = text.replace('\0', "\u{fffd}"),
        Value::Array(items) => items.iter_mut().for_each(without_nul),
        Value::Object(fields) => fields.values_mut().for_each(without_nul),
        _ => {}
    }
}

pub fn parse(body: &str) -> Option<Value> {
    if body.trim().is_empty() {
        return Some(Value::Null);
    }
    // `json::read` takes every escaped surrogate for half a pair, and Python escapes whole ones too.
    let mut value = serde_json::from_str(body).ok().or_else(|| json::read(body).ok())?;
    without_nul(&mut value);
    Some(value)
}

/// The reason in any of the service's error bodies.
pub fn reason(body: &Value) -> String {
    let fault = |fault: &Value| {
        let field = fault["loc"].as_array().and_then(|path| path.last()?.as_str()).unwrap_or_default();
        format!("{field} {}", fault["msg"].as_str().unwrap_or_default())
    };
    match &body["detail"] {
        Value::Array(faults) => faults.iter().map(fault).collect::<Vec<_>>().join("; "),
        detail => [detail, &body["message"], &body["error"]].into_iter().find_map(Value::as_str).unwrap_or("").into(),
    }
}

pub fn path(route: Route) -> &'static str {
    match route {
        Route::Memory => "/v1/memories",
        Route::Decision => "/v1/decisions",
        Route::Pattern => "/v1/patterns",
        Route::Entity => "/v1/entities",
        Route::Project => "/v1/projects",
        Route::Session => "/v1/sessions",
    }
}

/// A digest of the fields that say which thing a row is.
pub fn text_digest(route: Route, row: &Value) -> String {
    let fields: &[&str] = match route {
        Route::Memory => &["content"],
        Route::Decision => &["title", "rationale"],
        Route::Pattern => &["title", "description"],
        Route::Entity => &["name"],
        Route::Project => &["slug"],
        Route::Session => &["summary"],
    };
    digest(&fields.iter().map(|field| row[field].as_str().unwrap_or_default().trim()).collect::<Vec<_>>())
}

/// An object of the service's. Any field but its id may be missing, null or of another type.
#[derive(Clone, Copy)]
pub struct Row<'a> {
    pub id: &'a str,
    pub fields: &'a Value,
}

impl<'a> Row<'a> {
    pub fn read(fields: &'a Value) -> Option<Self> {
        // It becomes part of a path.
        let plain = |id: &&str| id.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"-_".contains(&byte));
        let id = fields["id"].as_str().filter(plain).filter(|id| (1..=100).contains(&id.len()))?;
        Some(Self { id, fields })
    }

    /// The rows of a search's reply, with their scores. `None` if it is no such reply.
    pub fn hits(route: Route, reply: &'a Value) -> Option<Vec<(Self, f64)>> {
        let hit = |hit: &'a Value| {
            let row = Self::read(hit.get(route.word()).unwrap_or(hit))?;
            Some((row, hit["score"].as_f64().unwrap_or_default().clamp(0.0, 1.0)))
        };
        Some(reply["data"].as_array()?.iter().filter_map(hit).collect())
    }

    pub fn text(self, field: &str) -> Option<&'a str> {
        self.fields[field].as_str()
    }

    pub fn owned(self, field: &str) -> Option<String> {
        self.text(field).map(str::to_owned)
    }

    pub fn label(self, key: &str) -> Option<&'a str> {
        self.fields["metadata"][key].as_str()
    }

    /// The metadata without our tags.
    pub fn labels(self) -> Option<Map<String, Value>> {
        let mut labels = self.fields["metadata"].as_object()?.clone();
        labels.retain(|key, value| !key.starts_with(PREFIX) && !value.is_null());
        labels.sort_keys();
        Some(labels)
    }

    /// Metadata past the limit is left behind, rather than the row.
    pub fn storable_labels(self) -> Option<Map<String, Value>> {
        self.labels().filter(|labels| Value::from(labels.clone()).to_string().len() <= limits::METADATA.most)
    }

    pub fn side(self, route: Route) -> Side {
        Side {
            text: text_digest(route, self.fields),
            labels: digest(&[&Value::from(self.labels().unwrap_or_default()).to_string()]),
            weight: digest(&[&self.fields["importance"].to_string(), self.text("tier").unwrap_or_default()]),
        }
    }

    /// Reads seconds, milliseconds or ISO 8601.
    pub fn time(self, field: &str) -> Option<Millis> {
        match self.fields[field].as_f64().or_else(|| self.text(field)?.parse().ok()) {
            Some(count) if count < SECONDS_BELOW => Some((count * SECOND as f64) as Millis),
            Some(count) => Some(count as Millis),
            None => time::parse(&self.fields[field], &TimeZone::UTC).ok(),
        }
        .filter(|time| *time > 0)
    }

    /// `None` for a tag that names no scope: such a row is nobody's to see.
    pub fn scope(self, owner: &Scope) -> Option<Scope> {
        let tag = &self.fields["metadata"][SCOPE];
        if tag.is_null() { Some(owner.clone()) } else { Scope::named(tag.as_str()?) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use serde_json::json;

    #[test]
    fn a_time_is_read_in_any_of_the_services_forms() {
        for (given, time) in [
            (json!(1_700_000_000), Some(1_700_000_000_000)),
            (json!("1700000000.5"), Some(1_700_000_000_500)),
            (json!(1_700_000_000_123_i64), Some(1_700_000_000_123)),
            (json!("2023-11-14T22:13:20Z"), Some(1_700_000_000_000)),
            (json!(0), None),
            (json!("soon"), None),
        ] {
            assert_eq!(Row { id: "a", fields: &json!({ "at": given }) }.time("at"), time, "{given}");
        }
    }

    #[test]
    fn a_reason_is_found_in_each_kind_of_error_body() {
        for (body, said) in [
            (json!({ "detail": "No such project" }), "No such project"),
            (json!({ "detail": [{ "loc": ["body", "tier"], "msg": "is unknown" }] }), "tier is unknown"),
            (json!({ "error": "conflict", "message": "It exists" }), "It exists"),
            (json!(null), ""),
        ] {
            assert_eq!(reason(&body), said);
        }
    }
}
