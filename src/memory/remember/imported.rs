//! Storing what other programs' files hold. The owner asked for it, so it is stored even while capture is off.

use super::{
    Remember, Said, fields,
    notes::{Author, Note},
};
use crate::{
    Result,
    memory::{facts::normalised, forget, index::inserting::Inserter},
    model::{
        id, limits,
        ports::Millis,
        records::{
            memory::{Memory, Mention, Origin, Status},
            message::Message,
            session::Session,
        },
        scope::{Access, Scope, ScopeId},
        time::{DAY, MINUTE},
    },
    store::Db,
};
use language::text;

/// What a file says of a note besides its words.
#[derive(Clone, Copy, Debug, Eq, PartialEq)]
pub enum Standing {
    Current,
    /// The assistant wrote it of itself, so it states no fact of the user's.
    OfAssistant,
    /// It no longer holds, and is kept as history.
    Past,
    /// The same, and an earlier import of it no longer holds either.
    Withdrawn,
}

pub struct Imported {
    pub note: Note,
    pub origin: Origin,
    /// See `Memory::about`.
    pub about: String,
    /// More words to find it by.
    pub context: String,
    pub at: Millis,
    /// Whether `at` is its own time, and not its file's.
    pub dated: bool,
    pub updated: Option<Millis>,
    pub standing: Standing,
    /// With its file's title and its date, if those are left off. Releases have stored it so.
    pub earlier_wording: Option<String>,
}

pub struct Chat {
    pub key: String,
    pub title: Option<String>,
    pub messages: Vec<Said>,
}

/// What became of one record.
pub enum Outcome {
    /// With the digest or fingerprint by which a dry run knows it again.
    New(String),
    Known,
    Forgotten,
    Skipped(&'static str),
    Failed(String),
}

/// One transaction of an import.
pub struct ImportBatch<'a> {
    remember: &'a Remember,
    pub db: Db<'a>,
    /// Nothing is written.
    pub dry: bool,
    pub rows: Inserter<'a>,
}

impl Remember {
    pub fn import_batch<'a>(&'a self, db: Db<'a>, dry: bool) -> ImportBatch<'a> {
        ImportBatch { remember: self, db, dry, rows: Inserter::new(&self.index, db) }
    }
}

impl ImportBatch<'_> {
    /// In a dry run, a scope that does not exist yet is one that holds nothing.
    pub async fn scope(&self, scope: &Scope) -> Result<ScopeId> {
        match self.dry {
            true => Ok(self.db.find_scope(scope).await?.unwrap_or(ScopeId::NONE)),
            false => self.db.ensure_scope(scope).await,
        }
    }

    /// The memory that a note amounts to.
    fn memory(&self, scope: (&Scope, ScopeId), imported: &Imported) -> Result<Memory> {
        let (remember, now) = (self.remember, self.remember.clock.now());
        // No claim is read from a tool's words.
        let origin = if imported.standing == Standing::OfAssistant { Origin::Tool } else { imported.origin };
        let by = Author { sender: None, about: imported.about.clone(), origin, at: imported.at.min(now) };
        // Only a title such as "Wifi password" may show that what stands under it is a secret.
        let has_secret = |text: &str| *remember.screen.text(text) != *text;
        let titled =
            imported.earlier_wording.clone().filter(|titled| has_secret(titled) && !has_secret(&imported.note.text));
        let titled = titled.map(|text| Note { text, ..imported.note.clone() });
        let mut memory = remember.note_memory(scope, &by, titled.as_ref().unwrap_or(&imported.note), None)?;
        memory.origin = imported.origin;
        memory.keys = format!("{} {}", memory.keys, remember.screen.text(&imported.context)).trim().to_owned();
        imported.updated.filter(|&at| at > by.at).inspect(|&at| memory.mention(Mention::at(at.min(now))));
        Ok(memory)
    }

    async fn is_forgotten(&self, memory: &Memory) -> Result<bool> {
        Ok(forget::was_forgotten(self.db, memory.scope, &memory.fingerprint).await?
            && self.db.memory_by_fingerprint(memory.scope, &memory.fingerprint).await?.is_none())
    }

    /// Retires the copy of `memory` that an import stored, unless it has been said again since. Says whether it did.
    async fn withdraw(&self, memory: &Memory) -> Result<bool> {
        let is_copy = |known: &Memory| {
            let is_imported = known.stored && known.metadata.contains("\"imported_from\"");
            // The notes of one day lie up to a minute apart.
            let is_older = known.last_seen <= memory.last_seen + MINUTE;
            is_imported && is_older && !known.is_outdated() && normalised(&known.text) == normalised(&memory.text)
        };
        let known = self.db.memory_by_fingerprint(memory.scope, &memory.fingerprint).await?;
        let Some(known) = known.filter(is_copy) else { return Ok(false) };
        // A subject's timeline would bring back a superseded value that nothing has followed.
        let status = if known.value.is_some() { Status::Expired } else { Status::Superseded };
        let retired_at = Some(self.remember.clock.now());
        self.db.save_memory(&Memory { status, retired_at, expires_at: None, ..known }).await.map(|()| true)
    }

    /// Keeps what no longer holds. It has no value, so it can neither replace the current one nor become it.
    async fn history(&mut self, memory: Memory, standing: Standing, receipt: &str) -> Result<Outcome> {
        let fingerprint = id::fingerprint(&[&memory.fingerprint, "past"]);
        let retired_at = Some(self.remember.clock.now());
        let (status, stated) = (Status::Superseded, memory.clone());
        let past = Memory { fingerprint, status, retired_at, value: None, standing: false, expires_at: None, ..memory };
        if self.is_forgotten(&past).await? {
            return Ok(Outcome::Forgotten);
        }
        if !self.db.known_digests(past.scope, &[receipt.to_owned()]).await?.is_empty()
            || self.db.memory_by_fingerprint(past.scope, &past.fingerprint).await?.is_some()
        {
            return Ok(Outcome::Known);
        }
        let outcome = Outcome::New(past.fingerprint.clone());
        if !self.dry {
            self.db.add_tombstone(past.scope, receipt).await?;
            if !(standing == Standing::Withdrawn && self.withdraw(&stated).await?) {
                self.rows.memory(past).await?;
            }
        }
        Ok(outcome)
    }

    pub async fn note(&mut self, scope: &Scope, imported: &Imported) -> Result<Outcome> {
        let (remember, db, scope_id) = (self.remember, self.db, self.scope(scope).await?);
        let memory = self.memory((scope, scope_id), imported)?;
        if self.is_forgotten(&memory).await? {
            return Ok(Outcome::Forgotten);
        }
        // A receipt outlasts the memory, so a second import undoes no correction and revives no old value.
        let day = if imported.dated { imported.at / DAY } else { 0 };
        let source = format!(" imported {day} {} {:?}", memory.about, memory.project);
        if matches!(imported.standing, Standing::Past | Standing::Withdrawn) {
            let receipt = id::digest(&format!("{source} past"), &normalised(&memory.text));
            return self.history(memory, imported.standing, &receipt).await;
        }
        let receipt_of = |text: &str| id::digest(&source, &normalised(text));
        let earlier = imported.earlier_wording.as_ref().and_then(|text| fields::content(&remember.screen, text).ok());
        let receipt = receipt_of(&memory.text);
        let receipts = Vec::from_iter([receipt.clone()].into_iter().chain(earlier.map(|text| receipt_of(&text))));
        if !db.known_digests(scope_id, &receipts).await?.is_empty() {
            return Ok(Outcome::Known);
        }
        let known = db.memory_by_fingerprint(scope_id, &memory.fingerprint).await?.is_some();
        let outcome = if known { Outcome::Known } else { Outcome::New(memory.fingerprint.clone()) };
        if self.dry {
            return Ok(outcome);
        }
        db.add_tombstone(scope_id, &receipt).await?;
        if !known && memory.value.is_none() {
            self.rows.memory(memory).await?;
        } else if !known || imported.dated {
            // The known one may be among those that wait, and a new wording is indexed anew.
            if known {
                self.rows.flush().await?;
            }
            remember.facts.reconcile(db, memory, None).await?;
        }
        Ok(outcome)
    }

    /// The one session of an imported chat, which grows when a later export has more of it.
    async fn session_of(&self, scope: ScopeId, chat: &Chat, at: Millis) -> Result<Session> {
        if let Some(session) = self.db.last_session(scope, &chat.key).await? {
            return Ok(session);
        }
        let title = chat.title.as_deref().map(|title| text::one_line(&self.remember.screen.text(title)));
        let title = title.map(|title| text::clip(&title, limits::TITLE.most));
        let session = Session { title, ..Session::past(scope, &chat.key, at) };
        Ok(Session { id: self.db.insert_session(session.clone()).await?, ..session })
    }

    /// Gives an outcome for each message.
    pub async fn chat(&mut self, scope: &Scope, chat: &Chat) -> Result<Vec<Outcome>> {
        let (remember, db, scope_id, access) =
            (self.remember, self.db, self.scope(scope).await?, Access::over(scope.clone()));
        limits::NAME.check(chat.messages.iter().map(|said| said.id.len()).fold(chat.key.len(), usize::max))?;
        let (mut outcomes, mut open) = (Vec::new(), None);
        for said in &chat.messages {
            let digest = id::digest(&chat.key, &said.id);
            if let Some(outcome) = self.seen(scope_id, &digest).await? {
                outcomes.push(outcome);
                continue;
            }
            let admitted = limits::MESSAGE.check(said.text.len()).map(|()| remember.admit(scope, &chat.key, said));
            outcomes.push(match &admitted {
                Ok(Ok(_)) => Outcome::New(digest.clone()),
                Ok(Err(skip)) => Outcome::Skipped(skip.label()),
                Err(fault) => Outcome::Failed(fault.message.clone()),
            });
            let Some(admitted) = admitted.ok().and_then(|parts| parts.ok()).filter(|_| !self.dry) else { continue };
            let mut session = match open.take() {
                Some(session) => session,
                None => self.session_of(scope_id, chat, said.time).await?,
            };
            let turn = db.next_turn(scope_id, session.id).await?;
            let draft = Message { session: session.id, turn, digest, ..remember.draft(scope_id, &access, said) };
            admitted.insert(&mut self.rows, draft).await?;
            session.active_at = session.active_at.max(said.time);
            open = Some(session);
        }
        if let Some(session) = open {
            db.save_session(&Session { ended_at: Some(session.active_at), ..session }).await?;
        }
        Ok(outcomes)
    }

    /// The outcome for a message that is stored, or was.
    pub async fn seen(&self, scope: ScopeId, digest: &str) -> Result<Option<Outcome>> {
        if self.db.known_digests(scope, &[digest.to_owned()]).await?.is_empty() {
            return Ok(None);
        }
        let stored = self.db.named(scope, id::Id::Message, digest).await?.is_some();
        Ok(Some(if stored { Outcome::Known } else { Outcome::Forgotten }))
    }
}
