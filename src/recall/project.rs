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
    vectors::Probe,
};

/// How many of the project's decisions and patterns may go before the other hits.
const FOREMOST: usize = 5;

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
        hits.retain(|hit| hit.score >= self.settings.config.recall_threshold && !hit.faint);
        hits.iter_mut().for_each(|hit| hit.reasons.push("belongs to the current project".to_owned()));

        let in_place = |item: &Item| {
            let record = item.memory().filter(|memory| memory.detail.is_some() && !purview.covers(memory));
            let foreign = record.and_then(|memory| memory.project.as_deref());
            (query.filter)(item) && foreign.is_none_or(|project| prompt.contains(&project.to_lowercase()))
        };
        hits.extend(self.rank(db, scopes, &Query { filter: &in_place, ..*query }, intent, probe, true).await?);
        Ok(hits)
    }
}
