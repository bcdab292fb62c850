//! What the wording of a stored statement shows.

use crate::{
    script::is_dense,
    vocabulary::{has_any, has_word, is_listed, phrases, words},
};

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

/// The words of a statement as they are compared: in order, with every sign but those that only end or quote.
fn wording(text: &str) -> Vec<String> {
    const MARKS: &str = ".,;:!\"'“”()。，、；：！";
    let (lower, mut all) = (text.to_lowercase().replace('’', "'"), Vec::new());
    for word in lower.split_whitespace().flat_map(|run| run.split_inclusive(is_dense)) {
        let word = word.trim_end_matches(|c| MARKS.contains(c)).trim_start_matches(|c| c != '.' && MARKS.contains(c));
        if is_listed(word, |language| language.statements.users_own) {
            all.extend(words(|language| language.messages.own).next().map(str::to_owned));
        } else if !word.is_empty() {
            all.push(word.to_owned());
        }
    }
    // As the last word it is a name, as in "plan A".
    let last = all.pop();
    all.retain(|word| !is_listed(word, |language| language.statements.padding));
    all.into_iter().chain(last).collect()
}

/// "I like" and "the user likes".
fn is_same_word(a: &str, b: &str) -> bool {
    a == b || (a.len().min(b.len()) > 2 && (a.strip_suffix('s') == Some(b) || b.strip_suffix('s') == Some(a)))
}

/// Whether two statements have the same words in the same order, padding aside. Terms cannot tell: they leave out
/// order, tense and the little words.
pub fn says_the_same(a: &str, b: &str) -> bool {
    let (a, b) = (wording(a), wording(b));
    a.len() == b.len() && a.iter().zip(&b).all(|(a, b)| is_same_word(a, b))
}

/// Whether `long` has all the words of `short` in their order, and no other that is known to change what they say.
pub fn includes(long: &str, short: &str) -> bool {
    let mut rest = wording(long).into_iter();
    wording(short).iter().all(|word| rest.any(|own| is_same_word(&own, word)))
        && (is_negated(long), qualifiers(long)) == (is_negated(short), qualifiers(short))
}

/// Whether `text` is worded as taking the place of something that was said before.
pub fn is_correction(text: &str) -> bool {
    let lower = text.to_lowercase();
    // "On Friday, not Monday."
    let mut contrasts = lower.split([',', '(']).skip(1).filter_map(|part| part.split_whitespace().next());
    (has_any(&lower, |language| language.statements.corrections) || contrasts.any(is_negated))
        && !has_any(&lower, |language| language.statements.additions)
}

/// Whether `word` only marks a correction.
pub fn is_correction_word(word: &str) -> bool {
    is_listed(&word.to_lowercase(), |language| language.statements.corrections)
}

/// The words of `text` that its capitals show to be names. A word beside a number is likelier a month.
pub fn names(text: &str) -> Vec<&str> {
    if has_any(&text.to_lowercase(), |language| language.statements.among_capital_nouns) {
        return Vec::new();
    }
    let all: Vec<&str> = text.split_whitespace().collect();
    let is_number = |at: usize| all.get(at).is_some_and(|word| word.starts_with(|c: char| c.is_ascii_digit()));
    let inside = (1..all.len()).filter(|&at| !all[at - 1].ends_with(['.', '!', '?']) || all[at - 1].len() <= 4);
    let bare = inside
        .filter(|&at| !is_number(at - 1) && !is_number(at + 1))
        .filter_map(|at| all[at].split(|c: char| !c.is_alphanumeric()).find(|part| !part.is_empty()));
    bare.filter(|word| word.starts_with(char::is_uppercase) && word.chars().count() > 1).collect()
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
    fn only_padding_and_person_may_differ_between_the_same_statements() {
        for (a, b, same) in [
            ("The spare key is under the pot.", "a spare key is under a pot", true),
            ("I really like my bike", "The user likes the user's bike", true),
            ("发票已经付了。", "发票已经付了", true),
            ("The bill has been paid", "The bill has not been paid", false),
            ("The bill is paid", "The bill is partly paid", false),
            ("Take it before lunch", "Take it after lunch", false),
            ("The alarm is on", "The alarm is off", false),
            ("Ines owes Tomas", "Tomas owes Ines", false),
            ("Ines lives in Oslo", "Ines lived in Oslo", false),
            ("We chose plan A", "We chose plan", false),
            ("The dose is .5 ml", "The dose is 5 ml", false),
            ("It is -5 outside", "It is 5 outside", false),
            ("It costs $5", "It costs €5", false),
            ("Die Rechnung ist bezahlt", "Die Rechnung ist nicht bezahlt", false),
            ("小王欠小李钱", "小李欠小王钱", false),
        ] {
            assert_eq!(says_the_same(a, b), same, "{a} | {b}");
        }
    }

    #[test]
    fn a_longer_statement_includes_a_shorter_unless_it_turns_it_round() {
        for (long, included) in
            [("Ines keeps brown bees", true), ("Ines never keeps bees", false), ("Bees keep Ines", false)]
        {
            assert_eq!(includes(long, "Ines keeps bees"), included, "{long}");
        }
    }

    #[test]
    fn a_correction_shows_in_its_wording() {
        for (text, corrects) in [
            ("Correction: the gate code is 12", true),
            ("The gate code is 12, not 21", true),
            ("Ines no longer keeps bees", true),
            ("Ines now also keeps hens", false),
            ("Ines does not keep hens", false),
        ] {
            assert_eq!(is_correction(text), corrects, "{text}");
        }
    }

    #[test]
    fn capitals_show_names_only_where_the_language_lets_them() {
        for (text, found) in [
            ("Our vet is Dr. Vale (Leeds). She is kind, I think", &["Dr", "Vale", "Leeds"][..]),
            ("Randevum 3 Haziran günü", &[]),
            ("Ich habe einen Garten", &[]),
        ] {
            assert_eq!(names(text), found, "{text}");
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
