// Without a language model, an old statement comes with the later messages on the same matter.
import assert from "node:assert/strict";
import { test } from "node:test";
import { daysAgo, openFacts, stranger } from "./support/facts.mjs";

const OTHERS = ["the tomatoes need staking", "what a storm last night", "Tomas lent me his ladder"];

/** A store in which each text was said a week after the one before. */
async function having(t, said, config) {
  const memory = await openFacts(t, { config });
  for (const [n, text] of [...OTHERS, ...said].entries()) await memory.hear(text, { time: daysAgo(100 - 7 * n) });
  await memory.settle();
  return memory;
}
const quotes = async (memory, query, options) =>
  (await memory.recall({ query, ...options })).hits.map(({ text }) => text);

const PIANO = ["piano lessons are with Halloran", "Halloran emigrated, Voss took over", "Voss can only do evenings"];

for (const [name, query, said] of [
  ["a name, and on from there", "who gives the piano lessons?", PIANO],
  [
    "a rare word",
    "where do the backups go?",
    ["backups go to wasabi every night", "dropped wasabi for a disk in the attic"],
  ],
  [
    "a language without rules",
    "kuka on kampaajani?",
    ["kampaajani on Virtanen", "Virtanen lopetti, nyt käyn Korhosella"],
  ],
  ["a script without spaces", "保洁阿姨是谁？", ["保洁阿姨叫周桂芳", "周桂芳回老家了，换成小刘"]],
]) {
  test(`the later word comes in order of time, by ${name}`, async (t) => {
    assert.deepEqual(await quotes(await having(t, said), query), said);
  });
}

test("the block says which came later, and an earlier message is no later word", async (t) => {
  const memory = await having(t, ["bumped into Halloran at the market", ...PIANO.slice(0, 2)]);
  const block = await memory.block("who gives the piano lessons?");
  assert.match(block, /with Halloran\n.*, said later: Halloran emigrated/);
  assert.doesNotMatch(block, /market/);
});

test("an everyday word ties nothing", async (t) => {
  const memory = await having(t, ["piano lessons cost a lot", "a lot of rain today"]);
  assert.deepEqual(await quotes(memory, "how much are piano lessons?"), ["piano lessons cost a lot"]);
});

test("another scope, a tool and the assistant have no later word", async (t) => {
  const memory = await having(t, PIANO.slice(0, 1));
  await memory.hear("Halloran is a fraud", { caller: stranger("101") });
  for (const role of ["tool", "assistant"]) await memory.tell("Halloran has emigrated", { role });
  assert.deepEqual(await quotes(memory, "who gives the piano lessons?"), PIANO.slice(0, 1));
});

test("recallLimit counts the later words too", async (t) => {
  const memory = await having(t, PIANO, { recallLimit: 2 });
  assert.deepEqual(await quotes(memory, "who gives the piano lessons?"), PIANO.slice(0, 2));
});
