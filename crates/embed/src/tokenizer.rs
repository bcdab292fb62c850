//! Text to token ids. Adds what rten-text leaves out of `tokenizer.json`: BERT's cleaning, and the marks at either end.

use crate::error::{Error, Result};
use serde::Deserialize;
use serde_json::Value;
use unicode_categories::UnicodeCategories;

/// BERT and its kin have no more positions than this.
const MAX_TOKENS: usize = 512;
/// Text beyond this many bytes for each token wanted is not read, so that a huge one costs no more than a long one.
const BYTES_PER_TOKEN: usize = 64;
/// rten-text counts each piece's `##` into its offset, and panics if that passes the end of the text. A word has
/// at most 100 pieces.
const PADDING: usize = 200;

#[derive(Deserialize)]
struct Extras {
    #[serde(default)]
    normalizer: Value,
    #[serde(default)]
    post_processor: Value,
}

pub struct Tokenizer {
    inner: rten_text::Tokenizer,
    word_piece: bool,
    clean: bool,
    split_ideographs: bool,
    opening: Vec<i32>,
    closing: Vec<i32>,
}

/// The ids that go before and after a text.
fn marks(processor: &Value) -> Option<(Vec<i32>, Vec<i32>)> {
    let id = |value: &Value| i32::try_from(value.as_i64()?).ok();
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

/// The blocks that BERT was trained to read one character at a time.
fn is_ideograph(char: char) -> bool {
    matches!(
        u32::from(char),
        0x3400..=0x4DBF | 0x4E00..=0x9FFF | 0xF900..=0xFAFF | 0x20000..=0x2A6DF | 0x2A700..=0x2CEAF | 0x2F800..=0x2FA1F
    )
}

impl Tokenizer {
    pub fn new(json: &str) -> Result<Self> {
        let inner = rten_text::Tokenizer::from_json(json).map_err(Error::tokenizer)?;
        let Extras { normalizer, post_processor } = serde_json::from_str(json).map_err(Error::tokenizer)?;
        let (opening, closing) = marks(&post_processor).ok_or_else(|| Error::tokenizer("unknown post-processor"))?;
        let (clean, split_ideographs) = (normalizer["clean_text"] == true, normalizer["handle_chinese_chars"] == true);
        // rten-text does not tell which model it has, but gives only WordPiece marks of its own.
        let word_piece = !inner.encode("", None).map_err(Error::tokenizer)?.token_ids().is_empty();
        Ok(Self { inner, word_piece, clean, split_ideographs, opening, closing })
    }

    fn prepare(&self, text: &str) -> String {
        let mut prepared = String::with_capacity(text.len());
        for char in text.chars() {
            match char {
                '\t' | '\n' | '\r' if self.clean => prepared.push(' '),
                _ if self.clean && (char.is_other() || char == char::REPLACEMENT_CHARACTER) => {}
                _ if self.split_ideographs && is_ideograph(char) => prepared.extend([' ', char, ' ']),
                _ => prepared.push(char),
            }
        }
        if self.word_piece {
            prepared.extend(std::iter::repeat_n(' ', PADDING));
        }
        prepared
    }

    pub fn encode(&self, text: &str, max_tokens: usize) -> Result<Vec<i32>> {
        let room = max_tokens.min(MAX_TOKENS).saturating_sub(self.opening.len() + self.closing.len()).max(1);
        let text = self.prepare(&text[..text.floor_char_boundary(room * BYTES_PER_TOKEN)]);
        let encoded = self.inner.encode(text.as_str(), None).map_err(Error::run)?;
        let ids = match encoded.token_ids() {
            // These are [CLS] and [SEP] whatever the file says.
            [_, ids @ .., _] if self.word_piece => ids,
            ids => ids,
        };
        let ids = ids.iter().take(room).map(|id| id.cast_signed());
        Ok(self.opening.iter().copied().chain(ids).chain(self.closing.iter().copied()).collect())
    }
}
