import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { test } from "node:test";
import { DAY, daysAgo, openFacts, stranger } from "./support/facts.mjs";
import { edit, rows, server } from "./support/store.mjs";

const EAGER = { dream: { minHours: 0, minSessions: 0, minMemories: 1 } };
const FORCE = "/memory-dream --force";

const state = async (memory) => (await memory.run("/memory-status")).match(/Consolidation \(dream\): (.*)/)[1];
const lastRun = (dir) => rows(dir, "SELECT value FROM state WHERE key = 'dream-at'")[0].value;
const setLastRun = (dir, time) => edit(dir, `UPDATE state SET value = ${time} WHERE key = 'dream-at'`);
const job = (dir) => rows(dir, "SELECT * FROM job WHERE kind = 'consolidation'")[0];

async function storeTwins(memory, name = "spare") {
  await memory.store(`The ${name} key is under the blue pot`);
  await memory.store(`A ${name} key is under a blue pot`);
}

test("it waits for time, then for new memories, then for distinct sessions, and says which", async (t) => {
  const memory = await openFacts(t, { config: { dream: { minMemories: 2 } } });
  await memory.settle();
  assert.match(await state(memory), /time to pass \(0 of 24 hours\)/);
  setLastRun(memory.dir, Date.now() - 2 * DAY);
  assert.match(await state(memory), /new memories \(0 of 2\)/);
  await storeTwins(memory);
  for (const session of "ababa") await memory.tell("how is the weather?", { session });
  await memory.tell("The backup is done", { session: "c", role: "assistant" });
  assert.match(await state(memory), /sessions \(2 of 5\)/);
  assert.match(await memory.run("/memory-dream"), /not due: waiting for sessions/);
  assert.equal((await memory.active()).length, 2);
  for (const session of "def") await memory.tell("how is the weather?", { session });
  assert.equal((await memory.active()).length, 1);
  setLastRun(memory.dir, Date.now() - 2 * DAY);
  assert.match(await state(memory), /new memories \(0 of 2\)/);
});

test("a hundred triggers and a restart give one run, which calls no model", async (t) => {
  const complete = t.mock.fn(async () => "");
  const first = await openFacts(t, { complete });
  await storeTwins(first);
  await first.close();
  const second = await openFacts(t, { dir: first.dir, config: EAGER, complete });
  await second.settle();
  const ran = lastRun(first.dir);
  assert.equal((await second.active()).length, 1);
  for (let n = 0; n < 50; n++) await second.run("/memory-dream");
  await second.close();
  const third = await openFacts(t, { dir: first.dir, config: EAGER, complete });
  for (let n = 0; n < 50; n++) await third.settle();
  assert.equal(lastRun(first.dir), ran);
  assert.equal(complete.mock.callCount(), 0);
});

test("switched off, it runs only when the owner forces it", async (t) => {
  const memory = await openFacts(t, { config: { dream: { ...EAGER.dream, enabled: false } } });
  await storeTwins(memory);
  await memory.settle();
  assert.match(await state(memory), /switched off/);
  for (const flag of ["--force", "--dry-run", "--undo"]) {
    assert.equal((await memory.command(`/memory-dream ${flag}`, stranger("202"))).isError, true);
  }
  assert.equal((await memory.active()).length, 2);
  assert.match(await memory.run(FORCE), /merged: 1/);
});

test("a dry run tells what a run does, and undo restores all that it did", async (t) => {
  const memory = await openFacts(t);
  await storeTwins(memory);
  await memory.store("The garden gate is locked at night");
  await memory.store("The garden gate is not locked at night");
  await memory.tell("I need to renew my passport tomorrow", { time: daysAgo(90) });
  await memory.tell("My birthday is 2 February", { time: daysAgo(90) });
  await memory.tell("My birthday is 9 March", { time: daysAgo(60) });
  const before = await memory.facts({ history: true });
  const changes = (report) => report.match(/^•.*/gm);
  const dry = changes(await memory.run("/memory-dream --dry-run"));
  assert.deepEqual(dry, [
    "• duplicates merged: 1",
    "• conflicts raised: 1",
    "• conflicts settled: 1",
    "• expired memories retired: 1",
  ]);
  assert.deepEqual(await memory.facts({ history: true }), before);
  assert.deepEqual(changes(await memory.run(FORCE)), dry);
  assert.equal((await memory.fact(/passport/)).status, "expired");
  assert.match(await memory.run("/memory-conflicts"), /gate is locked.*\n.*gate is not locked/);
  assert.match(await memory.run(FORCE), /Nothing needed changing/);
  assert.match(await memory.run("/memory-dream --undo"), /Undone/);
  assert.deepEqual(await memory.facts({ history: true }), before);
  assert.match(await memory.run("/memory-dream --undo"), /no consolidation to undo/);
});

test("a command line and a heading stay notes, a statement is a fact, and none is lost", async (t) => {
  const memory = await openFacts(t);
  for (const content of ["make -j8", "## Shopping", "Tomas is vegetarian"]) await memory.store(content);
  await memory.run(FORCE);
  const promoted = (await memory.facts()).map(({ text, kind }) => [text, kind !== "note"]);
  assert.deepEqual(promoted, [
    ["make -j8", false],
    ["## Shopping", false],
    ["Tomas is vegetarian", true],
  ]);
  assert.ok(readdirSync(memory.dir).every((name) => /^(keepsake\.db|backup-)/.test(name)));
});

test("memories that look alike and say different things are not merged", async (t) => {
  const memory = await openFacts(t);
  for (const pair of [
    ["Tomas likes green tea", "Tomas's sister likes green tea"],
    ["Ines is a vegetarian chef", "Ines used to be a vegetarian chef"],
    ["Ines owes Tomas forty euros", "Tomas owes Ines forty euros"],
    ["Take the pills before dinner", "Take the pills after dinner"],
    ["Room 12 holds the spare projector", "Room 14 holds the spare projector"],
    ["Backups run every Sunday night", "Staging backups run every Sunday night"],
  ]) {
    for (const content of pair) await memory.store(content);
  }
  assert.match(await memory.run(FORCE), /Nothing needed changing/);
});

test("it does not merge across people or projects", async (t) => {
  const [memory, content] = [await openFacts(t), "Ines keeps bees on the roof"];
  for (const sender of ["101", "202"]) await memory.store(content, {}, stranger(sender));
  for (const project of ["hive", "honey"]) await memory.store(content, { project });
  assert.match(await memory.run(FORCE), /Nothing needed changing/);
  assert.equal(rows(memory.dir, "SELECT id FROM memory WHERE status = 'active'").length, 4);
});

test("two engines on one store share one run, over more than a batch", async (t) => {
  const filler = await openFacts(t);
  for (let n = 0; n < 60; n++) await storeTwins(filler, `no${n}`);
  await filler.close();
  const engines = await Promise.all([0, 1].map(() => openFacts(t, { dir: filler.dir, config: EAGER })));
  await Promise.all(engines.map((engine) => engine.settle()));
  assert.equal((await engines[0].active()).length, 60);
  assert.match(await engines[1].run("/memory-dream --undo"), /60 memories/);
});

test("another holder's lease is respected until it runs out", async (t) => {
  const memory = await openFacts(t);
  await storeTwins(memory);
  await memory.settle();
  edit(
    memory.dir,
    `INSERT INTO job (scope, kind, due_at, holder, attempts) VALUES (0, 'consolidation', ${Date.now() + 55_000}, 1, 1);
     INSERT INTO state SELECT 0, 'dream-memory', max(id) FROM memory`,
  );
  assert.match(await memory.run(FORCE), /under way/);
  assert.equal(await state(memory), "running");
  assert.deepEqual([job(memory.dir).holder, (await memory.active()).length], [1, 2]);
  edit(memory.dir, "UPDATE job SET due_at = 0");
  await memory.settle();
  assert.deepEqual([job(memory.dir), (await memory.active()).length], [undefined, 1]);
});

test("a run that fails changes nothing, backs off and is shown in status", async (t) => {
  const memory = await openFacts(t);
  await storeTwins(memory);
  const trigger = "CREATE TRIGGER failing BEFORE INSERT ON undo BEGIN SELECT raise(ABORT, 'no room'); END";
  edit(memory.dir, server ? 'ALTER TABLE undo ADD CONSTRAINT "no room" CHECK (false)' : trigger);
  await memory.run(FORCE);
  edit(memory.dir, "UPDATE job SET attempts = 9, due_at = 0 WHERE kind = 'consolidation'");
  for (let n = 0; n < 5; n++) await memory.settle();
  assert.equal(job(memory.dir).attempts, 10);
  assert.match(await memory.run("/memory-status"), /no room/);
  assert.equal((await memory.active()).length, 2);
});

test("neither lost state nor a clock that was a year ahead opens or blocks the gate", async (t) => {
  const memory = await openFacts(t, { config: { dream: { minSessions: 0, minMemories: 1 } } });
  await storeTwins(memory);
  edit(memory.dir, "DELETE FROM state WHERE key LIKE 'dream-%'");
  await memory.settle();
  assert.equal((await memory.active()).length, 2);
  setLastRun(memory.dir, Date.now() + 365 * DAY);
  await memory.settle();
  assert.ok(lastRun(memory.dir) <= Date.now());
});
