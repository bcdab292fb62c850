//! Small models made on the spot. `tests/model.test.mjs` runs the real one.

use crate::{Embedder, Pooling, Weights, tokenizer::tests::word_piece};
use rten_onnx::onnx::*;
use serde_json::{Value, json};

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
    let vector = Embedder::new(Weights::Onnx(Box::new(model), ""), word_piece().to_string().into(), pooling)
        .unwrap()
        .embed("a", 16)
        .unwrap();
    let expected = [x / x.hypot(y), y / x.hypot(y)];
    assert!(vector.len() == 2 && vector.iter().zip(expected).all(|(a, b)| (a - b).abs() < 1e-2), "{vector:?}");
}

fn refusal(model: Vec<u8>, tokenizer: &Value) -> String {
    Embedder::new(Weights::Onnx(Box::new(model), ""), tokenizer.to_string().into(), Pooling::Mean)
        .err()
        .unwrap()
        .to_string()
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
    assert!(refusal(plain(), &json!({ "model": { "type": "Abacus" } })).contains("tokenizer cannot be used"));
}
