//! Taking words out of a message or a memory. The rest keeps its id, its facts and its place on the agenda.

use super::{Forget, erasure::Part, gist::Words, saying::all_words, tombstone};
use crate::{
    Result,
    memory::facts::normalised,
    model::{
        id::{self, Id},
        records::{
            item::Item,
            memory::{Memory, Status},
            message::Message,
            node::Alias,
            plan::Hint,
        },
    },
    store::{Db, links::SOURCE, tombstones::Erased, transfer::Link},
};
use language::{claim::SUBJECT_CHARS, cues::Cues, text};
use std::ops::Range;

/// Tells where some bytes of a text stand once `cuts` are out of it.
fn mover(cuts: &[Range<usize>]) -> impl Fn(Range<usize>) -> Range<usize> {
    let taken = Vec::from_iter(cuts.iter().scan(0, |sum, cut| Some(std::mem::replace(sum, *sum + cut.len()))));
    let moved = move |byte: usize| match cuts.partition_point(|cut| cut.start < byte).checked_sub(1) {
        Some(last) => byte - taken[last] - (byte.min(cuts[last].end) - cuts[last].start),
        None => byte,
    };
    move |bytes| moved(bytes.start)..moved(bytes.end)
}

fn alias_words(link: &Link) -> Words {
    let alias: Alias = link.metadata.as_deref().and_then(|json| serde_json::from_str(json).ok()).unwrap_or_default();
    alias.nicknames.iter().chain(&alias.called).chain(&alias.role).flat_map(|name| all_words(name)).collect()
}

/// Moves the evidence that lies in an item, and drops the links that only the `lost` words gave.
async fn mend_links(db: Db<'_>, item: &Item, cuts: &[Range<usize>], lost: &Words) -> Result<()> {
    let (scope, moved) = (item.scope(), mover(cuts));
    let links = db.take_links(scope, item.id()).await?;
    let rows = Vec::from_iter(links.iter().flat_map(|link| [link.origin.node(), link.target.node()]).flatten());
    let nodes = db.nodes(scope, &rows).await?.into_iter().filter(|node| !all_words(&node.name).is_disjoint(lost));
    let unnamed = Vec::from_iter(nodes.map(|node| Id::Node(node.id)));
    for mut link in links {
        let mut stays =
            !unnamed.contains(&link.origin) && !unnamed.contains(&link.target) && alias_words(&link).is_disjoint(lost);
        if link.kind == SOURCE && link.target == item.id() && link.first_byte < link.end_byte {
            let bytes = moved(link.first_byte as usize..link.end_byte as usize);
            (link.first_byte, link.end_byte, stays) = (bytes.start as i64, bytes.end as i64, !bytes.is_empty());
        }
        if stays {
            db.insert_link(scope, &link).await?;
        }
    }
    db.drop_orphans(scope, &unnamed).await
}

impl Forget {
    async fn shorten_message(&self, db: Db<'_>, old: &Message, rest: String, cuts: &[Range<usize>]) -> Result<()> {
        let message =
            Message { cues: Cues(old.cues).shortened_to(&rest).0, text: old.text.reworded(rest), ..old.clone() };
        db.save_shortened(&message).await?;
        let moved = mover(cuts);
        for hint in db.take_hints(old).await? {
            let bytes = hint.first_byte..hint.end_byte;
            let now = moved(bytes.clone());
            if message.text.get(now.clone()).map(all_words) == old.text.get(bytes).map(all_words) {
                db.add_hint(&Hint { first_byte: now.start, end_byte: now.end, ..hint }).await?;
            }
        }
        let derived = db.derived_from(old.scope, old.id).await?;
        db.flag_stale_sources(old.scope, &Vec::from_iter(derived.iter().filter_map(|derived| derived.memory.memory())))
            .await?;
        self.index.reindex_message(db, message).await
    }

    async fn shorten_memory(&self, db: Db<'_>, note: &Memory, rest: &str, lost: &Words) -> Result<()> {
        // It is read again, since its keys or its status may have changed meanwhile.
        let Some(old) = db.memories(&[note.scope], &[note.id]).await?.pop() else { return Ok(()) };
        // As the whole text is forgotten, no import brings it back, and storing it anew does.
        db.add_tombstone(old.scope, &Erased::Memory(&old.fingerprint).digest()).await?;
        db.set_state(old.scope, &tombstone(&old.fingerprint), old.last_seen).await?;
        for old in db.shared_copy(&old).await?.into_iter().chain([old]) {
            let keys = old.keys.split_inclusive([' ', ',']).filter(|key| all_words(key).is_disjoint(lost)).collect();
            // Without its subject it is a plain statement.
            let value = old.value.clone().filter(|_| all_words(&old.subject).is_disjoint(lost));
            let note = Memory {
                fingerprint: id::fingerprint(&["shortened", &old.fingerprint, &rest.len().to_string()]),
                subject: if value.is_some() {
                    old.subject.clone()
                } else {
                    text::clip(&normalised(rest), SUBJECT_CHARS)
                },
                text: old.text.reworded(rest.to_owned()),
                keys,
                value,
                ..old
            };
            db.erase_injected(Id::Memory(note.id)).await?;
            match note.status {
                Status::Revised => db.save_memory(&note).await?,
                _ => self.facts.save_wording(db, &note).await?,
            }
        }
        Ok(())
    }

    pub(super) async fn shorten(&self, db: Db<'_>, part: &Part) -> Result<()> {
        let (Some(cuts), rest) = (&part.cuts, part.rest()) else { return Ok(()) };
        let lost = &all_words(&part.text()) - &all_words(&rest);
        self.clear_keys_beside(db, part.item.message().into_iter(), &lost).await?;
        mend_links(db, &part.item, cuts, &lost).await?;
        match &part.item {
            Item::Message(message) => self.shorten_message(db, message, rest, cuts).await,
            Item::Memory(memory) => self.shorten_memory(db, memory, &rest, &lost).await,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn bytes_move_by_what_is_cut_before_them() {
        let moved = mover(&[2..5, 10..12]);
        for (before, after) in [(0..2, 0..2), (5..10, 2..7), (3..4, 2..2), (1..11, 1..7), (12..20, 7..15)] {
            assert_eq!(moved(before), after);
        }
    }
}
