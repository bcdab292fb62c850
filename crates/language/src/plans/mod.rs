//! Plans in a message, found without a language model: by their dates, and by a few words such as "need to".

mod clock;
mod joining;
mod matching;
mod parts;
mod reading;
#[cfg(test)]
pub(crate) mod tests;

use crate::{
    dates::{self, Mention, Tense},
    terms::Forms,
    text::folded,
    vocabulary::{Phrases, blanked},
    word_enum,
};
use jiff::civil::{Date, Time};
pub use matching::Matter;
use reading::Reader;
use std::ops::Range;

pub(crate) static OBLIGATIONS: Phrases = Phrases::new(|language| language.plans.obligations);
pub(crate) static NOT_YET: Phrases = Phrases::new(|language| language.plans.not_yet);
static SHOPPING: Phrases = Phrases::new(|language| language.plans.shopping);
static PACKING: Phrases = Phrases::new(|language| language.plans.packing);
pub(crate) static LIST: Phrases = Phrases::new(|language| language.plans.list);

/// A longer message is a brief for the assistant, or pasted. In bytes.
const LONGEST: usize = 2000;
/// The longest plan, in bytes.
const LONGEST_PLAN: usize = 400;

word_enum! {
    /// What a clause says has become of a plan.
    Change { Done = "done", Cancelled = "cancelled", Moved = "moved" }
}

word_enum! {
    Every { Week = "weekly", Year = "yearly" }
}

#[derive(Clone, Debug, Default)]
pub struct Clause {
    pub bytes: Range<usize>,
    /// Today or later.
    pub day: Option<Date>,
    pub time: Option<Time>,
    pub every: Option<Every>,
    /// It says that something has to be done.
    pub is_task: bool,
    pub list: Option<&'static str>,
    pub change: Option<Change>,
    /// It has a verb in the past, as "renewed the permit" does, and no denial.
    pub is_past: bool,
    pub matter: Matter,
    /// The part of that which it says is off, without the reason.
    pub called_off: Matter,
}

impl Clause {
    /// Whether it can stand on an agenda by itself.
    pub fn is_plan(&self) -> bool {
        (self.day.is_some() || self.is_task) && self.change != Some(Change::Cancelled)
    }

    fn says_something(&self) -> bool {
        self.is_plan() || self.change.is_some()
    }
}

/// The list that `lower` names, in English.
pub fn list_named(lower: &str) -> Option<&'static str> {
    [(&SHOPPING, "shopping"), (&PACKING, "packing")]
        .into_iter()
        .find(|(words, _)| words.is_in(lower))
        .map(|list| list.1)
}

/// The clauses of a person's message: its plans, and the others, which may be a later word on an earlier plan.
pub fn clauses(text: &str, today: Date) -> Vec<Clause> {
    if text.len() > LONGEST {
        return Vec::new();
    }
    let (lower, dates) = (folded(text), dates::find(text, today, Tense::Future));
    let reader = Reader { text, lower, forms: Forms::in_text(text), today, dates, asks: text.contains(['?', '？']) };
    let (mut all, mut heading): (Vec<Clause>, _) = (Vec::new(), None);
    for sentence in parts::sentences(text, &reader.dates) {
        // A list goes on over the lines below its heading.
        let gap = &text[text[..sentence.start].trim_end().len()..sentence.start];
        heading = heading.filter(|_| gap.matches('\n').count() == 1);
        let clauses = reader.sentence(sentence, &mut heading);
        all.extend(joining::widen(&reader, clauses, all.last()));
    }
    all.retain(|clause| {
        clause.bytes.len() <= LONGEST_PLAN
            && (clause.matter.size() > 0 || clause.change.is_some() || clause.day.is_some())
    });
    all
}

/// The day and the time of day that a short text such as "Friday at 3pm" gives.
pub fn when(text: &str, today: Date) -> (Option<Mention>, Option<Time>) {
    let dates = dates::find(text, today, Tense::Future);
    let lower = folded(text);
    let time = clock::find(&blanked(&lower, dates.iter().map(|date| date.bytes.clone())), &lower);
    let numbered = dates.iter().find(|date| text[date.bytes.clone()].contains(char::is_numeric));
    (numbered.or(dates.first()).cloned(), time.map(|(time, _)| time))
}
