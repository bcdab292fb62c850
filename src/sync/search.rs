//! Explicit searches, which also ask the service.

use crate::{
    Engine, Result,
    recall::{Hit, Query},
};

impl Engine {
    pub(crate) async fn search_everywhere(&self, query: &Query<'_>) -> Result<Vec<Hit>> {
        self.search(query).await
    }
}
