//! Listing, inspecting and changing memories.

use super::{Arguments, Context, LISTED, Labels, Reply, context::View, printed, search::Lifetimes, shapes::joined};
use crate::{
    Result,
    facts::history::history,
    id::Id,
    recall::{Hit, block},
    store::{
        items::Item,
        memories::{Memory, Tier},
        selection::{Selection, Sort},
    },
    time,
};
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::{Value, json};

/// Characters of each memory in a list.
const GLIMPSE: usize = 120;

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

impl Arguments for List {
    async fn run(self, context: &Context<'_>) -> Result<Reply> {
        let read = async |view: &View| {
            let session_only =
                self.scope.filter(|scope| *scope != Lifetimes::All).map(|scope| scope == Lifetimes::Session);
            let which = Selection { session_only, ..view.selection(Sort::Notes) };
            let memories = view.db.selected(&view.scopes, which, self.limit.unwrap_or(LISTED), self.offset).await?;
            let total = view.db.count_selected(&view.scopes, which).await?;
            let line = |memory: &Memory| {
                let end = memory.text.char_indices().nth(GLIMPSE).map_or(memory.text.len(), |(end, _)| end);
                block::entry(&Hit::given(Item::Memory(memory.clone()), 0..end, ""), &context.engine.settings.zone)
            };
            let (count, more) = (memories.len(), self.offset + memories.len() < total);
            let next = more.then(|| format!("\n{total} in all; for more, pass offset {}.", self.offset + count));
            let text = match count {
                0 => "No memories.".to_owned(),
                _ => block::wrap(memories.iter().map(line)) + &next.unwrap_or_default(),
            };
            let memories = view.memories(memories).await?;
            Ok((text, json!({ "count": count, "memories": memories, "total_count": total, "has_more": more })))
        };
        context.read(read).await
    }
}

/// Show one memory in full, with its history and the messages that it came from.
#[derive(Deserialize, JsonSchema)]
pub struct Inspect {
    id: String,
}

fn version(memory: &Memory) -> Value {
    let span = |&(from, to): &(i64, Option<i64>)| json!({ "from": time::iso(from), "to": to.map(time::iso) });
    json!({
        "id": Id::Memory(memory.id),
        "content": memory.text,
        "status": memory.status,
        "updated_at": time::iso(memory.last_seen),
        "validity": memory.validity.0.iter().map(span).collect::<Value>(),
    })
}

impl Arguments for Inspect {
    async fn run(self, context: &Context<'_>) -> Result<Reply> {
        let read = async |view: &View| {
            let item = view.db.item(&view.scopes, &self.id).await?;
            let mut memory = view.memory(&item).await?;
            if let Some(record) = item.memory().filter(|memory| memory.detail.is_some()) {
                memory = joined(memory, view.record(record).await?);
            }
            let past = history(view.db, &item).await?;
            let sources = past.sources.into_iter().map(|(message, quote)| {
                json!({ "id": Id::Message(message.id), "source": message.source, "quote": quote, "time": time::iso(message.said_at) })
            });
            let versions: Value = past.versions.iter().map(version).collect();
            Ok(json!({ "memory": memory, "history": versions, "sources": sources.collect::<Value>() }))
        };
        let details = context.read(read).await?;
        let beside = json!({ "history": details["history"], "sources": details["sources"] });
        Ok((printed(&joined(details["memory"].clone(), beside)), details))
    }
}

impl Context<'_> {
    /// The memory to change. The id of a message stands for a note made from it.
    async fn changeable(&self, view: &View<'_>, id: &str) -> Result<Memory> {
        self.engine.as_memory(view.db, view.db.item(&self.editable(view).await?, id).await?).await
    }
}

/// Correct a memory. It keeps its id, and the old wording becomes history.
#[derive(Deserialize, JsonSchema)]
pub struct Update {
    id: String,
    content: String,
    /// Replaces its labels.
    metadata: Option<Labels>,
}

impl Arguments for Update {
    async fn run(self, context: &Context<'_>) -> Result<Reply> {
        let (by, metadata) = (context.author(&self.content), self.metadata.as_ref().map(|labels| &labels.0));
        let write = async |view: &View| {
            context
                .engine
                .revise(view.db, context.changeable(view, &self.id).await?, &by, &self.content, metadata)
                .await
        };
        let id = Id::Memory(context.write(write).await?.id);
        Ok((format!("Updated {id}."), json!({ "id": id, "updated": true })))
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
        let write = async |view: &View| {
            let old = context.changeable(view, &self.memory_id).await?;
            let tier = self.tier.or(Tier::earned_by(self.importance)).or(old.tier.filter(|tier| *tier != Tier::Hot));
            let memory = Memory { importance: self.importance, tier, ..old };
            view.db.save_memory(&memory).await?;
            let (id, tier) = (Id::Memory(memory.id), tier.unwrap_or(Tier::Warm).word());
            let text = format!("{id} now has importance {} and tier {tier}.", self.importance);
            Ok((text, json!({ "result": view.memory(&Item::Memory(memory)).await? })))
        };
        context.write(write).await
    }
}

/// Say whether a stored memory is ready to be found.
#[derive(Deserialize, JsonSchema)]
pub struct Progress {
    memory_id: String,
}

impl Arguments for Progress {
    async fn run(self, context: &Context<'_>) -> Result<Reply> {
        let memory =
            context.read(async |view| view.memory(&view.db.item(&view.scopes, &self.memory_id).await?).await).await?;
        // A memory is indexed in the transaction that stores it.
        let reply = json!({ "id": memory["id"], "status": "ready", "created_at": memory["created_at"], "updated_at": memory["updated_at"] });
        Ok((printed(&reply), reply))
    }
}
