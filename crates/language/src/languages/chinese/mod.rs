//! Chinese, simplified and in its commonest traditional forms.

mod facts;

#[cfg(test)]
use crate::tables::Example::*;
use crate::tables::{Dates, Form, Language, Messages, Prompts, Search, Statements, Unit};

pub static LANGUAGE: Language = Language {
    search: Search {
        grammar_characters: "的了是我你他她它们們在有和与與吗嗎呢吧啊么麼什这這那哪个個就都也还還很不要会會能请請把被给給",
        ..Search::EMPTY
    },
    messages: Messages {
        first_person: "我",
        second_person: "你 您",
        times: "昨 今天 明天 上周 下周 去年 月",
        ..Messages::EMPTY
    },
    prompts: Prompts {
        dense_filler: "谢谢 多谢 好的 好吧 可以 继续 明白 知道了 收到 没问题 你好 早上好 晚安 再见 再试一次 哈 嗯 好 对",
        past: "以前 之前 曾经 过去 原来",
        present: "现在 目前",
        earlier_value: "以前 之前 原来",
        advice: "推荐 建议",
        recalling: "记得 之前 上次",
        asks_time: "什么时候|多久",
        asks_number: "多少",
        asks_assistant: "你说|你之前|你推荐过|你曾|你给我",
        asks_to_continue: "继续",
        follow_up_openings: "那|还有",
        back_references: "他 她 它 呢",
        addressing: &[("给我", ""), ("帮我", "")],
        ..Prompts::EMPTY
    },
    statements: Statements {
        negations: "不 没",
        corrections: "更正 纠正 其实 现在 不再 改成 改为 换成",
        additions: "也 另外",
        technical: "服务器 数据库 代码 部署 接口 集群",
        personal: "生日 地址 电话 工资 过敏 老婆 老公 妈妈 爸爸",
        ..Statements::EMPTY
    },
    dates: Dates {
        patterns: &[
            (Form::Weekday, "(?<step>上|下|这|這|本)?个?(?:周|星期|礼拜)(?<day_of_week>[一二三四五六日天])"),
            (Form::Period, "(?<step>{HAN_STEP})[个個]?(?<unit>{HAN_PERIOD})"),
        ],
        parts: &[
            ("YEAR_MARK", "年"),
            ("MONTH_MARK", "月"),
            ("DAY_MARK", "日|号|號"),
            ("MONTH_NUMERAL", "十[一二]?|[一二三四五六七八九]"),
            ("COUNT_NUMERAL", "[一两兩二三四五六七八九十]"),
            ("UNIT_MARK", "天|日|周|个星期|个月|個月|年"),
            ("AGO_MARK", "前"),
            ("HAN_STEP", "上|下|这|這|本|今|去|昨|明"),
            ("HAN_PERIOD", "周末|周|星期|月|年"),
            ("FULL_YEAR_MARK", "年"),
            ("FULL_MONTH_MARK", "月"),
            ("FULL_DAY_MARK", "日"),
        ],
        weekdays: &[("一", 0), ("二", 1), ("三", 2), ("四", 3), ("五", 4), ("六", 5), ("日|天", 6)],
        numbers: &[
            ("一", 1),
            ("二|两|兩", 2),
            ("三", 3),
            ("四", 4),
            ("五", 5),
            ("六", 6),
            ("七", 7),
            ("八", 8),
            ("九", 9),
            ("十", 10),
            ("十一", 11),
            ("十二", 12),
        ],
        units: &[
            ("天|日", Unit::Day),
            ("周|星期|个星期", Unit::Week),
            ("周末", Unit::Weekend),
            ("月|个月|個月", Unit::Month),
            ("年", Unit::Year),
        ],
        steps: &[("上|去|昨", -1), ("下|明", 1)],
        near_days: &[("前天", -2), ("昨天|昨晚", -1), ("今天|今晚", 0), ("明天", 1), ("后天|後天", 2)],
        ..Dates::EMPTY
    },
    facts: facts::FACTS,
    #[cfg(test)]
    examples: &[
        Finds("猫", "我有两只猫咪"),
        Finds("杭州", "我下周去杭州修理"),
        Personal("我有两只猫"),
        Idle("好的，谢谢"),
        Days("2023年5月4号我去了", "2023-05-04"),
        Days("上周三", "2026-03-04"),
        Days("我3天前说的", "2026-03-07"),
        Days("2023年2月31日", ""),
        Days("4月31日前", ""),
        Claims("我叫小明，住在上海，以后请一直用中文回答我的问题。", "name=小明; home=上海; reply language=chinese"),
        Claims("我对花生过敏，有什么推荐的菜吗？", "花生 allergy=allergic"),
        Claims("我在星河科技工作，是一名工程师", "employer=星河科技; job title=工程师"),
        Claims("我已经不在星河科技工作了", "employer=!星河科技"),
        Claims("我以前住在北京", "home=!北京"),
        Claims("我姐姐在星河科技上班", "sister employer=星河科技"),
        Claims("我今年二十八岁", "age=28"),
        Claims("我喜欢喝咖啡", "咖啡=likes"),
        Claims("我不喜欢咖啡了", "咖啡=dislikes"),
        Claims("我最喜欢的颜色是蓝色", "favourite colour=蓝色"),
        Claims("我们决定把项目迁移到Postgres", "project database decision=postgres"),
        Claims("记住，门禁卡放在抽屉里", "门禁卡放在抽屉里"),
        Claims("如果我住在北京，会怎么样？", ""),
        Claims("我住在哪里", ""),
        Claims("请翻译：我叫小红。我住在北京。", ""),
        Claims("他说，我住在北京", ""),
        Claims("我喜欢这个方案", ""),
        Claims("我叫你别这样", ""),
        Claims("我在家工作", ""),
    ],
    ..Language::EMPTY
};
