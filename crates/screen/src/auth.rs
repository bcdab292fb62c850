//! The `AUTH` command of Redis and of mail servers: `AUTH …`, `AUTH ann …`, `AUTH PLAIN …`.

use crate::{
    finding::{Finding, MARKER_OPENING},
    guess::{could_be_password, looks_like_password},
    label::PASSWORD,
    list::{Words, words},
    shape::{has_lower, has_upper, is_description, is_mixed, is_ordinary, is_random},
    span::{self, is_blank, is_word_start, line_before, skip},
    words::COMPUTER_WORDS,
};
use std::ops::Range;

pub const TRIGGERS: [&str; 6] = ["auth ", "auth\t", "auth2 ", "auth\" ", "auth\r\n$", "auth\\r\\n$"];
/// A mail server is given the credentials after one of these, in base64.
const MECHANISMS: Words = words!("plain login xoauth2 oauthbearer");

struct Argument {
    value: Range<usize>,
    is_quoted: bool,
    /// Where the next one would start.
    next: usize,
}

fn argument(text: &str, at: usize) -> Option<Argument> {
    let value = Some(span::value(text, at)).filter(|value| !value.is_empty())?;
    let is_quoted = value.start > at;
    let end = if is_quoted { skip(text, value.end, |c| "\\\"'”’".contains(c)) } else { value.end };
    Some(Argument { value, is_quoted, next: skip(text, end, is_blank) })
}

/// As it is sent: each argument on a line, under its length. The password is the last.
fn on_the_wire(text: &str, trigger: Range<usize>) -> Option<Range<usize>> {
    let line_break = &text[trigger.start + "auth".len()..trigger.end - 1];
    let under_length = |at: usize| {
        let end = skip(text, at, |c| c.is_ascii_digit());
        (end > at && text[end..].starts_with(line_break)).then(|| span::bare(text, end + line_break.len()))
    };
    let first = under_length(trigger.end)?;
    let second = text[first.end..].strip_prefix(line_break).and_then(|rest| rest.strip_prefix('$'));
    let value = second.and_then(|rest| under_length(text.len() - rest.len())).unwrap_or(first);
    PASSWORD.is_literal(&text[value.clone()]).then_some(value)
}

/// Receipts and lists of mechanisms have a few capitals and digits after the word.
fn is_evident(word: &str) -> bool {
    looks_like_password(word) && (has_lower(word) || word.len() > 8 && !word.contains('-'))
}

fn is_generated(word: &str) -> bool {
    let is_base64 = is_mixed(word) && word.ends_with('=');
    (is_random(word) || is_base64) && has_upper(word) && has_lower(word) && !word.contains(['-', '_', '.', '('])
}

/// As in "AUTH failed".
fn is_remark(word: &str) -> bool {
    is_ordinary(word) || is_description(word) || COMPUTER_WORDS.has(word.trim_end_matches('s'))
}

/// What shows that the word is the command, and not talk about it.
struct Setting<'a> {
    text: &'a str,
    is_upper: bool,
    opens_line: bool,
    /// It follows a prompt of Redis.
    is_prompted: bool,
    /// That, or it is an argument of `redis-cli`.
    is_to_redis: bool,
}

impl<'a> Setting<'a> {
    fn of(text: &'a str, trigger: Range<usize>) -> Self {
        let before = line_before(text, trigger.start).trim_end();
        let is_client = |word: &str| ["redis", "valkey", "keydb"].iter().any(|name| word.starts_with(name));
        let last = before.rsplit(' ').next().unwrap_or_default();
        let is_prompted = last.ends_with('>') && (is_client(last) || last.contains(':') && !last.contains('<'));
        Self {
            text,
            is_upper: !has_lower(&text[trigger]),
            opens_line: before.is_empty() || before.ends_with(['>', '`', '"', '\'', '$', ':']),
            is_prompted,
            is_to_redis: is_prompted || before.split([' ', '`']).any(|word| is_client(word) && word.ends_with("-cli")),
        }
    }

    fn is_last(&self, argument: &Argument) -> bool {
        let rest = &self.text[argument.next..];
        span::is_line_end(rest) || rest.starts_with(['`', '\''])
    }

    /// Whether `argument` is the password of the user, or for the mechanism, that `name` names.
    fn takes_second(&self, name: &str, argument: &Argument) -> bool {
        let (word, is_last) = (&self.text[argument.value.clone()], self.is_last(argument));
        if MECHANISMS.has(name) {
            return is_generated(word) || (is_evident(word) && has_upper(word));
        }
        let is_command = self.is_upper && self.opens_line;
        let is_user = ["default", "user"].contains(&name) || !is_remark(name);
        let is_plain = word.len() >= 8 && !has_upper(word) && could_be_password(word);
        let takes_any = self.is_prompted || (self.is_to_redis && !is_remark(word)) || (is_command && name == "default");
        let is_secret = if is_last {
            takes_any || (is_command && is_plain) || (is_evident(word) && (self.is_upper || self.opens_line))
        } else {
            is_evident(word) && (self.is_upper || self.is_to_redis)
        };
        is_user && is_secret
    }

    fn takes_first(&self, argument: &Argument) -> bool {
        let (word, is_last) = (&self.text[argument.value.clone()], self.is_last(argument));
        let is_alone = self.opens_line && is_last;
        let is_plain = has_lower(word) && (argument.is_quoted || !has_upper(word) && could_be_password(word));
        (is_evident(word) && (self.is_upper || is_alone || self.is_to_redis || is_generated(word)))
            || (is_last && (self.is_prompted || self.is_to_redis && !is_remark(word)))
            || (self.is_upper && is_alone && (is_plain || is_generated(word)))
    }
}

fn typed(text: &str, trigger: Range<usize>) -> Option<Range<usize>> {
    let first = argument(text, skip(text, trigger.end, is_blank))?;
    let setting = Setting::of(text, trigger);
    let second = argument(text, first.next).filter(|_| !setting.is_last(&first));
    let word = |argument: &Argument| &text[argument.value.clone()];
    // An earlier pass has found the password.
    (!second.iter().chain([&first]).any(|argument| word(argument).starts_with(MARKER_OPENING))).then_some(())?;
    match second.filter(|second| PASSWORD.is_literal(word(second)) && setting.takes_second(word(&first), second)) {
        // Either may be the password, so both go.
        Some(second) if is_evident(word(&first)) && !is_evident(word(&second)) => {
            Some(first.value.start..second.value.end)
        }
        Some(second) => Some(second.value),
        None => (setting.takes_first(&first) && PASSWORD.is_literal(word(&first))).then_some(first.value),
    }
}

pub fn find(text: &str, trigger: Range<usize>) -> Option<Finding> {
    let before = &text[..trigger.start];
    (is_word_start(before) && !before.ends_with(['-', '_', '/', '.'])).then_some(())?;
    let value = if text[trigger.clone()].ends_with('$') { on_the_wire(text, trigger) } else { typed(text, trigger) }?;
    Some(Finding::new(span::whole(text, value), PASSWORD.kind))
}
