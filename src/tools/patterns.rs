//! Patterns: ways of doing things that projects can take over from each other.

use super::{
    Arguments, Context, Reply,
    context::{View, given},
    json_reply,
};
use crate::{
    Error, Result,
    catalog::{
        impact::relationships,
        projects::Purview,
        records::{Filing, Pattern, Reach},
    },
    id::Id,
    recall::Query,
    store::{
        items::Item,
        memories::{Kind, Memory},
        nodes::Node,
        selection::{Selection, Sort},
        ties::ADOPTED_BY,
    },
    text::terms::{Term, terms},
};
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::json;
use std::{cmp::Reverse, collections::HashSet};

/// Save a convention or a reusable solution.
#[derive(Deserialize, JsonSchema)]
pub struct Create {
    title: String,
    description: String,
    category: Option<String>,
    example_code: Option<String>,
    /// `project` keeps it to its source project; `global` by default.
    scope: Option<Reach>,
    #[serde(default)]
    tags: Vec<String>,
    source_project: Option<String>,
}

impl Arguments for Create {
    async fn run(self, context: &Context<'_>) -> Result<Reply> {
        let Self { title, description, category, example_code, scope, tags, source_project } = self;
        if description.trim().is_empty() {
            return Err(Error::input("`description` is empty"));
        }
        let by = context.author(&format!("{title}\n{description}"));
        let pattern = Pattern { title, description, example_code, tags, reach: scope.unwrap_or(Reach::Global) };
        let write = async |view: &View| {
            let (project, session) =
                (context.project(view, &source_project).await?, context.session_in_hand(view).await?);
            let filing = Filing { project, session, category: category.clone(), ..Filing::default() };
            view.record(&context.engine.put_pattern(view.db, context.access.writes()?, &by, &pattern, &filing).await?.0)
                .await
        };
        context.write(write).await.map(json_reply)
    }
}

/// Look for a saved convention or solution before you write your own.
#[derive(Deserialize, JsonSchema)]
pub struct Search {
    query: String,
    category: Option<String>,
    /// Leaves out what other projects keep to themselves.
    project: Option<String>,
    /// 10 by default.
    #[schemars(range(min = 1, max = 50))]
    limit: Option<usize>,
    /// The least score; 0.3 by default.
    #[schemars(range(min = 0, max = 1))]
    threshold: Option<f64>,
}

impl Arguments for Search {
    async fn run(self, context: &Context<'_>) -> Result<Reply> {
        let purview = async |view: &View| match context.project(view, &self.project).await? {
            Some(slug) => Purview::of(view.db, &view.scopes, &slug).await.map(Some),
            None => Ok(None),
        };
        let (purview, limit) = (context.read(purview).await?, self.limit.unwrap_or(10));
        let category = given(&self.category).map(str::to_lowercase);
        let wanted = |memory: &Memory| {
            memory.kind == Kind::Pattern
                && purview.as_ref().is_none_or(|purview| purview.covers(memory))
                && (category.is_none() || memory.category.as_deref().map(str::to_lowercase) == category)
        };
        if self.query.trim().is_empty() {
            let read = async |view: &View| {
                let shown =
                    view.records(view.all(view.selection(Sort::Patterns), wanted).await?.iter().take(limit)).await?;
                let data: Vec<_> =
                    shown.into_iter().map(|pattern| json!({ "pattern": pattern, "score": 1.0 })).collect();
                Ok(json!({ "total": data.len(), "query": "", "data": data }))
            };
            return context.read(read).await.map(json_reply);
        }
        let (filter, among) = (|item: &Item| item.memory().is_some_and(wanted), Some(Selection::of(Sort::Patterns)));
        let query = Query { filter: &filter, among, ..context.query(&self.query, limit)? };
        context.search_records(query, self.threshold, Kind::Pattern).await
    }
}

/// Note that a project uses a pattern.
#[derive(Deserialize, JsonSchema)]
pub struct Adopt {
    /// The pattern's.
    id: String,
    project: String,
}

impl Arguments for Adopt {
    async fn run(self, context: &Context<'_>) -> Result<Reply> {
        let write = async |view: &View| {
            let item = view.db.item(&view.scopes, &self.id).await?;
            let pattern = item.memory().filter(|memory| memory.kind == Kind::Pattern);
            let pattern = pattern.ok_or_else(|| Error::no_such("pattern", &self.id))?;
            let project = context.registered_project(view, &self.project).await?;
            context.engine.put_tie(view.db, item.id(), ADOPTED_BY, &project, None).await?;
            view.record(pattern).await
        };
        context.write(write).await.map(json_reply)
    }
}

/// Suggest patterns that a project does not use yet: first those of related projects, then those that fit its stack.
#[derive(Deserialize, JsonSchema)]
pub struct Suggest {
    project: String,
    /// 10 by default.
    #[schemars(range(min = 1, max = 100))]
    limit: Option<usize>,
}

/// The words that say what a project is made of.
fn make_up(project: &Node) -> HashSet<Term> {
    let detail = &project.detail.0;
    let stack = detail.stack.iter().flat_map(|stack| stack.values().map(ToString::to_string));
    terms(&stack.chain(detail.description.clone()).collect::<Vec<_>>().join(" ")).into_iter().collect()
}

impl Arguments for Suggest {
    async fn run(self, context: &Context<'_>) -> Result<Reply> {
        let read = async |view: &View| {
            let project = context.find_project(view, &self.project).await?;
            let (own, words) = (Purview::of(view.db, &view.scopes, &project.name).await?, make_up(&project));
            let mut related = Vec::new();
            for relationship in relationships(view.db, &project).await? {
                related.push(Purview::of(view.db, &view.scopes, &relationship.other.name).await?);
            }
            let mut found =
                view.all(view.selection(Sort::Patterns), |memory| own.covers(memory) && !own.owns(memory)).await?;
            let ties = view
                .db
                .ties_from(&view.scopes, &found.iter().map(|memory| Id::Memory(memory.id)).collect::<Vec<_>>())
                .await?;
            found.sort_by_cached_key(|memory| {
                let said: HashSet<Term> = terms(&format!("{} {}", memory.text, memory.keys)).into_iter().collect();
                let adoptions =
                    ties.iter().filter(|tie| tie.origin == Id::Memory(memory.id) && tie.label == ADOPTED_BY);
                Reverse((
                    related.iter().any(|other| other.owns(memory)),
                    said.intersection(&words).count(),
                    adoptions.count(),
                ))
            });
            let data = view.records(found.iter().take(self.limit.unwrap_or(10))).await?;
            Ok(json!({ "project": project.name, "total": data.len(), "data": data }))
        };
        context.read(read).await.map(json_reply)
    }
}

/// List the patterns that two projects both use.
#[derive(Deserialize, JsonSchema)]
pub struct Shared {
    project_a: String,
    project_b: String,
}

impl Arguments for Shared {
    async fn run(self, context: &Context<'_>) -> Result<Reply> {
        let read = async |view: &View| {
            let a = context.find_project(view, &self.project_a).await?.name;
            let b = context.find_project(view, &self.project_b).await?.name;
            let (of_a, of_b) =
                (Purview::of(view.db, &view.scopes, &a).await?, Purview::of(view.db, &view.scopes, &b).await?);
            let shared =
                view.all(view.selection(Sort::Patterns), |memory| of_a.owns(memory) && of_b.owns(memory)).await?;
            Ok(json!({ "project_a": a, "project_b": b, "total": shared.len(), "data": view.records(&shared).await? }))
        };
        context.read(read).await.map(json_reply)
    }
}
