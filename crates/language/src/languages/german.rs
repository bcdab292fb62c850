//! German.

#[cfg(test)]
use crate::tables::Example::*;
use crate::{
    drafting::topic::{Keys, Topic},
    tables::{
        Circle, Dates, Facts, Form, Identity, Introductions, Language, Messages, Plans, Play, Portion, Prompts,
        Reports, Requests, Roots, Search, Statements, Unit, WordRules,
    },
};
use rust_stemmers::Algorithm;
use whichlang::Lang;

pub static LANGUAGE: Language = Language {
    identity: Identity {
        code: "de",
        detected_as: Some(Lang::Deu),
        little_words: "jo wen wem wessen wieso weshalb woher wohin womit wofür wovon worüber woran wieviel viele mal \
            bitte eigentlich nochmal schon gerade grad halt eben ganz gar denn ja nein nee ne nen nem gut toll klar \
            genau bis seit ab beim ans aufs fürs kannst könntest können konnte muß müssen sollen sollten darf \
            möchte würdest hast hätte wäre wurde worden gibt geht mach mache macht gemacht gib sag sagen gesagt \
            erzähl erzählt erwähnt weißt weiß immer mehr",
        ..Identity::EMPTY
    },
    search: Search {
        stop_words: "der das den dem ein eine einen und ist sind ich wir sie mein meine meinen mit von zu für auf \
            nicht wie wo wann wer",
        ..Search::EMPTY
    },
    roots: Roots { stemmer: Some(Algorithm::German), compounds: true, ..Roots::EMPTY },
    messages: Messages {
        first_person: "ich mein meine meinen meinem meiner meines mir mich wir uns unser unsere unseren unserem \
            unserer",
        second_person: "du dein deine deinen dir dich",
        third_person: "er ihn ihm sein seine seinen seinem seiner sie ihr ihre ihren ihrem ihrer",
        joiners: "und aber weil außerdem",
        forget_orders: "vergiss|vergessen sie|lösch*|entfern*",
        forget_reports: "vergessen|vergesse|aus meinem gedächtnis",
        times: "gestern vorgestern heute übermorgen seit woche wochen monat monaten jahr jahren montag dienstag \
            mittwoch donnerstag freitag samstag sonntag",
        numbers: "zwei drei vier fünf sechs sieben acht neun zehn",
        abbreviations: "bzw ca Nr z.B",
        ..Messages::EMPTY
    },
    prompts: Prompts {
        filler: "danke dankeschön ja nein hallo moin servus tschüss guten abend nacht vielen dank prima super \
            perfekt passt stimmt verstanden weiter gerne dir morgen",
        arithmetic: "geteilt prozent",
        question_words: "was wo wann wer welche welcher welches warum wie",
        past: "war waren hatte hatten wurde früher damals vorher ursprünglich",
        present: "jetzt aktuell aktuelle aktueller derzeit momentan inzwischen noch",
        earlier_value: "früher vorher ursprünglich alte alter altes alten",
        advice: "empfiehl empfehlen empfehlung vorschlag vorschläge schlag tipps ideen sollte soll",
        recalling: "erinnerst erinnere neulich damals nochmal",
        when_openings: "wann|seit wann|bis wann",
        asks_time: "wie lange|welchem jahr|welchem monat|welchem tag",
        asks_number: "wie viel|wieviel|wie alt|wie oft|wie hoch|wie teuer",
        asks_name: "wo wer wen wem heißt heißen name",
        asks_assistant: "hast du|hattest du|du hast|du hattest",
        asks_solution: "wie hab ich|wie habe ich|wie haben wir|geholfen|funktioniert hat",
        asks_to_continue: "mach weiter|weitermachen",
        follow_up_openings: "und |was ist mit|aber ",
        back_references: "er ihn ihm sein seine ihr ihre dort davon",
        addressing: &[
            ("gib mir", "gib"),
            ("sag mir", "sag"),
            ("erklär mir", "erklär"),
            ("zeig mir", "zeig"),
            ("du mir", "du"),
        ],
        date_range: "zwischen",
        and: "und",
        ..Prompts::EMPTY
    },
    statements: Statements {
        negations: "nicht kein keine keinen keinem keiner nie niemals nichts nix ohne",
        corrections: "korrektur jetzt stattdessen statt geändert inzwischen mittlerweile",
        additions: "auch außerdem",
        among_capital_nouns: "ich mein meine meinem meinen meiner wir unser unsere ist sind habe wird muss der das \
            dem ein eine einen und mit für bei beim vom zum zur auf nicht kein keine",
        ..Statements::EMPTY
    },
    dates: Dates {
        patterns: &[
            (Form::DayOfMonth, r"\b(?:am|zum|den) (?<day>[0-9]{1,2})\."),
            // These name no day, and hide the word in them that would.
            (Form::NearDay, "guten morgen|am morgen|jeden morgen"),
            (
                Form::DayMonth,
                r"\b(?:am|bis|zum|vom|ab|den) (?<day>[0-9]{1,2})\.(?<month>[0-9]{1,2})\.(?<year>[0-9]{4})?",
            ),
            (Form::Portion, "(?<portion>anfang|mitte|ende) (?:des|der|(?<step>{STEP_BEFORE})) {UNIT}"),
            (Form::Ago, "vor {#} {UNIT}"),
            (Form::Ahead, "in {#} {UNIT}"),
            (Form::Recent, "(?:letzten|vergangenen) {#} {UNIT}"),
            (Form::Coming, "(?:nächsten|kommenden) {#} {UNIT}"),
            (Form::Weekday, "(?<step>{STEP_BEFORE}) woche (?:am )?(?<day_of_week>{DAY_NAME})"),
            (Form::Weekday, "(?<day_of_week>{DAY_NAME}) (?<step>{STEP_BEFORE}) woche"),
            (Form::Weekday, r"(?<weekday>{DAY_NAME})(?:morgen|vormittag|mittag|nachmittag|abend)"),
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
            ("PORTION_OF", "anfang|mitte|ende"),
        ],
        months: "januar februar märz april mai juni juli august september oktober november dezember",
        weekdays: &[
            ("montag|mo", 0),
            ("dienstag|di", 1),
            ("mittwoch|mi", 2),
            ("donnerstag|do", 3),
            ("freitag|fr", 4),
            ("samstag|sonnabend|sa", 5),
            ("sonntag|so", 6),
        ],
        steps: &[
            ("letzten|letzte|letzter|letztes|letztem|vorige|vorigen|vergangene|vergangenen", -1),
            ("nächsten|nächste|nächster|nächstes|kommende|kommenden", 1),
        ],
        near_days: &[("vorgestern", -2), ("gestern", -1), ("heute morgen|heute", 0), ("übermorgen", 2), ("morgen", 1)],
        numbers: &[
            ("einem|einer", 1),
            ("zwei", 2),
            ("drei|ein paar", 3),
            ("vier", 4),
            ("fünf", 5),
            ("sechs", 6),
            ("sieben", 7),
            ("acht", 8),
            ("neun", 9),
            ("zehn", 10),
        ],
        units: &[
            ("tag|tage|tagen", Unit::Day),
            ("woche|wochen", Unit::Week),
            ("wochenende", Unit::Weekend),
            ("monat|monats|monate|monaten", Unit::Month),
            ("jahr|jahres|jahre|jahren", Unit::Year),
        ],
        portions: &[("anfang", Portion::Early), ("mitte", Portion::Middle), ("ende", Portion::End)],
        own_patterns: &[
            (Form::DayMonth, r"(?<lead>^| )(?<day>[0-9]{1,2})\.(?<month>[0-9]{1,2})\.(?<next>$|,| )"),
            (Form::Weekday, r"\b(?<weekday>mo|di|mi|do|fr|sa|so)\.?(?<next> (?:um )?[0-9]{1,2}(?::[0-9]{2}| uhr))"),
        ],
        ..Dates::EMPTY
    },
    plans: Plans {
        obligations: "muss|müssen|muß|sollte noch|fällig|frist|abgabe*|spätestens|bis|sollte mal|steht noch an|\
            steht noch aus",
        reminders: "erinner* mich|nicht vergessen",
        task_lists: "aufgaben|zu erledigen|to-do-liste|todo-liste",
        shopping: "einkauf*",
        packing: "packliste|einpacken",
        list: "liste|einkaufsliste|einkaufszettel|packliste",
        done: "erledigt|fertig|bezahlt|gekauft|besorgt|bestellt|gebucht|geschickt|abgeschickt|verschickt|abgegeben|\
            eingereicht|abgeholt|geschafft|überwiesen|weggebracht|verlängert|unterschrieben",
        arranged: "gebucht|bestellt",
        cancelled: "abgesagt|fällt aus|fallen aus|entfällt|storniert|gestrichen|nicht statt|gecancelt|wird nichts|\
            wird doch nichts",
        moved: "verschoben|verlegt|vorgezogen|jetzt|stattdessen|doch erst|geändert|umgebucht",
        not_yet: "nicht|wenn|falls|sobald",
        past: "war|waren|hatte|hatten|seit|letzte*",
        every: "jeden|immer",
        weekly: "montags dienstags mittwochs donnerstags freitags samstags sonntags",
        birthdays: "geburtstag|hochzeitstag",
        and: "und",
        before_hour: "um",
        after_hour: "uhr",
        before_noon: "morgens|früh|vormittag|vormittags",
        after_noon: "nachmittags|abends|*abend|*nachmittag",
        half_before: "halb",
        ..Plans::EMPTY
    },
    reports: Reports {
        worked: "hat geklappt|hat funktioniert|hat geholfen|geht wieder|läuft wieder|funktioniert wieder|\
            funktioniert jetzt|klappt jetzt|geht jetzt|das war's|geht's wieder|jetzt geht's|jetzt klappt*|\
            jetzt läuft*",
        worked_alone: "klappt|funktioniert|gelöst|behoben",
        failed: "nicht geklappt|nicht funktioniert|nicht geholfen|nichts gebracht|klappt nicht|funktioniert nicht|\
            geht immer noch nicht|gleicher fehler|gleiche fehler*|selbe fehler*|geht nicht",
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
        agenda: "termine|mein* kalender|steht an|ansteht|anstehende*|im kalender|hab ich zeit",
        tasks: "noch erledigen|zu erledigen|noch zu tun|noch offen|offene* aufgaben|meine aufgaben|fristen|\
            to-do-liste|todo-liste|meine todos|meine to-dos",
        tasks_alone: "erledigen|tun|machen|aufgaben|fällig",
        recap: "haben wir|hab ich gemacht|habe ich gemacht|gemacht|gearbeitet|besprochen|gesprochen|geredet|passiert|\
            was war|zusammenfass*|fass|gefragt|ging es|geschrieben",
        resume: "wo waren wir|stehen geblieben|stehengeblieben",
        profile: "wer bin ich|wer ich bin|weißt du über mich|weißt du von mir|mein profil",
        about: "weißt du über|weißt du von|erzähl mir von|wer ist",
        members: "welche|welchen|alle meine|liste",
        still: "noch|offen",
        asker: "wir|mir|meine*",
        how_to: "wie kann ich|wie kann man|wie macht man|wie mache ich|wie mach ich",
        spans: &[("meine woche|die woche", Unit::Week, 0), ("am wochenende|fürs wochenende", Unit::Weekend, 0)],
        questions: "fass|was|welche*|wer|wann|woran|worüber|hab ich|habe ich|zeig*|worum",
        wording: "steht stehen an hab habe haben hat ich wir du mir noch alles etwas irgendwas was denn so \
            eigentlich muss müssen soll vor los gibt gibts es die diese der am im in woran worüber zusammen bitte \
            geplant sieht aus auf zeig zeige zeit worum bei uns dich",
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
        endings: &[
            ("ich? wohne|lebe jetzt? nicht mehr in *", Topic::Home),
            ("ich? arbeite jetzt? nicht mehr bei|für *", Topic::Employer),
            ("ich? habe|hab bei * gekündigt", Topic::Employer),
            ("ich? arbeite nicht mehr als *", Topic::Title),
            ("ich bin nicht mehr allergisch gegen|auf *", Topic::Allergy),
            ("ich bin nicht_mehr|kein|keine =vegan|veganer|veganerin|vegetarier|vegetarierin mehr?", Topic::Diet),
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
        Told("wie hoch ist der Turm?"),
        Finds("wo sind die Bücher?", "das Buch liegt im Flur"),
        Finds("wo ist der Schlüssel?", "der Haustürschlüssel hängt am Brett"),
        Finds("Versicherung", "die Krankenversicherungskarte ist weg"),
        Finds("wann ist der Zahnarzttermin?", "ich muss zum Zahnarzt"),
        Misses("was hat man mit dem Auto vor?", "man hat auch was für die Katze"),
        Negated("das stimmt nie"),
        Asker("wie heißt unser Vermieter?"),
        Idle("alles klar, vielen Dank"),
        Days("vor drei Tagen", "2026-03-07"),
        Days("in den letzten 2 Wochen", "2026-02-24..2026-03-10"),
        Days("wir sind hier", ""),
        DaysAhead("in zwei Tagen", "2026-03-12"),
        DaysAhead("nächste Woche Donnerstag", "2026-03-19"),
        DaysAhead("am 3.4.", "2026-04-03"),
        DaysAhead("Ende April", "2026-04-21..2026-04-30"),
        Claims("Ich arbeite nicht mehr bei Alder", "employer=!alder"),
        Claims("Ich wohne nicht mehr in Bonn", "home=!bonn"),
        Plan("Fr 9:15 TÜV, am 2.4. um halb 8 Handwerker", "2026-03-13 09:15; 2026-04-02 07:30"),
        Plan("heute Abend um 9 hole ich Ilka ab", "2026-03-10 21:00"),
        Request("Wer bin ich?", "profile"),
    ],
    ..Language::EMPTY
};
