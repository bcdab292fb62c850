import { condaPackages, npmPackage } from "./packages.mjs";
import { adopt, fail, output } from "./shell.mjs";

const VERSION = 121;

const fit = () => Number(/version (\d+)/.exec(output("wasm-opt", "--version") ?? "")?.[1]) >= VERSION;
const installed = () => adopt(".cache/binaryen/bin", fit);
const fromConda = () => condaPackages(".cache/binaryen", `binaryen=${VERSION}`) && installed();
/** Last, because this one is itself compiled to wasm, and slower. */
const fromNpm = () =>
  npmPackage(".cache/binaryen-js", "binaryen", `${VERSION}.0.0`) && adopt(".cache/binaryen-js/node_modules/.bin", fit);

/** Puts Binaryen's `wasm-opt` on the PATH. */
export function needWasmOpt() {
  if (fit() || installed() || fromConda() || fromNpm()) return;
  fail(`Install Binaryen ${VERSION} or later from https://github.com/WebAssembly/binaryen, then run this again.`);
}
