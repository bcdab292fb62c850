//! What a search keeps to. The catalog is below recall, so it says what to look for and its caller searches.

use super::{Catalog, asker::Asker, view::View};
use crate::{
    Result,
    model::{
        id::Id,
        records::{item::Item, memory::Tier, selection::Selection},
    },
    store::Db,
};
use std::collections::HashSet;

pub trait Filter {
    fn admits(&self, item: &Item) -> bool;

    /// The memories to rank, if nothing else can be admitted.
    fn among(&self) -> Option<Selection<'_>> {
        None
    }
}

/// The project that a search or a list keeps to.
pub struct ProjectFilter {
    pub(super) slug: Option<String>,
    /// Also admits what belongs to no project.
    pub(super) or_none: bool,
}

impl ProjectFilter {
    pub(super) fn covers(&self, project: Option<&str>) -> bool {
        self.slug.as_deref().is_none_or(|slug| project.map_or(self.or_none, |own| own.eq_ignore_ascii_case(slug)))
    }
}

impl Filter for ProjectFilter {
    fn admits(&self, item: &Item) -> bool {
        self.covers(item.memory().and_then(|memory| memory.project.as_deref()))
    }

    fn among(&self) -> Option<Selection<'_>> {
        (!self.or_none).then(|| Selection { project: self.slug.as_deref(), ..Selection::default() })
    }
}

/// The importance that a message counts as having: that of a new memory.
const MESSAGE_IMPORTANCE: f64 = 0.5;

pub struct MemoryFilter {
    pub project: ProjectFilter,
    pub tier: Option<Tier>,
    pub min_importance: Option<f64>,
    pub session_only: Option<bool>,
}

impl Filter for MemoryFilter {
    fn admits(&self, item: &Item) -> bool {
        let memory = item.memory();
        let importance = memory.map_or(MESSAGE_IMPORTANCE, |memory| memory.importance);
        self.project.admits(item)
            && self.tier.is_none_or(|tier| memory.is_some_and(|memory| memory.tier.unwrap_or(Tier::Warm) == tier))
            && self.min_importance.is_none_or(|least| importance >= least)
            && self.session_only.is_none_or(|wanted| wanted == memory.is_some_and(|memory| memory.session_only))
    }

    fn among(&self) -> Option<Selection<'_>> {
        let Self { tier, min_importance, .. } = *self;
        let memories_only = (tier.is_some() || min_importance > Some(MESSAGE_IMPORTANCE)).then(Selection::default);
        self.project.among().or(memories_only).map(|among| Selection { tier, min_importance, ..among })
    }
}

/// What is current, but for some items.
pub struct Excluding(HashSet<Id>);

impl Filter for Excluding {
    fn admits(&self, item: &Item) -> bool {
        !item.is_outdated() && !self.0.contains(&item.id())
    }
}

impl Catalog {
    /// Keeps to the project that is named. Without one, the current project hides the others.
    pub async fn project_filter(&self, asker: &Asker<'_>, named: Option<&str>) -> Result<ProjectFilter> {
        let read = async |db: Db<'_>| self.named_or_current(&View::open(db, asker).await?, named).await;
        Ok(ProjectFilter { slug: self.store.read(read).await?, or_none: named.is_none() })
    }

    /// Leaves out `ids`, and the messages that they came from, which would say them again.
    pub async fn excluding(&self, asker: &Asker<'_>, ids: &[String]) -> Result<Excluding> {
        let read = async |db: Db<'_>| {
            let (view, mut excluded) = (View::open(db, asker).await?, Vec::new());
            for id in ids {
                excluded.extend(db.read_id(&view.scopes, id).await?);
            }
            let memories: Vec<i64> = excluded.iter().filter_map(|id| id.memory()).collect();
            let sources = db.sources(&view.scopes, &memories).await?.into_values().flatten();
            Ok(Excluding(excluded.into_iter().chain(sources.map(|source| Id::Message(source.message))).collect()))
        };
        self.store.read(read).await
    }
}

#[cfg(test)]
mod tests {
    use super::ProjectFilter;

    #[test]
    fn a_project_filter_hides_other_projects() {
        for (slug, or_none, project, expected) in [
            (None, true, Some("api"), true),
            (None, true, None, true),
            (Some("api"), false, Some("API"), true),
            (Some("api"), false, None, false),
            (Some("api"), true, None, true),
            (Some("api"), true, Some("web"), false),
        ] {
            let filter = ProjectFilter { slug: slug.map(str::to_owned), or_none };
            assert_eq!(filter.covers(project), expected, "{slug:?} {or_none} {project:?}");
        }
    }
}
