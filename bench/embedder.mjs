// Measures the local embedder beside onnxruntime-web (wasm, one thread) on the same model file.
//
//   node bench/embedder.mjs [model.onnx's folder]
//
// With no folder it uses the default model, and fetches that if need be.

import { createHash } from "node:crypto";
import { globSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { LocalModel } from "../js/local-model.js";
import { spec as usual } from "../tests/support/model-spec.mjs";

const LENGTHS = [16, 48, 128];
const ROUNDS = 31;
const MB = 2 ** 20;

const SENTENCES = [
  "What did I say about my sister's birthday?",
  "I moved to Lisbon last March, and I still haven't found a decent dentist.",
  "We decided to keep PostgreSQL 16 on port 5433 until the migration is done.",
  "Thanks, that helps!",
  "My daughter is allergic to peanuts, so please never suggest satay.",
  "The build fails with ENOENT in loadConfig() when $HOME/.config/app.json is missing.",
  "Caroline went to a support group on 7 May 2023 and said it was really powerful.",
  "Remind me which hotel we liked in Kyoto — the one near the river, ¥18,000 a night?",
  "I prefer short answers, metric units and no emoji 🙂",
  "Où est le café où nous avons déjeuné à Zürich ?",
  "我下周三要去北京开会。",
  "ok",
];
const PASSAGE = SENTENCES.slice(0, 9).join(" ").repeat(2);

const folder = process.argv[2] ?? null;
const spec = { ...usual, folder };
const { cacheDir } = spec;

/** Wall time, and the CPU time of all threads, which a busy machine disturbs less. */
async function timed(work) {
  const [start, before] = [performance.now(), process.cpuUsage()];
  const value = await work();
  const { user, system } = process.cpuUsage(before);
  return { value, wall: performance.now() - start, cpu: (user + system) / 1000 };
}

/** The reference has a tokenizer of its own too, so that a fault in ours shows in the cosine. */
async function reference(digest) {
  const [ort, { Tokenizer }] = await Promise.all([import("onnxruntime-web"), import("@huggingface/tokenizers")]);
  ort.env.wasm.numThreads = 1;
  const home = folder ?? join(cacheDir, spec.repo);
  const files = globSync("**/*.onnx", { cwd: home }).map((name) => readFileSync(join(home, name)));
  const file = files.find((bytes) => createHash("sha256").update(bytes).digest("hex") === digest);
  const session = await ort.InferenceSession.create(file);
  const tokenizer = new Tokenizer(JSON.parse(readFileSync(join(home, "tokenizer.json"), "utf8")), {});
  return async (text, maxTokens) => {
    const { ids } = tokenizer.encode(text);
    const kept = [...ids.slice(0, -1).slice(0, maxTokens - 1), ids.at(-1)];
    const inputs = { input_ids: kept, attention_mask: kept.map(() => 1), token_type_ids: kept.map(() => 0) };
    const tensor = (name) => new ort.Tensor("int64", BigInt64Array.from(inputs[name], BigInt), [1, kept.length]);
    const outputs = await session.run(Object.fromEntries(session.inputNames.map((name) => [name, tensor(name)])));
    const { data, dims } = outputs.sentence_embedding ?? outputs[session.outputNames[0]];
    const sum = new Float32Array(dims.at(-1));
    for (let at = 0; at < data.length; at++) sum[at % sum.length] += data[at];
    return sum;
  };
}

const cosine = (a, b) => a.reduce((sum, value, at) => sum + value * b[at], 0) / Math.hypot(...a) / Math.hypot(...b);
const median = (runs, key) => runs.map((run) => run[key]).sort((a, b) => a - b)[runs.length >> 1];

const model = new LocalModel();
const idle = process.memoryUsage.rss();
let fetched = false;
const load = await timed(() =>
  model.load(spec, () => {
    fetched = true;
  }),
);
for (let round = 0; round < 10; round++) await model.embed(PASSAGE, 128);
const [added, peak] = [process.memoryUsage.rss(), process.resourceUsage().maxRSS * 1024].map((rss) => rss - idle);
console.log(`Load: ${load.wall.toFixed(0)} ms (${load.cpu.toFixed(0)} ms of CPU)`);
console.log(`Added memory: ${(added / MB).toFixed(0)} MB, ${(peak / MB).toFixed(0)} MB at the peak`);
if (fetched) console.log("Both include the download. Run again to measure a cached model.");

const runtimes = [(text, maxTokens) => model.embed(text, maxTokens), await reference(load.value.digest)];
const cosines = [];
for (const [text, maxTokens] of [...SENTENCES.map((text) => [text, 128]), ...LENGTHS.map((n) => [PASSAGE, n])]) {
  cosines.push(cosine(await runtimes[0](text, maxTokens), await runtimes[1](text, maxTokens)));
}
console.log(`Least cosine over ${cosines.length} texts: ${Math.min(...cosines).toFixed(5)}`);

console.log(`\nMedian of ${ROUNDS} interleaved runs, in ms. Keepsake's include the trip to its thread.\n`);
console.log("| Tokens | Keepsake | onnxruntime-web | Ratio | Keepsake, CPU | onnxruntime-web, CPU | Ratio |");
console.log("| --- | --- | --- | --- | --- | --- | --- |");
for (const tokens of LENGTHS) {
  // Cut near the limit, so that neither side spends time on words that it then drops.
  const text = PASSAGE.slice(0, tokens * 5);
  const runs = [[], []];
  for (let round = 0; round < ROUNDS; round++) {
    for (const [at, embed] of runtimes.entries()) runs[at].push(await timed(() => embed(text, tokens)));
  }
  const cells = ["wall", "cpu"].flatMap((key) => {
    const [ours, theirs] = runs.map((own) => median(own, key));
    return [ours.toFixed(1), theirs.toFixed(1), (ours / theirs).toFixed(2)];
  });
  console.log(`| ${[tokens, ...cells].join(" | ")} |`);
}
await model.close();
