// A MemoryRelay on loopback, with a switch for each point on which its clients disagree.
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import http from "node:http";
import { setTimeout as sleep } from "node:timers/promises";
import { LOOPBACK } from "../gateway/harness/loopback.mjs";
import { account, Refusal } from "./relay-routes.mjs";
import { openMemory, rows } from "./store.mjs";

/** The service always ignores `scope` and `namespace`, fails the batch route and refuses the context route. */
export const SWITCHES = {
  "as first described": {},
  "times in seconds": { times: "seconds" },
  "times in milliseconds": { times: "milliseconds" },
  "200 for a deletion": { deleteStatus: 200 },
  "errors with a message": { errors: "message", strictProjects: true },
  "errors as a list": { errors: "list", strictProjects: true },
  "errors as plain text": { errors: "text", strictProjects: true },
  "threshold ignored": { thresholdIgnored: true },
  "flat hits": { flatHits: true },
  "agent echoed as a UUID": { agentAsUuid: true },
  "null metadata": { nullMetadata: true },
  "PATCH, merging metadata": { patchOnly: true, mergeMetadata: true },
  "lists newest first, without has_more": { newestFirst: true, bareLists: true },
  "short pages": { pageSize: 2 },
  "429 with Retry-After": { limitEvery: 15, retryAfter: 1 },
  "429 without Retry-After": { limitEvery: 15 },
  "write committed, reply lost": { loseFirstReplies: true },
  "null metadata, and replies lost": { nullMetadata: true, loseFirstReplies: true },
};

const ERRORS = {
  detail: (detail) => JSON.stringify({ detail, request_id: randomUUID() }),
  message: (message) => JSON.stringify({ error: "failed", message }),
  list: (msg) => JSON.stringify({ detail: [{ loc: ["body"], msg, type: "value_error" }] }),
  text: (text) => text,
};

/**
 * `relay.before(request)` may throw a `Refusal`, or end `request.response` itself.
 * `relay.after(request)` runs once a write is committed, and may give "drop" or "hang".
 */
export async function startRelay(t, switches = {}) {
  const { rows, add, route } = account(switches);
  const relay = { ...rows, key: `mem_test_${randomUUID()}`, requests: [] };
  const lost = new Set();

  async function answer(incoming, response) {
    const url = new URL(incoming.url, relay.url);
    const raw = Buffer.concat(await incoming.toArray()).toString();
    const { name, run } = route(incoming.method, url.pathname);
    const input = raw ? JSON.parse(raw) : Object.fromEntries(url.searchParams);
    const request = { name, url: incoming.url, input, raw, headers: incoming.headers, at: Date.now(), response };
    relay.requests.push(request);
    const key = incoming.headers["x-api-key"] ?? incoming.headers.authorization?.replace(/^Bearer /, "");
    if (key !== relay.key) throw new Refusal(401, `Invalid key ${key}`);
    if (relay.requests.length % switches.limitEvery === 0)
      throw new Refusal(429, "Slow down", switches.retryAfter && { "retry-after": switches.retryAfter });
    await relay.before?.(request);
    if (response.headersSent) return;
    const reply = await run(input);
    const first = incoming.method !== "GET" && !name.endsWith("search") && !lost.has(name) && lost.add(name);
    const fate = relay.after?.(request) ?? (first && switches.loseFirstReplies && "drop");
    if (fate === "drop") response.destroy();
    else if (fate !== "hang") response.writeHead(reply ? 200 : 204).end(JSON.stringify(reply));
  }

  const server = http.createServer((request, response) =>
    answer(request, response).catch(({ status = 500, headers, message }) =>
      response.writeHead(status, headers).end(ERRORS[switches.errors ?? "detail"](message)),
    ),
  );
  const listen = (port) => once(server.listen(port, LOOPBACK), "listening");
  await listen(0);
  const { port } = server.address();
  const url = `http://${LOOPBACK}:${port}`;
  const stop = () => server.close().closeAllConnections();
  t.after(stop);
  const sync = { requestsPerMinute: 100_000, requestsPerDay: 1_000_000 };

  return Object.assign(relay, {
    url,
    stop,
    resume: () => listen(port),
    add,
    /** A memory that another client stores. */
    write: (content, fields) => add("memories", { content, agent_id: "iris", ...fields }),
    contents: () => rows.memories.map(({ content }) => content).sort(),
    calls: (name) => relay.requests.filter((request) => request.name === name),
    config: (more) => ({ apiKey: relay.key, apiUrl: url, agentId: "iris", sync, ...more }),
    open: ({ dir, config } = {}) => openMemory(t, { dir, config: relay.config(config) }),
  });
}

/** Settles, through any backoff, until `done` holds. By default that is when the outbox is empty. */
export async function synced(memory, done = () => !rows(memory.dir, "SELECT 1 FROM outbox WHERE pending = 1").length) {
  for (const end = Date.now() + 60_000; Date.now() < end; await sleep(100)) {
    await memory.settle();
    if (await done()) return;
  }
  throw new Error(`not synced:\n${await status(memory)}`);
}

export const status = async (memory, caller) => (await memory.command("/memory-status", caller)).text;
export const texts = async (memory, caller) => (await memory.facts({ caller })).map(({ text }) => text).sort();
