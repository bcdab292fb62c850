//! Small models made on the spot. `tests/model.test.mjs` runs the real one.

use crate::{Embedder, Pooling, linear::Linear, tokenizer::Tokenizer};
use rten_onnx::onnx::*;
use serde_json::{Value, json};
use std::io::Cursor;

const VOCABULARY: [&str; 10] = ["[UNK]", "[CLS]", "[SEP]", "a", "b", "##b", "北", "京", "<s>", "</s>"];

fn word_piece() -> Value {
    let vocab: serde_json::Map<_, _> = VOCABULARY.iter().zip(0..).map(|(&word, id)| (word.into(), id.into())).collect();
    json!({
        "normalizer": { "type": "BertNormalizer", "lowercase": true, "clean_text": true, "handle_chinese_chars": true },
        "pre_tokenizer": { "type": "BertPreTokenizer" },
        "post_processor": {
            "type": "TemplateProcessing",
            "single": [{ "SpecialToken": { "id": "[CLS]" } }, { "Sequence": {} }, { "SpecialToken": { "id": "[SEP]" } }],
            "special_tokens": { "[CLS]": { "ids": [1] }, "[SEP]": { "ids": [2] } },
        },
        "model": { "type": "WordPiece", "vocab": vocab },
    })
}

fn tokens(tokenizer: &Value, text: &str, max_tokens: usize) -> String {
    let ids = Tokenizer::new(&tokenizer.to_string()).unwrap().encode(text, max_tokens).unwrap();
    ids.iter().map(|&id| VOCABULARY[id as usize]).collect::<Vec<_>>().join(" ")
}

fn tensor(name: &str, data_type: DataType, dims: &[i64], bytes: &[u8]) -> TensorProto {
    let (name, data_type, raw_data) = (Some(name.into()), Some(data_type), Some(bytes.to_vec().into()));
    TensorProto { name, data_type, dims: dims.into(), raw_data, ..Default::default() }
}

fn floats(name: &str, dims: &[i64], values: &[f32]) -> TensorProto {
    tensor(name, DataType::FLOAT, dims, bytemuck::cast_slice(values))
}

/// Reads `outputs = Operator inputs`.
fn node(line: &str) -> NodeProto {
    let words = |text: &str| text.split(' ').map(String::from).collect::<Vec<_>>();
    let (outputs, call) = line.split_once(" = ").unwrap();
    let (operator, inputs) = call.split_once(' ').unwrap();
    let int = |name: &str, i| AttributeProto { name: Some(name.into()), i: Some(i), ..Default::default() };
    let attribute = match operator {
        "Cast" => vec![int("to", DataType::FLOAT.0.into())],
        "ReduceSum" => vec![int("keepdims", 0)],
        _ => vec![],
    };
    NodeProto {
        op_type: Some(operator.into()),
        input: words(inputs),
        output: words(outputs),
        attribute,
        ..Default::default()
    }
}

/// Starts from `x`, in which token `n` has the vector `[n, 1]`. Both `w` and its quantised form `q` swap the two
/// elements and double the second.
fn model(inputs: &[&str], lines: &[&str], outputs: &[&str]) -> Vec<u8> {
    let declare =
        |names: &[&str]| names.iter().map(|&name| ValueInfoProto { name: Some(name.into()), r#type: None }).collect();
    let table: Vec<_> = (0..10u8).flat_map(|id| [id.into(), 1.0]).collect();
    let graph = GraphProto {
        node: ["x = Gather table input_ids"].iter().chain(lines).map(|line| node(line)).collect(),
        initializer: vec![
            floats("table", &[10, 2], &table),
            floats("w", &[2, 2], &[0.0, 2.0, 1.0, 0.0]),
            tensor("q", DataType::INT8, &[2, 2], bytemuck::cast_slice(&[-3i8, 9, -1, 1])),
            tensor("zeros", DataType::INT8, &[2], bytemuck::cast_slice(&[-3i8, 1])),
            floats("scales", &[2], &[0.5, 0.25]),
            tensor("one", DataType::INT64, &[1], &1i64.to_le_bytes()),
        ],
        input: declare(inputs),
        output: declare(outputs),
        ..Default::default()
    };
    let opset_import = vec![OperatorSetIdProto { domain: Some(String::new()), version: Some(14) }];
    ModelProto { ir_version: Some(8), graph: Some(graph), opset_import, ..Default::default() }.write_buf().unwrap()
}

/// The text is the tokens 1, 3 and 2, so the mean of `x` is `[2, 1]`.
#[track_caller]
fn check(model: Vec<u8>, pooling: Pooling, [x, y]: [f32; 2]) {
    let vector = Embedder::new(Cursor::new(model), &word_piece().to_string(), pooling).unwrap().embed("a", 16).unwrap();
    let expected = [x / x.hypot(y), y / x.hypot(y)];
    assert!(vector.len() == 2 && vector.iter().zip(expected).all(|(a, b)| (a - b).abs() < 1e-3), "{vector:?}");
}

fn refusal(model: Vec<u8>, tokenizer: &Value) -> String {
    Embedder::new(Cursor::new(model), &tokenizer.to_string(), Pooling::Mean).err().unwrap().to_string()
}

#[test]
fn integer_products_match_float_ones_at_any_shape_and_scale() {
    let wave = |count, scale: f32| (0..count).map(|at| (at as f32 * 0.7).sin() * scale).collect::<Vec<_>>();
    for (rows, depth, width, scale) in
        [(1, 1, 1, 1.0), (2, 7, 9, 1e-6), (7, 64, 16, 1e6), (9, 1536, 13, 1.0), (4, 3, 8, 0.0)]
    {
        let (input, matrix) = (wave(rows * depth, scale), wave(depth * width, 0.1));
        let output = Linear::new(&matrix, width).apply(&input);
        assert_eq!(output.len(), rows * width);
        for (at, found) in output.iter().enumerate() {
            let terms = (0..depth).map(|k| input[at / width * depth + k] * matrix[k * width + at % width]);
            assert!((found - terms.sum::<f32>()).abs() <= 1e-5 * scale * depth as f32, "{rows}×{depth}×{width}");
        }
    }
}

#[test]
fn the_largest_possible_sum_does_not_overflow() {
    let ones = [1.0; 4096];
    assert!((Linear::new(&ones, 1).apply(&ones)[0] - 4096.0).abs() < 1.0);
}

#[test]
fn pools_by_mean_or_first_token() {
    let model = || model(&["input_ids", "attention_mask", "token_type_ids"], &["y = MatMul x w"], &["y"]);
    check(model(), Pooling::Mean, [1.0, 4.0]);
    check(model(), Pooling::Cls, [1.0, 2.0]);
}

#[test]
fn prefers_an_output_that_is_already_pooled() {
    let lines = ["sum = ReduceSum x one", "sentence_embedding = MatMul sum w"];
    check(model(&["input_ids"], &lines, &["x", "sentence_embedding"]), Pooling::Cls, [1.0, 4.0]);
}

#[test]
fn values_outlive_the_layers_that_they_skip() {
    let lines = ["a = MatMul x w", "b = MatMul a w", "c = Add b x", "d = MatMul c w", "e = Add d a", "y = Add e x"];
    check(model(&["input_ids"], &lines, &["y"]), Pooling::Mean, [6.0, 17.0]);
}

#[test]
fn quantised_weights_keep_their_zero_points_and_scales() {
    let lines = [
        "rounded scale zero = DynamicQuantizeLinear x",
        "both = Mul scale scales",
        "product = MatMulInteger rounded q zero zeros",
        "cast = Cast product",
        "y = Mul cast both",
    ];
    check(model(&["input_ids"], &lines, &["y"]), Pooling::Mean, [1.0, 4.0]);
}

#[test]
fn says_what_it_cannot_use() {
    let plain = || model(&["input_ids"], &[], &["x"]);
    assert!(refusal(b"<html>".to_vec(), &word_piece()).contains("not an ONNX file"));
    assert!(refusal(model(&["input_ids"], &["y = Conv x w"], &["y"]), &word_piece()).contains("Conv operator"));
    assert!(refusal(model(&["input_ids", "pixels"], &[], &["x"]), &word_piece()).contains("\"pixels\""));
    assert!(refusal(plain(), &json!({ "model": { "type": "Unigram" } })).contains("Unigram"));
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
    tokenizer["post_processor"] = json!({ "type": "RobertaProcessing", "cls": ["<s>", 8], "sep": ["</s>", 9] });
    assert_eq!(tokens(&tokenizer, "a", 16), "<s> a </s>");
}
