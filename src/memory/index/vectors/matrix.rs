//! One scope's vectors in memory, and the exact scan over them.

use crate::{
    model::quantised::{self, Lane, Probe, Stored},
    store::vectors::Scan,
};
use std::collections::HashMap;

/// Rows are kept in blocks, since wasm never gives back what a doubling vector leaves behind.
const BLOCK: usize = 2048;

struct Row {
    /// 0 once the passage is gone.
    passage: i64,
    factor: f32,
    of_memory: bool,
}

#[derive(Default)]
pub struct Matrix {
    /// The id of the last vector read from the store.
    pub cursor: i64,
    rows: Vec<Row>,
    blocks: Vec<Vec<Lane>>,
    places: HashMap<i64, u32>,
}

/// Keeps the `count` greatest of what it is offered.
struct Best {
    kept: Vec<(f32, i64)>,
    floor: f32,
    count: usize,
}

impl Best {
    fn new(count: usize) -> Self {
        Self { kept: Vec::new(), floor: f32::MIN, count }
    }

    #[inline]
    fn offer(&mut self, cosine: f32, passage: i64) {
        if cosine >= self.floor {
            self.kept.push((cosine, passage));
            if self.kept.len() > 2 * self.count {
                self.trim();
                self.floor = self.kept.last().map_or(f32::MAX, |least| least.0);
            }
        }
    }

    fn trim(&mut self) {
        self.kept.sort_unstable_by(|a, b| b.0.total_cmp(&a.0).then(b.1.cmp(&a.1)));
        self.kept.truncate(self.count);
    }
}

impl Matrix {
    pub fn bytes(&self) -> usize {
        self.blocks.iter().map(|block| 16 * block.capacity()).sum()
    }

    /// Adds a stored vector, unless it does not have `lanes` lanes.
    pub fn push(&mut self, passage: i64, data: &[u8], lanes: usize) {
        let Some(Stored { of_memory, factor, lanes: parts }) =
            quantised::decode(data).filter(|stored| stored.lanes.len() == lanes)
        else {
            return;
        };
        self.remove(passage);
        if self.rows.len().is_multiple_of(BLOCK) {
            // Most scopes are small, so only the first block grows by degrees.
            self.blocks.push(Vec::with_capacity(if self.rows.is_empty() { 0 } else { BLOCK * lanes }));
        }
        self.blocks[self.rows.len() / BLOCK].extend_from_slice(parts);
        self.places.insert(passage, self.rows.len() as u32);
        self.rows.push(Row { passage, factor, of_memory });
    }

    pub fn remove(&mut self, passage: i64) {
        if let Some(place) = self.places.remove(&passage) {
            self.rows[place as usize].passage = 0;
        }
    }

    pub fn cosine(&self, probe: &Probe, passage: i64) -> Option<f32> {
        let place = *self.places.get(&passage)? as usize;
        let lanes = self.blocks[place / BLOCK].chunks_exact(probe.lanes()).nth(place % BLOCK)?;
        Some(probe.cosine(self.rows[place].factor, lanes))
    }

    /// Finds the `count` nearest passages of messages, and as many of memories.
    pub fn scan(&self, probe: &Probe, count: usize, scan: &mut Scan) {
        let mut best = [Best::new(count), Best::new(count)];
        for (rows, block) in self.rows.chunks(BLOCK).zip(&self.blocks) {
            let mut sum = 0.0;
            for (row, lanes) in rows.iter().zip(block.chunks_exact(probe.lanes())).filter(|(row, _)| row.passage != 0) {
                let cosine = probe.cosine(row.factor, lanes);
                sum += cosine;
                best[usize::from(row.of_memory)].offer(cosine, row.passage);
            }
            scan.sum += f64::from(sum);
        }
        scan.count += self.places.len();
        for mut best in best {
            best.trim();
            scan.nearest.append(&mut best.kept);
        }
    }
}
