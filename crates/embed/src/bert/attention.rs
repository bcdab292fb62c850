//! Self-attention in one pass. Each lane of a vector is one token's query, so softmax needs no sum across lanes, and
//! the scores of eight queries stay in the cache until they have been used.

use super::rows::exp2;
use bytemuck::cast;
use wide::f32x4;

const QUERIES: usize = 8;
/// How many keys, or parts of a value, are worked on at once. With their operands the sums fill the registers.
const AT_ONCE: usize = 4;

/// A number for each query.
type Lanes = [f32x4; 2];

/// One head's share of every token's query, key and value.
struct Head<'a> {
    /// Starts at the head's first column.
    projected: &'a [f32],
    width: usize,
    size: usize,
    tokens: usize,
}

#[inline]
fn add_products(sums: &mut [Lanes; AT_ONCE], factors: [f32; AT_ONCE], lanes: Lanes) {
    for (sums, factor) in sums.iter_mut().zip(factors.map(f32x4::splat)) {
        *sums = [lanes[0].mul_add(factor, sums[0]), lanes[1].mul_add(factor, sums[1])];
    }
}

impl Head<'_> {
    /// `part` is 0 for the query, 1 for the key and 2 for the value. Past the last token, that one is repeated.
    fn of(&self, token: usize, part: usize) -> &[f32] {
        &self.projected[(3 * token.min(self.tokens - 1) + part) * self.width..][..self.size]
    }

    /// The weight of each token for the queries from `first` on, and their sums.
    #[inline(never)]
    fn weigh(&self, first: usize, weights: &mut Vec<Lanes>) -> Lanes {
        let scale = std::f32::consts::LOG2_E / (self.size as f32).sqrt();
        let rows: [&[f32]; QUERIES] = std::array::from_fn(|at| self.of(first + at, 0));
        let queries = (0..self.size).map(|at| cast::<_, Lanes>(rows.map(|row| row[at])).map(|lanes| lanes * scale));
        let queries = Vec::from_iter(queries);
        weights.clear();
        for token in (0..self.tokens).step_by(AT_ONCE) {
            let ([a, b, c, d], mut sums) = (std::array::from_fn(|at| self.of(token + at, 1)), Default::default());
            for ((((&query, &a), &b), &c), &d) in queries.iter().zip(a).zip(b).zip(c).zip(d) {
                add_products(&mut sums, [a, b, c, d], query);
            }
            weights.extend(sums);
        }
        weights.truncate(self.tokens);
        let most = weights.iter().fold(weights[0], |most, own| [0, 1].map(|half| most[half].fast_max(own[half])));
        weights.iter_mut().fold(Lanes::default(), |total, weight| {
            *weight = [exp2(weight[0] - most[0]), exp2(weight[1] - most[1])];
            [total[0] + weight[0], total[1] + weight[1]]
        })
    }

    /// Writes the weighted mean of the values to each row of `output`, from `column` on.
    #[inline(never)]
    fn mix(&self, weights: &[Lanes], total: Lanes, output: &mut [f32], column: usize) {
        let values = Vec::from_iter((0..self.tokens).map(|token| self.of(token, 2).as_chunks::<AT_ONCE>().0));
        for part in 0..self.size / AT_ONCE {
            let mut sums = Default::default();
            weights.iter().zip(&values).for_each(|(&weight, value)| add_products(&mut sums, value[part], weight));
            let means = [0, 1].map(|half| f32x4::transpose(sums.map(|sum| sum[half] / total[half])));
            for (row, mean) in output.chunks_mut(self.width).zip(means.as_flattened()) {
                row[column + part * AT_ONCE..][..AT_ONCE].copy_from_slice(mean.as_array());
            }
        }
    }
}

/// `projected` has a query, a key and a value of `width` for each token. Gives a row of `width` for each.
pub fn attend(projected: &[f32], width: usize, heads: usize) -> Vec<f32> {
    let (size, tokens) = (width / heads, projected.len() / (3 * width));
    let (mut output, mut weights) = (vec![0.0; tokens * width], Vec::new());
    for column in (0..width).step_by(size).filter(|_| tokens > 0) {
        let head = Head { projected: &projected[column..], width, size, tokens };
        for (rows, first) in output.chunks_mut(QUERIES * width).zip((0..).step_by(QUERIES)) {
            let total = head.weigh(first, &mut weights);
            head.mix(&weights, total, rows, column);
        }
    }
    output
}
