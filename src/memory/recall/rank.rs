//! From a query to its hits: gather, score, bring in the neighbours, score again, load the winners.

use super::{
    Hit, Query, Recall,
    candidates::{self, Keywords},
    confidence::{confidence, coverage},
    intent::{Intent, is_idle},
    outdated,
    score::{self, Candidate},
    signals::{Declared, SIGNALS, Signal},
    situations,
    tuning::{
        ASSUMED_VECTORS, CALLED_FOR, DEFAULT_MODEL_BASELINE, FAINT, FAINT_SHARE, HIGHEST_BASELINE, REASON, REPEAT,
        SUPPORT, UNRELATED,
    },
};
use crate::{
    Result,
    memory::index::vectors::Probe,
    model::{
        id::Id,
        records::{item::Item, message::Role},
        scope::ScopeId,
        sorting::{sort_by, sort_by_key},
    },
    store::{
        Db,
        entries::{Entry, Place},
    },
};
use std::{
    collections::{HashMap, HashSet},
    ops::Range,
};

/// How many passages each of keywords and vectors put forward, beyond the number of hits asked for.
const CANDIDATES: usize = 70;
/// How many of the best get their neighbours looked at.
const SEEDS: usize = 30;
/// A passage of a long message is quoted with at least this many bytes.
const QUOTE: usize = 300;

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
    /// The rules and limits that the prompt calls for.
    binding: Vec<Id>,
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
        score::score(&mut self.candidates, self.intent, &self.keywords, self.baseline);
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

    fn closeness(&self, candidate: &Candidate) -> Option<f32> {
        let floor = if self.probe.is_some_and(|probe| probe.is_calibrated) {
            (self.baseline - DEFAULT_MODEL_BASELINE).max(0.0)
        } else {
            self.baseline
        };
        candidate.cosine.map(|cosine| (cosine - floor) / (1.0 - floor))
    }

    /// Whether anything but likeness speaks for a candidate.
    fn has_support(&self, candidate: &Candidate) -> bool {
        let signal = |signal: Signal| candidate.signals.get(signal);
        signal(Signal::Nearby) > 0.0 || signal(Signal::Date) > SUPPORT || signal(Signal::Reply) > SUPPORT
    }

    fn is_related(&self, candidate: &Candidate) -> bool {
        self.has_support(candidate) || self.closeness(candidate) > Some(UNRELATED)
    }

    fn confidence(&self, candidate: &Candidate) -> f32 {
        let on_date = self.intent.periods.iter().any(|period| period.contains(&candidate.entry.time));
        let covered = coverage(candidate, &self.keywords);
        confidence(covered, self.closeness(candidate), on_date, self.intent, &self.keywords)
    }

    fn reasons(&self, candidate: &Candidate) -> Vec<String> {
        let mut strong: Vec<_> = candidate.signals.iter().filter(|(_, value)| *value >= REASON).collect();
        sort_by(&mut strong, |a, b| b.1.total_cmp(&a.1));
        let matched = self.intent.tokens.iter().zip(&candidate.matches).filter(|(_, matched)| **matched > 0.0);
        let words: Vec<&str> = matched.map(|((token, _), _)| token.word.as_str()).take(8).collect();
        let keywords = SIGNALS[Signal::Keywords as usize].name;
        let reason = |(signal, _): (&Declared, f32)| match signal.name == keywords && !words.is_empty() {
            true => format!("{}: {}", signal.reason, words.join(", ")),
            false => signal.reason.to_owned(),
        };
        strong.into_iter().map(reason).collect()
    }

    /// Loads the best candidates that `wanted` lets through. Their scores are the confidence of the
    /// search as a whole, scaled by how each stands to the best.
    async fn hits(
        &self,
        db: Db<'_>,
        scopes: &[ScopeId],
        limit: usize,
        wanted: impl Fn(&Item) -> bool,
    ) -> Result<Vec<Hit>> {
        let binding = |candidate: &Candidate| self.binding.contains(&candidate.id());
        let mut related: Vec<&Candidate> =
            self.candidates.iter().filter(|c| self.is_related(c) || binding(c)).collect();
        if let Some(after_best) = related.get_mut(1..) {
            sort_by_key(after_best, |candidate| !binding(candidate));
        }
        let mut winners: Vec<(&Candidate, Item)> = Vec::new();
        for page in related.chunks(limit.max(10)) {
            let items = db.items(scopes, &page.iter().map(|candidate| candidate.id()).collect::<Vec<_>>()).await?;
            let mut items: HashMap<Id, Item> = items
                .into_iter()
                .map(|item| item.at(self.intent.now))
                .filter(&wanted)
                .map(|item| (item.id(), item))
                .collect();
            winners.extend(page.iter().filter_map(|&candidate| Some((candidate, items.remove(&candidate.id())?))));
            if winners.len() >= limit.max(10) {
                break;
            }
        }
        let confidence = winners.iter().take(10).map(|(candidate, _)| self.confidence(candidate)).fold(0.0, f32::max);
        let best = winners.first().map_or(1.0, |(candidate, _)| candidate.score);
        let closest = winners.iter().filter_map(|(candidate, _)| self.closeness(candidate)).fold(0.0, f32::max);
        let faint = |candidate: &Candidate| {
            !self.has_support(candidate) && self.closeness(candidate) < Some(FAINT.max(FAINT_SHARE * closest))
        };
        let hit =
            |(candidate, item): (&Candidate, Item)| Hit {
                passage: widened(item.text(), candidate.entry.passage.first_byte..candidate.entry.passage.end_byte),
                score: ((f64::from(confidence * candidate.score / best) * 1e4).round() / 1e4)
                    .max(if binding(candidate) { CALLED_FOR } else { 0.0 }),
                coverage: coverage(candidate, &self.keywords),
                answers: candidate.answers,
                follows: None,
                told: None,
                faint: (faint(candidate) && !binding(candidate)) || is_acknowledgement(candidate, &item),
                spare: self.probe.is_some_and(|probe| probe.overlooks) && !is_acknowledgement(candidate, &item),
                omitted: Vec::new(),
                outdated: candidate.outdated || item.is_outdated(),
                sources: Vec::new(),
                reasons: self.reasons(candidate),
                signals: candidate.signals,
                item,
            };
        Ok(winners.into_iter().take(limit).map(hit).collect())
    }
}

/// "Noted." ranks by the message before it, and adds nothing to that unless it answers a question.
fn is_acknowledgement(candidate: &Candidate, item: &Item) -> bool {
    candidate.entry.role == Role::Assistant
        && candidate.signals.get(Signal::Reply) == 0.0
        && item.text().len() < 100
        && is_idle(&item.text().to_lowercase())
}

/// Gives a short passage some of the text around it.
fn widened(text: &str, passage: Range<usize>) -> Range<usize> {
    if passage.len() >= QUOTE {
        return passage;
    }
    let end = text.ceil_char_boundary((passage.start + QUOTE).min(text.len()));
    let end = text[end..].bytes().take(30).position(|byte| byte == b' ').map_or(end, |space| end + space);
    let start = text.floor_char_boundary(end.saturating_sub(QUOTE).min(passage.start));
    let start = text[..start].bytes().rev().take(30).position(|byte| byte == b' ').map_or(start, |space| start - space);
    if passage.start == 0 { 0..end } else { start..end }
}

impl Recall {
    /// `for_prompt` says that nobody asked for this search, so a match must stand out from the whole store.
    pub(super) async fn rank(
        &self,
        db: Db<'_>,
        scopes: &[ScopeId],
        query: &Query<'_>,
        intent: &Intent,
        probe: Option<&Probe>,
        for_prompt: bool,
    ) -> Result<Vec<Hit>> {
        let among: Option<HashSet<i64>> = match query.among {
            Some(which) => Some(db.selected_passages(scopes, which).await?.into_iter().collect()),
            None => None,
        };
        if among.as_ref().is_some_and(HashSet::is_empty) {
            return Ok(Vec::new());
        }
        let in_view = query.in_view(db, scopes).await?;
        let mut excluded: HashSet<Id> = in_view.iter().copied().map(Id::Message).collect();
        excluded.extend(db.only_from(scopes, &in_view).await?);
        let count = CANDIDATES + query.limit + excluded.len().min(300);

        let mut keywords = candidates::by_keyword(db, scopes, intent, count, among.as_ref()).await?;
        let mut entries = db.entries(scopes, &keywords.passages).await?;
        let mut baseline = 0.0;
        if let Some(probe) = probe {
            let nearest = self.vectors.nearest(db, scopes, probe, count, among.as_ref()).await?;
            baseline = (nearest.mean * nearest.count as f32 / (nearest.count as f32 + ASSUMED_VECTORS))
                .clamp(0.0, HIGHEST_BASELINE);
            entries.extend(nearest.entries);
        }
        if let Some(among) = among.filter(|_| !for_prompt) {
            keywords.size = among.len() as f32;
        }
        let mut ranking = Ranking {
            recall: self,
            intent,
            probe,
            keywords,
            baseline,
            excluded,
            candidates: Vec::new(),
            binding: Vec::new(),
        };
        ranking.add(db, scopes, entries).await?;
        ranking.add(db, scopes, db.entries_at(&ranking.neighbours()).await?).await?;
        ranking.demote_repeats(2 * query.limit);
        if for_prompt {
            let called_for = |c: &&Candidate| situations::calls_for(intent, &ranking.keywords, c, ranking.closeness(c));
            ranking.binding =
                ranking.candidates.iter().filter(called_for).take(situations::MOST).map(Candidate::id).collect();
        }

        let own_sessions = db.own_sessions(scopes, query.session).await?;
        let visible = |item: &Item| {
            item.memory().is_none_or(|m| {
                (outdated::applies(m, intent) || query.among.is_some_and(|which| which.history))
                    && (!m.session_only || m.session.is_some_and(|s| own_sessions.contains(&s)))
            })
        };
        ranking.hits(db, scopes, query.limit, |item| visible(item) && (query.filter)(item)).await
    }
}
