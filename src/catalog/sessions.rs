//! Working sessions: those that a tool starts and ends, beside the ones that follow the host's chats.

use crate::{
    Engine, Result, id, limits,
    remember::notes::Author,
    store::{Db, scopes::ScopeId, sessions::Session},
};
use serde_json::{Map, Value};

#[derive(Default)]
pub struct Work {
    pub title: Option<String>,
    pub project: Option<String>,
    pub metadata: Map<String, Value>,
}

/// How the keys of the working sessions that were started from a chat begin.
pub fn work_prefix(chat: Option<&str>) -> String {
    format!("work:{}:", id::digest("", chat.unwrap_or_default()))
}

/// The working session that a chat is in.
pub async fn work_in_hand(db: Db<'_>, scopes: &[ScopeId], chat: Option<&str>) -> Result<Option<Session>> {
    if chat.is_none() {
        return Ok(None);
    }
    Ok(db.work_sessions(scopes, chat).await?.into_iter().find(|session| session.ended_at.is_none()))
}

impl Engine {
    /// The project of a chat's working session, or else the default one.
    pub(crate) async fn current_project(
        &self,
        db: Db<'_>,
        scopes: &[ScopeId],
        chat: Option<&str>,
    ) -> Result<Option<String>> {
        let default = self.settings.config.default_project.clone().filter(|slug| !slug.trim().is_empty());
        Ok(work_in_hand(db, scopes, chat).await?.and_then(|session| session.project).or(default))
    }

    pub(crate) async fn start_work(
        &self,
        db: Db<'_>,
        scope: ScopeId,
        by: &Author,
        chat: Option<&str>,
        work: &Work,
    ) -> Result<Session> {
        let title = self.admit_optional("title", work.title.as_deref(), &limits::TITLE)?;
        let project = self.admit_optional("project", work.project.as_deref(), &limits::SLUG)?;
        let metadata = Some(Value::from(self.admit_metadata(&work.metadata, by.sender.as_deref())?).to_string());
        let opened = db.open_session(scope, &work_prefix(chat), by.at).await?;
        let key = format!("{}{}-{}", opened.key, by.at, opened.id);
        let session = Session { key, title, project, metadata, ..opened };
        db.save_session(&session).await.map(|()| session)
    }

    /// A session that has ended, as an idle one does, can still be given its summary.
    pub(crate) async fn end_work(&self, db: Db<'_>, session: Session, summary: Option<&str>) -> Result<Session> {
        let session = Session {
            summary: self.admit_prose("summary", summary)?.or(session.summary),
            ended_at: session.ended_at.or(Some(self.now())),
            end_reason: session.end_reason.or_else(|| Some("ended".to_owned())),
            ..session
        };
        db.save_session(&session).await.map(|()| session)
    }
}
