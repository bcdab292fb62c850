//! What the assistant believes of one person, in short.

use super::{Browse, pages::Paging};
use crate::{
    Result,
    memory::{facts::confirming, recall::profile},
    model::{
        records::memory::{Memory, Status},
        scope::{Access, Scope},
        time::ALWAYS,
    },
    store::Db,
};

const PINNED: usize = 20;
const LATELY: usize = 7;
/// Of a group, so many members and so many of their facts are shown.
const MEMBERS: usize = 20;

#[derive(Default)]
pub struct Person {
    /// What is pinned, and then the profile.
    pub opening: Vec<Memory>,
    /// The current memories that were said last.
    pub lately: Vec<Memory>,
    /// The facts that they have yet to confirm.
    pub unconfirmed: Vec<Memory>,
}

impl Browse {
    /// Of a group, it has the profiles of the members.
    pub async fn person(&self, scope: &Scope) -> Result<Person> {
        let (access, now) = (Access::over(scope.clone()), self.clock.now());
        let read = async |db: Db<'_>| {
            let Some(home) = db.find_scope(scope).await? else { return Ok(Person::default()) };
            let scopes = db.find_scopes(&access.reads()).await?;
            let mut profile = match scope.is_group() {
                true => db.standing_memories(&[home], &db.standing_people(home, MEMBERS).await?, now, MEMBERS).await?,
                false => profile::read(db, &access, &scopes, now, &self.settings.zone).await?,
            };
            let pinned = db.pinned_memories(&scopes, now, PINNED).await?;
            profile.retain(|fact| pinned.iter().all(|other| other.id != fact.id));
            let own = Paging::first(LATELY).sieve(vec![home], ALWAYS);
            Ok(Person {
                opening: [pinned, profile].concat(),
                lately: db.latest_memories(&own, &[Status::Active], None, LATELY).await?,
                unconfirmed: confirming::unconfirmed(db, &[home]).await?,
            })
        };
        self.store.read(read).await
    }
}
