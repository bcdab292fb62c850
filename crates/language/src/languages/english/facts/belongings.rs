//! What a person has, and no longer has: children, pets and things.

use super::{
    lexicon::*,
    person::relative,
    phrase::{self, Phrase},
    speech::{Rule, Speech, role},
};
use crate::{
    claim::Kind,
    drafting::{draft::Draft, findings::Who},
    matching::{
        pattern::{Captures, Table},
        words::{Word, join},
    },
    mention::Tense,
};

pub static RULES: Table<Rule> = Table::new(
    named,
    &[
        ("have|own|keep|drive|ride|adopted|got|bought *", |said, [rest, ..]| owns(said, rest, said.negated)),
        ("had_to? gave|given|give|put my|our|the * away|down|to_sleep ..", parted),
        (
            "had_to? sold|sell|rehomed|rehome|scrapped|gave_away|given_away|give_away|got_rid_of|have_rid_of|put_down \
             my|our|the *",
            parted,
        ),
        ("gave|given my|our * to *", |said, found| parted(said, found).filter(|_| !fits!(found[1], ".. for|until .."))),
        ("died|passed|was_put_down|was_put_to_sleep|was_rehomed|be_dead|be_with_us ..", pet_is_gone),
    ],
);

/// The one subject of having a thing, whatever its colour or its age.
fn having(what: &[Word]) -> String {
    let describes = |word: &&Word| DETERMINER.has(word) || STATE.has(word) || word.is("pet");
    let start = what.iter().take_while(describes).count().min(what.len().saturating_sub(1));
    let what = &what[start..];
    match what.last().filter(|last| PET.has(last)) {
        Some(pet) => format!("has {}", role(std::slice::from_ref(pet))),
        None => format!("has {}", join(what)),
    }
}

/// "My bike was stolen".
pub fn lost(words: &[Word]) -> Option<Draft> {
    let [what, ..] = capture!(words, "my|our * was|got|has_been|is stolen|sold|scrapped|written_off ..")?;
    fits!(what, ".. @BELONGING").then(|| Draft::new(Kind::Profile, having(what), "own have").valued("no"))
}

fn parted(said: &Speech, [rest, ..]: Captures) -> Option<Draft> {
    let is_pet = PET.any(phrase::head(rest).words);
    let sure = !said.negated && (is_pet || !fits!(&said.words, "had_to? put .."));
    let draft = owns(said, rest, fits!(&said.words, ".. my|our ..") && !fits!(&said.words, "gave|given .. to .."))?;
    (sure && !KIN.any(phrase::head(rest).words)).then(|| draft.ended().dated(Tense::Past))
}

fn pet_is_gone(said: &Speech, _: Captures) -> Option<Draft> {
    let Who::Other { role: Some(role), .. } = &said.who else { return None };
    let species = role.rsplit(' ').next().filter(|species| PET.contains(species))?;
    let species = if DOG.contains(species) { "dog" } else { species };
    let lives_on = if fits!(&said.words, "be with ..") { !(said.negated && said.changed) } else { said.negated };
    let sure = !lives_on && (!said.words[0].is("passed") || fits!(&said.words, "passed away|on ..", "passed"));
    let draft = Draft::new(Kind::Profile, format!("has {species}"), "pet animal have").valued("yes");
    // A clause in the negative is ended by its caller.
    sure.then(|| if said.negated { draft } else { draft.ended() }.dated(Tense::Past))
}

/// A thing that no list knows counts if it has a name, or if it is `gone`: only a possession can be parted with.
fn owns(said: &Speech, rest: &[Word], gone: bool) -> Option<Draft> {
    let Phrase { words: phrase, rest: after } = phrase::head(rest);
    let is_name = |at: usize| at > 0 && phrase[at].capital && (KIN.has(&phrase[at - 1]) || PET.has(&phrase[at - 1]));
    let ends = |&at: &usize| fits!(&phrase[at..], "named|called|this|@TIME|@NOW ..") || is_name(at);
    let (what, naming) = phrase.split_at((0..phrase.len()).find(ends).unwrap_or(phrase.len()));
    let last = what.last().filter(|_| what.len() <= 6 && phrase::stands_alone(what))?;
    let past = phrase::is_past(&said.words[0]);
    if said.words[0].is("drive") && fits!(what, "a|an *") && !KIN.has(last) && !fits!(after, "to ..") {
        return Some(Draft::new(Kind::Profile, "car", "car drive vehicle").valued(join(&what[1..])));
    }
    let alive = KIN.has(last) || PET.has(last);
    let called = capture!(naming, "named|called *").or(capture!(after, ",|who_is|that_is named|called *"));
    let beside = capture!(after, ",|: *").map_or(naming, |[name, ..]| name);
    let beside = Some(beside).filter(|name| alive && name.first().is_some_and(|word| word.capital && !TIME.has(word)));
    let name = called.map(|[name, ..]| name).or(beside).and_then(|name| said.name(name));
    if let Some(name) = name.filter(|_| alive && !gone) {
        let draft = relative(&role(std::slice::from_ref(last)), said.written(name.words));
        let is_further = fits!(said.clause.words, ".. another|also|second|third|too ..");
        return Some(match PET.has(last) {
            // It must not take the place of the first of its kind, and it would if it had that one's subject and kind.
            true if is_further => {
                let subject = format!("{} {}", last.text, join(name.words));
                Draft { subject, value: None, ..draft }
            }
            true if past => Draft { kind: Kind::Fact, ..draft },
            true if NUMBER.has(&what[0]) => draft.valued(&what[0].text),
            _ => draft,
        });
    }
    let concrete = what.len() <= 3 && !TASK.has(last) && !FIXTURE.has(last) && !ABSTRACT.has(last);
    let unlisted = concrete
        && (name.is_some() && fits!(what, "a|an ..")
            || gone && !said.negated
            || gone && said.changed && after.is_empty() && DETERMINER.has(&what[0]));
    if !(alive || BELONGING.has(last) || said.words[0].is("own") || unlisted) {
        return None;
    }
    let (kind, keys) = match () {
        () if KIN.has(last) => (Kind::Relationship, "family have"),
        () if PET.has(last) => (Kind::Profile, "pet animal have"),
        () => (Kind::Profile, "own have"),
    };
    // "I have three cats" replaces two, but "I got two cats" adds to them.
    let counted = capture!(what, "@DETERMINER? =@NUMBER *").filter(|_| !past);
    let (count, what) = counted.map_or(("yes", what), |[count, what, ..]| (count[0].text.as_str(), what));
    let draft = Draft::new(kind, having(what), keys).valued(count);
    let draft = Draft { standing: HOUSEHOLD.has(last) && !past, ..draft };
    let draft = if rest[0].is("no") { draft.ended() } else { draft };
    Some(if past { draft.dated(Tense::Past) } else { draft })
}
