//! What the wording of a stored statement shows.

use crate::vocabulary::{has_any, has_word, phrases, words};

pub fn is_negated(text: &str) -> bool {
    has_any(&text.to_lowercase(), |language| language.statements.negations)
}

/// The little words in `text` that change what it says or whom it is about, which its terms leave out. They come in
/// a fixed order, so those of two statements can be compared.
pub fn qualifiers(text: &str) -> Vec<&'static str> {
    let users_own = words(|language| language.statements.users_own);
    let lower = users_own.fold(text.to_lowercase().replace('’', "'"), |text, word| text.replace(word, ""));
    words(|language| language.statements.qualifiers).filter(|word| has_word(&lower, word)).collect()
}

/// Whether `lower`, a sentence in lower case, speaks of software or servers.
pub fn is_technical(lower: &str) -> bool {
    let is_numbered = |label| lower.split(label).skip(1).any(|rest| rest.starts_with(|c: char| c.is_ascii_digit()));
    has_any(lower, |language| language.statements.technical)
        || phrases(|language| language.statements.technical_before_number).any(is_numbered)
}

/// Whether `lower` speaks of family, health, money or the like, no matter whose.
pub fn has_personal_topic(lower: &str) -> bool {
    has_any(lower, |language| language.statements.personal)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn negation_is_a_whole_word() {
        for (text, negated) in [("I don't swim", true), ("Never", true), ("我不游泳", true), ("a note", false)] {
            assert_eq!(is_negated(text), negated, "{text}");
        }
    }

    #[test]
    fn qualifiers_tell_like_statements_apart() {
        for (text, found) in [
            ("Only after lunch", &["after", "only"][..]),
            ("Tomas’s sister swims", &["s"]),
            ("The user’s sister swims", &[]),
        ] {
            assert_eq!(qualifiers(text), found, "{text}");
        }
    }

    #[test]
    fn topics_are_told_by_their_words() {
        for (text, technical) in [("on port 8443", true), ("数据库满了", true), ("the port of oslo", false)] {
            assert_eq!(is_technical(text), technical, "{text}");
        }
        for (text, personal) in [("my salary", true), ("我的生日", true), ("a song", false)] {
            assert_eq!(has_personal_topic(text), personal, "{text}");
        }
    }
}
