//! Passwords that a command takes without naming them.

use crate::{
    finding::Finding,
    label::PASSWORD,
    span::{self, head, is_word_start, run},
};
use std::{mem::replace, ops::Range};

/// How far along the line a flag is looked for.
const REACH: usize = 200;

/// A command, and what comes directly before the password on its line.
const COMMANDS: [(&str, &[&str]); 22] = [
    ("mysql", &[" -p"]),
    ("mariadb", &[" -p"]),
    ("mongo", &[" -p "]),
    ("sshpass", &["sshpass -p ", "sshpass -p"]),
    ("login -", &[" -p "]),
    ("redis-cli", &[" -a "]),
    ("sqlcmd", &[" -P "]),
    ("zip -", &[" -P "]),
    ("7z ", &[" -p"]),
    ("ldapsearch", &[" -w "]),
    ("ldapmodify", &[" -w "]),
    ("sqlplus ", &["/"]),
    ("identified ", &[" BY ", " by "]),
    ("cqlsh ", &[" -p "]),
    ("mosquitto_", &[" -P "]),
    ("ipmitool ", &[" -P "]),
    ("openssl enc ", &[" -k "]),
    ("ssh-keygen ", &[" -N "]),
    ("xfreerdp", &[" /p:"]),
    ("smbclient ", &["%"]),
    ("curl ", &USER_FLAGS),
    ("-securestring ", &["String "]),
];
/// These take `user:password`.
const USER_FLAGS: [&str; 4] = [" -u ", " -u", " --user ", " --proxy-user "];

pub fn triggers() -> impl Iterator<Item = &'static str> {
    COMMANDS.iter().map(|(command, _)| *command)
}

pub fn find(text: &str, trigger: Range<usize>) -> Option<Finding> {
    let span::Entry { name: command, value: flags } = span::entry(&COMMANDS, &text[trigger.clone()])?;
    (is_word_start(&text[..trigger.start]) || command.starts_with(['-', 'z'])).then_some(())?;
    // One flag may be another command's, or have had its value taken in an earlier pass.
    flags.iter().find_map(|flag| after_flag(text, trigger.start, command, flag))
}

fn after_flag(text: &str, start: usize, command: &str, flag: &str) -> Option<Finding> {
    let window = head(&text[start..], REACH);
    let offset = window.find(flag)?;
    let between = window[..offset].replace("\\\n", "");
    (!between.contains(['\n', '|', ';']) && !between.contains("&&")).then_some(())?;
    let at = start + offset + flag.len();
    let is_sql = command.starts_with("identified");
    let mut value =
        if is_sql { span::quoted(text, at).filter(|_| text[at..].starts_with('\''))? } else { span::value(text, at) };
    if USER_FLAGS.contains(&flag) {
        value.start += text[value.clone()].find(':')? + 1;
    }
    if flag == "/" {
        // Only in `sqlplus user/password@service`.
        window[command.len()..offset].chars().all(span::is_name).then_some(())?;
        value.end = value.start + text[value.clone()].rfind('@').unwrap_or(value.len());
    }
    let word = &text[value.clone()];
    // `docker run --name mongo -p 27017:27017` publishes a port.
    let is_ports = word.contains(':') && run(word, |c| c.is_ascii_digit() || c == ':' || c == '.') == word;
    (PASSWORD.is_literal(word) && !is_ports && !word.starts_with('-'))
        .then(|| Finding::new(span::whole(text, value), PASSWORD.kind))
}

/// A command, and how many of its arguments come before the password. Flags do not count.
const PLACES: [(&str, usize); 10] = [
    ("htpasswd ", 2),
    ("net user ", 1),
    ("rabbitmqctl add_user ", 1),
    ("rabbitmqctl change_password ", 1),
    ("wpa_passphrase ", 1),
    ("vault login ", 0),
    ("masterauth ", 0),
    ("snmp-server community ", 0),
    ("enable secret ", 0),
    ("> auth ", 0),
];

pub fn placing() -> impl Iterator<Item = &'static str> {
    PLACES.iter().map(|(command, _)| *command)
}

/// As in `net user ann … /add`. With no flag to name it, the password has to look like one.
pub fn in_place(text: &str, trigger: Range<usize>) -> Option<Finding> {
    let place = span::entry(&PLACES, &text[trigger.clone()])?.value;
    let line = run(head(&text[trigger.end..], REACH), |c| c != '\n');
    let starts = line.split(' ').scan(trigger.end, |at, word| Some((replace(at, *at + word.len() + 1), word)));
    // A single digit is a kind of hash.
    let (at, _) = starts.filter(|(_, word)| word.len() > 1 && !word.starts_with('-')).nth(place)?;
    let value = span::value(text, at);
    let word = &text[value.clone()];
    (word.len() >= 6 && PASSWORD.is_evident(word) && !word.contains('='))
        .then(|| Finding::new(span::whole(text, value), PASSWORD.kind))
}

/// What shows that a command reads a password from its input.
const READERS: [&str; 4] = ["sudo -S", "chpasswd", "--password-stdin", "passwd --stdin"];

/// As in `echo … | sudo -S`.
pub fn piped(text: &str, trigger: Range<usize>) -> Option<Finding> {
    let at = trigger.end + if text[trigger.end..].starts_with("-n ") { 3 } else { 0 };
    let mut value = span::value(text, at);
    let pipe = span::skip(text, value.end, |c| matches!(c, ' ' | '"' | '\'' | '\\'));
    let next = run(head(text[pipe..].strip_prefix('|')?, REACH), |c| !"\n|;&".contains(c));
    if READERS.into_iter().find(|reader| next.contains(reader))? == "chpasswd" {
        value.start += text[value.clone()].find(':')? + 1;
    }
    PASSWORD.is_literal(&text[value.clone()]).then(|| Finding::new(value, PASSWORD.kind))
}
