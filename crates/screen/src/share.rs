//! The password with which Windows maps a share: `net use Z: \\host\share … /user:ann`.

use crate::{
    finding::Finding,
    guess::{could_be_password, looks_like_password},
    label::PASSWORD,
    span::{self, head, is_blank, is_word_start, run, skip, starts_with_any_case},
};
use std::ops::Range;

pub const TRIGGERS: [&str; 2] = ["net use ", "net.exe use "];
/// A drive, a share, the password and its switches.
const MOST_ARGUMENTS: usize = 8;
const LONGEST_ARGUMENT: usize = 160;

/// The length of the argument that `rest` starts with. Any part of it may be in quotes.
fn argument_len(rest: &str) -> usize {
    let (window, mut in_quotes) = (run(head(rest, LONGEST_ARGUMENT), |c| c != '\n' && c != '\r'), false);
    let end = window.char_indices().find(|&(at, c)| {
        in_quotes ^= c == '"' && (in_quotes || window[at + 1..].contains('"'));
        !in_quotes && (is_blank(c) || c == '`')
    });
    end.map_or(window.len(), |(at, _)| at)
}

fn is_share(argument: &str) -> bool {
    let path = argument.strip_prefix("\\\"").unwrap_or(argument).trim_start_matches(['"', '\'']);
    ["\\", "//", "http", "%", "$"].iter().any(|start| path.starts_with(start))
}

fn is_redirection(argument: &str) -> bool {
    argument.trim_start_matches(['1', '2']).starts_with('>')
}

/// The password is the argument after the share that is no switch.
pub fn find(text: &str, trigger: Range<usize>) -> Option<Finding> {
    is_word_start(&text[..trigger.start]).then_some(())?;
    let (mut at, mut has_share, mut has_user, mut found) = (trigger.end, false, false, None);
    for place in 0..MOST_ARGUMENTS {
        at = skip(text, at, is_blank);
        if ["^\n", "^\r\n", "`\n", "`\r\n"].iter().any(|goes_on| text[at..].starts_with(goes_on)) {
            at = skip(text, at + 1, char::is_whitespace);
        }
        let argument = &text[at..at + argument_len(&text[at..])];
        if argument.is_empty() || ["&", "&&", "|", "||"].contains(&argument) || is_redirection(argument) {
            break;
        } else if !has_share && is_share(argument) {
            has_share = true;
        } else if argument.starts_with('/') {
            has_user |= starts_with_any_case(argument, "/u");
            if argument.trim_end_matches(':').eq_ignore_ascii_case("/user") {
                // The name stands apart.
                at = skip(text, at + argument.len(), is_blank);
                at += argument_len(&text[at..]);
                continue;
            }
        } else if found.is_some() {
            break;
        } else if has_share {
            found = Some(at);
        } else if place > 0 && !argument.ends_with(':') {
            return None;
        }
        at += argument.len();
    }
    let at = found?;
    let value = span::value(text, at);
    let (word, next) = (&text[value.clone()], text[skip(text, value.end, is_blank)..].chars().next());
    // A sentence may go on after the command.
    let is_secret = if value.start > at || next == Some('/') {
        PASSWORD.is_literal(word)
    } else {
        let is_last = span::is_line_end(&text[value.end..]) || matches!(next, Some('`' | '&' | '>'));
        looks_like_password(word) || (is_last && (PASSWORD.is_evident(word) || has_user && could_be_password(word)))
    };
    is_secret.then(|| Finding::new(span::whole(text, value), PASSWORD.kind))
}
