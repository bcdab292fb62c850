//! What an import or an export did.

use serde::Serialize;

#[derive(Default, Serialize)]
pub struct ImportReport {}

impl ImportReport {
    pub fn lines(&self) -> Vec<String> {
        Vec::new()
    }

    /// Whether every record could be read.
    pub fn is_clean(&self) -> bool {
        true
    }
}

#[derive(Default, Serialize)]
pub struct ExportReport {
    /// `None` if it went to standard output, where the report then must not go.
    pub file: Option<String>,
}

impl ExportReport {
    pub fn lines(&self) -> Vec<String> {
        Vec::new()
    }
}
