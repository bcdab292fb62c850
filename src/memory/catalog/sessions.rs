//! Working sessions: those that a tool starts and ends, beside the ones that follow the host's chats.

use super::{
    Catalog,
    asker::Asker,
    entry::Entry,
    filter::ProjectFilter,
    listed::{CountedSession, Page, Record},
    view::View,
};
use crate::{
    Result,
    memory::remember::fields,
    model::{
        limits,
        ports::Millis,
        records::{
            memory::Memory,
            selection::{Selection, Sort},
            session::{Session, work_prefix},
        },
        scope::ScopeId,
    },
    store::{Db, Lock},
};
use serde_json::{Map, Value};

/// The most memories, and the most decisions, that one session shows.
const SHOWN: usize = 100;

pub struct Work<'a> {
    pub title: Option<&'a str>,
    /// By default the current one.
    pub project: Option<&'a str>,
    pub metadata: &'a Map<String, Value>,
}

/// A session with what was stored in it, oldest first.
pub struct Contents {
    pub session: CountedSession,
    pub memories: Vec<Entry>,
    pub decisions: Vec<Record>,
}

async fn stored_in(view: &View<'_>, session: &Session, sort: Sort) -> Result<Vec<Memory>> {
    let which = Selection { session: Some(session.id), ..view.selection(sort) };
    let mut found = view.db.selected(&[view.home], which, SHOWN, 0).await?;
    found.reverse();
    Ok(found)
}

/// The working session that a chat is in.
pub(super) async fn open_work(db: Db<'_>, scopes: &[ScopeId], chat: Option<&str>) -> Result<Option<Session>> {
    if chat.is_none() {
        return Ok(None);
    }
    Ok(db.work_sessions(scopes, chat).await?.into_iter().find(|session| session.ended_at.is_none()))
}

impl Catalog {
    /// A conversation in which nothing has been said since is over.
    fn idle(&self) -> Millis {
        self.clock.now() - self.settings.pause()
    }

    /// The session that a decision or a pattern is made in: the chat's working session, or else its own.
    pub(super) async fn current_session(&self, view: &View<'_>) -> Result<Option<i64>> {
        let Some(chat) = view.asker.chat else { return Ok(None) };
        Ok(Some(match open_work(view.db, &view.scopes, Some(chat)).await? {
            Some(work) => work.id,
            None => view.db.open_session(view.home, chat, self.clock.now()).await?.id,
        }))
    }

    pub async fn start_work(&self, asker: &Asker<'_>, work: &Work<'_>) -> Result<CountedSession> {
        asker.access.writes()?;
        let write = async |db: Db<'_>| {
            let view = View::open_to_write(db, asker).await?;
            let project = self.named_or_current(&view, work.project).await?;
            let (now, sender) = (self.clock.now(), asker.access.caller.sender.as_deref());
            let title = fields::optional_line(&self.screen, "title", work.title, &limits::TITLE)?;
            let project = fields::optional_line(&self.screen, "project", project.as_deref(), &limits::SLUG)?;
            let metadata = Some(Value::from(fields::metadata(&self.screen, work.metadata, sender)?).to_string());
            let opened = db.open_session(view.home, &work_prefix(asker.chat), now).await?;
            let key = format!("{}{now}-{}", opened.key, opened.id);
            let session = Session { key, title, project, metadata, ..opened };
            db.save_session(&session).await?;
            view.count_session(session, self.idle()).await
        };
        self.store.write(Lock::LookedUp, write).await
    }

    /// A session that has ended, as an idle one does, can still be given its summary.
    pub async fn end_session(&self, asker: &Asker<'_>, id: &str, summary: Option<&str>) -> Result<CountedSession> {
        asker.access.writes()?;
        let write = async |db: Db<'_>| {
            let view = View::open_to_write(db, asker).await?;
            let session = view.session(id).await?;
            let session = Session {
                summary: fields::prose(&self.screen, "summary", summary)?.or(session.summary),
                ended_at: session.ended_at.or(Some(self.clock.now())),
                end_reason: session.end_reason.or_else(|| Some("ended".to_owned())),
                ..session
            };
            db.save_session(&session).await?;
            view.count_session(session, self.idle()).await
        };
        self.store.write(Lock::LookedUp, write).await
    }

    pub async fn session_contents(&self, asker: &Asker<'_>, id: &str) -> Result<Contents> {
        let read = async |db: Db<'_>| {
            let view = View::open(db, asker).await?;
            let session = view.session(id).await?;
            Ok(Contents {
                memories: view.entries(stored_in(&view, &session, Sort::Notes).await?).await?,
                decisions: view.records(stored_in(&view, &session, Sort::Decisions).await?, SHOWN).await?,
                session: view.count_session(session, self.idle()).await?,
            })
        };
        self.store.read(read).await
    }

    /// Newest first. `open` keeps to those that have not ended, or to those that have.
    pub async fn sessions(
        &self,
        asker: &Asker<'_>,
        project: &ProjectFilter,
        open: Option<bool>,
        limit: usize,
    ) -> Result<Page<CountedSession>> {
        let project = (project.slug.as_deref(), project.or_none);
        let read = async |db: Db<'_>| {
            let view = View::open(db, asker).await?;
            let mut page = Page { entries: Vec::new(), offset: 0, total: 0 };
            if view.has_home() {
                for (session, total) in db.list_sessions(view.home, project, open, limit).await? {
                    page.entries.push(view.count_session(session, self.idle()).await?);
                    page.total = total;
                }
            }
            Ok(page)
        };
        self.store.read(read).await
    }
}
