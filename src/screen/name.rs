//! Names that announce a secret, such as `DB_PASSWORD`, `apiKey` or `密码`.

use super::finding::Finding;
use super::label::{Demand, Label};
use super::shape::has_lower;
use super::span::{self, ends_with_any_case, head, is_name, run, run_back, tail};
use super::words::{Words, words};
use super::{assignment, prose};
use std::ops::Range;

const fn label(kind: &'static str, demand: Demand) -> Label {
    Label { kind, demand }
}

pub const PASSWORD: Label = label("password", Demand::Anything);
const MIXED_PASSWORD: Label = label("password", Demand::Mixed);
const PHRASE: Label = label("passphrase", Demand::Phrase(3));
const RECOVERY_PHRASE: Label = label("recovery-phrase", Demand::Phrase(12));
const API_KEY: Label = label("api-key", Demand::Credential);
const PIN: Label = label("pin", Demand::Digits(4, 12));
const NOT_SECRET: Option<Label> = None;

/// A label's last word, the words that may come before it (none: any), and what it then is. The first match wins.
const NAMES: &[(Words, Words, Option<Label>)] = &[
    (words!("password passwd passcode"), words!("1 has is show hide forgot require use no"), NOT_SECRET),
    (words!("password passwd passcode"), words!(""), Some(PASSWORD)),
    (words!("pasword passwrod passowrd pswd psswd"), words!(""), Some(PASSWORD)),
    (words!("passwords pword"), words!("my our"), Some(MIXED_PASSWORD)),
    (words!("passphrase"), words!(""), Some(PHRASE)),
    (words!("mnemonic"), words!(""), Some(RECOVERY_PHRASE)),
    (words!("phrase"), words!("seed recovery backup"), Some(RECOVERY_PHRASE)),
    (words!("phrase"), words!("pass secret"), Some(PHRASE)),
    (words!("pwd"), words!("old"), NOT_SECRET),
    (words!("pwd psk"), words!(""), Some(PASSWORD)),
    (words!("pass pw"), ACCOUNTS, Some(PASSWORD)),
    (words!("pass pw psw"), words!(""), Some(MIXED_PASSWORD)),
    (words!("secret"), KEY_OWNERS, Some(label("secret", Demand::Credential))),
    (words!("secret credential credentials creds"), words!(""), Some(label("secret", Demand::Mixed))),
    (words!("token"), words!("page next continuation pagination cancellation sync eos bos pad unk"), NOT_SECRET),
    (words!("token"), words!("api access auth refresh bearer bot private"), Some(label("token", Demand::Credential))),
    (words!("token"), words!(""), Some(label("token", Demand::Mixed))),
    (words!("pat"), words!("azure devops gh git github gitlab"), Some(label("token", Demand::Mixed))),
    (words!("key"), PLAIN_KEYS, NOT_SECRET),
    (words!("key"), KEY_OWNERS, Some(API_KEY)),
    (words!("key"), words!("network recovery wep wifi wlan wpa wpa2"), Some(MIXED_PASSWORD)),
    (words!("key"), words!(""), Some(label("api-key", Demand::Random))),
    (words!("auth authorization"), words!(""), Some(label("token", Demand::Random))),
    (words!("pin"), words!("gpio led"), NOT_SECRET),
    (words!("pin otp"), words!(""), Some(PIN)),
    (words!("code"), words!("pin verification 2fa mfa otp"), Some(PIN)),
    (words!("code"), words!("backup recovery"), Some(label("password", Demand::Credential))),
    (words!("cvv cvc"), words!(""), Some(label("card-code", Demand::Digits(3, 4)))),
    (words!("code"), words!("security"), Some(label("pin", Demand::Digits(3, 8)))),
    (words!("ssn security"), words!(""), Some(label("ssn", Demand::Digits(9, 9)))),
];

const ACCOUNTS: Words = words!(
    "admin auth database db email ftp key login mail mysql pg proxy redis require root smtp ssh store user wifi"
);
const KEY_OWNERS: Words = words!(
    "access account admin api app application auth client consumer encryption jwt licence license master oauth priv
    private secret service shared signing subscription webhook",
);
const PLAIN_KEYS: Words = words!(
    "cache foreign host idempotency issue object partition primary project pub public publishable routing row s3
    site sort",
);
/// Words after a label that leave it one: `API_KEY_PROD` holds a key, `API_KEY_FILE` does not.
const QUALIFIERS: Words = words!(
    "b base confirm confirmation data dev hex live new number old plain prod production raw staging str
    string test value",
);

const PROPERTIES: Words = words!(
    "algorithm arn chars digest expiry field file fingerprint format hash header id length name path pattern policy
    prefix regex sha type url version",
);

/// Labels in other languages, matched as written: only ASCII is folded.
#[rustfmt::skip]
const FOREIGN: &[(Words, Label)] = &[
    (words!("passwort kennwort contraseña contrasena mdp senha palavra-passe wachtwoord hasło lösenord adgangskode
        passord salasana heslo jelszó parola şifre şifrem Şifre Şifrem sandi пароль Пароль पासवर्ड
        密码 密碼 口令 パスワード パスコード パスフレーズ 비밀번호 비번 암호 패스워드"), PASSWORD),
    (Words(&["mot de passe", "mật khẩu", "كلمة المرور"]), PASSWORD),
    (Words(&["apiキー", "api キー", "api키", "api 키"]), API_KEY),
    (words!("キー 키"), label("api-key", Demand::Random)),
    (words!("密钥 秘钥 密鑰 金鑰 schlüssel clave clé chave chiave ключ Ключ"),
        label("api-key", Demand::Mixed)),
    (words!("令牌 トークン 토큰 токен Токен"), label("token", Demand::Mixed)),
    (words!("暗証番号 验证码 驗證碼 geheimzahl пин-код ПИН"), PIN),
];

pub fn triggers() -> impl Iterator<Item = &'static str> {
    let mut triggers: Vec<_> = NAMES.iter().flat_map(|(last, ..)| last.iter()).collect();
    triggers.sort_unstable();
    triggers.dedup();
    triggers.into_iter().chain(FOREIGN.iter().flat_map(|(names, _)| names.iter()))
}

/// Splits the last word from a name in snake, kebab or camel case, or from a phrase.
pub fn split_last(name: &str) -> (&str, &str) {
    let name = name.trim_end_matches(['_', '-', '.', ' ']);
    let word = run_back(name, |c| c.is_ascii_alphanumeric());
    let bytes = word.as_bytes();
    let hump = (1..bytes.len()).rfind(|&i| {
        bytes[i].is_ascii_uppercase()
            && (bytes[i - 1].is_ascii_lowercase() || bytes.get(i + 1).is_some_and(u8::is_ascii_lowercase))
    });
    name.split_at(name.len() - word.len() + hump.unwrap_or(0))
}

pub fn foreign(name: &str) -> Option<Label> {
    let ends = |known| ends_with_any_case(name, known);
    FOREIGN.iter().find(|(names, _)| names.iter().any(ends)).map(|(_, label)| *label)
}

impl Label {
    /// The label that a name ends in.
    pub fn of(name: &str) -> Option<Label> {
        let name = tail(name, 64).trim_end_matches(|c: char| c.is_ascii_digit());
        let is_setting = !has_lower(run_back(name, is_name));
        let (before, last) = split_last(name);
        if QUALIFIERS.has(last) {
            return Label::english(before, is_setting);
        }
        Label::english(name, is_setting).or_else(|| foreign(name)).or_else(|| {
            // As in `DB_PASSWORD_REPLICA`: an unknown last word may only say whose secret it is.
            (is_setting && before.ends_with('_') && !PROPERTIES.has(last)).then_some(())?;
            let Label { kind, demand } = Label::english(before, false)?;
            Some(label(kind, if demand == Demand::Anything { Demand::Mixed } else { Demand::Random }))
        })
    }

    /// The label that the key of a JSON field is. It may be a header, or a plural over a list.
    pub fn of_key(key: &str) -> Option<Label> {
        if words!("authorization proxy-authorization cookie set-cookie").has(key) {
            return Some(label("token", Demand::Credential));
        }
        Label::of(key).or_else(|| {
            Label::of(key.strip_suffix('s')?).filter(|label| label.takes_words() || label.kind == API_KEY.kind)
        })
    }

    /// A name in capitals, such as `STRIPE_KEY` or `TOKEN`, is a setting and leaves less doubt than the word does.
    fn english(name: &str, is_setting: bool) -> Option<Label> {
        let (before, last) = split_last(name);
        let last = if last == "KEYS" { "KEY" } else { last };
        let previous = split_last(before).1;
        let fits = |ending: &str, owners: Words| {
            // Run together, as in `PGPASSWORD` and `apikey`; but `monkey` and `bypass` are words of their own.
            let joined = &last[..last.len() - ending.len()];
            match (owners.0.is_empty(), joined.is_empty()) {
                (true, alone) => alone || ending.len() > 4,
                (false, true) => owners.has(previous),
                (false, false) => owners.has(joined),
            }
        };
        let (.., found) = NAMES.iter().find(|(endings, owners, _)| {
            endings.iter().any(|ending| ends_with_any_case(last, ending) && fits(ending, *owners))
        })?;
        let Label { kind, demand } = (*found)?;
        let is_compound = is_setting && before.ends_with('_');
        let demand = match demand {
            Demand::Mixed if is_compound || (is_setting && last != "PASS") => Demand::Credential,
            Demand::Random if is_compound && !words!("session storage").has(previous) => Demand::Mixed,
            _ => demand,
        };
        Some(label(kind, demand))
    }
}

/// The secret that follows a label, by assignment or in a sentence.
pub fn find(text: &str, trigger: Range<usize>) -> Option<Finding> {
    let (word, after) = (&text[trigger.clone()], head(&text[trigger.end..], 24));
    if word.is_ascii() && after.starts_with(|c: char| c.is_ascii_lowercase()) {
        return None;
    }
    let (label, end) = if NAMES.iter().any(|(last, ..)| last.has(word)) {
        let qualifier = after.strip_prefix('-').map(|rest| run(rest, is_name)).filter(|word| QUALIFIERS.has(word));
        let end = trigger.end + qualifier.map_or(run(after, is_name).len(), |word| word.len() + 1);
        (Label::of(&text[..end])?, end)
    } else {
        (foreign(word)?, trigger.end)
    };
    let start = trigger.start - run_back(tail(&text[..trigger.start], 48), |c| is_name(c) || c == '-').len();
    let rules = [assignment::value, prose::after_particle, prose::after_label, prose::before_label];
    let value = rules.iter().find_map(|rule| rule(text, start..end, label))?;
    Some(Finding::new(span::whole(text, value), label.kind))
}
