use crate::world::World;
use serde_json::json;

const MAIN: &str = "agent:main:main";
const GROUP: &str = "agent:main:telegram:group:-100501";

fn turn(world: &mut World, key: &str, sender: &str) {
    let ctx = json!({ "sessionKey": key, "channel": "telegram", "senderId": sender, "trigger": "user" });
    world.hook("before_prompt_build", json!({ "prompt": "hello" }), ctx);
}

fn message(world: &mut World, key: &str, sender: &str) {
    world.hook(
        "message_received",
        json!({}),
        json!({ "sessionKey": key, "channelId": "telegram", "senderId": sender }),
    );
}

#[test]
fn an_idle_session_is_closed_after_the_timeout_and_not_before() {
    let mut world = World::new(json!({}));
    turn(&mut world, MAIN, "101");
    world.pass(119);
    assert_eq!(world.sessions(), ["open"]);
    world.pass(32);
    assert_eq!(world.sessions(), ["idle"]);
    turn(&mut world, MAIN, "101");
    assert_eq!(world.sessions(), ["idle", "open"]);
}

#[test]
fn the_timeout_and_the_interval_follow_the_config() {
    let mut world = World::new(json!({ "sessionTimeoutMinutes": 10, "sessionCleanupIntervalMinutes": 20 }));
    turn(&mut world, MAIN, "101");
    world.pass(19);
    assert_eq!(world.sessions(), ["open"]);
    world.pass(2);
    assert_eq!(world.sessions(), ["idle"]);
}

#[test]
fn a_busy_chat_keeps_only_its_own_session_open() {
    let mut world = World::new(json!({}));
    for (key, sender) in [(MAIN, "101"), (MAIN, "202"), (GROUP, "101")] {
        turn(&mut world, key, sender);
    }
    for _ in 0..5 {
        world.pass(60);
        message(&mut world, MAIN, "101");
    }
    assert_eq!(world.sessions(), ["open", "idle", "idle"]);
}

#[test]
fn tool_calls_keep_a_long_turn_open() {
    let mut world = World::new(json!({}));
    turn(&mut world, GROUP, "101");
    turn(&mut world, MAIN, "101");
    for _ in 0..5 {
        world.pass(60);
        world.hook("after_tool_call", json!({ "toolName": "exec" }), json!({ "sessionKey": MAIN }));
    }
    assert_eq!(world.sessions(), ["idle", "open"]);
}

#[test]
fn heartbeats_do_not_keep_a_session_open() {
    let mut world = World::new(json!({}));
    turn(&mut world, MAIN, "101");
    for _ in 0..10 {
        world.pass(30);
        let ctx = json!({ "sessionKey": MAIN, "channel": "telegram", "trigger": "heartbeat" });
        world.hook("before_prompt_build", json!({ "prompt": "[OpenClaw heartbeat poll]" }), ctx);
        world.hook("after_tool_call", json!({ "toolName": "read" }), json!({ "sessionKey": MAIN }));
    }
    assert_eq!(world.sessions(), ["idle"]);
}

#[test]
fn sessions_left_open_are_closed_after_a_restart() {
    let mut world = World::new(json!({}));
    turn(&mut world, MAIN, "101");
    world.pass(100);
    turn(&mut world, GROUP, "101");
    world.hook("session_end", json!({ "reason": "shutdown" }), json!({ "sessionKey": GROUP }));
    let mut world = world.restart(60);
    assert_eq!(world.sessions(), ["idle", "open"]);
    world.pass(91);
    assert_eq!(world.sessions(), ["idle", "idle"]);
}

#[test]
fn a_session_is_made_once_however_often_it_is_started() {
    let mut world = World::new(json!({}));
    for _ in 0..2 {
        world.hook("session_start", json!({}), json!({ "sessionKey": MAIN }));
        turn(&mut world, MAIN, "101");
    }
    assert_eq!(world.sessions(), ["open"]);
    for _ in 0..2 {
        world.hook("session_end", json!({ "reason": "new" }), json!({ "sessionKey": MAIN }));
    }
    assert_eq!(world.sessions(), ["new"]);
}
