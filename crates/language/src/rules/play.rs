//! Where a message starts or leaves a role play.

use super::prose;
use crate::{languages::fallback, matching::words::Sentence, tables::Play, vocabulary::rows};
use std::ops::Range;

pub struct Signal {
    pub play: Play,
    pub bytes: Range<usize>,
}

/// Whether a user's message starts, resumes or leaves a role play, a game or other fiction in character. Its last
/// word on that counts.
pub fn play(text: &str) -> Option<Play> {
    signals(text, &prose::lines(text, 0)).last().map(|signal| signal.play)
}

/// In the order of the message.
pub fn signals(text: &str, lines: &[Vec<Sentence>]) -> Vec<Signal> {
    let of_sentence = |sentence: &Sentence| {
        let english = fallback::play_signals(&sentence.words).into_iter();
        english.map(|(play, bytes)| Signal { play, bytes }).chain(by_phrase(text, sentence))
    };
    lines.iter().flatten().flat_map(of_sentence).collect()
}

fn by_phrase(text: &str, sentence: &Sentence) -> Option<Signal> {
    // This keeps each byte in its place.
    let lower = text[sentence.bytes.clone()].to_ascii_lowercase();
    rows(|language| language.facts.play).find_map(|&(phrases, play)| {
        let end = phrases.split('|').find_map(|phrase| Some(lower.find(phrase)? + phrase.len()))?;
        Some(Signal { play, bytes: sentence.bytes.start..sentence.bytes.start + end })
    })
}
