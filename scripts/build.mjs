// npm run build: writes pkg/ and the files generated from it. With `-- --quick`, both go to a copy in .quick/.
import path from "node:path";
import { needNode } from "./setup/node.mjs";
import { fail, run } from "./setup/shell.mjs";
import { buildQuick, buildRelease } from "./setup/wasm.mjs";

const args = process.argv.slice(2);
if (args.some((arg) => arg !== "--quick")) fail("Usage: npm run build [-- --quick]");

needNode();
run("node", path.join(args.includes("--quick") ? buildQuick() : buildRelease(), "scripts/generate.mjs"));
