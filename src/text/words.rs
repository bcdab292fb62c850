//! Word lists. Changing one changes the terms of stored text, which then needs indexing anew.

use std::{
    collections::{HashMap, HashSet},
    sync::LazyLock,
};

// Words of other languages that are also English nouns (die, hat, son, pain) are left out.
const STOP_WORDS: &str = "\
a about above after again against ain't all also am an and any anyone anything are aren't as at be because been \
before being below between both but by can can't cannot could couldn't did didn't do does doesn't doing don't done \
during each either else ever for from had hadn't has hasn't have haven't having he her here hers herself him himself \
his how i if in into is isn't it its itself just let me might more most much must my myself no nor not of off on once \
only onto or other our ours ourselves out over own please really same shall she should shouldn't so some someone \
something such than that the their theirs them themselves then there these they this those through to too under until \
up upon us very was wasn't we were weren't what when where whether which while who whom whose why will with within \
without won't would wouldn't yet you your yours yourself yourselves dont didnt doesnt im ive \
el la los las una unos del que qué por para con como cómo es está mi mis tu su sus lo se cuál dónde cuándo y de en \
le les un une des du et est je il elle nous vous dans pour sur avec qui quel quelle où mon ma mes ce au aux ne pas \
der das den dem ein eine einen und ist sind ich wir sie mein meine meinen mit von zu für auf nicht wie wo wann wer \
o os um uma não da em meu minha onde qual é di che non è mio mia \
и в во не что он она они на я с со как а то все так его но да ты к у же вы за бы по мне меня мой моя мое моё мои от о \
из где когда кто это мы ли был была было есть для какой какая \
في من على إلى أنا هو هي ما هل أين";

/// Han characters that are mostly grammar. They still count in pairs.
pub const WEAK_HAN: &str =
    "的了是我你他她它们們在有和与與吗嗎呢吧啊么麼什这這那哪个個就都也还還很不要会會能请請把被给給私僕何";

/// Longest first, so that 에서는 is tried before 는.
pub const KOREAN_PARTICLES: [&str; 36] = [
    "에서는",
    "에게서",
    "으로는",
    "이에요",
    "입니다",
    "이라고",
    "에서",
    "에게",
    "한테",
    "께서",
    "으로",
    "부터",
    "까지",
    "처럼",
    "보다",
    "하고",
    "이랑",
    "에는",
    "예요",
    "이다",
    "이야",
    "라고",
    "은",
    "는",
    "이",
    "가",
    "을",
    "를",
    "에",
    "의",
    "도",
    "만",
    "와",
    "과",
    "로",
    "랑",
];

/// Forms that the stemmer cannot reach: the base, then the forms. Ambiguous ones (left, saw, rose) are left out.
const IRREGULAR: &str = "\
become became|begin began begun|break broke broken|bring brought|build built|buy bought|catch caught|child children|\
choose chose chosen|come came|draw drew drawn|drink drank drunk|drive drove driven|eat ate eaten|fall fell fallen|\
feed fed|feel felt|fight fought|find found|fly flew flown|foot feet|forget forgot forgotten|get got gotten|\
give gave given|go went gone goes|grow grew grown|hear heard|hide hid hidden|hold held|keep kept|know knew known|\
lead led|learn learnt|lend lent|lose lost|make made|man men|mean meant|meet met|mouse mice|pay paid|person people|\
ride rode ridden|run ran|say said|see seen|sell sold|send sent|shoot shot|sing sang sung|sit sat|sleep slept|\
speak spoke spoken|spend spent|stand stood|steal stole stolen|swim swam swum|take took taken|teach taught|tell told|\
think thought|throw threw thrown|tooth teeth|understand understood|wake woke woken|wear wore worn|wife wives|win won|\
woman women|write wrote written|favorite favourite fav fave|favorites favourites|color colour|colors colours|\
mother mom mum|father dad|tire tyre|tires tyres|center centre|theater theatre|gray grey";

pub fn is_stop_word(word: &str) -> bool {
    static WORDS: LazyLock<HashSet<&str>> = LazyLock::new(|| STOP_WORDS.split(' ').collect());
    WORDS.contains(word)
}

pub fn base_form(word: &str) -> &str {
    static BASES: LazyLock<HashMap<&str, &str>> = LazyLock::new(|| {
        let families = IRREGULAR.split('|').filter_map(|family| family.split_once(' '));
        families.flat_map(|(base, forms)| forms.split(' ').map(move |form| (form, base))).collect()
    });
    BASES.get(word).copied().unwrap_or(word)
}
