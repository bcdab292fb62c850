//! The only way out to a prompt: match, rank, budget, escape.

pub mod agenda;
mod answer;
pub mod block;
mod candidates;
mod compose;
mod confidence;
mod entities;
mod episodes;
mod fixes;
mod hit;
mod intent;
mod later;
mod matter;
mod origin;
mod outdated;
pub mod profile;
mod project;
mod rank;
mod reminder;
mod requested;
mod score;
mod signals;
mod situations;
mod tuning;
pub mod turns;

use super::{catalog::Catalog, facts::Facts, index::vectors::Vectors, remember::Remember, shared::Shared};
use crate::{
    Code, Result,
    config::settings::Settings,
    model::{
        envelope,
        id::{self, Id},
        ports::{Clock, Level, Log, Millis},
        records::{injection::Silence, item::Item, message::Role, selection::Selection},
        scope::{Access, Mode, ScopeId},
        time::{self, SECOND},
    },
    store::{Db, Store},
};
use answer::Answer;
use block::Block;
use compose::Composer;
pub use hit::Hit;
use intent::Intent;
use language::{reports, requests};
use language::{terms::tokens, text};
use std::{cell::RefCell, rc::Rc, sync::Once};
use tokio::sync::Mutex;
use turns::Turn;

#[derive(Clone, Copy)]
pub struct Query<'a> {
    pub text: &'a str,
    pub access: &'a Access,
    pub now: Millis,
    pub limit: usize,
    /// The host's key for the chat that asks.
    pub session: Option<&'a str>,
    /// The ids, in that chat, of messages that the model can see anyway.
    pub in_context: &'a [String],
    pub filter: &'a dyn Fn(&Item) -> bool,
    /// Rank only these memories, so that nothing else can crowd them out. `filter` still has the last word.
    pub among: Option<Selection<'a>>,
    pub by_meaning: bool,
}

impl<'a> Query<'a> {
    pub fn new(text: &'a str, access: &'a Access, now: Millis, limit: usize) -> Self {
        Self {
            text,
            access,
            now,
            limit,
            session: None,
            in_context: &[],
            filter: &|_| true,
            among: None,
            by_meaning: true,
        }
    }

    /// The rows of the messages that the model can see anyway.
    async fn in_view(&self, db: Db<'_>, scopes: &[ScopeId]) -> Result<Vec<i64>> {
        let key = self.session.unwrap_or_default();
        let digests: Vec<String> = self.in_context.iter().map(|source| id::digest(key, source)).collect();
        db.message_ids(scopes, &digests).await
    }
}

/// How many of a fact's messages a hit names.
const SOURCES: usize = 100;

async fn add_sources(db: Db<'_>, hits: &mut [Hit]) -> Result<()> {
    let scopes: Vec<_> = hits.iter().map(|hit| hit.item.scope()).collect();
    let memories: Vec<i64> = hits.iter().filter_map(|hit| hit.item.id().memory()).collect();
    let mut sources = if memories.is_empty() {
        Default::default()
    } else {
        db.latest_source_ids(&scopes, &memories, SOURCES).await?
    };
    for hit in hits {
        hit.sources = match &hit.item {
            Item::Message(message) => vec![message.source.clone()],
            Item::Memory(memory) => sources.remove(&Id::Memory(memory.id)).unwrap_or_default(),
        };
    }
    Ok(())
}

/// The owner finds both a memory and its shared copy, which is the younger row.
fn drop_shared_copies(hits: &mut Vec<Hit>) {
    let memories = hits.iter().filter_map(|hit| hit.item.memory());
    let copies: Vec<i64> = memories
        .clone()
        .filter(|copy| memories.clone().any(|other| other.id < copy.id && other.fingerprint == copy.fingerprint))
        .map(|copy| copy.id)
        .collect();
    hits.retain(|hit| hit.item.memory().is_none_or(|memory| !copies.contains(&memory.id)));
}

/// How long an explicit search waits for its query's vector.
const LONGEST_WAIT: Millis = 2 * SECOND;
/// The time that ranking itself may need once the query's vector is there, or given up on.
const RANKING: Millis = 100;

/// What the caller said last in this chat, before the query.
async fn previous_prompt(db: Db<'_>, query: &Query<'_>) -> Result<Option<String>> {
    let (Some(key), Some(home)) = (query.session, query.access.home()) else { return Ok(None) };
    let Some(scope) = db.find_scope(home).await? else { return Ok(None) };
    let Some(session) = db.last_session(scope, key).await? else { return Ok(None) };
    let end = db.next_turn(scope, session.id).await?;
    let mut said = db.turns(scope, session.id, end - 4..end).await?.into_iter().rev();
    let previous = said.find(|message| message.role == Role::User && *message.text != *query.text);
    Ok(previous.map(|message| language::text::clip(&message.text, 300)))
}

/// Searches, and writes the block for a prompt.
pub struct Recall {
    settings: Rc<Settings>,
    store: Rc<Store>,
    clock: Rc<dyn Clock>,
    log: Rc<dyn Log>,
    vectors: Rc<Vectors>,
    facts: Rc<Facts>,
    remember: Rc<Remember>,
    catalog: Rc<Catalog>,
    unwritten_turns: RefCell<Vec<Turn>>,
    writing_turns: Mutex<()>,
}

impl Recall {
    pub fn new(
        shared: &Shared,
        vectors: &Rc<Vectors>,
        facts: &Rc<Facts>,
        remember: &Rc<Remember>,
        catalog: &Rc<Catalog>,
    ) -> Self {
        Self {
            settings: shared.settings.clone(),
            store: shared.store.clone(),
            clock: shared.clock.clone(),
            log: shared.log.clone(),
            vectors: vectors.clone(),
            facts: facts.clone(),
            remember: remember.clone(),
            catalog: catalog.clone(),
            unwritten_turns: RefCell::default(),
            writing_turns: Mutex::default(),
        }
    }

    /// The scopes to search, and what to look for in them.
    async fn understand(&self, query: &Query<'_>) -> Result<(Vec<ScopeId>, Intent)> {
        let read = async |db: Db<'_>| {
            let scopes = db.find_scopes(&query.access.reads()).await?;
            let speakers = db.speakers_among(&scopes, tokens(query.text).iter().map(|token| token.term)).await?;
            let previous = if intent::is_follow_up(query.text) { previous_prompt(db, query).await? } else { None };
            Ok((scopes, Intent::read(query.text, previous.as_deref(), &speakers, query.now, &self.settings.zone)))
        };
        self.store.read(read).await
    }

    async fn find_hits(
        &self,
        query: &Query<'_>,
        scopes: &[ScopeId],
        intent: &Intent,
        deadline: Millis,
        as_of_now: bool,
    ) -> Result<Vec<Hit>> {
        if scopes.is_empty() || intent.meaning.trim().is_empty() {
            return Ok(Vec::new());
        }
        let probe = if query.by_meaning { self.vectors.probe(&intent.meaning, scopes, deadline).await? } else { None };
        let read = async |db: Db<'_>| {
            let ranked = match as_of_now {
                true => self.rank_for_project(db, scopes, query, intent, probe.as_ref()).await?,
                false => self.rank(db, scopes, query, intent, probe.as_ref(), false).await?,
            };
            let mut hits = outdated::complete(db, ranked, intent, as_of_now).await?;
            hits.retain(|hit| (query.filter)(&hit.item));
            drop_shared_copies(&mut hits);
            hits.truncate(query.limit);
            add_sources(db, &mut hits).await?;
            Ok(hits)
        };
        self.store.read(read).await
    }

    /// Builds the word tables and patterns that the first recall would otherwise spend its deadline on.
    pub fn warm_up(&self) {
        Intent::read("what did I say last week?", None, &Default::default(), self.clock.now(), &self.settings.zone);
        requests::read("what did I say last week?", time::date(self.clock.now(), &self.settings.zone));
    }

    /// Best first.
    pub async fn search(&self, query: &Query<'_>) -> Result<Vec<Hit>> {
        let (scopes, intent) = self.understand(query).await?;
        self.find_hits(query, &scopes, &intent, self.clock.now() + LONGEST_WAIT, false).await
    }

    /// The hits that are worth injecting, with what belongs beside them.
    async fn select(&self, db: Db<'_>, mut hits: Vec<Hit>, query: &Query<'_>, intent: &Intent) -> Result<Vec<Hit>> {
        let threshold = self.settings.config.recall_threshold;
        if reports::says_again(query.text) {
            fixes::favour(db, &mut hits, threshold).await?;
        }
        let (faint, firm): (Vec<_>, _) =
            hits.into_iter().filter(|hit| hit.score >= threshold).partition(|hit| hit.faint);
        let mut hits = later::complete(db, firm, query, intent).await?;
        if !hits.is_empty() {
            hits.extend(faint.into_iter().filter(|hit| hit.spare));
        }
        fixes::complete(db, hits, query).await
    }

    /// What to put before a prompt. It is due `recall.deadlineMs` after `asked_at`.
    async fn block(&self, query: Query<'_>, asked_at: Millis) -> Result<Block> {
        let config = &self.settings.config;
        let Some(home) = query.access.home().filter(|_| query.access.recalls()) else {
            return Ok(Block::default());
        };
        let limit = query.limit;
        // Some hits will be left out, as outdated or as said already.
        let query = Query { filter: &|item| !item.is_from_tool(), limit: limit + 10, ..query };
        // First of all: the turn's own write, which follows this request, clears the need for it.
        let reminders = self.store.read(async |db| reminder::reminders(db, &query, &self.settings.zone).await).await?;
        let zone = &self.settings.zone;
        let request = requests::read(query.text, time::date(query.now, zone));
        let answer = match &request {
            Some(request) => self.store.read(async |db| requested::answer(db, request, &query, zone).await).await?,
            None => Answer::default(),
        };
        let (scopes, intent) = self.understand(&query).await?;
        let deadline = asked_at + config.recall.deadline_ms - RANKING.min(config.recall.deadline_ms / 2);
        let mut hits = if intent.idle || answer.is_whole {
            Vec::new()
        } else {
            self.find_hits(&query, &scopes, &intent, deadline, true).await?
        };
        let silence = match (intent.idle, hits.is_empty()) {
            (true, _) => Silence::NotNeeded,
            (_, true) => Silence::NoMatch,
            _ => Silence::TooWeak,
        };
        if !hits.is_empty() {
            hits = self.store.read(async |db| self.select(db, hits.clone(), &query, &intent).await).await?;
        }
        let block = Composer::new(limit, config.recall.max_tokens, zone).compose(reminders, answer, hits);
        // Only a host goes on without the block.
        let late = self.settings.host.is_some() && self.clock.now() > asked_at + config.recall.deadline_ms;
        let given = if block.lines.is_empty() { Err(silence) } else { Ok(&block) };
        self.record_turn(home, &query, if late { Err(Silence::Late) } else { given });
        if let Some(session) = query.session {
            self.remember.note_recalled(home, session, &block.hits().map(|hit| hit.quote() + "\n").collect::<String>());
        }
        Ok(block)
    }

    /// The block for one of the host's turns, which also asks about the facts that await confirmation.
    pub async fn for_turn(&self, query: Query<'_>, asked_at: Millis) -> Result<Block> {
        let access = query.access;
        if !access.recalls() || (access.caller.mode == Mode::Person && envelope::is_host_prompt(query.text)) {
            return Ok(Block::default());
        }
        // Read first of all, as the turn's own write marks them as asked.
        let unasked = self.facts.next_questions(access).await?;
        let mut block = self.block(query, asked_at).await?;
        let entries = text::count(block.lines.len(), "entry", "entries");
        self.log.write(Level::Info, &format!("recall: {entries}, {} ms", self.clock.now() - query.now));
        block.ask_about(&unasked, self.settings.config.recall.max_tokens, &self.settings.zone);
        Ok(block)
    }

    /// The block for a caller of the library. While a server is slow or away, their turn goes on without one.
    pub async fn for_caller(&self, query: Query<'_>) -> Result<Block> {
        static WARM: Once = Once::new();
        WARM.call_once(|| self.warm_up());
        let block = self.block(query, self.clock.now());
        if !self.store.is_server() {
            return block.await;
        }
        match self.clock.within(self.settings.config.recall.deadline_ms, "the database", block).await {
            Err(error) if error.code == Code::Timeout => Ok(Block::default()),
            outcome => self.store.unless_away(outcome),
        }
    }
}
