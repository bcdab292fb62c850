//! Who a person is: name, age, health, family and belongings.

use super::{
    keys::FOOD,
    lexicon::*,
    phrase::{self, Phrase},
    speech::{Rule, Speech, role},
};
use crate::{
    claim::{EntityKind, Kind},
    drafting::{draft::Draft, findings::Who, topic::Topic},
    matching::{
        pattern::{Captures, Table},
        words::{Word, join},
    },
};

pub static RULES: Table<Rule> = Table::new(
    named,
    &[
        ("be called|named|known_as *", name),
        ("go by *", |said, [rest, ..]| called(said, rest, Topic::Nickname)),
        ("prefer|like to be called *", |said, [rest, ..]| called(said, rest, Topic::Nickname)),
        ("be|turned * years|year old ..", age),
        ("be|turned *", age),
        ("was_born|were_born|be_born in|on *", born),
        ("be_from|come_from|grew_up_in|was_raised_in *", |said, [rest, ..]| {
            let place = said.name(rest)?.words;
            let draft = Draft::new(Kind::Profile, "origin", "from hometown origin country grew up");
            Some(draft.linked("comes_from", said.written(place), EntityKind::Place))
        }),
        ("be in|on the? * time|timezone zone?", |_, [zone, ..]| zone_of(zone)),
        ("be in|on *", |_, [zone, ..]| zone_of(zone).filter(|_| zone.len() == 1)),
        ("be deathly|deadly? allergic|intolerant|anaphylactic to|of *", allergy),
        ("have|developed|was_diagnosed_with a|an? @SEVERITY? allergy|allergies|intolerance to *", allergy),
        ("have|developed|was_diagnosed_with a|an? @SEVERITY? * allergy|allergies|intolerance ..", allergy),
        ("be * intolerant ..", allergy),
        ("be =lactose-intolerant|gluten-intolerant|dairy-intolerant ..", |said, [word, ..]| {
            Some(said.draft(Topic::Allergy, word[0].text.split('-').next()?))
        }),
        ("be|went|gone|became|eat|keep|turned a? strict? =@DIET *", diet),
        ("be|went|gone|became|eat|keep|turned a? strict? =@DIET", diet),
        ("stopped|quit being|eating a? =@DIET", |said, found| diet(said, found).map(Draft::ended)),
        (
            "follow|be_on|eat|keep|maintain|be_following|adhere_to|stick_to a|an|the? strict? * diet|lifestyle ..",
            |said, [diet, ..]| {
                Some(said.draft(Topic::Diet, &phrase::thing(diet).filter(|_| !fits!(diet, "@DETERMINER"))?))
            },
        ),
        ("be married|engaged to *", |said, [rest, ..]| related(said, "partner", rest)),
        ("be dating *", |said, [rest, ..]| related(said, "partner", rest)),
        ("broke_up_with|divorced|split_up_with *", |said, [rest, ..]| related(said, "partner", rest).map(Draft::ended)),
        ("be my|our|the_user_'s *", is_my),
        ("be .. =@IDENTITY ..", |said, [word, ..]| {
            let draft = Draft::new(Kind::Profile, format!("being {}", join(word)), "about me status health");
            (said.words.len() <= 3 && !fits!(&said.words, "be engaged|blind @PREPOSITION .."))
                .then(|| draft.valued("yes"))
        }),
        ("have|suffer_from|was_diagnosed_with|be_diagnosed_with|live_with|struggle_with|experience *", condition),
        ("speak|be_fluent_in .. =@LANGUAGE ..", |_, [language, ..]| {
            Some(Draft::new(Kind::Profile, format!("speaks {}", join(language)), "language speak").valued("yes"))
        }),
        ("be *", introduction),
    ],
);

pub fn called(said: &Speech, words: &[Word], topic: Topic) -> Option<Draft> {
    let name = said.name(words)?.words;
    Some(said.draft(topic, said.written(name)))
}

fn name(said: &Speech, [rest, ..]: Captures) -> Option<Draft> {
    match &said.who {
        Who::Me => called(said, rest, Topic::Name),
        Who::Other { role: Some(role), .. } => related(said, role, rest),
        _ => None,
    }
}

/// "I'm Bob", "my dentist is Dr Vale".
fn introduction(said: &Speech, [rest, ..]: Captures) -> Option<Draft> {
    let Phrase { words: name, rest: after } = said.name(rest)?;
    let titled = is_titled(name);
    let plain = name.iter().all(|word| phrase::may_be_name(word) && !LANGUAGE.has(word) && !IDENTITY.has(word));
    let shouted = !said.written(name).contains(char::is_lowercase);
    let goes_on = !said.is_speaker()
        && after.first().is_some_and(|word| phrase::is_little(word) || word.is_mark() || NOW.has(word));
    if !(after.is_empty() || after[0].is(",") || goes_on)
        || !(titled || plain)
        || shouted
        || (said.negated && said.is_speaker())
    {
        return None;
    }
    let nationality = ["ish", "ese", "ian", "can"].iter().any(|end| join(name).len() > 5 && join(name).ends_with(end));
    let proper = FIRST_NAME.has(&name[0])
        || (name[0].capital
            && !nationality
            && !fits!(name, "@ROLE|@OCCUPATION")
            && !["ing", "ed"].iter().any(|end| name[0].text.ends_with(end)));
    match &said.who {
        Who::Me if proper => {
            Some(Draft { omit: phrase::tail(name, after), ..said.draft(Topic::Name, said.written(name)) })
        }
        Who::Other { role: Some(role), name: None }
            if titled || (proper && !TIME.any(name) && !fits!(name, ".. of ..")) =>
        {
            let omit = phrase::tail(name, after).filter(|_| AUXILIARY.has(&after[0]));
            related(said, role, rest).map(|draft| Draft { omit, ..draft })
        }
        _ => None,
    }
}

pub fn is_titled(name: &[Word]) -> bool {
    fits!(name, "dr|doctor|mr|mrs|ms|miss|prof *")
}

pub fn relative(role: &str, name: &str) -> Draft {
    let last = role.rsplit(' ').next().unwrap_or_default();
    let (keys, kind) = match role {
        "partner" => ("partner wife husband spouse married name", EntityKind::Person),
        _ if PET.contains(last) => ("pet animal name", EntityKind::Other),
        _ => ("who name family", EntityKind::Person),
    };
    let draft = match () {
        // It has the subject and the value of "I have a parrot", so that one denial ends both.
        () if PET.contains(last) => Draft::new(Kind::Relationship, format!("has {last}"), keys).valued("yes"),
        () if SOLE_KIN.contains(last) || !KIN.contains(last) => Draft::new(Kind::Relationship, role, keys).valued(name),
        () => Draft::new(Kind::Relationship, format!("{role} {name}"), keys),
    };
    let at_home = PET.contains(last) || (HOUSEHOLD.contains(last) && (last != "partner" || role == last));
    Draft { standing: at_home, ..draft }.linked(role, name, kind)
}

fn related(said: &Speech, role: &str, words: &[Word]) -> Option<Draft> {
    let name = said.name(words)?.words;
    Some(relative(role, said.written(name)))
}

fn is_my(said: &Speech, [kin, ..]: Captures) -> Option<Draft> {
    let Who::Other { role: None, name: Some(name) } = &said.who else { return None };
    let kin = capture!(kin, "new *").map_or(kin, |[rest, ..]| rest);
    (kin.len() <= 2 && fits!(kin, ".. @KIN|@PET")).then(|| relative(&role(kin), name))
}

fn age(said: &Speech, [number, ..]: Captures) -> Option<Draft> {
    let number = capture!(number, "* today|yesterday|last_week|last_month").map_or(number, |[number, ..]| number);
    let [word] = number else { return None };
    let years = phrase::number(word).filter(|years| (1..=110).contains(years))?;
    let plausible = years >= 13 || !said.is_speaker() || said.words.len() > 2;
    let person = !matches!(said.who, Who::We | Who::Other { role: None, .. }) || fits!(&said.words, ".. old ..");
    (plausible && person).then(|| said.draft(Topic::Age, &word.text))
}

fn born(said: &Speech, [rest, ..]: Captures) -> Option<Draft> {
    if matches!(said.who, Who::Other { role: None, .. }) && !said.message.note {
        return None;
    }
    let draft = if rest.len() == 1 && phrase::number(&rest[0]).is_some() {
        Draft::new(Kind::Profile, "birth year", "born age year").valued(join(rest))
    } else if let Some(day) = phrase::day_of_year(said.message, rest) {
        Draft::new(Kind::Profile, "birthday", "born birthday date").valued(day)
    } else {
        let place = said.name(rest).filter(|place| !TIME.any(place.words))?.words;
        let draft = Draft::new(Kind::Profile, "birthplace", "born birthplace from where").valued(join(place));
        draft.linked("born_in", said.written(place), EntityKind::Place)
    };
    Some(draft.unchanging(said.message.corrects))
}

fn zone_of(words: &[Word]) -> Option<Draft> {
    let zone = join(words);
    let offset = ["utc", "gmt", "europe/", "america/", "asia/"].iter().any(|start| zone.starts_with(start));
    (offset || fits!(words, "est|edt|pst|pdt|cst|mst|cet|cest|bst|ist|jst|aest|eastern|pacific|central|mountain"))
        .then(|| Draft::new(Kind::Profile, "time zone", "timezone time zone clock").valued(zone))
}

fn allergy(said: &Speech, [rest, ..]: Captures) -> Option<Draft> {
    let cause = phrase::thing(rest).filter(|cause| !["a", "an", "no", "any"].contains(&cause.as_str()))?;
    Some(said.draft(Topic::Allergy, &cause))
}

fn diet(said: &Speech, [diet, rest, ..]: Captures) -> Option<Draft> {
    let plain = rest.first().is_none_or(|word| phrase::is_little(word) || word.is_mark() || TIME.has(word));
    plain.then(|| said.draft(Topic::Diet, &join(diet).replace("veggie", "vegetarian")))
}

fn condition(said: &Speech, [rest, ..]: Captures) -> Option<Draft> {
    let what = phrase::head(rest).words;
    let ill = CONDITION.any(what) || fits!(what, ".. blood pressure", "a? bad back");
    let technical = fits!(what, ".. race|if|loop|where|question ..");
    let draft = Draft::new(Kind::Constraint, format!("having {}", phrase::gist(what)), "health medical condition");
    let draft = if fits!(what, ".. celiac|coeliac|diabetes|allergies|dietary ..") {
        Draft { keys: format!("health {FOOD}"), ..draft }
    } else {
        draft
    };
    (ill && !technical && !TIME.any(&said.words))
        .then(|| Draft { standing: !fits!(what, ".. skin|hair|acne"), ..draft }.valued("yes"))
}
