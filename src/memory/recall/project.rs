//! Recall within a project: its decisions and patterns come first, and those of other projects stay out.

use super::{Query, Recall, chance::Weighed, intent::Intent};
use crate::{
    Result,
    memory::{catalog::projects::ProjectRecords, index::vectors::Probe},
    model::{
        records::{
            item::Item,
            selection::{Selection, Sort},
        },
        scope::ScopeId,
    },
    store::Db,
};
use language::{
    classes,
    terms::{Grain, terms},
};

/// How many of the project's decisions and patterns may go before the other hits.
const LEADING: usize = 5;
/// The chance from which one does so without a word of its title in the prompt. By judgement.
const LIKELY: f64 = 0.2;

fn is_named(item: &Item, intent: &Intent) -> bool {
    let Some(detail) = item.memory().and_then(|memory| memory.detail.as_ref()) else { return false };
    let title = terms(detail.0.title());
    intent.tokens.iter().any(|(token, _)| {
        token.grain != Grain::Piece && title.contains(&token.term) && !classes::TITLE_FRAMING.contains(token.term)
    })
}

impl Recall {
    pub(super) async fn rank_for_project(
        &self,
        db: Db<'_>,
        scopes: &[ScopeId],
        query: &Query<'_>,
        intent: &Intent,
        probe: Option<&Probe>,
    ) -> Result<Weighed> {
        let Some(slug) = self.catalog.current_project(db, scopes, query.session).await? else {
            return Ok(self.rank(db, scopes, query, intent, probe).await?.weigh());
        };
        let (filed, prompt) = (ProjectRecords::of(db, scopes, &slug).await?, query.text.to_lowercase());
        let own = |item: &Item| (query.filter)(item) && item.memory().is_some_and(|memory| filed.owns(memory));
        let records = Query { filter: &own, among: Some(Selection::of(Sort::Records)), limit: LEADING, ..*query };
        let mut hits = self.rank(db, scopes, &records, intent, probe).await?.weigh().hits;
        hits.iter_mut().filter(|hit| is_named(&hit.item, intent)).for_each(|hit| hit.call_for());
        hits.retain(|hit| hit.is_called_for || hit.score >= LIKELY);
        hits.truncate(LEADING);
        hits.iter_mut().for_each(|hit| hit.reasons.insert(0, "belongs to the current project".to_owned()));

        let in_place = |item: &Item| {
            let record = item.memory().filter(|memory| memory.detail.is_some() && !filed.covers(memory));
            let foreign = record.and_then(|memory| memory.project.as_deref());
            (query.filter)(item) && foreign.is_none_or(|project| prompt.contains(&project.to_lowercase()))
        };
        let mut all = self.rank(db, scopes, &Query { filter: &in_place, ..*query }, intent, probe).await?.weigh();
        all.hits.splice(0..0, hits);
        Ok(all)
    }
}
