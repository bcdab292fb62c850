//! Classes of words as terms, so that any form of a word belongs to its class.

use crate::{
    terms::{Term, terms},
    vocabulary::{Field, words},
};
use std::sync::OnceLock;

/// The terms of one list in all languages. They are worked out on first use.
pub struct Class {
    list: Field,
    terms: OnceLock<Vec<Term>>,
}

impl Class {
    const fn new(list: Field) -> Self {
        Self { list, terms: OnceLock::new() }
    }

    /// Sorted, and each once.
    pub fn terms(&self) -> &[Term] {
        self.terms.get_or_init(|| {
            let mut all: Vec<Term> = words(self.list).flat_map(terms).collect();
            all.sort_unstable();
            all.dedup();
            all
        })
    }

    pub fn contains(&self, term: Term) -> bool {
        self.terms().binary_search(&term).is_ok()
    }
}

/// Words that shape a question and say nothing of its subject.
pub static QUESTION_FRAMING: Class = Class::new(|language| language.prompts.framing);
/// Words in the title of a decision or a pattern, whatever it is about.
pub static TITLE_FRAMING: Class = Class::new(|language| language.statements.title_framing);
/// What an answer adds when it only repeats a memory.
pub static ECHO_FRAMING: Class = Class::new(|language| language.statements.echo_framing);
/// What a note says around its value, such as "lives" or "prefers".
pub static VALUE_FRAMING: Class = Class::new(|language| language.statements.value_framing);
/// The words of "remember that".
pub static REMEMBER_FRAMING: Class = Class::new(|language| language.statements.remember_framing);
/// What a note calls the person whom it is about.
pub static USER: Class = Class::new(|language| language.statements.user);
/// "I" and "my", and the verbs that stand for them.
pub static FIRST_PERSON: Class = Class::new(|language| language.messages.first_person);
/// Words that are capitalised without being a name.
pub static NOT_NAMES: Class = Class::new(|language| language.statements.not_names);
/// Words that only keep a conversation going.
pub static FILLER: Class = Class::new(|language| language.prompts.filler);
pub(crate) static ARITHMETIC: Class = Class::new(|language| language.prompts.arithmetic);

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_class_has_every_form_of_its_words_and_no_others() {
        for (class, word) in [
            (&QUESTION_FRAMING, "mentioned"),
            (&TITLE_FRAMING, "chose"),
            (&ECHO_FRAMING, "Yes"),
            (&VALUE_FRAMING, "lives"),
            (&REMEMBER_FRAMING, "notes"),
            (&USER, "User's"),
            (&NOT_NAMES, "Monday"),
        ] {
            assert!(class.contains(terms(word)[0]) && !class.contains(terms("heron")[0]), "{word}");
        }
    }
}
