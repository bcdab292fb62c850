//! `/memory-confirm`.

use crate::{
    Engine, Result,
    model::{id::Id, scope::Access},
};
use language::text;

const SHOWN: usize = 20;

pub async fn confirm(engine: &Engine, access: &Access, id: Option<&str>) -> Result<Vec<String>> {
    match id {
        None => waiting(engine, access).await,
        Some("all") => {
            Ok(vec![format!("Confirmed {}.", text::count(engine.curate().confirm_all(access).await?, "fact", "facts"))])
        }
        Some(_) => super::conflicts::conflicts(engine, access, id).await,
    }
}

async fn waiting(engine: &Engine, access: &Access) -> Result<Vec<String>> {
    let facts = engine.curate().unconfirmed(access).await?;
    if facts.is_empty() {
        return Ok(vec!["Nothing awaits confirmation.".to_owned()]);
    }
    let mut lines = vec!["Keep these?".to_owned()];
    lines.extend(
        facts.iter().take(SHOWN).map(|fact| format!("• [{}] {}", Id::Memory(fact.id), super::brief(&fact.text))),
    );
    lines.extend((facts.len() > SHOWN).then(|| format!("and {} more", facts.len() - SHOWN)));
    lines.push("\nAnswer with: /memory-confirm <id>, /memory-confirm all or /memory-forget <id>".to_owned());
    Ok(lines)
}
