//! `/memory-confirm`.

use crate::{Engine, Result, id::Id, remember::confirming, scope::Access, store::Db, text};

const SHOWN: usize = 20;

pub async fn confirm(engine: &Engine, access: &Access, id: Option<&str>) -> Result<Vec<String>> {
    match id {
        None => waiting(engine, access).await,
        Some("all") => {
            let scopes = access.edits()?;
            let write = async |db: Db<'_>| {
                let facts = confirming::unconfirmed(db, &db.find_scopes(&scopes).await?).await?;
                for fact in &facts {
                    confirming::confirm(db, fact).await?;
                }
                Ok(facts.len())
            };
            Ok(vec![format!("Confirmed {}.", text::count(engine.store.write(write).await?, "fact", "facts"))])
        }
        Some(_) => super::conflicts::conflicts(engine, access, id).await,
    }
}

async fn waiting(engine: &Engine, access: &Access) -> Result<Vec<String>> {
    let read = async |db: Db<'_>| confirming::unconfirmed(db, &db.find_scopes(&access.reads()).await?).await;
    let facts = engine.store.read(read).await?;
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
