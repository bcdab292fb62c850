//! Taking what is erased out of the records of turns. An item's own entry goes with it; this is for the prompts, and
//! for the entries that quote one item under the id of another.

use super::{
    gist::{Words, main_words},
    saying::all_words,
};
use crate::{
    Result,
    model::{ports::Millis, records::item::Item, scope::ScopeId},
    store::{Db, injections::KEPT},
};
use language::classes;

/// The key of the state that holds when a scope last erased something. Its prefix has it exported.
const CLEARED: &str = "forgot:turns";

/// Which prompts go, of those that are not also stored as a message.
#[derive(Clone, Copy, PartialEq)]
pub enum Prompts {
    WithItsWords,
    /// For a conversation, a period or a sender, which no words describe.
    All,
}

/// When something was last forgotten. A record from before that must not come back with an import.
pub async fn last_cleared(db: Db<'_>, scope: ScopeId) -> Result<Option<Millis>> {
    db.state(scope, CLEARED).await
}

pub(super) async fn note_cleared(db: Db<'_>, scope: ScopeId, now: Millis) -> Result<()> {
    db.set_state(scope, CLEARED, now).await
}

/// The words that an entry for `item` has of its own, with its label.
fn own_words(item: &Item) -> Words {
    let label = match item {
        Item::Memory(memory) => memory.kind.word(),
        Item::Message(message) => message.role.word(),
    };
    all_words(&format!("{label} {} {}", item.speaker().unwrap_or_default(), item.text()))
}

/// `gone` are the texts that have just been erased.
pub async fn clear(
    db: Db<'_>,
    scope: ScopeId,
    gone: impl Iterator<Item = impl AsRef<str>>,
    prompts: Prompts,
) -> Result<()> {
    let turns = db.injections(&[scope], KEPT).await?;
    if turns.is_empty() {
        return Ok(());
    }
    let lost = gone.flat_map(|text| main_words(text.as_ref())).map(|word| word.term);
    let lost = Words::from_iter(lost.filter(|term| !classes::USER.contains(*term)));
    for turn in &turns {
        let tells = |prompt: &str| prompts == Prompts::All || !all_words(prompt).is_disjoint(&lost);
        if turn.prompt.as_deref().is_some_and(tells) && !db.holds_prompt(turn).await? {
            db.erase_prompt(turn).await?;
        }
    }
    let scopes = [vec![scope], db.find_scopes(&[&db.scope(scope).await?.shared()]).await?].concat();
    for (turn, entry) in db.injected(&turns).await? {
        // What comes before the bracket is an id and a date.
        let Some((_, words)) = entry.line.as_deref().and_then(|line| line.split_once(']')) else { continue };
        let told = &all_words(words) & &lost;
        if !told.is_empty() && !db.items(&scopes, &[entry.item]).await?.iter().any(|it| told.is_subset(&own_words(it)))
        {
            db.erase_line(scope, turn, entry.item).await?;
        }
    }
    Ok(())
}
