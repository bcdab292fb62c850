//! How projects depend on each other.

use super::{Arguments, Context, Reply, context::View, json_reply, shapes::object};
use crate::{
    Error, Result,
    catalog::impact::{Affected, Relationship, affected, relationships},
    id::Id,
    recall::Query,
    store::{
        items::Item,
        nodes::Node,
        selection::{Selection, Sort},
    },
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
        let write = async |view: &View| {
            let from = context.registered_project(view, &self.from).await?;
            let to = context.registered_project(view, &self.to).await?;
            if from.id == to.id {
                return Err(Error::input("`from` and `to` are the same project"));
            }
            let tie =
                context.engine.put_tie(view.db, Id::Node(from.id), &self.r#type, &to, self.metadata.as_ref()).await?;
            let metadata = object(tie.metadata.as_deref());
            Ok(
                json!({ "source_project": from.name, "target_project": to.name, "relationship_type": tie.label, "metadata": metadata }),
            )
        };
        context.write(write).await.map(json_reply)
    }
}

fn title(project: &Node) -> &str {
    project.detail.0.title.as_ref().unwrap_or(&project.name)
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
    let read = async |view: &View| {
        let project = context.find_project(view, slug).await?;
        let data: Vec<Value> = relationships(view.db, &project).await?.into_iter().filter(wanted).map(entry).collect();
        Ok(json!({ "project": project.name, "total": data.len(), "data": data }))
    };
    context.read(read).await.map(json_reply)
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

impl Arguments for Impact {
    async fn run(self, context: &Context<'_>) -> Result<Reply> {
        let trace = async |view: &View| {
            let project = context.find_project(view, &self.project).await?;
            Ok((affected(view.db, &project).await?, project.name))
        };
        let (reached, slug) = context.read(trace).await?;
        let slugs = || reached.iter().map(|affected| &affected.project.name).chain([&slug]);
        let concerned = |item: &Item| {
            item.memory().is_some_and(|memory| {
                !memory.is_outdated() && memory.decision().is_some() && slugs().any(|slug| memory.is_in(slug))
            })
        };
        let query = context.query(&self.change_description, 10)?;
        let query = Query { filter: &concerned, among: Some(Selection::of(Sort::Decisions)), ..query };
        let mut hits = context.engine.search(&query).await?;
        hits.retain(|hit| hit.score >= context.engine.settings.config.recall_threshold);
        let entry = |Affected { project, depth, via, label }: &Affected| json!({ "id": Id::Node(project.id), "slug": project.name, "name": title(project), "depth": depth, "via": via, "relationship_type": label });
        Ok(json_reply(json!({
            "project": slug,
            "change_description": context.engine.screen.text(&self.change_description),
            "total": reached.len(),
            "affected_projects": reached.iter().map(entry).collect::<Value>(),
            "relevant_decisions": context.read(async |view| view.records(hits.iter().filter_map(|hit| hit.item.memory())).await).await?,
        })))
    }
}
