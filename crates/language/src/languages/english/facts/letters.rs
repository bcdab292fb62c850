//! The marks of an email, a letter or a chat message that was pasted in.

use super::{lexicon::*, phrase};
use crate::matching::words::{Sentence, Word};

pub fn is_header(words: &[Word]) -> bool {
    let bare = without_marks(words);
    fits!(words, "subject|from|to|cc|bcc|sent|fwd|fw|reply-to : ..")
        || fits!(&bare, "begin? forwarded|original message|email")
}

/// Whether it announces what somebody else wrote: "got this from my landlord", "here's what Ana sent".
pub fn announces_a_letter(words: &[Word]) -> bool {
    fits!(
        words,
        ".. got|received|forwarding|pasting this|the_following @CORRESPONDENCE? from ..",
        ".. got|received|forwarding|pasting this|the_following @CORRESPONDENCE ..",
        ".. @SENDING me|us? this|the_following @CORRESPONDENCE? over|today|yesterday|earlier?",
        ".. here|this|look|see is|at? what .. @SENDING|said me|us|back?",
        "this is|came? from my|our|the ..",
        "@CORRESPONDENCE from ..",
    )
}

/// Whether it greets somebody by name: "Hi Tom,", "Dear Ms Vale", "Hello all".
pub fn is_greeting(words: &[Word]) -> bool {
    let Some([rest, ..]) = capture!(words, "hi|hello|hey|hiya|dear|good_morning|good_afternoon|good_evening|morning *")
    else {
        return fits!(words, "hi|hello");
    };
    let name = &rest[..rest.iter().position(Word::is_mark).unwrap_or(rest.len())];
    match name {
        [] => rest.len() == 1,
        _ => is_signature(name) || fits!(name, "all|everyone|team|there|both|folks"),
    }
}

/// Whether the sentences end in a farewell and a name: "Thanks, Sarah".
pub fn is_signed(sentences: &[&Sentence]) -> bool {
    let signs = |(at, sentence): (usize, &&Sentence)| {
        let words = without_marks(&sentence.words);
        let next = sentences.get(at + 1).map(|next| &next.words[..]);
        let farewell = capture!(
            &words,
            "many|kind|best|warm|all_the|lots_of|with? thanks|thank_you|regards|wishes|best|cheers|love|yours|sincerely|\
             take_care|speak_soon|talk_soon|see_you again|so_much|soon? .."
        );
        let name = &words
            [words.iter().rposition(|word| !phrase::may_be_name(word) || is_farewell(word)).map_or(0, |at| at + 1)..];
        // "Thanks, Tom!" after "Hi Tom" is said to Tom.
        let greeted =
            name.first().is_some_and(|name| sentences[0].words.iter().take(4).any(|word| word.is(&name.text)));
        let inline = is_signature(name) && !greeted && words.len() <= name.len() + 3 && next.is_none();
        let below = words.len() <= 3 && name.is_empty() && next.is_some_and(is_signature);
        farewell.is_some() && (inline || below)
    };
    sentences.iter().enumerate().skip(1).any(signs)
}

fn is_farewell(word: &Word) -> bool {
    fits!(std::slice::from_ref(word), "regards|wishes|cheers|care|soon")
}

fn is_signature(words: &[Word]) -> bool {
    (1..=3).contains(&words.len()) && words.iter().all(|word| phrase::may_be_name(word) && !word.is("mate"))
}

fn without_marks(words: &[Word]) -> Vec<Word> {
    words.iter().filter(|word| !word.is_mark()).cloned().collect()
}
