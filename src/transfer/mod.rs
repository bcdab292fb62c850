//! Moving memory in and out as files.

mod options;
mod report;

use crate::{Engine, Error, Result};
pub use options::{Export, Import, Target};
pub use report::{ExportReport, ImportReport};

impl Engine {
    pub(crate) async fn import(&self, _options: Import) -> Result<ImportReport> {
        Err(Error::internal("import is not built yet"))
    }

    pub(crate) async fn export(&self, _options: Export) -> Result<ExportReport> {
        Err(Error::internal("export is not built yet"))
    }
}
