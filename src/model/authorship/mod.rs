//! Telling a sender's own words from what only came with them: files, pictures, forwards, quotes and a thread's history.
//!
//! The host marks where such a part begins, but not always where it ends. Foreign text can imitate any mark, so a part
//! without a sure end takes all that follows it.

mod foreign;
mod marks;

use super::envelope;
use foreign::Sort;
pub use foreign::{Foreign, heading};
use language::text;
use marks::{
    BEGIN, CURRENT, ENCLOSED, FORWARD, LABEL, NOTICE, QUOTE, SECTION, THREAD, VOICE, external, file, spoken, unescaped,
};

/// Beyond this many, the parts of a message are stored as one.
const PARTS: usize = 50;

#[derive(Debug, Default, PartialEq)]
pub struct Split {
    pub own: String,
    pub foreign: Vec<Foreign>,
    /// The recall blocks that came with it.
    pub recalled: String,
}

impl From<envelope::Unwrapped> for Split {
    fn from(envelope::Unwrapped { text, recalled }: envelope::Unwrapped) -> Self {
        Self { own: text, foreign: Vec::new(), recalled }
    }
}

impl Split {
    /// All that is not the sender's.
    pub fn foreign_text(&self) -> String {
        Vec::from_iter(self.foreign.iter().map(|part| part.text.as_str())).join("\n")
    }

    fn add_foreign(&mut self, sort: Sort, name: &str, text: &str) {
        let text = VOICE.replace_all(&envelope::unwrap(text).text, spoken).into_owned();
        let part = Foreign { sort, name: name.to_owned(), text };
        match self.foreign.get_mut(PARTS - 1) {
            _ if part.text.is_empty() && sort != Sort::Document => {}
            Some(last) => last.text.extend(["\n\n", &part.headed()]),
            None => self.foreign.push(part),
        }
    }

    fn add_own(&mut self, text: &str) {
        let envelope::Unwrapped { text, recalled } = envelope::unwrap(&NOTICE.replace_all(text, ""));
        self.recalled += &recalled;
        if !self.own.is_empty() && !text.is_empty() {
            self.own.push('\n');
        }
        self.own += &VOICE.replace_all(&text, spoken);
    }

    /// Takes the parts whose end is marked, and gives the rest.
    fn take_enclosed(&mut self, mut text: &str) -> String {
        let mut rest = String::new();
        while let Some(found) = ENCLOSED.captures(text) {
            let (start, end) = (found.get_match().start(), found.get_match().end());
            let taken = match found.name("name") {
                None => {
                    let (content, length) = external(&text[start..]);
                    self.add_foreign(Sort::External, "", content);
                    start + length
                }
                Some(name) => {
                    let after = &text[end..];
                    let is_hosts = found.name("mime").is_some()
                        || ["[", BEGIN].iter().any(|start| after.trim_start().starts_with(start));
                    if !is_hosts {
                        // Somebody's own XML.
                        rest += &text[..end];
                        text = after;
                        continue;
                    }
                    let (content, length) = file(after).unwrap_or((after, after.len()));
                    self.add_foreign(Sort::Document, &unescaped(name.as_str()), content);
                    end + length
                }
            };
            rest += &text[..start];
            text = &text[taken..];
        }
        rest + text
    }

    /// Adds what was typed, and says whether any of it was forwarded.
    fn add_typed(&mut self, text: &str) -> bool {
        let marks = Vec::from_iter(FORWARD.captures_iter(text));
        let start = |place: usize| marks.get(place).map_or(text.len(), |found| found.get_match().start());
        self.add_own(&text[..start(0)]);
        for (place, found) in marks.iter().enumerate() {
            let sort = if found[0].contains("[Forwarded") { Sort::Forward } else { Sort::Photo };
            let from = found.name("from").map_or("", |from| from.as_str());
            self.add_foreign(sort, from, &text[found.get_match().end()..start(place + 1)]);
        }
        !marks.is_empty()
    }

    /// Adds a caption, and what the host made of the pictures and recordings that came with it.
    fn add_with_media(&mut self, text: &str) {
        let marks = Vec::from_iter(SECTION.captures_iter(text));
        let start = |place: usize| marks.get(place).map_or(text.len(), |found| found.get_match().start());
        let mut is_forwarded = self.add_typed(&text[..start(0)]);
        // The host puts a caption first only if there are several sections. So the last of two is no imitation.
        let are_sure = marks.len() == 2 && text[..start(0)].lines().any(|line| line.ends_with("User text:"));
        let mut is_described = false;
        for (place, found) in marks.iter().enumerate() {
            let mut body = &text[found.get_match().end()..start(place + 1)];
            if place == 0 && !is_forwarded && &found["label"] == "User text" {
                let (end, next) =
                    LABEL.find(body).map_or((body.len(), body.len()), |label| (label.start(), label.end()));
                is_forwarded = self.add_typed(&body[..end]);
                body = &body[next..];
            }
            match &found["kind"] {
                "Audio" if !is_forwarded && (!is_described || are_sure) => self.add_own(body),
                "Audio" => self.add_foreign(Sort::Recording, "", body),
                kind => {
                    self.add_foreign(if kind == "Image" { Sort::Photo } else { Sort::Video }, "", body);
                    is_described = true;
                }
            }
        }
    }

    /// Takes the message that is being answered, and gives the rest.
    fn take_quote(&mut self, text: &str) -> String {
        let Some(found) = QUOTE.captures(text) else { return text.to_owned() };
        let (before, after) = (&text[..found.get_match().start()], &text[found.get_match().end()..]);
        let opens_a_part = |text: &str| [&FORWARD, &SECTION, &THREAD].iter().any(|mark| mark.is_match(text));
        if opens_a_part(before) {
            return text.to_owned();
        }
        let quoted = found.name("words").or(found.name("lines")).map_or("", |quoted| quoted.as_str());
        // Then the end that was found may be that part's imitation.
        let (unsure, after) = if opens_a_part(quoted) { (after, "") } else { ("", after) };
        self.add_foreign(Sort::Quote, "", &format!("{quoted}{unsure}"));
        format!("{before}{}", after.trim_start())
    }

    /// Takes what others wrote earlier, and gives the rest.
    fn take_history(&mut self, text: &str) -> String {
        let Some(found) = THREAD.find(text) else { return text.to_owned() };
        let (before, history) = (&text[..found.start()], text[found.end()..].trim());
        // Within a forward or a description, the mark is just more of that.
        if FORWARD.is_match(before) || SECTION.is_match(before) {
            return text.to_owned();
        }
        let last_paragraph = || ["\n\n", "\n\r\n"].into_iter().filter_map(|gap| history.rfind(gap)).max();
        let (end, next) = match CURRENT.find_iter(history).last() {
            Some(current) => (current.start(), current.end()),
            // A forward or a description may have paragraphs of its own.
            None if FORWARD.is_match(history) || SECTION.is_match(history) => (history.len(), history.len()),
            None => last_paragraph().map_or((history.len(), history.len()), |at| (at, at)),
        };
        self.add_foreign(Sort::Thread, "", &history[..end]);
        self.add_own(before);
        history[next..].to_owned()
    }
}

/// Splits what a person sent by its origin, and takes the host's envelopes off.
pub fn split(text: &str) -> Split {
    if !marks::may_have_any(text) {
        return envelope::unwrap(text).into();
    }
    let mut split = Split::default();
    let rest = split.take_enclosed(text);
    let rest = split.take_quote(&rest);
    let rest = split.take_history(&rest);
    split.add_with_media(&rest);
    split
}

/// `text` as a forward, for a channel that says so only beside it.
pub fn forwarded(from: &str, text: &str) -> String {
    if FORWARD.is_match(text) { text.to_owned() } else { format!("[Forwarded from {}]\n{text}", text::one_line(from)) }
}

/// `text` without the mark that [`forwarded`] may have given it.
pub fn unforwarded(text: &str) -> &str {
    text.strip_prefix("[Forwarded from ").and_then(|rest| rest.split_once('\n')).map_or(text, |(_, rest)| rest)
}

#[cfg(test)]
mod tests;
