//! Cutting text into words, by the rules of each script.

use super::{
    normal::{is_grammar_character, is_stop_word, stem, without_clitic, without_particle},
    term::{Grain, Term},
};
use crate::script::{Run, Script, runs};
use unicode_normalization::UnicodeNormalization;
use unicode_segmentation::UnicodeSegmentation;

/// The parts of `parseHTTPReply`, `max_retries`, `8443tcp` or `l'hôtel`.
fn pieces(word: &str) -> Vec<&str> {
    let mut pieces = Vec::new();
    for part in word.split(['_', '\'', '’', '.', ',']) {
        let chars: Vec<(usize, char)> = part.char_indices().collect();
        let mut start = 0;
        for (index, pair) in chars.windows(2).enumerate() {
            let ((_, before), (at, c)) = (pair[0], pair[1]);
            let lower_follows = chars.get(index + 2).is_some_and(|(_, next)| next.is_lowercase() && *next != 's');
            let hump = c.is_uppercase() && (before.is_lowercase() || (before.is_uppercase() && lower_follows));
            if hump || before.is_ascii_digit() != c.is_ascii_digit() {
                pieces.push(&part[start..at]);
                start = at;
            }
        }
        pieces.push(&part[start..]);
    }
    pieces
}

/// Longer words are hashes or encoded data, whose parts mean nothing.
pub const LONGEST_WORD: usize = 64;
const MOST_PIECES: usize = 8;

fn spaced(run: &str, emit: &mut impl FnMut(Term, Grain, &str)) {
    let lower = run.to_lowercase().replace('’', "'");
    let bare = without_clitic(&lower);
    if is_stop_word(bare) {
        // Capitals tell the WHO, the US and IT from the little words.
        if run.len() > 1 && run.bytes().all(|byte| byte.is_ascii_uppercase()) {
            emit(Term::of(bare), Grain::Word, run);
        }
        return;
    }
    if bare.len() > LONGEST_WORD {
        return emit(Term::of(bare), Grain::Word, run);
    }
    let has_separator = bare.bytes().any(|byte| matches!(byte, b'_' | b','));
    let stemmed = if has_separator { stem(&bare.replace(['_', ','], "")) } else { stem(bare) };
    emit(Term::of(&stemmed), Grain::Word, run);
    if run.bytes().skip(1).all(|byte| byte.is_ascii_lowercase()) && !run.starts_with(|c: char| c.is_ascii_digit()) {
        return;
    }
    let parts = pieces(if bare.len() < lower.len() {
        run.rsplit_once(['\'', '’']).map_or(run, |(head, _)| head)
    } else {
        run
    });
    for part in parts.iter().filter(|_| (2..=MOST_PIECES).contains(&parts.len())) {
        let lower = part.to_lowercase();
        if (lower.len() > 1 || lower.starts_with(|c: char| c.is_ascii_digit())) && !is_stop_word(&lower) {
            emit(Term::of(&stem(&lower)), Grain::Piece, part);
        }
    }
}

/// Every character that can be a word, and every pair: that finds any word without a dictionary.
fn unspaced(run: &str, emit: &mut impl FnMut(Term, Grain, &str)) {
    let hiragana = |c: char| if let 'ァ'..='ヶ' = c { char::from_u32(c as u32 - 0x60).unwrap_or(c) } else { c };
    let term = |text: &str| Term::of(&text.chars().map(hiragana).collect::<String>());
    let starts: Vec<usize> = run.grapheme_indices(true).map(|(at, _)| at).chain([run.len()]).collect();
    if starts.len() == 2 {
        return emit(term(run), Grain::Word, run);
    }
    let is_grammar = |text: &str| text.chars().all(is_grammar_character);
    for (index, bounds) in starts.windows(2).enumerate() {
        let single = &run[bounds[0]..bounds[1]];
        emit(term(single), Grain::Piece, single);
        if let Some(pair) = starts.get(index + 2).map(|&end| &run[bounds[0]..end]).filter(|pair| !is_grammar(pair)) {
            emit(term(pair), Grain::Pair, pair);
        }
    }
}

fn hangul(run: &str, emit: &mut impl FnMut(Term, Grain, &str)) {
    // The last syllable may be a particle or part of the noun (고양이), so both readings count.
    if let Some(stem) = without_particle(run) {
        emit(Term::of(stem), Grain::Word, stem);
    }
    if run.chars().count() > 2 {
        emit(Term::of(run), Grain::Pair, run);
    }
    unspaced(run, emit);
}

/// Calls `emit` with each term of `text`, and the word that gave it.
pub fn scan(text: &str, mut emit: impl FnMut(Term, Grain, &str)) {
    let normal: std::borrow::Cow<str> =
        if text.is_ascii() { text.into() } else { text.nfkc().collect::<String>().into() };
    for Run { script, text: run } in runs(&normal) {
        match script {
            Script::Spaced => spaced(run, &mut emit),
            Script::Han | Script::Thai => unspaced(run, &mut emit),
            Script::Hangul => hangul(run, &mut emit),
            Script::Emoji | Script::Gap => emit(Term::of(run), Grain::Piece, run),
        }
    }
}
