//! The entities of a memory that was written or corrected by hand, which no message introduces.

use super::{
    directory::SPEAKER,
    introducing::{Named, Source, by_rules, has_name},
    linking::{Linker, is_linked},
};
use crate::{
    Result,
    model::{
        id::Id,
        records::{item::Item, memory::Memory, node::Alias},
        time,
    },
    store::Db,
};
use jiff::tz::TimeZone;
use language::{changes::swaps, claim::Relation, rules};

/// What an `earlier` wording had that holds for `text` too: the entities that it still names, those whose names have
/// taken the place of others and, if nothing but names has changed, their relations. The rules alone would miss what
/// the language model had found.
async fn carried_over(db: Db<'_>, earlier: &Memory, text: &str) -> Result<(Vec<Named>, Vec<Relation>)> {
    let (scopes, rows) = ([earlier.scope], [earlier.id]);
    let nodes = Vec::from_iter(db.nodes_of(&scopes, &rows).await?.into_values().flatten());
    let swaps = swaps(&earlier.text, text, &Vec::from_iter(nodes.iter().map(|node| node.name.as_str())));
    let now_called = |name: &str| match has_name(text, name) {
        true => Some(name.to_owned()),
        false => swaps.iter().find(|swap| swap.is_name && has_name(&swap.from, name))?.to.clone(),
    };
    let (aliases, mut named) = (db.aliases_by(earlier.scope, Id::Memory(earlier.id)).await?, Vec::new());
    for node in nodes.iter().filter(|node| node.name != SPEAKER) {
        let Some(name) = now_called(&node.name) else { continue };
        let own = aliases.iter().find(|(of, _)| *of == Id::Node(node.id)).map(|(_, alias)| alias.0.clone());
        let holds = |alias: &Alias| alias.called.iter().chain(&alias.nicknames).all(|words| has_name(text, words));
        named.push(Named { name, kind: node.kind, alias: own.filter(holds).unwrap_or_default() });
    }
    let stated = db.relations_of(&scopes, &rows).await?.into_values().flatten();
    let relations = stated.filter(|_| swaps.iter().all(|swap| swap.is_name)).filter_map(|it| {
        let is_speaker = it.from == earlier.speaker.as_deref().unwrap_or(SPEAKER);
        let from = if is_speaker { None } else { Some(now_called(&it.from)?) };
        Some(Relation { from, label: it.label, to: now_called(&it.to)? })
    });
    Ok((named, relations.collect()))
}

/// Links `memory` to the entities that it names, and adds those that are new.
pub async fn follow(db: Db<'_>, memory: &Memory, earlier: Option<&Memory>, zone: &TimeZone) -> Result<()> {
    let item = Item::Memory(memory.clone());
    if !is_linked(&item) {
        return Ok(());
    }
    let found = rules::extract(&memory.text, time::date(memory.last_seen, zone));
    let (mut named, mut relations) = (by_rules(&memory.text, found.entities), found.relations);
    if let Some(earlier) = earlier {
        let (mut carried, stated) = carried_over(db, earlier, &memory.text).await?;
        carried.retain(|old| named.iter().all(|own| own.name == old.name || !has_name(&own.name, &old.name)));
        named.extend(carried);
        relations.extend(stated);
    }
    let source = Source { id: item.id(), text: &memory.text, speaker: item.speaker(), at: memory.last_seen };
    let mut linker = Linker::open(db, memory.scope).await?;
    linker.introduce(source, std::slice::from_ref(memory), &named, &relations).await?;
    linker.link(std::slice::from_ref(&item)).await
}
