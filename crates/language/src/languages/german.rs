//! German.

#[cfg(test)]
use crate::tables::Example::*;
use crate::{
    drafting::topic::{Keys, Topic},
    tables::{Dates, Facts, Language, Messages, Play, Prompts, Search, Statements, WordRules},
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
        parts: &[("FULL_ORDINAL", r"\.")],
        months: "januar februar märz april mai juni juli august september oktober november dezember",
        near_days: &[("gestern", -1)],
        ..Dates::EMPTY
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
