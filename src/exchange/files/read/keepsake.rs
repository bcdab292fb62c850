//! Our own export: its version, each line's shape, and whether it is all there.

use super::{Entries, Entry, Format, Input, Place, Sign, frames::Frames, has, text::Text};
use crate::{
    Error, Result,
    exchange::files::own::{
        faults,
        line::{HEADER, Line, Row, STORE, VERSION},
    },
    model::limits,
};
use serde::Deserialize;
use serde_json::Value;

pub(super) const FORMAT: Format = Format {
    described: Some("its own export"),
    sign: Sign::Record { rank: 0, fits: is_line },
    read: |input| Ok(entries(input)),
};

/// A little under 2⁵³, up to which a float holds every whole number.
const EXACT_BELOW: f64 = 9e15;

fn is_line(record: &Value) -> bool {
    record["type"] == HEADER || (has(record, "type") && has(record, "scope") && !has(record, "content"))
}

fn is_hex(text: &str, length: usize) -> bool {
    text.len() == length && text.bytes().all(|digit| digit.is_ascii_hexdigit())
}

/// Programs that know only one type of number write 3 back as 3.0.
fn whole_numbers(value: Value) -> Value {
    match value {
        Value::Array(items) => items.into_iter().map(whole_numbers).collect(),
        Value::Object(fields) => fields.into_iter().map(|(key, value)| (key, whole_numbers(value))).collect(),
        _ => value.as_f64().filter(|n| n.fract() == 0.0 && n.abs() < EXACT_BELOW).map_or(value, |n| (n as i64).into()),
    }
}

fn read(record: Value) -> Result<Line> {
    let line = Line::deserialize(&record).or_else(|_| {
        let record = whole_numbers(record);
        Line::deserialize(&record).map_err(|error| faults::named(&record, &error))
    })?;
    let require = |holds: bool, fault: &str| if holds { Ok(()) } else { Err(Error::input(fault)) };
    let is_scope = match line.scope.split('/').collect::<Vec<_>>()[..] {
        [_, "owner" | "shared"] | [_, "person" | "group", _, _] => true,
        [STORE] => matches!(line.row, Row::Tombstone { .. } | Row::State { .. }),
        _ => false,
    };
    require(is_scope, "`scope` names no scope")?;
    match &line.row {
        Row::Message { message, unscreened, .. } => {
            require(is_hex(&message.digest, 24), "`digest` is damaged")?;
            let in_call = message.tool_calls.is_some() || message.tool_call_id.is_some();
            require(in_call || !unscreened.is_empty(), "`text` is empty")?;
            require((0..1 << 31).contains(&message.turn), "`turn` is out of range")?;
            // Masks can make a stored text longer than the one that was let in.
            limits::MESSAGE.check(unscreened.len() / 4).map_err(|error| error.at("`text`"))?;
        }
        Row::Memory { memory, unscreened, .. } => {
            require(is_hex(&memory.fingerprint, 64), "`fingerprint` is damaged")?;
            require(!unscreened.trim().is_empty(), "`text` is empty")?;
            require(!memory.mentions.0.is_empty(), "`mentions` is empty")?;
            require((0.0..=1.0).contains(&memory.importance), "`importance` must be from 0 to 1")?;
            require((0.0..=1.0).contains(&memory.confidence), "`confidence` must be from 0 to 1")?;
            limits::MESSAGE.check(unscreened.len()).map_err(|error| error.at("`text`"))?;
        }
        Row::Tombstone { digest } => require(is_hex(digest, 24), "`digest` is damaged")?,
        Row::State { value, .. } => require(value.unsigned_abs() < 1 << 53, "`value` is out of range")?,
        _ => {}
    }
    Ok(line)
}

/// How many lines have followed the header, until the closing one comes.
#[derive(Default)]
struct Tally(Option<u64>);

const CUT_OFF: &str = "the export is cut off: its closing line is missing. What came before was read";

impl Tally {
    fn take(&mut self, record: Result<Value>) -> Result<Option<Entry>> {
        let bad = |why: String| Ok(Some(Entry::Bad(why)));
        match (record, self.0) {
            (Ok(header), open) if header["type"] == HEADER => match header["version"].as_f64() {
                Some(version) if version > VERSION as f64 => Err(Error::input(format!(
                    "a later Keepsake wrote this export, in version {version} of the format, and this one reads \
                     version {VERSION}. Update Keepsake"
                ))),
                Some(_) => {
                    self.0 = Some(0);
                    Ok(open.map(|_| Entry::Bad(CUT_OFF.to_owned())))
                }
                None => Err(Error::input("the export does not say which version it is")),
            },
            (Err(fault), None) => bad(fault.message),
            (_, None) => Err(Error::input("the first line of the export, which gives its version, is missing")),
            (Ok(end), Some(count)) if end["type"] == "end" => {
                self.0 = None;
                let written = end["lines"].as_u64().unwrap_or_default();
                if count >= written {
                    Ok(None)
                } else {
                    bad(format!("the export had {written} lines, and only {count} are here"))
                }
            }
            (record, Some(count)) => {
                self.0 = Some(count + 1);
                record
                    .and_then(read)
                    .map_or_else(|fault| bad(fault.message), |line| Ok(Some(Entry::Own(Box::new(line)))))
            }
        }
    }
}

fn entries<'a>(input: &'a Input<'a>) -> Entries<'a> {
    let mut frames = Frames::new(Text::new(input));
    let (mut tally, mut line) = (Tally::default(), 0);
    Box::new(std::iter::from_fn(move || {
        let entry = match frames.next() {
            Some(frame) => frame.and_then(|(place, record)| {
                line = place.line;
                tally.take(record)
            }),
            None => Ok(Some(tally.0.take().map(|_| Entry::Bad(CUT_OFF.to_owned()))?)),
        };
        Some(entry.map(|entry| entry.into_iter().map(|entry| (Place { line, record: 0 }, entry)).collect()))
    }))
}
