//! The password in the text of a Wi-Fi QR code: `WIFI:T:WPA;S:name;P:…;;`.

use crate::{
    finding::Finding,
    label::PASSWORD,
    shape::is_placeholder,
    span::{self, head, run, starts_with_any_case},
    url::STAND_INS,
};
use std::ops::Range;

/// The second is how it stands in the address of a service that draws the code.
pub const TRIGGERS: [&str; 2] = ["wifi:", "wifi%3A"];
/// A name and a password of the greatest length, with every character escaped.
const LONGEST: usize = 400;

struct Syntax {
    colon: &'static str,
    semicolon: &'static str,
    backslash: &'static str,
}

const PLAIN: Syntax = Syntax { colon: ":", semicolon: ";", backslash: "\\" };
const ENCODED: Syntax = Syntax { colon: "%3A", semicolon: "%3B", backslash: "%5C" };

impl Syntax {
    /// The name of the field that `rest` starts with.
    fn name<'a>(&self, rest: &'a str) -> Option<&'a str> {
        let name = run(head(rest, 3), |c| c.is_ascii_alphanumeric());
        (!name.is_empty() && starts_with_any_case(&rest[name.len()..], self.colon)).then_some(name)
    }

    /// The length of the value that `rest` starts with. People forget to escape a semicolon, and JSON doubles the
    /// escape, so one that more of the value follows ends nothing.
    fn value_len(&self, rest: &str) -> Option<usize> {
        let mut at = 0;
        while let Some(c) = rest[at..].chars().next() {
            if starts_with_any_case(&rest[at..], self.backslash) {
                at += self.backslash.len();
                at += rest[at..].chars().next()?.len_utf8();
                continue;
            }
            if starts_with_any_case(&rest[at..], self.semicolon) {
                let next = &rest[at + self.semicolon.len()..];
                let is_last = !next.starts_with(|c: char| c.is_ascii_graphic() && !"\"'`<)&".contains(c));
                if is_last || starts_with_any_case(next, self.semicolon) || self.name(next).is_some() {
                    return Some(at);
                }
            }
            at += c.len_utf8();
        }
        None
    }
}

/// The field can hold nothing else, so only a template's variable or a mask is no password.
fn is_stand_in(value: &str) -> bool {
    let is_marked = value.starts_with(['<', '{', '[', '$', '%']) || !value.contains(char::is_alphanumeric);
    (is_marked && is_placeholder(value)) || STAND_INS.has(value)
}

pub fn find(text: &str, trigger: Range<usize>) -> Option<Finding> {
    let syntax = if text[trigger.clone()].ends_with(':') { PLAIN } else { ENCODED };
    syntax.name(head(&text[trigger.end..], 8).trim_start_matches(' '))?;
    let line = &text[..trigger.end + run(head(&text[trigger.end..], LONGEST), |c| c != '\n').len()];
    let mut at = trigger.end;
    loop {
        let is_first = at == trigger.end;
        at = span::skip(line, at, |c| c == ' ');
        let name = syntax.name(&line[at..])?;
        let start = at + name.len() + syntax.colon.len();
        let end = syntax.value_len(&line[start..]).map(|len| start + len);
        if name.eq_ignore_ascii_case("p") {
            let value = end.map(|end| start..end).or((!is_first).then(|| span::value(text, start)))?;
            return (!is_stand_in(&text[value.clone()])).then(|| Finding::new(value, PASSWORD.kind));
        }
        at = end? + syntax.semicolon.len();
    }
}
