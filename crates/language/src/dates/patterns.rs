//! One regex for each form of date, put together from the patterns of all languages.

use crate::{
    languages,
    tables::{Form, Language},
    vocabulary::{rows, words},
};
use regex::{Captures, Match, Regex};
use std::{cmp::Reverse, collections::BTreeMap, ops::Range, sync::OnceLock};

/// Patterns that no one language owns. A language joins in by giving their parts.
const SHARED: [(Form, &str); 15] = [
    (Form::Numeric, r"\b(?<year>(?:19|20)[0-9]{2})[-/.](?<month>[0-9]{1,2})[-/.](?<day>[0-9]{1,2})(?:\b|t)"),
    (
        Form::Marked,
        "(?:(?<year>[0-9]{4}) ?{YEAR_MARK} ?)?(?<month>[0-9]{1,2}|{MONTH_NUMERAL}) ?{MONTH_MARK}\
        (?: ?(?<day>[0-9]{1,2}) ?{DAY_MARK})?",
    ),
    (Form::DayMonth, r"\b(?<day>[0-9]{1,2})\.(?<month>[0-9]{1,2})\.(?<year>(?:19|20)[0-9]{2})\b"),
    (Form::Year, "(?<year>[0-9]{4}) ?{YEAR_MARK}"),
    (Form::Ago, "(?<count>[0-9]{1,3}|{COUNT_NUMERAL}) ?(?<unit>{UNIT_MARK}) ?{AGO_MARK}"),
    (
        Form::DayMonth,
        r"\b(?<day>[0-9]{1,2})(?:\.|er|º)? (?:de )?(?<month>{MONTH_NAME})(?: (?:de )?(?<year>[0-9]{4})\b)?",
    ),
    (Form::DayMonth, r"\b{ON_DAY} (?<day>[0-9]{1,2})/(?<month>[0-9]{1,2})(?:/(?<year>[0-9]{4}))?\b"),
    // What follows tells it from a share, an hour or a longer number.
    (Form::DayOfMonth, r"\b{ON_DAY} (?<day>[0-9]{1,2})(?<next>$|[,;.](?: |$)| [^0-9%h])"),
    (Form::Portion, "(?<portion>{PORTION_OF}) (?:de |di )?(?<month>{MONTH_NAME})"),
    (Form::Ahead, "(?<count>[0-9]{1,3}|{COUNT_NUMERAL}) ?(?<unit>{UNIT_MARK}) ?{AHEAD_MARK}"),
    (Form::Month, "{IN_MONTH} (?<month>{MONTH_NAME})(?: (?:de )?(?<year>[0-9]{4}))?"),
    (Form::Weekday, "(?<step>{STEP_BEFORE}) (?<weekday>{DAY_NAME})"),
    (Form::Weekday, "(?<weekday>{DAY_NAME})(?: (?<step>{STEP_AFTER}))?"),
    (Form::Period, "(?<step>{STEP_BEFORE}) (?<unit>{PERIOD})"),
    (Form::Period, "(?<unit>{PERIOD}) (?<step>{STEP_AFTER})"),
];

/// Regex sources for a date that is written in full, as files have them.
pub struct FullDates {
    /// "2023-05-04", "2023年5月4日": the groups `y`, `m` and `d`.
    pub year_first: String,
    /// "4. Mai 2023": `d`, `m`, and `y` or the two digits `yy`.
    pub day_first: String,
    /// "May 4th, 2023": `m`, `d` and `y`.
    pub month_first: String,
    /// The words between a date and its time of day.
    pub before_time: String,
}

impl FullDates {
    /// `m` is a number, or a word for `month_number`.
    pub fn in_any_language() -> Self {
        let months = words(|language| language.dates.months);
        let accented: String = months.flat_map(str::chars).filter(|c| !c.is_ascii()).collect();
        let source = |pattern: &str| with_parts(pattern).replace("{NAME}", &format!("[A-Za-z{accented}]{{3,10}}"));
        Self {
            year_first: source(
                "(?<y>(?:19|20)[0-9]{2})(?:[-/._ ]|{FULL_YEAR_MARK})(?<m>[0-9]{1,2}|{NAME})\
                (?:[-/._ ]|{FULL_MONTH_MARK})(?<d>[0-9]{1,2}){FULL_DAY_MARK}?",
            ),
            day_first: source(
                "(?<d>[0-9]{1,2}){FULL_ORDINAL}?[-/_ ]*{FULL_BEFORE_MONTH}?(?<m>{NAME})[.]?\
                (?:[-/_, ]*{FULL_BEFORE_YEAR}?(?<y>[0-9]{4})|-(?<yy>[0-9]{2}))",
            ),
            month_first: source(
                "(?<m>{NAME})[.]?[-/_ ]+(?<d>[0-9]{1,2}){FULL_ORDINAL_AFTER_MONTH}?[-/_, ]+(?<y>[0-9]{4})",
            ),
            before_time: source("{FULL_BEFORE_TIME}"),
        }
    }
}

/// `pattern` with each `{PART}` written out.
fn with_parts(pattern: &str) -> String {
    let mut parts = BTreeMap::<String, Vec<&str>>::new();
    for (name, source) in rows(|language| language.dates.parts) {
        let is_plain = !source.contains('(');
        parts.entry(format!("{{{name}}}")).or_default().extend(source.split(|c| c == '|' && is_plain));
    }
    let write_out = |pattern: String, (name, mut sources): (String, Vec<&str>)| {
        // The first that fits is taken, and the German "Juli" is the start of the Spanish "julio".
        sources.sort_by_key(|source| Reverse(source.len()));
        pattern.replace(&name, &format!("(?:{})", sources.join("|")))
    };
    parts.into_iter().fold(pattern.to_owned(), write_out)
}

/// The phrases of a table, each before those that are part of it.
fn longest_first<'a, T: 'a>(table: impl Iterator<Item = &'a (&'static str, T)>) -> Vec<&'static str> {
    let mut all = Vec::from_iter(table.flat_map(|(phrases, _)| phrases.split('|')));
    all.sort_by_key(|phrase| Reverse(phrase.len()));
    all
}

/// `patterns` of a language, with `{#}` and `{UNIT}` written out from its own numbers and units.
fn written_out(language: &Language, patterns: &[(Form, &str)]) -> Vec<(Form, String)> {
    let numbers = [vec!["[0-9]{1,3}"], longest_first(language.dates.numbers.iter())].concat().join("|");
    let units = longest_first(language.dates.units.iter()).join("|");
    let (count, unit) = (format!("(?<count>{numbers})"), format!("(?<unit>{units})"));
    patterns.iter().map(|(form, source)| (*form, source.replace("{#}", &count).replace("{UNIT}", &unit))).collect()
}

fn near_days<'a>(table: impl Iterator<Item = &'a (&'static str, i64)>) -> impl Iterator<Item = (Form, String)> {
    let whole = |phrase: &str| if phrase.is_ascii() { format!(r"\b{phrase}\b") } else { phrase.to_owned() };
    longest_first(table).into_iter().map(move |phrase| (Form::NearDay, whole(phrase)))
}

pub struct Pattern {
    pub form: Form,
    /// The one language in whose texts it counts, if not in all.
    pub language: Option<&'static Language>,
    source: String,
    regex: OnceLock<Regex>,
}

impl Pattern {
    /// One for each form.
    fn joined(sources: impl Iterator<Item = (Form, String)>, language: Option<&'static Language>) -> Vec<Self> {
        let mut forms = BTreeMap::<Form, Vec<String>>::new();
        for (form, source) in sources {
            let alternatives = forms.entry(form).or_default();
            // A regex may have each name only once, so each alternative numbers its own.
            alternatives.push(source.replace("(?<", &format!("(?<_{}.", alternatives.len())));
        }
        let join = |(form, alternatives): (Form, Vec<String>)| Self {
            form,
            language,
            source: alternatives.join("|"),
            regex: OnceLock::new(),
        };
        forms.into_iter().map(join).collect()
    }

    /// In the order of their forms.
    pub fn all() -> Vec<Self> {
        let listed = languages::ALL.iter().flat_map(|language| written_out(language, language.dates.patterns));
        let common = near_days(rows(|language| language.dates.near_days))
            .chain(listed)
            .chain(SHARED.map(|(form, source)| (form, source.to_owned())));
        let mut all = Self::joined(common, None);
        for &language in languages::ALL {
            let own = written_out(language, language.dates.own_patterns);
            all.extend(Self::joined(near_days(language.dates.own_near_days.iter()).chain(own), Some(language)));
        }
        all.sort_by_key(|pattern| pattern.form);
        all
    }

    pub fn find_in<'a>(&'a self, text: &'a str) -> impl Iterator<Item = Found<'a>> {
        let compile = || Regex::new(&with_parts(&self.source).replace(r"\b", r"(?-u:\b)")).expect("a tested pattern");
        let regex = self.regex.get_or_init(compile);
        regex.captures_iter(text).map(move |captures| Found { regex, captures })
    }
}

pub struct Found<'a> {
    regex: &'a Regex,
    captures: Captures<'a>,
}

impl<'a> Found<'a> {
    pub fn whole(&self) -> Match<'a> {
        self.captures.get_match()
    }

    /// Without the groups `lead` and `next`, which only show what the words between them are.
    pub fn bytes(&self) -> Range<usize> {
        let start = self.group("lead").map_or(self.whole().start(), |lead| lead.end());
        start..self.group("next").map_or(self.whole().end(), |next| next.start())
    }

    /// The group that the pattern calls `name`, in whichever alternative matched.
    pub fn group(&self, name: &str) -> Option<Match<'a>> {
        let mut groups = self.regex.capture_names().zip(self.captures.iter());
        groups.find_map(|(numbered, group)| {
            group.filter(|_| numbered.and_then(|own| own.split('.').nth(1)) == Some(name))
        })
    }
}
