//! The language model writes a fact's keys with the whole message before it, so they may tell of another fact in it.

use super::Forget;
use crate::{
    Result,
    model::records::{item::Item, memory::Memory},
    store::Db,
};
use language::terms::{Term, terms};

/// The keys of `memory` without those that have a `forgotten` word which its statement lacks.
fn without(memory: &Memory, forgotten: &[Term]) -> String {
    let own = terms(&memory.text);
    let tells = |key: &&str| terms(key).iter().any(|term| forgotten.contains(term) && !own.contains(term));
    memory.keys.split_inclusive([',', '，', '、', ';']).filter(|key| !tells(key)).collect()
}

impl Forget {
    /// Takes the words of the memories among `items` out of the keys of the facts that outlive their messages.
    pub(super) async fn clear_keys<'a>(&self, db: Db<'_>, items: impl Iterator<Item = &'a Item> + Clone) -> Result<()> {
        let erased = Vec::from_iter(items.clone().filter_map(Item::memory));
        let forgotten = Vec::from_iter(erased.iter().flat_map(|memory| terms(&memory.text)));
        for message in items.filter_map(Item::message).filter(|_| !forgotten.is_empty()) {
            let derived = db.derived_from(message.scope, message.id).await?;
            let rows = derived.iter().filter_map(|derived| derived.memory.memory());
            let staying = Vec::from_iter(rows.filter(|&row| erased.iter().all(|memory| memory.id != row)));
            for memory in db.memories(&[message.scope], &staying).await?.into_iter().filter(|memory| memory.refined) {
                let keys = without(&memory, &forgotten);
                if keys != memory.keys {
                    self.facts.save_wording(db, &Memory { keys, ..memory }).await?;
                }
            }
        }
        Ok(())
    }
}
