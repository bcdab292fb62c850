import fs from "node:fs";
import path from "node:path";
import { npmPackage } from "./packages.mjs";
import { fail, root } from "./shell.mjs";

// The plugin API is experimental, so the host is pinned.
const HOST_VERSION = "2026.9.6";

/** Makes $OPENCLAW_BIN name OpenClaw's entry script. */
export function needHost() {
  if (!process.env.OPENCLAW_BIN && !npmPackage(".cache/host", "openclaw", HOST_VERSION)) {
    fail(`Install openclaw@${HOST_VERSION} and set OPENCLAW_BIN to its \`openclaw\` command, then run this again.`);
  }
  const bin = path.resolve(root, process.env.OPENCLAW_BIN || ".cache/host/node_modules/.bin/openclaw");
  if (!fs.existsSync(bin)) fail(`There is no ${bin}. Correct OPENCLAW_BIN, or unset it to have OpenClaw installed.`);
  process.env.OPENCLAW_BIN = bin;
}
