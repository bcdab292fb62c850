//! Finding the name or the thing in a run of words.

use super::lexicon::*;
use crate::{
    drafting::findings::Findings,
    matching::{
        pattern::among,
        words::{self, REDACTED, Word},
    },
};
use std::ops::Range;

/// The first words of a run, and those that are left.
#[derive(Clone, Copy)]
pub struct Phrase<'a> {
    pub words: &'a [Word],
    pub rest: &'a [Word],
}

/// Whether it is grammar, with no meaning of its own.
pub fn is_little(word: &Word) -> bool {
    [&DETERMINER, &POINTER, &PREPOSITION, &LINK, &AUXILIARY].iter().any(|class| class.has(word)) || word.is("not")
}

/// Whether it describes rather than names.
pub fn is_state(word: &Word) -> bool {
    if FIRST_NAME.has(word) {
        return false;
    }
    let ending = |end: &&str| word.text.len() > end.len() + 2 && word.text.ends_with(end);
    STATE.has(word) || (!word.capital && ["ing", "ed", "ly", "ful", "ous", "able", "less", "ive"].iter().any(ending))
}

pub fn may_be_name(word: &Word) -> bool {
    let classes = [&COMMON, &FILLER, &ADVERB, &TASK, &FIXTURE, &NOWHERE, &NUMBER, &PET, &PERIOD];
    word.text.chars().all(|c| c.is_alphabetic() || c == '-' || c == '\'')
        && !word.is_mark()
        && !(is_little(word) || is_state(word) || classes.iter().any(|class| class.has(word)))
}

fn is_weekday(word: &Word) -> bool {
    PERIOD.has(word) && word.text.len() > "day".len() && word.text.ends_with("day")
}

/// The words before the first preposition, conjunction or mark, and the rest.
pub fn head(words: &[Word]) -> Phrase<'_> {
    let ends = |word: &Word| PREPOSITION.has(word) || LINK.has(word) || (word.is_mark() && !word.is("\""));
    let (words, rest) = words.split_at(words.iter().position(|word| ends(word) || word.is("i")).unwrap_or(words.len()));
    Phrase { words, rest }
}

/// The proper name that `words` begin with, and the rest. Without capitals, it is whatever cannot be anything else.
pub fn name<'a>(message: &Findings, words: &'a [Word]) -> Option<Phrase<'a>> {
    let words = capture!(words, "\" *").map_or(words, |[rest, ..]| rest);
    let known = |count: &usize| words.get(..*count).is_some_and(|place| message.is_place(&words::join(place)));
    let words = match capture!(words, "the *") {
        Some([rest, ..]) if rest[0].capital || (2..=3).any(|count| known(&count)) => rest,
        _ => words,
    };
    let first = words.first()?;
    let count = if first.capital {
        let joins =
            |at: usize| among(&words[at].text, "of & de van von") && words.get(at + 1).is_some_and(|w| w.capital);
        (0..words.len())
            .take_while(|&at| {
                (words[at].capital && (at == 0 || !(NOW.has(&words[at]) || is_weekday(&words[at])))) || joins(at)
            })
            .count()
    } else {
        let ends = |word: &Word| word.is_mark() || is_little(word) || NOW.has(word) || TIME.has(word) || word.is("i");
        let count = words.iter().take_while(|word| !ends(word)).count();
        let common = |word: &Word| NOWHERE.has(word) || TASK.has(word) || KIN.has(word) || NUMBER.has(word);
        let place = message.is_place(&words::join(&words[..count]));
        if !place && (count > 2 || is_state(first) || first.has_digit() || words[..count].iter().any(common)) {
            return None;
        }
        count
    };
    let (name, rest) = words.split_at(count);
    let unnamed = count == 1 && (NOWHERE.has(first) || is_little(first) || PERIOD.has(first)) && !first.is("us");
    let possessed = rest.first().is_some_and(|word| word.is("'s"));
    ((1..=5).contains(&count) && !unnamed && !possessed && !first.is(REDACTED)).then_some(Phrase { words: name, rest })
}

/// The bytes from the end of `kept` to the end of `rest`, if there is any rest.
pub fn tail(kept: &[Word], rest: &[Word]) -> Option<Range<usize>> {
    Some(kept.last()?.bytes.end..rest.last()?.bytes.end)
}

/// Whether the words can be understood without the sentences before.
pub fn stands_alone(words: &[Word]) -> bool {
    let words = capture!(words, "the sound|look of *").map_or(words, |[rest, ..]| rest);
    let Some(first) = words.first() else { return false };
    let head = head(if PREPOSITION.has(first) { &words[1..] } else { words }).words;
    let points = |word: &Word| POINTER.has(word) && !word.capital;
    let vague = fits!(head, "@DETERMINER? @TASK|way|thing|things|stuff|look|thought|rest|other|others|all|so|more");
    // A pronoun can only refer to a noun before it, so the first few words hold no antecedent.
    let early = words.iter().take(4).any(|word| among(&word.text, "it them this these those him you your"));
    let refers = fits!(
        words,
        ".. @PREPOSITION that|this|it|these|those|you",
        ".. you @REPORTING|suggested|mentioned|gave ..",
        "the idea|sound|way|thought|look|second|first|last|suggestion|fact ..",
    );
    !(head.is_empty() || points(first) || head.iter().any(points) || vague || early || refers)
}

/// The thing that `words` speak of, without its article or the reason given.
pub fn thing(words: &[Word]) -> Option<String> {
    let words = capture!(words, "a|an|the|any|some|all|to *").map_or(words, |[rest, ..]| rest);
    let reason = |word: &Word| among(&word.text, "because since due as so but especially ( - ; :");
    let words = &words[..words.iter().skip(1).position(reason).map_or(words.len(), |at| at + 1)];
    stands_alone(words).then(|| words::join(words))
}

/// The first few words that carry meaning, as the subject of a claim that has no better.
pub fn gist(words: &[Word]) -> String {
    let carries = |word: &&Word| {
        !(word.is_mark() || is_little(word) || ADVERB.has(word) || among(&word.text, "i we be me 's [redacted]"))
    };
    words.iter().filter(carries).take(6).map(|word| word.text.as_str()).collect::<Vec<_>>().join(" ")
}

pub fn number(word: &Word) -> Option<u32> {
    word.text.parse().ok()
}

/// As `02-14`, however it was written.
pub fn day_of_year(message: &Findings, words: &[Word]) -> Option<String> {
    let mention = message.past_dates(&message.text[words::bytes(words)]).into_iter().next()?;
    let exact = mention.first == mention.last && words.iter().any(Word::has_digit) && !fits!(words, ".. ago|days ..");
    exact.then(|| format!("{:02}-{:02}", mention.first.month(), mention.first.day()))
}

pub fn is_past(word: &Word) -> bool {
    PAST.has(word) || (word.text.ends_with("ed") && !word.text.ends_with("eed"))
}
