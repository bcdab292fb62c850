//! Prompts that ask for a list or a story: what is ahead, what happened, all about somebody, all of a kind.

use crate::{
    classes::{FILLER, QUESTION_FRAMING},
    cues::is_first_person,
    dates::{self, Mention, Tense},
    plans::{LIST, list_named},
    prompt::refers_to_past,
    script::is_dense,
    terms::{Grain, Term, telling, terms},
    text::{folded, weight},
    vocabulary::{Phrases, blanked, words},
};
use jiff::civil::Date;
use std::{collections::HashSet, ops::RangeInclusive, sync::LazyLock};

static AGENDA: Phrases = Phrases::new(|language| language.requests.agenda);
static TASKS: Phrases = Phrases::new(|language| language.requests.tasks);
static TASKS_ALONE: Phrases = Phrases::new(|language| language.requests.tasks_alone);
static RECAP: Phrases = Phrases::new(|language| language.requests.recap);
static RESUME: Phrases = Phrases::new(|language| language.requests.resume);
static ABOUT: Phrases = Phrases::new(|language| language.requests.about);
static MEMBERS: Phrases = Phrases::new(|language| language.requests.members);
static QUESTIONS: Phrases = Phrases::new(|language| language.requests.questions);

/// Such a request is short. In quarters of a token.
const LONGEST: usize = 160;
/// With more words of its own than this, a prompt is about those.
const MOST_NARROWING: usize = 3;

#[derive(Clone, Debug, PartialEq)]
pub enum Wanted {
    Agenda,
    /// Something on days to come, on which the agenda may bear.
    Ahead,
    Tasks,
    /// By its English name, or else by the words of the request.
    List(Option<&'static str>),
    Recap,
    /// Something from a time gone by, which its conversations may tell.
    Past,
    Resume,
    About,
    Members,
}

#[derive(Clone, Debug)]
pub struct Request {
    pub wanted: Wanted,
    pub days: Option<RangeInclusive<Date>>,
    /// The terms that narrow it. With none, the list or the story is the whole answer.
    pub narrowing: Vec<Term>,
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

pub fn read(text: &str, today: Date) -> Option<Request> {
    if weight(text) > LONGEST {
        return None;
    }
    let lower = folded(text.trim());
    let [behind, ahead] = [Tense::Past, Tense::Future].map(|tense| dates::find(&lower, today, tense));
    let undated = blanked(&lower, behind.iter().chain(&ahead).map(|date| date.bytes.clone()));
    let cues = [&RESUME, &TASKS, &AGENDA, &RECAP, &ABOUT, &TASKS_ALONE, &MEMBERS, &LIST];
    let (narrowing, count) = own_words(&cues.iter().fold(undated, |rest, cue| cue.blank(&rest)));
    let (behind, ahead) = (span(&behind), span(&ahead));
    let opens_as_question = QUESTIONS.find_all(&lower).any(|word| word.start <= 4 || lower.contains(is_dense));
    let (asks, is_own) = (opens_as_question || lower.contains(['?', '？']), is_first_person(&lower));
    let (is_plain, is_near) = (count == 0, asks && count <= MOST_NARROWING);
    // A bare weekday may lie either way, and "yesterday" cannot.
    let is_over = ahead.as_ref().map_or(behind.is_some(), |days| *days.end() < today);
    let has_begun = behind.as_ref().is_some_and(|days| *days.start() <= today);
    // The "was" that opens a German question is no past tense.
    let opening = QUESTIONS.find(&lower).filter(|word| word.start == 0 && !lower[word.clone()].contains(' '));
    let opening = opening.map_or(0, |word| word.end);
    let looks_back = is_over || (has_begun && (RECAP.is_in(&lower) || refers_to_past(&lower[opening..])));
    let is_list = LIST.find_all(&lower).any(|word| word.start > 0) && (is_own || list_named(&lower).is_some());
    let wanted = match () {
        () if RESUME.is_in(&lower) && count <= 1 && behind.is_none() => Wanted::Resume,
        () if looks_back && ((asks && is_plain) || (RECAP.is_in(&lower) && is_near)) => Wanted::Recap,
        () if looks_back && is_near && is_own => Wanted::Past,
        () if looks_back => return None,
        () if is_list && list_named(&lower).is_some() && (asks || count <= 2) && count <= MOST_NARROWING => {
            Wanted::List(list_named(&lower))
        }
        () if TASKS.is_in(&lower) && (is_plain || (is_near && (is_own || count <= 1))) => Wanted::Tasks,
        () if TASKS_ALONE.is_in(&lower) && is_plain && asks && ahead.is_none() => Wanted::Tasks,
        () if is_list && asks && count == 1 => Wanted::List(None),
        () if AGENDA.is_in(&lower) && (is_plain || (is_near && (is_own || count <= 1))) => Wanted::Agenda,
        () if ahead.is_some() && asks && is_plain => Wanted::Agenda,
        () if MEMBERS.is_in(&lower) && asks && !is_plain => Wanted::Members,
        () if ahead.is_some() && asks && is_own && count <= 2 => Wanted::Ahead,
        () if ABOUT.is_in(&lower) && !is_plain => Wanted::About,
        () => return None,
    };
    Some(Request { wanted, days: if looks_back { behind } else { ahead }, narrowing })
}

#[cfg(test)]
pub(crate) mod tests {
    use super::*;

    /// What is wanted, the days, and a plus if something narrows it.
    pub fn brief(text: &str, today: Date) -> String {
        let Some(Request { wanted, days, narrowing }) = read(text, today) else { return String::new() };
        let days = days.map(|days| Mention { first: *days.start(), last: *days.end(), bytes: 0..0 }.days());
        let parts = [Some(format!("{wanted:?}").to_lowercase()), days, narrowing.first().map(|_| "+".to_owned())];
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
            ("can I fit in a run tomorrow?", "ahead 2026-03-11 +"),
            ("what's left to do?", "tasks"),
            ("what do I need to do?", "tasks"),
            ("what's due this week", "tasks 2026-03-09..2026-03-15"),
            ("show me the packing list", "list(some(\"packing\"))"),
            ("What did we work on last week?", "recap 2026-03-02..2026-03-08"),
            ("what did I do on Friday?", "recap 2026-03-06"),
            ("what have we done today", "recap 2026-03-10"),
            ("which wine did I buy last month?", "past 2026-02-01..2026-02-28 +"),
            ("Where were we?", "resume"),
            ("What do you know about Marta?", "about +"),
            ("Which films have I mentioned?", "members +"),
            ("what do I have to do to reset a router?", ""),
            ("what's the weather tomorrow?", ""),
            ("see you tomorrow", ""),
            ("how do I sort a list?", ""),
            ("write a poem about deadlines", ""),
        ] {
            assert_eq!(brief(text, jiff::civil::date(2026, 3, 10)), request, "{text}");
        }
    }
}
