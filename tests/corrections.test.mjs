// A note that says something else is no duplicate, and one that corrects a memory replaces it.
import assert from "node:assert/strict";
import { test } from "node:test";
import { daysAgo, openFacts } from "./support/facts.mjs";

test("nothing is dropped as a duplicate, on storing or in consolidation, unless it says the same", async (t) => {
  const memory = await openFacts(t);
  const different = [
    ["The invoice for the roof has been paid", "The invoice for the roof has not been paid"],
    ["Take the blue tablet before breakfast", "Take the blue tablet after breakfast"],
    ["The heating in the studio stays on at night", "The heating in the studio stays off at night"],
    ["Ines owes Tomas 40 euros for the tickets", "Tomas owes Ines 40 euros for the tickets"],
  ].flat();
  for (const text of [...different, "the invoice for the roof has been paid!"]) {
    await memory.store(text, { deduplicate: true, dedup_threshold: 0.5 });
  }
  assert.deepEqual(await memory.active(), different.toSorted());
  await memory.run("/memory-dream --force");
  const kept = (await memory.facts({ history: true })).filter(({ status }) => status !== "merged");
  assert.deepEqual(
    kept.map(({ text }) => text),
    different,
  );
});

for (const [old, correction] of [
  ["I live in Leeds", "Correction: the user lives in York"],
  ["I work at Alder", "The user now works at Cobalt"],
  ["Remember that the gate code is 2145", "Correction: the gate code is 5412"],
  ["Remember that choir practice is on Monday at 7", "Choir practice moved to Friday at 7"],
]) {
  test(`"${correction}" replaces what it corrects`, async (t) => {
    const memory = await openFacts(t);
    await memory.tell(old, { time: daysAgo(9) });
    await memory.store("The shed key is under the pot");
    await memory.store(correction);
    assert.deepEqual(await memory.active(), [correction, "The shed key is under the pot"].sort());
    assert.equal((await memory.facts({ history: true }))[0].status, "superseded");
  });
}
