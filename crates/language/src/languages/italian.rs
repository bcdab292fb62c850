//! Italian.

#[cfg(test)]
use crate::tables::Example::*;
use crate::tables::{Circle, Dates, Introductions, Language, Plans, Reports, Requests, Search, Unit};

pub static LANGUAGE: Language = Language {
    search: Search { stop_words: "di che non è mio mia", ..Search::EMPTY },
    dates: Dates {
        parts: &[
            (
                "MONTH_NAME",
                "gennaio|febbraio|marzo|aprile|maggio|giugno|luglio|agosto|settembre|ottobre|\
            novembre|dicembre",
            ),
            (
                "DAY_NAME",
                "mercoledì|mercoledi|domenica|martedì|martedi|giovedì|giovedi|venerdì|venerdi|lunedì|\
            lunedi|sabato",
            ),
            ("IN_MONTH", "a|ad"),
            ("STEP_BEFORE", "prossima|prossimo|scorsa|scorso|questa|questo"),
            ("STEP_AFTER", "prossima|prossimo|scorsa|scorso"),
            ("PERIOD", "fine settimana|settimana|mese|anno"),
        ],
        months: "gennaio febbraio marzo aprile maggio giugno luglio agosto settembre ottobre novembre dicembre",
        weekdays: &[
            ("lunedì|lunedi", 0),
            ("martedì|martedi", 1),
            ("mercoledì|mercoledi", 2),
            ("giovedì|giovedi", 3),
            ("venerdì|venerdi", 4),
            ("sabato", 5),
            ("domenica", 6),
        ],
        units: &[
            ("fine settimana", Unit::Weekend),
            ("settimana", Unit::Week),
            ("mese", Unit::Month),
            ("anno", Unit::Year),
        ],
        steps: &[("scorsa|scorso", -1), ("prossima|prossimo", 1)],
        near_days: &[
            ("l'altro ieri", -2),
            ("ieri", -1),
            ("oggi|stasera|stamattina", 0),
            ("dopodomani", 2),
            ("domani", 1),
        ],
        ..Dates::EMPTY
    },
    plans: Plans {
        obligations: "devo|dobbiamo|bisogna|scadenza|scade|entro",
        reminders: "ricordami|non dimenticare",
        task_lists: "cose da fare",
        shopping: "spesa",
        packing: "valigia|bagagli",
        done: "fatto|fatta|finito|pagato|pagata|comprato|comprate|inviato|inviata|mandato|mandata|\
            spedito|consegnato|prenotato|ritirato",
        arranged: "prenotato",
        cancelled: "annullat*|cancellat*|disdett*|saltat*",
        moved: "spostat*|rimandat*|rinviat*|anticipat*|adesso|invece",
        not_yet: "non|appena",
        past: "ero|era|scorso|scorsa",
        every: "ogni|tutti i",
        birthdays: "compleanno|anniversario",
        before_hour: "alle",
        before_noon: "mattina",
        after_noon: "pomeriggio|sera",
        ..Plans::EMPTY
    },
    reports: Reports {
        worked: "ha funzionato|ora funziona|adesso funziona|era quello|funziona di nuovo",
        worked_alone: "risolto|funziona",
        failed: "non ha funzionato|non funziona|stesso errore|ancora niente",
        again: "di nuovo|l'ultima volta",
    },
    introductions: Introductions {
        roles: &[
            ("marito|moglie|compagno|compagna|fidanzato|fidanzata", Circle::Partner),
            ("figlio|figlia", Circle::Child),
            ("mamma|papà", Circle::Parent),
            ("fratello|sorella", Circle::Sibling),
            ("zio|zia|nonno|nonna|cugino|cugina|nipote", Circle::Relative),
            ("amico|amica", Circle::Friend),
            ("collega|capo", Circle::Work),
            ("cane|gatto|gatta", Circle::Pet),
            ("vicino|vicina|medico", Circle::Other),
        ],
        own: "mio|mia|nostro|nostra",
        titles: "dott|signor|signora",
        is: "è|si",
        called: "chiama|chiamato|chiamata",
        projects: "progetto",
    },
    requests: Requests {
        agenda: "in agenda|in programma|impegni|appuntamenti",
        tasks: "ancora fare|resta da fare|rimane da fare|ancora da fare|in sospeso|scadenze",
        tasks_alone: "da fare|devo fare",
        recap: "abbiamo parlato|abbiamo fatto|abbiamo lavorato|ho fatto|è successo|aiutato|riassum*",
        resume: "dove eravamo",
        about: "sai di|sai su|parlami di|chi è",
        members: "quali|tutti i|tutte le|ho menzionato|ho nominato",
        still: "ancora|resta|rimane",
        asker: "ho|abbiamo|mi|devo",
        spans: &[("la settimana|la mia settimana", Unit::Week, 0), ("nel fine settimana", Unit::Weekend, 0)],
        questions: "cosa|che|qual*|ho qualcosa|c'è qualcosa|di cosa|a cosa",
        wording: "cosa cos'ho ho abbiamo c'è qualcosa mi ci ancora questa a su i miei sono",
        ..Requests::EMPTY
    },
    #[cfg(test)]
    examples: &[
        Plan("dentista il 12 marzo alle 9", "2026-03-12 09:00"),
        Request("di cosa abbiamo parlato ieri?", "recap 2026-03-09"),
        Report("non ha funzionato", false),
        Introduces("mia sorella Livia", "Livia (sorella)"),
        StopWords("non è mio"),
        Days("ieri", "2026-03-09"),
        MonthName("giugno", 6),
    ],
    ..Language::EMPTY
};
