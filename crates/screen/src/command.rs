//! Passwords that a command takes without naming them.

use crate::{
    finding::Finding,
    guess::looks_like_password,
    label::PASSWORD,
    span::{self, head, is_word_start, run},
};
use std::{mem::replace, ops::Range};

/// How far along the line a flag is looked for.
const REACH: usize = 200;

/// A command, and what comes directly before the password on its line.
const COMMANDS: [(&str, &[&str]); 25] = [
    ("mysql", &[" -p"]),
    ("mariadb", &[" -p"]),
    ("mongo", &[" -p "]),
    ("sshpass", &[" -p ", " -p"]),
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
    ("psexec", &[" -p "]),
    ("schtasks ", &[" /rp ", " /RP "]),
    ("cmdkey ", &[" /pass:"]),
    ("smbclient ", &["%"]),
    ("curl ", &USER_FLAGS),
    ("-securestring ", &["String "]),
];
/// These take `user:password`.
const USER_FLAGS: [&str; 4] = [" -u ", " -u", " --user ", " --proxy-user "];

pub fn triggers() -> impl Iterator<Item = &'static str> {
    COMMANDS.iter().map(|(command, _)| *command)
}

pub fn find(text: &str, trigger: Range<usize>) -> Vec<Finding> {
    let Some(span::Entry { name: command, value: flags }) = span::entry(&COMMANDS, &text[trigger.clone()]) else {
        return Vec::new();
    };
    let starts_word = is_word_start(&text[..trigger.start]) || command.starts_with(['-', 'z']);
    flags.iter().filter(|_| starts_word).flat_map(|flag| after_each(text, trigger.start, command, flag)).collect()
}

/// Whether the flag that `between` leads to still belongs to the command.
fn is_same_command(between: &str, command: &str) -> bool {
    let between = between.replace("\\\n", "");
    // Its first word that is no flag starts the command that it runs.
    let runs_another =
        command == "sshpass" && between.split(' ').skip(1).any(|word| word.starts_with(char::is_alphabetic));
    !between.contains(['\n', '|', ';']) && !between.contains("&&") && !runs_another
}

/// The password after each time that `flag` is given.
fn after_each(text: &str, start: usize, command: &str, flag: &str) -> Vec<Finding> {
    let (mut found, mut from, mut limit) = (Vec::new(), start, start + REACH);
    // After a flag without a password, the next may be another command's.
    let mut takes_words = true;
    while let Some(offset) = head(&text[from..], limit.saturating_sub(from)).find(flag)
        && is_same_command(&text[from..from + offset], command)
    {
        let (is_first, at) = (from == start, from + offset + flag.len());
        let value = after_flag(text, start..at, command, flag).unwrap_or(at..at);
        let word = &text[value.clone()];
        // `docker run --name mongo -p 27017:27017` publishes a port.
        let ports = word.trim_end_matches("/tcp").trim_end_matches("/udp");
        let is_ports = run(ports, |c| c.is_ascii_digit() || ":.-".contains(c)) == ports
            && (ports.contains(':') || (!is_first && ports.len() <= 5));
        let is_given = !word.is_empty() && !is_ports && !word.starts_with('-');
        from = value.end;
        if is_given && PASSWORD.is_literal(word) && (takes_words || looks_like_password(word)) {
            let value = span::whole(text, value);
            (from, limit) = (value.end, value.end + REACH);
            found.push(Finding::new(value, PASSWORD.kind));
        }
        takes_words = is_given;
        if !flag.starts_with(" -") && !flag.starts_with(" /") {
            break;
        }
    }
    found
}

/// The value that follows `opening`, which reaches from the command to the end of its flag.
fn after_flag(text: &str, opening: Range<usize>, command: &str, flag: &str) -> Option<Range<usize>> {
    let (at, is_sql) = (opening.end, command.starts_with("identified"));
    let mut value =
        if is_sql { span::quoted(text, at).filter(|_| text[at..].starts_with('\''))? } else { span::value(text, at) };
    if USER_FLAGS.contains(&flag) {
        value.start += text[value.clone()].find(':')? + 1;
    }
    if flag == "/" {
        // Only in `sqlplus user/password@service`.
        text[opening.start + command.len()..at - 1].chars().all(span::is_name).then_some(())?;
        value.end = value.start + text[value.clone()].rfind('@').unwrap_or(value.len());
    }
    Some(value)
}

/// A command, and how many of its arguments come before the password. Flags do not count.
const PLACES: [(&str, usize); 8] = [
    ("htpasswd ", 2),
    ("net user ", 1),
    ("rabbitmqctl add_user ", 1),
    ("rabbitmqctl change_password ", 1),
    ("wpa_passphrase ", 1),
    ("vault login ", 0),
    ("masterauth ", 0),
    ("snmp-server community ", 0),
];

pub fn placing() -> impl Iterator<Item = &'static str> {
    PLACES.iter().map(|(command, _)| *command)
}

/// As in `net user ann … /add`. With no flag to name it, the password has to look like one.
pub fn in_place(text: &str, trigger: Range<usize>) -> Option<Finding> {
    let place = span::entry(&PLACES, &text[trigger.clone()])?.value;
    let line = run(head(&text[trigger.end..], REACH), |c| c != '\n');
    let starts = line.split(' ').scan(trigger.end, |at, word| Some((replace(at, *at + word.len() + 1), word)));
    let (at, _) = starts.filter(|(_, word)| !word.is_empty() && !word.starts_with('-')).nth(place)?;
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
