//! The `latency` table: for each scope, day and tool, a histogram of how long its calls took.

use super::{
    Db,
    db::{IN_LIST, list, params},
};
use crate::{
    Result,
    model::{
        ports::Millis,
        records::latency::{DAYS_KEPT, FINENESS, Latency, Timing},
        row::record,
        scope::ScopeId,
        sorting::sort_by_key,
        time::DAY,
    },
};

record! {
    Bucket { name: String, bucket: i64, calls: i64, failures: i64 }
}

impl Db<'_> {
    pub async fn add_timing(self, scope: ScopeId, Timing { name, ms, ok }: &Timing, now: Millis) -> Result<()> {
        let bucket = (ms.clamp(1.0, DAY as f64).log2() * FINENESS).round() as i64;
        let sql = "INSERT INTO latency (scope, day, name, bucket, calls, failures) VALUES (?, ?, ?, ?, 1, ?)
                   ON CONFLICT (day, scope, name, bucket)
                   DO UPDATE SET calls = latency.calls + 1, failures = latency.failures + excluded.failures";
        self.run(sql, params![scope, now / DAY, name, bucket, !ok]).await?;
        self.run("DELETE FROM latency WHERE day <= ?", params![now / DAY - DAYS_KEPT]).await
    }

    /// Busiest first.
    pub async fn latencies(self, scopes: &[ScopeId], now: Millis) -> Result<Vec<Latency>> {
        let sql = format!(
            "SELECT name, bucket, sum(calls), sum(failures) FROM latency WHERE day > ? AND scope {IN_LIST}
             GROUP BY name, bucket ORDER BY name, bucket"
        );
        let rows: Vec<Bucket> = self.all(&sql, params![now / DAY - DAYS_KEPT, list(scopes)]).await?;
        let tool = |rows: &[Bucket]| Latency {
            name: rows[0].name.clone(),
            failures: rows.iter().map(|row| row.failures).sum(),
            buckets: rows.iter().map(|row| (row.bucket, row.calls)).collect(),
        };
        let mut tools: Vec<Latency> = rows.chunk_by(|a, b| a.name == b.name).map(tool).collect();
        sort_by_key(&mut tools, |tool| std::cmp::Reverse(tool.calls()));
        Ok(tools)
    }
}
