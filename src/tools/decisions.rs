//! Decisions, with their reasons.

use super::{
    Arguments, Context, LISTED, Labels, Reply,
    context::{View, given},
    json_reply,
    search::Within,
    shapes::page,
};
use crate::{
    Error, Result,
    catalog::{
        records::{Decision, DecisionStatus, Filing},
        sessions::work_in_hand,
    },
    id::Id,
    recall::Query,
    store::{
        items::Item,
        memories::{Kind, Memory},
        selection::{Selection, Sort},
        ties::SUPERSEDED_BY,
    },
};
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::{Value, json};

impl Context<'_> {
    /// The session that a decision or a pattern is made in.
    pub async fn session_in_hand(&self, view: &View<'_>) -> Result<Option<i64>> {
        let Some(chat) = self.call.chat.as_deref() else { return Ok(None) };
        Ok(Some(match work_in_hand(view.db, &view.scopes, Some(chat)).await? {
            Some(work) => work.id,
            None => view.db.open_session(view.home, chat, self.engine.now()).await?.id,
        }))
    }

    /// Ranks decisions or patterns, and gives the reply of a search for them.
    pub async fn search_records(&self, query: Query<'_>, threshold: Option<f64>, kind: Kind) -> Result<Reply> {
        let hits = self.search(query, threshold.or(Some(0.3))).await?;
        let read = async |view: &View| {
            let mut data = Vec::new();
            for (memory, score) in hits.iter().filter_map(|hit| Some((hit.item.memory()?, hit.score))) {
                data.push(json!({ kind.word(): view.record(memory).await?, "score": score }));
            }
            Ok(json!({ "total": data.len(), "query": self.engine.screen.text(query.text), "data": data }))
        };
        self.read(read).await.map(json_reply)
    }

    async fn decide(&self, view: &View<'_>, decision: &Decision, filing: Filing) -> Result<Memory> {
        if decision.rationale.trim().is_empty() {
            return Err(Error::input("`rationale` is empty"));
        }
        let by = self.author(&format!("{}\n{}", decision.title, decision.rationale));
        let filing = Filing { session: self.session_in_hand(view).await?, ..filing };
        Ok(self.engine.put_decision(view.db, self.access.writes()?, &by, decision, &filing).await?.0)
    }
}

#[derive(Deserialize, JsonSchema, PartialEq)]
#[serde(rename_all = "lowercase")]
enum Standing {
    Active,
    Experimental,
}

/// Record a decision and why it was taken, so that later work keeps to it.
#[derive(Deserialize, JsonSchema)]
pub struct Record {
    title: String,
    rationale: String,
    /// What was considered and not chosen.
    alternatives: Option<String>,
    project: Option<String>,
    #[serde(default)]
    tags: Vec<String>,
    status: Option<Standing>,
    #[serde(default)]
    metadata: Labels,
}

impl Arguments for Record {
    async fn run(self, context: &Context<'_>) -> Result<Reply> {
        let Self { title, rationale, alternatives, project, tags, status, metadata } = self;
        let decision =
            Decision { title, rationale, alternatives, tags, experimental: status == Some(Standing::Experimental) };
        let write = async |view: &View| {
            let project = context.project(view, &project).await?;
            let filing = Filing { project, metadata: metadata.0.clone(), ..Filing::default() };
            view.record(&context.decide(view, &decision, filing).await?).await
        };
        context.write(write).await.map(json_reply)
    }
}

/// List decisions, newest first: those recorded, and those found in conversations.
#[derive(Deserialize, JsonSchema)]
pub struct List {
    /// 20 by default.
    #[schemars(range(min = 1, max = 100))]
    limit: Option<usize>,
    project: Option<String>,
    status: Option<DecisionStatus>,
    /// Separated by commas; a decision with any of them is listed.
    tags: Option<String>,
}

impl View<'_> {
    /// All of a selection that `wanted` lets through, newest first.
    pub async fn all(&self, which: Selection<'_>, wanted: impl Fn(&Memory) -> bool) -> Result<Vec<Memory>> {
        Ok(self.db.selected(&self.scopes, which, i32::MAX as usize, 0).await?.into_iter().filter(wanted).collect())
    }
}

impl Arguments for List {
    async fn run(self, context: &Context<'_>) -> Result<Reply> {
        let within = Within::of(context, &self.project).await?;
        let tags = given(&self.tags).into_iter().flat_map(|tags| tags.split(','));
        let tags: Vec<String> = tags.map(|tag| tag.trim().to_lowercase()).filter(|tag| !tag.is_empty()).collect();
        let tagged = |decision: Decision| decision.tags.iter().any(|tag| tags.contains(&tag.to_lowercase()));
        let wanted = |memory: &Memory| {
            within.admits(memory.project.as_deref())
                && self.status.is_none_or(|status| memory.decision_status() == status)
                && (tags.is_empty() || memory.decision().is_some_and(tagged))
        };
        let read = async |view: &View| {
            let found = view.all(Selection { history: true, ..view.selection(Sort::Decisions) }, wanted).await?;
            Ok(page(view.records(found.iter().take(self.limit.unwrap_or(LISTED))).await?, 0, found.len()))
        };
        context.read(read).await.map(json_reply)
    }
}

/// Replace a decision with a new one. The old one stays as history.
#[derive(Deserialize, JsonSchema)]
pub struct Supersede {
    /// The old decision's.
    id: String,
    title: String,
    rationale: String,
    alternatives: Option<String>,
    /// The old decision's by default.
    tags: Option<Vec<String>>,
    #[serde(default)]
    metadata: Labels,
}

impl Supersede {
    async fn old(&self, context: &Context<'_>, view: &View<'_>) -> Result<Memory> {
        let item = view.db.item(&context.editable(view).await?, &self.id).await?;
        let mut candidates = crate::facts::history::history(view.db, &item).await?.versions;
        // The id of a message stands for the decision that was found in it.
        candidates.retain(|_| item.message().is_some());
        let mut decisions = item.memory().into_iter().chain(&candidates).filter(|memory| memory.kind == Kind::Decision);
        let old = decisions.next().ok_or_else(|| Error::no_such("decision", &self.id))?;
        let ties = view.db.ties_from(&view.scopes, &[Id::Memory(old.id)]).await?;
        match ties.iter().find(|tie| tie.label == SUPERSEDED_BY && tie.target.memory().is_some()) {
            Some(tie) => {
                Err(Error::input(format!("it was superseded by {0} already; supersede {0} instead", tie.target)))
            }
            None => Ok(old.clone()),
        }
    }
}

impl Arguments for Supersede {
    async fn run(self, context: &Context<'_>) -> Result<Reply> {
        let write = async |view: &View| {
            let old = self.old(context, view).await?;
            let decision = Decision {
                title: self.title.clone(),
                rationale: self.rationale.clone(),
                alternatives: self.alternatives.clone(),
                tags: self.tags.clone().unwrap_or_else(|| old.decision().unwrap_or_default().tags),
                experimental: false,
            };
            let filing =
                Filing { project: old.project.clone(), metadata: self.metadata.0.clone(), ..Filing::default() };
            let new = context.decide(view, &decision, filing).await?;
            context.engine.retire_decision(view.db, &old, Some(new.id), context.engine.now()).await?;
            let mut result: Value = view.record(&new).await?;
            result["supersedes"] = json!(Id::Memory(old.id));
            Ok(result)
        };
        context.write(write).await.map(json_reply)
    }
}

/// Look for earlier decisions on a matter. Do so before you choose a technology or an approach.
#[derive(Deserialize, JsonSchema)]
pub struct Check {
    query: String,
    /// Decisions that belong to no project are found too.
    project: Option<String>,
    /// 5 by default.
    #[schemars(range(min = 1, max = 50))]
    limit: Option<usize>,
    /// The least score; 0.3 by default.
    #[schemars(range(min = 0, max = 1))]
    threshold: Option<f64>,
    #[serde(default)]
    include_superseded: bool,
}

impl Arguments for Check {
    async fn run(self, context: &Context<'_>) -> Result<Reply> {
        let within = Within { named: false, ..Within::of(context, &self.project).await? };
        let wanted = |item: &Item| {
            item.memory().is_some_and(|memory| memory.kind == Kind::Decision)
                && within.has(item)
                && (self.include_superseded || !item.is_outdated())
        };
        let among = Some(Selection { history: self.include_superseded, ..Selection::of(Sort::Decisions) });
        let query = Query { filter: &wanted, among, ..context.query(&self.query, self.limit.unwrap_or(5))? };
        context.search_records(query, self.threshold, Kind::Decision).await
    }
}
