//! Multiplies by a constant matrix in 16-bit integers.
//!
//! Wasm's 16-bit dot product does eight multiplications where a float instruction does four, and
//! gives the same result on every machine. Each input row and each weight column is scaled to the
//! length `LENGTH` and rounded, which costs under a thousandth of precision.

use bytemuck::cast;
use wide::{f32x4, f32x8, i16x8, i32x4};

/// Every element of a vector this long fits 16 bits, and by Cauchy-Schwarz the dot product of two fits 32.
const LENGTH: f32 = 32_000.0;
/// A tile's eight sums and their operands just fit the 16 vector registers of x86-64.
const TILE_ROWS: usize = 4;
const TILE_COLUMNS: usize = 8;

/// Two consecutive weights of each column in a tile.
type WeightPairs = [i16x8; 2];
/// Two consecutive inputs of each row in a tile.
type InputPairs = [i32; TILE_ROWS];

/// `TILE_COLUMNS` columns of the matrix, in the order in which they are read.
struct Panel {
    weights: Vec<WeightPairs>,
    steps: f32x8,
}

/// `TILE_ROWS` rows of the input, likewise.
struct Band {
    inputs: Vec<InputPairs>,
    steps: [f32; TILE_ROWS],
}

pub struct Linear {
    pub depth: usize,
    pub width: usize,
    panels: Vec<Panel>,
}

/// What one integer step stands for, given a vector's squared length.
fn step(square: f32) -> f32 {
    (square.sqrt() / LENGTH).max(f32::MIN_POSITIVE)
}

/// Rounds values that fit 16 bits and puts them in the low half of each lane.
fn round(values: f32x4) -> i32x4 {
    // Adding 1.5 × 2²³ leaves the integer in the mantissa, and is far cheaper than wasm's saturating conversion.
    cast::<_, i32x4>(values + f32x4::splat(12_582_912.0)) & i32x4::splat(0xffff)
}

fn pair(first: f32x4, second: f32x4) -> i32x4 {
    round(first) | (round(second) << 16)
}

/// Up to `N` values, padded with zeros.
fn padded<const N: usize>(values: &[f32]) -> [f32; N] {
    values.first_chunk().copied().unwrap_or_else(|| std::array::from_fn(|at| values.get(at).copied().unwrap_or(0.0)))
}

impl Panel {
    /// `matrix` starts at the panel's first column. Columns past the last hold leftovers that nobody reads.
    fn new(matrix: &[f32], width: usize) -> Self {
        let mut rows: Vec<f32x8> = matrix.chunks(width).map(|row| padded(row).into()).collect();
        rows.resize(rows.len().next_multiple_of(2), f32x8::ZERO);
        let squares = rows.iter().fold(f32x8::ZERO, |sum, &row| sum + row * row);
        let steps = f32x8::from(squares.to_array().map(step));
        let scale = f32x8::ONE / steps;
        let weights = rows.as_chunks().0.iter().map(|&[first, second]| {
            let [first, second]: [[f32x4; 2]; 2] = [cast(first * scale), cast(second * scale)];
            cast([pair(first[0], second[0]), pair(first[1], second[1])])
        });
        Self { weights: weights.collect(), steps }
    }
}

impl Band {
    fn new(rows: &[f32], depth: usize) -> Self {
        // A short band repeats its last row.
        let [a, b, c, d] = std::array::from_fn(|at| &rows[(at * depth).min(rows.len() - depth)..][..depth]);
        let mut columns: Vec<f32x4> =
            a.iter().zip(b).zip(c).zip(d).map(|(((&a, &b), &c), &d)| [a, b, c, d].into()).collect();
        columns.resize(depth.next_multiple_of(2), f32x4::ZERO);
        let squares = columns.iter().fold(f32x4::ZERO, |sum, &column| sum + column * column);
        let steps = squares.to_array().map(step);
        let scale = f32x4::ONE / f32x4::from(steps);
        let inputs = columns.as_chunks().0.iter().map(|&[first, second]| cast(pair(first * scale, second * scale)));
        Self { inputs: inputs.collect(), steps }
    }
}

/// Kept out of line because V8 swaps in optimised code only when a function is next called.
#[inline(never)]
fn tile<const ROWS: usize>(band: &Band, panel: &Panel, products: &mut [f32x8; TILE_ROWS]) {
    let mut sums = [[i32x4::ZERO; 2]; ROWS];
    for (inputs, weights) in band.inputs.iter().zip(&panel.weights) {
        for (sums, &input) in sums.iter_mut().zip(inputs) {
            let input: i16x8 = cast(i32x4::splat(input));
            sums[0] += input.dot(weights[0]);
            sums[1] += input.dot(weights[1]);
        }
    }
    for ((product, sums), step) in products.iter_mut().zip(sums).zip(band.steps) {
        *product = cast::<_, f32x8>(sums.map(f32x4::from_i32x4)) * panel.steps * step;
    }
}

impl Linear {
    /// `matrix` is one or more rows of `width` weights.
    pub fn new(matrix: &[f32], width: usize) -> Self {
        let panels = (0..width).step_by(TILE_COLUMNS).map(|column| Panel::new(&matrix[column..], width));
        Self { depth: matrix.len() / width, width, panels: panels.collect() }
    }

    /// Maps rows of `depth` values to rows of `width`.
    pub fn apply(&self, input: &[f32]) -> Vec<f32> {
        let bands: Vec<_> = input.chunks(TILE_ROWS * self.depth).map(|rows| Band::new(rows, self.depth)).collect();
        let mut output = vec![0.0; input.len() / self.depth * self.width];
        let mut products = [f32x8::ZERO; TILE_ROWS];
        // Panels go outermost, so that each weight comes from memory once.
        for (panel, column) in self.panels.iter().zip((0..).step_by(TILE_COLUMNS)) {
            for (band, rows) in bands.iter().zip(output.chunks_mut(TILE_ROWS * self.width)) {
                match rows.len() / self.width {
                    1 => tile::<1>(band, panel, &mut products),
                    2 => tile::<2>(band, panel, &mut products),
                    3 => tile::<3>(band, panel, &mut products),
                    _ => tile::<TILE_ROWS>(band, panel, &mut products),
                }
                for (row, product) in rows.chunks_mut(self.width).zip(products) {
                    match row[column..].first_chunk_mut() {
                        Some(whole) => *whole = product.to_array(),
                        None => row[column..].copy_from_slice(&product.to_array()[..self.width - column]),
                    }
                }
            }
        }
        output
    }
}
