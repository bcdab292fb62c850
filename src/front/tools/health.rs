//! Whether memory works.

use super::{Arguments, Context, Reply, printed};
use crate::{Result, memory::index::vectors::model::Model, model::time};
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::json;

/// Check that memory works: the store, search by meaning, and sync if it is on.
#[derive(Deserialize, JsonSchema)]
#[schemars(extend("properties" = {}))]
pub struct Health {}

impl Arguments for Health {
    async fn run(self, context: &Context<'_>) -> Result<Reply> {
        let engine = context.engine;
        context.catalog().probe(&context.asker).await?;
        let answered = engine.relay().probe_service().await.map(|answer| answer.is_ok());
        let sync = match answered {
            None => "off",
            Some(false) => "down",
            Some(true) if crate::status::sync::problems(&engine.relay().sync_state().await?).is_empty() => "up",
            Some(true) => "degraded",
        };
        let model = engine.vectors().model();
        let embeddings = match model {
            Model::Off => "off",
            Model::Loading => "loading",
            Model::Failed(_) => "down",
            _ => "up",
        };
        let well = [sync, embeddings].iter().all(|state| !["down", "degraded"].contains(state));
        let health = json!({
            "status": if well { "healthy" } else { "degraded" },
            "version": engine.settings().version,
            "api_version": "v1",
            "environment": "local",
            "timestamp": time::iso(engine.now()),
            "services": { "database": "up", "embeddings": embeddings, "sync": sync },
            "embedding_info": {
                "provider": engine.settings().config.embeddings.provider,
                "dimension": model.space().map(|space| space & 0xffff),
            },
        });
        Ok(Reply::new(printed(&health), json!({ "health": health })))
    }
}
