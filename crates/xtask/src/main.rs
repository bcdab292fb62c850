//! `cargo xtask build [NAME]` writes what is stale in pkg/, and `cargo xtask check` fails if anything is.
//! `cargo xtask quick DIR` writes an unoptimised core to DIR.

mod quick;
mod stamp;
mod wasm;

use anyhow::{Result, bail};
use std::path::Path;

fn main() -> Result<()> {
    std::env::set_current_dir(Path::new(&std::env::var("CARGO_MANIFEST_DIR")?).join("../.."))?;
    let args: Vec<String> = std::env::args().skip(1).collect();
    let args: Vec<&str> = args.iter().map(String::as_str).collect();
    match args[..] {
        ["build"] => wasm::MODULES.iter().try_for_each(refresh),
        ["build", name] if let Some(module) = wasm::MODULES.iter().find(|module| module.name == name) => {
            refresh(module)
        }
        ["check"] => wasm::MODULES.iter().try_for_each(stamp::check),
        ["quick", dir] => quick::build(dir),
        _ => bail!("usage: cargo xtask build [keepsake | keepsake_embed] | check | quick DIR"),
    }
}

fn refresh(module: &wasm::Module) -> Result<()> {
    stamp::check(module).or_else(|_| wasm::build(module))
}
