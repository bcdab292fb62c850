//! How memory stands for one chat.

use super::{
    overview::Background,
    stats::{self, Tally},
};
use crate::{
    Engine, Result,
    memory::{
        facts::confirming,
        index::vectors::{choice::Next, model::Model},
        remember::pausing,
    },
    model::{
        ports::Millis,
        records::memory::Status,
        scope::{Access, ScopeId},
    },
    store::{Db, state},
};

pub struct ChatStatus {
    pub messages: i64,
    pub memories: i64,
    pub paused: bool,
    pub last_capture: Option<Millis>,
    pub search: SearchMode,
    /// Captured facts that await confirmation.
    pub unconfirmed: usize,
    pub has_conflicts: bool,
    pub for_owner: Option<OwnerStatus>,
}

/// What covers everyone's chats.
pub struct OwnerStatus {
    /// Tokens spent on extraction today. `None` if no language model is used.
    pub tokens_today: Option<i64>,
    /// Messages that the language model has yet to read.
    pub unread: i64,
    /// Items of its answers that changed nothing, by reason.
    pub rejected: Tally,
    pub background: Background,
    /// Messages that were not captured, by reason.
    pub skipped: Tally,
}

/// Keywords always work. This says whether search by meaning does too.
pub enum SearchMode {
    Meaning {
        unembedded: i64,
        multilingual: bool,
    },
    /// By the English model, while the multilingual one is fetched and loaded.
    Moving {
        bytes: Option<f64>,
    },
    Downloading {
        bytes: f64,
        total_bytes: f64,
    },
    Loading,
    Off,
    Failed,
}

async fn search_mode(engine: &Engine, db: Db<'_>, scopes: &[ScopeId]) -> Result<SearchMode> {
    let model = engine.vectors().model();
    if let Some(space) = model.space() {
        let vectors = engine.vectors();
        let (progress, multilingual) = (vectors.download_progress(), vectors.uses_multilingual());
        return Ok(match vectors.next_model() == Next::Loading || progress.is_some() {
            true => SearchMode::Moving { bytes: progress.map(|(bytes, _)| bytes) },
            false => SearchMode::Meaning { unembedded: db.count_pending(scopes, space).await?, multilingual },
        });
    }
    Ok(match (engine.vectors().download_progress(), model) {
        (Some((bytes, total_bytes)), _) => SearchMode::Downloading { bytes, total_bytes },
        (_, Model::Loading) => SearchMode::Loading,
        (_, Model::Off) => SearchMode::Off,
        _ => SearchMode::Failed,
    })
}

async fn for_owner(engine: &Engine, db: Db<'_>) -> Result<OwnerStatus> {
    let extract = engine.extract();
    Ok(OwnerStatus {
        tokens_today: if extract.uses_language_model() { Some(extract.spending(db).await?.tokens) } else { None },
        unread: db.count_awaiting_model().await?,
        rejected: db.rejections().await?,
        background: Background::read(engine, db).await?,
        skipped: db.skips().await?,
    })
}

/// With `owner`, it covers everyone's chats too.
pub async fn read(engine: &Engine, access: &Access, chat: Option<&str>, owner: bool) -> Result<ChatStatus> {
    let read = async |db: Db<'_>| {
        let scopes = db.find_scopes(&access.reads()).await?;
        let home = db.find_scopes(&Vec::from_iter(access.home())).await?.pop();
        Ok(ChatStatus {
            memories: stats::total(&db.count_memories(&scopes).await?),
            messages: db.totals(&scopes).await?.messages,
            paused: pausing::is_paused(db, home.unwrap_or(ScopeId::NONE), chat).await?,
            // When others last spoke is not for everyone to know.
            last_capture: match home {
                _ if owner => db.last_capture().await?,
                Some(scope) => db.state(scope, state::LAST_CAPTURE).await?,
                None => None,
            },
            search: search_mode(engine, db, &scopes).await?,
            unconfirmed: confirming::unconfirmed(db, &scopes).await?.len(),
            has_conflicts: !db.memories_with_status(&scopes, Status::Pending, 1).await?.is_empty(),
            for_owner: if owner { Some(for_owner(engine, db).await?) } else { None },
        })
    };
    engine.store().read(read).await
}
