import assert from "node:assert/strict";
import { copyFileSync, readdirSync, readFileSync, renameSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { on } from "../support/cli.mjs";
import { database, filesHolding, openMemory, scratch } from "../support/store.mjs";

const named = (dir, prefix) =>
  readdirSync(dir)
    .filter((name) => name.startsWith(prefix))
    .sort();
const backups = (dir) => named(dir, "backup-");
const texts = async (memory) => (await memory.facts()).map((fact) => fact.text);
/** Makes the newest backup one of an earlier day. */
const age = (dir, day) => renameSync(join(dir, backups(dir).at(-1)), join(dir, `backup-2020-01-0${day}.db`));

async function filled(t, config) {
  const memory = await openMemory(t, { config });
  await memory.say("I am allergic to walnuts.");
  await memory.command("/remember The locker word is quillfeather");
  await memory.settle();
  return { memory, dir: memory.dir, run: on(memory.dir) };
}

test("one backup a day is taken, for its owner alone, and the oldest go", async (t) => {
  const { memory, dir } = await filled(t);
  await memory.settle();
  assert.deepEqual(
    backups(dir).map((name) => statSync(join(dir, name)).mode & 0o777),
    [0o600],
  );
  for (const day of [1, 2, 3, 4]) {
    age(dir, day);
    await memory.settle();
  }
  assert.deepEqual(backups(dir).slice(0, -1), ["backup-2020-01-03.db", "backup-2020-01-04.db"]);
  assert.deepEqual(backups((await filled(t, { backups: { keep: 0 } })).dir), []);
});

test("what is forgotten leaves every backup, and one sound backup remains", async (t) => {
  const { memory, dir } = await filled(t);
  age(dir, 1);
  await memory.settle();
  assert.equal(filesHolding(dir, "quillfeather").filter((name) => name.startsWith("backup-")).length, 2);
  await memory.command("/forget quillfeather");
  await memory.close();
  assert.deepEqual(filesHolding(dir, "quillfeather"), []);
  assert.deepEqual(filesHolding(dir, "walnuts").sort(), [...backups(dir), "keepsake.db"]);
  assert.equal(backups(dir).length, 1);
});

for (const [fault, cause] of Object.entries({
  overwritten: (file) => writeFileSync(file, Buffer.alloc(20_000, 7)),
  "cut short": (file) => writeFileSync(file, readFileSync(file).subarray(0, 5_000)),
  emptied: (file) => writeFileSync(file, ""),
  deleted: (file) => rmSync(file),
})) {
  test(`a store that was ${fault} is refused, kept, and brought back by restore`, async (t) => {
    const { memory, dir, run } = await filled(t);
    const before = await texts(memory);
    await memory.close();
    cause(database(dir));
    const bytes = fault === "deleted" ? [] : [readFileSync(database(dir))];
    await assert.rejects(openMemory(t, { dir }), { code: "store_damaged" });
    assert.equal((await run("restore")).exit, 0);
    assert.deepEqual(await texts(await openMemory(t, { dir })), before);
    assert.deepEqual(
      named(dir, "replaced-")
        .filter((name) => name.endsWith(".db"))
        .map((name) => readFileSync(join(dir, name))),
      bytes,
    );
  });
}

test("nothing forgotten returns through an older copy, restored or put back by hand", async (t) => {
  const { memory, dir, run } = await filled(t);
  const copy = join(scratch(), "mine.db");
  await memory.say("I work at Norvale.", { channel: "telegram", sender: "202" });
  assert.equal((await run("backup", copy)).exit, 0);
  assert.match((await run("backup", copy)).err, /exists already/);
  const { id } = (await memory.facts()).find((fact) => fact.text.includes("quillfeather"));
  await memory.command(`/memory-correct ${id} The locker word is inkwell`);
  await memory.command(`/forget ${id}`);
  await memory.command("/memory-erase telegram:202 --yes");
  await memory.close();
  for (const putBack of [() => copyFileSync(copy, database(dir)), () => run("restore", copy)]) {
    await putBack();
    const again = await openMemory(t, { dir });
    await again.settle();
    assert.deepEqual(await texts(again), ["I am allergic to walnuts"]);
    await again.close();
    assert.deepEqual([...filesHolding(dir, "quillfeather"), ...filesHolding(dir, "Norvale")], []);
  }
});

test("restore passes over a damaged backup, and changes nothing while the store is in use or no backup is sound", async (t) => {
  const { memory, dir, run } = await filled(t);
  age(dir, 1);
  await memory.settle();
  const busy = await run("restore");
  assert.deepEqual([busy.exit, /in use/.test(busy.err)], [4, true]);
  await memory.close();
  const junk = join(dir, backups(dir).at(-1));
  writeFileSync(junk, "junk ".repeat(2_000));
  assert.equal((await run("restore", junk)).exit, 2);
  assert.deepEqual(named(dir, "replaced-"), []);
  assert.match((await run("restore")).out, /^Passed over .*\nRestored from .*2020-01-01/);
  assert.equal((await on(scratch())("restore")).exit, 3);
});
