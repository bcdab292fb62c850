//! Compiles a crate to wasm, and has crates/glue write it to pkg/.

use crate::stamp;
use anyhow::{Context, Result, ensure};
use std::{env, fs, path::PathBuf, process::Command};

pub struct Module {
    /// The crate's name, and the stem of its files in pkg/.
    pub name: &'static str,
    pub sources: &'static [&'static str],
}

pub const MODULES: [Module; 2] = [
    Module { name: "keepsake", sources: &["src"] },
    Module { name: "keepsake_embed", sources: &["crates/embed/Cargo.toml", "crates/embed/src"] },
];

const TARGET: &str = "wasm32-unknown-unknown";

fn run(command: &mut Command) -> Result<()> {
    let status = command.status().with_context(|| format!("cannot run {:?}", command.get_program()))?;
    ensure!(status.success(), "{:?} failed", command.get_program());
    Ok(())
}

fn compile(name: &str, profile: &str) -> Result<PathBuf> {
    let mut flags = vec!["-Ctarget-feature=+simd128".to_owned()];
    // Panic messages name source files, which must not show the builder's folders.
    let home = env::var_os("CARGO_HOME").map(PathBuf::from).or_else(|| Some(env::home_dir()?.join(".cargo")));
    for registry in fs::read_dir(home.context("no Cargo home")?.join("registry/src"))? {
        flags.push(format!("--remap-path-prefix={}=crates", registry?.path().display()));
    }
    run(Command::new(env::var("CARGO")?)
        .args(["rustc", "--lib", "--crate-type=cdylib", "--package", name, "--profile", profile, "--target", TARGET])
        .env("CARGO_ENCODED_RUSTFLAGS", flags.join("\x1f")))?;
    let target = env::var_os("CARGO_TARGET_DIR").map_or_else(|| PathBuf::from("target"), PathBuf::from);
    Ok(target.join(TARGET).join(profile).join(format!("{name}.wasm")))
}

pub fn build(module: &Module, quick: bool) -> Result<()> {
    let wasm = compile(module.name, if quick { "quick" } else { "release" })?;
    let glue = ["run", "--quiet", "--package", "glue", "--", module.name];
    run(Command::new(env::var("CARGO")?).args(glue).arg(wasm).args(quick.then_some("--quick")))?;
    stamp::write(module, quick)
}
