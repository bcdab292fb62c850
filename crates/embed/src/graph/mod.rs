//! Runs any ONNX text encoder on one text's tokens.
//!
//! Nearly all of such a model's work is multiplying by constant weights, which rten does slowly in wasm. So `lift`
//! takes those products out of the graph for `linear`, and rten runs whatever lies between them.

mod lift;
mod loading;
mod stages;
#[cfg(test)]
mod tests;

use crate::error::{Error, Result};
use crate::file::{File, Reader};
use lift::{Layer, lift};
use rten::{Model, Value, ValueOrView};
use rten_onnx::onnx::{GraphProto, ValueInfoProto};
use rten_tensor::{Tensor, TensorView, prelude::*};
use stages::{Stage, schedule};
use std::collections::HashMap;

/// By preference. A model with none of these is taken at its first output.
const OUTPUTS: [&str; 3] = ["sentence_embedding", "last_hidden_state", "token_embeddings"];

fn input(name: &str, tokens: &[u32]) -> Result<Value> {
    let values = match name {
        "input_ids" => tokens.iter().map(|id| id.cast_signed()).collect(),
        "attention_mask" => vec![1; tokens.len()],
        "token_type_ids" => vec![0; tokens.len()],
        "position_ids" => (0..).take(tokens.len()).collect(),
        _ => return Err(Error::model(format!("it wants an input named {name:?}, which is not made from text"))),
    };
    Ok(Tensor::from_data(&[1, tokens.len()], values).into())
}

fn input_names(graph: &GraphProto) -> Result<Vec<String>> {
    // Older files list their weights as inputs too.
    let is_weight = |name: &String| graph.initializer.iter().any(|tensor| tensor.name.as_ref() == Some(name));
    let names = graph.input.iter().filter_map(|value| value.name.clone()).filter(|name| !is_weight(name));
    names.map(|name| input(&name, &[]).map(|_| name)).collect()
}

fn output_name(graph: &GraphProto) -> Option<String> {
    let rank = |name: &String| OUTPUTS.iter().position(|known| known == name).unwrap_or(OUTPUTS.len());
    graph.output.iter().filter_map(|value| value.name.clone()).min_by_key(rank)
}

fn declare<'a>(names: impl Iterator<Item = &'a String>) -> Vec<ValueInfoProto> {
    names.map(|name| ValueInfoProto { name: Some(name.clone()), r#type: None }).collect()
}

fn apply(layer: &Layer, input: Option<&Value>) -> Option<Value> {
    let input: TensorView<f32> = input?.as_view().try_into().ok()?;
    let (_, outer) = input.shape().split_last().filter(|(depth, _)| **depth == layer.linear.depth)?;
    let shape = [outer, &[layer.linear.width]].concat();
    Some(Tensor::from_data(&shape, layer.linear.apply(&input.to_slice())).into())
}

pub struct Graph {
    model: Model,
    stages: Vec<Stage>,
    inputs: Vec<String>,
    output: String,
    /// The last stage that needs each value.
    last_use: HashMap<String, usize>,
}

impl Graph {
    pub fn new(file: &dyn File) -> Result<Self> {
        let not_onnx = || Error::model("it is not an ONNX file");
        let mut proto = loading::parse(Reader::new(file))?;
        let graph = proto.graph.as_mut().ok_or_else(not_onnx)?;
        let (inputs, output) = (input_names(graph)?, output_name(graph).ok_or_else(not_onnx)?);

        let (stages, nodes) = schedule(lift(graph, &output), &inputs, &output);
        let layers = stages.iter().flat_map(|stage| &stage.layers);
        graph.node = nodes;
        graph.input = declare(inputs.iter().chain(layers.map(|layer| &layer.output)));
        // Declaring a value as an output keeps rten from fusing it away.
        graph.output = declare(stages.iter().flat_map(|stage| &stage.writes));
        graph.value_info.clear();
        let model = loading::load(proto)?;

        let mut last_use = HashMap::new();
        for (at, stage) in stages.iter().enumerate() {
            last_use.extend(stage.reads.iter().map(|name| (name.clone(), at)));
            last_use.extend(stage.layers.iter().map(|layer| (layer.input.clone(), at + 1)));
        }
        last_use.insert(output.clone(), usize::MAX);
        Ok(Self { model, stages, inputs, output, last_use })
    }

    /// Rows of the output, and their width: one for each token, or one for the text.
    pub fn run(&self, tokens: &[u32]) -> Result<(Vec<f32>, usize)> {
        let inputs = self.inputs.iter().map(|name| Ok((name, input(name, tokens)?)));
        let mut values = inputs.collect::<Result<HashMap<_, _>>>()?;
        for (at, stage) in self.stages.iter().enumerate() {
            // rten works in place on the values that it is given to keep.
            let spent = values.extract_if(|name, _| self.last_use.get(*name).is_none_or(|&last| last <= at));
            let spent: Vec<_> = spent.map(|(name, value)| (name, value.into())).collect();
            let lent = values.iter().map(|(&name, value)| (name, value.into()));
            let results = self.run_nodes(stage, spent.into_iter().chain(lent)).map_err(Error::run)?;
            values.extend(stage.writes.iter().zip(results));
            for layer in &stage.layers {
                let product = apply(layer, values.get(&layer.input));
                let misfit = || Error::run(format!("{:?} does not fit its weights", layer.input));
                values.insert(&layer.output, product.ok_or_else(misfit)?);
            }
        }
        let output = values.remove(&self.output).and_then(|value| value.try_into().ok());
        let output: Tensor<f32> = output.ok_or_else(|| Error::run("its output is not made of floats"))?;
        let (&[1, width @ (1..)] | &[1, (1..), width @ (1..)]) = output.shape() else {
            return Err(Error::run(format!("an output of shape {:?} is not an embedding", output.shape())));
        };
        Ok((output.into_data(), width))
    }

    fn run_nodes<'a>(
        &self,
        stage: &Stage,
        values: impl Iterator<Item = (&'a String, ValueOrView<'a>)>,
    ) -> std::result::Result<Vec<Value>, rten::RunError> {
        let reads = values.filter(|(name, _)| stage.reads.contains(*name));
        let reads = reads.filter_map(|(name, value)| Some((self.model.find_node(name)?, value)));
        let writes = stage.writes.iter().map(|name| self.model.node_id(name));
        self.model.run(reads.collect(), &writes.collect::<std::result::Result<Vec<_>, _>>()?, None)
    }
}
