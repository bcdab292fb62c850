//! `/memory-reread`.

use super::require_owner;
use crate::{Engine, Result, model::scope::Access};
use language::text;

pub async fn reread(engine: &Engine, access: &Access) -> Result<Vec<String>> {
    require_owner(&access.caller)?;
    Ok(vec![match engine.extract().read_history().await? {
        0 => "The language model has read everything.".to_owned(),
        count => format!(
            "Queued for the language model: {}. It reads the newest first, within the daily budget; /memory-status shows how far it is.",
            text::count(count, "message", "messages")
        ),
    }])
}
