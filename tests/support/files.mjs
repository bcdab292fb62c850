// Files to import, and what a store holds in a form that can be compared with another's.
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { DatabaseSync } from "node:sqlite";
import { openMemory, rows, scratch } from "./store.mjs";

export const fixture = (name) => join(import.meta.dirname, "../fixtures/import", name);
export const sample = (name) => readFileSync(fixture(name), "utf8");
export const counts = ({ imported, known, forgotten, failed }) => [imported, known, forgotten, failed];

export function file(name, content, dir = scratch()) {
  const path = join(dir, name);
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, typeof content === "string" || Buffer.isBuffer(content) ? content : JSON.stringify(content));
  return path;
}

/** Imports each time for another agent, which is as good as an empty store and much quicker. */
export async function importer(t, config) {
  const memory = await openMemory(t, { config: { timeZone: "UTC", ...config } });
  let runs = 0;
  const run = async (path, options) => {
    const caller = { owner: true, agent: `agent${runs++}` };
    const report = await memory.import({ files: [path], agent: caller.agent, ...options });
    const facts = await memory.facts({ caller, history: true });
    return { ...report.files[0], report, caller, facts, texts: facts.map(({ text }) => text) };
  };
  return { memory, run };
}

/** MemoryRelay's cache with one pulled row, one flushed row and these unflushed ones. */
export function relayCache(unflushed) {
  const path = join(scratch(), "main.sqlite");
  const db = new DatabaseSync(path);
  db.exec(`PRAGMA synchronous = OFF;
    CREATE TABLE cache_meta (key TEXT PRIMARY KEY, value TEXT);
    CREATE TABLE memories (id TEXT PRIMARY KEY, content TEXT);
    CREATE TABLE session_buffer (id INTEGER PRIMARY KEY, content TEXT, metadata TEXT, created_at TEXT, flushed INTEGER);
    INSERT INTO cache_meta VALUES ('schema_version', '1');
    INSERT INTO memories VALUES ('r1', 'A pulled row');
    INSERT INTO session_buffer VALUES (1, 'A flushed row', '{}', '2026-03-01T10:00:00Z', 1);`);
  const insert = db.prepare("INSERT INTO session_buffer (content, metadata, created_at, flushed) VALUES (?, ?, ?, 0)");
  for (const row of unflushed) insert.run(...row);
  db.close();
  return path;
}

const NAMED = `(SELECT id << 2 AS id, digest AS name FROM message UNION ALL SELECT id << 2 | 1, fingerprint FROM memory
  UNION ALL SELECT id << 2 | 2, key FROM session UNION ALL SELECT id << 2 | 3, key FROM node)`;

/** Every column of the tables that an export covers, with names in place of row ids. */
export function contents(dir) {
  const names = (sql) => new Map(rows(dir, sql).map(({ id, name }) => [id, name]));
  const [scopes, items] = [names("SELECT id, key AS name FROM scope"), names(`SELECT * FROM ${NAMED}`)];
  const sessions = names("SELECT id, key || started_at AS name FROM session");
  const ids = { scope: scopes, session: sessions, parent: sessions, origin: items, target: items, via: items };
  const named = ({ id, ...row }) => {
    const entries = Object.entries(row).map(([column, value]) => [column, ids[column]?.get(value) ?? value]);
    // A field that is empty is the same as none, and the top cue only says that a message was imported.
    const detail = JSON.parse(row.detail ?? "{}", (key, value) =>
      key && ["null", "{}"].includes(JSON.stringify(value)) ? undefined : value,
    );
    return JSON.stringify({ ...Object.fromEntries(entries), detail, cues: row.cues & 127 });
  };
  const tables = ["scope", "session", "message", "memory", "node", "link", "working", "tombstone"];
  const state = "state WHERE key LIKE 'forgot:%' OR key LIKE 'paused:%' OR key LIKE 'speaker:%'";
  const read = (table) => rows(dir, `SELECT * FROM ${table}`).map(named);
  return Object.fromEntries([...tables, state].map((table) => [table.split(" ")[0], read(table).sort()]));
}
