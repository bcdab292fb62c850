//! The ring behind `/memory-logs`. Lines hold counts, times and errors, never what was said.

use crate::{
    ports::{Level, Millis},
    time,
};
use jiff::tz::TimeZone;
use serde_json::{Value, json};
use std::collections::VecDeque;

pub struct Line {
    pub at: Millis,
    pub level: Level,
    pub text: String,
    /// The call of one of our tools that it reports.
    pub call: Option<ToolCall>,
}

pub struct ToolCall {
    pub tool: String,
    pub ms: f64,
    pub ok: bool,
}

impl Line {
    pub fn is_failure(&self) -> bool {
        self.level == Level::Warn || self.call.as_ref().is_some_and(|call| !call.ok)
    }

    pub fn shown(&self, zone: &TimeZone) -> String {
        let mark = if self.level == Level::Warn { "⚠ " } else { "" };
        format!("{} {mark}{}", time::zoned(self.at, zone).strftime("%H:%M:%S"), self.text)
    }

    pub fn to_json(&self) -> Value {
        json!({
            "timestamp": time::iso(self.at),
            "status": if self.is_failure() { "error" } else { "success" },
            "message": self.text,
            "tool": self.call.as_ref().map(|call| &call.tool),
            "duration": self.call.as_ref().map(|call| call.ms),
        })
    }
}

pub struct Logs {
    lines: VecDeque<Line>,
    capacity: usize,
}

impl Logs {
    pub fn new(capacity: usize) -> Self {
        Self { lines: VecDeque::new(), capacity }
    }

    pub fn push(&mut self, line: Line) {
        if self.lines.len() == self.capacity {
            self.lines.pop_front();
        }
        self.lines.push_back(line);
    }

    pub fn last_warning(&self) -> Option<(Millis, String)> {
        self.lines.iter().rfind(|line| line.level == Level::Warn).map(|line| (line.at, line.text.clone()))
    }

    /// The latest `count` lines that are `wanted`, oldest first.
    pub fn latest(&self, count: usize, wanted: impl Fn(&Line) -> bool) -> Vec<&Line> {
        let mut lines: Vec<&Line> = self.lines.iter().rev().filter(|line| wanted(line)).take(count).collect();
        lines.reverse();
        lines
    }
}
