//! Words that a Chinese question about a fact might use.

use crate::drafting::{
    draft::Draft,
    findings::Findings,
    topic::{Keys, Topic},
};

pub const KEYS: Keys = Keys {
    name: "名字 叫 称呼",
    home: "住 家 城市 哪里 地址",
    moving: "搬 住 工作",
    work: "工作 公司 上班 职业",
    age: "年龄 岁 多大",
    taste: "喜欢 爱好 偏好 推荐",
    food: "吃 饮食 过敏 忌口 餐厅 菜",
    reply_language: "语言 回答",
};

pub fn draft(message: &Findings, topic: Topic, said: &str) -> Draft {
    message.languages.draft(topic, said, &KEYS)
}
