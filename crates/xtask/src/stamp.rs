//! Ties each committed wasm to the sources it was built from. Comparing the wasm itself would
//! fail whenever two machines have different compilers.

use crate::wasm::Module;
use anyhow::{Result, ensure};
use sha2::{Digest, Sha256};
use std::{fs, path::Path};

const SHARED_INPUTS: [&str; 4] = ["Cargo.toml", "Cargo.lock", "crates/xtask/src/wasm.rs", "crates/glue/src"];

fn absorb(hash: &mut Sha256, path: &Path) -> Result<()> {
    if path.is_file() {
        hash.update(path.to_string_lossy().replace('\\', "/"));
        hash.update(fs::read(path)?);
        return Ok(());
    }
    let mut children = fs::read_dir(path)?.map(|entry| Ok(entry?.path())).collect::<Result<Vec<_>>>()?;
    children.sort();
    children.iter().try_for_each(|child| absorb(hash, child))
}

fn current(module: &Module) -> Result<String> {
    let mut hash = Sha256::new();
    let wasm = format!("pkg/{}.wasm", module.name);
    for input in SHARED_INPUTS.iter().chain(module.sources).chain([&wasm.as_str()]) {
        absorb(&mut hash, Path::new(input))?;
    }
    Ok(hash.finalize().iter().map(|byte| format!("{byte:02x}")).collect::<String>() + "\n")
}

fn path(module: &Module) -> String {
    format!("pkg/{}.stamp", module.name)
}

pub fn write(module: &Module) -> Result<()> {
    Ok(fs::write(path(module), current(module)?)?)
}

pub fn check(module: &Module) -> Result<()> {
    let fresh = fs::read_to_string(path(module)).ok() == current(module).ok();
    ensure!(fresh && Path::new(&path(module)).exists(), "pkg/{}.wasm is stale: run `npm run build`", module.name);
    Ok(())
}
