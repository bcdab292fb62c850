//! What a prompt is after, as far as its wording tells. An argument named `lower` must be in lower case.

use crate::{
    classes::{ARITHMETIC, FILLER},
    cues::{Cues, is_first_person},
    detection::Detected,
    languages,
    terms::{Grain, keywords},
    vocabulary::{has_any, has_phrase, is_listed, starts_with_phrase, words},
};

/// A longer prompt has a subject of its own.
const MOST_FOLLOW_UP_WORDS: usize = 4;
/// In bytes. From this length on, "continue" is part of a new request.
const NEW_REQUEST: usize = 60;

/// Whether it is an acknowledgement, a greeting or a sum, which needs no memory.
pub fn is_idle(lower: &str) -> bool {
    let dense_filler = words(|language| language.prompts.dense_filler);
    let mut words = keywords(&dense_filler.fold(lower.to_owned(), |text, word| text.replace(word, " ")));
    words.retain(|token| token.grain != Grain::Piece);
    let has_operator = words.iter().any(|token| ARITHMETIC.contains(token.term));
    words.retain(|token| !FILLER.contains(token.term));
    let numbers = words.iter().filter(|token| token.word.starts_with(|c: char| c.is_ascii_digit())).count();
    let operators = words.iter().filter(|token| ARITHMETIC.contains(token.term)).count();
    let sum = numbers > 0
        && numbers + operators == words.len()
        && (has_operator || lower.contains(['+', '*', '×', '÷', '=', '^']));
    // "Where do I work?" is all filler words, and still a question.
    let asks = || has_any(lower, |language| language.prompts.question_words) && is_first_person(lower);
    sum || (words.is_empty() && !asks())
}

/// Whether it leans on the prompt before it, as "and her brother?" does.
pub fn is_follow_up(text: &str) -> bool {
    let lower = text.trim().to_lowercase();
    let points_back = starts_with_phrase(&lower, |language| language.prompts.follow_up_openings)
        || has_any(&lower, |language| language.prompts.back_references);
    points_back
        && !is_idle(&lower)
        && keywords(text).iter().filter(|token| token.grain != Grain::Piece).count() <= MOST_FOLLOW_UP_WORDS
}

/// What a message that answers it will show: a time, a number or a name.
pub fn expected_cue(lower: &str) -> Option<Cues> {
    if starts_with_phrase(lower, |language| language.prompts.when_openings)
        || has_phrase(lower, |language| language.prompts.asks_time)
    {
        Some(Cues::DATED)
    } else if has_phrase(lower, |language| language.prompts.asks_number) {
        Some(Cues::COUNTS)
    } else {
        has_any(lower, |language| language.prompts.asks_name).then_some(Cues::NAMES)
    }
}

/// Whether `word` only asks for a name, as in "what is my vet called?".
pub fn is_asking_for_name(word: &str) -> bool {
    is_listed(&word.to_lowercase(), |language| language.prompts.asks_name)
}

/// Whether it asks what the assistant said.
pub fn asks_assistant(lower: &str) -> bool {
    languages::ALL.iter().filter_map(|language| language.prompts.asks_assistant_rule).any(|rule| rule(lower))
        || has_phrase(lower, |language| language.prompts.asks_assistant)
}

/// Whether it asks how a problem was once solved.
pub fn asks_solution(lower: &str) -> bool {
    has_phrase(lower, |language| language.prompts.asks_solution)
}

/// Whether it asks to take up the task in hand.
pub fn asks_to_continue(text: &str) -> bool {
    text.len() < NEW_REQUEST
        && has_phrase(&text.to_lowercase().replace('’', "'"), |language| language.prompts.asks_to_continue)
}

/// Whether it asks what held before. A past tense alone does not: "which database did we choose?"
pub fn asks_for_earlier_value(text: &str) -> bool {
    has_any(&text.to_lowercase(), |language| language.prompts.earlier_value)
}

pub fn asks_for_advice(lower: &str) -> bool {
    has_any(lower, |language| language.prompts.advice)
}

pub fn refers_to_past(lower: &str) -> bool {
    has_any(lower, |language| language.prompts.past)
}

pub fn refers_to_present(lower: &str) -> bool {
    has_any(lower, |language| language.prompts.present)
}

pub fn refers_to_earlier_chat(lower: &str) -> bool {
    has_any(lower, |language| language.prompts.recalling)
}

/// Whether the asker speaks of themselves. "Give me" and "tell me" only address the assistant.
pub fn refers_to_asker(lower: &str) -> bool {
    let addressing = Detected::of(lower).languages().flat_map(|language| language.prompts.addressing);
    is_first_person(&addressing.fold(lower.to_owned(), |text, (phrase, instead)| text.replace(phrase, instead)))
}

/// Whether two dates in it are the ends of a range.
pub fn has_date_range(lower: &str) -> bool {
    has_any(lower, |language| language.prompts.date_range)
}

/// Whether it says "`first` and `second`".
pub fn joins_names(text: &str, first: &str, second: &str) -> bool {
    words(|language| language.prompts.and).any(|and| text.contains(&format!("{first} {and} {second}")))
}

/// `text` as the people named would have said it, which is how it was stored.
pub fn in_first_person(text: &str, names: &[&str]) -> String {
    let rewrites = languages::ALL.iter().filter_map(|language| language.prompts.in_first_person);
    rewrites.fold(text.to_owned(), |text, rewrite| rewrite(&text, names))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[track_caller]
    fn check(rule: fn(&str) -> bool, holds: &[&str], fails: &[&str]) {
        holds.iter().for_each(|text| assert!(rule(text), "{text}"));
        fails.iter().for_each(|text| assert!(!rule(text), "{text}"));
    }

    #[test]
    fn acknowledgements_and_sums_are_idle() {
        check(
            is_idle,
            &["", "ok", "👍", "12*12"],
            &["8080", "猫", "where do i work?", "ok, and the tyre size?", "我喜欢什么"],
        );
    }

    #[test]
    fn only_a_short_prompt_that_points_back_is_a_follow_up() {
        check(
            is_follow_up,
            &["And her brother?", "where does he live?", "她呢？哥哥"],
            &["what tyre size is my bike?", "try it again", "and plan meals, trains, hotels, museums, walks"],
        );
    }

    #[test]
    fn requests_are_told_by_their_words() {
        check(asks_assistant, &["what did you say?", "the book you suggested", "你说的书"], &["you need a map"]);
        check(asks_solution, &["how did i mend the tap?", "come ho riparato il rubinetto?"], &["how do i mend a tap?"]);
        check(asks_to_continue, &["What’s next?", "继续", "続けて", "계속"], &["hello", &"continue ".repeat(7)]);
        check(asks_for_earlier_value, &["my Old address", "我以前住哪"], &["which database did we choose?"]);
        check(asks_for_advice, &["any tips?", "おすすめは"], &["my fingertips"]);
    }

    #[test]
    fn references_are_told_by_their_words() {
        check(refers_to_past, &["where did i live", "예전에"], &["where do i live"]);
        check(refers_to_present, &["where do i live now", "我现在住哪"], &["do you know"]);
        check(refers_to_earlier_chat, &["remember the trip?", "上次的书"], &["plan a trip"]);
        check(refers_to_asker, &["tell me my size", "我的车"], &["tell me a joke", "给我讲个笑话"]);
        check(has_date_range, &["between may and june"], &["in may and june"]);
        check(|text| joins_names(text, "Ines", "Tomas"), &["did Ines and Tomas meet"], &["did Ines tell Tomas"]);
    }

    #[test]
    fn a_question_word_says_what_the_answer_shows() {
        for (text, cue) in [
            ("when is it", Some(Cues::DATED)),
            ("언제 가요", Some(Cues::DATED)),
            ("how many cats", Some(Cues::COUNTS)),
            ("which city", Some(Cues::NAMES)),
            ("call me when ready", None),
        ] {
            assert_eq!(expected_cue(text), cue, "{text}");
        }
    }

    #[test]
    fn names_become_the_first_person() {
        assert_eq!(in_first_person("Is Ines's car with Tomas, or Ines?", &["Ines"]), "Is my car with Tomas, or I?");
    }
}
