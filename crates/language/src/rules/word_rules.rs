//! Reads a sentence by the `WordRules` of each language in turn.

use super::{language_names, places, topics};
use crate::{
    drafting::{
        findings::Findings,
        topic::Topic::{self, *},
    },
    languages,
    matching::{
        pattern::{Pattern, among},
        words::{self, Word},
    },
    tables::{Language, WordRules},
};
use std::sync::LazyLock;

const MOST_NAME_WORDS: usize = 4;

struct Rule {
    pattern: Pattern,
    topic: Topic,
    ends: bool,
}

static RULES: LazyLock<Vec<(&Language, Vec<Rule>)>> = LazyLock::new(|| {
    let compile = |rows: &'static [(&'static str, Topic)], ends| {
        rows.iter().map(move |&(source, topic)| Rule { pattern: Pattern::new(source, |_| None), topic, ends })
    };
    let rules = |own: &WordRules| compile(own.endings, true).chain(compile(own.patterns, false)).collect();
    let with_rules = languages::ALL.iter().filter(|language| !language.word_rules.patterns.is_empty());
    with_rules.map(|&language| (language, rules(&language.word_rules))).collect()
});

/// False if it found nothing.
pub fn read(sentence: &[Word], out: &mut Findings) -> bool {
    // Most sentences have no word of a language's rules, which is far quicker to see than to cut them up.
    let may_fit = |rules: &[Rule]| rules.iter().any(|rule| rule.pattern.may_be_in(sentence));
    RULES.iter().any(|(language, rules)| may_fit(rules) && read_in(language, rules, sentence, out))
}

fn read_in(language: &Language, rules: &[Rule], sentence: &[Word], out: &mut Findings) -> bool {
    let (lists, before) = (&language.word_rules, out.found.claims.len());
    for clause in sentence.split(|word| word.is(",") || word.is(";") || among(&word.text, lists.conjunctions)) {
        if clause.iter().any(|word| word.is("\"") || among(&word.text, lists.doubts)) {
            break;
        }
        let clause = &clause[clause.iter().take_while(|word| among(&word.text, lists.lead_ins)).count()..];
        let Some((rule, [said, ..])) = rules.iter().find_map(|rule| Some((rule, rule.pattern.captures(clause)?)))
        else {
            continue;
        };
        if let Some(value) = value(lists, rule.topic, said, out).filter(|_| !said.iter().any(|word| word.is("?"))) {
            let draft = topics::draft(rule.topic, &value, &language.facts.keys);
            out.add(if rule.ends { draft.ended() } else { draft }, "", words::bytes(clause));
        }
    }
    out.found.claims.len() > before
}

fn value(lists: &WordRules, topic: Topic, said: &[Word], out: &Findings) -> Option<String> {
    let joined = words::join(said);
    match topic {
        _ if said.iter().any(|word| among(&word.text, lists.pointers)) => None,
        ReplyLanguage => language_names::find(&joined).map(Into::into),
        Diet => Some(if among(&joined, lists.vegetarian) { "vegetarian" } else { "vegan" }.into()),
        Age => joined.parse::<u8>().is_ok().then_some(joined),
        Likes | Dislikes | Allergy => {
            let thing = words::join(&said[usize::from(among(&said[0].text, lists.articles))..]);
            let articles = lists.elided_articles.split_terminator('|');
            Some(articles.fold(thing.as_str(), str::trim_start_matches).to_owned()).filter(|thing| !thing.is_empty())
        }
        _ => name(lists, topic, said, out),
    }
}

fn name(lists: &WordRules, topic: Topic, said: &[Word], out: &Findings) -> Option<String> {
    let end = said.iter().position(|word| among(&word.text, lists.name_ends) || word.is_mark());
    let name = &said[..end.unwrap_or(said.len())];
    let first = name.first()?;
    let common = among(&first.text, lists.not_names) || (among(&first.text, lists.articles) && !first.capital);
    let mut written = &out.text[words::bytes(name)];
    if lists.marks_case && matches!(topic, Home | Employer) {
        let is_one_name = name.len() == 1 || name.iter().all(|word| word.capital);
        written = written.rsplit_once(['\'', '’']).filter(|_| is_one_name)?.0;
    }
    // "Trabalho no sábado" names no employer.
    let is_day = || out.past_dates(written).iter().any(|day| day.bytes.start == 0);
    let misplaced = topic == Employer && (places::is_known(&written.to_lowercase()) || is_day());
    (name.len() <= MOST_NAME_WORDS && !common && !misplaced).then(|| written.into())
}
