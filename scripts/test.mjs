// npm test [-- OPTIONS NAMES]: runs tests, after installing and building what they need.
import "./setup/environment.mjs";
import { needBrowser } from "./setup/browser.mjs";
import { needHost } from "./setup/host.mjs";
import { needNode } from "./setup/node.mjs";
import { needDependencies } from "./setup/packages.mjs";
import { Cluster, findPostgres } from "./setup/postgres.mjs";
import { attemptIn, fail } from "./setup/shell.mjs";
import { buildQuick, buildRelease } from "./setup/wasm.mjs";
import { ALONE_ON_SERVER, FILES, isNamed, slowestFirst, usesBrowser, usesHost } from "./test/files.mjs";
import { runNative } from "./test/native.mjs";
import { makeTemplate } from "./test/template.mjs";

const USAGE = `Usage: npm test -- [--quick] [--native] [--sqlite] [--postgres] [--gateway] [NAME ...]
NAME is part of a Rust test's path, or of a file's path below tests/.`;
const SUITES = ["--native", "--sqlite", "--postgres", "--gateway"];
const NO_SERVER = "there is no server. To install one: npm run postgres";

const args = process.argv.slice(2);
const flags = args.filter((arg) => arg.startsWith("-"));
const names = args.filter((arg) => !arg.startsWith("-"));
if (flags.some((flag) => flag !== "--quick" && !SUITES.includes(flag))) fail(USAGE);

/** @param {string} suite */
const wanted = (suite) => flags.includes(`--${suite}`) || !flags.some((flag) => SUITES.includes(flag));
/** @param {keyof typeof FILES} suite */
const chosen = (suite) =>
  FILES[suite].filter((file) => wanted(suite) && (names.length === 0 || names.some((name) => isNamed(file, name))));

const [sqlite, postgres, gateway] = [chosen("sqlite"), chosen("postgres"), chosen("gateway")];
const files = [...sqlite, ...postgres, ...gateway];
const native = wanted("native") ? runNative(names) : [];
const unknown = names.filter((name) => !native.includes(name) && !files.some((file) => isNamed(file, name)));
if (unknown.length > 0) fail(`No test matches ${unknown.join(" or ")}.\n${USAGE}`);
if (files.length === 0) process.exit();
if (!findPostgres() && (flags.includes("--postgres") || files.length === postgres.length)) {
  fail(`The PostgreSQL tests cannot run, since ${NO_SERVER}`);
}

needNode();
needDependencies(".", "the development tools");
if (files.some(usesHost)) needHost();
if (files.some(usesBrowser)) needBrowser();
// No generate step: a test compares the generated files with the wasm, and would then never fail.
const dir = flags.includes("--quick") ? buildQuick() : buildRelease();

/** @type {string[]} */
const failed = [];
/** @param {string} suite @param {number} atOnce @param {string[]} files */
function nodeTests(suite, atOnce, files) {
  const args = ["scripts/test/run.mjs", String(atOnce), ...slowestFirst(files)];
  if (files.length > 0 && !attemptIn(dir, "node", ...args)) failed.push(suite);
}

const installing = files.filter(usesHost).length > 1 ? makeTemplate(dir) : true;
// Most tests spend time waiting. A gateway keeps a core busy while it starts, and its turns have deadlines.
nodeTests("sqlite", 3, sqlite);
if (!(await installing)) failed.push("installing");
nodeTests("gateway", 2, gateway);
if (postgres.length > 0 && findPostgres()) {
  const cluster = await Cluster.create("fsync = off", "max_locks_per_transaction = 256");
  process.env.KEEPSAKE_TEST_URL = cluster.url;
  const together = postgres.filter((file) => file !== ALONE_ON_SERVER);
  const alone = postgres.filter((file) => file === ALONE_ON_SERVER);
  nodeTests("postgres", 3, together);
  nodeTests("postgres", 1, alone);
} else if (postgres.length > 0) {
  console.log(`Skipped the PostgreSQL tests, since ${NO_SERVER}`);
}
if (failed.length > 0) fail(`Failed: the tests of ${[...new Set(failed)].join(" and ")}`);
