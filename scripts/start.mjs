// npm start: shows the committed pkg/ at work in a real gateway. Needs no Rust.
import "./setup/environment.mjs";
import { needHost } from "./setup/host.mjs";
import { needNode } from "./setup/node.mjs";
import { run } from "./setup/shell.mjs";

needNode();
needHost();
run("node", "tests/gateway/demo.mjs");
