//! What is wrong, and what mends it.

use super::logs::{Logs, Warning};
use crate::{
    Code, Error,
    config::{
        groups::{self, Group},
        settings::Settings,
    },
    memory::index::vectors::{
        Vectors,
        choice::Next,
        known::{ENGLISH, MULTILINGUAL},
        model::Model,
    },
    model::{ports::Millis, records::job::Job, time},
};
use language::text;
use screen::Screen;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

/// What only the gate knows.
#[derive(Deserialize, Serialize)]
pub struct Vitals {
    last_warning: Option<Warning>,
    /// The blocklist patterns that do not compile.
    blocklist: Vec<String>,
}

impl Vitals {
    pub fn new(screen: &Screen, logs: &Logs) -> Self {
        Self { last_warning: logs.last_warning(), ..Self::without_gate(screen) }
    }

    /// For the command line, which keeps no log.
    pub fn without_gate(screen: &Screen) -> Self {
        Self { last_warning: None, blocklist: screen.problems().to_vec() }
    }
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

    pub fn with_fix(self, fix: &str) -> Self {
        Self { fix: fix.to_owned(), ..self }
    }

    pub fn fix(&self) -> &str {
        &self.fix
    }

    pub fn described(&self, owner: bool) -> String {
        let detail = self.detail.as_deref().filter(|_| owner).map(|detail| format!("\n{}", text::one_line(detail)));
        format!("{}{}\nFix: {}", self.summary, detail.unwrap_or_default(), self.fix)
    }

    /// The same without any secret in it.
    pub fn screened(self, screen: &Screen) -> Self {
        let screened = |text: &str| screen.text(text).into_owned();
        Self { summary: screened(&self.summary), detail: self.detail.as_deref().map(screened), fix: self.fix }
    }

    pub fn to_json(&self, owner: bool) -> Value {
        json!({ "summary": self.summary, "detail": self.detail.as_ref().filter(|_| owner), "fix": self.fix })
    }
}

const ENTRY: &str = "plugins.entries.keepsake";

/// The command that sets a key of the plugin's entry.
pub fn set(key: &str, value: &str) -> String {
    format!("openclaw config set {ENTRY}.{key} {value}")
}

fn of_config(settings: &Settings) -> Vec<Problem> {
    let (mut found, shown) = (Vec::new(), |name: &str| text::clip(&text::one_line(name), 80));
    // Only the gateway resolves every kind of reference.
    if settings.ignored.unresolved_key && settings.command_line.is_none() {
        let summary = "apiKey is an unresolved secret reference, so nothing is synced.";
        found.push(Problem::new(summary, "make that secret available, then run: openclaw secrets reload"));
    }
    for name in groups::unknown(&settings.config) {
        let groups: Vec<&str> = Group::ALL.iter().map(|group| group.word()).collect();
        let summary = format!("enabledTools names \"{}\", which is no group of tools.", shown(&name));
        found.push(Problem::new(summary, format!("choose from all, {}", groups.join(", "))));
    }
    if let Some(zone) = settings.unknown_zone() {
        found.push(Problem::new("timeZone names no time zone.", set("config.timeZone", "<Area/City>")).detail(zone));
    }
    for (name, _) in settings.config.daily_stats.times().into_iter().filter(|(_, time)| time.is_none()) {
        let fix = set(&format!("config.dailyStats.{name}Time"), "<HH:MM>");
        found.push(Problem::new(format!("dailyStats.{name}Time is no time of day."), fix));
    }
    for key in settings.ignored.unknown.iter().map(|key| shown(key)) {
        found.push(Problem::new(
            format!("The config key {key} has no effect."),
            format!("openclaw config unset {ENTRY}.config.{key}"),
        ));
    }
    found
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
    let lists = [
        ("blocklist", "autoCapture.blocklist", &vitals.blocklist),
        ("noise", "saliency.noisePatterns", &settings.noise.problems),
    ];
    for (name, key, causes) in lists {
        let fix = set(&format!("config.{key}"), "'[\"<pattern>\", ...]'");
        let problem = Problem::new(format!("A {name} pattern is not applied."), fix);
        found.extend(causes.iter().map(|cause| problem.clone().detail(cause)));
    }
    found.extend(of_config(settings));
    if let Some(warning) = vitals.last_warning.as_ref().filter(|warning| (0..time::HOUR).contains(&(now - warning.at)))
    {
        let summary = format!("Something failed {}.", time::ago(warning.at, now));
        found.push(
            Problem::new(summary, "none needed unless it recurs; see /memory-logs --errors").detail(&warning.text),
        );
    }
    found
}

pub(super) fn of_vectors(vectors: &Vectors) -> Option<Problem> {
    let fix = format!("it is retried by itself; to do without: {}", set("config.embeddings.provider", "off"));
    if let Model::Failed(cause) = vectors.model() {
        return Some(
            Problem::new("The embedding model did not load, so recall is degraded to keywords.", fix).detail(cause),
        );
    }
    if let Next::Failed(cause) = vectors.next_model() {
        let size = MULTILINGUAL.megabytes;
        let summary =
            format!("The multilingual model ({size} MB) did not load, so only English is searched by meaning.");
        let fix =
            format!("it is retried by itself; to do without: {}", set("config.embeddings.model", ENGLISH.repository));
        return Some(Problem::new(summary, fix).detail(cause));
    }
    Some(Problem::new("The last recall was degraded to keywords.", fix).detail(vectors.degraded()?))
}

pub(super) fn of_language_model(cause: String) -> Problem {
    let summary = "The last call to the language model failed, so facts come from the rules alone.";
    let fix = format!(
        "check the default agent's model with: openclaw models status; to do without: {}",
        set("config.extraction.llm", "false")
    );
    Problem::new(summary, fix).detail(cause)
}

pub const PGVECTOR: &str =
    "install pgvector 0.8 or later on the server, run `CREATE EXTENSION vector` there, and restart the gateway";

pub(super) fn of_lock(waited: Millis) -> Option<Problem> {
    let summary = format!("The store is locked, and writes have waited for {} s.", waited / time::SECOND);
    (waited >= 2 * time::SECOND)
        .then(|| Problem::new(summary, "none, if the other program that writes to it soon lets go"))
}

pub(super) fn of_job(job: &Job) -> Option<Problem> {
    let summary = format!("The {} job has failed {}.", job.kind.word(), text::count(job.attempts, "time", "times"));
    Some(Problem::new(summary, "it is retried by itself").detail(job.error.as_ref()?))
}

pub(super) fn of_service(cause: String) -> Problem {
    Problem::new("MemoryRelay did not answer; memory works locally.", "check apiUrl, apiKey and the network")
        .detail(cause)
}

pub fn of_store(error: &Error, settings: &Settings) -> Problem {
    let (summary, fix) = match error.code {
        Code::StoreUnavailable | Code::InvalidConfig | Code::Timeout if settings.config.storage.is_server() => {
            let summary =
                "The database is unreachable. Turns go on without recall; captured ones wait on this machine's disk.";
            let fix = "start the server, or check storage.url; Keepsake reconnects by itself";
            let place = settings.config.storage.address().unwrap_or("storage.url is an unresolved secret reference");
            return Problem::new(summary, fix).detail(format!("{error} ({place})"));
        }
        Code::StoreNewer => {
            ("The store is from a newer Keepsake, and is untouched.", "openclaw plugins update keepsake")
        }
        Code::StoreDamaged => (
            "The store is damaged, and is untouched.",
            "stop the gateway and run `keepsake restore`; or, to start empty, move the folder away",
        ),
        Code::StoreUnavailable => {
            ("The store cannot be used.", "free some disk space, and check the folder's permissions")
        }
        Code::StoreBusy => ("The store is locked.", "stop the other program that has keepsake.db open"),
        _ => ("The store did not answer.", "try again; if it lasts, run: openclaw gateway restart"),
    };
    Problem::new(summary, fix).detail(format!("{error} ({})", settings.dir))
}
