//! Arabic.

#[cfg(test)]
use crate::tables::Example::*;
use crate::tables::{Identity, Language, Messages, Roots, Search, Stemming};
use rust_stemmers::Algorithm;
use whichlang::Lang;

pub static LANGUAGE: Language = Language {
    identity: Identity {
        code: "ar",
        detected_as: Some(Lang::Ara),
        letters: Some('\u{620}'..='\u{64a}'),
        ..Identity::EMPTY
    },
    search: Search {
        stop_words: "في من على إلى أنا هو هي ما هل أين",
        stemming: Some(Stemming { algorithm: Algorithm::Arabic, first_letters: Some('\u{620}'..='\u{64a}') }),
        ..Search::EMPTY
    },
    roots: Roots {
        prefixes: "و ف ب ك ل ال وال فال بال كال لل ولل وب ول",
        suffixes: "ي ك ه ة ها نا هم كم ات ان ون ين تي تك ته تها تنا تهم اتي",
        ..Roots::EMPTY
    },
    messages: Messages { first_person: "أنا انا لي عندي نحن", ..Messages::EMPTY },
    #[cfg(test)]
    examples: &[
        Finds("سيارة", "وبسيارتي"),
        Finds("مفتاح", "نسيت مفتاحي في البيت"),
        Finds("مدرسة", "المدرسة"),
        StopWords("أين هو"),
    ],
    ..Language::EMPTY
};
