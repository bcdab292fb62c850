//! Searches over several scopes, and those made for the host's own memory tools.

use super::{Browse, scopes::Scopes};
use crate::{
    Result,
    memory::recall::{Hit, Query, drop_shared_copies},
    model::{id::Id, limits, scope::Access, sorting::sort_by},
    store::Db,
};
use std::collections::HashSet;

/// Each scope is ranked apart, so a search of all of them stops after this many.
pub const MOST_SCOPES: usize = 50;

impl Scopes {
    /// Whether `Browse::search_shown` leaves some out.
    pub fn too_many_to_search(&self) -> bool {
        self.shown().len() > MOST_SCOPES
    }
}

fn sort_best_first(hits: &mut [Hit]) {
    sort_by(hits, |a, b| b.score.total_cmp(&a.score));
}

/// Keeps the first hit on each item, as every scope finds what is shared.
fn drop_repeats(hits: &mut Vec<Hit>) {
    let mut seen = HashSet::new();
    hits.retain(|hit| seen.insert(hit.item.id()));
    drop_shared_copies(hits);
}

impl Browse {
    async fn hits_in_each(&self, accesses: &[Access], text: &str, limit: usize) -> Result<Vec<Hit>> {
        let mut hits = Vec::new();
        for access in accesses {
            hits.extend(self.recall.search(&Query::new(text, access, self.clock.now(), limit)).await?);
        }
        Ok(hits)
    }

    /// A shared item has its best score in any scope.
    pub async fn search_shown(&self, scopes: &Scopes, text: &str, limit: usize) -> Result<Vec<Hit>> {
        let accesses: Vec<_> =
            scopes.shown().into_iter().take(MOST_SCOPES).filter_map(|id| scopes.access_to(id)).collect();
        let mut hits = self.hits_in_each(&accesses, text, limit).await?;
        sort_best_first(&mut hits);
        drop_repeats(&mut hits);
        hits.truncate(limit);
        Ok(hits)
    }

    /// A shared item has its score in the first scope that finds it.
    pub async fn search_within(&self, accesses: &[Access], text: &str, limit: usize) -> Result<Vec<Hit>> {
        let mut hits = self.hits_in_each(accesses, text, limit).await?;
        drop_repeats(&mut hits);
        sort_best_first(&mut hits);
        hits.truncate(limit);
        Ok(hits)
    }

    /// Only the hits that are good enough to be recalled.
    pub async fn search_relevant(&self, query: &Query<'_>) -> Result<Vec<Hit>> {
        let mut hits = self.recall.search(query).await?;
        hits.retain(|hit| hit.score >= self.settings.config.search_threshold());
        Ok(hits)
    }

    /// A whole item as a hit, if the caller may see it.
    pub async fn look_up(&self, access: &Access, id: Option<Id>) -> Result<Option<Hit>> {
        let read = async |db: Db<'_>| db.items(&db.find_scopes(&access.reads()).await?, id.as_slice()).await;
        Ok(self.store.read(read).await?.pop().map(|item| {
            let whole = 0..item.text().floor_char_boundary(limits::NOTE.most);
            Hit::given(item, whole, "was asked for")
        }))
    }
}
