//! What the rules of one language are handed of all the others.

use super::{language_names, places, topics};
use crate::{
    dates::{self, Mention, Tense},
    drafting::{
        draft::Draft,
        findings::AllLanguages,
        topic::{Keys, Topic},
    },
};
use jiff::civil::Date;

pub struct Listed;

impl AllLanguages for Listed {
    fn dates(&self, text: &str, today: Date, tense: Tense) -> Vec<Mention> {
        dates::find(text, today, tense)
    }

    fn first_day(&self, text: &str, today: Date, tense: Tense) -> Option<Date> {
        dates::first_day(text, today, tense)
    }

    fn last_day(&self, text: &str, today: Date) -> Option<Mention> {
        dates::last_day(text, today)
    }

    fn is_place(&self, lower: &str) -> bool {
        places::is_known(lower)
    }

    fn language_named(&self, text: &str) -> Option<&'static str> {
        language_names::find(text)
    }

    fn draft(&self, topic: Topic, said: &str, keys: &Keys) -> Draft {
        topics::draft(topic, said, keys)
    }
}
