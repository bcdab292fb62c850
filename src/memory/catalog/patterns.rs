//! Saving, adopting and suggesting patterns.

use super::{
    Catalog, asker::Asker, filter::Filter, impact::relationships, listed::Record, projects::ProjectRecords,
    records::Filing, view::View,
};
use crate::{
    Error, Result,
    model::{
        id::Id,
        records::{
            detail::Pattern,
            item::Item,
            link::{ADOPTED_BY, Tie},
            memory::Memory,
            node::Node,
            selection::{Selection, Sort},
        },
    },
    store::{Db, Lock},
};
use language::{
    claim::Kind,
    terms::{Term, terms},
};
use std::{cmp::Reverse, collections::HashSet};

/// The patterns that a project may use, perhaps of one category.
pub struct PatternFilter {
    records: Option<ProjectRecords>,
    /// In lower case.
    category: Option<String>,
}

impl PatternFilter {
    fn has(&self, memory: &Memory) -> bool {
        memory.kind == Kind::Pattern
            && self.records.as_ref().is_none_or(|records| records.covers(memory))
            && (self.category.is_none() || memory.category.as_deref().map(str::to_lowercase) == self.category)
    }
}

impl Filter for PatternFilter {
    fn admits(&self, item: &Item) -> bool {
        item.memory().is_some_and(|memory| self.has(memory))
    }

    fn among(&self) -> Option<Selection<'_>> {
        Some(Selection::of(Sort::Patterns))
    }
}

pub struct Suggestions {
    pub slug: String,
    pub patterns: Vec<Record>,
}

pub struct SharedPatterns {
    pub slugs: [String; 2],
    pub patterns: Vec<Record>,
}

/// The words that say what a project is built with.
fn stack_terms(project: &Node) -> HashSet<Term> {
    let detail = &project.detail.0;
    let stack = detail.stack.iter().flat_map(|stack| stack.values().map(ToString::to_string));
    terms(&stack.chain(detail.description.clone()).collect::<Vec<_>>().join(" ")).into_iter().collect()
}

/// First the patterns of related projects, then those that fit the project's stack, then the most adopted.
fn rank(patterns: &mut [Memory], project: &Node, related: &[ProjectRecords], ties: &[Tie]) {
    let stack = stack_terms(project);
    patterns.sort_by_cached_key(|memory| {
        let words: HashSet<Term> = terms(&format!("{} {}", memory.text, memory.keys)).into_iter().collect();
        let is_related = related.iter().any(|other| other.owns(memory));
        let adoptions = ties.iter().filter(|tie| tie.origin == Id::Memory(memory.id) && tie.label == ADOPTED_BY);
        Reverse([usize::from(is_related), words.intersection(&stack).count(), adoptions.count()])
    });
}

impl Catalog {
    /// Files a pattern under the project that is named, or else the current one.
    pub async fn save_pattern(
        &self,
        asker: &Asker<'_>,
        pattern: &Pattern,
        project: Option<&str>,
        category: Option<&str>,
    ) -> Result<Record> {
        let home = asker.access.writes()?;
        let by = asker.author(&format!("{}\n{}", pattern.title, pattern.description), self.clock.now());
        let write = async |db: Db<'_>| {
            let view = View::open_to_write(db, asker).await?;
            let project = self.named_or_current(&view, project).await?;
            let session = self.current_session(&view).await?;
            let filing = Filing { project, session, category: category.map(str::to_owned), ..Filing::default() };
            view.record(self.put_pattern(db, home, &by, pattern, &filing).await?).await
        };
        self.store.write(Lock::LookedUp, write).await
    }

    pub async fn pattern_filter(
        &self,
        asker: &Asker<'_>,
        project: Option<&str>,
        category: Option<&str>,
    ) -> Result<PatternFilter> {
        let read = async |db: Db<'_>| {
            let view = View::open(db, asker).await?;
            match self.named_or_current(&view, project).await? {
                Some(slug) => ProjectRecords::of(db, &view.scopes, &slug).await.map(Some),
                None => Ok(None),
            }
        };
        Ok(PatternFilter { records: self.store.read(read).await?, category: category.map(str::to_lowercase) })
    }

    /// Newest first.
    pub async fn patterns(&self, asker: &Asker<'_>, filter: &PatternFilter, limit: usize) -> Result<Vec<Record>> {
        let read = async |db: Db<'_>| {
            let view = View::open(db, asker).await?;
            view.records(view.all(view.selection(Sort::Patterns), &|memory| filter.has(memory)).await?, limit).await
        };
        self.store.read(read).await
    }

    pub async fn adopt_pattern(&self, asker: &Asker<'_>, id: &str, project: &str) -> Result<Record> {
        asker.access.writes()?;
        let write = async |db: Db<'_>| {
            let view = View::open_to_write(db, asker).await?;
            let Item::Memory(pattern @ Memory { kind: Kind::Pattern, .. }) = view.item(id).await? else {
                return Err(Error::no_such("pattern", id));
            };
            let project = self.registered_project(&view, project).await?;
            self.put_tie(db, Id::Memory(pattern.id), ADOPTED_BY, &project, None).await?;
            view.record(pattern).await
        };
        self.store.write(Lock::LookedUp, write).await
    }

    /// The patterns that a project may use and does not yet, best first.
    pub async fn suggest_patterns(&self, asker: &Asker<'_>, project: &str, limit: usize) -> Result<Suggestions> {
        let read = async |db: Db<'_>| {
            let view = View::open(db, asker).await?;
            let project = self.find_project(&view, project).await?;
            let (own, mut related) = (ProjectRecords::of(db, &view.scopes, &project.name).await?, Vec::new());
            for relationship in relationships(db, &project).await? {
                related.push(ProjectRecords::of(db, &view.scopes, &relationship.other.name).await?);
            }
            let unused = |memory: &Memory| own.covers(memory) && !own.owns(memory);
            let mut found = view.all(view.selection(Sort::Patterns), &unused).await?;
            let ids: Vec<Id> = found.iter().map(|memory| Id::Memory(memory.id)).collect();
            rank(&mut found, &project, &related, &db.ties_from(&view.scopes, &ids).await?);
            Ok(Suggestions { slug: project.name, patterns: view.records(found, limit).await? })
        };
        self.store.read(read).await
    }

    pub async fn shared_patterns(&self, asker: &Asker<'_>, a: &str, b: &str) -> Result<SharedPatterns> {
        let read = async |db: Db<'_>| {
            let view = View::open(db, asker).await?;
            let (a, b) = (self.find_project(&view, a).await?.name, self.find_project(&view, b).await?.name);
            let (of_a, of_b) =
                (ProjectRecords::of(db, &view.scopes, &a).await?, ProjectRecords::of(db, &view.scopes, &b).await?);
            let in_both = |memory: &Memory| of_a.owns(memory) && of_b.owns(memory);
            let shared = view.all(view.selection(Sort::Patterns), &in_both).await?;
            Ok(SharedPatterns { slugs: [a, b], patterns: view.records(shared, usize::MAX).await? })
        };
        self.store.read(read).await
    }
}
