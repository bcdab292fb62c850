//! Finding what a stored note corrects. The assistant's word does not displace the user's, unless it is worded as a
//! correction or the user has just said the same.

use super::Facts;
use crate::{
    Result,
    model::{
        records::memory::{Memory, Mention, Status},
        time,
    },
    store::{Db, postings::Shelf},
};
use language::{
    claim::{Kind, Stance},
    classes, rules,
    statement::{is_correction, is_correction_word, is_negated, says_the_same},
    terms::{Term, terms, tokens},
};

/// How many of a note's terms are looked up, and how many of the newest memories with each.
const LOOKED_UP: usize = 24;
const POSTINGS: usize = 50;

fn gist(text: &str) -> Vec<Term> {
    let said = tokens(text).into_iter().filter(|token| !is_correction_word(&token.word));
    said.map(|token| token.term).filter(|term| !classes::USER.contains(*term)).collect()
}

/// The share of `old` that the correction `new` repeats, if that is enough for them to be on one matter.
fn overlap(old: &Memory, new: &str) -> Option<f32> {
    let (before, after) = (gist(&old.text), gist(new));
    let shared = before.iter().filter(|term| after.contains(term)).count();
    // One more liking or limit takes no other away, so the old one must be named in full.
    let adds_up = matches!(old.kind, Kind::Preference | Kind::Constraint) && old.value.is_none();
    let changed = before.len() - shared;
    let fits = if adds_up { changed == 0 } else { changed <= 1 || (changed == 2 && shared >= 3) };
    // A statement starts with whom or what it is about.
    let same_subject = before.iter().take(2).any(|term| Some(term) == after.first());
    (shared >= 2 && fits && (same_subject || changed == 0) && !says_the_same(&old.text, new))
        .then(|| shared as f32 / before.len() as f32)
}

/// Whether `prompt` has the words in which `new` differs from `old`.
fn is_backed(prompt: &str, old: &Memory, new: &Memory) -> bool {
    let (said, before) = (terms(prompt), terms(&old.text));
    let mut news = gist(&new.text);
    news.retain(|term| !before.contains(term) && !classes::VALUE_FRAMING.contains(*term));
    let denies = is_negated(&new.text) != is_negated(&old.text) && is_negated(prompt) == is_negated(&new.text);
    if news.is_empty() {
        denies && before.iter().any(|term| said.contains(term))
    } else {
        news.iter().all(|term| said.contains(term))
    }
}

impl Facts {
    /// The current memories that give the subject of `note` another value.
    async fn rivals(&self, db: Db<'_>, note: &Memory) -> Result<Vec<Memory>> {
        let read = || {
            // A label such as "Correction:" is no part of the statement.
            let label =
                note.text.split_once([':', ',']).filter(|(label, _)| gist(label).len() <= 1 && is_correction(label));
            let statement = label.map_or(&*note.text, |(_, statement)| statement.trim());
            let claim = rules::read_note(statement, time::date(note.last_seen, &self.settings.zone))?;
            Some((claim.subject, claim.value?)).filter(|_| claim.stance != Stance::Ends)
        };
        let Some((subject, value)) = note.value.clone().map(|value| (note.subject.clone(), value)).or_else(read) else {
            return Ok(Vec::new());
        };
        let mut rivals = db.unsuperseded_on(note.scope, &note.about, &subject).await?;
        rivals.retain(|other| other.status == Status::Active && other.id != note.id);
        rivals.retain(|other| other.value.as_ref() != Some(&value) || note.status == Status::Pending);
        Ok(rivals)
    }

    /// The current memory whose words `note` repeats with one thing changed.
    async fn most_alike(db: Db<'_>, note: &Memory) -> Result<Option<Memory>> {
        let (scopes, own) = ([note.scope], Vec::from_iter(gist(&note.text).into_iter().take(LOOKED_UP)));
        let passages = db.postings_of_each(note.scope, Shelf::Memories, &own, POSTINGS).await?.concat();
        let rows =
            Vec::from_iter(db.passages(&scopes, &passages).await?.iter().filter_map(|found| found.item.memory()));
        let mut others = db.memories(&scopes, &rows).await?;
        others.retain(|other| other.id != note.id && other.status == Status::Active && other.is_replaceable());
        others.retain(|other| other.about == note.about && (other.project.is_none() || other.project == note.project));
        let scored = others.into_iter().filter_map(|other| Some((overlap(&other, &note.text)?, other)));
        Ok(scored.max_by(|a, b| a.0.total_cmp(&b.0).then(a.1.id.cmp(&b.1.id))).map(|(_, other)| other))
    }

    /// Has a note that was just stored replace what it corrects. `prompt` is what the person said in this turn.
    /// Gives the note as it then stands, and what it replaced.
    pub async fn take_as_correction(
        &self,
        db: Db<'_>,
        mut note: Memory,
        prompt: &str,
    ) -> Result<(Memory, Vec<Memory>)> {
        let (worded, asked) = (is_correction(&note.text), is_correction(prompt));
        let current = matches!(note.status, Status::Active | Status::Pending);
        if !current || !note.is_replaceable() || note.expires_at.is_some() || (!worded && prompt.is_empty()) {
            return Ok((note, Vec::new()));
        }
        let mut corrected = self.rivals(db, &note).await?;
        if corrected.is_empty() && (worded || asked) {
            corrected.extend(Self::most_alike(db, &note).await?);
        }
        corrected.retain(|old| worded || is_backed(prompt, old, &note));
        for old in &corrected {
            // It is the last word, even if the old one is dated later than our clock.
            note.mention(Mention::at(note.last_seen.max(old.last_seen + 1)));
            note.origin = note.origin.max(old.origin);
            note = self.replace(db, old.clone(), note, Stance::Sets).await?;
        }
        Ok((note, corrected))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::records::samples;

    #[test]
    fn a_correction_repeats_what_it_corrects_with_one_thing_changed() {
        for (kind, old, new, corrects) in [
            (Kind::Fact, "The gate code is 21", "Correction: the gate code is 12", true),
            (Kind::Fact, "The bill has not been paid", "The bill has now been paid", true),
            (Kind::Fact, "Ines keeps bees", "Ines no longer keeps bees", true),
            (Kind::Fact, "Choir practice is on Monday at 7", "Choir practice moved to Friday at 7", true),
            (Kind::Fact, "The parish choir meets at 7:30", "Update: choir moved from 7:30, meets at 8", true),
            (Kind::Fact, "Ines keeps bees", "Tomas now keeps bees", false),
            (Kind::Fact, "The gate code is 21", "The gate is now blue", false),
            (Kind::Constraint, "Ines is allergic to wasps", "Ines is now allergic to latex", false),
            (Kind::Constraint, "Ines is allergic to wasps", "Ines is allergic to bees, not wasps", true),
        ] {
            assert_eq!(
                overlap(&Memory { kind, ..samples::memory(1, old, 0) }, new).is_some(),
                corrects,
                "{old} | {new}"
            );
        }
    }
}
