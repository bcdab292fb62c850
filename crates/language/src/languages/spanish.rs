//! Spanish.

#[cfg(test)]
use crate::tables::Example::*;
use crate::{
    drafting::topic::{Keys, Topic},
    tables::{Dates, Facts, Language, Messages, Play, Prompts, Search, WordRules},
};

pub static LANGUAGE: Language = Language {
    search: Search {
        stop_words: "el la los las una unos del que qué por para con como cómo es está mi mis tu su sus lo se cuál \
            dónde cuándo y de en",
        ..Search::EMPTY
    },
    messages: Messages { first_person: "yo mi", ..Messages::EMPTY },
    prompts: Prompts { filler: "gracias vale sí", ..Prompts::EMPTY },
    dates: Dates {
        parts: &[("FULL_BEFORE_MONTH", "de "), ("FULL_BEFORE_YEAR", "de ")],
        months: "enero febrero marzo abril mayo junio julio agosto septiembre octubre noviembre diciembre",
        near_days: &[("ayer", -1)],
        ..Dates::EMPTY
    },
    facts: Facts {
        keys: Keys {
            name: "nombre llamo",
            home: "vivo casa ciudad",
            work: "trabajo empresa",
            age: "edad años",
            taste: "gusta",
            food: "comida comer alergia",
            reply_language: "idioma",
            ..Keys::EMPTY
        },
        rework: "traduce corrige resume",
        language_names: &[
            ("chino", "chinese"),
            ("inglés|ingles", "english"),
            ("japonés", "japanese"),
            ("coreano", "korean"),
            ("francés", "french"),
            ("alemán", "german"),
            ("español|espanol", "spanish"),
        ],
        play: &[
            ("fin del juego de rol|dejemos el juego de rol|fuera de personaje", Play::Ends),
            ("hagamos un juego de rol|juguemos un juego de rol|sigamos con el juego de rol", Play::Begins),
        ],
        ..Facts::EMPTY
    },
    word_rules: WordRules {
        patterns: &[
            ("me_llamo|mi_nombre_es *", Topic::Name),
            ("vivo_en|me_mudé_a|me_he_mudado_a *", Topic::Home),
            ("trabajo en|para *", Topic::Employer),
            ("trabajo como|de *", Topic::Title),
            ("tengo * años", Topic::Age),
            ("no_me_gusta|no_me_gustan|odio|detesto *", Topic::Dislikes),
            ("me gusta|gustan|encanta|encantan mucho? *", Topic::Likes),
            ("soy_alérgico|soy_alérgica|soy_alergico|soy_alergica|tengo_alergia a|al *", Topic::Allergy),
            ("soy =vegano|vegana|vegetariano|vegetariana", Topic::Diet),
            ("responde|respóndeme|contesta siempre en *", Topic::ReplyLanguage),
            ("siempre responde|respóndeme|contesta en *", Topic::ReplyLanguage),
        ],
        conjunctions: "y pero",
        lead_ins: "yo hola ahora ya bueno",
        articles: "el la los las",
        doubts: "si dijo dice imagina ¿",
        pointers: "eso esto esta este ese esa tu tus te que no",
        name_ends: "desde con como ahora en",
        not_names: "un una mi casa equipo",
        vegetarian: "vegetariano vegetariana",
        ..WordRules::EMPTY
    },
    #[cfg(test)]
    examples: &[
        StopWords("¿dónde está?"),
        Personal("yo vivo aquí"),
        Idle("vale, gracias"),
        Days("ayer", "2026-03-09"),
        MonthName("enero", 1),
        Claims("Me llamo Ana y vivo en Madrid. No me gusta el café", "name=ana; home=madrid; café=dislikes"),
        Claims("¿Vivo en Madrid?", ""),
    ],
    ..Language::EMPTY
};
