//! Takes the products with constant weights out of an ONNX graph. What is not recognised stays for rten.

use crate::linear::{Linear, transposed};
use rten_onnx::onnx::{DataType, GraphProto, NodeProto, TensorProto};
use std::collections::{HashMap, HashSet};

/// Computes the value named `output` from the one named `input`.
pub struct Layer {
    pub input: String,
    pub output: String,
    pub linear: Linear,
}

/// The elements of a float or 8-bit tensor.
fn floats(tensor: &TensorProto) -> Option<Vec<f32>> {
    let raw = tensor.raw_data.as_ref().map(|raw| raw.borrow());
    Some(match (tensor.data_type?, raw) {
        (DataType::FLOAT, Some(raw)) => raw.as_chunks().0.iter().map(|&bytes| f32::from_le_bytes(bytes)).collect(),
        (DataType::FLOAT, None) => tensor.float_data.clone(),
        (DataType::INT8, Some(raw)) => raw.iter().map(|byte| byte.cast_signed().into()).collect(),
        (DataType::UINT8, Some(raw)) => raw.iter().map(|&byte| byte.into()).collect(),
        (DataType::INT8 | DataType::UINT8, None) => tensor.int32_data.iter().map(|&value| value as f32).collect(),
        _ => return None,
    })
}

struct Index<'a> {
    constants: HashMap<&'a str, &'a TensorProto>,
    producers: HashMap<&'a str, &'a NodeProto>,
}

impl<'a> Index<'a> {
    fn new(graph: &'a GraphProto) -> Self {
        let constants = graph.initializer.iter().filter_map(|tensor| Some((tensor.name.as_deref()?, tensor)));
        let producers = graph.node.iter().flat_map(|node| node.output.iter().map(move |name| (name.as_str(), node)));
        Self { constants: constants.collect(), producers: producers.collect() }
    }

    /// The node that computes `value`, if it is an `operator`.
    fn node(&self, value: &str, operator: &str) -> Option<&'a NodeProto> {
        self.producers.get(value).copied().filter(|node| node.op_type.as_deref() == Some(operator))
    }

    fn operands<const N: usize>(&self, value: &str, operator: &str) -> Option<&'a [String; N]> {
        self.node(value, operator)?.input.as_slice().try_into().ok()
    }

    /// A constant's elements and its number of columns.
    fn matrix(&self, name: &str) -> Option<(Vec<f32>, usize)> {
        let tensor = self.constants.get(name)?;
        let &[rows @ (1..), columns @ (1..)] = tensor.dims.as_slice() else { return None };
        let values = floats(tensor).filter(|values| rows.checked_mul(columns) == Some(values.len() as i64))?;
        Some((values, columns as usize))
    }

    /// A constant that is given either once or for each column.
    fn per_column(&self, name: &str, width: usize) -> Option<Vec<f32>> {
        match floats(self.constants.get(name)?)? {
            values if values.len() == 1 => Some(values.repeat(width)),
            values => (values.len() == width).then_some(values),
        }
    }

    fn float_product(&self, output: &str) -> Option<(&'a String, Linear)> {
        let [input, weights] = self.operands(output, "MatMul")?;
        let (matrix, width) = self.matrix(weights)?;
        Some((input, Linear::new(&transposed(&matrix, width), &vec![0.0; width])))
    }

    /// What ONNX Runtime's dynamic quantiser makes of a `MatMul`. The input is taken from before its
    /// rounding to 8 bits, which brings the result closer to the original model's.
    fn quantised_product(&self, output: &str) -> Option<(&'a String, Linear)> {
        let [cast, scales] = self.operands(output, "Mul")?;
        let [product] = self.operands(cast, "Cast")?;
        let [rounded, weights, input_zero, zeros] = self.operands(product, "MatMulInteger")?;
        let [input_scale, scales] = self.operands(scales, "Mul")?;
        let quantiser = self.node(rounded, "DynamicQuantizeLinear")?;
        if !quantiser.output.iter().eq([rounded, input_scale, input_zero]) {
            return None;
        }
        let (mut matrix, width) = self.matrix(weights)?;
        let (zeros, scales) = (self.per_column(zeros, width)?, self.per_column(scales, width)?);
        for row in matrix.chunks_mut(width) {
            for ((weight, zero), scale) in row.iter_mut().zip(&zeros).zip(&scales) {
                *weight = (*weight - zero) * scale;
            }
        }
        Some((quantiser.input.first()?, Linear::new(&transposed(&matrix, width), &vec![0.0; width])))
    }

    fn layer(&self, output: &str) -> Option<Layer> {
        let (input, linear) = self.float_product(output).or_else(|| self.quantised_product(output))?;
        Some(Layer { input: input.clone(), output: output.to_owned(), linear })
    }
}

/// One step of the computation.
pub enum Step {
    Node(NodeProto),
    Layer(Layer),
}

/// Empties the graph of its nodes, and returns in order the steps that `output` needs.
pub fn lift(graph: &mut GraphProto, output: &str) -> Vec<Step> {
    // A subgraph may read any value without naming it as an input, so nothing can be moved past one.
    if graph.node.iter().flat_map(|node| &node.attribute).any(|attribute| attribute.g.is_some()) {
        return graph.node.drain(..).map(Step::Node).collect();
    }
    let index = Index::new(graph);
    let layers: Vec<_> = graph.node.iter().map(|node| index.layer(node.output.first()?)).collect();

    let mut needed = HashSet::from([output.to_owned()]);
    let mut steps = Vec::new();
    for (node, layer) in graph.node.drain(..).zip(layers).rev() {
        if node.output.iter().any(|name| needed.contains(name)) {
            let step = layer.map_or(Step::Node(node), Step::Layer);
            match &step {
                Step::Node(node) => needed.extend(node.input.iter().cloned()),
                Step::Layer(layer) => needed.extend([layer.input.clone()]),
            }
            steps.push(step);
        }
    }
    graph.initializer.retain(|tensor| tensor.name.as_ref().is_some_and(|name| needed.contains(name)));
    steps.reverse();
    steps
}
