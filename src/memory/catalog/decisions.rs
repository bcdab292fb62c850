//! Recording, listing and superseding decisions.

use super::{
    Catalog,
    asker::Asker,
    filter::{Filter, ProjectFilter},
    listed::{Page, Record},
    records::Filing,
    view::View,
};
use crate::{
    Error, Result,
    memory::facts::history::history,
    model::{
        id::Id,
        records::{
            detail::{Decision, DecisionStatus},
            item::Item,
            link::SUPERSEDED_BY,
            memory::Memory,
            selection::{Selection, Sort},
        },
    },
    store::{Db, Lock},
};
use language::claim::Kind;
use serde_json::{Map, Value};

/// The decisions to list.
pub struct DecisionList {
    pub project: ProjectFilter,
    pub status: Option<DecisionStatus>,
    /// In lower case. Unless there are none, a decision needs one of them.
    pub tags: Vec<String>,
}

impl DecisionList {
    fn has(&self, memory: &Memory) -> bool {
        let tagged = |decision: Decision| decision.tags.iter().any(|tag| self.tags.contains(&tag.to_lowercase()));
        self.project.covers(memory.project.as_deref())
            && self.status.is_none_or(|status| memory.decision_status() == status)
            && (self.tags.is_empty() || memory.decision().is_some_and(tagged))
    }
}

/// The decisions to search: a project's, and those that belong to none.
pub struct DecisionFilter {
    project: ProjectFilter,
    history: bool,
}

impl DecisionFilter {
    pub fn new(project: ProjectFilter, history: bool) -> Self {
        Self { project: ProjectFilter { or_none: true, ..project }, history }
    }
}

impl Filter for DecisionFilter {
    fn admits(&self, item: &Item) -> bool {
        item.memory().is_some_and(|memory| memory.kind == Kind::Decision)
            && self.project.admits(item)
            && (self.history || !item.is_outdated())
    }

    fn among(&self) -> Option<Selection<'_>> {
        Some(Selection { history: self.history, ..Selection::of(Sort::Decisions) })
    }
}

/// A decision that takes the place of another.
pub struct Successor {
    pub decision: Decision,
    /// It takes the old decision's tags instead of its own.
    pub inherits_tags: bool,
    pub metadata: Map<String, Value>,
}

pub struct Succession {
    pub old: Id,
    pub new: Record,
}

/// The decision that `id` names, if nothing has superseded it yet.
async fn supersedable(view: &View<'_>, id: &str) -> Result<Memory> {
    let item = view.editable_item(id).await?;
    let candidates = match item {
        Item::Memory(memory) => vec![memory],
        // The id of a message stands for the decision that was found in it.
        Item::Message(_) => history(view.db, &item).await?.versions,
    };
    let old = candidates.into_iter().find(|memory| memory.kind == Kind::Decision);
    let old = old.ok_or_else(|| Error::no_such("decision", id))?;
    let ties = view.db.ties_from(&view.scopes, &[Id::Memory(old.id)]).await?;
    match ties.iter().find(|tie| tie.label == SUPERSEDED_BY && tie.target.memory().is_some()) {
        Some(tie) => Err(Error::input(format!("it was superseded by {0} already; supersede {0} instead", tie.target))),
        None => Ok(old),
    }
}

impl Catalog {
    async fn decide(
        &self,
        view: &View<'_>,
        decision: &Decision,
        project: Option<String>,
        metadata: &Map<String, Value>,
    ) -> Result<Memory> {
        if decision.rationale.trim().is_empty() {
            return Err(Error::input("`rationale` is empty"));
        }
        let by = view.asker.author(&format!("{}\n{}", decision.title, decision.rationale), self.clock.now());
        let session = self.current_session(view).await?;
        let filing = Filing { project, category: None, session, metadata: metadata.clone() };
        self.put_decision(view.db, view.asker.access.writes()?, &by, decision, &filing).await
    }

    /// Files a decision under the project that is named, or else the current one.
    pub async fn record_decision(
        &self,
        asker: &Asker<'_>,
        decision: &Decision,
        project: Option<&str>,
        metadata: &Map<String, Value>,
    ) -> Result<Record> {
        asker.access.writes()?;
        let write = async |db: Db<'_>| {
            let view = View::open_to_write(db, asker).await?;
            let project = self.named_or_current(&view, project).await?;
            view.record(self.decide(&view, decision, project, metadata).await?).await
        };
        self.store.write(Lock::LookedUp, write).await
    }

    /// Newest first.
    pub async fn decisions(&self, asker: &Asker<'_>, list: &DecisionList, limit: usize) -> Result<Page<Record>> {
        let read = async |db: Db<'_>| {
            let view = View::open(db, asker).await?;
            let which = Selection { history: true, ..view.selection(Sort::Decisions) };
            let found = view.all(which, &|memory| list.has(memory)).await?;
            Ok(Page { total: found.len(), offset: 0, entries: view.records(found, limit).await? })
        };
        self.store.read(read).await
    }

    pub async fn supersede(&self, asker: &Asker<'_>, id: &str, successor: &Successor) -> Result<Succession> {
        asker.access.writes()?;
        let write = async |db: Db<'_>| {
            let view = View::open_to_write(db, asker).await?;
            let (old, mut decision) = (supersedable(&view, id).await?, successor.decision.clone());
            if successor.inherits_tags {
                decision.tags = old.decision().unwrap_or_default().tags;
            }
            let new = self.decide(&view, &decision, old.project.clone(), &successor.metadata).await?;
            self.retire_decision(db, &old, Some(new.id), self.clock.now()).await?;
            Ok(Succession { old: Id::Memory(old.id), new: view.record(new).await? })
        };
        self.store.write(Lock::LookedUp, write).await
    }
}
