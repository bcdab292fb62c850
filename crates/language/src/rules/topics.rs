//! The claim that a value makes on each topic. Its subject is the same in every language.

use super::places;
use crate::{
    claim::{EMPLOYER, EntityKind, HOME, HOME_OR_EMPLOYER, Kind, NAME},
    drafting::{
        draft::Draft,
        topic::{Keys, Topic},
    },
    languages::fallback,
    mention::Tense,
    vocabulary::strip_phrase_end,
};

/// `said` is the name, place or thing as it was written. `keys` are added to the English ones.
pub fn draft(topic: Topic, said: &str, keys: &Keys) -> Draft {
    let lower = said.to_lowercase();
    let all_keys = format!("{} {}", fallback::KEYS.of(topic), keys.of(topic));
    let new = |kind, subject: &str| Draft::new(kind, subject, all_keys.trim_end());
    match topic {
        Topic::Name => new(Kind::Profile, NAME).valued(lower).standing(),
        Topic::Nickname => new(Kind::Instruction, "form of address").valued(lower).standing(),
        Topic::Home => new(Kind::Profile, HOME)
            .valued(places::canonical(&lower))
            .linked("lives_in", said, EntityKind::Place)
            .standing(),
        Topic::Employer => {
            let bare = strip_phrase_end(&lower, |language| language.facts.company_suffixes);
            let draft = new(Kind::Profile, EMPLOYER).valued(bare.unwrap_or(&lower));
            draft.linked("works_at", said, EntityKind::Organization).standing()
        }
        Topic::Move if places::is_known(&lower) => draft(Topic::Home, said, keys).dated(Tense::Past),
        Topic::Move => new(Kind::Profile, HOME_OR_EMPLOYER).valued(lower).dated(Tense::Past).standing(),
        Topic::Title => new(Kind::Profile, "job title").valued(lower).standing(),
        Topic::Age => new(Kind::Profile, "age").valued(lower),
        Topic::Likes => new(Kind::Preference, &taste_subject(lower)).valued("likes"),
        Topic::Dislikes => new(Kind::Preference, &taste_subject(lower)).valued("dislikes"),
        Topic::Allergy => {
            let subject = format!("{} allergy", lower.strip_suffix('s').unwrap_or(&lower));
            new(Kind::Constraint, &subject).valued("allergic").standing()
        }
        Topic::Diet => new(Kind::Constraint, &format!("{lower} diet")).valued("follows").standing(),
        Topic::ReplyLanguage => new(Kind::Instruction, "reply language").valued(lower).standing(),
    }
}

/// "I love home" must not take the subject of where the speaker lives.
fn taste_subject(thing: String) -> String {
    let last = thing.rsplit(' ').next().unwrap_or_default();
    let taken = [HOME, EMPLOYER, "diet", "allergy"].contains(&last) || fallback::is_subject_of_a_rule(last);
    if taken { format!("{thing} liking") } else { thing }
}
