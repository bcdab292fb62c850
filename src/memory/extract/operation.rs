//! One item of the language model's answer, read against what it was shown.

use super::{
    plan,
    reading::{Known, Reading},
    reply::{field, locate, number},
};
use crate::model::{
    records::{
        memory::Origin,
        message::Message,
        plan::{Plan, State},
    },
    row::word_enum,
    time,
};
use jiff::tz::TimeZone;
use language::{
    claim::{Claim, EMPLOYER, HOME, KEYS_CHARS, Kind, NAME, STATEMENT_CHARS, SUBJECT_CHARS, Stance},
    statement::says_the_same,
    text,
};
use screen::Screen;
use serde_json::Value;
use std::ops::Range;

word_enum! {
    Verb { Add = "add", Confirm = "confirm", Update = "update", Retract = "retract", Complete = "complete", Cancel = "cancel",
        Worked = "worked", Failed = "failed" }
}

impl Verb {
    fn names_a_memory(self) -> bool {
        !matches!(self, Self::Add | Self::Worked | Self::Failed)
    }

    /// Whether it says that a memory no longer holds, and that nothing takes its place.
    pub fn ends(self) -> bool {
        matches!(self, Self::Retract | Self::Complete | Self::Cancel)
    }
}

word_enum! {
    /// Why an item changes nothing, as status shows it.
    Rejection {
        Malformed = "malformed",
        NoEvidence = "evidence that nobody said",
        NotOwnWords = "evidence from pasted text or role play",
        NotShown = "a memory that it was not shown",
        AnothersMemory = "another person's memory",
        Unrelated = "a change that the message is not about",
        Ungrounded = "a statement that the message does not support",
        InventedName = "a name that nobody said",
        Unwanted = "left out by the capture settings",
    }
}

/// By judgement. The first is enough for the `conservative` tier, and the second is not.
const CONFIDENCE: f64 = 0.8;
const HEDGED_CONFIDENCE: f64 = 0.5;
/// By judgement, and in line with what the rules give.
const IMPORTANCE: f64 = 0.6;
const PROFILE_IMPORTANCE: f64 = 0.75;

pub struct Operation<'a> {
    pub verb: Verb,
    /// The person's message that it rests on.
    pub message: &'a Message,
    /// The memory that it names.
    pub target: Option<&'a Known>,
    pub claim: Claim,
    pub plan: Option<Plan>,
    pub origin: Origin,
}

/// The message that has the item's evidence, and where. The one that the item names is tried first.
fn cited<'a>(item: &Value, reading: &'a Reading) -> Option<(&'a Message, Range<usize>)> {
    let named = number(&item["message"]).and_then(|number| reading.messages.get(number.checked_sub(1)?));
    let quote = item["evidence"].as_str()?;
    named.into_iter().chain(&reading.messages).find_map(|message| Some((message, locate(&message.text, quote)?)))
}

impl<'a> Operation<'a> {
    pub fn read(item: &Value, reading: &'a Reading, screen: &Screen, zone: &TimeZone) -> Result<Self, Rejection> {
        let (text, day) = (|key: &str| field(item, key, screen), |key: &str| item[key].as_str()?.parse().ok());
        let word = |key: &str| text(key).map(|word| text::clip(&word.to_lowercase(), SUBJECT_CHARS));
        let verb = word("op").map_or(Some(Verb::Add), |word| Verb::from_word(&word));
        let verb = verb.filter(|_| item.is_object()).ok_or(Rejection::Malformed)?;
        let (message, evidence) = cited(item, reading).ok_or(Rejection::NoEvidence)?;
        let shown = || reading.memories.get(number(&item["memory"])?.checked_sub(1)?);
        let target = if !verb.names_a_memory() { None } else { Some(shown().ok_or(Rejection::NotShown)?) };
        let old = target.map(|known| &known.memory);

        let statement = match verb {
            Verb::Confirm => old.map(|old| old.text.to_string()),
            Verb::Failed => Some(String::new()),
            // A model may repeat what has ended, and not say that it has.
            _ if verb.ends() => text("statement")
                .filter(|new| old.is_none_or(|old| !says_the_same(&old.text, new)))
                .or(Some(text::one_line(&message.text[evidence.clone()]))),
            _ => text("statement"),
        };
        let statement = statement.filter(|text| text.chars().count() <= STATEMENT_CHARS).ok_or(Rejection::Malformed)?;
        let kind = match word("kind") {
            _ if matches!(verb, Verb::Complete | Verb::Cancel) => Some(Kind::Event),
            word => word.and_then(|word| Kind::from_word(&word)).or(old.map(|old| old.kind)),
        };
        let kind = kind.filter(|kind| !matches!(kind, Kind::Note | Kind::Pattern)).unwrap_or(Kind::Fact);
        let subject = word("subject").unwrap_or_else(|| kind.word().to_owned());
        // Only on these do the rules and the model agree, and a value on any other could retire an unrelated fact.
        let value = word("value").filter(|_| [NAME, HOME, EMPLOYER].contains(&subject.as_str()) && !verb.ends());
        let (hedged, until) = (item["unsure"] == true, day("until"));
        // An event with its date stays true once it is over.
        let until = until.filter(|_| kind != Kind::Event || day("date").is_none());
        let origin = if item["inferred"] == true { Origin::Assistant } else { Origin::User };
        let standing = item["profile"] == true && origin == Origin::User && !hedged && !verb.ends();
        let mut claim = Claim {
            kind,
            subject,
            statement,
            value: value.filter(|_| until.is_none()),
            stance: if hedged { Stance::Doubts } else { Stance::Sets },
            keys: text("keys").map(|keys| text::clip(&keys, KEYS_CHARS)).unwrap_or_default(),
            standing,
            confidence: if hedged { HEDGED_CONFIDENCE } else { CONFIDENCE },
            importance: if standing { PROFILE_IMPORTANCE } else { IMPORTANCE },
            event_date: day("date"),
            until,
            evidence,
        };
        let today = time::date(message.said_at, zone);
        let plan = match (verb, old) {
            (Verb::Complete, Some(old)) => plan::closing(&mut claim, old, State::Done, today),
            (Verb::Cancel, Some(old)) => plan::closing(&mut claim, old, State::Cancelled, today),
            (Verb::Add | Verb::Update, _) => plan::open(item, &mut claim, old, today, screen),
            _ => None,
        };
        Ok(Self { verb, message, target, claim, plan, origin })
    }

    /// Whether it is about something that the rules found in these very messages.
    pub fn is_on_draft(&self) -> bool {
        self.target.is_some_and(|known| known.is_draft)
    }
}
