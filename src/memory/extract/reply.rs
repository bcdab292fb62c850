//! Finding the items in the language model's answer.

use language::text;
use screen::Screen;
use serde_json::Value;
use std::ops::Range;

const MOST_ITEMS: usize = 80;
const MOST_BRACKETS: usize = 500;
/// What models call the list of operations, whatever they were told.
const LISTS: [&str; 4] = ["operations", "facts", "items", "episodes"];

#[derive(Default)]
pub struct Reply {
    pub operations: Vec<Value>,
    pub entities: Vec<Value>,
    pub relations: Vec<Value>,
    /// It ends within its list of operations.
    is_cut: bool,
}

impl Reply {
    fn of(whole: &Value) -> Self {
        let list = |key: &str| Vec::from_iter(whole[key].as_array().into_iter().flatten().take(MOST_ITEMS).cloned());
        Self {
            operations: LISTS.map(list).concat(),
            entities: list("entities"),
            relations: list("relations"),
            is_cut: false,
        }
    }

    /// From the items that could be read of an answer that is broken as a whole.
    fn of_pieces(pieces: Vec<Value>, is_cut: bool) -> Self {
        let mut reply = Self::default();
        for piece in pieces.into_iter().filter(Value::is_object).take(MOST_ITEMS) {
            match () {
                () if piece["name"].is_string() => reply.entities.push(piece),
                () if piece["label"].is_string() => reply.relations.push(piece),
                () => reply.operations.push(piece),
            }
        }
        Self { is_cut: is_cut && reply.entities.is_empty(), ..reply }
    }

    /// An answer may have prose or a code fence around it, a broken item, or be cut off.
    pub fn parse(answer: &str) -> Option<Self> {
        let (mut pieces, mut end, mut whole, mut is_cut) = (Vec::new(), 0, None, false);
        for (at, _) in answer.match_indices(['{', '[']).take(MOST_BRACKETS) {
            let mut stream = serde_json::Deserializer::from_str(&answer[at..]).into_iter::<Value>();
            let value = match (at >= end).then(|| stream.next()).flatten() {
                Some(Ok(value)) => value,
                broken => {
                    is_cut |= broken.is_some_and(|error| error.is_err_and(|error| error.is_eof()));
                    continue;
                }
            };
            end = at + stream.byte_offset();
            match value {
                // The last one counts: a model that thinks aloud drafts before it answers.
                value if LISTS.iter().chain(&["entities"]).any(|key| value[key].is_array()) => {
                    (whole, is_cut) = (Some(Self::of(&value)), false);
                    pieces.clear();
                }
                Value::Array(items) => pieces.extend(items),
                piece => pieces.push(piece),
            }
        }
        let rest = Self::of_pieces(pieces, is_cut);
        if rest.operations.iter().any(|item| item["evidence"].is_string() || item["summary"].is_string()) {
            Some(rest)
        } else {
            whole
        }
    }

    /// The number of the last message that an answer reached before it was cut off.
    pub fn cut_at(&self) -> Option<usize> {
        self.operations.iter().filter(|_| self.is_cut).filter_map(|item| number(&item["message"])).max()
    }
}

pub fn number(value: &Value) -> Option<usize> {
    value.as_u64().map(|number| number as usize).or_else(|| value.as_str()?.parse().ok())
}

/// A text of an item's, screened and on one line. A list counts as its members.
pub fn field(item: &Value, key: &str, screen: &Screen) -> Option<String> {
    let text = match &item[key] {
        Value::Array(parts) => Vec::from_iter(parts.iter().filter_map(Value::as_str)).join(", "),
        other => other.as_str()?.to_owned(),
    };
    Some(text::one_line(&screen.text(&text))).filter(|text| !text.is_empty())
}

/// Where `quote` stands in `text`, whatever the model did to its case, spacing, apostrophes or final stop.
/// It was not shown the hidden characters.
pub fn locate(text: &str, quote: &str) -> Option<Range<usize>> {
    fn letters(text: &str) -> impl Iterator<Item = (Range<usize>, char)> {
        let is_letter = |c: char| !c.is_whitespace() && !text::is_hidden(c) && !matches!(c, '\'' | '’');
        let kept = text.char_indices().filter(move |&(_, c)| is_letter(c));
        kept.flat_map(|(at, c)| c.to_lowercase().map(move |lower| (at..at + c.len_utf8(), lower)))
    }
    let quote = quote.trim().trim_end_matches(['.', '。']);
    if !quote.contains(char::is_alphanumeric) {
        return None;
    }
    if let Some(start) = text.find(quote) {
        return Some(start..start + quote.len());
    }
    let (plain, wanted): (String, String) =
        (letters(text).map(|(_, c)| c).collect(), letters(quote).map(|(_, c)| c).collect());
    let mut found = letters(text).skip(plain[..plain.find(&wanted)?].chars().count()).take(wanted.chars().count());
    let (first, _) = found.next()?;
    Some(first.start..found.last().map_or(first.end, |(last, _)| last.end))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_reply_is_found_whatever_stands_around_it_and_loses_only_what_is_broken() {
        for (answer, found) in [
            (r#"{"operations":[ITEM]}"#, Some((1, None))),
            ("Here:\n```json\n{\"operations\":[ITEM,ITEM]}\n```", Some((2, None))),
            (r#"{"operations":[ITEM]} or rather {"operations":[]}"#, Some((0, None))),
            (r#"{"operations":[ITEM,{"op":add},ITEM]}"#, Some((2, None))),
            (r#"{"operations":[ITEM,ITEM,{"op":"#, Some((2, Some(3)))),
            (r#"Not {"operations":[]} but {"operations":[ITEM,{"op"#, Some((1, Some(3)))),
            (r#"{"operations":[ITEM],"entities":[{"name":"Ivo"},{"na"#, Some((1, None))),
            ("I found nothing.", None),
        ] {
            let reply = Reply::parse(&answer.replace("ITEM", r#"{"message":3,"evidence":"so"}"#));
            assert_eq!(reply.map(|reply| (reply.operations.len(), reply.cut_at())), found, "{answer}");
        }
    }

    #[test]
    fn a_quote_is_found_in_another_spelling_but_not_in_other_words() {
        let text = "Hi.\nÜber  all, we’re in Leeds.";
        for (quote, found) in [
            ("in Leeds.", Some("in Leeds")),
            ("über all, we're in leeds", Some("Über  all, we’re in Leeds")),
            ("in York", None),
            (", ", None),
        ] {
            assert_eq!(locate(text, quote).map(|bytes| &text[bytes]), found, "{quote}");
        }
    }
}
