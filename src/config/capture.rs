//! The keys that say what is captured.

use super::whole;
use schemars::JsonSchema;
use screen::Rules;
use serde::{Deserialize, Serialize};
use smart_default::SmartDefault;

#[derive(Clone, Debug, Deserialize, JsonSchema, Serialize, SmartDefault)]
#[serde(default, rename_all = "camelCase")]
pub struct Capture {
    /// Whether turns are stored. Tools can store memories either way.
    #[default(true)]
    pub enabled: bool,
    /// How readily what is said becomes a fact. `off` switches capture off.
    pub tier: Tier,
    /// Ask the user about the first this many facts that are captured, in each memory.
    #[serde(deserialize_with = "whole")]
    #[schemars(range(min = 0), extend("type" = "number"))]
    pub confirm_first: i64,
    pub categories: Categories,
    /// Your own case-insensitive regular expressions; what they match becomes `[REDACTED]`.
    #[schemars(with = "Vec<String>")]
    pub blocklist: Rules,
}

#[derive(Clone, Copy, Debug, Default, Deserialize, Eq, JsonSchema, PartialEq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Tier {
    Off,
    Conservative,
    #[default]
    Smart,
    Aggressive,
}

#[derive(Clone, Debug, Deserialize, JsonSchema, Serialize, SmartDefault)]
#[serde(default)]
pub struct Categories {
    /// Capture sentences that held a secret. The secret itself is never kept.
    #[default(true)]
    pub credentials: bool,
    /// Capture likes, opinions and preferred styles.
    #[default(true)]
    pub preferences: bool,
    /// Capture what is said of software, servers and projects.
    #[default(true)]
    pub technical: bool,
    /// Capture who someone is: name, home, work, family, health, money and contact details.
    #[default(true)]
    pub personal: bool,
}

impl Categories {
    /// The names of those that are off.
    pub fn off(&self) -> Vec<&'static str> {
        let all = [
            ("credentials", self.credentials),
            ("preferences", self.preferences),
            ("technical", self.technical),
            ("personal", self.personal),
        ];
        all.into_iter().filter(|(_, on)| !on).map(|(name, _)| name).collect()
    }
}

#[derive(Clone, Debug, Default, Deserialize, JsonSchema, Serialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Saliency {
    /// Do not capture messages with fewer characters than this. A Chinese, Japanese or Korean one counts as four.
    #[schemars(range(min = 0))]
    pub min_content_length: f64,
    /// Do not capture messages that match one of these case-insensitive regular expressions.
    pub noise_patterns: Vec<String>,
}

#[derive(Clone, Debug, Default, Deserialize, JsonSchema, Serialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Namespace {
    /// With `inherit` a subagent reads its requester's memory, with `isolate` none. `skip` also leaves its outcome unnoted.
    pub subagent_policy: SubagentPolicy,
}

#[derive(Clone, Copy, Debug, Default, Deserialize, Eq, JsonSchema, PartialEq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum SubagentPolicy {
    #[default]
    Inherit,
    Isolate,
    Skip,
}
