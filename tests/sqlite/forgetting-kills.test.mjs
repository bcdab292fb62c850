// A process is killed at chosen steps of a forgetting and of a restore.
import assert from "node:assert/strict";
import { cpSync, existsSync, readdirSync, renameSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { keepsake, on } from "../support/cli.mjs";
import { openFacts } from "../support/facts.mjs";
import { assertGone, said } from "../support/forgetting.mjs";
import { database, edit, scratch } from "../support/store.mjs";

const BEFORE = [
  "My sister Marta lives in Quillby. The roof leaks.",
  "I live in Leeds. Marta breeds ferrets.",
  "Marta called",
];
const AFTER = ["The roof leaks.", "I live in Leeds."];
const backups = (dir) => readdirSync(dir).filter((name) => /^backup-.*db$/.test(name));

async function filled(t) {
  const memory = await openFacts(t);
  for (const text of BEFORE) await memory.hear(text);
  await memory.settle();
  renameSync(join(memory.dir, backups(memory.dir)[0]), join(memory.dir, "backup-2020-01-01.db"));
  await memory.settle();
  await memory.close();
  return memory.dir;
}

/** Runs the bin on a copy of the store until it is killed, and gives the copy's folder. */
async function killed(store, [call, pattern, count], ...args) {
  const [dir, preload] = [scratch(), new URL("../support/killed.mjs", import.meta.url)];
  cpSync(store, dir, { recursive: true });
  const env = { NODE_OPTIONS: `--import=${preload}`, KILL_BEFORE: JSON.stringify({ call, pattern, count }) };
  assert.equal((await keepsake([...args, "--dir", dir], { env })).out, "", `it outlived ${pattern}`);
  return dir;
}

test("a forgetting that is killed leaves all or nothing, in the store and in its backups", async (t) => {
  const store = await filled(t);
  for (const [step, expected] of [
    [["query", "^DELETE FROM message", 1], BEFORE],
    [["query", "^UPDATE message SET text", 2], BEFORE],
    [["openSync", "forgotten.jsonl a", 1], BEFORE],
    // The ledger has its line, and the store has yet to commit.
    [["fsyncSync", "", 1], AFTER],
    // Within the first backup, and after its commit.
    [["query", "^UPDATE message SET text", 3], AFTER],
    [["query", "journal_mode = DELETE", 1], AFTER],
  ]) {
    const dir = await killed(store, step, "forget", "--about", "Marta", "--yes");
    // As if the dead process's lease had run out.
    edit(dir, "UPDATE job SET due_at = 0");
    const memory = await openFacts(t, { dir });
    await memory.settle();
    await memory.close();
    assert.deepEqual(said(dir), expected, step.join(" "));
    assert.deepEqual(backups(dir), backups(store));
    if (expected === AFTER) assertGone(dir, "Marta", "Quillby", "ferrets");
    assert.equal((await on(dir)("doctor")).exit, 0);
  }
});

test("a restore that is killed between its two renames is finished when the store is next opened", async (t) => {
  const dir = await killed(await filled(t), ["renameSync", "restored.part .*keepsake.db$", 1], "restore");
  assert.equal(existsSync(database(dir)), false);
  assert.deepEqual((await (await openFacts(t, { dir })).search({ query: "ferrets" })).length > 0, true);
  assert.deepEqual(said(dir), BEFORE);
  assert.equal(readdirSync(dir).filter((name) => /^replaced-.*db$/.test(name)).length, 1);
});
