//! Turns text into a unit vector with an ONNX sentence model.
//!
//! Nearly all of such a model's work is multiplying by constant weights, which rten does slowly in
//! wasm. So `lift` takes those products out of the graph, `linear` computes them, and `network`
//! has rten run whatever lies between them.

mod error;
mod lift;
mod linear;
mod network;
mod onnx;
mod stages;
#[cfg(test)]
mod tests;
mod tokenizer;
#[cfg(target_arch = "wasm32")]
mod wasm;

pub use error::Error;
use error::Result;
use network::Network;
use rten_tensor::{Tensor, prelude::*};
use std::io::{Read, Seek};
use tokenizer::Tokenizer;

/// How the vectors of a text's tokens become one. Unused if the model does that itself.
#[derive(Clone, Copy, Debug, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Pooling {
    Mean,
    /// The first token's vector.
    Cls,
}

pub struct Embedder {
    tokenizer: Tokenizer,
    network: Network,
    pooling: Pooling,
}

impl Embedder {
    /// Takes an ONNX file and the text of its `tokenizer.json`.
    pub fn new(model: impl Read + Seek, tokenizer: &str, pooling: Pooling) -> Result<Self> {
        Ok(Self { tokenizer: Tokenizer::new(tokenizer)?, network: Network::new(model)?, pooling })
    }

    /// Reads at most `max_tokens` of `text`, counting the marks that the model wants at either end.
    pub fn embed(&self, text: &str, max_tokens: usize) -> Result<Vec<f32>> {
        let output = self.network.run(&self.tokenizer.encode(text, max_tokens)?)?;
        normalise(pool(&output, self.pooling)?)
    }
}

/// The result is not to scale, since it is normalised next.
fn pool(output: &Tensor<f32>, pooling: Pooling) -> Result<Vec<f32>> {
    let (&[1, width @ (1..)] | &[1, (1..), width @ (1..)]) = output.shape() else {
        return Err(Error::run(format!("an output of shape {:?} is not an embedding", output.shape())));
    };
    let tokens = match pooling {
        Pooling::Mean => usize::MAX,
        Pooling::Cls => 1,
    };
    let mut sum = vec![0.0; width];
    for token in output.to_slice().chunks(width).take(tokens) {
        sum.iter_mut().zip(token).for_each(|(sum, value)| *sum += value);
    }
    Ok(sum)
}

fn normalise(vector: Vec<f32>) -> Result<Vec<f32>> {
    let length = vector.iter().map(|value| value * value).sum::<f32>().sqrt();
    if !length.is_normal() {
        return Err(Error::run(format!("its output has length {length}")));
    }
    Ok(vector.into_iter().map(|value| value / length).collect())
}
