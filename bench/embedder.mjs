// Measures the two built-in models, and onnxruntime-web (wasm, one thread) on the English one's file.
// It fetches the models if need be.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { LocalModel } from "../js/local-model.js";
import { english, multilingual } from "../tests/support/model-spec.mjs";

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

/** Wall time, and the CPU time of all threads, which a busy machine disturbs less. */
async function timed(work) {
  const [start, before] = [performance.now(), process.cpuUsage()];
  const value = await work();
  const { user, system } = process.cpuUsage(before);
  return { value, wall: performance.now() - start, cpu: (user + system) / 1000 };
}

/** The reference has a tokenizer of its own too, so that a fault in ours shows in the cosine. */
async function reference() {
  const [ort, { Tokenizer }] = await Promise.all([import("onnxruntime-web"), import("@huggingface/tokenizers")]);
  ort.env.wasm.numThreads = 1;
  const home = join(english.cacheDir, english.repo);
  const session = await ort.InferenceSession.create(readFileSync(join(home, english.models[0].path)));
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

const models = [];
for (const spec of [english, multilingual]) {
  const [model, idle] = [new LocalModel(), process.memoryUsage.rss()];
  let fetched = "";
  const load = await timed(() =>
    model.load(spec, () => {
      fetched = " Both include the download: run again to measure a cached model.";
    }),
  );
  for (let round = 0; round < 10; round++) await model.embed(PASSAGE, 128);
  const added = (process.memoryUsage.rss() - idle) / MB;
  console.log(`${spec.repo} loads in ${load.wall.toFixed(0)} ms and adds ${added.toFixed(0)} MB.${fetched}`);
  models.push(model);
}

const runtimes = [...models.map((model) => model.embed.bind(model)), await reference()];
const cosines = [];
for (const [text, maxTokens] of [...SENTENCES.map((text) => [text, 128]), ...LENGTHS.map((n) => [PASSAGE, n])]) {
  cosines.push(cosine(await runtimes[0](text, maxTokens), await runtimes[2](text, maxTokens)));
}
console.log(`Least cosine over ${cosines.length} texts: ${Math.min(...cosines).toFixed(5)}`);

console.log(`\nMedian of ${ROUNDS} interleaved runs, in ms. Keepsake's include the trip to its thread.\n`);
console.log("| Tokens | Time | English | onnxruntime-web | Ratio | Multilingual | Ratio to English |");
console.log("| --- | --- | --- | --- | --- | --- | --- |");
for (const tokens of LENGTHS) {
  // Cut near the limit, so that no side spends time on words that it then drops.
  const text = PASSAGE.slice(0, tokens * 5);
  const runs = runtimes.map(() => []);
  for (let round = 0; round < ROUNDS; round++) {
    for (const [at, embed] of runtimes.entries()) runs[at].push(await timed(() => embed(text, tokens)));
  }
  for (const key of ["wall", "cpu"]) {
    const [ours, wider, theirs] = runs.map((own) => median(own, key));
    const cells = [ours, theirs, ours / theirs, wider, wider / ours].map((value) => value.toFixed(2));
    console.log(`| ${[tokens, key, ...cells].join(" | ")} |`);
  }
}
await Promise.all(models.map((model) => model.close()));
