// Several gateways on one server.
import assert from "node:assert/strict";
import { test } from "node:test";
import { open } from "../../js/memory.js";
import { edit, offline, openMemory, rows, scratch } from "../support/store.mjs";

/** Each has a folder of its own. `dir` names their schema. */
async function gateways(t, count, { config, ...options } = {}) {
  const dir = scratch();
  const all = await Promise.all(
    Array.from({ length: count }, () => open({ dir: scratch(), config: offline(dir, config), ...options })),
  );
  t.after(() => Promise.all(all.map((memory) => memory.close())));
  return { dir, all };
}

test("gateways that reconcile one subject at once leave one active fact", async (t) => {
  const { all } = await gateways(t, 3);
  const cities = ["Porto", "Ghent", "Lyon"];
  for (let round = 0; round < 8; round++) {
    const caller = { channel: "test", sender: String(round) };
    const replies = await Promise.all(
      all.map((memory, n) => memory.command(`/remember I live in ${cities[n]}`, caller)),
    );
    assert.deepEqual(
      replies.filter((reply) => reply.isError),
      [],
    );
    const facts = await all[0].facts({ caller, history: true });
    assert.equal(facts.length, 3);
    assert.equal(facts.filter((fact) => fact.status === "active").length, 1);
  }
});

test("a job runs on one gateway only", async (t) => {
  const embedded = [];
  const embed = async (texts) => texts.map((text) => embedded.push(text) && [1, text.length]);
  const { all } = await gateways(t, 3, { embed, config: { embeddings: { provider: "host", model: "mock" } } });
  await all[0].observe({ session: "s", messages: [{ id: "first", role: "assistant", text: "Parcel first" }] });
  for (const memory of all) await memory.search({ query: "warm" });
  await Promise.all(all.map((memory) => memory.settle()));
  embedded.length = 0;
  const say = (n) => ({
    session: "s",
    caller: { sender: String(n % 5) },
    messages: [{ id: n, role: "assistant", text: `Parcel ${n}` }],
  });
  await Promise.all(Array.from({ length: 60 }, (_, n) => all[n % 3].observe(say(n))));
  await Promise.all(all.map((memory) => memory.settle()));
  assert.deepEqual([embedded.length, new Set(embedded).size], [60, 60]);
});

test("every key leads with the scope, and terms have a GIN index", async (t) => {
  const { dir } = await gateways(t, 1);
  const indexes = rows(dir, "SELECT tablename, indexdef FROM pg_indexes WHERE schemaname = current_schema()");
  const others = indexes.filter(({ indexdef }) => /UNIQUE/.test(indexdef) && !/btree \(scope\b/.test(indexdef));
  // These hold no scope's content.
  assert.deepEqual([...new Set(others.map(({ tablename }) => tablename))].sort(), ["latency", "scope", "sync"]);
  assert.ok(indexes.some(({ indexdef }) => /posting USING gin/.test(indexdef)));
});

test("in a large scope the HNSW index is used, and other scopes do not crowd its hits out", async (t) => {
  const ANGLES = { near: 0.01, far: 0.2, unrelated: 1.5 };
  const angle = (text) => (ANGLES[text.split(" ")[0]] ?? 0.5) * (1 + Number(/\d+/.exec(text)?.[0] ?? 0) / 5000);
  const embed = async (texts) =>
    texts.map((text) => (text === "anything" ? [1, 0] : [Math.cos(angle(text)), Math.sin(angle(text))]));
  const {
    dir,
    all: [memory],
  } = await gateways(t, 1, { embed, config: { embeddings: { provider: "host", model: "mock" } } });
  const say = (word, count, caller) =>
    memory.observe({
      session: word,
      caller,
      messages: Array.from({ length: count }, (_, id) => ({ id, role: "assistant", text: `${word} ${id}` })),
    });
  await say("far", 30);
  // A search lists only what stands out from the rest of its scope.
  await say("unrelated", 300);
  await say("near", 400, { sender: "other" });
  await memory.settle();
  edit(dir, "UPDATE scope SET passages = passages + 20000");
  const hits = await memory.search({ query: "anything", limit: 20 });
  assert.deepEqual([hits.length, hits.filter((hit) => hit.text.startsWith("far")).length], [20, 20]);
  await memory.close();
  const used =
    "SELECT 1 FROM pg_stat_user_indexes s JOIN pg_indexes i ON (i.schemaname, i.indexname) = (s.schemaname, s.indexrelname) WHERE s.schemaname = current_schema() AND indexdef LIKE '%hnsw%' AND idx_scan > 0";
  // A connection reports its counts as it ends.
  for (let tries = 0; rows(dir, used).length === 0; tries++) assert.ok(tries < 100, "the index was not scanned");
});

test("a schema from a newer version, or of another program, is refused untouched", async (t) => {
  const { dir } = await gateways(t, 1);
  edit(dir, "UPDATE format SET version = 99");
  await assert.rejects(openMemory(t, { dir }), { code: "store_newer" });
  edit(dir, "DROP TABLE format");
  await assert.rejects(openMemory(t, { dir }), { code: "invalid_config", message: /another program's tables/ });
});
