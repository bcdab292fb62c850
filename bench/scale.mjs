// Measures search, the event loop, memory and open time as one scope grows, beside FTS5 and sqlite-vec.
//
//   node bench/scale.mjs [--sizes 10000,100000,1000000] [--reuse] [--no-model]
//
// --reuse keeps the stores of an earlier run, and so leaves out what is measured while they are built.

import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import { cpus } from "node:os";
import { join } from "node:path";
import { DatabaseSync } from "node:sqlite";
import { setTimeout as sleep } from "node:timers/promises";
import { parseArgs, promisify } from "node:util";
import { getLoadablePath } from "sqlite-vec";
import { open } from "../js/memory.js";
import { coreModule } from "../js/wasm.js";
import { instantiate } from "../pkg/keepsake.js";
import { planted, queries, sessions } from "./lib/chat.mjs";
import { openFts5 } from "./lib/fts5.mjs";
import { lateness, mean, progress, quantile, table, timed } from "./lib/measure.mjs";
import { CACHE, healthyStatus, PROVIDERS, withStore } from "./lib/stores.mjs";
import { fillVectors, queryFor, synthetic, vector, WIDTH } from "./lib/vectors.mjs";

const KEYWORD_QUERIES = 100;
const VECTOR_QUERIES = 50;
const WARM_UP = 10;
const BACKFILL_MS = 3000;
const LOCK_MS = 10_000;
/** Memory, the real model and the lock are measured once, at the largest size up to this. */
const WORKING_SIZE = 100_000;

const { values: flags } = parseArgs({
  allowNegative: true,
  options: {
    sizes: { type: "string", default: "10000,100000,1000000" },
    reuse: { type: "boolean", default: false },
    model: { type: "boolean", default: true },
  },
});
const sizes = flags.sizes.split(",").map(Number);
if (!sizes.every((size) => Number.isInteger(size) && size >= 2000)) throw new Error("a size is 2000 or more");

const script = (name) => join(import.meta.dirname, "lib", name);
const percent = (shares) => 100 * mean(shares.map(Number));

async function ingest(system, size, name) {
  let done = 0;
  for (const session of sessions(size)) {
    await system.observe(session);
    done += session.messages.length;
    if (done % 100_000 === 0) progress(`${name} has ${done} of ${size}`);
  }
  await system.settle();
}

/** Lets an embedder work on the backlog for a while, then puts synthetic vectors in its space. */
async function backfill(dir, size, options) {
  const work = async (memory) => {
    while (!(await healthyStatus(memory)).includes("keywords and meaning")) await sleep(100);
    await sleep(BACKFILL_MS);
    await healthyStatus(memory);
  };
  const late = await withStore(dir, options, (memory) => lateness(() => work(memory)));
  fillVectors(dir, size);
  return late;
}

async function build(dir, size) {
  const built = join(dir, "built");
  if (flags.reuse && fs.existsSync(built)) return {};
  fs.rmSync(dir, { recursive: true, force: true });
  const fill = (memory) => timed(() => lateness(() => ingest(memory, size, "Keepsake")));
  const { value: late, ms } = await withStore(dir, PROVIDERS.off, fill);
  const baseline = openFts5(join(dir, "fts5.db"));
  await ingest(baseline, size, "FTS5");
  baseline.close();
  progress("storing vectors");
  const backfillLate = await backfill(dir, size, synthetic(size));
  fs.writeFileSync(built, "");
  return {
    "Ingest, messages a second": ((1000 * size) / ms).toFixed(0),
    "Event loop's worst lateness during ingest, ms": late,
    "Event loop's worst lateness during back-fill, mock embedder, ms": backfillLate,
  };
}

async function opening(dir) {
  const times = [];
  for (let round = 0; round < 7; round++) {
    const { value: memory, ms } = await timed(() => open({ dir, ...PROVIDERS.off }));
    await memory.close();
    times.push(ms);
  }
  return { "Open, median, ms": quantile(times, 0.5) };
}

async function keywords(dir, memory) {
  const systems = { Keepsake: memory, FTS5: openFts5(join(dir, "fts5.db")) };
  const times = { Keepsake: [], FTS5: [] };
  for (const [n, query] of queries(WARM_UP + KEYWORD_QUERIES).entries()) {
    for (const [name, system] of Object.entries(systems)) {
      const { value: hits, ms } = await timed(() => system.search({ query, limit: 10 }));
      if (n >= WARM_UP) times[name].push({ ms, found: hits.length > 0 });
    }
  }
  if (times.FTS5.some(({ found }, n) => found && !times.Keepsake[n].found)) throw new Error("a search found nothing");
  const at = (name, share) =>
    quantile(
      times[name].map(({ ms }) => ms),
      share,
    );
  const rows = {
    "Keyword search, median, ms": at("Keepsake", 0.5),
    "Keyword search, median, FTS5, ms": at("FTS5", 0.5),
    "Keyword search, p95, ms": at("Keepsake", 0.95),
    "Keyword search, p95, FTS5, ms": at("FTS5", 0.95),
    "Keyword search, p95, as a multiple of FTS5's": (at("Keepsake", 0.95) / at("FTS5", 0.95)).toFixed(2),
  };
  for (const [kind, plants] of Map.groupBy(planted, ({ kind }) => kind)) {
    for (const [name, system] of Object.entries(systems)) {
      const found = [];
      for (const { id, query } of plants) {
        found.push((await system.search({ query, limit: 10 })).some((hit) => hit.sources.includes(id)));
      }
      rows[`Old messages in the top ten, by ${kind}, ${name}, %`] = percent(found);
    }
  }
  systems.FTS5.close();
  return rows;
}

/** An exact f32 search, in memory as Keepsake's is. On unit vectors its distance ranks as the cosine does. */
function sqliteVec(size) {
  const db = new DatabaseSync(":memory:", { allowExtension: true });
  db.loadExtension(getLoadablePath());
  db.exec(`CREATE VIRTUAL TABLE v USING vec0 (embedding float[${WIDTH}]); BEGIN`);
  const insert = db.prepare("INSERT INTO v (rowid, embedding) VALUES (?, ?)");
  for (let n = 0; n < size; n++) insert.run(BigInt(n + 1), vector(n, size));
  db.exec("COMMIT");
  const select = db.prepare("SELECT rowid FROM v WHERE embedding MATCH ? AND k = 10");
  return { nearest: (query) => select.all(query).map(({ rowid }) => String(rowid - 1)), close: () => db.close() };
}

/** The scan that `search` runs, in this thread and with nothing around it, as sqlite-vec's is. */
function bareScan(size) {
  const scan = new (instantiate(coreModule()).BareScan)();
  for (let n = 0; n < size; n++) scan.push(n + 1, vector(n, size));
  return (query) => Array.from(scan.nearest(query, 10), (id) => String(id - 1));
}

/** A search reads only as many vectors as its deadline allows, and the last message's comes last. */
async function loadVectors(memory, size) {
  await memory.settle();
  for (let attempt = 0; attempt < 100; attempt++) {
    const hits = await memory.search({ query: queryFor(size - 1), limit: 100 });
    if (hits.some((hit) => hit.sources.includes(String(size - 1)))) return;
  }
  throw new Error("the stored vectors are not found");
}

async function vectors(size, memory) {
  const loading = await timed(() => loadVectors(memory, size));
  const [exact, scan] = [sqliteVec(size), bareScan(size)];
  const [whole, ours, theirs, kept] = [[], [], [], []];
  for (let n = 0; n < WARM_UP; n++) await Promise.all([memory.search({ query: queryFor(n) }), scan(vector(n, size))]);
  for (let n = size; n < size + VECTOR_QUERIES; n++) {
    const query = vector(n, size);
    whole.push((await timed(() => memory.search({ query: queryFor(n), limit: 10 }))).ms);
    const [found, wanted] = [await timed(() => scan(query)), await timed(() => exact.nearest(query))];
    ours.push(found.ms);
    theirs.push(wanted.ms);
    kept.push(...wanted.value.map((id) => found.value.includes(id)));
  }
  exact.close();
  await healthyStatus(memory);
  return {
    "Reading all vectors into memory, ms": loading.ms,
    "Vector scan, median, ms": quantile(ours, 0.5),
    "Vector scan, median, sqlite-vec, ms": quantile(theirs, 0.5),
    "Vector scan, as a multiple of sqlite-vec's speed": quantile(theirs, 0.5) / quantile(ours, 0.5),
    "Whole search by vector, with ranking and thread hops, median, ms": quantile(whole, 0.5),
    "Exact top ten kept, %": percent(kept),
  };
}

async function whileLocked(dir, memory) {
  const args = [script("lock.mjs"), join(dir, "keepsake.db"), LOCK_MS];
  const holder = spawn(process.execPath, args, { stdio: ["ignore", "pipe", "inherit"] });
  await once(holder.stdout, "readable");
  const [reads, asked] = [[], queries(KEYWORD_QUERIES)];
  const late = await lateness(async () => {
    const write = memory.observe({ session: "locked", messages: [{ id: "late", role: "user", text: "heron" }] });
    const read = async () => {
      for (let n = 0; holder.exitCode === null && holder.signalCode === null; n++) {
        reads.push((await timed(() => memory.search({ query: asked[n % asked.length] }))).ms);
        await sleep(50);
      }
    };
    await Promise.all([write, read()]);
  });
  if (holder.exitCode !== 0) throw new Error("the other process did not hold the lock");
  if ((await memory.search({ query: "heron" })).length === 0) throw new Error("the write that waited was lost");
  return {
    "Event loop's worst lateness while another process holds the lock, ms": late,
    "Slowest search meanwhile, ms": Math.max(...reads),
  };
}

async function resident(dir, provider, label) {
  const { stdout } = await promisify(execFile)(process.execPath, [script("resident.mjs"), dir, provider]);
  const { added, peak } = JSON.parse(stdout);
  return { [`Added memory ${label}, MB`]: added, [`Added memory ${label}, at the peak, MB`]: peak };
}

/** These write, so they get a copy of the store. */
async function inUse(original, size) {
  const dir = join(CACHE, "scale-copy");
  fs.rmSync(dir, { recursive: true, force: true });
  fs.cpSync(join(original, "keepsake.db"), join(dir, "keepsake.db"));
  const rows = await withStore(dir, PROVIDERS.off, (memory) => whileLocked(dir, memory));
  Object.assign(rows, await resident(dir, "off", "without the model"));
  if (flags.model) {
    rows["Event loop's worst lateness during back-fill, real model, ms"] = await backfill(dir, size, PROVIDERS.local);
    Object.assign(rows, await resident(dir, "local", "with the English model"));
    await backfill(dir, size, PROVIDERS.multilingual);
    Object.assign(rows, await resident(dir, "multilingual", "with the multilingual model"));
  }
  fs.rmSync(dir, { recursive: true });
  return rows;
}

const workingSize = Math.max(Math.min(...sizes), ...sizes.filter((size) => size <= WORKING_SIZE));
const columns = [];
for (const size of sizes) {
  const [dir, column] = [join(CACHE, `scale-${size}`), {}];
  const steps = {
    building: () => build(dir, size),
    opening: () => opening(dir),
    "keyword search": () => withStore(dir, PROVIDERS.off, (memory) => keywords(dir, memory)),
    "vector search": () => withStore(dir, synthetic(size), (memory) => vectors(size, memory)),
    ...(size === workingSize && { "the lock and memory": () => inUse(dir, size) }),
  };
  for (const [name, step] of Object.entries(steps)) {
    progress(`${size}: ${name}`);
    // One failure should not cost the rest of a long run.
    await step().then(
      (rows) => Object.assign(column, rows),
      (error) => {
        console.error(error);
        column[`Failed: ${name}`] = "yes";
        process.exitCode = 1;
      },
    );
  }
  columns.push(column);
}

progress("done");
table(`Messages in one scope. ${cpus().length} cores of ${cpus()[0].model}, Node ${process.versions.node}.`, [
  ["", ...sizes.map((size) => size.toLocaleString("en"))],
  ...[...new Set(columns.flatMap(Object.keys))].map((name) => [name, ...columns.map((column) => column[name])]),
]);
