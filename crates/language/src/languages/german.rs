//! German.

#[cfg(test)]
use crate::tables::Example::*;
use crate::{
    drafting::topic::{Keys, Topic},
    tables::{
        Circle, Dates, Facts, Form, Introductions, Language, Messages, Plans, Play, Prompts, Reports, Requests, Search,
        Statements, Unit, WordRules,
    },
};

pub static LANGUAGE: Language = Language {
    search: Search {
        stop_words: "der das den dem ein eine einen und ist sind ich wir sie mein meine meinen mit von zu für auf \
            nicht wie wo wann wer",
        ..Search::EMPTY
    },
    messages: Messages { first_person: "ich mein meine meinen", ..Messages::EMPTY },
    prompts: Prompts { filler: "danke ja nein", ..Prompts::EMPTY },
    statements: Statements {
        corrections: "korrektur jetzt stattdessen statt geändert",
        additions: "auch außerdem",
        among_capital_nouns: "ich mein meine meinem meinen meiner wir unser unsere ist sind habe wird muss der das dem \
            ein eine einen und mit für bei beim vom zum zur auf nicht kein keine",
        ..Statements::EMPTY
    },
    dates: Dates {
        patterns: &[
            (Form::DayOfMonth, r"\b(?:am|zum|den) (?<day>[0-9]{1,2})\."),
            // These name no day, and hide the word in them that would.
            (Form::NearDay, "guten morgen|am morgen|jeden morgen"),
        ],
        parts: &[
            ("FULL_ORDINAL", r"\."),
            ("MONTH_NAME", "januar|februar|märz|april|mai|juni|juli|august|september|oktober|november|dezember"),
            ("DAY_NAME", "donnerstag|sonnabend|dienstag|mittwoch|freitag|samstag|sonntag|montag"),
            ("IN_MONTH", "im|bis|ab|seit"),
            (
                "STEP_BEFORE",
                "vergangenen|vergangene|kommenden|nächsten|nächster|nächstes|kommende|letzten|\
            letzter|letztes|letztem|vorigen|nächste|letzte|vorige|diesen|dieser|dieses|diesem|diese",
            ),
            ("PERIOD", "wochenende|woche|monat|jahr"),
        ],
        months: "januar februar märz april mai juni juli august september oktober november dezember",
        weekdays: &[
            ("montag", 0),
            ("dienstag", 1),
            ("mittwoch", 2),
            ("donnerstag", 3),
            ("freitag", 4),
            ("samstag|sonnabend", 5),
            ("sonntag", 6),
        ],
        units: &[("woche", Unit::Week), ("wochenende", Unit::Weekend), ("monat", Unit::Month), ("jahr", Unit::Year)],
        steps: &[
            ("letzten|letzte|letzter|letztes|letztem|vorige|vorigen|vergangene|vergangenen", -1),
            ("nächsten|nächste|nächster|nächstes|kommende|kommenden", 1),
        ],
        near_days: &[("vorgestern", -2), ("gestern", -1), ("heute morgen|heute", 0), ("übermorgen", 2), ("morgen", 1)],
        ..Dates::EMPTY
    },
    plans: Plans {
        obligations: "muss|müssen|muß|sollte noch|fällig|frist|abgabe*|spätestens|bis",
        reminders: "erinner* mich|nicht vergessen",
        task_lists: "aufgaben|zu erledigen",
        shopping: "einkauf*",
        packing: "packliste|einpacken",
        list: "liste|einkaufsliste|einkaufszettel|packliste",
        done: "erledigt|fertig|bezahlt|gekauft|besorgt|bestellt|gebucht|geschickt|abgeschickt|\
            verschickt|abgegeben|eingereicht|abgeholt|geschafft",
        arranged: "gebucht|bestellt",
        cancelled: "abgesagt|fällt aus|fallen aus|entfällt|storniert|gestrichen",
        moved: "verschoben|verlegt|vorgezogen|jetzt|stattdessen",
        not_yet: "nicht|wenn|falls|sobald",
        past: "war|waren|hatte|hatten|seit|letzte*",
        every: "jeden|immer",
        weekly: "montags dienstags mittwochs donnerstags freitags samstags sonntags",
        birthdays: "geburtstag|hochzeitstag",
        and: "und",
        before_hour: "um",
        after_hour: "uhr",
        before_noon: "morgens|früh",
        after_noon: "nachmittags|abends",
        ..Plans::EMPTY
    },
    reports: Reports {
        worked: "hat geklappt|hat funktioniert|hat geholfen|geht wieder|läuft wieder|\
            funktioniert wieder|funktioniert jetzt|klappt jetzt|geht jetzt|das war's",
        worked_alone: "klappt|funktioniert|gelöst|behoben",
        failed: "nicht geklappt|nicht funktioniert|nicht geholfen|nichts gebracht|klappt nicht|\
            funktioniert nicht|geht immer noch nicht|gleicher fehler",
        again: "wieder|letztes mal",
    },
    introductions: Introductions {
        roles: &[
            ("mann|ehemann|ehefrau|partnerin", Circle::Partner),
            ("sohn|tochter", Circle::Child),
            ("mutter|vater|mama|papa", Circle::Parent),
            ("schwester|bruder", Circle::Sibling),
            ("neffe|neffen|nichte|onkel|tante|oma|opa|cousine", Circle::Relative),
            ("freund|freundin", Circle::Friend),
            ("kollege|kollegen|kollegin|chef|chefin", Circle::Work),
            ("hund|katze|kater", Circle::Pet),
            ("nachbar|nachbarin|arzt|ärztin|kunde|kunden|kundin", Circle::Other),
        ],
        own: "mein|meine|meinen|meinem|meiner|unser|unsere",
        titles: "herr|herrn|frau",
        is: "ist",
        called: "heißt|namens",
        projects: "projekt",
    },
    requests: Requests {
        agenda: "termine|mein* kalender|steht an|ansteht|anstehende*",
        tasks: "noch erledigen|zu erledigen|noch zu tun|noch offen|offene* aufgaben|meine aufgaben|\
            fristen",
        tasks_alone: "erledigen|tun|machen|aufgaben|fällig",
        recap: "haben wir|hab ich gemacht|habe ich gemacht|gemacht|gearbeitet|besprochen|gesprochen|\
            geredet|passiert|was war|zusammenfass*|fass",
        resume: "wo waren wir|stehen geblieben|stehengeblieben",
        about: "weißt du über|weißt du von|erzähl mir von|wer ist",
        members: "welche|welchen|alle meine|liste",
        still: "noch|offen",
        asker: "wir|mir|meine*",
        spans: &[("meine woche|die woche", Unit::Week, 0), ("am wochenende", Unit::Weekend, 0)],
        questions: "was|welche*|wer|wann|woran|worüber|hab ich|habe ich|zeig*",
        wording: "steht stehen an hab habe haben hat ich wir du mir noch alles etwas irgendwas was denn so \
            eigentlich muss müssen soll vor los gibt gibts es die diese der am im in woran worüber zusammen bitte \
            geplant sieht aus auf",
        ..Requests::EMPTY
    },
    facts: Facts {
        keys: Keys {
            name: "name heiße",
            home: "wohne stadt",
            work: "arbeit firma beruf",
            age: "alter alt",
            taste: "mag",
            food: "essen allergie",
            reply_language: "sprache",
            ..Keys::EMPTY
        },
        rework: "übersetze korrigiere",
        place_aliases: &[("münchen", "munich"), ("köln", "cologne"), ("wien", "vienna"), ("zürich", "zurich")],
        company_suffixes: " gmbh",
        language_names: &[
            ("chinesisch", "chinese"),
            ("englisch", "english"),
            ("japanisch", "japanese"),
            ("koreanisch", "korean"),
            ("französisch", "french"),
            ("deutsch", "german"),
            ("spanisch", "spanish"),
        ],
        play: &[
            ("rollenspiel beenden|rollenspiel ende|ende des rollenspiels|schluss mit dem rollenspiel", Play::Ends),
            ("lass uns ein rollenspiel|machen wir ein rollenspiel|zurück zum rollenspiel", Play::Begins),
        ],
        ..Facts::EMPTY
    },
    word_rules: WordRules {
        patterns: &[
            ("ich_heiße|ich_heisse|mein_name_ist *", Topic::Name),
            ("ich? wohne|lebe jetzt? in *", Topic::Home),
            ("ich bin nach * gezogen|umgezogen", Topic::Home),
            ("ich? arbeite jetzt? bei|für *", Topic::Employer),
            ("ich? arbeite als *", Topic::Title),
            ("ich bin * jahre alt", Topic::Age),
            ("ich mag kein|keine|keinen *", Topic::Dislikes),
            ("ich mag * nicht mehr?", Topic::Dislikes),
            ("ich hasse *", Topic::Dislikes),
            ("ich mag|liebe *", Topic::Likes),
            ("ich bin allergisch gegen|auf *", Topic::Allergy),
            ("ich bin gegen * allergisch", Topic::Allergy),
            ("ich bin =vegan|veganer|veganerin|vegetarier|vegetarierin", Topic::Diet),
            ("antworte mir? bitte? immer auf *", Topic::ReplyLanguage),
        ],
        conjunctions: "und aber",
        lead_ins: "hallo übrigens also",
        articles: "der die das den",
        doubts: "wenn falls sagt sagte",
        pointers: "es dich dein deine diese dieses diesen nicht",
        name_ends: "seit mit als in",
        not_names: "ein eine einem einer meinen meiner hause",
        vegetarian: "vegetarier vegetarierin",
        ..WordRules::EMPTY
    },
    #[cfg(test)]
    examples: &[
        Days("letzten Dienstag", "2026-03-03"),
        Days("guten Morgen", ""),
        Plan("Zahnarzt am 12. März um 9 Uhr", "2026-03-12 09:00"),
        Plan("ich muss noch die Reifen wechseln", "task"),
        Request("was steht morgen an?", "agenda 2026-03-11"),
        Request("worüber haben wir gestern gesprochen?", "recap 2026-03-09"),
        Report("hat leider nicht funktioniert", false),
        Introduces("meine Tochter Ilka ist krank", "Ilka (tochter)"),
        Finds("strasse", "Straße"),
        StopWords("wo ist das"),
        Personal("ich wohne hier"),
        Idle("ja, danke"),
        Days("gestern", "2026-03-09"),
        MonthName("März", 3),
        Claims("Ich heiße Jan und arbeite bei Alder", "name=jan; employer=alder"),
        Claims("Ich mag das nicht", ""),
    ],
    ..Language::EMPTY
};
