//! Known places: enough to tell a move of house from a change of job.

use crate::{
    languages,
    vocabulary::{phrases, rows, strip_phrase_end},
};
use std::{collections::HashMap, sync::LazyLock};

/// The country of each place.
static COUNTRIES: LazyLock<HashMap<&str, &str>> = LazyLock::new(|| {
    let lines = languages::ALL.iter().flat_map(|language| language.facts.places.lines());
    let rows = lines.filter_map(|line| line.split_once(':'));
    rows.flat_map(|(country, places)| places.split(',').chain([country]).map(move |place| (place, country))).collect()
});

/// The one spelling of a place, given in lower case.
pub fn canonical(name: &str) -> &str {
    let name =
        phrases(|language| language.facts.place_prefixes).find_map(|prefix| name.strip_prefix(prefix)).unwrap_or(name);
    let name = strip_phrase_end(name, |language| language.facts.place_suffixes)
        .filter(|city| COUNTRIES.contains_key(city))
        .unwrap_or(name);
    rows(|language| language.facts.place_aliases).find(|(alias, _)| *alias == name).map_or(name, |(_, name)| name)
}

pub fn is_known(name: &str) -> bool {
    COUNTRIES.contains_key(canonical(name))
}

/// Whether one value of a home lies in another, so that "I live in Germany" need not displace Berlin.
pub fn lies_in(place: &str, country: &str) -> bool {
    place != country && COUNTRIES.get(place) == Some(&country)
}
