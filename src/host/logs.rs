//! The ring behind `/memory-logs`. Lines hold counts, times and errors, never what was said.

use crate::{
    ports::{Level, Millis},
    time,
};
use jiff::tz::TimeZone;
use std::collections::VecDeque;

pub struct Logs {
    lines: VecDeque<(Millis, Level, String)>,
    capacity: usize,
}

impl Logs {
    pub fn new(capacity: usize) -> Self {
        Self { lines: VecDeque::new(), capacity }
    }

    pub fn push(&mut self, at: Millis, level: Level, line: String) {
        if self.lines.len() == self.capacity {
            self.lines.pop_front();
        }
        self.lines.push_back((at, level, line));
    }

    pub fn last_warning(&self) -> Option<(Millis, String)> {
        self.lines.iter().rfind(|(_, level, _)| *level == Level::Warn).map(|(at, _, line)| (*at, line.clone()))
    }

    /// The latest `count` lines, oldest first.
    pub fn latest(&self, count: usize, warnings_only: bool, zone: &TimeZone) -> Vec<String> {
        let wanted: Vec<_> =
            self.lines.iter().filter(|(_, level, _)| !warnings_only || *level == Level::Warn).collect();
        let line = |(at, level, line): &&(Millis, Level, String)| {
            format!(
                "{} {}{line}",
                time::zoned(*at, zone).strftime("%H:%M:%S"),
                if *level == Level::Warn { "⚠ " } else { "" }
            )
        };
        wanted[wanted.len().saturating_sub(count)..].iter().map(line).collect()
    }
}
