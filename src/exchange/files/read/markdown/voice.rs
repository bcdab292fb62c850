//! Whom a note in an agent's workspace is about. The agent writes these files, so "I" is seldom the user.

use crate::{
    exchange::files::{
        paths,
        read::{Input, pattern, text::Text},
    },
    model::time,
};
use jiff::civil::Date;
use language::{
    claim::{Claim, EMPLOYER, HOME, HOME_OR_EMPLOYER, Kind, NAME},
    notes::starts_with_owner,
    rules,
};
use regex::Regex;
use std::sync::LazyLock;

/// So many words are enough to give a name.
const NAMING: usize = 7;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum About {
    /// The user, or the world.
    User,
    Assistant,
    AssistantsName,
}

pub struct Voice {
    /// The first word of each name, in lower case, as IDENTITY.md and USER.md give it.
    agent: Option<String>,
    user: Option<String>,
    /// Whom the whole file is about, if its name says.
    file: Option<About>,
    today: Date,
    /// The section about itself in which the agent has given its name.
    signed: Option<String>,
}

fn words(text: &str) -> Vec<String> {
    language::text::lower_words(text).collect()
}

fn name_in(input: &Input, path: &str) -> Option<String> {
    static FIELD: LazyLock<Regex> =
        LazyLock::new(|| pattern(r"(?im)^[ \t*_-]*name[*_]*[:：][*_ \t]*(?:\n[ \t]+)?(?:the |dr\.? )?([\p{L}\p{N}]+)"));
    let text = Text::new(&input.beside(path)).chunk().ok()??;
    FIELD.captures(&text).map(|name| name[1].to_lowercase())
}

/// Whether the writer speaks of themselves, outside quotes and code.
fn is_first_person(text: &str) -> bool {
    static SELF: LazyLock<Regex> = LazyLock::new(|| {
        pattern(
            r#"(?s)"[^"]*"|“[^”]*”|`+[^`]*`+|\b(?i:phase|part|type|stage|level|war) I\b|(?:^|[\s(])(I(?:['’]\w+| \p{Ll})|[Mm]y |(?:me|myself)(?:$|[\s.,;!?)]))"#,
        )
    });
    SELF.captures_iter(text).any(|found| found.get(1).is_some())
}

/// Whether it takes a body or a life to say this. People add to these files too.
fn is_human(claim: &Claim, text: &str) -> bool {
    static IN_A_THING: LazyLock<Regex> = LazyLock::new(|| pattern(r"\b(?:in|on) (?:an? |th(?:e|is) \p{Ll})"));
    let is_placed = [HOME, EMPLOYER, HOME_OR_EMPLOYER].contains(&claim.subject.as_str()) && !IN_A_THING.is_match(text);
    is_placed || claim.kind == Kind::Relationship || claim.subject.ends_with("allergy") || claim.subject == "diet"
}

impl Voice {
    /// `None` outside a workspace.
    pub fn of(input: &Input) -> Option<Self> {
        let workspace = paths::workspace_of(input.files, input.path)?;
        let [agent, user] = ["IDENTITY.md", "USER.md"].map(|file| name_in(input, &format!("{workspace}{file}")));
        let file = match paths::name(input.path).to_lowercase().as_str() {
            "user.md" => Some(About::User),
            name => paths::OF_THE_AGENT.contains(&name).then_some(About::Assistant),
        };
        Some(Self { agent, user, file, today: time::date(input.now, input.zone), signed: None })
    }

    fn names_user(&self, words: &[String]) -> bool {
        words.iter().any(|word| ["user", "human", "owner"].contains(&word.as_str()) || Some(word) == self.user.as_ref())
    }

    fn heads_itself(&self, label: &str) -> bool {
        static ITSELF: LazyLock<Regex> = LazyLock::new(|| {
            pattern(
                r"^(?:about ?)?(?:me|myself|who i am|who am i|(?:(?:my|the|core|agent|assistant) )*(?:identity|persona|personality|self|assistant|agent))$",
            )
        });
        let mut rest = words(label);
        let all = rest.len();
        rest.retain(|word| Some(word) != self.agent.as_ref());
        let rest_is_empty = rest.is_empty() || rest == ["about"];
        (rest.len() < all && rest_is_empty) || ITSELF.is_match(&rest.join(" "))
    }

    /// Whether the agent's name follows words that introduce it.
    fn gives_own_name(&self, words: &[String]) -> bool {
        const BEFORE: [&str; 10] =
            ["name", "name is", "named", "named me", "call me", "calls me", "called me", "go by", "i am", "i m"];
        let introduces =
            |at: usize| (1..=at.min(2)).any(|count| BEFORE.contains(&words[at - count..at].join(" ").as_str()));
        words.iter().enumerate().any(|(at, word)| Some(word) == self.agent.as_ref() && introduces(at))
    }

    /// `labels` are the headings and outer bullets above `text`. `has_subject` says that they name something else.
    pub fn about(&mut self, labels: &[&str], has_subject: bool, text: &str) -> About {
        let own = words(text);
        let section = labels.iter().copied().find(|label| self.heads_itself(label));
        let of_itself = section.is_some() || self.file == Some(About::Assistant);
        let of_user = self.file == Some(About::User) || labels.iter().any(|label| self.names_user(&words(label)));
        if own.iter().find(|word| *word != "the").is_some_and(|first| first == "user") {
            return About::User;
        }
        let claim = rules::read_note(text, self.today);
        let is_field = own.first().is_some_and(|first| first == "name") && text.contains(':');
        let gives_name =
            (is_field && (of_itself || !has_subject)) || claim.as_ref().is_some_and(|claim| claim.subject == NAME);
        // With no word on the user's name, one that is not the agent's may be it.
        let may_be_users =
            self.user.is_none() && self.agent.as_ref().is_some_and(|agent| !own.contains(agent)) && !of_itself;
        let given = own.iter().position(|word| word == "name").map_or(&own[..], |at| &own[at..own.len().min(at + 3)]);
        let is_users = self.names_user(given) || of_user || may_be_users;
        let is_named = self.file != Some(About::User) && own.windows(2).any(|pair| pair == ["named", "me"]);
        if self.gives_own_name(&own) || is_named || (gives_name && !is_users) {
            self.signed = section.map(str::to_owned);
            // What says more is kept, unless a question about the user's name would find it.
            let says_more = own.len() > NAMING && !own.iter().any(|word| word.starts_with("name"));
            return if says_more { About::Assistant } else { About::AssistantsName };
        }
        let is_signed = self.file == Some(About::Assistant) || (section.is_some() && section == self.signed.as_deref());
        let is_human = !is_signed && !self.names_user(&own) && claim.is_some_and(|claim| is_human(&claim, text));
        match is_first_person(text) {
            _ if gives_name || is_human || (self.file == Some(About::User) && !of_itself) => About::User,
            // "Ada wants me to ask first" is about Ada.
            true if (of_user || self.names_user(&own[..own.len().min(1)])) && !starts_with_owner(text) => About::User,
            true => About::Assistant,
            false if of_itself && !self.names_user(&own) => About::Assistant,
            false => About::User,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::{About::*, *};

    fn voice(agent: Option<&str>, user: Option<&str>) -> Voice {
        let (agent, user) = (agent.map(str::to_owned), user.map(str::to_owned));
        Voice { agent, user, file: None, today: Date::constant(2026, 3, 14), signed: None }
    }

    #[test]
    fn the_agents_words_on_itself_are_not_the_users() {
        for (heading, text, about) in [
            ("", "My name is Wren.", AssistantsName),
            ("", "Ada named me Wren today", AssistantsName),
            ("", "I'm Wren, a helpful familiar", AssistantsName),
            ("Identity", "Name: Wren", AssistantsName),
            ("Identity", "Name: Ada Quill", User),
            ("", "My name is Ada", User),
            ("Who I am", "Dry humour, short answers", Assistant),
            ("About Wren", "Runs on a small box in the hall", Assistant),
            ("", "I prefer to check twice before deleting", Assistant),
            ("", "I live in a container", Assistant),
            ("", "Ada wants me to ask before sending mail", User),
            ("", "Ada calls me Wren when the build is broken", Assistant),
            ("", "I work for Ada", Assistant),
            ("", "I live in Lisbon.", User),
            ("About me", "I am allergic to walnuts", User),
            ("", "User wants me to reply in French", User),
            ("", "Ada said \"my knee hurts\"", User),
            ("", "Phase I starts in May", User),
            ("Dog", "Name: Biscuit", User),
        ] {
            let has_subject = heading == "Dog";
            assert_eq!(voice(Some("wren"), Some("ada")).about(&[heading], has_subject, text), about, "{text}");
        }
    }

    #[test]
    fn without_the_names_a_name_is_the_agents_and_so_is_the_rest_of_its_section() {
        let mut voice = voice(None, None);
        assert_eq!(voice.about(&["About my human"], false, "Name: Ada"), User);
        assert_eq!(voice.about(&["About me"], false, "My name is Wren and my human is Ada"), AssistantsName);
        assert_eq!(voice.about(&["About me"], false, "I live in Frankfurt"), Assistant);
    }
}
