//! Counts and latencies of tool calls and of our own hooks, in bounded memory.

use crate::{Engine, engine::CHATS, ports::Level, store::latency::Timing, text};
use lru::LruCache;
use serde_json::{Value, json};
use std::collections::{BTreeMap, VecDeque};

/// The p95 is over this many of the latest calls.
const WINDOW: usize = 200;
/// Further names share one row.
const NAMES: usize = 200;
/// More rows would not fit in a chat message.
const SHOWN: usize = 25;
/// The host's tool that calls another by name. Its hooks fire around the other's.
const WRAPPER: &str = "tool_call";

#[derive(Default)]
struct Series {
    calls: u64,
    failures: u64,
    total_ms: f64,
    latest: VecDeque<f64>,
}

impl Series {
    fn mean(&self) -> f64 {
        self.total_ms / self.calls.max(1) as f64
    }

    fn success_rate(&self) -> u64 {
        (100 * (self.calls - self.failures)).checked_div(self.calls).unwrap_or(100)
    }

    fn p95(&self) -> f64 {
        let mut latest: Vec<f64> = self.latest.iter().copied().collect();
        latest.sort_by(f64::total_cmp);
        latest[(latest.len() * 95).div_ceil(100) - 1]
    }
}

#[derive(Default)]
pub struct Table(BTreeMap<String, Series>);

impl Table {
    /// Gives the call under the name that it is counted by.
    pub fn record(&mut self, name: &str, ms: f64, ok: bool) -> Timing {
        let name = text::clip(&text::one_line(name), 64);
        let name = if self.0.len() < NAMES || self.0.contains_key(&name) { name } else { "(others)".to_owned() };
        let series = self.0.entry(name.clone()).or_default();
        series.calls += 1;
        series.failures += u64::from(!ok);
        series.total_ms += ms.max(0.0);
        if series.latest.len() == WINDOW {
            series.latest.pop_front();
        }
        series.latest.push_back(ms.max(0.0));
        Timing { name, ms, ok }
    }

    pub fn summary(&self) -> Value {
        let mut all = Series::default();
        for series in self.0.values() {
            all.calls += series.calls;
            all.failures += series.failures;
            all.total_ms += series.total_ms;
        }
        json!({
            "total": all.calls,
            "successful": all.calls - all.failures,
            "failed": all.failures,
            "successRate": all.success_rate(),
            "avgDuration": all.mean(),
        })
    }

    pub fn to_json(&self) -> Value {
        let row = |series: &Series| {
            json!({
                "calls": series.calls,
                "successes": series.calls - series.failures,
                "failures": series.failures,
                "successRate": series.success_rate(),
                "avgDuration": series.mean(),
                "p95Duration": series.p95(),
            })
        };
        self.0.iter().map(|(name, series)| (name.clone(), row(series))).collect()
    }

    /// A line a name, busiest first.
    pub fn lines(&self) -> Vec<String> {
        let mut rows: Vec<_> = self.0.iter().collect();
        rows.sort_by_key(|(_, series)| std::cmp::Reverse(series.calls));
        let line = |(name, series): (&String, &Series)| {
            let (ok, mean, p95) = (series.success_rate(), series.mean(), series.p95());
            let calls = text::count(series.calls, "call", "calls");
            format!("• {name}: {calls}, {ok}% ok, mean {mean:.0} ms, p95 {p95:.0} ms")
        };
        let more = (rows.len() > SHOWN).then(|| format!("and {} more", rows.len() - SHOWN));
        rows.into_iter().take(SHOWN).map(line).chain(more).collect()
    }
}

#[derive(Default)]
struct Running {
    since: Option<f64>,
    /// A wrapper whose inner call was seen.
    wraps: bool,
}

pub struct Metrics {
    pub tools: Table,
    pub hooks: Table,
    running: LruCache<String, Running>,
}

impl Metrics {
    pub fn new() -> Self {
        Self { tools: Table::default(), hooks: Table::default(), running: LruCache::new(CHATS) }
    }

    /// An inner call's id is `<kind>:<wrapper's id>:<tool>:<number>`.
    fn note_wrapper(&mut self, call: &str) {
        let inner = call.split_once(':').and_then(|(_, rest)| rest.rsplitn(3, ':').nth(2));
        if let Some(wrapper) = inner {
            self.running.get_or_insert_mut(wrapper.to_owned(), Running::default).wraps = true;
        }
    }

    pub fn tool_started(&mut self, call: &str, now: f64) {
        self.note_wrapper(call);
        self.running.get_or_insert_mut(call.to_owned(), Running::default).since = Some(now);
    }

    pub fn tool_ended(&mut self, tool: &str, call: &str, ms: Option<f64>, ok: bool, now: f64) -> Option<Timing> {
        self.note_wrapper(call);
        let running = self.running.pop(call).unwrap_or_default();
        // A wrapper counts only when it failed before it reached a tool.
        let ms = ms.or(running.since.map(|since| now - since)).unwrap_or_default();
        (tool != WRAPPER || !(ok || running.wraps)).then(|| self.tools.record(tool, ms, ok))
    }
}

impl Engine {
    /// Keeps a call's time for the web page, which may run in another process. Nobody waits for this.
    pub(super) async fn keep_timing(&self, timing: &Timing) {
        if let Err(error) = self.store.note(async |db| db.add_timing(timing, self.now()).await).await {
            self.log.write(Level::Info, &format!("a tool's latency was not kept: {error}"));
        }
    }
}
