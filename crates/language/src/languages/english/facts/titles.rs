//! What a person's job is called.

use super::{
    employers::employer,
    lexicon::*,
    passing::{is_passing, unless_part_time},
    phrase,
    speech::Speech,
};
use crate::{
    claim::Kind,
    drafting::{draft::Draft, findings::Who, topic::Topic},
    matching::{
        pattern::{Captures, among},
        words::{self, Word, join},
    },
};
use std::ops::Range;

pub fn title(said: &Speech, [rest, ..]: Captures) -> Option<Draft> {
    let worded = !said.words[0].is("be") || fits!(&said.words, "be working|employed|promoted ..");
    let famous = rest.len() + 2 == said.words.len()
        && said.words[1].is("the")
        && matches!(said.who, Who::Other { role: None, .. });
    if famous || worded && !fits!(&said.words, ".. as|to|became ..") {
        return None;
    }
    let rest = capture!(rest, "a|an|the *").map_or(rest, |[rest, ..]| rest);
    let ends = |word: &Word| TIME.has(word) || NOW.has(word) || among(&word.text, "working living this");
    let job = phrase::head(rest).words;
    let (job, after) = rest
        .split_at(job.iter().skip(1).position(|word| ends(word) && !word.is("night")).map_or(job.len(), |at| at + 1));
    let last = job.last().filter(|_| job.len() <= 5)?;
    if !worded && is_passing(said, after) {
        return None;
    }
    let figurative = fits!(
        job,
        "only|good|bad|terrible|great|better|safe|careful|nervous|aspiring|amateur|former|retired|home|hard ..",
        "volunteer|guest|on-call|duty|stand-in|backup|honorary|unofficial|family ..",
    );
    let employed = capture!(after, "at|for|with|of *").is_some_and(|[firm, ..]| said.name(firm).is_some());
    // "The driver" is a part in something, unless the clause says of what firm.
    let part =
        fits!(&said.words, "be the ..") && !(employed || said.changed || job[0].is("new") || last.text.len() <= 3);
    let agent = ["er", "or", "ist", "ant", "lead"].iter().any(|end| last.text.ends_with(end))
        && !among(&last.text, "member customer visitor volunteer user subscriber beginner senior junior applicant");
    let is_job = OCCUPATION.has(last)
        || (worded && fits!(&said.words, ".. as ..") && !phrase::is_state(last))
        || (agent && employed && after[0].is("at") && after[1].capital);
    if is_job && !figurative && !part {
        let after = if fits!(after, "and ..") { &[] } else { after };
        return Some(unless_part_time(said.draft(Topic::Title, &join(job)), said, after));
    }
    let draft = Draft::new(Kind::Profile, format!("being {}", join(job)), "about me who occupation");
    let vague = part || fits!(job, "kind|type|only|one|first|last|right|wrong ..");
    ((ROLE.has(last) || OCCUPATION.has(last)) && !vague).then_some(draft)
}

/// A second claim in a clause, and the bytes that make it.
pub struct Companion {
    pub draft: Draft,
    pub bytes: Range<usize>,
}

/// The employer in "I'm a nurse at Alder", and the title in "I work at Alder as a nurse". It is worded without the
/// first claim, which may change alone.
pub fn companion(said: &Speech, draft: &Draft) -> Option<Companion> {
    let (joint, mut other, predicate) = match draft.subject.as_str() {
        "job title" => {
            let [_, joint, rest, _] = capture!(&said.words, "* =at|for|with *")?;
            let name = said.name(rest).filter(|name| !joint[0].is("with") || name.words[0].capital)?;
            (joint, employer(said, [rest; 4])?, format!("at {}", said.written(name.words)))
        }
        "employer" if draft.omit.is_none() => {
            let [_, joint, article, rest] = capture!(&said.words, "* =as =a|an|the|their *")?;
            let job = phrase::head(rest).words;
            let job = &job[..job.iter().position(|word| TIME.has(word) || word.is("this")).unwrap_or(job.len())];
            let written = format!("as {} {}", article[0].text.replace("their", "the"), said.written(job));
            (joint, said.draft(Topic::Title, &join(job)), written)
        }
        _ => return None,
    };
    other.predicate = Some(format!("{} {predicate}", said.works()));
    let bytes = joint[0].bytes.start..words::bytes(said.clause.words).end;
    other.value.is_some().then_some(Companion { draft: other, bytes })
}
