// npm run bench -- soak [TURNS]: what a process holds through 40,000 turns, with 40 reloads in the first half.
import { setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";
import { soak } from "../tests/support/soak.mjs";
import { mean, progress, table } from "./lib/measure.mjs";

setFlagsFromString("--expose-gc");
globalThis.gc = runInNewContext("gc");

const turns = Number(process.argv[2] ?? 40_000);
// Answers of a usual length, so that the store outgrows SQLite's page cache early.
const options = { turns, stretches: 80, reloads: 40, padding: " It went by the night train.".repeat(30) };
const { samples, workersLeft } = await soak(options, (sample) => progress(JSON.stringify(sample)));
const parts = [
  ["Resident, MB", "rss", 1e6],
  ["Of that, V8's heaps with their free room", "reserved", 1e6],
  ["Wasm memories and buffers", "external", 1e6],
  ["The rest: Node, compiled code, SQLite's cache, the allocator", "rest", 1e6],
  ["Live objects on the host's thread, MB", "heapUsed", 1e6],
  ["Objects on the store's thread, MB", "workerHeap", 1e6],
  ["The store on disk, MB", "store", 1e6],
  ["Workers", "workers", 1],
  ["Timers", "timers", 1],
  ["Open files", "files", 1],
];
const eighths = Array.from({ length: 8 }, (_, n) => samples.slice(10 * n, 10 * n + 10));
table(`${turns} turns; ${workersLeft} workers left, ${samples.at(-1).warnings} warnings`, [
  ["Mean up to turn", ...eighths.map((some) => String(some.at(-1).turn))],
  ...parts.map(([title, name, unit]) => [title, ...eighths.map((some) => mean(some.map((one) => one[name])) / unit)]),
]);
