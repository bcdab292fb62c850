//! How long tools' calls took.

use serde::{Deserialize, Serialize};

pub const DAYS_KEPT: i64 = 7;
/// Buckets to each doubling of the time, so that a percentile is within 5%.
pub const FINENESS: f64 = 8.0;

/// One call of a tool.
#[derive(Deserialize, Serialize)]
pub struct Timing {
    pub name: String,
    pub ms: f64,
    pub ok: bool,
}

pub struct Latency {
    pub name: String,
    pub failures: i64,
    /// Pairs of a bucket and its calls, in order.
    pub buckets: Vec<(i64, i64)>,
}

impl Latency {
    pub fn calls(&self) -> i64 {
        self.buckets.iter().map(|(_, calls)| calls).sum()
    }

    /// In milliseconds.
    pub fn percentile(&self, percent: i64) -> f64 {
        let mut left = self.calls() * percent;
        let reached = self.buckets.iter().find(|(_, calls)| {
            left -= calls * 100;
            left <= 0
        });
        reached.map_or(0.0, |(bucket, _)| (*bucket as f64 / FINENESS).exp2())
    }
}
