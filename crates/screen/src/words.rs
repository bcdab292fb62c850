//! The lists of words in human languages that the screen knows.

use crate::{
    label::{API_KEY, Demand, Label, MIXED_PASSWORD, PASSWORD, PHRASE, PIN, RECOVERY_PHRASE, label},
    list::{Words, words},
};

// Names that announce a secret.

const NOT_SECRET: Option<Label> = None;

pub struct Name {
    /// Its last word is one of these.
    pub endings: Words,
    /// The word before that is one of these. If there are none, any will do.
    pub owners: Words,
    pub label: Option<Label>,
}

const fn name(endings: Words, owners: Words, label: Option<Label>) -> Name {
    Name { endings, owners, label }
}

/// Labels in English. The first match wins.
#[rustfmt::skip]
pub const NAMES: &[Name] = &[
    name(words!("password passwd passcode"), words!("1 has is show hide forgot require use no"), NOT_SECRET),
    name(words!("password passwd passcode"), words!(""), Some(PASSWORD)),
    name(words!("pasword passwrod passowrd pswd psswd"), words!(""), Some(PASSWORD)),
    name(words!("passwords pword"), words!("my our"), Some(MIXED_PASSWORD)),
    name(words!("passphrase"), words!(""), Some(PHRASE)),
    name(words!("mnemonic"), words!(""), Some(RECOVERY_PHRASE)),
    name(words!("phrase"), words!("seed recovery backup"), Some(RECOVERY_PHRASE)),
    name(words!("phrase"), words!("pass secret"), Some(PHRASE)),
    name(words!("pwd"), words!("old"), NOT_SECRET),
    name(words!("pwd psk"), words!(""), Some(PASSWORD)),
    name(words!("pass pw"), ACCOUNTS, Some(PASSWORD)),
    name(words!("pass pw psw"), words!(""), Some(MIXED_PASSWORD)),
    name(words!("secret"), KEY_OWNERS, Some(label("secret", Demand::Credential))),
    name(words!("secret credential credentials creds"), words!(""), Some(label("secret", Demand::Mixed))),
    name(words!("token"), words!("page next continuation pagination cancellation sync eos bos pad unk"), NOT_SECRET),
    name(words!("token"), words!("api access auth refresh bearer bot private"), Some(label("token", Demand::Credential))),
    name(words!("token"), words!(""), Some(label("token", Demand::Mixed))),
    name(words!("pat"), words!("azure devops gh git github gitlab"), Some(label("token", Demand::Mixed))),
    name(words!("key"), PLAIN_KEYS, NOT_SECRET),
    name(words!("key"), KEY_OWNERS, Some(API_KEY)),
    name(words!("key"), words!("network recovery wep wifi wlan wpa wpa2"), Some(MIXED_PASSWORD)),
    name(words!("key"), words!(""), Some(label("api-key", Demand::Random))),
    name(words!("auth authorization"), words!(""), Some(label("token", Demand::Random))),
    name(words!("pin"), words!("gpio led"), NOT_SECRET),
    name(words!("pin otp"), words!(""), Some(PIN)),
    name(words!("code"), words!("pin verification 2fa mfa otp"), Some(PIN)),
    name(words!("code"), words!("backup recovery"), Some(label("password", Demand::Credential))),
    name(words!("cvv cvc"), words!(""), Some(label("card-code", Demand::Digits(3, 4)))),
    name(words!("code"), words!("security"), Some(label("pin", Demand::Digits(3, 8)))),
    name(words!("ssn security"), words!(""), Some(label("ssn", Demand::Digits(9, 9)))),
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
pub const QUALIFIERS: Words = words!(
    "b base confirm confirmation data dev hex live new number old plain prod production raw staging str
    string test value",
);
/// Last words that make a name one of something about a secret.
pub const PROPERTIES: Words = words!(
    "algorithm arn chars digest expiry field file fingerprint format hash header id length name path pattern policy
    prefix regex sha type url version",
);

/// Labels in other languages, matched as written: only ASCII is folded.
#[rustfmt::skip]
pub const FOREIGN: &[(Words, Label)] = &[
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

// Between a label and its value in a sentence.

pub const ENGLISH_VERBS: Words = words!("is was 's ’s be remains");
pub const OTHER_LINKS: Words =
    words!("ist lautet war es era est c'est è é är er je jest adalah là это هي है : ： = - – — -> → as auf");
/// The lists of remarks are thin in these languages, so a plain word counts only when the speaker calls it theirs.
pub const POSSESSIVES: Words = words!("mein mijn mi mon minha mia мой");
/// They start a phrase that says which secret is meant.
pub const PREPOSITIONS: Words =
    words!("for to of on at in api für fürs vom von zum de del du des para pour per da do di voor van от для к");
/// As in "the password you asked for".
pub const CLAUSE_OPENERS: Words = words!("that which i you we he she they");
pub const FILLERS: Words = words!(
    "now just still currently actually simply set changed reset updated been has will should
    code number use jetzt ahora maintenant agora теперь",
);
pub const CHANGES: Words = words!("change changed set reset update updated setting");
/// As in "pin 1234 to the board" and "pin 1024 of the header".
pub const PINNED: Words = words!("to onto of");
/// After these a plain word still ends its clause.
pub const CONTINUATIONS: Words = words!("thanks and but so if btw please now for don't remember");
/// Chinese, Japanese and Korean particles that come directly before a value.
pub const PARTICLES: [char; 16] =
    ['是', '为', '為', '成', 'は', 'が', 'を', '：', ':', '=', '는', '은', '이', '가', '를', '、'];

/// As in "the password? It's …".
pub const PRONOUN_LINKS: [&str; 3] = [" it's ", " it’s ", " it is "];
/// As in "… is my password".
pub const LINKS_BEFORE_LABEL: [&str; 5] = [" is my ", " is the ", " as my ", " as the ", " as "];

// Accounts.

pub const ACCOUNT_LABELS: [&str; 3] = ["login", "credentials", "creds"];

/// They come before a user's name.
pub const USER_LABELS: Words = words!("user username login");
/// As in "the user may".
pub const NOT_USERS: Words = words!("may might");

/// The verbs of "I log in with …".
#[rustfmt::skip]
pub const LOGGING_IN: Words = Words(&[
    "log in", "logs in", "logged in", "logging in", "login", "log-in", "log on", "logs on", "logged on", "logon",
    "sign in", "signs in", "signed in", "signing in", "signin", "sign-in", "sign on", "authenticate",
    "logge mich", "melde mich", "inicio sesión", "iniciar sesión", "me connecte", "faço login", "accedo",
]);
pub const MEANS: Words = words!("with using w/ mit con avec com");
/// Besides a preposition, they start to say where or as whom.
pub const PLACES: Words = words!("as bei from here into over there through via");
/// They start, or end, another clause.
pub const OTHER_VERBS: Words = words!("and breaks but crashes dies ends errors exits fail failing fails is was");
/// As in "I use … to log in".
pub const USE: Words = words!("use uses used using type enter try");
/// They may stand beside what somebody logs in with. The last two close a German verb.
pub const TIMES: Words = words!(
    "again always immer just now only today yesterday tonight lately usually normally sometimes nowadays anymore daily everywhere instead last since
    whenever though ein an",
);
/// They name a user, alone or before a number.
pub const ACCOUNT_NAMES: Words = words!("account email employee id login member name student user userid username");

// Backup codes.

/// They come before "code" or "codes".
pub const SPARES: Words = words!("backup recovery");
/// Before "codes" only.
pub const CODE_OWNERS: Words = words!("2fa factor mfa otp rescue scratch totp verification");
#[rustfmt::skip]
pub const CODE_LABELS: Words = Words(&[
    "backup keys", "recovery keys", "back-up codes", "back up codes", "wiederherstellungscode", "sicherungscode", "herstelcode", "codes de secours",
    "codes de récupération", "códigos de respaldo", "códigos de recuperación", "códigos de recuperação",
    "códigos de backup", "codici di backup", "codici di recupero", "езервные коды", "оды восстановления",
    "备用码", "备份码", "恢复码", "備用碼", "復原碼", "バックアップコード", "リカバリーコード", "백업 코드", "복구 코드",
]);
/// A list of codes may follow one of these directly.
pub const LIST_LINKS: Words = words!("are were is was code codes sind lauten son sont sono zijn");
/// Of the names of other numbers, those that advice on backup codes uses too.
pub const ADVICE: Words = words!("case phone time");
/// With one of these, a later sentence is still about the codes.
pub const BACK_REFERENCES: Words = words!("code codes each here them these they");
pub const BETWEEN_CODES: Words = words!("and or then used unused x code li br und y et e");

// Numbers.

pub const CARD_WORDS: Words = words!("card visa amex maestro karte carte tarjeta cartão карт 卡 カード 카드");
/// A number that follows one of these is something else, whatever its check digit says.
pub const OTHER_NUMBERS: Words = words!(
    "id ids order invoice tracking ticket ref reference serial sku part isbn imei timestamp ts time seed nonce
    transaction trace span snowflake phone tel fax call build case",
);

/// They stand between a number and what it is the number of.
pub const BEFORE_NUMBER: Words = words!("is was number no");

// What is no secret.

pub const STAND_IN_WORDS: Words = words!("your here placeholder redacted insert replace example xxx");

/// They make a participle, an adverb or an adjective.
pub const DESCRIPTION_ENDINGS: Words = words!("ed ing ly able ible ive ous ful less ical ent ant ized proof");
/// They make a noun of a verb or an adjective.
pub const NOUN_ENDINGS: Words = words!("tion sion ment ure ity ness ance ence");
/// What is said of logins and commands, in the place where a password could be.
pub const COMPUTER_WORDS: Words = words!(
    "access anyway attempt autofill backend broke cache callback chain challenge change chat check client command context cookie
    crash denial detail domain driver endpoint entry event example expire expiry fail filter first flow guard handler
    header helper instead issue layer length library limit logic login logout manager mechanism method middleware
    module note packet plugin policy problem process profile prompt protocol provider proxy question recovery
    refactor reply request response result retries retry review rewrite route scheme scope screen server service
    setting setup state status storage strategy succeed success support syntax system test thank ticket timeout
    tries type update user username work",
);
/// Names that take a version or a model's number.
pub const PRODUCTS: Words = words!(
    "android auth centos chrome debian dynamics fedora fido firefox galaxy http ios ipad iphone ipv kerberos krb ldap
    macos microsoft ms node ntlmv oauth office oidc openid pixel pkcs python rhel rsa saml scram sha smb ssh tls tlsv
    ubuntu web webauthn win windows wpa xoauth yubikey",
);
/// What a manual calls a flag.
pub const FLAG_NOUNS: Words = words!("flag option argument parameter switch instead");
/// Words of a text about a secret, such as "Enter a password".
pub const CAPTION_WORDS: Words = words!("password passwords key keys token characters required must");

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
