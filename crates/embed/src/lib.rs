//! Turns text into a unit vector with a sentence model.
//!
//! `bert` runs models of BERT's shape, and is the faster way. `graph` runs any other ONNX file. Both spend most of
//! their time in `linear`.

mod bert;
mod error;
mod file;
mod graph;
mod linear;
mod tokenizer;
#[cfg(target_arch = "wasm32")]
mod wasm;

use bert::Bert;
pub use error::Error;
use error::Result;
pub use file::File;
use graph::Graph;
use serde::Deserialize;
use tokenizer::Tokenizer;

/// How the vectors of a text's tokens become one. Unused if the model does that itself.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Pooling {
    Mean,
    /// The first token's vector.
    Cls,
}

/// A model's file, and what has to be known to read it.
pub enum Weights<'a> {
    /// With the text of its `config.json`.
    Safetensors(Box<dyn File>, &'a str),
    /// With the file's SHA-256.
    Onnx(Box<dyn File>, &'a str),
}

enum Network {
    Bert(Box<Bert>),
    Graph(Box<Graph>),
}

pub struct Embedder {
    tokenizer: Tokenizer,
    network: Network,
    pooling: Pooling,
}

impl Embedder {
    /// `tokenizer` is the bytes of a `tokenizer.json`.
    pub fn new(weights: Weights, tokenizer: Vec<u8>, pooling: Pooling) -> Result<Self> {
        // First, so that the weights take the room that parsing has freed: wasm memory never shrinks.
        let tokenizer = Tokenizer::new(tokenizer)?;
        let network = match weights {
            Weights::Safetensors(file, config) => Network::Bert(Bert::from_safetensors(file, config)?.into()),
            Weights::Onnx(file, bert::MINI_LM) => Network::Bert(Bert::mini_lm(file)?.into()),
            Weights::Onnx(file, _) => Network::Graph(Graph::new(&*file)?.into()),
        };
        Ok(Self { tokenizer, network, pooling })
    }

    /// The ids of at most `max_tokens` of `text`, counting the marks that the model wants at either end.
    pub fn tokens(&self, text: &str, max_tokens: usize) -> Result<Vec<u32>> {
        let most = if let Network::Bert(bert) = &self.network { bert.most_tokens() } else { usize::MAX };
        self.tokenizer.encode(text, max_tokens.min(most))
    }

    pub fn embed(&self, text: &str, max_tokens: usize) -> Result<Vec<f32>> {
        let tokens = self.tokens(text, max_tokens)?;
        let (rows, width) = match &self.network {
            Network::Bert(bert) => bert.run(&tokens)?,
            Network::Graph(graph) => graph.run(&tokens)?,
        };
        normalise(pool(&rows, width, self.pooling))
    }
}

/// The result is not to scale, since it is normalised next.
fn pool(rows: &[f32], width: usize, pooling: Pooling) -> Vec<f32> {
    let tokens = match pooling {
        Pooling::Mean => usize::MAX,
        Pooling::Cls => 1,
    };
    let mut sum = vec![0.0; width];
    for token in rows.chunks(width).take(tokens) {
        sum.iter_mut().zip(token).for_each(|(sum, value)| *sum += value);
    }
    sum
}

fn normalise(vector: Vec<f32>) -> Result<Vec<f32>> {
    let length = vector.iter().map(|value| value * value).sum::<f32>().sqrt();
    if !length.is_normal() {
        return Err(Error::run(format!("its output has length {length}")));
    }
    Ok(vector.into_iter().map(|value| value / length).collect())
}
