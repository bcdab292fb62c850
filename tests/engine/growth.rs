//! Work is counted in statements and rows here. `bench/growth.mjs` measures its time.

use crate::world::{TRAFFIC, World};
use serde_json::json;

fn name(n: i64) -> String {
    let letter = |place: i64| char::from(b"bdfgklmnprstvz"[(n / place % 14) as usize]);
    format!("Qu{}a{}oria", letter(1), letter(14))
}

/// Tells of the `n`th value of one subject, which was said `minute` minutes into a day.
fn tell(world: &mut World, wording: &str, n: i64, minute: i64) {
    let message = json!({ "id": n, "role": "user", "text": wording.replace("X", &name(n)), "time": 1_799_000_000_000 + 60_000 * minute });
    world.call(json!("observe"), json!({ "session": "s", "messages": [message] }));
}

#[test]
fn ten_times_the_values_of_a_subject_take_at_most_twelve_times_the_work() {
    type Step = fn(&mut World, i64);
    let cases: [(&str, Step); 5] = [
        ("in order", |world, n| tell(world, "I live in X.", n, n)),
        ("newest first", |world, n| tell(world, "I work at X.", n, -n)),
        ("in no order", |world, n| tell(world, "I live in X.", n, n * 37 % 151)),
        ("ambiguous", |world, n| tell(world, if n % 2 == 0 { "I moved to X." } else { "I live in X." }, n, n)),
        ("a long-term value", |world, n| drop(world.call(json!("setValue"), json!({ "key": "level", "value": n })))),
    ];
    for (case, step) in cases {
        let [few, many] = [15, 150].map(|count| {
            let mut world = World::new(json!({}));
            TRAFFIC.set(0);
            (0..count).for_each(|n| step(&mut world, n));
            let traffic = TRAFFIC.get();
            if case != "a long-term value" {
                let facts = world.call(json!("facts"), json!({ "history": true }));
                let past = facts.as_array().unwrap().iter().filter(|fact| fact["status"] == "superseded").count();
                assert_eq!(past as i64, count - 1, "{case}");
            }
            traffic
        });
        assert!(many <= 12 * few, "{case}: {few} and {many}");
    }
}
