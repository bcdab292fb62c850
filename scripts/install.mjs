// node scripts/install.mjs NAME ...: installs ahead of time what the other commands would install when they need it.
import { needBrowser } from "./setup/browser.mjs";
import { needHost } from "./setup/host.mjs";
import { needNode } from "./setup/node.mjs";
import { needDependencies } from "./setup/packages.mjs";
import { installPostgres } from "./setup/postgres.mjs";
import { fail } from "./setup/shell.mjs";

/** @type {Record<string, () => void>} */
const PARTS = {
  tools() {
    needNode();
    needDependencies(".", "the development tools");
  },
  host() {
    needNode();
    needHost();
  },
  browser: needBrowser,
  postgres: installPostgres,
};

const names = process.argv.slice(2);
if (names.length === 0 || !names.every((name) => Object.hasOwn(PARTS, name))) {
  fail(`Name what to install: ${Object.keys(PARTS).join(", ")}`);
}
for (const name of names) PARTS[name]();
