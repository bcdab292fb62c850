//! The fields of recorded decisions and patterns.

use crate::model::row::word_enum;
use serde::{Deserialize, Serialize};

word_enum! {
    DecisionStatus { Active = "active", Superseded = "superseded", Reverted = "reverted", Experimental = "experimental" }
}

word_enum! { Reach { Global = "global", Project = "project" } }

#[derive(Clone, Debug, Default, Deserialize, Serialize)]
pub struct Decision {
    pub title: String,
    pub rationale: String,
    pub alternatives: Option<String>,
    pub tags: Vec<String>,
    pub experimental: bool,
}

#[derive(Clone, Debug, Deserialize, Serialize)]
pub struct Pattern {
    pub title: String,
    pub description: String,
    pub example_code: Option<String>,
    pub tags: Vec<String>,
    /// Whether other projects than its own are offered it.
    pub reach: Reach,
}

#[derive(Clone, Debug, Deserialize, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Detail {
    Decision(Decision),
    Pattern(Pattern),
}

fn sentence(title: &str, body: &str) -> String {
    let stop = if title.ends_with(['.', '!', '?', ':', '。']) { "" } else { "." };
    format!("{title}{stop} {body}").trim_end().to_owned()
}

impl Detail {
    /// What is searched and quoted.
    pub fn text(&self) -> String {
        match self {
            Self::Decision(Decision { title, rationale, alternatives, .. }) => {
                let others = alternatives.as_ref().map(|others| format!("\nNot chosen: {others}"));
                sentence(title, rationale) + &others.unwrap_or_default()
            }
            Self::Pattern(Pattern { title, description, .. }) => sentence(title, description),
        }
    }

    pub fn title(&self) -> &str {
        let (Self::Decision(Decision { title, .. }) | Self::Pattern(Pattern { title, .. })) = self;
        title
    }

    pub fn set_body(&mut self, text: String) {
        match self {
            Self::Decision(decision) => decision.rationale = text,
            Self::Pattern(pattern) => pattern.description = text,
        }
    }
}
