// Stores as a release wrote them, and what each held. To add those of a new format:
//
//   node tests/support/released.mjs N      (once more with KEEPSAKE_TEST_URL set, for PostgreSQL)
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync, gzipSync } from "node:zlib";
import { open } from "../../js/memory.js";
import { findPostgres, psql } from "../../scripts/setup/postgres.mjs";
import { database, offline, rows, scratch, server, storageOf } from "./store.mjs";
import { tour } from "./tour.mjs";

const STORES = new URL("../fixtures/stores/", import.meta.url);
const CALLERS = [
  undefined,
  { channel: "telegram", sender: "202" },
  { channel: "telegram", sender: "303", group: "-5" },
];
const FORGOTTEN = { session: "s", messages: [{ id: "gone", role: "user", text: "The locker word is quillfeather." }] };

/** The name and the bytes of each store whose name ends so. */
export function released(ending) {
  const names = readdirSync(STORES).filter((name) => name.endsWith(ending));
  assert.ok(names.length > 0);
  return names.map((name) => [name, gunzipSync(readFileSync(new URL(name, STORES)))]);
}

async function openOn(dir, embedded = []) {
  const embed = async (texts, { inputType }) => {
    if (inputType === "document") embedded.push(...texts);
    return texts.map((text) => (/dog|spaniel/.test(text) ? [1, 0] : [0, 1]));
  };
  const lasting = { retention: { supersededDays: 36_500 }, dream: { enabled: false }, timeZone: "UTC" };
  return open({ dir, embed, config: offline(dir, { ...lasting, embeddings: { provider: "host", model: "mock" } }) });
}

async function held(memory) {
  const tool = async (name) => (await memory.tool(name, {})).details.result.data;
  const all = [await tool("decision_list"), await tool("project_list"), await tool("entity_list")];
  all.push(await memory.listWorking({ session: "tour" }), await memory.listValues({}));
  for (const caller of CALLERS) {
    all.push(
      await memory.facts({ caller, history: true }),
      await memory.recent({ session: "s", caller, maxTokens: 1_000 }),
    );
  }
  return all;
}

export async function assertWhole(t, dir, name) {
  const embedded = [];
  const memory = await openOn(dir, embedded);
  t.after(() => memory.close());
  await memory.settle();
  // A later version may say more about each thing.
  assert.partialDeepStrictEqual(
    await held(memory),
    JSON.parse(gunzipSync(readFileSync(new URL(`${name.slice(0, -3)}.json.gz`, STORES)))),
  );
  for (const [query, found] of [
    ["dog", /spaniel/],
    ["杭州", /杭州/],
    ["birthdays", /birthday/],
  ]) {
    assert.match((await memory.search({ query }))[0].text, found);
  }
  assert.deepEqual(embedded, []);
  assert.match((await memory.profile()).text, /I live in Ghent/);
  // What a later format makes of messages is made of the old ones too.
  const [birthday] = (await memory.agenda({ date: "2027-02-02", now: "2027-01-01" })).items;
  assert.deepEqual([birthday?.text.includes("birthday"), birthday?.repeats], [true, "yearly"]);
  const story = await memory.recall({ query: "What did we talk about yesterday?", now: "2026-03-02T10:00:00Z" });
  assert.match(story.text, /Asked: /);
  assert.equal((await memory.observe(FORGOTTEN)).stored, 0);
  await memory.command("/remember I live in Turin");
  assert.deepEqual(
    (await memory.facts()).filter(({ text }) => text.includes("live in")).map(({ text }) => text),
    ["I live in Turin"],
  );
  await memory.close();
  const [counts] = rows(
    dir,
    `SELECT (SELECT sum(count) FROM tally WHERE kind <> 'memory') AS tallied,
       (SELECT count(*) FROM message) + (SELECT count(*) FROM memory WHERE status = 'active') AS stored`,
  );
  assert.equal(counts.tallied, counts.stored);
}

if (import.meta.main) {
  const dir = scratch();
  const memory = await openOn(dir);
  const said = [
    "I live in Porto.",
    "I live in Ghent now.",
    "Biscuit the spaniel barks.",
    "我下周去杭州修理集群",
    "My birthday is 2 February.",
  ];
  for (const caller of CALLERS) {
    const messages = said.map((text, id) => ({ id, role: "user", text, time: `2026-03-01T10:0${id}:00Z` }));
    await memory.observe({ session: "s", caller, messages });
  }
  await memory.observe(FORGOTTEN);
  await memory.settle();
  await tour(memory);
  const { id } = (await memory.facts()).find(({ text }) => text.includes("birthday"));
  for (const line of ["/forget quillfeather", `/memory-pin ${id}`, `/memory-share ${id}`]) await memory.command(line);
  await memory.recall({ query: "Where do I live?", session: "s" });
  await memory.settle();
  const name = `${process.argv[2]}.${server ? "sql" : "db"}`;
  writeFileSync(new URL(`${name}.json.gz`, STORES), gzipSync(JSON.stringify(await held(memory))));
  await memory.close();
  if (server) psql(server, `ALTER SCHEMA ${storageOf(dir).storage.schema} RENAME TO released`);
  const dump = () => execFileSync(join(findPostgres(), "pg_dump"), [server, "--schema=released", "--no-owner"]);
  writeFileSync(new URL(`${name}.gz`, STORES), gzipSync(server ? dump() : readFileSync(database(dir))));
  if (server) psql(server, "DROP SCHEMA released CASCADE");
}
