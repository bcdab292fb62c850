//! How a local model's cosines are to be read. That is known of the built-in ones, and measured of any other as it
//! loads.

use super::{
    Vectors,
    known::{Known, Scale},
};
use crate::{
    Result,
    model::{ports::EmbedRequest, time::MINUTE},
};
use language::text::weight;

/// Questions, each with its answer.
const PAIRS: [(&str, &str); 5] = [
    ("where do I park the van?", "The van goes in the yard behind the depot"),
    ("what does my uncle do for a living?", "My uncle has been a baker for thirty years"),
    ("when is the concert?", "We have tickets for the orchestra on Sunday evening"),
    ("which glasses do I wear?", "My new reading glasses have a green frame"),
    ("how do I water the fern?", "The fern wants a little water twice a week"),
];
/// The English model's mean cosine of a question there with its answer, and with the other answers.
const RELATED: f32 = 0.59;
const UNRELATED: f32 = 0.04;
/// A model that tells those apart by less does not know English, and says nothing of itself by them.
const LEAST_GAP: f32 = 0.05;
/// Texts in other scripts that have nothing to do with each other, and a cosine that they should stay below.
const STRANGERS: [(&str, &str); 2] =
    [("Завтра будет сильный дождь", "Мой брат купил новую гитару"), ("明天会下大雨", "我哥哥买了一把新吉他")];
const ALIKE: f32 = 0.35;

#[derive(Default)]
pub struct Habits {
    pub scale: Scale,
    /// Texts in another script than Latin all look alike to it.
    latin_only: bool,
    /// The sum of the vectors of `Known::small_talk`.
    pub small_talk: Vec<f32>,
}

impl Habits {
    pub fn can_read(&self, text: &str) -> bool {
        let foreign: String = text.chars().filter(|c| c.is_alphabetic() && *c > '\u{24f}').collect();
        !self.latin_only || 2 * weight(&foreign) <= weight(text)
    }
}

/// The cosine, if both have unit length.
pub fn dot(a: &[f32], b: &[f32]) -> f32 {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}

impl Vectors {
    async fn vectors_of(&self, repository: &str, prefix: &str, texts: &[&str]) -> Result<Vec<Vec<f32>>> {
        let texts = texts.iter().map(|text| format!("{prefix}{text}")).collect();
        let request = EmbedRequest { texts, input_type: "query", max_tokens: 32, timeout_ms: MINUTE };
        self.embedder.embed(repository, &request).await
    }

    /// The cosine of each query with each text.
    async fn cosines_of(&self, repository: &str, pairs: &[(&str, &str)]) -> Result<Vec<Vec<f32>>> {
        let (config, (queries, texts)): (_, (Vec<_>, Vec<_>)) =
            (&self.settings.config.embeddings, pairs.iter().copied().unzip());
        let queries = self.vectors_of(repository, &config.query_prefix, &queries).await?;
        let texts = self.vectors_of(repository, &config.document_prefix, &texts).await?;
        Ok(queries.iter().map(|query| texts.iter().map(|text| dot(query, text)).collect()).collect())
    }

    async fn measure(&self, repository: &str) -> Result<Habits> {
        let (cosines, count) = (self.cosines_of(repository, &PAIRS).await?, PAIRS.len() as f32);
        let related = cosines.iter().enumerate().map(|(place, row)| row[place]).sum::<f32>() / count;
        let unrelated = (cosines.iter().flatten().sum::<f32>() / count - related) / (count - 1.0);
        if related - unrelated < LEAST_GAP {
            return Ok(Habits::default());
        }
        let factor = (RELATED - UNRELATED) / (related - unrelated);
        let scale = Scale { offset: UNRELATED - factor * unrelated, factor };
        let strangers = self.cosines_of(repository, &STRANGERS).await?;
        let latin_only = strangers.iter().enumerate().all(|(place, row)| scale.apply(row[place]) > ALIKE);
        Ok(Habits { scale, latin_only, small_talk: Vec::new() })
    }

    pub(super) async fn habits(&self, repository: &str, known: Option<&Known>) -> Result<Habits> {
        let Some(&Known { scale, latin_only, small_talk, .. }) = known else { return self.measure(repository).await };
        let add = |sum: Vec<f32>, vector: Vec<f32>| sum.iter().zip(vector).map(|(a, b)| a + b).collect();
        let small_talk = self.vectors_of(repository, "", small_talk).await?.into_iter().reduce(add);
        Ok(Habits { scale, latin_only, small_talk: small_talk.unwrap_or_default() })
    }
}
