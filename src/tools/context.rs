//! What a tool knows of its call, and the ways in which it reaches the store.

use super::Call;
use crate::{
    Engine, Result, limits,
    recall::{Hit, Query, block},
    remember::{notes::Author, quoting::quotes_tool},
    scope::Access,
    store::{
        Db,
        memories::Origin,
        scopes::ScopeId,
        selection::{Selection, Sort},
    },
};

pub struct Context<'a> {
    pub engine: &'a Engine,
    pub access: Access,
    pub call: Call,
}

/// The store as one caller may see it, within a transaction.
pub struct View<'a> {
    pub db: Db<'a>,
    /// The caller's own scope; `NONE`, which holds nothing, if they have none yet.
    pub home: ScopeId,
    pub scopes: Vec<ScopeId>,
    pub own_sessions: Vec<i64>,
    /// The host's name for the agent.
    pub agent: String,
}

impl View<'_> {
    pub fn selection(&self, sort: Sort) -> Selection<'_> {
        Selection { own_sessions: Some(&self.own_sessions), ..Selection::of(sort) }
    }
}

/// A text that is there and is not blank. Models fill unused parameters with "".
pub fn given(text: &Option<String>) -> Option<&str> {
    text.as_deref().map(str::trim).filter(|text| !text.is_empty())
}

impl Context<'_> {
    async fn view<'a>(&self, db: Db<'a>) -> Result<View<'a>> {
        let scopes = db.find_scopes(&self.access.reads()).await?;
        Ok(View {
            home: db.find_scopes(&Vec::from_iter(self.access.home())).await?.pop().unwrap_or(ScopeId::NONE),
            own_sessions: db.own_sessions(&scopes, self.call.chat.as_deref()).await?,
            agent: self.access.caller.agent.as_deref().unwrap_or("main").to_lowercase(),
            scopes,
            db,
        })
    }

    pub async fn read<T>(&self, work: impl AsyncFn(&View) -> Result<T>) -> Result<T> {
        self.engine.store.read(async |db| work(&self.view(db).await?).await).await
    }

    pub async fn write<T>(&self, work: impl AsyncFn(&View) -> Result<T>) -> Result<T> {
        let home = self.access.writes()?;
        let write = async |db: Db<'_>| {
            db.ensure_scope(home).await?;
            work(&self.view(db).await?).await
        };
        self.engine.store.write(write).await
    }

    /// The scopes whose items the caller may change.
    pub async fn editable(&self, view: &View<'_>) -> Result<Vec<ScopeId>> {
        view.db.find_scopes(&self.access.edits()?).await
    }

    /// The model, unless it took `text` from what another tool returned.
    pub fn author(&self, text: &str) -> Author {
        let Call { tool_output, prompt, .. } = &self.call;
        let quoted = text.len() <= 4 * limits::NOTE.most
            && quotes_tool(text, tool_output, prompt.as_deref().unwrap_or_default());
        Author::new(&self.access.caller, if quoted { Origin::Tool } else { Origin::Assistant }, self.engine.now())
    }

    /// The project that the model names, or else the current one.
    pub async fn project(&self, view: &View<'_>, named: &Option<String>) -> Result<Option<String>> {
        match given(named) {
            Some(slug) => Ok(Some(slug.to_owned())),
            None => self.engine.current_project(view.db, &view.scopes, self.call.chat.as_deref()).await,
        }
    }

    pub fn query<'a>(&'a self, text: &'a str, limit: usize) -> Result<Query<'a>> {
        limits::QUERY.check(text.len())?;
        // The prompt that led to this call is stored already, and would be its best hit.
        let (session, in_context) = (self.call.chat.as_deref(), self.call.prompt_id.as_slice());
        Ok(Query { session, in_context, ..Query::new(text, &self.access, self.engine.now(), limit) })
    }

    /// Searches here and, with sync on, at the service. `threshold` is the least score.
    pub async fn search(&self, query: Query<'_>, threshold: Option<f64>) -> Result<Vec<Hit>> {
        let mut hits = self.engine.search_everywhere(&query).await?;
        hits.retain(|hit| hit.score >= threshold.unwrap_or(self.engine.settings.config.recall_threshold));
        Ok(hits)
    }

    pub fn listing(&self, hits: &[Hit]) -> String {
        let line = |hit: &Hit| format!("{} (score {:.2})", block::entry(hit, &self.engine.settings.zone), hit.score);
        block::wrap(hits.iter().map(line))
    }
}
