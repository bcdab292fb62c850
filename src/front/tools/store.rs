//! Storing notes.

use super::{Arguments, Context, Labels, Reply, given, printed};
use crate::{
    Error, Result,
    memory::{
        catalog::notes::{CurrentMemories, Stored, is_duplicate},
        remember::notes::Note,
    },
    model::{
        id::Id,
        limits,
        ports::Millis,
        records::memory::{Status, Tier},
    },
};
use language::text;
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::{Value, json};

#[derive(Clone, Copy, Deserialize, JsonSchema, PartialEq)]
#[serde(rename_all = "kebab-case")]
enum Lifetime {
    Session,
    LongTerm,
}

/// Save something worth knowing in later conversations: a fact, preference or decision, as one
/// sentence that stands alone. Secrets are removed.
#[derive(Deserialize, JsonSchema)]
pub struct Store {
    content: String,
    /// Labels, such as `category`.
    #[serde(default)]
    metadata: Labels,
    /// Skip it if a memory says the same.
    deduplicate: Option<bool>,
    /// How similar; 0.95 by default.
    #[schemars(range(min = 0, max = 1))]
    dedup_threshold: Option<f64>,
    project: Option<String>,
    #[schemars(range(min = 0, max = 1))]
    importance: Option<f64>,
    tier: Option<Tier>,
    /// The current session by default.
    session_id: Option<String>,
    /// `session` keeps it to this chat.
    scope: Option<Lifetime>,
    /// ISO 8601: when it stops being true.
    #[serde(rename = "expiresAt")]
    expires_at: Option<String>,
}

/// How many of the best hits are compared with a new note.
const COMPARED: usize = 5;

impl Store {
    /// A stored memory that says the same.
    async fn duplicate(&self, context: &Context<'_>) -> Result<Option<Id>> {
        let query = context.query(&self.content[..self.content.floor_char_boundary(limits::QUERY.most)], COMPARED)?;
        let hits = context.search_here(query, &CurrentMemories).await?;
        let mut items = hits.iter().map(|hit| &hit.item);
        Ok(items.find(|item| is_duplicate(item, &self.content, self.dedup_threshold)).map(|item| item.id()))
    }
}

fn stored(id: Id, is_new: bool, session: Option<i64>) -> Reply {
    let text = if is_new { format!("Stored as {id}.") } else { format!("Already stored as {id}.") };
    let session = session.map(Id::Session);
    Reply::new(text, json!({ "id": id, "stored": true, "is_duplicate": !is_new, "session_id": session }))
}

impl Arguments for Store {
    async fn run(self, context: &Context<'_>) -> Result<Reply> {
        context.asker.access.writes()?;
        limits::NOTE.check(self.content.chars().count())?;
        let expires_at = context.end(&self.expires_at)?;
        if self.deduplicate == Some(true)
            && expires_at.is_none()
            && let Some(id) = self.duplicate(context).await?
        {
            return Ok(stored(id, false, None));
        }
        let Self { content: text, metadata: Labels(metadata), project, importance, tier, session_id, scope, .. } = self;
        let session_only = scope == Some(Lifetime::Session);
        let note = Note { text, importance, project, tier, metadata, session_only, expires_at, ..Note::default() };
        let Stored { memory, is_new, replaced } =
            context.catalog().store_note(&context.asker, &note, given(&session_id)).await?;
        let mut reply = stored(Id::Memory(memory.id), is_new, memory.session);
        if memory.status == Status::Pending {
            reply.text += " It contradicts another memory: ask the user which is right, then call memory_resolve.";
        }
        for old in replaced {
            reply.text +=
                &format!(" It replaces {}: {}", Id::Memory(old.id), text::escape(&text::clip(&old.text, 120)));
        }
        Ok(reply)
    }
}

#[derive(Deserialize, JsonSchema)]
struct Entry {
    content: String,
    #[serde(default)]
    metadata: Labels,
    #[serde(rename = "expiresAt")]
    expires_at: Option<String>,
}

/// Save up to 100 memories at once.
#[derive(Deserialize, JsonSchema)]
pub struct Batch {
    memories: Vec<Entry>,
}

fn batch_entry(index: usize, outcome: &Result<Stored>) -> Value {
    match outcome {
        Ok(Stored { memory, is_new, .. }) => json!({
            "index": index,
            "status": if *is_new { "success" } else { "skipped" },
            "memory_id": Id::Memory(memory.id),
            "content_preview": text::clip(&memory.text, 80),
        }),
        Err(Error { code, message }) => {
            json!({ "index": index, "status": "failed", "error": message, "error_code": code, "content_preview": "" })
        }
    }
}

fn batch_reply(outcomes: &[Result<Stored>], took: Millis) -> Reply {
    let kept = outcomes.iter().flatten().count();
    let new = outcomes.iter().flatten().filter(|stored| stored.is_new).count();
    let result = json!({
        "success": kept == outcomes.len(),
        "total": outcomes.len(),
        "succeeded": new,
        "failed": outcomes.len() - kept,
        "skipped": kept - new,
        "timing": { "total_ms": took },
        "results": outcomes.iter().enumerate().map(|(index, outcome)| batch_entry(index, outcome)).collect::<Value>(),
    });
    Reply::new(printed(&result), json!({ "count": kept, "result": result }))
}

impl Arguments for Batch {
    async fn run(self, context: &Context<'_>) -> Result<Reply> {
        limits::NOTES.check(self.memories.len())?;
        if self.memories.is_empty() {
            return Err(Error::input("`memories` is empty"));
        }
        let began = context.engine.now();
        let note = |entry: Entry| {
            let expires_at = context.end(&entry.expires_at)?;
            Ok(Note { text: entry.content, metadata: entry.metadata.0, expires_at, ..Note::default() })
        };
        let notes: Vec<Note> = self.memories.into_iter().map(note).collect::<Result<_>>()?;
        let outcomes = context.catalog().store_notes(&context.asker, &notes).await?;
        Ok(batch_reply(&outcomes, context.engine.now() - began))
    }
}

/// As memory_store. The memory is on disk, and can be found, when this returns.
#[derive(Deserialize, JsonSchema)]
pub struct StoreAsync {
    content: String,
    #[serde(default)]
    metadata: Labels,
    project: Option<String>,
    #[schemars(range(min = 0, max = 1))]
    importance: Option<f64>,
    tier: Option<Tier>,
    /// Accepted, but never called.
    webhook_url: Option<String>,
    #[serde(rename = "expiresAt")]
    expires_at: Option<String>,
}

impl Arguments for StoreAsync {
    async fn run(self, context: &Context<'_>) -> Result<Reply> {
        let Self { content: text, metadata: Labels(metadata), project, importance, tier, webhook_url, expires_at } =
            self;
        let note = Note {
            text,
            importance,
            project,
            tier,
            metadata,
            expires_at: context.end(&expires_at)?,
            ..Note::default()
        };
        let id = Id::Memory(context.catalog().store_note(&context.asker, &note, None).await?.memory.id);
        let mut reply = json!({ "id": id, "status": "ready", "job_id": id, "estimated_completion_seconds": 0 });
        if given(&webhook_url).is_some() {
            reply["note"] = "webhook_url is not called: the memory is ready already".into();
        }
        Ok(Reply::bare(reply))
    }
}
