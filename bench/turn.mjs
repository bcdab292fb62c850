// Times a whole `recall` with the English model, beside another checkout's if one is given.
//
//   node bench/turn.mjs [--size 100000] [--against DIR]
//
// It copies the store that scale.mjs has built for that size.

import fs from "node:fs";
import { join, resolve } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { pathToFileURL } from "node:url";
import { parseArgs } from "node:util";
import { queries } from "./lib/chat.mjs";
import { quantile, table, timed } from "./lib/measure.mjs";
import { readLines } from "./lib/score.mjs";
import { CACHE, healthyStatus, PROVIDERS, withStore } from "./lib/stores.mjs";
import { fillVectors } from "./lib/vectors.mjs";

const [WARM_UP, ROUNDS] = [40, 150];

const options = { size: { type: "string", default: "100000" }, against: { type: "string" } };
const { values: flags } = parseArgs({ options });
const [original, dir] = [join(CACHE, `scale-${flags.size}`, "keepsake.db"), join(CACHE, "turn")];
if (!fs.existsSync(original)) throw new Error(`Build the store first: npm run bench -- scale --sizes ${flags.size}`);

const config = { ...PROVIDERS.local.config, recall: { deadlineMs: 10_000 } };
fs.rmSync(dir, { recursive: true, force: true });
fs.cpSync(original, join(dir, "0", "keepsake.db"));
await withStore(join(dir, "0"), { config }, async (memory) => {
  while (!(await healthyStatus(memory)).includes("keywords and meaning")) await sleep(100);
  await sleep(1000);
});
fillVectors(join(dir, "0"), Number(flags.size));

const checkouts = [join(import.meta.dirname, ".."), ...(flags.against ? [resolve(flags.against)] : [])];
if (flags.against) fs.cpSync(join(dir, "0"), join(dir, "1"), { recursive: true });
const memories = [];
for (const [n, checkout] of checkouts.entries()) {
  const { open } = await import(pathToFileURL(join(checkout, "js/memory.js")).href);
  memories.push(await open({ dir: join(dir, String(n)), config }));
  await memories[n].settle();
}

const frames = readLines(join(import.meta.dirname, "fit/data/frames.jsonl.gz"));
const KINDS = {
  "A question": (words) => `what did I say about ${words}?`,
  "A prompt that needs no memory": (words) => `write a poem on ${words}`,
  "A long prompt": (words, n) => frames[n % frames.length].text.replace("{Q}", `what do I think of ${words}?`),
};
const rows = [];
for (const [kind, prompt] of Object.entries(KINDS)) {
  const times = memories.map(() => []);
  for (const [n, words] of queries(WARM_UP + ROUNDS).entries()) {
    for (const [which, memory] of memories.entries()) {
      const { ms } = await timed(() => memory.recall({ query: prompt(words, n) }));
      if (n >= WARM_UP) times[which].push(ms);
    }
  }
  const [ours, other] = times.map((all) => quantile(all, 0.5));
  rows.push([kind, ours, quantile(times[0], 0.95), other ?? "", other ? (ours / other).toFixed(2) : ""]);
}
for (const memory of memories) await memory.close();
fs.rmSync(dir, { recursive: true });
table(`A whole recall at ${flags.size} messages, in ms.`, [
  ["", "Median", "p95", "The other's median", "Ratio"],
  ...rows,
]);
