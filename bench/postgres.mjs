// Search and writing on PostgreSQL, on a server that this starts.
//
//   npm run bench -- postgres search      p95 with 100,000 messages over 100 scopes, and 1,000,000 over 1,000
//   npm run bench -- postgres writers     turns a second from 1, 2 and 4 processes
//
// Ten scopes are filled through `observe`. The others are their rows, copied in SQL under new ids and scopes.
import { once } from "node:events";
import { Cluster, psql } from "../scripts/setup/postgres.mjs";
import { scratch } from "../tests/support/store.mjs";
import { startWriter } from "../tests/support/writers.mjs";
import { queries, sessions } from "./lib/chat.mjs";
import { progress, quantile, table, timed } from "./lib/measure.mjs";
import { healthyStatus, withStore } from "./lib/stores.mjs";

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

async function writers() {
  const rates = [];
  for (const count of [1, 2, 4]) {
    const all = Array.from({ length: count }, (_, n) =>
      startWriter({ dir: scratch(), config: config(`w${count}`), name: `w${n}`, apart: true }),
    );
    await Promise.all(all.map((writer) => once(writer, "stored")));
    let stored = 0;
    for (const writer of all) writer.on("stored", () => stored++);
    const { ms } = await timed(() => new Promise((resolve) => setTimeout(resolve, 12_000)));
    rates.push([String(count), (1000 * stored) / ms]);
    await Promise.all(all.map((writer) => writer.kill() && writer.ended));
  }
  table("Messages observed one at a time, each with a fact", [
    ["Processes", "A second", "Ratio"],
    ...rates.map(([count, rate]) => [count, rate, (rate / rates[0][1]).toFixed(2)]),
  ]);
}

for (const part of process.argv.length > 2 ? process.argv.slice(2) : ["search", "writers"])
  await { search, writers }[part]();
