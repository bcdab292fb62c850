//! The commands that run a tool for their caller, and word its result for a person.

use super::{brief, section};
use crate::{
    Engine, Result,
    id::Id,
    scope::Access,
    store::{Db, items::Item},
    text, time,
    tools::{self, Call},
};
use clap::Args;
use serde::Serialize;
use serde_json::{Value, json};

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

/// Runs tools as one caller, so that a command sees exactly what their turn's model would.
pub struct Lister<'a> {
    pub engine: &'a Engine,
    pub access: &'a Access,
}

fn field(row: &Value, key: &str) -> String {
    brief(row[key].as_str().unwrap_or_default())
}

fn counted(row: &Value, key: &str, one: &str, many: &str) -> String {
    row[key].as_i64().map(|count| text::count(count, one, many)).unwrap_or_default()
}

/// An entry: its name, what is known of it in brackets, and some more on a line of its own.
fn entry(name: String, known: &[String], more: String) -> String {
    let known: Vec<&str> = known.iter().map(String::as_str).filter(|part| !part.is_empty()).collect();
    let known = if known.is_empty() { String::new() } else { format!(" ({})", known.join(", ")) };
    format!("• {name}{known}{}{more}", if more.is_empty() { "" } else { "\n  " })
}

fn duration(span: i64) -> String {
    match span.max(0) / time::MINUTE {
        minutes @ ..120 => format!("{minutes} min"),
        minutes => format!("{} h", minutes / 60),
    }
}

impl Lister<'_> {
    /// The `details` of a tool's reply.
    pub async fn tool(&self, name: &str, arguments: Value) -> Result<Value> {
        let call = Call::new(name.to_owned(), self.access.caller.clone());
        Ok(tools::run(self.engine, call, arguments).await?["details"].take())
    }

    async fn list(
        &self,
        title: &str,
        tool: &str,
        arguments: Value,
        line: impl Fn(&Value) -> String,
    ) -> Result<Vec<String>> {
        let result = self.tool(tool, arguments).await?["result"].take();
        let mut lines: Vec<String> = result["data"].as_array().into_iter().flatten().map(line).collect();
        lines.extend((result["has_more"] == true).then(|| "There are more; raise --limit.".to_owned()));
        Ok(section(&format!("{title}:"), lines, "None."))
    }

    fn time(&self, value: &Value) -> Option<i64> {
        time::parse(value, &self.engine.settings.zone).ok()
    }

    fn shown(&self, value: &Value, format: &str) -> String {
        let shown = |at| time::zoned(at, &self.engine.settings.zone).strftime(format).to_string();
        self.time(value).map(shown).unwrap_or_default()
    }

    async fn items(&self, ids: &[Id]) -> Result<Vec<Item>> {
        self.engine
            .store
            .read(async |db: Db<'_>| db.items(&db.find_scopes(&self.access.reads()).await?, ids).await)
            .await
    }

    pub async fn search(&self, arguments: Search) -> Result<Vec<String>> {
        let details = self.tool("memory_recall", json!(arguments)).await?;
        let hits = details["memories"].as_array().map_or(&[][..], Vec::as_slice);
        let id = |hit: &Value| Id::parse(hit["id"].as_str()?);
        let items = self.items(&Vec::from_iter(hits.iter().filter_map(id))).await?;
        let line = |hit: &Value| {
            let item = items.iter().find(|item| Some(item.id()) == id(hit));
            let known = [
                format!("score {:.2}", hit["score"].as_f64().unwrap_or_default()),
                item.and_then(|item| item.memory()?.category.as_deref()).map_or_else(|| field(hit, "origin"), brief),
                item.filter(|item| item.is_outdated()).map(|_| "outdated".to_owned()).unwrap_or_default(),
                item.map(|item| time::date(item.time(), &self.engine.settings.zone).to_string()).unwrap_or_default(),
            ];
            entry(format!("[{}]", field(hit, "id")), &known, field(hit, "content"))
        };
        Ok(section("Search results:", hits.iter().map(line).collect(), "No memory matches."))
    }

    pub async fn sessions(&self, mut arguments: Sessions) -> Result<Vec<String>> {
        arguments.status = arguments.status.or(arguments.active.then(|| "active".to_owned()));
        let line = |row: &Value| {
            let end = self.time(&row["ended_at"]).unwrap_or(self.engine.now());
            let known = [
                field(row, "status"),
                field(row, "project"),
                self.shown(&row["started_at"], "%F %H:%M"),
                self.time(&row["started_at"]).map(|start| duration(end - start)).unwrap_or_default(),
            ];
            let name = format!("[{}] {}", field(row, "id"), field(row, "title"));
            entry(name.trim_end().to_owned(), &known, field(row, "summary"))
        };
        self.list("Sessions", "session_list", json!(arguments), line).await
    }

    pub async fn decisions(&self, arguments: Decisions) -> Result<Vec<String>> {
        let line = |row: &Value| {
            let known = [field(row, "status"), field(row, "project_slug"), self.shown(&row["created_at"], "%F")];
            entry(format!("[{}] {}", field(row, "id"), field(row, "title")), &known, field(row, "rationale"))
        };
        self.list("Decisions", "decision_list", json!(arguments), line).await
    }

    pub async fn patterns(&self, arguments: Patterns) -> Result<Vec<String>> {
        let line = |hit: &Value| {
            let row = &hit["pattern"];
            let name = format!("[{}] {}", field(row, "id"), field(row, "title"));
            entry(name, &[field(row, "category")], field(row, "description"))
        };
        self.list("Patterns", "pattern_search", json!(arguments), line).await
    }

    pub async fn entities(&self, page: Page) -> Result<Vec<String>> {
        let line = |row: &Value| {
            let known = [field(row, "type"), counted(row, "relationship_count", "relation", "relations")];
            entry(format!("[{}] {}", field(row, "id"), field(row, "name")), &known, String::new())
        };
        self.list("Entities", "entity_list", json!(page), line).await
    }

    pub async fn projects(&self, page: Page) -> Result<Vec<String>> {
        let line = |row: &Value| {
            let known = [field(row, "name"), counted(row, "memory_count", "memory", "memories")];
            entry(field(row, "slug"), &known, field(row, "description"))
        };
        self.list("Projects", "project_list", json!(page), line).await
    }

    pub async fn agents(&self, page: Page) -> Result<Vec<String>> {
        let line = |row: &Value| {
            entry(format!("[{}] {}", field(row, "id"), field(row, "name")), &[], field(row, "description"))
        };
        self.list("Agents", "agent_list", json!(page), line).await
    }

    pub async fn context(&self, arguments: Context) -> Result<Vec<String>> {
        let mut details = self.tool("context_build", json!(arguments)).await?;
        let result = details.get_mut("result").map(Value::take).unwrap_or(details);
        let line = |row: &Value| {
            let id = row["memory_id"].as_str().or(row["id"].as_str()).unwrap_or_default();
            format!("• [{id}] {}", text::one_line(row["content"].as_str().unwrap_or_default()))
        };
        Ok(section(
            "Context:",
            result["context"].as_array().into_iter().flatten().map(line).collect(),
            "No memory matches.",
        ))
    }
}
