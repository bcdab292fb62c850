//! Italian.

#[cfg(test)]
use crate::tables::Example::*;
use crate::{
    drafting::topic::{Keys, Topic},
    tables::{
        Circle, Dates, Facts, Form, Identity, Introductions, Language, Messages, Plans, Portion, Prompts, Reports,
        Requests, Roots, Search, Statements, Unit, WordRules,
    },
};
use rust_stemmers::Algorithm;
use whichlang::Lang;

pub static LANGUAGE: Language = Language {
    identity: Identity {
        code: "it",
        detected_as: Some(Lang::Ita),
        little_words: "salve cos qual quali com po fra già ancora ora adesso poi allora quindi pure proprio molto solo \
            bene va certo favore essere avere fare fatto fa posso puoi può devo deve voglio vorrei dimmi dammi \
            detto parlato menzionato sai ricordi me te",
        ..Identity::EMPTY
    },
    search: Search { stop_words: "di che non è mio mia", ..Search::EMPTY },
    roots: Roots { stemmer: Some(Algorithm::Italian), ..Roots::EMPTY },
    messages: Messages {
        first_person: "io mio mia miei mie mi me noi nostro nostra ho devo faccio sto abito lavoro avevo ero -iamo \
            posso",
        second_person: "tu tuo tua tuoi tue ti hai",
        third_person: "lui lei",
        joiners: "e ed ma perché inoltre",
        forget_orders: "dimentica|dimenticati|cancella|elimina",
        forget_reports: "dimenticat*|dimenticherò|dalla mia memoria",
        times: "ieri oggi domani settimana settimane mese mesi anno anni lunedì martedì mercoledì giovedì venerdì \
            sabato domenica",
        numbers: "due tre quattro cinque sette otto nove dieci",
        abbreviations: "Dott Sig",
        ..Messages::EMPTY
    },
    prompts: Prompts {
        filler: "grazie mille sì ciao buongiorno buonasera buonanotte arrivederci perfetto ottimo capito \
            accordo prego ahah",
        arithmetic: "meno diviso",
        question_words: "cosa che dove quando chi quale perché come",
        past: "era ero aveva avevo prima",
        present: "ora adesso attuale attualmente ancora",
        earlier_value: "prima precedente vecchio vecchia",
        advice: "consiglia consigli consigliami consiglio suggerisci suggeriscimi proponi idee dovrei",
        recalling: "ricordi ricordami",
        when_openings: "quando|da quando",
        asks_time: "quanto tempo|che anno|che mese|che giorno|che data",
        asks_number: "quanto|quanti|quante|quanta",
        asks_name: "dove dov chi chiama nome",
        asks_assistant: "mi hai|mi avevi|hai detto|avevi detto",
        asks_solution: "come ho|come avevo|funzionato",
        asks_to_continue: "vai avanti",
        follow_up_openings: "e |ma ",
        back_references: "lui lei loro suo sua suoi lì",
        addressing: &[("mi dai", "dai"), ("mi dici", "dici"), ("mi spieghi", "spieghi")],
        date_range: "tra fra",
        and: "e",
        ..Prompts::EMPTY
    },
    statements: Statements {
        negations: "non mai niente nulla nessun nessuno nessuna né senza",
        corrections: "correzione ora adesso invece cambiato",
        additions: "anche inoltre",
        ..Statements::EMPTY
    },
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
            ("ON_DAY", "il|dal|lunedì|martedì|mercoledì|giovedì|venerdì|sabato|domenica"),
            ("PORTION_OF", "inizio|metà|fine"),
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
        steps: &[("scorsa|scorso", -1), ("prossima|prossimo", 1)],
        near_days: &[
            ("l'altro ieri", -2),
            ("ieri", -1),
            ("oggi|stasera|stamattina", 0),
            ("dopodomani", 2),
            ("domani|domattina", 1),
        ],
        patterns: &[
            (Form::Portion, "(?<portion>inizio|metà|fine) (?:del )?(?<unit>mese|anno)"),
            (Form::Ago, "{#}[ ']{UNIT} fa"),
            (Form::Ahead, r"\b(?:tra|fra) {#} {UNIT}"),
            (Form::Recent, "ultim[ie] {#} {UNIT}"),
            (Form::Coming, "prossim[ie] {#} {UNIT}"),
            (Form::Weekday, "(?<day_of_week>{DAY_NAME}) della settimana (?<step>{STEP_AFTER})"),
            (Form::Period, "(?<step>quest)['’](?<unit>anno)"),
            (Form::Weekday, r"(?<day_of_week>{DAY_NAME}) della (?<step>{STEP_BEFORE}) settimana"),
        ],
        numbers: &[
            ("un|una", 1),
            ("due|un paio di", 2),
            ("tre|qualche", 3),
            ("quattro", 4),
            ("cinque", 5),
            ("sei", 6),
            ("sette", 7),
            ("otto", 8),
            ("nove", 9),
            ("dieci", 10),
        ],
        units: &[
            ("giorno|giorni", Unit::Day),
            ("settimana|settimane", Unit::Week),
            ("fine settimana", Unit::Weekend),
            ("mese|mesi", Unit::Month),
            ("anno|anni", Unit::Year),
        ],
        portions: &[("inizio", Portion::Early), ("metà", Portion::Middle), ("fine", Portion::End)],
        own_patterns: &[
            Dates::DAY_SLASH_MONTH,
            Dates::DAY_SLASH_MONTH_AND_TIME,
            (Form::DayOfMonth, r"\b(?:al |l['’])(?<day>[0-9]{1,2})(?<next>$|[,;.](?: |$)| alle )"),
        ],
        ..Dates::EMPTY
    },
    plans: Plans {
        obligations: "devo|dobbiamo|bisogna|scadenza|scade|entro|dovrei|c'è da|mi tocca|mi manca da",
        reminders: "ricordami|non dimenticare",
        task_lists: "cose da fare",
        shopping: "spesa",
        packing: "valigia|bagagli",
        done: "fatto|fatta|finito|pagato|pagata|comprato|comprate|inviato|inviata|mandato|mandata|spedito|consegnato|\
            prenotato|ritirato|finita|ho già|ho appena|comprata|spedita|consegnata|ritirata",
        arranged: "prenotato",
        cancelled: "annullat*|cancellat*|disdett*|saltat*|non si fa|non vado più",
        moved: "spostat*|rimandat*|rinviat*|anticipat*|adesso|invece|slitt*|posticipat*",
        not_yet: "non|non appena",
        past: "ero|era|scorso|scorsa",
        every: "ogni|tutti i",
        birthdays: "compleanno|anniversario",
        before_hour: "alle|ore|verso le|per le|dalle",
        before_noon: "mattina|domattina|stamattina",
        after_noon: "pomeriggio|sera|stasera",
        half_after: "e mezza|e mezzo",
        noon: "mezzogiorno",
        ..Plans::EMPTY
    },
    reports: Reports {
        worked: "ha funzionato|ora funziona|adesso funziona|era quello|funziona di nuovo|ho risolto|ora va|adesso va|\
            si è risolto",
        worked_alone: "risolto|funziona",
        failed: "non ha funzionato|non funziona|stesso errore|ancora niente|ma niente|cambiato nulla|cambiato niente|\
            continua a non|stesso problema|non è servito|niente da fare",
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
        agenda: "in agenda|in programma|impegni|appuntamenti|l'agenda|mia agenda|sono liber*|sono mess*|mi aspetta",
        tasks: "ancora fare|resta da fare|rimane da fare|ancora da fare|in sospeso|scadenze|cose da fare|attività|\
            da sbrigare",
        tasks_alone: "da fare|devo fare",
        recap: "abbiamo parlato|abbiamo fatto|abbiamo lavorato|ho fatto|è successo|aiutato|riassum*|siamo detti|\
            parlavamo|riassunt*|ti ho chiesto|lavorato|parlato|riepilog*|chiesto",
        resume: "dove eravamo",
        profile: "chi sono io|chi sono|sai di me|sai su di me|il mio profilo",
        about: "sai di|sai su|parlami di|chi è",
        members: "quali|tutti i|tutte le|ho menzionato|ho nominato",
        still: "ancora|resta|rimane",
        asker: "ho|abbiamo|mi|devo",
        how_to: "come si fa|come faccio|come posso",
        spans: &[
            ("la settimana|la mia settimana", Unit::Week, 0),
            ("nel fine settimana|nel weekend", Unit::Weekend, 0),
        ],
        questions: "riassum*|cosa|che|qual*|ho qualcosa|c'è qualcosa|di cosa|a cosa|fammi|mostrami|dimmi|ricordami|\
            come sono|di che|riepilog*",
        wording: "cosa cos'ho ho abbiamo c'è qualcosa mi ci ancora questa a su i miei sono fammi vedere mostrami \
            dimmi ricordami ricordi lista puoi elencarmi aperte",
        ..Requests::EMPTY
    },
    facts: Facts {
        keys: Keys {
            name: "nome chiamo",
            home: "abito vivo casa città",
            work: "lavoro azienda",
            age: "età anni",
            taste: "piace",
            food: "cibo mangiare allergia",
            ..Keys::EMPTY
        },
        rework: "traduci correggi riassumi",
        ..Facts::EMPTY
    },
    word_rules: WordRules {
        patterns: &[
            ("mi_chiamo|il_mio_nome_è *", Topic::Name),
            ("abito|vivo ora|adesso? a|ad|in *", Topic::Home),
            ("mi sono trasferito|trasferita a|ad|in *", Topic::Home),
            ("lavoro come *", Topic::Title),
            ("lavoro da|per|presso|alla *", Topic::Employer),
            ("ho * anni", Topic::Age),
            ("non_mi_piace|non_mi_piacciono|odio|detesto *", Topic::Dislikes),
            ("mi_piace|mi_piacciono|adoro molto? *", Topic::Likes),
            ("sono allergico|allergica a|al|alla|alle|ai|agli *", Topic::Allergy),
            ("sono =vegano|vegana|vegetariano|vegetariana", Topic::Diet),
        ],
        endings: &[
            ("non abito|vivo più a|ad|in *", Topic::Home),
            ("non lavoro più da|per|presso|alla *", Topic::Employer),
            ("non sono più =vegano|vegana|vegetariano|vegetariana", Topic::Diet),
        ],
        conjunctions: "e ma",
        lead_ins: "io ciao ora adesso",
        articles: "il lo la i gli le",
        elided_articles: "l'",
        doubts: "se detto dice immagina",
        pointers: "questo questa quello quella tuo tua che non",
        name_ends: "da dal con come ora adesso",
        not_names: "un una uno mio mia casa remoto solo sola due tre anni mesi",
        vegetarian: "vegetariano vegetariana",
        ..WordRules::EMPTY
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
        Told("dov'è la stazione?"),
        Finds("dove sono i miei gatti?", "il gatto dorme sul divano"),
        Finds("quanto costa l'abbonamento?", "ho fatto un abbonamento"),
        Misses("come si forma un vulcano?", "si sta come a casa"),
        Personal("ho comprato una bici"),
        Negated("non fumo più"),
        Asker("che macchina ho?"),
        Idle("va bene, grazie mille"),
        Days("tre giorni fa", "2026-03-07"),
        Days("il mese scorso", "2026-02-01..2026-02-28"),
        DaysAhead("tra due giorni", "2026-03-12"),
        Claims("Mi chiamo Livia e abito a Parma", "name=livia; home=parma"),
        Claims("Non lavoro più da Alder", "employer=!alder"),
        Claims("Se abito a Parma, prendo il treno", ""),
        Plan("venerdì alle 11 ho la revisione, 02/04 ore 9 e mezza banca", "2026-03-13 11:00; 2026-04-02 09:30"),
        Request("che ho fatto nel weekend?", "recap 2026-03-07..2026-03-08"),
        Request("Chi sono io?", "profile"),
    ],
    ..Language::EMPTY
};
