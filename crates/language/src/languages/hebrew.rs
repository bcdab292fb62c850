//! Hebrew.

#[cfg(test)]
use crate::tables::Example::*;
use crate::tables::{Identity, Language, Messages, Roots};

pub static LANGUAGE: Language = Language {
    identity: Identity { code: "he", letters: Some('א'..='ת'), ..Identity::EMPTY },
    roots: Roots {
        prefixes: "ו ה ב ל מ כ ש וה וב ול ומ וכ וש שה שב של שמ מה כש כשה ומה ושה",
        suffixes: "ים ות י ו ה ת ך נו תי",
        last_letters: &[('ך', 'כ'), ('ם', 'מ'), ('ן', 'נ'), ('ף', 'פ'), ('ץ', 'צ')],
        ..Roots::EMPTY
    },
    messages: Messages { first_person: "אני שלי לי אנחנו שלנו", ..Messages::EMPTY },
    #[cfg(test)]
    examples: &[
        Finds("איפה המפתח?", "שכחתי את המפתחות באוטו"),
        Finds("אוטו", "שכחתי את המפתחות באוטו"),
        Finds("שולחן", "והשולחנות"),
        Misses("איפה הכלב שלי?", "איפה הספר שלי"),
        Personal("אני גר בחיפה"),
    ],
    ..Language::EMPTY
};
