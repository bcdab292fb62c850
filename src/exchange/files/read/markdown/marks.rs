//! Marks that say of a note that it no longer holds, or when it was made: in its words, or on a line beside it.

use super::{
    blocks::{Block, Item},
    lines,
};
use crate::exchange::files::{paths, read::pattern};
use pulldown_cmark::HeadingLevel;
use regex::Regex;
use std::sync::LazyLock;

/// These are said of a note. "Expired" and the like may be said of a passport, so they count only in metadata.
const PAST: &str =
    "(?:super[sc]eded|outdated|out of date|obsolete|retracted|no longer (?:true|valid|current|holds|applies))";
const PAST_IN_METADATA: &str = "(?:deprecated|expired|replaced|archived|stale|inactive|invalid|revoked|withdrawn)";

/// Whether front matter or a comment has a field which says that its note no longer holds.
pub fn says_past(fields: &str) -> bool {
    static FIELD: LazyLock<Regex> = LazyLock::new(|| {
        let past = format!("(?:{PAST}|{PAST_IN_METADATA})");
        pattern(&format!(
            r#"(?i)(?:^|[\s|;,-])["']?(?:(?:status|state)["']?\s*[:=]\s*["']?{past}\b|{past}\s*[:=]\s*(?:true|yes)\b)|^<!--\s*{past}\s*(?:$|[:0-9]|by )"#
        ))
    });
    static SUCCESSOR: LazyLock<Regex> =
        LazyLock::new(|| pattern(r#"(?i)\b(?:superseded|replaced)[-_]?by *[:=] *["'\[]*(\w+)"#));
    FIELD.is_match(fields)
        || SUCCESSOR.captures(fields).is_some_and(|by| !["null", "none", "false"].contains(&&*by[1].to_lowercase()))
}

/// `text` without a mark at its start or end, and whether the mark says that it no longer holds.
pub fn unmarked(text: &str) -> (String, bool) {
    static MARK: LazyLock<[Regex; 2]> = LazyLock::new(|| {
        let more = r"(?<more>\s*(?:[:,;–—-]|by |on |in |as of |since |[0-9])[^)\]]*)?";
        let bracketed = format!(r"(?:[(\[](?:status\s*[:=]\s*)?{PAST}{more}[)\]]|\[deprecated\])");
        [
            format!(r"(?i)^(?:{bracketed}[\s:–—-]*|(?:{PAST}|deprecated)(?::| [-–—])\s+)"),
            format!(r"(?i)\s*(?:{bracketed}|[,;|–—-]?\s*\bstatus\s*[:=]\s*{PAST}(?<rest>(?:[;|]| by | on ).*)?|\s[-–—]\s+{PAST}|#{PAST})\.?$"),
        ]
        .map(|source| pattern(&source))
    });
    static HOLDS: LazyLock<Regex> = LazyLock::new(|| {
        pattern(r"\s*(?:[(\[][sS]tatus: *(?:active|current)[)\]]|[,;|–—-]? status: *(?:active|current))$")
    });
    match MARK.iter().find_map(|mark| Some((mark, mark.captures(text)?))) {
        // What it says of its successor is worth keeping.
        Some((_, found)) if found.name("more").or(found.name("rest")).is_some() => (text.to_owned(), true),
        Some((mark, _)) => (mark.replace(text, "").into_owned(), true),
        None => (HOLDS.replace(text, "").into_owned(), false),
    }
}

/// Whether a heading or a list's first line says that what stands under it no longer holds.
pub fn heads_past(label: &str) -> bool {
    static HEADING: LazyLock<Regex> = LazyLock::new(|| {
        pattern(&format!(r"(?i)^\W*{PAST}(?: (?:notes|facts|entries|memories|info\w*|preferences))?\W*$"))
    });
    HEADING.is_match(label) || unmarked(label).1
}

/// If `text` is only a status: whether it is a past one.
fn status(text: &str) -> Option<bool> {
    static STATUS: LazyLock<Regex> = LazyLock::new(|| {
        pattern(&format!(r"(?i)^\W*status\s*[:=]\s*(?:(?<past>{PAST})(?: by .*| on .*| \(.*)?|active|current)\W*$"))
    });
    STATUS.captures(text).map(|found| found.name("past").is_some())
}

type Blocks = Vec<(usize, Block)>;

/// The notes since the last heading, from the latest back.
fn latest(blocks: &mut [(usize, Block)]) -> impl Iterator<Item = &mut Item> {
    let section = blocks.iter_mut().rev().take_while(|(_, block)| !matches!(block, Block::Heading(..)));
    section.filter_map(|(_, block)| if let Block::Text(item) = block { Some(item) } else { None })
}

/// Follows the marks that stand beside notes, through a file.
#[derive(Default)]
pub struct Marks {
    level: Option<HeadingLevel>,
    /// All is past until a heading of this level, or until the end if there is none.
    past_section: Option<Option<HeadingLevel>>,
    /// How many notes have come since the last heading or status.
    unmarked: usize,
    /// In this section a status stands above its notes.
    status_leads: bool,
    /// From comments, for the next note.
    next: (bool, Option<String>),
    /// The depth of the last marked note, and its marks, which those under it share.
    outer: Option<(usize, bool, Option<String>)>,
    in_dream: bool,
}

impl Marks {
    /// A line that is only a status marks the bullet that it is under, or else its section or the note before it.
    fn status_line(&mut self, within: &[String], past: bool, before: &mut Blocks) {
        if let Some(label) = within.last() {
            for item in latest(before) {
                let is_under = item.within.starts_with(within);
                item.past |= past && (is_under || item.text.starts_with(label.as_str()));
                if !is_under {
                    break;
                }
            }
            self.outer = Some((within.len() - 1, past, None));
            return;
        }
        let count = std::mem::take(&mut self.unmarked);
        self.status_leads |= count == 0;
        let is_record = latest(before).take(count).all(|item| lines::is_labelled(&item.text));
        self.past_section = (past && (self.status_leads || is_record)).then_some(self.level);
        if !self.status_leads {
            latest(before).take(if is_record { count } else { 1 }).for_each(|item| item.past = past);
        }
    }

    fn comment(&mut self, text: &str, trails: bool, before: &mut Blocks) {
        static OBSERVED: LazyLock<Regex> = LazyLock::new(|| pattern(r"\bobserved: *([^|>]+)"));
        if text.contains("openclaw:dreaming:") {
            self.in_dream = text.contains(":start");
        }
        // The host's line for a directive always stands above it.
        let (past, day) =
            (says_past(text.trim_end_matches("-->")), OBSERVED.captures(text).map(|day| day[1].to_owned()));
        match latest(before).next().filter(|_| trails && day.is_none()) {
            Some(item) => item.past |= past,
            None => self.next = (self.next.0 || past, day.or(self.next.1.take())),
        }
    }

    fn note(&mut self, item: &mut Item) {
        self.outer.take_if(|(depth, ..)| item.within.len() <= *depth);
        let (mut past, mut day) = std::mem::take(&mut self.next);
        match &self.outer {
            Some((_, outer_past, outer_day)) => (past, day) = (past || *outer_past, day.or(outer_day.clone())),
            None if past || day.is_some() => self.outer = Some((item.within.len(), past, day.clone())),
            None => {}
        }
        (item.past, item.day) = (past || self.past_section.is_some(), day);
        self.unmarked += 1;
    }

    /// Moves the marks among `blocks` to their notes.
    pub fn apply(&mut self, blocks: Blocks) -> Blocks {
        let mut marked = Vec::with_capacity(blocks.len());
        for (at, block) in blocks {
            let block = match block {
                Block::Comment { text, trails } => {
                    self.comment(&text, trails, &mut marked);
                    Block::Skipped("HTML comments")
                }
                Block::Heading(..) if self.in_dream => continue,
                _ if self.in_dream => Block::Skipped(paths::DREAMS),
                Block::Heading(level, text) => {
                    self.past_section.take_if(|open| open.is_some_and(|open| level <= open));
                    // A comment above a heading, or within it, marks the section.
                    if std::mem::take(&mut self.next.0) {
                        self.past_section.get_or_insert(Some(level));
                    }
                    (self.level, self.unmarked, self.status_leads, self.outer) = (Some(level), 0, false, None);
                    Block::Heading(level, text)
                }
                Block::Text(mut item) => {
                    let status = status(&item.text);
                    status.inspect(|&past| self.status_line(&item.within, past, &mut marked));
                    // "Status: active" may be news of a project.
                    if status == Some(true) || (status.is_some() && item.text.starts_with("status")) {
                        continue;
                    }
                    if status.is_none() {
                        self.note(&mut item);
                    }
                    Block::Text(item)
                }
                skipped => skipped,
            };
            marked.push((at, block));
        }
        marked
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_mark_is_told_from_what_a_note_says() {
        for marked in [
            "I row (superseded)",
            "I row [status: superseded]",
            "I row — status: Outdated",
            "I row status: superseded",
            "I row - no longer true",
            "I row #obsolete",
            "[OUTDATED] I row",
            "Superseded: I row",
        ] {
            assert_eq!(unmarked(marked), ("I row".to_owned(), true), "{marked}");
        }
        assert_eq!(unmarked("I row (superseded by sailing)"), ("I row (superseded by sailing)".to_owned(), true));
        assert_eq!(unmarked("I row (status: active)"), ("I row".to_owned(), false));
        for plain in [
            "Passport status: expired",
            "The map is outdated",
            "Runs version 3 (outdated) on the old box",
            "Write `status: superseded`",
            "Dislikes the lab (outdated equipment)",
        ] {
            assert_eq!(unmarked(plain), (plain.to_owned(), false));
        }
    }

    #[test]
    fn metadata_says_that_a_note_is_past() {
        for (fields, past) in [
            ("status: superseded", true),
            ("Status = \"archived\"", true),
            ("deprecated: true", true),
            ("superseded_by: \"[[home]]\"", true),
            ("<!-- observed: 2026-05-10 | status: superseded ", true),
            ("<!-- outdated ", true),
            ("<!-- observed: 2026-05-10 | status: active ", false),
            ("archived: false", false),
            ("superseded_by: null", false),
            ("supersedes: old-home.md", false),
            ("visa_status: expired", false),
            ("<!-- remove outdated notes ", false),
        ] {
            assert_eq!(says_past(fields), past, "{fields}");
        }
    }
}
