//! What was forgotten may reach us again, through a backfill, an import or sync. It goes again, unless it is said anew.

use super::{
    Forget, Reach,
    saying::{all_words, saying},
    tombstone,
};
use crate::{
    Result,
    model::{
        id::Id,
        records::{item::Item, memory::Memory, message::Message},
        scope::ScopeId,
    },
    store::Db,
};
use language::{cues::Cues, passages::sentences};
use std::ops::Range;

/// Prefix of state keys, which go on with a message's row and some of its bytes.
const TO_CUT: &str = "to-cut:";

/// Some bytes of a message, and the forgotten statement that they give. Without one, they stand for it themselves.
pub struct Late {
    pub message: i64,
    pub bytes: Range<usize>,
    pub statement: Option<String>,
}

pub async fn was_forgotten(db: Db<'_>, scope: ScopeId, fingerprint: &str) -> Result<bool> {
    Ok(db.state(scope, &tombstone(fingerprint)).await?.is_some())
}

/// `fact`, if it was forgotten after it was said in these bytes of `message`.
pub async fn if_forgotten(db: Db<'_>, fact: &Memory, message: &Message, bytes: Range<usize>) -> Result<Option<Late>> {
    let last_said = db.state(fact.scope, &tombstone(&fact.fingerprint)).await?.filter(|&last| last >= message.said_at);
    Ok(last_said.map(|_| Late { message: message.id, bytes, statement: Some(fact.text.to_string()) }))
}

/// Notes words of an imported message for [`Forget::cut_noted`]. Until then its other links need their bytes in place.
pub async fn note_to_cut(db: Db<'_>, scope: ScopeId, message: i64, bytes: Range<usize>) -> Result<()> {
    db.set_state(scope, &format!("{TO_CUT}{message} {} {}", bytes.start, bytes.end), 1).await
}

impl Forget {
    /// Takes these words out of their messages, once the other facts of those are stored.
    pub async fn cut_late(&self, db: Db<'_>, scope: ScopeId, all: &[Late]) -> Result<()> {
        if all.is_empty() {
            return Ok(());
        }
        let mut reach = Reach::new(db, scope);
        for Late { message, bytes, statement } in all {
            for item in db.items(&[scope], &[Id::Message(*message)]).await? {
                let (text, cited) = (item.text(), item.text().get(bytes.clone()).filter(|cited| !cited.is_empty()));
                let within = if cited.is_some() { bytes.clone() } else { 0..text.len() };
                let words = all_words(statement.as_deref().unwrap_or(&text[within.clone()]));
                let clauses = saying(text, &sentences(text), &within, &words);
                reach.mention(&item, clauses.into_iter().map(|clause| clause.bytes).collect(), &words).await?;
            }
        }
        self.carry_out(db, &[reach.finish().await?]).await
    }

    pub async fn cut_noted(&self, db: Db<'_>, scope: ScopeId) -> Result<()> {
        let mut all = Vec::new();
        for key in db.state_keys(scope, TO_CUT).await? {
            if let [row, start, end] = Vec::from_iter(key[TO_CUT.len()..].split(' ').flat_map(str::parse::<usize>))[..]
            {
                // The file's bytes are those of a longer text than a shortened message has.
                let message = db.messages(&[scope], &[row as i64]).await?.pop();
                let whole = message.filter(|message| !Cues(message.cues).has(Cues::SHORTENED));
                all.extend(whole.map(|message| Late { message: message.id, bytes: start..end, statement: None }));
            }
        }
        db.clear_states(scope, TO_CUT).await?;
        self.cut_late(db, scope, &all).await
    }

    /// Erases a memory that came from elsewhere, if it is no newer than one with its words that was forgotten.
    pub async fn erase_if_older_than_forgetting(&self, db: Db<'_>, memory: &Memory) -> Result<()> {
        match db.state(memory.scope, &tombstone(&memory.fingerprint)).await? {
            Some(last_seen) if last_seen >= memory.last_seen => {
                self.erase(db, [Item::Memory(Memory { last_seen, ..memory.clone() })].iter()).await
            }
            _ => Ok(()),
        }
    }
}
