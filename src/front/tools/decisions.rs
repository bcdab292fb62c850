//! Decisions, with their reasons.

use super::{Arguments, Context, LISTED, Labels, Reply, given, shapes};
use crate::{
    Result,
    memory::catalog::{
        decisions::{DecisionFilter, DecisionList, Succession, Successor},
        entry::joined,
        listed::{self, Page},
    },
    model::records::detail::{Decision, DecisionStatus},
};
use language::claim::Kind;
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::json;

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
        let record = context.catalog().record_decision(&context.asker, &decision, given(&project), &metadata.0).await?;
        Ok(Reply::result(shapes::record(&record, &context.asker)))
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

fn split_tags(tags: &str) -> Vec<String> {
    tags.split(',').map(|tag| tag.trim().to_lowercase()).filter(|tag| !tag.is_empty()).collect()
}

impl List {
    pub async fn find(&self, context: &Context<'_>) -> Result<Page<listed::Record>> {
        let project = context.catalog().project_filter(&context.asker, given(&self.project)).await?;
        let list =
            DecisionList { project, status: self.status, tags: split_tags(self.tags.as_deref().unwrap_or_default()) };
        context.catalog().decisions(&context.asker, &list, self.limit.unwrap_or(LISTED)).await
    }
}

impl Arguments for List {
    async fn run(self, context: &Context<'_>) -> Result<Reply> {
        Ok(Reply::result(shapes::page(&self.find(context).await?, &|record| shapes::record(record, &context.asker))))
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

impl Arguments for Supersede {
    async fn run(self, context: &Context<'_>) -> Result<Reply> {
        let Self { id, title, rationale, alternatives, tags, metadata: Labels(metadata) } = self;
        let inherits_tags = tags.is_none();
        let decision = Decision { title, rationale, alternatives, tags: tags.unwrap_or_default(), experimental: false };
        let successor = Successor { decision, inherits_tags, metadata };
        let Succession { old, new } = context.catalog().supersede(&context.asker, &id, &successor).await?;
        Ok(Reply::result(joined(shapes::record(&new, &context.asker), json!({ "supersedes": old }))))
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
        let project = context.catalog().project_filter(&context.asker, given(&self.project)).await?;
        let filter = DecisionFilter::new(project, self.include_superseded);
        let query = context.query(&self.query, self.limit.unwrap_or(5))?;
        let found = context.search_records(query, &filter, self.threshold).await?;
        let query = context.engine.screen().text(&self.query);
        Ok(Reply::result(shapes::found_records(&found, Kind::Decision, &query, &context.asker)))
    }
}

#[cfg(test)]
mod tests {
    use super::split_tags;

    #[test]
    fn tags_are_split_at_commas_without_case_or_blanks() {
        for (tags, expected) in [("", &[][..]), (" , ", &[]), ("DB, data model,,", &["db", "data model"])] {
            assert_eq!(split_tags(tags), expected, "{tags}");
        }
    }
}
