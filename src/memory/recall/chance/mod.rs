//! The chance that a hit is of use. It is the product of two logistic regressions: the chance that memory has
//! something for this query, and the chance that this hit is part of it. `bench/fit.mjs` writes their weights.

mod need;
mod share;

use super::{Hit, candidates::Keywords, intent::Intent};
use crate::{
    memory::index::vectors::known::{Known, MULTILINGUAL},
    model::sorting::sort_by,
};
use serde::Deserialize;
use serde_json::{Value, json};
use std::{collections::HashMap, sync::LazyLock};

type Features = Vec<(&'static str, f32)>;

fn flag(is: bool) -> f32 {
    f32::from(u8::from(is))
}

/// What a search had to go by. Each has weights of its own, in this order.
#[derive(Clone, Copy, Default)]
enum Basis {
    #[default]
    Keywords,
    AnyVectors,
    BuiltInVectors,
}

#[derive(Default, Deserialize)]
struct Model {
    need: HashMap<String, [f32; 3]>,
    share: HashMap<String, [f32; 3]>,
    /// For each built-in embedder, the weights of a prompt's own vector in `need`. They tell a question about one's life
    /// from one about the world where no word does.
    leanings: HashMap<String, Vec<f32>>,
}

// A test holds the file to its shape and to the features.
static MODEL: LazyLock<Model> =
    LazyLock::new(|| serde_json::from_str(include_str!("weights.json")).unwrap_or_default());

fn sum(weights: &HashMap<String, [f32; 3]>, features: &Features, basis: Basis) -> f32 {
    features.iter().filter_map(|(name, value)| Some(value * weights.get(*name)?[basis as usize])).sum()
}

fn logistic(sum: f32) -> f64 {
    1.0 / (1.0 + f64::from(-sum).exp())
}

/// The hits of one search, likeliest first.
#[derive(Clone, Default)]
pub struct Weighed {
    /// The chance that any is of use.
    pub need: f64,
    pub hits: Vec<Hit>,
}

/// All that the model reads of one search.
#[derive(Default)]
pub struct Evidence {
    hits: Vec<Hit>,
    basis: Basis,
    need: Features,
    shares: Vec<Features>,
    /// A built-in embedder, and its vector of the prompt.
    vector: Option<(&'static str, Vec<f32>)>,
}

impl Evidence {
    /// `hits` come in the order of their ranks.
    pub(super) fn new(
        hits: Vec<Hit>,
        intent: &Intent,
        keywords: &Keywords,
        vector: Option<(&'static Known, &[f32])>,
    ) -> Self {
        let basis = match vector {
            _ if hits.iter().all(|hit| hit.fit.closeness.is_none()) => Basis::Keywords,
            Some(_) => Basis::BuiltInVectors,
            None => Basis::AnyVectors,
        };
        let vector = vector.filter(|_| matches!(basis, Basis::BuiltInVectors));
        Self {
            need: need::features(&hits, intent, keywords),
            shares: share::features(&hits, intent, vector.is_some_and(|(model, _)| model.is(&MULTILINGUAL))),
            vector: vector.filter(|_| !intent.is_search()).map(|(model, vector)| (model.repository, vector.to_vec())),
            basis,
            hits,
        }
    }

    pub fn weigh(mut self) -> Weighed {
        let leaning =
            self.vector.as_ref().and_then(|(model, vector)| Some(MODEL.leanings.get(*model)?.iter().zip(vector)));
        let leaning: f32 = leaning.into_iter().flatten().map(|(weight, part)| weight * part).sum();
        let need = logistic(sum(&MODEL.need, &self.need, self.basis) + leaning);
        for (hit, features) in self.hits.iter_mut().zip(&self.shares) {
            hit.score = need * logistic(sum(&MODEL.share, features, self.basis));
        }
        sort_by(&mut self.hits, |a, b| b.score.total_cmp(&a.score));
        Weighed { need, hits: self.hits }
    }

    pub fn to_json(&self, text: &str) -> Value {
        let named = |features: &Features| features.iter().copied().collect::<Value>();
        let hit = |(hit, features): (&Hit, _)| json!({ "sources": hit.sources, "is_memory": hit.item.memory().is_some(), "features": named(features) });
        json!({
            "text": text,
            "basis": self.basis as usize,
            "vector": self.vector,
            "features": named(&self.need),
            "hits": self.hits.iter().zip(&self.shares).map(hit).collect::<Value>(),
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{
        memory::{index::vectors::known::ENGLISH, recall::intent::Occasion},
        model::records::{item::Item, samples},
    };
    use std::collections::BTreeSet;

    #[test]
    fn each_feature_and_each_built_in_embedder_has_its_weights() {
        let intent = Intent::read("bees?", Occasion::Prompt, None, &Default::default(), 0, &jiff::tz::TimeZone::UTC);
        let keywords = Keywords { terms: Vec::new(), passages: Vec::new(), size: 1.0, mean_length: 1.0 };
        let hit = Hit::opening(Item::Memory(samples::memory(1, "I keep bees", 0)), "");
        let evidence = Evidence::new(vec![hit], &intent, &keywords, None);
        for (weights, features) in [(&MODEL.need, &evidence.need), (&MODEL.share, &evidence.shares[0])] {
            let names = BTreeSet::from_iter(features.iter().map(|(name, _)| *name));
            assert_eq!(BTreeSet::from_iter(weights.keys().map(String::as_str)), names);
            assert!(features.iter().all(|(_, value)| value.is_finite()));
        }
        for model in [&ENGLISH, &MULTILINGUAL] {
            assert_eq!(MODEL.leanings[model.repository].len(), model.width);
        }
    }
}
