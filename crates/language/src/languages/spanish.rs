//! Spanish.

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
        code: "es",
        detected_as: Some(Lang::Spa),
        little_words: "cuáles cual cuales cuánto cuánta cuántos cuántas cuanto quiénes adónde q porfa favor pues \
            bueno bien vale claro así aquí ahí ahora aún todavía solo cada ser puedo puedes puede podría quiero \
            debo debería hago hace hacer hecho dime dame dije dijiste dicho contado mencionado sabes recuerdas",
        ..Identity::EMPTY
    },
    search: Search {
        stop_words: "el la los las una unos del que qué por para con como cómo es está mi mis tu su sus lo se cuál \
            dónde cuándo y de en",
        ..Search::EMPTY
    },
    roots: Roots { stemmer: Some(Algorithm::Spanish), ..Roots::EMPTY },
    messages: Messages {
        first_person: "yo mi mis mí me conmigo mío mía nos nosotros nuestro nuestra nuestros nuestras tengo soy \
            estoy voy he hice fui tuve debo dije llevo vivo trabajo tenemos hemos -amos puedo",
        second_person: "tú tu tus te usted tienes eres estás",
        third_person: "él ella",
        joiners: "y pero porque además",
        forget_orders: "olvida|olvídate|olvídalo|olvide|borra|bórralo|elimina",
        forget_reports: "olvidad*|olvidé|olvidaré|de mi memoria",
        times: "ayer anteayer hoy mañana desde semana semanas mes meses año años lunes martes miércoles jueves \
            viernes sábado domingo",
        numbers: "dos tres cuatro cinco seis siete ocho nueve diez",
        abbreviations: "Sr Sra Dra",
        ..Messages::EMPTY
    },
    prompts: Prompts {
        filler: "gracias vale sí hola buenas buenos días tardes noches adiós luego genial perfecto entendido \
            acuerdo muchas sigue jaja jajaja",
        arithmetic: "menos dividido",
        question_words: "qué dónde cuándo quién cuál cómo",
        past: "era fue estaba tenía hice fui tuve antes anteriormente",
        present: "ahora actual actualmente todavía aún",
        earlier_value: "antes anterior antiguo antigua anteriormente",
        advice: "recomienda recomiendas recomiéndame sugiere sugiéreme sugerencias consejos ideas debería",
        recalling: "recuerdas acuerdas recuérdame",
        when_openings: "cuándo|cuando",
        asks_time: "cuánto tiempo|qué año|qué mes|qué día|qué fecha",
        asks_number: "cuánto|cuánta|cuanto|cuanta",
        asks_name: "dónde donde quién quien llama nombre",
        asks_assistant: "dijiste|recomendaste|sugeriste|propusiste|me diste|me has dicho",
        asks_solution: "cómo arreglé|como arreglé|cómo lo hice|como lo hice|funcionó|solucioné|resolví",
        asks_to_continue: "continúa|sigamos",
        follow_up_openings: "y |pero ",
        back_references: "él ella ellos ellas su sus eso allí",
        date_range: "entre",
        and: "y",
        ..Prompts::EMPTY
    },
    statements: Statements {
        negations: "no nunca jamás ni nada ningún ninguna tampoco sin",
        corrections: "corrección ahora ya cambió cambiado",
        additions: "también además",
        ..Statements::EMPTY
    },
    dates: Dates {
        patterns: &[
            // These name no day, and hide the word in them that would.
            (Form::NearDay, "la mañana"),
            (Form::Portion, "(?<portion>principios|mediados|finales) del? {UNIT}"),
            (Form::Ago, "hace {#} {UNIT}"),
            (Form::Ahead, "(?:dentro de|en) {#} {UNIT}"),
            (Form::Recent, "[úu]ltim[oa]s {#} {UNIT}"),
            (Form::Coming, "pr[óo]xim[oa]s {#} {UNIT}"),
            (Form::Weekday, "(?<day_of_week>{DAY_NAME}) de la semana (?<step>{STEP_AFTER})"),
            (Form::Portion, r"(?<portion>fin) de (?<unit>mes|año)"),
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
            ("ON_DAY", "el|del|día|lunes|martes|miércoles|jueves|viernes|sábado|domingo"),
            ("PORTION_OF", "principios|mediados|finales"),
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
        steps: &[("pasada|pasado", -1), ("próxima|próximo|proxima|proximo|que viene", 1)],
        near_days: &[
            ("anteayer|antier", -2),
            ("ayer|anoche", -1),
            ("hoy|esta mañana|esta tarde|esta noche", 0),
            ("pasado mañana", 2),
            ("mañana", 1),
        ],
        numbers: &[
            ("un|una", 1),
            ("dos|un par de", 2),
            ("tres|unos|unas", 3),
            ("cuatro", 4),
            ("cinco", 5),
            ("seis", 6),
            ("siete", 7),
            ("ocho", 8),
            ("nueve", 9),
            ("diez", 10),
        ],
        units: &[
            ("día|días|dia|dias", Unit::Day),
            ("semana|semanas", Unit::Week),
            ("fin de semana|finde", Unit::Weekend),
            ("mes|meses", Unit::Month),
            ("año|años", Unit::Year),
        ],
        portions: &[("principios", Portion::Early), ("mediados", Portion::Middle), ("finales", Portion::End)],
        own_patterns: &[Dates::DAY_SLASH_MONTH, Dates::DAY_SLASH_MONTH_AND_TIME],
        ..Dates::EMPTY
    },
    plans: Plans {
        obligations: "tengo que|tengo q|tenemos que|hay que|hay q|debo|me falta|me toca|vence|plazo|fecha límite|\
            necesito|debería|tendría que|tengo pendiente|me queda por",
        reminders: "recuérdame|recuerdame|no olvidar|que no se me olvide|no se me olvide|acuérdame",
        task_lists: "pendientes|tareas|en mi lista",
        shopping: "compra|compras|súper",
        packing: "maleta|equipaje",
        list: "lista",
        done: "hecho|hecha|listo|terminado|terminé|pagado|pagada|pagué|comprado|compré|enviado|enviada|envié|mandé|\
            entregado|entregué|reservado|reservé|recogí|ya está|acabo de|llamé|renové|firmé|devolví|ya hice|\
            ya lo hice",
        arranged: "reservado|reservé",
        cancelled: "cancelad*|cancelé|canceló|cancelaron|anulad*|anulé|suspendid*|se suspende|suspendió|suspendieron|\
            ya no voy|al final no|se cancela|no se hace",
        moved: "aplazad*|aplazaron|pospuest*|movido|movida|movieron|cambiad*|cambiaron|pasa al|pasó al|ahora|movimos|\
            moví|cambié|cambiamos|retrasad*|retrasaron|adelantad*|adelantaron|en vez de|se aplaza|se pospone|\
            se retrasa|pasaron al|pasaron para",
        not_yet: "no|todavía|aún|cuando",
        past: "fue|fui|estuve|estuvo|tuve|desde|pasado",
        every: "cada|todos los|los",
        birthdays: "cumpleaños|cumple|aniversario",
        and: "y",
        before_hour: "a las|a la",
        before_noon: "de la mañana|por la mañana",
        after_noon: "de la tarde|de la noche|esta noche|esta tarde|por la tarde|por la noche",
        half_after: "y media",
        noon: "al mediodía|a mediodía",
        after_hour: "de la tarde|de la noche",
        ..Plans::EMPTY
    },
    reports: Reports {
        worked: "funcionó|ha funcionado|ya funciona|ahora funciona|era eso|sirvió|se arregló|se solucionó|\
            se ha arreglado",
        worked_alone: "solucionado|arreglado|resuelto|funciona",
        failed: "no funcionó|no funciona|no ha funcionado|no sirvió|sigue igual|sigue sin|mismo error|\
            no dio resultado",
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
        agenda: "mi agenda|la agenda|mi calendario|citas|próximos eventos|estoy libre|programado|programada|agendado|\
            agendada",
        tasks: "pendiente|pendientes|por hacer|me queda|me falta|mis tareas|de tareas|sin hacer|sin terminar",
        tasks_alone: "que hacer|tareas",
        recap: "hablamos|hicimos|trabajamos|hemos hablado|hemos hecho|hice|he hecho|qué pasó|me ayudaste|resum*|\
            estuvimos|estuve haciendo|te conté|te pregunté|te pedí",
        resume: "dónde nos quedamos|donde nos quedamos|por dónde íbamos|dónde lo dejamos",
        profile: "quién soy|quien soy|sabes de mí|sabes sobre mí|sabes de mi|mi perfil",
        about: "sabes de|sabes sobre|háblame de|quién es",
        members: "cuáles|cuales|todos los|todas las|todos mis|todas mis|he mencionado|te he",
        still: "todavía|aún|queda*|falta*",
        asker: "tengo|tenemos|me|nos|hemos|estuvimos|estuve|hicimos|hice|fuimos|fui",
        how_to: "cómo puedo|como puedo|cómo hago|como hago|cómo se hace|como se hace",
        spans: &[("la semana|mi semana", Unit::Week, 0), ("el fin de semana|el finde", Unit::Weekend, 0)],
        questions: "resúmeme|resumen|qué|que|cuál*|tengo algo|hay algo|de qué|en qué|dime|muéstrame|muestrame|\
            enséñame|hazme|recuérdame|cómo tengo|pásame",
        wording: "tengo tenemos hay algo me nos toca queda aún todavía hacer esta este todo al a resto planes \
            previsto viene cosas muéstrame enséñame hazme recuérdame recordar puedes podría decir dime lista \
            hablando haciendo pásame cómo",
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
        endings: &[
            ("no vivo más? en *", Topic::Home),
            ("no trabajo más? en|para *", Topic::Employer),
            ("dejé|he_dejado de trabajar en|para *", Topic::Employer),
            ("no soy =vegano|vegana|vegetariano|vegetariana", Topic::Diet),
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
        Told("¿dónde está la estación?"),
        Finds("¿dónde compré las sillas?", "he comprado una mesa para el salón"),
        Misses("¿qué hay sobre los volcanes?", "hay un libro sobre la mesa"),
        Negated("ya no fumo"),
        Asker("¿qué coche tengo?"),
        Idle("hola, buenos días"),
        Days("hace tres días", "2026-03-07"),
        Days("el mes pasado", "2026-02-01..2026-02-28"),
        DaysAhead("el 24 a las 9", "2026-03-24"),
        DaysAhead("el 24% de 300", ""),
        DaysAhead("dentro de 2 días", "2026-03-12"),
        DaysAhead("el jueves de la semana que viene", "2026-03-19"),
        DaysAhead("el 3/4", "2026-04-03"),
        Claims("Ya no trabajo en Alder", "employer=!alder"),
        Claims("Ya no vivo en Lugo", "home=!lugo"),
        Days("el fin de semana pasado", "2026-03-07..2026-03-08"),
        Plan("esta noche a las 10 y media recojo a Ana", "2026-03-10 22:30"),
        Request("¿qué estuvimos viendo ayer?", "recap 2026-03-09 +"),
        Request("¿Quién soy?", "profile"),
    ],
    ..Language::EMPTY
};
