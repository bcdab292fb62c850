//! Telling lines that are each a note from the lines of a paragraph that was wrapped.

use crate::exchange::files::read::{dates::starts_with_date, pattern};
use regex::Regex;
use std::{ops::RangeInclusive, sync::LazyLock};

/// The widths at which people and editors wrap.
const WRAPS: RangeInclusive<usize> = 40..=130;

#[derive(Clone, Copy, PartialEq)]
enum Break {
    Wrap,
    /// A sentence seems to go on, unless this is a list whose lines have no full stops.
    LikelyWrap,
    NewNote,
    /// The line is full, but may have ended there anyway.
    Unclear,
}

/// Without the marks of emphasis and quoting around it.
fn bare(line: &str) -> &str {
    line.trim_start_matches(['*', '_', '~', '\\', '"', '“', '\''])
        .trim_end_matches(['*', '_', '~', '"', '”', '\'', '’', ')', '」', '）'])
}

fn ends_sentence(line: &str) -> bool {
    bare(line).ends_with(['.', '!', '?', '…', '。', '！', '？', '।'])
}

fn first_word(line: &str) -> &str {
    bare(line).split(' ').next().unwrap_or_default()
}

/// "iPhone" may start a note.
fn starts_small(line: &str) -> bool {
    let word = first_word(line).trim_start_matches('(');
    word.starts_with(char::is_lowercase) && !word.contains(char::is_uppercase)
}

fn is_wide(letter: char) -> bool {
    letter >= '\u{2e80}'
}

fn width(text: &str) -> usize {
    text.chars().map(|letter| 1 + usize::from(is_wide(letter))).sum()
}

pub fn is_dated(line: &str) -> bool {
    starts_with_date(bare(line).trim_start_matches(['[', '(']))
}

/// Whether it starts like "Editor: Helix" or "[unknown] - Keeps bees".
pub fn is_labelled(line: &str) -> bool {
    static LABEL: LazyLock<Regex> = LazyLock::new(|| {
        pattern(r"^(?:(?:status|\p{Lu}[\w'’/-]*(?: [\w'’/-]+){0,3})[*_]*:[*_]*(?: |$)|\[[^\]]{1,30}\] ?[-–—:] )")
    });
    LABEL.is_match(bare(line))
}

/// Whether a line that is not indented under a bullet is the next note all the same.
pub fn follows_bullet(bullet: &str, line: &str) -> bool {
    (ends_sentence(bullet) && !starts_small(line)) || (is_dated(line) && bare(line).starts_with('['))
}

/// What the lines of a paragraph show together.
struct Paragraph {
    width: usize,
    starts_small: bool,
    ends_sentence: bool,
    is_dated: bool,
}

impl Paragraph {
    fn between(&self, line: &str, next: &str) -> Break {
        let word = if next.starts_with(is_wide) { 2 } else { width(first_word(next)) };
        // Lines that were wrapped by hand are ragged.
        let is_full = WRAPS.contains(&self.width) && 5 * (width(line) + 1 + word) >= 4 * self.width;
        let ended = ends_sentence(line);
        let runs_on = is_full && !ended;
        let starts_alike = first_word(line) == first_word(next) || ["User", "User's"].contains(&first_word(next));
        match () {
            _ if is_dated(next) && (self.is_dated || !runs_on) => Break::NewNote,
            _ if is_labelled(next) && (is_labelled(line) || !runs_on || next.starts_with("status")) => Break::NewNote,
            _ if bare(line).ends_with([':', '：']) && !is_full => Break::NewNote,
            _ if ended && is_full && !starts_alike => Break::Unclear,
            _ if ended || starts_alike => Break::NewNote,
            _ if line.ends_with([',', '，', '、']) => Break::Wrap,
            _ if starts_small(next) && !self.starts_small && is_full => Break::Wrap,
            _ if starts_small(next) && !self.starts_small && self.ends_sentence => Break::LikelyWrap,
            _ if is_full && self.ends_sentence && !self.is_dated => Break::LikelyWrap,
            _ if is_full => Break::Unclear,
            _ => Break::NewNote,
        }
    }
}

/// For each line of a paragraph, whether a note starts with it.
pub fn starts(lines: &[&str]) -> Vec<bool> {
    let (Some(first), Some(last)) = (lines.first(), lines.last()) else { return Vec::new() };
    let paragraph = Paragraph {
        width: lines.iter().map(|line| width(line)).max().unwrap_or_default(),
        starts_small: starts_small(first),
        ends_sentence: ends_sentence(last) || bare(last).ends_with(':'),
        is_dated: is_dated(first),
    };
    let mut breaks: Vec<Break> = lines.windows(2).map(|pair| paragraph.between(pair[0], pair[1])).collect();
    // Words that are struck through across a break belong together.
    let is_odd = |line: &str| line.matches("~~").count() % 2 == 1;
    let odd: Vec<usize> = (0..lines.len()).filter(|&n| is_odd(lines[n])).collect();
    for pair in odd.chunks_exact(2).filter(|pair| !lines[pair[0]].ends_with("~~")) {
        breaks[pair[0]..pair[1]].fill(Break::Wrap);
    }
    let is_open = |line: &str| !ends_sentence(line) && !bare(line).ends_with([':', '：']);
    let lacks_stops = breaks.iter().zip(lines).any(|(own, line)| *own == Break::NewNote && is_open(line));
    let is_wrap = |own: &Break| *own == Break::Wrap || (*own == Break::LikelyWrap && !lacks_stops);
    let new_notes = breaks.iter().filter(|&&own| own == Break::NewNote).count();
    let is_prose = breaks.iter().filter(|own| is_wrap(own)).count() > new_notes;
    let starts = |own: &Break| !(is_wrap(own) || (*own == Break::Unclear && is_prose));
    std::iter::once(true).chain(breaks.iter().map(starts)).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_list_comes_apart_and_wrapped_prose_does_not() {
        // A bar stands between notes, and a slash where a line was wrapped.
        for text in [
            "User keeps bees.|User lives in Porto.|Is allergic to walnuts.",
            "Keeps bees|Lives in Porto|iPhone is on loan",
            "keeps bees|prefers a window seat on any flight over two hours|allergic to walnuts",
            "Prefers a window seat on any flight over two hours|Takes the night train to Vienna when there is one",
            "User prefers a window seat on any flight over two hours|User keeps bees.",
            "[2024-11-05] - Prefers a window seat on any long flight|[unknown] - Keeps bees|5 Nov 2024: Sold the van.",
            "2024-11-05 Signed the lease for the allotment behind the/old brewery.|2024-11-06 Sowed beans",
            "Name: Ada Quill of the Harbour Street Sailing Club|Home: Porto.",
            "Keeps bees|Prefers a window seat on any flight over two hours|Allergic to walnuts|has two cats|Rows.",
            "I live in Berlin|status: superseded",
            "Things to pack:|tent|stove",
            "我住在杭州。|我对花生过敏。",
            "我养蜜蜂|我住在杭州",
            "The shed was rebuilt in spring, and its roof/still leaks by the door.",
            "The shed was rebuilt in/spring, and its roof/still leaks.",
            "We took the early ferry and then walked on to see/Marta at her house in the hills.",
            "The lease for the allotment was signed at last on/2024-11-05 and runs for ten years.",
            "The shed was rebuilt in spring, and it leaks./Idris has promised to look at the roof when/he is back.",
            "我们去年春天重新修建了花园里的小屋但是门口/上方的屋顶到现在还在漏水。",
            "~~I live in Berlin./I work there too.~~|I live in Lisbon.",
        ] {
            let lines: Vec<&str> = text.split(['|', '/']).collect();
            let expected = Vec::from_iter([true].into_iter().chain(text.matches(['|', '/']).map(|mark| mark == "|")));
            assert_eq!(starts(&lines), expected, "{text}");
        }
    }
}
