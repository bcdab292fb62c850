//! One search from end to end, whether somebody asked for it or a prompt may need it.

use super::{
    Hit, Query, Recall,
    chance::Weighed,
    corrections,
    intent::{self, Intent, Occasion},
    outdated, profile,
    sources::add_sources,
};
use crate::{
    Result,
    memory::index::vectors::Probe,
    model::{
        ports::Millis,
        scope::ScopeId,
        time::{self, SECOND},
    },
    store::Db,
};
use language::{
    requests::{self, Wanted},
    terms::{Term, tokens},
};
use std::collections::HashSet;

/// How long an explicit search waits for its query's vector.
pub(super) const LONGEST_WAIT: Millis = 2 * SECOND;
/// A hit with a smaller chance is not listed, unless it has a word of the query.
const LEAST_CHANCE: f64 = 0.001;

/// The owner finds both a memory and its shared copy, which is the younger row.
pub fn drop_shared_copies(hits: &mut Vec<Hit>) {
    let memories = hits.iter().filter_map(|hit| hit.item.memory());
    let copies: Vec<i64> = memories
        .clone()
        .filter(|copy| memories.clone().any(|other| other.id < copy.id && other.fingerprint == copy.fingerprint))
        .map(|copy| copy.id)
        .collect();
    hits.retain(|hit| hit.item.memory().is_none_or(|memory| !copies.contains(&memory.id)));
}

/// What the caller said last in this chat, before the query.
async fn previous_prompt(db: Db<'_>, query: &Query<'_>) -> Result<Option<String>> {
    let (Some(key), Some(home)) = (query.session, query.access.home()) else { return Ok(None) };
    let Some(scope) = db.find_scope(home).await? else { return Ok(None) };
    let Some(session) = db.last_session(scope, key).await? else { return Ok(None) };
    let end = db.next_turn(scope, session.id).await?;
    let mut said = db.turns(scope, session.id, end - 4..end).await?.into_iter().rev();
    let previous = said.find(|message| message.is_own() && *message.text != *query.text);
    Ok(previous.map(|message| language::text::clip(&message.text, 300)))
}

/// What must be read before a query can be understood.
pub struct Setting {
    pub scopes: Vec<ScopeId>,
    /// The terms of the query that name somebody who has spoken there.
    pub speakers: HashSet<Term>,
    /// The prompt before it, if it leans on that.
    pub previous: Option<String>,
}

impl Recall {
    pub(super) async fn setting(&self, query: &Query<'_>) -> Result<Setting> {
        let read = async |db: Db<'_>| {
            let scopes = db.find_scopes(&query.access.reads()).await?;
            let speakers = db.speakers_among(&scopes, tokens(query.text).iter().map(|token| token.term)).await?;
            let previous = if intent::is_follow_up(query.text) { previous_prompt(db, query).await? } else { None };
            Ok(Setting { scopes, speakers, previous })
        };
        self.store.read(read).await
    }

    pub(super) fn intent(&self, text: &str, occasion: Occasion, query: &Query<'_>, setting: &Setting) -> Intent {
        let Setting { speakers, previous, .. } = setting;
        let mut intent = Intent::read(text, occasion, previous.as_deref(), speakers, query.now, &self.settings.zone);
        intent.periods.extend(query.during.cloned());
        intent
    }

    /// The query's vector, if it can be had by `deadline`.
    pub(super) async fn probe(
        &self,
        query: &Query<'_>,
        scopes: &[ScopeId],
        intent: &Intent,
        deadline: Millis,
    ) -> Result<Option<Probe>> {
        let is_wanted = query.by_meaning && intent.has_subject() && !scopes.is_empty();
        if is_wanted { self.vectors.probe(&intent.meaning, scopes, deadline).await } else { Ok(None) }
    }

    /// The hits, each with its chance.
    pub(super) async fn weigh(
        &self,
        query: &Query<'_>,
        scopes: &[ScopeId],
        intent: &Intent,
        deadline: Millis,
    ) -> Result<Weighed> {
        if scopes.is_empty() || !(intent.has_subject() || query.during.is_some()) {
            return Ok(Weighed::default());
        }
        let probe = self.probe(query, scopes, intent, deadline).await?;
        let read = async |db: Db<'_>| match intent.is_search() {
            true => Ok(self.rank(db, scopes, query, intent, probe.as_ref()).await?.weigh()),
            false => self.rank_for_project(db, scopes, query, intent, probe.as_ref()).await,
        };
        self.store.read(read).await
    }

    /// Puts what holds now before what it has replaced or corrected.
    pub(super) async fn up_to_date(db: Db<'_>, hits: Vec<Hit>, query: &Query<'_>, intent: &Intent) -> Result<Vec<Hit>> {
        let mut hits = outdated::complete(db, hits, intent, !intent.is_search()).await?;
        hits.retain(|hit| (query.filter)(&hit.item));
        drop_shared_copies(&mut hits);
        if !intent.looks_back() {
            corrections::put_first(&mut hits);
        }
        hits.truncate(query.limit);
        add_sources(db, &mut hits).await.map(|()| hits)
    }

    /// What the query asks for outright: an item by its id, or the asker's profile.
    async fn asked_for(&self, db: Db<'_>, query: &Query<'_>, scopes: &[ScopeId]) -> Result<Vec<Hit>> {
        let zone = &self.settings.zone;
        let is_one_word = query.text.split_whitespace().count() == 1;
        let id = if is_one_word { db.read_id(scopes, query.text).await? } else { None };
        let items = db.items(scopes, id.as_slice()).await?.into_iter();
        let mut hits = Vec::from_iter(items.map(|item| Hit::opening(item.at(query.now), "has that id")));
        if requests::read(query.text, time::date(query.now, zone)).is_some_and(|it| it.wanted == Wanted::Profile) {
            hits.extend(profile::hits(db, query, scopes, zone).await?);
        }
        let own_sessions = if hits.is_empty() { Vec::new() } else { db.own_sessions(scopes, query.session).await? };
        hits.retain(|hit| (query.filter)(&hit.item) && hit.item.is_seen_from(&own_sessions));
        hits.truncate(query.limit);
        add_sources(db, &mut hits).await.map(|()| hits)
    }

    /// Best first.
    pub async fn search(&self, query: &Query<'_>) -> Result<Vec<Hit>> {
        let setting = self.setting(query).await?;
        let asked_for = self.store.read(async |db| self.asked_for(db, query, &setting.scopes).await).await?;
        if !asked_for.is_empty() {
            return Ok(asked_for);
        }
        let intent = self.intent(query.text, Occasion::Search, query, &setting);
        let mut hits = self.weigh(query, &setting.scopes, &intent, self.clock.now() + LONGEST_WAIT).await?.hits;
        hits.retain(|hit| hit.score >= LEAST_CHANCE || hit.fit.coverage > 0.0);
        hits.truncate(query.limit + 10);
        let hits = self.store.read(async |db| Self::up_to_date(db, hits.clone(), query, &intent).await).await?;
        Ok(hits.into_iter().map(Hit::rounded).collect())
    }
}
