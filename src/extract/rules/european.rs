//! The commonest statements in Spanish, French and German.

use super::{
    affixes,
    draft::Findings,
    pattern::{Set, Table},
    places,
    topic::{
        Language::{self, French, German, Spanish},
        Topic::{self, *},
    },
    words::{self, Word},
};

static RULES: Table<(Language, Topic)> = Table::new(&[
    ("me_llamo|mi_nombre_es *", (Spanish, Name)),
    ("vivo_en|me_mudé_a|me_he_mudado_a *", (Spanish, Home)),
    ("trabajo en|para *", (Spanish, Employer)),
    ("trabajo como|de *", (Spanish, Title)),
    ("tengo * años", (Spanish, Age)),
    ("no_me_gusta|no_me_gustan|odio|detesto *", (Spanish, Dislikes)),
    ("me gusta|gustan|encanta|encantan mucho? *", (Spanish, Likes)),
    ("soy_alérgico|soy_alérgica|soy_alergico|soy_alergica|tengo_alergia a|al *", (Spanish, Allergy)),
    ("soy =vegano|vegana|vegetariano|vegetariana", (Spanish, Diet)),
    ("responde|respóndeme|contesta siempre en *", (Spanish, ReplyLanguage)),
    ("siempre responde|respóndeme|contesta en *", (Spanish, ReplyLanguage)),
    ("je_m'appelle|mon_nom_est|mon_prénom_est *", (French, Name)),
    ("j'habite|je_vis|j'ai_déménagé maintenant? à|a|en|au|aux *", (French, Home)),
    ("je travaille maintenant? chez|pour *", (French, Employer)),
    ("je travaille comme *", (French, Title)),
    ("j'ai * ans", (French, Age)),
    ("je_n'aime_pas|je_n'aime_plus|j'aime_pas|je_déteste *", (French, Dislikes)),
    ("j'aime|j'adore bien|beaucoup? *", (French, Likes)),
    ("je suis allergique à|a|au|aux *", (French, Allergy)),
    ("je suis =végane|vegan|végétarien|végétarienne", (French, Diet)),
    ("réponds|répondez|réponds-moi toujours en *", (French, ReplyLanguage)),
    ("ich_heiße|ich_heisse|mein_name_ist *", (German, Name)),
    ("ich? wohne|lebe jetzt? in *", (German, Home)),
    ("ich bin nach * gezogen|umgezogen", (German, Home)),
    ("ich? arbeite jetzt? bei|für *", (German, Employer)),
    ("ich? arbeite als *", (German, Title)),
    ("ich bin * jahre alt", (German, Age)),
    ("ich mag kein|keine|keinen *", (German, Dislikes)),
    ("ich mag * nicht mehr?", (German, Dislikes)),
    ("ich hasse *", (German, Dislikes)),
    ("ich mag|liebe *", (German, Likes)),
    ("ich bin allergisch gegen|auf *", (German, Allergy)),
    ("ich bin gegen * allergisch", (German, Allergy)),
    ("ich bin =vegan|veganer|veganerin|vegetarier|vegetarierin", (German, Diet)),
    ("antworte mir? bitte? immer auf *", (German, ReplyLanguage)),
]);

static JOINTS: Set = Set::new(", ; y et und pero mais aber");
static LEAD_INS: Set = Set::new("yo hola ahora ya bueno bonjour salut moi maintenant hallo übrigens also");
static ARTICLES: Set = Set::new("el la los las le les der die das den");
/// Conditions and reported speech.
static DOUBTS: Set = Set::new("si wenn falls dijo dice dit sagt sagte imagina imagine \" ¿");
static POINTERS: Set = Set::new(
    "eso esto esta este ese esa tu tus te que ça cela ce cet cette ton ta tes votre es dich dein deine diese dieses \
     diesen nicht pas no",
);
/// A name ends before these.
static ENDS: Set = Set::new("desde con como ahora en depuis avec comme maintenant seit mit als in");
static COMMON: Set = Set::new("un una une ein eine einem einer mi mon ma mes meinen meiner casa moi hause equipo");

/// False if the sentence is in none of these languages, as far as the rules can tell.
pub fn read(sentence: &[Word], out: &mut Findings) -> bool {
    let before = out.found.claims.len();
    for clause in sentence.split(|word| JOINTS.has(word)) {
        if DOUBTS.any(clause) {
            break;
        }
        let clause = &clause[clause.iter().take_while(|word| LEAD_INS.has(word)).count()..];
        let Some((&(language, topic), [said, ..])) = RULES.matches(clause).next() else { continue };
        if let Some(value) = value(topic, said, out.text).filter(|_| !said.iter().any(|word| word.is("?"))) {
            out.add(topic.draft(&value, language), "", words::bytes(clause));
        }
    }
    out.found.claims.len() > before
}

fn value(topic: Topic, said: &[Word], text: &str) -> Option<String> {
    let joined = words::join(said);
    match topic {
        _ if POINTERS.any(said) => None,
        ReplyLanguage => affixes::language(&joined).map(Into::into),
        Diet => Some(if joined.contains("tari") { "vegetarian" } else { "vegan" }.into()),
        Age => joined.parse::<u8>().is_ok().then_some(joined),
        Likes | Dislikes | Allergy => {
            let thing = words::join(&said[usize::from(ARTICLES.has(&said[0]))..]);
            Some(thing.trim_start_matches("l'").to_owned()).filter(|thing| !thing.is_empty())
        }
        _ => {
            let name = &said[..said.iter().position(|word| ENDS.has(word) || word.is_mark()).unwrap_or(said.len())];
            let first = name.first()?;
            let common = COMMON.has(first) || (ARTICLES.has(first) && !first.capital);
            let misplaced = topic == Employer && places::is_known(&words::join(name));
            (name.len() <= 4 && !common && !misplaced).then(|| text[words::bytes(name)].into())
        }
    }
}
