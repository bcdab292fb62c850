//! What a correction has changed, and the same change in another text.

use crate::{
    clauses::words,
    names::Haystack,
    terms::{Term, terms},
    text::folded,
};
use std::ops::Range;

/// Words in a row that only one of two texts has.
struct Run<'a> {
    text: &'a str,
    /// The word before them.
    after: String,
    is_name: bool,
}

fn runs<'a>(text: &'a str, other: &str, names: &[&str]) -> Vec<Run<'a>> {
    let (known, mut found) = (terms(other), Vec::<(Range<usize>, &str, bool)>::new());
    let is_listed = |word: &str| names.iter().any(|name| Haystack::new(&folded(name)).has(&folded(word)));
    let opens_with_name = words(other, 0..other.len()).next().is_some_and(|first| is_listed(&other[first]));
    let mut before = "";
    for bytes in words(text, 0..text.len()) {
        let (word, own) = (&text[bytes.clone()], terms(&text[bytes.clone()]));
        let opens_sentence = before.is_empty() || text[..bytes.start].trim_end().ends_with(['.', '!', '?', ':']);
        let is_capital = word.starts_with(char::is_uppercase) && word.chars().nth(1).is_some();
        let is_name = is_listed(word) || (is_capital && (!opens_sentence || (before.is_empty() && opens_with_name)));
        // A name may be a little word in some language, and then has no term.
        let is_only_here = if own.is_empty() {
            is_name && !other.contains(word)
        } else {
            !own.iter().all(|term| known.contains(term))
        };
        if is_only_here {
            match found.last_mut() {
                Some((run, _, own)) if *own == is_name && text[run.end..bytes.start].trim().is_empty() => {
                    run.end = bytes.end
                }
                _ => found.push((bytes, before, is_name)),
            }
        }
        before = word;
    }
    found.into_iter().map(|(bytes, after, is_name)| Run { text: &text[bytes], after: folded(after), is_name }).collect()
}

/// Words that a correction has taken out, and those that it has put in their place.
#[derive(Debug, PartialEq)]
pub struct Swap {
    pub from: String,
    pub to: Option<String>,
    pub is_name: bool,
}

/// `names` are known to be names, even without a capital.
pub fn swaps(old: &str, new: &str, names: &[&str]) -> Vec<Swap> {
    let (lost, gained) = (runs(old, new, names), runs(new, old, names));
    let swap = |run: &Run| {
        let alike = |runs: &'_ [Run]| runs.iter().filter(|other| other.is_name == run.is_name).count();
        let is_only_one = alike(&lost) == 1 && alike(&gained) == 1;
        let fits = |other: &&Run| other.after == run.after || (is_only_one && other.is_name == run.is_name);
        let to = gained.iter().filter(fits).min_by_key(|other| other.is_name != run.is_name);
        Swap { from: run.text.to_owned(), to: to.map(|to| to.text.to_owned()), is_name: run.is_name }
    };
    lost.iter().map(swap).collect()
}

/// Sets of terms, any one of which shows that a text may still say what was corrected: each name that was taken
/// out or, if none was, all the words that were.
pub fn signs(swaps: &[Swap]) -> Vec<Vec<Term>> {
    let mut signs = Vec::from_iter(swaps.iter().filter(|swap| swap.is_name).map(|swap| terms(&swap.from)));
    if signs.is_empty() && !swaps.is_empty() {
        signs.push(swaps.iter().flat_map(|swap| terms(&swap.from)).collect());
    }
    signs.retain(|sign| !sign.is_empty());
    signs
}

/// `text` with the same swaps, or with those of names alone if there are any. `None` if that changes nothing.
pub fn swapped(text: &str, swaps: &[Swap]) -> Option<String> {
    let (has_names, mut changed) = (swaps.iter().any(|swap| swap.is_name), text.to_owned());
    for Swap { from, to, .. } in swaps.iter().filter(|swap| swap.is_name == has_names) {
        let (Some(to), lower, from) = (to, folded(&changed), folded(from)) else { continue };
        for (at, _) in lower.rmatch_indices(&from) {
            let is_letter = |c: char| c.is_alphanumeric() && !crate::terms::is_dense(c);
            if !lower[..at].ends_with(is_letter) && !lower[at + from.len()..].starts_with(is_letter) {
                changed.replace_range(at..at + from.len(), to);
            }
        }
    }
    (changed != text).then_some(changed)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_correction_is_carried_over_to_a_text_with_the_same_words() {
        for (old, new, names, other, expected) in [
            ("I work at Norvale", "I work at Eastmark", &[][..], "Norvale pays late", Some("Eastmark pays late")),
            ("I began at Norvale in 2019", "I work at Eastmark Labs", &[], "I began there in 2019", None),
            (
                "I began at Norvale in 2019",
                "I work at Eastmark Labs",
                &[],
                "Norvale's gym",
                Some("Eastmark Labs's gym"),
            ),
            (
                "i began at norvale",
                "i work at eastmark",
                &["norvale"],
                "My firm is Norvale",
                Some("My firm is eastmark"),
            ),
            ("Ines lives in Porto", "Una lives in Ghent", &["Ines"], "Ines is in Porto", Some("Una is in Ghent")),
            ("I live in Porto", "I live in Ghent", &[], "Portobello is a market", None),
            ("The gate code is 21", "The gate code is 12", &[], "Type 21, not 210", Some("Type 12, not 210")),
            ("I keep bees", "I keep bees and hens", &[], "The bees swarmed", None),
            ("I keep bees in Porto", "I keep bees", &[], "Porto is hilly", None),
            ("我住在杭州", "我住在北京", &[], "我在杭州上班", Some("我在北京上班")),
        ] {
            assert_eq!(swapped(other, &swaps(old, new, names)).as_deref(), expected, "{old} | {new}");
        }
    }

    #[test]
    fn a_name_that_was_taken_out_is_sign_enough() {
        for (old, new, expected) in [
            ("I began at Norvale in Porto", "I work at Eastmark", vec!["Norvale", "Porto"]),
            ("I row on the old canal", "I swim in the lake", vec!["row old canal"]),
            ("I row", "I row daily", vec![]),
        ] {
            assert_eq!(signs(&swaps(old, new, &[])), Vec::from_iter(expected.into_iter().map(terms)), "{old}");
        }
    }
}
