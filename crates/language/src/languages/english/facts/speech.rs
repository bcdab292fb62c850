//! Whom a clause is about and what it says of them, with the helping verbs and adverbs taken out.

use super::{
    clauses::Clause,
    lexicon::*,
    phrase::{self, Phrase, is_past},
};
use crate::{
    drafting::{
        draft::Draft,
        findings::{Findings, Who},
        topic::Topic,
    },
    matching::{
        pattern::{Captures, among},
        words::{self, Word},
    },
};

/// Makes a draft of what a pattern captured.
pub type Rule = fn(&Speech, Captures) -> Option<Draft>;

pub struct Subject {
    pub who: Who,
    /// In words.
    pub length: usize,
}

/// What a clause says of a person.
pub struct Speech<'a> {
    pub message: &'a Findings<'a>,
    pub clause: Clause<'a>,
    pub who: Who,
    /// From the main verb on. A present tense has its bare form, and "am", "is" and "are" are "be".
    pub words: Vec<Word>,
    pub negated: bool,
    /// "Used to".
    pub former: bool,
    pub habitual: bool,
    pub hedged: bool,
    /// "Now", "no longer": it differs from before.
    pub changed: bool,
    /// "Just", "recently".
    pub recent: bool,
    pub perfect: bool,
}

impl Speech<'_> {
    pub fn written(&self, words: &[Word]) -> &str {
        &self.message.text[words::bytes(words)]
    }

    /// The proper name that `words` begin with.
    pub fn name<'a>(&self, words: &'a [Word]) -> Option<Phrase<'a>> {
        phrase::name(self.message, words)
    }

    pub fn draft(&self, topic: Topic, value: &str) -> Draft {
        self.message.draft(topic, value)
    }

    /// The verb "work" as this clause would say it.
    pub fn works(&self) -> &'static str {
        match () {
            () if self.former => "used to work",
            () if self.hedged => "may work",
            () if self.is_speaker() && !self.message.note => "work",
            () => "works",
        }
    }

    pub fn is_speaker(&self) -> bool {
        matches!(self.who, Who::Me | Who::We)
    }
}

/// The one word for a relative who has several.
pub fn role(words: &[Word]) -> String {
    let words = capture!(words, "new|current *").map_or(words, |[rest, ..]| rest);
    match words::join(words).as_str() {
        "wife" | "husband" | "spouse" | "girlfriend" | "boyfriend" | "fiance" | "fiancee" | "fiancé" | "fiancée" => {
            "partner"
        }
        "mom" | "mum" => "mother",
        "dad" => "father",
        "manager" => "boss",
        "gp" => "doctor",
        dog if DOG.contains(dog) => "dog",
        "kitten" => "cat",
        other => other,
    }
    .into()
}

fn is_finite(word: &Word) -> bool {
    AUXILIARY.has(word) || ADVERB.has(word) || PAST.has(word) || word.text.ends_with("ed") || word.text.ends_with('s')
}

/// "Ana" of "Ana's".
pub fn without_ending(written: &str) -> &str {
    written.trim_end_matches("'s").trim_end_matches("’s")
}

/// Whether `words` start with the "'s" of "Ana's bike", and not with that of "Ana's moved".
fn is_possessive(words: &[Word]) -> Option<bool> {
    let verb = fits!(
        words,
        "'s @ADVERB? allergic|intolerant|coeliac|celiac|moved|relocated|joined|got|been|called|named|a|an|at|in|not ..",
        "'s dr|mr|mrs|ms ..",
        "'s @ADVERB? living|working|started|left|staying in|at|for|with ..",
    );
    Some(words.first()?.is("'s") && !verb)
}

/// The subject at the start of `words`.
pub fn subject(words: &[Word], message: &Findings) -> Option<Subject> {
    let written = |name: &[Word]| without_ending(&message.text[words::bytes(name)]).to_owned();
    let before = |rest: &[Word]| words.len() - rest.len();
    if let Some([rest, ..]) = capture!(words, "i *") {
        return Some(Subject { who: Who::Me, length: before(rest) });
    }
    if let Some([rest, ..]) = capture!(words, "we *", "my @KIN and i *", "me and my @KIN *", "my|our|the team *") {
        return Some(Subject { who: Who::We, length: before(rest) });
    }
    if let Some([rest, ..]) = capture!(words, "the? user|owner *").filter(|[rest, ..]| !rest[0].is("'s")) {
        return message.note.then(|| Subject { who: Who::Me, length: before(rest) });
    }
    if let Some([owned, ..]) = capture!(words, "both|all? my|our|user_'s|the_user_'s *") {
        let is_kin = |word: &Word| KIN.has(word) || PET.has(word);
        let by_age = || owned.iter().take(3).position(|word| word.text.ends_with("old") && owned[0].has_digit());
        let at = owned.iter().take(4).position(is_kin).or_else(by_age)?;
        // "My eldest son".
        let at = at + usize::from(owned.get(at + 1).is_some_and(|word| is_kin(word) && !word.capital));
        let (kin, rest) = owned.split_at(at + 1);
        let rest = capture!(rest, ", *").map_or(rest, |[rest, ..]| rest);
        let plain = |word: &Word| word.capital || !(is_finite(word) || word.is_mark() || phrase::is_little(word));
        let lower = usize::from(rest.len() > 1 && plain(&rest[0]) && is_finite(&rest[1]));
        let (name, rest) = rest.split_at(rest.iter().take(3).take_while(|word| word.capital).count().max(lower));
        let rest = capture!(rest, ", *").map_or(rest, |[rest, ..]| rest);
        let who = Who::Other { role: Some(role(kin)), name: (!name.is_empty()).then(|| written(name)) };
        return (!kin.iter().any(|word| word.is("'s")) && !is_possessive(rest)?)
            .then(|| Subject { who, length: before(rest) });
    }
    let first = words.first()?;
    if among(&first.text, "mom mum dad grandma grandpa") {
        return Some(Subject { who: Who::Other { role: Some(role(&words[..1])), name: None }, length: 1 });
    }
    let count = words.iter().take(2).take_while(|word| word.capital).count().max(1);
    let verb = words.get(count)?;
    let is_activity = count == 1 && first.text.len() > 7 && first.text.ends_with("ing");
    let named = !is_activity
        && words[..count].iter().all(phrase::may_be_name)
        && is_finite(verb)
        && !is_possessive(&words[count..])?;
    named.then(|| Subject { who: Who::Other { role: None, name: Some(written(&words[..count])) }, length: count })
}

fn is_adverb(word: &Word) -> bool {
    let verb = among(&word.text, "apply reply supply rely fly family july italy");
    ADVERB.has(word) || (word.text.ends_with("ly") && !verb && !word.capital)
}

fn bare_form(verb: &str) -> &str {
    match verb {
        "am" | "is" | "are" | "been" | "'s" => "be",
        "has" => "have",
        "does" => "do",
        "goes" => "go",
        "studies" => "study",
        "tries" => "try",
        "was" => verb,
        _ if verb.ends_with("ches") || verb.ends_with("shes") => &verb[..verb.len() - 2],
        _ if verb.ends_with("ss") => verb,
        _ => verb.strip_suffix('s').unwrap_or(verb),
    }
}

pub fn parse<'a>(message: &'a Findings, clause: Clause<'a>, who: Who, mut rest: &'a [Word]) -> Option<Speech<'a>> {
    let mut said = Speech {
        message,
        clause,
        who,
        words: Vec::new(),
        negated: false,
        former: false,
        habitual: false,
        hedged: clause.hedge.is_some(),
        changed: clause.current,
        recent: false,
        perfect: false,
    };
    loop {
        let (word, after) = rest.split_first()?;
        let next = after.iter().find(|word| !is_adverb(word) && !among(&word.text, "not never"));
        let mut skip = 1;
        match word.text.as_str() {
            "not" | "never" => said.negated = true,
            "no" if fits!(after, "longer ..") => {
                said.negated = true;
                said.changed = true;
                skip = 2;
            }
            "used" if said.words.is_empty() && fits!(after, "to ..") => (said.former, skip) = (true, 2),
            "tend" | "try" | "tends" | "tries" if fits!(after, "to ..") => (said.habitual, skip) = (true, 2),
            "kind" | "sort" if fits!(after, "of ..") => skip = 2,
            "a" if fits!(after, "bit|little ..") && !fits!(after, "bit of ..") => skip = 2,
            "do" | "does" if next.is_some_and(|next| !DETERMINER.has(next)) && said.words.is_empty() => {
                if !fits!(after, "not|@ADVERB|@LIKE|@DISLIKE|prefer|have|live|work ..") {
                    break;
                }
            }
            "'s" if next.is_some_and(|next| is_past(next) && !among(&next.text, "called named")) => said.perfect = true,
            "have" | "has" if next.is_some_and(|next| is_past(next) && !fits!(after, ".. skin|hair|mobility")) => {
                said.perfect = true;
            }
            "am" | "is" | "are" | "been" | "'s" if said.words.is_empty() => {
                said.words.push(Word { text: "be".into(), ..word.clone() });
            }
            "might" | "may" => said.hedged = true,
            _ if HEDGE.has(word) => said.hedged = true,
            _ if is_adverb(word) && !after.is_empty() => {
                said.negated |= among(&word.text, "rarely seldom hardly barely");
                said.changed |= among(&word.text, "now currently");
                said.recent |= among(&word.text, "just recently finally");
            }
            _ => break,
        }
        said.habitual |= HABITUAL.has(word);
        rest = &rest[skip..];
    }
    let finite = said.words.is_empty();
    said.words.extend_from_slice(rest);
    if finite {
        let verb = &mut said.words[0].text;
        *verb = if said.perfect && verb == "got" { "have".into() } else { bare_form(verb).into() };
    }
    said.trim_end();
    Some(said)
}

impl Speech<'_> {
    /// Takes off the closing words that say nothing of the thing itself.
    fn trim_end(&mut self) {
        while let Some([kept, end, ..]) = capture!(
            &self.words,
            "* =any_more|any_longer|these_days|right_now|at_the_moment|at_all|a_lot|very_much|so_much|as_well|@NOW|,",
            "* =by_the_way|after_all|i_think|i_guess|i_believe|@HEDGE|for_now",
        ) {
            if end[0].is("today") {
                return;
            }
            self.changed |= fits!(end, "now|nowadays|anymore|any_more|any_longer|these_days|instead");
            self.hedged |= fits!(end, "i ..", "@HEDGE");
            let length = kept.len();
            self.words.truncate(length);
        }
    }
}
