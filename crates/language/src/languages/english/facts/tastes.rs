//! Likes, preferences, limits, habits and opinions.

use super::{
    keys::{FOOD, TASTE},
    lexicon::*,
    phrase::{self, Phrase},
    speech::{Rule, Speech},
    tools,
};
use crate::{
    claim::Kind,
    drafting::{confidence, draft::Draft, findings::Who, topic::Topic},
    matching::{
        pattern::{Captures, Table, among},
        words::{Word, join},
    },
};

/// These rules deal with negation themselves.
pub static RULES: Table<Rule> = Table::new(
    named,
    &[
        ("prefer|would_prefer|would_rather|would_much_rather *", prefers),
        ("have|developed a|an .. preference for|towards|to *", prefers),
        ("like * better|more than *", |said, [a, b, ..]| between(said, a, b)),
        ("@LIKE|care_for|care_about|be_into|be_fond_of|be_keen_on|be_passionate_about|be_obsessed_with *", likes),
        ("be a big|huge|massive|great|die-hard? fan|lover of *", likes),
        ("be a|an big|huge|massive|avid? * fan|enthusiast|lover|buff", likes),
        ("be drawn|partial|addicted|committed|dedicated to *", likes),
        ("be interested in *", |said, found| {
            let errand =
                fits!(found[0], "learning|knowing|hearing|trying|seeing|finding|getting|exploring|@ARTICLE ..");
            // Before a request, an interest only says what the request is about.
            let asks = said.message.text.contains('?');
            likes(said, found).filter(|_| said.negated || said.habitual || !(errand || asks))
        }),
        ("have|developed a|an .. passion|love|fondness|spot|interest|weakness|affinity for|of|in *", likes),
        ("loved|liked|enjoyed *", |said, found| likes(said, found).filter(|_| said.perfect && said.habitual)),
        ("@DISLIKE *", dislikes),
        ("trust|support|tolerate|approve_of *", |said, found| likes(said, found).filter(|_| said.negated)),
        ("thrive|excel|struggle in|on|with|when *", |said, _| habit(said).filter(|_| said.is_speaker())),
        ("can not stand|bear|tolerate|handle|stomach *", dislikes),
        (
            "be afraid|scared|terrified|averse|opposed|sensitive|prone|uncomfortable|uninterested|wary of|to|with|in|around *",
            dislikes,
        ),
        ("be against *", dislikes),
        ("be comfortable|willing with|to|in? *", |said, found| likes(said, found).filter(|_| said.negated)),
        (
            "have|developed a|an? .. aversion|dislike|distaste|fear|phobia|hatred|objection|disdain to|of|for|towards *",
            dislikes,
        ),
        ("have no|zero|little interest|patience|tolerance|desire in|for|to *", dislikes),
        ("@SHUN|stay_away clear? to|of|from? *", shuns),
        ("can|must not =eat|drink|have|digest|drive|swim|afford|wear|walk|lift|consume|sleep|fly *", limit),
        ("can|must not =drive|swim|cook|fly", limit),
        ("can only =eat|drink|afford|wear|work|meet|travel|use *", limit),
        ("will not|never|only =@PRACTISE|buy|watch|read|stay|fly|use *", limit),
        ("be unable to =eat|drink|drive|walk|swim|lift|attend|stand|sit *", limit),
        ("stopped|quit|gave_up =eating|drinking|smoking|playing|wearing|driving|liking *", stopped),
        ("stopped|quit|gave_up =drinking|smoking|driving ..", stopped),
        (
            "get|feel|become .. carsick|seasick|sick|nauseous|anxious|uncomfortable|overwhelmed|bored|dizzy|migraines|headaches *",
            |_, [when, ..]| {
                let general = fits!(when, "in|on|when|from|around|easily|by|with|at|if|during|after ..")
                    || when[0].text.ends_with("ing");
                (general && phrase::stands_alone(when))
                    .then(|| Draft::new(Kind::Constraint, format!("discomfort {}", phrase::gist(when)), "avoid health"))
            },
        ),
        ("find *", |said, [rest, ..]| {
            let judged =
                rest.len() > 2 && rest.iter().skip(1).any(is_judgement) || rest.len() == 2 && is_judgement(&rest[1]);
            let rest = capture!(rest, "it *")
                .filter(|[rest, ..]| fits!(rest, ".. to|when .."))
                .map_or(rest, |[rest, ..]| rest);
            opinion(said, rest).filter(|_| judged)
        }),
        ("think|believe|feel|reckon that? *", |said, [rest, ..]| {
            let [_, verdict, ..] = capture!(rest, "* is|are|should *")?;
            opinion(said, rest).filter(|_| verdict.iter().any(is_judgement) && !TASK.any(rest) && !rest[0].is("the"))
        }),
        ("believe in *", |said, [rest, ..]| opinion(said, rest)),
        ("learn|work|study|focus|sleep best|better *", |said, _| habit(said)),
        ("work from|in|remotely|nights|part-time|full-time|night ..", |said, _| habit(said)),
        ("@PRACTISE ..", |said, _| habit(said)),
        ("@DO|want|require|need|consider|insist *", |said, [rest, ..]| {
            let regular = fits!(
                rest,
                ".. every|each|most|twice_a|once_a|times_a other? @PERIOD ..",
                ".. on weekends|weekdays|mondays|tuesdays|wednesdays|thursdays|fridays|saturdays|sundays ..",
                ".. daily|weekly|regularly .."
            );
            let wish = fits!(&said.words, "want|need|have|get|make|look|do|start ..");
            let category = tools::category(&rest[0].text).filter(|_| said.words[0].is("use"));
            if category.is_some() && (said.who == Who::We || (category == Some("editor") && rest.len() == 1)) {
                // That settles a choice, which has rules of its own.
                return None;
            }
            let tool = category.is_some();
            let abstains =
                said.negated && fits!(&said.words, "use|watch|read|listen|buy|fly|take|participate|engage ..");
            let regular = regular || fits!(said.clause.front, "every|each|most ..");
            habit(said).filter(|_| {
                regular && !fits!(&said.words, "want|need something|a|an|some ..")
                    || tool
                    || (abstains || said.habitual) && !wish
                    || said.habitual && fits!(&said.words, "want to own|buy|eat|wear|stay|live|watch|read ..")
                    || fits!(&said.words, "require|insist ..")
            })
        }),
    ],
);

/// Choices of which a person prefers one, under the name of what is chosen.
const ALTERNATIVES: [(&str, &str); 12] = [
    ("indentation", "tabs spaces"),
    ("seat", "aisle window middle"),
    ("shade", "dark light"),
    ("time", "morning mornings afternoon afternoons evening evenings"),
    ("units", "metric imperial"),
    ("temperature scale", "celsius fahrenheit"),
    ("length", "short long brief detailed concise verbose shorter longer"),
    ("gearbox", "manual automatic"),
    ("tone", "formal informal casual"),
    ("quotes", "single double"),
    ("clock", "12-hour 24-hour"),
    ("water", "still sparkling"),
];

fn is_judgement(word: &Word) -> bool {
    const VERDICTS: &str = "overrated underrated better worse best worst boring essential important great terrible \
        awful waste useless harmful beautiful ugly hard difficult unethical superior inferior tedious dull unpleasant \
        stressful unsettling disturbing frustrating exhausting enjoyable confusing relaxing annoying distracting uncomfortable overwhelming unappealing fascinating ineffective helpful";
    among(&word.text, VERDICTS)
}

fn opinion(said: &Speech, words: &[Word]) -> Option<Draft> {
    let draft = Draft::new(Kind::Opinion, format!("view of {}", phrase::gist(words)), "think opinion view believe");
    (said.is_speaker() && phrase::stands_alone(words)).then_some(Draft { confidence: confidence::OPINION, ..draft })
}

fn feeling(said: &Speech, words: &[Word], likes: bool) -> Option<Draft> {
    let words =
        capture!(words, "it when *").filter(|[rest, ..]| !POINTER.has(&rest[0])).map_or(words, |[rest, ..]| rest);
    let words = capture!(words, "eating|drinking|to_eat|to_drink *").map_or(words, |[rest, ..]| rest);
    if fits!(words, "to say|ask|admit|bother|break|think|know ..", "@ARTICLE? support|offer|effort|feedback|kind ..") {
        return None;
    }
    // "I love the colours" is praise for something just shown.
    let general = fits!(
        words,
        "the ocean|sea|beach|outdoors|mountains|countryside|rain|cold|heat|theatre|theater|gym ..",
        "the taste|smell|sound|feel of .."
    );
    let shown = words[0].is("the") && !general && !words.get(1).is_some_and(|word| word.capital);
    if likes && (shown || fits!(words, ".. idea|ideas|suggestion|suggestions|option")) {
        return None;
    }
    let draft = said.draft(if likes { Topic::Likes } else { Topic::Dislikes }, &phrase::thing(words)?);
    Some(if said.is_speaker() && REPLIES.any(words) { Draft { kind: Kind::Style, ..draft }.standing() } else { draft })
}

fn likes(said: &Speech, [words, ..]: Captures) -> Option<Draft> {
    feeling(said, words, !said.negated)
}

/// Not to hate a thing is not yet to like it.
fn dislikes(said: &Speech, [words, ..]: Captures) -> Option<Draft> {
    let draft = feeling(said, words, false)?;
    // "I'm not opposed to it" only agrees to a suggestion.
    let agrees = fits!(&said.words, "be opposed|averse|against ..") && !said.changed;
    if said.negated { (!agrees).then(|| draft.ended()) } else { Some(draft) }
}

fn shuns(said: &Speech, found: Captures) -> Option<Draft> {
    dislikes(said, found).filter(|_| !fits!(found[0], "believe|accept .."))
}

fn preference(said: &Speech, matter: &str, value: Option<String>) -> Draft {
    let scope = phrase::gist(said.clause.front);
    let draft = Draft::new(Kind::Preference, format!("preferred {matter} {scope}").trim_end(), TASTE);
    let draft = if REPLIES.any(&said.words) { Draft { kind: Kind::Style, ..draft }.standing() } else { draft };
    match value {
        Some(value) if said.negated => draft.valued(value).ended(),
        Some(value) => draft.valued(value),
        None => draft,
    }
}

/// "Aisle seats", "spaces for indentation": one of a known set of alternatives, and what it is chosen for.
fn alternative(said: &Speech, words: &[Word]) -> Option<Draft> {
    let words = capture!(words, "using|to_use|sitting_in|to_sit_in? a|an|the? *")?[0];
    let (matter, _) = ALTERNATIVES.iter().find(|(_, choices)| among(&words[0].text, choices))?;
    let rest = capture!(&words[1..], "* because|since|as ..").map_or(&words[1..], |[rest, ..]| rest);
    let gist = phrase::gist(rest);
    let same = |word: &&str| !among(word, "indentation indenting seat seats seating units unit system quotes water");
    let scope: Vec<&str> = gist.split(' ').filter(same).map(|word| word.trim_end_matches('s')).collect();
    let scope = scope.join(" ").replace("theme", "mode");
    Some(preference(said, format!("{matter} {scope}").trim_end(), Some(words[0].text.clone())))
}

fn between(said: &Speech, chosen: &[Word], other: &[Word]) -> Option<Draft> {
    let Phrase { words: other, rest: scope } = phrase::head(other);
    let shared = other.first().zip(chosen.first()).is_some_and(|(a, b)| {
        ALTERNATIVES.iter().any(|(_, choices)| among(&a.text, choices) && among(&b.text, choices))
    });
    if shared {
        let noun = if chosen.len() == 1 { &other[1..] } else { &[] };
        return alternative(said, &[chosen, noun, scope].concat());
    }
    let value = phrase::thing(chosen)?;
    let mut pair = [value.clone(), phrase::gist(other)];
    pair[0] = phrase::gist(chosen);
    pair.sort();
    Some(preference(said, format!("{} {}", pair.join(" or "), phrase::gist(scope)).trim_end(), Some(value)))
}

fn prefers(said: &Speech, [words, ..]: Captures) -> Option<Draft> {
    if let Some([rest, ..]) = capture!(words, "not to? *", "to not|avoid *") {
        return feeling(said, rest, false).filter(|_| !fits!(said.clause.words, ".. right_now|today|for_now .."));
    }
    // "I'd prefer" picks for the occasion, unless it sets one thing above another or says how to reply.
    let general = fits!(words, ".. than|over ..") || REPLIES.any(words) || alternative(said, words).is_some();
    if said.words[0].is("would") && (!general || TASK.any(words) || fits!(words, "a|an|the|something|if ..")) {
        return None;
    }
    let compared = capture!(words, "* ,? over|rather_than|instead_of|than|not *").or(capture!(words, "* to *")
        .filter(|[a, b, ..]| a.len() <= 2 && b.len() <= 2 && !a[0].is("to") && !phrase::is_state(&a[0])));
    if let Some([chosen, other, ..]) = compared {
        return between(said, chosen, other);
    }
    let thing = phrase::thing(words)?;
    if let Some(draft) = alternative(said, words) {
        return Some(draft);
    }
    let purpose = capture!(words, "using|to_use? * for|as my|a|an|the|our? *").filter(|[choice, purpose, ..]| {
        let short = choice.len() <= 3 && purpose.len() <= 3 && !choice[0].is("to");
        short && !POINTER.any(purpose) && !fits!(purpose, ".. reasons|safety|comfort|health|now|example")
    });
    Some(match purpose {
        Some([choice, purpose, ..]) => preference(said, &format!("for {}", join(purpose)), phrase::thing(choice)),
        None => preference(said, &thing, None),
    })
}

fn practice(verb: &str, what: &[Word]) -> Draft {
    let keys = if among(verb, "eat drink cook consume digest have") { FOOD } else { "habit routine usually" };
    Draft::new(Kind::Preference, format!("{verb} {}", join(what)).trim_end(), keys)
}

fn limit(_: &Speech, [verb, rest, ..]: Captures) -> Option<Draft> {
    let draft = practice(&verb[0].text, rest);
    let draft = Draft { kind: Kind::Constraint, standing: draft.keys == FOOD, ..draft };
    (rest.is_empty() || (phrase::stands_alone(rest) && !TASK.any(rest) && !TIME.any(rest))).then(|| draft.valued("no"))
}

fn stopped(said: &Speech, [verb, rest, ..]: Captures) -> Option<Draft> {
    let stem = verb[0].text.trim_end_matches("ing");
    let verb = if among(stem, "smok driv lik") { format!("{stem}e") } else { stem.into() };
    let what = &rest[..rest.iter().position(|word| TIME.has(word) || PREPOSITION.has(word)).unwrap_or(rest.len())];
    match verb.as_str() {
        _ if POINTER.any(what) => None,
        "like" => Some(said.draft(Topic::Dislikes, &phrase::thing(what)?)),
        _ => Some(practice(&verb, what).valued("no")),
    }
}

fn habit(said: &Speech) -> Option<Draft> {
    let (verb, rest) = said.words.split_first()?;
    let bare = rest.is_empty() && among(&verb.text, "smoke drink drive swim cook meditate");
    let going_on = verb.is("keep") && rest.first().is_some_and(|word| word.text.ends_with("ing"));
    let stranger = matches!(said.who, Who::Other { role: None, .. })
        && !among(&verb.text, "keep play speak eat drink teach collect");
    if !(bare || phrase::stands_alone(rest))
        || fits!(rest, ".. today|tonight|tomorrow ..")
        || going_on
        || stranger
        || TASK.any(phrase::head(rest).words)
    {
        return None;
    }
    let draft = practice(&verb.text, rest).valued(if said.negated { "no" } else { "yes" });
    let refusal = said.negated && draft.keys == FOOD;
    Some(Draft {
        kind: if refusal { Kind::Constraint } else { draft.kind },
        confidence: confidence::LOOSE_MATCH,
        ..draft
    })
}
