//! One file or folder for each language. To add one, write its file and name it in the list below.

/// The rules for any sentence that no other language takes. Subjects are named in their language.
pub use english::facts as fallback;

use crate::tables::Language;

mod arabic;
mod chinese;
mod dutch;
mod english;
mod french;
mod german;
mod greek;
mod hebrew;
mod italian;
mod japanese;
mod korean;
mod portuguese;
mod russian;
mod spanish;
mod thai;
mod turkish;

/// English comes first. Where two languages' patterns fit the same words, the earlier one wins.
pub static ALL: &[&Language] = &[
    &english::LANGUAGE,
    &chinese::LANGUAGE,
    &japanese::LANGUAGE,
    &korean::LANGUAGE,
    &spanish::LANGUAGE,
    &french::LANGUAGE,
    &german::LANGUAGE,
    &portuguese::LANGUAGE,
    &italian::LANGUAGE,
    &dutch::LANGUAGE,
    &russian::LANGUAGE,
    &turkish::LANGUAGE,
    &greek::LANGUAGE,
    &arabic::LANGUAGE,
    &hebrew::LANGUAGE,
    &thai::LANGUAGE,
];
