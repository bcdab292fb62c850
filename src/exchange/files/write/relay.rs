//! An export as MemoryRelay's plugin wrote it: one list of the current memories, indented by two.

use super::{Output, last_id};
use crate::{
    Result,
    memory::catalog::entry::Entry,
    model::{
        records::{item::Item, memory::Status},
        scope::{Scope, ScopeId},
    },
    store::Db,
};
use serde_json::Value;

async fn page(db: Db<'_>, (id, scope): &(ScopeId, Scope), after: i64) -> Result<(Vec<Value>, Option<i64>)> {
    let agent = scope.key().split('/').next().unwrap_or_default();
    let memories = db.memory_page(*id, &[Status::Active], after).await?;
    let (mut objects, next) = (Vec::new(), last_id(&memories));
    for memory in memories {
        // By `origin` and `user_id` an import keeps other people's facts, and the web's, from becoming the owner's.
        let origin = memory.origin.word();
        let mut object = Entry::load(db, &[*id], Item::Memory(memory)).await?.to_json(agent, origin);
        object["user_id"] = scope.address().map(|_| scope.key()).into();
        objects.push(object);
    }
    Ok((objects, next))
}

pub async fn write(out: &mut Output<'_>, scopes: &[(ScopeId, Scope)]) -> Result<()> {
    out.text("[").await?;
    for scope in scopes {
        let mut next = Some(0);
        while let Some(after) = next {
            let objects;
            (objects, next) = out.transfer.store.read(async |db| page(db, scope, after).await).await?;
            for object in objects {
                let comma = if out.report.memories > 0 { "," } else { "" };
                out.report.memories += 1;
                out.json(&format!("{comma}\n{object:#}").replace('\n', "\n  "), "").await?;
            }
        }
    }
    out.text(if out.report.memories > 0 { "\n]\n" } else { "]\n" }).await
}
