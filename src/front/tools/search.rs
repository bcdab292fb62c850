//! Searching memories and conversations.

use super::{Arguments, Context, Reply, given};
use crate::{
    Error, Result,
    memory::{
        catalog::filter::{Filter, MemoryFilter},
        recall::{Hit, Narrowing, Query, Sort, block},
    },
    model::{
        limits,
        records::{item::Item, memory::Tier, message::Role, selection::Selection},
    },
};
use language::claim::Kind;
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::{Value, json};

pub fn summaries(hits: &[Hit]) -> Value {
    let summary = |hit: &Hit| {
        let (id, origin) = (hit.item.id(), block::origin(&hit.item));
        json!({ "id": id, "content": hit.quote(), "score": hit.score, "origin": origin })
    };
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
    /// `None` for both kinds.
    pub fn session_only(self) -> Option<bool> {
        (self != Self::All).then_some(self == Self::Session)
    }
}

/// Search saved memories and earlier conversations. Use it when the user refers to something that
/// is not in this conversation, or when the notes before the prompt say that there is more.
#[derive(Deserialize, JsonSchema)]
pub struct Recall {
    /// Empty with `around`, or to list the newest of a `period`, `person` or `kind`.
    query: String,
    /// Such as "last week", "March 2026" or "2026-03-02 to 2026-03-08".
    period: Option<String>,
    /// Only what this person said, or what names them.
    person: Option<String>,
    /// `user` or `assistant` for messages, or a kind of memory such as `preference`, `event` or `decision`.
    kind: Option<String>,
    /// The id of an entry. Gives the conversation around it, in place of a search.
    around: Option<String>,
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

fn sort(kind: &str) -> Result<Sort> {
    let word = kind.to_lowercase();
    let sort = Role::from_word(&word).map(Sort::Said).or(Kind::from_word(&word).map(Sort::Memory));
    let kinds = || Vec::from_iter(Kind::ALL.iter().map(|kind| kind.word())).join(", ");
    sort.ok_or_else(|| Error::input(format!("`kind` must be user, assistant, or one of {}", kinds())))
}

/// Both of a search's filters.
struct Both<'a>(MemoryFilter, &'a Narrowing);

impl Filter for Both<'_> {
    fn admits(&self, item: &Item) -> bool {
        self.0.admits(item) && self.1.admits(item)
    }

    fn among(&self) -> Option<Selection<'_>> {
        self.1.among(self.0.among())
    }
}

impl Recall {
    async fn search(&self, context: &Context<'_>, limit: usize) -> Result<Vec<Hit>> {
        let (recall, sort) = (context.engine.recall(), given(&self.kind).map(sort).transpose()?);
        let person = given(&self.person).map(|name| limits::NAME.check(name.len()).map(|()| name)).transpose()?;
        let period = given(&self.period).map(|text| limits::NAME.check(text.len()).map(|()| text)).transpose()?;
        let narrowing = recall.narrowing(context.asker.access, period, person, sort).await?;
        let filter = MemoryFilter {
            project: context.catalog().project_filter(&context.asker, given(&self.project)).await?,
            tier: self.tier,
            min_importance: self.min_importance,
            session_only: self.scope.and_then(Lifetimes::session_only),
        };
        let (filter, words) = (Both(filter, &narrowing), narrowing.words(&self.query));
        let query = Query { during: narrowing.during(), ..context.query(&words, limit)? };
        if narrowing.is_empty() {
            return context.search(query, &filter, self.threshold).await;
        }
        let mut hits = Vec::new();
        if self.query.trim().is_empty() {
            hits =
                recall.newest(&Query { filter: &|item| filter.admits(item), among: filter.among(), ..query }).await?;
        }
        // A person may not have come up lately. And what is asked for this narrowly needs no least score.
        if hits.len() < limit && !words.is_empty() {
            let mut found = context.search(query, &filter, self.threshold.or(Some(0.0))).await?;
            found.retain(|hit| hits.iter().all(|own| own.item.id() != hit.item.id()));
            hits.extend(found.into_iter().take(limit - hits.len()));
        }
        Ok(hits)
    }

    pub async fn find(&self, context: &Context<'_>) -> Result<Vec<Hit>> {
        let limit = self.limit.unwrap_or(5);
        let mut hits = match given(&self.around) {
            Some(id) => context.engine.recall().around(context.asker.access, id, limit).await?,
            None => self.search(context, limit).await?,
        };
        if self.compress == Some(true) {
            hits.iter_mut().for_each(|hit| hit.shorten(COMPRESSED));
        }
        Ok(hits)
    }
}

impl Arguments for Recall {
    async fn run(self, context: &Context<'_>) -> Result<Reply> {
        let hits = self.find(context).await?;
        let text = if hits.is_empty() { "No memory matches.".to_owned() } else { context.listing(&hits) };
        Ok(Reply::new(text, json!({ "count": hits.len(), "memories": summaries(&hits) })))
    }
}
