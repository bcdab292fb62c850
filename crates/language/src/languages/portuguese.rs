//! Portuguese.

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
        code: "pt",
        detected_as: Some(Lang::Por),
        little_words: "sim boa quais quanto quanta quantos quantas porque aonde pra pro pras q vc tá ta tô né aí ai então \
            sobre desde agora ainda aqui bem bom legal certo favor uns umas nessa nesse nesta neste dessa desse ter \
            posso pode consigo quero devo vou vai faço faz fazer dá diz disse falei contei mencionei sabe lembra",
        ..Identity::EMPTY
    },
    search: Search { stop_words: "o os um uma não da em meu minha onde qual é", ..Search::EMPTY },
    roots: Roots { stemmer: Some(Algorithm::Portuguese), ..Roots::EMPTY },
    messages: Messages {
        first_person: "eu meu minha meus minhas me mim comigo nós nosso nossa gente tenho sou estou tô vou fiz fui \
            tive devo moro trabalho temos -amos -ei posso",
        second_person: "você vc teu tua te tens és",
        third_person: "ele ela dele dela",
        joiners: "e mas porque",
        forget_orders: "esquece|esqueça|apaga|apague|elimina",
        forget_reports: "esqueci|esquecid*|vou esquecer|da minha memória",
        times: "ontem anteontem hoje amanhã desde semana semanas mês meses ano anos sábado domingo feira",
        numbers: "dois duas três quatro cinco seis sete oito nove dez",
        ..Messages::EMPTY
    },
    prompts: Prompts {
        filler: "obrigado obrigada brigado valeu vlw olá oi tchau tarde noite beleza blz ótimo perfeito entendi \
            combinado kkk kkkk tudo dia bom boa bem tá",
        arithmetic: "vezes",
        question_words: "que onde quando quem qual como",
        past: "era foi estava tinha fiz fui tive antes antigamente",
        present: "agora atual atualmente ainda",
        earlier_value: "antes anterior antigo antiga antigamente",
        advice: "recomenda recomende indica sugere sugira sugestão sugestões dicas dica ideias devo",
        recalling: "lembra lembras lembre",
        when_openings: "quando",
        asks_time: "quanto tempo|que ano|que mês|que dia|que data",
        asks_number: "quanto|quanta",
        asks_name: "onde quem chama nome",
        asks_assistant: "você disse|você falou|você sugeriu|você recomendou|você me|vc me|disseste",
        asks_solution: "como resolvi|como eu resolvi|como consertei|como fiz|funcionou|deu certo",
        asks_to_continue: "continua",
        follow_up_openings: "e |mas ",
        back_references: "ele ela eles elas dele dela isso lá",
        addressing: &[("me dá", "dá"), ("me diz", "diz"), ("me explica", "explica")],
        date_range: "entre",
        and: "e",
        ..Prompts::EMPTY
    },
    statements: Statements {
        negations: "não nao nunca jamais nem nada nenhum nenhuma sem",
        corrections: "correção agora mudou mudei",
        additions: "também",
        ..Statements::EMPTY
    },
    dates: Dates {
        patterns: &[
            (
                Form::Weekday,
                "(?:na |até |pra )?(?<day_of_week>{DAY_NAME}|segunda|quarta|quinta|sexta) da semana (?<step>{STEP_AFTER})",
            ),
            (Form::Weekday, "(?<weekday>segunda|quarta|quinta|sexta) (?<step>{STEP_AFTER})"),
            (
                Form::Weekday,
                r"\b(?:na|até|toda|pra) (?<weekday>segunda|quarta|quinta|sexta)(?:-feira)?(?: (?<step>{STEP_AFTER}))?",
            ),
            (Form::Portion, "(?<portion>{PORTION_OF}) d[oa] {UNIT}"),
            (Form::Ago, "(?:há|faz) {#} {UNIT}"),
            (Form::Ago, "{#} {UNIT} atrás"),
            (Form::Ahead, "(?:daqui a|daqui|em) {#} {UNIT}"),
            (Form::Recent, "[úu]ltim[oa]s {#} {UNIT}"),
            (Form::Coming, "pr[óo]xim[oa]s {#} {UNIT}"),
        ],
        parts: &[
            (
                "MONTH_NAME",
                "janeiro|fevereiro|março|abril|maio|junho|julho|agosto|setembro|outubro|novembro|\
            dezembro",
            ),
            ("DAY_NAME", "segunda-feira|quarta-feira|quinta-feira|terça-feira|sexta-feira|domingo|sábado|terça"),
            ("IN_MONTH", "em"),
            ("STEP_BEFORE", "nesta|neste|nessa|nesse|essa|esse"),
            ("STEP_AFTER", "passada|passado|que vem"),
            ("PERIOD", "final de semana|fim de semana|mês|ano"),
            ("ON_DAY", "dia"),
            ("PORTION_OF", "início|começo|meados|final|fim"),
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
        steps: &[("passada|passado", -1), ("que vem", 1)],
        near_days: &[("anteontem", -2), ("ontem", -1), ("hoje|hj", 0), ("depois de amanhã", 2), ("amanhã|amanha", 1)],
        numbers: &[
            ("um|uma", 1),
            ("dois|duas", 2),
            ("três|uns|umas", 3),
            ("quatro", 4),
            ("cinco", 5),
            ("seis", 6),
            ("sete", 7),
            ("oito", 8),
            ("nove", 9),
            ("dez", 10),
        ],
        units: &[
            ("dia|dias", Unit::Day),
            ("semana|semanas", Unit::Week),
            ("fim de semana|final de semana", Unit::Weekend),
            ("mês|meses", Unit::Month),
            ("ano|anos", Unit::Year),
        ],
        portions: &[("início|começo", Portion::Early), ("meados", Portion::Middle), ("final|fim", Portion::End)],
        own_patterns: &[
            Dates::DAY_SLASH_MONTH,
            Dates::DAY_SLASH_MONTH_AND_TIME,
            (
                Form::Weekday,
                r"\b(?<weekday>segunda|quarta|quinta|sexta)(?<next>$|[,.;?!]| (?:[0-9]|às |as [0-9]|tenho|tem |eu |vou |de manhã|à |e ))",
            ),
        ],
        ..Dates::EMPTY
    },
    plans: Plans {
        obligations: "tenho que|tenho q|tenho de|temos que|preciso|prazo|falta|precisando|fiquei de",
        reminders: "me lembra|lembra-me|me lembre|não esquecer|posso esquecer",
        task_lists: "tarefas|pendências",
        shopping: "mercado|supermercado",
        packing: "mala|bagagem",
        done: "feito|feita|terminei|pago|paguei|comprei|enviei|mandei|entreguei|reservei|resolvido|já foi|acabei de|\
            comprad*|liguei|já fiz|assinei|renovei|devolvi",
        arranged: "reservei",
        cancelled: "cancelei|cancelou|cancelaram|desmarca*|desmarcou|desmarquei|não vai mais|não vou mais|\
            não vai ter|não vai rolar|sem efeito",
        moved: "adiad*|adiaram|remarc*|mudou|passou para|ficou para|agora|remarquei|adiei|ficou pra|passou pra|\
            antecip*|mudei|passaram pra|passaram para",
        not_yet: "não|ainda|quando",
        past: "foi|estive|tive|passada",
        every: "toda|todo|todas as|todos os",
        birthdays: "aniversário",
        and: "e",
        before_hour: "às",
        before_noon: "da manhã|de manhã",
        after_noon: "da tarde|da noite|à noite|à tarde",
        after_hour: "hs|da manhã|da tarde|da noite",
        half_after: "e meia",
        noon: "meio-dia|meio dia",
        weekly: "segundas terças quartas quintas sextas sábados domingos",
        ..Plans::EMPTY
    },
    reports: Reports {
        worked: "funcionou|deu certo|resolveu|era isso|voltou a funcionar|agora foi|agora funciona|resultou",
        failed: "não funcionou|não funciona|não deu certo|não resolveu|continua igual|mesmo erro|não adiantou|\
            não deu|continua o mesmo|na mesma",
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
        agenda: "minha agenda|na agenda|compromissos|próximas consultas|compromisso|a agenda|programação|tô livre|\
            estou livre",
        tasks: "pendente*|pendência*|falta fazer|por fazer|ainda tenho que|ainda preciso|minhas tarefas|de tarefas|\
            em aberto",
        tasks_alone: "fazer|tarefas",
        recap: "falamos|falámos|conversamos|fizemos|trabalhamos|fiz|aconteceu|me ajudou|conversou|falou|fez|resumo|\
            falando|perguntei|pedi|conversas",
        resume: "onde paramos|onde parámos|onde ficámos|onde a gente parou",
        profile: "quem sou eu|quem eu sou|sabe sobre mim|sabes sobre mim|sabe de mim|meu perfil",
        about: "sabe sobre|sabes sobre|me fala de|quem é",
        members: "quais|todos os|todas as|mencionei",
        still: "ainda|falta*",
        asker: "a gente|nós|tenho",
        how_to: "como faço|como eu faço|como posso|como se faz",
        spans: &[
            ("a semana|minha semana", Unit::Week, 0),
            ("no fim de semana|pro fim de semana|no final de semana", Unit::Weekend, 0),
        ],
        questions: "o q|resuma|resumo|o que|qual|quais|tenho algo|tem algo|sobre o que|no que|oq|me mostra|mostra|\
            me faz|me lembra|me diz|do que|tem alguma|faz um|me passa|em que",
        wording: "tenho temos tem há alguma coisa eu a gente nós ainda pra essa nessa nesta marcado sobre no na oq \
            mostra faz lembra diz lista listar pode algum marcada pro tava mesmo passa favor",
        ..Requests::EMPTY
    },
    facts: Facts {
        keys: Keys {
            name: "nome chamo",
            home: "moro casa cidade",
            work: "trabalho empresa",
            age: "idade anos",
            taste: "gosto",
            food: "comida comer alergia",
            ..Keys::EMPTY
        },
        rework: "traduz traduza corrige corrija",
        ..Facts::EMPTY
    },
    word_rules: WordRules {
        patterns: &[
            ("me_chamo|chamo-me|meu_nome_é|o_meu_nome_é *", Topic::Name),
            ("moro|vivo agora? em|no|na *", Topic::Home),
            ("me_mudei|mudei-me para|pra *", Topic::Home),
            ("trabalho como *", Topic::Title),
            ("trabalho agora? na|no|para *", Topic::Employer),
            ("tenho * anos", Topic::Age),
            ("não_gosto_de|odeio|detesto *", Topic::Dislikes),
            ("gosto_de|gosto_muito_de|adoro *", Topic::Likes),
            ("sou_alérgico|sou_alérgica|tenho_alergia a|ao|à *", Topic::Allergy),
            ("sou =vegano|vegana|vegetariano|vegetariana", Topic::Diet),
        ],
        endings: &[
            ("não moro|vivo mais? em|no|na *", Topic::Home),
            ("não trabalho mais? na|no|para *", Topic::Employer),
            ("não sou mais? =vegano|vegana|vegetariano|vegetariana", Topic::Diet),
        ],
        conjunctions: "e mas",
        lead_ins: "eu oi olá agora já",
        articles: "o a os as",
        doubts: "se disse imagina",
        pointers: "isso isto esse essa este esta você teu tua seu sua que não",
        name_ends: "desde com como agora há",
        not_names: "um uma meu minha casa escritório fim",
        vegetarian: "vegetariano vegetariana",
        ..WordRules::EMPTY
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
        Told("onde fica a estação de trem?"),
        Finds("onde eu comprei as cadeiras?", "acabei de comprar uma mesa"),
        Misses("o que você sabe sobre vulcões?", "o livro está sobre a mesa, você viu?"),
        Negated("não fumo mais"),
        Asker("qual carro eu tenho?"),
        Idle("beleza, valeu"),
        Days("há três dias", "2026-03-07"),
        Days("no mês passado", "2026-02-01..2026-02-28"),
        DaysAhead("daqui a 2 dias", "2026-03-12"),
        Claims("Meu nome é Bia e moro em Recife", "name=bia; home=recife"),
        Claims("Não trabalho mais na Alder", "employer=!alder"),
        Claims("Eu trabalho no sábado", ""),
        Plan("sexta 9h30 vistoria e 02/04 ao meio-dia almoço", "2026-03-13 09:30; 2026-04-02 12:00"),
        Days("é a segunda vez", ""),
        Request("o que eu fiz no fim de semana?", "recap 2026-03-07..2026-03-08"),
        Request("Quem sou eu?", "profile"),
    ],
    ..Language::EMPTY
};
