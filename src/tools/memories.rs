//! Storing, finding and forgetting.

use super::{Arguments, Call, Context, Reply};
use crate::{
    Error, Result, forget,
    id::{self, Id},
    limits,
    recall::{Hit, Query, block},
    remember::{notes::Note, quoting::quotes_tool},
    store::{
        items::Item,
        memories::{Origin, Status, Tier},
    },
    text,
};
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::{Map, Value, json};

impl Context<'_> {
    async fn search(&self, text: &str, limit: usize, filter: &dyn Fn(&Item) -> bool) -> Result<Vec<Hit>> {
        limits::QUERY.check(text.len())?;
        let query = Query::new(text, &self.access, self.engine.now(), limit);
        // The prompt that led to this call is stored already, and would be its best hit.
        let (session, in_context) = (self.call.chat.as_deref(), self.call.prompt_id.as_slice());
        self.engine.search_everywhere(&Query { session, in_context, filter, ..query }).await
    }

    fn listing(&self, hits: &[Hit]) -> String {
        block::wrap(
            hits.iter()
                .map(|hit| format!("{} (score {:.2})", block::entry(hit, &self.engine.settings.zone), hit.score)),
        )
    }
}

fn summaries(hits: &[Hit]) -> Value {
    let summary = |hit: &Hit| json!({ "id": hit.item.id(), "content": hit.quote(), "score": hit.score, "origin": block::origin(&hit.item) });
    hits.iter().map(summary).collect()
}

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
    #[schemars(extend("additionalProperties" = { "type": "string" }))]
    metadata: Map<String, Value>,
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
        let hits = context.search(&self.content, 5, &|item| item.memory().is_some() && !item.is_outdated()).await?;
        let alike =
            |hit: &&Hit| text::terms::likeness(hit.item.text(), &self.content) >= self.dedup_threshold.unwrap_or(0.95);
        Ok(hits.iter().find(alike).map(|hit| hit.item.id()))
    }
}

impl Arguments for Store {
    async fn run(self, context: &Context<'_>) -> Result<Reply> {
        let Context { engine, access, call } = context;
        let reply = |id: Id, new: bool, session: Option<i64>| {
            let text = if new { format!("Stored as {id}.") } else { format!("Already stored as {id}.") };
            (text, json!({ "id": id, "stored": true, "is_duplicate": !new, "session_id": session.map(Id::Session) }))
        };
        access.writes()?;
        limits::NOTE.check(self.content.chars().count())?;
        if self.deduplicate == Some(true)
            && let Some(twin) = self.twin(context).await?
        {
            return Ok(reply(twin, false, None));
        }
        let session = match self.session_id.as_deref().filter(|id| !id.is_empty()).map(Id::parse) {
            Some(Some(Id::Session(row))) => Some(row),
            Some(_) => {
                return Err(Error::input("`session_id` is not the id of a session; leave it out for the current one"));
            }
            None => None,
        };
        let quoted = quotes_tool(&self.content, &call.tool_output, call.prompt.as_deref().unwrap_or_default());
        let note = Note {
            text: self.content,
            importance: self.importance,
            project: self.project.or_else(|| engine.settings.config.default_project.clone()),
            tier: self.tier,
            metadata: self.metadata,
            chat: call.chat.clone(),
            session,
            session_only: self.scope == Some(Lifetime::Session),
        };
        let by = crate::remember::notes::Author::new(
            &access.caller,
            if quoted { Origin::Tool } else { Origin::Assistant },
            engine.now(),
        );
        let (memory, new) =
            engine.store.write(async |db| engine.put_note(db, access.writes()?, &by, &note).await).await?;
        let (mut text, details) = reply(Id::Memory(memory.id), new, memory.session);
        if memory.status == Status::Pending {
            text.push_str(" It contradicts another memory: ask the user which is right, then call memory_resolve.");
        }
        Ok((text, details))
    }
}

#[derive(Clone, Copy, Deserialize, JsonSchema, PartialEq)]
#[serde(rename_all = "kebab-case")]
enum Lifetimes {
    Session,
    LongTerm,
    All,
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

impl Recall {
    fn wants(&self, item: &Item, default_project: Option<&str>) -> bool {
        let memory = item.memory();
        let project = memory.and_then(|memory| memory.project.as_deref());
        // The default project hides other projects, but not what belongs to none.
        let in_project = match self.project.as_deref().filter(|name| !name.is_empty()) {
            Some(asked) => project == Some(asked),
            None => project.zip(default_project).is_none_or(|(own, default)| own == default),
        };
        let lifetime =
            if memory.is_some_and(|memory| memory.session_only) { Lifetimes::Session } else { Lifetimes::LongTerm };
        in_project
            && self.tier.is_none_or(|tier| memory.is_some_and(|memory| memory.tier.unwrap_or(Tier::Warm) == tier))
            && self.min_importance.is_none_or(|least| memory.map_or(0.5, |memory| memory.importance) >= least)
            && self.scope.is_none_or(|scope| scope == Lifetimes::All || scope == lifetime)
    }
}

/// Bytes of each result under `compress`.
const COMPRESSED: usize = 200;

impl Arguments for Recall {
    async fn run(self, context: &Context<'_>) -> Result<Reply> {
        let config = &context.engine.settings.config;
        let wanted = |item: &Item| self.wants(item, config.default_project.as_deref());
        let mut hits = context.search(&self.query, self.limit.unwrap_or(5), &wanted).await?;
        hits.retain(|hit| hit.score >= self.threshold.unwrap_or(config.recall_threshold));
        for hit in hits.iter_mut().filter(|_| self.compress == Some(true)) {
            hit.passage.end = hit.item.text().floor_char_boundary(hit.passage.end.min(hit.passage.start + COMPRESSED));
        }
        let text = if hits.is_empty() { "No memory matches.".to_owned() } else { context.listing(&hits) };
        Ok((text, json!({ "count": hits.len(), "memories": summaries(&hits) })))
    }
}

/// Erase a memory for good, when the user asks you to. Give its id, or a query to find it.
#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Forget {
    /// An id from recalled memories.
    memory_id: Option<String>,
    query: Option<String>,
}

/// Shares of the query that an item must have in its own words. Likeness is no ground to erase on.
const CANDIDATE: f32 = 0.5;
const CERTAIN: f32 = 0.9;

impl Forget {
    async fn by_id(context: &Context<'_>, id: &str) -> Result<Reply> {
        let Call { chat, prompt_id, .. } = &context.call;
        let asked_in = chat.as_ref().zip(prompt_id.as_ref()).map(|(chat, prompt)| id::digest(chat, prompt));
        let forget::Forgotten { id, copies } = context.engine.forget(&context.access, id, asked_in.as_deref()).await?;
        let also = if copies > 0 { format!(" and {}", text::count(copies, "copy", "copies")) } else { String::new() };
        let text = format!("Forgot {id}{also}. The chat's own transcript is kept by OpenClaw and is unchanged.");
        Ok((text, json!({ "action": "deleted", "id": id, "copies": copies })))
    }

    async fn by_query(context: &Context<'_>, query: &str) -> Result<Reply> {
        context.access.edits()?;
        let mut hits = context.search(query, 20, &|_| true).await?;
        let exact = hits.iter().any(|hit| hit.coverage >= CANDIDATE);
        hits.retain(|hit| if exact { hit.coverage >= CANDIDATE } else { hit.score >= f64::from(CANDIDATE) });
        // A note, the message it came from and the answer to that are one thing, not three candidates.
        // A fact is tried before a message, which would take its other facts along.
        let mut certain: Vec<&Hit> = hits.iter().filter(|hit| hit.coverage > CERTAIN).take(5).collect();
        certain.sort_by_key(|hit| hit.item.memory().is_none());
        for hit in certain {
            let reach = context.engine.store.read(async |db| forget::reach(db, &hit.item).await).await?;
            if hits.iter().all(|other| reach.contains_key(&other.item.id())) {
                return Self::by_id(context, &hit.item.id().to_string()).await;
            }
        }
        hits.truncate(5);
        let text = match hits.len() {
            0 => "No memory matches. Nothing was erased.".to_owned(),
            _ => format!(
                "Nothing was erased. Call again with the `memoryId` of the one to forget.\n{}",
                context.listing(&hits)
            ),
        };
        Ok((text, json!({ "action": "candidates", "count": hits.len(), "candidates": summaries(&hits) })))
    }
}

impl Arguments for Forget {
    async fn run(self, context: &Context<'_>) -> Result<Reply> {
        let given = |text: Option<String>| text.filter(|text| !text.trim().is_empty());
        match (given(self.memory_id), given(self.query)) {
            (Some(id), _) => Self::by_id(context, &id).await,
            (None, Some(query)) => Self::by_query(context, &query).await,
            (None, None) => Err(Error::input("give `memoryId` or `query`")),
        }
    }
}
