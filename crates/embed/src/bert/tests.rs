//! Small models made on the spot. `tests/reference.test.mjs` holds real ones against the reference implementation.

use super::{Bert, POSITIONS, TYPES, WORDS, attention::attend, rows};
use half::{bf16, f16};
use safetensors::{Dtype, tensor::TensorView};
use serde_json::{Value, json};

const WIDTH: usize = 8;

fn wave(count: usize, seed: usize) -> Vec<f32> {
    Vec::from_iter((0..count).map(|at| ((at * at + seed) as f32 * 0.37).sin()))
}

fn config(changes: Value) -> String {
    let mut config = json!({
        "hidden_size": WIDTH,
        "intermediate_size": 12,
        "num_attention_heads": 2,
        "num_hidden_layers": 1,
        "max_position_embeddings": 6,
    });
    changes.as_object().unwrap().iter().for_each(|(key, value)| config[key] = value.clone());
    config.to_string()
}

fn file(dtype: Dtype, rename: fn(String) -> String) -> Vec<u8> {
    let mut shapes =
        [(WORDS, 10), (POSITIONS, 6), (TYPES, 2)].map(|(name, rows)| (name.to_owned(), vec![rows, WIDTH])).to_vec();
    let mut add = |name: &str, shape: &[usize]| {
        shapes.extend([(format!("{name}.weight"), shape.to_vec()), (format!("{name}.bias"), vec![shape[0]])]);
    };
    add("embeddings.LayerNorm", &[WIDTH]);
    for (name, shape) in [
        ("attention.self.query", &[WIDTH, WIDTH][..]),
        ("attention.self.key", &[WIDTH, WIDTH]),
        ("attention.self.value", &[WIDTH, WIDTH]),
        ("attention.output.dense", &[WIDTH, WIDTH]),
        ("attention.output.LayerNorm", &[WIDTH]),
        ("intermediate.dense", &[12, WIDTH]),
        ("output.dense", &[WIDTH, 12]),
        ("output.LayerNorm", &[WIDTH]),
    ] {
        add(&format!("encoder.layer.0.{name}"), shape);
    }
    let bytes = |value: f32| match dtype {
        Dtype::F16 => f16::from_f32(value).to_le_bytes().to_vec(),
        Dtype::BF16 => bf16::from_f32(value).to_le_bytes().to_vec(),
        _ => value.to_le_bytes().to_vec(),
    };
    let data = shapes.iter().zip(0..).map(|((_, shape), seed)| wave(shape.iter().product(), seed));
    let data = Vec::from_iter(data.map(|values| Vec::from_iter(values.into_iter().flat_map(bytes))));
    let views = shapes.into_iter().zip(&data);
    safetensors::serialize(
        views.map(|((name, shape), data)| (rename(name), TensorView::new(dtype, shape, data).unwrap())),
        None,
    )
    .unwrap()
}

fn plain() -> Vec<u8> {
    file(Dtype::F32, |name| name)
}

fn run(file: Vec<u8>, changes: Value, tokens: &[u32]) -> Result<Vec<f32>, String> {
    let bert = Bert::from_safetensors(Box::new(file), &config(changes));
    bert.and_then(|bert| bert.run(tokens)).map(|(rows, _)| rows).map_err(|error| error.to_string())
}

fn distance(a: &[f32], b: &[f32]) -> f32 {
    assert_eq!(a.len(), b.len());
    a.iter().zip(b).map(|(a, b)| (a - b).abs()).fold(0.0, f32::max)
}

#[test]
fn half_floats_and_other_names_give_the_same_rows() {
    let old = |name: String| name.replace("Norm.weight", "Norm.gamma").replace("Norm.bias", "Norm.beta");
    let expected = run(plain(), json!({}), &[1, 7, 2]).unwrap();
    for file in [
        file(Dtype::F16, |name| name),
        file(Dtype::BF16, |name| name),
        file(Dtype::F32, |name| format!("bert.{name}")),
        file(Dtype::F32, old),
    ] {
        assert!(distance(&run(file, json!({}), &[1, 7, 2]).unwrap(), &expected) < 0.1);
    }
    assert!(distance(&run(plain(), json!({}), &[1, 6, 2]).unwrap(), &expected) > 0.3);
}

#[test]
fn roberta_counts_positions_from_behind_its_padding() {
    let load = |changes| Bert::from_safetensors(Box::new(plain()), &config(changes)).unwrap();
    let (bert, roberta) = (load(json!({})), load(json!({ "model_type": "xlm-roberta", "pad_token_id": 1 })));
    assert_eq!((roberta.most_tokens(), &roberta.positions[..]), (4, &bert.positions[2 * WIDTH..]));
}

#[test]
fn says_what_it_cannot_use() {
    for (file, changes, cause) in [
        (b"<html>Not found</html>".to_vec(), json!({}), "not a safetensors file"),
        (plain()[..plain().len() - 4].to_vec(), json!({}), "cut short"),
        (file(Dtype::I32, |name| name), json!({}), "not floats"),
        (plain(), json!({ "model_type": "mpnet" }), "\"mpnet\" is not of BERT's shape"),
        (plain(), json!({ "hidden_act": "relu" }), "\"relu\""),
        (plain(), json!({ "num_attention_heads": 0 }), "these sizes"),
        (plain(), json!({ "hidden_size": "wide" }), "config.json is damaged"),
        (plain(), json!({ "num_hidden_layers": 2 }), "no tensor named encoder.layer.1"),
        (plain(), json!({ "intermediate_size": 16 }), "does not fit"),
    ] {
        let error = run(file, changes, &[1, 2]).unwrap_err();
        assert!(error.contains(cause), "{error}");
    }
    assert!(run(plain(), json!({}), &[10]).unwrap_err().contains("does not fit"));
}

#[test]
fn attention_is_the_softmax_weighted_mean_at_any_length() {
    for tokens in [1, 3, 8, 13] {
        let projected = wave(tokens * 3 * WIDTH, tokens);
        let of = |token: usize, part: usize, column: usize| projected[(3 * token + part) * WIDTH + column];
        let mean = |at: usize| {
            let (token, column) = (at / WIDTH, at % WIDTH);
            let head = column / 4 * 4..column / 4 * 4 + 4;
            let weight = |other| (head.clone().map(|c| of(token, 0, c) * of(other, 1, c)).sum::<f32>() / 2.0).exp();
            (0..tokens).map(|other| weight(other) * of(other, 2, column)).sum::<f32>()
                / (0..tokens).map(weight).sum::<f32>()
        };
        assert!(distance(&attend(&projected, WIDTH, 2), &Vec::from_iter((0..tokens * WIDTH).map(mean))) < 1e-3);
    }
}

#[test]
fn gelu_is_within_a_thousandth() {
    let mut row = [-100.0, -2.0, -0.5, 0.0, 0.5, 1.0, 3.0, 100.0];
    rows::gelu(&mut row);
    assert!(distance(&row, &[0.0, -0.0455, -0.1543, 0.0, 0.3457, 0.8413, 2.996, 100.0]) < 1e-3);
}
