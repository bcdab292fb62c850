use super::{cases, expand, ordinary, secrets};
use crate::Screen;
use proptest::{
    prelude::*,
    sample::{Index, select},
    test_runner::{Config, RngSeed},
};
use std::sync::LazyLock;

static SCREENS: LazyLock<Vec<Screen>> = LazyLock::new(|| {
    let patterns = ["redacted", "key", "x*", r"\b\w", "^.", r"\S+$", r"[\[\]:]", r"password\s*[:=]\s*[^\s]+"];
    patterns.iter().map(|pattern| Screen::of(&[pattern])).collect()
});

/// Pieces of the tables' cases, cut anywhere and joined by odd characters.
fn spliced() -> impl Strategy<Value = String> {
    let lines: Vec<Vec<char>> = cases(secrets::TABLE)
        .chain(cases(ordinary::TABLE))
        .chain(["BEGIN", "END"].map(|side| format!("‹a20›\n-----{side} PRIVATE KEY-----\n‹a20›")))
        .map(|case| expand(&case, 1).replace(['⟦', '⟧'], "").chars().collect())
        .collect();
    let piece = (select(lines), any::<[Index; 2]>(), any::<bool>(), "[ \n\\\\\"'=:\0é密😀]{0,2}");
    let piece = piece.prop_map(|(line, [from, to], from_start, glue)| {
        let rest = &line[if from_start { 0 } else { from.index(line.len()) }..];
        rest[..=to.index(rest.len())].iter().collect::<String>() + &glue
    });
    prop::collection::vec(piece, 1..8).prop_map(|pieces| pieces.concat())
}

proptest! {
    #![proptest_config(Config { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn built_in_rules_settle_without_masking_everything(text in prop_oneof![4 => spliced(), 1 => any::<String>()]) {
        let once = Screen::default().text(&text);
        prop_assert_eq!(&Screen::default().text(&once), &once);
        prop_assert!(once != "[REDACTED]" || text == once);
    }

    #[test]
    fn any_blocklist_settles(text in spliced(), screen in 0..SCREENS.len()) {
        let once = SCREENS[screen].text(&text);
        prop_assert_eq!(&SCREENS[screen].text(&once), &once);
    }

    #[test]
    fn json_settles(key in prop_oneof![spliced(), "password|token|pin"], text in spliced()) {
        let mut once = serde_json::json!({ key: text });
        Screen::default().json(&mut once);
        let mut twice = once.clone();
        Screen::default().json(&mut twice);
        prop_assert_eq!(once, twice);
    }
}
