// npm test [-- --quick]: builds the wasm and runs every test.
import "./setup/environment.mjs";
import { needBrowser } from "./setup/browser.mjs";
import { needHost } from "./setup/host.mjs";
import { needNode } from "./setup/node.mjs";
import { needDependencies } from "./setup/packages.mjs";
import { Cluster, findPostgres } from "./setup/postgres.mjs";
import { needRust } from "./setup/rust.mjs";
import { run } from "./setup/shell.mjs";

needRust();
needNode();
needDependencies(".", "the development tools");
needHost();
needBrowser();

// No generate step: a test compares the generated files with the wasm, and would then never fail.
run("cargo", "xtask", "build", ...process.argv.slice(2));
run("cargo", "test", "--workspace");
// A gateway keeps a core busy while it starts, so at most two run at once.
const node = ["--test", "--test-concurrency=2", "--test-reporter=spec"];
run("node", ...node, "tests/gateway/*.test.mjs", "tests/*.test.mjs", "tests/sqlite/*.test.mjs");

if (findPostgres()) {
  const cluster = await Cluster.create("fsync = off", "max_locks_per_transaction = 256");
  process.env.KEEPSAKE_TEST_URL = cluster.url;
  run("node", ...node, "tests/postgres/*.test.mjs", "tests/*.test.mjs");
} else {
  console.log("Skipped the PostgreSQL tests, since there is no server. To install one: npm run postgres");
}
