use super::github_token;
use crate::Screen;
use serde_json::{Value, json};

fn patched_paths(message: &Value) -> Vec<String> {
    Screen::default().message(message).expect("few patches").into_iter().map(|patch| patch.path.join("/")).collect()
}

#[test]
fn json_is_screened_by_value_and_by_key() {
    let mut value = json!({
        "password": "x", "pin": 4821, "note": ["my password is hunter2"], "apiKey": github_token(),
        "env": [{ "name": "DB_PASSWORD", "value": "letmein" }], "headers": { "Authorization": "Basic abcd" },
        "token": "${TOKEN}", "maxTokens": 4096, "key": "colour", "secret": false, github_token(): 1,
    });
    let expected = json!({
        "password": "[REDACTED:password]", "pin": "[REDACTED:pin]", "note": ["my password is [REDACTED:password]"],
        "apiKey": "[REDACTED:github-token]", "env": [{ "name": "DB_PASSWORD", "value": "[REDACTED:password]" }],
        "headers": { "Authorization": "[REDACTED:token]" },
        "token": "${TOKEN}", "maxTokens": 4096, "key": "colour", "secret": false, "[REDACTED:github-token]": 1,
    });
    for _ in 0..2 {
        Screen::default().json(&mut value);
        assert_eq!(value, expected);
    }
}

#[test]
fn a_message_is_screened_wherever_it_holds_content() {
    let token = github_token();
    assert_eq!(patched_paths(&json!({ "role": "user", "content": token })), ["content"]);
    assert_eq!(patched_paths(&json!({ "role": "compactionSummary", "summary": token })), ["summary"]);
    let arguments = json!({ "id": token, "password": "x", "step": { "type": "thinking", "a": token } });
    let message = json!({
        "content": [
            { "type": "text", "text": token },
            { "type": "toolCall", "arguments": arguments },
            { "type": "novel", "body": [token] },
        ],
        "details": { "result": { "content": [{ "type": "text", "text": token }] } },
    });
    let expected = [
        "content/0/text",
        "content/1/arguments/id",
        "content/1/arguments/password",
        "content/1/arguments/step/a",
        "content/2/body/0",
        "details/result/content/0/text",
    ];
    assert_eq!(patched_paths(&message), expected);
}

#[test]
fn signed_blocks_binary_data_and_bookkeeping_stay() {
    let token = github_token();
    let image = json!({ "type": "image", "mimeType": "image/png", "data": token });
    let message = json!({
        "content": [
            { "type": "thinking", "thinking": token, "thinkingSignature": token },
            { "type": "redacted_thinking", "data": token },
            { "type": "text", "text": "hello", "textSignature": token },
            { "type": "toolCall", "id": token, "thoughtSignature": token },
            { "type": "image_url", "image_url": { "url": format!("data:image/png;base64,{token}") } },
            image,
        ],
        "details": { "screenshot": image },
        "idempotencyKey": token, "toolCallId": token, "__openclaw": { "senderId": token },
    });
    assert_eq!(patched_paths(&message), [""; 0]);
}

#[test]
fn secret_keys_are_renamed_after_their_values_are_patched_and_stay_apart() {
    let screen = Screen::of(&["osprey-\\d"]);
    let mut message = json!({ "details": { "osprey-1": ["osprey-3"], "osprey-2": 2 } });
    let found: Vec<_> = screen
        .message(&message)
        .expect("few patches")
        .iter()
        .map(|patch| format!("{}={}", patch.path.join("/"), patch.value))
        .collect();
    let expected =
        ["details/osprey-1/0=[REDACTED]", "details/osprey-1/\0key=[REDACTED]", "details/osprey-2/\0key=[REDACTED] (2)"];
    assert_eq!(found, expected);

    screen.json(&mut message);
    assert_eq!(message, json!({ "details": { "[REDACTED]": ["[REDACTED]"], "[REDACTED] (2)": 2 } }));
    assert_eq!(screen.message(&message), Some(Vec::new()));
}
