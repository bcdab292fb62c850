//! Multiplies by a constant matrix in 8-bit integers.
//!
//! One wasm instruction multiplies sixteen pairs of bytes, where a float instruction does four. Inputs and weights
//! are cut into blocks that each have a scale of their own, so that one large value coarsens only its neighbours.

use bytemuck::cast;
use wide::{f32x4, i16x8, i32x4};

const BLOCK: usize = 64;
/// A value is paired with the one this far behind it.
const PAIRS: usize = BLOCK / 2;
/// No block is longer than this before rounding, which adds at most 4. So by Cauchy-Schwarz the dot product of two
/// fits 16 bits, and it does no harm that the sum wraps on the way.
const LENGTH: f32 = 177.0;
const LARGEST_INPUT: f32 = 127.0;
/// The instruction gives the same result on every machine only if one side is from 0 to 127. Weights are raised so.
const LARGEST_WEIGHT: f32 = 63.0;
const RAISED_BY: i32 = 64;
/// A tile's eight sums and their operands just fit the 16 vector registers of x86-64.
const TILE_ROWS: usize = 4;
const TILE_COLUMNS: usize = 16;

type Tile = [[f32x4; 4]; TILE_ROWS];

/// One block of `TILE_COLUMNS` columns, in the order in which it is read.
#[derive(Clone, Copy, Default)]
struct Weights {
    pairs: [[i16x8; 2]; PAIRS],
    steps: [f32x4; 4],
}

/// One block of one row.
#[derive(Clone, Copy, Default)]
struct Inputs {
    /// Each twice, since filling a vector from 32 bits of memory is cheaper than from 16.
    pairs: [i32; PAIRS],
    step: f32,
    /// Takes out what raising the weights adds.
    start: i16,
}

pub struct Linear {
    pub depth: usize,
    pub width: usize,
    /// The blocks of each run of `TILE_COLUMNS` columns.
    weights: Vec<Weights>,
    bias: Vec<[f32x4; 4]>,
}

/// Up to `N` values, padded with zeros.
fn padded<const N: usize>(values: &[f32]) -> [f32; N] {
    values.first_chunk().copied().unwrap_or_else(|| std::array::from_fn(|at| values.get(at).copied().unwrap_or(0.0)))
}

/// The columns of a matrix that is given by rows of `width`.
pub fn transposed(matrix: &[f32], width: usize) -> Vec<f32> {
    let mut columns = Vec::with_capacity(matrix.len());
    (0..width).for_each(|column| columns.extend(matrix[column..].iter().step_by(width)));
    columns
}

/// A block as whole numbers up to `largest`, and what 1 stands for.
#[inline]
fn rounded(block: &[f32], largest: f32) -> ([i32x4; BLOCK / 4], f32) {
    /// Adding 1.5 × 2²³ leaves the integer in the mantissa, and is far cheaper than wasm's saturating conversion.
    const SHIFT: f32 = 12_582_912.0;
    let values: [f32x4; BLOCK / 4] = cast(padded::<BLOCK>(block));
    let squares = values.map(|value| value * value);
    let sum = squares.into_iter().fold(f32x4::ZERO, |sum, square| sum + square).reduce_add();
    let most = squares.into_iter().fold(f32x4::ZERO, f32x4::fast_max).to_array().into_iter().fold(0.0, f32::max);
    let step = (sum / (LENGTH * LENGTH)).max(most / (largest * largest)).max(f32::MIN_POSITIVE).sqrt();
    let scale = f32x4::splat(1.0 / step);
    (values.map(|value| cast::<_, i32x4>(value * scale + SHIFT) - i32x4::splat(cast(SHIFT))), step)
}

/// Two bytes in the low half of each number.
#[inline]
fn paired(values: [i32x4; BLOCK / 4]) -> [i32x4; PAIRS / 4] {
    let byte = |at: usize| values[at] & i32x4::splat(0xff);
    std::array::from_fn(|at| byte(at) | (byte(at + PAIRS / 4) << 8))
}

impl Weights {
    #[inline(never)]
    fn set(&mut self, column: usize, block: &[f32]) {
        let (values, step) = rounded(block, LARGEST_WEIGHT);
        let pairs: [i32; PAIRS] = cast(paired(values.map(|value| value + RAISED_BY)));
        // Of eight columns, the first four take the even lanes. See `tile`.
        let lane = column % 4 * 2 + column / 4 % 2;
        for (lanes, pair) in self.pairs.iter_mut().zip(pairs) {
            lanes[column / 8].as_mut_array()[lane] = pair as i16;
        }
        self.steps[column / 4].as_mut_array()[column % 4] = step / 65_536.0;
    }
}

impl Inputs {
    #[inline(never)]
    fn set(&mut self, block: &[f32]) {
        let (values, step) = rounded(block, LARGEST_INPUT);
        let sum = values.into_iter().fold(i32x4::ZERO, |sum, value| sum + value).reduce_add();
        let pairs = cast(paired(values).map(|pair| pair | (pair << 16)));
        *self = Self { pairs, step, start: (-RAISED_BY * sum) as i16 };
    }
}

/// In each lane, the sum of the products of two pairs of bytes.
#[cfg(target_feature = "relaxed-simd")]
#[inline]
fn dot(inputs: i16x8, weights: i16x8) -> i16x8 {
    cast(core::arch::wasm32::i16x8_relaxed_dot_i8x16_i7x16(cast(inputs), cast(weights)))
}

#[cfg(not(target_feature = "relaxed-simd"))]
fn dot(inputs: i16x8, weights: i16x8) -> i16x8 {
    ((inputs << 8) >> 8) * (weights & i16x8::splat(0xff)) + (inputs >> 8) * (weights >> 8)
}

/// Kept out of line because V8 swaps in optimised code only when a function is next called.
#[inline(never)]
fn tile<const ROWS: usize>(band: &[[Inputs; TILE_ROWS]], panel: &[Weights], products: &mut Tile) {
    for (inputs, weights) in band.iter().zip(panel) {
        let mut sums: [[i16x8; 2]; ROWS] = std::array::from_fn(|row| [i16x8::splat(inputs[row].start); 2]);
        for (at, weights) in weights.pairs.iter().enumerate() {
            for (sums, inputs) in sums.iter_mut().zip(inputs) {
                let pair = cast(i32x4::splat(inputs.pairs[at]));
                sums[0] += dot(pair, weights[0]);
                sums[1] += dot(pair, weights[1]);
            }
        }
        for ((products, sums), inputs) in products.iter_mut().zip(sums).zip(inputs) {
            // Read as 32 bits, an odd lane is 65,536 times its value, give or take less than one.
            let [left, right]: [i32x4; 2] = cast(sums);
            for ((product, sum), step) in
                products.iter_mut().zip([left << 16, left, right << 16, right]).zip(weights.steps)
            {
                *product = (f32x4::from_i32x4(sum) * step).mul_add(f32x4::splat(inputs.step), *product);
            }
        }
    }
}

impl Linear {
    /// `columns` has the weights of one output after another, and `bias` has what is added to each.
    pub fn new(columns: &[f32], bias: &[f32]) -> Self {
        let (width, depth) = (bias.len(), columns.len() / bias.len());
        let blocks = depth.div_ceil(BLOCK);
        let mut weights = vec![Weights::default(); width.div_ceil(TILE_COLUMNS) * blocks];
        for (at, column) in columns.chunks(depth).enumerate() {
            let panel = weights[at / TILE_COLUMNS * blocks..].iter_mut();
            panel.zip(column.chunks(BLOCK)).for_each(|(weights, block)| weights.set(at % TILE_COLUMNS, block));
        }
        let bias = bias.chunks(TILE_COLUMNS).map(|bias| cast(padded::<TILE_COLUMNS>(bias))).collect();
        Self { depth, width, weights, bias }
    }

    /// Maps rows of `depth` values to rows of `width`.
    pub fn apply(&self, input: &[f32]) -> Vec<f32> {
        let (rows, blocks) = (input.len() / self.depth, self.depth.div_ceil(BLOCK));
        let mut bands = vec![[Inputs::default(); TILE_ROWS]; rows.div_ceil(TILE_ROWS) * blocks];
        for (at, row) in input.chunks(self.depth).enumerate() {
            let band = bands[at / TILE_ROWS * blocks..].iter_mut();
            band.zip(row.chunks(BLOCK)).for_each(|(inputs, block)| inputs[at % TILE_ROWS].set(block));
        }
        let mut output = vec![0.0; rows * self.width];
        // Panels go outermost, so that each weight comes from memory once.
        for ((panel, bias), column) in self.weights.chunks(blocks).zip(&self.bias).zip((0..).step_by(TILE_COLUMNS)) {
            for (band, rows) in bands.chunks(blocks).zip(output.chunks_mut(TILE_ROWS * self.width)) {
                let mut products = [*bias; TILE_ROWS];
                match rows.len() / self.width {
                    1 => tile::<1>(band, panel, &mut products),
                    2 => tile::<2>(band, panel, &mut products),
                    3 => tile::<3>(band, panel, &mut products),
                    _ => tile::<TILE_ROWS>(band, panel, &mut products),
                }
                for (row, product) in rows.chunks_mut(self.width).zip(&products) {
                    let product: &[f32; TILE_COLUMNS] = bytemuck::cast_ref(product);
                    match row[column..].first_chunk_mut() {
                        Some(whole) => *whole = *product,
                        None => row[column..].copy_from_slice(&product[..self.width - column]),
                    }
                }
            }
        }
        output
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn products_are_within_two_percent_of_float_ones_at_any_shape_and_scale() {
        let wave = |count, scale: f32| Vec::from_iter((0..count).map(|at| (at as f32 * 0.7).sin() * scale));
        let length = |values: &[f32]| values.iter().map(|value| value * value).sum::<f32>().sqrt();
        for (rows, depth, width, scale) in
            [(1, 1, 1, 1.0), (2, 7, 9, 1e-6), (7, 64, 16, 1e6), (9, 1536, 29, 1.0), (4, 3, 8, 0.0)]
        {
            let (input, columns, bias) = (wave(rows * depth, scale), wave(depth * width, 0.1), wave(width, scale));
            let output = Linear::new(&columns, &bias).apply(&input);
            assert_eq!(output.len(), rows * width);
            for (at, found) in output.iter().enumerate() {
                let (row, column) = (&input[at / width * depth..][..depth], &columns[at % width * depth..][..depth]);
                let exact = row.iter().zip(column).map(|(a, b)| a * b).sum::<f32>() + bias[at % width];
                assert!((found - exact).abs() <= 0.02 * length(row) * length(column) + 1e-12, "{rows}×{depth}×{width}");
            }
        }
    }

    #[test]
    fn the_largest_possible_sums_do_not_overflow() {
        for count in 1..=2 * BLOCK {
            for sign in [1.0, -1.0] {
                let sum = Linear::new(&vec![sign; count], &[0.0]).apply(&vec![1.0; count])[0];
                assert!((sum * sign / count as f32 - 1.0).abs() < 0.05, "{count}");
            }
        }
    }
}
