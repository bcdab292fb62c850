//! Words that are struck through, and so no longer hold.

use crate::exchange::files::read::pattern;
use language::passages::sentences;
use regex::Regex;
use std::sync::LazyLock;

/// A longer start of a sentence, in bytes, is not repeated with its struck words.
const LEAD: usize = 300;

/// Code comes first, and has no group, since a tilde in it is only a tilde.
static STRUCK: LazyLock<Regex> = LazyLock::new(|| {
    pattern(concat!(
        r"(?s)```.*?```|`[^`]*`|~~([^\s~].*?)~~|(?:^|\s)~~ (.+?)~~",
        r"|(?i:<(?:del|s|strike)>(.*?)</(?:del|s|strike)>)|((?:.\x{336})+)|^~([^\s~][^~]*[^\s~])~$",
    ))
});
/// What leads from the old words to the new, or on to the next of several.
static LEADS_ON: LazyLock<Regex> = LazyLock::new(|| pattern(r"^\s*(?:(?:→|⇒|[-=]+>|[-–—/] )\s*)?"));
static LOOSE_END: LazyLock<Regex> = LazyLock::new(|| pattern(r"(?:[\s,;]|\b(?:and|or)\b)+$"));

#[derive(Debug, Default, PartialEq)]
pub struct Parts {
    /// Empty if nothing of it holds.
    pub current: String,
    /// Each struck passage, after the start of its sentence.
    pub former: Vec<String>,
}

fn join(before: &mut String, after: &str) {
    if before.trim().is_empty() || before.trim_end().ends_with(['.', '!', '?', '。']) {
        return before.push_str(after.trim_start_matches([',', ';', '.', '。', ' ']));
    }
    if after.starts_with([',', ';', '.', '!', '?']) || after.is_empty() {
        before.truncate(LOOSE_END.find(before).map_or(before.len(), |end| end.start()));
    } else if after.starts_with(|c: char| c.is_ascii_alphanumeric()) && !before.ends_with([' ', '(']) {
        before.push(' ');
    }
    before.push_str(after);
}

/// Whether what is left says nothing by itself: a label or a phrase without its value, or a remark on the striking.
fn is_residue(text: &str) -> bool {
    static UNFINISHED: LazyLock<Regex> =
        LazyLock::new(|| pattern(r"^[^.!?,;]* (?:in|at|to|for|with|of|is|am|are|an?|the)\.?$"));
    let is_remark = text.starts_with('(') && text.find(')') == Some(text.trim_end_matches('.').len() - 1);
    is_remark
        || UNFINISHED.is_match(text)
        || text.trim_end_matches('.').ends_with([':', '：'])
        || !text.contains(char::is_alphanumeric)
}

pub fn split(text: &str) -> Parts {
    let (mut parts, mut copied) = (Parts::default(), 0);
    let copy = |parts: &mut Parts, words: &str| match parts.former.is_empty() {
        true => parts.current.push_str(words),
        false => join(&mut parts.current, &LEADS_ON.replace(words, "")),
    };
    for found in STRUCK.captures_iter(text) {
        let (Some(all), Some(words)) = (found.get(0), found.iter().skip(1).flatten().next()) else { continue };
        let start = all.end() - all.as_str().trim_start().len();
        if !LEADS_ON.replace(&text[copied..start], "").is_empty() {
            copy(&mut parts, &text[copied..start]);
        }
        // Its last sentence is the one that the struck words go on with.
        let before = &parts.current[parts.current.floor_char_boundary(parts.current.len().saturating_sub(LEAD))..];
        let is_whole = |start: usize| start > 0 || before.len() == parts.current.len();
        let start = sentences(&format!("{before}_")).last().map(|last| last.start).filter(|&start| is_whole(start));
        let lead = start.map_or("", |start| &before[start..]);
        let words = words.as_str().replace('\u{336}', "");
        parts.former.push(format!("{lead}{}", words.trim().trim_start_matches("- ")));
        copied = all.end();
    }
    copy(&mut parts, &text[copied..]);
    parts.current = parts.current.trim().to_owned();
    if let Some(last) = parts.former.last_mut().filter(|_| is_residue(&parts.current)) {
        let residue = std::mem::take(&mut parts.current);
        last.extend(residue.starts_with('(').then(|| format!(" {residue}")));
    }
    parts
}

/// What holds of a heading or an outer bullet, and whether it is struck as a whole. A long one has been cut short.
pub fn label(text: &str) -> (String, bool) {
    match split(text) {
        Parts { current, former } if current.is_empty() && !former.is_empty() => (former.join(" "), true),
        Parts { current, .. } => (current.trim_start_matches("~~").to_owned(), current.starts_with("~~")),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn struck_words_leave_the_note() {
        for (text, current, former) in [
            ("~~I live in Berlin~~", "", &["I live in Berlin"][..]),
            ("~~ I live in Berlin ~~.", "", &["I live in Berlin"]),
            ("<del>I live in Berlin</del> (moved)", "", &["I live in Berlin (moved)"]),
            ("I live in ~~Berlin~~ Lisbon", "I live in Lisbon", &["I live in Berlin"]),
            ("I live in ~~Berlin~~ → ~~Ghent~~ → Oslo.", "I live in Oslo.", &["I live in Berlin", "I live in Ghent"]),
            ("I live in O\u{336}s\u{336}l\u{336}o\u{336} Rome", "I live in Rome", &["I live in Oslo"]),
            ("I keep bees. ~~I live in Berlin.~~ I row.", "I keep bees. I row.", &["I live in Berlin."]),
            ("Likes tea, ~~coffee~~, cocoa", "Likes tea, cocoa", &["Likes tea, coffee"]),
            ("Likes tea and ~~coffee~~.", "Likes tea.", &["Likes tea and coffee"]),
            ("I live in ~~Berlin~~.", "", &["I live in Berlin"]),
            ("Home: ~~Berlin~~", "", &["Home: Berlin"]),
            ("我住在~~柏林~~里斯本", "我住在里斯本", &["我住在柏林"]),
            ("Takes ~5 to ~10 minutes in ~/bin", "Takes ~5 to ~10 minutes in ~/bin", &[]),
            ("Write `~~x~~` to strike", "Write `~~x~~` to strike", &[]),
        ] {
            let parts = split(text);
            assert_eq!(
                (parts.current.as_str(), Vec::from_iter(parts.former.iter().map(String::as_str))),
                (current, former.to_vec())
            );
        }
    }
}
