//! Scoring candidates. A score is a sum of named signals, so that each hit can say why it ranked.

use super::{candidates::Keywords, intent::Intent};
use crate::{
    id::Id,
    ports::Millis,
    store::{
        entries::{Entry, Place},
        messages::Role,
    },
    text::{cues::Cues, terms::terms},
    time::DAY,
};
use std::{collections::HashMap, ops::Range};

#[derive(Clone, Copy, PartialEq)]
pub enum Signal {
    Keywords,
    Phrase,
    Meaning,
    Reply,
    Nearby,
    Thread,
    Session,
    Date,
    Speaker,
    Role,
    Personal,
    Opening,
    Answer,
    Importance,
}

/// Each signal's name, its weight, and how a hit puts it. The first eight measure relevance. The
/// rest say which kind of message tends to be worth recalling, and count only as far as it is relevant.
pub const SIGNALS: [(&str, f32, &str); 14] = [
    ("keywords", 3.0, "has words of the query"),
    ("phrase", 0.5, "has a phrase of the query"),
    ("meaning", 2.2, "is close in meaning"),
    ("reply", 0.45, "answers a message that matches"),
    ("nearby", 1.5, "is near messages that match"),
    ("thread", 1.4, "is near messages that are close in meaning"),
    ("session", 1.7, "is from a conversation that matches"),
    ("date", 3.3, "is from the time asked about"),
    ("speaker", 2.2, "was said by the person asked about"),
    ("role", 2.7, "was said by the side asked about"),
    ("personal", 1.2, "is about its speaker"),
    ("opening", 1.8, "came early in its conversation"),
    ("answer", 2.0, "gives the kind of answer asked for"),
    ("importance", 4.0, "is marked important"),
];
const RELEVANCE: usize = 8;
/// The relevance at which the other signals count in full.
const RELEVANT: f32 = 3.0;

/// A memory counts as if it had been said at this turn.
const MEMORY_TURN: f32 = 4.0;
/// What is left of an outdated message's score when the query is about the present.
const OUTDATED: f32 = 0.7;

const K1: f32 = 0.9;
const B: f32 = 0.5;

/// One message or memory, with the best of its passages.
pub struct Candidate {
    pub entry: Entry,
    /// BM25's term frequency part for each query term, in whichever passage it is greatest.
    pub matches: Vec<f32>,
    /// BM25 of the best passage.
    bm25: f32,
    phrase: bool,
    pub cosine: Option<f32>,
    pub signals: [f32; SIGNALS.len()],
    pub score: f32,
    /// It says something that has been superseded, or is the answer that took that up.
    pub outdated: bool,
}

impl Candidate {
    pub fn new(entry: Entry, cosine: Option<f32>, keywords: &Keywords) -> Self {
        let own = &entry.passage.terms.0;
        let places: Vec<Option<usize>> =
            own.iter().map(|term| keywords.terms.iter().position(|t| t.term == *term)).collect();
        let mut matches = vec![0.0; keywords.terms.len()];
        places.iter().flatten().for_each(|&place| matches[place] += 1.0);
        // A memory's terms include its keys, which do not make it any more wordy.
        let length = own.len() as f32 / keywords.mean_length;
        let damping = K1 * (1.0 - B + B * if entry.place.is_some() { length } else { length.min(1.0) });
        matches.iter_mut().for_each(|count| *count *= (K1 + 1.0) / (*count + damping));
        Self {
            bm25: keywords.sum(&matches),
            phrase: places.windows(2).any(|pair| pair[0].is_some_and(|first| pair[1] == Some(first + 1))),
            signals: Default::default(),
            score: 0.0,
            outdated: false,
            entry,
            matches,
            cosine,
        }
    }

    pub fn id(&self) -> Id {
        self.entry.passage.item
    }

    /// Takes in another passage of the same item.
    pub fn absorb(&mut self, other: Self) {
        self.matches.iter_mut().zip(&other.matches).for_each(|(own, other)| *own = own.max(*other));
        let appeal = |candidate: &Self| candidate.bm25 + 10.0 * candidate.cosine.unwrap_or(0.3);
        if appeal(&other) > appeal(self) {
            (self.entry, self.bm25) = (other.entry, other.bm25);
        }
        self.phrase |= other.phrase;
        self.cosine = self.cosine.into_iter().chain(other.cosine).reduce(f32::max);
    }
}

impl Keywords {
    fn sum(&self, matches: &[f32]) -> f32 {
        self.terms.iter().zip(matches).map(|(term, matched)| term.weight * matched).sum()
    }
}

fn raise(most: &mut [f32], matches: &[f32]) {
    most.iter_mut().zip(matches).for_each(|(most, matched)| *most = most.max(*matched));
}

/// 1 within a period. Things are mostly told in the days after they happen, so it fades slowly after one.
fn timeliness(intent: &Intent, entry: &Entry) -> f32 {
    let held = |period: &Range<Millis>| {
        entry.validity.iter().any(|(from, to)| *from < period.end && to.is_none_or(|to| to > period.start))
    };
    let happened = |day: &String| intent.days.iter().any(|days| days.contains(day));
    // A value that simply still holds says nothing about the time, unless another has replaced it.
    if entry.event_date.iter().any(happened)
        || (entry.validity.iter().any(|(_, to)| to.is_some()) && intent.periods.iter().any(held))
    {
        return 1.0;
    }
    let time = entry.time;
    let near = intent.periods.iter().map(|period| match time {
        _ if time < period.start => 0.3 * ((time - period.start) as f32 / (2 * DAY) as f32).exp(),
        _ if time >= period.end => 0.5 * ((period.end - time) as f32 / (7 * DAY) as f32).exp(),
        _ => 1.0,
    });
    near.fold(0.0, f32::max)
}

/// The signals that depend on nothing but the message and the query's wording.
fn priors(entry: &Entry, intent: &Intent) -> [(Signal, f32); 7] {
    let flag = |is: bool| f32::from(u8::from(is));
    let asked =
        |name: &str| !intent.speakers.is_empty() && terms(name).iter().any(|term| intent.speakers.contains(term));
    let named = entry.speaker.as_deref().is_some_and(asked);
    let fits = intent
        .expects
        .filter(|&cue| entry.cues.has(cue))
        .map_or(0.0, |cue| if cue == Cues::DATED { 1.0 } else { 0.55 });
    let side =
        if intent.asks_assistant { 0.5 + flag(entry.role == Role::Assistant) } else { flag(entry.role == Role::User) };
    [
        (Signal::Date, timeliness(intent, entry)),
        (Signal::Speaker, flag(named)),
        (Signal::Role, side),
        (Signal::Personal, flag(entry.cues.has(Cues::PERSONAL))),
        (Signal::Opening, 4.0 / (4.0 + entry.place.map_or(MEMORY_TURN, |place| place.turn as f32))),
        (Signal::Answer, fits),
        (Signal::Importance, entry.importance as f32 - 0.5),
    ]
}

/// Scores all candidates and sorts them, best first. `baseline` is the cosine of unrelated texts.
pub fn score(candidates: &mut [Candidate], intent: &Intent, keywords: &Keywords, baseline: f32) {
    let bm25 = |candidate: &Candidate| (candidate.bm25 + keywords.sum(&candidate.matches)) / 2.0;
    let top = candidates.iter().map(bm25).fold(f32::MIN_POSITIVE, f32::max);
    let spread =
        candidates.iter().filter_map(|candidate| candidate.cosine).map(|cosine| cosine - baseline).fold(0.2, f32::max);
    // Keywords weigh more the more of the query the best match has, and less where meaning can be had.
    let matched = (top / keywords.terms.iter().map(|term| term.weight).sum::<f32>()).min(1.0);
    let trust = if candidates.iter().any(|c| c.cosine.is_some()) { 0.1 + 0.7 * matched } else { 0.4 + 0.8 * matched };
    let own: Vec<(f32, f32)> = candidates
        .iter()
        .map(|c| (trust * bm25(c) / top, c.cosine.map_or(0.0, |cosine| ((cosine - baseline) / spread).max(0.0))))
        .collect();
    let weight = |signal: Signal| SIGNALS[signal as usize].1;
    let relevance = |n: usize| weight(Signal::Keywords) * own[n].0 + weight(Signal::Meaning) * own[n].1;

    let mut places = HashMap::new();
    let mut sessions: HashMap<i64, (Vec<f32>, f32)> = HashMap::new();
    for (n, (candidate, place)) in candidates.iter().enumerate().filter_map(|(n, c)| Some((n, (c, c.entry.place?)))) {
        places.insert(place, n);
        let (matches, meaning) =
            sessions.entry(place.session).or_insert_with(|| (vec![0.0; keywords.terms.len()], 0.0));
        raise(matches, &candidate.matches);
        *meaning = meaning.max(own[n].1);
    }
    let widest = sessions.values().map(|(matches, _)| keywords.sum(matches)).fold(top, f32::max);

    let signals = |(n, candidate): (usize, &Candidate)| {
        let place = candidate.entry.place;
        let at = |offset: i64| places.get(&Place { turn: place?.turn + offset, ..place? }).copied();
        let mut window = candidate.matches.clone();
        [-2, -1, 1, 2].into_iter().filter_map(at).for_each(|other| raise(&mut window, &candidates[other].matches));
        let (matches, meaning) =
            place.map_or((&candidate.matches, own[n].1), |p| (&sessions[&p.session].0, sessions[&p.session].1));
        let asked = at(-1).filter(|&before| candidates[before].entry.cues.has(Cues::ASKS));
        let measured = [
            (Signal::Keywords, own[n].0),
            (Signal::Phrase, f32::from(u8::from(candidate.phrase))),
            (Signal::Meaning, own[n].1),
            (Signal::Reply, asked.map_or(0.0, relevance)),
            (Signal::Nearby, keywords.sum(&window) / top + at(-2).map_or(0.0, |before| 0.5 * own[before].0)),
            (Signal::Thread, [-2, -1, 1].into_iter().filter_map(at).map(|other| own[other].1).fold(own[n].1, f32::max)),
            (Signal::Session, 0.4 * keywords.sum(matches) / widest + meaning),
        ];
        let mut signals = [0.0; SIGNALS.len()];
        for (signal, value) in measured.into_iter().chain(priors(&candidate.entry, intent)) {
            signals[signal as usize] = weight(signal) * value;
        }
        let relevant = (signals[..RELEVANCE].iter().sum::<f32>() / RELEVANT).min(1.0);
        signals[RELEVANCE..].iter_mut().for_each(|signal| *signal *= relevant);
        let takes_up = |before: &Entry| {
            before.cues.is_outdated()
                && before.passage.terms.0.iter().any(|term| candidate.entry.passage.terms.0.contains(term))
        };
        let echo =
            candidate.entry.role == Role::Assistant && at(-1).is_some_and(|before| takes_up(&candidates[before].entry));
        (signals, echo || candidate.entry.cues.is_outdated())
    };
    let scored: Vec<_> = candidates.iter().enumerate().map(signals).collect();
    for (candidate, (signals, outdated)) in candidates.iter_mut().zip(scored) {
        let share = if outdated && !intent.past { OUTDATED } else { 1.0 };
        (candidate.signals, candidate.score, candidate.outdated) =
            (signals, share * signals.iter().sum::<f32>(), outdated);
    }
    sort(candidates);
}

pub fn sort(candidates: &mut [Candidate]) {
    candidates.sort_by(|a, b| b.score.total_cmp(&a.score).then((b.entry.time, b.id()).cmp(&(a.entry.time, a.id()))));
}
