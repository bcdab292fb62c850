//! Forgetting what a person names, or first showing them what that would take.

use super::{
    Curate,
    about::Subject,
    choice::{Candidates, Choice},
    parts,
    stretch::{self, Bounds},
};
use crate::{
    Error, Result,
    memory::{
        forget::{Erasure, Reach},
        recall::Query,
    },
    model::{
        id::{self, Id},
        limits,
        scope::{Access, ScopeId},
    },
    store::{Db, Lock},
};

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Consent {
    /// To one thing and its copies.
    #[default]
    One,
    /// To any number of ids and their copies.
    Listed,
    /// To whatever it takes.
    All,
    /// To nothing: it is a dry run.
    None,
}

impl Consent {
    pub fn given(self, confirmed: bool, dry_run: bool) -> Self {
        match (confirmed, dry_run) {
            (_, true) => Self::None,
            (true, _) => Self::All,
            _ => self,
        }
    }
}

/// What is to be forgotten. `about`, `conversation` and `period` narrow one another.
#[derive(Clone, Default)]
pub struct Wish<'a> {
    pub ids: Vec<&'a str>,
    /// Words to find one thing by. Beside an id, they say which of its sentences.
    pub words: Option<&'a str>,
    pub about: Option<&'a str>,
    pub conversation: Option<&'a str>,
    pub period: Option<&'a str>,
    pub consent: Consent,
    /// The host's key for the chat that asks, and the id there of the message that does.
    pub chat: Option<&'a str>,
    pub prompt_id: Option<&'a String>,
}

impl Wish<'_> {
    pub fn is_empty(&self) -> bool {
        self.ids.is_empty() && self.words.is_none() && !self.is_broad()
    }

    fn is_broad(&self) -> bool {
        self.about.or(self.conversation).or(self.period).is_some()
    }
}

#[derive(Default)]
pub struct Report {
    /// What was named by an id or by words, and the words of it that go.
    pub named: Vec<(Id, String)>,
    pub erasures: Vec<Erasure>,
    /// Those that stay, of which only the shared copy was named.
    pub originals: Vec<Id>,
    /// If not, it is a preview.
    pub is_erased: bool,
}

pub enum Outcome {
    Found(Report),
    /// The words fit no one thing, and nothing was erased. There may be no candidate at all.
    Unclear(Candidates),
}

/// The reach in each of a caller's scopes.
struct Reaches<'a> {
    db: Db<'a>,
    scopes: Vec<ScopeId>,
    all: Vec<Reach<'a>>,
    /// An entity is among what was named.
    is_broad: bool,
    originals: Vec<Id>,
}

impl<'a> Reaches<'a> {
    fn of(&mut self, scope: ScopeId) -> &mut Reach<'a> {
        let place = self.all.iter().position(|reach| reach.erasure.scope == scope).unwrap_or(self.all.len());
        self.all.extend((place == self.all.len()).then(|| Reach::new(self.db, scope)));
        &mut self.all[place]
    }

    /// `is_given` says that the person gave the id, and not words that led to it.
    async fn id(&mut self, text: &str, words: Option<&str>, is_given: bool) -> Result<(Id, Option<String>)> {
        let (db, scopes) = (self.db, self.scopes.clone());
        if let Some(id @ Id::Node(row)) = db.read_id(&scopes, text).await? {
            for &scope in &scopes {
                if let Some(node) = db.nodes(scope, &[row]).await?.pop() {
                    let name = node.name.clone();
                    Subject::of_node(db, node).await?.take(db, self.of(scope), None).await?;
                    self.is_broad = true;
                    return Ok((id, Some(name)));
                }
            }
        }
        let named = db.item(&scopes, text).await?;
        let original = db.original(&scopes, named.clone()).await?;
        // A copy's id is no leave to erase its original. Some of its words are the original's too.
        let is_whole = is_given && words.is_none() && parts::named(db, &named, text).await?.is_none();
        self.originals.extend(Some(original.id()).filter(|id| is_whole && *id != named.id()));
        let item = if is_whole { named } else { original };
        let reach = self.of(item.scope());
        reach.with_history = is_given && item.memory().is_some();
        match (parts::named(db, &item, text).await?, words) {
            (Some(bytes), _) => reach.clauses(&item, &[bytes]).await?,
            (None, Some(words)) => reach.described(&item, words).await?,
            (None, None) => reach.item(&item).await?,
        }
        Ok((item.id(), None))
    }
}

impl Curate {
    async fn plan(&self, db: Db<'_>, accesses: &[Access], wish: &Wish<'_>, is_given: bool) -> Result<Report> {
        let (mut reaches, mut named) =
            (Reaches { db, scopes: Vec::new(), all: Vec::new(), is_broad: false, originals: Vec::new() }, Vec::new());
        for access in accesses {
            reaches.scopes.extend(db.find_scopes(&access.edits()?).await?);
        }
        for id in &wish.ids {
            named.push(reaches.id(id, wish.words, is_given).await?);
        }
        if wish.is_broad() {
            let bounds =
                Bounds::read(wish.conversation, wish.period, wish.chat, self.clock.now(), &self.settings.zone)?;
            let homes = db.find_scopes(&Vec::from_iter(accesses.iter().flat_map(Access::own))).await?;
            for (scope, within) in bounds.in_each(db, &homes).await? {
                match (wish.about.or(wish.words), within) {
                    (Some(about), within) => {
                        Subject::named(db, scope, about)
                            .await?
                            .ok_or_else(|| Error::input("name a person, or give a word of the topic"))?
                            .take(db, reaches.of(scope), within.as_ref())
                            .await?
                    }
                    (None, Some(within)) => stretch::take(db, reaches.of(scope), &within).await?,
                    (None, None) => {}
                }
            }
        }
        let request = Vec::from_iter(wish.chat.zip(wish.prompt_id).map(|(chat, prompt)| id::digest(chat, prompt)));
        let request = Vec::from_iter(db.message_ids(&reaches.scopes, &request).await?.into_iter().map(Id::Message));
        let mut erasures = Vec::new();
        for mut reach in reaches.all {
            db.items(&[reach.erasure.scope], &request).await?.iter().for_each(|request| reach.request(request));
            let mut erasure = reach.finish().await?;
            erasure.takes_more |= reaches.is_broad && !erasure.parts.is_empty();
            erasures.push(erasure);
        }
        if reaches.is_broad && erasures.iter().any(|erasure| erasure.takes_more) {
            accesses.iter().try_for_each(Access::require_owner_in_groups)?;
        }
        let words = |id: Id| erasures.iter().find_map(|erasure| erasure.parts.get(&id)).map(|part| part.text());
        let named = named.into_iter().map(|(id, name)| (id, name.or_else(|| words(id)).unwrap_or_default())).collect();
        reaches.originals.retain(|id| erasures.iter().all(|erasure| !erasure.takes_all_of(*id)));
        Ok(Report { named, erasures, originals: reaches.originals, is_erased: false })
    }

    async fn forget_named(&self, accesses: &[Access], wish: &Wish<'_>, is_given: bool) -> Result<Report> {
        let is_many = wish.is_broad() || (wish.ids.len() > 1 && wish.consent == Consent::One);
        if wish.consent == Consent::None || (is_many && wish.consent != Consent::All) {
            return self.store.read_at_length(async |db| self.plan(db, accesses, wish, is_given).await).await;
        }
        // The record of a turn quotes what it was given.
        self.recall.write_turns().await?;
        let write = async |db: Db<'_>| {
            self.forget.catch_up(db).await?;
            let report = self.plan(db, accesses, wish, is_given).await?;
            if report.is_empty()
                || (wish.consent != Consent::All && report.erasures.iter().any(|erasure| erasure.takes_more))
            {
                return Ok(report);
            }
            self.forget.carry_out(db, &report.erasures).await?;
            for erasure in &report.erasures {
                self.forget.keep_in_mind(db, erasure).await?;
            }
            Ok(Report { is_erased: true, ..report })
        };
        self.store.write(Lock::LookedUp, write).await
    }

    /// Erases in one step, or says what it would erase. `accesses` are one caller's.
    pub async fn forget(&self, accesses: &[Access], wish: &Wish<'_>) -> Result<Outcome> {
        limits::IDS.check(wish.ids.len())?;
        for text in [wish.words, wish.about, wish.conversation, wish.period].into_iter().flatten() {
            limits::QUERY.check(text.len())?;
        }
        accesses.iter().try_for_each(|access| access.writes().map(drop))?;
        if wish.is_broad() {
            if !wish.ids.is_empty() {
                return Err(Error::input("give either ids, or a person, topic, conversation or period"));
            }
            accesses.iter().try_for_each(Access::require_owner_in_groups)?;
        }
        let Some(words) = wish.words.filter(|_| wish.ids.is_empty() && !wish.is_broad()) else {
            let words = self.narrowing_words(accesses, wish).await?;
            // An id stands for a fact as it is shown: with the values that it had before.
            return self
                .forget_named(accesses, &Wish { words, ..wish.clone() }, !wish.is_broad())
                .await
                .map(Outcome::Found);
        };
        let in_context = wish.prompt_id.map_or(&[][..], std::slice::from_ref);
        let query = |access| Query { session: wish.chat, in_context, ..Query::new(words, access, self.clock.now(), 0) };
        let is_name = self.names_person(accesses, words).await?;
        match self.choose(accesses.iter().map(query), is_name).await? {
            Choice::One(id) => {
                let wish = Wish { ids: vec![&id], ..wish.clone() };
                self.forget_named(accesses, &wish, false).await.map(Outcome::Found)
            }
            Choice::Among(_) if is_name => {
                let wish = Wish { words: None, about: Some(words), ..wish.clone() };
                self.forget_named(accesses, &wish, false).await.map(Outcome::Found)
            }
            Choice::Among(candidates) => Ok(Outcome::Unclear(candidates)),
        }
    }

    /// Whether `words` are only the name of somebody whom the caller may have forgotten altogether.
    async fn names_person(&self, accesses: &[Access], words: &str) -> Result<bool> {
        let homes = accesses.iter().filter(|access| access.require_owner_in_groups().is_ok()).flat_map(Access::own);
        let homes = Vec::from_iter(homes);
        let read = async |db: Db<'_>| {
            for scope in db.find_scopes(&homes).await? {
                if Subject::named(db, scope, words).await?.is_some_and(|subject| subject.is_person()) {
                    return Ok(true);
                }
            }
            Ok(false)
        };
        self.store.read(read).await
    }

    /// An id wins over words that fit no sentence of its item.
    async fn narrowing_words<'a>(&self, accesses: &[Access], wish: &Wish<'a>) -> Result<Option<&'a str>> {
        let ([id], [access], Some(words)) = (&wish.ids[..], accesses, wish.words) else {
            return Ok(wish.words.filter(|_| wish.ids.is_empty()));
        };
        let read = async |db: Db<'_>| {
            let scopes = db.find_scopes(&access.edits()?).await?;
            db.items(&scopes, db.read_id(&scopes, id).await?.as_slice()).await
        };
        let fits = self.store.read(read).await?.iter().any(|item| parts::touch(item.text(), words));
        Ok(fits.then_some(words))
    }

    /// As [`Self::forget`], where what was typed is ids, or else words. Some words, such as "backpack", read as an id.
    pub async fn forget_typed(&self, accesses: &[Access], typed: &str, wish: Wish<'_>) -> Result<Outcome> {
        let ids = Vec::from_iter(typed.split([' ', ',', '\n']).filter(|id| !id.is_empty()));
        let known = async |db: Db<'_>| {
            let (mut scopes, mut count) = (Vec::new(), 0);
            for access in accesses {
                scopes.extend(db.find_scopes(&access.edits()?).await?);
            }
            for id in ids.iter().take(limits::IDS.most) {
                match db.read_id(&scopes, id).await? {
                    Some(Id::Node(row)) => {
                        for &scope in &scopes {
                            count += db.nodes(scope, &[row]).await?.len();
                        }
                    }
                    id => count += db.items(&scopes, id.as_slice()).await?.len(),
                }
            }
            Ok(count)
        };
        let wish = match self.store.read(known).await? {
            0 => Wish { words: Some(typed).filter(|typed| !typed.is_empty()), ..wish },
            _ => Wish { ids, ..wish },
        };
        self.forget(accesses, &wish).await
    }
}

impl Report {
    pub fn is_empty(&self) -> bool {
        self.erasures.iter().all(Erasure::is_empty)
    }
}
