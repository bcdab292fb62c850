//! What the headings and first words in a file of notes show.

use crate::{text::lower_words, vocabulary::is_listed};

fn is_generic(word: &str) -> bool {
    is_listed(word, |language| language.notes.generic_headings)
}

/// Whether a title, such as "Daily notes", says nothing of what stands under it.
pub fn is_generic_title(title: &str) -> bool {
    lower_words(title).all(|word| is_generic(&word))
}

/// Whether the notes under a heading are about something other than their owner.
pub fn names_a_subject(heading: &str) -> bool {
    lower_words(heading).any(|word| !is_listed(&word, |language| language.notes.owner_headings) && !is_generic(&word))
}

/// Whether a note says itself that it is about the owner.
pub fn starts_with_owner(note: &str) -> bool {
    lower_words(note).next().is_some_and(|first| is_listed(&first, |language| language.notes.owner_openings))
}

/// Whether a line of front matter gives the day of its file.
pub fn is_date_field(line: &str) -> bool {
    lower_words(line).next().is_some_and(|key| is_listed(&key, |language| language.notes.date_fields))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn headings_and_openings_are_told_by_their_words() {
        for (rule, holds, fails) in [
            (is_generic_title as fn(&str) -> bool, "Long-term Memory.md", "Garden notes"),
            (names_a_subject, "About Ines", "Notes about me"),
            (starts_with_owner, "I'm vegan", "Ines is my sister"),
            (is_date_field, "Created: 2023-05-04", "due date: 2023-05-04"),
        ] {
            assert!(rule(holds) && !rule(fails), "{holds} / {fails}");
        }
    }
}
