//! Reconciling, ranking and forgetting through the whole core, as tables.

use crate::world::World;
use serde_json::{Value, json};

/// A world in which each of `said` was the user's message in a chat of its own, a day after the last.
fn told(said: &[&str]) -> World {
    let mut world = World::new(json!({}));
    for (n, text) in said.iter().enumerate() {
        world.set_clock(24 * 60);
        let messages = json!([{ "id": "1", "role": "user", "text": text }]);
        world.call(json!("observe"), json!({ "session": n.to_string(), "messages": messages }));
        world.pass(2);
    }
    world
}

fn texts(list: &Value) -> Vec<&str> {
    list.as_array().unwrap().iter().map(|entry| entry["text"].as_str().unwrap()).collect()
}

#[test]
fn what_was_said_leaves_these_facts() {
    for (said, current) in [
        (&["thanks!", "what if I lived in Oslo?"][..], &[][..]),
        (&["I live in Porto", "I live in Ghent"], &["I live in Ghent"]),
        (&["I live in Porto", "i live in Porto!"], &["i live in Porto"]),
        (&["I live in Lisbon", "I live in Portugal"], &["I live in Lisbon", "I live in Portugal"]),
        (&["I work at Alder", "I'm at Cobalt now"], &["I'm at Cobalt now"]),
        (&["I work at Alder", "My sister works at Dunmore"], &["I work at Alder", "My sister works at Dunmore"]),
        (&["I love cilantro", "I hate cilantro"], &["I hate cilantro"]),
    ] {
        assert_eq!(texts(&told(said).call(json!("facts"), json!({}))), current, "{said:?}");
    }
}

const HISTORY: [&str; 7] = [
    "The boiler was serviced by Quill Heating",
    "The tyres on the bike are 700x32",
    "Renamed parseInvoiceRows in the billing module",
    "我们周末去了杭州看西湖",
    "Lunch at the Café Größe was dreadful",
    "I work at Alder",
    "I'm at Cobalt now",
];

#[test]
fn a_query_ranks_this_first() {
    let mut world = told(&HISTORY);
    for (query, best) in [
        ("who services the boiler?", HISTORY[0]),
        ("bike tyre", HISTORY[1]),
        ("parse_invoice_rows", HISTORY[2]),
        ("杭州", HISTORY[3]),
        ("cafe", HISTORY[4]),
        ("where do I work?", HISTORY[6]),
        ("where did I work before?", HISTORY[5]),
    ] {
        assert_eq!(texts(&world.call(json!("search"), json!({ "query": query })))[0], best, "{query}");
    }
}

#[test]
fn a_prompt_gets_just_these_entries() {
    let mut world = told(&HISTORY);
    for (prompt, entries) in [
        ("thanks a lot", &[][..]),
        ("what is 17 times 3?", &[]),
        ("how tall is a giraffe?", &[]),
        ("which tyres does my bike have?", &[HISTORY[1]]),
        ("where do I work?", &[HISTORY[6]]),
    ] {
        assert_eq!(texts(&world.call(json!("recall"), json!({ "query": prompt }))["hits"]), entries, "{prompt}");
    }
}

#[test]
fn forgetting_a_value_leaves_these_facts() {
    for (forgotten, left) in
        [("I live in Porto", &["I live in Ghent", "I work at Alder"][..]), ("I live in Ghent", &["I work at Alder"])]
    {
        let mut world = told(&["I live in Porto", "I live in Ghent", "I work at Alder"]);
        let facts = world.call(json!("facts"), json!({ "history": true }));
        let fact = facts.as_array().unwrap().iter().find(|fact| fact["text"] == forgotten).unwrap();
        world.tool("memory_forget", json!({ "memoryId": fact["id"] }));
        assert_eq!(texts(&world.call(json!("facts"), json!({ "history": true }))), left, "{forgotten}");
    }
}
