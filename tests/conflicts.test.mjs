import assert from "node:assert/strict";
import { test } from "node:test";
import { daysAgo, openFacts, stranger } from "./support/facts.mjs";

const QUERY = "when is my birthday?";

async function twoBirthdays(t) {
  const memory = await openFacts(t);
  await memory.tell("My birthday is 2 February", { time: daysAgo(9) });
  await memory.tell("My birthday is 9 March", { time: daysAgo(2) });
  return { memory, held: await memory.fact(/February/), doubted: await memory.fact(/March/) };
}

test("an unclear contradiction waits for the user, who is asked only when it matters", async (t) => {
  const { memory, held, doubted } = await twoBirthdays(t);
  await memory.tell("I like coffee");
  assert.deepEqual([held.status, doubted.status], ["active", "pending_clarification"]);
  const block = await memory.block(QUERY);
  assert.match(block, /2 February/);
  assert.match(block, /ask the user.*9 March/);
  assert.doesNotMatch(await memory.block("do I like coffee?"), /ask the user/);
  assert.match(await memory.run("/memory-status"), /\/memory-conflicts/);
  assert.match(await memory.run("/memory-conflicts"), new RegExp(`${held.id}.*February\\n.*${doubted.id}.*March`));
  const { details } = await memory.tool("memory_resolve", {});
  assert.deepEqual(details.conflicts, [{ id: doubted.id, contradicts: [held.id] }]);
});

for (const [way, resolve] of Object.entries({
  tool: (memory, keep) => memory.tool("memory_resolve", { keep }),
  command: (memory, keep) => memory.command(`/memory-conflicts ${keep}`),
})) {
  for (const [kept, lost] of [
    [/February/, /March/],
    [/March/, /February/],
  ]) {
    test(`once the ${way} keeps ${kept.source}, recall has nothing of ${lost.source}`, async (t) => {
      const { memory } = await twoBirthdays(t);
      const { id, text } = await memory.fact(kept);
      await resolve(memory, id);
      assert.deepEqual(await memory.active(), [text]);
      const block = await memory.block(QUERY);
      assert.match(block, kept);
      assert.doesNotMatch(block, lost);
      assert.equal(await memory.run("/memory-conflicts"), "No conflicts.");
    });
  }
}

test("the user's own correction settles it without a tool", async (t) => {
  const { memory } = await twoBirthdays(t);
  await memory.tell("Sorry, I meant my birthday is 9 March");
  assert.match((await memory.active()).join(), /^[^,]*9 March$/);
  assert.equal(await memory.run("/memory-conflicts"), "No conflicts.");
  assert.doesNotMatch(await memory.block(QUERY), /February/);
});

test("only a side of one's own conflict can be kept", async (t) => {
  const { memory, doubted } = await twoBirthdays(t);
  await memory.tell("I live in Leeds");
  for (const [keep, caller] of [["nonsense"], [(await memory.fact(/Leeds/)).id], [doubted.id, stranger("202")]]) {
    assert.equal((await memory.tool("memory_resolve", { keep }, caller)).details.code, "not_found");
  }
  assert.equal(await memory.run("/memory-conflicts", stranger("202")), "No conflicts.");
  assert.equal((await memory.fact(/March/)).status, "pending_clarification");
});

test("the assistant's note cannot displace the user's word, and it is told so", async (t) => {
  const memory = await openFacts(t);
  await memory.tell("I live in Leeds", { time: daysAgo(9) });
  const { content } = await memory.tool("memory_store", { content: "The user lives in York" });
  assert.match(content[0].text, /ask the user/);
  assert.deepEqual(await memory.active(), ["I live in Leeds"]);
  await memory.tell("I live in York");
  assert.deepEqual(await memory.active(), ["I live in York"]);
  assert.equal(await memory.run("/memory-conflicts"), "No conflicts.");
});

test("the assistant's note cannot bring back a value that the user replaced", async (t) => {
  const memory = await openFacts(t);
  await memory.tell("I live in Leeds", { time: daysAgo(9) });
  await memory.tell("I live in York", { time: daysAgo(5) });
  const keep = await memory.store("I live in Leeds");
  assert.deepEqual(await memory.active(), ["I live in York"]);
  await memory.tool("memory_resolve", { keep });
  assert.deepEqual(await memory.active(), ["I live in Leeds"]);
});

test("a note does not gain the user's authority from an older message that arrives late", async (t) => {
  const memory = await openFacts(t);
  await memory.store("I live in Leeds");
  await memory.tell("I live in Leeds", { time: daysAgo(9) });
  await memory.tell("I live in York", { time: daysAgo(5) });
  assert.deepEqual(await memory.active(), ["I live in York"]);
});

test("one note replaces another on the same subject", async (t) => {
  const memory = await openFacts(t);
  await memory.store("The user lives in Leeds");
  await memory.store("The user lives in York");
  assert.deepEqual(await memory.active(), ["The user lives in York"]);
});
