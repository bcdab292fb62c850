use super::{cases, expand, github_token};
use crate::{Screen, finding};

pub const TABLE: &str = include_str!("secrets.txt");

/// What is wrong with the screening of a case whose secrets stand between `⟦` and `⟧`.
fn fault(case: &str) -> Option<String> {
    let input = case.replace(['⟦', '⟧'], "");
    let screened = Screen::default().text(&input);
    let mut kept = screened.to_string();
    for marker in finding::markers(&screened).collect::<Vec<_>>().into_iter().rev() {
        kept.replace_range(marker, "█");
    }
    let expected = case.split(['⟦', '⟧']).step_by(2).collect::<Vec<_>>().join("█");
    (kept != expected).then(|| format!("{case:?} became {screened:?}"))
}

fn check(cases: impl Iterator<Item = String>) {
    let faults: Vec<_> = cases.filter_map(|case| fault(&expand(&case, 1))).collect();
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn the_value_goes_and_the_rest_stays() {
    check(cases(TABLE));
    check(["my password is \u{2068}⟦hunter2⟧\u{2069}", "PIN: \u{200e}⟦4821⟧"].map(String::from).into_iter());
}

#[test]
fn tokens_are_known_by_their_format() {
    let formats = [
        ("ghp_‹a36›", "github-token"),
        ("github_pat_‹a22›_‹a59›", "github-token"),
        ("glpat-‹a20›", "gitlab-token"),
        ("sk-proj-‹a60›_‹a90›", "openai-key"),
        ("sk-ant-api03-‹a93›AA", "anthropic-key"),
        ("sk-‹a48›", "api-key"),
        ("sk-‹h32›", "api-key"),
        ("AKIA‹C16›", "aws-key"),
        ("AIza‹a35›", "google-key"),
        ("ya29.‹a120›", "google-token"),
        ("xoxb-‹h12›-‹h12›-‹a24›", "slack-token"),
        ("sk_live_‹a24›", "stripe-key"),
        ("npm_‹a36›", "npm-token"),
        ("hf_‹a34›", "huggingface-token"),
        ("123456789:AA‹a33›", "telegram-token"),
        ("mem_prod_‹h32›", "memoryrelay-key"),
        ("SG.‹a22›.‹a43›", "sendgrid-key"),
        ("SK‹h32›", "twilio-key"),
        ("pat‹a14›.‹h64›", "airtable-token"),
        ("M‹a23›.‹a6›.‹a38›", "discord-token"),
        ("eyJ‹a33›.eyJ‹a150›.‹a43›", "jwt"),
    ];
    let settings = ["§", "see §.", "这是§，请保存", "キー：§です", "TOKEN=§", r#"{"log":"a\n§\n"}"#, "(§)", "a%3D§"];
    for (format, kind) in formats {
        for (seed, setting) in (0..400).zip(settings.iter().cycle()) {
            let input = setting.replace('§', &expand(format, seed));
            assert_eq!(Screen::default().text(&input), setting.replace('§', &finding::marker(kind)), "{input}");
        }
    }
}

#[test]
fn private_keys_go_whole_or_cut_off() {
    let fence = |side, name| format!("-----{side} {name}PRIVATE KEY-----");
    let (begin, end) = (fence("BEGIN", "RSA "), fence("END", "RSA "));
    check(
        [
            format!("a\n⟦{begin}\n‹a64›\n‹a64›\n‹a6›==\n{end}⟧\nb"),
            format!("⟦{begin}\r\nProc-Type: 4,ENCRYPTED\r\nDEK-Info: AES-128-CBC,‹C32›\r\n\r\n‹a64›\r\n{end}⟧"),
            format!(r#"{{"private_key": "⟦{begin}\n‹a64›\n‹a10›\n{end}⟧\n"}}"#),
            format!("KEY=⟦{begin} ‹a64› ‹a64› {end}⟧ b"),
            format!("1\t⟦{begin}\n2\t‹a64›\n3\t‹a64›\n4\t{end}⟧"),
            format!("⟦{begin}\n‹a12›\n{end}⟧"),
            format!("⟦{begin}\n‹a64›\nAB‹a7›⟧"),
            format!("⟦{begin}\nMII‹a7›⟧"),
            format!("⟦{begin}\n‹a64›\n‹a30›⟧\n\nWhy does it fail?"),
            format!("the tail:\n⟦‹a64›\n‹a64›\n‹a6›==\n{end}⟧"),
            "Private-Lines: 2\n⟦‹a64›\n‹a40›⟧\nPrivate-MAC: 0".to_owned(),
        ]
        .into_iter(),
    );
}

#[test]
fn a_marker_hides_nothing() {
    let token = github_token();
    let text = format!("[REDACTED:{token}] [REDACTED]{token}");
    assert!(!Screen::default().text(&text).contains(&token));
}
