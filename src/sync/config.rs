//! The config keys under `sync`.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use smart_default::SmartDefault;

#[derive(Clone, Debug, Deserialize, JsonSchema, Serialize, SmartDefault)]
#[serde(default, rename_all = "camelCase")]
pub struct Config {
    /// Minutes between looks at what other clients wrote.
    #[default(5.0)]
    #[schemars(range(min = 1, max = 1440))]
    pub interval_minutes: f64,
}
