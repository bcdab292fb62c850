//! Spanish.

#[cfg(test)]
use crate::tables::Example::*;
use crate::{
    drafting::topic::{Keys, Topic},
    tables::{
        Circle, Dates, Facts, Form, Introductions, Language, Messages, Plans, Play, Prompts, Reports, Requests, Search,
        Unit, WordRules,
    },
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
        patterns: &[
            // These name no day, and hide the word in them that would.
            (Form::NearDay, "la mañana"),
        ],
        parts: &[
            ("FULL_BEFORE_MONTH", "de "),
            ("FULL_BEFORE_YEAR", "de "),
            (
                "MONTH_NAME",
                "enero|febrero|marzo|abril|mayo|junio|julio|agosto|septiembre|octubre|noviembre|\
            diciembre",
            ),
            ("DAY_NAME", "miércoles|miercoles|viernes|domingo|martes|jueves|sábado|sabado|lunes"),
            ("IN_MONTH", "en|de"),
            ("STEP_BEFORE", "próxima|próximo|proxima|proximo|esta|este"),
            ("STEP_AFTER", "que viene|pasada|pasado"),
            ("PERIOD", "fin de semana|semana|finde|mes|año"),
        ],
        months: "enero febrero marzo abril mayo junio julio agosto septiembre octubre noviembre diciembre",
        weekdays: &[
            ("lunes", 0),
            ("martes", 1),
            ("miércoles|miercoles", 2),
            ("jueves", 3),
            ("viernes", 4),
            ("sábado|sabado", 5),
            ("domingo", 6),
        ],
        units: &[
            ("fin de semana|finde", Unit::Weekend),
            ("semana", Unit::Week),
            ("mes", Unit::Month),
            ("año", Unit::Year),
        ],
        steps: &[("pasada|pasado", -1), ("próxima|próximo|proxima|proximo|que viene", 1)],
        near_days: &[
            ("anteayer", -2),
            ("ayer|anoche", -1),
            ("hoy|esta mañana|esta tarde|esta noche", 0),
            ("pasado mañana", 2),
            ("mañana", 1),
        ],
        ..Dates::EMPTY
    },
    plans: Plans {
        obligations: "tengo que|tenemos que|hay que|debo|me falta|me toca|vence|plazo|fecha límite",
        reminders: "recuérdame|recuerdame|no olvidar|que no se me olvide",
        task_lists: "pendientes|tareas",
        shopping: "compra|compras|súper",
        packing: "maleta|equipaje",
        list: "lista",
        done: "hecho|hecha|listo|terminado|terminé|pagado|pagada|pagué|comprado|compré|enviado|\
            enviada|envié|mandé|entregado|entregué|reservado|reservé|recogí|ya está",
        arranged: "reservado|reservé",
        cancelled: "cancelad*|cancelé|canceló|cancelaron|anulad*|anulé|suspendid*|se suspende",
        moved: "aplazad*|aplazaron|pospuest*|movido|movida|movieron|cambiad*|cambiaron|pasa al|\
            pasó al|ahora",
        not_yet: "no|todavía|aún|cuando",
        past: "fue|fui|estuve|estuvo|tuve|desde|pasado",
        every: "cada|todos los|los",
        birthdays: "cumpleaños|cumple|aniversario",
        and: "y",
        before_hour: "a las|a la",
        before_noon: "de la mañana",
        after_noon: "de la tarde|de la noche",
        ..Plans::EMPTY
    },
    reports: Reports {
        worked: "funcionó|ha funcionado|ya funciona|ahora funciona|era eso|sirvió",
        worked_alone: "solucionado|arreglado|resuelto|funciona",
        failed: "no funcionó|no funciona|no ha funcionado|no sirvió|sigue igual|sigue sin|mismo error",
        again: "otra vez|de nuevo|la última vez",
    },
    introductions: Introductions {
        roles: &[
            ("pareja|marido|mujer|esposo|esposa|novio|novia", Circle::Partner),
            ("hijo|hija", Circle::Child),
            ("madre|padre|mamá|papá", Circle::Parent),
            ("hermano|hermana", Circle::Sibling),
            ("primo|prima|tío|tía|abuelo|abuela|sobrino|sobrina", Circle::Relative),
            ("amigo|amiga", Circle::Friend),
            ("jefe|jefa|compañero|compañera|colega", Circle::Work),
            ("perro|perra|gato|gata", Circle::Pet),
            ("vecino|vecina|médico|cliente|clienta", Circle::Other),
        ],
        own: "mi|nuestro|nuestra",
        titles: "dra|sr|sra|doña",
        is: "es|se",
        called: "llama|llamado|llamada",
        projects: "proyecto",
    },
    requests: Requests {
        agenda: "mi agenda|la agenda|mi calendario|citas|próximos eventos",
        tasks: "pendiente|pendientes|por hacer|me queda|me falta|mis tareas",
        tasks_alone: "que hacer|tareas",
        recap: "hablamos|hicimos|trabajamos|hemos hablado|hemos hecho|hice|he hecho|qué pasó|\
            me ayudaste|resum*",
        resume: "dónde nos quedamos|donde nos quedamos|por dónde íbamos|dónde lo dejamos",
        about: "sabes de|sabes sobre|háblame de|quién es",
        members: "cuáles|cuales|todos los|todas las|todos mis|todas mis|he mencionado|te he",
        still: "todavía|aún|queda*|falta*",
        asker: "tengo|tenemos|me|nos|hemos",
        spans: &[("la semana|mi semana", Unit::Week, 0), ("el fin de semana|el finde", Unit::Weekend, 0)],
        questions: "qué|que|cuál*|tengo algo|hay algo|de qué|en qué|dime",
        wording: "tengo tenemos hay algo me nos toca queda aún todavía hacer esta este todo al a resto planes \
            previsto viene cosas",
        ..Requests::EMPTY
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
        Days("la semana pasada", "2026-03-02..2026-03-08"),
        Plan("dentista el 12 de marzo a las 9", "2026-03-12 09:00"),
        Request("¿qué tengo mañana?", "agenda 2026-03-11"),
        Request("¿qué me queda por hacer?", "tasks"),
        Report("no funcionó", false),
        Introduces("vivo con mi hermana Nuria", "Nuria (hermana)"),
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
