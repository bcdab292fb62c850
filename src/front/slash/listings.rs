//! The commands that find what a tool would, and word it for a person.

use super::{brief, section};
use crate::{
    Engine, Result,
    front::tools::{self, shapes},
    memory::{
        catalog::{
            agents::{Agent, Identity},
            listed::{self, CountedNode, CountedSession, Record},
        },
        recall::{Hit, block},
    },
    model::{id::Id, json::arguments, ports::Millis, scope::Access, time},
};
use clap::Args;
use language::text;
use serde::Serialize;
use serde_json::json;

const SUMMARY_CHARS: usize = 300;

/// The words of a query, which serialise as one string.
fn joined<S: serde::Serializer>(words: &[String], to: S) -> std::result::Result<S::Ok, S::Error> {
    to.serialize_str(&text::one_line(&words.join(" ")))
}

#[derive(Args, Serialize)]
pub struct Search {
    /// What to look for
    #[arg(required = true)]
    #[serde(serialize_with = "joined")]
    query: Vec<String>,
    /// The most results
    #[arg(long, default_value_t = 10)]
    limit: usize,
    /// Only this project's
    #[arg(long)]
    project: Option<String>,
    /// The least score, from 0 to 1
    #[arg(long, default_value_t = 0.3)]
    threshold: f64,
}

#[derive(Args, Serialize)]
pub struct Sessions {
    /// The most results
    #[arg(long, default_value_t = 10)]
    limit: usize,
    /// Only this project's
    #[arg(long)]
    project: Option<String>,
    /// `active` or `ended`
    #[arg(long)]
    status: Option<String>,
    /// Short for `--status active`
    #[arg(long)]
    #[serde(skip)]
    active: bool,
}

#[derive(Args, Serialize)]
pub struct Decisions {
    /// The most results
    #[arg(long, default_value_t = 10)]
    limit: usize,
    /// Only this project's
    #[arg(long)]
    project: Option<String>,
    /// `active`, `superseded`, `reverted` or `experimental`
    #[arg(long)]
    status: Option<String>,
    /// Only those with these tags, separated by commas
    #[arg(long)]
    tags: Option<String>,
}

#[derive(Args, Serialize)]
pub struct Patterns {
    /// What to look for; without it, all are listed
    #[serde(serialize_with = "joined")]
    query: Vec<String>,
    /// The most results
    #[arg(long, default_value_t = 10)]
    limit: usize,
    /// Only this category's
    #[arg(long)]
    category: Option<String>,
    /// Only those that apply to this project
    #[arg(long)]
    project: Option<String>,
}

#[derive(Args, Serialize)]
pub struct Page {
    /// The most results
    #[arg(long, default_value_t = 20)]
    limit: usize,
}

#[derive(Args, Serialize)]
pub struct Context {
    /// What it is for
    #[arg(required = true)]
    #[serde(serialize_with = "joined")]
    query: Vec<String>,
    /// The most memories
    #[arg(long)]
    max_memories: Option<usize>,
    /// Its size, in tokens
    #[arg(long)]
    max_tokens: Option<usize>,
    /// As `ai_enhanced` of `context_build`
    #[arg(long)]
    ai_enhanced: bool,
    /// `semantic`, `hybrid` or `keyword`
    #[arg(long)]
    search_mode: Option<String>,
}

/// Lists for one caller exactly what their turn's model would get. A command's flags are read as its tool's
/// arguments, so that both refuse the same input in the same words.
pub struct Lister<'a> {
    pub engine: &'a Engine,
    pub access: &'a Access,
}

fn optional(text: &Option<String>) -> String {
    brief(text.as_deref().unwrap_or_default())
}

fn named(id: Id, name: &str) -> String {
    format!("[{id}] {}", brief(name))
}

/// An entry: its name, what is known of it in brackets, and some more on a line of its own.
fn entry(name: String, known: &[String], more: String) -> String {
    let known: Vec<&str> = known.iter().map(String::as_str).filter(|part| !part.is_empty()).collect();
    let known = if known.is_empty() { String::new() } else { format!(" ({})", known.join(", ")) };
    format!("• {name}{known}{}{more}", if more.is_empty() { "" } else { "\n  " })
}

fn extracted(is_stored: bool) -> String {
    if is_stored { "" } else { "extracted" }.to_owned()
}

fn duration(span: Millis) -> String {
    match span.max(0) / time::MINUTE {
        minutes @ ..120 => format!("{minutes} min"),
        minutes => format!("{} h", minutes / 60),
    }
}

fn listing<T>(title: &str, page: &listed::Page<T>, line: &dyn Fn(&T) -> String) -> Vec<String> {
    let more = page.has_more().then(|| "There are more; raise --limit.".to_owned());
    section(title, page.entries.iter().map(line).chain(more).collect(), "None.")
}

fn pattern_line(Record { memory, .. }: &Record) -> String {
    let id = Id::Memory(memory.id);
    match memory.pattern() {
        Some(pattern) => entry(named(id, &pattern.title), &[optional(&memory.category)], brief(&pattern.description)),
        None => entry(named(id, ""), &[], String::new()),
    }
}

fn entity_line(CountedNode { node, relationships, .. }: &CountedNode) -> String {
    let known = [node.kind.word().to_owned(), text::count(*relationships, "relation", "relations")];
    entry(named(Id::Node(node.id), &node.name), &known, String::new())
}

fn project_line(CountedNode { node, memories, .. }: &CountedNode) -> String {
    let known = [brief(shapes::title(node)), text::count(*memories, "memory", "memories"), extracted(node.stored)];
    entry(brief(&node.name), &known, optional(&node.detail.0.description))
}

fn agent_line(agent: &Agent) -> String {
    match &agent.identity {
        Identity::Registered(counted) => {
            let node = &counted.node;
            entry(named(Id::Node(node.id), &node.name), &[], optional(&node.detail.0.description))
        }
        Identity::Unregistered { name, .. } => entry(format!("[{0}] {0}", brief(name)), &[], String::new()),
    }
}

impl Lister<'_> {
    fn tools(&self) -> tools::Context<'_> {
        tools::Context::outside_turn(self.engine, self.access)
    }

    fn local_time(&self, at: Millis, format: &str) -> String {
        time::zoned(at, &self.engine.settings().zone).strftime(format).to_string()
    }

    fn hit_line(&self, hit: &Hit) -> String {
        let item = &hit.item;
        let category = item.memory().and_then(|memory| memory.category.clone());
        let known = [
            format!("score {:.2}", hit.score),
            brief(&category.unwrap_or_else(|| block::origin(item))),
            if item.is_outdated() { "outdated".to_owned() } else { String::new() },
            time::date(item.time(), &self.engine.settings().zone).to_string(),
        ];
        entry(format!("[{}]", item.id()), &known, brief(&hit.quote()))
    }

    fn session_line(&self, CountedSession { session, .. }: &CountedSession) -> String {
        let known = [
            if session.ended_at.is_some() { "ended" } else { "active" }.to_owned(),
            optional(&session.project),
            self.local_time(session.started_at, "%F %H:%M"),
            duration(session.ended_at.unwrap_or(self.engine.now()) - session.started_at),
        ];
        let name = named(Id::Session(session.id), session.title.as_deref().unwrap_or_default());
        let summary = text::one_line(session.summary.as_deref().unwrap_or_default());
        entry(name.trim_end().to_owned(), &known, text::clip(&summary, SUMMARY_CHARS))
    }

    fn decision_line(&self, Record { memory, .. }: &Record) -> String {
        let decision = memory.decision().unwrap_or_default();
        let status = memory.decision_status().word().to_owned();
        let known =
            [status, optional(&memory.project), self.local_time(memory.first_seen, "%F"), extracted(memory.stored)];
        entry(named(Id::Memory(memory.id), &decision.title), &known, brief(&decision.rationale))
    }

    pub async fn search(&self, flags: Search) -> Result<Vec<String>> {
        let hits = arguments::<tools::search::Recall>(json!(flags))?.find(&self.tools()).await?;
        Ok(section("Search results:", hits.iter().map(|hit| self.hit_line(hit)).collect(), "No memory matches."))
    }

    pub async fn sessions(&self, mut flags: Sessions) -> Result<Vec<String>> {
        flags.status = flags.status.or(flags.active.then(|| "active".to_owned()));
        let page = arguments::<tools::sessions::List>(json!(flags))?.find(&self.tools()).await?;
        Ok(listing("Sessions:", &page, &|session| self.session_line(session)))
    }

    pub async fn decisions(&self, flags: Decisions) -> Result<Vec<String>> {
        let page = arguments::<tools::decisions::List>(json!(flags))?.find(&self.tools()).await?;
        Ok(listing("Decisions:", &page, &|record| self.decision_line(record)))
    }

    pub async fn patterns(&self, flags: Patterns) -> Result<Vec<String>> {
        let found = arguments::<tools::patterns::Search>(json!(flags))?.find(&self.tools()).await?;
        Ok(section("Patterns:", found.iter().map(|hit| pattern_line(&hit.record)).collect(), "None."))
    }

    pub async fn entities(&self, flags: Page) -> Result<Vec<String>> {
        let page = arguments::<tools::entities::List>(json!(flags))?.find(&self.tools()).await?;
        Ok(listing("Entities:", &page, &entity_line))
    }

    pub async fn projects(&self, flags: Page) -> Result<Vec<String>> {
        let page = arguments::<tools::projects::List>(json!(flags))?.find(&self.tools()).await?;
        Ok(listing("Projects:", &page, &project_line))
    }

    pub async fn agents(&self, flags: Page) -> Result<Vec<String>> {
        let page = arguments::<tools::agents::List>(json!(flags))?.find(&self.tools()).await?;
        Ok(listing("Agents:", &page, &agent_line))
    }

    pub async fn context(&self, flags: Context) -> Result<Vec<String>> {
        let built = arguments::<tools::assembly::Build>(json!(flags))?.find(&self.tools()).await?;
        let line = |hit: &Hit| format!("• [{}] {}", hit.item.id(), text::one_line(&hit.quote()));
        Ok(section("Context:", built.hits.iter().map(line).collect(), "No memory matches."))
    }
}

#[cfg(test)]
mod tests {
    use super::{duration, entry};

    #[test]
    fn an_entry_leaves_out_what_is_blank() {
        for (known, more, expected) in [
            (["", ""], "", "• api"),
            (["", "active"], "", "• api (active)"),
            (["ended", "5 min"], "Done.", "• api (ended, 5 min)\n  Done."),
        ] {
            assert_eq!(entry("api".to_owned(), &known.map(str::to_owned), more.to_owned()), expected);
        }
    }

    #[test]
    fn a_duration_turns_to_hours_at_two() {
        for (span, expected) in [(-1, "0 min"), (7_199_999, "119 min"), (7_200_000, "2 h")] {
            assert_eq!(duration(span), expected);
        }
    }
}
