//! Gathering the passages worth scoring. The work is bounded, however large the store.

use super::{
    intent::Intent,
    tuning::{ASSUMED_PASSAGES, FREQUENCY_SMOOTHING, IN_PERIOD, LEAST_TERM_WEIGHT, SEAM, SEAM_OR_WORD},
};
use crate::{
    Result,
    model::scope::ScopeId,
    store::{Db, postings::Shelf},
};
use language::terms::{Form, Grain, Term};
use std::collections::{BTreeSet, HashSet};

/// How many of a term's newest postings are read. A commoner term says little by itself.
const POSTINGS: usize = 3000;
/// How many common terms are also looked up in pairs, to reach older passages.
const PAIRED: usize = 3;
/// How many passages of a period that the query names are read.
const DURING: usize = 2000;

/// A term of the query, and what matching it is worth.
pub struct Weighted {
    pub term: Term,
    /// All by which it may be found, itself included.
    pub forms: Vec<Form>,
    pub weight: f32,
    /// Whether any passage has it.
    pub known: bool,
}

pub struct Keywords {
    /// One for each of the intent's tokens.
    pub terms: Vec<Weighted>,
    pub passages: Vec<i64>,
    /// How many passages there are, and their mean number of terms.
    pub size: f32,
    pub mean_length: f32,
}

impl Keywords {
    /// The terms' weights, each multiplied by how far it is matched.
    pub fn sum(&self, matches: &[f32]) -> f32 {
        self.terms.iter().zip(matches).map(|(term, matched)| term.weight * matched).sum()
    }

    /// That sum as a share of the whole query's weight.
    pub fn coverage(&self, shares: &[f32]) -> f32 {
        self.sum(shares) / self.terms.iter().map(|term| term.weight).sum::<f32>().max(f32::MIN_POSITIVE)
    }
}

/// What a term tells if `frequency` of `size` passages have it.
pub fn rarity(size: f32, frequency: f32) -> f32 {
    ((size + ASSUMED_PASSAGES) / (frequency + FREQUENCY_SMOOTHING)).ln()
}

/// Sums the points of each passage, and gives the `count` best, newer first among equals.
fn best(mut points: Vec<(i64, f32)>, count: usize) -> impl Iterator<Item = i64> {
    // Each list is in order already, which a merge sort turns to account.
    points.sort_by_key(|(id, _)| std::cmp::Reverse(*id));
    let mut sums: Vec<(i64, f32)> =
        points.chunk_by(|a, b| a.0 == b.0).map(|run| (run[0].0, run.iter().map(|p| p.1).sum())).collect();
    if sums.len() > count {
        sums.select_nth_unstable_by(count, |a, b| b.1.total_cmp(&a.1).then(b.0.cmp(&a.0)));
    }
    sums.into_iter().take(count).map(|(id, _)| id)
}

/// One shelf's postings for each term.
struct Lists {
    scope: ScopeId,
    shelf: Shelf,
    ids: Vec<Vec<i64>>,
    /// The passages that have only a part of it, or have it as a part.
    partly: Vec<Vec<i64>>,
}

/// The newest of several lists, newest first.
fn merged(lists: impl Iterator<Item = Vec<i64>>) -> Vec<i64> {
    let mut ids = Vec::from_iter(lists.flatten());
    ids.sort_by_key(|&id| std::cmp::Reverse(id));
    ids.dedup();
    ids.truncate(POSTINGS);
    ids
}

impl Lists {
    async fn read(db: Db<'_>, scope: ScopeId, shelf: Shelf, wanted: &[(Vec<Form>, f32)]) -> Result<Self> {
        let terms = Vec::from_iter(wanted.iter().flat_map(|(forms, _)| forms).map(|form| form.term));
        let mut postings = db.postings_of_each(scope, shelf, &terms, POSTINGS).await?.into_iter();
        let mut lists = Self { scope, shelf, ids: Vec::new(), partly: Vec::new() };
        for (forms, _) in wanted {
            let whole = forms.iter().take_while(|form| form.is_whole()).count();
            lists.ids.push(merged(postings.by_ref().take(whole)));
            lists.partly.push(merged(postings.by_ref().take(forms.len() - whole)));
        }
        Ok(lists)
    }

    /// How many passages have a term. For a list that was cut, the part of the store that it spans tells.
    fn frequency(&self, term: usize, newest: i64) -> f32 {
        match &self.ids[term][..] {
            ids @ [.., oldest] if ids.len() == POSTINGS => {
                POSTINGS as f32 * newest as f32 / (newest - oldest + 1) as f32
            }
            ids => ids.len() as f32,
        }
    }

    async fn points(&self, db: Db<'_>, terms: &[Weighted]) -> Result<Vec<(i64, f32)>> {
        let mut points: Vec<(i64, f32)> = Vec::new();
        for ((ids, partly), term) in self.ids.iter().zip(&self.partly).zip(terms) {
            points.extend(ids.iter().map(|&id| (id, term.weight)));
            points.extend(partly.iter().map(|&id| (id, Form::PART * term.weight)));
        }
        let mut order: Vec<usize> = (0..terms.len()).filter(|&n| !self.ids[n].is_empty()).collect();
        order.sort_by(|&a, &b| terms[b].weight.total_cmp(&terms[a].weight));
        let cut = |n: usize| self.ids[n].get(POSTINGS - 1).copied().unwrap_or_default();
        let common: Vec<usize> = order.iter().copied().filter(|&n| cut(n) > 0).take(PAIRED + 1).collect();
        // The rarest word may be a stray one, so the common ones are also looked up without it.
        let anchors: BTreeSet<usize> = order.first().into_iter().chain(common.first()).copied().collect();
        let pairs = anchors.iter().flat_map(|&anchor| common.iter().map(move |&other| [anchor, other]));
        let mut credited = HashSet::new();
        for pair in pairs.filter(|[anchor, other]| anchor != other) {
            for id in db.postings(self.scope, self.shelf, &pair.map(|n| terms[n].term), POSTINGS).await? {
                let unread = pair.into_iter().filter(|&n| id < cut(n) && credited.insert((id, n)));
                points.extend(unread.map(|n| (id, terms[n].weight)));
            }
        }
        Ok(points)
    }
}

fn lighten_seams(terms: &mut [Weighted], intent: &Intent) {
    let pairs = intent.tokens.iter().enumerate().filter(|(_, (token, _))| token.grain == Grain::Pair);
    let (known, unknown): (Vec<_>, Vec<_>) =
        pairs.map(|(n, (token, _))| (n, &token.word)).partition(|(n, _)| terms[*n].known);
    for (n, pair) in unknown {
        let overlaps = known.iter().any(|(_, other)| other.contains(|c| pair.contains(c)));
        terms[n].weight /= if overlaps { SEAM } else { SEAM_OR_WORD };
    }
}

/// Weighs the query's terms, and finds about `count` passages of messages, and some of memories, that have them.
pub async fn by_keyword(
    db: Db<'_>,
    scopes: &[ScopeId],
    intent: &Intent,
    count: usize,
    among: Option<&HashSet<i64>>,
) -> Result<Keywords> {
    let wanted = intent.forms.iter().zip(&intent.tokens).map(|(forms, (_, share))| (forms.clone(), *share));
    let wanted = Vec::from_iter(wanted);
    let mut shelves = Vec::new();
    for (&scope, shelf) in scopes.iter().flat_map(|scope| Shelf::BOTH.map(|shelf| (scope, shelf))) {
        shelves.push(Lists::read(db, scope, shelf, &wanted).await?);
    }
    let (totals, newest) = (db.totals(scopes).await?, db.newest_passage().await?);
    let size = totals.passages as f32;
    let weigh = |(n, (forms, share)): (usize, (Vec<Form>, f32))| {
        let frequency = shelves.iter().map(|lists| lists.frequency(n, newest)).sum::<f32>().min(size);
        Weighted { term: forms[0].term, forms, weight: share * rarity(size, frequency), known: frequency > 0.0 }
    };
    let mut terms: Vec<Weighted> = wanted.into_iter().enumerate().map(weigh).collect();
    lighten_seams(&mut terms, intent);

    let mut passages = Vec::new();
    let strongest = terms.iter().filter(|term| term.known).map(|term| term.weight).fold(LEAST_TERM_WEIGHT, f32::max);
    for lists in &shelves {
        let mut points = lists.points(db, &terms).await?;
        for period in intent.periods.iter().take(4).filter(|_| lists.shelf == Shelf::Messages) {
            points.extend(
                db.passages_during(lists.scope, period, DURING)
                    .await?
                    .into_iter()
                    .map(|id| (id, IN_PERIOD * strongest)),
            );
        }
        points.retain(|(id, _)| among.is_none_or(|among| among.contains(id)));
        passages
            .extend(best(points, if lists.shelf == Shelf::Messages || among.is_some() { count } else { count / 2 }));
    }
    let mean_length = (totals.terms as f32 / size.max(1.0)).max(1.0);
    Ok(Keywords { terms, passages, size, mean_length })
}
