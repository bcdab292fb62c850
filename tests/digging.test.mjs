// What `memory_recall` gives a model for which the block was not enough.
import assert from "node:assert/strict";
import { test } from "node:test";
import { openFacts, stranger } from "./support/facts.mjs";

const SAID = [
  ["2025-02-03", "user", "My sister Ines is fond of rhubarb."],
  ["2025-02-03", "assistant", "Then a rhubarb tart would suit."],
  ["2025-02-03", "user", "The oven is broken, though."],
  ["2025-02-03", "assistant", "A fool needs no oven."],
  ["2025-04-10", "user", "Planted rhubarb by the shed."],
  ["2025-04-11", "user", "I hate rhubarb."],
  ["2025-05-20", "user", "The rhubarb has bolted.", "Tomas"],
];

async function digging(t) {
  const memory = await openFacts(t);
  for (const [n, [day, role, text, speaker]] of SAID.entries()) {
    await memory.hear(text, { session: day, role, speaker, time: `${day}T10:0${n}:00Z` });
  }
  await memory.settle();
  const call = async (args, caller) => (await memory.tool("memory_recall", { query: "", ...args }, caller)).details;
  return { ...memory, call, texts: async (args) => (await call(args)).memories.map(({ content }) => content) };
}
const bare = (texts) => [...new Set(texts.map((text) => text.replace(/\.$/, "")))].sort();
const said = (...places) => bare(places.map((n) => SAID[n][2]));

test("a search keeps to a period, a person and a kind, and without words lists their newest", async (t) => {
  const memory = await digging(t);
  for (const [args, expected] of [
    [{ query: "rhubarb", period: "April 2025" }, said(4, 5)],
    [{ query: "rhubarb", period: "2025-04-11 to 2025-06-01" }, said(5, 6)],
    [{ query: "rhubarb", person: "Tomas" }, said(6)],
    [{ query: "rhubarb", person: "my sister" }, said(0)],
    [{ query: "rhubarb", kind: "assistant", period: "2025" }, said(1, 3)],
    [{ query: "rhubarb", kind: "preference" }, said(5)],
    [{ period: "2025-04-10" }, said(4)],
    [{ person: "Ines" }, said(0)],
    [{ kind: "assistant", limit: 1 }, said(3)],
    [{ query: "rhubarb", person: "Nobody" }, []],
  ]) {
    assert.deepEqual(bare(await memory.texts(args)), expected, JSON.stringify(args));
  }
});

test("the conversation around a message, or around a fact's message, comes in its order", async (t) => {
  const memory = await digging(t);
  const [{ id }] = (await memory.call({ query: "tart" })).memories;
  const inOrder = SAID.map(([, , text]) => text);
  assert.deepEqual(await memory.texts({ around: id }), inOrder.slice(0, 4));
  assert.deepEqual(await memory.texts({ around: id, limit: 3 }), inOrder.slice(0, 3));
  assert.deepEqual(await memory.texts({ around: (await memory.fact(/hate/)).id }), [inOrder[5]]);
});

test("nobody digs in another's memory, not even from a fact that is shared with them", async (t) => {
  const [memory, guest] = [await digging(t), stranger("7")];
  const [{ id }] = (await memory.call({ query: "tart" })).memories;
  assert.equal((await memory.call({ around: id }, guest)).code, "not_found");
  for (const args of [{ period: "2025" }, { person: "Ines" }, { kind: "user" }]) {
    assert.equal((await memory.call(args, guest)).count, 0);
  }
  await memory.run(`/memory-share ${(await memory.fact(/hate/)).id}`);
  const [shared] = (await memory.call({ query: "rhubarb" }, guest)).memories;
  assert.match((await memory.call({ around: shared.id }, guest)).error, /no conversation/);
});

test("an argument that means nothing is named", async (t) => {
  const memory = await digging(t);
  for (const [args, error] of [
    [{ period: "whenever" }, /`period` names no day/],
    [{ kind: "rumour" }, /`kind` must be .*preference/],
  ]) {
    assert.match((await memory.call(args)).error, error);
  }
});
