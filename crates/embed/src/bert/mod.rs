//! Runs an encoder of BERT's shape. The token table, which is most of a multilingual model, stays on disk: a text
//! needs only a few of its rows.

mod attention;
mod config;
mod onnx;
mod rows;
mod safetensors;
mod tensors;
#[cfg(test)]
mod tests;

use crate::{
    error::{Error, Result},
    file::File,
    linear::Linear,
};
use config::Config;
use rows::Norm;
use tensors::Tensors;

/// The SHA-256 of the ONNX file of all-MiniLM-L6-v2, whose graph is known to be plain BERT.
pub const MINI_LM: &str = "759c3cd2b7fe7e93933ad23c4c9181b7396442a2ed746ec7c1d46192c469c46e";

const WORDS: &str = "embeddings.word_embeddings.weight";
const POSITIONS: &str = "embeddings.position_embeddings.weight";
const TYPES: &str = "embeddings.token_type_embeddings.weight";

struct Layer {
    /// Gives each token's query, key and value, side by side.
    project: Linear,
    merge: Linear,
    after_attention: Norm,
    widen: Linear,
    narrow: Linear,
    after_all: Norm,
}

pub struct Bert {
    config: Config,
    tensors: Tensors,
    /// What is added to a token's row at each place in a text.
    positions: Vec<f32>,
    after_tables: Norm,
    layers: Vec<Layer>,
}

fn norm(tensors: &Tensors, config: &Config, name: &str) -> Result<Norm> {
    let part = |part| tensors.whole(&format!("{name}.LayerNorm.{part}"), &[config.hidden_size]);
    Ok(Norm { scale: part("weight")?, shift: part("bias")?, epsilon: config.layer_norm_eps })
}

impl Layer {
    fn new(tensors: &Tensors, config: &Config, number: usize) -> Result<Self> {
        let (hidden, wide, layer) = (config.hidden_size, config.intermediate_size, format!("encoder.layer.{number}"));
        let linear = |names: &[&str], width: usize, depth: usize| {
            let (mut columns, mut bias) = (Vec::new(), Vec::new());
            for name in names {
                columns.extend(tensors.whole(&format!("{layer}.{name}.weight"), &[width, depth])?);
                bias.extend(tensors.whole(&format!("{layer}.{name}.bias"), &[width])?);
            }
            Ok(Linear::new(&columns, &bias))
        };
        Ok(Self {
            project: linear(&["attention.self.query", "attention.self.key", "attention.self.value"], hidden, hidden)?,
            merge: linear(&["attention.output.dense"], hidden, hidden)?,
            after_attention: norm(tensors, config, &format!("{layer}.attention.output"))?,
            widen: linear(&["intermediate.dense"], wide, hidden)?,
            narrow: linear(&["output.dense"], hidden, wide)?,
            after_all: norm(tensors, config, &format!("{layer}.output"))?,
        })
    }

    fn apply(&self, rows: &mut [f32], heads: usize) {
        let attended = attention::attend(&self.project.apply(rows), self.merge.depth, heads);
        self.after_attention.of_sum(rows, &self.merge.apply(&attended));
        let mut wide = self.widen.apply(rows);
        wide.chunks_mut(self.widen.width).for_each(rows::gelu);
        self.after_all.of_sum(rows, &self.narrow.apply(&wide));
    }
}

impl Bert {
    pub fn from_safetensors(file: Box<dyn File>, config: &str) -> Result<Self> {
        Self::new(Config::parse(config)?, safetensors::tensors(file)?)
    }

    pub fn mini_lm(file: Box<dyn File>) -> Result<Self> {
        Self::new(Config::mini_lm(), onnx::tensors(file)?)
    }

    fn new(config: Config, tensors: Tensors) -> Result<Self> {
        let width = config.hidden_size;
        let mut positions = tensors.rows(POSITIONS, width, config.positions())?;
        let first_type = tensors.rows(TYPES, width, 0..1)?;
        positions.iter_mut().zip(first_type.iter().cycle()).for_each(|(position, kind)| *position += kind);
        let after_tables = norm(&tensors, &config, "embeddings")?;
        let layers = (0..config.num_hidden_layers).map(|number| Layer::new(&tensors, &config, number));
        let layers = layers.collect::<Result<_>>()?;
        Ok(Self { config, tensors, positions, after_tables, layers })
    }

    pub fn most_tokens(&self) -> usize {
        self.config.positions().len()
    }

    /// A row for each token, and their width.
    pub fn run(&self, tokens: &[u32]) -> Result<(Vec<f32>, usize)> {
        let (width, mut rows) = (self.config.hidden_size, Vec::new());
        for token in tokens.iter().map(|&token| token as usize) {
            rows.extend(self.tensors.rows(WORDS, width, token..token + 1).map_err(Error::run)?);
        }
        self.after_tables.of_sum(&mut rows, &self.positions);
        self.layers.iter().for_each(|layer| layer.apply(&mut rows, self.config.num_attention_heads));
        Ok((rows, width))
    }
}
