//! Secrets that are part of an address. The host stays.

use crate::{
    finding::Finding,
    list::{Words, words},
    shape::{is_number, is_placeholder, is_random},
    span::{head, is_name, is_spaced_letter, run, run_back, tail},
};
use std::ops::Range;

pub const TRIGGERS: [&str; 9] = [
    "://",
    r":\/\/",
    "@tcp(",
    "jdbc:oracle:thin:",
    "sig=",
    "signature=",
    "slack.com/services/",
    "slack.com/workflows/",
    "/api/webhooks/",
];
const MAX_USER: usize = 128;
const MAX_PASSWORD: usize = 256;
/// What manuals write in a password's place.
pub const STAND_INS: Words = words!("password pass passwd pwd");

fn is_address(c: char) -> bool {
    (c.is_ascii_graphic() && !matches!(c, '"' | '`' | '\\')) || is_spaced_letter(c)
}

pub fn find(text: &str, trigger: Range<usize>) -> Option<Finding> {
    match text.as_bytes()[trigger.start].to_ascii_lowercase() {
        b':' => user_info(text, trigger.end, ':'),
        b'j' => user_info(text, trigger.end, '/'),
        b'@' => {
            let (_, password) = run_back(tail(&text[..trigger.start], MAX_USER), is_address).split_once(':')?;
            (!password.starts_with("//")).then_some(())?;
            password_at(text, trigger.start - password.len()..trigger.start)
        }
        _ if text[..trigger.end].ends_with('=') => {
            let name = run_back(tail(&text[..trigger.start], 16), |c| !"?&".contains(c) && is_address(c));
            text[..trigger.start - name.len()].ends_with(['?', '&']).then_some(())?;
            random_run(text, trigger.end, "%+/=-", "signature")
        }
        _ => random_run(text, trigger.end, "/-", "webhook"),
    }
}

fn random_run(text: &str, at: usize, extra: &str, kind: &'static str) -> Option<Finding> {
    let is_part = |c| is_name(c) || extra.contains(c);
    let start = run(head(&text[at..], 96), is_part);
    (start.len() >= 20 && is_random(start)).then(|| Finding::new(at..at + run(&text[at..], is_part).len(), kind))
}

fn password_at(text: &str, range: Range<usize>) -> Option<Finding> {
    let password = &text[range.clone()];
    (!is_placeholder(password) && !STAND_INS.has(password)).then(|| Finding::new(range, "password"))
}

/// The password in `user:password@host`, or a token that stands alone before the `@`.
fn user_info(text: &str, at: usize, separator: char) -> Option<Finding> {
    let user = run(head(&text[at..], MAX_USER), |c| is_address(c) && !":/?#[".contains(c));
    if !text[at + user.len()..].starts_with(separator) || user.split_once('@').is_some_and(|(name, _)| is_random(name))
    {
        let (token, _) = user.split_once('@')?;
        return (token.len() >= 20 && is_random(token)).then(|| Finding::new(at..at + token.len(), "token"));
    }
    let start = at + user.len() + 1;
    let rest = head(&text[start..], MAX_PASSWORD);
    let first = rest.find('@')?;
    let candidate = &rest[..first];
    let port = run(candidate, |c| !"/?#,'".contains(c));
    if !candidate.chars().all(is_address)
        || candidate.contains("://")
        || (port.len() < first && (is_number(port) || is_placeholder(port)))
    {
        return None;
    }
    // People leave an `@` in a password unescaped, so the host starts after the last one.
    let address = run(&rest[first..], |c| is_address(c) && !",'".contains(c));
    let authority = run(address, |c| c != '/' && c != '?');
    let authority = if authority.contains(['.', ':']) || authority == "@localhost" { authority } else { address };
    password_at(text, start..start + first + authority.rfind('@')?)
}
