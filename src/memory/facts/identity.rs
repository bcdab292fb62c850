//! When two statements are the same fact, and what a fact takes from being said again.

use crate::model::{
    id,
    ports::Millis,
    records::memory::{Memory, Mention, Origin, Status},
    row::Json,
    scope::ScopeId,
    screened::Screened,
    time,
};
use jiff::tz::TimeZone;
use language::{
    claim::{Claim, HOME_OR_EMPLOYER, Kind},
    text,
};

/// How many mentions a memory keeps. Past that, the middle ones go.
const MENTIONS: usize = 64;

/// A statement as it is compared: without case, spacing or final punctuation.
pub fn normalised(statement: &str) -> String {
    text::one_line(statement).to_lowercase().replace('’', "'").trim_end_matches(['.', '!', '。', '！']).to_owned()
}

impl Memory {
    /// The memory that a claim, found in `said`, amounts to. `about` is the person who speaks, where a scope has several.
    pub fn of_claim(
        scope: ScopeId,
        said: &Screened,
        claim: Claim,
        origin: Origin,
        about: &str,
        mention: Mention,
        zone: &TimeZone,
    ) -> Self {
        Self {
            about: about.to_owned(),
            ambiguous: claim.subject == HOME_OR_EMPLOYER,
            subject: claim.subject,
            value: claim.value,
            stance: claim.stance,
            keys: claim.keys,
            standing: claim.standing,
            confidence: claim.confidence,
            importance: claim.importance,
            event_date: claim.event_date.map(|date| date.to_string()),
            expires_at: claim.until.and_then(|day| time::end_of(day, zone)),
            mentions: Json(vec![mention]),
            ..Self::new(scope, claim.kind, origin, said.reworded(claim.statement), mention.at)
        }
    }

    /// SHA-256 of the kind, subject and statement; it is unique within the scope. Where there is a
    /// value, that stands for the statement, so that another wording of it is the same fact.
    /// `apart` keeps memories with the same words from being taken for one.
    pub fn identify(&mut self, scope_key: &str, apart: &str) {
        // One may have several cats, and only the statement has their names.
        let is_one_of_several = |value: &&String| self.kind == Kind::Relationship && *value == "yes";
        let statement = self
            .value
            .as_ref()
            .filter(|value| !is_one_of_several(value))
            .map_or_else(|| normalised(&self.text), |value| format!("{} {value}", self.stance.word()));
        // "I saw the vet yesterday" is another event each time it is said.
        let day = self.event_date.as_deref().filter(|_| self.value.is_none()).unwrap_or_default();
        self.fingerprint =
            id::fingerprint(&[scope_key, self.kind.word(), &self.about, &self.subject, &statement, day, apart]);
    }

    pub fn mention(&mut self, mention: Mention) {
        let mentions = &mut self.mentions.0;
        if let Err(place) = mentions.binary_search(&mention) {
            mentions.insert(place, mention);
        }
        if mentions.len() > MENTIONS {
            mentions.remove(MENTIONS / 2);
        }
        (self.first_seen, self.last_seen) = (self.first_seen.min(mention.at), self.last_seen.max(mention.at));
    }

    /// Takes in the same fact said again. The wording is the best source's: of a value its latest, else its first. The
    /// language model's goes before that of the rules.
    pub(super) fn absorb(&mut self, again: Self) {
        let (own, new) = (&self.mentions.0, &again.mentions.0);
        let timely = if again.value.is_some() { new.last() > own.last() } else { new.first() < own.first() };
        let better = if again.refined == self.refined || again.stored || self.stored { timely } else { again.refined };
        if again.origin > self.origin || (again.origin == self.origin && better) {
            (self.text, self.keys, self.event_date) = (again.text, again.keys, again.event_date);
            (self.refined, self.plan) = (again.refined, again.plan.or(self.plan.take()));
        }
        if again.origin >= self.origin && again.last_seen >= self.last_seen {
            self.expires_at = again.expires_at.or(self.expires_at.filter(|&end| end > again.last_seen));
        }
        if again.origin >= self.origin && again.last_seen > self.last_seen && self.status != Status::Active {
            (self.status, self.retired_at) = (Status::Active, None);
        }
        // A value's mentions all count with its best origin, so those of a lesser one must not be among them.
        if again.origin > self.origin && again.value.is_some() {
            self.mentions.0.clear();
        }
        if again.origin >= self.origin || again.value.is_none() {
            again.mentions.0.into_iter().for_each(|mention| self.mention(mention));
        }
        (self.first_seen, self.last_seen) =
            (self.first_seen.min(again.first_seen), self.last_seen.max(again.last_seen));
        self.origin = self.origin.max(again.origin);
        self.confidence = self.confidence.max(again.confidence);
        self.importance = self.importance.max(again.importance);
        self.standing |= again.standing;
        self.pinned |= again.pinned;
        self.stored |= again.stored;
        self.tier = again.tier.or(self.tier);
        self.category = again.category.or(self.category.take());
        let labels = |json: &str| serde_json::from_str::<serde_json::Map<_, _>>(json).unwrap_or_default();
        self.metadata = labels(&again.metadata)
            .into_iter()
            .chain(labels(&self.metadata))
            .collect::<serde_json::Value>()
            .to_string();
    }

    /// Whether it was true at some time within `period`. Only a subject's value has such a time.
    pub fn held_during(&self, period: &std::ops::Range<Millis>) -> bool {
        self.validity.0.iter().any(|span| span.overlaps(period))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::records::samples;

    fn fingerprint(text: &str, value: Option<&str>, day: Option<&str>) -> String {
        let (value, event_date) = (value.map(str::to_owned), day.map(str::to_owned));
        let mut memory = Memory { value, event_date, ..samples::memory(1, text, 0) };
        memory.identify("main/owner", "");
        memory.fingerprint
    }

    #[test]
    fn wording_counts_only_where_there_is_no_value() {
        let (monday, tuesday) = (Some("2026-03-02"), Some("2026-03-03"));
        for (a, b, same) in [
            (fingerprint("I keep bees.", None, None), fingerprint("i  keep BEES", None, None), true),
            (fingerprint("I keep bees", None, None), fingerprint("I kept bees", None, None), false),
            (
                fingerprint("I live in Oslo", Some("oslo"), None),
                fingerprint("Oslo is home", Some("oslo"), monday),
                true,
            ),
            (fingerprint("I moved", Some("oslo"), None), fingerprint("I moved", Some("ghent"), None), false),
            (fingerprint("I saw the vet", None, monday), fingerprint("I saw the vet", None, tuesday), false),
        ] {
            assert_eq!(a == b, same);
        }
    }

    #[test]
    fn a_fact_said_again_keeps_the_best_wording() {
        let again = |origin, at| Memory { origin, ..samples::memory(2, "again", at) };
        for (value, again, expected) in [
            (None, again(Origin::Assistant, 20), "first"),
            (None, again(Origin::Assistant, 5), "again"),
            (None, again(Origin::User, 20), "again"),
            (Some("v".to_owned()), again(Origin::Assistant, 20), "again"),
            (Some("v".to_owned()), again(Origin::Assistant, 5), "first"),
            (Some("v".to_owned()), again(Origin::Tool, 20), "first"),
        ] {
            let name = format!("{value:?} {:?} {}", again.origin, again.last_seen);
            let mut known =
                Memory { value: value.clone(), origin: Origin::Assistant, ..samples::memory(1, "first", 10) };
            known.absorb(Memory { value, ..again });
            assert_eq!(&*known.text, expected, "{name}");
        }
    }

    #[test]
    fn of_many_mentions_the_first_and_the_last_stay() {
        let mut memory = samples::memory(1, "I keep bees", 0);
        for at in 1..=200 {
            memory.absorb(samples::memory(2, "I keep bees", at));
        }
        assert_eq!((memory.mentions.0.len(), memory.first_seen, memory.last_seen), (MENTIONS, 0, 200));
    }
}
