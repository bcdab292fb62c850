//! Vectors at a byte a dimension, and their dot product.

/// Vectors are padded with zeros to a whole number of these.
pub type Lane = [u8; 16];

/// The largest part of a stored vector, which is a signed byte.
const STORED_TOP: f32 = 127.0;
/// The largest part of a query. At 12 bits, the sum of its products fits 32 bits for any usual width.
const PROBE_TOP: f32 = 2047.0;

/// Scales a vector to unit length and then so that its largest part is `top`. Gives the factor back.
fn scaled(vector: &[f32], top: f32) -> (f32, impl Iterator<Item = f32>) {
    let length = vector.iter().map(|part| part * part).sum::<f32>().sqrt().max(f32::MIN_POSITIVE);
    let largest = vector.iter().fold(f32::MIN_POSITIVE, |largest, part| part.abs().max(largest));
    let padded = vector.iter().copied().chain(std::iter::repeat(0.0)).take(vector.len().next_multiple_of(16));
    (largest / length / top, padded.map(move |part| (part / largest * top).round()))
}

/// The stored form: one byte that says whether the passage is a memory's, a little-endian f32
/// factor, then a signed byte a dimension.
pub fn encode(vector: &[f32], of_memory: bool) -> Vec<u8> {
    let (factor, parts) = scaled(vector, STORED_TOP);
    [u8::from(of_memory)].into_iter().chain(factor.to_le_bytes()).chain(parts.map(|part| part as i8 as u8)).collect()
}

pub struct Stored<'a> {
    pub of_memory: bool,
    pub factor: f32,
    pub lanes: &'a [Lane],
}

pub fn decode(data: &[u8]) -> Option<Stored<'_>> {
    let (of_memory, rest) = data.split_first()?;
    let (factor, parts) = rest.split_first_chunk()?;
    Some(Stored { of_memory: *of_memory == 1, factor: f32::from_le_bytes(*factor), lanes: parts.as_chunks().0 })
}

/// A query's vector. It keeps more bits, which costs nothing, since the product is taken in 16.
#[derive(Clone)]
pub struct Probe {
    factor: f32,
    halves: Vec<[Lane; 2]>,
}

impl Probe {
    pub fn new(vector: &[f32]) -> Self {
        let (factor, parts) = scaled(vector, PROBE_TOP);
        let bytes: Vec<u8> = parts.flat_map(|part| (part as i16).to_le_bytes()).collect();
        Self { factor, halves: bytes.as_chunks::<16>().0.as_chunks().0.to_vec() }
    }

    pub fn parts(&self) -> impl Iterator<Item = i16> {
        self.halves.as_flattened().as_flattened().as_chunks().0.iter().map(|bytes| i16::from_le_bytes(*bytes))
    }

    pub fn lanes(&self) -> usize {
        self.halves.len()
    }

    #[inline]
    pub fn cosine(&self, factor: f32, lanes: &[Lane]) -> f32 {
        dot(&self.halves, lanes) as f32 * factor * self.factor
    }
}

#[cfg(target_feature = "simd128")]
#[inline]
fn dot(probe: &[[Lane; 2]], lanes: &[Lane]) -> i32 {
    use core::arch::wasm32::*;
    let load = |lane: &Lane| bytemuck::cast::<Lane, v128>(*lane);
    let (mut low, mut high) = (i32x4_splat(0), i32x4_splat(0));
    for ([first, second], lane) in probe.iter().zip(lanes) {
        low = i32x4_add(low, i32x4_dot_i16x8(i16x8_extend_low_i8x16(load(lane)), load(first)));
        high = i32x4_add(high, i32x4_dot_i16x8(i16x8_extend_high_i8x16(load(lane)), load(second)));
    }
    bytemuck::cast::<v128, [i32; 4]>(i32x4_add(low, high)).iter().sum()
}

#[cfg(not(target_feature = "simd128"))]
fn dot(probe: &[[Lane; 2]], lanes: &[Lane]) -> i32 {
    let probe = probe.as_flattened().as_flattened().as_chunks().0.iter().map(|bytes| i16::from_le_bytes(*bytes));
    probe.zip(lanes.as_flattened()).map(|(a, &b)| i32::from(a) * i32::from(b as i8)).sum()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_cosine_survives_quantisation_at_any_width_and_scale() {
        for width in [3, 64, 384, 1000] {
            let a: Vec<f32> = (0..width).map(|n| 5.0 * (n as f32).sin()).collect();
            let b: Vec<f32> = (0..width).map(|n| 0.1 * (n as f32 + 0.7).sin()).collect();
            let dot = |x: &[f32], y: &[f32]| x.iter().zip(y).map(|(x, y)| x * y).sum::<f32>();
            let exact = dot(&a, &b) / (dot(&a, &a) * dot(&b, &b)).sqrt();
            let stored = encode(&b, true);
            let Stored { of_memory, factor, lanes } = decode(&stored).unwrap();
            assert!(of_memory && (Probe::new(&a).cosine(factor, lanes) - exact).abs() < 0.005);
        }
    }
}
