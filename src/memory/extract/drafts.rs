//! Telling which of the rules' drafts a statement of the language model makes needless.

use super::operation::Operation;
use crate::{
    Result,
    model::{
        records::{link::Derived, memory::Memory},
        sorting::sort_by_key,
    },
    store::Db,
};
use language::{
    classes,
    statement::is_negated,
    terms::{Term, terms},
};
use std::ops::Range;

/// The terms of a draft's value, if that is a name or a number from its statement.
pub fn named_value(draft: &Memory) -> Option<Vec<Term>> {
    let (value, said) = (terms(draft.value.as_deref()?), terms(&draft.text));
    let is_named = |term: &Term| said.contains(term) && !classes::VALUE_FRAMING.contains(*term);
    (!value.is_empty() && value.iter().all(is_named)).then_some(value)
}

/// Whether `fact` says what `draft` does.
pub fn covers(fact: &Memory, draft: &Memory) -> bool {
    let own = terms(&format!("{} {}", fact.text, fact.keys));
    let has = |term: &Term| own.contains(term) || classes::VALUE_FRAMING.contains(*term);
    if let Some(value) = named_value(draft) {
        return value.iter().all(|term| terms(&fact.text).contains(term));
    }
    let said = terms(&draft.text);
    // A value is worth keeping for what may replace it, so its draft must be said in full.
    let enough = if draft.value.is_some() { said.len() } else { said.len().div_ceil(2) };
    is_negated(&fact.text) == is_negated(&draft.text) && said.into_iter().filter(|term| has(term)).count() >= enough
}

/// The drafts that were found in the words that `operation` cites, and that `fact` makes needless.
pub async fn covered_drafts(db: Db<'_>, operation: &Operation<'_>, fact: &Memory) -> Result<Vec<Memory>> {
    let (message, cited) = (operation.message, &operation.claim.evidence);
    let overlaps = |Derived { bytes, .. }: &Derived| bytes.start < cited.end && cited.start < bytes.end;
    let derived = db.derived_from(message.scope, message.id).await?;
    let derived = Vec::from_iter(derived.into_iter().filter(overlaps));
    let rows = Vec::from_iter(derived.iter().filter_map(|derived| derived.memory.memory()));
    // Where the model cites mostly a draft's own words, it has said what they mean.
    let is_cited = |draft: &Memory| {
        let is_most = |bytes: &Range<usize>| {
            2 * (bytes.end.min(cited.end) - bytes.start.max(cited.start)) > bytes.len().max(cited.len())
        };
        draft.value.is_none() && derived.iter().any(|own| own.memory.memory() == Some(draft.id) && is_most(&own.bytes))
    };
    let mut drafts = db.memories(&[message.scope], &rows).await?;
    drafts.retain(|draft| {
        draft.is_draft()
            && draft.id != fact.id
            && (covers(fact, draft) || (operation.target.is_some() && is_cited(draft)))
    });
    sort_by_key(&mut drafts, |draft| (draft.subject != fact.subject, draft.value.is_none(), draft.id));
    Ok(drafts)
}
