//! Turkish.

#[cfg(test)]
use crate::tables::Example::*;
use crate::{
    drafting::topic::{Keys, Topic},
    tables::{
        Circle, Dates, Facts, Form, Identity, Introductions, Language, Messages, Plans, Portion, Prompts, Reports,
        Requests, Roots, Statements, Unit, WordRules,
    },
};
use rust_stemmers::Algorithm;
use whichlang::Lang;

pub static LANGUAGE: Language = Language {
    identity: Identity {
        code: "tr",
        detected_as: Some(Lang::Tur),
        little_words: "bir ben benim bana beni bende sen senin sana bizim bize onun ona onu bunu bunun buna mi \
            mıyım miyim muyum mısın misin musun mıydı miydi muydu neydi nedir neler neyi neye kimdi kimdir nereden \
            neresi hangisi kaçtı kaçta zaman var yok değil olan olarak oldu olur kadar göre sonra önce şimdi artık \
            hala hâlâ zaten yine lütfen bi işte peki iyi ver söyle söyledim demiştin bahsettim bahsetmiştim \
            hatırlıyor",
        ..Identity::EMPTY
    },
    roots: Roots {
        stemmer: Some(Algorithm::Turkish),
        by_opening: true,
        suffixes: "m im um n in un i u si su a e ya ye yi yu da de ta te dan den tan ten lar ler lari leri",
        last_letters: &[('b', 'p'), ('d', 't'), ('g', 'k')],
        ..Roots::EMPTY
    },
    messages: Messages {
        first_person: "ben benim bana beni bende biz bizim bize -ım -im -sam -sem -um -üm -mız -miz -muz -mın -min -mun -mı \
            -ımda -imde -dık -dik -duk -tık -tik -tuk annem babam",
        second_person: "sen senin sana seni",
        third_person: "onun ona onu onunla ondan",
        joiners: "ve ama fakat çünkü ayrıca",
        forget_orders: "unut|unutun|sil|silin",
        forget_reports: "unuttum|unutuldu|hafızamdan",
        times: "dün bugün yarın hafta haftaya önce beri pazartesi salı çarşamba perşembe cuma cumartesi pazar",
        numbers: "iki üç dört beş altı yedi sekiz dokuz",
        ..Messages::EMPTY
    },
    prompts: Prompts {
        filler: "teşekkürler teşekkür ederim sağol sağ ol saol eyvallah evet hayır tamam tamamdır tmm merhaba selam \
            günaydın akşamlar geceler görüşürüz harika süper anladım devam",
        arithmetic: "artı eksi çarpı bölü",
        question_words: "ne nerede kim hangi neden nasıl kaç",
        past: "eskiden önceden önceki -mıştım -miştim -muştum",
        present: "şimdi artık güncel hala hâlâ",
        earlier_value: "eskiden önceden önceki eski",
        advice: "öner önerir öneri önerin tavsiye fikir",
        recalling: "hatırlıyor hatırlat neydi kimdi kaçtı",
        asks_time: "ne zaman|hangi yıl|hangi ay|hangi gün|hangi tarih",
        asks_number: "kaç|ne kadar",
        asks_name: "nerede kim kimdi adı ismi",
        asks_assistant: "demiştin|söylemiştin|önermiştin|önerdiğin|dediğin",
        asks_solution: "nasıl çöz|nasıl düzelt|nasıl hallet|işe yara",
        asks_to_continue: "devam et|devam edelim",
        follow_up_openings: "peki |ya ",
        back_references: "onun ona onu onlar orada",
        addressing: &[("bana ", "")],
        date_range: "arasında",
        and: "ve",
        ..Prompts::EMPTY
    },
    statements: Statements {
        negations: "değil değilim yok asla hiç -mıyorum -miyorum -muyorum -müyorum -mıyor -miyor -muyor -müyor \
            -madı -medi -madım -medim -maz -mez",
        corrections: "düzeltme artık yerine değişti",
        additions: "ayrıca",
        ..Statements::EMPTY
    },
    dates: Dates {
        patterns: &[
            (Form::DayOfMonth, r"ayın (?<day>[0-9]{1,2})'?s?[ıiuü](?:n(?:d[ae]|[ae]))?"),
            (Form::Month, "(?<month>{MONTH_NAME})(?:'[dt][ae]| ayında)"),
            (Form::DayMonth, "(?<day>[0-9]{1,2}) (?<month>{MONTH_NAME})'?(?:[dt][ae]n?|[ae])"),
            (Form::Portion, "(?:(?<month>{MONTH_NAME})|{UNIT}) (?<portion>başı|ortası|sonu)(?:nda|na)"),
            (Form::Ago, "{#} {UNIT} (?:[öo]nce|evvel)"),
            (Form::Ahead, "{#} {UNIT} sonra"),
            (Form::Recent, "son {#} {UNIT}(?:[dt][ae])?"),
            (Form::Coming, "önümüzdeki {#} {UNIT}(?:[dt][ae])?"),
            (
                Form::Weekday,
                "(?<step>haftaya|(?:geçen|gelecek|önümüzdeki) hafta) (?<day_of_week>{DAY_NAME})(?:y?[ae])?",
            ),
            (Form::Weekday, "(?<weekday>pazartesi|cumartesi|çarşamba|perşembe|salı|cuma)(?:y[aeıi]|d[ae]n)"),
            (Form::Period, "(?<step>(?<unit>haftaya|seneye))"),
            (Form::DayOfMonth, r"\b(?<day>[0-9]{1,2})['’]?s?[ıiuü]n(?:d[ae]|[ae])"),
            (Form::Weekday, "her (?<weekday>pazartesi|cumartesi|çarşamba|perşembe|pazar|salı|cuma)"),
        ],
        parts: &[
            ("MONTH_NAME", "ocak|şubat|mart|nisan|mayıs|haziran|temmuz|ağustos|eylül|ekim|kasım|aralık"),
            ("DAY_NAME", "pazartesi|cumartesi|çarşamba|carsamba|perşembe|persembe|pazar|salı|cuma"),
            ("STEP_BEFORE", "önümüzdeki|gelecek|geçen|gecen|bu"),
            ("PERIOD", "hafta sonu|haftasonu|haftaki|hafta|sene|yıl|ay"),
        ],
        months: "ocak şubat mart nisan mayıs haziran temmuz ağustos eylül ekim kasım aralık",
        weekdays: &[
            ("pazartesi", 0),
            ("salı", 1),
            ("çarşamba|carsamba", 2),
            ("perşembe|persembe", 3),
            ("cuma", 4),
            ("cumartesi", 5),
            ("pazar", 6),
        ],
        near_days: &[
            ("dün", -1),
            ("bugün|bugun|bu akşam", 0),
            ("yarın|yarin", 1),
            ("evvelsi gün|evvelki gün", -2),
            ("dünkü", -1),
            ("bugünkü|bu sabah", 0),
            ("yarınki|yarına", 1),
            ("öbür gün|yarından sonra", 2),
        ],
        numbers: &[
            ("bir", 1),
            ("iki", 2),
            ("üç|birkaç", 3),
            ("dört", 4),
            ("beş", 5),
            ("altı", 6),
            ("yedi", 7),
            ("sekiz", 8),
            ("dokuz", 9),
            ("on", 10),
        ],
        units: &[
            ("gün|gun", Unit::Day),
            ("hafta|haftaki|haftaya", Unit::Week),
            ("hafta sonu|haftasonu", Unit::Weekend),
            ("ay", Unit::Month),
            ("yıl|sene|seneye", Unit::Year),
        ],
        steps: &[
            ("geçen|gecen|geçen hafta", -1),
            ("gelecek|önümüzdeki|haftaya|seneye|gelecek hafta|önümüzdeki hafta", 1),
        ],
        portions: &[("başı", Portion::Early), ("ortası", Portion::Middle), ("sonu", Portion::End)],
        own_patterns: &[(Form::DayMonth, r"\b(?<day>[0-9]{1,2})[./](?<month>0[1-9]|1[0-2])(?<next> )")],
        own_near_days: &[("dun", -1)],
        ..Dates::EMPTY
    },
    plans: Plans {
        obligations: "lazım|gerek*|zorunda*|son gün|son tarih|*malıyım|*meliyim|alınacak|yapılacak|ödenecek",
        reminders: "hatırlat*|unutma*",
        task_lists: "yapılacaklar*",
        shopping: "alışveriş*",
        packing: "bavul*|valiz*",
        list: "liste*",
        done: "bitti*|bitirdim|hallettim|halloldu|ödedim|ödendi|aldım|gönderdim|teslim ettim|yaptım|tamamlandı|\
            tamamladım|yatırdım|verdim|yolladım",
        cancelled: "iptal*|vazgeçti*|olmayacak*|yapılmayacak*|gitmiyorum|gitmeyeceğim",
        moved: "ertelen*|erteled*|alındı|kaydı|artık|çekildi|çektiler|çektim|değişti|değiştirdim|taşındı",
        not_yet: "değil|henüz",
        past: "geçen",
        every: "her hafta|her pazartesi|her cumartesi|her çarşamba|her perşembe|her pazar|her salı|her cuma",
        weekly: "pazartesileri salıları çarşambaları perşembeleri cumaları cumartesileri pazarları",
        birthdays: "doğum gün*|yıldönümü*",
        and: "ve",
        before_hour: "saat",
        before_noon: "sabah|sabahı|sabahları",
        after_noon: "akşam|öğleden sonra|akşamı|akşamları",
        every_after: "günleri|akşamları|sabahları",
        hour_endings: "'de|'da|'te|'ta",
        half_after: "buçuk*",
        noon: "öğlen",
        ..Plans::EMPTY
    },
    reports: Reports {
        worked: "işe yaradı|çalıştı|düzeldi|çözüldü|şimdi çalışıyor|artık çalışıyor|halloldu",
        failed: "işe yaramadı|çalışmadı|çalışmıyor|düzelmedi|olmadı|aynı hata*|çözmedi|hala aynı|hâlâ aynı|\
            fayda etmedi",
        again: "yine|tekrar|geçen sefer",
        ..Reports::EMPTY
    },
    introductions: Introductions {
        roles: &[
            ("eşim|kocam|karım|sevgilim", Circle::Partner),
            ("oğlum|kızım", Circle::Child),
            ("annem|babam", Circle::Parent),
            ("kardeşim|ablam|abim", Circle::Sibling),
            ("arkadaşım", Circle::Friend),
            ("müdürüm|patronum", Circle::Work),
            ("kedim|köpeğim", Circle::Pet),
        ],
        own: "eşim|kocam|karım|sevgilim|oğlum|kızım|annem|babam|kardeşim|ablam|abim|arkadaşım|müdürüm|patronum|\
            kedim|köpeğim",
        called: "adı|adlı",
        projects: "proje|projem",
        ..Introductions::EMPTY
    },
    requests: Requests {
        agenda: "takvim*|ajanda*|randevular*|planım*|planlarım*|randevum|boş muyum|müsait miyim|programım*|programda",
        tasks: "yapmam gereken*|yapmam lazım|yapılacak*|bekleyen iş*|kalan iş*|ne kaldı|neler kaldı|görevler*|\
            tamamlanmamış|halletmediğim|yapmadığım",
        recap: "yardım ett*|konuşmuştuk|yaptık|yaptım|çalıştık|ne oldu|neler oldu|konuşt*|bahset*|yapmıştı*|\
            sormuştum|sordum|naptık|anlatmıştım|özet*",
        resume: "nerede kalmıştık",
        profile: "ben kimim|kimim ben|hakkımda ne biliyorsun|hakkımda neler biliyorsun",
        about: "hakkında ne|kimdir",
        members: "hangi|tüm|bütün|listele*",
        still: "daha|hâlâ|hala|kaldı|kalan",
        asker: "biz|benim|işlerim|şeyim",
        how_to: "nasıl yapılır|nasıl yapabilirim|nasıl yaparım",
        spans: &[("haftam", Unit::Week, 0), ("hafta sonu|haftasonu", Unit::Weekend, 0)],
        late_questions: "özetle*|ne|neler|nedir|neydi|hangi*|var mı|neyim|neyden|neden bahset*|göster*|listele*|\
            neleri|var mıydı",
        questions: "ne|neler|hangi|var mı",
        wording: "ne neler var mı mi bir şey benim işim daha hâlâ hala için üzerinde hakkında şeyim işlerim yapmam \
            neyim neyden göster listemi listem listeler misin misiniz günü neleri nasıl bişey mıydı sana",
        ..Requests::EMPTY
    },
    facts: Facts {
        keys: Keys {
            name: "ad isim",
            home: "ev şehir yaşıyorum oturuyorum",
            work: "iş şirket çalışıyorum",
            age: "yaş",
            taste: "sevdiğim",
            food: "yemek alerji",
            ..Keys::EMPTY
        },
        rework: "çevir düzelt",
        ..Facts::EMPTY
    },
    word_rules: WordRules {
        patterns: &[
            ("benim? adım|ismim *", Topic::Name),
            ("* yaşıyorum|oturuyorum|taşındım", Topic::Home),
            ("* olarak çalışıyorum", Topic::Title),
            ("* çalışıyorum", Topic::Employer),
            ("* yaşındayım", Topic::Age),
            ("* alerjim var", Topic::Allergy),
        ],
        endings: &[("* artık? yaşamıyorum|oturmuyorum", Topic::Home), ("* artık? çalışmıyorum", Topic::Employer)],
        marks_case: true,
        conjunctions: "ve ama",
        lead_ins: "ben merhaba selam artık şimdi",
        doubts: "eğer dedi diyor diyelim",
        pointers: "bu şu o senin ne adım",
        not_names: "bir",
        ..WordRules::EMPTY
    },
    #[cfg(test)]
    examples: &[
        Days("geçen hafta", "2026-03-02..2026-03-08"),
        Plan("dişçi 12 Mart saat 9", "2026-03-12 09:00"),
        Request("yarın ne var?", "agenda 2026-03-11"),
        Report("işe yaradı", true),
        Introduces("kızım Defne hasta", "Defne (kızım)"),
        Told("istasyon nerede?"),
        Finds("anahtar nerede?", "Anahtarlarımı arabada unuttum."),
        Finds("araba", "Anahtarlarımı arabada unuttum."),
        Finds("kedimin adı ne?", "bir kedi aldık"),
        Finds("kitap", "kitabı masaya bıraktım"),
        Finds("izmir", "İzmir'de bir ev tuttum"),
        Misses("yanardağ nedir ve nasıl oluşur?", "bu nedir ve nasıl yenir"),
        StopWords("bu nerede?"),
        Personal("dün bisiklet aldım"),
        Negated("artık sigara içmiyorum"),
        Asker("nerede oturuyorum?"),
        Idle("tamam, teşekkürler"),
        Days("üç gün önce", "2026-03-07"),
        Days("geçen ay", "2026-02-01..2026-02-28"),
        DaysAhead("15 Mayısta", "2026-05-15"),
        DaysAhead("15 Mayıs", "2026-05-15"),
        DaysAhead("ayın 12'sinde", "2026-03-12"),
        DaysAhead("2 gün sonra", "2026-03-12"),
        DaysAhead("haftaya perşembe", "2026-03-19"),
        DaysAhead("3 Nisan'da", "2026-04-03"),
        Claims("Benim adım Defne ve İzmir'de yaşıyorum", "name=defne; home=i̇zmir"),
        Claims("Artık Alder'de çalışmıyorum", "employer=!alder"),
        Claims("Evden çalışıyorum", ""),
        Plan("2 Nisan 10.15'te tapu, 9'unda 3'te noter", "2026-04-02 10:15; 2026-04-09 15:00"),
        Report("İşe yaradı", true),
        Request("yarin programimda ne var", "agenda 2026-03-11"),
        Plan("her perşembe akşam 7'de koro", "2026-03-12 19:00 weekly"),
        Plan("I see her Friday at 5", "2026-03-13 17:00"),
        Request("Ben kimim?", "profile"),
    ],
    ..Language::EMPTY
};
