//! From a block to its memories: their words, their day, whether they hold, and whom they are about.

use super::{Notes, blocks::Item, day_in, marks, outline::FileKind, profile, stamp, struck, voice::About};
use crate::{
    Result,
    exchange::files::{
        paths,
        read::{Entry, pattern},
    },
    memory::remember::{
        imported::{Imported, Standing},
        notes::Note,
    },
    model::{id, ports::Millis, records::memory::Origin, time::MINUTE},
};
use language::{
    notes::{names_a_subject, starts_with_owner},
    passages::sentences,
};
use regex::Regex;
use serde_json::Map;
use std::sync::LazyLock;

fn is_of_owner(text: &str) -> bool {
    starts_with_owner(text) || text.starts_with("The user")
}

/// `text` after those of `labels` that say what it is about.
fn in_context<'a>(labels: impl Iterator<Item = &'a str>, text: &str) -> String {
    let context = labels.filter(|label| names_a_subject(label)).collect::<Vec<_>>().join(" > ");
    let gap = if text.starts_with("```") { "\n" } else { " " };
    if context.is_empty() { text.to_owned() } else { format!("{context}:{gap}{text}") }
}

/// Takes off what the host adds to a daily note that it promotes to MEMORY.md. The note keeps its own day.
fn without_source(item: &mut Item) {
    static SOURCE: LazyLock<Regex> =
        LazyLock::new(|| pattern(r" (?:\[score=[0-9.]+ [^\]]*source=([^\]]+)\]|Source: (\S+)#L[0-9]+-L[0-9]+)$"));
    let Some(found) = SOURCE.captures(&item.text) else { return };
    let length = item.text.len() - found[0].len();
    item.day = found.get(1).or(found.get(2)).map(|source| source.as_str().to_owned());
    item.text.truncate(length);
}

/// A block, or the part of one that does or does not hold.
#[derive(Clone, Copy)]
struct Part<'a> {
    line: usize,
    within: &'a [String],
    words: &'a str,
    bare_date: &'a str,
    time: Option<Millis>,
    standing: Standing,
    /// The block as it stands in the file, if this is all of it.
    whole: Option<&'a Item>,
}

impl Notes<'_> {
    /// Of two notes with one time the later holds, so each is a millisecond on.
    fn next_time(&mut self, time: Option<Millis>) -> Millis {
        let input = self.calendar.input;
        let at = time.unwrap_or(input.modified).min(input.now - MINUTE);
        self.run = (at, if self.run.0 == at { (self.run.1 + 1).min(MINUTE) } else { 0 });
        at + self.run.1
    }

    /// Gives nothing for the assistant's own name.
    fn entry(&mut self, part: Part) -> Option<Entry> {
        let (Part { within, words, .. }, at) = (&part, self.next_time(part.time));
        let named = || self.outline.iter().filter(|heading| !heading.label.is_empty());
        let headings = || named().map(|heading| heading.label.as_str());
        let sections = named().filter(|heading| !heading.is_title).map(|heading| heading.label.as_str());
        let labels: Vec<&str> = sections.chain(within.iter().map(String::as_str)).collect();
        // A line of a log has a day of its own, and is no part of the sentence above it.
        let is_logged = part.whole.is_some_and(|whole| whole.text.starts_with('['));
        let stands_alone = (within.is_empty() || is_logged) && is_of_owner(words);
        let has_subject = !stands_alone && labels.iter().any(|label| names_a_subject(label));
        let about = self.voice.as_mut().map_or(About::User, |voice| voice.about(&labels, has_subject, words));
        let mut text = match has_subject {
            true => in_context(labels.iter().copied(), &format!("{}{words}", part.bare_date)),
            false if self.is_profile || self.voice.is_some() => profile::as_sentence(words)
                .filter(|_| about == About::User && (self.is_profile || !labels.is_empty()))
                .unwrap_or_else(|| (*words).to_owned()),
            false => (*words).to_owned(),
        };
        let (mut standing, mut origin) = (part.standing, Origin::User);
        match about {
            About::AssistantsName => return None,
            About::Assistant => {
                (text, origin) = (format!("The assistant wrote of itself: {text}"), Origin::Assistant);
                standing = if standing == Standing::Current { Standing::OfAssistant } else { standing };
            }
            About::User => {}
        }
        match standing {
            Standing::Current | Standing::OfAssistant => drop(self.held.insert(id::digest("", &text))),
            _ if self.held.contains(&id::digest("", &text)) => standing = Standing::Past,
            _ => {}
        }
        let earlier = part.whole.map(|whole| match whole.within.is_empty() && starts_with_owner(&whole.text) {
            true => whole.text.clone(),
            false => in_context(headings().chain(whole.within.iter().map(String::as_str)), &whole.text),
        });
        let heading = headings().collect::<Vec<_>>().join(" > ");
        // The title of MEMORY.md would have all of its notes found by the assistant's name.
        let keys = named().filter(|heading| !heading.is_title || self.file == FileKind::Daily);
        let source = format!("{}:{}", paths::name(self.calendar.input.path), part.line);
        let mut metadata = Map::from_iter([("imported_from".to_owned(), source.into())]);
        metadata.extend((!heading.is_empty()).then(|| ("heading".to_owned(), heading.into())));
        Some(Entry::Note(Box::new(Imported {
            earlier_wording: earlier.filter(|earlier| *earlier != text),
            note: Note { text, metadata, ..Note::default() },
            origin,
            about: String::new(),
            context: keys.map(|heading| heading.label.as_str()).collect::<Vec<_>>().join(" > "),
            at,
            dated: part.time.is_some(),
            updated: None,
            standing,
        })))
    }

    /// The time that a note has from what stands around it.
    fn outer_time(&self, item: &Item) -> Result<Option<Millis>> {
        let marked = item.day.iter().map(|day| day_in(&self.calendar, day));
        let bullets = item.within.iter().rev().map(|label| Ok(stamp::split(&self.calendar, label)?.time));
        let headings = self.outline.iter().rev().map(|heading| &heading.time).chain([&self.day]).cloned();
        marked.chain(bullets).chain(headings).find_map(Result::transpose).transpose()
    }

    pub(super) fn entries_of(&mut self, line: usize, mut item: Item) -> Result<Vec<Entry>> {
        without_source(&mut item);
        let item = &item;
        if self.is_profile && profile::is_unfilled(item) {
            return Ok(vec![Entry::Skipped("the template's own words, and empty fields", 1)]);
        }
        let stamped = stamp::split(&self.calendar, &item.text)?;
        let time = if stamped.time.is_some() { stamped.time } else { self.outer_time(item)? };
        let (within, struck): (Vec<_>, Vec<_>) = item.within.iter().map(|label| struck::label(label)).unzip();
        let (words, is_marked) = marks::unmarked(stamped.words);
        let is_under_past = self.outline.iter().any(|heading| heading.past)
            || struck.contains(&true)
            || within.iter().any(|label| marks::heads_past(label));
        let past = self.past || item.past || is_marked || is_under_past;

        let struck::Parts { current, former } = struck::split(&words);
        let of_former = if current.is_empty() { Standing::Withdrawn } else { Standing::Past };
        let of_current = if past { Standing::Withdrawn } else { Standing::Current };
        let parts = former.iter().map(|words| (words, of_former)).chain([(&current, of_current)]);
        let mut entries = Vec::new();
        for (words, standing) in parts.filter(|(words, _)| !words.is_empty()) {
            // The date may have been struck with the words.
            let inner = if former.is_empty() { None } else { Some(stamp::split(&self.calendar, words)?) };
            let part = Part {
                line,
                within: &within,
                words: inner.as_ref().map_or(words, |inner| inner.words),
                bare_date: stamped.bare_date,
                time: inner.and_then(|inner| inner.time).or(time),
                standing,
                whole: former.is_empty().then_some(item),
            };
            match self.entry(part) {
                Some(entry) => entries.push(entry),
                // Only the sentence with the name is left out.
                None => entries.extend(sentences(part.words).into_iter().map(|bytes| {
                    let sentence = Part { words: &part.words[bytes], whole: None, ..part };
                    self.entry(sentence).unwrap_or(Entry::Skipped("the assistant's own name", 1))
                })),
            }
        }
        Ok(entries)
    }
}
