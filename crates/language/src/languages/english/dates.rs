//! English dates.

use crate::tables::{Dates, Form, Portion, Unit};

pub const DATES: Dates = Dates {
    patterns: &[
        (
            Form::DayMonth,
            // `\b` would find "may" in "mayıs", and hide that from the pattern of its own language.
            r"\b(?<day>[0-9]{1,2})(?:st|nd|rd|th)? (?:of )?(?<month>{MONTH})(?:(?:, ?| )(?<year>[0-9]{4})\b|(?<next>$|[^0-9a-zà-ž_]))",
        ),
        (
            Form::MonthDay,
            r"\b(?<month>{MONTH})\.? (?:the )?(?<day>[0-9]{1,2})(?:st|nd|rd|th)?\b(?:,? ?(?<year>[0-9]{4})\b)?",
        ),
        (Form::Portion, r"\b(?<portion>{PORTION})(?: of |[ -])(?<month>{MONTH})\b(?:,? (?<year>[0-9]{4})\b)?"),
        (
            Form::Portion,
            r"\b(?<portion>{PORTION})(?: of (?:the )?| )(?:(?<step>last|this|next) )?(?<unit>week|month|year)\b",
        ),
        (Form::MonthYear, r"\b(?<month>{MONTH}),? (?:of )?(?<year>[0-9]{4})\b"),
        (Form::Month, r"\b(?:in|of|during|since|last|this|next|by|{UNTIL}|and)[ -](?<month>{MONTH})\b"),
        (Form::Season, r"\b(?<season>spring|summer|autumn|fall|winter),? (?:of )?(?<year>[0-9]{4})\b"),
        (Form::Season, r"\b(?:last|this|the) (?<season>spring|summer|autumn|winter)\b"),
        (Form::Year, r"\b(?:in|during|since|of|from) (?<year>(?:19|20)[0-9]{2})\b"),
        (Form::Ago, r"\b(?<count>{COUNT}) (?<unit>day|week|weekend|month|year)s? ago\b"),
        (Form::Ahead, r"\bin (?<count>{COUNT}) (?<unit>day|week|month)s?\b"),
        (Form::Recent, r"\b(?:past|the last|last) (?<count>{COUNT}) (?<unit>day|week|month|year)s\b"),
        (Form::Recent, r"\bthe (?:past|last) (?<unit>week|month|year)\b"),
        (Form::Coming, r"\b(?:next|coming) (?<count>{COUNT}) (?<unit>day|week|month)s\b"),
        // What follows tells it from "on the 3rd floor".
        (
            Form::DayOfMonth,
            r"\b(?:on|by|to|for|{UNTIL}) the (?<day>[0-9]{1,2})(?:st|nd|rd|th)(?:$|[.,;!?)]| (?:at|and|or|if|but|so|for|to|i|we)\b)",
        ),
        (Form::DayOfMonth, r"\b{WEEKDAY},? (?:the )?(?<day>[0-9]{1,2})(?:st|nd|rd|th)\b"),
        (Form::Weekday, r"\b(?<day_of_week>{WEEKDAY}) (?<step>last|this|next) week\b"),
        (Form::Weekday, r"\b(?:(?<step>last|this|next) )?(?<weekday>{WEEKDAY})\b"),
        (Form::Weekday, r"\b(?:on|by|{UNTIL}) (?<weekday>mon|tues?|wed|thu(?:rs?)?|fri)\b"),
        (Form::Period, r"\b(?<step>last|this|next) (?<unit>weekend|week|month|year)\b"),
    ],
    parts: &[
        (
            "MONTH",
            "jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?|sept?(?:ember)?|\
            oct(?:ober)?|nov(?:ember)?|dec(?:ember)?",
        ),
        (
            "COUNT",
            "[0-9]{1,3}|an?|one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|\
            (?:a )?couple(?: of)?|(?:a )?few",
        ),
        ("WEEKDAY", "(?:mon|tues|wednes|thurs|fri|satur|sun)day"),
        ("PORTION", "start|beginning|early|middle|mid|late|end"),
        ("UNTIL", "until|till?|through|thru"),
        ("FULL_ORDINAL", "st|nd|rd|th"),
        ("FULL_ORDINAL_AFTER_MONTH", "st|nd|rd|th"),
        ("FULL_BEFORE_MONTH", "of "),
        ("FULL_BEFORE_TIME", ",? at "),
    ],
    months: "january february march april may june july august september october november december",
    weekdays: &[
        ("monday|mon", 0),
        ("tuesday|tue|tues", 1),
        ("wednesday|wed", 2),
        ("thursday|thu|thur|thurs", 3),
        ("friday|fri", 4),
        ("saturday", 5),
        ("sunday", 6),
    ],
    // Northern seasons, the only ones that a text alone can suggest.
    seasons: &[("spring", 3), ("summer", 6), ("autumn|fall", 9), ("winter", 12)],
    numbers: &[
        ("one|a|an", 1),
        ("two|couple|a couple|couple of|a couple of", 2),
        ("three|few|a few", 3),
        ("four", 4),
        ("five", 5),
        ("six", 6),
        ("seven", 7),
        ("eight", 8),
        ("nine", 9),
        ("ten", 10),
        ("eleven", 11),
        ("twelve", 12),
    ],
    units: &[
        ("day", Unit::Day),
        ("week", Unit::Week),
        ("weekend", Unit::Weekend),
        ("month", Unit::Month),
        ("year", Unit::Year),
    ],
    portions: &[
        ("start|beginning", Portion::Start),
        ("early", Portion::Early),
        ("mid|middle", Portion::Middle),
        ("late", Portion::Late),
        ("end", Portion::End),
    ],
    steps: &[("last", -1), ("next", 1)],
    near_days: &[
        ("the day before yesterday", -2),
        ("yesterday|last night", -1),
        ("today|tonight|this morning|this afternoon|this evening", 0),
        ("tomorrow", 1),
        ("the day after tomorrow", 2),
    ],
    approximate_endings: "ago",
    ..Dates::EMPTY
};
