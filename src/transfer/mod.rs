//! Moving memory in and out as files.

mod options;
mod own;
mod paths;
mod read;
mod report;
mod run;
mod write;

pub use options::{Export, Import, Target};
pub use report::{ExportReport, ImportReport};
