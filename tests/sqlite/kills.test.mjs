import assert from "node:assert/strict";
import { once } from "node:events";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { seeded } from "../../bench/lib/random.mjs";
import { on } from "../support/cli.mjs";
import { edit, filesHolding, offline, openMemory, rows, scratch } from "../support/store.mjs";
import { startWriter } from "../support/writers.mjs";

const [STORES, ROUNDS, random] = [10, 10, seeded(8)];

/** Kills a writer at a random moment: while it opens the store, or amid its work. */
async function run(dir, name, atOpening, told) {
  const writer = startWriter({ dir, config: offline(dir), name, mixed: true });
  for (const [event, ids] of Object.entries(told)) writer.on(event, (id) => ids.push(id));
  await Promise.race([once(writer, atOpening ? "opening" : "stored"), writer.ended]);
  await sleep(random() * 250);
  writer.kill();
  assert.equal(await writer.ended, null, "it ended by itself");
}

test("200 kills of two writers, amid migration, capture, extraction, consolidation and forgetting, lose nothing", async (t) => {
  let forgotten = 0;
  for (let store = 0; store < STORES; store++) {
    const [dir, told] = [scratch(), { stored: [], forgot: [], failed: [] }];
    for (let round = 0; round < ROUNDS; round++) {
      await Promise.all(["a", "b"].map((writer) => run(dir, `${writer}${round}`, round < 2, told)));
      // As if the dead writers' leases had run out, so that the next ones take their jobs up.
      if (round >= 2) edit(dir, "UPDATE job SET due_at = 0");
    }
    const memory = await openMemory(t, { dir });
    await memory.settle();
    await memory.close();
    const sources = rows(dir, "SELECT source FROM message").map(({ source }) => source);
    assert.deepEqual(
      told.stored.filter((id) => !sources.includes(id)),
      [],
    );
    assert.equal(new Set(sources).size, sources.length);
    assert.deepEqual([...told.failed, ...told.forgot.flatMap((word) => filesHolding(dir, `Locker ${word}`))], []);
    const homes = "SELECT sum(status = 'active') AS active FROM memory WHERE text LIKE 'I live in%' GROUP BY scope";
    assert.deepEqual(new Set(rows(dir, homes).map(({ active }) => active)), new Set([1]));
    const doctor = await on(dir)("doctor");
    assert.equal(doctor.exit, 0, doctor.out);
    forgotten += told.forgot.length;
  }
  assert.ok(forgotten > 0);
});
