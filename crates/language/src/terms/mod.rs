//! From text to search terms, in any script.
//!
//! A text's terms do not depend on its language, so those of any two texts can be compared. What does depend on it is
//! which of them are worth looking for (`keywords`), and the roots that are indexed beside them (`roots`).

mod keywords;
mod normal;
mod roots;
mod scan;
mod term;

pub use crate::script::is_dense;
use crate::script::is_hangul;
pub use keywords::keywords;
pub use roots::{Form, Forms, roots};
use scan::scan;
use std::collections::HashSet;
pub use term::{Grain, Term, Token};

/// Raised whenever a text gets other terms or roots. A store then indexes its passages anew.
pub const VERSION: u32 = 2;

/// The dense scripts before this, kana and Thai, write sounds and not meanings.
const FIRST_HAN: char = '\u{3400}';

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
        let says_little = |c: char| is_dense(c) && (c < FIRST_HAN || normal::is_grammar_character(c));
        if !(grain == Grain::Piece && word.starts_with(says_little)) && seen.insert(term) {
            tokens.push(Token { term, grain, word: word.to_owned() });
        }
    });
    tokens
}

/// Those of [`keywords`] that can name a matter: no number, single character, or bigram with grammar in it.
pub fn telling(text: &str) -> Vec<Token> {
    let is_grammar = |c: char| normal::is_grammar_character(c) || is_hiragana(c);
    let tells = |token: &Token| {
        token.grain != Grain::Piece && !token.word.starts_with(char::is_numeric) && !token.word.contains(is_grammar)
    };
    keywords(text).into_iter().filter(tells).collect()
}

/// Whether a pair of characters in `text` is likely an ending: it has hiragana, or is Hangul that opens no word.
pub fn is_ending(token: &Token, text: &str) -> bool {
    let is_inner = || !text.split_whitespace().any(|word| word.starts_with(&token.word));
    token.grain == Grain::Pair
        && (token.word.contains(is_hiragana) || (token.word.starts_with(is_hangul) && is_inner()))
}

fn is_hiragana(c: char) -> bool {
    ('ぁ'..='ん').contains(&c)
}

/// The share of their terms that two texts have in common.
pub fn likeness(a: &str, b: &str) -> f64 {
    let (a, b): (HashSet<Term>, HashSet<Term>) = (terms(a).into_iter().collect(), terms(b).into_iter().collect());
    a.intersection(&b).count() as f64 / a.union(&b).count().max(1) as f64
}

#[cfg(test)]
pub(crate) mod tests {
    use super::*;
    use proptest::{prelude::*, test_runner::RngSeed};

    pub fn finds(query: &str, text: &str) -> bool {
        let (indexed, forms) = ([terms(text), roots(text, "")].concat(), Forms::in_text(query));
        keywords(query).iter().flat_map(|token| forms.of(token)).any(|form| indexed.contains(&form.term))
    }

    #[test]
    fn a_query_finds_other_forms_of_its_words() {
        for (query, text) in [
            ("cafe", "Le CAFÉ"),
            ("café", "cafe\u{301}"),
            ("ｒｅｄｉｓ", "修理redis集群"),
            ("user id", "getUserId()"),
            ("maxRetries", "MAX_RETRIES"),
            ("http", "parseHTTPReply"),
            ("8080", "localhost:8080"),
            ("1000", "1,000 rows"),
            ("10.0.0.7", "at 10.0.0.7."),
            ("c++", "I write C++."),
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
    fn a_language_without_a_file_is_searched_by_how_its_words_begin_and_not_by_its_little_words() {
        for (query, text, found) in [
            ("gdzie jest mój samochód?", "nie mam już samochodu, ale to nic", true),
            ("gdzie jest mój samochód?", "gdzie jest ten sklep i czy to daleko", false),
            ("missä on minun avaimeni?", "se on niin että avaimet ovat autossa", true),
            ("var är min nyckel och vad är det?", "det är kallt och jag är trött", false),
        ] {
            assert_eq!(finds(query, text), found, "{query} | {text}");
        }
    }

    #[test]
    fn english_has_no_roots_and_keeps_the_words_that_are_little_elsewhere() {
        let text = "my son lost a hat in the war";
        assert_eq!(roots(text, ""), []);
        assert_eq!(Vec::from_iter(keywords(text).into_iter().map(|token| token.word)), ["son", "lost", "hat", "war"]);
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
