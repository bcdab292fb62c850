//! Recall within a project: its decisions and patterns come first, and those of other projects stay out.

use super::{Hit, Query, intent::Intent};
use crate::{
    Engine, Result,
    catalog::projects::Purview,
    store::{
        Db,
        items::Item,
        scopes::ScopeId,
        selection::{Selection, Sort},
    },
    text::terms::{Grain, terms},
    vectors::Probe,
};

/// How many of the project's decisions and patterns may go before the other hits.
const FOREMOST: usize = 5;

/// The least score of a record whose title the prompt touches. Among one project's few, that is no chance.
const NAMED: f64 = 0.4;
/// Titles have these whatever they are about.
const FRAMING: &str = "use add make keep prefer choose adopt switch move avoid new always never only default project";

fn is_named(item: &Item, intent: &Intent) -> bool {
    let Some(detail) = item.memory().and_then(|memory| memory.detail.as_ref()) else { return false };
    let (title, framing) = (terms(detail.0.title()), terms(FRAMING));
    intent
        .tokens
        .iter()
        .any(|(token, _)| token.grain != Grain::Piece && title.contains(&token.term) && !framing.contains(&token.term))
}

impl Engine {
    pub(super) async fn rank_for_project(
        &self,
        db: Db<'_>,
        scopes: &[ScopeId],
        query: &Query<'_>,
        intent: &Intent,
        probe: Option<&Probe>,
    ) -> Result<Vec<Hit>> {
        let Some(slug) = self.current_project(db, scopes, query.session).await? else {
            return self.rank(db, scopes, query, intent, probe, true).await;
        };
        let (purview, prompt) = (Purview::of(db, scopes, &slug).await?, query.text.to_lowercase());
        let own = |item: &Item| (query.filter)(item) && item.memory().is_some_and(|memory| purview.owns(memory));
        let records = Query { filter: &own, among: Some(Selection::of(Sort::Records)), limit: FOREMOST, ..*query };
        let mut hits = self.rank(db, scopes, &records, intent, probe, true).await?;
        let threshold = self.settings.config.recall_threshold;
        for hit in hits.iter_mut().filter(|hit| is_named(&hit.item, intent)) {
            hit.score = hit.score.max(NAMED);
        }
        hits.retain(|hit| hit.score >= threshold && !hit.faint);
        hits.iter_mut().for_each(|hit| hit.reasons.insert(0, "belongs to the current project".to_owned()));

        let in_place = |item: &Item| {
            let record = item.memory().filter(|memory| memory.detail.is_some() && !purview.covers(memory));
            let foreign = record.and_then(|memory| memory.project.as_deref());
            (query.filter)(item) && foreign.is_none_or(|project| prompt.contains(&project.to_lowercase()))
        };
        hits.extend(self.rank(db, scopes, &Query { filter: &in_place, ..*query }, intent, probe, true).await?);
        Ok(hits)
    }
}
