//! Turkish.

#[cfg(test)]
use crate::tables::Example::*;
use crate::tables::{Circle, Dates, Form, Introductions, Language, Plans, Reports, Requests, Unit};

pub static LANGUAGE: Language = Language {
    dates: Dates {
        patterns: &[(Form::Month, "(?<month>{MONTH_NAME})(?:'[dt][ae]| ayında)")],
        parts: &[
            ("MONTH_NAME", "ocak|şubat|mart|nisan|mayıs|haziran|temmuz|ağustos|eylül|ekim|kasım|aralık"),
            ("DAY_NAME", "pazartesi|cumartesi|çarşamba|perşembe|pazar|salı|cuma"),
            ("STEP_BEFORE", "önümüzdeki|gelecek|geçen|bu"),
            ("PERIOD", "hafta sonu|haftaki|hafta|yıl|ay"),
        ],
        months: "ocak şubat mart nisan mayıs haziran temmuz ağustos eylül ekim kasım aralık",
        weekdays: &[
            ("pazartesi", 0),
            ("salı", 1),
            ("çarşamba", 2),
            ("perşembe", 3),
            ("cuma", 4),
            ("cumartesi", 5),
            ("pazar", 6),
        ],
        units: &[
            ("hafta sonu", Unit::Weekend),
            ("hafta|haftaki", Unit::Week),
            ("ay", Unit::Month),
            ("yıl", Unit::Year),
        ],
        steps: &[("geçen", -1), ("gelecek|önümüzdeki", 1)],
        near_days: &[("dün", -1), ("bugün|bu akşam", 0), ("yarın", 1)],
        ..Dates::EMPTY
    },
    plans: Plans {
        obligations: "lazım|gerek*|zorunda*|son gün|son tarih",
        reminders: "hatırlat*|unutma*",
        task_lists: "yapılacaklar",
        shopping: "alışveriş*",
        packing: "bavul*|valiz*",
        list: "liste*",
        done: "bitti*|bitirdim|hallettim|halloldu|ödedim|ödendi|aldım|gönderdim|teslim ettim|yaptım",
        cancelled: "iptal*",
        moved: "ertelen*|erteled*|alındı|kaydı|artık",
        not_yet: "değil|henüz",
        past: "geçen",
        every: "her hafta",
        weekly: "pazartesileri salıları çarşambaları perşembeleri cumaları cumartesileri pazarları",
        birthdays: "doğum gün*|yıldönümü*",
        and: "ve",
        before_hour: "saat",
        before_noon: "sabah",
        after_noon: "akşam|öğleden sonra",
        ..Plans::EMPTY
    },
    reports: Reports {
        worked: "işe yaradı|çalıştı|düzeldi|çözüldü",
        failed: "işe yaramadı|çalışmadı|çalışmıyor|düzelmedi|olmadı|aynı hata*",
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
        agenda: "programım*|takvim*|ajanda*|randevular*|planım*|planlarım*",
        tasks: "yapmam gereken*|yapmam lazım|yapılacak*|bekleyen iş*|kalan iş*|ne kaldı",
        recap: "konuştuk|konuşmuştuk|yaptık|yaptım|çalıştık|ne oldu|neler oldu|özetle*",
        resume: "nerede kalmıştık",
        about: "hakkında ne|kimdir",
        members: "hangi|tüm|bütün|listele*",
        still: "daha|hâlâ|hala|kaldı|kalan",
        asker: "biz|benim|işlerim|şeyim",
        spans: &[("haftam", Unit::Week, 0), ("hafta sonu", Unit::Weekend, 0)],
        questions: "ne|neler|hangi|var mı",
        wording: "ne neler var mı mi bir şey benim işim daha hâlâ hala için üzerinde hakkında şeyim işlerim yapmam",
        ..Requests::EMPTY
    },
    #[cfg(test)]
    examples: &[
        Days("geçen hafta", "2026-03-02..2026-03-08"),
        Plan("dişçi 12 Mart saat 9", "2026-03-12 09:00"),
        Request("yarın ne var?", "agenda 2026-03-11"),
        Report("işe yaradı", true),
        Introduces("kızım Defne hasta", "Defne (kızım)"),
    ],
    ..Language::EMPTY
};
