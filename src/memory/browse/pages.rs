//! Memories, messages and conflicts, newest first and a page at a time.

use super::{Browse, scopes::Scopes};
use crate::{
    Result,
    memory::facts::conflicts::Conflict,
    model::{
        id::Id,
        records::{
            memory::{Memory, Status},
            message::Message,
        },
        scope::ScopeId,
    },
    store::Db,
};
use language::claim::Kind;

const PAST: &[Status] = &[Status::Superseded, Status::Rejected, Status::Merged, Status::Expired, Status::Revised];

/// Which page is wanted.
#[derive(Clone, Copy)]
pub struct Paging {
    /// Only rows with a lower id.
    pub before: Option<i64>,
    pub size: usize,
}

pub struct Paged<T> {
    pub rows: Vec<T>,
    /// The last row's id, if there are older ones.
    pub next: Option<Id>,
}

impl Paging {
    /// The extra row tells whether there is a next page.
    fn limit(self) -> usize {
        self.size + 1
    }

    fn cut<T>(self, mut rows: Vec<T>, id: fn(&T) -> Id) -> Paged<T> {
        let more = rows.len() > self.size;
        rows.truncate(self.size);
        Paged { next: rows.last().filter(|_| more).map(id), rows }
    }
}

pub struct KindCount {
    pub kind: Kind,
    pub count: i64,
}

pub struct Memories {
    pub page: Paged<Memory>,
    /// Of every kind, whichever is listed.
    pub kinds: Vec<KindCount>,
}

pub(super) async fn count_kinds(db: Db<'_>, scopes: &[ScopeId], statuses: &[Status]) -> Result<Vec<KindCount>> {
    Ok(db.count_kinds(scopes, statuses).await?.into_iter().map(|(kind, count)| KindCount { kind, count }).collect())
}

impl Browse {
    /// The current memories, or with `past` those that no longer hold.
    pub async fn memories(&self, scopes: &Scopes, kind: Option<Kind>, past: bool, paging: Paging) -> Result<Memories> {
        let (scopes, statuses) = (scopes.shown(), if past { PAST } else { &[Status::Active] });
        let read = async |db: Db<'_>| {
            let rows = db.page_of_memories(&scopes, statuses, kind, paging.before, paging.limit()).await?;
            let kinds = count_kinds(db, &scopes, statuses).await?;
            Ok(Memories { page: paging.cut(rows, |memory| Id::Memory(memory.id)), kinds })
        };
        self.store.read(read).await
    }

    pub async fn messages(&self, scopes: &Scopes, paging: Paging) -> Result<Paged<Message>> {
        let read = async |db: Db<'_>| db.page_of_messages(&scopes.shown(), paging.before, paging.limit()).await;
        Ok(paging.cut(self.store.read(read).await?, |message| Id::Message(message.id)))
    }

    pub async fn conflicts(&self, scopes: &Scopes, paging: Paging) -> Result<Paged<Conflict>> {
        let read = async |db: Db<'_>| {
            let (scopes, mut conflicts) = (scopes.shown(), Vec::new());
            for doubted in db.page_of_memories(&scopes, &[Status::Pending], None, paging.before, paging.limit()).await?
            {
                conflicts.push(Conflict::of(db, doubted).await?);
            }
            Ok(conflicts)
        };
        Ok(paging.cut(self.store.read(read).await?, |conflict| Id::Memory(conflict.doubted.id)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_page_has_a_next_one_only_if_a_row_was_left_over() {
        let paging = Paging { before: None, size: 2 };
        for (read, kept, next) in [
            (vec![], vec![], None),
            (vec![9], vec![9], None),
            (vec![9, 7], vec![9, 7], None),
            (vec![9, 7, 4], vec![9, 7], Some(7)),
        ] {
            let page = paging.cut(read, |row| Id::Memory(*row));
            assert_eq!((page.rows, page.next.and_then(Id::memory)), (kept, next));
        }
    }
}
