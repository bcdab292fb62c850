//! `/memory-logs` and `/memory-metrics`.

use super::section;
use crate::{
    model::{ports::Level, time},
    status::{
        logs::{Line, Logs},
        metrics::{Metrics, Row, Table},
    },
};
use jiff::tz::TimeZone;
use language::text;

/// More rows would not fit in a chat message.
const SHOWN: usize = 25;

pub fn log_line(line: &Line, zone: &TimeZone) -> String {
    let mark = if line.level == Level::Warn { "⚠ " } else { "" };
    format!("{} {mark}{}", time::zoned(line.at, zone).strftime("%H:%M:%S"), line.text)
}

pub fn logs(logs: &Logs, limit: usize, errors_only: bool, zone: &TimeZone) -> Vec<String> {
    let lines = logs.latest(limit, |line| !errors_only || line.level == Level::Warn);
    section("Keepsake log", lines.iter().map(|line| log_line(line, zone)).collect(), "Nothing yet.")
}

/// A line for each name, busiest first.
fn table(title: &str, table: &Table) -> Vec<String> {
    let mut rows = table.rows();
    rows.sort_unstable_by_key(|row| (std::cmp::Reverse(row.counts.calls), row.name));
    let line = |Row { name, counts, p95_ms }: &Row| {
        let (calls, ok) = (text::count(counts.calls, "call", "calls"), counts.success_rate());
        format!("• {name}: {calls}, {ok}% ok, mean {:.0} ms, p95 {p95_ms:.0} ms", counts.mean_ms())
    };
    let more = (rows.len() > SHOWN).then(|| format!("and {} more", rows.len() - SHOWN));
    section(title, rows.iter().take(SHOWN).map(line).chain(more).collect(), "No calls yet.")
}

pub fn metrics(metrics: &Metrics) -> Vec<String> {
    [table("Tools", metrics.tools()), table("\nKeepsake's hooks", metrics.hooks())].concat()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn tools_are_listed_by_calls_and_then_by_name() {
        let mut recorded = Metrics::new();
        for (name, ms, ok) in [("b", 4.0, true), ("c", 10.0, true), ("a", -1.0, true), ("c", 30.0, false)] {
            recorded.record_tool(name, ms, ok);
        }
        let expected = [
            "Tools",
            "• c: 2 calls, 50% ok, mean 20 ms, p95 30 ms",
            "• a: 1 call, 100% ok, mean 0 ms, p95 0 ms",
            "• b: 1 call, 100% ok, mean 4 ms, p95 4 ms",
            "\nKeepsake's hooks",
            "No calls yet.",
        ];
        assert_eq!(metrics(&recorded), expected);
    }
}
