//! The core for the edit-and-test loop. It uses the dev profile, and so shares its macros with the native tests.

use crate::wasm;
use anyhow::Result;

/// Unoptimised, these make the tests miss their deadlines.
const HOT: [&str; 7] =
    ["aho-corasick", "memchr", "regex-automata", "regex-syntax", "serde_json", "sha2", "unicode-normalization"];

pub fn build(dir: &str) -> Result<()> {
    let mut cargo = wasm::rustc("keepsake", &["-Cdebug-assertions=off"])?;
    cargo.args(HOT.map(|name| format!("--config=profile.dev.package.{name}.opt-level=2")));
    wasm::run(&mut cargo)?;
    wasm::glue("keepsake", "debug", dir, &["--names"])
}
