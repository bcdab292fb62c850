//! What an export did.

use super::options::Target;
use language::text::{count, one_line};
use serde::Serialize;

#[derive(Serialize)]
pub struct ExportReport {
    /// `None` if it went to standard output, where the report then must not go.
    pub file: Option<String>,
    pub format: Target,
    pub scopes: usize,
    pub memories: usize,
    pub messages: usize,
    pub bytes: u64,
}

impl ExportReport {
    pub fn lines(&self) -> Vec<String> {
        let Some(file) = &self.file else { return Vec::new() };
        let (memories, scopes) = (count(self.memories, "memory", "memories"), count(self.scopes, "scope", "scopes"));
        let messages = if self.messages > 0 {
            format!(" and {}", count(self.messages, "message", "messages"))
        } else {
            String::new()
        };
        vec![format!("Exported {memories}{messages} of {scopes} to {}", one_line(file))]
    }
}
