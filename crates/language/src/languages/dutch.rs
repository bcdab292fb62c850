//! Dutch.

#[cfg(test)]
use crate::tables::Example::*;
use crate::tables::{Circle, Dates, Introductions, Language, Plans, Reports, Requests, Unit};

pub static LANGUAGE: Language = Language {
    dates: Dates {
        parts: &[
            (
                "MONTH_NAME",
                "januari|februari|maart|april|mei|juni|juli|augustus|september|oktober|november|\
            december",
            ),
            ("DAY_NAME", "donderdag|woensdag|zaterdag|maandag|dinsdag|vrijdag|zondag"),
            ("IN_MONTH", "in"),
            ("STEP_BEFORE", "afgelopen|volgende|volgend|komende|vorig|deze|dit"),
            ("PERIOD", "maand|week|jaar"),
        ],
        months: "januari februari maart april mei juni juli augustus september oktober november december",
        weekdays: &[
            ("maandag", 0),
            ("dinsdag", 1),
            ("woensdag", 2),
            ("donderdag", 3),
            ("vrijdag", 4),
            ("zaterdag", 5),
            ("zondag", 6),
        ],
        units: &[("week", Unit::Week), ("maand", Unit::Month), ("jaar", Unit::Year)],
        steps: &[("vorig|afgelopen", -1), ("volgende|volgend|komende", 1)],
        near_days: &[("eergisteren", -2), ("gisteren", -1), ("vandaag|vanavond", 0), ("overmorgen", 2)],
        ..Dates::EMPTY
    },
    plans: Plans {
        obligations: "moet|moeten|uiterlijk",
        reminders: "herinner me|niet vergeten",
        task_lists: "taken:",
        shopping: "boodschappen*",
        packing: "paklijst|inpakken",
        list: "lijst|lijstje|boodschappenlijst*|paklijst",
        done: "gedaan|klaar|geregeld|betaald|gekocht|besteld|geboekt|verstuurd|opgestuurd|\
            ingeleverd|opgehaald",
        arranged: "geboekt",
        cancelled: "afgezegd|geannuleerd|afgelast|gaat niet door",
        moved: "verzet|verplaatst|uitgesteld|verschoven",
        not_yet: "niet|zodra",
        past: "geweest|sinds|vorige|afgelopen",
        every: "elke|iedere",
        birthdays: "verjaardag|jarig",
        and: "en",
        before_hour: "om",
        after_hour: "uur",
        before_noon: "'s ochtends",
        after_noon: "'s middags|'s avonds",
        ..Plans::EMPTY
    },
    reports: Reports {
        worked: "het werkt|werkt weer|dat werkte|heeft gewerkt|heeft geholpen|dat was het",
        worked_alone: "gelukt|opgelost",
        failed: "werkt niet|werkte niet|niet gelukt|niet geholpen|nog steeds niet|zelfde fout",
        again: "weer|alweer|vorige keer",
    },
    introductions: Introductions {
        roles: &[
            ("vrouw|echtgenoot", Circle::Partner),
            ("zoon|dochter", Circle::Child),
            ("moeder|vader", Circle::Parent),
            ("broer|zus", Circle::Sibling),
            ("oom|neef", Circle::Relative),
            ("vriend|vriendin", Circle::Friend),
            ("baas|leidinggevende", Circle::Work),
            ("hond|kat|poes", Circle::Pet),
            ("buurman|buurvrouw|huisarts|klant", Circle::Other),
        ],
        own: "mijn|onze|ons",
        titles: "meneer|mevrouw",
        called: "heet|genaamd",
        ..Introductions::EMPTY
    },
    requests: Requests {
        agenda: "mijn agenda|de planning|afspraken|gepland",
        tasks: "nog doen|nog te doen|nog open|mijn taken",
        tasks_alone: "doen",
        recap: "hebben we|gedaan|gewerkt|besproken|gebeurd|geholpen|samenvat*",
        resume: "waar waren we",
        about: "weet je over|weet je van|vertel over|wie is",
        members: "welke|al mijn",
        still: "nog",
        asker: "ik|mijn",
        spans: &[("mijn week", Unit::Week, 0), ("in het weekend", Unit::Weekend, 0)],
        questions: "wat|welke|heb ik|staat er|waar*",
        wording: "wat heb hebben ik we er staat op iets nog moet allemaal deze het mijn voor waar waarover waaraan \
            aan gehad regelen",
        ..Requests::EMPTY
    },
    #[cfg(test)]
    examples: &[
        Days("vorige week", "2026-03-02..2026-03-08"),
        Plan("tandarts op 12 maart om 9 uur", "2026-03-12 09:00"),
        Request("wat moet ik nog doen?", "tasks"),
        Report("het werkt weer", true),
        Introduces("mijn zoon heet Daan", "Daan (zoon)"),
        MonthName("maart", 3),
        MonthName("mei", 5),
    ],
    ..Language::EMPTY
};
