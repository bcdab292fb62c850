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
    /// The most requests to the service in any minute.
    #[default(20)]
    #[schemars(range(min = 1, max = 1_000_000))]
    pub requests_per_minute: usize,
    /// The most requests to the service in any 24 hours.
    #[default(1000)]
    #[schemars(range(min = 1, max = 100_000_000))]
    pub requests_per_day: usize,
    /// The agent here whose owner gets what other clients wrote.
    #[default("main")]
    pub agent: String,
}
