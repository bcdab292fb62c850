// Recall never waits for a write. Each test keeps a write from ending, or sees which answer comes first.
import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { readdirSync } from "node:fs";
import { DatabaseSync } from "node:sqlite";
import { test } from "node:test";
import { openFacts } from "./support/facts.mjs";
import { Host, web } from "./support/host.mjs";
import { startRelay, synced } from "./support/relay.mjs";
import { database, edit, openMemory, rows, scratch, server, storageOf } from "./support/store.mjs";

/** Keeps every write to the store from going on, until the function that it gives is called. */
async function holdWrites(dir) {
  if (!server) {
    const db = new DatabaseSync(database(dir), { timeout: 10_000 });
    db.exec("BEGIN IMMEDIATE");
    return () => db.close();
  }
  const client = new (await import("pg")).Client(server);
  await client.connect();
  const { schema } = storageOf(dir).storage;
  const length = Buffer.from(BigUint64Array.of(BigInt(schema.length)).buffer);
  const space = Number.parseInt(createHash("sha256").update(length).update(schema).digest("hex").slice(0, 7), 16);
  // The locks of the store and of sync, as another gateway would hold them. See src/store/locks.rs.
  await client.query(`SET search_path = ${schema}; BEGIN;
    SELECT pg_advisory_xact_lock(${space}, 0), pg_advisory_xact_lock(${space}, -1);
    LOCK TABLE session, working, injection, latency, request, memory IN EXCLUSIVE MODE`);
  return () => client.end();
}

/** Makes each new message take some hundredths of a second to store. */
function slowDown(dir) {
  const count =
    "WITH RECURSIVE n (i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 100000) SELECT max(i) FROM n";
  const onServer = `CREATE FUNCTION slow() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN PERFORM pg_sleep(0.03); RETURN NEW; END';
    CREATE TRIGGER slow BEFORE INSERT ON message FOR EACH ROW EXECUTE FUNCTION slow()`;
  edit(dir, server ? onServer : `CREATE TRIGGER slow AFTER INSERT ON message BEGIN SELECT (${count}); END`);
}

const QUERY = "What colour is the kayak?";
const ask = (memory) =>
  Promise.all([
    memory.recall({ query: QUERY }).then(({ text }) => text),
    memory.search({ query: QUERY }).then(JSON.stringify),
    memory.tool("memory_recall", { query: QUERY }).then(JSON.stringify),
  ]);

for (const poolSize of server ? [3, 1] : [undefined]) {
  const named = (name) => (poolSize ? `${name}, with a pool of ${poolSize}` : name);
  const pooled = (dir) => (server ? { storage: { ...storageOf(dir).storage, poolSize } } : {});

  test(named("recall answers during a long write, and sees nothing of it"), async (t) => {
    const dir = scratch();
    const memory = await openFacts(t, { dir, config: pooled(dir) });
    await memory.tell("The kayak is green.");
    await ask(memory);
    slowDown(dir);
    const messages = Array.from({ length: 60 }, (_, id) => ({ id, role: "user", text: `Kayak ${id} is purple.` }));
    const write = memory.observe({ session: "long", messages });
    const answers = await Promise.race([ask(memory), write.then(() => assert.fail("the write ended first"))]);
    for (const answer of answers) assert.deepEqual([/green/.test(answer), /purple/.test(answer)], [true, false]);
    assert.equal((await write).stored, 60);
  });

  test(
    named("a turn gets its block and its search while no write can go on, and both are on record after"),
    async (t) => {
      const [host, chat] = [new Host(t), web()];
      await host.restart({ config: pooled(host.dir) });
      await host.turn(web(), "The kayak is green.", "NO_REPLY");
      const release = await holdWrites(host.dir);
      let turn;
      try {
        turn = await host.begin(chat, QUERY);
        assert.match(turn.recalled, /green/);
        assert.match(JSON.stringify(await turn.call("memory_recall", { query: "kayak" })), /green/);
        assert.match((await host.begin(web(), QUERY)).recalled, /green/);
        // A write that has waited for five seconds goes to disk.
        assert.ok(
          !server || readdirSync(host.stateDir, { recursive: true }).every((name) => !name.includes("waiting-")),
        );
      } finally {
        await release();
      }
      assert.match(await host.command(chat, "/memory-why"), /green/);
      await turn.end("NO_REPLY");
      assert.deepEqual(await host.rows("SELECT name FROM latency"), [{ name: "memory_recall" }]);
    },
  );
}

test("a search that would also ask the service does without it while no write can go on", async (t) => {
  const relay = await startRelay(t);
  const memory = await openFacts(t, { config: { apiKey: relay.key, apiUrl: relay.url, agentId: "main" } });
  await memory.store("The kayak is green");
  await synced(memory);
  const release = await holdWrites(memory.dir);
  for (const answer of await ask(memory).finally(release)) assert.match(answer, /green/);
  await memory.store("The canoe is red");
  await synced(memory);
  assert.deepEqual(await memory.active(), ["The canoe is red", "The kayak is green"]);
});

test("a store with a memory to retire opens and recalls while no write can go on", async (t) => {
  const before = await openFacts(t);
  await before.tell("The kayak is green.");
  await before.store("The canoe is on loan", { expiresAt: "2999-01-01" });
  await before.close();
  edit(before.dir, "UPDATE memory SET expires_at = 1 WHERE expires_at IS NOT NULL");
  const release = await holdWrites(before.dir);
  const opened = openFacts(t, { dir: before.dir });
  for (const answer of await opened.then(ask).finally(release)) assert.match(answer, /green/);
  await (await opened).settle();
  assert.deepEqual(rows(before.dir, "SELECT status FROM memory WHERE expires_at = 1"), [{ status: "expired" }]);
});

test("a statement that fails without being waited for undoes its whole write", async (t) => {
  const memory = await openMemory(t);
  await memory.say("The kayak is green.");
  await memory.settle();
  // Nothing is read back from this insert, which is among the last of the write.
  const onSqlite = "CREATE TRIGGER refuse BEFORE INSERT ON vector BEGIN SELECT raise(ABORT, 'no_room'); END";
  edit(memory.dir, server ? "ALTER TABLE vector ADD CONSTRAINT no_room CHECK (id < 0) NOT VALID" : onSqlite);
  await assert.rejects(memory.say("The canoe is red."), /no_room/);
  edit(memory.dir, server ? "ALTER TABLE vector DROP CONSTRAINT no_room" : "DROP TRIGGER refuse");
  await memory.say("The raft is blue.");
  assert.deepEqual(rows(memory.dir, "SELECT text FROM message ORDER BY id"), [
    { text: "The kayak is green." },
    { text: "The raft is blue." },
  ]);
});
