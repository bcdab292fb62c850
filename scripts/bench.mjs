// npm run bench -- NAME [ARGS]: runs bench/NAME.mjs against pkg/ as it is.
import fs from "node:fs";
import path from "node:path";
import "./setup/environment.mjs";
import { needHost } from "./setup/host.mjs";
import { needNode } from "./setup/node.mjs";
import { needDependencies } from "./setup/packages.mjs";
import { fail, root, run } from "./setup/shell.mjs";

const [name, ...args] = process.argv.slice(2);
const files = fs.readdirSync(path.join(root, "bench"));
const names = files.filter((file) => file.endsWith(".mjs")).map((file) => path.basename(file, ".mjs"));
if (!names.includes(name)) fail(`Usage: npm run bench -- NAME [ARGS], where NAME is one of: ${names.join(", ")}`);

needNode();
needHost();
if (files.includes("package.json")) needDependencies("bench", "the benchmarks' dependencies");
run("node", `bench/${name}.mjs`, ...args);
