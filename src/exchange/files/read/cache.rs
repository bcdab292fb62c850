//! MemoryRelay's local cache. Only the rows that never reached the service are taken.

use super::{Entries, Entry, Format, Input, Place, Sign, Source, memories::Reader};
use crate::{
    Error, Result,
    store::relay_cache::{AtService, RelayCache},
};

pub(super) const FORMAT: Format =
    Format { described: None, sign: Sign::File(|_, head| head.starts_with(b"SQLite format 3\0")), read: entries };

const WHY: &str = "Rows that the cache pulled from the service were left: deletions never reached the cache, so they \
                   may hold what you have forgotten. Turn on sync, or import an export, to get them.";

fn entries<'a>(input: &'a Input<'a>) -> Result<Entries<'a>> {
    let cache = RelayCache { files: input.files, path: input.path };
    // A fault of this file must not pass for one of our store.
    let unreadable = |error: Error| Error::input(error.message.replace("the store failed", "the cache cannot be read"));
    if !cache.is_one().map_err(unreadable)? {
        return Err(Error::input("this SQLite file is not a MemoryRelay cache of version 1"));
    }
    let AtService { pulled, flushed } = cache.left().map_err(unreadable)?;
    let left =
        [Entry::Skipped("pulled from the service", pulled), Entry::Skipped("already sent to the service", flushed)];
    let left = left.into_iter().chain((pulled > 0).then(|| Entry::Remark(WHY.to_owned())));
    let (mut reader, mut last) = (Reader::new(Source::MemoryrelayCache, input), i64::MIN);
    let pages = std::iter::from_fn(move || {
        let rows = cache.unflushed_after(last).map_err(unreadable);
        let read = |(row, record)| {
            last = row;
            let entries = reader.read(&record).unwrap_or_else(|fault| vec![Entry::Bad(fault.message)]);
            entries.into_iter().map(move |entry| (Place { line: 0, record: row as usize }, entry))
        };
        let page = rows.map(|rows| rows.into_iter().flat_map(read).collect::<Vec<_>>());
        Some(page).filter(|page| !page.as_ref().is_ok_and(Vec::is_empty))
    });
    Ok(Box::new(std::iter::once(Ok(left.map(|entry| (Place::default(), entry)).collect())).chain(pages)))
}
