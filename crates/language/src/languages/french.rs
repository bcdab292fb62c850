//! French.

#[cfg(test)]
use crate::tables::Example::*;
use crate::{
    drafting::topic::{Keys, Topic},
    tables::{
        Circle, Dates, Facts, Introductions, Language, Messages, Plans, Play, Prompts, Reports, Requests, Search, Unit,
        WordRules,
    },
};

pub static LANGUAGE: Language = Language {
    search: Search {
        stop_words: "le les un une des du et est je il elle nous vous dans pour sur avec qui quel quelle où mon ma \
            mes ce au aux ne pas",
        ..Search::EMPTY
    },
    messages: Messages { first_person: "je mon ma mes", ..Messages::EMPTY },
    prompts: Prompts { filler: "merci oui", ..Prompts::EMPTY },
    dates: Dates {
        parts: &[
            ("FULL_ORDINAL", "er"),
            ("MONTH_NAME", "janvier|février|mars|avril|mai|juin|juillet|août|septembre|octobre|novembre|décembre"),
            ("DAY_NAME", "mercredi|vendredi|dimanche|samedi|lundi|mardi|jeudi"),
            ("IN_MONTH", "en"),
            ("STEP_BEFORE", "cette|ce"),
            ("STEP_AFTER", "prochaine|dernière|prochain|dernier|passée"),
            ("PERIOD", "week-end|semaine|année|mois"),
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
        units: &[("semaine", Unit::Week), ("week-end", Unit::Weekend), ("mois", Unit::Month), ("année", Unit::Year)],
        steps: &[("dernière|dernier|passée", -1), ("prochaine|prochain", 1)],
        near_days: &[
            ("avant-hier", -2),
            ("hier soir|hier matin", -1),
            ("aujourd'hui|aujourd’hui|ce soir|ce matin", 0),
            ("après-demain", 2),
            ("demain", 1),
        ],
        ..Dates::EMPTY
    },
    plans: Plans {
        obligations: "je dois|on doit|il faut|faut que|échéance|date limite|à rendre",
        reminders: "rappelle-moi|ne pas oublier|penser à",
        task_lists: "à faire|tâches",
        shopping: "de courses|des courses|courses :",
        packing: "valise|bagages",
        list: "liste",
        done: "c'est fait|fini|terminé*|payé*|acheté*|envoyé*|rendu|rendue|réservé*|commandé*|\
            déposé*|récupéré*|réglé*",
        arranged: "réservé*",
        cancelled: "annulé*|tombe à l'eau",
        moved: "reporté*|décalé*|déplacé*|repoussé*|avancé au|finalement|maintenant",
        not_yet: "pas|quand",
        past: "était|étais|depuis|dernier|dernière",
        every: "chaque|tous les",
        weekly: "lundis mardis mercredis jeudis vendredis samedis dimanches",
        birthdays: "anniversaire",
        and: "et",
        after_hour: "h|heures",
        before_noon: "matin",
        after_noon: "soir|après-midi",
        ..Plans::EMPTY
    },
    reports: Reports {
        worked: "ça a marché|ça a fonctionné|ça remarche|ça marche maintenant|ça fonctionne|\
            c'était ça|c'est réglé",
        worked_alone: "résolu|réglé|réparé",
        failed: "pas marché|pas fonctionné|marche pas|fonctionne pas|toujours pas|même erreur|\
            toujours pareil",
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
        agenda: "mon agenda|mon planning|au programme|de prévu|mes rendez-vous|prochains rendez-vous|\
            mes rdv",
        tasks: "reste à faire|reste-t-il à faire|encore à faire|encore faire|mes tâches|en attente|\
            échéances",
        tasks_alone: "à faire|dois faire",
        recap: "parlé|discuté|travaillé|a fait|ai fait|avons fait|ai-je fait|s'est passé|aidé|\
            résum*|récap*",
        resume: "où en étions|on en était où|où on en était",
        about: "sais-tu de|sais-tu sur|tu sais de|tu sais sur|parle-moi de|qui est",
        members: "quels|quelles|tous les|toutes les|tous mes|toutes mes",
        still: "encore|reste*",
        asker: "j'ai|qu'on|on a|nous|me",
        spans: &[("la semaine|ma semaine", Unit::Week, 0), ("le week-end", Unit::Weekend, 0), ("hier", Unit::Day, -1)],
        questions: "qu'est-ce*|que|quoi|quel*|j'ai quoi|est-ce*|de quoi|sur quoi",
        wording: "qu'est qu'est-ce que qu'il qu'on qu'ai quoi j'ai ai a on y t me reste encore quelque chose cette \
            de à dois faire prévu quels quelles sont programme c'est",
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
        conjunctions: "et mais",
        lead_ins: "bonjour salut moi maintenant",
        articles: "le les",
        elided_articles: "l'",
        doubts: "dit imagine",
        pointers: "ça cela ce cet cette ton ta tes votre pas",
        name_ends: "depuis avec comme maintenant",
        not_names: "une mon ma mes moi",
        vegetarian: "végétarien végétarienne",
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
    ],
    ..Language::EMPTY
};
