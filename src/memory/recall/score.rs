//! Scoring candidates. A score is a sum of named signals, so that each hit can say why it ranked.

use super::{
    candidates::{Keywords, Weighted},
    intent::Intent,
    signals::{Signal, Signals},
    tuning::{
        AFTER_PERIOD, ASSUMED_COSINE, B, BEFORE_PERIOD, COSINE_IN_BM25, FROM_LAST_TURN, HALFWAY_TURN, K1,
        KEYWORDS_ALONE, KEYWORDS_BESIDE_VECTORS, LEAST_COSINE_SPREAD, NAME_OR_NUMBER, OTHER_SIDE, OUTDATED,
        SESSION_KEYWORDS,
    },
};
use crate::{
    model::{
        id::Id,
        ports::Millis,
        records::{memory::USUAL_IMPORTANCE, message::Role},
    },
    store::entries::{Entry, Place},
};
use language::{cues::Cues, terms::terms};
use std::{collections::HashMap, ops::Range};

/// One message or memory, with the best of its passages.
pub struct Candidate {
    pub entry: Entry,
    /// BM25's term frequency part for each query term, in whichever passage it is greatest.
    pub matches: Vec<f32>,
    /// How much of each query term it has: all, a part, or nothing.
    pub shares: Vec<f32>,
    /// The same together with its neighbours and the hits that it is linked to.
    pub shares_around: Vec<f32>,
    /// The first hits that name an entity which it names too, by their ids.
    pub linked: Vec<Id>,
    /// BM25 of the best passage.
    bm25: f32,
    pub cosine: Option<f32>,
    pub signals: Signals,
    pub score: f32,
    /// It says something that has been superseded, or is the answer that repeats it.
    pub outdated: bool,
    /// The message that it answers, if it is the assistant's.
    pub answers: Option<Id>,
}

impl Candidate {
    pub fn new(entry: Entry, cosine: Option<f32>, keywords: &Keywords) -> Self {
        let (own, all) = (entry.passage.terms.words(), &entry.passage.terms.0);
        let places: Vec<Option<usize>> =
            own.iter().map(|term| keywords.terms.iter().position(|t| t.term == *term)).collect();
        let mut matches = vec![0.0; keywords.terms.len()];
        places.iter().flatten().for_each(|&place| matches[place] += 1.0);
        let by_root = |term: &Weighted| {
            let found = term.forms[1..].iter().find(|form| all[own.len()..].contains(&form.term));
            found.map_or(0.0, |form| form.share)
        };
        let shares =
            matches.iter().zip(&keywords.terms).map(|(count, term)| if *count > 0.0 { 1.0 } else { by_root(term) });
        let shares = Vec::from_iter(shares);
        raise(&mut matches, &shares);
        // A memory's terms include its keys, which do not make it any more wordy.
        let length = own.len() as f32 / keywords.mean_length;
        let damping = K1 * (1.0 - B + B * if entry.place.is_some() { length } else { length.min(1.0) });
        matches.iter_mut().for_each(|count| *count *= (K1 + 1.0) / (*count + damping));
        Self {
            bm25: keywords.sum(&matches),
            shares_around: Vec::new(),
            linked: Vec::new(),
            signals: Default::default(),
            score: 0.0,
            outdated: false,
            answers: None,
            entry,
            matches,
            shares,
            cosine,
        }
    }

    pub fn id(&self) -> Id {
        self.entry.passage.item
    }

    /// Takes in another passage of the same item.
    pub fn absorb(&mut self, other: Self) {
        raise(&mut self.matches, &other.matches);
        raise(&mut self.shares, &other.shares);
        let worth = |candidate: &Self| candidate.bm25 + COSINE_IN_BM25 * candidate.cosine.unwrap_or(ASSUMED_COSINE);
        // A passage that lies within another lends that its cosine, and is not quoted in its place.
        let (own_inner, other_inner) = (self.entry.passage.terms.is_inner(), other.entry.passage.terms.is_inner());
        if (!other_inner, worth(&other)) > (!own_inner, worth(self)) {
            (self.entry, self.bm25) = (other.entry, other.bm25);
        }
        self.cosine = self.cosine.into_iter().chain(other.cosine).reduce(f32::max);
    }
}

/// Keeps the greater of each pair.
fn raise(most: &mut [f32], matches: &[f32]) {
    most.iter_mut().zip(matches).for_each(|(most, matched)| *most = most.max(*matched));
}

/// 1 within a period that the query names, and less with the distance from it.
pub fn timeliness(intent: &Intent, entry: &Entry) -> f32 {
    let held = |period: &Range<Millis>| entry.validity.iter().any(|span| span.overlaps(period));
    let happened = |day: &String| intent.days.iter().any(|days| days.contains(day));
    // A value that simply still holds says nothing about the time, unless another has replaced it.
    if entry.event_date.iter().any(happened)
        || (entry.validity.iter().any(|span| span.to.is_some()) && intent.periods.iter().any(held))
    {
        return 1.0;
    }
    let time = entry.time;
    let near = intent.periods.iter().map(|period| match time {
        _ if time < period.start => BEFORE_PERIOD.after(period.start - time),
        _ if time >= period.end => AFTER_PERIOD.after(time - period.end),
        _ => 1.0,
    });
    near.fold(0.0, f32::max)
}

/// The signals that depend on nothing but the message and the query's wording.
fn priors(entry: &Entry, intent: &Intent) -> impl IntoIterator<Item = (Signal, f32)> {
    let flag = |is: bool| f32::from(u8::from(is));
    let asked =
        |name: &str| !intent.speakers.is_empty() && terms(name).iter().any(|term| intent.speakers.contains(term));
    let named = entry.speaker.as_deref().is_some_and(asked);
    let fits = intent
        .expects
        .filter(|&cue| entry.cues.has(cue))
        .map_or(0.0, |cue| if cue == Cues::DATED { 1.0 } else { NAME_OR_NUMBER });
    let side = if intent.asks_assistant {
        OTHER_SIDE + flag(entry.role == Role::Assistant)
    } else {
        flag(entry.role == Role::User || intent.asks_solution)
    };
    [
        (Signal::Date, timeliness(intent, entry)),
        (Signal::Speaker, flag(named)),
        (Signal::Role, side),
        (Signal::Personal, flag(entry.cues.has(Cues::PERSONAL))),
        (Signal::Opening, HALFWAY_TURN / (HALFWAY_TURN + entry.place.map_or(HALFWAY_TURN, |place| place.turn as f32))),
        (Signal::Answer, fits),
        (Signal::Importance, entry.importance as f32 - USUAL_IMPORTANCE as f32),
    ]
}

/// How well a candidate matches by itself, as a share of the best.
struct Match {
    words: f32,
    meaning: f32,
}

/// Scores all candidates and sorts them, best first. `baseline` is the cosine of unrelated texts.
pub fn score(candidates: &mut [Candidate], intent: &Intent, keywords: &Keywords, baseline: f32) {
    let bm25 = |candidate: &Candidate| (candidate.bm25 + keywords.sum(&candidate.matches)) / 2.0;
    let top = candidates.iter().map(bm25).fold(f32::MIN_POSITIVE, f32::max);
    let spread = candidates
        .iter()
        .filter_map(|candidate| candidate.cosine)
        .map(|cosine| cosine - baseline)
        .fold(LEAST_COSINE_SPREAD, f32::max);
    // Keywords weigh more the more of the query the best match has, and less where meaning can be had.
    let matched = (top / keywords.terms.iter().map(|term| term.weight).sum::<f32>().max(top)).min(1.0);
    let trust = if candidates.iter().any(|c| c.cosine.is_some()) { KEYWORDS_BESIDE_VECTORS } else { KEYWORDS_ALONE }
        .at(matched);
    let own: Vec<Match> = candidates
        .iter()
        .map(|c| Match {
            words: trust * bm25(c) / top,
            meaning: c.cosine.map_or(0.0, |cosine| ((cosine - baseline) / spread).max(0.0)),
        })
        .collect();
    let relevance = |n: usize| Signal::Keywords.weight() * own[n].words + Signal::Meaning.weight() * own[n].meaning;

    let mut places = HashMap::new();
    let mut sessions: HashMap<i64, (Vec<f32>, f32)> = HashMap::new();
    for (n, (candidate, place)) in candidates.iter().enumerate().filter_map(|(n, c)| Some((n, (c, c.entry.place?)))) {
        places.insert(place, n);
        let (matches, meaning) =
            sessions.entry(place.session).or_insert_with(|| (vec![0.0; keywords.terms.len()], 0.0));
        raise(matches, &candidate.matches);
        *meaning = meaning.max(own[n].meaning);
    }
    let widest = sessions.values().map(|(matches, _)| keywords.sum(matches)).fold(top, f32::max);

    let signals = |(n, candidate): (usize, &Candidate)| {
        let place = candidate.entry.place;
        let at = |offset: i64| places.get(&Place { turn: place?.turn + offset, ..place? }).copied();
        let linked = candidate.linked.iter().filter_map(|&id| candidates.iter().position(|other| other.id() == id));
        let (mut window, mut around) = (candidate.matches.clone(), candidate.shares.clone());
        for other in [-2, -1, 1, 2].into_iter().filter_map(at).chain(linked.clone()) {
            raise(&mut window, &candidates[other].matches);
            raise(&mut around, &candidates[other].shares);
        }
        let (matches, meaning) =
            place.map_or((&candidate.matches, own[n].meaning), |p| (&sessions[&p.session].0, sessions[&p.session].1));
        let asks_for_answer =
            intent.asks_solution || (intent.asks_for_answer() && candidate.entry.role == Role::Assistant);
        let asked = at(-1).filter(|&before| asks_for_answer || candidates[before].entry.cues.has(Cues::ASKS));
        let measured = [
            (Signal::Keywords, own[n].words),
            (Signal::Meaning, own[n].meaning),
            (Signal::Reply, asked.map_or(0.0, relevance)),
            (
                Signal::Nearby,
                keywords.sum(&window) / top + at(-2).map_or(0.0, |before| FROM_LAST_TURN * own[before].words),
            ),
            (
                Signal::Thread,
                [-2, -1, 1].into_iter().filter_map(at).map(|other| own[other].meaning).fold(own[n].meaning, f32::max),
            ),
            (Signal::Linked, linked.map(relevance).fold(0.0, f32::max)),
            (Signal::Session, SESSION_KEYWORDS * keywords.sum(matches) / widest + meaning),
        ];
        let signals = Signals::of(measured.into_iter().chain(priors(&candidate.entry, intent)));
        let repeats_outdated = |before: &Entry| {
            before.cues.is_outdated()
                && before.passage.terms.words().iter().any(|term| candidate.entry.passage.terms.0.contains(term))
        };
        let answered = at(-1).filter(|_| candidate.entry.role == Role::Assistant).map(|before| &candidates[before]);
        let echo = answered.is_some_and(|before| repeats_outdated(&before.entry));
        (signals, echo || candidate.entry.cues.is_outdated(), answered.map(Candidate::id), around)
    };
    let scored: Vec<_> = candidates.iter().enumerate().map(signals).collect();
    for (candidate, (signals, outdated, answers, around)) in candidates.iter_mut().zip(scored) {
        let share = if outdated && !intent.past { OUTDATED } else { 1.0 };
        (candidate.answers, candidate.shares_around) = (answers, around);
        (candidate.signals, candidate.score, candidate.outdated) = (signals, share * signals.total(), outdated);
    }
    sort(candidates);
}

pub fn sort(candidates: &mut [Candidate]) {
    candidates.sort_by(|a, b| b.score.total_cmp(&a.score).then((b.entry.time, b.id()).cmp(&(a.entry.time, a.id()))));
}
