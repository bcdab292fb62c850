//! The names in a text: whom it introduces, and where a known name stands.

use crate::{
    claim::EntityKind,
    classes::NOT_NAMES,
    languages,
    rules::own_parts,
    script::{is_dense, splits_word},
    tables::Circle,
    terms::terms,
    text::folded,
    vocabulary::{Field, meaning, phrases, rows},
};

const MOST_NAME_WORDS: usize = 3;
/// How many words after "project" its name may be given.
const NAMED_WITHIN: usize = 6;
/// A shorter name is often a word too, so without its capital it is not taken for the name.
const SURE_LETTERS: usize = 4;

#[derive(Clone, Debug, PartialEq)]
pub struct Introduced {
    pub name: String,
    pub kind: EntityKind,
    /// What they are to the speaker, in lower case: "sister".
    pub role: Option<String>,
    /// The same as it was said: "my sister".
    pub called: Option<String>,
}

fn circle(role: &str) -> Option<Circle> {
    meaning(role.rsplit(' ').next()?, |language| language.introductions.roles)
}

/// Whether one person is likely to be both, as with "boyfriend" and "husband".
pub fn is_same_role(a: &str, b: &str) -> bool {
    let is_plain = |role: &str| circle(role).is_some_and(|circle| circle != Circle::Other);
    // A role that we do not know may be anything.
    a == b || circle(a).is_none() || circle(b).is_none() || (is_plain(a) && circle(a) == circle(b))
}

/// The words by which a question may ask for all who have `role`.
pub fn words_for(role: &str) -> String {
    let own = circle(role).filter(|circle| *circle != Circle::Other);
    let alike = rows(|language| language.introductions.roles).filter(|(_, circle)| Some(*circle) == own);
    // Not every sister is a brother, but any of these is a colleague.
    let general = alike.flat_map(|(words, circle)| words.split('|').take(if *circle == Circle::Work { 4 } else { 1 }));
    Vec::from_iter(general.chain([role])).join(" ")
}

/// "My son", and "our son" too.
pub fn ways_to_say(called: &str) -> Vec<String> {
    let (own, role) = called.split_once(' ').unwrap_or_default();
    let lists = languages::ALL.iter().map(|language| language.introductions.own.split('|'));
    let alike = lists.filter(|list| !own.is_empty() && list.clone().any(|word| word == own)).flatten();
    alike.filter(|word| *word != own).map(|word| format!("{word} {role}")).chain([called.to_owned()]).collect()
}

struct Word<'a> {
    written: &'a str,
    lower: String,
    /// A mark follows, so no name runs on.
    closes: bool,
    /// "Ivo's".
    owns: bool,
}

impl Word<'_> {
    fn is(&self, field: Field) -> bool {
        phrases(field).any(|phrase| phrase == self.lower || phrase.replace('\'', "") == self.lower)
    }

    fn is_name(&self) -> bool {
        let is_ordinary = terms(self.written).iter().all(|&term| NOT_NAMES.contains(term));
        let is_capital = self.written.starts_with(char::is_uppercase) && self.written.contains(char::is_lowercase);
        is_capital && (self.is_title() || (!is_ordinary && circle(&self.lower).is_none()))
    }

    fn is_title(&self) -> bool {
        self.is(|language| language.introductions.titles)
    }
}

fn words(sentence: &str) -> Vec<Word<'_>> {
    let runs = Vec::from_iter(sentence.split_whitespace());
    let word = |(at, run): (usize, _)| {
        let whole = str::trim_matches(run, |c: char| !c.is_alphanumeric());
        let owner = ["'s", "’s"].iter().find_map(|ending| whole.strip_suffix(ending));
        let written = owner.filter(|owner| owner.starts_with(char::is_uppercase) && owner.len() > 3).unwrap_or(whole);
        let closes = !run.ends_with(written) || runs.get(at + 1).is_some_and(|next| next.starts_with('('));
        Word { written, lower: folded(written).replace('’', "'"), closes, owns: written != whole }
    };
    runs.iter().copied().enumerate().map(word).filter(|word| !word.written.is_empty()).collect()
}

/// The name with which `words` start.
fn name(words: &[Word]) -> Option<String> {
    let count = words.iter().take(MOST_NAME_WORDS).take_while(|word| word.is_name()).count();
    let end = words[..count].iter().position(|word| word.closes && !word.is_title()).map_or(count, |last| last + 1);
    let has_name = words[..end].iter().any(|word| !word.is_title());
    has_name.then(|| Vec::from_iter(words[..end].iter().map(|word| word.written)).join(" "))
}

fn is_link(word: &Word) -> bool {
    word.is(|language| language.introductions.is) || word.is(|language| language.introductions.called)
}

/// Whom the role at `at` introduces: "my sister Ines", "husband is Tom", "Ines (my sister)".
fn by_role(words: &[Word], at: usize) -> Option<Introduced> {
    let (role, circle) = (&words[at], circle(&words[at].lower)?);
    let own = (at.saturating_sub(2)..=at).rfind(|&n| words[n].is(|language| language.introductions.own));
    let opens = at == 0 || words[at - 1].closes;
    let is_anothers = at > 0 && words[at - 1].owns;
    let links = words[at + 1..].iter().take(2).take_while(|word| is_link(word)).count();
    let is_named = words[at + 1..][..links].iter().any(|word| word.is(|language| language.introductions.called));
    // "My sister's Volvo", and "my dog, Ines says, is ill".
    let follows = !role.lower.contains('\'') && (own.is_some() || (opens && links > 0) || is_named);
    let is_set_off = |name: &String| words[at + links + name.split(' ').count()].closes || at + 2 == words.len();
    let after = name(&words[at + 1 + links..]).filter(|name| follows && (!role.closes || is_set_off(name)));
    let before = || {
        let end = own? - words[..own?].iter().rev().take(1).take_while(|word| is_link(word)).count();
        let start = end - words[..end].iter().rev().take(2).take_while(|word| word.is_name()).count();
        // In "Ines, my sister is ill" Ines is only spoken to.
        let is_apposition = end < own? || (words[..end].last()?.closes && (role.closes || at + 1 == words.len()));
        name(&words[start..end]).filter(|_| is_apposition)
    };
    let is_speakers = !is_anothers && (own.is_some() || opens);
    Some(Introduced {
        name: after.or_else(before)?,
        kind: if circle == Circle::Pet { EntityKind::Other } else { EntityKind::Person },
        role: is_speakers.then(|| role.lower.clone()),
        called: own
            .filter(|_| is_speakers)
            .map(|own| if own == at { role.lower.clone() } else { format!("{} {}", words[own].lower, role.lower) }),
    })
}

/// The project that is named soon after the word for one, at `at`.
fn project(words: &[Word], at: usize) -> Option<String> {
    let after = words.get(at + 1..).filter(|_| words[at].is(|language| language.introductions.projects))?;
    let called = after.iter().take(NAMED_WITHIN).position(|word| word.is(|language| language.introductions.called));
    let given = &after[called? + 1..];
    name(given).or_else(|| Some(given.first().filter(|word| !terms(word.written).is_empty())?.written.to_owned()))
}

/// A name in quotation marks beside the word for a project, in a script without spaces or capitals.
fn quoted_projects(sentence: &str) -> impl Iterator<Item = String> {
    let quoted = sentence.match_indices(['“', '「']).filter_map(|(at, mark)| {
        let (name, after) = sentence[at + mark.len()..].split_once(['”', '」'])?;
        let near: String = sentence[..at].chars().rev().take(NAMED_WITHIN).collect();
        let near: String = near.chars().rev().chain(after.chars().take(NAMED_WITHIN - 2)).collect();
        let mut words = phrases(|language| language.introductions.projects).filter(|word| word.starts_with(is_dense));
        (name.chars().count() <= 10 && words.any(|word| near.contains(word))).then(|| name.to_owned())
    });
    quoted.filter(|name| !name.trim().is_empty())
}

/// The people, pets and projects that a person's own words introduce.
pub fn introduced(text: &str) -> Vec<Introduced> {
    let (mut found, own) = (Vec::<Introduced>::new(), own_parts(text));
    let plain = |name, kind| Introduced { name, kind, role: None, called: None };
    for sentence in own.iter().map(|bytes| &text[bytes.clone()]) {
        let words = words(sentence);
        for at in 0..words.len() {
            let titled =
                || name(&words[at..]).filter(|_| words[at].is_title()).map(|name| plain(name, EntityKind::Person));
            found.extend(by_role(&words, at).or_else(titled));
        }
        found.extend(quoted_projects(sentence).map(|name| plain(name, EntityKind::Project)));
    }
    // A project may get its name in the next sentence.
    let all = Vec::from_iter(own.iter().flat_map(|bytes| words(&text[bytes.clone()])));
    found.extend((0..all.len()).filter_map(|at| project(&all, at)).map(|name| plain(name, EntityKind::Project)));
    let mut seen = Vec::new();
    found.retain(|one| {
        let is_new = !seen.iter().any(|(name, role)| *name == one.name && (one.role.is_none() || *role == one.role));
        seen.push((one.name.clone(), one.role.clone()));
        is_new
    });
    found
}

/// A text in which names are looked for.
pub struct Haystack<'a> {
    text: &'a str,
    lower: String,
}

impl<'a> Haystack<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { text, lower: folded(text) }
    }

    /// Its words in lower case, each also without an "s" that makes it an owner.
    pub fn words(&self) -> impl Iterator<Item = &str> {
        let words = self.lower.split(|c: char| !c.is_alphanumeric() || is_dense(c)).filter(|word| !word.is_empty());
        words.flat_map(|word| [Some(word), word.strip_suffix('s')]).flatten()
    }

    /// Whether `name` stands in it as whole words. "Mark" is a name; "mark" only for those who type no capitals.
    pub fn has(&self, name: &str) -> bool {
        let lower = folded(name);
        let is_careless = self.lower == self.text && name.chars().count() >= SURE_LETTERS;
        let any_case = !name.starts_with(char::is_uppercase) || name.contains(' ') || is_careless;
        !lower.is_empty()
            && self.lower.match_indices(&lower).any(|(at, _)| {
                let end = at + lower.len() + usize::from(self.lower[at + lower.len()..].starts_with('s'));
                let is_whole = !splits_word(&self.lower, at) && !splits_word(&self.lower, end);
                is_whole && (any_case || self.text[at..].starts_with(char::is_uppercase))
            })
    }
}

/// The shorter names by which a person may go: the first name, the last after a title, and "Cas" for Caspian.
pub fn short_forms(name: &str) -> Vec<String> {
    const SHORTEST: usize = 3;
    let words = words(name);
    let Some(first) = words.iter().find(|word| !word.is_title()).filter(|word| word.is_name()) else {
        return Vec::new();
    };
    let is_titled = words[0].is_title();
    let letters = first.written.char_indices().map(|(at, _)| at);
    // With one letter less it is likelier another name: Maria and Marian.
    let starts = letters
        .take(first.written.chars().count() - 1)
        .skip(SHORTEST)
        .filter(|_| !is_titled)
        .map(|end| &first.written[..end]);
    let whole =
        [Some(first.written), words.last().filter(|_| is_titled).map(|last| last.written)].into_iter().flatten();
    let forms = whole.chain(starts).filter(|form| *form != name && self::words(form).iter().all(Word::is_name));
    let mut forms = Vec::from_iter(forms.map(str::to_owned));
    forms.dedup();
    forms
}

#[cfg(test)]
pub(crate) mod tests {
    use super::*;

    pub fn brief(text: &str) -> String {
        let brief = |one: Introduced| format!("{} ({})", one.name, one.role.as_deref().unwrap_or(one.kind.word()));
        Vec::from_iter(introduced(text).into_iter().map(brief)).join(", ")
    }

    #[test]
    fn people_and_projects_are_introduced_by_a_role_a_title_or_a_name() {
        for (text, people) in [
            ("I live in Lisbon with my partner Marta", "Marta (partner)"),
            ("our son is called Ivo and my sister, Ines, is visiting", "Ivo (son), Ines (sister)"),
            ("I asked Ines Vale (my boss) about it", "Ines Vale (boss)"),
            ("Tomas is my brother", "Tomas (brother)"),
            ("saw Dr. Vale on Monday", "Dr Vale (person)"),
            ("her friend Ines came too", ""),
            ("my sister's Volvo broke down", ""),
            ("my dog is ill", ""),
            ("I see my mum Friday", ""),
            ("I started a project. It's called heron, a bird counter", "heron (project)"),
            ("translate: \"my wife Anna is a pilot and flies every day\"", ""),
        ] {
            assert_eq!(brief(text), people, "{text}");
        }
    }

    #[test]
    fn a_name_is_found_as_a_whole_word() {
        for (text, name, found) in [
            ("Is Marta's train late?", "Marta", true),
            ("ask marta", "Marta", true),
            ("Martas Zug", "Marta", true),
            ("Please mark it", "Mark", false),
            ("Martand rang", "Marta", false),
            ("My son is ill", "my son", true),
            ("跟小林吃饭", "小林", true),
        ] {
            assert_eq!(Haystack::new(text).has(name), found, "{text}");
        }
        assert_eq!(short_forms("Matilda Vale"), ["Matilda", "Mat", "Mati", "Matil"]);
        assert_eq!(short_forms("Dr Vale"), ["Vale"]);
    }

    #[test]
    fn roles_of_different_circles_tell_people_apart() {
        assert!(is_same_role("boyfriend", "husband") && is_same_role("sister", "florist"));
        assert!(!is_same_role("sister", "colleague") && !is_same_role("dentist", "plumber"));
    }
}
