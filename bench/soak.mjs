// npm run bench -- soak [TURNS]: what a process holds through 20,000 turns and 20 reloads of the plugin.
import { setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";
import { soak } from "../tests/support/soak.mjs";
import { mean, progress, table } from "./lib/measure.mjs";

setFlagsFromString("--expose-gc");
globalThis.gc = runInNewContext("gc");

const turns = Number(process.argv[2] ?? 20_000);
const { samples, workersLeft } = await soak({ turns, reloads: 20 }, (sample) => progress(JSON.stringify(sample)));
const parts = [
  ["Resident MB", "rss", 1e6],
  ["The same without V8's young generation", "rssLessYoung", 1e6],
  ["JS heap MB", "heapUsed", 1e6],
  ["Workers", "workers", 1],
  ["Timers", "timers", 1],
  ["Open files", "files", 1],
];
const row = ([title, name, unit]) => {
  const [early, late] = [samples.slice(4, 8), samples.slice(-4)].map(
    (some) => mean(some.map((one) => one[name])) / unit,
  );
  return [title, early, late, early ? (late / early).toFixed(2) : ""];
};
table(`${turns} turns; ${workersLeft} workers left, ${samples.at(-1).warnings} warnings`, [
  ["", "Reloads 5 to 8", "Reloads 17 to 20", "Ratio"],
  ...parts.map(row),
]);
