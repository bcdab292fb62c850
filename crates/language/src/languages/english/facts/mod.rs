//! The rules that find facts in English.

mod authorship;
mod belongings;
mod clauses;
mod contractions;
mod corrections;
mod employers;
mod keys;
mod letters;
mod lexicon;
mod orders;
mod passing;
mod person;
mod phrase;
mod places;
mod plans;
mod play;
mod predicates;
mod reader;
mod sentence;
mod settings;
mod speech;
mod spells;
mod substance;
mod tastes;
mod things;
mod titles;
mod tools;
mod whereabouts;

use crate::tables::Facts;
pub use authorship::{authorship, opens_with_own_statement};
pub use keys::KEYS;
pub use letters::{is_greeting, is_header, is_signed};
pub use lexicon::is_subject_of_a_rule;
pub use person::relative;
pub use play::play_signals;
pub use reader::{read, remembered};
pub use sentence::{is_about_speaker, is_correction, is_filler, is_statement, is_supposition, opens_in_english};
pub use tools::{Tool, tool};

/// It has no `reader` or `authorship`: English is the fallback, which is asked last and always answers.
pub const FACTS: Facts = Facts {
    keys: KEYS,
    pleasantries: "thank you thx ty cheers a lot very much so that is it good perfect got sounds fine done go on ahead \
        continue more run try do bye goodbye see later morning night works worked awesome k np problem the for help \
        makes sense",
    rework: "translate rewrite reword rephrase paraphrase proofread summarize summarise edit correct fix improve \
        polish shorten simplify revise review check analyze analyse classify continue complete expand convert format \
        grade extract solve",
    form_openings: "select one|true or false|true/false|choose the correct|fill in the blank|\
        sincerely|yours sincerely|yours faithfully|best regards|kind regards|regards,",
    form_lines: "best,|cheers,|love,|warmly,|best wishes,",
    places: places::PLACES,
    place_aliases: places::ALIASES,
    place_prefixes: "the ",
    company_suffixes: " inc| ltd| llc| corp",
    contraction: Some(contractions::spelt_out),
    ..Facts::EMPTY
};
