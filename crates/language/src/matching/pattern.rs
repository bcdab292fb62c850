//! Word sets, and patterns over words. Both are prepared on first use, at far less cost than a regex.
//!
//! A pattern is a row of steps and must cover all the words:
//!
//! | Step | Matches |
//! | --- | --- |
//! | `a\|b_c\|@SET` | `a`, or `b c`, or a word of the set of that name |
//! | `step?` | the step or nothing |
//! | `=step` | the step, captured |
//! | `*` | one word or more, as few as will do, captured |
//! | `..` | any words or none |

use super::words::Word;
use std::{collections::HashSet, sync::OnceLock};

/// Entries are separated by spaces.
pub struct Set {
    list: &'static str,
    words: OnceLock<HashSet<&'static str>>,
}

/// Finds the set that a pattern names.
pub type Sets = fn(&str) -> Option<&'static Set>;

impl Set {
    pub const fn new(list: &'static str) -> Self {
        Self { list, words: OnceLock::new() }
    }

    pub fn contains(&self, word: &str) -> bool {
        self.words.get_or_init(|| self.list.split_ascii_whitespace().collect()).contains(word)
    }

    pub fn has(&self, word: &Word) -> bool {
        self.contains(&word.text)
    }

    pub fn any(&self, words: &[Word]) -> bool {
        words.iter().any(|word| self.has(word))
    }
}

/// Whether `word` is in a list too short to be worth a [`Set`].
pub fn among(word: &str, list: &str) -> bool {
    list.split(' ').any(|entry| entry == word)
}

enum Choice {
    Words(Vec<&'static str>),
    Set(&'static Set),
}

enum Step {
    One { choices: Vec<Choice>, optional: bool, captured: bool },
    Capture,
    Skip,
}

pub struct Pattern(Vec<Step>);

/// In the order of the pattern. Those not captured are empty.
pub type Captures<'a> = [&'a [Word]; 4];

impl Pattern {
    pub fn new(source: &'static str, sets: Sets) -> Self {
        let choice = |name: &'static str| match name.strip_prefix('@') {
            Some(set) => Choice::Set(sets(set).expect("a tested pattern")),
            None => Choice::Words(name.split('_').collect()),
        };
        let step = |step: &'static str| match step {
            "*" => Step::Capture,
            ".." => Step::Skip,
            _ => Step::One {
                choices: step.trim_matches(['=', '?']).split('|').map(choice).collect(),
                optional: step.ends_with('?'),
                captured: step.starts_with('='),
            },
        };
        Self(source.split(' ').map(step).collect())
    }

    /// False if no run of `words` can fit, since they lack what the first step that cannot be left out needs.
    pub fn may_be_in(&self, words: &[Word]) -> bool {
        let has = |choice: &Choice| match choice {
            Choice::Set(set) => set.any(words),
            Choice::Words(row) => words.iter().any(|word| word.is(row[0])),
        };
        let needed = self.0.iter().find_map(|step| match step {
            Step::One { choices, optional: false, .. } => Some(choices),
            _ => None,
        });
        needed.is_none_or(|choices| choices.iter().any(has))
    }

    pub fn captures<'a>(&self, words: &'a [Word]) -> Option<Captures<'a>> {
        let mut found = [&words[..0]; 4];
        walk(&self.0, words, &mut found).then_some(found)
    }
}

fn walk<'a>(steps: &[Step], words: &'a [Word], found: &mut [&'a [Word]]) -> bool {
    let Some((step, steps)) = steps.split_first() else { return words.is_empty() };
    let mut take = |count: usize, captured: bool| {
        let (taken, rest) = words.split_at(count);
        if captured {
            found[0] = taken;
        }
        walk(steps, rest, &mut found[usize::from(captured)..])
    };
    match step {
        Step::Skip if steps.is_empty() => true,
        Step::Skip => (0..=words.len()).any(|count| take(count, false)),
        Step::Capture if steps.is_empty() => !words.is_empty() && take(words.len(), true),
        Step::Capture => (1..=words.len()).any(|count| take(count, true)),
        Step::One { choices, optional, captured } => {
            let length = |choice: &Choice| match choice {
                Choice::Set(set) => set.has(words.first()?).then_some(1),
                Choice::Words(row) => {
                    words.get(..row.len())?.iter().zip(row).all(|(word, text)| word.is(text)).then_some(row.len())
                }
            };
            choices.iter().filter_map(length).any(|count| take(count, *captured)) || (*optional && take(0, *captured))
        }
    }
}

/// Patterns, each with what it means.
pub struct Table<T: 'static> {
    sets: Sets,
    rows: &'static [(&'static str, T)],
    patterns: OnceLock<Vec<Pattern>>,
}

impl<T> Table<T> {
    pub const fn new(sets: Sets, rows: &'static [(&'static str, T)]) -> Self {
        Self { sets, rows, patterns: OnceLock::new() }
    }

    /// The meaning of each pattern that fits, with its captures.
    pub fn matches<'a>(&'a self, words: &'a [Word]) -> impl Iterator<Item = (&'a T, Captures<'a>)> {
        let patterns =
            self.patterns.get_or_init(|| self.rows.iter().map(|(source, _)| Pattern::new(source, self.sets)).collect());
        patterns.iter().zip(self.rows).filter_map(|(pattern, (_, meaning))| Some((meaning, pattern.captures(words)?)))
    }
}
