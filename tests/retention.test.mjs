import assert from "node:assert/strict";
import { test } from "node:test";
import { DAY, daysAgo, openFacts } from "./support/facts.mjs";
import { said } from "./support/forgetting.mjs";
import { edit, filesHolding, rows } from "./support/store.mjs";

const age = (dir, days) => edit(dir, `UPDATE memory SET retired_at = retired_at - ${days * DAY}`);

test("a superseded fact is history for the retention period, then goes with its links and index entries", async (t) => {
  const memory = await openFacts(t, { config: { retention: { supersededDays: 30 } } });
  await memory.tell("I live in Leeds", { time: daysAgo(900) });
  await memory.tell("I live in York", { time: daysAgo(800) });
  age(memory.dir, 29);
  await memory.settle();
  assert.equal((await memory.fact(/Leeds/)).status, "superseded");
  const [{ item }] = rows(memory.dir, "SELECT id << 2 | 1 AS item FROM memory WHERE status = 'superseded'");
  const traces = `SELECT 1 FROM link WHERE ${item} IN (origin, target, via) UNION ALL SELECT 1 FROM passage WHERE item = ${item}
    UNION ALL SELECT 1 FROM vector WHERE passage NOT IN (SELECT id FROM passage)`;
  assert.notDeepEqual(rows(memory.dir, traces), []);
  age(memory.dir, 2);
  await memory.settle();
  assert.equal(await memory.fact(/Leeds/), undefined);
  assert.deepEqual(rows(memory.dir, traces), []);
  assert.deepEqual(await memory.active(), ["I live in York"]);
  assert.doesNotMatch(await memory.block("where do I live?"), /Leeds/);
});

test("a fact that holds again is not cleaned up", async (t) => {
  const memory = await openFacts(t);
  for (const town of ["Leeds", "York", "Leeds"]) await memory.tell(`I live in ${town}`);
  age(memory.dir, 400);
  await memory.settle();
  const left = (await memory.facts({ history: true })).map((fact) => fact.text);
  assert.deepEqual(left, ["I live in Leeds"]);
});

test("a move between firms does not turn into a home once the first firm is cleaned up", async (t) => {
  const memory = await openFacts(t, { config: { retention: { supersededDays: 0 } } });
  await memory.tell("I work at Alder", { time: daysAgo(90) });
  await memory.tell("I moved to Birchline", { time: daysAgo(60) });
  assert.equal(await memory.fact(/Alder/), undefined);
  await memory.tell("I live in Leeds", { time: daysAgo(30) });
  assert.deepEqual(await memory.active(), ["I live in Leeds", "I moved to Birchline"]);
});

test("the words of a cleaned-up fact are not recalled as current beside those of a superseded one", async (t) => {
  const memory = await openFacts(t);
  await memory.tell("I live in Leeds. I work at Alder.", { time: daysAgo(900) });
  await memory.tell("I live in York", { time: daysAgo(800) });
  age(memory.dir, 400);
  await memory.tell("I work at Cobalt");
  const block = await memory.block("where do I live?");
  assert.match(block, /York/);
  assert.doesNotMatch(block, /Leeds/);
});

test("by default no message is too old to keep", async (t) => {
  const memory = await openFacts(t);
  await memory.tell("how is the weather?", { time: daysAgo(9000) });
  assert.deepEqual(said(memory.dir), ["how is the weather?"]);
});

test("old messages go, however many, their facts stay, and a replay does not bring them back", async (t) => {
  const memory = await openFacts(t, { config: { retention: { messageDays: 30 } } });
  const texts = [...Array.from({ length: 600 }, (_, n) => `how is quillfeather ${n}?`), "I live in Leeds"];
  const messages = texts.map((text, n) => ({ id: `m${n}`, role: "user", text, time: daysAgo(31) }));
  await memory.observe({ session: "old", messages });
  await memory.tell("how is the weather?", { time: daysAgo(29) });
  assert.deepEqual(said(memory.dir), ["how is the weather?"]);
  assert.deepEqual(await memory.active(), ["I live in Leeds"]);
  assert.equal((await memory.observe({ session: "old", messages })).stored, 0);
  assert.deepEqual(filesHolding(memory.dir, "quillfeather"), []);
});

test("each session keeps its own newest messages", async (t) => {
  const memory = await openFacts(t, { config: { retention: { messagesPerSession: 2 } } });
  await memory.hear("quiet one", { session: "quiet" });
  for (const n of [1, 2, 3, 4]) await memory.tell(`busy ${n}`, { session: "busy" });
  assert.deepEqual(said(memory.dir), ["quiet one", "busy 3", "busy 4"]);
});
