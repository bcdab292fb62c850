//! Memories that are stored on purpose: by a tool, or by the rescue before a chat loses its context.

use crate::{
    Engine, Error, Result,
    extract::{claim::SUBJECT_CHARS, rules},
    facts::normalised,
    id, limits,
    scope::Access,
    store::{
        Db,
        memories::{Kind, Memory, Origin, Tier},
        messages::Role,
        scopes::ScopeId,
        sessions::Session,
    },
    text::{self, envelope, terms::terms},
    time,
};
use serde_json::{Map, Value};

pub struct Note {
    pub text: String,
    pub origin: Origin,
    pub importance: Option<f64>,
    pub project: Option<String>,
    pub tier: Option<Tier>,
    pub metadata: Map<String, Value>,
    /// The host's key for the chat that it is stored from.
    pub chat: Option<String>,
    /// A session that it belongs to instead of that chat's.
    pub session: Option<i64>,
    pub session_only: bool,
}

/// An answer shorter than this, in characters, is not worth a note.
const SUBSTANTIAL: usize = 200;
const RESCUED_ANSWERS: usize = 3;

/// What a note says besides its value. With any, it is not the bare fact, whose wording would replace its own.
fn details(note: &Memory) -> String {
    const FRAMING: &str =
        "user now currently live work like love prefer enjoy use keep own name call move favourite favorite";
    let Some(value) = &note.value else { return String::new() };
    let bare = terms(&format!("{FRAMING} {} {} {value}", note.subject, note.keys));
    terms(&note.text).iter().filter(|term| !bare.contains(term)).map(|term| format!("\n{}", term.0)).collect()
}

impl Engine {
    /// Stores a note. The same text again only refreshes the first; the flag says that it is new.
    pub(crate) async fn store_note(&self, access: &Access, note: Note) -> Result<(Memory, bool)> {
        let scope = access.writes()?;
        limits::NOTE.check(note.text.chars().count())?;
        let text = self.screen.text(&envelope::unwrap(&note.text).text).into_owned();
        if text.is_empty() {
            return Err(Error::input("there is nothing to store: `content` is empty"));
        }
        let metadata = self.screen_metadata(access, note.metadata.clone())?;
        let project = note.project.as_deref().map(|name| text::clip(&self.screen.text(name), 100));
        let private_to = note.chat.as_deref().filter(|_| note.session_only).unwrap_or_default();
        let apart = [project.as_deref().unwrap_or_default(), private_to].join("\n").trim().to_owned();
        let echo = note.chat.as_deref().is_some_and(|chat| self.echoes_recall(scope, chat, &text));
        let write = async |db: Db<'_>| {
            let scope_id = db.ensure_scope(scope).await?;
            let session = match (note.session, &note.chat) {
                (Some(id), _) => {
                    Some(db.session(scope_id, id).await?.ok_or_else(|| Error::input("there is no such session"))?.id)
                }
                (None, Some(key)) => Some(db.open_session(scope_id, key, self.now()).await?.id),
                (None, None) => None,
            };
            let read = self.read_note(scope_id, &note, &text, access.caller.person());
            let mut memory = Memory {
                importance: note.importance.unwrap_or(read.importance),
                category: metadata["category"].as_str().map(|name| text::clip(name, 80)),
                project: project.clone(),
                tier: note.tier.or(note.importance.filter(|&importance| importance >= 0.8).map(|_| Tier::Hot)),
                session,
                session_only: note.session_only && session.is_some(),
                stored: true,
                sender: access.caller.sender.clone(),
                metadata: metadata.to_string(),
                ..read
            };
            memory.identify(scope.key(), &format!("{apart}{}", details(&memory)));
            match db.memory_by_fingerprint(scope_id, &memory.fingerprint).await? {
                Some(known) if echo => Ok((known, false)),
                Some(known) if note.importance.is_none() => {
                    self.reconcile(db, Memory { importance: known.importance, ..memory }, None).await
                }
                _ => self.reconcile(db, memory, None).await,
            }
        };
        self.store.write(write).await
    }

    /// A note that amounts to one claim becomes that fact, and can supersede or be superseded.
    fn read_note(&self, scope: ScopeId, note: &Note, text: &str, about: &str) -> Memory {
        let claim =
            rules::read_note(text, time::date(self.now(), &self.settings.zone)).filter(|_| note.origin != Origin::Tool);
        let plain = |kind| Memory {
            subject: text::clip(&normalised(text), SUBJECT_CHARS),
            about: about.to_owned(),
            ..Memory::new(scope, kind, note.origin, text.to_owned(), self.now())
        };
        let Some(claim) = claim else { return plain(Kind::Note) };
        // A note that says more than its claim must not be retired, or reworded, along with it.
        if 10 * claim.evidence.len() < 8 * text.len() || note.session_only {
            return Memory { keys: claim.keys, ..plain(claim.kind) };
        }
        let mut memory =
            Memory { text: text.to_owned(), ..Memory::of_claim(scope, claim, note.origin, about, (self.now(), 0)) };
        if let Some(project) =
            note.project.as_deref().filter(|_| matches!(memory.kind, Kind::Decision | Kind::Fact | Kind::Project))
        {
            memory.about = format!("{about}/{}", id::digest("", project));
        }
        memory
    }

    fn screen_metadata(&self, access: &Access, mut metadata: Map<String, Value>) -> Result<Value> {
        // Identity comes from the host, whatever the model says.
        metadata.remove("sender_id");
        let mut metadata: Value =
            metadata.into_iter().map(|(key, value)| (self.screen.text(&key).into_owned(), value)).collect();
        limits::METADATA.check(metadata.to_string().len())?;
        self.screen.json(&mut metadata);
        if let Some(sender) = &access.caller.sender {
            metadata["sender_id"] = sender.as_str().into();
        }
        Ok(metadata)
    }

    /// Keeps the newest substantial answers of `session` as notes. They are not indexed: search
    /// finds the messages that they copy.
    pub(crate) async fn rescue_answers(&self, db: Db<'_>, session: &Session, category: &str) -> Result<()> {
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
                ..Memory::new(
                    session.scope,
                    Kind::Note,
                    origin,
                    text::clip(&answer.text, limits::NOTE.most),
                    answer.said_at,
                )
            };
            db.link_source(session.scope, db.insert_memory(&note).await?, answer.id, 0..0).await?;
        }
        Ok(())
    }
}
