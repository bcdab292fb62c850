import assert from "node:assert/strict";
import { copyFileSync, readdirSync, readFileSync, renameSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { DatabaseSync } from "node:sqlite";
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

/** Three days' backups, each of which has one message more than the last. */
async function threeDays(t) {
  const { memory, dir, run } = await filled(t);
  for (const day of [1, 2]) {
    age(dir, day);
    await memory.say(`The ferry takes ${day} hours. The gate code word is inkwell${day}. The quay is wet.`);
    await memory.settle();
  }
  return { memory, dir, run };
}

function saidIn(dir, name) {
  using db = new DatabaseSync(join(dir, name), { readOnly: true });
  return db
    .prepare("SELECT text FROM message ORDER BY id")
    .all()
    .map(({ text }) => text);
}

test("what is forgotten leaves every backup, and each keeps the rest of its own day", async (t) => {
  const { memory, dir, run } = await threeDays(t);
  const names = backups(dir);
  assert.deepEqual([names.length, filesHolding(dir, "inkwell1").filter((name) => names.includes(name)).length], [3, 2]);
  for (const words of ["quillfeather", "inkwell1", "ferry takes 1 hours"]) await memory.command(`/forget ${words}`);
  await memory.close();
  assert.deepEqual(
    ["quillfeather", "inkwell1", "takes 1"].flatMap((word) => filesHolding(dir, word)),
    [],
  );
  assert.deepEqual(backups(dir), names);
  assert.deepEqual(
    names.map((name) => saidIn(dir, name).length),
    [1, 2, 3],
  );
  assert.deepEqual(saidIn(dir, names[1]), ["I am allergic to walnuts.", "The quay is wet."]);
  assert.equal((await run("restore", join(dir, names[1]))).exit, 0);
  assert.equal((await run("doctor")).exit, 0);
  assert.equal((await (await openMemory(t, { dir })).search({ query: "quay" }))[0].text, "The quay is wet.");
});

test("a guest's forgetting costs the owner no backup", async (t) => {
  const { memory, dir } = await threeDays(t);
  const before = backups(dir).map((name) => [name, saidIn(dir, name)]);
  for (const line of ["/remember x marks the spot", "/forget marks the spot"]) {
    assert.match((await memory.command(line, { channel: "telegram", sender: "7" })).text, /^(Remembered|Forgot)/);
    await memory.settle();
  }
  assert.deepEqual(
    backups(dir).map((name) => [name, saidIn(dir, name)]),
    before,
  );
});

test("a deleted session leaves the backups with its working values", async (t) => {
  const { memory, dir } = await filled(t);
  await memory.setWorking({ session: "chat", key: "step", value: "Marrowgate" });
  age(dir, 1);
  await memory.settle();
  assert.ok(filesHolding(dir, "Marrowgate").includes(backups(dir)[1]));
  await memory.deleteSession({ session: "chat" });
  await memory.close();
  assert.deepEqual([filesHolding(dir, "Marrowgate"), filesHolding(dir, "walnuts"), backups(dir).length], [[], [], 2]);
});

test("a backup that cannot be opened gives way to a sound one", async (t) => {
  const { memory, dir } = await threeDays(t);
  const [oldest, ...others] = backups(dir);
  writeFileSync(join(dir, oldest), readFileSync(join(dir, oldest)).fill(7, 0, 100));
  await memory.command("/forget quillfeather");
  await memory.close();
  assert.deepEqual([filesHolding(dir, "quillfeather"), backups(dir)], [[], others]);
});

for (const isDamaged of [false, true]) {
  test(`forgetting reaches a ${isDamaged ? "damaged" : "sound"} store that a restore has set aside`, async (t) => {
    const { memory, dir, run } = await filled(t);
    age(dir, 1);
    await memory.settle();
    await memory.say("The pond is deep. Remember, the locker word is quillfeather.");
    await memory.close();
    if (isDamaged) writeFileSync(database(dir), readFileSync(database(dir)).fill(7, 0, 100));
    await run("restore");
    const [aside] = named(dir, "replaced-");
    assert.ok(filesHolding(dir, "quillfeather").includes(aside));
    assert.equal((await run("forget", "quillfeather")).exit, 0);
    assert.deepEqual([filesHolding(dir, "quillfeather"), filesHolding(dir, "The pond is deep")], [[], [aside]]);
  });
}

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
