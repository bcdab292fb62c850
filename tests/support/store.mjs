// Scratch stores, and looks at what they hold on disk.
import { createHash, randomBytes } from "node:crypto";
import { existsSync, mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { DatabaseSync } from "node:sqlite";
import "../../scripts/setup/environment.mjs";
import { open } from "../../js/memory.js";
import { psql } from "../../scripts/setup/postgres.mjs";

const root = mkdtempSync(join(tmpdir(), "keepsake-test-"));
process.on("exit", () => rmSync(root, { recursive: true, force: true }));

export const scratch = () => mkdtempSync(join(root, "store-"));
/** With this set, every scratch store is a schema on that PostgreSQL server. */
export const server = process.env.KEEPSAKE_TEST_URL;
/** The options of a test that reads or harms the SQLite file itself. */
export const fileOnly = { skip: server && "it is about the SQLite file" };
const schemaOf = (dir) => `s${createHash("sha256").update(dir).digest("hex").slice(0, 16)}`;
export const storageOf = (dir) => (server ? { storage: { url: server, schema: schemaOf(dir) } } : {});
export const offline = (dir, config) => ({ embeddings: { provider: "off" }, ...storageOf(dir), ...config });
const onServer = (dir, sql) => psql(server, `SET search_path = ${schemaOf(dir)}; ${sql}`);
export const database = (dir) => join(dir, "keepsake.db");

/** The public API on a store that is closed when the test ends. */
export async function openMemory(t, { dir = scratch(), config } = {}) {
  // The longest deadline, so that a busy machine cannot fail a test.
  const recall = { deadlineMs: 14_000, ...config?.recall };
  const memory = await open({ dir, config: offline(dir, { ...config, recall }) });
  t.after(() => memory.close());
  let next = 0;
  const say = (text, caller, role = "user") =>
    memory.observe({ session: "chat", caller, messages: [{ id: `m${next++}`, role, text }] });
  return { ...memory, dir, say };
}

/** Changes the store behind the engine's back, as the passing of time or another process would. */
export function edit(dir, sql) {
  if (server) return onServer(dir, sql);
  using db = new DatabaseSync(database(dir), { timeout: 10_000 });
  db.exec(sql);
}

export function rows(dir, sql) {
  if (server) return JSON.parse(onServer(dir, `SELECT coalesce(json_agg(found), '[]') FROM (${sql}) found`));
  const db = new DatabaseSync(database(dir), { readOnly: true, timeout: 10_000 });
  try {
    const found = db.prepare(sql).all();
    return found.map((row) => ({ ...row }));
  } finally {
    db.close();
  }
}

/** The files in `dir` whose bytes hold `text`, and the tables on a server whose rows do. */
export function filesHolding(dir, text) {
  // Closing the wal-index would drop the locks that this process holds on it, and it has no content.
  const files = existsSync(dir) ? readdirSync(dir).filter((name) => !name.endsWith("-shm")) : [];
  const holding = files.filter((name) => readFileSync(join(dir, name)).includes(text));
  if (!server) return holding;
  const dump = "query_to_xml('TABLE ' || quote_ident(tablename), false, false, '')::text";
  const tables = rows(dir, `SELECT tablename, ${dump} AS dump FROM pg_tables WHERE schemaname = current_schema()`);
  return [...holding, ...tables.filter(({ dump }) => dump.includes(text)).map(({ tablename }) => tablename)];
}

/** Shaped like a GitHub token, and made here so that no scanner finds one in the source. */
export const fakeToken = () => ["ghp", `Zq7${randomBytes(17).toString("hex").slice(1)}`].join("_");
export const fakePassword = () => `Vx9${randomBytes(6).toString("hex")}`;
