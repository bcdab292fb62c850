//! Matching in scripts without spaces. A list is its entries joined by `|`, longest first where one begins another.

pub fn after<'a>(text: &'a str, starts: &str) -> Option<&'a str> {
    starts.split('|').find_map(|start| text.strip_prefix(start))
}

pub fn before<'a>(text: &'a str, ends: &str) -> Option<&'a str> {
    ends.split('|').find_map(|end| text.strip_suffix(end))
}

pub fn between<'a>(text: &'a str, starts: &str, ends: &str) -> Option<&'a str> {
    Some(before(after(text, starts)?, ends)?.trim()).filter(|middle| !middle.is_empty())
}

pub fn holds(text: &str, parts: &str) -> bool {
    parts.split('|').any(|part| text.contains(part))
}

/// `text` without any run of `starts`.
pub fn skip<'a>(mut text: &'a str, starts: &str) -> &'a str {
    while let Some(rest) = after(text, starts) {
        text = rest.trim_start();
    }
    text
}

/// Where `part`, a slice of `text`, lies in it.
pub fn place(text: &str, part: &str) -> std::ops::Range<usize> {
    let start = part.as_ptr().addr() - text.as_ptr().addr();
    start..start + part.len()
}

/// The English name of a language, as the value that all languages share.
pub fn language(text: &str) -> Option<&'static str> {
    const NAMES: [(&str, &str); 7] = [
        ("chinese", "中文|汉语|普通话|中国語|중국어|chino|chinois|chinesisch"),
        ("english", "英文|英语|英語|영어|inglés|ingles|anglais|englisch"),
        ("japanese", "日文|日语|日本語|일본어|japonés|japonais|japanisch"),
        ("korean", "韩文|韩语|韓国語|한국어|coreano|coréen|koreanisch"),
        ("french", "法文|法语|フランス語|francés|français|francais|französisch"),
        ("german", "德文|德语|ドイツ語|alemán|allemand|deutsch"),
        ("spanish", "西班牙语|スペイン語|español|espanol|espagnol|spanisch"),
    ];
    NAMES.iter().find(|(_, names)| holds(text, names)).map(|(language, _)| *language)
}
