import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { open, redact } from "../js/memory.js";
import { generated } from "../scripts/generate.mjs";
import { fileOnly, openMemory, scratch } from "./support/store.mjs";

const message = { id: "m1", role: "user", speaker: "Ines", time: "2026-03-09T14:30:00+01:00", text: "the kayak leaks" };
const observing = (fields) => ({ session: "s", messages: [message, { ...message, id: "m2", ...fields }] });

test("an observed message is durable, keeps its time and id, and is never replaced", async (t) => {
  const first = await openMemory(t);
  assert.deepEqual(await first.observe({ session: "s", messages: [message, message] }), { stored: 1, skipped: 1 });
  const memory = await openMemory(t, { dir: first.dir });
  assert.equal((await memory.observe({ session: "s", messages: [{ ...message, text: "kayak sold" }] })).stored, 0);
  const hit = (await memory.search({ query: "kayak" })).find(({ text }) => text === message.text);
  assert.deepEqual([hit.time, hit.sources], ["2026-03-09T13:30:00.000Z", ["m1"]]);
  assert.equal((await memory.observe({ session: "other", messages: [message] })).stored, 1);
});

test("search gives the best first within its limit, and takes no query for syntax", async (t) => {
  const memory = await openMemory(t);
  assert.deepEqual(await memory.recall({ query: "kayak" }), { text: "", hits: [] });
  for (const text of ["a kayak", "a green kayak paddle", "a green door"]) await memory.say(text);
  const hits = await memory.search({ query: 'green" AND (kayak* NEAR paddle:', limit: 2 });
  assert.equal(hits.length, 2);
  assert.match(hits[0].text, /paddle/);
  assert.ok(hits[0].score >= hits[1].score);
  for (const query of ["", "%", "'; --"]) assert.deepEqual(await memory.search({ query }), []);
});

test("bad input is refused with a code and the field's name, and stores nothing", async (t) => {
  const memory = await openMemory(t);
  for (const [method, input, code, words] of [
    ["observe", undefined, "invalid_input", /required/],
    ["observe", observing({ role: "robot" }), "invalid_input", /messages\[1\]\.role/],
    ["observe", observing({ text: 7 }), "invalid_input", /messages\[1\]\.text/],
    ["observe", observing({ id: "" }), "invalid_input", /messages\[1\].*id/],
    ["observe", observing({ time: "last week" }), "invalid_input", /ISO 8601/],
    ["observe", observing({ text: "x".repeat(4_000_001) }), "too_large", /4000000/],
    ["observe", observing({ id: "x".repeat(1_001) }), "too_large", /1000/],
    ["search", {}, "invalid_input", /`query`/],
    ["search", { query: "x", limit: -1 }, "invalid_input", /`limit`/],
    ["search", { query: "x", limit: 1_001 }, "too_large", /1000/],
    ["search", { query: "x", caller: { owner: "yes" } }, "invalid_input", /caller\.owner/],
    ["recall", { query: "x".repeat(100_001) }, "too_large", /100000/],
    ["recall", { query: "x", now: "soon" }, "invalid_input", /ISO 8601/],
  ]) {
    await assert.rejects(memory[method](input), { code, message: words });
  }
  assert.deepEqual(await memory.search({ query: "kayak" }), []);
  assert.equal((await memory.command("/memory-juggle")).isError, true);
  assert.throws(() => redact(7), { code: "invalid_input" });
});

test("open refuses a missing folder name and a bad config", async (t) => {
  await assert.rejects(open({}), { code: "invalid_input" });
  await assert.rejects(openMemory(t, { config: { recallLimit: 0 } }), {
    code: "invalid_config",
    message: /recallLimit/,
  });
});

test("open refuses a folder that cannot be made", fileOnly, async (t) => {
  const file = join(scratch(), "file");
  writeFileSync(file, "");
  await assert.rejects(openMemory(t, { dir: join(file, "store") }), { code: "store_unavailable" });
});

test("close lets a write finish, may be repeated, and refuses later calls", async (t) => {
  const memory = await openMemory(t);
  const write = memory.say("the kayak leaks");
  await memory.close();
  await memory.close();
  assert.equal((await write).stored, 1);
  await assert.rejects(memory.search({ query: "kayak" }), { code: "closed" });
});

test("the generated files match the core's declarations", () => {
  for (const [path, content] of Object.entries(generated())) {
    assert.equal(readFileSync(new URL(`../${path}`, import.meta.url), "utf8"), content, `${path}: run npm run build`);
  }
});
