//! Japanese. The characters that it shares with Chinese, such as those of dates, are listed there.

#[cfg(test)]
use crate::tables::Example::*;
use crate::{
    drafting::topic::{Keys, Topic},
    matching::affixes::around,
    tables::{
        AffixRules, Dates, Facts, Form, Identity, Language, Messages, Plans, Prompts, Reports, Requests, Search,
        Statements, Unit,
    },
};
use whichlang::Lang;

pub static LANGUAGE: Language = Language {
    identity: Identity {
        code: "ja",
        detected_as: Some(Lang::Jpn),
        letters: Some('ぁ'..='ヿ'),
        dense_little_words: "について 教えてください 教えて ください でしたっけ だったっけ だっけ っけ でしょうか \
            ですか ますか でした ました です ます どうやって どうすれば どうしたら どのくらい どれくらい どんな \
            どこ どれ どっち いくら いくつ いつも いつ なぜ なんで なんて なに だれ 誰 わたし うちの 自分 この その \
            あの これ それ あれ こと ある あった いる してる した して する ちょっと かな って",
        without_grammar: Some(without_grammar),
        ..Identity::EMPTY
    },
    search: Search { grammar_characters: "私僕何", ..Search::EMPTY },
    messages: Messages {
        first_person: "私 僕 俺 わたし あたし うちの 自分 っけ",
        second_person: "あなた",
        third_person: "彼 彼女",
        forget_orders: "忘れて|削除して|消して",
        forget_reports: "忘れました|忘れます|記憶から",
        times: "先週 来週 今週 先月 来月 明日 曜",
        ..Messages::EMPTY
    },
    prompts: Prompts {
        dense_filler: "ありがとうございました ありがとうございます よろしくお願いします おはようございます \
            おやすみなさい お疲れさまです わかりました お疲れ様です ありがとう こんにちは こんばんは お疲れさま \
            おはよう おやすみ よろしく わかった なるほど お疲れ様 どうも はい うん 了解",
        past: "昔 以前 前は 前の",
        present: "今の 今は 現在",
        earlier_value: "昔 以前 前は 前の",
        advice: "おすすめ オススメ 提案 アドバイス",
        recalling: "話した 言った 覚えて この前 っけ",
        asks_time: "いつ|何日|何時",
        asks_number: "いくら|いくつ|何歳|何人|何回",
        asks_name: "誰 どこ 名前",
        asks_assistant: "教えてくれた|言ってた|勧めてくれた|考えてくれた",
        asks_solution: "どうやって直|どうやって解決|どうしたっけ|どうやったっけ|どうしたんだっけ|どうやったんだっけ|\
            効いた",
        asks_to_continue: "続けて",
        follow_up_openings: "じゃあ",
        ..Prompts::EMPTY
    },
    statements: Statements {
        negations: "ない ません なかった",
        corrections: "訂正 変更 やっぱり じゃなくて",
        technical: "サーバー データベース",
        ..Statements::EMPTY
    },
    dates: Dates {
        patterns: &[
            (Form::DayOfMonth, "(?<step>先|今|来)月の?(?<day>[0-9]{1,2})日"),
            (Form::DayOfMonth, r"(?<day>[0-9]{1,2})日(?<next>[0-9のにはがま(（ ]|から|午[前後]|[月火水木金土日]曜|$)"),
            (Form::DayOfMonth, r"\b(?<day>[0-9]{1,2})(?<next>[(（][月火水木金土日][)）])"),
            (Form::Portion, "(?<step>先|今|来)(?<unit>月)(?<portion>末)"),
            (Form::Weekday, "(?<step>この前|この間|こないだ|今度|次)の(?<weekday>[月火水木金土日])曜日?"),
            (Form::Weekday, "(?<step>再来|先々|先|今|来)週[のは]?(?<day_of_week>[月火水木金土日])曜日?"),
            (Form::Weekday, "(?<weekday>[月火水木金土日])曜日?"),
            (Form::Recent, "(?:ここ|過去){#}{UNIT}"),
            (Form::Period, "(?<step>再来|先々)(?<unit>週|月)"),
        ],
        weekdays: &[("月", 0), ("火", 1), ("水", 2), ("木", 3), ("金", 4), ("土", 5)],
        parts: &[
            ("UNIT_MARK", "週間|か月|ヶ月"),
            ("HAN_STEP", "先|来"),
            ("HAN_PERIOD", "週末|週"),
            ("AHEAD_MARK", "後"),
        ],
        units: &[("週|週間", Unit::Week), ("週末", Unit::Weekend), ("か月|ヶ月", Unit::Month)],
        steps: &[("先|この前|この間|こないだ", -1), ("来|今度|次", 1), ("先々", -2), ("再来", 2)],
        near_days: &[
            ("一昨日", -2),
            ("昨日", -1),
            ("今日|今朝", 0),
            ("明日", 1),
            ("明後日", 2),
            ("おととい", -2),
            ("きのう|昨夜|昨晩|ゆうべ", -1),
            ("今夜|今晩", 0),
            ("あした", 1),
            ("あさって", 2),
        ],
        own_patterns: &[(
            Form::MonthDay,
            r"\b(?<month>[0-9]{1,2})/(?<day>[0-9]{1,2})(?<next>[(（ 、にはま]|から|の[0-9午朝夜]|$)",
        )],
        ..Dates::EMPTY
    },
    plans: Plans {
        obligations: "なきゃ|なければ|ないと|までに|締め切り|締切|期限|なくちゃ|なくては|必要があ|しとかな|やらんと|\
            残ってる|残っている",
        reminders: "リマインド|忘れないように|忘れずに|思い出させて",
        task_lists: "やること|タスク|todo",
        shopping: "買い物",
        packing: "持ち物",
        list: "リスト",
        done: "終わった|終わりました|済んだ|済ませた|済み|完了|払った|買った|送った|出した|提出した|予約した|といた|\
            ておいた|ときました|片付けた|片付いた|終わらせた|済みました|買いました|払いました|送りました|出しました|\
            提出しました|返した",
        arranged: "予約した",
        cancelled: "キャンセル|中止|なくなった|なしにな|無しにな|なくなりました|無くなった|やめた|やめました|\
            取りやめ|取り消",
        moved: "変更|延期|ずれ|変わった|変わって|ずらし|リスケ|前倒し|になった|になりました|移った|延びた|に変え",
        not_yet: "まだ|わったら|んだら|払ったら|買ったら|送ったら|出したら|直ったら|いったら|なったら|決したら|\
            約したら",
        past: "だった|でした|先週",
        every: "毎週",
        birthdays: "誕生日|記念日",
        after_hour: "時",
        before_noon: "午前|朝",
        after_noon: "午後|夜|夕方|今晩",
        half_after: "半",
        ..Plans::EMPTY
    },
    reports: Reports {
        worked: "直った|直りました|うまくいった|解決した|解決しました|効いた|動いた|うまくいきました|上手くいった|\
            治った|効きました|動きました|動くようにな|できるようにな",
        failed: "直らない|ダメだった|だめだった|うまくいかな|変わらない|同じエラー|うまくいきません|直りません|\
            ダメでした|だめでした|変わりません|効かな|動かない|変わらん|効果なかった|効果がなかった",
        again: "また|前回",
        worked_alone: "できた|できました|いけた",
    },
    requests: Requests {
        agenda: "予定|スケジュール|空いて|用事",
        tasks: "やること|やるべき|残ってる|残っている|タスク|やらなきゃ|やり残|終わってない|やってない|未完了|\
            やらないと|やり忘れ|片付いてない",
        recap: "手伝って|相談した|話した|話しました|何をした|何した|何してた|やったっけ|何があった|振り返|なにして|\
            なにした|何やって|何をして|何やった|何話|まとめて|要約|会話|おさらい",
        resume: "どこまで話|どこまでやっ",
        profile: "私は誰|僕は誰|俺は誰|私について知って|私のこと知って",
        about: "について知って|について教えて|って誰",
        members: "全部|ぜんぶ|一覧|すべて|どんな",
        still: "まだ|残",
        asker: "っけ",
        how_to: "どうすれば|どうしたら|やり方",
        questions: "何|ある|っけ|教えて|おしえて|ですか|なに|見せて|確認|お願い|まとめて|ますか",
        wording: "おしえて 教えて 見せて お願い リスト 確認 一覧 内容 なに 全部 何 俺 僕",
        spans: &[("週末|土日", Unit::Weekend, 0)],
        agenda_alone: "入ってる",
        ..Requests::EMPTY
    },
    facts: Facts {
        keys: Keys {
            name: "名前",
            home: "住 家 どこ",
            work: "仕事 会社 勤務",
            age: "年齢 歳",
            taste: "好き",
            food: "食べ アレルギー 料理",
            reply_language: "言語",
            ..Keys::EMPTY
        },
        dense_pleasantries: "ありがとう ございます ございました はい 了解 です こんにちは",
        dense_rework: "翻訳|英訳|添削|ロールプレイ",
        places: "日本:東京,横浜,福岡,札幌",
        language_names: &[
            ("中国語", "chinese"),
            ("英語", "english"),
            ("日本語", "japanese"),
            ("韓国語", "korean"),
            ("フランス語", "french"),
            ("ドイツ語", "german"),
            ("スペイン語", "spanish"),
        ],
        ..Facts::EMPTY
    },
    affix_rules: AffixRules {
        letters: Some('ぁ'..='ゖ'),
        openings: "ちなみに|実は|今は|現在は|現在|最近|\
                先月|去年|私は|私の|わたしは|僕は|僕の|俺は|俺の",
        doubts: "？|?|ですか|ますか|もし|たら|なら|と言|そうです|らしい|「",
        pointers: "は|が|それ|これ|あれ|その|この|あなた|君|も",
        patterns: &[
            around("名前は", "と申します|といいます|です|だ", Topic::Name),
            around("", "と申します", Topic::Name),
            around("", "と呼んでください|と呼んで", Topic::Nickname),
            around(
                "",
                "に住んでいます|に住んでいる|に住んでます|に住んでる|\
                に住んでいて|在住です|に引っ越しました|に引っ越した",
                Topic::Home,
            ),
            around(
                "",
                "で働いています|で働いている|で働いてます|で働いていて|\
                に勤めています|に勤務しています|に転職しました",
                Topic::Employer,
            ),
            around("仕事は|職業は", "です", Topic::Title),
            around("", "として働いています", Topic::Title),
            around(
                "",
                "が嫌いです|が嫌い|が苦手です|が苦手|が好きではありません|\
                が好きじゃない|は好きではありません|は苦手です",
                Topic::Dislikes,
            ),
            around("", "が大好きです|が大好き|が好きです|が好きだ|が好きで|が好き", Topic::Likes),
            around(
                "",
                "のアレルギーがあります|にアレルギーがあります|アレルギーがあります|\
                アレルギーがある|アレルギーです|アレルギー持ちです",
                Topic::Allergy,
            ),
        ],
        endings: &[
            around(
                "もう|",
                "には住んでいません|に住んでいません|には住んでいない|に住んでいない|に住んでない",
                Topic::Home,
            ),
            around(
                "もう|",
                "では働いていません|で働いていません|では働いていない|で働いていない|で働いてない|を退職しました|を退職した",
                Topic::Employer,
            ),
        ],
        always: "いつも|常に|これから|今後",
        answer: "答えて|返事して|返信して|回答して|話して",
        final_particles: "よね",
        vague_places: "家 自宅 会社",
        ..AffixRules::EMPTY
    },
    #[cfg(test)]
    examples: &[
        Days("先週の水曜日", "2026-03-04"),
        Plan("3月12日の午後3時に歯医者", "2026-03-12 15:00"),
        Request("明日の予定は？", "agenda 2026-03-11"),
        Report("直った！", true),
        Finds("ありがとう", "どうもありがとうございます"),
        Finds("ネコ", "ねこが好き"),
        Personal("私は猫が好き"),
        Idle("はい"),
        Days("先月の話", "2026-02-01..2026-02-28"),
        Days("一昨日", "2026-03-08"),
        Days("2023年4月31日に", ""),
        Claims("私の名前は田中です。東京に住んでいます。猫が好きです。", "name=田中; home=東京; 猫=likes"),
        Claims("姉は大阪に住んでいます", ""),
        Claims("猫が好きですか？", ""),
        Finds("猫の名前は何ですか", "猫を飼っています"),
        Finds("どこに住んでる？", "京都に住んでいます"),
        Misses("火山はどうやってできるんですか", "これはどうやって使うんですか"),
        StopWords("それはどこですか"),
        Negated("もう吸っていません"),
        Asker("うちの猫は何歳？"),
        Idle("ありがとうございます"),
        Days("3日前", "2026-03-07"),
        DaysAhead("26日の10時", "2026-03-26"),
        DaysAhead("3日間の旅", ""),
        DaysAhead("2日後", "2026-03-12"),
        DaysAhead("再来週", "2026-03-23..2026-03-29"),
        Claims("もうアルダーで働いていません。", "employer=!アルダー"),
        Plan("4/8(水)14時半に内見、15日に契約", "2026-04-08 14:30; 2026-04-15"),
        Plan("今夜9時に電話", "2026-03-10 21:00"),
        Days("砂糖は1/2カップ", ""),
        Request("こないだの木曜なにしたっけ", "recap 2026-03-05"),
        Request("来週の予定見せて", "agenda 2026-03-16..2026-03-22"),
        Request("私は誰？", "profile"),
    ],
    ..Language::EMPTY
};

/// Hiragana behind another letter is a particle, after which a new word starts, or else an inflection. Only the
/// first kana of that belongs to the word. A kana that is left alone says nothing.
fn without_grammar(text: &str) -> String {
    const PARTICLES: &str = "はがのをにでともへやか";
    let is_hiragana = |c: &char| ('ぁ'..='ゖ').contains(c);
    let (chars, mut kept) = (Vec::from_iter(text.chars()), String::new());
    for run in chars.chunk_by(|a, b| is_hiragana(a) == is_hiragana(b)) {
        let follows_word = kept.ends_with(char::is_alphanumeric);
        match run {
            [first, ..] if !is_hiragana(first) => kept.extend(run),
            [first, rest @ ..] if PARTICLES.contains(*first) && follows_word => {
                kept.push(' ');
                kept.extend(rest.iter().filter(|_| rest.len() > 1));
            }
            [only] if follows_word => kept.push(*only),
            [first, ..] if follows_word => kept.extend([*first, ' ']),
            _ => kept.extend(run.iter().filter(|_| run.len() > 1)),
        }
    }
    kept
}
