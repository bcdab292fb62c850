import assert from "node:assert/strict";
import { hash } from "node:crypto";
import { once } from "node:events";
import { readdirSync, readFileSync } from "node:fs";
import net from "node:net";
import { join } from "node:path";
import { afterEach, test } from "node:test";
import pg from "pg";
import { Cluster, psql } from "../../scripts/setup/postgres.mjs";
import { direct, Host, owner, web } from "../support/host.mjs";
import { fakeToken, openMemory, scratch } from "../support/store.mjs";
import { startWriter } from "../support/writers.mjs";

const cluster = await Cluster.create();
afterEach(() => cluster.start());

const config = (schema, more) => ({ embeddings: { provider: "off" }, storage: { url: cluster.url, schema, ...more } });
const column = (sql) => psql(cluster.url, sql).split("\n");
const onDisk = (dir) =>
  readdirSync(dir)
    .map((name) => readFileSync(join(dir, name), "utf8"))
    .join();

/** The URL of a way to the server. `passes` sees all bytes, and may change them or hold them back. */
async function proxy(t, passes) {
  const sockets = new Set();
  const relay = (from, to) => {
    from.on("data", (bytes) => passes(bytes, to) && to.write(bytes)).on("error", () => {});
    sockets.add(from.on("close", () => to.destroy()));
  };
  const server = net.createServer({ noDelay: true }, (near) => {
    const far = net.connect({ port: cluster.port, host: "127.0.0.1", noDelay: true });
    relay(near, far);
    relay(far, near);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  t.after(() => server.close() && sockets.forEach((socket) => void socket.destroy()));
  return cluster.url.replace(cluster.port, server.address().port);
}

test("while the server is away turns go on and wait on disk, screened; they arrive once, in order", async (t) => {
  const [host, chat, token] = [new Host(t, { config: config("away") }), web(), fakeToken()];
  await host.turn(chat, "I live in Porto.", "Porto is lovely.");
  cluster.stop();
  assert.equal(await host.turn(chat, `I live in Ghent now. ${token}`, "Ghent has canals."), "");
  await host.restart();
  await host.turn(direct("202"), "I keep bees.", "Bees need care.");
  assert.match(
    await host.command(owner, "/memory-status"),
    /database is unreachable.*\d+ captured batches wait on disk.*Fix:/s,
  );
  assert.equal((await host.tool(owner, "memory_store", { content: "a canoe" })).details.code, "store_unavailable");
  assert.deepEqual([onDisk(host.dir).includes("canals"), onDisk(host.dir).includes(token)], [true, false]);

  cluster.start();
  // As if the lease that the first gateway could not give back had run out.
  column("UPDATE away.job SET due_at = 0");
  await (await openMemory(t, { dir: host.dir, config: config("away") })).settle();
  assert.match(await host.turn(web(), "Which city do I live in?", "NO_REPLY"), /Ghent/);
  await host.turn(chat, "The gate is blue.", "NO_REPLY");
  await host.stop();
  await (await openMemory(t, { dir: host.dir, config: config("away") })).settle();
  assert.deepEqual(
    column("SELECT scope || ' ' || left(text, 15) FROM away.message WHERE text NOT LIKE 'Which%' ORDER BY id"),
    [
      "1 I live in Porto",
      "1 Porto is lovely",
      "1 I live in Ghent",
      "1 Ghent has canal",
      `${column("SELECT id FROM away.scope WHERE key LIKE '%202'")} I keep bees.`,
      `${column("SELECT id FROM away.scope WHERE key LIKE '%202'")} Bees need care.`,
      "1 The gate is blu",
    ],
  );
  assert.deepEqual(readdirSync(host.dir), []);
});

test("a server that falls silent costs a turn its block, and no message", async (t) => {
  let silent = false;
  const url = await proxy(t, () => !silent);
  const memory = await openMemory(t, { config: config("silent", { url, statementTimeoutMs: 3_000 }) });
  await memory.say("The kayak is green.");
  await memory.settle();
  silent = true;
  assert.deepEqual(await memory.recall({ query: "Is the kayak green?" }), { text: "", hits: [] });
  await memory.say("The canoe is red.");
  assert.match((await memory.command("/memory-status")).text, /unreachable.*1 captured batch waits/s);
  silent = false;
  while (readdirSync(memory.dir).length > 0) await memory.settle();
  assert.deepEqual(column("SELECT text FROM silent.message ORDER BY id"), ["The kayak is green.", "The canoe is red."]);
});

test("a capture that is held up by another writer goes to disk, and recall goes on", async (t) => {
  const memory = await openMemory(t, { config: { ...config("held"), recall: { deadlineMs: 14_000 } } });
  await memory.say("The kayak is green.");
  await memory.settle();
  const other = new pg.Client(cluster.url);
  await other.connect();
  await other.query("BEGIN; LOCK TABLE held.message IN EXCLUSIVE MODE");
  await memory.say("The canoe is red.");
  const { text } = await memory.recall({ query: "What colour is the kayak?" }).finally(() => other.end());
  assert.match(text, /green/);
  await memory.settle();
  assert.deepEqual(column("SELECT text FROM held.message ORDER BY id"), ["The kayak is green.", "The canoe is red."]);
});

test("a message is stored in seven round trips", async (t) => {
  let [trips, hasBegun] = [0, false];
  // Only a durable write opens with these words.
  const writers = new Set();
  const url = await proxy(t, (bytes, to) => {
    if (bytes.includes("READ COMMITTED; SET LOCAL search_path")) writers.add(to);
    else if (bytes.includes("BEGIN")) writers.delete(to);
    if (hasBegun && writers.has(to)) trips += 1;
    return true;
  });
  const memory = await openMemory(t, { config: config("trips", { url }) });
  await memory.say("The kayak is green.");
  await memory.settle();
  hasBegun = true;
  await memory.say("The canoe is red.");
  assert.equal(trips, 7);
});

test("behind a pooler that gives each transaction another session, everything arrives once", async (t) => {
  // Each transaction opens with this setting, so a new session is had by putting the other in its place.
  const [setting, fresh] = ["SET LOCAL jit = off;", "DEALLOCATE ALL;     "];
  let sessions = 0;
  const url = await proxy(t, (bytes) => {
    if (bytes.includes(setting)) sessions += Math.sign(bytes.write(fresh, bytes.indexOf(setting)));
    return true;
  });
  const host = new Host(t, { config: config("pooled", { url }) });
  await host.turn(web(), "I live in Porto.", "Porto is lovely.");
  assert.match(await host.turn(web(), "Which city do I live in?", "NO_REPLY"), /Porto/);
  assert.deepEqual(column("SELECT count(*) FROM pooled.message"), ["3"]);
  assert.deepEqual([sessions > 10, host.warnings], [true, []]);
});

test("a store opens on a session that has our statements prepared already", async (t) => {
  const lock = "SELECT 1 FROM pg_advisory_xact_lock($1::int, $2::int)";
  const [name, setting] = [hash("sha256", lock, "base64url"), "SET LOCAL enable_seqscan = off"];
  let planted = false;
  const url = await proxy(t, (bytes, to) => {
    if (planted || !bytes.includes(setting)) return true;
    planted = true;
    const query = Buffer.from(`Q\0\0\0\0PREPARE "${name}" AS SELECT 1; ${bytes.subarray(5)}`);
    query.writeInt32BE(query.length - 1, 1);
    to.write(query);
  });
  const memory = await openMemory(t, { config: config("used", { url }) });
  await memory.say("The kayak is green.");
  assert.deepEqual([planted, column("SELECT text FROM used.message")], [true, ["The kayak is green."]]);
});

test("four writers, with the server restarted midway: nothing acknowledged is lost or doubled", async (t) => {
  const [acknowledged, dirs, count] = [[], [1, 2, 3, 4].map(scratch), 60];
  const writers = dirs.map((dir, n) => startWriter({ dir, config: config("four"), name: `w${n}`, count }));
  for (const writer of writers) {
    writer.on("stored", (id) => {
      acknowledged.push(id);
      if (acknowledged.length === 80) cluster.stop();
      if (acknowledged.length === 140) cluster.start();
    });
  }
  assert.deepEqual(await Promise.all(writers.map((writer) => writer.ended)), [0, 0, 0, 0]);
  for (const dir of dirs) await (await openMemory(t, { dir, config: config("four") })).settle();
  assert.equal(acknowledged.length, 4 * count);
  assert.deepEqual(column("SELECT source FROM four.message").sort(), acknowledged.sort());
  assert.deepEqual(column("SELECT sum(messages) FROM four.scope"), [String(4 * count)]);
  const homes = "SELECT count(*) FROM four.memory WHERE status = 'active' AND text LIKE '%live in%' GROUP BY scope";
  assert.deepEqual(column(homes), ["1", "1", "1"]);
});
