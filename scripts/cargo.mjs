// npm run cargo -- ARGS: runs cargo from the toolchain that the other scripts use.
import { needRust } from "./setup/rust.mjs";
import { run } from "./setup/shell.mjs";

needRust();
run("cargo", ...process.argv.slice(2));
