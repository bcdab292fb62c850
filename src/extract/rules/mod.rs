//! Extraction without a model.
//!
//! [`prose`] picks the sentences that are the speaker's own. The rules of their language turn clauses into
//! drafts, and [`draft`] gives those their statements. A value can displace a true fact, so it is set only
//! where the wording leaves no doubt.

mod affixes;
mod chinese;
mod draft;
mod eastern;
mod english;
mod european;
mod lexicon;
mod pattern;
mod places;
mod prose;
#[cfg(test)]
mod tests;
mod topic;
mod words;

use super::claim::{Claim, Extracted, STATEMENT_CHARS};
use crate::text::{clip, one_line, terms::is_dense};
use draft::Findings;
use jiff::civil::Date;
use pattern::{Set, fits};

pub use places::lies_in;

static PLEASANTRIES: Set = Set::new(
    "thank you thx ty cheers a lot very much so that is it good perfect got sounds fine done go on ahead continue more \
     run try do bye goodbye see later morning night works worked awesome k np problem the for help makes sense",
);
const DENSE_PLEASANTRIES: &str = "好的 谢谢你 谢谢 多谢 收到 明白 知道 继续 你好 再见 没问题 可以 哈 嗯 了 啦 吧 ありがとう ございます ございました \
    はい 了解 です こんにちは 감사합니다 고마워요 고마워 안녕하세요 알겠습니다 네";

/// The cheap gate: false for filler.
pub fn worth_reading(text: &str) -> bool {
    const GLANCE: usize = 200;
    if text.len() > GLANCE {
        return text.contains(char::is_alphabetic);
    }
    if text.contains(is_dense) {
        let rest = DENSE_PLEASANTRIES.split(' ').fold(text.to_owned(), |rest, word| rest.replace(word, ""));
        return rest.chars().filter(|c| c.is_alphanumeric()).count() >= 3;
    }
    let words = words::split(text, 0..text.len());
    let said = || words.iter().filter(|word| !word.is_mark());
    said().count() >= 2 && said().any(|word| !lexicon::FILLER.has(word) && !PLEASANTRIES.has(word))
}

fn corrects(sentence: &prose::Sentence, text: &str) -> bool {
    fits!(
        &sentence.words,
        ".. actually|correction|sorry|oops|meant|mistake|wrong|typo|misspoke|,_not ..",
        "no ,|wait .."
    ) || ["其实", "更正", "说错", "记错", "不对", "纠正"].iter().any(|word| text[sentence.bytes.clone()].contains(word))
}

fn read(text: &str, today: Date, note: bool) -> Findings<'_> {
    let mut findings = Findings { text, today, corrects: false, note, found: Extracted::default() };
    let mut english = english::Reader::default();
    for sentence in prose::own_sentences(text) {
        findings.corrects |= corrects(&sentence, text);
        let written = &text[sentence.bytes.clone()];
        if written.contains(|c| matches!(c, 'ぁ'..='ゖ')) {
            eastern::JAPANESE.read(sentence.bytes, &mut findings);
        } else if written.contains(|c| matches!(c, '가'..='힣')) {
            eastern::KOREAN.read(sentence.bytes, &mut findings);
        } else if written.contains(is_dense) && !fits!(&sentence.words, "i|my|we ..") {
            chinese::read(sentence.bytes, &mut findings);
        } else if !european::read(&sentence.words, &mut findings) {
            english.read(&sentence.words, &mut findings);
        }
    }
    findings
}

/// The claims in a person's message. `today` is its day in their zone.
pub fn extract(text: &str, today: Date) -> Extracted {
    read(text, today, false).found
}

/// The confidence of [`other_statements`], which no rule gives.
pub const WEAK: f64 = 0.6;

/// A weak claim for each statement of the speaker's own in which the rules found none of `claims`.
pub fn other_statements(text: &str, today: Date, claims: &[Claim]) -> Vec<Claim> {
    let mut findings = Findings { text, today, corrects: false, note: false, found: Extracted::default() };
    for prose::Sentence { bytes, words } in prose::own_sentences(text) {
        let claimed = claims.iter().any(|claim| claim.evidence.start < bytes.end && bytes.start < claim.evidence.end);
        let asks = text[bytes.clone()].ends_with(['?', '？']) || fits!(&words, ".. if|suppose|imagine ..");
        let states = is_statement(&words) || fits!(&words, "i|we|my|our ..");
        if let Some(draft) = english::remembered(&words).filter(|_| states && !claimed && !asks) {
            findings.add(draft::Draft { confidence: WEAK, ..draft }, "", bytes);
        }
    }
    findings.found.claims
}

/// The claim that a stored note amounts to. `None` for a command line, a heading or a fragment.
pub fn read_note(text: &str, today: Date) -> Option<Claim> {
    let mut findings = read(text, today, true);
    let sentences = prose::own_sentences(text);
    if findings.found.claims.is_empty() {
        let sentence = sentences.first().filter(|sentence| is_statement(&sentence.words))?;
        let draft = english::remembered(&sentence.words)?;
        findings.add(draft::Draft { confidence: 0.7, ..draft }, "", words::bytes(&sentence.words));
    }
    let several = findings.found.claims.len() > 1 || sentences.len() > 1;
    let claim = findings.found.claims.into_iter().next()?;
    // A new value for one part must not retire the rest of the note.
    Some(match several {
        true => {
            Claim { value: None, statement: clip(&one_line(text), STATEMENT_CHARS), evidence: 0..text.len(), ..claim }
        }
        false => claim,
    })
}

/// Whether something is followed by a verb that says something of it.
fn is_statement(words: &[words::Word]) -> bool {
    let verb = |(at, word): (usize, &words::Word)| {
        let stem = word.text.strip_suffix('s').filter(|_| !word.capital);
        let known =
            |stem| [&lexicon::DO, &lexicon::PRACTISE, &lexicon::CONDUCT].iter().any(|verbs| verbs.contains(stem));
        let finite = lexicon::AUXILIARY.has(word)
            || lexicon::PAST.has(word)
            || stem.is_some_and(|stem| known(stem) || pattern::among(stem, "want need require expire live own"));
        at > 0 && at + 1 < words.len() && (finite || (word.text.ends_with("ed") && !word.capital))
    };
    let command = words.windows(2).any(|pair| pair[0].is("-") && pair[0].bytes.end == pair[1].bytes.start);
    !command && !words.last().is_some_and(|word| word.is("?") || word.is(":")) && words.iter().enumerate().any(verb)
}
