//! A mapping joins a stored row to its copy at the service.

use super::wire::Row;
use crate::{
    Result,
    model::{
        id::Id,
        records::outbox::{Agreed, Mapping, Route, Stage},
        row::Json,
        scope::ScopeId,
    },
    store::Db,
};

/// Metadata keys that the service kept although an update left them out. The next update clears them.
pub struct Leftovers {
    pub mapping: i64,
    pub keys: Vec<String>,
}

/// For a row that the service already has.
pub fn mapped(scope: ScopeId, item: Id, route: Route, row: Row, round: i64) -> Mapping {
    Mapping {
        id: 0,
        scope,
        item,
        route: Some(route),
        remote_id: Some(row.id.to_owned()),
        tag: None,
        stage: Stage::Live,
        pending: false,
        doubted: false,
        due_at: 0,
        attempts: 0,
        seen: round,
        refusal: None,
        agreed: Json(Agreed { theirs: row.side(route), ..Agreed::default() }),
    }
}

/// The service lacks the row, so it goes out anew.
pub fn start_over(mapping: &mut Mapping) {
    mapping.remote_id = None;
    mapping.stage = Stage::Live;
    (mapping.doubted, mapping.pending) = (false, true);
    mapping.agreed.0 = Agreed { bare: mapping.agreed.0.bare, ..Agreed::default() };
}

/// How a row that another refers to stands at the service.
#[allow(clippy::large_enum_variant, reason = "one is alive at a time")]
pub enum Counterpart {
    /// With its id there.
    Known(String),
    /// This mapping has yet to go out.
    Waiting(Mapping),
    Absent,
}

pub async fn counterpart(db: Db<'_>, scope: ScopeId, row: Id) -> Result<Counterpart> {
    let Some(mapping) = db.mappings_of(scope, row).await?.into_iter().next() else { return Ok(Counterpart::Absent) };
    Ok(match mapping.remote_id.clone().filter(|_| mapping.stage != Stage::Gone && !mapping.doubted) {
        Some(id) => Counterpart::Known(id),
        None if mapping.pending => Counterpart::Waiting(mapping),
        None => Counterpart::Absent,
    })
}
