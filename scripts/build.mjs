// npm run build [-- --quick]: writes pkg/ and the files generated from it.
import { needNode } from "./setup/node.mjs";
import { needRust } from "./setup/rust.mjs";
import { run } from "./setup/shell.mjs";

needRust();
needNode();
run("cargo", "xtask", "build", ...process.argv.slice(2));
run("node", "scripts/generate.mjs");
