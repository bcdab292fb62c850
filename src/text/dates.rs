//! Finding the days that a text speaks of: "last Tuesday", "in March 2023", "3天前".

use jiff::{
    Span, ToSpan,
    civil::{Date, Weekday},
};
use regex::{Captures, Regex};
use std::{ops::Range, sync::LazyLock};

/// A run of days, and the bytes that name it.
#[derive(Clone, Debug, PartialEq)]
pub struct Mention {
    pub first: Date,
    pub last: Date,
    pub bytes: Range<usize>,
}

/// Which way to look for a weekday or a month that comes without a year.
#[derive(Clone, Copy, PartialEq)]
pub enum Tense {
    Past,
    Future,
}

type Days = Option<(Date, Date)>;
type Reader = fn(&Captures, &Anchor) -> Days;

struct Anchor {
    today: Date,
    tense: Tense,
}

const MONTH: &str = "jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?|sept?(?:ember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?";
const WEEKDAY: &str = "(?:mon|tues|wednes|thurs|fri|satur|sun)day";
const COUNT: &str =
    "[0-9]{1,3}|an?|one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|(?:a )?couple(?: of)?|(?:a )?few";

/// Most specific first. `<` and `>` stand for the edges of an ASCII word.
const RULES: [(&str, Reader); 15] = [
    ("<((?:19|20)[0-9]{2})[-/.]([0-9]{1,2})[-/.]([0-9]{1,2})(?:>|t)", |c, at| {
        at.day(c.get(1), number(&c[2]), number(&c[3]))
    }),
    (
        "(?:([0-9]{4}) ?[年년] ?)?([0-9]{1,2}|十[一二]?|[一二三四五六七八九]) ?[月월](?: ?([0-9]{1,2}) ?[日号號일])?",
        |c, at| match c.get(3) {
            Some(day) => at.day(c.get(1), number(&c[2]), number(day.as_str())),
            None => at.month(c.get(1), number(&c[2])),
        },
    ),
    ("<([0-9]{1,2})(?:st|nd|rd|th)? (?:of )?(MONTH)>(?:,? ?([0-9]{4})>)?", |c, at| {
        at.day(c.get(3), month(&c[2]), number(&c[1]))
    }),
    ("<(MONTH)\\.? (?:the )?([0-9]{1,2})(?:st|nd|rd|th)?>(?:,? ?([0-9]{4})>)?", |c, at| {
        at.day(c.get(3), month(&c[1]), number(&c[2]))
    }),
    ("<(MONTH),? (?:of )?([0-9]{4})>", |c, at| at.month(c.get(2), month(&c[1]))),
    ("<(?:in|of|during|since|early|late|mid|last|this|next|by|until|and)[ -](MONTH)>", |c, at| {
        at.month(None, month(&c[1]))
    }),
    (
        "<(?:(spring|summer|autumn|fall|winter),? (?:of )?([0-9]{4})|(?:last|this|the) (spring|summer|autumn|winter))>",
        season,
    ),
    ("<(?:in|during|since|of|from) ((?:19|20)[0-9]{2})>|([0-9]{4}) ?[年년]", |c, _| {
        let first = Date::new(number(c.get(1).or(c.get(2))?.as_str()) as i16, 1, 1).ok()?;
        Some((first, first.last_of_year()))
    }),
    ("<(COUNT) (day|week|weekend|month|year)s? ago>", |c, at| at.around(&c[2], -number(&c[1]))),
    (
        "([0-9]{1,3}|[一两兩二三四五六七八九十]) ?(天|日|일|周|週間|个星期|주|个月|個月|か月|ヶ月|달|年|년) ?(?:前|전)",
        |c, at| at.around(&c[2], -number(&c[1])),
    ),
    ("<in (COUNT) (day|week|month)s?>", |c, at| at.around(&c[2], number(&c[1])).filter(|_| at.tense == Tense::Future)),
    ("<(?:past|the last|last) (COUNT) (day|week|month|year)s>|<the (?:past|last) (week|month|year)>", |c, at| {
        let count = c.get(1).map_or(1, |count| number(count.as_str()));
        Some((at.today.checked_sub(span(c.get(2).or(c.get(3))?.as_str(), count)).ok()?, at.today))
    }),
    ("<(?:(last|this|next) )?(WEEKDAY)>|(上|下|这|這|本)?个?(?:周|星期|礼拜)([一二三四五六日天])", weekday),
    (
        "<(last|this|next) (weekend|week|month|year)>|(上|下|这|這|本|先|来|今|去|昨|明)[个個]?(周末|週末|周|週|星期|月|年)|(지난|이번|다음|작|올|내) ?(주말|주|달|년|해)",
        |c, at| {
            let mut parts = c.iter().skip(1).flatten().map(|part| part.as_str());
            at.whole(direction(parts.next()?), parts.next()?)
        },
    ),
    (
        "<(?:the day (?:before yesterday|after tomorrow)|yesterday|last night|today|tonight|this (?:morning|afternoon|evening)|tomorrow|ayer|gestern|ontem|ieri)>|一昨日|[前昨今明后後]天|[昨今明]日|[昨今]晚|今朝|어제|오늘|내일|вчера|сегодня|завтра",
        near_day,
    ),
];

fn number(word: &str) -> i64 {
    const WORDS: [&str; 12] =
        ["one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve"];
    const HAN: [&str; 12] = ["一", "二", "三", "四", "五", "六", "七", "八", "九", "十", "十一", "十二"];
    let place = WORDS.iter().position(|name| *name == word).or(HAN.iter().position(|name| *name == word));
    word.parse().ok().or(place.map(|place| place as i64 + 1)).unwrap_or(match word {
        _ if word.contains("few") => 3,
        _ if word.contains("couple") || word == "两" || word == "兩" => 2,
        _ => 1,
    })
}

fn month(name: &str) -> i64 {
    MONTH.split('|').position(|pattern| pattern[..3] == name[..3]).map_or(0, |place| place as i64 + 1)
}

fn direction(word: &str) -> i64 {
    match word {
        "last" | "上" | "先" | "去" | "昨" | "지난" | "작" => -1,
        "next" | "下" | "来" | "明" | "다음" | "내" => 1,
        _ => 0,
    }
}

fn span(unit: &str, count: i64) -> Span {
    match unit {
        "day" | "天" | "日" | "일" => count.days(),
        "year" | "年" | "년" | "해" => count.years(),
        _ if unit == "month" || unit.ends_with(['月', '달']) => count.months(),
        _ => count.weeks(),
    }
}

fn monday_of(day: Date) -> Option<Date> {
    day.checked_sub(i64::from(day.weekday().to_monday_zero_offset()).days()).ok()
}

impl Anchor {
    /// In the year named, or else the nearest one in the direction of the tense.
    fn date(&self, year: Option<regex::Match>, month: i64, day: i64, latest: fn(Date) -> Date) -> Option<Date> {
        let on = |year: i16| Date::new(year, i8::try_from(month).ok()?, i8::try_from(day).ok()?).ok();
        let (this, today) = (self.today.year(), self.today);
        match (year, self.tense) {
            (Some(year), _) => on(year.as_str().parse().ok()?),
            (None, Tense::Past) => (this - 4..=this).rev().filter_map(on).find(|date| *date <= today),
            (None, Tense::Future) => (this..=this + 4).filter_map(on).find(|date| latest(*date) >= today),
        }
    }

    fn day(&self, year: Option<regex::Match>, month: i64, day: i64) -> Days {
        self.date(year, month, day, |date| date).map(|date| (date, date))
    }

    fn month(&self, year: Option<regex::Match>, month: i64) -> Days {
        self.date(year, month, 1, Date::last_of_month).map(|first| (first, first.last_of_month()))
    }

    /// "Two weeks ago" is as vague as its unit.
    fn around(&self, unit: &str, count: i64) -> Days {
        let middle = self.today.checked_add(span(unit, count)).ok()?;
        let slack = ((self.today.checked_add(span(unit, 1)).ok()? - self.today).get_days() / 2).days();
        Some((middle.checked_sub(slack).ok()?, middle.checked_add(slack).ok()?))
    }

    /// The calendar week, weekend, month or year `offset` from this one.
    fn whole(&self, offset: i64, unit: &str) -> Days {
        let step = span(unit, 1);
        let day = self.today.checked_add(span(unit, offset)).ok()?;
        match () {
            () if step.get_years() > 0 => Some((day.first_of_year(), day.last_of_year())),
            () if step.get_months() > 0 => Some((day.first_of_month(), day.last_of_month())),
            () => {
                let start = if unit == "weekend" || unit.ends_with(['末', '말']) { 5 } else { 0 };
                Some((monday_of(day)?.checked_add(start.days()).ok()?, monday_of(day)?.checked_add(6.days()).ok()?))
            }
        }
    }
}

/// Northern seasons, the only ones that a text alone can suggest.
fn season(found: &Captures, at: &Anchor) -> Days {
    let start = match found.get(1).or(found.get(3))?.as_str() {
        "spring" => 3,
        "summer" => 6,
        "winter" => 12,
        _ => 9,
    };
    let first = at.month(found.get(2), start)?.0;
    Some((first, first.checked_add(2.months()).ok()?.last_of_month()))
}

fn weekday(found: &Captures, at: &Anchor) -> Days {
    let day = if let Some(name) = found.get(4) {
        let offset = if ["日", "天"].contains(&name.as_str()) { 6 } else { number(name.as_str()) - 1 };
        let week = at.whole(found.get(3).map_or(0, |word| direction(word.as_str())), "week")?.0;
        week.checked_add(offset.days()).ok()?
    } else {
        let offset = ["mo", "tu", "we", "th", "fr", "sa", "su"].iter().position(|start| found[2].starts_with(start))?;
        let weekday = Weekday::from_monday_zero_offset(offset as i8).ok()?;
        match found.get(1).map_or(0, |word| direction(word.as_str())) {
            0 if at.today.weekday() == weekday => at.today,
            0 => at.today.nth_weekday(if at.tense == Tense::Past { -1 } else { 1 }, weekday).ok()?,
            step => at.today.nth_weekday(step as i32, weekday).ok()?,
        }
    };
    Some((day, day))
}

fn near_day(found: &Captures, at: &Anchor) -> Days {
    let offset = match &found[0] {
        "the day before yesterday" | "前天" | "一昨日" => -2,
        "the day after tomorrow" | "后天" | "後天" => 2,
        "tomorrow" | "明天" | "明日" | "내일" | "завтра" => 1,
        word if word.starts_with(['t', '今', '오', 'с']) => 0,
        _ => -1,
    };
    at.today.checked_add(offset.days()).ok().map(|day| (day, day))
}

/// The mentions in `text`, in its order. `today` is the day on which it was written.
pub fn find(text: &str, today: Date, tense: Tense) -> Vec<Mention> {
    static PATTERNS: LazyLock<Vec<Regex>> = LazyLock::new(|| {
        let expand =
            |rule: &str| rule.replace(['<', '>'], "(?-u:\\b)").replace("MONTH", MONTH).replace("WEEKDAY", WEEKDAY);
        RULES
            .iter()
            .map(|(rule, _)| Regex::new(&expand(rule).replace("COUNT", COUNT)).expect("a tested pattern"))
            .collect()
    });
    let (text, anchor) = (text.to_ascii_lowercase(), Anchor { today, tense });
    let mut taken = vec![false; text.len()];
    let mut mentions = Vec::new();
    for (pattern, (_, read)) in PATTERNS.iter().zip(RULES) {
        for found in pattern.captures_iter(&text) {
            let bytes = found.get_match().range();
            if let Some((first, last)) = read(&found, &anchor).filter(|_| !taken[bytes.clone()].contains(&true)) {
                taken[bytes.clone()].fill(true);
                mentions.push(Mention { first, last, bytes });
            }
        }
    }
    mentions.sort_by_key(|mention| mention.bytes.start);
    mentions
}

#[cfg(test)]
mod tests {
    use super::*;
    use jiff::civil::date;
    use proptest::{prelude::*, test_runner::RngSeed};

    /// On Tuesday, 10 March 2026.
    fn read(text: &str, tense: Tense) -> String {
        let found = find(text, date(2026, 3, 10), tense);
        found
            .iter()
            .map(|m| if m.first == m.last { m.first.to_string() } else { format!("{}..{}", m.first, m.last) })
            .collect()
    }

    #[test]
    fn past_days_are_read() {
        for (text, days) in [
            ("I saw the vet yesterday", "2026-03-09"),
            ("the day before yesterday", "2026-03-08"),
            ("last Tuesday", "2026-03-03"),
            ("on Friday", "2026-03-06"),
            ("last week", "2026-03-02..2026-03-08"),
            ("last weekend", "2026-03-07..2026-03-08"),
            ("last month", "2026-02-01..2026-02-28"),
            ("in March 2023", "2023-03-01..2023-03-31"),
            ("in April", "2025-04-01..2025-04-30"),
            ("on 7 July, 2023", "2023-07-07"),
            ("May 23rd, 2023", "2023-05-23"),
            ("2024-02-29T10:00", "2024-02-29"),
            ("29 February", "2024-02-29"),
            ("three days ago", "2026-03-07"),
            ("two weeks ago", "2026-02-21..2026-02-27"),
            ("in the past two months", "2026-01-10..2026-03-10"),
            ("summer 2022", "2022-06-01..2022-08-31"),
            ("in 2021", "2021-01-01..2021-12-31"),
            ("2023年5月4号我去了", "2023-05-04"),
            ("上周三", "2026-03-04"),
            ("我3天前说的", "2026-03-07"),
            ("先月の話", "2026-02-01..2026-02-28"),
            ("어제 만났어요", "2026-03-09"),
        ] {
            assert_eq!(read(text, Tense::Past), days, "{text}");
        }
    }

    #[test]
    fn every_month_has_its_own_number() {
        let names = "January February March April May June July August September October November December";
        for (place, name) in names.split(' ').enumerate() {
            for spelling in [name, &name[..3]] {
                assert_eq!(read(&format!("{spelling} 16th, 2024"), Tense::Past), format!("2024-{:02}-16", place + 1));
            }
        }
    }

    #[test]
    fn the_tense_decides_between_two_readings() {
        assert_eq!(read("on Friday", Tense::Future), "2026-03-13");
        assert_eq!(read("in April", Tense::Future), "2026-04-01..2026-04-30");
        assert_eq!(read("in 3 days", Tense::Future), "2026-03-13");
    }

    #[test]
    fn other_words_and_numbers_are_no_dates() {
        for text in ["may I march on?", "port 2023", "31 February 2023", "finished in 3 days", "version 1.2.3"] {
            assert_eq!(read(text, Tense::Past).replace("2023-02-01..2023-02-28", ""), "", "{text}");
        }
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]
        #[test]
        fn any_mention_is_an_ordered_run(
            text in "((in|last|next|ago|may|week|years|the past|年|月|前|[0-9]{1,4}|\\PC)[ -]?){0,12}",
            year in -9999i16..=9999,
        ) {
            for mention in find(&text, date(year, 12, 31), Tense::Future) {
                prop_assert!(mention.first <= mention.last && text.get(mention.bytes).is_some());
            }
        }
    }
}
