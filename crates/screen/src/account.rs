//! Passwords that no label names, known by their place beside a user's name.

use crate::{
    finding::Finding,
    label::PASSWORD,
    list::{Words, words},
    shape::{is_description, is_number, is_ordinary},
    span::{self, head, is_blank, is_name, is_word_start, run, run_back, skip, tail},
    url::STAND_INS,
    words::{NOT_USERS, USER_LABELS},
};
use std::ops::Range;

/// What opens a list of arguments, and how many come before the password.
const LISTS: [(&str, usize); 12] = [
    ("auth(", 1),
    ("auth=(", 1),
    ("auth = (", 1),
    ("auth: [", 1),
    ("auth\": [", 1),
    ("authenticate(", 1),
    ("credential(", 1),
    ("credentials(", 1),
    ("login(", 1),
    ("connect(", 2),
    ("connection(", 2),
    ("pdo(", 2),
];

pub fn list_openings() -> impl Iterator<Item = &'static str> {
    LISTS.iter().map(|(opening, _)| *opening)
}

/// As in `auth=("ann", "…")`.
pub fn in_arguments(text: &str, trigger: Range<usize>) -> Option<Finding> {
    let span::Entry { name: opening, value: place } = span::entry(&LISTS, &text[trigger.clone()])?;
    let mut at = skip(text, trigger.end, char::is_whitespace);
    for _ in 0..place {
        let end = match span::quoted(text, at) {
            Some(value) => skip(text, value.end, |c| matches!(c, '"' | '\'' | '`' | '\\')),
            None => skip(text, at, |c| is_name(c) || matches!(c, '.' | '$')),
        };
        text[end..].starts_with(',').then_some(())?;
        at = skip(text, end + 1, char::is_whitespace);
    }
    let value = span::quoted(text, at)?;
    let word = &text[value.clone()];
    let takes_words = opening.contains('=') || span::ends_with_any_case(&text[..trigger.start], "basic");
    let is_word =
        takes_words && PASSWORD.is_literal(word) && !is_ordinary(word) && !is_description(word) && !STAND_INS.has(word);
    (is_word || (PASSWORD.is_evident(word) && !word.contains([' ', '/']))).then(|| Finding::new(value, PASSWORD.kind))
}

/// Whether the text ends with a user's name, as in "user ann, ". What comes next is then that user's.
pub fn ends_with_user(before: &str) -> bool {
    let mut back = tail(before, 64).split_whitespace().rev();
    let is_name = back.next().is_some_and(|name| !is_ordinary(name) && !NOT_USERS.has(name));
    is_name && back.next().is_some_and(|label| USER_LABELS.has(label.trim_end_matches(':')))
}

fn is_user(c: char) -> bool {
    is_name(c) || matches!(c, '.' | '-' | '@' | '+')
}

/// As in "the login is ann / …".
pub fn in_sentence(text: &str, trigger: Range<usize>) -> Option<Finding> {
    let link = [":", " is ", " are "].into_iter().find(|link| text[trigger.end..].starts_with(link))?;
    let user = skip(text, trigger.end + link.len(), is_blank);
    let end = skip(text, user, is_user);
    let separator = [" / ", "/", ":"].into_iter().find(|separator| text[end..].starts_with(separator))?;
    let value = span::value(text, end + separator.len());
    let word = &text[value.clone()];
    // Not a path, a file, a port or a date.
    let is_password =
        word.len() >= 6 && PASSWORD.is_evident(word) && !is_number(word) && !word.contains(['/', '.', ':']);
    (is_word_start(&text[..trigger.start]) && text[user..end].starts_with(char::is_alphabetic) && is_password)
        .then(|| Finding::new(span::whole(text, value), PASSWORD.kind))
}

/// What stands before a colon in an address that has no password.
const SCHEMES: Words = words!("mailto sip sips xmpp acct npm jsr pkg");
/// With these, even a bare domain is a server and not that of an email address.
const SERVER_USERS: Words = words!("root admin postgres sa");

/// As in `ann:…@db.example:5432`, with no scheme. The trigger is the `@`.
pub fn before_host(text: &str, trigger: Range<usize>) -> Option<Finding> {
    let after = head(&text[trigger.end..], 96);
    let host = run(after, |c| is_name(c) || matches!(c, '.' | '-')).trim_end_matches('.');
    (host.contains('.') || host == "localhost").then_some(())?;
    let before = run_back(tail(&text[..trigger.start], 128), |c| c.is_ascii_graphic() && !"\"'`\\".contains(c));
    let (user, password) = before.split_once(':').filter(|_| !before.contains("://"))?;
    let user = run_back(user, is_user);
    let is_server = match after.as_bytes()[host.len()..] {
        [b':', b'0'..=b'9', ..] | [b'/', ..] => host.ends_with(char::is_alphabetic) || is_ip(host),
        _ => host == "localhost" || is_ip(host) || SERVER_USERS.has(user),
    };
    let is_user = user.starts_with(char::is_alphabetic) && !SCHEMES.has(user);
    (is_server && is_user && password.len() >= 6 && !password.contains('/') && PASSWORD.is_evident(password))
        .then(|| Finding::new(trigger.start - password.len()..trigger.start, PASSWORD.kind))
}

pub const PGPASS_PORTS: [&str; 2] = [":5432:", ":6432:"];

/// A line of a `.pgpass` file: `host:5432:database:user:…`.
pub fn in_pgpass(text: &str, trigger: Range<usize>) -> Option<Finding> {
    let mut at = trigger.end;
    for _ in ["database", "user"] {
        let end = skip(text, at, |c| is_user(c) || c == '*');
        (end > at && text[end..].starts_with(':')).then_some(())?;
        at = end + 1;
    }
    let value = span::bare(text, at);
    let is_ipv6 = text[trigger.end..value.end].chars().all(|c| c.is_ascii_hexdigit() || c == ':');
    (!is_ipv6 && PASSWORD.is_literal(&text[value.clone()]) && span::is_line_end(&text[value.end..]))
        .then(|| Finding::new(value, PASSWORD.kind))
}

fn is_ip(host: &str) -> bool {
    host.parse::<std::net::Ipv4Addr>().is_ok()
}
