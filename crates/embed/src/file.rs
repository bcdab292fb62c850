//! A model's file, of which only the parts in use are in memory.

use std::io::{self, Read, Seek, SeekFrom};

pub trait File {
    /// Gives the number of bytes read, which is 0 at the end.
    fn read_at(&self, buffer: &mut [u8], position: u64) -> io::Result<usize>;
}

pub struct Reader<'a> {
    file: &'a dyn File,
    position: u64,
}

impl<'a> Reader<'a> {
    pub fn new(file: &'a dyn File) -> Self {
        Self { file, position: 0 }
    }
}

pub fn bytes_at(file: &dyn File, position: u64, length: usize) -> io::Result<Vec<u8>> {
    let mut bytes = vec![0; length];
    Reader { file, position }.read_exact(&mut bytes).map(|()| bytes)
}

impl Read for Reader<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.file.read_at(buffer, self.position)?;
        self.position += count as u64;
        Ok(count)
    }
}

impl Seek for Reader<'_> {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        self.position = match to {
            SeekFrom::Start(position) => position,
            SeekFrom::Current(offset) => self.position.saturating_add_signed(offset),
            SeekFrom::End(_) => return Err(io::ErrorKind::Unsupported.into()),
        };
        Ok(self.position)
    }
}

#[cfg(test)]
impl File for Vec<u8> {
    fn read_at(&self, buffer: &mut [u8], position: u64) -> io::Result<usize> {
        self.get(position as usize..).unwrap_or_default().read(buffer)
    }
}
