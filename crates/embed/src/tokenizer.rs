//! Text to token ids. Adds what kitoken leaves to its caller: the marks at either end.

use crate::error::{Error, Result};
use kitoken::{Definition, Kitoken};
use serde::Deserialize;
use serde_json::Value;

/// BERT and its kin have no more positions than this.
const MAX_TOKENS: usize = 512;
/// Text beyond this many bytes for each token wanted is not read, so that a huge one costs no more than a long one.
const BYTES_PER_TOKEN: usize = 64;

#[derive(Deserialize)]
struct Extras {
    #[serde(default)]
    post_processor: Value,
}

pub struct Tokenizer {
    inner: Kitoken,
    opening: Vec<u32>,
    closing: Vec<u32>,
}

/// The ids that go before and after a text.
fn marks(processor: &Value) -> Option<(Vec<u32>, Vec<u32>)> {
    let id = |value: &Value| u32::try_from(value.as_u64()?).ok();
    match processor["type"].as_str() {
        None | Some("ByteLevel") => Some(Default::default()),
        Some("BertProcessing" | "RobertaProcessing") => {
            Some((vec![id(&processor["cls"][1])?], vec![id(&processor["sep"][1])?]))
        }
        Some("TemplateProcessing") => {
            let mark =
                |piece: &Value| id(&processor["special_tokens"][piece["SpecialToken"]["id"].as_str()?]["ids"][0]);
            let mut sides = processor["single"].as_array()?.split(|piece| piece["Sequence"].is_object());
            let mut side = || sides.next()?.iter().map(mark).collect::<Option<_>>();
            Some((side()?, side()?))
        }
        Some("Sequence") => {
            marks(processor["processors"].as_array()?.iter().find(|inner| inner["type"] != "ByteLevel")?)
        }
        Some(_) => None,
    }
}

impl Tokenizer {
    pub fn new(json: Vec<u8>) -> Result<Self> {
        let Extras { post_processor } = serde_json::from_slice(&json).map_err(Error::tokenizer)?;
        let (opening, closing) = marks(&post_processor).ok_or_else(|| Error::tokenizer("unknown post-processor"))?;
        let mut definition = Definition::from_tokenizers_slice(&json).map_err(Error::tokenizer)?;
        drop(json);
        // The file may ask for padding, and for a limit of its own.
        definition
            .config
            .processing
            .retain(|step| !matches!(step, kitoken::Processing::Pad { .. } | kitoken::Processing::Truncate { .. }));
        Ok(Self { inner: Kitoken::from_definition(definition).map_err(Error::tokenizer)?, opening, closing })
    }

    pub fn encode(&self, text: &str, max_tokens: usize) -> Result<Vec<u32>> {
        let room = max_tokens.min(MAX_TOKENS).saturating_sub(self.opening.len() + self.closing.len()).max(1);
        let text = &text[..text.floor_char_boundary(room * BYTES_PER_TOKEN)];
        let ids = self.inner.encode(text, true).map_err(Error::run)?;
        Ok([&self.opening, &ids[..room.min(ids.len())], &self.closing].concat())
    }
}
