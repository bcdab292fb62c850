//! Extraction without a model.
//!
//! `own_sentences` picks the sentences that are the speaker's own. The rules of their language turn clauses into
//! drafts, and `Findings` gives those their statements. A value can displace a true fact, so it is set only
//! where the wording leaves no doubt.

mod affix_rules;
mod all_languages;
mod language_names;
mod own_sentences;
mod places;
mod play;
mod prose;
mod split;
#[cfg(test)]
pub(crate) mod tests;
mod topics;
mod word_rules;

use crate::{
    claim::{Claim, Extracted, STATEMENT_CHARS},
    drafting::{confidence, draft::Draft, findings::Findings},
    languages::{self, fallback},
    matching::words::{self, Sentence},
    script::is_dense,
    text::{clip, one_line},
    vocabulary::{self, WordSet, has_phrase},
};
pub use crate::{drafting::confidence::WEAK, tables::Play};
use jiff::civil::Date;
pub use own_sentences::may_be_own;
use own_sentences::own_sentences;
pub use places::lies_in;
pub use play::play;

/// The bytes of the sentences that are surely the writer's own.
pub(crate) fn own_parts(text: &str) -> Vec<std::ops::Range<usize>> {
    own_sentences(text).into_iter().map(|sentence| sentence.bytes).collect()
}

/// The same, of those that may be.
pub(crate) fn likely_own_parts(text: &str) -> Vec<std::ops::Range<usize>> {
    own_sentences::likely_own_sentences(text).into_iter().map(|sentence| sentence.bytes).collect()
}

/// A quick test before extraction: false for a message of pleasantries only.
pub fn worth_reading(text: &str) -> bool {
    const LONGEST_PLEASANTRY: usize = 200;
    static PLEASANTRIES: WordSet = WordSet::new(|language| language.facts.pleasantries);
    if text.len() > LONGEST_PLEASANTRY {
        return text.contains(char::is_alphabetic);
    }
    if text.contains(is_dense) {
        let pleasantries = vocabulary::words(|language| language.facts.dense_pleasantries);
        let rest = pleasantries.fold(text.to_owned(), |rest, word| rest.replace(word, ""));
        return rest.chars().filter(|c| c.is_alphanumeric()).count() >= 3;
    }
    let words = split::split(text, 0..text.len());
    let said = || words.iter().filter(|word| !word.is_mark());
    said().count() >= 2 && said().any(|word| !fallback::is_filler(word) && !PLEASANTRIES.contains(&word.text))
}

fn no_findings(text: &str, today: Date, note: bool) -> Findings<'_> {
    Findings {
        languages: &all_languages::Listed,
        text,
        today,
        corrects: false,
        note,
        last_person: None,
        last_thing: None,
        found: Extracted::default(),
    }
}

fn read(text: &str, today: Date, note: bool) -> Findings<'_> {
    let mut findings = no_findings(text, today, note);
    for sentence in own_sentences(text) {
        findings.corrects |= fallback::is_correction(&sentence.words)
            || has_phrase(&text[sentence.bytes.clone()], |language| language.facts.corrections);
        let mut readers = languages::ALL.iter().filter_map(|language| language.facts.reader);
        let taken = affix_rules::read(&sentence, &mut findings)
            || readers.any(|read| read(&sentence, &mut findings))
            || word_rules::read(&sentence.words, &mut findings);
        if !taken {
            fallback::read(&sentence.words, &mut findings);
        }
    }
    findings
}

/// The claims in a person's message. `today` is its day in their zone.
pub fn extract(text: &str, today: Date) -> Extracted {
    read(text, today, false).found
}

/// A [`WEAK`] claim for each statement of the speaker's own in which the rules found none of `claims`.
pub fn other_statements(text: &str, today: Date, claims: &[Claim]) -> Vec<Claim> {
    let mut findings = no_findings(text, today, false);
    for Sentence { bytes, words } in own_sentences(text) {
        let claimed = claims.iter().any(|claim| claim.evidence.start < bytes.end && bytes.start < claim.evidence.end);
        let asks = text[bytes.clone()].ends_with(['?', '？']) || fallback::is_supposition(&words);
        let states = fallback::is_statement(&words) || fallback::is_about_speaker(&words);
        if let Some(draft) = fallback::remembered(&words).filter(|_| states && !claimed && !asks) {
            findings.add(Draft { confidence: WEAK, ..draft }, "", bytes);
        }
    }
    findings.found.claims
}

/// The claim that a stored note amounts to. `None` for a command line, a heading or a fragment.
pub fn read_note(text: &str, today: Date) -> Option<Claim> {
    let mut findings = read(text, today, true);
    let sentences = own_sentences(text);
    if findings.found.claims.is_empty() {
        let sentence = sentences.first().filter(|sentence| fallback::is_statement(&sentence.words))?;
        let draft = fallback::remembered(&sentence.words)?;
        findings.add(Draft { confidence: confidence::PLAIN_NOTE, ..draft }, "", words::bytes(&sentence.words));
    }
    let several = findings.found.claims.len() > 1 || sentences.len() > 1;
    let claim = findings.found.claims.into_iter().next()?;
    // A new value for one part, or its end, must not retire the rest of the note.
    Some(match several {
        true => {
            let statement = clip(&one_line(text), STATEMENT_CHARS);
            Claim { value: None, until: None, statement, evidence: 0..text.len(), ..claim }
        }
        false => claim,
    })
}
