//! French.

#[cfg(test)]
use crate::tables::Example::*;
use crate::{
    drafting::topic::{Keys, Topic},
    tables::{
        Authorship, Circle, Dates, Facts, Form, Identity, Introductions, Language, Messages, Plans, Play, Portion,
        Prompts, Reports, Requests, Roots, Search, Statements, Unit, WordRules,
    },
};
use rust_stemmers::Algorithm;
use whichlang::Lang;

pub static LANGUAGE: Language = Language {
    identity: Identity {
        code: "fr",
        detected_as: Some(Lang::Fra),
        little_words: "parfait nickel a ça ca cela cet cette quels quelles combien lequel laquelle chez sans sous vers depuis \
            jusqu entre très plus déjà encore alors donc bon bien voilà juste aussi tout tous toutes si comme être \
            avoir faire fais fait peux peut pourrais dois doit faut veux vais va stp svp plaît dis dit donne parlé \
            mentionné sais souviens",
        ..Identity::EMPTY
    },
    search: Search {
        stop_words: "le les un une des du et est je il elle nous vous dans pour sur avec qui quel quelle où mon ma \
            mes ce au aux ne pas",
        ..Search::EMPTY
    },
    roots: Roots { stemmer: Some(Algorithm::French), ..Roots::EMPTY },
    messages: Messages {
        first_person: "je j mon ma mes moi me m nous notre nos",
        second_person: "tu ton ta tes toi vous votre",
        third_person: "il elle lui",
        joiners: "et mais car puis",
        forget_orders: "oublie|oubliez|efface*|supprime*",
        forget_reports: "oublié*|j'oublie|de ma mémoire",
        times: "hier aujourd demain depuis semaine semaines mois année ans lundi mardi mercredi jeudi vendredi \
            samedi dimanche",
        numbers: "deux trois quatre cinq six sept huit neuf dix",
        abbreviations: "Mme",
        ..Messages::EMPTY
    },
    prompts: Prompts {
        filler: "merci oui ouais non bonjour bonsoir salut coucou revoir beaucoup d'accord génial \
            compris bonne journée nuit mdr",
        arithmetic: "moins fois divisé",
        question_words: "quoi où quand qui quel quelle pourquoi comment",
        past: "était étais avait avais avant autrefois auparavant",
        present: "maintenant actuel actuelle actuellement toujours encore",
        earlier_value: "avant auparavant ancien ancienne précédent précédente",
        advice: "recommande recommandes conseille conseilles conseils propose suggère idées idée devrais",
        recalling: "souviens rappelle rappelles déjà",
        when_openings: "quand|depuis quand",
        asks_time: "combien de temps|quelle année|quel mois|quel jour|quelle date|c'est quand",
        asks_number: "combien|quel âge",
        asks_name: "où qui appelle nom",
        asks_assistant: "tu m'as|tu m'avais|m'as-tu|tu as dit|tu avais",
        asks_solution: "comment j'ai|comment ai-je|comment j'avais|avait marché|qui a marché",
        asks_to_continue: "on reprend",
        follow_up_openings: "et |mais ",
        back_references: "elle ils elles lui son sa ses leur",
        addressing: &[("-moi", ""), ("tu me ", "tu "), ("tu m'", "tu ")],
        date_range: "entre",
        and: "et",
        ..Prompts::EMPTY
    },
    statements: Statements {
        negations: "ne n pas jamais rien aucun aucune sans",
        corrections: "correction maintenant désormais finalement plutôt changé",
        additions: "aussi également",
        ..Statements::EMPTY
    },
    dates: Dates {
        parts: &[
            ("FULL_ORDINAL", "er"),
            ("MONTH_NAME", "janvier|février|mars|avril|mai|juin|juillet|août|septembre|octobre|novembre|décembre"),
            ("DAY_NAME", "mercredi|vendredi|dimanche|samedi|lundi|mardi|jeudi"),
            ("IN_MONTH", "en"),
            ("STEP_BEFORE", "cette|ce"),
            ("STEP_AFTER", "prochaine|dernière|prochain|dernier|passée"),
            ("PERIOD", "week-end|semaine|année|mois"),
            ("ON_DAY", "le|au|lundi|mardi|mercredi|jeudi|vendredi|samedi|dimanche"),
            ("PORTION_OF", "début|fin"),
        ],
        months: "janvier février mars avril mai juin juillet août septembre octobre novembre décembre",
        weekdays: &[
            ("lundi", 0),
            ("mardi", 1),
            ("mercredi", 2),
            ("jeudi", 3),
            ("vendredi", 4),
            ("samedi", 5),
            ("dimanche", 6),
        ],
        steps: &[("dernière|dernier|passée", -1), ("prochaine|prochain", 1)],
        near_days: &[
            ("avant-hier", -2),
            ("hier soir|hier matin", -1),
            ("aujourd'hui|aujourd’hui|ce soir|ce matin", 0),
            ("après-demain", 2),
            ("demain", 1),
        ],
        patterns: &[
            (Form::Portion, "(?<portion>début|milieu|fin) d[ue] (?:la )?{UNIT}"),
            (Form::Ago, "(?:il )?y a {#} {UNIT}"),
            (Form::Ahead, "(?:dans|d'ici) {#} {UNIT}"),
            (Form::Recent, "{#} derni(?:ers|ères) {UNIT}"),
            (Form::Coming, "{#} prochaine?s {UNIT}"),
            (Form::Weekday, "(?<day_of_week>{DAY_NAME}) de la semaine (?<step>{STEP_AFTER})"),
            (Form::Period, "l['’](?<unit>an) (?<step>{STEP_AFTER})"),
        ],
        numbers: &[
            ("un|une", 1),
            ("deux", 2),
            ("trois|quelques", 3),
            ("quatre", 4),
            ("cinq", 5),
            ("six", 6),
            ("sept", 7),
            ("huit", 8),
            ("neuf", 9),
            ("dix", 10),
        ],
        units: &[
            ("jour|jours", Unit::Day),
            ("semaine|semaines", Unit::Week),
            ("week-end", Unit::Weekend),
            ("mois", Unit::Month),
            ("année|années|an|ans", Unit::Year),
        ],
        portions: &[("début", Portion::Early), ("milieu", Portion::Middle), ("fin", Portion::End)],
        own_near_days: &[("hier", -1)],
        own_patterns: &[Dates::DAY_SLASH_MONTH, Dates::DAY_SLASH_MONTH_AND_TIME],
        ..Dates::EMPTY
    },
    plans: Plans {
        obligations: "je dois|on doit|il faut|échéance|date limite|à rendre|faudrait|faut qu*|me reste|devrais",
        reminders: "rappelle-moi|ne pas oublier|penser à|que j'oublie|pense à|fais-moi penser",
        task_lists: "à faire|tâches|à ma liste",
        shopping: "de courses|des courses|courses :",
        packing: "valise|bagages",
        list: "liste",
        done: "c'est fait|fini|terminé*|payé*|acheté*|envoyé*|rendu|rendue|réservé*|commandé*|déposé*|récupéré*|\
            réglé*|viens d'|viens de|renvoyé*|signé*|posté*",
        arranged: "réservé*",
        cancelled: "annulé*|tombe à l'eau|aura pas lieu|finalement pas|plus lieu|décommandé*|ne vais plus|y vais plus",
        moved: "reporté*|décalé*|déplacé*|repoussé*|avancé au|finalement|maintenant|passe au|passent au|avancé à",
        not_yet: "pas|quand",
        past: "était|étais|depuis|dernier|dernière",
        every: "chaque|tous les",
        weekly: "lundis mardis mercredis jeudis vendredis samedis dimanches",
        birthdays: "anniversaire",
        and: "et|puis",
        after_hour: "h|heures",
        before_noon: "matin",
        after_noon: "soir|après-midi",
        noon: "à midi",
        half_after: "et demie",
        ..Plans::EMPTY
    },
    reports: Reports {
        worked: "ça a marché|ça a fonctionné|ça remarche|ça marche maintenant|ça fonctionne|c'était ça|est réglé|\
            est résolu|ça marche enfin|a réglé",
        worked_alone: "résolu|réglé|réparé",
        failed: "pas marché|pas fonctionné|marche pas|fonctionne pas|toujours pas|même erreur|toujours pareil|\
            rien changé|même problème|rien donné",
        again: "encore|de nouveau|la dernière fois",
    },
    introductions: Introductions {
        roles: &[
            ("mari|femme|compagnon|compagne|conjoint|conjointe", Circle::Partner),
            ("fils|fille", Circle::Child),
            ("mère|père|maman", Circle::Parent),
            ("frère|sœur|soeur", Circle::Sibling),
            ("oncle|neveu|nièce|grand-mère|grand-père", Circle::Relative),
            ("ami|amie|copain|copine", Circle::Friend),
            ("collègue|cheffe|patron|patronne", Circle::Work),
            ("chien|chienne|chatte", Circle::Pet),
            ("voisin|voisine|médecin", Circle::Other),
        ],
        own: "mon|ma|notre",
        titles: "mme|madame|monsieur",
        is: "est|c'est",
        called: "s'appelle|appelé|nommé",
        projects: "projet",
    },
    requests: Requests {
        agenda: "mon agenda|mon planning|au programme|de prévu|mes rendez-vous|prochains rendez-vous|rdv|suis libre|\
            suis dispo*|emploi du temps",
        tasks: "reste à faire|reste-t-il à faire|encore à faire|encore faire|mes tâches|en attente|échéances|\
            de tâches|ma to do|trucs à faire|choses à faire",
        tasks_alone: "à faire|dois faire",
        recap: "parlé|discuté|travaillé|a fait|ai fait|avons fait|ai-je fait|s'est passé|aidé|résum*|récap*|bossé|\
            s'est dit|demandé|conversation|raconté",
        resume: "où en étions|on en était où|où on en était",
        profile: "qui suis-je|qui je suis|sais-tu de moi|sais-tu sur moi|tu sais de moi|tu sais sur moi|mon profil",
        about: "sais-tu de|sais-tu sur|tu sais de|tu sais sur|parle-moi de|qui est",
        members: "quels|quelles|tous les|toutes les|tous mes|toutes mes",
        still: "encore|reste*",
        asker: "j'ai|qu'on|on a|nous|me",
        how_to: "comment faire|comment je fais|comment je peux|comment puis-je|comment on fait",
        spans: &[("la semaine|ma semaine", Unit::Week, 0), ("le week-end", Unit::Weekend, 0)],
        late_questions: "quoi|quels|quelles",
        questions: "récap*|résum*|qu'est-ce*|que|quoi|quel*|j'ai quoi|est-ce*|de quoi|sur quoi|montre*|dis-moi|\
            rappelle-moi|fais-moi",
        wording: "qu'est qu'est-ce que qu'il qu'on qu'ai quoi j'ai ai a on y t me reste encore quelque chose cette \
            de à dois faire prévu quels quelles sont programme c'est montre montre-moi dis-moi rappelle-moi fais-moi \
            rappeler peux liste list stp svp trucs choses régler",
        ..Requests::EMPTY
    },
    facts: Facts {
        keys: Keys {
            name: "nom appelle",
            home: "habite ville",
            work: "travail entreprise",
            age: "âge ans",
            taste: "aime",
            food: "manger repas allergie",
            reply_language: "langue",
            ..Keys::EMPTY
        },
        rework: "traduis traduire résume",
        authorship: Some(dictation),
        language_names: &[
            ("chinois", "chinese"),
            ("anglais", "english"),
            ("japonais", "japanese"),
            ("coréen", "korean"),
            ("français|francais", "french"),
            ("allemand", "german"),
            ("espagnol", "spanish"),
        ],
        play: &[
            ("fin du jeu de rôle|arrêtons le jeu de rôle|hors personnage", Play::Ends),
            ("faisons un jeu de rôle|jouons à un jeu de rôle|reprenons le jeu de rôle", Play::Begins),
        ],
        ..Facts::EMPTY
    },
    word_rules: WordRules {
        patterns: &[
            ("je_m'appelle|mon_nom_est|mon_prénom_est *", Topic::Name),
            ("j'habite|je_vis|j'ai_déménagé maintenant? à|a|en|au|aux *", Topic::Home),
            ("je travaille maintenant? chez|pour *", Topic::Employer),
            ("je travaille comme *", Topic::Title),
            ("j'ai * ans", Topic::Age),
            ("je_n'aime_pas|je_n'aime_plus|j'aime_pas|je_déteste *", Topic::Dislikes),
            ("j'aime|j'adore bien|beaucoup? *", Topic::Likes),
            ("je suis allergique à|a|au|aux *", Topic::Allergy),
            ("je suis =végane|vegan|végétarien|végétarienne", Topic::Diet),
            ("réponds|répondez|réponds-moi toujours en *", Topic::ReplyLanguage),
        ],
        endings: &[
            ("je_n'habite|j'habite|je_ne_vis|je_vis plus à|a|en|au|aux *", Topic::Home),
            ("je ne? travaille|bosse plus chez|pour *", Topic::Employer),
            ("j'ai démissionné de chez? *", Topic::Employer),
            ("je ne? suis plus allergique à|a|au|aux *", Topic::Allergy),
            ("je ne? suis plus =végane|vegan|végétarien|végétarienne", Topic::Diet),
        ],
        conjunctions: "et mais",
        lead_ins: "bonjour salut moi maintenant",
        articles: "le les",
        elided_articles: "l'",
        doubts: "si dit imagine",
        pointers: "ça cela ce cet cette ton ta tes votre pas",
        name_ends: "depuis avec comme maintenant",
        not_names: "une mon ma mes moi",
        vegetarian: "végétarien végétarienne",
        ..WordRules::EMPTY
    },
    #[cfg(test)]
    examples: &[
        Days("mardi dernier", "2026-03-03"),
        Plan("dentiste le 12 mars à 9h30", "2026-03-12 09:30"),
        Request("qu'est-ce que j'ai demain ?", "agenda 2026-03-11"),
        Report("merci, ça a marché", true),
        Introduces("mon frère s'appelle Loïc", "Loïc (frère)"),
        Finds("hotel", "à l'hôtel"),
        StopWords("où est il"),
        Personal("je travaille"),
        Idle("oui, merci"),
        MonthName("août", 8),
        Claims("Je m’appelle Luc et je suis allergique aux noix", "name=luc; noix allergy=allergic"),
        Claims("Si je travaille chez Alder, j'habite à Lyon", ""),
        Told("où est la gare ?"),
        Finds("où sont mes chevaux ?", "j'ai vendu le cheval"),
        Finds("quel est le prix de l'abonnement ?", "j'ai pris un abonnement"),
        Misses("qu'est-ce qu'un volcan ?", "qu'est-ce qu'on mange, c'est prêt ?"),
        Negated("je n'y vais plus"),
        Asker("où est-ce que j'habite ?"),
        Idle("d'accord, merci beaucoup"),
        Days("j'ai vu le plombier hier", "2026-03-09"),
        Days("il y a trois jours", "2026-03-07"),
        Days("le mois dernier", "2026-02-01..2026-02-28"),
        DaysAhead("décalé au 26 à 16h", "2026-03-26"),
        DaysAhead("dans deux jours", "2026-03-12"),
        DaysAhead("fin avril", "2026-04-21..2026-04-30"),
        Claims("Je ne travaille plus chez Alder.", "employer=!alder"),
        Claims("J'habite plus à Lyon", "home=!lyon"),
        Plan("02/04 à midi déjeuner puis samedi 9h30 garage", "2026-04-02 12:00; 2026-03-14 09:30"),
        Days("il faut 1/2 litre", ""),
        Request("montre-moi mon agenda de demain", "agenda 2026-03-11"),
        Plan("note ça : le plombier passe le 2 avril à 9h", "2026-04-02 09:00"),
        Request("Qui suis-je ?", "profile"),
    ],
    ..Language::EMPTY
};

/// "Note ça : …" dictates, and the space shows that it is French. In English, a note before a colon is somebody else's.
fn dictation(sentence: &str, _: fn(&str) -> bool) -> Option<Authorship> {
    let opens_so = sentence.starts_with("note ") || sentence.starts_with("Note ");
    (opens_so && sentence.contains(" :")).then_some(Authorship::UnsureFromHere)
}
