//! Writing an export. A row comes after those that it refers to.

use super::line::{HEADER, Line, LinkLine, Marks, Name, Row, STORE, SessionName, VERSION, travels};
use crate::{
    Result,
    id::Id,
    remember::confirming,
    scope::Scope,
    store::{Db, memories::Status, scopes::ScopeId, transfer::Link},
    text::cues::Cues,
    time,
    transfer::write::Output,
};
use serde_json::json;
use std::collections::HashMap;

async fn session_names(
    db: Db<'_>,
    scope: ScopeId,
    rows: impl Iterator<Item = i64>,
) -> Result<HashMap<i64, SessionName>> {
    let names = db.session_names(scope, &rows.collect::<Vec<_>>()).await?.into_iter();
    Ok(names.map(|(row, (key, started_at, nth))| (row, SessionName { key, started_at, nth })).collect())
}

async fn names(db: Db<'_>, scope: ScopeId, ids: &[Id]) -> Result<HashMap<Id, Name>> {
    let ends = || ids.iter().copied();
    let sessions = session_names(db, scope, ends().filter_map(Id::session)).await?;
    let mut names: HashMap<_, _> =
        sessions.into_iter().map(|(row, name)| (Id::Session(row), Name::Session(name))).collect();
    let mut add = async |id: fn(i64) -> Id, row: fn(Id) -> Option<i64>, name: fn(String) -> Name| {
        let found = db.names(scope, id, &ends().filter_map(row).collect::<Vec<_>>()).await;
        found.map(|found| names.extend(found.into_iter().map(|(row, key)| (id(row), name(key)))))
    };
    add(Id::Message, Id::message, Name::Message).await?;
    add(Id::Memory, Id::memory, Name::Memory).await?;
    add(Id::Node, Id::node, Name::Node).await?;
    Ok(names)
}

/// The rows of one page, and where the next starts. There is no next after an empty page.
type Page<C> = (Vec<Row>, Option<C>);

async fn sessions(db: Db<'_>, scope: ScopeId, after: i64) -> Result<Page<i64>> {
    let page = db.session_page(scope, after).await?;
    let names =
        session_names(db, scope, page.iter().flat_map(|session| [Some(session.id), session.parent]).flatten()).await?;
    let next = page.last().map(|session| session.id);
    let rows = page.into_iter().map(|session| Row::Session {
        nth: names.get(&session.id).map_or(0, |name| name.nth),
        parent: session.parent.and_then(|parent| names.get(&parent)).cloned(),
        session,
    });
    Ok((rows.collect(), next))
}

async fn messages(db: Db<'_>, scope: ScopeId, after: i64, extracted_until: i64) -> Result<Page<i64>> {
    let page = db.message_page(scope, after).await?;
    let names = session_names(db, scope, page.iter().map(|(message, _)| message.session)).await?;
    let next = page.last().map(|(message, _)| message.id);
    let rows = page.into_iter().map(|(message, awaits_model)| {
        let has = |cue| Cues(message.cues).has(cue);
        let extracted = message.id <= extracted_until || has(Cues::EXTRACTED);
        let marks = Marks { extracted, awaits_model, stale: has(Cues::STALE), outlived: has(Cues::OUTLIVED) };
        let lost = || SessionName { key: String::new(), started_at: 0, nth: 0 };
        Row::Message { session: names.get(&message.session).cloned().unwrap_or_else(lost), marks, message }
    });
    Ok((rows.collect(), next))
}

async fn memories(db: Db<'_>, scope: ScopeId, after: i64) -> Result<Page<i64>> {
    let page = db.memory_page(scope, &Status::ALL, after).await?;
    let names = session_names(db, scope, page.iter().filter_map(|memory| memory.session)).await?;
    let (waiting, next) = (confirming::unconfirmed(db, &[scope]).await?, page.last().map(|memory| memory.id));
    let rows = page.into_iter().map(|memory| Row::Memory {
        session: memory.session.and_then(|session| names.get(&session)).cloned(),
        unconfirmed: waiting.iter().any(|other| other.id == memory.id),
        memory,
    });
    Ok((rows.collect(), next))
}

async fn nodes(db: Db<'_>, scope: ScopeId, after: i64) -> Result<Page<i64>> {
    let page = db.node_page(scope, after).await?;
    let next = page.last().map(|node| node.id);
    Ok((page.into_iter().map(|node| Row::Node { node }).collect(), next))
}

async fn links(db: Db<'_>, scope: ScopeId, after: Option<Link>) -> Result<Page<Option<Link>>> {
    let page = db.link_page(scope, after.as_ref()).await?;
    let ends: Vec<_> = page.iter().flat_map(|link| [link.origin, link.target, Id::unpack(link.via)]).collect();
    let names = names(db, scope, &ends).await?;
    let row = |link: &Link| {
        Some(Row::Link(LinkLine {
            origin: names.get(&link.origin)?.clone(),
            kind: link.kind.clone(),
            target: names.get(&link.target)?.clone(),
            via: if link.via == 0 { None } else { Some(names.get(&Id::unpack(link.via))?.clone()) },
            bytes: (link.first_byte as u32, link.end_byte as u32),
            metadata: link.metadata.as_ref().and_then(|json| serde_json::from_str(json).ok()),
        }))
    };
    Ok((page.iter().filter_map(row).collect(), page.last().cloned().map(Some)))
}

async fn pairs(db: Db<'_>, scope: ScopeId, after: i64) -> Result<Page<i64>> {
    let page = db.pair_page(scope, after).await?;
    let names = names(db, scope, &page.iter().map(|pair| pair.item).collect::<Vec<_>>()).await?;
    let next = page.last().map(|pair| pair.id);
    let sent = page.into_iter().filter(|pair| pair.remote_id.is_some() || pair.doubted);
    let named = sent.filter(|pair| names.contains_key(&pair.item) || pair.item.memory().is_some());
    Ok((named.map(|pair| Row::Pair { item: names.get(&pair.item).cloned(), pair }).collect(), next))
}

async fn working(db: Db<'_>, scope: ScopeId, (chat, key): (String, String)) -> Result<Page<(String, String)>> {
    let page = db.working_page(scope, (&chat, &key)).await?;
    let next = page.last().map(|(chat, entry)| (chat.clone(), entry.key.clone()));
    Ok((page.into_iter().map(|(chat, entry)| Row::Working { chat, entry }).collect(), next))
}

async fn tombstones(db: Db<'_>, scope: ScopeId, after: String) -> Result<Page<String>> {
    let page = db.tombstone_page(scope, &after).await?;
    let next = page.last().cloned();
    Ok((page.into_iter().map(|digest| Row::Tombstone { digest }).collect(), next))
}

async fn states(db: Db<'_>, (scope, name): (ScopeId, &str), after: String) -> Result<Page<String>> {
    let page = db.state_page(scope, &after).await?;
    let next = page.last().map(|(key, _)| key.clone());
    let kept = page.into_iter().filter(|(key, _)| travels(name, key));
    Ok((kept.map(|(key, value)| Row::State { key, value }).collect(), next))
}

struct Dump<'a, 'b> {
    out: &'a mut Output<'b>,
    lines: u64,
}

impl Dump<'_, '_> {
    async fn put(&mut self, scope: &str, row: Row) -> Result<()> {
        self.out.report.messages += usize::from(matches!(row, Row::Message { .. }));
        self.out.report.memories += usize::from(matches!(row, Row::Memory { .. }));
        self.lines += 1;
        let line = serde_json::to_string(&Line { row, scope: scope.to_owned() }).map_err(crate::Error::internal)?;
        self.out.json(&line, "\n").await
    }

    async fn pages<C: Clone + Default>(
        &mut self,
        scope: &str,
        page: impl AsyncFn(Db, C) -> Result<Page<C>>,
    ) -> Result<()> {
        let mut next = Some(C::default());
        while let Some(after) = next {
            let rows;
            (rows, next) = self.out.engine.store.read(async |db| page(db, after.clone()).await).await?;
            for row in rows {
                self.put(scope, row).await?;
            }
        }
        Ok(())
    }
}

/// `whole` says that these are all the scopes of the store.
pub async fn write(out: &mut Output<'_>, scopes: &[(ScopeId, Scope)], whole: bool) -> Result<()> {
    let engine = out.engine;
    let header = json!({ "type": HEADER, "version": VERSION, "exportedAt": time::iso(engine.now()) });
    out.json(&header.to_string(), "\n").await?;
    let (mut dump, scopes) = (Dump { out, lines: 0 }, scopes.iter().map(|(id, scope)| (*id, scope.key())));
    for (id, scope) in scopes.clone() {
        dump.put(scope, Row::Scope).await?;
        dump.pages(scope, async |db, after| sessions(db, id, after).await).await?;
        dump.pages(scope, async |db, after| messages(db, id, after, engine.extracted_until(db, id).await?).await)
            .await?;
        dump.pages(scope, async |db, after| memories(db, id, after).await).await?;
        dump.pages(scope, async |db, after| nodes(db, id, after).await).await?;
        dump.pages(scope, async |db, after| pairs(db, id, after).await).await?;
        dump.pages(scope, async |db, after| links(db, id, after).await).await?;
        dump.pages(scope, async |db, after| working(db, id, after).await).await?;
    }
    // Last, or they would keep out what was forgotten once and said again.
    for (id, scope) in scopes.chain(whole.then_some((ScopeId::NONE, STORE))) {
        dump.pages(scope, async |db, after| tombstones(db, id, after).await).await?;
        dump.pages(scope, async |db, after| states(db, (id, scope), after).await).await?;
    }
    dump.out.json(&json!({ "type": "end", "lines": dump.lines }).to_string(), "\n").await
}
