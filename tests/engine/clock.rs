use crate::world::World;
use serde_json::{Value, json};

const YEAR: i64 = 366 * 24 * 60;

fn say(world: &mut World, text: &str) {
    world.pass(1);
    let messages = json!([{ "id": text, "role": "user", "text": text }]);
    world.call(json!("observe"), json!({ "session": "chat", "messages": messages }));
    world.pass(1);
}

fn facts(world: &mut World) -> Vec<String> {
    let listed = world.call(json!("facts"), json!({ "history": true }));
    let line = |fact: &Value| format!("{} {}", fact["text"].as_str().unwrap(), fact["status"].as_str().unwrap());
    listed.as_array().unwrap().iter().map(line).collect()
}

fn with_history() -> World {
    let mut world = World::new(json!({ "retention": { "messageDays": 30 } }));
    say(&mut world, "I live in Porto");
    say(&mut world, "I live in Ghent");
    world
}

#[test]
fn a_clock_set_a_year_ahead_and_back_erases_nothing_and_leaves_no_fact_in_the_future() {
    for restarts in [false, true] {
        let mut world = with_history();
        let set = |mut world: World, minutes| {
            world.set_clock(minutes);
            if restarts { world.restart(0) } else { world }
        };
        world = set(world, YEAR);
        say(&mut world, "I live in Lyon");
        world.pass(60);
        world = set(world, -YEAR);
        say(&mut world, "I live in Turin");
        let expected = ["Porto superseded", "Ghent superseded", "Lyon superseded", "Turin active"];
        assert_eq!(facts(&mut world), expected.map(|end| format!("I live in {end}")));
        assert_eq!(world.call(json!("sessions"), json!({}))[0]["messageCount"], 4);
        assert!(world.warnings().last().unwrap().starts_with("the clock was set back 36"));
        world = world.restart(200);
        assert!(!world.sessions().contains(&"open".to_owned()));
    }
}

#[test]
fn a_year_that_has_really_passed_is_believed_after_a_week() {
    let mut world = with_history().restart(YEAR);
    assert_eq!(facts(&mut world).len(), 2);
    world = world.restart(8 * 24 * 60);
    world.pass(1);
    assert_eq!(facts(&mut world), ["I live in Ghent active"]);
}

#[test]
fn a_clock_that_is_wrongly_behind_changes_no_date() {
    let mut world = with_history();
    let before = world.call(json!("facts"), json!({}));
    world.set_clock(-YEAR);
    assert_eq!(world.call(json!("facts"), json!({})), before);
    assert!(world.warnings()[0].contains("days behind"));
}
