//! Naming one sentence or clause of an item.

use crate::{
    Error, Result,
    memory::forget::{
        copies::terms_of,
        gist::{Words, main_words},
        saying::all_words,
    },
    model::{id, records::item::Item},
    store::Db,
};
use language::{clauses::clauses, passages::sentences};
use std::ops::Range;

/// The clauses that have all of `wanted`, and the sentences that have them only as a whole.
pub fn having(text: &str, wanted: &Words) -> Vec<Range<usize>> {
    let has_all = |bytes: &Range<usize>| !wanted.is_empty() && wanted.is_subset(&all_words(&text[bytes.clone()]));
    let narrowest = |sentence: Range<usize>| {
        let own = Vec::from_iter(clauses(text, sentence.clone()).into_iter().filter(has_all));
        if own.is_empty() { vec![sentence] } else { own }
    };
    sentences(text).into_iter().filter(has_all).flat_map(narrowest).collect()
}

pub fn asked_words(query: &str) -> Words {
    terms_of(&main_words(query)).into_iter().collect()
}

/// Whether `text` has several clauses, and any word of `query`.
pub fn touch(text: &str, query: &str) -> bool {
    let count: usize = sentences(text).into_iter().take(2).map(|sentence| clauses(text, sentence).len()).sum();
    count > 1 && !asked_words(query).is_disjoint(&all_words(text))
}

/// It goes by the words and not by their place, which another clause takes once these are forgotten.
fn mark(words: &str) -> String {
    id::fingerprint(&[words])[..id::MARK_LENGTH].to_owned()
}

pub fn id(item: &Item, bytes: Range<usize>) -> String {
    let words = &item.text()[bytes];
    if words.len() == item.text().trim().len() {
        item.id().to_string()
    } else {
        format!("{}.{}", item.id(), mark(words))
    }
}

/// The bytes that an id names, unless it is that of the whole item. The agenda's ids give a clause by its first byte.
pub async fn named(db: Db<'_>, item: &Item, id: &str) -> Result<Option<Range<usize>>> {
    let (text, bare) = (item.text(), id.trim_matches(|c: char| !c.is_alphanumeric()).to_ascii_lowercase());
    let Some(suffix) = bare.strip_prefix(&item.id().to_string()).filter(|suffix| !suffix.is_empty()) else {
        return Ok(None);
    };
    let found = match (suffix.strip_prefix('-').and_then(|byte| byte.parse().ok()), item.message()) {
        (Some(byte), Some(message)) => {
            db.hint_bytes(message, byte).await?.filter(|bytes| text.get(bytes.clone()).is_some())
        }
        _ => {
            let mut all = sentences(text)
                .into_iter()
                .flat_map(|sentence| [vec![sentence.clone()], clauses(text, sentence)].concat());
            all.find(|bytes| suffix.strip_prefix('.') == Some(&mark(&text[bytes.clone()])))
        }
    };
    found.map(Some).ok_or_else(|| Error::no_such("memory", id))
}
