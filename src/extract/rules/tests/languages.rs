use super::*;

#[test]
fn chinese_shares_its_subjects_with_english() {
    check(
        brief,
        &[
            ("我叫小明，住在上海，以后请一直用中文回答我的问题。", "name=小明; home=上海; reply language=chinese"),
            ("我对花生过敏，有什么推荐的菜吗？", "花生 allergy=allergic"),
            ("我在星河科技工作，是一名工程师", "employer=星河科技; job title=工程师"),
            ("我已经不在星河科技工作了", "employer=!星河科技"),
            ("我以前住在北京", "home=!北京"),
            ("我姐姐在星河科技上班", "sister employer=星河科技"),
            ("我今年二十八岁", "age=28"),
            ("我喜欢喝咖啡", "咖啡=likes"),
            ("我不喜欢咖啡了", "咖啡=dislikes"),
            ("我最喜欢的颜色是蓝色", "favourite colour=蓝色"),
            ("我们决定把项目迁移到Postgres", "project database decision=postgres"),
            ("记住，门禁卡放在抽屉里", "门禁卡放在抽屉里"),
        ],
    );
}

#[test]
fn a_chinese_statement_stands_alone() {
    check(
        |claim| claim.statement.clone(),
        &[("对了，我叫小明，住在上海。", "我叫小明; 我住在上海"), ("我上个月从北京搬到了杭州", "我上个月搬到了杭州")],
    );
}

#[test]
fn the_commonest_statements_are_read_in_five_more_languages() {
    check(
        brief,
        &[
            ("私の名前は田中です。東京に住んでいます。猫が好きです。", "name=田中; home=東京; 猫=likes"),
            (
                "제 이름은 민수입니다. 저는 서울에 살아요. 땅콩 알레르기가 있어요",
                "name=민수; home=서울; 땅콩 allergy=allergic",
            ),
            ("Me llamo Ana y vivo en Madrid. No me gusta el café", "name=ana; home=madrid; café=dislikes"),
            ("Je m’appelle Luc et je suis allergique aux noix", "name=luc; noix allergy=allergic"),
            ("Ich heiße Jan und arbeite bei Alder", "name=jan; employer=alder"),
        ],
    );
}

#[test]
fn questions_conditions_and_other_people_give_nothing_in_any_language() {
    let texts = [
        "如果我住在北京，会怎么样？",
        "我住在哪里",
        "请翻译：我叫小红。我住在北京。",
        "他说，我住在北京",
        "我喜欢这个方案",
        "我叫你别这样",
        "我在家工作",
        "姉は大阪に住んでいます",
        "猫が好きですか？",
        "언니는 부산에 살아요",
        "¿Vivo en Madrid?",
        "Si je travaille chez Alder, j'habite à Lyon",
        "Ich mag das nicht",
    ];
    check(brief, &texts.map(|text| (text, "")));
}
