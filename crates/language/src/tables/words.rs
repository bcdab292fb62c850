//! The classes of words that a language lists, by the kind of text in which they are looked for.

use crate::table::table;

/// Rewrites a prompt, given the names in it.
type Rewrite = fn(&str, &[&str]) -> String;

table! {
    /// For cutting a message into sentences, and for its cues.
    Messages {
        /// List.
        first_person: &'static str,
        /// List.
        second_person: &'static str,
        /// List: "he" and "she" in all their forms.
        third_person: &'static str,
        /// List: may stand between two clauses.
        joiners: &'static str,
        /// Phrases with which a person asks for something to be forgotten.
        forget_orders: &'static str,
        /// Phrases with which the assistant says that it has been, or will be.
        forget_reports: &'static str,
        /// List: "my", as in "my sister".
        own: &'static str,
        /// List: people other than the speaker.
        relatives: &'static str,
        /// List: words that say when.
        times: &'static str,
        /// List: words that say how many.
        numbers: &'static str,
        /// List, as written: a full stop after these ends no sentence.
        abbreviations: &'static str,
        /// List, as written: capitalised, and yet neither a name nor an initial.
        capital_pronouns: &'static str,
    }
}

table! {
    /// For telling what a prompt is after.
    Prompts {
        /// List: shapes a question and says nothing of its subject.
        framing: &'static str,
        /// List: only keeps a conversation going.
        filler: &'static str,
        /// List: the same, cut out wherever it stands. Put a word before any that is part of it.
        dense_filler: &'static str,
        /// List: names an operation on numbers.
        arithmetic: &'static str,
        /// List: makes a question even of filler.
        question_words: &'static str,
        /// List: shows that the past is meant.
        past: &'static str,
        /// List: shows that the present is meant, whatever else is said.
        present: &'static str,
        /// List: asks for what held before the present value.
        earlier_value: &'static str,
        /// List: asks for advice.
        advice: &'static str,
        /// List: refers to an earlier conversation.
        recalling: &'static str,
        /// Phrases that ask for a time, at the start of a prompt.
        when_openings: &'static str,
        /// Phrases that ask for a time, anywhere.
        asks_time: &'static str,
        /// Phrases that ask for a number.
        asks_number: &'static str,
        /// List: asks for a name.
        asks_name: &'static str,
        /// Phrases that ask what the assistant said.
        asks_assistant: &'static str,
        /// The same where it takes grammar to tell. It is given the prompt in lower case.
        asks_assistant_rule: Option<fn(&str) -> bool>,
        /// Phrases that ask how a problem was once solved.
        asks_solution: &'static str,
        /// Phrases that ask to take up the task in hand.
        asks_to_continue: &'static str,
        /// Phrases with which a follow-up starts.
        follow_up_openings: &'static str,
        /// List: points at something in the prompt before.
        back_references: &'static str,
        /// A first person that only addresses the assistant ("tell me"), and what to leave in its place.
        addressing: &'static [(&'static str, &'static str)],
        /// List: makes a range of two dates.
        date_range: &'static str,
        /// List: joins two names.
        and: &'static str,
        /// Puts the first person in place of the names.
        in_first_person: Option<Rewrite>,
    }
}

table! {
    /// For comparing and sorting what is stored.
    Statements {
        /// List.
        negations: &'static str,
        /// List: little words that change what a statement says, or whom it is about.
        qualifiers: &'static str,
        /// List: can be left out of a statement, and it says the same.
        padding: &'static str,
        /// List: shows that a statement takes the place of an earlier one.
        corrections: &'static str,
        /// List: shows that it stands beside the earlier one.
        additions: &'static str,
        /// List: common in a language that gives every noun a capital, so that capitals show no names in it.
        among_capital_nouns: &'static str,
        /// List: what a note calls the person whom it is about.
        user: &'static str,
        /// List: the possessive of that.
        users_own: &'static str,
        /// List: in the title of a decision or a pattern, whatever it is about.
        title_framing: &'static str,
        /// List: what an answer adds when it only repeats a memory.
        echo_framing: &'static str,
        /// List: what a note says around its value, such as "lives" or "prefers".
        value_framing: &'static str,
        /// List: the words of "remember that".
        remember_framing: &'static str,
        /// List: capitalised without being a name.
        not_names: &'static str,
        /// List: makes a sentence technical.
        technical: &'static str,
        /// Phrases that do so if a digit follows.
        technical_before_number: &'static str,
        /// List: makes a sentence personal if its speaker is in it.
        personal: &'static str,
    }
}

table! {
    /// For reading a file of notes.
    Notes {
        /// List: a heading of only these says nothing of what stands under it.
        generic_headings: &'static str,
        /// List: under a heading of only these, a note is about the owner.
        owner_headings: &'static str,
        /// List: a note that starts so says itself whom it is about.
        owner_openings: &'static str,
        /// List: keys of front matter that give the day of the file.
        date_fields: &'static str,
    }
}
