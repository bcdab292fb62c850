// Finds the JavaScript tests.
import fs from "node:fs";
import path from "node:path";
import { root } from "../setup/shell.mjs";

/** These test the model's files, the readers of imports, the page's looks and the proxy, which no store bears on. */
const STORELESS = ["model", "reference", "import-properties", "web-browser", "web-errands", "proxy"].map(
  (name) => `tests/${name}.test.mjs`,
);

/** When the embedder hangs, ranking has 100 ms left. On a server that is too little while other files take the cores. */
export const ALONE_ON_SERVER = "tests/embeddings.test.mjs";

/** Begun late, each of these would run on alone at the end. */
const SLOW = /\/(gateway\/(plugin|facts|channels)|sqlite\/kills|postgres\/\w+|sync-\w+)\.test/;

/** @param {string[]} files */
export const slowestFirst = (files) => [...files].sort((a, b) => Number(SLOW.test(b)) - Number(SLOW.test(a)));

/** @param {string} folder */
function testsIn(folder) {
  const names = fs.readdirSync(path.join(root, folder)).filter((name) => name.endsWith(".test.mjs"));
  return names.map((name) => `${folder}/${name}`);
}

/** The files of each suite. */
export const FILES = {
  sqlite: [...testsIn("tests"), ...testsIn("tests/sqlite")],
  postgres: [...testsIn("tests/postgres"), ...testsIn("tests").filter((file) => !STORELESS.includes(file))],
  gateway: testsIn("tests/gateway"),
};

/** @param {string} file @param {string} name */
export const isNamed = (file, name) => (name.startsWith("tests/") ? file : file.slice("tests/".length)).includes(name);

/** @param {string} file @param {string} module */
const imports = (file, module) => fs.readFileSync(path.join(root, file), "utf8").includes(`/${module}"`);

/** @param {string} file */
export const usesHost = (file) => imports(file, "harness/host.mjs");
/** @param {string} file */
export const usesBrowser = (file) => imports(file, "support/browser.mjs");
