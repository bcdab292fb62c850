// Search by meaning, with a mock embedder and with the default model, which is fetched once into the cache.
import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { promisify } from "node:util";
import { open } from "../js/memory.js";
import { serve } from "./gateway/harness/loopback.mjs";
import { waitFor } from "./gateway/harness/wait.mjs";
import { fakeToken, rows, scratch, storageOf } from "./support/store.mjs";

const DOG = "The spaniel sleeps by the stove";
const BOAT = "The dinghy is moored at Pier Nine";

/** Each topic is an axis, and whatever has no topic lies along the next. `shift` moves them all. */
function byTopic({ width = 384, shift = 0 } = {}) {
  const topics = [/spaniel|terrier|dog/, /dinghy|boat/, /./];
  return async (texts) =>
    texts.map((text) => new Float32Array(width).with(shift + topics.findIndex((topic) => topic.test(text)), 1));
}

async function openWith(t, { dir = scratch(), embed, embeddings = { provider: "host", model: "mock" }, recall }) {
  // The longest deadline, so that a busy machine cannot fail a test.
  const memory = await open({
    dir,
    embed,
    config: { ...storageOf(dir), embeddings, recall: { deadlineMs: 14_000, ...recall } },
  });
  t.after(() => memory.close());
  return {
    ...memory,
    dir,
    async learn(messages) {
      for (const [id, text] of Object.entries(messages)) {
        await memory.observe({ session: id, messages: [{ id, role: "user", text }] });
      }
      await memory.settle();
    },
    found: async (query) => [...new Set((await memory.search({ query })).flatMap((hit) => hit.sources))],
    status: async () => (await memory.command("/memory-status")).text,
  };
}

/** Runs `code` in another process, with `memory` open on the same store and with the same embedder. */
function elsewhere(dir, code) {
  const program = `
    import { open } from ${JSON.stringify(import.meta.resolve("../js/memory.js"))};
    const config = { ...${JSON.stringify(storageOf(dir))}, embeddings: { provider: "host", model: "mock" } };
    const memory = await open({ dir: process.env.STORE, config, embed: (${byTopic})() });
    ${code};
    await memory.settle();
    await memory.close();`;
  const file = join(scratch(), "other.mjs");
  writeFileSync(file, program);
  return promisify(execFile)(process.execPath, [file], { env: { ...process.env, STORE: dir } });
}

test("a message is found by meaning, and says so", async (t) => {
  const memory = await openWith(t, { embed: byTopic() });
  await memory.learn({ dog: DOG, boat: BOAT });
  assert.deepEqual([await memory.found("dog"), await memory.found("boat")], [["dog"], ["boat"]]);
  assert.match((await memory.search({ query: "dog" }))[0].reasons.join(), /close in meaning/);
  assert.match(await memory.status(), /OK[\s\S]*Search: keywords and meaning$/m);
});

test("stored vectors are used after a restart, and not made again", async (t) => {
  const first = await openWith(t, { embed: byTopic() });
  await first.learn({ dog: DOG, boat: BOAT });
  await first.close();
  const embed = t.mock.fn(byTopic());
  const second = await openWith(t, { dir: first.dir, embed });
  await second.settle();
  assert.deepEqual(await second.found("dog"), ["dog"]);
  assert.deepEqual(
    embed.mock.calls.map(({ arguments: [texts, { inputType }] }) => [texts, inputType]),
    [[["dog"], "query"]],
  );
});

test("meaning does not reach into another person's memory", async (t) => {
  const memory = await openWith(t, { embed: byTopic() });
  const caller = { channel: "telegram", sender: "202", owner: false };
  await memory.observe({ session: "theirs", caller, messages: [{ id: "theirs", role: "user", text: "A terrier" }] });
  await memory.learn({ dog: DOG });
  assert.deepEqual((await memory.search({ query: "dog", caller }))[0].sources, ["theirs"]);
  assert.deepEqual(await memory.found("dog"), ["dog"]);
});

test("the embedder never sees a secret, in a message or in a query", async (t) => {
  const [embed, token] = [t.mock.fn(byTopic()), fakeToken()];
  const memory = await openWith(t, { embed });
  await memory.learn({ key: `The deploy uses ${token}` });
  await memory.search({ query: `who has ${token}` });
  const sent = embed.mock.calls.flatMap((call) => call.arguments[0]).join("\n");
  assert.match(sent, /deploy uses[\s\S]*who has/);
  assert.ok(!sent.includes(token));
});

test("what another process writes is found by meaning, and what it erases is not", async (t) => {
  const memory = await openWith(t, { embed: byTopic() });
  await memory.learn({ dog: DOG, boat: BOAT });
  const [{ id }] = await memory.search({ query: "dog" });

  const message = JSON.stringify({ id: "other", role: "user", text: "A terrier dug up the lawn" });
  await elsewhere(memory.dir, `await memory.observe({ session: "other", messages: [${message}] })`);
  assert.deepEqual((await memory.found("dog")).sort(), ["dog", "other"]);

  await elsewhere(memory.dir, `await memory.tool("memory_forget", { memoryId: "${id}" })`);
  assert.deepEqual([await memory.found("dog"), await memory.found("boat")], [["other"], ["boat"]]);
});

test("a crowd of vectors erased by another process does not hide the one that is left", async (t) => {
  const memory = await openWith(t, { embed: byTopic() });
  await memory.learn({ kept: DOG });
  const messages = Array.from({ length: 120 }, (_, n) => ({ id: `n${n}`, role: "user", text: `terrier ${n}` }));
  await memory.observe({ session: "crowd", messages });
  await memory.settle();
  const crowd = (await memory.search({ query: "dog", limit: 500 })).filter((hit) => hit.text.includes("terrier"));
  const ids = JSON.stringify(crowd.map((hit) => hit.id));
  await elsewhere(memory.dir, `for (const memoryId of ${ids}) await memory.tool("memory_forget", { memoryId })`);
  assert.deepEqual(await memory.found("dog"), ["kept"]);
});

test("a change of model embeds everything again, resumes, and never mixes spaces", async (t) => {
  const dir = scratch();
  const use = (model, embed) => openWith(t, { dir, embed, embeddings: { provider: "host", model } });
  const first = await use("narrow", byTopic());
  const messages = Array.from({ length: 498 }, (_, n) => ({ id: `n${n}`, role: "user", text: `Receipt ${n}` }));
  await first.observe({ session: "receipts", messages });
  await first.learn({ dog: DOG, boat: BOAT });
  await first.close();

  // In each model, a boat lies where a dog lies in the next.
  for (const [model, shift] of [
    ["wide", 1],
    ["also-wide", 2],
  ]) {
    const [embed, done, stalled] = [byTopic({ width: 768, shift }), [], Promise.withResolvers()];
    const counted = (limit) => (texts, options) => {
      if (options.inputType === "query") return embed(texts);
      if (done.length >= limit) return new Promise(() => stalled.resolve());
      done.push(...texts);
      return embed(texts);
    };
    const interrupted = await use(model, counted(100));
    await stalled.promise;
    assert.deepEqual(await interrupted.found("spaniel"), ["dog"], model);
    assert.ok(!(await interrupted.found("dog")).includes("boat"), model);
    assert.match(await interrupted.status(), /\d+ passages still to embed/);
    await interrupted.close();

    const resumed = await use(model, counted(Infinity));
    await resumed.settle();
    assert.deepEqual([await resumed.found("dog"), await resumed.found("boat")], [["dog"], ["boat"]], model);
    assert.equal(done.filter((text) => text.startsWith("Receipt")).length, messages.length, "each is embedded once");
    assert.equal(rows(dir, "SELECT DISTINCT space FROM vector").length, 1);
    await resumed.close();
  }
});

test("a model that changes its width under the same name is noticed", async (t) => {
  const embed = t.mock.fn(byTopic());
  const memory = await openWith(t, { embed });
  await memory.learn({ dog: DOG, boat: BOAT });
  embed.mock.mockImplementation(byTopic({ width: 768, shift: 1 }));
  assert.deepEqual(await memory.found("spaniel"), ["dog"]);
  await memory.settle();
  assert.deepEqual(await memory.found("dog"), ["dog"]);
});

test("an embedder that never answers is abandoned at the deadline, for keyword hits", async (t) => {
  const embed = t.mock.fn(byTopic());
  const memory = await openWith(t, { embed, recall: { deadlineMs: 1000 } });
  await memory.learn({ dog: DOG });
  embed.mock.mockImplementation(() => new Promise(() => {}));
  assert.match((await memory.recall({ query: "where does the spaniel sleep?" })).text, /by the stove/);
  const { signal, inputType } = embed.mock.calls.at(-1).arguments[1];
  assert.equal(inputType, "query");
  if (!signal.aborted) await once(signal, "abort");
  assert.match(await memory.status(), /DEGRADED[\s\S]*degraded to keywords/);

  embed.mock.restore();
  assert.deepEqual(await memory.found("dog"), ["dog"]);
  assert.doesNotMatch(await memory.status(), /DEGRADED/);
});

for (const [fault, answer] of Object.entries({
  fails: () => Promise.reject(new Error("quota used up")),
  "returns nothing": async () => undefined,
  "returns too few vectors": async () => [],
  "returns empty vectors": async (texts) => texts.map(() => []),
  "returns text": async (texts) => texts.map(() => "rubbish"),
  "returns NaN": async (texts) => texts.map(() => Array(384).fill(Number.NaN)),
  "returns only zeros": async (texts) => texts.map(() => Array(384).fill(0)),
})) {
  test(`when the embedder ${fault}, keywords work, status says so, and the backlog is made up later`, async (t) => {
    const embed = t.mock.fn(byTopic());
    const memory = await openWith(t, { embed });
    await memory.learn({ boat: BOAT });
    embed.mock.mockImplementation(answer);
    await memory.learn({ dog: DOG });
    assert.match((await memory.recall({ query: "where does the spaniel sleep?" })).text, /by the stove/);
    assert.match(await memory.status(), /DEGRADED[\s\S]*degraded to keywords[\s\S]*still to embed/);

    embed.mock.restore();
    await waitFor(async () => (await memory.found("dog")).includes("dog"), "the retry");
    assert.deepEqual(await memory.found("boat"), ["boat"]);
  });
}

test("without a usable model, keywords work and status gives the cause", async (t) => {
  const corrupt = scratch();
  for (const name of ["model.onnx", "tokenizer.json"]) writeFileSync(join(corrupt, name), "rubbish");
  const server = await serve((_route, _body, response) => response.writeHead(404).end());
  t.after(server.close);
  for (const [embeddings, cause] of [
    [{ modelDir: scratch() }, /has no model\.onnx/],
    [{ modelDir: corrupt }, /tokenizer|model/],
    [{ baseUrl: server.url, cacheDir: scratch() }, /404/],
    ...[{ model: "../x" }, ...["../../x", "/x", "a\\..\\x", "C:x", "%2e%2e/x"].map((file) => ({ file }))].map(
      (path) => [{ baseUrl: server.url, cacheDir: scratch(), ...path }, /bad model path/],
    ),
    [{ provider: "host" }, /needs an `embed` function/],
  ]) {
    const memory = await openWith(t, { embeddings });
    await memory.learn({ dog: DOG });
    assert.deepEqual(await memory.found("spaniel"), ["dog"]);
    assert.match(/model did not load.*\n(.*)/.exec(await memory.status())?.[1] ?? "no problem is shown", cause);
  }
});

test("keywords work while the model is still being fetched, and status says so", async (t) => {
  const asked = Promise.withResolvers();
  const server = await serve(() => asked.resolve());
  t.after(server.close);
  const memory = await openWith(t, { embeddings: { baseUrl: server.url, cacheDir: scratch() } });
  await asked.promise;
  await memory.observe({ session: "chat", messages: [{ id: "dog", role: "user", text: DOG }] });
  assert.match((await memory.recall({ query: "where does the spaniel sleep?" })).text, /by the stove/);
  assert.match(await memory.status(), /Search: keywords, while the model/);
});

test("the default model finds what shares no word with the query, and keeps quiet otherwise", async (t) => {
  const memory = await openWith(t, { embeddings: { cacheDir: join(import.meta.dirname, "../.cache/models") } });
  const cases = [
    ["pet", "Our spaniel chews every slipper in the house", "what dog do I have?"],
    ["diet", "I never eat meat or fish", "suggest a vegetarian dinner for me"],
    ["job", "I teach algebra at a secondary school", "what is my profession?"],
    ["car", "The Volvo needs new brake pads", "what is wrong with my car?"],
  ];
  await memory.learn(Object.fromEntries(cases));
  assert.match(await memory.status(), /Search: keywords and meaning$/m);
  const keywords = await openWith(t, { dir: memory.dir, embeddings: { provider: "off" } });
  for (const [id, , query] of cases) {
    assert.deepEqual((await memory.recall({ query })).hits[0]?.sources, [id], query);
    const said = (await keywords.search({ query })).filter((hit) => hit.origin === "user");
    assert.ok(!said.some((hit) => hit.sources.includes(id)), `keywords alone answer "${query}"`);
  }
  assert.equal((await memory.recall({ query: "who composed The Planets?" })).text, "");
});
