//! Listing, inspecting and changing memories.

use super::{Arguments, Context, LISTED, Labels, Reply, printed, search::Lifetimes, shapes};
use crate::{
    Result,
    memory::{
        catalog::{
            Asker,
            entry::{Entry, joined, times},
            listed::Page,
            notes::Inspection,
        },
        corrections::{Corrected, Offer},
        recall::{Hit, block},
    },
    model::{
        id::Id,
        records::memory::{Memory, Span, Tier},
        time,
    },
};
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::{Value, json};

/// Of each memory in a list.
const PREVIEW_CHARS: usize = 120;
/// How many other memories an update points to.
const OFFERED: usize = 5;

/// List saved memories, newest first.
#[derive(Deserialize, JsonSchema)]
pub struct List {
    /// 20 by default.
    #[schemars(range(min = 1, max = 100))]
    limit: Option<usize>,
    #[serde(default)]
    offset: usize,
    scope: Option<Lifetimes>,
}

fn listed(page: &Page<Entry>, context: &Context) -> Reply {
    let line = |Entry { item, .. }: &Entry| {
        let end = item.text().char_indices().nth(PREVIEW_CHARS).map_or(item.text().len(), |(end, _)| end);
        block::entry(&Hit::given(item.clone(), 0..end, ""), &context.engine.settings().zone)
    };
    let (count, total, more) = (page.entries.len(), page.total, page.has_more());
    let next = more.then(|| format!("\n{total} in all; for more, pass offset {}.", page.offset + count));
    let text = match count {
        0 => "No memories.".to_owned(),
        _ => block::wrap(page.entries.iter().map(line)) + &next.unwrap_or_default(),
    };
    let memories = shapes::memories(&page.entries, &context.asker);
    Reply::new(text, json!({ "count": count, "memories": memories, "total_count": total, "has_more": more }))
}

impl Arguments for List {
    async fn run(self, context: &Context<'_>) -> Result<Reply> {
        let (session_only, limit) = (self.scope.and_then(Lifetimes::session_only), self.limit.unwrap_or(LISTED));
        Ok(listed(&context.catalog().notes(&context.asker, session_only, limit, self.offset).await?, context))
    }
}

/// Show one memory in full, with its history and the messages that it came from.
#[derive(Deserialize, JsonSchema)]
pub struct Inspect {
    id: String,
}

fn version(memory: &Memory) -> Value {
    let span = |&Span { from, to }: &Span| json!({ "from": time::iso(from), "to": to.map(time::iso) });
    json!({
        "id": Id::Memory(memory.id),
        "content": memory.text,
        "status": memory.status,
        "updated_at": time::iso(memory.last_seen),
        "validity": memory.validity.0.iter().map(span).collect::<Value>(),
    })
}

fn inspected(Inspection { entry, record, history }: Inspection, asker: &Asker) -> Reply {
    let mut memory = shapes::memory(&entry, asker);
    if let Some(record) = record {
        memory = joined(memory, shapes::record(&record, asker));
    }
    let sources = history.sources.into_iter().map(|(message, quote)| {
        let (id, time) = (Id::Message(message.id), time::iso(message.said_at));
        json!({ "id": id, "source": message.source, "quote": quote, "time": time })
    });
    let versions: Value = history.versions.iter().map(version).collect();
    let past = json!({ "history": versions, "sources": sources.collect::<Value>() });
    Reply::new(printed(&joined(memory.clone(), past.clone())), joined(json!({ "memory": memory }), past))
}

impl Arguments for Inspect {
    async fn run(self, context: &Context<'_>) -> Result<Reply> {
        Ok(inspected(context.catalog().inspect(&context.asker, &self.id).await?, &context.asker))
    }
}

/// Correct a memory. It keeps its id, and the old wording becomes history.
#[derive(Deserialize, JsonSchema)]
pub struct Update {
    id: String,
    content: String,
    /// Replaces its labels.
    metadata: Option<Labels>,
    /// ISO 8601: when it stops being true.
    #[serde(rename = "expiresAt")]
    expires_at: Option<String>,
}

impl Arguments for Update {
    async fn run(self, context: &Context<'_>) -> Result<Reply> {
        context.refuse_if_ordered(|asker| asker.quotes_foreign(&self.content))?;
        let (metadata, end) = (self.metadata.as_ref().map(|labels| &labels.0), context.end(&self.expires_at)?);
        let Corrected { memory, offers, .. } =
            context.catalog().revise(&context.asker, &self.id, &self.content, metadata, end).await?;
        let line = |Offer { memory, .. }: Offer| {
            let mut hit = Hit::whole(memory, "");
            hit.shorten(PREVIEW_CHARS);
            block::entry(&hit, &context.engine.settings().zone)
        };
        let (id, others) = (Id::Memory(memory.id), Vec::from_iter(offers.into_iter().take(OFFERED).map(line)));
        let text = match others.is_empty() {
            true => format!("Updated {id}."),
            false => format!(
                "Updated {id}. These still have the old words; update any that are wrong too.\n{}",
                block::wrap(others)
            ),
        };
        Ok(Reply::new(text, json!({ "id": id, "updated": true })))
    }
}

/// Set how much a memory matters, which counts in its rank.
#[derive(Deserialize, JsonSchema)]
pub struct Promote {
    memory_id: String,
    #[schemars(range(min = 0, max = 1))]
    importance: f64,
    /// By default `hot` from an importance of 0.8.
    tier: Option<Tier>,
}

impl Arguments for Promote {
    async fn run(self, context: &Context<'_>) -> Result<Reply> {
        let entry = context.catalog().promote(&context.asker, &self.memory_id, self.importance, self.tier).await?;
        let tier = entry.item.memory().and_then(|memory| memory.tier).unwrap_or(Tier::Warm).word();
        let text = format!("{} now has importance {} and tier {tier}.", entry.item.id(), self.importance);
        Ok(Reply::new(text, json!({ "result": shapes::memory(&entry, &context.asker) })))
    }
}

/// Say whether a stored memory is ready to be found.
#[derive(Deserialize, JsonSchema)]
pub struct Progress {
    memory_id: String,
}

impl Arguments for Progress {
    async fn run(self, context: &Context<'_>) -> Result<Reply> {
        let item = context.catalog().item(&context.asker, &self.memory_id).await?;
        let created = item.memory().map_or(item.time(), |memory| memory.first_seen);
        // A memory is indexed in the transaction that stores it.
        Ok(Reply::bare(joined(json!({ "id": item.id(), "status": "ready" }), times(created, item.time()))))
    }
}
