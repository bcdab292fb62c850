//! Memories that are stored on purpose: by a tool, or by the rescue before a chat loses its context.

use super::{Remember, fields};
use crate::{
    Error, Result,
    memory::{facts::normalised, index::inserting::Inserter},
    model::{
        id, limits,
        ports::Millis,
        records::{
            memory::{Memory, Mention, Origin, Saved, Tier},
            message::Role,
            session::Session,
        },
        scope::{Caller, Scope, ScopeId},
        screened::Screened,
        time,
    },
    store::Db,
};
use language::{
    claim::{Kind, SUBJECT_CHARS},
    classes, rules,
    terms::terms,
    text,
};
use serde_json::{Map, Value};

/// Who stores something, and when.
#[derive(Clone)]
pub struct Author {
    pub sender: Option<String>,
    /// See `Memory::about`.
    pub about: String,
    pub origin: Origin,
    pub at: Millis,
}

impl Author {
    pub fn new(caller: &Caller, origin: Origin, at: Millis) -> Self {
        Self { sender: caller.sender.clone(), about: caller.person().to_owned(), origin, at }
    }
}

#[derive(Clone, Default)]
pub struct Note {
    pub text: String,
    pub importance: Option<f64>,
    pub project: Option<String>,
    pub tier: Option<Tier>,
    pub metadata: Map<String, Value>,
    /// The host's key for the chat that it is stored from.
    pub chat: Option<String>,
    /// A session that it belongs to instead of that chat's.
    pub session: Option<i64>,
    pub session_only: bool,
    pub expires_at: Option<Millis>,
}

/// An answer shorter than this, in characters, is not worth a note.
const SUBSTANTIAL: usize = 200;
const RESCUED_ANSWERS: usize = 3;

/// What a note says besides its value. With any, it is not the bare fact, whose wording would replace its own.
pub(super) fn details(note: &Memory) -> String {
    let Some(value) = &note.value else { return String::new() };
    let bare = terms(&format!("{} {} {value}", note.subject, note.keys));
    terms(&note.text)
        .iter()
        .filter(|term| !bare.contains(term) && !classes::VALUE_FRAMING.contains(**term))
        .map(|term| format!("\n{}", term.0))
        .collect()
}

pub(super) fn category(metadata: &Map<String, Value>) -> Option<String> {
    metadata.get("category")?.as_str().map(|name| text::clip(name, 80))
}

impl Remember {
    /// The memory that a note amounts to, screened and identified.
    pub(super) fn note_memory(
        &self,
        (scope, scope_id): (&Scope, ScopeId),
        by: &Author,
        note: &Note,
        session: Option<i64>,
    ) -> Result<Memory> {
        let (text, metadata) = (
            fields::content(&self.screen, &note.text)?,
            fields::metadata(&self.screen, &note.metadata, by.sender.as_deref())?,
        );
        let project = fields::optional_line(&self.screen, "project", note.project.as_deref(), &limits::SLUG)?;
        let private_to = note.chat.as_deref().filter(|_| note.session_only).unwrap_or_default();
        let apart = [project.as_deref().unwrap_or_default(), private_to].join("\n").trim().to_owned();
        let read = self.read_note(scope_id, by, note, &text);
        let mut memory = Memory {
            importance: note.importance.unwrap_or(read.importance),
            category: category(&metadata),
            project,
            tier: note.tier.or(note.importance.and_then(Tier::earned_by)),
            session,
            session_only: note.session_only && session.is_some(),
            stored: true,
            expires_at: note.expires_at.or(read.expires_at),
            sender: by.sender.clone(),
            metadata: Value::from(metadata).to_string(),
            ..read
        };
        memory.identify(scope.key(), &format!("{apart}{}", details(&memory)));
        Ok(memory)
    }

    /// Stores a note. The same text again only refreshes the first.
    pub async fn put_note(&self, db: Db<'_>, scope: &Scope, by: &Author, note: &Note) -> Result<Saved> {
        let scope_id = db.ensure_scope(scope).await?;
        let memory = self.note_memory((scope, scope_id), by, note, self.session_for(db, scope_id, note).await?)?;
        let echo = note.chat.as_deref().is_some_and(|chat| self.echoes_recall(scope, chat, &memory.text));
        match db.memory_by_fingerprint(scope_id, &memory.fingerprint).await? {
            Some(known) if echo => Ok(Saved { memory: known, is_new: false }),
            Some(known) if note.importance.is_none() => {
                self.facts.reconcile(db, Memory { importance: known.importance, ..memory }, None).await
            }
            _ => self.facts.reconcile(db, memory, None).await,
        }
    }

    async fn session_for(&self, db: Db<'_>, scope: ScopeId, note: &Note) -> Result<Option<i64>> {
        Ok(match (note.session, &note.chat) {
            (Some(id), _) => {
                let session = db.session(scope, id).await?.ok_or_else(|| Error::input("there is no such session"))?;
                db.touch_session(Some(scope), &session.key, self.clock.now()).await?;
                Some(id)
            }
            (None, Some(key)) => Some(db.open_session(scope, key, self.clock.now()).await?.id),
            (None, None) => None,
        })
    }

    /// A note that amounts to one claim becomes that fact, and can supersede or be superseded.
    pub(super) fn read_note(&self, scope: ScopeId, by: &Author, note: &Note, text: &Screened) -> Memory {
        let Author { about, origin, at, .. } = by;
        let claim = rules::read_note(text, time::date(*at, &self.settings.zone)).filter(|_| *origin != Origin::Tool);
        let plain = |kind| Memory {
            subject: text::clip(&normalised(text), SUBJECT_CHARS),
            about: about.to_owned(),
            ..Memory::new(scope, kind, *origin, text.clone(), *at)
        };
        let Some(claim) = claim else { return plain(Kind::Note) };
        // A note that says more than its claim must not be retired, or reworded, along with it.
        if 10 * claim.evidence.len() < 8 * text.len() || note.session_only {
            return Memory { keys: claim.keys, ..plain(claim.kind) };
        }
        // What holds for a while displaces no lasting value.
        if note.expires_at.is_some() {
            return Memory { keys: claim.keys, standing: claim.standing, ..plain(claim.kind) };
        }
        let mut memory = Memory {
            text: text.clone(),
            ..Memory::of_claim(scope, text, claim, *origin, about, Mention::at(*at), &self.settings.zone)
        };
        if let Some(project) =
            note.project.as_deref().filter(|_| matches!(memory.kind, Kind::Decision | Kind::Fact | Kind::Project))
        {
            memory.about = format!("{about}/{}", id::digest("", project));
        }
        memory
    }

    /// Keeps the newest substantial answers of `session` as notes. They are not indexed: search
    /// finds the messages that they copy.
    pub async fn rescue_answers(&self, db: Db<'_>, session: &Session, category: &str) -> Result<()> {
        for answer in db.long_messages(session, Role::Assistant, SUBSTANTIAL, RESCUED_ANSWERS).await? {
            let fingerprint = id::fingerprint(&["rescue", &answer.digest]);
            if db.memory_by_fingerprint(session.scope, &fingerprint).await?.is_some() {
                continue;
            }
            let origin = if answer.from_tool { Origin::Tool } else { Origin::Assistant };
            let note = Memory {
                fingerprint,
                category: Some(category.to_owned()),
                session: Some(answer.session),
                sender: answer.sender,
                subject: text::clip(&text::one_line(&answer.text), 80),
                metadata: serde_json::json!({ "category": category }).to_string(),
                ..Memory::new(session.scope, Kind::Note, origin, answer.text.clip(limits::NOTE.most), answer.said_at)
            };
            let note = Inserter::new(&self.index, db).only(note).await?;
            db.link_source(session.scope, note, answer.id, 0..0).await?;
        }
        Ok(())
    }
}
