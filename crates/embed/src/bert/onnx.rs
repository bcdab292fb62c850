//! Where an ONNX export of BERT has its tensors.

use super::tensors::{Place, Tensors};
use crate::{
    error::{Error, Result},
    file::{File, Reader},
};
use rten_onnx::{
    onnx::{ModelProto, TensorProto},
    protobuf::{DecodeMessage, OwnedValues, ProtobufError, ReadPos, ReadValue, ValueReader},
};
use safetensors::Dtype;
use std::{collections::HashMap, io::BufReader};

/// Gives the position of each tensor's data in place of the data.
struct Positions<R>(R);

type Decoded<T> = std::result::Result<T, ProtobufError>;

impl<R: ReadValue<Types = OwnedValues>> ReadValue for Positions<R> {
    type Types = OwnedValues;

    fn read_bytes(&mut self, length: usize) -> Decoded<Vec<u8>> {
        let position = self.position();
        self.skip(length).map(|()| position.to_le_bytes().into())
    }

    fn read_i32(&mut self) -> Decoded<i32> {
        self.0.read_i32()
    }

    fn read_i64(&mut self) -> Decoded<i64> {
        self.0.read_i64()
    }

    fn read_varint(&mut self) -> Decoded<u64> {
        self.0.read_varint()
    }

    fn read_string(&mut self, length: usize) -> Decoded<String> {
        self.0.read_string(length)
    }

    fn skip(&mut self, length: usize) -> Decoded<()> {
        self.0.skip(length)
    }

    fn position(&self) -> u64 {
        self.0.position()
    }
}

fn place(tensor: &TensorProto) -> Option<(String, Place)> {
    let first_byte = u64::from_le_bytes(*tensor.raw_data.as_ref()?.borrow().first_chunk()?);
    let shape = tensor.dims.iter().map(|&size| size as usize).collect();
    Some((tensor.name.clone()?, Place { first_byte, dtype: Dtype::F32, shape, by_columns: false }))
}

pub fn tensors(file: Box<dyn File>) -> Result<Tensors> {
    let reader = Positions(ValueReader::new(ReadPos::new(BufReader::new(Reader::new(&*file)))));
    let graph = ModelProto::decode(reader).map_err(Error::model)?.graph.unwrap_or_default();
    let mut places: HashMap<String, Place> = graph.initializer.iter().filter_map(place).collect();
    // An export transposes each matrix and drops its name. The bias that is added to its product still has one.
    let matrix = |inputs: &[String]| {
        let [bias, product] = inputs else { return None };
        let name = format!("{}.weight", bias.strip_suffix(".bias")?);
        let place = places.get(graph.node.iter().find(|node| node.output.contains(product))?.input.get(1)?)?;
        Some((name, Place { shape: place.shape.iter().rev().copied().collect(), by_columns: true, ..place.clone() }))
    };
    let matrices = Vec::from_iter(graph.node.iter().filter_map(|node| matrix(&node.input)));
    places.extend(matrices);
    Ok(Tensors { file, places })
}
