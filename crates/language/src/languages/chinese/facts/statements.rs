//! Chinese instructions, and clauses about a thing or a relative.

use super::{
    keys,
    phrase::{is_name, stands_alone},
};
use crate::{
    claim::Kind,
    drafting::{draft::Draft, findings::Findings, topic::Topic},
    languages::english,
    matching::affixes::{between, contains_any, strip_end, strip_start, trim_start},
    mention::Tense,
};

pub const FROM_NOW_ON: &str = "从现在开始|从现在起|从今以后|从今天起|以后|以後|今后|今後|往后";
const CONDUCT: &str = "回答|回复|回覆|用|说|写|加|给|提醒|称呼|叫我|保持|解释|确认|问我|检查|推荐|发|简洁|简短";

/// Each under the subject that English gives it.
const ATTRIBUTES: [(&str, &str); 13] = [
    ("phone number", "手机号码|手机号|电话号码|电话"),
    ("phone", "手机"),
    ("email", "邮箱地址|电子邮箱|邮箱"),
    ("address", "地址|住址"),
    ("car", "车"),
    ("computer", "电脑"),
    ("editor", "编辑器"),
    ("time zone", "时区"),
    ("height", "身高"),
    ("weight", "体重"),
    ("shoe size", "鞋码"),
    ("blood type", "血型"),
    ("birthday", "生日"),
];
const FAVOURITES: [(&str, &str); 6] =
    [("颜色", "colour"), ("电影", "film"), ("食物", "food"), ("书", "book"), ("运动", "sport"), ("歌手", "singer")];

pub fn attribute(rest: &str, message: &Findings) -> Option<Draft> {
    let (thing, value) = trim_start(rest, "的|新").split_once('是').or(trim_start(rest, "的").split_once("换成了"))?;
    let (thing, value) = (strip_end(thing, "现在|其实|好像|可能").unwrap_or(thing), value.trim());
    if !stands_alone(value) {
        return None;
    }
    if let Some(what) = between(thing, "最喜欢的|最爱的|最喜歡的|最喜欢吃的|最喜欢喝的", "") {
        let name = FAVOURITES.iter().find(|(own, _)| *own == what).map_or(what, |(_, name)| name);
        return Some(Draft::new(Kind::Preference, format!("favourite {name}"), "最喜欢 favourite").valued(value));
    }
    let (subject, _) = ATTRIBUTES.iter().find(|(_, words)| strip_end(thing, words) == Some(""))?;
    let draft = Draft::new(Kind::Profile, *subject, subject);
    match *subject {
        "birthday" => {
            let day = message.past_dates(value).into_iter().find(|_| value.contains('月'))?.first;
            Some(draft.valued(format!("{:02}-{:02}", day.month(), day.day())).unchanging(message.corrects))
        }
        "blood type" => Some(draft.valued(value.trim_end_matches(['型', '血'])).unchanging(message.corrects)),
        // "是新买的" describes it.
        _ => (!value.ends_with('的')).then(|| draft.valued(value)),
    }
}

pub fn relative(role: &str, word: &str, rest: &str) -> Option<Draft> {
    let titled = || between(rest, "是", "").filter(|name| role == "dentist" && name.ends_with("医生"));
    let name = between(rest, "的名字叫|的名字是|名字叫|名叫|叫", "").or_else(titled)?;
    let draft = english::facts::relative(role, name);
    (is_name(name, 4) && !name.starts_with('我'))
        .then(|| Draft { keys: format!("{} {word} 名字", draft.keys), ..draft })
}

pub fn order(clause: &str, lasting: bool, message: &Findings) -> Option<Draft> {
    let polite = |text| trim_start(text, "请|請|麻烦|你|您|都|就|可以");
    let order = polite(trim_start(polite(clause), FROM_NOW_ON));
    if let Some(name) = between(order, "叫我|称呼我为|称呼我|喊我", "就好|就行|就可以|吧|好了|") {
        return (is_name(name, 4) && !contains_any(name, "起床|一声|怎"))
            .then(|| keys::draft(message, Topic::Nickname, name));
    }
    if let Some(task) =
        order.split_once("提醒我").map(|(_, task)| task).or(strip_start(order, "别忘了|待办")).filter(|_| !lasting)
    {
        return stands_alone(task).then(|| Draft::new(Kind::Todo, task, "提醒 待办 todo").dated(Tense::Future));
    }
    let always = strip_start(order, "一直|总是|始终|永远|每次|一律|默认|务必每次|任何时候|不要再|别再");
    if !(lasting || always.is_some())
        || !contains_any(order, CONDUCT)
        || order.starts_with('我')
        || contains_any(order, "这次|再说|会|报错")
    {
        return None;
    }
    let forbids = contains_any(order, "不要|别|不许|禁止|不用");
    if let Some(language) = message.languages.language_named(order).filter(|_| {
        !forbids
            && contains_any(order, "回答|回复|回覆|交流|对话|聊|跟我说")
            && !contains_any(order, "翻译|代码|注释|邮件")
    }) {
        return Some(keys::draft(message, Topic::ReplyLanguage, language));
    }
    let kind = if contains_any(order, "简洁|简短|详细|表情|语气|emoji|正式|格式") {
        Kind::Style
    } else {
        Kind::Instruction
    };
    Some(Draft::new(kind, format!("rule {order}"), "要求 规则 instruction").standing())
}

/// "测试服务器叫苍鹭", or whatever is to be remembered.
pub fn thing(clause: &str, asked: bool) -> Option<Draft> {
    const FIXTURES: &str = "服务器|数据库|项目|仓库|端口|截止日期|域名|团队|分支|集群";
    let named = ["叫做", "名叫", "叫", "是"].iter().find_map(|verb| Some((*verb, clause.split_once(verb)?)));
    if let Some((verb, (thing, value))) =
        named.filter(|(_, (thing, _))| strip_end(thing, FIXTURES).is_some() && thing.len() <= 36)
    {
        let thing = trim_start(thing, "我们|我|的");
        let exact = verb != "是" || value.contains(|c: char| c.is_ascii_alphanumeric());
        if exact && stands_alone(thing) && is_name(value.trim(), 10) {
            let draft = Draft::new(Kind::Fact, thing, "名字 叫");
            return Some(if verb != "是" || strip_end(thing, "端口|日期|域名").is_some() {
                draft.valued(value.trim())
            } else {
                draft
            });
        }
    }
    let whole =
        clause.chars().count() >= 5 && strip_start(clause, "这|那|它|请|帮").is_none() && !clause.ends_with(']');
    (asked && whole).then(|| Draft::new(Kind::Fact, named.map_or(clause, |(_, (thing, _))| thing), ""))
}
