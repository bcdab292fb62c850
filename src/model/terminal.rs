//! What the command line shows while long work is under way.

use super::ports::Console;
use crate::Result;
use std::cell::RefCell;

const WIDTH: usize = 24;
/// Back to the start of the line, and clear it.
const WIPE: &str = "\r\x1b[2K";

pub struct Terminal {
    console: Box<dyn Console>,
    /// The bar on the screen.
    drawn: RefCell<String>,
}

impl Terminal {
    pub fn new(console: Box<dyn Console>) -> Self {
        Self { console, drawn: RefCell::default() }
    }

    pub async fn print(&self, text: &str) -> Result<()> {
        self.console.print(text).await
    }

    /// Cheap to call often: it draws only a bar that has changed. `label` must be our own words.
    pub fn progress(&self, label: &str, done: u64, total: u64) {
        let percent = (100 * done).checked_div(total).unwrap_or(100).min(100) as usize;
        let filled = percent * WIDTH / 100;
        self.show(format!("{label} [{}{}] {percent}%", "#".repeat(filled), "-".repeat(WIDTH - filled)));
    }

    pub fn clear(&self) {
        self.show(String::new());
    }

    fn show(&self, line: String) {
        if *self.drawn.borrow() != line {
            self.console.draw(&format!("{WIPE}{line}"));
            self.drawn.replace(line);
        }
    }
}
