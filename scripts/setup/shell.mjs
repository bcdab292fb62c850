// Runs programs from the repository's root.
import { spawnSync } from "node:child_process";
import path from "node:path";
import { fileURLToPath } from "node:url";

export const root = fileURLToPath(new URL("../..", import.meta.url));

/** @param {string} message @returns {never} */
export function fail(message) {
  console.error(message);
  process.exit(1);
}

/** Shows the program's output and tells whether it succeeded. @param {string} program @param {string[]} args */
export function attempt(program, ...args) {
  return attemptIn(root, program, ...args);
}

/** Like `attempt`, in another folder. @param {string} cwd @param {string} program @param {string[]} args */
export function attemptIn(cwd, program, ...args) {
  return spawnSync(program, args, { cwd, stdio: "inherit" }).status === 0;
}

/** Like `attempt`, but shows only the program's errors. @param {string} program @param {string[]} args */
export function quietly(program, ...args) {
  return spawnSync(program, args, { cwd: root, stdio: ["ignore", "ignore", "inherit"] }).status === 0;
}

/** Ends this process if the program fails. @param {string} program @param {string[]} args */
export function run(program, ...args) {
  if (!attempt(program, ...args)) fail(`Failed: ${[program, ...args].join(" ")}`);
}

/** The program's output, or undefined if it is missing or fails. @param {string} program @param {string[]} args */
export function output(program, ...args) {
  const { status, stdout } = spawnSync(program, args, { cwd: root, encoding: "utf8" });
  return status === 0 ? stdout.trim() : undefined;
}

/** Puts `dir` first on the PATH if the tools are then fit. @param {string} dir @param {() => boolean} fit */
export function adopt(dir, fit) {
  const before = process.env.PATH;
  process.env.PATH = [path.resolve(root, dir), before].join(path.delimiter);
  if (fit()) return true;
  process.env.PATH = before;
  return false;
}

/** The major and minor version in a `--version` line; zeros if there is none. @param {string} [text] */
export function versionIn(text = "") {
  const [, major = 0, minor = 0] = /(\d+)\.(\d+)/.exec(text) ?? [];
  return { major: Number(major), minor: Number(minor) };
}
