//! What is wrong, and what mends it.

use crate::{
    Code, Error,
    ports::Millis,
    settings::Settings,
    store::jobs::Job,
    text, time,
    vectors::{Vectors, model::Model},
};
use serde::{Deserialize, Serialize};

/// What only the gate knows.
#[derive(Deserialize, Serialize)]
pub struct Vitals {
    pub last_warning: Option<(Millis, String)>,
    /// The blocklist patterns that do not compile.
    pub blocklist: Vec<String>,
}

#[derive(Clone)]
pub struct Problem {
    /// Safe for anyone to read.
    summary: String,
    /// May name paths, patterns or other chats' failures, so it is for the owner.
    detail: Option<String>,
    fix: String,
}

impl Problem {
    pub fn new(summary: impl Into<String>, fix: impl Into<String>) -> Self {
        Self { summary: summary.into(), detail: None, fix: fix.into() }
    }

    pub fn detail(self, detail: impl Into<String>) -> Self {
        Self { detail: Some(detail.into()), ..self }
    }
}

const ENTRY: &str = "plugins.entries.keepsake";

pub fn set(key: &str, value: &str) -> String {
    format!("openclaw config set {ENTRY}.{key} {value}")
}

pub fn of_setup(settings: &Settings, vitals: &Vitals, now: Millis) -> Vec<Problem> {
    let mut found = Vec::new();
    if settings.host.as_ref().is_some_and(|host| !host.conversation_access) {
        let summary = "Capture and recall are failing: OpenClaw has not allowed Keepsake to see conversations.";
        found.push(Problem::new(summary, set("hooks.allowConversationAccess", "true")));
    }
    if settings.host.as_ref().is_some_and(|host| !host.prompt_injection) && settings.config.auto_recall {
        let summary = "Recall is failing: OpenClaw does not let Keepsake add to prompts.";
        found.push(Problem::new(summary, set("hooks.allowPromptInjection", "true")));
    }
    for pattern in &vitals.blocklist {
        let fix = set("config.autoCapture.blocklist", "'[\"<pattern>\", ...]'");
        found.push(Problem::new("A blocklist pattern is not applied.", fix).detail(pattern));
    }
    if let Some(zone) = settings.unknown_zone() {
        found.push(Problem::new("timeZone names no time zone.", set("config.timeZone", "<Area/City>")).detail(zone));
    }
    for key in settings.unknown_keys.iter().map(|key| text::clip(&text::one_line(key), 80)) {
        found.push(Problem::new(
            format!("The config key {key} has no effect."),
            format!("openclaw config unset {ENTRY}.config.{key}"),
        ));
    }
    if let Some((at, warning)) = vitals.last_warning.as_ref().filter(|(at, _)| (0..time::HOUR).contains(&(now - at))) {
        let summary = format!("Something failed {}.", time::ago(*at, now));
        found.push(Problem::new(summary, "none needed unless it recurs; see /memory-logs --errors").detail(warning));
    }
    found
}

pub fn of_vectors(vectors: &Vectors) -> Option<Problem> {
    let fix = format!("it is retried by itself; to do without: {}", set("config.embeddings.provider", "off"));
    if let Model::Failed(cause) = &*vectors.model.borrow() {
        return Some(
            Problem::new("The embedding model did not load, so recall is degraded to keywords.", fix).detail(cause),
        );
    }
    Some(Problem::new("The last recall was degraded to keywords.", fix).detail(vectors.degraded.borrow().as_ref()?))
}

pub fn of_job(job: &Job) -> Option<Problem> {
    let summary = format!("The {} job has failed {}.", job.kind.word(), text::count(job.attempts, "time", "times"));
    Some(Problem::new(summary, "it is retried by itself").detail(job.error.as_ref()?))
}

pub fn of_store(error: &Error, settings: &Settings) -> Problem {
    let (summary, fix) = match error.code {
        Code::StoreNewer => {
            ("The store is from a newer Keepsake, and is untouched.", "openclaw plugins update keepsake")
        }
        Code::StoreDamaged => (
            "The store is damaged, and is untouched.",
            "put back a copy of keepsake.db, or move it away to start empty",
        ),
        Code::StoreUnavailable => {
            ("The store cannot be used.", "free some disk space, and check the folder's permissions")
        }
        Code::StoreBusy => ("The store is locked.", "stop the other program that has keepsake.db open"),
        _ => ("The store did not answer.", "try again; if it lasts, run: openclaw gateway restart"),
    };
    Problem::new(summary, fix).detail(format!("{error} ({})", settings.dir))
}

pub fn lines(problems: &[Problem], owner: bool) -> Vec<String> {
    let describe = |problem: &Problem| {
        let detail = problem.detail.as_deref().filter(|_| owner).map(|detail| format!("\n{}", text::one_line(detail)));
        format!("\n⚠ {}{}\nFix: {}", problem.summary, detail.unwrap_or_default(), problem.fix)
    };
    problems.iter().map(describe).collect()
}
