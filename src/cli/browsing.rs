//! `search`, `list` and `show`.

use super::{
    Reply,
    grammar::{List, Search, Within},
    shown,
};
use crate::{
    Engine, Error, Result,
    commands::why,
    facts::{history::history, listing},
    limits,
    recall::{Hit, Query},
    scope::{Access, Caller},
    store::{
        Db,
        items::Item,
        memories::{Kind, Status},
        selection::Selection,
    },
    time,
};
use serde_json::{Value, json};

pub async fn accesses(engine: &Engine, within: &Within) -> Result<Vec<Access>> {
    let Some(name) = within.scope.as_deref() else { return Ok(vec![engine.access(Caller::owner())?]) };
    let mut scopes = engine.store.read(async |db| db.keyed_scopes().await).await?;
    scopes.retain(|(_, scope)| name == "all" || scope.is_named(name));
    if scopes.is_empty() && !["all", "owner", "shared"].contains(&name) {
        return Err(Error::no_such("scope", name));
    }
    Ok(scopes.into_iter().map(|(_, scope)| Access::over(scope)).collect())
}

/// Whoever runs the command line owns the files, and so every scope.
async fn find(db: Db<'_>, id: &str) -> Result<Item> {
    db.item(&db.every_scope().await?, id).await
}

pub async fn access_to(engine: &Engine, id: &str) -> Result<Access> {
    let read = async |db: Db<'_>| {
        let original = db.original(&db.every_scope().await?, find(db, id).await?).await?;
        db.scope(original.scope()).await
    };
    engine.store.read(read).await.map(Access::over)
}

pub fn hit_lines(engine: &Engine, hits: &[Hit]) -> Vec<String> {
    let lines = |hit: &Hit| {
        let outdated = if hit.outdated { ", outdated" } else { "" };
        let head = format!("{}{outdated}, score {:.2}", why::heading(&hit.item, &engine.settings.zone), hit.score);
        [head, format!("  {}", shown(&hit.quote())), format!("  Why: {}", why::strongest(&hit.reasons))]
    };
    hits.iter().flat_map(lines).collect()
}

fn or_none(lines: Vec<String>, none: &str) -> Vec<String> {
    if lines.is_empty() { vec![none.to_owned()] } else { lines }
}

pub async fn search(engine: &Engine, search: &Search) -> Result<Reply> {
    let (text, mut hits) = (search.query.join(" "), Vec::<Hit>::new());
    limits::QUERY.check(text.len())?;
    limits::RESULTS.check(search.limit)?;
    if !search.keywords {
        engine.borrow_model().await?;
    }
    for access in accesses(engine, &search.within).await? {
        let query = Query::new(&text, &access, engine.now(), search.limit);
        // The service is asked once, not once for each scope.
        let mut found = match search.within.scope {
            None => engine.search_everywhere(&query).await?,
            Some(_) => engine.search(&query).await?,
        };
        found.retain(|hit| hits.iter().all(|other| other.item.id() != hit.item.id()));
        hits.extend(found);
    }
    if search.within.scope.is_some() {
        hits.sort_by(|a, b| b.score.total_cmp(&a.score));
        hits.truncate(search.limit);
    }
    Ok(Reply::new(or_none(hit_lines(engine, &hits), "No memory matches."), hits.iter().map(Hit::to_json).collect()))
}

pub async fn list(engine: &Engine, list: &List) -> Result<Reply> {
    let unknown = || Error::input("--kind takes a kind of memory, such as preference, profile, decision, todo or note");
    let kind =
        list.kind.as_deref().map(|word| Kind::from_word(&word.to_lowercase()).ok_or_else(unknown)).transpose()?;
    let accesses = accesses(engine, &list.within).await?;
    let wanted: Vec<_> = match list.within.scope {
        None => accesses.iter().flat_map(Access::reads).collect(),
        Some(_) => accesses.iter().filter_map(Access::home).collect(),
    };
    let read = async |db: Db<'_>| {
        let (scopes, which) =
            (db.find_scopes(&wanted).await?, Selection { kind, history: list.history, ..Selection::default() });
        let memories = db.selected(&scopes, which, list.limit, list.offset).await?;
        let (mut lines, mut labels) = (Vec::new(), Vec::new());
        for memory in &memories {
            let label = db.scope(memory.scope).await?.label();
            let status = Some(memory.status).filter(|status| *status != Status::Active).map(Status::word);
            let notes = status.into_iter().chain((label != "owner").then_some(label.as_str()));
            let notes: String = notes.map(|note| format!(", {}", shown(note))).collect();
            let head = why::heading(&Item::Memory(memory.clone()), &engine.settings.zone);
            lines.push(format!("{head}{notes}: {}", shown(&memory.text)));
            labels.push(label);
        }
        let (end, total) = (list.offset + memories.len(), db.count_selected(&scopes, which).await?);
        lines.extend((end < total).then(|| format!("{total} in all; for more, pass --offset {end}")));
        let mut data = listing::describe(db, &scopes, memories).await?;
        data.as_array_mut().into_iter().flatten().zip(labels).for_each(|(row, label)| row["scope"] = label.into());
        Ok(Reply::new(or_none(lines, "No memories."), data))
    };
    engine.store.read(read).await
}

pub async fn show(engine: &Engine, id: &str) -> Result<Reply> {
    let read = async |db: Db<'_>| {
        let item = find(db, id).await?;
        let (scopes, label) = ([item.scope()], db.scope(item.scope()).await?.label());
        let mut data: Value = match &item {
            Item::Memory(memory) => listing::describe(db, &scopes, vec![memory.clone()]).await?[0].take(),
            Item::Message(message) => json!({
                "id": item.id(),
                "role": message.role,
                "speaker": message.speaker,
                "text": message.text,
                "time": time::iso(message.said_at),
                "sources": [message.source],
            }),
        };
        data["history"] = listing::describe(db, &scopes, history(db, &item).await?.versions).await?;
        let mut lines = why::describe(db, &item, &engine.settings.zone, usize::MAX).await?;
        lines.insert(2, format!("Scope: {}", shown(&label)));
        data["scope"] = label.into();
        Ok(Reply::new(lines, data))
    };
    engine.store.read(read).await
}
