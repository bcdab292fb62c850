//! Where a safetensors file has its tensors.

use super::{
    WORDS,
    tensors::{Place, Tensors},
};
use crate::{
    error::{Error, Result},
    file::{File, Reader},
};
use safetensors::tensor::Metadata;
use std::io::{self, BufReader, Read};

/// The header, and the byte at which the data begins. The crate's own reader wants the whole file in memory.
fn header(file: &dyn File) -> io::Result<(Metadata, u64)> {
    let (mut reader, mut length) = (BufReader::new(Reader::new(file)), [0; 8]);
    reader.read_exact(&mut length)?;
    let length = u64::from_le_bytes(length);
    Ok((serde_json::from_reader(reader.take(length))?, length.saturating_add(8)))
}

pub fn tensors(file: Box<dyn File>) -> Result<Tensors> {
    let (header, data) =
        header(&*file).map_err(|error| Error::model(format!("it is not a safetensors file ({error})")))?;
    let all = header.tensors();
    // A model that was saved with a head has "bert." or the like before each name.
    let prefix = all.keys().find_map(|name| name.strip_suffix(WORDS)).unwrap_or_default();
    let places = all.iter().map(|(name, info)| {
        let name = name.strip_prefix(prefix).unwrap_or(name).replace(".gamma", ".weight").replace(".beta", ".bias");
        let first_byte = data.saturating_add(info.data_offsets.0 as u64);
        (name, Place { first_byte, dtype: info.dtype, shape: info.shape.clone(), by_columns: false })
    });
    Ok(Tensors { places: places.collect(), file })
}
