//! From a query to its hits: gather, score, bring in the neighbours and what is linked, score again, load the winners.

use super::{
    Query, Recall,
    candidates::{self, Keywords},
    chance::Evidence,
    intent::Intent,
    linked, outdated,
    score::{self, Candidate},
    tuning::{ASSUMED_VECTORS, DEFAULT_MODEL_BASELINE, HIGHEST_BASELINE, REPEAT},
    winners::{WEIGHED, Winners},
};
use crate::{
    Result,
    memory::index::vectors::Probe,
    model::{id::Id, records::item::Item, scope::ScopeId},
    store::{
        Db,
        entries::{Entry, Place},
    },
};
use std::collections::{HashMap, HashSet};

/// How many passages each of keywords and vectors put forward, beyond the number of hits asked for.
const CANDIDATES: usize = 60;
/// How many of the best get their neighbours looked at.
const SEEDS: usize = 30;

/// The search under way.
struct Ranking<'a> {
    recall: &'a Recall,
    intent: &'a Intent,
    probe: Option<&'a Probe>,
    keywords: Keywords,
    /// The cosine of unrelated texts.
    baseline: f32,
    excluded: HashSet<Id>,
    candidates: Vec<Candidate>,
}

impl Ranking<'_> {
    async fn add(&mut self, db: Db<'_>, scopes: &[ScopeId], entries: Vec<Entry>) -> Result<()> {
        let passages: Vec<i64> = entries.iter().map(|entry| entry.passage.id).collect();
        let cosines = match self.probe {
            Some(probe) => self.recall.vectors.cosines(db, scopes, probe, &passages).await?,
            None => HashMap::new(),
        };
        let mut places: HashMap<Id, usize> = self.candidates.iter().enumerate().map(|(n, c)| (c.id(), n)).collect();
        for entry in entries.into_iter().filter(|entry| !self.excluded.contains(&entry.passage.item)) {
            let cosine = cosines.get(&entry.passage.id).copied();
            let candidate = Candidate::new(entry, cosine, &self.keywords);
            match *places.entry(candidate.id()).or_insert(self.candidates.len()) {
                known if known < self.candidates.len() => self.candidates[known].absorb(candidate),
                _ => self.candidates.push(candidate),
            }
        }
        Ok(())
    }

    fn score(&mut self) {
        score::score(&mut self.candidates, self.intent, &self.keywords, self.baseline);
    }

    /// Adds what stands next to the best candidates, and what names the same entities.
    async fn widen(&mut self, db: Db<'_>, scopes: &[ScopeId]) -> Result<()> {
        let (mut entries, mut links) = (db.entries_at(&self.neighbours()).await?, Vec::new());
        for &scope in scopes.iter().filter(|_| !self.intent.is_bare_search()) {
            links.extend(linked::links(db, scope, &self.candidates, self.intent).await?);
        }
        let known = self.candidates.iter().map(Candidate::id).chain(entries.iter().map(|entry| entry.passage.item));
        let known: HashSet<Id> = known.collect();
        let new = Vec::from_iter(links.iter().map(|link| link.item).filter(|item| !known.contains(item)));
        if !new.is_empty() {
            entries.extend(db.entries(scopes, &db.opening_passages(scopes, &new).await?).await?);
        }
        self.add(db, scopes, entries).await?;
        for candidate in &mut self.candidates {
            candidate.linked = links.iter().filter(|link| link.item == candidate.id()).map(|link| link.seed).collect();
        }
        Ok(())
    }

    /// The messages around the best candidates whose opening we do not have yet.
    fn neighbours(&self) -> Vec<(ScopeId, Place)> {
        let opened =
            self.candidates.iter().filter(|c| c.entry.passage.first_byte == 0 && !c.entry.passage.terms.is_inner());
        let mut seen: HashSet<Place> = opened.filter_map(|candidate| candidate.entry.place).collect();
        let seeds = self.candidates.iter().filter_map(|c| Some((c.entry.passage.scope, c.entry.place?))).take(SEEDS);
        let around = seeds
            .flat_map(|(scope, place)| (-2..=2).map(move |step| (scope, Place { turn: place.turn + step, ..place })));
        around.filter(|(_, place)| place.turn >= 0 && seen.insert(*place)).collect()
    }

    fn demote_repeats(&mut self, among: usize) {
        let mut kept: Vec<HashSet<_>> = Vec::new();
        for candidate in
            self.candidates.iter_mut().filter(|candidate| candidate.entry.place.is_some()).take(among.min(200))
        {
            let own: HashSet<_> = candidate.entry.passage.terms.words().iter().copied().collect();
            let repeats = |other: &HashSet<_>| {
                other.len() <= 2 * own.len() && 10 * own.intersection(other).count() > 9 * own.len()
            };
            if kept.iter().any(repeats) {
                candidate.score *= REPEAT;
            } else {
                kept.push(own);
            }
        }
        score::sort(&mut self.candidates);
    }

    /// The cosine that counts as no closeness at all.
    fn floor(&self) -> f32 {
        let is_calibrated = self.probe.is_some_and(|probe| probe.is_calibrated);
        if is_calibrated { (self.baseline - DEFAULT_MODEL_BASELINE).max(0.0) } else { self.baseline }
    }
}

impl Recall {
    pub(super) async fn rank(
        &self,
        db: Db<'_>,
        scopes: &[ScopeId],
        query: &Query<'_>,
        intent: &Intent,
        probe: Option<&Probe>,
    ) -> Result<Evidence> {
        let among: Option<HashSet<i64>> = match query.among {
            Some(which) => Some(db.selected_passages(scopes, which).await?.into_iter().collect()),
            None => None,
        };
        if among.as_ref().is_some_and(HashSet::is_empty) {
            return Ok(Evidence::default());
        }
        let in_view = query.in_view(db, scopes).await?;
        let mut excluded: HashSet<Id> = in_view.iter().copied().map(Id::Message).collect();
        excluded.extend(db.only_from(scopes, &in_view).await?);
        let wanted = query.limit.max(WEIGHED);
        let count = CANDIDATES + wanted + excluded.len().min(300);

        let mut keywords = candidates::by_keyword(db, scopes, intent, count, among.as_ref()).await?;
        let mut entries = db.entries(scopes, &keywords.passages).await?;
        let mut baseline = 0.0;
        if let Some(probe) = probe {
            let nearest = self.vectors.nearest(db, scopes, probe, count, among.as_ref()).await?;
            baseline = (nearest.mean * nearest.count as f32 / (nearest.count as f32 + ASSUMED_VECTORS))
                .clamp(0.0, HIGHEST_BASELINE);
            entries.extend(nearest.entries);
        }
        // Where nobody asked for the search, a match must stand out from the whole store.
        if let Some(among) = among.filter(|_| intent.is_search()) {
            keywords.size = among.len() as f32;
        }
        let mut ranking = Ranking { recall: self, intent, probe, keywords, baseline, excluded, candidates: Vec::new() };
        ranking.add(db, scopes, entries).await?;
        ranking.score();
        ranking.widen(db, scopes).await?;
        ranking.score();
        ranking.demote_repeats(2 * wanted);

        let own_sessions = db.own_sessions(scopes, query.session).await?;
        let with_history = query.among.is_some_and(|which| which.history);
        let is_wanted = |item: &Item| {
            let applies = item.memory().is_none_or(|memory| with_history || outdated::applies(memory, intent));
            applies && item.is_seen_from(&own_sessions) && (query.filter)(item)
        };
        let (keywords, candidates) = (&ranking.keywords, &ranking.candidates[..]);
        let winners = Winners { intent, keywords, candidates, floor: ranking.floor() };
        let hits = winners.load(db, scopes, wanted, is_wanted).await?;
        Ok(Evidence::new(hits, intent, keywords, probe.and_then(Probe::by_built_in)))
    }
}
