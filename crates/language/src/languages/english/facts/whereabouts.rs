//! Where a person lives and works.

use super::{
    lexicon::*,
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
        words::{self, Word, join},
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

/// Something true of only part of the time is no one's single home or employer.
fn is_part_time(rest: &[Word]) -> bool {
    fits!(rest, ".. during|on|in|every the? @PERIOD ..", ".. sometimes|half|temporarily|until|side|or ..", "and ..")
        && !fits!(rest, ".. shifts")
        || fits!(rest, "for the|a @PERIOD")
}

/// Whether the clause holds for a day or an occasion: "tonight", "on Saturday", "for the wedding".
pub fn is_passing(said: &Speech, rest: &[Word]) -> bool {
    let dated = |words: &[Word]| {
        let opens = |word: &Word| word.is_mark() || LINK.has(word) || word.is("from") || word.is("starting");
        let words = &words[..words.iter().position(opens).unwrap_or(words.len())];
        let occasion = fits!(words, ".. at|for|in|on .. @OCCASION") && !words.last().is_some_and(|word| word.capital);
        let time = fits!(
            words,
            ".. today|tonight|tomorrow ..",
            ".. this|next @PERIOD|afternoon ..",
            ".. on|for @PERIOD ..",
            ".. for the|a|one @PERIOD",
            "@PERIOD night|evening|morning?",
        );
        occasion || (time && !fits!(words, ".. this|next year ..", ".. on night|day|weekend shifts", "after .."))
    };
    // With "started" or "got promoted", a date says when it began.
    fits!(&said.words, "be|work|live ..") && !said.perfect && (dated(rest) || dated(said.clause.front))
}

pub fn unless_part_time(mut draft: Draft, said: &Speech, rest: &[Word]) -> Draft {
    if is_part_time(rest)
        || is_passing(said, rest)
        || fits!(&said.clause.words[..said.clause.words.len().min(3)], ".. also|sometimes ..")
    {
        (draft.value, draft.subject) = (None, format!("other {}", draft.subject));
    }
    draft
}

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

pub fn employer(said: &Speech, [rest, ..]: Captures) -> Option<Draft> {
    let rest = capture!(rest, "a|an .. called|named *").map_or(rest, |[name, ..]| name);
    match said.name(rest) {
        Some(Phrase { words: name, rest: after }) => {
            Some(unless_part_time(said.draft(Topic::Employer, said.written(name)), said, after))
        }
        None => (fits!(rest, "a|an|the|home|myself ..") && !fits!(rest, ".. while|bit|moment|hour|hours|@TIME"))
            .then(|| Draft::new(Kind::Profile, "workplace", "work employer job company")),
    }
}

fn joined(said: &Speech, [rest, ..]: Captures) -> Option<Draft> {
    let Phrase { words: name, rest: after } = said.name(rest)?;
    let club = fits!(
        name,
        ".. club|gym|society|group|team|call|meeting|church|choir|discord|twitter|instagram|facebook|reddit|tiktok|zoom|slack"
    );
    let bare = after.is_empty() || fits!(after, "as|in|on|this|,|@NOW|@TIME ..", ".. ago");
    let draft = said.draft(Topic::Employer, said.written(name)).dated(Tense::Past);
    (!club && bare && !said.negated).then_some(draft)
}

fn left(said: &Speech, [rest, ..]: Captures) -> Option<Draft> {
    let Phrase { words: name, rest: after } =
        said.name(rest).filter(|name| !fits!(name.words, "@FIRST_NAME|smoking|drinking|coffee|sugar"))?;
    if said.negated || !(after.is_empty() || fits!(after, "for|to_join|in|on|this|@TIME ..", ".. ago")) {
        return None;
    }
    if said.message.is_place(&join(name)) {
        // Leaving a city is as often the start of a trip.
        return fits!(after, "for good").then(|| said.draft(Topic::Home, said.written(name)).ended());
    }
    let next = capture!(after, "for|to_join *").and_then(|[rest, ..]| said.name(rest));
    let draft = match next {
        Some(Phrase { words: next, .. }) => {
            Draft { omit: Some(words::bytes(name)), ..said.draft(Topic::Employer, said.written(next)) }
        }
        None => said.draft(Topic::Employer, said.written(name)).ended(),
    };
    Some(draft.dated(Tense::Past))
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
