//! Reads a sentence by the `AffixRules` of the language whose letters it has.

use super::{language_names, places, topics};
use crate::{
    drafting::{draft::Draft, findings::Findings, topic::Topic},
    languages,
    matching::{
        affixes::{Around, between, contains_any, range_in, trim_start},
        words::Sentence,
    },
    tables::Language,
    vocabulary::{is_listed, strip_phrase_end},
};

const MOST_VALUE_CHARS: usize = 20;

/// False if the sentence is in no such language.
pub fn read(sentence: &Sentence, out: &mut Findings) -> bool {
    let sentence = &out.text[sentence.bytes.clone()];
    let is_written_in = |language: &&&Language| {
        language.affix_rules.letters.as_ref().is_some_and(|letters| sentence.contains(|c| letters.contains(&c)))
    };
    let Some(language) = languages::ALL.iter().find(is_written_in) else { return false };
    if !has(sentence, language.affix_rules.doubts) {
        read_clauses(language, sentence, out);
    }
    true
}

/// A field that a language leaves empty is in no text.
fn has(text: &str, phrases: &str) -> bool {
    !phrases.is_empty() && contains_any(text, phrases)
}

fn read_clauses(language: &Language, sentence: &str, out: &mut Findings) {
    let rules = &language.affix_rules;
    for clause in sentence.split(['、', ',', '。', '！', '!']).map(|clause| clause.trim().trim_end_matches('.')) {
        let rest = if rules.openings.is_empty() { clause } else { trim_start(clause, rules.openings) };
        match draft(language, rest.trim_end_matches(|c| rules.final_particles.contains(c)), sentence) {
            Some(draft) => out.add(draft, "", range_in(out.text, clause)),
            // "姉は、大阪に住んでいます" goes on about her.
            None if has(&format!("{rest} "), rules.pointers) => return,
            None => {}
        }
    }
}

fn draft(language: &Language, clause: &str, sentence: &str) -> Option<Draft> {
    let (rules, keys) = (&language.affix_rules, &language.facts.keys);
    if has(sentence, rules.always)
        && has(clause, rules.answer)
        && let Some(name) = language_names::find(clause)
    {
        return Some(topics::draft(Topic::ReplyLanguage, name, keys));
    }
    let read = |rules: &[Around<Topic>]| {
        rules.iter().find_map(|rule| Some((between(clause, rule.starts, rule.ends)?, rule.meaning)))
    };
    let ended = read(rules.endings);
    let (value, topic) = ended.or_else(|| read(rules.patterns))?;
    let value = strip_phrase_end(value, |language| language.affix_rules.intensifiers).unwrap_or(value);
    let bare = strip_phrase_end(value, |language| language.affix_rules.object_particles);
    let value = bare.filter(|_| topic != Topic::Name).unwrap_or(value);
    let vague = is_listed(value, |language| language.affix_rules.vague_places)
        || (topic == Topic::Employer && places::is_known(value));
    let plain = !value.is_empty() && value.chars().count() <= MOST_VALUE_CHARS && !has(value, rules.pointers) && !vague;
    let draft = plain.then(|| topics::draft(topic, value, keys))?;
    Some(if ended.is_some() { draft.ended() } else { draft })
}
