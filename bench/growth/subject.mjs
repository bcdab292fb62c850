// A subject that keeps changing: npm run bench -- growth subject [VALUES] [--postgres]
// How the time grows with ten times the values, and what recall takes while a fact with that many is forgotten.
import { Cluster } from "../../scripts/setup/postgres.mjs";
import { scratch } from "../../tests/support/store.mjs";
import { progress, quantile, table, timed } from "../lib/measure.mjs";
import { healthyStatus, withStore } from "../lib/stores.mjs";

const DEADLINE_MS = 500;
const count = Number(process.argv.slice(3).find((word) => /^\d+$/.test(word)) ?? 3_000);
const cluster = process.argv.includes("--postgres") ? await Cluster.create() : undefined;
let stores = 0;

function withFresh(use) {
  const storage = cluster && { url: cluster.url, schema: `s${stores++}` };
  return withStore(scratch(), { config: { embeddings: { provider: "off" }, storage } }, use);
}

const town = (n) => `Qu${[1, 14, 196, 2_744].map((place) => "bdfgklmnprstvz"[Math.floor(n / place) % 14]).join("a")}ia`;
const START = Date.now() - 60 * 24 * 3_600_000;
const said = (size, text, minute = (n) => n) =>
  Array.from({ length: size }, (_, n) => ({ id: n, role: "user", text: text(n), time: START + 60_000 * minute(n) }));
const lives = (n) => `I live in ${town(n)}.`;

async function tell(memory, messages, together = 1_000) {
  for (let at = 0; at < messages.length; at += together) {
    await memory.observe({ session: crypto.randomUUID(), messages: messages.slice(at, at + together) });
    await memory.settle();
  }
}

const CASES = {
  "In order": (memory, size) => tell(memory, said(size, lives)),
  "In order, one at a time": (memory, size) => tell(memory, said(size, lives), 1),
  "Newest first": (memory, size) => tell(memory, said(size, lives).reverse()),
  "In no order": (memory, size) =>
    tell(
      memory,
      said(size, lives, (n) => (n * 7_919) % size),
    ),
  "Moves that may be to a town or a firm": (memory, size) =>
    tell(
      memory,
      said(size, (n) => `I moved to ${town(n)}.`),
    ),
  "Four values in turns": (memory, size) =>
    tell(
      memory,
      said(size, (n) => lives(n % 4)),
    ),
  async "A long-term value"(memory, size) {
    for (let value = 0; value < size; value++) await memory.setValue({ key: "level", value });
  },
};

/** After a run in another scope, which compiles the code. */
function measure(run, size) {
  return withFresh(async (memory) => {
    const caller = { channel: "bench", sender: "warm" };
    const as = (method) => (input) => memory[method]({ ...input, caller });
    await run({ ...memory, observe: as("observe"), setValue: as("setValue") }, 200);
    const before = process.cpuUsage();
    const { ms } = await timed(() => run(memory, size));
    const { user, system } = process.cpuUsage(before);
    await healthyStatus(memory);
    return { ms, cpu: user + system };
  });
}

const rows = [];
for (const [name, run] of Object.entries(CASES)) {
  progress(name);
  const [few, many] = [await measure(run, count / 10), await measure(run, count)];
  rows.push([name, few.ms, many.ms, many.ms / few.ms, many.cpu / few.cpu]);
}
table(`${count / 10} values against ${count}. A ratio of 10 is linear.`, [
  ["", "ms", "ms, tenfold", "Ratio", "Ratio of this process's CPU time"],
  ...rows,
]);

await withFresh(async (memory) => {
  await tell(memory, [...said(count + 1, lives), { id: "kayak", role: "user", text: "The kayak is green." }]);
  const recall = async () => {
    const { ms, value } = await timed(() => memory.recall({ query: "Is the kayak green?" }));
    if (!value.text.includes("green")) throw new Error("recall gave no block");
    return ms;
  };
  const [idle, busy] = [[], []];
  while (idle.length < 50) idle.push(await recall());
  const { id } = (await memory.facts()).find((fact) => fact.text.includes(town(count)));
  let forgotten;
  const forgetting = timed(() => memory.tool("memory_forget", { memoryId: id })).then((outcome) => {
    forgotten = outcome;
  });
  do busy.push(await recall());
  while (!forgotten);
  await forgetting;
  if ((await memory.facts({ history: true })).some((fact) => fact.text.includes("I live in")))
    throw new Error(`not all was forgotten: ${JSON.stringify(forgotten.value.details)}`);
  const row = (name, times) => {
    const worst = Math.max(...times);
    return [name, String(times.length), quantile(times, 0.5), worst, (worst / DEADLINE_MS).toFixed(2)];
  };
  table(`Recall while a fact with ${count} past values is forgotten, which took ${forgotten.ms.toFixed(0)} ms`, [
    ["", "Recalls", "Median ms", "Worst ms", "Worst over the deadline"],
    row("Before", idle.slice(10)),
    row("Meanwhile", busy),
  ]);
});
