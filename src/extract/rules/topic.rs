//! The matters that every language has rules for, so that each has one subject in all of them.

use super::{draft::Draft, lexicon, places};
use crate::{
    extract::claim::{EMPLOYER, EntityKind, HOME, HOME_OR_EMPLOYER, NAME},
    store::memories::Kind,
    text::dates::Tense,
};

#[derive(Clone, Copy, PartialEq)]
pub enum Topic {
    Name,
    Nickname,
    Home,
    Employer,
    /// To a new home or a new employer.
    Move,
    Title,
    Age,
    Likes,
    Dislikes,
    Allergy,
    Diet,
    ReplyLanguage,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Language {
    English,
    Chinese,
    Japanese,
    Korean,
    Spanish,
    French,
    German,
}

pub const FOOD: &str = "food eat diet allergy restaurant recipe meal cook dinner";
pub const TASTE: &str = "like prefer preference enjoy favourite recommend";

impl Topic {
    /// In English, then in the other languages in their order.
    fn keys(self) -> [&'static str; 7] {
        match self {
            Self::Name | Self::Nickname => {
                ["name called who", "名字 叫 称呼", "名前", "이름", "nombre llamo", "nom appelle", "name heiße"]
            }
            Self::Home => [
                "live home city where address based",
                "住 家 城市 哪里 地址",
                "住 家 どこ",
                "살 집 어디",
                "vivo casa ciudad",
                "habite ville",
                "wohne stadt",
            ],
            Self::Move => ["moved live work", "搬 住 工作", "", "", "", "", ""],
            Self::Employer | Self::Title => [
                "work employer job company",
                "工作 公司 上班 职业",
                "仕事 会社 勤務",
                "직장 회사 직업",
                "trabajo empresa",
                "travail entreprise",
                "arbeit firma beruf",
            ],
            Self::Age => ["age old years born", "年龄 岁 多大", "年齢 歳", "나이", "edad años", "âge ans", "alter alt"],
            Self::Likes | Self::Dislikes => [TASTE, "喜欢 爱好 偏好 推荐", "好き", "좋아", "gusta", "aime", "mag"],
            Self::Allergy | Self::Diet => [
                FOOD,
                "吃 饮食 过敏 忌口 餐厅 菜",
                "食べ アレルギー 料理",
                "음식 알레르기",
                "comida comer alergia",
                "manger repas allergie",
                "essen allergie",
            ],
            Self::ReplyLanguage => {
                ["language reply answer", "语言 回答", "言語", "언어", "idioma", "langue", "sprache"]
            }
        }
    }

    /// `said` is the name, place or thing as it was written.
    pub fn draft(self, said: &str, language: Language) -> Draft {
        let (lower, keys) = (said.to_lowercase(), self.keys());
        let own = if language == Language::English { "" } else { keys[language as usize] };
        let new = |kind, subject: &str| Draft::new(kind, subject, format!("{} {own}", keys[0]).trim_end());
        match self {
            Self::Name => new(Kind::Profile, NAME).valued(lower).standing(),
            Self::Nickname => new(Kind::Instruction, "form of address").valued(lower).standing(),
            Self::Home => {
                new(Kind::Profile, HOME).valued(places::canonical(&lower)).linked("lives_in", said, EntityKind::Place)
            }
            Self::Employer => {
                let bare = [" inc", " ltd", " llc", " gmbh", " corp"].iter().find_map(|form| lower.strip_suffix(form));
                let draft = new(Kind::Profile, EMPLOYER).valued(bare.unwrap_or(&lower));
                draft.linked("works_at", said, EntityKind::Organization)
            }
            Self::Move if places::is_known(&lower) => Self::Home.draft(said, language).dated(Tense::Past),
            Self::Move => new(Kind::Profile, HOME_OR_EMPLOYER).valued(lower).dated(Tense::Past),
            Self::Title => new(Kind::Profile, "job title").valued(lower),
            Self::Age => new(Kind::Profile, "age").valued(lower),
            Self::Likes => new(Kind::Preference, &liked(lower)).valued("likes"),
            Self::Dislikes => new(Kind::Preference, &liked(lower)).valued("dislikes"),
            Self::Allergy => {
                let subject = format!("{} allergy", lower.strip_suffix('s').unwrap_or(&lower));
                new(Kind::Constraint, &subject).valued("allergic").standing()
            }
            Self::Diet => new(Kind::Constraint, &format!("{lower} diet")).valued("follows").standing(),
            Self::ReplyLanguage => new(Kind::Instruction, "reply language").valued(lower).standing(),
        }
    }
}

/// "I love home" must not take the subject of where the speaker lives.
fn liked(thing: String) -> String {
    let last = thing.rsplit(' ').next().unwrap_or_default();
    let classes = [&lexicon::ATTRIBUTE, &lexicon::EQUIPMENT, &lexicon::SOLE_KIN];
    let taken = [HOME, EMPLOYER, "diet", "allergy"].contains(&last) || classes.iter().any(|set| set.contains(last));
    if taken { format!("{thing} liking") } else { thing }
}
