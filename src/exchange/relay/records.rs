//! Taking in the service's decisions, patterns, entities and projects.

use super::{
    Relay,
    wire::{self, Row},
};
use crate::{
    Result,
    memory::{
        catalog::{nodes::Draft, records::Filing},
        remember::notes::Author,
    },
    model::{
        id::Id,
        records::{
            detail::{Decision, Pattern, Reach},
            memory::{Memory, Status},
            node::{Class, NodeDetail},
            outbox::Route,
        },
        scope::Scope,
    },
    store::Db,
};
use language::claim::EntityKind;

impl Relay {
    pub(super) async fn put_pulled_record(
        &self,
        db: Db<'_>,
        scope: &Scope,
        by: &Author,
        route: Route,
        row: Row<'_>,
    ) -> Result<Option<Id>> {
        let field = |name: &str| row.owned(name).unwrap_or_default();
        let tags =
            row.fields["tags"].as_array().into_iter().flatten().filter_map(|tag| tag.as_str()).map(str::to_owned);
        let project = row.text("project_slug").or(row.text("source_project_slug")).or(row.label(wire::PROJECT));
        let (project, metadata) = (project.map(str::to_owned), row.storable_labels().unwrap_or_default());
        let filing = Filing { project, category: row.owned("category"), session: None, metadata: metadata.clone() };
        let draft = match route {
            Route::Decision => {
                let decision = Decision {
                    title: field("title"),
                    rationale: field("rationale"),
                    alternatives: row.owned("alternatives"),
                    tags: tags.collect(),
                    experimental: row.text("status") == Some("experimental"),
                };
                return Ok(Some(Id::Memory(self.catalog.put_decision(db, scope, by, &decision, &filing).await?.id)));
            }
            Route::Pattern => {
                let pattern = Pattern {
                    title: field("title"),
                    description: field("description"),
                    example_code: row.owned("example_code"),
                    tags: tags.collect(),
                    reach: row.text("scope").and_then(Reach::from_word).unwrap_or(Reach::Global),
                };
                return Ok(Some(Id::Memory(self.catalog.put_pattern(db, scope, by, &pattern, &filing).await?.id)));
            }
            Route::Entity => Draft {
                class: Class::Entity,
                kind: row
                    .text("type")
                    .or(row.text("entity_type"))
                    .and_then(EntityKind::from_word)
                    .unwrap_or(EntityKind::Other),
                name: field("name"),
                detail: NodeDetail { metadata, ..NodeDetail::default() },
            },
            Route::Project => {
                let (title, description, repo_url) =
                    (row.owned("name"), row.owned("description"), row.owned("repo_url"));
                let stack = row.fields["stack"].as_object().cloned();
                Draft::project(
                    &field("slug"),
                    NodeDetail { title, description, stack, repo_url, metadata, aliases: Vec::new() },
                )
            }
            Route::Memory | Route::Session => return Ok(None),
        };
        Ok(Some(Id::Node(self.catalog.put_node(db, db.ensure_scope(scope).await?, by, &draft).await?.id)))
    }

    /// Retires the decisions that the service says are superseded or reverted.
    pub(super) async fn follow_retirements(&self, db: Db<'_>, rows: &[Row<'_>]) -> Result<()> {
        for row in rows.iter().filter(|row| matches!(row.text("status"), Some("superseded" | "reverted"))) {
            let Some(mapping) = db.mapping_by_remote_id(Route::Decision, row.id).await? else { continue };
            let Some(old) = db.memories(&[mapping.scope], mapping.item.memory().as_slice()).await?.pop() else {
                continue;
            };
            // With a second mapping, the same decision was taken again.
            if old.is_outdated() || db.mappings_of(mapping.scope, mapping.item).await?.len() > 1 {
                continue;
            }
            let successor = db.local_id(&[mapping.scope], row.text("superseded_by").unwrap_or_default()).await?;
            match successor.and_then(Id::memory).filter(|successor| *successor != old.id) {
                None if row.text("status") == Some("superseded") => {
                    db.save_memory(&Memory { status: Status::Superseded, ..old }).await?;
                }
                successor => {
                    self.catalog
                        .retire_decision(db, &old, successor, row.time("updated_at").unwrap_or(self.clock.now()))
                        .await?;
                }
            }
        }
        Ok(())
    }
}
