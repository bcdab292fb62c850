//! A sentence is cut into clauses, and each is read by the first rule that makes sense of it.

use super::{
    belongings,
    clauses::{self, Clause},
    corrections,
    lexicon::*,
    orders,
    person::relative,
    phrase::gist,
    plans,
    predicates::{drafts, without_former},
    speech::{self, Speech, Subject},
    spells, things,
};
use crate::{
    claim::Kind,
    drafting::{
        confidence,
        draft::{Draft, Link},
        findings::{Findings, Referent, Who},
    },
    matching::{
        pattern::among,
        words::{self, REDACTED, Word},
    },
};
use std::ops::Range;

const MOST_WORDS: usize = 80;

pub fn read(sentence: &[Word], out: &mut Findings) {
    let mut last_subject = None;
    let mut lasting = false;
    for clause in clauses::clauses(sentence) {
        if clause.words.is_empty() || clause.words.len() > MOST_WORDS {
            continue;
        }
        // "Always be brief and use metric" goes on ordering.
        let opening = if clause.lasting { "From now on, " } else { "Always " };
        let clause = Clause { lasting: clause.lasting || (lasting && clause.elided), ..clause };
        if let Some([role, ..]) = capture!(clause.front, "as|being *").filter(|_| fits!(clause.words, "i ..")) {
            introduce(role, out);
        }
        lasting = fits!(clause.words, "always ..");
        let thing = std::mem::replace(&mut out.last_thing, corrections::thing(clause.words));
        if thing.is_some_and(|thing| corrections::read(&clause, &thing, out)) {
            continue;
        }
        if !read_about_person(clause, &mut last_subject, out)
            && let Some(draft) = impersonal(&clause, out)
        {
            let draft = if clause.hedge.is_some() { draft.hedged() } else { draft };
            if let Some(Link { label: role, entity }) = draft.link.as_ref().filter(|_| draft.kind == Kind::Relationship)
            {
                let who = Who::Other { role: Some(role.replace('_', " ")), name: Some(entity.name.clone()) };
                out.last_person = Some(Referent { who, written: entity.name.clone() });
            }
            let lead = if clause.lasting && draft.standing { opening } else { "" };
            out.add(without_former(draft, clause.words), lead, extent(&clause, out.text));
        }
    }
}

/// A subject that a clause leaves out, or gives as a pronoun.
struct Carried {
    referent: Referent,
    is_pronoun: bool,
}

fn carried_subject(clause: &Clause, last_subject: &Option<Referent>, message: &Findings) -> Option<Carried> {
    let words = clause.words;
    let unsaid = |referent| Some(Carried { referent, is_pronoun: false });
    let pronoun = |referent| Some(Carried { referent, is_pronoun: true });
    let speaker = |written: &str| unsaid(Referent { who: Who::Me, written: written.into() });
    let implied = message.note
        && last_subject.is_none()
        && fits!(words, "prefers|likes|loves|hates|dislikes|lives|works|enjoys|has|is|uses|speaks ..");
    match () {
        () if clause.elided => unsaid(last_subject.clone()?),
        () if fits!(words, "just|recently|finally moved|started|joined|adopted ..", "started at ..") => speaker("I"),
        () if implied => speaker(""),
        () if fits!(words, "he|she ..") && words[0].bytes != words.get(1).unwrap_or(&words[0]).bytes => {
            pronoun(message.last_person.clone()?)
        }
        // "She's" is replaced whole, so its verb has to be written out.
        () if fits!(words, "he|she is ..") => {
            let Referent { who, written } = message.last_person.clone()?;
            pronoun(Referent { who, written: written + " is" })
        }
        () => None,
    }
}

/// False if the clause gave nothing.
fn read_about_person(clause: Clause, last_subject: &mut Option<Referent>, out: &mut Findings) -> bool {
    let words = clause.words;
    let mut evidence = extent(&clause, out.text);
    let (subject, lead) = match carried_subject(&clause, last_subject, out) {
        Some(Carried { referent: Referent { who, written }, is_pronoun }) => {
            if is_pronoun {
                let next = words.iter().find(|word| word.bytes.start >= words[0].bytes.end);
                evidence.start = next.map_or(evidence.end, |word| word.bytes.start);
            }
            *last_subject = Some(Referent { who: who.clone(), written: written.trim_end_matches(" is").into() });
            (Subject { who, length: usize::from(is_pronoun) }, written + " ")
        }
        None => {
            *last_subject = None;
            let Some(subject) = speech::subject(words, out).filter(|_| !clause.elided) else { return false };
            let written = &out.text[words::bytes(&words[..subject.length])];
            let written = if subject.who == Who::Me && words[0].is("i") {
                "I"
            } else {
                written
                    .split(['\'', '’'])
                    .next()
                    .filter(|_| subject.length == 1)
                    .unwrap_or(speech::without_ending(written))
            };
            *last_subject = Some(Referent { who: subject.who.clone(), written: written.into() });
            if matches!(subject.who, Who::Other { .. }) {
                out.last_person.clone_from(last_subject);
            }
            (subject, String::new())
        }
    };
    let Some(said) = speech::parse(out, clause, subject.who, &words[subject.length..]) else { return false };
    let drafts = match spells::read(&clause, out) {
        Some(spell) => vec![spell],
        None => drafts(&said),
    };
    let relative = household_member(&said, words).filter(|_| lead.is_empty());
    let before = out.found.claims.len();
    for mut draft in drafts {
        match draft.predicate.take().zip(last_subject.as_ref()) {
            Some((predicate, subject)) => {
                let statement = format!("{} {predicate}", subject.written);
                out.add(Draft { omit: Some(evidence.clone()), ..draft }, &statement, evidence.clone());
            }
            None => out.add(draft, &lead, evidence.clone()),
        }
    }
    if let Some((draft, statement, bytes)) = relative {
        out.add(Draft { omit: Some(bytes.clone()), ..draft }, &statement, bytes);
    }
    out.found.claims.len() > before
}

/// "My daughter Mia is six" also says who she is. With the claim come its statement and its bytes.
fn household_member(said: &Speech, words: &[Word]) -> Option<(Draft, String, Range<usize>)> {
    let Who::Other { role: Some(role), name: Some(name) } = &said.who else { return None };
    let [owner, kin, rest, _] = capture!(words, "=my|our =@HOUSEHOLD ,? *")?;
    let statement = format!("{} {} is {name}", said.written(owner), said.written(kin));
    let is_name = (rest[0].capital || FIRST_NAME.has(&rest[0])) && !said.hedged;
    is_name.then(|| (relative(role, name), statement, owner[0].bytes.start..rest[0].bytes.end))
}

/// The bytes of a clause, with the closing marks that belong to its last word.
fn extent(clause: &Clause, text: &str) -> Range<usize> {
    let words = words::bytes(clause.words);
    let start = clause.front.first().map_or(words.start, |word| word.bytes.start);
    let start = clause.hedge.filter(|_| !clause.elided).map_or(start, |hedge| hedge.min(start));
    // A blood group ends in a minus.
    let minus = clause.words.last().is_some_and(|word| word.text.len() <= 2) && !text[words.end..].starts_with("--");
    let sign = text[words.end..].starts_with(['%', '°', '/']) || (minus && text[words.end..].starts_with('-'));
    start..words.end + text[words.end..].chars().next().filter(|_| sign).map_or(0, char::len_utf8)
}

fn impersonal(clause: &Clause, message: &Findings) -> Option<Draft> {
    let words = clause.words;
    let decided = message.found.claims.last().is_some_and(|claim| claim.kind == Kind::Decision);
    let next = capture!(words, "next ,|: *", "the? next step is to *")
        .filter(|_| decided || words.len() > 4 && !words[1].is_mark());
    let order = orders::read(clause, message);
    let order = match spells::end(words, message) {
        Some((_, until)) => order.map(|draft| Draft { value: None, until: Some(until), ..draft }),
        None => order,
    };
    order
        .or_else(|| orders::convention(words))
        .or_else(|| spells::read(clause, message))
        .or_else(|| belongings::lost(words))
        .or_else(|| things::read(words, message, clause.asked))
        .or_else(|| next.and_then(|[task, ..]| plans::todo(task)))
        .or_else(|| proposal(clause, message))
        .or_else(|| remembered(words).filter(|_| clause.asked && !is_advice(words, message.text)))
}

/// "Let's go with Postgres".
fn proposal(clause: &Clause, message: &Findings) -> Option<Draft> {
    let [rest, ..] = capture!(clause.words, "let_us|decision_: *")?;
    let said = speech::parse(message, *clause, Who::We, rest).filter(|said| !said.negated)?;
    let chosen = fits!(rest, "go_with|use|stick_with|switch ..");
    plans::decision(&said, &said.words).filter(|draft| !clause.words[0].is("let") || (chosen && draft.value.is_some()))
}

/// Whatever the speaker asks to have remembered, if it says anything.
pub fn remembered(words: &[Word]) -> Option<Draft> {
    let masked = fits!(words, ".. is|are|: \"? [redacted] \"?") || words.iter().all(|word| word.is(REDACTED));
    let whole = words.len() >= 3 && !fits!(words, "it|this|that|they|he|she|these|those ..") && !masked;
    let subject = capture!(words, "* is|are ..").map_or(words, |[subject, ..]| subject);
    whole.then(|| Draft { confidence: confidence::EXPLICIT, ..Draft::new(Kind::Fact, gist(subject), "") })
}

/// "Remember, anything is possible" asks for nothing to be stored.
fn is_advice(words: &[Word], text: &str) -> bool {
    let particular =
        |word: &Word| word.capital || word.has_digit() || FIXTURE.has(word) || among(&word.text, "i my we our");
    let paused = text[..words::bytes(words).start].trim_end().ends_with([',', '-']);
    let maxim = fits!(words, ".. you|your|anything|everything|life ..", ".. is @ADVERB? important|key|essential");
    fits!(words, ".. do it|this") || ((paused || maxim) && !words.iter().any(particular))
}

/// "As a vegan, I…" says what the speaker is.
fn introduce(role: &[Word], out: &mut Findings) {
    let Some(first) = role.first().filter(|_| !fits!(role, ".. child|kid|teen|teenager ..")) else { return };
    let words = [&[Word { text: "am".into(), ..first.clone() }], role].concat();
    let said = speech::parse(out, Clause { words: role, ..Clause::default() }, Who::Me, &words);
    for draft in said.map(|said| drafts(&said)).unwrap_or_default() {
        // It may be one role of several, so it displaces no job.
        let bytes = words::bytes(role);
        match draft.predicate.clone() {
            Some(predicate) => out.add(Draft { omit: Some(bytes.clone()), ..draft }, &format!("I {predicate}"), bytes),
            None if draft.kind == Kind::Constraint => out.add(draft, "I am ", bytes),
            None => out.add(Draft { value: None, ..draft }, "I am ", bytes),
        }
    }
}
