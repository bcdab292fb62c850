// The choice between the two built-in models, and a model of the user's. Each is fetched once into the cache.
import assert from "node:assert/strict";
import { createReadStream, existsSync, statSync } from "node:fs";
import { join } from "node:path";
import { before, test } from "node:test";
import { open } from "../js/memory.js";
import { modelFiles } from "../js/model-files.js";
import { serve } from "./gateway/harness/loopback.mjs";
import { waitFor } from "./gateway/harness/wait.mjs";
import { e5, english, multilingual } from "./support/model-spec.mjs";
import { edit, rows, scratch, storageOf } from "./support/store.mjs";

const { cacheDir } = english;
const ENGLISH = { dog: "Our spaniel chews every slipper in the house", car: "The Volvo needs new brake pads" };
const GERMAN = {
  bees: "Ich halte seit dem Frühling zwei Bienenvölker im Garten",
  tooth: "Mir tut seit Tagen ein Backenzahn weh",
  piano: "Meine Tochter übt jeden Abend eine Stunde Klavier",
};
const [ABOUT_DOG, ABOUT_TOOTH] = ["what dog do I have?", "should I see a dentist?"];

before(() => Promise.all([english, multilingual, e5].map((spec) => modelFiles(spec, AbortSignal.timeout(600_000)))));

async function openWith(t, embeddings, dir = scratch()) {
  const memory = await open({ dir, config: { ...storageOf(dir), embeddings, recall: { deadlineMs: 14_000 } } });
  t.after(() => memory.close());
  return {
    ...memory,
    dir,
    async tell(messages) {
      for (const [id, text] of Object.entries(messages)) {
        await memory.observe({ session: id, messages: [{ id, role: "user", text }] });
      }
    },
    best: async (query) => (await memory.search({ query }))[0]?.sources[0],
    status: async () => (await memory.command("/memory-status")).text,
    spaces: () => rows(dir, "SELECT DISTINCT space FROM vector").map(({ space }) => String(space)),
  };
}

/** A hub that serves the cache. `allows(url)` may refuse a file, or hold it back. */
async function hub(t, allows) {
  const asked = [];
  const server = await serve(async (url, _body, response) => {
    asked.push(url);
    const file = join(cacheDir, url.replace(/resolve\/\w+\//, ""));
    if (!existsSync(file) || !(await allows(url))) return response.writeHead(404).end();
    createReadStream(file).pipe(response.writeHead(200, { "content-length": statSync(file).size }));
  });
  t.after(server.close);
  return { baseUrl: server.url, asked };
}

test("a real share of another language fetches the multilingual model, and recall goes on meanwhile", async (t) => {
  const held = Promise.withResolvers();
  const { baseUrl, asked } = await hub(t, (url) => !url.endsWith(".safetensors") || held.promise);
  const memory = await openWith(t, { baseUrl, cacheDir: scratch() });
  await memory.tell({ ...ENGLISH, bees: GERMAN.bees });
  await memory.settle();
  assert.ok(asked.every((url) => url.includes(english.repo)));
  const first = memory.spaces();

  await memory.tell(GERMAN);
  await waitFor(() => asked.at(-1).endsWith(".safetensors"), "the download");
  assert.match(await memory.status(), /other languages, so the multilingual model is fetched \(.*471 MB\)/);
  assert.equal(await memory.best(ABOUT_DOG), "dog");

  held.resolve(true);
  await memory.settle();
  assert.match(await memory.status(), /Search: keywords and meaning, by the multilingual model \(471 MB\)$/m);
  assert.deepEqual([await memory.best(ABOUT_DOG), await memory.best(ABOUT_TOOTH)], ["dog", "tooth"]);
  assert.equal(await memory.best("¿quién toca un instrumento?"), "piano");
  assert.ok(memory.spaces().length === 1 && memory.spaces()[0] !== first[0]);
  assert.ok(asked.every((url) => /\/resolve\/[0-9a-f]{40}\//.test(url)));
});

test("in the middle of a move each passage is found by the vector that it has, and the move lasts", async (t) => {
  const fixed = await openWith(t, { cacheDir, model: english.repo });
  await fixed.tell({ ...ENGLISH, ...GERMAN });
  await fixed.settle();
  const [{ dir }, [old]] = [fixed, fixed.spaces()];
  assert.match(await fixed.status(), /Search: keywords and meaning$/m);
  await fixed.close();
  // While another process holds the job, nothing is moved.
  const lease = `SELECT id, 'embedding', ${Date.now() + 55_000}, 1 FROM scope WHERE id > 0`;
  edit(dir, `INSERT INTO job (scope, kind, due_at, holder) ${lease}`);

  const moving = await openWith(t, { cacheDir }, dir);
  await waitFor(async () => /by the multilingual model.*still to embed/.test(await moving.status()), "the model");
  assert.deepEqual([moving.spaces(), await moving.best(ABOUT_DOG)], [[old], "dog"]);
  edit(dir, "UPDATE job SET due_at = 0, holder = NULL");
  await moving.settle();
  const moved = moving.spaces();
  assert.ok(!moved.includes(old));
  const many = Array.from({ length: 20 }, (_, n) => [`note${n}`, `This is the note that has the number ${n}`]);
  await moving.tell(Object.fromEntries(many));
  await moving.close();

  const later = await openWith(t, { cacheDir }, dir);
  await later.settle();
  assert.deepEqual([later.spaces(), await later.best(ABOUT_TOOTH)], [moved, "tooth"]);
});

test("a hub with neither revisions nor the multilingual model leaves the English one, and status says so", async (t) => {
  const { baseUrl, asked } = await hub(t, (url) => url.startsWith(`/${english.repo}/resolve/main/`));
  const { HF_ENDPOINT } = process.env;
  t.after(() => Object.assign(process.env, { HF_ENDPOINT: HF_ENDPOINT ?? "" }));
  process.env.HF_ENDPOINT = baseUrl;
  const memory = await openWith(t, { cacheDir: scratch() });
  await memory.tell({ ...ENGLISH, ...GERMAN });
  await memory.settle();
  assert.ok(asked.includes(`/${english.repo}/resolve/main/onnx/model.onnx`));
  assert.match(await memory.status(), /multilingual model \(471 MB\) did not load[\s\S]*404[\s\S]*embeddings\.model/);
  assert.equal(await memory.best(ABOUT_DOG), "dog");
});

test("a model that the user has set runs from safetensors with its prefixes, and is never changed", async (t) => {
  const { baseUrl, asked } = await hub(t, () => true);
  const prefixes = { queryPrefix: "query: ", documentPrefix: "passage: " };
  for (const source of [{ model: e5.repo, baseUrl, cacheDir: scratch() }, { modelDir: join(cacheDir, e5.repo) }]) {
    const memory = await openWith(t, { ...source, ...prefixes });
    await memory.tell(ENGLISH);
    await memory.settle();
    assert.deepEqual([await memory.best(ABOUT_DOG), await memory.best("my vehicle")], ["dog", "car"]);
    assert.equal((await memory.recall({ query: "who composed The Planets?" })).text, "");
    await memory.tell(GERMAN);
    await memory.settle();
    assert.match(await memory.status(), /Search: keywords and meaning$/m);
  }
  assert.ok(asked.every((url) => url.includes(e5.repo)));
});

test("what the multilingual model finds far from a prompt is listed after what is near, and opens no block", async (t) => {
  const memory = await openWith(t, { model: multilingual.repo, cacheDir });
  await memory.tell({
    far: "Ich hab jetzt den Twingo von meiner Tante",
    near: "Mein Auto ist leider kaputt",
    ...GERMAN,
  });
  await memory.settle();
  const cited = async (query) => (await memory.recall({ query })).hits.map((hit) => hit.sources[0]);
  const query = "was für ein Auto habe ich?";
  assert.equal((await cited(query))[0], "near");
  assert.deepEqual(
    (await memory.search({ query, limit: 2 })).flatMap((hit) => hit.sources),
    ["near", "far"],
  );
  assert.deepEqual(await cited("wie tief ist der Baikalsee?"), []);
});
