//! Storing notes.

use super::{
    Arguments, Context, Labels, Reply,
    context::{View, given},
    json_reply, printed,
};
use crate::{
    Code, Error, Result,
    catalog::sessions::work_in_hand,
    id::Id,
    limits,
    recall::{Hit, Query},
    remember::notes::Note,
    store::{
        items::Item,
        memories::{Memory, Status, Tier},
    },
    text,
};
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::{Value, json};

#[derive(Clone, Copy, Deserialize, JsonSchema, PartialEq)]
#[serde(rename_all = "kebab-case")]
enum Lifetime {
    Session,
    LongTerm,
}

impl Context<'_> {
    /// Stores a note in the session that the model names, or else in the one that its chat is in.
    async fn file(&self, view: &View<'_>, note: Note, session_id: Option<&str>) -> Result<(Memory, bool)> {
        let session = match session_id {
            Some(id) => Some(view.find_session(id).await.map_err(|error| error.at("`session_id`"))?),
            None if note.session_only => None,
            None => work_in_hand(view.db, &view.scopes, self.call.chat.as_deref()).await?,
        };
        let (session, of_session) = session.map(|session| (session.id, session.project)).unzip();
        let project = self.project(view, &given(&note.project).map(str::to_owned).or(of_session.flatten())).await?;
        let note = Note { chat: self.call.chat.clone(), session, project, ..note };
        self.engine.put_note(view.db, self.access.writes()?, &self.author(&note.text), &note).await
    }
}

/// Save something worth knowing in later conversations: a fact, preference or decision, as one
/// sentence that stands alone. Secrets are removed.
#[derive(Deserialize, JsonSchema)]
pub struct Store {
    content: String,
    /// Labels, such as `category`.
    #[serde(default)]
    metadata: Labels,
    /// Skip it if a similar memory exists.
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
}

impl Store {
    /// A stored memory that says nearly the same.
    async fn twin(&self, context: &Context<'_>) -> Result<Option<Id>> {
        let current = |item: &Item| item.memory().is_some() && !item.is_outdated();
        let query = context.query(&self.content[..self.content.floor_char_boundary(limits::QUERY.most)], 5)?;
        let hits = context.engine.search(&Query { filter: &current, ..query }).await?;
        let alike =
            |hit: &&Hit| text::terms::likeness(hit.item.text(), &self.content) >= self.dedup_threshold.unwrap_or(0.95);
        Ok(hits.iter().find(alike).map(|hit| hit.item.id()))
    }
}

impl Arguments for Store {
    async fn run(self, context: &Context<'_>) -> Result<Reply> {
        let reply = |id: Id, new: bool, session: Option<i64>| {
            let text = if new { format!("Stored as {id}.") } else { format!("Already stored as {id}.") };
            (text, json!({ "id": id, "stored": true, "is_duplicate": !new, "session_id": session.map(Id::Session) }))
        };
        context.access.writes()?;
        limits::NOTE.check(self.content.chars().count())?;
        if self.deduplicate == Some(true)
            && let Some(twin) = self.twin(context).await?
        {
            return Ok(reply(twin, false, None));
        }
        let Self { content: text, metadata: Labels(metadata), project, importance, tier, session_id, scope, .. } = self;
        let session_only = scope == Some(Lifetime::Session);
        let note = Note { text, importance, project, tier, metadata, session_only, ..Note::default() };
        let (memory, new) =
            context.write(async |view| context.file(view, note.clone(), given(&session_id)).await).await?;
        let (mut text, details) = reply(Id::Memory(memory.id), new, memory.session);
        if memory.status == Status::Pending {
            text.push_str(" It contradicts another memory: ask the user which is right, then call memory_resolve.");
        }
        Ok((text, details))
    }
}

#[derive(Deserialize, JsonSchema)]
struct Entry {
    content: String,
    #[serde(default)]
    metadata: Labels,
}

/// Save up to 100 memories at once.
#[derive(Deserialize, JsonSchema)]
pub struct Batch {
    memories: Vec<Entry>,
}

impl Arguments for Batch {
    async fn run(self, context: &Context<'_>) -> Result<Reply> {
        limits::NOTES.check(self.memories.len())?;
        if self.memories.is_empty() {
            return Err(Error::input("`memories` is empty"));
        }
        let began = context.engine.now();
        let store = async |view: &View| {
            let mut results = Vec::new();
            for (index, Entry { content, metadata }) in self.memories.iter().enumerate() {
                let note = Note { text: content.clone(), metadata: metadata.0.clone(), ..Note::default() };
                results.push(match context.file(view, note, None).await {
                    Ok((memory, new)) => {
                        let (status, preview) = (if new { "success" } else { "skipped" }, text::clip(&memory.text, 80));
                        json!({ "index": index, "status": status, "memory_id": Id::Memory(memory.id), "content_preview": preview })
                    }
                    // These are raised before anything of the entry is written.
                    Err(Error { code: code @ (Code::InvalidInput | Code::TooLarge), message }) => {
                        json!({ "index": index, "status": "failed", "error": message, "error_code": code, "content_preview": "" })
                    }
                    Err(error) => return Err(error),
                });
            }
            Ok(results)
        };
        let results: Vec<Value> = context.write(store).await?;
        let [succeeded, skipped, failed] = ["success", "skipped", "failed"]
            .map(|status| results.iter().filter(|item| item["status"] == status).count());
        let (text, details) = json_reply(json!({
            "success": failed == 0,
            "total": results.len(),
            "succeeded": succeeded,
            "failed": failed,
            "skipped": skipped,
            "timing": { "total_ms": context.engine.now() - began },
            "results": results,
        }));
        Ok((text, json!({ "count": succeeded + skipped, "result": details["result"] })))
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
}

impl Arguments for StoreAsync {
    async fn run(self, context: &Context<'_>) -> Result<Reply> {
        let Self { content: text, metadata: Labels(metadata), project, importance, tier, webhook_url } = self;
        let note = Note { text, importance, project, tier, metadata, ..Note::default() };
        let id = Id::Memory(context.write(async |view| context.file(view, note.clone(), None).await).await?.0.id);
        let mut reply = json!({ "id": id, "status": "ready", "job_id": id, "estimated_completion_seconds": 0 });
        if given(&webhook_url).is_some() {
            reply["note"] = "webhook_url is not called: the memory is ready already".into();
        }
        Ok((printed(&reply), reply))
    }
}
