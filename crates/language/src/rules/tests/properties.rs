use super::*;
use crate::claim::{STATEMENT_CHARS, SUBJECT_CHARS};
use proptest::{
    prelude::*,
    sample::select,
    test_runner::{Config, RngSeed},
};

const OPENINGS: &str = "I |I'm |im |we |My sister |My |my name is |User |She's |The box |remember that |always |As a |Let's |\
    我|我的|以后|私は|저는 |Ich mag |vivo en |";
const PARTS: &str = "I |my |the |a |is |not |and |to |from |for |at |in |over |as |of |live in |work at |moved |left |prefer |\
    like |have |be |allergic to |decided to |chose |use |called |call me |favourite |car |port |8443 |Berlin |Ines |tabs |\
    dog |nurse |now |yesterday |used to |think |it |’s |'|\"|, |; |: | - |. |? |\n|(|```|[REDACTED:key] |[REDACTED|İß |é|👍|\0\0|\u{202e}|\
    住在|从|搬到|叫|是|喜欢|，|。|了|北京|が好き|에 살아요";

fn message() -> impl Strategy<Value = String> {
    let any_of = |list: &'static str| select(list.split('|').collect::<Vec<_>>());
    let clause =
        (any_of(OPENINGS), prop::collection::vec(any_of(PARTS), 0..7), prop_oneof![9 => Just(1), 1 => 1..30usize]);
    let clause = clause.prop_map(|(opening, parts, times)| format!("{opening}{}", parts.concat().repeat(times)));
    prop_oneof![9 => prop::collection::vec(clause, 1..3).prop_map(|clauses| clauses.join(", ")), 1 => "\\PC{0,60}"]
}

#[test]
fn control_characters_are_no_subject() {
    for hidden in ["\0", "\u{1b}", "\u{202e}"] {
        let text = format!("\u{fffd}!\u{fffd}\u{fffd}，{}是\u{fffd}", hidden.repeat(37));
        let found: Vec<_> = claims(&text).into_iter().chain(read_note(&text, TODAY)).collect();
        assert!(found.iter().all(|claim| !claim.subject.trim().is_empty()), "{found:?}");
    }
}

proptest! {
    #![proptest_config(Config { rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..Config::default() })]

    #[test]
    fn claims_keep_their_limits_and_point_into_the_message(text in message()) {
        worth_reading(&text);
        for claim in claims(&text).into_iter().chain(read_note(&text, TODAY)) {
            prop_assert!(text.get(claim.evidence.clone()).is_some_and(|said| !said.is_empty()), "{claim:?}");
            prop_assert!((1..=SUBJECT_CHARS).contains(&claim.subject.chars().count()), "{claim:?}");
            prop_assert!((1..=STATEMENT_CHARS).contains(&claim.statement.chars().count()), "{claim:?}");
            prop_assert!(claim.value.as_ref().is_none_or(|value| !value.is_empty()), "{claim:?}");
        }
    }
}
