//! Writing our own export. A row comes after those that it refers to.

use super::Output;
use crate::{
    Result,
    exchange::files::own::{
        episodes,
        line::{HEADER, Line, LinkLine, Marks, Row, STORE, VERSION, travels},
        names::{self, SessionName},
        turns,
    },
    memory::facts::confirming,
    model::{
        id::Id,
        records::memory::Status,
        scope::{Scope, ScopeId},
        time,
    },
    store::{Db, transfer::Link},
};
use language::cues::Cues;
use serde_json::json;

/// A table, and the row after which its next page starts.
enum Cursor {
    Sessions(i64),
    Messages(i64),
    Memories(i64),
    Nodes(i64),
    Mappings(i64),
    Links(Option<Link>),
    Working { chat: String, key: String },
    Turns,
    Tombstones(String),
    States(String),
}

/// There is no next after an empty page.
type Page = (Vec<Row>, Option<Cursor>);

async fn sessions(db: Db<'_>, scope: ScopeId, after: i64) -> Result<Page> {
    let page = db.session_page(scope, after).await?;
    let names =
        names::of_sessions(db, scope, page.iter().flat_map(|session| [Some(session.id), session.parent]).flatten())
            .await?;
    let next = page.last().map(|session| Cursor::Sessions(session.id));
    let rows = page.into_iter().map(|session| Row::Session {
        nth: names.get(&session.id).map_or(0, |name| name.nth),
        parent: session.parent.and_then(|parent| names.get(&parent)).cloned(),
        session,
    });
    Ok((rows.collect(), next))
}

async fn messages(db: Db<'_>, scope: ScopeId, after: i64, extracted_until: i64) -> Result<Page> {
    let page = db.message_page(scope, after).await?;
    let names = names::of_sessions(db, scope, page.iter().map(|(message, _)| message.session)).await?;
    let next = page.last().map(|(message, _)| Cursor::Messages(message.id));
    let mut summaries = episodes::of(db, scope, &Vec::from_iter(page.iter().map(|(message, _)| message))).await?;
    let rows = page.into_iter().map(|(message, awaits_model)| {
        let has = |cue| Cues(message.cues).has(cue);
        let extracted = message.id <= extracted_until || has(Cues::EXTRACTED);
        let marks = Marks {
            extracted,
            awaits_model,
            read_by_model: has(Cues::READ),
            in_play: has(Cues::IN_PLAY),
            stale: has(Cues::STALE),
            outlived: has(Cues::OUTLIVED),
            shortened: has(Cues::SHORTENED),
        };
        let lost = || SessionName { key: String::new(), started_at: 0, nth: 0 };
        Row::Message {
            unscreened: String::new(),
            session: names.get(&message.session).cloned().unwrap_or_else(lost),
            marks,
            episode: summaries.remove(&message.digest),
            message,
        }
    });
    Ok((rows.collect(), next))
}

async fn memories(db: Db<'_>, scope: ScopeId, after: i64) -> Result<Page> {
    let page = db.memory_page(scope, Status::ALL, after).await?;
    let names = names::of_sessions(db, scope, page.iter().filter_map(|memory| memory.session)).await?;
    let (waiting, next) =
        (confirming::unconfirmed(db, &[scope]).await?, page.last().map(|memory| Cursor::Memories(memory.id)));
    let rows = page.into_iter().map(|memory| Row::Memory {
        unscreened: String::new(),
        session: memory.session.and_then(|session| names.get(&session)).cloned(),
        unconfirmed: waiting.iter().any(|other| other.id == memory.id),
        memory,
    });
    Ok((rows.collect(), next))
}

async fn nodes(db: Db<'_>, scope: ScopeId, after: i64) -> Result<Page> {
    let page = db.node_page(scope, after).await?;
    let next = page.last().map(|node| Cursor::Nodes(node.id));
    Ok((page.into_iter().map(|node| Row::Node { node }).collect(), next))
}

async fn links(db: Db<'_>, scope: ScopeId, after: Option<&Link>) -> Result<Page> {
    let page = db.link_page(scope, after).await?;
    let ends: Vec<_> = page.iter().flat_map(|link| [link.origin, link.target, Id::unpack(link.via)]).collect();
    let names = names::of(db, scope, &ends).await?;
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
    Ok((page.iter().filter_map(row).collect(), page.last().map(|link| Cursor::Links(Some(link.clone())))))
}

async fn mappings(db: Db<'_>, scope: ScopeId, after: i64) -> Result<Page> {
    let page = db.mapping_page(scope, after).await?;
    let names = names::of(db, scope, &page.iter().map(|mapping| mapping.item).collect::<Vec<_>>()).await?;
    let next = page.last().map(|mapping| Cursor::Mappings(mapping.id));
    let sent = page.into_iter().filter(|mapping| mapping.remote_id.is_some() || mapping.doubted);
    let named = sent.filter(|mapping| names.contains_key(&mapping.item) || mapping.item.memory().is_some());
    Ok((named.map(|mapping| Row::Mapping { item: names.get(&mapping.item).cloned(), mapping }).collect(), next))
}

async fn working(db: Db<'_>, scope: ScopeId, chat: &str, key: &str) -> Result<Page> {
    let page = db.working_page(scope, (chat, key)).await?;
    let next = page.last().map(|(chat, entry)| Cursor::Working { chat: chat.clone(), key: entry.key.clone() });
    Ok((page.into_iter().map(|(chat, entry)| Row::Working { chat, entry }).collect(), next))
}

async fn tombstones(db: Db<'_>, scope: ScopeId, after: &str) -> Result<Page> {
    let page = db.tombstone_page(scope, after).await?;
    let next = page.last().cloned().map(Cursor::Tombstones);
    Ok((page.into_iter().map(|digest| Row::Tombstone { digest }).collect(), next))
}

async fn states(db: Db<'_>, scope: ScopeId, name: &str, after: &str) -> Result<Page> {
    let page = db.state_page(scope, after).await?;
    let next = page.last().map(|(key, _)| Cursor::States(key.clone()));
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

    async fn page(&self, db: Db<'_>, id: ScopeId, scope: &str, cursor: &Cursor) -> Result<Page> {
        match cursor {
            Cursor::Sessions(after) => sessions(db, id, *after).await,
            Cursor::Messages(after) => {
                messages(db, id, *after, self.out.transfer.extract.extracted_until(db, id).await?).await
            }
            Cursor::Memories(after) => memories(db, id, *after).await,
            Cursor::Nodes(after) => nodes(db, id, *after).await,
            Cursor::Mappings(after) => mappings(db, id, *after).await,
            Cursor::Links(after) => links(db, id, after.as_ref()).await,
            Cursor::Working { chat, key } => working(db, id, chat, key).await,
            Cursor::Turns => Ok((turns::of(db, id).await?.into_iter().map(Row::Turn).collect(), None)),
            Cursor::Tombstones(after) => tombstones(db, id, after).await,
            Cursor::States(after) => states(db, id, scope, after).await,
        }
    }

    /// Writes each table to its end, a page to a transaction.
    async fn tables(&mut self, id: ScopeId, scope: &str, starts: Vec<Cursor>) -> Result<()> {
        for start in starts {
            let mut next = Some(start);
            while let Some(cursor) = next {
                let rows;
                (rows, next) = self.out.transfer.store.read(async |db| self.page(db, id, scope, &cursor).await).await?;
                for row in rows {
                    self.put(scope, row).await?;
                }
            }
        }
        Ok(())
    }
}

/// `whole` says that these are all the scopes of the store.
pub async fn write(out: &mut Output<'_>, scopes: &[(ScopeId, Scope)], whole: bool) -> Result<()> {
    let transfer = out.transfer;
    let header = json!({ "type": HEADER, "version": VERSION, "exportedAt": time::iso(transfer.clock.now()) });
    out.json(&header.to_string(), "\n").await?;
    let (mut dump, scopes) = (Dump { out, lines: 0 }, scopes.iter().map(|(id, scope)| (*id, scope.key())));
    for (id, scope) in scopes.clone() {
        dump.put(scope, Row::Scope).await?;
        let starts = vec![
            Cursor::Sessions(0),
            Cursor::Messages(0),
            Cursor::Memories(0),
            Cursor::Nodes(0),
            Cursor::Mappings(0),
            Cursor::Links(None),
            Cursor::Working { chat: String::new(), key: String::new() },
        ];
        dump.tables(id, scope, starts).await?;
    }
    // After all scopes, since a turn may have been given a shared memory.
    for (id, scope) in scopes.clone() {
        dump.tables(id, scope, vec![Cursor::Turns]).await?;
    }
    // Last, or they would keep out what was forgotten once and said again.
    for (id, scope) in scopes.chain(whole.then_some((ScopeId::NONE, STORE))) {
        dump.tables(id, scope, vec![Cursor::Tombstones(String::new()), Cursor::States(String::new())]).await?;
    }
    dump.out.json(&json!({ "type": "end", "lines": dump.lines }).to_string(), "\n").await
}
