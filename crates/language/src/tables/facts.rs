//! How a language states facts. Give it `WordRules` if it puts spaces between words, `AffixRules` if its verb comes
//! last, or a `reader` where tables are not enough.

use crate::{
    drafting::{
        findings::Findings,
        topic::{Keys, Topic},
    },
    matching::{
        affixes::Around,
        words::{Sentence, SpeltOut},
    },
    table::table,
};
use std::ops::RangeInclusive;

/// Whose words a sentence and those around it are.
pub enum Authorship {
    Own,
    /// Somebody else speaks, to the end of the line.
    OthersToLineEnd,
    /// All that follows is fiction, or text to be worked on.
    OthersFromHere,
    /// All that came before was.
    OthersUntilHere,
    /// A word or two and a colon: a speaker's label, or the heading of the writer's own list.
    UnsureToLineEnd,
    /// A colon that may bring in somebody's text, or the writer's own news.
    UnsureFromHere,
}

/// What a message does to a role play.
#[derive(Clone, Copy, Debug, Eq, PartialEq)]
pub enum Play {
    /// It starts one, or takes it up again.
    Begins,
    Ends,
}

/// It is given a sentence, and a test for the `dense_rework` words of all languages. `None` leaves the sentence to
/// another language.
type AuthorshipRule = fn(&str, fn(&str) -> bool) -> Option<Authorship>;
pub type Contraction = fn(&str) -> Option<SpeltOut<'_>>;
/// False if the sentence is not in its language.
type Reader = fn(&Sentence, &mut Findings) -> bool;

table! {
    Facts {
        keys: Keys,
        /// List: a message of only these has no facts.
        pleasantries: &'static str,
        /// List: the same, cut out wherever it stands. Put a word before any that is part of it.
        dense_pleasantries: &'static str,
        /// Phrases that show that the speaker puts something right.
        corrections: &'static str,
        /// List: verbs that ask to have a text worked on, which is then not the speaker's own.
        rework: &'static str,
        /// Phrases that do so, or ask for fiction, in a dense script.
        dense_rework: &'static str,
        /// Phrases that start a line of a quiz or the end of a letter.
        form_openings: &'static str,
        /// Phrases that do so when they are the whole line.
        form_lines: &'static str,
        /// Phrases that leave or start a role play wherever they stand. The first row that fits a sentence is taken.
        play: &'static [(&'static str, Play)],
        /// A line for each country: its name, a colon, and its places separated by commas.
        places: &'static str,
        /// Other spellings, each with the one in the `places` of any language.
        place_aliases: &'static [(&'static str, &'static str)],
        /// Phrases that come off the start of a place.
        place_prefixes: &'static str,
        /// Phrases that come off the end of a known place.
        place_suffixes: &'static str,
        /// Phrases that come off the end of an employer.
        company_suffixes: &'static str,
        /// Phrases that name a language, with its English name.
        language_names: &'static [(&'static str, &'static str)],
        /// Spells out a word in lower case.
        contraction: Option<Contraction>,
        authorship: Option<AuthorshipRule>,
        reader: Option<Reader>,
    }
}

table! {
    /// Statements as patterns over words.
    WordRules {
        /// In the notation of `matching/pattern.rs`, capturing the value. The first that fits a clause is taken.
        patterns: &'static [(&'static str, Topic)],
        /// The same for what holds no longer. These are tried first.
        endings: &'static [(&'static str, Topic)],
        /// A place or an employer has its case behind an apostrophe, as in "İzmir'de".
        marks_case: bool,
        /// List: ends a clause.
        conjunctions: &'static str,
        /// List: skipped at the start of a clause.
        lead_ins: &'static str,
        /// List.
        articles: &'static str,
        /// Phrases: articles that are joined to their noun.
        elided_articles: &'static str,
        /// List: makes the rest of the sentence a condition, a question or reported speech.
        doubts: &'static str,
        /// List: in a value, it denies it or points at something unsaid.
        pointers: &'static str,
        /// List: a name ends before it.
        name_ends: &'static str,
        /// List: no name starts with it.
        not_names: &'static str,
        /// List: the captured diets that are vegetarian. Any other is vegan.
        vegetarian: &'static str,
    }
}

table! {
    /// Statements by how a clause starts and ends, for a language that leaves the speaker unsaid.
    AffixRules {
        /// A sentence with one of these letters is read by these rules alone.
        letters: Option<RangeInclusive<char>>,
        /// The first that fits a clause is taken.
        patterns: &'static [Around<Topic>],
        /// The same for what holds no longer. These are tried first.
        endings: &'static [Around<Topic>],
        /// Phrases: the speaker, and lead-ins.
        openings: &'static str,
        /// Phrases of questions, conditions and hearsay.
        doubts: &'static str,
        /// Phrases: in a value, these show another subject or point at something unsaid.
        pointers: &'static str,
        /// Phrases. With one of `answer` and the name of a language, they set the language of replies.
        always: &'static str,
        answer: &'static str,
        /// Characters that come off the end of a clause.
        final_particles: &'static str,
        /// Phrases that come off the end of a value.
        intensifiers: &'static str,
        /// Phrases that then come off it too, unless it is a person's name.
        object_particles: &'static str,
        /// List: "home" and "the office", which name no place.
        vague_places: &'static str,
    }
}
