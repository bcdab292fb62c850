//! Secrets in the config of a router, as Cisco and its followers write it: `username ann password 0 …`.

use crate::{
    finding::Finding,
    guess::{could_be_password, looks_like_password},
    label::PASSWORD,
    list::{Words, words},
    prose::next_word,
    shape::{has_upper, is_number, is_ordinary, is_random},
    span::{self, head, is_blank, is_word_start, line_before, run, skip, tail},
    words::{GRAMMAR, UNITS},
};
use std::ops::Range;

pub const TRIGGERS: [&str; 7] = ["password ", "secret ", "key ", "key-string ", "psk ascii ", "psk hex ", "md5 "];

/// Commands that take a secret. One of them comes a few words before the label, or holds it.
const COMMANDS: Words = words!(
    "tacacs-server radius-server server-private isakmp key-string pre-shared-key authentication-key
    message-digest-key wpa-psk set-key",
);
/// The same, but they mean other things too.
const COMMON_COMMANDS: Words = words!("enable username neighbor ppp");
/// What may follow the secret on its line.
const OPTIONS: Words = words!("address hostname privilege role encrypted pbkdf2 timeout");
/// They show that the lines before are a config.
const LANDMARKS: [&str; 6] = ["\n!", "(config", "hostname ", "line vty ", "line con ", "line aux "];

/// Whether `word` is what the digit before it says: reversibly scrambled, encrypted or hashed.
fn is_encoded(kind: &str, word: &str) -> bool {
    match kind {
        "7" => word.len() >= 6 && is_number(head(word, 2)) && word.bytes().all(|byte| byte.is_ascii_hexdigit()),
        _ => word.len() >= 16 && (word.starts_with('$') || is_random(word)),
    }
}

pub fn find(text: &str, trigger: Range<usize>) -> Option<Finding> {
    is_word_start(&text[..trigger.start]).then_some(())?;
    let word_at = |at: usize| run(head(&text[at..], 8), |c| c.is_ascii_alphanumeric());
    let past = |at: usize| skip(text, at + word_at(at).len(), is_blank);
    let mut at = skip(text, trigger.end, is_blank);
    match word_at(at) {
        "level" => at = past(past(at)),
        "local" | "remote" => at = past(at),
        _ => {}
    }
    // A digit says how the secret is written, and 0 that it is plain.
    let kind = Some(word_at(at)).filter(|word| word.len() == 1 && is_number(word) && past(at) > at + 1);
    at = kind.map_or(at, |_| past(at));
    let mut value = span::value(text, at);
    if kind == Some("6") {
        // Its alphabet has brackets, backslashes and backticks.
        value = at..at + run(head(&text[at..], 512), |c| c.is_ascii_graphic() && c != '"').len();
    }
    let (word, following) = (&text[value.clone()], &text[value.end..]);
    let is_last = span::is_line_end(following) || following.starts_with('`') || OPTIONS.has(next_word(following));
    // Most sentences with one of these labels are done with here.
    (kind.is_some() || is_last || text[..trigger.start].ends_with("enable ")).then_some(())?;
    (!GRAMMAR.has(word) && !UNITS.has(word)).then_some(())?;

    let (line, label) = (line_before(text, trigger.start), text[trigger.clone()].trim_end());
    let said = &text[trigger.start - line.len()..trigger.end];
    let back = || said.rsplit([' ', '#', '`', '"']).filter(|word| !word.is_empty());
    let (is_password, previous) = (label.eq_ignore_ascii_case("password"), back().nth(1).unwrap_or_default());
    let is_commanded = back()
        .take(if kind.is_some() { 9 } else { 5 })
        .take_while(|word| !GRAMMAR.has(word))
        .any(|word| COMMANDS.has(word));
    let is_users = (is_password || label.eq_ignore_ascii_case("secret"))
        && !GRAMMAR.has(previous)
        && back().skip(1).take(7).any(|word| COMMON_COMMANDS.has(word));
    let opens_line = line.trim().is_empty() || line.trim_end().ends_with(['#', '`']);
    let is_plain = || is_last && (could_be_password(word) || PASSWORD.is_evident(word));

    let is_secret = match kind {
        Some("0") if is_commanded || is_users => is_last || looks_like_password(word) || could_be_password(word),
        Some("0") if !line.is_empty() && line.trim().is_empty() && is_last && !has_upper(label) => true,
        Some("0") if is_password => {
            looks_like_password(word) || could_be_password(word) && (is_last || !word.ends_with('s'))
        }
        Some("0") if label == "secret" => looks_like_password(word) || opens_line && is_plain(),
        Some("0") => opens_line && label == "key" && is_plain(),
        Some(kind) => {
            is_encoded(kind, word) && (is_commanded || is_users || is_password || opens_line || word.starts_with('$'))
        }
        // A key's number stands where a key could.
        None if is_commanded => !is_number(head(word, 5)) && word != "chain" && is_plain(),
        None if is_users && looks_like_password(word) => is_last || previous == "enable",
        None => {
            let first = back().next_back().unwrap_or_default();
            let is_in_config = || LANDMARKS.iter().any(|mark| tail(&text[..trigger.start], 200).contains(mark));
            let is_command = is_users && (first == "username" && !is_ordinary(previous) || line == "enable ");
            !has_upper(label) && (is_command || (is_users || opens_line && is_password) && is_in_config()) && is_plain()
        }
    };
    (is_secret && PASSWORD.is_literal(word)).then(|| Finding::new(span::whole(text, value), PASSWORD.kind))
}
