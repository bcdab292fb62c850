//! Dutch.

#[cfg(test)]
use crate::tables::Example::*;
use crate::{
    drafting::topic::{Keys, Topic},
    tables::{
        Circle, Dates, Facts, Form, Identity, Introductions, Language, Messages, Plans, Portion, Prompts, Reports,
        Requests, Roots, Statements, Unit, WordRules,
    },
};
use rust_stemmers::Algorithm;
use whichlang::Lang;

pub static LANGUAGE: Language = Language {
    identity: Identity {
        code: "nl",
        detected_as: Some(Lang::Nld),
        little_words: "welk hoeveel jij jouw jou we wij onze hen hebt hadden bent kun kunt mag zal zullen moeten \
            wilt ga gaat gaan doe doet maak even ff effe alweer weer eigenlijk gewoon wel nou nee goed heel graag \
            alsjeblieft aub sinds af geef zeg vertel gezegd verteld genoemd weet",
        ..Identity::EMPTY
    },
    roots: Roots { stemmer: Some(Algorithm::Dutch), compounds: true, ..Roots::EMPTY },
    messages: Messages {
        first_person: "ik mijn mij me m'n we wij ons onze",
        second_person: "jij jouw jou",
        third_person: "hij hem zij ze haar",
        joiners: "en maar want omdat",
        forget_orders: "vergeet|wis|verwijder",
        forget_reports: "vergeten|uit mijn geheugen",
        times: "gisteren vandaag morgen sinds week weken maand maanden jaar maandag dinsdag woensdag donderdag \
            vrijdag zaterdag zondag",
        numbers: "twee drie vier vijf zes zeven acht negen tien",
        abbreviations: "bijv Dhr Mevr",
        ..Messages::EMPTY
    },
    prompts: Prompts {
        filler: "bedankt dankje dankjewel hoi hallo goedemorgen goedemiddag goedenavond doei oké prima mooi fijn \
            duidelijk klopt begrepen verder goeiemorgen",
        arithmetic: "keer gedeeld",
        question_words: "wat waar wanneer wie welke waarom hoe",
        past: "was waren had hadden vroeger eerder toen",
        present: "nu huidige momenteel tegenwoordig nog",
        earlier_value: "vroeger eerder oude vorige oorspronkelijk",
        advice: "aanraden raad aanrader advies tips ideeën suggesties",
        recalling: "herinner alweer laatst",
        when_openings: "wanneer|sinds wanneer",
        asks_time: "hoe lang|welk jaar|welke maand|welke dag|welke datum",
        asks_number: "hoeveel|hoe oud|hoe vaak|hoe duur",
        asks_name: "waar wie heet naam",
        asks_assistant: "zei je|je zei|had je|raadde je|stelde je|had jij|zei jij|jij zei",
        asks_solution: "hoe heb ik|hoe had ik|wat werkte|wat hielp",
        asks_to_continue: "ga door|ga verder",
        follow_up_openings: "en |maar |hoe zit het met",
        back_references: "hij zij hem haar hun daar",
        addressing: &[("geef me", "geef"), ("vertel me", "vertel"), ("je me ", "je ")],
        date_range: "tussen",
        and: "en",
        ..Prompts::EMPTY
    },
    statements: Statements {
        negations: "niet geen nooit niets niks zonder",
        corrections: "correctie nu inmiddels voortaan veranderd gewijzigd",
        additions: "ook bovendien",
        ..Statements::EMPTY
    },
    dates: Dates {
        parts: &[
            (
                "MONTH_NAME",
                "januari|februari|maart|april|mei|juni|juli|augustus|september|oktober|november|\
            december",
            ),
            ("DAY_NAME", "donderdag|woensdag|zaterdag|maandag|dinsdag|vrijdag|zondag"),
            ("IN_MONTH", "in"),
            ("STEP_BEFORE", "afgelopen|volgende|volgend|komende|komend|aanstaande|vorig|deze|dit"),
            ("PERIOD", "weekend|maand|week|jaar"),
            ("PORTION_OF", "eind|medio"),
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
        steps: &[("vorig|afgelopen", -1), ("volgende|volgend|komende", 1)],
        near_days: &[
            ("eergisteren", -2),
            ("gisteren", -1),
            ("vandaag|vanavond", 0),
            ("overmorgen", 2),
            ("gisteravond", -1),
            ("vanochtend|vanmorgen|vanmiddag", 0),
            ("morgenochtend|morgenmiddag|morgenavond", 1),
        ],
        patterns: &[
            (Form::DayOfMonth, r"\bde (?<day>[0-9]{1,2})(?:e|de|ste)(?<next>$|[,.;]| om\b| [0-9])"),
            (Form::Portion, "(?<portion>begin|eind) (?:van de|(?<step>{STEP_BEFORE})) {UNIT}"),
            (Form::Ago, "{#} {UNIT} geleden"),
            (Form::Ahead, "over {#} (?<unit>dagen|weken|maanden)"),
            (Form::Ahead, "over een (?<unit>week|maand)"),
            (Form::Recent, "(?:afgelopen|laatste) {#} {UNIT}"),
            (Form::Coming, "komende {#} {UNIT}"),
            (Form::Weekday, "(?<step>{STEP_BEFORE}) week (?<day_of_week>{DAY_NAME})"),
            (Form::Weekday, r"(?<weekday>{DAY_NAME})(?:ochtend|middag|avond)"),
            (Form::DayOfMonth, r"\buiterlijk de (?<day>[0-9]{1,2})(?:e|de|ste)\b"),
        ],
        numbers: &[
            ("een|één", 1),
            ("twee", 2),
            ("drie|een paar", 3),
            ("vier", 4),
            ("vijf", 5),
            ("zes", 6),
            ("zeven", 7),
            ("acht", 8),
            ("negen", 9),
            ("tien", 10),
        ],
        units: &[
            ("dag|dagen", Unit::Day),
            ("week|weken", Unit::Week),
            ("maand|maanden", Unit::Month),
            ("jaar", Unit::Year),
        ],
        portions: &[("begin", Portion::Early), ("medio", Portion::Middle), ("eind", Portion::End)],
        own_patterns: &[
            (Form::DayMonth, r"(?<lead>\b(?:op|tot|naar|vanaf) )(?<day>[0-9]{1,2})[-/](?<month>[0-9]{1,2})\b"),
            (Form::DayMonth, r"\b(?<day>[0-9]{1,2})[-/](?<month>[0-9]{1,2})(?<next> om [0-9]| [0-9]{1,2}[:.][0-9]{2})"),
        ],
        ..Dates::EMPTY
    },
    plans: Plans {
        obligations: "moet|moeten|uiterlijk|nog even|nog ff|staat nog open",
        reminders: "herinner me|niet vergeten",
        task_lists: "taken:|to-dolijst|takenlijst",
        shopping: "boodschappen*",
        packing: "paklijst|inpakken",
        list: "lijst|lijstje|boodschappenlijst*|paklijst",
        done: "gedaan|klaar|geregeld|betaald|gekocht|besteld|geboekt|verstuurd|opgestuurd|ingeleverd|opgehaald|is af|\
            gehaald|teruggestuurd|afgerond|verlengd|overgemaakt",
        arranged: "geboekt",
        cancelled: "afgezegd|geannuleerd|afgelast|gaat niet door|gecanceld|afgeblazen|te vervallen",
        moved: "verzet|verplaatst|uitgesteld|verschoven|is nu|vervroegd",
        not_yet: "niet|zodra",
        past: "geweest|sinds|vorige|afgelopen",
        every: "elke|iedere",
        birthdays: "verjaardag|jarig",
        and: "en",
        before_hour: "om",
        after_hour: "uur",
        before_noon: "'s ochtends|*ochtend",
        after_noon: "'s middags|'s avonds|*avond|*middag",
        hour_endings: "u",
        half_before: "om half",
        ..Plans::EMPTY
    },
    reports: Reports {
        worked: "het werkt|werkt weer|dat werkte|heeft gewerkt|heeft geholpen|dat was het|is gelukt|doet het weer|\
            nu werkt het|werkt nu",
        worked_alone: "gelukt|opgelost",
        failed: "werkt niet|werkte niet|niet gelukt|niet geholpen|nog steeds niet|zelfde fout|dezelfde fout*|\
            doet het niet|hielp niet|geen verschil|niks geholpen|niets geholpen",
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
        agenda: "mijn agenda|de planning|afspraken|gepland|op de agenda|de kalender|mijn kalender",
        tasks: "nog doen|nog te doen|nog open|mijn taken|openstaande|to do lijst|to-dolijst|takenlijst|\
            blijven liggen|nog gebeuren",
        tasks_alone: "doen",
        recap: "hebben we|gedaan|gewerkt|besproken|gebeurd|geholpen|samenvat*|vroeg ik|deed ik|gevraagd|deden we|\
            gepraat|mee bezig|gesprekken",
        resume: "waar waren we",
        profile: "wie ben ik|wie ik ben|weet je over mij|weet je van mij|mijn profiel",
        about: "weet je over|weet je van|vertel over|wie is",
        members: "welke|al mijn",
        still: "nog",
        asker: "ik|mijn",
        how_to: "hoe kan ik|hoe moet ik|hoe doe je|hoe maak je",
        spans: &[("mijn week", Unit::Week, 0), ("in het weekend", Unit::Weekend, 0)],
        questions: "vat|wat|welke|heb ik|staat er|waar*|hoe ziet|laat|ben ik",
        wording: "wat heb hebben ik we er staat op iets nog moet allemaal deze het mijn voor waar waarover waaraan \
            aan gehad regelen hoe ziet eruit staan vrij laat zien overzicht geven moest ook alweer graag",
        ..Requests::EMPTY
    },
    facts: Facts {
        keys: Keys {
            name: "naam heet",
            home: "woon huis stad",
            work: "werk werkgever baan",
            age: "leeftijd oud",
            taste: "lekker",
            food: "eten allergie",
            ..Keys::EMPTY
        },
        rework: "vertaal verbeter",
        ..Facts::EMPTY
    },
    word_rules: WordRules {
        patterns: &[
            ("ik_heet|mijn_naam_is *", Topic::Name),
            ("ik? woon nu? in *", Topic::Home),
            ("ik ben naar * verhuisd", Topic::Home),
            ("ik ben verhuisd naar *", Topic::Home),
            ("ik werk nu? bij *", Topic::Employer),
            ("ik werk als *", Topic::Title),
            ("ik ben * jaar oud?", Topic::Age),
            ("ik_haat|ik_hou_niet_van|ik_houd_niet_van *", Topic::Dislikes),
            ("ik hou|houd van *", Topic::Likes),
            ("ik ben allergisch voor *", Topic::Allergy),
            ("ik ben =veganist|vegan|vegetariër|vegetarisch", Topic::Diet),
        ],
        endings: &[
            ("ik? woon niet meer in *", Topic::Home),
            ("ik? werk niet meer bij|voor *", Topic::Employer),
            ("ik ben geen =veganist|vegetariër meer", Topic::Diet),
        ],
        conjunctions: "en maar",
        lead_ins: "hoi hallo trouwens",
        articles: "de het",
        doubts: "stel zei zegt",
        pointers: "dat dit deze die je jou jouw niet",
        name_ends: "sinds met als in",
        not_names: "een mijn huis",
        vegetarian: "vegetariër vegetarisch",
        ..WordRules::EMPTY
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
        Told("waar is het station?"),
        Finds("waar zijn mijn boeken?", "het boek ligt op de kast"),
        Finds("waar is de sleutel?", "de fietssleutel hangt in de gang"),
        Misses("hoe werkt een vulkaan?", "hoe is het met een kat"),
        StopWords("waar is het?"),
        Personal("ik heb een fiets gekocht"),
        Negated("ik rook niet meer"),
        Asker("hoe heet onze huisbaas?"),
        Idle("prima, bedankt"),
        Days("drie dagen geleden", "2026-03-07"),
        DaysAhead("over twee dagen", "2026-03-12"),
        DaysAhead("volgende week donderdag", "2026-03-19"),
        Claims("Ik heet Daan en ik woon in Delft", "name=daan; home=delft"),
        Claims("Ik werk niet meer bij Alder", "employer=!alder"),
        Plan("vrijdag om half 3 keuring, op 2-4 17u training", "2026-03-13 14:30; 2026-04-02 17:00"),
        Days("afgelopen weekend", "2026-03-07..2026-03-08"),
        Plan("vanavond om 9 uur eten we met de buren", "2026-03-10 21:00"),
        Days("in januari", "2026-01-01..2026-01-31"),
        Request("Wie ben ik?", "profile"),
    ],
    ..Language::EMPTY
};
