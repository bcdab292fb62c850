// Scores recall on labelled sets beside plain FTS5, and shows what each ranking signal is worth.
//
//   node bench/quality.mjs SET[:CASES]... [--embeddings off,local,multilingual]
//                          [--quiet FILE] [--strangers FILE] [--memory-core] [--json FILE] [--reuse]
//
// A set is JSON lines, gzipped or not; lib/score.mjs gives the shape. SET:20 is its first 20 cases.
// --quiet names a file of prompts that need no memory, one a line. The default is quiet.txt beside the set.
// --strangers names JSON lines of { prompt }: real prompts about nobody in the set. The default is
// strangers.jsonl.gz beside it.
// --postgres also scores Keepsake on a PostgreSQL server that it starts.
// --reuse keeps the stores of an earlier run. It suits a change to ranking, but not one to what is stored.
// docs/benchmarks.md says what the figures mean.

import fs from "node:fs";
import { availableParallelism } from "node:os";
import { basename, dirname, join } from "node:path";
import { parseArgs } from "node:util";
import { Cluster } from "../scripts/setup/postgres.mjs";
import { openFts5 } from "./lib/fts5.mjs";
import { progress, table } from "./lib/measure.mjs";
import { openMemoryCore } from "./lib/memory-core.mjs";
import { curvePoint, examine, readLines, readSet, summarise, teach } from "./lib/score.mjs";
import { CACHE, healthyStatus, PROVIDERS, withStore } from "./lib/stores.mjs";

/** The values of `recallThreshold`, beside the default, that make up the curve. */
const THRESHOLDS = [0.005, 0.05, 0.1, 0.3];
const frames = readLines(join(import.meta.dirname, "fit/data/frames.jsonl.gz"));

const { values: flags, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    embeddings: { type: "string", default: "off,local" },
    quiet: { type: "string" },
    strangers: { type: "string" },
    "memory-core": { type: "boolean" },
    json: { type: "string" },
    postgres: { type: "boolean" },
    reuse: { type: "boolean" },
    jobs: { type: "string", default: String(Math.min(4, availableParallelism())) },
  },
});
const providers = flags.embeddings.split(",");
if (positionals.length === 0 || !providers.every((provider) => provider in PROVIDERS)) {
  console.error(
    "Usage: npm run bench -- quality SET[:CASES]... [--embeddings off,local] [--memory-core] [--json FILE]",
  );
  process.exit(1);
}

function loadSet(argument) {
  const [, file, count] = /^(.*?)(?::(\d+))?$/.exec(argument);
  const [all, stem] = [readSet(file), basename(file).split(".")[0]];
  const cases = all.slice(0, count && Number(count));
  const beside = (given, name) => given ?? [join(dirname(file), name)].find(fs.existsSync);
  const [quietFile, strangersFile] = [beside(flags.quiet, "quiet.txt"), beside(flags.strangers, "strangers.jsonl.gz")];
  const quiet = quietFile ? fs.readFileSync(quietFile, "utf8").trim().split("\n") : [];
  const strangers = strangersFile ? readLines(strangersFile).map(({ prompt }) => prompt) : [];
  const each = Math.ceil(strangers.length / cases.length);
  const prompts = (number) => ({ quiet, frames, strangers: strangers.slice(number * each, (number + 1) * each) });
  return { stem, name: cases.length < all.length ? `${stem}, first ${count}` : stem, cases, prompts };
}

async function scoreOther(memory, one, options) {
  try {
    await teach(memory, one);
    return await examine(memory, one, options);
  } finally {
    await memory.close();
  }
}

async function scoreKeepsake(provider, url, { stem, prompts }, one, number) {
  const dir = join(CACHE, "quality", `${stem}-${number}-${provider}${url ? "-server" : ""}`);
  if (!flags.reuse) fs.rmSync(dir, { recursive: true, force: true });
  const storage = { url, schema: `${stem}_${number}_${provider}`.toLowerCase().replace(/\W/g, "_") };
  const config = { ...PROVIDERS[provider].config, storage };
  const rows = await withStore(dir, { config }, async (memory) => {
    await teach(memory, one);
    await healthyStatus(memory);
    return examine(memory, one, { ...prompts(number), isOurs: true });
  });
  for (const recallThreshold of provider === "local" ? THRESHOLDS : []) {
    const point = (memory) => memory.settle().then(() => curvePoint(memory, one, recallThreshold));
    rows.push(...(await withStore(dir, { config: { ...config, recallThreshold } }, point)));
  }
  return rows;
}

const systems = new Map([["FTS5", ({ prompts }, one, number) => scoreOther(openFts5(), one, prompts(number))]]);
const server = flags.postgres ? (await Cluster.create()).url : undefined;
for (const provider of providers) {
  const name = `Keepsake, ${provider === "off" ? "no" : provider} model`;
  systems.set(name, scoreKeepsake.bind(null, provider, undefined));
  if (server) systems.set(`${name}, PostgreSQL`, scoreKeepsake.bind(null, provider, server));
}
for (const hybrid of flags["memory-core"] ? providers.map((provider) => provider === "local") : []) {
  const score = async ({ prompts }, one, number) =>
    scoreOther(await openMemoryCore({ hybrid }), one, { strangers: prompts(number).strangers });
  systems.set(`memory-core, ${hybrid ? "hybrid" : "keyword"}`, score);
}

async function scoreSet(set, system, score) {
  const [waiting, rows] = [set.cases.entries(), []];
  const work = async () => {
    for (const [number, one] of waiting) {
      rows[number] = await score(set, one, number);
      if (system !== "FTS5") progress(`${set.name}: ${system}: case ${number + 1} of ${set.cases.length}`);
    }
  };
  await Promise.all(Array.from({ length: Number(flags.jobs) }, work));
  return { set: set.name, system, ...summarise(rows.flat()) };
}

// Cases run side by side, and should not each fetch the model.
for (const provider of providers) {
  await withStore(join(CACHE, "empty"), PROVIDERS[provider], (memory) => memory.settle());
}

const results = [];
for (const set of positionals.map(loadSet)) {
  for (const [system, score] of systems) {
    results.push(await scoreSet(set, system, score));
    if (flags.json) fs.writeFileSync(flags.json, `${JSON.stringify(results, null, 2)}\n`);
  }
}

const FIGURES = ["top10", "injected", "chars", "silent", "wasted", "quiet", "short", "long"];
table("Recall, in percent and characters.", [
  ["Set", "Questions", "System", ...FIGURES],
  ...results.map((row) => [row.set, String(row.questions), row.system, ...FIGURES.map((name) => row[name])]),
]);
table("The curves: by `recallThreshold` for Keepsake, and by where the block is cut for the others.", [
  ["Set", "System", "Point", "injected", "chars"],
  ...results.flatMap((row) => row.curve.map((at) => [row.set, row.system, String(at.point), at.injected, at.chars])),
]);

const searching = results.filter((row) => row.top10 !== null);
for (const [set, rows] of Map.groupBy(searching, (row) => row.set)) {
  const kinds = Object.keys(rows[0].top10ByKind);
  if (kinds.length < 2) continue;
  table(`top10 on ${set}, by kind of question.`, [
    ["Kind", ...rows.map((row) => row.system)],
    ...kinds.map((kind) => [kind, ...rows.map((row) => row.top10ByKind[kind])]),
  ]);
}

const ablated = results.filter((row) => row.allSignals !== null);
const signals = [...new Set(ablated.flatMap((row) => Object.keys(row.without)))].sort();
table("The change in top10 when the first 100 hits are sorted again without one signal.", [
  ["Left out", ...ablated.map((row) => `${row.set}: ${row.system}`)],
  ["Nothing (top10)", ...ablated.map((row) => row.allSignals)],
  ...signals.map((name) => [
    name,
    ...ablated.map((row) => (name in row.without ? row.without[name] - row.allSignals : "")),
  ]),
]);

table("The hits of `search` by score: their mean score, and how many are evidence, in percent.", [
  ["Set", "System", "From", "Score", "Evidence"],
  ...ablated.flatMap((row) =>
    row.bands.map((band) => [row.set, row.system, String(band.least), band.score, band.evidence]),
  ),
]);
