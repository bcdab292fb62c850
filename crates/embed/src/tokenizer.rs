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

#[cfg(test)]
pub mod tests {
    use super::*;
    use serde_json::json;

    const VOCABULARY: [&str; 10] = ["[UNK]", "[CLS]", "[SEP]", "a", "b", "##b", "北", "京", "<s>", "</s>"];

    pub fn word_piece() -> Value {
        let vocab: serde_json::Map<_, _> =
            VOCABULARY.iter().zip(0..).map(|(&word, id)| (word.into(), id.into())).collect();
        let special = |id: usize| json!({ "id": id, "content": VOCABULARY[id], "special": true, "normalized": false, "single_word": false, "lstrip": false, "rstrip": false });
        let mark = |name: &str| json!({ "SpecialToken": { "id": name, "type_id": 0 } });
        let ids = |id: usize| json!({ "id": VOCABULARY[id], "ids": [id], "tokens": [VOCABULARY[id]] });
        json!({
            "added_tokens": [special(0), special(1), special(2)],
            "normalizer": { "type": "BertNormalizer", "lowercase": true, "clean_text": true, "handle_chinese_chars": true },
            "pre_tokenizer": { "type": "BertPreTokenizer" },
            "post_processor": {
                "type": "TemplateProcessing",
                "single": [mark("[CLS]"), { "Sequence": { "id": "A", "type_id": 0 } }, mark("[SEP]")],
                "pair": [],
                "special_tokens": { "[CLS]": ids(1), "[SEP]": ids(2) },
            },
            "model": {
                "type": "WordPiece",
                "unk_token": "[UNK]",
                "continuing_subword_prefix": "##",
                "max_input_chars_per_word": 100,
                "vocab": vocab,
            },
        })
    }

    fn tokens(tokenizer: &Value, text: &str, max_tokens: usize) -> String {
        let ids = Tokenizer::new(tokenizer.to_string().into()).unwrap().encode(text, max_tokens).unwrap();
        ids.iter().map(|&id| VOCABULARY[id as usize]).collect::<Vec<_>>().join(" ")
    }

    #[test]
    fn tokenises_as_bert_does() {
        for (text, max_tokens, expected) in [
            ("", 16, "[CLS] [SEP]"),
            ("Á\nb ?", 16, "[CLS] a b [UNK] [SEP]"),
            ("abbbbb", 16, "[CLS] a ##b ##b ##b ##b ##b [SEP]"),
            ("a\u{200b}\0b", 16, "[CLS] a ##b [SEP]"),
            ("a北京", 16, "[CLS] a 北 京 [SEP]"),
            ("a b a b", 4, "[CLS] a b [SEP]"),
            (&"北".repeat(1000), 0, "[CLS] 北 [SEP]"),
        ] {
            assert_eq!(tokens(&word_piece(), text, max_tokens), expected);
        }
    }

    #[test]
    fn takes_the_marks_from_the_file() {
        let mut tokenizer = word_piece();
        tokenizer["post_processor"] = json!({ "type": "RobertaProcessing", "cls": ["<s>", 8], "sep": ["</s>", 9], "trim_offsets": true, "add_prefix_space": false });
        assert_eq!(tokens(&tokenizer, "a", 16), "<s> a </s>");
    }
}
