//! The part of a model's `config.json` that gives its shape.

use crate::error::{Error, Result};
use serde::Deserialize;
use std::ops::Range;

/// These count positions from behind the id of their padding.
const ROBERTAS: [&str; 3] = ["roberta", "xlm-roberta", "camembert"];

#[derive(Deserialize)]
#[serde(default)]
pub struct Config {
    model_type: String,
    hidden_act: String,
    position_embedding_type: String,
    max_position_embeddings: usize,
    pad_token_id: usize,
    pub hidden_size: usize,
    pub intermediate_size: usize,
    pub num_attention_heads: usize,
    pub num_hidden_layers: usize,
    pub layer_norm_eps: f32,
}

/// What a file that is silent means.
impl Default for Config {
    fn default() -> Self {
        Self {
            model_type: "bert".into(),
            hidden_act: "gelu".into(),
            position_embedding_type: "absolute".into(),
            max_position_embeddings: 512,
            pad_token_id: 1,
            hidden_size: 768,
            intermediate_size: 3072,
            num_attention_heads: 12,
            num_hidden_layers: 12,
            layer_norm_eps: 1e-12,
        }
    }
}

impl Config {
    pub fn mini_lm() -> Self {
        Self { hidden_size: 384, intermediate_size: 1536, num_hidden_layers: 6, ..Self::default() }
    }

    pub fn parse(json: &str) -> Result<Self> {
        let config: Self = serde_json::from_str(json)
            .map_err(|error| Error::model(format!("its config.json is damaged ({error})")))?;
        let head = config.hidden_size.checked_div(config.num_attention_heads).unwrap_or_default();
        let fits_vectors = [head, config.intermediate_size].iter().all(|&size| size > 0 && size % 4 == 0)
            && head * config.num_attention_heads == config.hidden_size;
        let misfit = match () {
            () if config.model_type != "bert" && !config.is_roberta() => format!("type {:?}", config.model_type),
            () if !config.hidden_act.starts_with("gelu") => format!("activation {:?}", config.hidden_act),
            () if config.position_embedding_type != "absolute" => {
                format!("{} positions", config.position_embedding_type)
            }
            () if !fits_vectors || config.positions().is_empty() => "these sizes".to_owned(),
            () => return Ok(config),
        };
        Err(Error::model(format!("a model with {misfit} is not of BERT's shape, so it needs an ONNX file")))
    }

    fn is_roberta(&self) -> bool {
        ROBERTAS.contains(&self.model_type.as_str())
    }

    /// The rows of the position table that a text uses.
    pub fn positions(&self) -> Range<usize> {
        (if self.is_roberta() { self.pad_token_id.saturating_add(1) } else { 0 })..self.max_position_embeddings
    }
}
