// npm test [-- --quick]: builds the wasm and runs every test.
import "./setup/environment.mjs";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { needBrowser } from "./setup/browser.mjs";
import { needHost } from "./setup/host.mjs";
import { needNode } from "./setup/node.mjs";
import { needDependencies } from "./setup/packages.mjs";
import { Cluster, findPostgres } from "./setup/postgres.mjs";
import { needRust } from "./setup/rust.mjs";
import { root, run } from "./setup/shell.mjs";

needRust();
needNode();
needDependencies(".", "the development tools");
needHost();
needBrowser();

// No generate step: a test compares the generated files with the wasm, and would then never fail.
run("cargo", "xtask", "build", ...process.argv.slice(2));
// The build tools have no tests of their own, and one takes a minute to compile.
run("cargo", "test", "--workspace", "--exclude", "xtask", "--exclude", "glue");

/** @param {number} atOnce @param {string[]} files */
const nodeTests = (atOnce, ...files) =>
  run("node", "--test", `--test-concurrency=${atOnce}`, "--test-reporter=spec", ...files);

// A gateway keeps a core busy while it starts, and its turns have deadlines. The other tests spend time waiting.
nodeTests(2, "tests/gateway/*.test.mjs");
nodeTests(3, "tests/*.test.mjs", "tests/sqlite/*.test.mjs");

if (findPostgres()) {
  const cluster = await Cluster.create("fsync = off", "max_locks_per_transaction = 256");
  process.env.KEEPSAKE_TEST_URL = cluster.url;
  // These test the model's files, the readers of imports and the page's looks, which no store bears on.
  const storeless = ["model", "import-properties", "web-browser"].map((name) => `${name}.test.mjs`);
  const behaviour = readdirSync(join(root, "tests")).filter(
    (name) => name.endsWith(".test.mjs") && !storeless.includes(name),
  );
  nodeTests(3, "tests/postgres/*.test.mjs", ...behaviour.map((name) => `tests/${name}`));
} else {
  console.log("Skipped the PostgreSQL tests, since there is no server. To install one: npm run postgres");
}
