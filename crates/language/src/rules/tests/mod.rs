mod changes;
mod english;
mod lasting;
mod properties;
mod silence;
mod voices;

use super::{extract, read_note, worth_reading};
use crate::claim::{Claim, Stance};
use jiff::civil::{Date, date};

const TODAY: Date = date(2025, 3, 10);

fn claims(text: &str) -> Vec<Claim> {
    extract(text, TODAY).claims
}

/// `subject=value`, with `!` before a value that ends and `?` before one that doubts.
pub fn brief(claim: &Claim) -> String {
    let sign = match claim.stance {
        Stance::Sets => "",
        Stance::Ends => "!",
        Stance::Doubts => "?",
    };
    claim.value.as_ref().map_or(claim.subject.clone(), |value| format!("{}={sign}{value}", claim.subject))
}

/// Reports every row whose claims, as `show` gives them, are not those expected.
#[track_caller]
fn check(show: impl Fn(&Claim) -> String, rows: &[(&str, &str)]) {
    let found = |text| claims(text).iter().map(&show).collect::<Vec<_>>().join("; ");
    let rows = rows.iter().map(|(text, expected)| (text, expected, found(text)));
    let wrong: Vec<_> = rows.filter(|(_, expected, found)| *expected != found).collect();
    assert!(wrong.is_empty(), "{wrong:#?}");
}

#[test]
fn the_gate_stops_filler_in_any_script() {
    for text in ["", "ok", "thanks!", "Thank you very much", "run it again", "好的，谢谢", "ありがとうございます", "👍"]
    {
        assert!(!worth_reading(text), "{text}");
    }
    for text in ["My name is Bob.", "im vegan", "call me Bo", "我叫小明", "我吃素", "猫が好き"] {
        assert!(worth_reading(text), "{text}");
    }
}

#[test]
fn a_note_has_the_subject_and_value_of_the_same_thing_said() {
    for (note, said) in [
        ("User lives in Berlin", "I live in Berlin"),
        ("The user is allergic to nuts", "I'm allergic to nuts"),
        ("User's favorite color is blue", "My favourite colour is blue"),
        ("The user's sister works at Dunmore", "My sister works at Dunmore"),
        ("- Prefers dark mode", "I prefer dark mode"),
        ("User doesn't like tea", "I hate tea"),
        ("Tomas is vegetarian", "Tomas is vegetarian"),
        ("用户住在上海", "我住在上海"),
    ] {
        assert_eq!(read_note(note, TODAY).as_ref().map(brief), Some(brief(&claims(said)[0])), "{note}");
    }
}

#[test]
fn commands_headings_and_fragments_are_not_notes() {
    for text in
        ["make -j8", "git commit -m fixed things", "## Notes", "Meeting notes", "Things to do:", "and then", "会议记录"]
    {
        assert_eq!(read_note(text, TODAY), None, "{text}");
    }
}

#[test]
fn a_note_of_several_facts_is_not_displaced_by_one() {
    let note = read_note("User lives in Berlin and works at Alder", TODAY).unwrap();
    assert_eq!((note.value, note.statement.as_str()), (None, "User lives in Berlin and works at Alder"));
}

#[test]
fn a_city_lies_in_its_country() {
    assert!(super::lies_in("berlin", "germany") && !super::lies_in("berlin", "france"));
}

#[test]
fn a_chinese_statement_stands_alone() {
    check(
        |claim| claim.statement.clone(),
        &[("对了，我叫小明，住在上海。", "我叫小明; 我住在上海"), ("我上个月从北京搬到了杭州", "我上个月搬到了杭州")],
    );
}
