//! Reads a sentence by the `WordRules` of all languages.

use super::{language_names, places, topics};
use crate::{
    drafting::{
        findings::Findings,
        topic::{
            Keys,
            Topic::{self, *},
        },
    },
    languages,
    matching::{
        pattern::Pattern,
        words::{self, Word},
    },
    vocabulary::{WordSet, is_listed, phrases},
};
use std::sync::LazyLock;

static CONJUNCTIONS: WordSet = WordSet::new(|language| language.word_rules.conjunctions);
static LEAD_INS: WordSet = WordSet::new(|language| language.word_rules.lead_ins);
static ARTICLES: WordSet = WordSet::new(|language| language.word_rules.articles);
static DOUBTS: WordSet = WordSet::new(|language| language.word_rules.doubts);
static POINTERS: WordSet = WordSet::new(|language| language.word_rules.pointers);
static NAME_ENDS: WordSet = WordSet::new(|language| language.word_rules.name_ends);
static NOT_NAMES: WordSet = WordSet::new(|language| language.word_rules.not_names);

struct Rule {
    pattern: Pattern,
    topic: Topic,
    keys: &'static Keys,
}

static RULES: LazyLock<Vec<Rule>> = LazyLock::new(|| {
    let mut rules = Vec::new();
    for language in languages::ALL {
        for &(source, topic) in language.word_rules.patterns {
            rules.push(Rule { pattern: Pattern::new(source, |_| None), topic, keys: &language.facts.keys });
        }
    }
    rules
});

/// False if it found nothing.
pub fn read(sentence: &[Word], out: &mut Findings) -> bool {
    let before = out.found.claims.len();
    for clause in sentence.split(|word| word.is(",") || word.is(";") || CONJUNCTIONS.contains(&word.text)) {
        if clause.iter().any(|word| word.is("\"") || DOUBTS.contains(&word.text)) {
            break;
        }
        let clause = &clause[clause.iter().take_while(|word| LEAD_INS.contains(&word.text)).count()..];
        let Some((rule, [said, ..])) = RULES.iter().find_map(|rule| Some((rule, rule.pattern.captures(clause)?)))
        else {
            continue;
        };
        if let Some(value) = value(rule.topic, said, out.text).filter(|_| !said.iter().any(|word| word.is("?"))) {
            out.add(topics::draft(rule.topic, &value, rule.keys), "", words::bytes(clause));
        }
    }
    out.found.claims.len() > before
}

fn value(topic: Topic, said: &[Word], text: &str) -> Option<String> {
    let joined = words::join(said);
    match topic {
        _ if said.iter().any(|word| POINTERS.contains(&word.text)) => None,
        ReplyLanguage => language_names::find(&joined).map(Into::into),
        Diet => Some(
            if is_listed(&joined, |language| language.word_rules.vegetarian) { "vegetarian" } else { "vegan" }.into(),
        ),
        Age => joined.parse::<u8>().is_ok().then_some(joined),
        Likes | Dislikes | Allergy => {
            let thing = words::join(&said[usize::from(ARTICLES.contains(&said[0].text))..]);
            let articles = phrases(|language| language.word_rules.elided_articles);
            Some(articles.fold(thing.as_str(), str::trim_start_matches).to_owned()).filter(|thing| !thing.is_empty())
        }
        _ => {
            let name = &said
                [..said.iter().position(|word| NAME_ENDS.contains(&word.text) || word.is_mark()).unwrap_or(said.len())];
            let first = name.first()?;
            let common = NOT_NAMES.contains(&first.text) || (ARTICLES.contains(&first.text) && !first.capital);
            let misplaced = topic == Employer && places::is_known(&words::join(name));
            (name.len() <= 4 && !common && !misplaced).then(|| text[words::bytes(name)].into())
        }
    }
}
