//! Credentials in HTTP headers.

use crate::{
    finding::Finding,
    shape::{has_lower, is_expression, is_mixed, is_number, is_ordinary, is_placeholder, is_random},
    span::{self, head, is_blank, is_word_start, run, skip},
};
use std::ops::Range;

pub const SCHEMES: [&str; 2] = ["authorization", "bearer"];
/// The most that browsers send in one cookie header.
const MAX_COOKIES: usize = 8192;

fn is_token(c: char) -> bool {
    c.is_ascii_alphanumeric() || "-._~+/=:|%".contains(c)
}

/// The token in `Authorization: Scheme token`, or after `Bearer` anywhere.
pub fn credentials(text: &str, trigger: Range<usize>) -> Option<Finding> {
    let is_header = trigger.len() > "bearer".len();
    let mut at = skip(text, trigger.end, |c| is_blank(c) || "\"'`\\]:=,>：".contains(c));
    let gap = &text[trigger.end..at];
    // A comma sets a header only between strings, as in `setHeader("Authorization", "…")`.
    let is_set = gap.contains([':', '=', '：'])
        || (gap.contains(',') && gap.ends_with(['"', '\'', '`']) && !gap.starts_with(','));
    (!gap.is_empty() && (!is_header || is_set)).then_some(())?;
    let scheme = run(head(&text[at..], 16), |c| c.is_ascii_alphabetic() || c == '-');
    let has_scheme = is_header && text[at + scheme.len()..].starts_with(' ');
    if has_scheme {
        at += scheme.len() + 1;
    }
    let token = run(head(&text[at..], 96), is_token).trim_end_matches(['.', ':']);
    let is_known = has_scheme && ["basic", "bearer", "token"].iter().any(|known| known.eq_ignore_ascii_case(scheme));
    let is_last = span::is_line_end(&text[at + token.len()..]) && has_lower(token);
    let is_secret = (is_random(token) && (has_scheme || !is_header || is_mixed(token)))
        || (token.len() >= if is_known { 6 } else { 8 } && is_mixed(token))
        || (token.len() >= 24 && (is_known || !is_header) && !token.contains(['-', '_', '/']))
        || (is_known && (is_last || token.ends_with('=') || is_number(token)) && !is_ordinary(token));
    if !is_secret || is_placeholder(token) || is_expression(&text[at..]) || text[at + token.len()..].starts_with("...")
    {
        return None;
    }
    let whole = run(&text[at..], is_token).trim_end_matches(['.', ':']);
    Some(Finding::new(at..at + whole.len(), "token"))
}

/// Everything after the first name in a `Cookie` header; the first value alone in `Set-Cookie`.
pub fn cookies(text: &str, trigger: Range<usize>) -> Option<Finding> {
    let name = skip(text, trigger.end, is_blank);
    let equals = skip(text, name, |c| span::is_name(c) || matches!(c, '-' | '.'));
    (is_word_start(&text[..trigger.start]) && equals > name && text[equals..].starts_with('=')).then_some(())?;
    let is_response = span::ends_with_any_case(&text[..trigger.start], "set-");
    let is_value = |c: char| c.is_ascii_graphic() && !"\"'`\\;".contains(c);
    let start = equals + 1;
    let glance = run(head(&text[start..], 128), |c| is_value(c) || (!is_response && matches!(c, ';' | ' ')));
    let mut values =
        glance.split("; ").map(|pair| run(pair.split_once('=').map_or(pair, |(_, value)| value), is_value));
    (!is_placeholder(run(glance, is_value))
        && values.any(|value| value.len() >= 8 && (is_mixed(value) || is_random(value))))
    .then_some(())?;
    let mut end = start + run(&text[start..], is_value).len();
    while !is_response && end - start < MAX_COOKIES && text[end..].starts_with("; ") {
        let pair = run(&text[end + 2..], is_value);
        if !pair.contains('=') {
            break;
        }
        end += 2 + pair.len();
    }
    Some(Finding::new(start..end, "cookie"))
}
