//! Prompts that ask for a list or a story, which the best few hits of a search do not give.

use super::{Query, agenda, answer::Answer, entities, episodes, intent::Intent, profile};
use crate::{Result, model::scope::ScopeId, store::Db};
use jiff::tz::TimeZone;
use language::requests::{Request, Wanted};

/// Whether a sentence makes `request` whatever stands around it.
pub fn stands_alone(request: &Request, intent: &Intent) -> bool {
    let is_plain = request.narrowing.is_empty() && (intent.wording.own || request.days.is_some());
    request.is_sure && intent.wording.asks && (is_plain || (request.wanted == Wanted::Members && intent.wording.own))
}

pub async fn answer(db: Db<'_>, request: &Request, query: &Query<'_>, zone: &TimeZone) -> Result<Answer> {
    let scopes = db.find_scopes(&query.access.reads()).await?;
    let home = db.find_scopes(&Vec::from_iter(query.access.home())).await?.pop().unwrap_or(ScopeId::NONE);
    match request.wanted {
        Wanted::Agenda | Wanted::Tasks | Wanted::List(_) => agenda::answer(db, &scopes, request, query.now, zone).await,
        Wanted::Recap => episodes::during(db, home, request, query, zone).await,
        Wanted::Resume => episodes::last(db, home, query).await,
        Wanted::Profile => {
            let hits = profile::hits(db, query, &scopes, zone).await?;
            Ok(Answer { is_whole: !hits.is_empty(), hits, ..Answer::default() })
        }
        Wanted::About => entities::about(db, home, request, query).await,
        Wanted::Members => entities::members(db, home, request, query).await,
    }
}
