// Search and writing on PostgreSQL, on a server that this starts.
//
//   npm run bench -- postgres search      p95 with 100,000 messages over 100 scopes, and 1,000,000 over 1,000
//   npm run bench -- postgres meaning     p95 by meaning, in a scope that is searched exactly and in one that is not
//   npm run bench -- postgres writers     messages a second from 1, 2 and 4 processes
//   npm run bench -- postgres trips       round trips for one message, with its background work
//
// For `search`, ten scopes are filled through `observe`. The others are their rows, copied in SQL under new ids and scopes.
import { once } from "node:events";
import net from "node:net";
import { setTimeout as sleep } from "node:timers/promises";
import { Cluster, psql } from "../scripts/setup/postgres.mjs";
import { scratch } from "../tests/support/store.mjs";
import { startWriter } from "../tests/support/writers.mjs";
import { queries, sessions } from "./lib/chat.mjs";
import { progress, quantile, table, timed } from "./lib/measure.mjs";
import { healthyStatus, withStore } from "./lib/stores.mjs";
import { queryFor, vector } from "./lib/vectors.mjs";

const [SEEDS, EACH, SHIFT] = [10, 1_000, 1_000_000];
const cluster = await Cluster.create("shared_buffers = 2GB", "max_wal_size = 8GB", "maintenance_work_mem = 1GB");
const config = (schema) => ({ embeddings: { provider: "off" }, storage: { url: cluster.url, schema } });
const callerOf = (scope) => ({ channel: "bench", sender: String(scope) });

function multiply(schema, copies) {
  const [scope, moved] = [`scope + ${SEEDS} * n`, (column) => `${column} + ${SHIFT} * n`];
  const copy = (name, changed) => {
    const all = psql(
      cluster.url,
      `SELECT attname FROM pg_attribute WHERE attrelid = '${schema}.${name}'::regclass AND attnum > 0 ORDER BY attnum`,
    );
    const columns = all.split("\n").map((column) => changed[column] ?? column);
    return `INSERT INTO ${name} SELECT ${columns} FROM generate_series(1::bigint, ${copies - 1}) n, ${name} ORDER BY n;`;
  };
  const statements = [
    `SET search_path = ${schema}; SET synchronous_commit = off; DROP INDEX posting_tokens;`,
    copy("scope", { id: `id + ${SEEDS} * n`, key: `'main/person/bench/' || id + ${SEEDS} * n` }),
    copy("session", { id: moved("id"), scope }),
    copy("message", { id: moved("id"), scope, session: moved("session") }),
    copy("passage", { id: moved("id"), scope, item: `item + 4 * ${SHIFT} * n` }),
    copy("posting", {
      scope,
      passage: moved("passage"),
      tokens: `ARRAY(SELECT unnest(tokens) + (${SEEDS} * n << 33))`,
    }),
    "CREATE INDEX posting_tokens ON posting USING gin (tokens) WITH (gin_pending_list_limit = 64); VACUUM ANALYZE; CHECKPOINT",
  ];
  psql(cluster.url, statements.join("\n"));
}

async function fill(schema, scopes) {
  await withStore(scratch(), { config: config(schema) }, async (memory) => {
    let sent = 0;
    for (const session of sessions(SEEDS * EACH)) {
      await memory.observe({ ...session, caller: callerOf(1 + Math.floor(sent / EACH)) });
      sent += session.messages.length;
    }
    await memory.settle();
  });
  psql(
    cluster.url,
    `DELETE FROM ${schema}.passage WHERE item & 3 = 1; DELETE FROM ${schema}.posting WHERE tokens[1] >> 32 & 1 = 1`,
  );
  multiply(schema, scopes / SEEDS);
  progress(`${schema}: ${psql(cluster.url, `SELECT count(*) FROM ${schema}.message`)} messages`);
}

async function search() {
  const sizes = [
    ["small", 100],
    ["large", 1_000],
  ];
  for (const size of sizes) await fill(...size);
  const times = sizes.map(() => []);
  const open = (n, use) => withStore(scratch(), { config: config(sizes[n][0]) }, use);
  await open(0, (small) =>
    open(1, async (large) => {
      // In turns, so that a change in the machine's load reaches both.
      for (const [round, query] of queries(550).entries()) {
        for (const [n, memory] of [small, large].entries()) {
          const { ms, value } = await timed(() =>
            memory.search({ query, caller: callerOf(1 + ((round * 37) % sizes[n][1])) }),
          );
          if (round >= 50) times[n].push({ ms, hits: value.length });
        }
      }
      await healthyStatus(large);
    }),
  );
  const p95 = (n) =>
    quantile(
      times[n].map(({ ms }) => ms),
      0.95,
    );
  const bytes = (schema) =>
    psql(
      cluster.url,
      `SELECT sum(pg_total_relation_size(schemaname || '.' || tablename)) FROM pg_tables WHERE schemaname = '${schema}'`,
    );
  const row = ([schema, scopes], n) => {
    const hits = times[n].reduce((sum, one) => sum + one.hits, 0) / times[n].length;
    return [
      `${scopes * EACH} over ${scopes}`,
      hits,
      p95(n),
      (p95(n) / p95(0)).toFixed(2),
      (bytes(schema) / (scopes * EACH)).toFixed(0),
    ];
  };
  table("Keyword search", [
    ["Messages and scopes", "Mean hits", "p95 ms", "Ratio", "Bytes a message"],
    ...sizes.map(row),
  ]);
}

/** The vectors are synthetic and cost nothing to make, so the time is the store's and the ranking's. */
async function meaning() {
  const rows = [];
  for (const size of [1_000, 9_000, 20_000]) {
    // Each text has a number, by which it gets its vector. A query has no word in common with any.
    const embed = async (texts) => texts.map((text) => vector(Number(/\d+/.exec(text)?.[0] ?? 0), size));
    const options = { embed, config: { ...config(`m${size}`), embeddings: { provider: "host", model: "synthetic" } } };
    await withStore(scratch(), options, async (memory) => {
      for (const { session, messages } of sessions(size)) {
        const numbered = messages.map((one) => ({ ...one, role: "assistant", text: `${one.id} ${one.text}` }));
        await memory.observe({ session, messages: numbered });
      }
      await memory.settle();
      psql(cluster.url, "VACUUM ANALYZE");
      const [times, found] = [[], []];
      for (let round = 0; round < 220; round++) {
        const wanted = (round * 7_919) % size;
        const { ms, value } = await timed(() => memory.search({ query: queryFor(wanted) }));
        if (round < 20) continue;
        times.push(ms);
        found.push(value.some((hit) => hit.text.startsWith(`${wanted} `)));
      }
      await healthyStatus(memory);
      const share = found.filter(Boolean).length / found.length;
      rows.push([String(size), quantile(times, 0.5), quantile(times, 0.95), share.toFixed(2)]);
      progress(rows.at(-1).join(" "));
    });
  }
  table("Search by meaning", [["Messages in the scope", "Median ms", "p95 ms", "Nearest found"], ...rows]);
}

const count = (sql) => Number(psql(cluster.url, sql));
const start = (schema, name, more) =>
  startWriter({ dir: scratch(), config: config(schema), name, apart: true, ...more });

/** From a writer's 500th message on, when its code has been compiled, until all facts have been found. */
async function writers() {
  const [WARM, MESSAGES, rates] = [500, 4_000, []];
  for (const processes of [1, 2, 4]) {
    const [schema, each] = [`w${processes}`, WARM + MESSAGES / processes];
    const all = Array.from({ length: processes }, (_, n) => start(schema, `w${n}`, { count: each, settles: true }));
    let [stored, began, acknowledged] = [0, 0, 0];
    for (const writer of all) {
      writer.on("stored", () => {
        if (++stored === processes * WARM) began = performance.now();
        acknowledged = performance.now();
      });
    }
    await Promise.all(all.map((writer) => once(writer, "settled")));
    rates.push([
      String(processes),
      ...[acknowledged, performance.now()].map((end) => (1000 * MESSAGES) / (end - began)),
    ]);
    await Promise.all(all.map((writer) => writer.ended));
    const sources = count(`SELECT count(DISTINCT target) FROM ${schema}.link WHERE kind = 'source'`);
    if (sources !== stored) throw new Error(`${stored} were stored, and ${sources} gave a fact`);
  }
  table("Messages observed one at a time, each with a fact", [
    ["Processes", "Stored, a second", "Ratio", "With their facts found, a second"],
    ...rates.map(([processes, rate, found]) => [processes, rate, (rate / rates[0][1]).toFixed(2), found]),
  ]);
}

/** Counts, on the way to the server, each time that a connection speaks after it was answered. */
async function trips() {
  let trips = 0;
  const proxy = net.createServer({ noDelay: true }, (near) => {
    const far = net.connect({ port: cluster.port, host: "127.0.0.1", noDelay: true });
    let isAnswered = true;
    near.on("data", () => {
      trips += Number(isAnswered);
      isAnswered = false;
    });
    far.on("data", () => {
      isAnswered = true;
    });
    for (const socket of [near, far]) socket.on("error", () => {});
    near.on("close", () => far.destroy());
    near.pipe(far).pipe(near);
  });
  await once(proxy.listen(0, "127.0.0.1").unref(), "listening");
  const storage = { url: cluster.url.replace(cluster.port, proxy.address().port), schema: "trips" };
  await withStore(scratch(), { config: { ...config(), storage } }, async (memory) => {
    let sent = 0;
    const each = async (messages, pause) => {
      const before = trips;
      for (const end = sent + messages; sent < end; sent++) {
        const text = `I live in ${["Porto", "Ghent", "Lyon", "Turin"][sent % 4]}. The parcel is x${sent}.`;
        const caller = callerOf(sent % 50);
        await memory.observe({ session: "s", caller, messages: [{ id: sent, role: "user", text }] });
        // Until its background work is done.
        for (let last; pause && last !== trips; await sleep(pause)) last = trips;
      }
      await memory.settle();
      return (trips - before) / messages;
    };
    await each(200);
    table("Round trips for a message with a fact, background work included", [
      ["Messages come", "Round trips"],
      ["One now and then", await each(50, 100)],
      ["Without a pause", await each(1_000)],
    ]);
  });
}

const PARTS = { search, meaning, writers, trips };
for (const part of process.argv.length > 2 ? process.argv.slice(2) : Object.keys(PARTS)) await PARTS[part]();
