//! What a standing instruction settles, so that a later one on the same matter replaces it.

use super::{lexicon::*, phrase, tools};
use crate::matching::{
    pattern::among,
    words::{Word, join},
};

/// A matter that has one value at a time.
pub struct Setting {
    pub subject: String,
    pub value: String,
}

/// Matters, each with its rival values. A value is a list of the words for it, the usual one first.
const RIVALS: [(&str, &[&str]); 12] = [
    (
        "units",
        &[
            "metric kilometres kilometers km metres meters kilograms kilos kg grams litres liters centimetres cm",
            "imperial miles feet inches lbs ounces oz cups gallons customary",
        ],
    ),
    ("temperature scale", &["celsius centigrade", "fahrenheit"]),
    ("clock", &["24-hour 24h 24hr", "12-hour 12h 12hr am/pm"]),
    ("currency", &["euros euro eur", "dollars usd", "sterling gbp pounds", "yen", "francs chf"]),
    ("spelling", &["british uk", "american", "australian", "canadian"]),
    ("indentation", &["tabs", "spaces"]),
    ("length", &["short brief concise terse succinct shorter briefly", "detailed long verbose thorough longer detail"]),
    ("tone", &["formal formally", "casual informal casually informally"]),
    ("layout", &["bullets bullet bulleted", "prose paragraphs paragraph", "numbered"]),
    ("seat", &["aisle", "window"]),
    ("time", &["morning mornings", "afternoon afternoons", "evening evenings"]),
    ("markup", &["markdown", "plain", "html"]),
];

/// Words that say nothing of where a value of [`RIVALS`] applies.
const FRAME: &str = "answer reply respond response write use give show keep be make put format switch go stick talk \
    speak provide list convert quote prefer default me thing everything unit system measurement distance weight \
    temperature degree time clock price amount cost currency spelling spell english indent indentation tone style \
    language point text full more explanation only back quantity seat";

fn singular(word: &Word) -> String {
    match word.text.strip_suffix("ies") {
        Some(stem) if stem.len() > 2 => format!("{stem}y"),
        _ if word.text.len() <= 3 || ["ss", "us", "sis", "his"].iter().any(|end| word.text.ends_with(end)) => {
            word.text.clone()
        }
        _ => word.text.trim_end_matches('s').into(),
    }
}

/// The words of `order` that narrow where it applies.
fn scope(order: &[Word], is_value: impl Fn(&Word) -> bool) -> String {
    let narrows = |word: &&Word| !(word.is_mark() || phrase::is_little(word) || word.is("i") || is_value(word));
    let words: Vec<String> = order.iter().filter(narrows).map(singular).filter(|word| !among(word, FRAME)).collect();
    words.join(" ")
}

fn rival(order: &[Word]) -> Option<Setting> {
    RIVALS.iter().find_map(|(matter, values)| {
        if *matter == "currency" && fits!(order, ".. weight|weights ..") {
            return None;
        }
        let value_of = |word: &Word| values.iter().find(|words| among(&word.text, words));
        // "As a table" is a layout, but "never use tables" rules out only those.
        let table = *matter == "layout" && fits!(order, ".. in|as a? table|tables");
        let value =
            order.iter().find_map(value_of).and_then(|words| words.split(' ').next()).or(table.then_some("table"))?;
        let scope = scope(order, |word| value_of(word).is_some() || (table && singular(word) == "table"));
        // With more to it, the word is there by chance: "add a short summary at the end".
        (scope.split(' ').count() <= 2 && !fits!(order, "add|include|end|start|begin|ask|suggest|recommend|remind .."))
            .then(|| Setting { subject: format!("preferred {matter} {scope}"), value: value.into() })
    })
}

/// The matter, where the value or the object shows it whatever the verb.
fn medium(object: &[Word], value: &[Word]) -> Option<&'static str> {
    match value {
        [word] if LANGUAGE.has(word) => Some("language"),
        [word] if tools::category(&word.text) == Some("language") => Some("programming language"),
        _ => fits!(object, "all|the? date|dates").then_some("format"),
    }
}

/// "Sign my emails with Cheers": the verb and its object are the matter.
fn slot(order: &[Word]) -> Option<Setting> {
    let setting = |matter: &str, object: &[Word], value: &[Word]| {
        let scope = scope(object, |word| among(&word.text, "off out"));
        Some(Setting { subject: format!("rule {matter} {scope}"), value: join(value) })
            .filter(|it| !it.value.is_empty())
    };
    if let Some([value, ..]) = capture!(order, "use * as my|the email? sign-off|signoff|signature|sign_off ..") {
        return setting("sign-off", &[], value);
    }
    if let Some([value, object, ..]) = capture!(order, "use * for *") {
        return setting(medium(object, value)?, object, value);
    }
    let [verb, object, joint, value] =
        capture!(order, "=@CONDUCT * =with|as|in|to|using|\" *").or(capture!(order, "=sign =off? =with|as *"))?;
    let is_mail = |word: &Word| CORRESPONDENCE.contains(&singular(word));
    let written = value.iter().any(|word| word.capital || word.is("\"")) || joint[0].is("\"");
    let matter = match verb[0].text.as_str() {
        "sign" | "end" | "close" if verb[0].is("sign") || (object.iter().any(is_mail) && written) => {
            let object: Vec<Word> = object.iter().filter(|word| !is_mail(word)).cloned().collect();
            return setting("sign-off", &object, value);
        }
        "start" | "begin" | "greet" if written => "greeting",
        matter @ ("format" | "save" | "store" | "round" | "address" | "cite" | "indent" | "convert") => matter,
        "send" if joint[0].is("as") => "format",
        _ => medium(object, value)?,
    };
    setting(matter, object, value)
}

/// `order` starts with its verb, and does not name the value that it replaces.
pub fn setting(order: &[Word], banned: bool) -> Option<Setting> {
    // One of two rivals that is banned leaves the other, but bans of greetings or formats add up.
    slot(order)
        .filter(|slot| !banned && slot.subject.starts_with("rule sign-off"))
        .or_else(|| rival(order))
        .or_else(|| slot(order).filter(|_| !banned))
}

/// What an order is about, in the same words whether it asks for it or stops it.
pub fn matter(order: &[Word]) -> String {
    let order = capture!(order, "use|add|include|put *").map_or(order, |[rest, ..]| rest);
    let order = capture!(order, "* in|to all? your|the|every? @REPLIES|answer|reply").map_or(order, |[kept, ..]| kept);
    let is_implied = |at: usize| {
        fits!(&order[at..], "your @REPLIES|answer|reply ..")
            || at > 1 && fits!(&order[at - 1..], "your @REPLIES|answer|reply ..")
    };
    let kept = (0..order.len()).filter(|&at| !is_implied(at)).map(|at| &order[at]);
    let kept = kept.filter(|word| !word.is_mark() && !ARTICLE.has(word));
    kept.map(singular).collect::<Vec<_>>().join(" ")
}
