//! Word lists, and the words that follow a label without being its value.

#[derive(Clone, Copy)]
pub struct Words(pub &'static [&'static str]);

impl Words {
    pub fn iter(self) -> impl Iterator<Item = &'static str> {
        self.0.iter().copied()
    }

    /// Whether the word is listed, in any ASCII case.
    pub fn has(self, word: &str) -> bool {
        self.iter().any(|known| known.eq_ignore_ascii_case(word))
    }
}

/// Splits a string at white space while compiling, so that a long list reads as a paragraph.
macro_rules! words {
    ($list:literal $(,)?) => {{
        use $crate::screen::words::{Words, count, split};
        Words(&const { split::<{ count($list) }>($list) })
    }};
}
pub(super) use words;

const fn first_word(list: &str) -> (&str, &str) {
    let list = list.trim_ascii_start();
    let mut len = 0;
    while len < list.len() && !list.as_bytes()[len].is_ascii_whitespace() {
        len += 1;
    }
    list.split_at(len)
}

pub const fn count(mut list: &str) -> usize {
    let mut count = 0;
    while !list.trim_ascii_start().is_empty() {
        (list, count) = (first_word(list).1, count + 1);
    }
    count
}

pub const fn split<const N: usize>(mut list: &str) -> [&str; N] {
    let (mut words, mut index) = ([""; N], 0);
    while index < N {
        (words[index], list) = first_word(list);
        index += 1;
    }
    words
}

/// The words that hold a sentence together. A passphrase is a run of words without them.
pub const GRAMMAR: Words = words!(
    "a about above after again all almost already also always an and another any anything are as at be because been
    before being below both but by can cannot could did do does down each either enough even every everything for
    from had has have he her here his how i if in into is isn't it it's its just kind least less like me more most
    much must my neither never no none nor not nothing now of off often on once one only or other our out over
    please pretty quite rather really same she should so some somehow something somewhere still such than that the
    their them then there these they this those though to too two under unless until up us very via was way we were
    what whatever when where which while who why will with within without would yes yet you your",
);

/// What people say about a secret.
pub const REMARKS: Words = words!(
    "absent alphanumeric ancient awful bad basic better blank broken case-sensitive clear common complex
    confidential correct critical crucial default different difficult dumb easy elsewhere empty enter essential
    false fine forgotten garbage gibberish given gone good great hard hidden history important incorrect insecure
    invalid junk kept key known lame long longer lost lowercase mandatory mine necessary new next numeric obsolete
    obvious ok okay old open optional personal plain plaintext present private public random ready reset right
    robust rubbish safe secret secure see sent set short shorter shown silly simple solid stale stolen strong
    stronger stupid taken temporary toast tomorrow today tricky true unique unknown unsafe unset uppercase use valid
    weak weaker weird written wrong yours",
);

/// The same in German, Dutch, Spanish, Portuguese, Italian and French.
pub const FOREIGN_REMARKS: Words = words!(
    "abgelaufen einfach falsch geheim gesperrt korrekt richtig schlecht schwach sicher unsicher vergessen kwijt
    onjuist veilig verkeerd verlopen correcta corta debil fuerte incorrecta invalida larga secreta segura correta
    curta errada forte fraca incorreta longa corretta debole sbagliata scaduta sicura court faible invalide perdu",
);

/// Types, constants and stock variable names.
pub const CODE: Words = words!(
    "any arg args async auto await bool boolean buffer bytes char config const data default disabled empty enabled
    env error false field fn func function hash hashed hidden include input int integer lambda let masked n/a name
    new nil no none not null number nvarchar object off omit omitted on optional param passwd password pw pwd read
    redacted required result same-origin secretstr secretstring securestring self str string tbd text this todo
    token true type typeof undefined unknown val value var varchar void write yes",
);

/// Names that mix letters and digits as a password does.
pub const TERMS: Words = words!(
    "1password 2fa aes128 aes256 argon2 argon2i argon2id auth0 base32 base58 base64 ed25519 fido2 hs256 i32 i64 int32
    int64 md5 oauth2 pbkdf2 rs256 sha1 sha256 sha512 u16 u32 u64 u8 uint256 uint8array utf8 uuid4 wpa2 wpa3",
);

/// What a number counts, when it is a measure and not a secret.
pub const UNITS: Words = words!(
    "bit bits byte bytes char character characters chars day days digit digits hour hours letter letters minute
    minutes month months seconds times word words year years",
);
