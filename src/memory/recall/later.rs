//! The later word. What was said may since have been changed, in words that the query does not have. So the best hits
//! bring the later messages that share their rare words, and the reader sees which came last.

use super::{
    Hit, Query,
    candidates::rarity,
    intent::Intent,
    matter::{Matter, tie},
    outdated::{Ended, is_outlived},
    tuning::Ramp,
};
use crate::{
    Result,
    model::{
        id::Id,
        records::{item::Item, message::Role},
        scope::ScopeId,
        sorting::sort_by,
        time::HOUR,
    },
    store::{Db, entries::Entry, postings::Shelf},
};
use language::{
    cues::Cues,
    terms::{Term, terms},
};
use std::collections::HashMap;

// The numbers were chosen while looking at the sets of docs/benchmarks.md.

/// How many of the best hits bring a later word, and the chance that they must have.
const LEADING: usize = 6;
/// A question in the past tense is seldom after what holds now.
const LEADING_IF_PAST: usize = 1;
const LEADING_CHANCE: f64 = 0.1;
/// In a chat between people the same few matters come up all the time, and seldom because they have changed.
const SPEAKERS_LEADING_CHANCE: f64 = 0.5;
/// The share of that chance which a later word has, from the least tie to one that is stronger by 1.
const PASSED_ON: Ramp = Ramp { base: 0.15, range: 0.45 };
/// How many each of them brings, and all together.
const EACH: usize = 2;
const MOST: usize = 6;
/// The least tie, and the least for the later word on a later word.
const TIED: f32 = 0.7;
const TIED_FURTHER: f32 = 0.8;
/// A word that this many passages have names no one matter.
const COMMON: usize = 48;
/// A passage with more bytes than this shares a word with another by chance, and its ties count for less.
const USUAL_BYTES: f32 = 240.0;
/// What is left of the tie of a question, and of a message from the same hour, which shares words anyway.
const NO_NEWS: f32 = 0.8;
/// The assistant's longer answers are about many things.
const SHORT_ANSWER: usize = 200;
const LOOKED_AT: usize = 24;

struct Search<'a> {
    db: Db<'a>,
    query: &'a Query<'a>,
    /// How many passages each scope has.
    sizes: HashMap<ScopeId, f32>,
    postings: HashMap<(ScopeId, Term), Vec<i64>>,
    in_view: Vec<i64>,
}

fn shortness(bytes: usize) -> f32 {
    (USUAL_BYTES / bytes.max(1) as f32).min(1.0).sqrt()
}

/// Whether the language model has written or read it.
fn is_read(hit: &Hit) -> bool {
    match &hit.item {
        Item::Memory(memory) => memory.refined,
        Item::Message(message) => Cues(message.cues).has(Cues::READ),
    }
}

/// Whether it is a statement that a later one may overtake.
fn may_be_overtaken(hit: &Hit) -> bool {
    match &hit.item {
        Item::Memory(memory) => memory.is_replaceable(),
        Item::Message(message) => message.role == Role::User || message.text.len() <= SHORT_ANSWER,
    }
}

impl Search<'_> {
    /// Reads what is not yet known of `scope` and the matter's terms.
    async fn look_up(&mut self, scope: ScopeId, matter: &Matter) -> Result<()> {
        if !self.sizes.contains_key(&scope) {
            self.sizes.insert(scope, self.db.totals(&[scope]).await?.passages as f32);
        }
        let terms = matter.0.iter().map(|(term, _)| *term);
        let unread = Vec::from_iter(terms.filter(|&term| !self.postings.contains_key(&(scope, term))));
        let lists = self.db.postings_of_each(scope, Shelf::Messages, &unread, COMMON).await?;
        self.postings.extend(unread.into_iter().map(|term| (scope, term)).zip(lists));
        Ok(())
    }

    /// The passages that share rare words with a matter, each with its tie.
    fn ties(&self, scope: ScopeId, matter: &Matter) -> HashMap<i64, f32> {
        let rarity = |count: usize| rarity(self.sizes[&scope], count as f32);
        let mut shared: HashMap<i64, Vec<f32>> = HashMap::new();
        for &(term, share) in &matter.0 {
            let passages = &self.postings[&(scope, term)];
            for &passage in passages.iter().filter(|_| passages.len() < COMMON) {
                shared.entry(passage).or_default().push(share * (rarity(passages.len()) / rarity(2)).min(1.0));
            }
        }
        shared.into_iter().map(|(passage, weights)| (passage, tie(weights))).collect()
    }

    /// The later messages most closely tied to `hit`, by at least `least`.
    async fn after(&mut self, hit: &Hit, matched: &[Term], least: f32) -> Result<Vec<Hit>> {
        let (scope, text) = (hit.item.scope(), hit.quote());
        let matter = Matter::of(&text, matched);
        self.look_up(scope, &matter).await?;
        let (ties, least) = (self.ties(scope, &matter), least / shortness(text.len()));
        let mut passages = Vec::from_iter(ties.keys().copied().filter(|passage| ties[passage] >= least));
        sort_by(&mut passages, |a, b| ties[b].total_cmp(&ties[a]).then(b.cmp(a)));
        let mut entries = self.db.entries(&[scope], &passages[..passages.len().min(LOOKED_AT)]).await?;

        let own = hit.item.message().map(|message| (message.session, message.turn));
        let is_later = |entry: &Entry| match (own, entry.place) {
            (Some((session, turn)), Some(place)) if place.session == session => place.turn > turn,
            _ => entry.time > hit.item.time(),
        };
        let strength = |entry: &Entry| {
            let at_once = entry.time - hit.item.time() < HOUR;
            let news = if at_once || entry.cues.has(Cues::ASKS) { NO_NEWS } else { 1.0 };
            ties[&entry.passage.id] * news * shortness(entry.passage.end_byte - entry.passage.first_byte)
        };
        let is_unseen = |entry: &Entry| entry.passage.item.message().is_some_and(|row| !self.in_view.contains(&row));
        // The language model has brought its own facts up to date with all that it has read.
        let counts = |entry: &Entry| !(entry.cues.has(Cues::IN_PLAY) || (is_read(hit) && entry.cues.has(Cues::READ)));
        entries.retain(|e| e.role == Role::User && counts(e) && is_later(e) && is_unseen(e) && strength(e) >= least);
        sort_by(&mut entries, |a, b| strength(b).total_cmp(&strength(a)).then(b.time.cmp(&a.time)));
        // The very last word comes too, whatever is tied more closely.
        if let Some(last) = (EACH - 1..entries.len()).max_by_key(|&n| (entries[n].time, entries[n].passage.id)) {
            entries.swap(EACH - 1, last);
        }
        entries.truncate(EACH);
        let share = |entry: &Entry| PASSED_ON.at((strength(entry) - least).min(1.0));
        self.load(hit, &entries, share).await
    }

    async fn load(&self, earlier: &Hit, entries: &[Entry], share: impl Fn(&Entry) -> f32) -> Result<Vec<Hit>> {
        let ids = Vec::from_iter(entries.iter().map(|entry| entry.passage.item));
        let items = if ids.is_empty() { Vec::new() } else { self.db.items(&[earlier.item.scope()], &ids).await? };
        let hit = |entry: &Entry| {
            let item = items.iter().find(|item| item.id() == entry.passage.item)?;
            let is_wanted = (self.query.filter)(item) && item.text() != self.query.text.trim();
            let bytes = entry.passage.first_byte..entry.passage.end_byte;
            is_wanted.then(|| Hit {
                score: earlier.score * f64::from(share(entry)),
                follows: Some(earlier.item.id()),
                outdated: false,
                sources: Vec::from_iter(item.message().map(|message| message.source.clone())),
                ..Hit::given(item.clone(), bytes, "is a later word on the same matter")
            })
        };
        let mut hits = Vec::from_iter(entries.iter().filter_map(hit));
        let ended = Ended::read(self.db, &hits, self.query.now).await?;
        hits.iter_mut().for_each(|hit| hit.omitted = ended.bytes(hit.item.id()));
        // What tied it may be the very part that no longer holds.
        let shared = terms(&earlier.quote());
        hits.retain(|hit| !is_outlived(hit) && terms(&hit.quote()).iter().any(|term| shared.contains(term)));
        Ok(hits)
    }

    /// The later words on `hit`, and the one after the last of them.
    async fn thread(&mut self, hit: &Hit, matched: &[Term]) -> Result<Vec<Hit>> {
        let mut thread = self.after(hit, matched, TIED).await?;
        if let Some(last) = thread.iter().max_by_key(|later| later.item.time()) {
            let further = self.after(last, matched, TIED_FURTHER).await?;
            thread.extend(further.into_iter().take(1));
        }
        Ok(thread)
    }
}

/// Puts the later words right behind the best of `hits`, so that they are the next to get room in a block.
pub async fn complete(db: Db<'_>, mut hits: Vec<Hit>, query: &Query<'_>, intent: &Intent) -> Result<Vec<Hit>> {
    if intent.looks_back() || (intent.past && !intent.speakers.is_empty()) {
        return Ok(hits);
    }
    let scopes = Vec::from_iter(hits.iter().map(|hit| hit.item.scope()));
    let in_view = query.in_view(db, &scopes).await?;
    let mut search = Search { db, query, sizes: HashMap::new(), postings: HashMap::new(), in_view };
    let least = if intent.speakers.is_empty() { LEADING_CHANCE } else { SPEAKERS_LEADING_CHANCE };
    let leads = |hit: &&Hit| hit.score >= least && may_be_overtaken(hit);
    let most = if intent.past { LEADING_IF_PAST } else { LEADING };
    let best_of = |read: bool| hits.iter().filter(leads).filter(move |hit| is_read(hit) == read).take(most);
    let leading: Vec<Id> = best_of(false).chain(best_of(true)).map(|hit| hit.item.id()).collect();
    let (matched, mut added) = (Vec::from_iter(intent.subjects()), 0);
    let place = |hits: &[Hit], id: Id| hits.iter().position(|hit| hit.item.id() == id);
    for id in leading {
        let Some(mut last) = place(&hits, id) else { continue };
        for later in search.thread(&hits[last], &matched).await? {
            let later = match place(&hits, later.item.id()) {
                Some(known) if known <= last => {
                    hits[known].follows = hits[known].follows.or(later.follows);
                    hits[known].score = hits[known].score.max(later.score);
                    continue;
                }
                Some(known) => {
                    Hit { follows: later.follows, score: later.score.max(hits[known].score), ..hits.remove(known) }
                }
                None if added == MOST => continue,
                None => {
                    added += 1;
                    later
                }
            };
            last += 1;
            hits.insert(last, later);
        }
    }
    Ok(hits)
}
