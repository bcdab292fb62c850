//! Credentials here are made at run time, so that no file holds a string that looks like a real one.

mod blocklist;
mod ordinary;
mod properties;
mod secrets;
mod tree;

const ALPHANUMERIC: &str = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789";
const CAPITALS: &str = "ABCDEFGHIJKLMNOPQRSTUVWXYZ234567";
const HEX: &str = "0123456789abcdef";

fn noise(alphabet: &str, len: usize, seed: u64) -> String {
    let mut state = seed.wrapping_mul(0x9e37_79b9_7f4a_7c15) ^ len as u64;
    let mut next = || {
        state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        char::from(alphabet.as_bytes()[(state >> 33) as usize % alphabet.len()])
    };
    (0..len).map(|_| next()).collect()
}

/// Expands `‹a20›`, `‹C20›` and `‹h20›` to that many alphanumerics, capitals or hexadecimal digits.
fn expand(template: &str, seed: u64) -> String {
    let mut pieces = template.split(['‹', '›']);
    let mut text = pieces.next().unwrap().to_owned();
    while let (Some(spec), Some(literal)) = (pieces.next(), pieces.next()) {
        let alphabet = match &spec[..1] {
            "a" => ALPHANUMERIC,
            "C" => CAPITALS,
            _ => HEX,
        };
        text += &noise(alphabet, spec[1..].parse().unwrap(), seed + text.len() as u64);
        text += literal;
    }
    text
}

/// The cases of a table: one a line, with `⏎` for a line break and `#` to start a heading.
fn cases(table: &str) -> impl Iterator<Item = String> {
    table.lines().filter(|line| !line.is_empty() && !line.starts_with("# ")).map(|line| line.replace('⏎', "\n"))
}

fn github_token() -> String {
    expand("ghp_‹a36›", 1)
}
