//! The user's own patterns, and their key.

use crate::{
    finding::{self, BLOCKED, Finding},
    old_defaults,
    patterns::Patterns,
};
use regex::Regex;
use serde::{Deserialize, Serialize};
use std::borrow::Cow;

/// A shorter key would be found inside ordinary words.
const SHORTEST_KEY: usize = 8;

/// What the config adds to the built-in rules. It is written as the list of patterns.
#[derive(Clone, Debug, Default, Deserialize, Serialize)]
#[serde(transparent)]
pub struct Rules {
    pub patterns: Vec<String>,
    /// The value of `apiKey`, which need not look like one.
    #[serde(skip)]
    pub key: Option<String>,
}

#[derive(Debug, Default)]
pub struct Blocklist {
    pub patterns: Patterns,
    /// Of their matches only the group `value` goes.
    labelled: Vec<Regex>,
    key: Option<String>,
}

impl Blocklist {
    pub fn new(rules: &Rules) -> Blocklist {
        let mended: Vec<String> = rules.patterns.iter().filter_map(|source| old_defaults::mended(source)).collect();
        let own: Vec<String> =
            rules.patterns.iter().filter(|source| old_defaults::mended(source).is_none()).cloned().collect();
        Blocklist {
            patterns: Patterns::new(&own),
            labelled: Patterns::new(&mended).compiled,
            key: rules.key.clone().filter(|key| key.len() >= SHORTEST_KEY),
        }
    }

    pub fn find(&self, text: &str, findings: &mut Vec<Finding>) {
        let keys = self.key.iter().flat_map(|key| text.match_indices(key.as_str()));
        findings.extend(keys.map(|(at, key)| Finding::new(at..at + key.len(), "memoryrelay-key")));
        if self.patterns.compiled.is_empty() && self.labelled.is_empty() {
            return;
        }
        let text = without_markers(text);
        let matches = self.patterns.compiled.iter().flat_map(|pattern| pattern.find_iter(&text));
        let values = self.labelled.iter().flat_map(|pattern| pattern.captures_iter(&text));
        let matches = matches.chain(values.filter_map(|found| found.name("value")));
        let unmasked = matches.filter(|found| found.as_str().chars().any(|c| c != FILLER));
        findings.extend(unmasked.map(|found| Finding::new(found.range(), BLOCKED)));
    }
}

/// Stands in for each byte of a marker: `.*` runs across it, but no word matches inside it.
const FILLER: char = '\x1a';

fn without_markers(text: &str) -> Cow<'_, str> {
    let mut hidden = Cow::Borrowed(text);
    for marker in finding::markers(text) {
        let filler: String = marker.clone().map(|_| FILLER).collect();
        hidden.to_mut().replace_range(marker, &filler);
    }
    hidden
}
