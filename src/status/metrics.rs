//! Counts and latencies of tool calls and of our own hooks, in bounded memory.

use crate::model::{limits::CHATS, records::latency::Timing};
use language::text;
use lru::LruCache;
use std::collections::{BTreeMap, VecDeque};

/// The p95 is over this many of the latest calls.
const WINDOW: usize = 200;
/// Further names share one row.
const NAMES: usize = 200;
/// The host's tool that calls another by name. Its hooks fire around the other's.
const WRAPPER: &str = "tool_call";

#[derive(Clone, Copy, Default)]
pub struct Counts {
    pub calls: u64,
    pub failures: u64,
    total_ms: f64,
}

impl Counts {
    pub fn successes(&self) -> u64 {
        self.calls - self.failures
    }

    pub fn mean_ms(&self) -> f64 {
        self.total_ms / self.calls.max(1) as f64
    }

    /// In percent.
    pub fn success_rate(&self) -> u64 {
        (100 * self.successes()).checked_div(self.calls).unwrap_or(100)
    }
}

pub struct Row<'a> {
    pub name: &'a str,
    pub counts: Counts,
    pub p95_ms: f64,
}

#[derive(Default)]
struct Series {
    counts: Counts,
    latest: VecDeque<f64>,
}

impl Series {
    fn p95(&self) -> f64 {
        let mut latest: Vec<f64> = self.latest.iter().copied().collect();
        latest.sort_unstable_by(f64::total_cmp);
        latest[(latest.len() * 95).div_ceil(100) - 1]
    }
}

#[derive(Default)]
pub struct Table(BTreeMap<String, Series>);

impl Table {
    /// Gives the call under the name that it is counted by.
    fn record(&mut self, name: &str, ms: f64, ok: bool) -> Timing {
        let name = text::clip(&text::one_line(name), 64);
        let name = if self.0.len() < NAMES || self.0.contains_key(&name) { name } else { "(others)".to_owned() };
        let series = self.0.entry(name.clone()).or_default();
        series.counts.calls += 1;
        series.counts.failures += u64::from(!ok);
        series.counts.total_ms += ms.max(0.0);
        if series.latest.len() == WINDOW {
            series.latest.pop_front();
        }
        series.latest.push_back(ms.max(0.0));
        Timing { name, ms, ok }
    }

    pub fn total(&self) -> Counts {
        self.0.values().fold(Counts::default(), |sum, Series { counts, .. }| Counts {
            calls: sum.calls + counts.calls,
            failures: sum.failures + counts.failures,
            total_ms: sum.total_ms + counts.total_ms,
        })
    }

    /// In the order of their names.
    pub fn rows(&self) -> Vec<Row<'_>> {
        self.0.iter().map(|(name, series)| Row { name, counts: series.counts, p95_ms: series.p95() }).collect()
    }
}

#[derive(Default)]
struct Running {
    since: Option<f64>,
    /// A wrapper whose inner call was seen.
    wraps: bool,
}

pub struct Metrics {
    tools: Table,
    hooks: Table,
    running: LruCache<String, Running>,
}

impl Metrics {
    pub fn new() -> Self {
        Self { tools: Table::default(), hooks: Table::default(), running: LruCache::new(CHATS) }
    }

    pub fn tools(&self) -> &Table {
        &self.tools
    }

    pub fn hooks(&self) -> &Table {
        &self.hooks
    }

    pub fn record_hook(&mut self, name: &str, ms: f64, ok: bool) {
        self.hooks.record(name, ms, ok);
    }

    /// For a call that the host's tool hooks do not see.
    pub fn record_tool(&mut self, name: &str, ms: f64, ok: bool) -> Timing {
        self.tools.record(name, ms, ok)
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
