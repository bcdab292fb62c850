//! The latest log lines. They hold counts, times and errors, never what was said.

use crate::model::ports::{Level, Millis};
use serde::{Deserialize, Serialize};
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
}

#[derive(Deserialize, Serialize)]
pub(super) struct Warning {
    pub at: Millis,
    pub text: String,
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

    pub(super) fn last_warning(&self) -> Option<Warning> {
        self.lines
            .iter()
            .rfind(|line| line.level == Level::Warn)
            .map(|line| Warning { at: line.at, text: line.text.clone() })
    }

    /// The latest `count` lines that are `wanted`, oldest first.
    pub fn latest(&self, count: usize, wanted: impl Fn(&Line) -> bool) -> Vec<&Line> {
        let mut lines: Vec<&Line> = self.lines.iter().rev().filter(|line| wanted(line)).take(count).collect();
        lines.reverse();
        lines
    }
}
