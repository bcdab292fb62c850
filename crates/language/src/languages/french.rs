//! French.

#[cfg(test)]
use crate::tables::Example::*;
use crate::{
    drafting::topic::{Keys, Topic},
    tables::{Dates, Facts, Language, Messages, Play, Prompts, Search, WordRules},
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
        parts: &[("FULL_ORDINAL", "er")],
        months: "janvier février mars avril mai juin juillet août septembre octobre novembre décembre",
        ..Dates::EMPTY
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
