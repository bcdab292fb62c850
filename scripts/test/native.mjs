// Finds and runs the Rust tests.
import fs from "node:fs";
import path from "node:path";
import { needRust } from "../setup/rust.mjs";
import { fail, output, root, run } from "../setup/shell.mjs";

/** The build tools have no tests of their own, and one takes a minute to compile. */
const TOOLS = ["xtask", "glue"];

/** The crates that have tests, each with the folders of its sources. */
function crates() {
  const members = fs.readdirSync(path.join(root, "crates")).filter((name) => !TOOLS.includes(name));
  return [
    { manifest: "Cargo.toml", folders: ["src", "tests"] },
    ...members.map((name) => ({ manifest: `crates/${name}/Cargo.toml`, folders: [`crates/${name}`] })),
  ];
}

/** What the paths of the tests in `folder` can be made of. @param {string} folder */
function testWords(folder) {
  const files = fs.readdirSync(path.join(root, folder), { recursive: true, encoding: "utf8" });
  return files
    .filter((file) => file.endsWith(".rs"))
    .flatMap((file) => {
      const source = fs.readFileSync(path.join(root, folder, file), "utf8");
      return source.includes("#[test]") ? [file, ...(source.match(/(?<=\b(fn|mod) )\w+/g) ?? [])] : [];
    });
}

/** Runs the tests that have one of `names` in their path, and tells which names those were. @param {string[]} names */
export function runNative(names) {
  if (names.length === 0) {
    needRust();
    run("cargo", "test", "--workspace", ...TOOLS.flatMap((tool) => ["--exclude", tool]));
    return [];
  }
  return crates().flatMap(({ manifest, folders }) => {
    // Only the compiled tests know their paths, but the sources rule most crates out without compiling.
    const words = folders.flatMap(testWords).join(" ");
    const likely = names.filter((name) => name.split("::").every((part) => words.includes(part)));
    if (likely.length === 0) return [];

    needRust();
    const test = ["test", "--manifest-path", manifest, "--tests"];
    run("cargo", ...test, "--no-run");
    const listed = output("cargo", ...test, "--", "--list", "--format=terse") ?? fail("Could not list the Rust tests.");
    const paths = listed.replaceAll(/: test$/gm, "");
    const found = likely.filter((name) => paths.includes(name));
    if (found.length > 0) run("cargo", ...test, "--", ...found);
    return found;
  });
}
