//! Portuguese.

#[cfg(test)]
use crate::tables::Example::*;
use crate::tables::{
    Circle, Dates, Form, Introductions, Language, Messages, Plans, Prompts, Reports, Requests, Search, Unit,
};

pub static LANGUAGE: Language = Language {
    search: Search { stop_words: "o os um uma não da em meu minha onde qual é", ..Search::EMPTY },
    messages: Messages { first_person: "eu meu minha", ..Messages::EMPTY },
    prompts: Prompts { filler: "obrigado", ..Prompts::EMPTY },
    dates: Dates {
        patterns: &[
            (
                Form::Weekday,
                r"\b(?:na|até|toda) (?<weekday>segunda|quarta|quinta|sexta)(?:-feira)?(?: (?<step>{STEP_AFTER}))?",
            ),
            (Form::DayOfMonth, r"\bdia (?<day>[0-9]{1,2})"),
        ],
        parts: &[
            (
                "MONTH_NAME",
                "janeiro|fevereiro|março|abril|maio|junho|julho|agosto|setembro|outubro|novembro|\
            dezembro",
            ),
            ("DAY_NAME", "segunda-feira|quarta-feira|quinta-feira|terça-feira|sexta-feira|domingo|sábado|terça"),
            ("IN_MONTH", "em"),
            ("STEP_BEFORE", "nesta|neste|nessa|essa|esse"),
            ("STEP_AFTER", "passada|passado|que vem"),
            ("PERIOD", "fim de semana|mês|ano"),
        ],
        months: "janeiro fevereiro março abril maio junho julho agosto setembro outubro novembro dezembro",
        weekdays: &[
            ("segunda-feira|segunda", 0),
            ("terça-feira|terça", 1),
            ("quarta-feira|quarta", 2),
            ("quinta-feira|quinta", 3),
            ("sexta-feira|sexta", 4),
            ("sábado", 5),
            ("domingo", 6),
        ],
        units: &[("fim de semana", Unit::Weekend), ("mês", Unit::Month), ("ano", Unit::Year)],
        steps: &[("passada|passado", -1), ("que vem", 1)],
        near_days: &[("anteontem", -2), ("ontem", -1), ("hoje", 0), ("depois de amanhã", 2), ("amanhã", 1)],
        ..Dates::EMPTY
    },
    plans: Plans {
        obligations: "tenho que|tenho de|temos que|preciso|prazo",
        reminders: "me lembra|lembra-me|me lembre|não esquecer",
        task_lists: "tarefas|pendências",
        shopping: "mercado|supermercado",
        packing: "mala|bagagem",
        done: "feito|feita|terminei|pago|paguei|comprei|enviei|mandei|entreguei|reservei|resolvido|\
            já foi",
        arranged: "reservei",
        cancelled: "cancelei|cancelou|cancelaram|desmarc*",
        moved: "adiad*|adiaram|remarc*|mudou|passou para|ficou para|agora",
        not_yet: "não|ainda|quando",
        past: "foi|estive|tive|passada",
        every: "toda|todo|todas as|todos os",
        birthdays: "aniversário",
        and: "e",
        before_hour: "às",
        before_noon: "da manhã",
        after_noon: "da tarde|da noite",
        ..Plans::EMPTY
    },
    reports: Reports {
        worked: "funcionou|deu certo|resolveu|era isso|voltou a funcionar",
        failed: "não funcionou|não funciona|não deu certo|não resolveu|continua igual|mesmo erro",
        again: "de novo|outra vez|última vez",
        ..Reports::EMPTY
    },
    introductions: Introductions {
        roles: &[
            ("namorado|namorada|mulher", Circle::Partner),
            ("filho|filha", Circle::Child),
            ("mãe|pai", Circle::Parent),
            ("irmão|irmã", Circle::Sibling),
            ("tio|tia|avó|avô|sobrinho|sobrinha", Circle::Relative),
            ("chefe", Circle::Work),
            ("cachorro|cão", Circle::Pet),
            ("vizinho|vizinha", Circle::Other),
        ],
        own: "meu|minha|nosso|nossa",
        titles: "dona",
        is: "é",
        called: "chama|chamado|chamada",
        projects: "projeto",
    },
    requests: Requests {
        agenda: "minha agenda|na agenda|compromissos|próximas consultas",
        tasks: "pendente|pendentes|pendências|falta fazer|por fazer|ainda tenho que|ainda preciso|\
            minhas tarefas",
        tasks_alone: "fazer|tarefas",
        recap: "falamos|falámos|conversamos|fizemos|trabalhamos|fiz|aconteceu|me ajudou|conversou|falou|fez",
        resume: "onde paramos|onde parámos|onde ficámos|onde a gente parou",
        about: "sabe sobre|sabes sobre|me fala de|quem é",
        members: "quais|todos os|todas as|mencionei",
        still: "ainda|falta*",
        asker: "a gente|nós|tenho",
        spans: &[("a semana|minha semana", Unit::Week, 0), ("no fim de semana", Unit::Weekend, 0)],
        questions: "o que|qual|quais|tenho algo|tem algo|sobre o que|no que",
        wording: "tenho temos tem há alguma coisa eu a gente nós ainda pra essa nessa nesta marcado \
            sobre no na",
        ..Requests::EMPTY
    },
    #[cfg(test)]
    examples: &[
        Plan("dentista na quinta às 9", "2026-03-12 09:00"),
        Request("o que eu tenho amanhã?", "agenda 2026-03-11"),
        Report("deu certo", true),
        Introduces("minha filha Bia", "Bia (filha)"),
        StopWords("onde é"),
        Personal("eu moro aqui"),
        Idle("obrigado"),
        Days("ontem", "2026-03-09"),
        MonthName("outubro", 10),
    ],
    ..Language::EMPTY
};
