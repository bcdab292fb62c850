//! Decisions, projects, things to do, and events.

use super::{
    lexicon::*,
    phrase::{self, Phrase},
    speech::{Rule, Speech},
    tools::{category, tool},
};
use crate::{
    claim::{Entity, EntityKind, Kind},
    drafting::{confidence, draft::Draft, findings::Who},
    matching::{
        pattern::{Captures, Table, among},
        words::{self, Word, join},
    },
    mention::Tense,
};

pub static RULES: Table<Rule> = Table::new(
    named,
    &[
        ("decided|agreed|opted|resolved to|on|that|for|against|not_to? *", decided),
        (
            "chose|chosen|picked|selected|settled_on|went_with|be_going_with|will_go_with|standardized_on|standardised_on *",
            decided,
        ),
        ("switched|migrated|moved|changed|be_switching|be_migrating|be_moving *", |said, _| {
            decision(said, &said.words).filter(|draft| draft.value.is_some())
        }),
        ("use|be_using|will_use|be_on *", |said, [rest, ..]| {
            let own = said.who == Who::Me && category(&rest[0].text) == Some("editor") && rest.len() == 1;
            let chosen = own || (said.who == Who::We && (category(&rest[0].text).is_some() || fits!(rest, "port ..")));
            decision(said, rest).filter(|draft| chosen && draft.value.is_some())
        }),
        (
            "be_working_on|work_on|be_building|be_developing|be_writing|be_launching|be_creating|maintain|run|founded *",
            project,
        ),
        (
            "be learning|studying|training|preparing|saving|renovating|planning|majoring|pursuing *",
            |said, [rest, ..]| {
                let draft = Draft::new(Kind::Project, phrase::gist(&said.words), "goal plan learning working on");
                let errand = fits!(&said.words, "be planning to|on ..")
                    && !fits!(rest, "to|on move|moving|retire|study|visit|travel|launch|apply|adopt|learn ..");
                if errand {
                    return upcoming(said, [rest; 4]);
                }
                let rest = capture!(rest, "to *").map_or(rest, |[rest, ..]| rest);
                (phrase::stands_alone(rest) && !TASK.any(rest) && said.is_speaker()).then(|| draft.dated(Tense::Future))
            },
        ),
        ("need_to|have_to|must|should|have_got_to|gotta|promised_to *", |said, [rest, ..]| {
            todo(rest)
                .filter(|_| is_dated(said, Tense::Future) || fits!(rest, "remember|renew|pay|cancel|call|book .."))
        }),
        (
            "have|have_got .. appointment|meeting|interview|exam|flight|deadline|wedding|party|trip|surgery|presentation|concert ..",
            upcoming,
        ),
        ("will|plan_to|be_going|be_off_to|start|leave|fly|graduate|move|see|meet *", upcoming),
        ("be *", |said, found| {
            let doing = found[0][0].text.ends_with("ing")
                && !fits!(
                    found[0],
                    "looking|trying|wondering|thinking|feeling|hoping|getting_a|getting_an|asking|using .."
                );
            upcoming(said, found).filter(|_| doing && !said.perfect)
        }),
        ("*", happened),
    ],
);

const DECIDED: &str = "decision decided chose choice agreed use";

fn decided(said: &Speech, [rest, ..]: Captures) -> Option<Draft> {
    let against = fits!(&said.words, ".. against|not ..") && !fits!(&said.words, ".. , not ..");
    let draft = decision(said, rest)?;
    // Taking up one of the assistant's suggestions, or going somewhere in company, settles nothing.
    let passing = fits!(&said.words, "will|went|picked|be ..") && draft.value.is_none()
        || fits!(rest, "my|some|him|her|up|out|a_friend|friends ..");
    if passing || (said.who == Who::Me && said.words[0].is("will") && !draft.subject.starts_with("project")) {
        return None;
    }
    Some(if against && draft.value.is_some() { draft.ended() } else { draft })
}

/// Splits a decision into the choice and the matter that it settles.
pub fn decision(said: &Speech, words: &[Word]) -> Option<Draft> {
    if !said.is_speaker() {
        return None;
    }
    let whole = words;
    let words = capture!(words, "* ,? because|since|instead_of|rather_than|over|not|after|so ..")
        .map_or(words, |[kept, ..]| kept);
    let none = &words[..0];
    let mut omit = None;
    let (choice, matter) = if let Some([verb, rest, choice, _]) = capture!(
        words,
        "be? =move|migrate|switch|port|change|set|moved|migrated|switched|changed|moving|migrating|switching * to *",
        "be? =move|migrate|switch|moved|migrated|switched|moving|migrating|switching =over? to *",
    ) {
        let from = rest.iter().position(|word| word.is("from")).unwrap_or(rest.len());
        omit = (from < rest.len()).then(|| words::bytes(&rest[from..]));
        if (verb[0].text.ends_with("ed") || verb[0].text.ends_with("ing"))
            && category(&choice[0].text).is_none()
            && !FIXTURE.any(&rest[..from])
        {
            return None;
        }
        let scoped = capture!(choice, "* for|as *").filter(|_| from == 0);
        scoped.map_or((choice, &rest[..from]), |[choice, matter, ..]| (choice, matter))
    } else {
        let rest = capture!(words, "we_will? use|go_with|adopt|keep|stick_with|using? *")?[0];
        capture!(rest, "* for|as *").map_or((rest, none), |[choice, matter, ..]| (choice, matter))
    };
    if !phrase::stands_alone(choice) || (!matter.is_empty() && !phrase::stands_alone(matter)) {
        return None;
    }
    if let Some([kept, from, ..]) = capture!(choice, "* from *") {
        omit = omit.or(Some(words::bytes(kept).end..words::bytes(from).end));
    }
    let choice =
        capture!(choice, "a|an|the? * from|last|this|yesterday|today|now|instead|going_forward ..", "a|an|the? *")?[0];
    let matter = phrase::gist(matter).replace("db", "database");
    let general = matter.is_empty() || among(&matter, "project app application product everything");
    let value = join(choice);
    let value = tool(&value).map_or(value, |tool| tool.name);
    let settled = match (category(&value), choice) {
        (Some(category), _)
            if said.who == Who::Me && matter.is_empty() && among(category, "editor shell os browser") =>
        {
            return Some(Draft { omit, ..Draft::new(Kind::Profile, category, "use").valued(value) });
        }
        // One person's habits with a language or a cloud are many-valued.
        (Some(_), _)
            if said.who == Who::Me && matter.is_empty() && !fits!(&said.words, "decided|chose|switched|will ..") =>
        {
            None
        }
        (Some(category), _) if general || matter == category => Some((format!("project {category}"), value)),
        (Some(category), _) => Some((format!("{} {category}", matter.trim_end_matches(category).trim_end()), value)),
        (None, [noun, number]) if number.has_digit() && !DO.has(noun) && !noun.has_digit() => {
            Some((format!("{} {}", if general { "" } else { &matter }, noun.text), number.text.clone()))
        }
        (None, _) if among(&matter, "database language frontend framework cloud queue") && choice.len() <= 2 => {
            Some((format!("project {matter}"), value))
        }
        (None, _)
            if !general
                && matter.split(' ').count() <= 3
                && choice.len() <= 3
                && !DO.has(&choice[0])
                && !CONDUCT.has(&choice[0]) =>
        {
            Some((matter, value))
        }
        _ => None,
    };
    let draft = match settled {
        Some((matter, value)) => {
            Draft::new(Kind::Decision, format!("{} decision", matter.trim()), DECIDED).valued(value)
        }
        None => Draft::new(Kind::Decision, phrase::gist(whole), DECIDED),
    };
    Some(Draft { omit, ..draft })
}

fn project(said: &Speech, [rest, ..]: Captures) -> Option<Draft> {
    let what = phrase::head(rest).words;
    let named =
        capture!(rest, ".. called|named *").map(|[name, ..]| name).or(Some(rest).filter(|rest| rest[0].capital));
    let name = named.and_then(|words| said.name(words)).map(|name| said.written(name.words));
    let lasting = fits!(
        what,
        ".. project|app|application|website|site|game|book|novel|thesis|dissertation|startup|business|company|podcast|blog|platform|library|plugin|tool|product|service|album|series|course|shop|bakery|studio|channel|bot|system|compiler|api|team ..",
    );
    if !said.is_speaker() || !phrase::stands_alone(rest) || !(lasting || (name.is_some() && !said.words[0].is("run"))) {
        return None;
    }
    let draft = Draft::new(
        Kind::Project,
        name.map_or_else(|| phrase::gist(rest), |name| format!("project {name}")),
        "project working on building",
    );
    Some(match name {
        Some(name) => draft.linked("works_on", name, EntityKind::Project),
        None => draft,
    })
}

pub fn todo(words: &[Word]) -> Option<Draft> {
    let draft = Draft::new(Kind::Todo, phrase::gist(words), "todo task reminder pending next");
    let object = words.get(1..).unwrap_or_default();
    let points_back = object.iter().take(3).any(|word| among(&word.text, "it that them these those"))
        || fits!(object, ".. you|your|yourself ..");
    (!object.is_empty()
        && !points_back
        && !fits!(words, "say|admit|know|ask_you|stay_positive|stay_strong|enjoy|believe|have_fun|take_care .."))
    .then(|| draft.dated(Tense::Future))
}

fn is_dated(said: &Speech, tense: Tense) -> bool {
    let timely = |words: &[Word]| {
        (TIME.any(words) || words.iter().any(Word::has_digit))
            && said.message.date(said.written(words), tense).is_some()
    };
    // "After the storm on Friday" dates the storm.
    timely(said.clause.words) || (timely(said.clause.front) && !fits!(said.clause.front, "after|since|before .."))
}

fn event(said: &Speech, tense: Tense) -> Option<Draft> {
    let at = said.words.iter().position(|word| !among(&word.text, "be will going to")).unwrap_or_default();
    let object: Vec<Word> = said.words[at + 1..].iter().filter(|word| !TIME.has(word)).cloned().collect();
    let near = phrase::head(capture!(&object, "@PREPOSITION *").map_or(&object, |[rest, ..]| rest)).words;
    let near = capture!(near, "* this").map_or(near, |[near, ..]| near);
    let points_back = near.iter().any(|word| POINTER.has(word) && !word.is("her") && !word.is("his"))
        || fits!(&object, "that ..", ".. it|them|you ..");
    let stranger = matches!(said.who, Who::Other { role: None, .. });
    if points_back || stranger || said.negated || TASK.any(near) || (object.is_empty() && !MILESTONE.any(&said.words)) {
        return None;
    }
    let mut draft = Draft::new(Kind::Event, phrase::gist(&said.words), "when happened date").dated(tense);
    for (at, _) in said.words.iter().enumerate().filter(|(_, word)| among(&word.text, "to in with at met visited saw"))
    {
        let Some(Phrase { words: name, .. }) =
            said.name(&said.words[at + 1..]).filter(|name| name.words[0].capital && !TIME.any(name.words))
        else {
            continue;
        };
        let kind = match () {
            () if said.message.is_place(&join(name)) => EntityKind::Place,
            () if among(&said.words[at].text, "with met") => EntityKind::Person,
            () => EntityKind::Other,
        };
        draft.mentions.push(Entity { name: said.written(name).into(), kind });
    }
    Some(Draft { confidence: confidence::LOOSE_MATCH, ..draft })
}

fn upcoming(said: &Speech, _: Captures) -> Option<Draft> {
    let passing = fits!(&said.words, ".. today|tonight|now ..") && !said.words[0].is("have");
    event(said, Tense::Future)
        .filter(|_| !passing && !fits!(&said.words, "will try|check|let|look ..") && is_dated(said, Tense::Future))
}

fn happened(said: &Speech, [words, ..]: Captures) -> Option<Draft> {
    let verb = &words[0];
    let musing =
        fits!(words, "was|were @ADVERB? wondering|thinking|hoping|looking|trying|feeling|so|tired|busy|sick ..");
    if !phrase::is_past(verb) || CHATTER.has(verb) || musing {
        return None;
    }
    let milestone = MILESTONE.any(&words[..words.len().min(2)]);
    let news = said.recent
        && fits!(words, "started|finished|completed|joined|got|visited|went|signed|opened|moved|came|returned ..");
    // "I booked the vet for Friday" was done before, for a day to come.
    let arranged =
        fits!(words, "booked|scheduled|rescheduled|arranged|moved|pushed|postponed .. for|to|until @TIME ..")
            && !fits!(words, ".. last|yesterday|ago ..");
    let tense = if arranged { Tense::Future } else { Tense::Past };
    event(said, tense).filter(|_| milestone || news || is_dated(said, tense))
}
