//! Reads an ONNX file and hands it to rten without ever holding two copies of its weights, since wasm memory
//! never shrinks.

use crate::error::{Error, Result};
use rten::{Model, ModelOptions, OpRegistry, ShapeInferenceMode, op_registry};
use rten_onnx::onnx::{DataLocation, DataType, ModelProto, StringStringEntryProto};
use rten_onnx::protobuf::{DecodeMessage, ReadPos, ValueReader};
use std::io::{BufReader, Read, Seek};

/// What text encoders are made of. The rest of rten, for images and sound, stays out of the wasm.
#[rustfmt::skip]
fn operators() -> OpRegistry {
    op_registry!(
        Abs, Add, And, Cast, CastLike, Clip, Concat, ConstantOfShape, Cos, CumSum, DequantizeLinear, Div,
        DynamicQuantizeLinear, Einsum, Equal, Erf, Exp, Expand, Flatten, Gather, GatherElements, GatherND, Gelu, Gemm,
        Greater, GreaterOrEqual, Identity, If, IsNaN, LayerNormalization, Less, LessOrEqual, Log, LpNormalization,
        MatMul, MatMulInteger, Max, Min, Mul, Neg, Not, Or, Pow, QuantizeLinear, Range, Reciprocal, ReduceL2,
        ReduceMax, ReduceMean, ReduceSum, Relu, Reshape, Shape, Sigmoid, Sin, Slice, Softmax, Split, Sqrt, Squeeze,
        Sub, Tanh, Tile, Transpose, Unsqueeze, Where
    )
}

pub fn parse(file: impl Read + Seek) -> Result<ModelProto> {
    let reader = ValueReader::new(ReadPos::new(BufReader::new(file)));
    ModelProto::decode(reader).map_err(|error| Error::model(format!("it is not an ONNX file ({error})")))
}

pub fn load(mut proto: ModelProto) -> Result<Model> {
    let mut options = ModelOptions::with_ops(operators());
    // Shape inference could make a node depend on a value that its stage is not given.
    options.shape_inference(ShapeInferenceMode::Off);
    // rten loads only from bytes, but takes over "external" data as it is.
    for (at, tensor) in proto.graph.iter_mut().flat_map(|graph| &mut graph.initializer).enumerate() {
        if tensor.data_location == Some(DataLocation::EXTERNAL) {
            return Err(Error::model("its weights are in a separate file"));
        }
        let is_table = tensor.dims.len() == 2 && tensor.data_type == Some(DataType::FLOAT);
        let Some(data) = tensor.raw_data.take_if(|_| is_table) else { continue };
        let (name, data) = (format!("{at}.data"), data.into_inner());
        let entries = [("location", name.clone()), ("offset", "0".to_owned()), ("length", data.len().to_string())];
        let entry = |(key, value): (&str, _)| StringStringEntryProto { key: Some(key.to_owned()), value: Some(value) };
        tensor.external_data = entries.map(entry).into();
        tensor.data_location = Some(DataLocation::EXTERNAL);
        options.external_data(&name, data);
    }
    let file = proto.write_buf().map_err(Error::model)?;
    drop(proto);
    options.load(file).map_err(Error::model)
}
