//! Searching memories and conversations.

use super::{Arguments, Context, Reply, context::given};
use crate::{
    Result,
    recall::{Hit, Query, block},
    store::{items::Item, memories::Tier, selection::Selection},
};
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::{Value, json};

pub fn summaries(hits: &[Hit]) -> Value {
    let summary = |hit: &Hit| json!({ "id": hit.item.id(), "content": hit.quote(), "score": hit.score, "origin": block::origin(&hit.item) });
    hits.iter().map(summary).collect()
}

#[derive(Clone, Copy, Deserialize, JsonSchema, PartialEq)]
#[serde(rename_all = "kebab-case")]
pub enum Lifetimes {
    Session,
    LongTerm,
    All,
}

impl Lifetimes {
    pub fn admit(wanted: Option<Self>, session_only: bool) -> bool {
        wanted.is_none_or(|wanted| wanted == Self::All || (wanted == Self::Session) == session_only)
    }
}

/// The project that a search or a list keeps to.
pub struct Within {
    pub slug: Option<String>,
    /// The model named it. The current project hides other projects, but not what belongs to none.
    pub named: bool,
}

impl Within {
    pub async fn of(context: &Context<'_>, project: &Option<String>) -> Result<Self> {
        let slug = context.read(async |view| context.project(view, project).await).await?;
        Ok(Self { slug, named: given(project).is_some() })
    }

    pub fn admits(&self, project: Option<&str>) -> bool {
        self.slug.as_deref().is_none_or(|slug| project.map_or(!self.named, |own| own.eq_ignore_ascii_case(slug)))
    }

    pub fn has(&self, item: &Item) -> bool {
        self.admits(item.memory().and_then(|memory| memory.project.as_deref()))
    }

    /// Its memories, if nothing else can be in it.
    pub fn selection(&self) -> Option<Selection<'_>> {
        self.named.then(|| Selection { project: self.slug.as_deref(), ..Selection::default() })
    }
}

/// Search saved memories and earlier conversations. Use it when the user refers to something that
/// is not in this conversation.
#[derive(Deserialize, JsonSchema)]
pub struct Recall {
    query: String,
    /// 5 by default.
    #[schemars(range(min = 1, max = 50))]
    limit: Option<usize>,
    /// The least score.
    #[schemars(range(min = 0, max = 1))]
    threshold: Option<f64>,
    project: Option<String>,
    tier: Option<Tier>,
    #[schemars(range(min = 0, max = 1))]
    min_importance: Option<f64>,
    /// Shorten each result.
    compress: Option<bool>,
    scope: Option<Lifetimes>,
}

/// Bytes of each result under `compress`.
const COMPRESSED: usize = 200;
/// The importance that a message counts as having.
const PLAIN: f64 = 0.5;

impl Recall {
    fn wants(&self, item: &Item) -> bool {
        let memory = item.memory();
        self.tier.is_none_or(|tier| memory.is_some_and(|memory| memory.tier.unwrap_or(Tier::Warm) == tier))
            && self.min_importance.is_none_or(|least| memory.map_or(PLAIN, |memory| memory.importance) >= least)
            && Lifetimes::admit(self.scope, memory.is_some_and(|memory| memory.session_only))
    }
}

impl Arguments for Recall {
    async fn run(self, context: &Context<'_>) -> Result<Reply> {
        let within = Within::of(context, &self.project).await?;
        let Self { tier, min_importance, .. } = self;
        let narrowed = (tier.is_some() || min_importance > Some(PLAIN)).then(Selection::default);
        let among = within.selection().or(narrowed).map(|among| Selection { tier, min_importance, ..among });
        let wanted = |item: &Item| within.has(item) && self.wants(item);
        let query = Query { filter: &wanted, among, ..context.query(&self.query, self.limit.unwrap_or(5))? };
        let mut hits = context.search(query, self.threshold).await?;
        for hit in hits.iter_mut().filter(|_| self.compress == Some(true)) {
            hit.shorten(COMPRESSED);
        }
        let text = if hits.is_empty() { "No memory matches.".to_owned() } else { context.listing(&hits) };
        Ok((text, json!({ "count": hits.len(), "memories": summaries(&hits) })))
    }
}
