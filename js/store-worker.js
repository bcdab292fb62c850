// The thread that holds the engine and the database. A trap ends it, and the runtime starts another.
import { join } from "node:path";
import { parentPort, workerData } from "node:worker_threads";
import { instantiate } from "../pkg/keepsake.js";
import { Channel, orEndThread } from "./channel.js";
import { borrowedFetch } from "./fetch.js";
import { files } from "./files.js";
import { http } from "./http.js";
import { LocalModel } from "./local-model.js";
import { Postgres } from "./postgres.js";
import { Sqlite } from "./sqlite.js";

/** @type {{ module: WebAssembly.Module, dir: string, setup: string }} */
const { module, dir, setup } = workerData;
const core = instantiate(module);
const file = join(dir, "keepsake.db");
const [sqlite, reader] = [new Sqlite(file), new Sqlite(file)];
/** @type {Map<string, LocalModel>} by repository */
const models = new Map();
/** The host's embedder, if the core chose that one. */
let borrowed = /** @type {unknown} */ (undefined);
/** @type {Set<Postgres>} */
const connections = new Set();
let closed = false;

globalThis.fetch = borrowedFetch(async (...request) => void (await channel.call("fetch", ...request)));

function disconnect() {
  reader.close();
  sqlite.close();
  for (const connection of connections) connection.close();
  connections.clear();
}

/** @type {import("./types.js").Ports} */
const ports = {
  // Background work that is still under way after `close` simply stops here.
  query: (sql, params) => (closed ? new Promise(() => {}) : sqlite.query(sql, params)),
  closeStore: () => sqlite.close(),
  reader: {
    query: (sql, params) => (closed ? new Promise(() => {}) : reader.query(sql, params)),
    closeStore: () => reader.close(),
  },
  connect(options) {
    const connection = new Postgres(JSON.parse(options));
    connections.add(connection);
    return {
      query: (sql, params) => (closed ? new Promise(() => {}) : connection.query(sql, params)),
      send: (sql, params) => void (closed || connection.send(sql, params)),
      script: (sql) => (closed ? new Promise(() => {}) : connection.script(sql)),
      closeStore: () => connection.close(),
    };
  },
  timer(ms, done) {
    const [immediate, timeout] = ms > 0 ? [undefined, setTimeout(done, ms)] : [setImmediate(done)];
    return () => {
      clearImmediate(immediate);
      clearTimeout(timeout);
      // The wasm frees its side of a promise only when that settles.
      done();
    };
  },
  log: (level, line) => void channel.call("log", level, line),
  files,
  http,
  print: (text) => channel.call("service", "print", text),
  draw: (text) => void channel.call("service", "draw", text).catch(() => {}),
  complete: (prompt) => channel.call("service", "complete", prompt),
  listChats: () => channel.call("service", "listChats"),
  readTranscript: (request) => channel.call("service", "readTranscript", request),
  async loadEmbedder(spec) {
    const { local, host } = JSON.parse(spec);
    borrowed = host;
    if (host) return channel.call("service", "nameEmbedder", host);
    const model = models.get(local.repo) ?? new LocalModel();
    models.set(local.repo, model);
    const loading = model.load(local, (done, total) => {
      ports.progress = [done, total];
    });
    return (await loading.finally(() => delete ports.progress)).digest;
  },
  unloadEmbedder: (repo) => void models.get(repo)?.close(),
  embed(repo, request) {
    if (borrowed) return channel.call("service", "embed", borrowed, request);
    return Promise.all(request.texts.map((text) => models.get(repo)?.embed(text, request.maxTokens)));
  },
};

/** @type {ReturnType<typeof core.Engine.open> | undefined} */
let engine;

/** A store that failed to open is tried again on the next call. */
function opened() {
  engine ??= core.Engine.open(setup, ports).catch((error) => {
    engine = undefined;
    disconnect();
    throw error;
  });
  return engine;
}

const channel = new Channel(/** @type {import("node:worker_threads").MessagePort} */ (parentPort), {
  /** @param {string} request @param {string} payload */
  async call(request, payload) {
    const open = await opened();
    return orEndThread(() => open.call(request, payload));
  },
  cli: (/** @type {string} */ invocation) => core.runCli(invocation, setup, ports),
  async close() {
    await engine?.then((open) => open.call('"close"', "null")).catch(() => {});
    closed = true;
    disconnect();
    await Promise.all([...models.values()].map((model) => model.close()));
  },
});
