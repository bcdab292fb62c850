import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { open } from "../../js/memory.js";
import { on } from "../support/cli.mjs";
import { edit, openMemory, rows, scratch, server, storageOf } from "../support/store.mjs";

const BOB = { channel: "telegram", sender: "202" };
const embeddings = { provider: "host", model: "mock" };

function configFile(dir) {
  writeFileSync(join(dir, "config.json"), JSON.stringify(storageOf(dir)));
  return join(dir, "config.json");
}

async function opened(t, dir, storage) {
  const embedded = [];
  const embed = async (texts, { inputType }) => {
    if (inputType === "document") embedded.push(...texts);
    return texts.map((text) => (/dog|spaniel/.test(text) ? [1, 0] : [0, 1]));
  };
  const memory = await open({ dir, embed, config: { embeddings, ...storage } });
  t.after(() => memory.close());
  return { ...memory, embedded };
}

/** A SQLite store, and the command that moves it to the schema of `target`. */
async function source(t) {
  const [dir, target] = [scratch(), scratch()];
  const memory = await opened(t, dir);
  const say = (session, caller, ...texts) =>
    memory.observe({ session, caller, messages: texts.map((text, id) => ({ id, role: "user", text })) });
  await say(
    "a",
    undefined,
    "I live in Porto.",
    "I live in Ghent now.",
    "Biscuit the spaniel barks.",
    "The locker word is quillfeather.",
  );
  await say("b", BOB, "I work at Norvale.", ...Array.from({ length: 1_100 }, (_, n) => `Parcel ${n}`));
  await memory.settle();
  await memory.command("/forget quillfeather");
  const facts = [await memory.facts({ history: true }), await memory.facts({ caller: BOB })];
  await memory.close();
  return {
    dir,
    target,
    facts,
    migrate: () => on(dir)("migrate", "--to", server, "--config", configFile(target), "--json"),
  };
}

test("migrate copies a store whole, with its ids and vectors, once; export and import lead back", async (t) => {
  const { target, facts, migrate } = await source(t);
  const { json, err } = await migrate();
  assert.deepEqual([err, json.verified, json.rows.message], ["", true, 1_104]);
  assert.equal((await migrate()).json.copied, false);

  const moved = await opened(t, target, storageOf(target));
  await moved.settle();
  assert.deepEqual([await moved.facts({ history: true }), await moved.facts({ caller: BOB })], facts);
  assert.match((await moved.search({ query: "dog" }))[0].text, /spaniel/);
  assert.match((await moved.search({ query: "Parcel 1099", caller: BOB }))[0].text, /1099/);
  assert.deepEqual(moved.embedded, []);
  const replay = [3, 4].map((id) => ({ id, role: "user", text: "The gate is blue." }));
  assert.equal((await moved.observe({ session: "a", messages: replay })).stored, 1);

  const [file, back] = [join(scratch(), "all.jsonl"), scratch()];
  assert.equal(
    (await on(target)("doctor", "--config", configFile(target), "--json")).json.checks.find(
      ({ name }) => name === "index",
    ).ok,
    true,
  );
  assert.equal((await on(target)("export", file, "--config", configFile(target))).exit, 0);
  assert.equal((await on(back)("import", file)).exit, 0);
  assert.equal((await on(back)("status", "--json")).json.messages, 1_105);
});

test("a copy that was cut off is not used, and is resumed", async (t) => {
  const { target, migrate } = await source(t);
  await (await openMemory(t, { dir: target })).close();
  edit(target, "ALTER TABLE message ADD CONSTRAINT cut CHECK (id < 1050)");
  assert.equal((await migrate()).exit, 1);
  const copied = () => rows(target, "SELECT count(*) AS count, min(xmin::text::bigint) AS first FROM message")[0];
  const half = copied();
  assert.equal(half.count, 1_000);
  const early = await openMemory(t, { dir: target });
  await early.say("The gate is blue.");
  // Also while it is trying the server again.
  for (let n = 0; n < 50; n++) assert.match((await early.command("/memory-status")).text, /not finished/);

  edit(target, "ALTER TABLE message DROP CONSTRAINT cut");
  assert.equal((await migrate()).json.verified, true);
  await early.settle();
  assert.deepEqual(copied(), { count: 1_105, first: half.first });
});

test("a database that holds memories already is left as it is", async (t) => {
  const { target, migrate } = await source(t);
  await (await openMemory(t, { dir: target })).say("The gate is blue.");
  const { exit, err } = await migrate();
  assert.deepEqual([exit, /holds memories already/.test(err)], [2, true]);
  assert.deepEqual(rows(target, "SELECT text FROM message"), [{ text: "The gate is blue." }]);
});
