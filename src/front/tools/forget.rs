//! Forgetting.

use super::{Arguments, Context, Reply, given};
use crate::{
    Error, Result,
    front::api::forget::{
        Counts, SHOWN, and_more, copies, mentions_left, originals_left, parts, report_json, would_erase,
    },
    memory::{
        curate::{Candidate, Candidates, Consent, Outcome, Report, Wish},
        recall::{Hit, block},
    },
};
use jiff::tz::TimeZone;
use language::{forgetting, text};
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::{Value, json};

/// Erase for good, when the user asks you to. Give an id, or a query with the words of the one fact or sentence.
/// If it answers with a preview, show that to the user, and `confirm` only once they agree.
#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Forget {
    /// An id from recalled memories. Add `query` to erase only that sentence of it.
    memory_id: Option<String>,
    query: Option<String>,
    /// Several ids.
    ids: Option<Vec<String>>,
    /// A person or topic: all that was said of it.
    about: Option<String>,
    /// "this", or the id of a message in it.
    conversation: Option<String>,
    /// Such as "yesterday" or "March 2026".
    period: Option<String>,
    confirm: Option<bool>,
    /// The library has it, so a caller may well pass it here. It is not worth its tokens in every prompt.
    #[schemars(skip)]
    dry_run: Option<bool>,
}

/// How much of one item a preview quotes, in bytes.
const QUOTED: usize = 300;

/// The words are left out, or the transcript would get them once more.
fn erased(report: &Report) -> Reply {
    let (id, copies) = (report.named.first().map(|(id, _)| *id), copies(report));
    let what = match &report.named[..] {
        [(id, _)] if copies == 0 => id.to_string(),
        [(id, _)] => format!("{id} and {}", text::count(copies, "copy", "copies")),
        _ => Counts::of(report).in_words(),
    };
    let left = mentions_left(report).map(|left| format!(" {left} `about` finds them.")).unwrap_or_default();
    let original = originals_left(report).map(|left| format!(" {left}")).unwrap_or_default();
    let text =
        format!("Forgot {what}.{original}{left} The chat's own transcript is kept by OpenClaw and is unchanged.");
    Reply::new(text, json!({ "action": "deleted", "id": id, "copies": copies, "count": Counts::of(report).count }))
}

fn preview(report: &Report, zone: &TimeZone) -> Reply {
    let (parts, mut details) = (parts(report), report_json(report, SHOWN));
    details["action"] = "preview".into();
    if report.is_empty() {
        return Reply::new("Nothing matches. Nothing was erased.", details);
    }
    let line = |item| {
        let mut hit = Hit::opening(item, "would be erased");
        hit.shorten(QUOTED);
        block::entry(&hit, zone)
    };
    let lines = parts.iter().take(SHOWN).map(|part| line(part.shown())).chain(and_more(parts.len(), false));
    let ask = "Show this to the user. If they agree, call again with the same arguments and `confirm: true`.";
    Reply::new([would_erase(report, zone), block::wrap(lines), ask.to_owned()].join("\n"), details)
}

fn unclear(Candidates { all, has_more }: &Candidates, zone: &TimeZone) -> Reply {
    let shown = &all[..all.len().min(SHOWN)];
    let line = |Candidate { id, hit }: &Candidate| block::entry(hit, zone).replacen(&hit.item.id().to_string(), id, 1);
    let text = match shown {
        [] => "No memory matches. Nothing was erased.".to_owned(),
        _ => format!(
            "Nothing was erased. Call again with the `memoryId` of the one to forget, or with `about` for all.\n{}",
            block::wrap(shown.iter().map(line).chain(and_more(all.len(), *has_more)))
        ),
    };
    let summary = |Candidate { id, hit }: &Candidate| json!({ "id": id, "content": hit.quote(), "score": hit.score, "origin": block::origin(&hit.item) });
    let candidates: Value = shown.iter().map(summary).collect();
    Reply::new(
        text,
        json!({ "action": "candidates", "count": shown.len(), "total": all.len(), "candidates": candidates }),
    )
}

impl Arguments for Forget {
    async fn run(self, context: &Context<'_>) -> Result<Reply> {
        let several = self.ids.iter().flatten().map(|id| id.trim()).filter(|id| !id.is_empty());
        let wish = Wish {
            ids: given(&self.memory_id).into_iter().chain(several).collect(),
            words: given(&self.query),
            about: given(&self.about),
            conversation: given(&self.conversation),
            period: given(&self.period),
            consent: Consent::One.given(self.confirm == Some(true), self.dry_run == Some(true)),
            chat: context.asker.chat,
            prompt_id: context.prompt_id,
        };
        if wish.is_empty() {
            return Err(Error::input("give `memoryId` or `query`, or else `ids`, `about`, `conversation` or `period`"));
        }
        context.refuse_if_ordered(|asker| !forgetting::asks_to_forget(asker.prompt))?;
        let zone = &context.engine.settings().zone;
        Ok(match context.engine.curate().forget(std::slice::from_ref(context.asker.access), &wish).await? {
            Outcome::Found(report) if report.is_erased => erased(&report),
            Outcome::Found(report) => preview(&report, zone),
            Outcome::Unclear(candidates) => unclear(&candidates, zone),
        })
    }
}
