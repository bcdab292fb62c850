//! `/forget` and `/memory-forget`. The command line shares their flags and their words.

use super::{brief, why::heading};
use crate::{
    Code, Engine, Error, Result,
    front::api::forget::{Counts, SHOWN, and_more, copies, mentions_left, originals_left, parts, would_erase},
    memory::curate::{Candidate, Consent, Outcome, THIS, Wish},
    model::scope::Access,
};
use clap::Args;
use jiff::tz::TimeZone;
use language::text;

#[derive(Args, Default)]
pub struct Flags {
    /// All that was said of this person or topic
    #[arg(long, num_args = 1.., value_name = "WORDS")]
    about: Vec<String>,
    /// All of this conversation, or of the one with this name or with this message's id
    #[arg(long, num_args = 0..=1, default_missing_value = THIS, value_name = "NAME")]
    conversation: Option<String>,
    /// All from these days, such as `yesterday`, `March 2026` or `2026-03-02 to 2026-03-08`
    #[arg(long, num_args = 1.., value_name = "DAYS")]
    period: Vec<String>,
    /// Erase what a preview has shown
    #[arg(long)]
    pub yes: bool,
    /// Only show what would go
    #[arg(long)]
    pub dry_run: bool,
}

impl Flags {
    /// `typed` is ids or, unless it is `ids_only`, words. `wish` has the rest.
    pub async fn run(
        &self,
        engine: &Engine,
        accesses: &[Access],
        typed: &str,
        ids_only: bool,
        wish: Wish<'_>,
    ) -> Result<Outcome> {
        let joined = |words: &[String]| Some(words.join(" ").trim().to_owned()).filter(|text| !text.is_empty());
        let (about, period) = (joined(&self.about), joined(&self.period));
        let wish = Wish {
            about: about.as_deref(),
            conversation: self.conversation.as_deref(),
            period: period.as_deref(),
            consent: wish.consent.given(self.yes, self.dry_run),
            ..wish
        };
        let outcome = match typed.trim() {
            "" if wish.is_empty() => Err(Error::input("give an id, some words, --about, --conversation or --period")),
            ids if ids_only => {
                engine.curate().forget(accesses, &Wish { ids: ids.split_whitespace().collect(), ..wish }).await
            }
            typed => engine.curate().forget_typed(accesses, typed, wish).await,
        };
        let none = |message: &str| Err(Error::new(Code::NotFound, format!("{message}. Nothing was erased.")));
        match outcome? {
            Outcome::Unclear(candidates) if candidates.all.is_empty() => none("no memory has that id or those words"),
            Outcome::Found(report) if report.is_empty() => none("nothing matches"),
            outcome => Ok(outcome),
        }
    }
}

/// `command` is what the person types to forget.
pub fn lines(outcome: &Outcome, command: &str, zone: &TimeZone) -> Vec<String> {
    let mut lines = Vec::new();
    match outcome {
        Outcome::Unclear(candidates) => {
            let line = |Candidate { id, hit }: &Candidate| {
                format!(
                    "• {}: {}",
                    heading(&hit.item, zone).replacen(&hit.item.id().to_string(), id, 1),
                    brief(&hit.quote())
                )
            };
            lines.push(format!(
                "Nothing was erased. Which one? Send {command} <id>, or for all {command} --about <words>"
            ));
            lines.extend(
                candidates.all.iter().take(SHOWN).map(line).chain(and_more(candidates.all.len(), candidates.has_more)),
            );
        }
        Outcome::Found(report) if !report.is_erased => {
            let parts = parts(report);
            lines.push(would_erase(report, zone));
            lines.extend(
                parts
                    .iter()
                    .take(SHOWN)
                    .map(|part| format!("• {}: {}", heading(&part.item, zone), brief(&part.text()))),
            );
            lines.extend(and_more(parts.len(), false));
            lines.push("To erase all that for good, send the same again with --yes".to_owned());
        }
        Outcome::Found(report) if report.named.is_empty() => {
            lines.push(format!("Forgot {}.", Counts::of(report).in_words()))
        }
        Outcome::Found(report) => {
            lines.extend(report.named.iter().take(SHOWN).map(|(id, words)| format!("Forgot {id}: {}", brief(words))));
            lines.extend(and_more(report.named.len(), false));
            let copies = copies(report);
            lines.extend((copies > 0).then(|| format!("{} went with it.", text::count(copies, "copy", "copies"))));
            lines.extend(originals_left(report));
            lines.extend(mentions_left(report).map(|left| format!("{left} To see them: {command} --about <words>")));
        }
    }
    lines
}

pub async fn forget(
    engine: &Engine,
    access: &Access,
    chat: Option<&str>,
    typed: &[String],
    flags: &Flags,
    ids_only: bool,
) -> Result<Vec<String>> {
    let wish = Wish { chat, consent: Consent::One, ..Wish::default() };
    let outcome = flags.run(engine, std::slice::from_ref(access), &typed.join(" "), ids_only, wish).await?;
    Ok(lines(&outcome, "/forget", &engine.settings().zone))
}
