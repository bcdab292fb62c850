//! English contractions, with and without their apostrophes.

use crate::matching::words::SpeltOut;

pub fn spelt_out(word: &str) -> Option<SpeltOut<'_>> {
    halves(word).map(|(first, second)| SpeltOut { first, second })
}

fn halves(word: &str) -> Option<(&str, &'static str)> {
    const NEGATED: [&str; 13] =
        ["do", "does", "did", "is", "are", "was", "were", "have", "has", "had", "would", "could", "should"];
    const ENDINGS: [(&str, &str); 5] =
        [("'m", "am"), ("'re", "are"), ("'ve", "have"), ("'ll", "will"), ("'d", "would")];
    Some(match word {
        "im" => ("i", "am"),
        "ive" => ("i", "have"),
        "weve" => ("we", "have"),
        "youre" => ("you", "are"),
        "can't" | "cant" | "cannot" => ("can", "not"),
        "won't" | "wont" => ("will", "not"),
        "ain't" => ("am", "not"),
        "let's" | "lets" => ("let", "us"),
        "gonna" => ("going", "to"),
        "wanna" => ("want", "to"),
        "whats" | "thats" | "hes" | "shes" => (&word[..word.len() - 1], "is"),
        _ => {
            if let Some(verb) = word.strip_suffix("n't").or(word.strip_suffix("nt")).filter(|v| NEGATED.contains(v)) {
                return Some((verb, "not"));
            }
            if let Some(head) = word.strip_suffix("'s") {
                let verb = matches!(head, "it" | "he" | "she" | "that" | "what" | "there" | "here" | "who" | "name");
                return Some((head, if verb { "is" } else { "'s" }));
            }
            return ENDINGS.iter().find_map(|(ending, verb)| Some((word.strip_suffix(ending)?, *verb)));
        }
    })
}
