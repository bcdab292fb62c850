//! How projects depend on each other.

use super::{
    Arguments, Context, Reply,
    context::Scored,
    shapes::{self, title},
};
use crate::{
    Result,
    memory::catalog::{
        entry::object,
        impact::{self, Affected, Relationship, Relationships},
    },
    model::id::Id,
};
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::{Map, Value, json};

/// Say how one project relates to another.
#[derive(Deserialize, JsonSchema)]
pub struct Add {
    from: String,
    to: String,
    /// Such as depends_on, api_consumer, shares_schema, shares_infra, pattern_source or forked_from.
    r#type: String,
    metadata: Option<Map<String, Value>>,
}

impl Arguments for Add {
    async fn run(self, context: &Context<'_>) -> Result<Reply> {
        let Self { from, to, r#type: label, metadata } = self;
        let impact::Related { from, to, tie } =
            context.catalog().relate_projects(&context.asker, &from, &label, &to, metadata.as_ref()).await?;
        Ok(Reply::result(json!({
            "source_project": from,
            "target_project": to,
            "relationship_type": tie.label,
            "metadata": object(tie.metadata.as_deref()),
        })))
    }
}

async fn listed(context: &Context<'_>, slug: &str, wanted: fn(&Relationship) -> bool) -> Result<Reply> {
    let entry = |Relationship { other, tie, outgoing }: Relationship| {
        json!({
            "id": Id::Node(other.id),
            "slug": other.name,
            "name": title(&other),
            "relationship_type": tie.label,
            "direction": if outgoing { "outgoing" } else { "incoming" },
            "metadata": object(tie.metadata.as_deref()),
        })
    };
    let Relationships { slug, all } = context.catalog().relationships(&context.asker, slug).await?;
    let data: Vec<Value> = all.into_iter().filter(wanted).map(entry).collect();
    Ok(Reply::result(json!({ "project": slug, "total": data.len(), "data": data })))
}

/// List the projects that a project depends on directly.
#[derive(Deserialize, JsonSchema)]
pub struct Dependencies {
    project: String,
}

impl Arguments for Dependencies {
    async fn run(self, context: &Context<'_>) -> Result<Reply> {
        listed(context, &self.project, |relationship| relationship.is_dependency(true)).await
    }
}

/// List the projects that depend on a project directly.
#[derive(Deserialize, JsonSchema)]
pub struct Dependents {
    project: String,
}

impl Arguments for Dependents {
    async fn run(self, context: &Context<'_>) -> Result<Reply> {
        listed(context, &self.project, |relationship| relationship.is_dependency(false)).await
    }
}

/// List all of a project's relationships, in both directions.
#[derive(Deserialize, JsonSchema)]
pub struct Related {
    project: String,
}

impl Arguments for Related {
    async fn run(self, context: &Context<'_>) -> Result<Reply> {
        listed(context, &self.project, |_| true).await
    }
}

/// Find every project that a change can reach, directly or through others, and their decisions that bear on it.
#[derive(Deserialize, JsonSchema)]
pub struct Impact {
    project: String,
    change_description: String,
}

fn affected(Affected { project, depth, via, label }: &Affected) -> Value {
    json!({
        "id": Id::Node(project.id),
        "slug": project.name,
        "name": title(project),
        "depth": depth,
        "via": via,
        "relationship_type": label,
    })
}

impl Impact {
    fn reply(&self, impact: &impact::Impact, decisions: &[Scored], context: &Context) -> Reply {
        let decisions = decisions.iter().map(|found| shapes::record(&found.record, &context.asker));
        Reply::result(json!({
            "project": impact.slug,
            "change_description": context.engine.screen().text(&self.change_description),
            "total": impact.affected.len(),
            "affected_projects": impact.affected.iter().map(affected).collect::<Value>(),
            "relevant_decisions": decisions.collect::<Value>(),
        }))
    }
}

impl Arguments for Impact {
    async fn run(self, context: &Context<'_>) -> Result<Reply> {
        let impact = context.catalog().impact(&context.asker, &self.project).await?;
        let mut hits = context.search_here(context.query(&self.change_description, 10)?, &impact).await?;
        hits.retain(|hit| hit.score >= context.engine.settings().config.search_threshold());
        Ok(self.reply(&impact, &context.records(hits).await?, context))
    }
}
