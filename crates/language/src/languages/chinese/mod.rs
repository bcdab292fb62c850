//! Chinese, simplified and in its commonest traditional forms.

mod facts;

#[cfg(test)]
use crate::tables::Example::*;
use crate::tables::{
    Dates, Form, Identity, Introductions, Language, Messages, Plans, Portion, Prompts, Reports, Requests, Search,
    Statements, Unit,
};
use whichlang::Lang;

pub static LANGUAGE: Language = Language {
    identity: Identity {
        code: "zh",
        detected_as: Some(Lang::Cmn),
        letters: Some('\u{3400}'..='\u{9fff}'),
        dense_little_words: "为什么 為什麼 什么时候 什么 什麼 怎么样 怎么 怎麼 怎样 如何 哪里 哪儿 哪个 哪些 多少 \
            是不是 有没有 能不能 可以 应该 我们 我們 咱们 你们 他们 帮我 给我 告诉我 请问 一下 一个 这个 那个 来着 \
            啥 咋 谁",
        ..Identity::EMPTY
    },
    search: Search {
        grammar_characters: "的了是我你他她它们們在有和与與吗嗎呢吧啊么麼什这這那哪个個就都也还還很不要会會能请請把被给給",
        ..Search::EMPTY
    },
    messages: Messages {
        first_person: "我 咱",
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
        asks_name: "谁 哪里 哪儿 名字",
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
            (Form::Portion, "(?<step>上|下|这|本)?个?(?<unit>月|年)(?<portion>底|末|初)"),
            (Form::Recent, "(?:最近|过去){#}{UNIT}"),
            (Form::Coming, "(?:未来|接下来){#}{UNIT}"),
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
            ("AHEAD_MARK", "以后|之后|后"),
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
        portions: &[("初", Portion::Early), ("底|末", Portion::End)],
        steps: &[("上|去|昨", -1), ("下|明", 1)],
        near_days: &[("前天", -2), ("昨天|昨晚", -1), ("今天|今晚", 0), ("明天", 1), ("后天|後天", 2)],
        ..Dates::EMPTY
    },
    plans: Plans {
        obligations: "得去|还得|还要|必须|需要|还没|截止|之前交|要交|待办",
        reminders: "提醒我|别忘了|别让我忘|记得要",
        task_lists: "待办|要做的事",
        shopping: "购物|要买的",
        packing: "行李|要带的",
        list: "清单|单子",
        done: "完了|办好|搞定|好了|交了|付了|买了|订了|发了|寄了|取了|完成|办完",
        arranged: "订了",
        cancelled: "取消|不用去|不去了|不开了|不办了|作罢",
        moved: "改到|改成|改在|挪到|推到|推迟|延到|提前到|换到",
        not_yet: "没|如果|等",
        past: "上周|上个|昨",
        past_endings: "了",
        every: "每|每个",
        birthdays: "生日|纪念日",
        and: "和",
        after_hour: "点|點",
        before_noon: "上午|早上",
        after_noon: "下午|晚上|今晚",
        ..Plans::EMPTY
    },
    reports: Reports {
        worked: "管用|解决了|修好了|弄好了|成功了|有效果|可以用了|正常了|搞定了",
        worked_alone: "好了|行了|成了",
        failed: "不管用|没用|还是不行|没解决|还是一样|还是报错|没效果",
        again: "又|上次",
    },
    introductions: Introductions { called: "代号|叫做|名叫", projects: "项目", ..Introductions::EMPTY },
    requests: Requests {
        agenda: "安排|日程|行程|什么计划",
        tasks: "没办|没做|待办|要做的|要办的|还要做|没完成|没处理",
        recap: "聊了|聊过|讨论了|说了些|做了|干了|干嘛|干啥|忙了|发生了|总结|回顾",
        resume: "说到哪|聊到哪|做到哪",
        about: "了解多少|知道些什么|是谁",
        members: "哪些|哪几|所有|列出|列一下",
        still: "还有|还没|剩",
        asker: "咱们",
        questions: "什么|啥|哪|吗|干嘛|有没有",
        wording: "我们 咱们 什么 哪些 事情 东西 还有 一下 剩下 接下来 啥 事 些 去",
        ..Requests::EMPTY
    },
    facts: facts::FACTS,
    #[cfg(test)]
    examples: &[
        Plan("3月12号下午三点半看牙", "2026-03-12 15:30"),
        Plan("每周五晚上七点上课", "2026-03-13 19:00 weekly"),
        Request("我明天有什么安排？", "agenda 2026-03-11"),
        Request("昨天我们聊了什么", "recap 2026-03-09"),
        Report("还是不行", false),
        Finds("猫", "我有两只猫咪"),
        Finds("杭州", "我下周去杭州修理"),
        Personal("我有两只猫"),
        Idle("好的，谢谢"),
        Misses("火山是怎么形成的", "这个怎么吃"),
        StopWords("这个是什么"),
        Negated("我不再抽烟了"),
        Asker("我的车牌号是多少"),
        DaysAhead("两天后", "2026-03-12"),
        Days("最近三天", "2026-03-07..2026-03-10"),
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
