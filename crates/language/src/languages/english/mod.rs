//! English.

mod dates;
#[cfg(test)]
mod examples;
pub mod facts;
mod life;
mod prompts;
mod words;

use crate::tables::{Identity, Language};
use whichlang::Lang;

pub static LANGUAGE: Language = Language {
    identity: Identity { code: "en", detected_as: Some(Lang::Eng), ..Identity::EMPTY },
    search: words::SEARCH,
    messages: words::MESSAGES,
    prompts: prompts::PROMPTS,
    statements: words::STATEMENTS,
    notes: words::NOTES,
    dates: dates::DATES,
    plans: life::PLANS,
    reports: life::REPORTS,
    introductions: life::INTRODUCTIONS,
    requests: life::REQUESTS,
    facts: facts::FACTS,
    #[cfg(test)]
    examples: examples::EXAMPLES,
    ..Language::EMPTY
};
