//! A problem that comes again gets the advice that solved it, in the place of the complaint.

use super::{Hit, Query, hit::Told};
use crate::{
    Result,
    model::{
        id::Id,
        records::{item::Item, link::Attempt, memory::FIX, message::Message},
    },
    store::Db,
};
use language::{
    passages::sentences,
    reports,
    terms::terms,
    text::{clip, one_line},
};

/// How many of the best hits bring their fix, and the share of the best chance that they must have.
const LEADING: usize = 5;
const LEADING_SHARE: f64 = 0.5;
const SAME: f32 = 0.8;
const PROBLEM_CHARS: usize = 200;
const REPORT_CHARS: usize = 120;
const ADVICE_CHARS: usize = 900;
/// An entry is one line, and where a line of code ends matters.
const LINE_END: &str = " ↵ ";

/// The advice with its code as it was written. A long answer keeps its first sentence and its code.
fn advice(answer: &str) -> String {
    let (mut whole, mut code) = (String::new(), Vec::new());
    for (place, part) in answer.split("```").enumerate() {
        if place % 2 == 1 {
            code.push(format!("```{}```", Vec::from_iter(part.trim_end().lines()).join(LINE_END)));
            whole += &code[code.len() - 1];
        } else {
            code.extend(part.split('`').skip(1).step_by(2).map(|inline| format!("`{inline}`")));
            whole += part;
        }
    }
    let opening = sentences(answer).first().map_or("", |bytes| &answer[bytes.clone()]);
    let is_short = whole.chars().count() <= ADVICE_CHARS || code.is_empty();
    clip(&one_line(&if is_short { whole } else { format!("{opening} … {}", code.join(" … ")) }), ADVICE_CHARS)
}

/// The entry for an attempt that worked, if its messages are among `said`.
fn fix(attempt: &Attempt, said: &[Message], found_by: &Hit) -> Option<Hit> {
    let [problem, answer, report] =
        [attempt.problem, attempt.answer, attempt.report].map(|row| said.iter().find(|message| message.id == row));
    let (problem, answer, report) = (problem?, answer?, report?);
    let outcome = reports::find(&report.text).map_or(report.text.len(), |found| found.bytes.end);
    let text = format!(
        "Problem: {} Fix: {} Outcome: {}",
        clip(&one_line(&problem.text), PROBLEM_CHARS),
        advice(&answer.text),
        clip(&one_line(&report.text[..outcome]), REPORT_CHARS)
    );
    let (told, sources) = (
        Told { id: None, remark: "what worked".to_owned(), text },
        [answer, problem, report].map(|message| message.source.clone()),
    );
    let hit = Hit::told(Item::Message(answer.clone()), told, sources.to_vec(), "solved a problem that matches");
    Some(Hit { score: found_by.score, is_called_for: found_by.is_called_for, ..hit })
}

/// A report may go on to other news, and be recalled for that.
fn is_on_outcome(report: &str, query: &Query) -> bool {
    let asked = terms(query.text);
    reports::find(report).is_none_or(|found| terms(&report[found.bytes]).iter().any(|term| asked.contains(term)))
}

/// For each hit, the rows of the messages that stand for it in an attempt.
async fn messages_of(db: Db<'_>, hits: &[Hit]) -> Result<Vec<Vec<i64>>> {
    let mut all = Vec::new();
    for hit in hits {
        all.push(match &hit.item {
            Item::Message(message) => vec![message.id],
            Item::Memory(memory) if memory.category.as_deref() == Some(FIX) => db
                .sources(&[memory.scope], &[memory.id])
                .await?
                .into_values()
                .flatten()
                .map(|source| source.message)
                .collect(),
            Item::Memory(_) => Vec::new(),
        });
    }
    Ok(all)
}

/// Calls for the best of `hits` that is a solved problem, if the prompt says that it is back and has a word of it.
pub async fn favour(db: Db<'_>, hits: &mut [Hit]) -> Result<()> {
    let scopes = Vec::from_iter(hits.iter().map(|hit| hit.item.scope()));
    let rows = Vec::from_iter(hits.iter().take(LEADING).filter_map(|hit| hit.item.id().message()));
    let attempts = db.attempts(&scopes, &rows).await?;
    let is_solved =
        |hit: &Hit| attempts.iter().any(|attempt| attempt.worked && Id::Message(attempt.problem) == hit.item.id());
    if let Some(hit) = hits.iter_mut().find(|hit| is_solved(hit) && hit.fit.coverage > 0.0) {
        hit.call_for();
    }
    Ok(())
}

/// Puts the fix before the first of the best `hits` that has a part in it, and marks the advice that failed.
pub async fn complete(db: Db<'_>, hits: Vec<Hit>, query: &Query<'_>) -> Result<Vec<Hit>> {
    let scopes = Vec::from_iter(hits.iter().map(|hit| hit.item.scope()));
    let rows = messages_of(db, &hits).await?;
    let mut attempts = db.attempts(&scopes, &rows.concat()).await?;
    // A failed attempt leads to the one that worked, by way of their problem.
    let problems = Vec::from_iter(attempts.iter().filter(|attempt| !attempt.worked).map(|attempt| attempt.problem));
    attempts.extend(db.attempts(&scopes, &problems).await?);
    if attempts.is_empty() {
        return Ok(hits);
    }
    let parts = |attempt: &Attempt| [attempt.problem, attempt.answer, attempt.report];
    let said =
        db.messages(&scopes, &Vec::from_iter(attempts.iter().filter(|attempt| attempt.worked).flat_map(parts))).await?;
    let in_view = query.in_view(db, &scopes).await?;
    let best = hits.iter().map(|hit| hit.score).fold(0.0, f64::max);
    let (mut completed, mut told) = (Vec::new(), Vec::<&Attempt>::new());
    for (place, (mut hit, rows)) in hits.into_iter().zip(rows).enumerate() {
        let own = || attempts.iter().filter(|attempt| parts(attempt).iter().any(|row| rows.contains(row)));
        let solved = attempts.iter().rfind(|fix| fix.worked && own().any(|attempt| attempt.problem == fix.problem));
        let is_new =
            |fix: &&Attempt| !in_view.contains(&fix.answer) && told.iter().all(|other| other.answer != fix.answer);
        let solved =
            solved.filter(|fix| hit.item.id() != Id::Message(fix.report) || is_on_outcome(hit.item.text(), query));
        if let Some(solved) = solved.filter(is_new).filter(|_| place < LEADING && hit.score >= LEADING_SHARE * best) {
            completed.extend(fix(solved, &said, &hit));
            told.push(solved);
        }
        let id = hit.item.id();
        if own().any(|attempt| !attempt.worked && Id::Message(attempt.answer) == id) {
            hit.told = Some(Told { id: None, remark: "tried, and did not work".to_owned(), text: hit.quote() });
        }
        // The rest of a longer one may be about something else, unless the prompt is much the same text.
        let is_whole = hit.item.text().chars().count() <= PROBLEM_CHARS || hit.fit.coverage >= SAME;
        let is_told = |fix: &&Attempt| match id {
            Id::Message(row) => row == fix.answer || (row == fix.problem && is_whole),
            _ => solved.is_some_and(|solved| solved.answer == fix.answer),
        };
        if !told.iter().any(is_told) {
            completed.push(hit);
        }
    }
    Ok(completed)
}

#[cfg(test)]
mod tests {
    use super::advice;

    #[test]
    fn code_keeps_its_lines_and_outlasts_the_prose() {
        assert_eq!(
            advice("Run:\n```sh\ncd /srv\nmake clean\n```\nthen retry."),
            "Run: ```sh ↵ cd /srv ↵ make clean``` then retry."
        );
        let long = format!("The cache is stale. {} Run `make -B all`.", "It is a long story. ".repeat(60));
        assert_eq!(advice(&long), "The cache is stale. … `make -B all`");
    }
}
