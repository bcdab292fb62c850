//! `cargo xtask build [--quick] [NAME]` writes what is stale in pkg/. `cargo xtask check` fails if pkg/ is stale.

mod stamp;
mod wasm;

use anyhow::{Result, bail};
use std::path::Path;

fn main() -> Result<()> {
    std::env::set_current_dir(Path::new(&std::env::var("CARGO_MANIFEST_DIR")?).join("../.."))?;
    let args: Vec<String> = std::env::args().skip(1).collect();
    let has = |word: &str| args.iter().any(|arg| arg == word);
    let named = wasm::MODULES.iter().any(|module| has(module.name));
    let mut modules = wasm::MODULES.iter().filter(|module| !named || has(module.name));
    match args.first().map(String::as_str) {
        Some("build") => modules
            .filter(|module| stamp::check(module).is_err())
            .try_for_each(|module| wasm::build(module, has("--quick"))),
        Some("check") => modules.try_for_each(stamp::check),
        _ => bail!("usage: cargo xtask build [--quick] [NAME] | cargo xtask check"),
    }
}
