//! Clearing what was written about forgotten words: search keys, summaries and descriptions.

use super::{
    Forget, copies,
    gist::{Gists, Voice, Words},
    saying::all_words,
};
use crate::{
    Result,
    model::{
        id::Id,
        records::{episode::Episode, memory::Memory, message::Message, node::Class, session::Session},
        scope::ScopeId,
    },
    store::Db,
};
use language::{
    clauses::{closing_up, without},
    passages::sentences,
};

/// More entities, projects or agents than a scope has.
const NODES: usize = 100_000;

/// Takes the sentences that tell a gist out of `field`, and says whether there were any.
fn clear(field: &mut Option<String>, gists: &Gists) -> bool {
    let Some(text) = field else { return false };
    let mut told = sentences(text);
    told.retain(|bytes| gists.are_told_in(&text[bytes.clone()], Voice::Data));
    if told.is_empty() {
        return false;
    }
    *field = Some(without(text, &closing_up(text, told))).filter(|rest| !rest.is_empty());
    true
}

/// Gives the sessions that it changed.
async fn clear_sessions(db: Db<'_>, scope: ScopeId, gists: &Gists) -> Result<Vec<Session>> {
    let mut changed = Vec::new();
    for mut session in db.described_sessions(scope).await? {
        if clear(&mut session.title, gists) | clear(&mut session.summary, gists) {
            db.save_session(&session).await?;
            changed.push(session);
        }
    }
    Ok(changed)
}

async fn clear_episodes(db: Db<'_>, scope: ScopeId, gists: &Gists) -> Result<()> {
    let mut after = 0;
    while let page @ [.., last] = &db.written_episodes_after(scope, after, copies::PAGE).await?[..] {
        after = last.id;
        for mut episode in page.iter().cloned() {
            // It is not written anew, since the model might infer the same again.
            if clear(&mut episode.title, gists) | clear(&mut episode.summary, gists) {
                db.save_episode(&Episode { title: None, summary: None, ..episode }).await?;
            }
        }
    }
    Ok(())
}

async fn clear_descriptions(db: Db<'_>, scope: ScopeId, gists: &Gists) -> Result<()> {
    for class in [Class::Project, Class::Agent] {
        for mut node in db.list_nodes(scope, class, NODES, 0).await? {
            if clear(&mut node.detail.0.description, gists) {
                db.save_node(&node).await?;
            }
        }
    }
    Ok(())
}

impl Forget {
    /// Takes out of the keys that the language model gave some memories those that `tell`, beyond their statement.
    async fn clear_keys(&self, db: Db<'_>, scope: ScopeId, ids: &[Id], tell: impl Fn(&Words) -> bool) -> Result<()> {
        let rows = Vec::from_iter(ids.iter().filter_map(|id| id.memory()));
        for memory in if rows.is_empty() { Vec::new() } else { db.memories(&[scope], &rows).await? } {
            let own = all_words(&memory.text);
            let keys =
                memory.keys.split_inclusive([',', '，', '、', ';']).filter(|key| !tell(&(&all_words(key) - &own)));
            let keys: String = keys.collect();
            if memory.refined && keys != memory.keys {
                db.erase_injected(Id::Memory(memory.id)).await?;
                self.facts.save_wording(db, &Memory { keys, ..memory }).await?;
            }
        }
        Ok(())
    }

    /// The model writes a fact's keys with the whole message before it, so they may tell of its `forgotten` words.
    pub(super) async fn clear_keys_beside<'a>(
        &self,
        db: Db<'_>,
        messages: impl Iterator<Item = &'a Message>,
        forgotten: &Words,
    ) -> Result<()> {
        for message in messages.filter(|_| !forgotten.is_empty()) {
            let derived = db.derived_from(message.scope, message.id).await?;
            let ids = Vec::from_iter(derived.into_iter().map(|derived| derived.memory));
            self.clear_keys(db, message.scope, &ids, |key| !key.is_disjoint(forgotten)).await?;
        }
        Ok(())
    }

    /// Gives the sessions that it changed.
    pub(super) async fn clear_leftovers(&self, db: Db<'_>, scope: ScopeId, gists: &Gists) -> Result<Vec<Session>> {
        if gists.all.is_empty() {
            return Ok(Vec::new());
        }
        for gist in gists.all.iter().filter(|gist| gist.is_distinct()) {
            let holders = copies::holding(db, scope, &copies::terms_of(gist.core()), copies::PAGE).await?;
            self.clear_keys(db, scope, &Vec::from_iter(holders), |key| gist.has_core_in(key)).await?;
        }
        clear_episodes(db, scope, gists).await?;
        clear_descriptions(db, scope, gists).await?;
        clear_sessions(db, scope, gists).await
    }
}
