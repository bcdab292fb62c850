//! The end of a session, as OpenClaw saves it among the daily notes at `/new`. It may be anybody's.

use super::{Entries, Entry, Input, Place, dates::Calendar, markdown, pattern, text::Text};
use crate::{
    Result,
    exchange::transcripts::identity,
    memory::remember::{Said, imported::Chat},
    model::{id, json, limits, ports::Millis, records::message::Role, scope::Mode},
};
use jiff::tz::TimeZone;
use regex::Regex;
use std::sync::LazyLock;

/// Why a session is not the owner's own talk, if it is not.
fn foreign(key: &str, owners: &[String]) -> Option<&'static str> {
    let place = identity::place(key, None);
    let rest = key.strip_prefix("agent:").and_then(|rest| rest.split_once(':')).map_or(key, |(_, rest)| rest);
    let parts: Vec<&str> = rest.split(':').take_while(|part| !["thread", "topic"].contains(part)).collect();
    let is_owners = match (parts.iter().position(|part| ["direct", "dm"].contains(part)), &parts[..]) {
        (_, [first, ..]) if *first == "dashboard" || identity::is_local(Some(first)) => true,
        (Some(marker), _) => identity::is_listed(owners, parts[0], &parts[marker + 1..].join(":")),
        // The main session, whatever it is called.
        (None, parts) => parts.len() == 1,
    };
    match place.mode {
        _ if place.group.is_some() => Some("from a group's session"),
        Mode::Person => (!is_owners).then_some("from the session of a guest, or of somebody not listed as the owner"),
        _ => Some("from an automatic or incognito session"),
    }
}

/// Each message starts a line. The host quotes its text as JSON, and once did not.
fn messages(body: &str, time: Millis) -> Vec<Said> {
    static TURN: LazyLock<Regex> = LazyLock::new(|| pattern(r"(?m)^(?:user|assistant): "));
    let said = |(n, (turn, text)): (usize, (regex::Match, &str))| Said {
        id: id::digest(&n.to_string(), text.trim()),
        role: if turn.as_str().starts_with("user") { Role::User } else { Role::Assistant },
        speaker: None,
        time: time + n as Millis,
        text: json::read(text).unwrap_or_else(|_| text.trim().to_owned()),
        from_tool: false,
        former_id: None,
    };
    TURN.find_iter(body).zip(TURN.split(body).skip(1)).enumerate().map(said).collect()
}

/// Gives nothing for a file that is no such excerpt.
pub fn read<'a>(input: &'a Input<'a>) -> Result<Option<Entries<'a>>> {
    static HEAD: LazyLock<Regex> = LazyLock::new(|| {
        pattern(concat!(
            r"\A\s*# *Session:(?<time>.*)\s+[-*] +\**Session Key[*:]+ *`?(?<key>[^\s`]+).*",
            r"(?:\s+[-*] +\**(?:Session ID|Source|Reason)[*:].*)*(?:\s+## Conversation Summary)?",
            r"(?:\s+> Transcript content was unavailable.*)?",
        ))
    });
    let mut text = Text::new(input);
    let first = text.chunk()?.unwrap_or_default();
    let Some(head) = HEAD.captures(&first) else { return Ok(None) };
    let entries = if let Some(why) = foreign(&head["key"], input.owners) {
        vec![Entry::PassedOver(why)]
    } else {
        let mut body = first[head[0].len()..].to_owned();
        while let Some(chunk) = text.chunk()? {
            body.push_str(&chunk);
            limits::RECORD.check(body.len())?;
        }
        let stamp = head["time"].trim();
        let zone = stamp.rsplit(' ').next().and_then(|name| TimeZone::get(name).ok());
        let time = Calendar::new(input).find(stamp)?.and_then(|found| found.at(zone.as_ref().unwrap_or(input.zone)));
        let time = time.filter(|&time| time <= input.now);
        let key = format!("openclaw:{}", id::digest(&head["key"], stamp));
        match messages(&body, time.unwrap_or(input.modified)) {
            none if none.is_empty() => markdown::within(input, &body, time)?,
            messages => vec![Entry::Chat(Chat { key, title: None, messages })],
        }
    };
    let entries = entries.into_iter().map(|entry| (Place::default(), entry)).collect();
    Ok(Some(Box::new(std::iter::once(Ok(entries)))))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_session_key_tells_whose_it_is() {
        for (key, reason) in [
            ("agent:main:main", None),
            ("agent:work:main:thread:17.5", None),
            ("agent:main:dashboard:7d", None),
            ("agent:main:telegram:direct:100", None),
            ("agent:main:telegram:default:direct:100:thread:4", None),
            ("agent:main:telegram:direct:101", Some("guest")),
            ("agent:main:discord:dm:100", Some("guest")),
            ("agent:main:direct:101", Some("guest")),
            ("agent:main:openai-user:kim", Some("guest")),
            ("agent:main:telegram:group:-100501:topic:7", Some("group")),
            ("agent:main:slack:channel:C1", Some("group")),
            ("agent:main:cron:7d", Some("automatic")),
        ] {
            let why = foreign(key, &["telegram:100".to_owned()]);
            assert_eq!(why.map(|why| reason.filter(|word| why.contains(word))), reason.map(Some), "{key}");
        }
    }
}
