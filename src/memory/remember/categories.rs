//! What `autoCapture.tier` and `autoCapture.categories` let through.

use crate::{
    config::{Capture, Categories, Tier},
    model::records::memory::Origin,
};
use jiff::civil::Date;
use language::{
    claim::{Claim, Kind},
    cues::is_first_person,
    passages::sentences,
    rules, statement,
};

/// The least confidence that the conservative tier keeps. Chosen by judgement.
const CONSERVATIVE_CONFIDENCE: f64 = 0.75;

fn has_email(text: &str) -> bool {
    let address = |word: &str| {
        let named = |name: &str| name.ends_with(char::is_alphanumeric) && name != "git" && !name.contains('/');
        word.split_once('@').is_some_and(|(name, host)| named(name) && host.trim_end_matches('.').contains('.'))
    };
    text.split_whitespace().any(address)
}

/// Whether `text`, which makes `claims`, is of a category that is off.
fn is_unwanted(wanted: &Categories, text: &str, claims: &[&Claim]) -> bool {
    let lower = text.to_lowercase();
    let makes = |kinds: &[Kind]| claims.iter().any(|claim| kinds.contains(&claim.kind));
    let personal = || {
        makes(&[Kind::Profile, Kind::Relationship])
            || has_email(text)
            || (statement::has_personal_topic(&lower) && (is_first_person(&lower) || !claims.is_empty()))
    };
    (!wanted.credentials && text.contains("[REDACTED:"))
        || (!wanted.preferences && makes(&[Kind::Preference, Kind::Opinion, Kind::Style]))
        || (!wanted.technical && (makes(&[Kind::Project]) || statement::is_technical(&lower)))
        || (!wanted.personal && personal())
}

/// A screened message without its sentences of categories that are off. Leaving out only their facts
/// would not do, as messages are recalled too.
pub fn wanted_part(wanted: &Categories, text: String, today: Date) -> String {
    if wanted.off().is_empty() {
        return text;
    }
    let (claims, mut kept, mut copied) = (rules::extract(&text, today).claims, String::new(), 0);
    for bytes in sentences(&text) {
        let within = |claim: &&Claim| claim.evidence.start < bytes.end && bytes.start < claim.evidence.end;
        if is_unwanted(wanted, &text[bytes.clone()], &Vec::from_iter(claims.iter().filter(within))) {
            kept.push_str(&text[copied.min(bytes.start)..bytes.start]);
            copied = text.len() - text[bytes.end..].trim_start().len();
        }
    }
    (kept + &text[copied..]).trim().to_owned()
}

/// Whether a claim becomes a fact.
pub fn wants(capture: &Capture, claim: &Claim, origin: Origin) -> bool {
    let passing = matches!(claim.kind, Kind::Event | Kind::Opinion | Kind::Todo);
    let firm = origin == Origin::User && claim.confidence >= CONSERVATIVE_CONFIDENCE && !passing;
    (firm || capture.tier != Tier::Conservative) && !is_unwanted(&capture.categories, &claim.statement, &[claim])
}
