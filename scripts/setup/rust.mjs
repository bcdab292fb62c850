import fs from "node:fs";
import path from "node:path";
import { NODE_VERSION } from "./node.mjs";
import { condaPackages } from "./packages.mjs";
import { adopt, fail, output, root, versionIn } from "./shell.mjs";

export const WASM_TARGET = "wasm32-unknown-unknown";
const RUST_VERSION = "1.96.0";
const RUSTUP_INSTALL = `toolchain install ${RUST_VERSION} --profile minimal -c clippy,rustfmt -t ${WASM_TARGET}`;

function fit() {
  const oldest = versionIn(/^rust-version.*/m.exec(fs.readFileSync(path.join(root, "Cargo.toml"), "utf8"))?.[0]);
  const wasmStd = output("rustc", "--print", "target-libdir", "--target", WASM_TARGET);
  return (
    wasmStd !== undefined &&
    fs.existsSync(wasmStd) &&
    versionIn(output("rustc", "--version")).minor >= oldest.minor &&
    ["clippy", "fmt"].every((tool) => output("cargo", tool, "--version"))
  );
}

/** Adds a toolchain beside the user's default one, which stays as it is. */
function fromRustup() {
  const installed = () => {
    const cargo = output("rustup", "which", "--toolchain", RUST_VERSION, "cargo");
    return cargo !== undefined && adopt(path.dirname(cargo), fit);
  };
  const toolchains = output("rustup", "toolchain", "list");
  if (toolchains === undefined) return false;
  if (toolchains.includes(RUST_VERSION) && installed()) return true;
  console.error(`Asking rustup for Rust ${RUST_VERSION} with ${WASM_TARGET} ...`);
  return output("rustup", ...RUSTUP_INSTALL.split(" "), "--no-self-update") !== undefined && installed();
}

function fromConda() {
  const specs = [`rust=${RUST_VERSION}`, `rust-std-${WASM_TARGET}=${RUST_VERSION}`, `nodejs=${NODE_VERSION}`];
  return condaPackages(".toolchain", ...specs) && adopt(".toolchain/bin", fit);
}

/** Makes `cargo` on the PATH one that can build, test and lint the core. */
export function needRust() {
  if (!output(process.env.CC ?? "cc", "--version")) {
    fail("Install a C compiler: `apt-get install build-essential`, or `xcode-select --install` on macOS.");
  }
  if (fit() || adopt(".toolchain/bin", fit) || fromRustup() || fromConda()) return;
  fail(`Install rustup from https://rustup.rs, run \`rustup ${RUSTUP_INSTALL}\`, then run this again.`);
}
