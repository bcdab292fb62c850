//! Patterns: ways of doing things that projects can take over from each other.

use super::{Arguments, Context, Reply, context::Scored, given, shapes};
use crate::{
    Error, Result,
    memory::catalog::patterns::{SharedPatterns, Suggestions},
    model::records::detail::{Pattern, Reach},
};
use language::claim::Kind;
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::json;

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
        let pattern = Pattern { title, description, example_code, tags, reach: scope.unwrap_or(Reach::Global) };
        let (project, category) = (given(&source_project), category.as_deref());
        let record = context.catalog().save_pattern(&context.asker, &pattern, project, category).await?;
        Ok(Reply::result(shapes::record(&record, &context.asker)))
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

impl Search {
    pub async fn find(&self, context: &Context<'_>) -> Result<Vec<Scored>> {
        let filter =
            context.catalog().pattern_filter(&context.asker, given(&self.project), given(&self.category)).await?;
        let limit = self.limit.unwrap_or(10);
        if self.query.trim().is_empty() {
            let newest = context.catalog().patterns(&context.asker, &filter, limit).await?;
            return Ok(newest.into_iter().map(|record| Scored { record, score: 1.0 }).collect());
        }
        context.search_records(context.query(&self.query, limit)?, &filter, self.threshold).await
    }
}

impl Arguments for Search {
    async fn run(self, context: &Context<'_>) -> Result<Reply> {
        let found = self.find(context).await?;
        let query = if self.query.trim().is_empty() { "".into() } else { context.engine.screen().text(&self.query) };
        Ok(Reply::result(shapes::found_records(&found, Kind::Pattern, &query, &context.asker)))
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
        let record = context.catalog().adopt_pattern(&context.asker, &self.id, &self.project).await?;
        Ok(Reply::result(shapes::record(&record, &context.asker)))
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

impl Arguments for Suggest {
    async fn run(self, context: &Context<'_>) -> Result<Reply> {
        let Suggestions { slug, patterns } =
            context.catalog().suggest_patterns(&context.asker, &self.project, self.limit.unwrap_or(10)).await?;
        let data = shapes::records(&patterns, &context.asker);
        Ok(Reply::result(json!({ "project": slug, "total": patterns.len(), "data": data })))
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
        let SharedPatterns { slugs: [a, b], patterns } =
            context.catalog().shared_patterns(&context.asker, &self.project_a, &self.project_b).await?;
        let data = shapes::records(&patterns, &context.asker);
        Ok(Reply::result(json!({ "project_a": a, "project_b": b, "total": patterns.len(), "data": data })))
    }
}
