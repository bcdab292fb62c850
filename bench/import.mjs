// Measures the peak memory and the speed of an import at two sizes, and how long another process's writes wait.
//
//   node bench/import.mjs [--sizes 50,500]
//
// The file is a ChatGPT export of that many MB. As in a real one, most of it is tool output and bookkeeping.

import { execFile } from "node:child_process";
import fs from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { parseArgs, promisify } from "node:util";
import "../scripts/setup/environment.mjs";
import { open } from "../js/memory.js";
import { sessions } from "./lib/chat.mjs";
import { progress, table, timed } from "./lib/measure.mjs";

const MB = 2 ** 20;
const config = { embeddings: { provider: "off" } };
const { values: flags } = parseArgs({
  options: { sizes: { type: "string", default: "50,500" }, child: { type: "string" } },
});

function conversation({ session, messages }) {
  const page = { role: "tool", text: "A page that the search tool fetched. ".repeat(500) };
  const nodes = messages
    .flatMap((message) => [message, page])
    .map(({ role, text }, n) => {
      const content = { content_type: "text", parts: [text] };
      return [
        `n${n}`,
        { parent: `n${n - 1}`, message: { id: `n${n}`, author: { role }, create_time: 1.7e9 + n, content } },
      ];
    });
  return JSON.stringify({ id: session, mapping: Object.fromEntries(nodes), current_node: nodes.at(-1)[0] });
}

function writeExport(path, bytes) {
  const file = fs.openSync(path, "w");
  let written = 0;
  for (const session of sessions(Number.MAX_SAFE_INTEGER)) {
    written += fs.writeSync(file, (written ? "," : "[") + conversation(session));
    if (written >= bytes) break;
  }
  fs.writeSync(file, "]");
  fs.closeSync(file);
}

/** In a process of its own, so that the peak is the import's. */
async function importIn(dir) {
  let peak = 0;
  setInterval(() => {
    peak = Math.max(peak, process.memoryUsage.rss());
  }, 5).unref();
  const [memory, start] = [await open({ dir, config }), performance.now()];
  const { imported } = await memory.import({ files: [join(dir, "conversations.json")] });
  console.log(JSON.stringify({ imported, seconds: (performance.now() - start) / 1000, peak: peak / MB }));
  await memory.close();
}

async function measure(size) {
  const dir = fs.mkdtempSync(join(tmpdir(), "keepsake-import-"));
  const beside = await open({ dir, config });
  try {
    progress(`${size} MB`);
    writeExport(join(dir, "conversations.json"), size * MB);
    const child = promisify(execFile)(process.execPath, [import.meta.filename, "--child", dir]);
    let longest = 0;
    while (!(await Promise.race([child, sleep(500)]))) {
      const write = () => beside.setWorking({ session: "beside", key: "at", value: Date.now() });
      longest = Math.max(longest, (await timed(write)).ms);
    }
    const { imported, seconds, peak } = JSON.parse((await child).stdout);
    return [`${size} MB`, String(imported), seconds, peak, longest];
  } finally {
    await beside.close();
    fs.rmSync(dir, { recursive: true, force: true });
  }
}

if (flags.child) {
  await importIn(flags.child);
} else {
  const rows = [["File", "Messages", "Seconds", "Peak RSS, MB", "Longest write beside it, ms"]];
  for (const size of flags.sizes.split(",")) rows.push(await measure(Number(size)));
  table("Import", rows);
}
