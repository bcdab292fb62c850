//! The rules that find facts in Chinese.

mod authorship;
mod keys;
mod phrase;
mod predicates;
mod reader;
mod statements;

use crate::tables::{Facts, Play};
pub use predicates::MOVED;

const PLACES: &str = "\
中国:北京,上海,广州,深圳,杭州,南京,成都,重庆,武汉,西安,天津,苏州,长沙,青岛,厦门,郑州,合肥,昆明,大连,沈阳,济南,宁波,福州,\
哈尔滨,无锡,珠海,东莞,佛山,香港,澳门
台湾:台北,高雄
日本:东京,大阪,京都
美国:纽约,旧金山,洛杉矶,西雅图
英国:伦敦
法国:巴黎
德国:柏林
加拿大:多伦多,温哥华
澳大利亚:悉尼,墨尔本
新加坡:新加坡";

pub const FACTS: Facts = Facts {
    keys: keys::KEYS,
    dense_pleasantries: "好的 谢谢你 谢谢 多谢 收到 明白 知道 继续 你好 再见 没问题 可以 哈 嗯 了 啦 吧",
    corrections: "其实|更正|说错|记错|不对|纠正",
    dense_rework: "翻译|翻譯|改写|润色|校对|扮演|假装|假设你|假设我|想象|故事|小说|作文|续写|\
        下面这|以下内容|以下文|造句",
    places: PLACES,
    place_suffixes: "市",
    language_names: &[
        ("中文|汉语|普通话", "chinese"),
        ("英文|英语", "english"),
        ("日文|日语", "japanese"),
        ("韩文|韩语", "korean"),
        ("法文|法语", "french"),
        ("德文|德语", "german"),
        ("西班牙语", "spanish"),
    ],
    authorship: Some(authorship::authorship),
    reader: Some(reader::read),
    play: &[
        ("结束角色扮演|退出角色|停止角色扮演|角色扮演结束", Play::Ends),
        ("我们来角色扮演|来玩角色扮演|开始角色扮演|继续角色扮演", Play::Begins),
    ],
    ..Facts::EMPTY
};
