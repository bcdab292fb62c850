// npm run lint [-- --fix]: runs every checker, so that one run reports all there is to mend.
import { needNode } from "./setup/node.mjs";
import { needDependencies } from "./setup/packages.mjs";
import { needRust, WASM_TARGET } from "./setup/rust.mjs";
import { attempt, fail } from "./setup/shell.mjs";

needRust();
needNode();
needDependencies(".", "the development tools");

// The same features as `cargo xtask build`, or SIMD code would go unchecked.
process.env.CARGO_TARGET_WASM32_UNKNOWN_UNKNOWN_RUSTFLAGS = "-Ctarget-feature=+simd128";

const fix = process.argv.includes("--fix");
const checks = {
  rustfmt: fix ? "cargo fmt --all" : "cargo fmt --all --check",
  biome: `node_modules/.bin/biome check --error-on-warnings${fix ? " --write" : ""}`,
  tsc: "node_modules/.bin/tsc",
  "tsc for Node 20": "node_modules/.bin/tsc --project scripts",
  clippy: "cargo clippy --workspace --all-targets -- -D warnings",
  "clippy for wasm": `cargo clippy --workspace --exclude xtask --exclude glue --lib --target ${WASM_TARGET} -- -D warnings`,
};

const failed = [];
for (const [name, command] of Object.entries(checks)) {
  console.log(`$ ${command}`);
  const [program, ...args] = command.split(" ");
  if (!attempt(program, ...args)) failed.push(name);
}
if (failed.length > 0) fail(`Failed: ${failed.join(", ")}`);
