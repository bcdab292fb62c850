//! Clauses about a thing: "my editor is Helix", "the staging box is called heron".

use super::{
    keys::TASTE,
    lexicon::*,
    person,
    phrase::{self, Phrase},
    speech::role,
    substance::points_back,
    tools::{self, Tool},
};
use crate::{
    claim::{EntityKind, Kind},
    drafting::{draft::Draft, findings::Findings, topic::Topic},
    matching::{
        pattern::among,
        words::{self, REDACTED, Word, join},
    },
    mention::Tense,
};

/// "I changed my email to X" and "X is my favourite Y", put the usual way round.
fn reworded(words: &[Word]) -> Option<Vec<Word>> {
    let word = |text: &str, at: &[Word]| [Word { text: text.into(), bytes: words::bytes(at), capital: false }];
    if let Some([verb, thing, value, _]) = capture!(words, "i|we have? just? =changed|updated|renamed * to *") {
        let thing = capture!(thing, "* from ..").map_or(thing, |[thing, ..]| thing);
        let called = word("called", verb);
        let called = if verb[0].is("renamed") { &called[..] } else { &[] };
        return Some([thing, &word("is", verb), called, value].concat());
    }
    if let Some([thing, verb, value, _]) = capture!(words, "* has? =changed|moved|gone|went from .. to *") {
        return Some([thing, &word("is", verb), value].concat()).filter(|_| fits!(thing, "my|our|the *"));
    }
    let [value, my, favourite, what] = capture!(words, "* is =my =favourite|favorite *")?;
    let what = capture!(what, "* now").map_or(what, |[what, ..]| what);
    (value.len() <= 4 && !value.iter().any(|word| word.is("i")))
        .then(|| [my, favourite, what, &word("is", my), value].concat())
}

pub fn read(words: &[Word], message: &Findings, asked: bool) -> Option<Draft> {
    let Some(usual) = reworded(words) else { return statement(words, message, asked) };
    let former = capture!(words, ".. =from * to ..").map(|[from, old, ..]| from[0].bytes.start..words::bytes(old).end);
    statement(&usual, message, asked).map(|draft| Draft { omit: former, ..draft })
}

fn statement(words: &[Word], message: &Findings, asked: bool) -> Option<Draft> {
    let owned = capture!(words, "my|our *")
        .or(capture!(words, "the? user 's *").filter(|_| message.note))
        .map(|[rest, ..]| rest);
    let rest = owned.or(capture!(words, "the *").map(|[rest, ..]| rest)).unwrap_or(words);
    let [thing, verb, value, _] = capture!(
        rest,
        "* =is|are|runs_on|run_on|uses|lives_in|lives_at|lives_on|listens_on|changed_to|has_changed_to|was_changed_to|moved_to|has_moved_to|has_been_moved_to|was_moved_to|will_be|must *",
        "* ='s *",
    )?;
    let thing = capture!(thing, "new|current|main|usual|full|real? * now|actually|also|still?")?[0];
    let simple = !thing.iter().any(|word| word.is_mark() || LINK.has(word) || POINTER.has(word) || word.is("i"));
    if thing.len() > 6 || !simple || (verb[0].is("'s") && owned.is_none()) {
        return None;
    }
    let negated = capture!(value, "not|no_longer *").map(|[rest, ..]| rest);
    let value = capture!(negated.unwrap_or(value), "now|actually|still|currently|definitely|@HEDGE? *")?[0];
    let value = capture!(
        value,
        "* ,? now|anymore|any_more|these_days|btw|by_the_way|though",
        "* now? ,? not|instead_of ..",
        "*"
    )?[0];
    if value.iter().all(|word| word.is(REDACTED) || word.is_mark())
        || fits!(value, "it|this|that|you|yours|these|as_follows|here|below")
    {
        return None;
    }
    let draft = match owned {
        Some(_) if fits!(verb, "is|are|'s|changed_to|has_changed_to") => personal(thing, value, message),
        _ => None,
    };
    let is_named = owned.is_some() && fits!(verb, "is|'s|changed_to|has_changed_to");
    let draft = draft
        .or_else(|| fixture(thing, verb, value, message, owned.is_some() || asked))
        .or_else(|| identified(thing, value, message).filter(|_| is_named))?;
    Some(match negated {
        Some(_) => draft.value.is_some().then(|| draft.ended())?,
        None if HEDGE.any(words) => draft.hedged(),
        None => draft,
    })
}

fn plain_value(value: &[Word]) -> String {
    let value = capture!(
        value,
        "a|an|the|called|named|on|at? * ,|because|since|which|but|-|( ..",
        "a|an|the|called|named|on|at? *"
    );
    value.map(|[value, ..]| join(value)).unwrap_or_default()
}

fn personal(thing: &[Word], value: &[Word], message: &Findings) -> Option<Draft> {
    let named = || phrase::name(message, value).map(|name| &message.text[words::bytes(name.words)]);
    let topic = match join(thing).as_str() {
        "name" | "first name" => Some(Topic::Name),
        "nickname" | "preferred name" => Some(Topic::Nickname),
        "employer" | "company" | "workplace" => Some(Topic::Employer),
        "home" | "city" | "home city" | "location" => Some(Topic::Home),
        _ => None,
    };
    if let Some(topic) = topic {
        let value = capture!(value, "in|called *")
            .filter(|_| topic == Topic::Home || value[0].is("called"))
            .map_or(value, |[rest, ..]| rest);
        let name = phrase::name(message, value)
            .filter(|name| topic == Topic::Name || name.words[0].capital || value.len() == 1)?
            .words;
        return Some(message.draft(topic, &message.text[words::bytes(name)]));
    }
    if let Some([kin, ..]) = capture!(thing, "* 's name|names").filter(|[kin, ..]| fits!(kin, ".. @KIN|@PET")) {
        return Some(person::relative(&role(kin), named()?));
    }
    if let Some([kin, thing, ..]) = capture!(thing, "* 's *") {
        let draft = personal(thing, value, message).or_else(|| identified(thing, value, message));
        return draft.map(|draft| draft.about(&role(kin), None));
    }
    if let Some([what, ..]) = capture!(thing, "all-time|absolute? favourite|favorite|fav|fave|preferred|go-to *") {
        let subject = format!("favourite {}", join(what).replace("color", "colour").replace("movie", "film"));
        let draft = Draft::new(Kind::Preference, subject, &format!("favorite {TASTE}"));
        let several = fits!(what, ".. part|thing|things|one|ones|bit|moment|memory ..") || join(what).ends_with('s');
        return phrase::stands_alone(value).then(|| if several { draft } else { draft.valued(plain_value(value)) });
    }
    let last = thing.last()?;
    if OCCUPATION.has(last) {
        return identified(thing, value, message);
    }
    let subject =
        join(thing).replace("timezone", "time zone").replace("e-mail", "email").replace("email address", "email");
    let subject =
        if among(&subject, "number mobile") || subject == "mobile number" { "phone number".into() } else { subject };
    let draft = Draft::new(Kind::Profile, subject.replace("operating system", "os"), "");
    let core = capture!(value, "a|an|the|on|at|about|around? *")?[0];
    let state = phrase::is_state(&core[0]) || phrase::is_little(&core[0]);
    let exact =
        core.iter().take(3).any(|word| word.capital || word.has_digit()) || tools::category(&core[0].text).is_some();
    match subject.as_str() {
        "birthday" | "date of birth" | "birthdate" => {
            let draft = Draft::new(Kind::Profile, "birthday", "born birthday date");
            Some(match phrase::day_of_year(message, value) {
                Some(day) => draft.valued(day).unchanging(message.corrects),
                None => TIME.any(value).then(|| draft.dated(Tense::Future))?,
            })
        }
        "blood type" | "blood group" | "birthplace" | "hometown" | "native language" => {
            let written = message.text[value[0].bytes.start..].split([',', '.', '!', '\n']).next()?;
            let sign = if written.trim_end().ends_with('-') { "-" } else { "" };
            let said = join(value).replace(" positive", "+").replace(" negative", "-") + sign;
            (!phrase::is_state(&value[0]) && value.len() <= 3).then(|| draft.valued(said).unchanging(message.corrects))
        }
        "job" | "job title" | "title" | "role" | "profession" | "occupation" => {
            OCCUPATION.any(core).then(|| message.draft(Topic::Title, &join(phrase::head(core).words)))
        }
        "budget" => exact.then_some(Draft { kind: Kind::Constraint, ..draft }),
        "goal" | "dream" | "hobby" | "hobbies" | "passion" | "ambition" => {
            let core = capture!(value, "to *").map_or(value, |[rest, ..]| rest);
            let draft = Draft::new(Kind::Profile, format!("{subject} {}", phrase::gist(core)), "goal hobby interest");
            (phrase::stands_alone(core) && !TASK.any(core) && !points_back(core)).then_some(draft)
        }
        _ if TASK.any(thing) && !last.is("size") => None,
        _ if ATTRIBUTE.has(last) && !state && (exact || core.len() <= 2) => Some(draft.valued(plain_value(value))),
        _ if EQUIPMENT.has(last) && !fits!(value, "on|at|about|around ..") && !phrase::is_little(&core[0]) => {
            let made = exact
                && (!state || core.len() <= 4 && value.len() > core.len())
                && !fits!(core, ".. old|enabled|compatible|only|@TIME");
            let sure =
                made || (!state && core.len() <= 3 && fits!(value, "a|an ..") && !core.iter().any(phrase::is_state));
            if sure { Some(draft.valued(plain_value(value))) } else { (!state && core.len() == 1).then_some(draft) }
        }
        _ => None,
    }
}

/// "Our plumber is Dave", "my desk is 4B": a name or a code says which one it is, whatever the thing.
fn identified(thing: &[Word], value: &[Word], message: &Findings) -> Option<Draft> {
    let last = thing.last()?;
    let opens = fits!(thing, "* code") && value[0].has_digit();
    let plain = |word: &Word| {
        !((TASK.has(word) && !opens)
            || (KIN.has(word) && !SOLE_KIN.has(word))
            || phrase::is_little(word)
            || word.is("'s"))
    };
    let vague = fits!(thing, ".. favourite|favorite|fave|thought|plan|pick|choice|one|bet|old|former|last|other ..");
    let reading = fits!(thing, ".. score|temperature|fever|battery|total|balance|count|time|streak|progress");
    if thing.len() > 3 || vague || reading || !thing.iter().all(plain) {
        return None;
    }
    if let [code] | [_, code] = value
        && code.has_digit()
        && value[..value.len() - 1].iter().all(|word| !phrase::is_little(word) && !phrase::is_state(word))
    {
        return Some(Draft::new(Kind::Profile, join(thing), "").valued(join(value)));
    }
    let value = capture!(value, "called|named *").map_or(value, |[name, ..]| name);
    let Phrase { words: name, rest } = phrase::name(message, value)?;
    let proper = name[0].capital
        && name.iter().all(|word| !phrase::is_state(word) && !TIME.has(word))
        && !(LANGUAGE.any(name) || IDENTITY.any(name))
        && message.text[words::bytes(name)].contains(char::is_lowercase);
    let whole = rest.first().is_none_or(|word| word.is_mark() || phrase::is_little(word) || NOW.has(word));
    if !(whole && (proper || person::is_titled(name) || FIRST_NAME.has(&name[0]))) {
        return None;
    }
    let written = &message.text[words::bytes(name)];
    let is_person = OCCUPATION.has(last) || person::is_titled(name) || FIRST_NAME.has(&name[0]);
    let draft = match is_person {
        true => person::relative(&join(thing), written),
        false => Draft::new(Kind::Profile, join(thing), "who name").valued(written),
    };
    let omit = phrase::tail(name, rest).filter(|_| AUXILIARY.has(&rest[0]));
    Some(Draft { omit, ..draft })
}

fn fixture(thing: &[Word], verb: &[Word], value: &[Word], message: &Findings, owned: bool) -> Option<Draft> {
    let head = phrase::head(thing).words;
    let ours = fits!(head, ".. @FIXTURE name|address|number|date|time|code|password|ip?");
    let subject = phrase::gist(thing);
    let lasting = ours || (owned && !fits!(head, ".. @TASK"));
    if !lasting || fits!(head, "a|an|each|every|most ..") {
        return None;
    }
    if let Some([name, ..]) = capture!(value, "called|named|codenamed *") {
        let name = phrase::name(message, name).map_or(phrase::head(name).words, |name| name.words);
        let written = &message.text[words::bytes(name)];
        let (kind, entity) = match fits!(head, ".. project|app|product") {
            true => (Kind::Project, EntityKind::Project),
            false => (Kind::Fact, EntityKind::Other),
        };
        let draft = Draft::new(kind, format!("{subject} name"), "name called").valued(join(name));
        return (1..=4).contains(&name.len()).then(|| draft.linked(&subject, written, entity));
    }
    if let Some(Tool { category, name }) =
        tools::tool(&plain_value(value)).filter(|_| verb[0].is("uses") && subject == "project")
    {
        return Some(Draft::new(Kind::Decision, format!("project {category} decision"), "use").valued(name));
    }
    if verb[0].is("must") {
        let draft =
            Draft::new(Kind::Constraint, format!("{subject} {}", phrase::gist(value)), "requirement must rule limit");
        return ours.then_some(draft);
    }
    let core = capture!(value, "a|an|the|on|at|in|due|due_on|due_by|hosted_on|hosted_at|written_in|every? *")?[0];
    let near = phrase::head(core).words;
    let located = |word: &Word| word.text.contains(['/', '.', '@']) || word.is(REDACTED);
    let exact = near
        .iter()
        .take(3)
        .any(|word| word.has_digit() || word.capital || located(word) || tools::category(&word.text).is_some());
    let timed = near.first().is_some_and(|word| TIME.has(word));
    let lone = value.len() == 1 && !phrase::is_little(&value[0]) && fits!(head, ".. name|word|branch|host|password");
    let kept = fits!(head, ".. spare key|keys") && PREPOSITION.has(&value[0]);
    if !(kept || (ours && (exact || timed || lone) && !phrase::is_state(near.first()?))) {
        return None;
    }
    let scheduled =
        fits!(head, ".. deadline|launch|release|meeting|demo|wedding|party|flight|appointment|interview|exam date?");
    let draft = Draft::new(if scheduled { Kind::Event } else { Kind::Fact }, &subject, "");
    let draft = if scheduled { draft.dated(Tense::Future) } else { draft };
    // One server has a port, an address and a system, and there are many meetings.
    Some(match core {
        [noun, number] if number.has_digit() && among(&noun.text, "port version") => {
            Draft { subject: format!("{subject} {}", noun.text), ..draft }.valued(&number.text)
        }
        _ if value.iter().any(|word| word.is(REDACTED)) => draft,
        _ if fits!(
            head,
            ".. port|url|domain|deadline|name|address|number|code|ip|branch|ssid|date|time|standup|launch"
        ) =>
        {
            draft.valued(plain_value(value))
        }
        _ => draft,
    })
}
