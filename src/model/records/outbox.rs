//! How a row stands with the remote service.

use crate::model::{
    id::Id,
    ports::Millis,
    row::{Json, record, word_enum},
    scope::ScopeId,
};
use serde::{Deserialize, Serialize};

word_enum! {
    /// The service's collections.
    Route {
        Memory = "memory",
        Decision = "decision",
        Pattern = "pattern",
        Entity = "entity",
        Project = "project",
        Session = "session",
    }
}

word_enum! {
    Stage {
        Live = "live",
        /// A listing lacked it, and the service has yet to confirm that it is deleted.
        Suspect = "suspect",
        /// The mapping stays, so that a pull cannot bring the row back.
        Gone = "gone",
        /// As `Gone`, but our deletion was answered by 404, which a proxy may give too.
        Missed = "missed",
    }
}

/// In `seen`: the mapping was made under another key or address.
pub const UNVERIFIED: i64 = -1;

record! {
    /// A row has several mappings if the service holds it several times.
    Mapping {
        id: i64,
        scope: ScopeId,
        item: Id,
        /// Known from the first attempt on.
        route: Option<Route>,
        remote_id: Option<String>,
        /// Sent along with the row, to find it by if the reply is lost.
        tag: Option<String>,
        stage: Stage,
        /// The two sides may differ.
        pending: bool,
        /// The service may or may not have it. It is not sent again until a look that began after `due_at` has failed to find it.
        doubted: bool,
        /// With a refusal, when that came.
        due_at: Millis,
        attempts: i64,
        /// The last round of listing in which the service was known to have it.
        seen: i64,
        refusal: Option<String>,
        agreed: Json<Agreed>,
    }
}

/// Digests of a row on one side.
#[derive(Clone, Debug, Default, Deserialize, PartialEq, Serialize)]
#[serde(default)]
pub struct Side {
    pub text: String,
    pub labels: String,
    pub weight: String,
}

/// How both sides stood when they last agreed. Whichever differs from that has changed.
#[derive(Clone, Debug, Default, Deserialize, Serialize)]
#[serde(default)]
pub struct Agreed {
    pub ours: Side,
    pub theirs: Side,
    /// Digests of the ties that have gone out.
    pub ties: Vec<String>,
    /// The service refused the project, session or earlier decision that the row refers to, so it goes without.
    pub bare: bool,
}
