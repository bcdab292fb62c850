//! Passwords that a command takes without naming them.

use super::finding::Finding;
use super::name::PASSWORD;
use super::span::{self, head, is_word_start, run};
use std::ops::Range;

/// How far along the line a flag is looked for.
const REACH: usize = 200;

/// A command, and what comes directly before the password on its line.
const COMMANDS: [(&str, &[&str]); 11] = [
    ("mysql", &[" -p"]),
    ("mariadb", &[" -p"]),
    ("mongo", &[" -p "]),
    ("sshpass", &["sshpass -p ", "sshpass -p"]),
    ("login -", &[" -p "]),
    ("redis-cli", &[" -a "]),
    ("sqlcmd", &[" -P "]),
    ("zip -", &[" -P "]),
    ("identified ", &[" BY ", " by "]),
    ("curl ", &USER_FLAGS),
    ("-securestring ", &["String "]),
];
/// These take `user:password`.
const USER_FLAGS: [&str; 3] = [" -u ", " --user ", " --proxy-user "];

pub fn triggers() -> impl Iterator<Item = &'static str> {
    COMMANDS.iter().map(|(command, _)| *command)
}

pub fn find(text: &str, trigger: Range<usize>) -> Option<Finding> {
    let (command, flags) = COMMANDS.iter().find(|(command, _)| command.eq_ignore_ascii_case(&text[trigger.clone()]))?;
    (is_word_start(&text[..trigger.start]) || command.starts_with(['-', 'z'])).then_some(())?;
    let window = head(&text[trigger.start..], REACH);
    let (flag, offset) = flags.iter().find_map(|flag| Some((flag, window.find(flag)?)))?;
    let between = window[..offset].replace("\\\n", "");
    (!between.contains(['\n', '|', ';']) && !between.contains("&&")).then_some(())?;
    let at = trigger.start + offset + flag.len();
    let is_sql = command.starts_with("identified");
    let mut value =
        if is_sql { span::quoted(text, at).filter(|_| text[at..].starts_with('\''))? } else { span::value(text, at) };
    if USER_FLAGS.contains(flag) {
        value.start += text[value.clone()].find(':')? + 1;
    }
    let word = &text[value.clone()];
    // `docker run --name mongo -p 27017:27017` publishes a port.
    let is_ports = word.contains(':') && run(word, |c| c.is_ascii_digit() || c == ':' || c == '.') == word;
    (PASSWORD.is_literal(word) && !is_ports && !word.starts_with('-'))
        .then(|| Finding::new(span::whole(text, value), PASSWORD.kind))
}
