//! Taking a long prompt apart, to find what in it may need memory.

use crate::{
    cues::is_first_person,
    passages::sentences,
    prompt::{asks_for_advice, is_idle},
    requests::asks,
    text::{folded, weight},
};

/// A prompt up to this size is taken to be about one thing. In quarters of a token.
const SHORT: usize = 200;
/// A longer sentence is pasted material.
const LONGEST_SENTENCE: usize = 400;
/// So many words may lead up to a question: "one more thing, unrelated:".
const LEAD_IN: usize = 10;

/// A sentence that asks for something, or in which the asker speaks of themselves.
#[derive(Debug, PartialEq)]
pub struct Part<'a> {
    pub sentence: &'a str,
    /// The same with the sentence before it on its line, which may say what it is about.
    pub in_context: Option<&'a str>,
}

pub fn is_long(prompt: &str) -> bool {
    weight(prompt) > SHORT || prompt.contains("```")
}

/// Code, a log or a table has signs that prose has few of.
fn is_code(line: &str) -> bool {
    let signs = line.chars().filter(|c| "{}[]<>=;|\\_$#\t".contains(*c)).count();
    let is_indented = line.starts_with("    ") || line.starts_with('\t');
    !line.trim_end().ends_with(['?', '？']) && (is_indented || 12 * signs > line.chars().count())
}

/// The lines that are neither code nor quoted.
pub fn prose(prompt: &str) -> Vec<&str> {
    let outside = prompt.split("```").step_by(2).flat_map(str::lines);
    outside.filter(|line| !(line.trim().is_empty() || line.starts_with('>') || is_code(line))).collect()
}

fn without_lead_in(sentence: &str) -> &str {
    let after = |mark: &str| {
        let (lead_in, rest) = sentence.split_once(mark)?;
        let opens_as_question = asks(&folded(rest.trim_end_matches(['?', '？'])));
        (lead_in.split_whitespace().count() <= LEAD_IN && opens_as_question).then_some(rest.trim_start())
    };
    [": ", "：", " - ", " – ", "—"].into_iter().find_map(after).unwrap_or(sentence)
}

pub fn parts<'a>(prose: &[&'a str]) -> impl Iterator<Item = Part<'a>> {
    let of_line = |&line: &&'a str| {
        let all = sentences(line);
        let part = |n: usize| Part {
            sentence: without_lead_in(&line[all[n].clone()]),
            in_context: n.checked_sub(1).map(|before| &line[all[before].start..all[n].end]),
        };
        Vec::from_iter((0..all.len()).map(part))
    };
    prose.iter().flat_map(of_line).filter(|part| {
        let lower = folded(part.sentence);
        let may_need = || asks(&lower) || is_first_person(&lower) || asks_for_advice(&lower);
        weight(&lower) <= LONGEST_SENTENCE && may_need() && !is_idle(&lower)
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_askers_own_sentences_are_parts() {
        for (prompt, expected) in [
            ("The roof leaks. Who mended my gutter?", &["Who mended my gutter?"][..]),
            ("```\n// why is my loop slow?\n```\nWhich editor do I use?", &["Which editor do I use?"]),
            ("> Where did I leave my keys?\nDraft a reply.", &[]),
            ("for (i = 0; i < n; i++) { go(i); }\n    print my total", &[]),
            ("Oh, and one more thing: where is my passport?", &["where is my passport?"]),
            ("My budget: 40 euros a night", &["My budget: 40 euros a night"]),
            ("屋顶漏水了。我的护照放在哪里？", &["我的护照放在哪里？"]),
        ] {
            assert_eq!(Vec::from_iter(parts(&prose(prompt)).map(|part| part.sentence)), expected, "{prompt}");
        }
    }

    #[test]
    fn a_parts_context_stops_at_its_line() {
        let found = Vec::from_iter(parts(&prose("Off to Oslo. Where should I stay?\nWho is my vet?")));
        let contexts = Vec::from_iter(found.iter().map(|part| part.in_context));
        assert_eq!(contexts, [Some("Off to Oslo. Where should I stay?"), None]);
    }
}
