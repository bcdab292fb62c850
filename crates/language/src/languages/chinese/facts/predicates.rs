//! What a Chinese clause says of its subject.

use super::{
    keys,
    phrase::{ADVERBS, is_name, stands_alone},
    statements,
};
use crate::{
    claim::Kind,
    drafting::{draft::Draft, findings::Findings, topic::Topic},
    languages::english::facts::{Tool, tool},
    matching::affixes::{Around, around, between, contains_any, range_in, strip_end, strip_start, trim_start},
    mention::Tense,
};
use Reading::{Adds, Ends, Is};

const JOBS: &str = "工程师|工程師|程序员|设计师|老师|老師|教师|医生|醫生|护士|律师|会计|经理|总监|分析师|研究员|教授|记者|编辑|厨师|司机|\
    警察|公务员|销售|翻译|顾问|开发|运营|架构师|药剂师";
const WORKS: &str = "工作|上班|任职|就职";

enum Reading {
    Is(Topic),
    Ends(Topic),
    /// A claim that displaces none: its kind, and the words of likely questions.
    Adds(Kind, &'static str),
}

const TASTE: &str = "喜欢 偏好 习惯 推荐 prefer";
const FOOD: &str = "吃 饮食 忌口 餐厅 菜 food eat diet";

/// What stands before the value, what after it, and what that means. The first that fits is taken.
const RULES: [Around<Reading>; 29] = [
    around("的名字叫|的名字是|名字叫|名字是|名叫|叫做|叫", "", Is(Topic::Name)),
    around("不再住在|不住在|不住", "", Ends(Topic::Home)),
    around("不在", "住", Ends(Topic::Home)),
    around("家住在|家住|居住在|定居在|生活在|住在|的家在|家在", "", Is(Topic::Home)),
    around("在", "生活|定居|居住|住", Is(Topic::Home)),
    around("搬家到了|搬家到|搬到了|搬去了|搬来了|搬到|搬去|移居到|移居", "住|生活|", Is(Topic::Home)),
    around("不再在|不在", WORKS, Ends(Topic::Employer)),
    around("从|從", "离职|辞职|離職", Ends(Topic::Employer)),
    around("跳槽到了|跳槽去了|跳槽到|跳槽去|入职了|入职|就职于|任职于|的公司是|的公司叫", "工作|", Is(Topic::Employer)),
    around("换到了|换到|去了|在", WORKS, Is(Topic::Employer)),
    around("今年|", "周岁|岁|歲", Is(Topic::Age)),
    around("不再对|不对", "过敏", Ends(Topic::Allergy)),
    around("对|對", "不再过敏|不过敏", Ends(Topic::Allergy)),
    around("对|對|吃|有|", "严重过敏|有点过敏|会过敏|过敏|過敏|不耐受|不耐", Is(Topic::Allergy)),
    around("对|對", "不太感兴趣|不感兴趣|没有兴趣|没兴趣|很反感|反感", Is(Topic::Dislikes)),
    around("对|對", "非常感兴趣|很感兴趣|感兴趣|很有兴趣|有兴趣|情有独钟", Is(Topic::Likes)),
    around(
        "不再喜欢|不太喜欢|不怎么喜欢|不是很喜欢|不喜欢|不喜歡|不爱|最讨厌|讨厌|討厭|厌恶|受不了|无法忍受|害怕|反感",
        "",
        Is(Topic::Dislikes),
    ),
    around("更喜欢|更倾向于|倾向于|偏好|偏爱|宁愿|只喜欢", "", Adds(Kind::Preference, TASTE)),
    around("最喜欢|最爱|喜欢上了|喜欢|喜歡|热爱|酷爱|爱好是|的爱好是|爱上了|爱", "", Is(Topic::Likes)),
    around("不能吃|不能喝|从来不吃|从不吃|不吃|不喝|只吃|戒了|忌", "", Adds(Kind::Constraint, FOOD)),
    around(
        "患有|得了|确诊了|被诊断出|被诊断为|有",
        "病|症|炎|高血压|哮喘|近视",
        Adds(Kind::Constraint, "健康 病 身体 health"),
    ),
    around("从来不|从不|绝不|拒绝|尽量避免|避免|只用|只买|只看|只喝|坚持", "", Adds(Kind::Preference, TASTE)),
    around("每天|每周|每个|每晚|每年|平时|通常|一般|经常|总是|习惯", "", Adds(Kind::Preference, TASTE)),
    around("养了|养着|養了|家里有|家有", "", Adds(Kind::Profile, "宠物 养 家 pet")),
    around("有", "孩子|儿子|女儿|哥哥|姐姐|弟弟|妹妹|猫|狗|车|房", Adds(Kind::Profile, "家人 宠物 有 family")),
    around(
        "来自|來自|的老家在|老家在|老家是|出生在|出生于|毕业于|的专业是|学的是",
        "",
        Adds(Kind::Profile, "老家 哪里人 学校 专业"),
    ),
    around(
        "正在做|正在开发|在开发|在做|负责|正在写|在写",
        "项目|应用|网站|产品|系统|论文|小说|游戏|App|app",
        Adds(Kind::Project, "项目 project"),
    ),
    around(
        "正在学习|正在学|在学习|在学|在准备|正在准备|的目标是|的梦想是",
        "",
        Adds(Kind::Project, "目标 计划 学习 goal"),
    ),
    around("认为|觉得|相信", "重要|更好|最好|被高估|没意义|浪费时间", Adds(Kind::Opinion, "看法 觉得 opinion")),
];

fn of_topic(message: &Findings, topic: Topic, value: &str) -> Option<Draft> {
    let value = match topic {
        Topic::Name => Some(value).filter(|name| is_name(name, 4) && !contains_any(name, "外卖|车|醒|人"))?,
        Topic::Home => {
            // "上海浦东" is still Shanghai.
            let city =
                value.char_indices().skip(2).take(3).map(|(at, _)| &value[..at]).filter(|city| message.is_place(city));
            let city = city.last().filter(|city| !["中国", "美国", "日本", "英国"].contains(city)).unwrap_or(value);
            Some(city).filter(|city| {
                is_name(city, 8) && !contains_any(city, "酒店|宾馆|家|楼|附近|宿舍|公司|学校|一起|里|外面|隔壁")
            })?
        }
        Topic::Employer => {
            let vague =
                ["家", "家里", "公司", "外面", "办公室", "认真", "努力", "找", "银行", "医院", "学校"].contains(&value);
            if vague || !is_name(value, 12) || contains_any(value, "找|做|写|忙|周末|晚上") {
                return None;
            } else if message.is_place(value) {
                return Some(Draft::new(Kind::Profile, "workplace", "工作 上班 哪里 work"));
            }
            strip_end(value, "有限公司|公司").unwrap_or(value)
        }
        Topic::Age => return Some(keys::draft(message, topic, &number(value)?.to_string())),
        Topic::Allergy if contains_any(value, "不|没") => return None,
        _ => Some(trim_start(value, "吃|喝")).filter(|thing| stands_alone(thing) && !thing.starts_with('的'))?,
    };
    Some(keys::draft(message, topic, value))
}

fn number(text: &str) -> Option<usize> {
    let digit =
        |text: &str| "一二三四五六七八九".split_inclusive(|_| true).position(|own| own == text).map(|at| at + 1);
    text.parse().ok().or_else(|| {
        let (tens, ones) = text.split_once('十')?;
        Some(if tens.is_empty() { 1 } else { digit(tens)? } * 10 + if ones.is_empty() { 0 } else { digit(ones)? })
    })
}

pub fn read(front: &str, whole: &str, message: &Findings) -> Option<Draft> {
    let rest = whole.trim_end_matches('了');
    let undated = trim_start(trim_start(rest, "上个月|上个星期|上周|去年|今年|昨天|前天|最近|这个月"), ADVERBS);
    identity(rest, message)
        .or_else(|| moved(undated, message))
        .or_else(|| decision(rest))
        .or_else(|| statements::attribute(rest, message))
        .or_else(|| {
            RULES.iter().find_map(|Around { starts, ends, meaning }| {
                let lasting = undated.len() == rest.len() || contains_any(undated, "搬|职|跳槽|岁|在|喜欢");
                let value = between(if lasting { undated } else { rest }, starts, ends)?;
                match meaning {
                    Is(topic) => of_topic(message, *topic, value),
                    Ends(topic) => of_topic(message, *topic, value).map(Draft::ended),
                    Adds(kind, keys) => stands_alone(value).then(|| Draft::new(*kind, undated, keys)),
                }
            })
        })
        .or_else(|| event(front, whole, message))
}

fn identity(rest: &str, message: &Findings) -> Option<Draft> {
    let denied = strip_start(rest, "不再是|不是|不再|不").filter(|_| !rest.starts_with("不是很"));
    let what = denied.or(strip_start(rest, "的职业是|的工作是|是")).or(rest.starts_with("吃素").then_some(rest))?;
    let what = trim_start(what, "一名|一个|一位|一個|个|名");
    let draft = match what {
        "素食主义者" | "素食者" | "吃素" | "吃素的" => keys::draft(message, Topic::Diet, "vegetarian"),
        "纯素食者" | "纯素食主义者" | "纯素者" => keys::draft(message, Topic::Diet, "vegan"),
        _ if !stands_alone(what) || what.chars().count() > 14 || denied.is_some_and(|_| !rest.contains('是')) => {
            return None;
        }
        _ if strip_end(what, JOBS).is_some() && !contains_any(what, "想|来|在|说") => {
            keys::draft(message, Topic::Title, what.rsplit('的').next()?)
        }
        _ if denied.is_none()
            && strip_end(what, "学生|研究生|博士生|人|妈妈|爸爸|新手|左撇子|穆斯林|爱好者|迷|患者").is_some() =>
        {
            Draft::new(Kind::Profile, format!("是{what}"), "身份 我是")
        }
        _ => return None,
    };
    Some(if denied.is_some() { draft.ended() } else { draft })
}

/// "从北京搬到了上海", "在星河科技做产品经理".
fn moved(rest: &str, message: &Findings) -> Option<Draft> {
    if let Some((company, job)) = strip_start(rest, "在").and_then(|rest| rest.split_once(['做', '当'])) {
        return strip_end(job, JOBS).and_then(|_| of_topic(message, Topic::Employer, company));
    }
    strip_start(rest, "从|從")?;
    let at = rest.find("搬").or(rest.find("跳槽")).filter(|at| *at > "从".len())?;
    let topic = if rest[at..].starts_with('搬') { Topic::Home } else { Topic::Employer };
    let draft =
        of_topic(message, topic, between(&rest[at..], "搬到了|搬去了|搬到|搬去|搬来|跳槽到了|跳槽去了|跳槽到", "")?)?;
    Some(Draft { omit: Some(range_in(message.text, &rest[..at])), ..draft.dated(Tense::Past) })
}

fn decision(rest: &str) -> Option<Draft> {
    let what = between(trim_start(rest, "最终|最后"), "决定了|决定|決定|选择了|选定了|选了|改用", "")
        .filter(|what| !contains_any(what, "这个|那个|它"))?;
    let names = what.rsplit(|c: char| !c.is_ascii_alphanumeric());
    let chosen = names
        .map(str::to_lowercase)
        .find_map(|name| tool(&name))
        .filter(|_| !contains_any(what, "不|放弃|代替|取代|学|做|写"));
    let keys = "决定 选择 decision";
    Some(match chosen {
        Some(Tool { category, name }) => {
            Draft::new(Kind::Decision, format!("project {category} decision"), keys).valued(name)
        }
        None => Draft::new(Kind::Decision, what, keys),
    })
}

/// A date beside one of these is still to come, though the move is done.
pub const MOVED: &str = "改到|改成|改在|挪到|推到|推迟|延到|提前到|换到";

fn event(front: &str, rest: &str, message: &Findings) -> Option<Draft> {
    let whole = format!("{front}{rest}");
    let ahead = contains_any(&whole, "明天|后天|下周|下个|明年|打算|计划|准备|要去");
    let tense = if ahead || contains_any(&whole, MOVED) { Tense::Future } else { Tense::Past };
    let done = ahead || contains_any(rest, "了|过|去");
    if !done || !stands_alone(rest) || contains_any(rest, "没|不|想|问|试") || rest.chars().count() < 3 {
        return None;
    }
    let kind = if contains_any(rest, "需要|得去|必须|要交") { Kind::Todo } else { Kind::Event };
    let notable = contains_any(rest, "结婚|毕业|退休|怀孕|买了") || message.date(&whole, tense).is_some();
    notable.then(|| Draft::new(kind, rest, "什么时候 when").dated(tense))
}
