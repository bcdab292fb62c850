//! Sync over days of faults.

use crate::{
    relay::{Dice, Relay, URL},
    world::World,
};
use keepsake::ports::Millis;
use serde_json::{Value, json};
use std::{cell::RefCell, rc::Rc};

const MINUTE: Millis = 60_000;
const DAY: Millis = 24 * 60 * MINUTE;

fn start(relay: Relay, sync: Value) -> (World, Rc<RefCell<Relay>>) {
    let relay = Rc::new(RefCell::new(relay));
    (World::with_relay(json!({ "apiKey": "no-real-key", "apiUrl": URL, "sync": sync }), relay.clone()), relay)
}

fn sorted<'a>(texts: impl Iterator<Item = &'a Value>) -> Vec<String> {
    let mut texts: Vec<String> = texts.map(|text| text.as_str().unwrap().to_owned()).collect();
    texts.sort();
    texts
}

fn assert_rate(requests: &[Millis], most: usize, span: Millis) {
    assert!(requests.windows(most + 1).all(|run| run[most] - run[0] >= span), "over {most} requests in {span} ms");
}

/// Makes `writes` changes through faults and restarts, lets sync finish, and compares both sides with what was asked for.
fn simulate(seed: u64, writes: usize, lateness: Millis) -> Rc<RefCell<Relay>> {
    let mut relay = Relay::default();
    (relay.dice, relay.faulty, relay.lateness) = (Dice(!seed), 15, lateness);
    let (mut world, relay) = start(relay, json!({ "requestsPerDay": 10_000 }));
    let (mut dice, mut ours, mut theirs) = (Dice(seed), Vec::<(Value, Value)>::new(), Vec::new());
    for n in 0..writes {
        let (content, place) = (Value::from(format!("Crate {n} is stowed")), dice.below(ours.len().max(1)));
        // Recent memories are the ones whose writes are still under way.
        let place = if dice.below(2) == 0 { place } else { ours.len().saturating_sub(1 + place % 3) };
        match if ours.is_empty() { 0 } else { dice.below(10) } {
            0..5 => ours.push((world.tool("memory_store", json!({ "content": content }))["id"].clone(), content)),
            5..8 => {
                world.tool("memory_update", json!({ "id": ours[place].0, "content": content }));
                ours[place].1 = content;
            }
            _ => drop(world.tool("memory_forget", json!({ "memoryId": ours.remove(place).0 }))),
        }
        match dice.below(100) {
            0..2 => relay.borrow_mut().down_until = world.now() + dice.below(20) as Millis * MINUTE,
            2..7 => world = world.restart(dice.below(2) as Millis),
            7..11 => theirs.push(relay.borrow_mut().add(json!({ "content": format!("Pallet {n} came") }), world.now())),
            11..13 if !theirs.is_empty() => {
                let gone = theirs.swap_remove(0);
                relay.borrow_mut().rows.retain(|row| *row != gone);
            }
            _ => {}
        }
        world.pass_seconds([0, 1, 5, 60][dice.below(4)]);
    }
    world.pass_seconds(3600);
    relay.borrow_mut().faulty = 0;
    world.pass_seconds(2 * 3600);

    let wanted = sorted(ours.iter().map(|(_, text)| text).chain(theirs.iter().map(|row| &row["content"])));
    let here = world.call(json!("facts"), Value::Null);
    assert_eq!(sorted(here.as_array().unwrap().iter().map(|fact| &fact["text"])), wanted, "here, seed {seed}");
    assert_eq!(sorted(relay.borrow().rows.iter().map(|row| &row["content"])), wanted, "there, seed {seed}");
    assert_rate(&relay.borrow().requests, 20, MINUTE);
    relay
}

#[test]
fn a_thousand_writes_through_faults_leave_both_sides_equal_and_none_is_ever_doubled() {
    let seed = std::env::var("SEED").map_or(1, |seed| seed.parse().unwrap());
    let relay = simulate(seed, 1_000, 12_000);
    assert_eq!(relay.borrow().doubled, 0);
    assert_eq!(relay.borrow().faults.values().filter(|count| **count >= 10).count(), 9, "each fault came often");
}

#[test]
fn a_write_that_the_service_stores_minutes_late_is_doubled_only_for_a_while() {
    assert!(simulate(2, 300, 3 * MINUTE).borrow().doubled > 0);
}

#[test]
fn the_days_limit_holds_across_restarts() {
    let (mut world, relay) = start(Relay::default(), json!({ "requestsPerDay": 40 }));
    for n in 0..60 {
        world.tool("memory_store", json!({ "content": format!("Crate {n} is stowed") }));
    }
    for _ in 0..8 {
        world.pass_seconds(600);
        world = world.restart(6 * 60);
    }
    assert_rate(&relay.borrow().requests, 40, DAY);
    assert_eq!(relay.borrow().rows.len(), 60);
}

#[test]
fn retries_start_within_two_seconds_and_grow_to_five_minutes() {
    let mut relay = Relay::default();
    relay.down_until = Millis::MAX;
    let (mut world, relay) = start(relay, json!({}));
    world.pass_seconds(3600);
    let gaps: Vec<Millis> = relay.borrow().requests.windows(2).map(|pair| pair[1] - pair[0]).collect();
    assert!((1_000..=2_000).contains(&gaps[0]) && gaps[..7].is_sorted(), "{gaps:?}");
    assert!(gaps[8..].iter().all(|gap| (150_000..=300_000).contains(gap)), "{gaps:?}");
    assert!(gaps[8..].iter().any(|gap| *gap != gaps[8]), "no jitter: {gaps:?}");
}
