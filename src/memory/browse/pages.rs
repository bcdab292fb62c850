//! Memories, messages and conflicts, filtered, latest first and a page at a time.

use super::{Browse, entities::Subject, scopes::Scopes};
pub use crate::store::paging::Cursor;
use crate::{
    Result,
    memory::facts::conflicts::Conflict,
    model::{
        ports::Millis,
        records::{
            item::Item,
            memory::{Memory, Status},
            selection::Selection,
        },
        scope::ScopeId,
        sorting::sort_by_key,
        time::ALWAYS,
    },
    store::{
        Db,
        paging::{Among, Sieve},
        postings::Shelf,
    },
};
use futures_util::future::try_join_all;
use language::{claim::Kind, terms::terms};
use std::{cmp::Reverse, ops::Range};

const PAST: &[Status] = &[Status::Superseded, Status::Rejected, Status::Merged, Status::Expired, Status::Revised];
/// The most words of a filter that count.
const WORDS: usize = 16;
/// How many characters of a listed message are read.
const OPENING: usize = 1_000;

#[derive(Clone, Copy, PartialEq)]
pub enum Listed {
    Current,
    /// The memories that no longer hold.
    Past,
    Messages,
}

impl Listed {
    /// If fewer rows than this can fit a filter, they are read and sorted. If more, the latest are tried in turn until
    /// `wanted` fit. In a large store the two take about as long here.
    fn few(self, wanted: usize) -> usize {
        wanted * if self == Self::Messages { 24 } else { 8 }
    }
}

#[derive(Clone)]
pub struct Filter<'a> {
    pub listed: Listed,
    pub words: &'a str,
    pub kind: Option<Kind>,
    pub period: Range<Millis>,
    pub about: Option<Subject>,
}

impl Filter<'_> {
    pub fn all(listed: Listed) -> Self {
        Self { listed, words: "", kind: None, period: ALWAYS, about: None }
    }
}

/// Which page is wanted.
#[derive(Clone, Copy)]
pub struct Paging {
    pub after: Option<Cursor>,
    pub size: usize,
}

pub struct Paged<T> {
    pub rows: Vec<T>,
    /// The place of the last row, if there are earlier ones.
    pub next: Option<Cursor>,
}

impl Paging {
    pub fn first(size: usize) -> Self {
        Self { after: None, size }
    }

    /// The extra row tells whether there is a next page.
    pub(super) fn limit(self) -> usize {
        self.size + 1
    }

    pub(super) fn cut<T>(self, mut rows: Vec<T>, place: fn(&T) -> Cursor) -> Paged<T> {
        let more = rows.len() > self.size;
        rows.truncate(self.size);
        Paged { next: rows.last().filter(|_| more).map(place), rows }
    }

    pub(super) fn sieve(self, scopes: Vec<ScopeId>, period: Range<Millis>) -> Sieve {
        let (terms, letters, nodes) = Default::default();
        Sieve {
            among: Among::Scopes(scopes.clone()),
            scopes,
            period,
            after: self.after,
            terms,
            letters,
            nodes,
            project: None,
        }
    }
}

pub fn place_of(item: &Item) -> Cursor {
    Cursor { at: item.time(), row: item.id().packed() >> 2 }
}

async fn narrow_to(db: Db<'_>, sieve: &mut Sieve, about: &Subject, listed: Listed, few: usize) -> Result<()> {
    let (scope, of_messages) = (about.node.scope, listed == Listed::Messages);
    (sieve.scopes, sieve.nodes, sieve.project) = (vec![scope], about.ids.clone(), about.project.clone());
    let mut rows = db.rows_naming(scope, &about.ids, of_messages, few).await?;
    if let Some(project) = about.project.as_deref().filter(|_| !of_messages) {
        let filed = Selection { project: Some(project), history: true, ..Selection::default() };
        rows.extend(db.selected(&[scope], filed, few, 0).await?.iter().map(|memory| memory.id));
    }
    sieve.among = if rows.len() < few { Among::Rows(rows) } else { Among::Scopes(vec![scope]) };
    Ok(())
}

/// The sieves that together let through what has `words`: one for the scopes in which they are rare, and one for the
/// others. The index has no earlier wordings and no parts of words, so memories, which are few, may be read instead.
async fn narrowed_by(db: Db<'_>, sieve: Sieve, words: &str, listed: Listed, few: usize) -> Result<Vec<Sieve>> {
    let terms = Vec::from_iter(terms(words).into_iter().take(WORDS));
    let by_letters =
        Sieve { letters: words.split_whitespace().take(WORDS).map(str::to_owned).collect(), ..sieve.clone() };
    if terms.is_empty() || listed == Listed::Past {
        return Ok(vec![by_letters]);
    }
    let shelf = if listed == Listed::Messages { Shelf::Messages } else { Shelf::Memories };
    let of_each = try_join_all(sieve.scopes.iter().map(|&scope| db.postings(scope, shelf, &terms, few))).await?;
    let (mut rare, mut common) = (Vec::new(), Vec::new());
    for (scope, passages) in sieve.scopes.iter().zip(of_each) {
        if passages.len() < few { rare.extend(passages) } else { common.push(*scope) }
    }
    if rare.is_empty() && common.is_empty() && listed == Listed::Current {
        return Ok(vec![by_letters]);
    }
    let rows = Among::Rows(db.rows_of_passages(&rare).await?);
    Ok(vec![Sieve { among: rows, ..sieve.clone() }, Sieve { among: Among::Scopes(common), terms, ..sieve }])
}

async fn latest(db: Db<'_>, sieve: &Sieve, filter: &Filter<'_>, limit: usize) -> Result<Vec<Item>> {
    let statuses = match filter.listed {
        Listed::Messages => {
            return Ok(db.latest_messages(sieve, OPENING, limit).await?.into_iter().map(Item::Message).collect());
        }
        Listed::Current => &[Status::Active],
        Listed::Past => PAST,
    };
    Ok(db.latest_memories(sieve, statuses, filter.kind, limit).await?.into_iter().map(Item::Memory).collect())
}

impl Browse {
    pub async fn items(&self, scopes: &Scopes, filter: &Filter<'_>, paging: Paging) -> Result<Paged<Item>> {
        let few = filter.listed.few(paging.size);
        let read = async |db: Db<'_>| {
            let (mut sieve, mut items) = (paging.sieve(scopes.shown(), filter.period.clone()), Vec::new());
            if let Some(about) = &filter.about {
                narrow_to(db, &mut sieve, about, filter.listed, few).await?;
            }
            for sieve in narrowed_by(db, sieve, filter.words, filter.listed, few).await? {
                items.extend(latest(db, &sieve, filter, paging.limit()).await?);
            }
            sort_by_key(&mut items, |item| Reverse((item.time(), item.id())));
            Ok(items)
        };
        Ok(paging.cut(self.store.read(read).await?, place_of))
    }

    pub async fn conflicts(&self, scopes: &Scopes, paging: Paging) -> Result<Paged<Conflict>> {
        let read = async |db: Db<'_>| {
            let sieve = paging.sieve(scopes.shown(), ALWAYS);
            let doubted = db.latest_memories(&sieve, &[Status::Pending], None, paging.limit()).await?;
            let Paged { rows, next } = paging.cut(doubted, |it: &Memory| Cursor { at: it.last_seen, row: it.id });
            Ok(Paged { rows: Conflict::of_each(db, &rows).await?, next })
        };
        self.store.read(read).await
    }

    /// The rows of the memories among `items` that every chat can recall.
    pub async fn shared_among(&self, items: impl Iterator<Item = &Item>) -> Result<Vec<i64>> {
        let rows = Vec::from_iter(items.filter_map(|item| item.id().memory()));
        if rows.is_empty() { Ok(rows) } else { self.store.read(async |db| db.shared_among(&rows).await).await }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_page_has_a_next_one_only_if_a_row_was_left_over() {
        let paging = Paging::first(2);
        for (read, kept, next) in [
            (vec![], vec![], None),
            (vec![9], vec![9], None),
            (vec![9, 7], vec![9, 7], None),
            (vec![9, 7, 4], vec![9, 7], Some(7)),
        ] {
            let page = paging.cut(read, |row| Cursor { at: 0, row: *row });
            assert_eq!((page.rows, page.next.map(|next| next.row)), (kept, next));
        }
    }
}
