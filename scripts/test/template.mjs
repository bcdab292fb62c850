import { spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";

/**
 * Starts to install the package in `dir` into a host, for the tests to copy. Resolves with whether that worked.
 * @param {string} dir
 */
export async function makeTemplate(dir) {
  const template = fs.mkdtempSync(path.join(os.tmpdir(), "keepsake-template-"));
  process.on("exit", () => fs.rmSync(template, { recursive: true, force: true }));
  const child = spawn("node", ["tests/gateway/harness/template.mjs", template], { cwd: dir, stdio: "inherit" });
  const [code] = await once(child, "exit");
  if (code === 0) process.env.KEEPSAKE_TEST_TEMPLATE = template;
  return code === 0;
}
