//! Compiles a crate to wasm, and has crates/glue write it to pkg/.

use crate::stamp;
use anyhow::{Context, Result, ensure};
use std::{env, fs, path::PathBuf, process::Command};

pub struct Module {
    /// The crate's name, and the stem of its files in pkg/.
    pub name: &'static str,
    pub sources: &'static [&'static str],
    /// Whether wasm-opt is run on it.
    shrunk: bool,
    flags: &'static [&'static str],
}

pub const MODULES: [Module; 2] = [
    Module { name: "keepsake", sources: &["src", "crates/language", "crates/screen"], shrunk: true, flags: &[] },
    Module {
        name: "keepsake_embed",
        sources: &["crates/embed"],
        shrunk: false,
        flags: &["-Ctarget-feature=+relaxed-simd"],
    },
];

const TARGET: &str = "wasm32-unknown-unknown";
/// What rustc may emit. wasm-opt is allowed no more, so that it adds nothing that Node lacks.
const FEATURES: [&str; 7] =
    ["bulk-memory", "multivalue", "mutable-globals", "nontrapping-float-to-int", "reference-types", "sign-ext", "simd"];

pub fn run(command: &mut Command) -> Result<()> {
    let status = command.status().with_context(|| format!("cannot run {:?}", command.get_program()))?;
    ensure!(status.success(), "{:?} failed", command.get_program());
    Ok(())
}

/// The command that compiles the crate `name`, with `flags` for it and all that it links.
pub fn rustc(name: &str, flags: &[&str]) -> Result<Command> {
    let mut flags: Vec<String> = ["-Ctarget-feature=+simd128"].iter().chain(flags).map(ToString::to_string).collect();
    // Panic messages name source files, which must not show the builder's folders.
    let home = env::var_os("CARGO_HOME").map(PathBuf::from).or_else(|| Some(env::home_dir()?.join(".cargo")));
    for registry in fs::read_dir(home.context("no Cargo home")?.join("registry/src"))? {
        flags.push(format!("--remap-path-prefix={}=crates", registry?.path().display()));
    }
    let mut cargo = Command::new(env::var("CARGO")?);
    cargo.args(["rustc", "--lib", "--crate-type=cdylib", "--package", name, "--target", TARGET]);
    cargo.env("CARGO_ENCODED_RUSTFLAGS", flags.join("\x1f"));
    Ok(cargo)
}

/// Writes the module that Cargo left in `folder`, with its JavaScript, to `dir`.
pub fn glue(name: &str, folder: &str, dir: &str, flags: &[&str]) -> Result<()> {
    let target = env::var_os("CARGO_TARGET_DIR").map_or_else(|| PathBuf::from("target"), PathBuf::from);
    let wasm = target.join(TARGET).join(folder).join(format!("{name}.wasm"));
    let mut cargo = Command::new(env::var("CARGO")?);
    run(cargo.args(["run", "--quiet", "--package", "glue", "--"]).arg(wasm).arg(dir).args(flags))
}

fn shrink(wasm: &str) -> Result<()> {
    let mut wasm_opt = Command::new("wasm-opt");
    wasm_opt.args(FEATURES.map(|feature| format!("--enable-{feature}")));
    // Without a limit it makes functions so large that V8 spends an extra second optimising them.
    wasm_opt.arg("--one-caller-inline-max-function-size=100");
    // It cuts the data into thousands of segments, which slows the making of each instance.
    wasm_opt.arg("--skip-pass=memory-packing");
    run(wasm_opt.args(["-Oz", wasm, "-o", wasm]))
}

pub fn build(module: &Module) -> Result<()> {
    run(rustc(module.name, module.flags)?.arg("--release"))?;
    glue(module.name, "release", "pkg", &[])?;
    if module.shrunk {
        shrink(&format!("pkg/{}.wasm", module.name))?;
    }
    stamp::write(module)
}
