//! English.

mod dates;
#[cfg(test)]
mod examples;
pub mod facts;
mod life;
mod prompts;
mod words;

use crate::tables::Language;

pub static LANGUAGE: Language = Language {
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
