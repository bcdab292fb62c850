//! The commonest statements in Japanese and Korean, where the verb comes last and the speaker goes unsaid.

use super::{
    affixes::{after, before, between, holds, language, place, skip},
    draft::{Draft, Findings},
    places,
    topic::{Language, Topic},
};
use std::ops::Range;

pub struct Grammar {
    language: Language,
    /// The speaker, and lead-ins.
    openings: &'static str,
    /// Questions, conditions and hearsay.
    doubts: &'static str,
    /// In a value, these show another subject or point at something unsaid.
    foreign: &'static str,
    /// What stands before the value and what after it.
    rules: &'static [(&'static str, &'static str, Topic)],
    always: &'static str,
    answer: &'static str,
}

pub const JAPANESE: Grammar = Grammar {
    language: Language::Japanese,
    openings: "ちなみに|実は|今は|現在は|現在|最近|先月|去年|私は|私の|わたしは|僕は|僕の|俺は|俺の",
    doubts: "？|?|ですか|ますか|もし|たら|なら|と言|そうです|らしい|「",
    foreign: "は|が|それ|これ|あれ|その|この|あなた|君|も",
    rules: &[
        ("名前は", "と申します|といいます|です|だ", Topic::Name),
        ("", "と申します", Topic::Name),
        ("", "と呼んでください|と呼んで", Topic::Nickname),
        (
            "",
            "に住んでいます|に住んでいる|に住んでます|に住んでる|に住んでいて|在住です|に引っ越しました|に引っ越した",
            Topic::Home,
        ),
        (
            "",
            "で働いています|で働いている|で働いてます|で働いていて|に勤めています|に勤務しています|に転職しました",
            Topic::Employer,
        ),
        ("仕事は|職業は", "です", Topic::Title),
        ("", "として働いています", Topic::Title),
        (
            "",
            "が嫌いです|が嫌い|が苦手です|が苦手|が好きではありません|が好きじゃない|は好きではありません|は苦手です",
            Topic::Dislikes,
        ),
        ("", "が大好きです|が大好き|が好きです|が好きだ|が好きで|が好き", Topic::Likes),
        (
            "",
            "のアレルギーがあります|にアレルギーがあります|アレルギーがあります|アレルギーがある|アレルギーです|アレルギー持ちです",
            Topic::Allergy,
        ),
    ],
    always: "いつも|常に|これから|今後",
    answer: "答えて|返事して|返信して|回答して|話して",
};

pub const KOREAN: Grammar = Grammar {
    language: Language::Korean,
    openings: "참고로 |사실 |지금은 |지금 |현재 |최근에 |저는 |나는 |전 |난 |제 |내 |저의 |나의 ",
    doubts: "?|만약|다면|라면 |다고 |까요|습니까|\"",
    foreign: "는 |은 |가 |이 |그거|그것|이거|이것|당신|안 ",
    rules: &[
        ("이름은", "입니다|이에요|예요|이야|야", Topic::Name),
        ("", "이라고 합니다|라고 합니다", Topic::Name),
        (
            "",
            "에 살고 있습니다|에 살고 있어요|에 살고 있어|에 삽니다|에 살아요|에 살아|에 살고|에서 살아요|으로 이사했어요|로 이사했어요",
            Topic::Home,
        ),
        (
            "",
            "에서 일하고 있습니다|에서 일하고 있어요|에서 일합니다|에서 일해요|에서 일해|에서 근무합니다|에서 근무해요",
            Topic::Employer,
        ),
        ("직업은", "입니다|이에요|예요", Topic::Title),
        ("", "싫어합니다|싫어해요|싫어해|안 좋아해요|안 좋아해|좋아하지 않아요|좋아하지 않습니다", Topic::Dislikes),
        ("", "좋아합니다|좋아해요|좋아해", Topic::Likes),
        ("", "알레르기가 있습니다|알레르기가 있어요|알레르기가 있어|알레르기 있어요", Topic::Allergy),
    ],
    always: "항상|앞으로|언제나",
    answer: "대답해|답해|답변해|말해",
};

impl Grammar {
    pub fn read(&self, sentence: Range<usize>, out: &mut Findings) {
        let text = out.text;
        let sentence = &text[sentence];
        if holds(sentence, self.doubts) {
            return;
        }
        for clause in sentence.split(['、', ',', '。', '！', '!']).map(|clause| clause.trim().trim_end_matches('.'))
        {
            let rest = skip(clause, self.openings);
            match self.draft(rest.trim_end_matches(['よ', 'ね']), sentence) {
                Some(draft) => out.add(draft, "", place(text, clause)),
                // "姉は、大阪に住んでいます" goes on about her.
                None if holds(&format!("{rest} "), self.foreign) => return,
                None => {}
            }
        }
    }

    fn draft(&self, clause: &str, sentence: &str) -> Option<Draft> {
        if let Some(language) = language(clause).filter(|_| holds(sentence, self.always) && holds(clause, self.answer))
        {
            return Some(Topic::ReplyLanguage.draft(language, self.language));
        }
        let (value, topic) =
            self.rules.iter().find_map(|(starts, ends, topic)| Some((between(clause, starts, ends)?, *topic)))?;
        let value = before(value, " 정말| 너무| 아주| 많이").unwrap_or(value);
        let value = before(value, "을|를|에").filter(|_| topic != Topic::Name).unwrap_or(value);
        let vague =
            after(value, "家|自宅|会社|집|회사") == Some("") || (topic == Topic::Employer && places::is_known(value));
        let plain = !value.is_empty() && value.chars().count() <= 20 && !holds(value, self.foreign) && !vague;
        plain.then(|| topic.draft(value, self.language))
    }
}
