//! Reads a model's tensors from their places in its file.

use crate::{
    error::{Error, Result},
    file::{File, bytes_at},
    linear::transposed,
};
use half::{bf16, f16};
use safetensors::Dtype;
use std::{collections::HashMap, ops::Range};

#[derive(Clone)]
pub struct Place {
    pub first_byte: u64,
    pub dtype: Dtype,
    pub shape: Vec<usize>,
    /// The file has its columns one after another, and not its rows.
    pub by_columns: bool,
}

pub struct Tensors {
    pub file: Box<dyn File>,
    /// By the names that BERT gives them.
    pub places: HashMap<String, Place>,
}

impl Tensors {
    fn place(&self, name: &str, fits: impl Fn(&[usize]) -> bool) -> Result<&Place> {
        match self.places.get(name) {
            Some(place) if fits(&place.shape) => Ok(place),
            Some(Place { shape, .. }) => {
                Err(Error::model(format!("{name} has the shape {shape:?}, which does not fit the model's other files")))
            }
            None => Err(Error::model(format!("it has no tensor named {name}"))),
        }
    }

    fn floats(&self, place: &Place, elements: Range<usize>) -> Result<Vec<f32>> {
        let size = place.dtype.bitsize() / 8;
        let bytes = bytes_at(&*self.file, place.first_byte + (elements.start * size) as u64, elements.len() * size);
        let bytes = bytes.map_err(|error| Error::model(format!("its file is cut short or unreadable ({error})")))?;
        let halves = || bytes.as_chunks().0.iter().copied();
        match place.dtype {
            Dtype::F32 => Ok(bytes.as_chunks().0.iter().copied().map(f32::from_le_bytes).collect()),
            Dtype::F16 => Ok(halves().map(|half| f16::from_le_bytes(half).to_f32()).collect()),
            Dtype::BF16 => Ok(halves().map(|half| bf16::from_le_bytes(half).to_f32()).collect()),
            other => Err(Error::model(format!("its weights are {other}, and not floats"))),
        }
    }

    pub fn whole(&self, name: &str, shape: &[usize]) -> Result<Vec<f32>> {
        let place = self.place(name, |found| found == shape)?;
        let values = self.floats(place, 0..shape.iter().product())?;
        Ok(if place.by_columns { transposed(&values, shape[0]) } else { values })
    }

    /// Some rows of a table.
    pub fn rows(&self, name: &str, width: usize, rows: Range<usize>) -> Result<Vec<f32>> {
        let place =
            self.place(name, |shape| matches!(*shape, [count, found] if count >= rows.end && found == width))?;
        self.floats(place, rows.start * width..rows.end * width)
    }
}
