//! What is done to each token's row by itself. Every width is a multiple of four.

use wide::f32x4;

pub struct Norm {
    pub scale: Vec<f32>,
    pub shift: Vec<f32>,
    pub epsilon: f32,
}

fn fours(values: &[f32]) -> impl Iterator<Item = f32x4> {
    values.as_chunks().0.iter().map(|&four| f32x4::from(four))
}

impl Norm {
    /// Adds `added` to `rows`, and normalises each.
    pub fn of_sum(&self, rows: &mut [f32], added: &[f32]) {
        let width = self.scale.len();
        rows.chunks_mut(width).zip(added.chunks(width)).for_each(|(row, added)| self.of_row(row, added));
    }

    #[inline(never)]
    fn of_row(&self, row: &mut [f32], added: &[f32]) {
        row.iter_mut().zip(added).for_each(|(value, added)| *value += added);
        let count = row.len() as f32;
        let mean = fours(row).sum::<f32x4>().reduce_add() / count;
        let variance = fours(row).map(|four| (four - mean) * (four - mean)).sum::<f32x4>().reduce_add() / count;
        let factor = (variance + self.epsilon).sqrt().recip();
        for ((value, scale), shift) in row.iter_mut().zip(&self.scale).zip(&self.shift) {
            *value = (*value - mean) * factor * scale + shift;
        }
    }
}

/// 2 to the power of `x`, within a ten-thousandth. `wide` takes three times as long for digits that are of no use here.
#[inline]
pub fn exp2(x: f32x4) -> f32x4 {
    /// Adding it leaves the nearest integer, with a float's exponent bias, in the low bits.
    const SHIFT: f32 = 12_582_912.0 + 127.0;
    let x = x.fast_max(f32x4::splat(-60.0)).fast_min(f32x4::splat(60.0));
    let shifted = x + SHIFT;
    let (whole, rest): (wide::i32x4, _) = (bytemuck::cast(shifted), x - (shifted - SHIFT));
    let series = [0.242_61, 0.693_26, 0.999_93]
        .into_iter()
        .fold(f32x4::splat(0.055_17), |sum, term| sum.mul_add(rest, f32x4::splat(term)));
    series * bytemuck::cast::<_, f32x4>(whole << 23)
}

/// By its usual approximation with a sigmoid, which is within a thousandth.
#[inline(never)]
pub fn gelu(row: &mut [f32]) {
    for four in row.as_chunks_mut().0 {
        let x = f32x4::from(*four);
        let power = x * (x * x).mul_add(f32x4::splat(-0.102_943), f32x4::splat(-2.302_208));
        *four = (x / (exp2(power) + 1.0)).to_array();
    }
}
