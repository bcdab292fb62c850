//! `session.identityLinks`: the host's list of who is the same person on several channels.

use serde_json::Value;

/// A channel, and its id for a person or a group.
#[derive(PartialEq)]
pub struct Address {
    pub channel: String,
    pub id: String,
}

struct Person {
    name: String,
    /// Each is `channel:id`, or an id that counts on every channel.
    entries: Vec<String>,
}

#[derive(Default)]
pub struct Links(Vec<Person>);

fn address(entry: &str) -> Option<Address> {
    // An id may itself hold a colon, as in `@ines:example.org`.
    let is_channel = |name: &str| name.chars().all(|c| c.is_ascii_alphanumeric() || c == '-');
    let (channel, id) = entry.split_once(':').filter(|(channel, _)| is_channel(channel))?;
    Some(Address { channel: channel.to_lowercase(), id: id.to_owned() })
}

impl Links {
    pub fn read(links: &Value) -> Self {
        let person = |(name, entries): (&String, &Value)| {
            let entries = entries.as_array().into_iter().flatten().filter_map(Value::as_str);
            Person { name: name.trim().to_lowercase(), entries: entries.map(|entry| entry.trim().to_owned()).collect() }
        };
        Self(links.as_object().into_iter().flatten().map(person).filter(|person| !person.name.is_empty()).collect())
    }

    /// The entries of the person with this name.
    pub fn entries(&self, name: &str) -> &[String] {
        self.0.iter().find(|person| person.name == name).map_or(&[], |person| &person.entries)
    }

    /// Every address under which a sender may have a memory. The first is the same for all of a person's channels.
    pub fn addresses(&self, channel: &str, sender: &str) -> Vec<Address> {
        let own = Address { channel: channel.to_owned(), id: sender.to_owned() };
        let names = [sender.to_lowercase(), format!("{channel}:{sender}").to_lowercase()];
        let is_named = |person: &&Person| person.entries.iter().any(|entry| names.contains(&entry.to_lowercase()));
        let Some(person) = self.0.iter().find(is_named) else { return vec![own] };
        let by_name = Address { channel: "linked".to_owned(), id: person.name.clone() };
        let mut all = Vec::new();
        for address in person.entries.iter().filter_map(|entry| address(entry)).chain([by_name, own]) {
            if !all.contains(&address) {
                all.push(address);
            }
        }
        all
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_persons_channels_lead_to_one_address() {
        let links = Links::read(&serde_json::json!({
            "Ines": [" Telegram:42 ", "slack:U7", "+15550001"],
            "rui": ["@rui:example.org"],
            " ": ["telegram:9", "discord:9"],
        }));
        for (channel, sender, first) in [
            ("telegram", "42", "telegram:42"),
            ("slack", "u7", "telegram:42"),
            ("signal", "+15550001", "telegram:42"),
            ("discord", "42", "discord:42"),
            ("matrix", "@rui:example.org", "linked:rui"),
            ("discord", "9", "discord:9"),
        ] {
            let Address { channel, id } = links.addresses(channel, sender).remove(0);
            assert_eq!(format!("{channel}:{id}"), first);
        }
    }
}
