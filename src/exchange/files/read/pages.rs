//! Noticing that a file has only some pages of a service's answer.

use serde_json::Value;
use std::{
    collections::HashSet,
    hash::{BuildHasher, BuildHasherDefault, DefaultHasher},
};

/// Of the object around a list of records: all but the records.
#[derive(Default)]
pub struct Wrapper {
    json: Vec<u8>,
    /// The open list has mem0's relations, which no total counts.
    in_relations: bool,
    records: u64,
    /// The hash of the first record.
    first: u64,
}

/// What such an object says of its place in the whole answer.
#[derive(Clone, Copy)]
pub struct Page {
    records: u64,
    first: u64,
    total: Option<u64>,
    is_first: bool,
    is_last: bool,
}

impl Wrapper {
    /// Takes its text up to the bracket that opens the list under `key`.
    pub fn up_to_list(mut self, bytes: &[u8], key: &[u8]) -> Self {
        self.json.extend(bytes.iter().chain(b"]"));
        Self { in_relations: key == b"relations", ..self }
    }

    pub fn count(&mut self, record: &[u8]) {
        if self.records == 0 {
            self.first = BuildHasherDefault::<DefaultHasher>::new().hash_one(record);
        }
        self.records += u64::from(!self.in_relations);
    }

    /// Takes the rest of its text. Gives nothing if `parse` cannot read the whole.
    pub fn page(mut self, rest: &[u8], parse: impl Fn(&[u8]) -> Option<Value>) -> Option<Page> {
        self.json.extend(rest);
        let outer = parse(&self.json)?;
        let fields = [&outer, &outer["pagination"], &outer["meta"]].into_iter().filter_map(Value::as_object).flatten();
        let fields: Vec<_> = fields.map(|(key, value)| (key.replace('_', "").to_lowercase(), value)).collect();
        let values = |keys: &'static str| {
            keys.split(' ').filter_map(|key| fields.iter().find(|(own, _)| own == key)).map(|(_, value)| *value)
        };
        let number = |keys| values(keys).find_map(|value| value.as_f64().or_else(|| value.as_str()?.parse().ok()));
        let is_set = |keys| values(keys).any(|value| !(value.is_null() || *value == false || *value == ""));
        let (page, pages) = (number("page currentpage pagenumber"), number("pages totalpages"));
        let total = number("total totalcount totalmemories totalitems count").map(|total| total as u64);
        let total = total.filter(|&total| total > self.records);
        let is_first = !is_set("previous prev hasprevious") && page.is_none_or(|page| page <= 1.0);
        let is_last = !is_set("next nextpage nextcursor nextpagetoken hasmore hasnext")
            && page.zip(pages).is_none_or(|(page, pages)| page >= pages);
        // The last of the pages that a cursor leads through looks like a whole answer.
        Some(Page { records: self.records, first: self.first, total, is_first, is_last })
    }
}

/// A warning, unless the rest of the answer that `page` belongs to is among `all`.
pub fn warning(page: &Page, all: &[Page]) -> Option<String> {
    const ADVICE: &str = "Fetch the other pages, and import them too.";
    let mut seen = HashSet::new();
    let own: Vec<_> = all.iter().filter(|other| other.total == page.total && seen.insert(other.first)).collect();
    let held: u64 = own.iter().map(|page| page.records).sum();
    let has_ends = own.iter().any(|page| page.is_first) && own.iter().any(|page| page.is_last);
    match page.total {
        Some(total) => (held < total)
            .then(|| format!("This is part of a paged result: only {held} of its {total} records are here. {ADVICE}")),
        None => (!has_ends).then(|| format!("This is part of a paged result, which has more pages. {ADVICE}")),
    }
}
