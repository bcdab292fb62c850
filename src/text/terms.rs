//! From text to search terms, in any script.

use super::words;
use rust_stemmers::{Algorithm, Stemmer};
use std::collections::HashSet;
use unicode_normalization::{UnicodeNormalization, char::is_combining_mark};
use unicode_segmentation::UnicodeSegmentation;

/// The hash of a normalised word. Stores keep these, so the function must not change.
#[derive(Clone, Copy, Debug, Eq, Hash, Ord, PartialEq, PartialOrd)]
pub struct Term(pub u32);

impl Term {
    fn of(word: &str) -> Self {
        let fnv = word
            .bytes()
            .fold(0xcbf2_9ce4_8422_2325u64, |sum, byte| (sum ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3));
        Self((fnv ^ (fnv >> 32)) as u32)
    }
}

/// How much a term says.
#[derive(Clone, Copy, Debug, Eq, PartialEq)]
pub enum Grain {
    Word,
    /// Two neighbouring characters of a script without spaces: a word, or the seam between two.
    Pair,
    /// A single such character, or part of an identifier.
    Piece,
}

#[derive(Clone, Debug)]
pub struct Token {
    pub term: Term,
    pub grain: Grain,
    /// As it was written, for explanations.
    pub word: String,
}

#[derive(Clone, Copy, Eq, PartialEq)]
enum Script {
    Spaced,
    /// Chinese characters and kana.
    Han,
    Hangul,
    /// Thai and its unspaced neighbours.
    Thai,
    Emoji,
    Gap,
}

fn script(c: char) -> Script {
    match c {
        'a'..='z' | 'A'..='Z' | '0'..='9' => Script::Spaced,
        '\0'..='\u{7f}' | '・' | '\u{fe00}'..='\u{fe0f}' => Script::Gap,
        '々' | '\u{3041}'..='\u{30ff}' | '\u{3400}'..='\u{9fff}' | '\u{f900}'..='\u{faff}' => Script::Han,
        '\u{20000}'..='\u{323af}' => Script::Han,
        '\u{ac00}'..='\u{d7a3}' => Script::Hangul,
        '\u{e01}'..='\u{eff}' | '\u{1000}'..='\u{109f}' | '\u{1780}'..='\u{17d3}' => Script::Thai,
        '\u{1f300}'..='\u{1faff}' => Script::Emoji,
        _ if c.is_alphanumeric() || is_combining_mark(c) => Script::Spaced,
        _ => Script::Gap,
    }
}

/// Whether `c` belongs to a script in which a character or two make a word.
pub fn is_dense(c: char) -> bool {
    matches!(script(c), Script::Han | Script::Hangul | Script::Thai)
}

/// Splits text into runs of one script. `don't`, `snake_case`, `1.2.3`, `1,000` and `C++` stay whole.
fn runs(text: &str) -> impl Iterator<Item = (Script, &str)> {
    let mut rest = text;
    std::iter::from_fn(move || {
        rest = rest.trim_start_matches(|c| script(c) == Script::Gap);
        let mut previous = rest.chars().next()?;
        let kind = script(previous);
        let mut end = rest.len();
        for (at, c) in rest.char_indices().skip(1) {
            let next = || rest[at + c.len_utf8()..].chars().next().unwrap_or(' ');
            let continues = match c {
                '\'' | '’' | '_' => kind == Script::Spaced && script(next()) == kind,
                '.' | ',' => previous.is_ascii_digit() && next().is_ascii_digit(),
                '+' | '#' => matches!(&rest[..at], "c" | "C" | "c+" | "C+" | "f" | "F"),
                _ => script(c) == kind && kind != Script::Emoji,
            };
            if !continues {
                end = at;
                break;
            }
            previous = c;
        }
        let (run, after) = rest.split_at(end);
        rest = after;
        Some((kind, run))
    })
}

/// Drops accents. The marks of Indic scripts are letters, and stay.
fn fold(word: &str) -> String {
    let accent = |c: &char| matches!(c, '\u{300}'..='\u{36f}' | '\u{591}'..='\u{5c7}' | '\u{64b}'..='\u{65f}');
    let mut folded = String::with_capacity(word.len());
    for c in word.nfd().filter(|c| !accent(c)) {
        match c {
            'ß' => folded.push_str("ss"),
            'æ' => folded.push_str("ae"),
            'œ' => folded.push_str("oe"),
            'ø' => folded.push('o'),
            'ł' => folded.push('l'),
            'đ' => folded.push('d'),
            'ı' => folded.push('i'),
            'ς' => folded.push('σ'),
            _ => folded.push(c),
        }
    }
    folded
}

fn stem(word: &str) -> String {
    let english = |word: &str| Stemmer::create(Algorithm::English).stem(words::base_form(word)).into_owned();
    let algorithm = match word.chars().next() {
        _ if word.is_ascii() => return english(word),
        Some('а'..='ё') => Algorithm::Russian,
        Some('ά'..='ώ') => Algorithm::Greek,
        Some('\u{620}'..='\u{64a}') => Algorithm::Arabic,
        _ => return english(&fold(word)),
    };
    fold(&Stemmer::create(algorithm).stem(&word.replace('ё', "е")))
}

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
const LONGEST_WORD: usize = 64;
const MOST_PIECES: usize = 8;

fn spaced(run: &str, emit: &mut impl FnMut(Term, Grain, &str)) {
    let lower = run.to_lowercase().replace('’', "'");
    let bare = ["'s", "'m", "'re", "'ve", "'ll", "'d"].iter().find_map(|end| lower.strip_suffix(end)).unwrap_or(&lower);
    if words::is_stop_word(bare) {
        // Capitals tell the WHO, the US and IT from the little words.
        if run.len() > 1 && run.bytes().all(|byte| byte.is_ascii_uppercase()) {
            emit(Term::of(bare), Grain::Word, run);
        }
        return;
    }
    if bare.len() > LONGEST_WORD {
        return emit(Term::of(bare), Grain::Word, run);
    }
    emit(Term::of(&stem(&bare.replace(['_', ','], ""))), Grain::Word, run);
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
        if (lower.len() > 1 || lower.starts_with(|c: char| c.is_ascii_digit())) && !words::is_stop_word(&lower) {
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
    let weak = |text: &str| text.chars().all(|c| words::WEAK_HAN.contains(c));
    for (index, bounds) in starts.windows(2).enumerate() {
        let single = &run[bounds[0]..bounds[1]];
        emit(term(single), Grain::Piece, single);
        if let Some(pair) = starts.get(index + 2).map(|&end| &run[bounds[0]..end]).filter(|pair| !weak(pair)) {
            emit(term(pair), Grain::Pair, pair);
        }
    }
}

fn korean(run: &str, emit: &mut impl FnMut(Term, Grain, &str)) {
    let stems = words::KOREAN_PARTICLES.iter().filter_map(|particle| run.strip_suffix(particle));
    // The last syllable may be a particle or part of the noun (고양이), so both readings count.
    if let Some(stem) = stems.into_iter().find(|stem| !stem.is_empty()) {
        emit(Term::of(stem), Grain::Word, stem);
    }
    if run.chars().count() > 2 {
        emit(Term::of(run), Grain::Pair, run);
    }
    unspaced(run, emit);
}

fn scan(text: &str, mut emit: impl FnMut(Term, Grain, &str)) {
    let normal: std::borrow::Cow<str> =
        if text.is_ascii() { text.into() } else { text.nfkc().collect::<String>().into() };
    for (script, run) in runs(&normal) {
        match script {
            Script::Spaced => spaced(run, &mut emit),
            Script::Han | Script::Thai => unspaced(run, &mut emit),
            Script::Hangul => korean(run, &mut emit),
            Script::Emoji | Script::Gap => emit(Term::of(run), Grain::Piece, run),
        }
    }
}

/// The terms under which `text` is indexed, in order.
pub fn terms(text: &str) -> Vec<Term> {
    let mut terms = Vec::new();
    scan(text, |term, _, _| terms.push(term));
    terms
}

/// The distinct terms to look for. Single kana and the like are in the index only so that a
/// one-character query finds them.
pub fn tokens(text: &str) -> Vec<Token> {
    let (mut tokens, mut seen) = (Vec::new(), HashSet::new());
    scan(text, |term, grain, word| {
        let sound = |c: char| is_dense(c) && (c < '\u{3400}' || words::WEAK_HAN.contains(c));
        if !(grain == Grain::Piece && word.starts_with(sound)) && seen.insert(term) {
            tokens.push(Token { term, grain, word: word.to_owned() });
        }
    });
    tokens
}

/// The share of their terms that two texts have in common.
pub fn likeness(a: &str, b: &str) -> f64 {
    let (a, b): (HashSet<Term>, HashSet<Term>) = (terms(a).into_iter().collect(), terms(b).into_iter().collect());
    a.intersection(&b).count() as f64 / a.union(&b).count().max(1) as f64
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::{prelude::*, test_runner::RngSeed};

    fn finds(query: &str, text: &str) -> bool {
        let indexed = terms(text);
        tokens(query).iter().any(|token| indexed.contains(&token.term))
    }

    #[test]
    fn a_query_finds_other_forms_of_its_words() {
        for (query, text) in [
            ("cafe", "Le CAFÉ"),
            ("café", "cafe\u{301}"),
            ("strasse", "Straße"),
            ("running", "she ran"),
            ("Ines", "Ines’s bees"),
            ("ｒｅｄｉｓ", "修理redis集群"),
            ("user id", "getUserId()"),
            ("maxRetries", "MAX_RETRIES"),
            ("http", "parseHTTPReply"),
            ("8080", "localhost:8080"),
            ("1000", "1,000 rows"),
            ("10.0.0.7", "at 10.0.0.7."),
            ("c++", "I write C++."),
            ("hotel", "à l'hôtel"),
            ("Где я живу?", "Я живу в Казани"),
            ("казань", "в Казани"),
            ("猫", "我有两只猫咪"),
            ("杭州", "我下周去杭州修理"),
            ("ありがとう", "どうもありがとうございます"),
            ("ネコ", "ねこが好き"),
            ("고양이", "고양이를 키워요"),
            ("집에서", "집은 부산"),
            ("แมว", "ฉันเลี้ยงแมวสองตัว"),
            ("दिल्ली", "मैं दिल्ली में रहता हूँ"),
        ] {
            assert!(finds(query, text), "{query} should find {text}");
        }
    }

    #[test]
    fn a_query_does_not_match_inside_words_or_on_little_words() {
        for (query, text) in
            [("where is my key", "Paris is where I was"), ("_", "a b"), ("80", "8080"), ("c++", "plan c")]
        {
            assert!(!finds(query, text), "{query} should not find {text}");
        }
    }

    #[test]
    fn the_hash_of_a_term_is_fixed() {
        assert_eq!(terms("a"), []);
        assert_eq!(Term::of("a"), Term(0xaf63_dc4c ^ 0x8601_ec8c));
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]
        #[test]
        fn any_text_is_found_by_all_of_its_own_tokens(text in "(\\PC|[a-cC'’_.,+# İ1]){0,60}") {
            let indexed = terms(&text);
            prop_assert!(tokens(&text).iter().all(|token| indexed.contains(&token.term)));
        }
    }
}
