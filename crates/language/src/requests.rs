//! Prompts that ask for a list or a story: what is ahead, what happened, all about somebody, all of a kind.

use crate::{
    classes::{FILLER, QUESTION_FRAMING},
    cues::is_first_person,
    dates::{self, Mention, Tense},
    plans::{LIST, OBLIGATIONS, list_named},
    prompt::refers_to_past,
    script::is_dense,
    terms::{Grain, Term, telling, terms},
    text::{folded, weight},
    vocabulary::{Phrases, blanked, has_any, words},
};
use jiff::civil::Date;
use std::{collections::HashSet, ops::RangeInclusive, sync::LazyLock};

static AGENDA: Phrases = Phrases::new(|language| language.requests.agenda);
static TASKS: Phrases = Phrases::new(|language| language.requests.tasks);
static TASKS_ALONE: Phrases = Phrases::new(|language| language.requests.tasks_alone);
static RECAP: Phrases = Phrases::new(|language| language.requests.recap);
static RESUME: Phrases = Phrases::new(|language| language.requests.resume);
static PROFILE: Phrases = Phrases::new(|language| language.requests.profile);
static ABOUT: Phrases = Phrases::new(|language| language.requests.about);
static MEMBERS: Phrases = Phrases::new(|language| language.requests.members);
static AGENDA_ALONE: Phrases = Phrases::new(|language| language.requests.agenda_alone);
static STILL: Phrases = Phrases::new(|language| language.requests.still);
static ASKER: Phrases = Phrases::new(|language| language.requests.asker);
static HOW_TO: Phrases = Phrases::new(|language| language.requests.how_to);
static QUESTIONS: Phrases = Phrases::new(|language| language.requests.questions);
static LATE_QUESTIONS: Phrases = Phrases::new(|language| language.requests.late_questions);

/// Such a request is short. In quarters of a token.
const LONGEST: usize = 160;
/// With more words of its own than this, a prompt is about those.
const MOST_NARROWING: usize = 3;
const LONGEST_MONTH: i32 = 31;

#[derive(Clone, Debug, PartialEq)]
pub enum Wanted {
    Agenda,
    Tasks,
    /// By its English name, or else by the words of the request.
    List(Option<&'static str>),
    Recap,
    Resume,
    /// All about the asker.
    Profile,
    About,
    Members,
}

#[derive(Clone, Debug)]
pub struct Request {
    pub wanted: Wanted,
    pub days: Option<RangeInclusive<Date>>,
    /// The terms that narrow it. With none, the list or the story is the whole answer.
    pub narrowing: Vec<Term>,
    /// Without this, the list may only bear on a question about something else.
    pub is_sure: bool,
}

/// The terms of `lower` that no request has by itself, and about how many words they are.
fn own_words(lower: &str) -> (Vec<Term>, usize) {
    static WORDING: LazyLock<(Vec<&str>, HashSet<Term>)> = LazyLock::new(|| {
        let (dense, spaced): (Vec<_>, Vec<_>) =
            words(|language| language.requests.wording).partition(|word| word.starts_with(is_dense));
        (dense, spaced.into_iter().flat_map(terms).collect())
    });
    let rest = WORDING.0.iter().fold(lower.to_owned(), |rest, word| rest.replace(word, " "));
    let mut own = telling(&rest);
    own.retain(|token| token.word.chars().count() > 1);
    own.retain(|token| {
        !(WORDING.1.contains(&token.term) || FILLER.contains(token.term) || QUESTION_FRAMING.contains(token.term))
    });
    let pairs = own.iter().filter(|token| token.grain == Grain::Pair).count();
    (own.iter().map(|token| token.term).collect(), own.len() - pairs / 2)
}

/// "This week, on Friday" is Friday, and "today and tomorrow" is both.
fn span(mentions: &[Mention]) -> Option<RangeInclusive<Date>> {
    let holds = |wide: &Mention, other: &Mention| {
        wide.first <= other.first && other.last <= wide.last && (wide.first, wide.last) != (other.first, other.last)
    };
    let narrow = || mentions.iter().filter(|wide| !mentions.iter().any(|other| holds(wide, other)));
    Some(narrow().map(|days| days.first).min()?..=narrow().map(|days| days.last).max()?)
}

/// Whether `lower` is a question, with or without its mark.
pub fn asks(lower: &str) -> bool {
    let opens = QUESTIONS.find_all(lower).any(|word| word.start <= 4 || lower.contains(is_dense));
    opens || LATE_QUESTIONS.is_in(lower) || lower.contains(['?', '？'])
}

pub fn asks_how_to(lower: &str) -> bool {
    HOW_TO.is_in(lower)
}

/// Whether its answer is likely a list: "how many", "what trips", "qué viajes".
pub fn asks_for_several(lower: &str) -> bool {
    MEMBERS.is_in(lower) || asks_for_plural(lower)
}

fn asks_for_plural(lower: &str) -> bool {
    let rest = QUESTIONS.find(lower).filter(|word| word.start <= 2).map(|word| &lower[word.end..]);
    let is_plural =
        |word: &str| word.len() > 3 && word.ends_with('s') && !word.contains('\'') && !terms(word).is_empty();
    rest.is_some_and(|rest| rest.split_whitespace().take(2).any(is_plural))
}

/// What the wording of a prompt shows.
struct Wording<'a> {
    lower: &'a str,
    /// How many words narrow it.
    count: usize,
    asks: bool,
    is_own: bool,
    is_dated: bool,
}

impl Wording<'_> {
    fn has(&self, phrases: &Phrases) -> bool {
        phrases.is_in(self.lower)
    }

    /// It is a question with at most `most` words of its own.
    fn asks_within(&self, most: usize) -> bool {
        self.asks && self.count <= most
    }

    /// What is wanted of days gone by, and whether surely.
    fn behind(&self) -> Option<(Wanted, bool)> {
        let is_near = self.asks_within(MOST_NARROWING);
        match () {
            () if self.asks_within(0) || ((is_near || self.count == 0) && self.has(&RECAP)) => {
                Some((Wanted::Recap, true))
            }
            () if self.is_own && asks_for_several(self.lower) && self.count > 1 => Some((Wanted::Members, true)),
            () => (is_near && self.is_own).then_some((Wanted::Recap, false)),
        }
    }

    /// The same of any other prompt. The first that fits counts.
    fn otherwise(&self) -> Option<(Wanted, bool)> {
        let (is_plain, list) = (self.count == 0, list_named(self.lower));
        let is_narrowed = is_plain || self.asks_within(if self.is_own { MOST_NARROWING } else { 1 });
        let is_list = LIST.find_all(self.lower).any(|word| word.start > 0);
        let (is_needed, is_left) = (self.has(&OBLIGATIONS), self.has(&STILL));
        // "Is it still open?" is about the matter in hand.
        let points_back = has_any(self.lower, |language| language.prompts.back_references);
        let asks_tasks = (is_needed || is_left || is_list || self.has(&TASKS_ALONE)) && !points_back;
        let readings = [
            (self.has(&PROFILE) && is_plain, Wanted::Profile, true),
            (self.has(&RESUME) && self.count <= 1 && !self.is_dated, Wanted::Resume, true),
            (list.is_some() && (is_list || is_needed || is_left) && is_narrowed, Wanted::List(list), true),
            (self.has(&TASKS) && is_narrowed, Wanted::Tasks, true),
            (asks_tasks && self.asks_within(0) && !self.is_dated, Wanted::Tasks, true),
            (self.has(&AGENDA) && is_narrowed, Wanted::Agenda, true),
            ((self.is_dated || self.has(&AGENDA_ALONE)) && self.asks_within(0), Wanted::Agenda, true),
            (is_list && self.is_own && self.asks_within(1), Wanted::List(None), true),
            (is_needed && is_left && self.asks_within(2), Wanted::Tasks, false),
            (
                self.asks && !is_plain && (self.has(&MEMBERS) || (self.is_own && asks_for_plural(self.lower))),
                Wanted::Members,
                true,
            ),
            (self.is_dated && self.is_own && self.asks_within(2), Wanted::Agenda, false),
            (self.has(&ABOUT) && !is_plain, Wanted::About, true),
        ];
        readings.into_iter().find(|(fits, ..)| *fits).map(|(_, wanted, is_sure)| (wanted, is_sure))
    }
}

pub fn read(text: &str, today: Date) -> Option<Request> {
    let lower = Some(text).filter(|text| weight(text) <= LONGEST).map(|text| folded(text.trim()))?;
    let [mut behind, mut ahead] = [Tense::Past, Tense::Future].map(|tense| dates::find(&lower, today, tense));
    if behind.is_empty() && ahead.is_empty() {
        [behind, ahead] = [Tense::Past, Tense::Future].map(|tense| dates::spans(&lower, today, tense));
    }
    let undated = blanked(&lower, behind.iter().chain(&ahead).map(|date| date.bytes.clone()));
    let cues = [
        &PROFILE,
        &RESUME,
        &TASKS,
        &AGENDA,
        &AGENDA_ALONE,
        &RECAP,
        &ABOUT,
        &TASKS_ALONE,
        &MEMBERS,
        &LIST,
        &OBLIGATIONS,
        &STILL,
        &ASKER,
    ];
    let (narrowing, count) = own_words(&cues.iter().fold(undated, |rest, cue| cue.blank(&rest)));
    let (behind, ahead) = (span(&behind), span(&ahead));
    let wording = Wording {
        lower: &lower,
        count,
        asks: asks(&lower),
        is_own: is_first_person(&lower) || ASKER.is_in(&lower),
        is_dated: ahead.is_some(),
    };
    // The "was" that opens a German question is no past tense.
    let opening = QUESTIONS.find(&lower).filter(|word| word.start == 0 && !lower[word.clone()].contains(' '));
    let is_past = refers_to_past(&lower[opening.map_or(0, |word| word.end)..])
        && !wording.has(&TASKS)
        && !wording.has(&OBLIGATIONS);
    // A bare weekday may lie either way, and "yesterday" cannot.
    let is_over = ahead.as_ref().map_or(behind.is_some(), |days| *days.end() < today);
    let has_begun = behind.as_ref().is_some_and(|days| *days.start() <= today);
    let looks_back = is_over || (has_begun && (wording.has(&RECAP) || is_past));
    let (wanted, is_sure) =
        if looks_back { wording.behind() } else { wording.otherwise() }.filter(|_| !wording.has(&HOW_TO))?;
    // Not every language's past tense is known, and few ask what is ahead by naming only "this year".
    let is_long = ahead.as_ref().is_some_and(|days| (*days.end() - *days.start()).get_days() > LONGEST_MONTH);
    if wanted == Wanted::Agenda && is_long && has_begun && !wording.has(&AGENDA) && !wording.has(&AGENDA_ALONE) {
        return None;
    }
    Some(Request { wanted, days: if looks_back { behind } else { ahead }, narrowing, is_sure })
}

#[cfg(test)]
pub(crate) mod tests {
    use super::*;

    /// What is wanted, a question mark if not surely, the days, and a plus if something narrows it.
    pub fn brief(text: &str, today: Date) -> String {
        let Some(Request { wanted, days, narrowing, is_sure }) = read(text, today) else { return String::new() };
        let days = days.map(|days| Mention { first: *days.start(), last: *days.end(), bytes: 0..0 }.days());
        let parts = [
            Some(format!("{wanted:?}{}", if is_sure { "" } else { "?" }).to_lowercase()),
            days,
            narrowing.first().map(|_| "+".to_owned()),
        ];
        Vec::from_iter(parts.into_iter().flatten()).join(" ")
    }

    #[test]
    fn lists_and_stories_are_told_from_other_prompts() {
        for (text, request) in [
            ("What's on this week?", "agenda 2026-03-09..2026-03-15"),
            ("anything today?", "agenda 2026-03-10"),
            ("what does my Friday look like", "agenda 2026-03-13"),
            ("what have I got today and tomorrow?", "agenda 2026-03-10..2026-03-11"),
            ("any upcoming appointments for Ivo?", "agenda +"),
            ("can I fit in a run tomorrow?", "agenda? 2026-03-11 +"),
            ("how's my week looking?", "agenda 2026-03-09..2026-03-15"),
            ("anything in the next two weeks?", "agenda 2026-03-10..2026-03-24"),
            ("what's due before Friday?", "tasks 2026-03-13"),
            ("do I still need to take the tablets?", "tasks? +"),
            ("what medicines am I on?", "members +"),
            ("what's on television tonight?", ""),
            ("how do I export appointments?", ""),
            ("what's left to do?", "tasks"),
            ("what do I need to do?", "tasks"),
            ("what's due this week", "tasks 2026-03-09..2026-03-15"),
            ("show me the packing list", "list(some(\"packing\"))"),
            ("What did we work on last week?", "recap 2026-03-02..2026-03-08"),
            ("what did I do on Friday?", "recap 2026-03-06"),
            ("what did I do at the weekend?", "recap 2026-03-07..2026-03-08"),
            ("what have we done today", "recap 2026-03-10"),
            ("what did I bake last month?", "recap? 2026-02-01..2026-02-28 +"),
            ("올해 나 어디 갔었지?", ""),
            ("what's on this year?", "agenda 2026-01-01..2026-12-31"),
            ("Where were we?", "resume"),
            ("What do you know about Marta?", "about +"),
            ("Who am I?", "profile"),
            ("what do you remember about me", "profile"),
            ("who am I meeting at the bank?", ""),
            ("Which films have I mentioned?", "members +"),
            ("what do I have to do to reset a router?", ""),
            ("what's the weather tomorrow?", ""),
            ("is it still open?", ""),
            ("see you tomorrow", ""),
            ("how do I sort a list?", ""),
            ("write a poem about deadlines", ""),
        ] {
            assert_eq!(brief(text, jiff::civil::date(2026, 3, 10)), request, "{text}");
        }
    }
}
