//! `memoryrelay.logs` and `memoryrelay.metrics`.

use crate::{
    front::slash::{GateView, activity::log_line},
    model::time,
    status::{
        logs::Line,
        metrics::{Metrics, Row, Table},
    },
};
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::{Value, json};

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Logs {
    /// 20 by default.
    #[schemars(range(min = 0))]
    limit: Option<usize>,
    /// Only this tool's.
    tool: Option<String>,
    /// Only failures.
    errors_only: Option<bool>,
}

fn entry(line: &Line) -> Value {
    json!({
        "timestamp": time::iso(line.at),
        "status": if line.is_failure() { "error" } else { "success" },
        "message": line.text,
        "tool": line.call.as_ref().map(|call| &call.tool),
        "duration": line.call.as_ref().map(|call| call.ms),
    })
}

pub fn logs(gate: GateView, Logs { limit, tool, errors_only }: Logs) -> Value {
    let lines = gate.logs.latest(limit.unwrap_or(20), |line| {
        (errors_only != Some(true) || line.is_failure())
            && (tool.is_none() || line.call.as_ref().map(|call| &call.tool) == tool.as_ref())
    });
    let formatted: Vec<String> = lines.iter().map(|line| log_line(line, &gate.settings.zone)).collect();
    let logs: Value = lines.iter().map(|line| entry(line)).collect();
    json!({ "logs": logs, "formatted": formatted.join("\n"), "count": lines.len() })
}

fn by_name(table: &Table) -> Value {
    let figures = |Row { counts, p95_ms, .. }: &Row| {
        json!({
            "calls": counts.calls,
            "successes": counts.successes(),
            "failures": counts.failures,
            "successRate": counts.success_rate(),
            "avgDuration": counts.mean_ms(),
            "p95Duration": p95_ms,
        })
    };
    table.rows().iter().map(|row| (row.name, figures(row))).collect()
}

pub fn metrics(metrics: &Metrics) -> Value {
    let all = metrics.tools().total();
    let summary = json!({
        "total": all.calls,
        "successful": all.successes(),
        "failed": all.failures,
        "successRate": all.success_rate(),
        "avgDuration": all.mean_ms(),
    });
    json!({ "summary": summary, "toolMetrics": by_name(metrics.tools()), "hookMetrics": by_name(metrics.hooks()) })
}
