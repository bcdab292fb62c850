//! Where a person lives and works.

use super::{
    employers::{employer, joined, left},
    lexicon::*,
    passing::unless_part_time,
    phrase::{self, Phrase},
    speech::{Rule, Speech},
    titles::title,
    tools,
};
use crate::{
    claim::{EntityKind, Kind},
    drafting::{draft::Draft, findings::Who, topic::Topic},
    matching::{
        pattern::{Captures, Table},
        words::{Word, join},
    },
    mention::Tense,
};
use std::ops::Range;

pub static RULES: Table<Rule> = Table::new(
    named,
    &[
        ("live|reside|be_living|be_based|be_located|settled|be_settled *", home),
        (
            "lived|have_lived *",
            |said, found| if said.perfect { home(said, found) } else { former(said, found, "home") },
        ),
        ("worked|was_working at|for *", |said, found| {
            if said.perfect && fits!(found[0], ".. since|for ..") {
                employer(said, found)
            } else {
                former(said, found, "employer")
            }
        }),
        ("moved|relocated|transferred|switched|changed *", moved),
        ("work|be_working|be_employed full-time|part-time|remotely? at|for|by *", employer),
        ("work|be_working|be_employed|got_promoted|was_promoted|be_promoted|became as|to? *", title),
        ("joined|started_at|started_with|got_hired_at|got_hired_by|was_hired_by *", joined),
        ("started|began work|working at|for *", joined),
        ("got|started|took|taken|accepted|landed|have a|my|her|his new? job|position|role at|with *", joined),
        ("got|started|took|taken|accepted|landed|have a|my|her|his new? job|position|role as *", title),
        ("left|quit|resigned_from|quit_my_job_at|left_my_job_at|got_laid_off_from|was_laid_off_from *", left),
        ("be at|with *", at_now),
        ("be interviewing|studying|interning|volunteering at|with|for *", |said, [rest, ..]| {
            let name = said.name(rest)?.words;
            let draft = Draft::new(
                Kind::Profile,
                join(&said.words[1..said.words.len() - rest.len() + name.len()]),
                "work job study",
            );
            Some(draft.linked(&join(&said.words[1..3]), said.written(name), EntityKind::Organization))
        }),
        ("be a|an|the *", title),
    ],
);

fn home(said: &Speech, [rest, ..]: Captures) -> Option<Draft> {
    let after = (0..rest.len()).filter(|&at| rest[at].is("in") && !LINK.any(&rest[..at])).map(|at| &rest[at + 1..]);
    let after = after.map(|words| capture!(words, "downtown|central|rural|sunny *").map_or(words, |[rest, ..]| rest));
    match after.filter_map(|words| said.name(words)).next() {
        Some(Phrase { words: place, rest }) => {
            Some(unless_part_time(said.draft(Topic::Home, said.written(place)), said, rest))
        }
        None => fits!(rest, "alone|with|near|on|by|outside|abroad ..", "in a|an|the ..")
            .then(|| Draft::new(Kind::Profile, format!("living {}", phrase::gist(rest)), "live home house"))
            .map(|draft| Draft { standing: rest[0].is("with") && HOUSEHOLD.any(rest), ..draft })
            .filter(|_| !fits!(rest, ".. world|moment|past|fear|it|that|this ..")),
    }
}

fn former(said: &Speech, [rest, ..]: Captures, what: &str) -> Option<Draft> {
    let name = said.name(capture!(rest, "in *").map_or(rest, |[rest, ..]| rest))?.words;
    let subject = format!("former {what} {}", join(name));
    (!said.negated).then(|| Draft::new(Kind::Profile, subject, "before previous past").dated(Tense::Past))
}

fn moved(said: &Speech, [rest, ..]: Captures) -> Option<Draft> {
    let to = rest.iter().position(|word| word.is("to"))?;
    let (how, target) = (&rest[..to], &rest[to + 1..]);
    let [how, ..] = capture!(
        how,
        "=back|over|up|down|away|house|home|jobs|job|companies|employers|teams|here|out? from ..",
        "=back|over|up|down|away|house|home|jobs|job|companies|employers|out?"
    )?;
    let dwelling = capture!(target, "a|an|my|our .. house|flat|apartment|place|home|city|town in|called *");
    let Phrase { words: place, rest: after } = said.name(dwelling.map_or(target, |[place, ..]| place))?;
    let lower = join(place);
    let job = fits!(how, "jobs|job|companies|employers")
        || is_firm(place)
        || (fits!(after, "as a|an|their ..") && !said.message.is_place(&lower));
    let house = dwelling.is_some() || fits!(how, "house|home") || said.words[0].is("relocated");
    let topic = match () {
        () if job => Topic::Employer,
        () if said.negated || fits!(&said.words, "switched|changed ..") || tools::category(&lower).is_some() => {
            return None;
        }
        () if house || fits!(after, "with my ..") => Topic::Home,
        () if said.who == Who::We && !said.message.is_place(&lower) => return None,
        () => Topic::Move,
    };
    let mut draft = said.draft(topic, said.written(place)).dated(Tense::Past);
    // A move of long ago says nothing of where the person is now.
    let years = after
        .iter()
        .chain(said.clause.front)
        .filter_map(phrase::number)
        .any(|year| (1900..said.message.today.year() as u32 - 1).contains(&year));
    if years
        || fits!(said.clause.front, ".. years ago")
        || fits!(after, ".. years ago ..", "when|as_a_child|as_a_kid|for_a_year|for_a_while ..")
    {
        draft = draft.unchanging(false);
    }
    draft.omit = origin(said, &rest[..to]).or_else(|| origin(said, after));
    Some(draft)
}

fn is_firm(name: &[Word]) -> bool {
    fits!(name, "* inc|ltd|llc|corp|gmbh|plc|labs|group|systems|software|technologies|bank|partners|consulting")
}

/// The bytes of "from Paris".
fn origin(said: &Speech, words: &[Word]) -> Option<Range<usize>> {
    let at = words.iter().position(|word| word.is("from"))?;
    let source = said.name(&words[at + 1..]).map_or(phrase::head(&words[at + 1..]).words, |name| name.words);
    Some(words[at].bytes.start..source.last()?.bytes.end)
}

fn at_now(said: &Speech, [rest, ..]: Captures) -> Option<Draft> {
    let Phrase { words: name, rest: after } = said.name(rest)?;
    let visited = fits!(
        name,
        ".. airport|station|hotel|park|starbucks|mcdonalds|costco|walmart|ikea|heathrow|gatwick|jfk|lax|terminal|gate|mall|cafe"
    );
    let passing =
        fits!(said.clause.words, ".. right_now|at_the_moment ..") || said.words[1].is("with") || rest[0].is("the");
    let settled = said.perfect && fits!(after, "since ..", "for .. years|months ..");
    let now = fits!(after, "now|these_days|nowadays ,? as|since|@PAST|started|joined ..");
    let now = now || fits!(after, "these_days|nowadays , ..");
    if !(said.changed || settled || now)
        || visited
        || passing
        || said.message.is_place(&join(name))
        || !(after.is_empty() || settled || now || fits!(after, "as .."))
    {
        return None;
    }
    let is_job = said.negated || !said.is_speaker() || is_firm(name) || fits!(after, "now? as a|an ..");
    let draft = said.draft(if is_job { Topic::Employer } else { Topic::Move }, said.written(name));
    Some(Draft { keys: "work employer job company".into(), tense: None, ..draft })
}
