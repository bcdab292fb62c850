// npm run bench -- register [RUNS]: what loading the plugin costs the gateway. Each run is a fresh process.
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { fakeApi } from "../tests/gateway/harness/fake-api.mjs";

const TARGET_MS = 100;

async function measure(stateDir) {
  const times = {};
  async function timed(step, work) {
    const began = performance.now();
    const result = await work();
    times[step] = performance.now() - began;
    return result;
  }

  const { api, hooks, dispose } = fakeApi({ mode: "discovery", stateDir });
  const ctx = { agentId: "main", sessionKey: "agent:main:main", sessionId: "s", trigger: "user", channel: "webchat" };
  const prompt = "Where does my sister keep her bees?";
  const message = { role: "user", content: prompt, __openclaw: { senderIsOwner: true } };

  const { default: plugin } = await timed("import", () => import("../js/plugin.js"));
  await timed("register", () => plugin.register(api));
  for (const turn of ["first", "second"]) {
    await timed(`${turn} before_message_write`, () => hooks.before_message_write({ message }, ctx));
    await timed(`${turn} before_prompt_build`, () => hooks.before_prompt_build({ prompt, messages: [] }, ctx));
  }
  await dispose();
  return times;
}

function inFreshProcess() {
  const stateDir = fs.mkdtempSync(path.join(os.tmpdir(), "keepsake-bench-"));
  try {
    return JSON.parse(execFileSync(process.execPath, [import.meta.filename, "--child", stateDir]));
  } finally {
    fs.rmSync(stateDir, { recursive: true });
  }
}

function report(count) {
  if (!Number.isInteger(count) || count < 1) throw new Error("RUNS must be a whole number, 1 or more");
  const runs = Array.from({ length: count }, inFreshProcess);
  const rows = {};
  for (const step of Object.keys(runs[0])) {
    const sorted = runs.map((run) => Number(run[step].toFixed(1))).sort((a, b) => a - b);
    rows[step] = { "median ms": sorted[Math.floor(count / 2)], "worst ms": sorted.at(-1) };
  }
  console.log(`${count} fresh processes, Node ${process.versions.node}, ${os.availableParallelism()} cores`);
  console.table(rows);
  const met = rows.register["median ms"] < TARGET_MS;
  console.log(`register under ${TARGET_MS} ms: ${met ? "met" : "missed"}`);
  if (!met) process.exitCode = 1;
}

const [first = "20", stateDir] = process.argv.slice(2);
if (first === "--child") console.log(JSON.stringify(await measure(stateDir)));
else report(Number(first));
