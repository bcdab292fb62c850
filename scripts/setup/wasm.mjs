// Builds the wasm.
import fs from "node:fs";
import path from "node:path";
import { needWasmOpt } from "./binaryen.mjs";
import { needRust } from "./rust.mjs";
import { output, root, run } from "./shell.mjs";

const QUICK = ".quick";
const LINKED = ["node_modules", ".cache"];
const LEFT_OUT = [QUICK, ...LINKED, ".git", ".toolchain", "target", "bench/node_modules"];

/** Rebuilds what is stale in pkg/, and gives the package's folder. */
export function buildRelease() {
  needRust();
  if (output("cargo", "xtask", "check") === undefined) {
    needWasmOpt();
    run("cargo", "xtask", "build");
  }
  return root;
}

/** Copies the package, since js/ finds the wasm beside itself. The copy gets an unoptimised core. Gives its folder. */
export function buildQuick() {
  needRust();
  const copy = path.join(root, QUICK);
  fs.rmSync(copy, { recursive: true, force: true });
  const filter = (/** @type {string} */ file) => !LEFT_OUT.includes(path.relative(root, file));
  for (const name of fs.readdirSync(root)) {
    fs.cpSync(path.join(root, name), path.join(copy, name), { recursive: true, filter });
  }
  for (const name of LINKED) {
    fs.mkdirSync(path.join(root, name), { recursive: true });
    fs.symlinkSync(path.join("..", name), path.join(copy, name));
  }
  run("cargo", "xtask", "quick", `${QUICK}/pkg`);
  return copy;
}
