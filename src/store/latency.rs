//! The `latency` table: for each day and tool, a histogram of how long its calls took.

use super::{Db, db::params};
use crate::{Result, ports::Millis, time::DAY};
use serde::{Deserialize, Serialize};

pub const DAYS_KEPT: i64 = 7;
/// Buckets to each doubling of the time, so that a percentile is within 5%.
const FINENESS: f64 = 8.0;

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
    buckets: Vec<(i64, i64)>,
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

impl Db<'_> {
    pub async fn add_timing(self, Timing { name, ms, ok }: &Timing, now: Millis) -> Result<()> {
        let bucket = (ms.clamp(1.0, DAY as f64).log2() * FINENESS).round() as i64;
        let sql = "INSERT INTO latency (day, name, bucket, calls, failures) VALUES (?, ?, ?, 1, ?)
                   ON CONFLICT (day, name, bucket)
                   DO UPDATE SET calls = latency.calls + 1, failures = latency.failures + excluded.failures";
        self.run(sql, params![now / DAY, name, bucket, !ok]).await?;
        self.run("DELETE FROM latency WHERE day <= ?", params![now / DAY - DAYS_KEPT]).await
    }

    /// Busiest first.
    pub async fn latencies(self, now: Millis) -> Result<Vec<Latency>> {
        let sql = "SELECT name, bucket, sum(calls), sum(failures) FROM latency WHERE day > ?
                   GROUP BY name, bucket ORDER BY name, bucket";
        let rows: Vec<(String, i64, i64, i64)> = self.all(sql, params![now / DAY - DAYS_KEPT]).await?;
        let tool = |rows: &[(String, i64, i64, i64)]| Latency {
            name: rows[0].0.clone(),
            failures: rows.iter().map(|row| row.3).sum(),
            buckets: rows.iter().map(|row| (row.1, row.2)).collect(),
        };
        let mut tools: Vec<Latency> = rows.chunk_by(|a, b| a.0 == b.0).map(tool).collect();
        tools.sort_by_key(|tool| std::cmp::Reverse(tool.calls()));
        Ok(tools)
    }
}
