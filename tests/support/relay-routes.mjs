// The routes of MemoryRelay that sync uses, as its public clients describe them.
import { randomUUID } from "node:crypto";

const UUID = /^[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}$/;
const AGENT = randomUUID();

export class Refusal extends Error {
  constructor(status, message, headers) {
    super(message);
    Object.assign(this, { status, headers });
  }
}

const words = (text) => new Set(text.toLowerCase().match(/[\p{L}\d]+/gu));

function need(body, ...fields) {
  const missing = fields.find((field) => typeof body[field] !== "string" || !body[field].trim());
  if (missing) throw new Refusal(422, `${missing} is required`);
}

/** An account's rows, and a handler for each route. A repeated POST is stored twice. */
export function account(switches) {
  const names = ["memories", "decisions", "patterns", "entities", "projects", "sessions", "ties"];
  const rows = Object.fromEntries(names.map((name) => [name, []]));
  const now = () =>
    ({ seconds: Math.floor(Date.now() / 1000), milliseconds: Date.now() })[switches.times] ?? new Date().toISOString();

  function add(table, fields) {
    rows[table].push({ id: randomUUID(), created_at: now(), updated_at: now(), ...fields });
    return rows[table].at(-1);
  }
  function find(table, id) {
    if (!UUID.test(id)) throw new Refusal(422, "id is not a UUID");
    const row = rows[table].find((row) => row.id === id);
    if (!row) throw new Refusal(404, "Not found");
    return row;
  }
  function project(slug) {
    const known = slug === undefined || rows.projects.some((row) => row.slug === slug);
    if (!known && switches.strictProjects) throw new Refusal(404, `Project ${slug} not found`);
  }
  function shown(row) {
    const metadata = switches.nullMetadata ? null : (row.metadata ?? null);
    return { ...row, metadata, ...(switches.agentAsUuid && { agent_id: AGENT }) };
  }
  function list(table, { limit = 20, offset = 0, agent_id }) {
    if (limit < 1 || limit > 100) throw new Refusal(422, "limit must be from 1 to 100");
    const all = rows[table].filter((row) => !agent_id || row.agent_id === agent_id);
    if (switches.newestFirst) all.reverse();
    const start = switches.offsetIgnored ? 0 : Number(offset);
    const data = all.slice(start, start + Math.min(limit, switches.pageSize ?? 100)).map(shown);
    return switches.bareLists ? { data } : { data, has_more: start + data.length < all.length };
  }
  function search(table, name, { query, limit = 10, threshold = 0 }) {
    if (limit > 50) throw new Refusal(422, "limit must be from 1 to 50");
    const asked = words(query);
    const hits = rows[table].map((row) => {
      const shared = words(`${row.content ?? row.title} ${row.meaning ?? ""}`).intersection(asked);
      return { row: shown(row), score: (0.9 * shared.size) / asked.size };
    });
    const kept = hits.filter(({ score }) => switches.thresholdIgnored || (score > 0 && score >= threshold));
    const best = kept.sort((a, b) => b.score - a.score).slice(0, limit);
    return { data: best.map(({ row, score }) => (switches.flatHits ? { ...row, score } : { [name]: row, score })) };
  }
  function remove(table, id) {
    rows[table].splice(rows[table].indexOf(find(table, id)), 1);
    return switches.deleteStatus === 200 ? { deleted: true } : undefined;
  }
  const update = (allowed) => (body, id) => {
    if (!allowed()) throw new Refusal(405, "Method Not Allowed");
    const row = find("memories", id);
    const merged = Object.entries({ ...row.metadata, ...body.metadata }).filter(([, value]) => value !== null);
    const metadata = switches.mergeMetadata ? Object.fromEntries(merged) : body.metadata;
    return shown(Object.assign(row, { content: body.content, metadata, updated_at: now() }));
  };
  function decide({ title, rationale, alternatives, tags, ...rest }) {
    need({ title, rationale }, "title", "rationale");
    return add("decisions", { title, rationale, alternatives, tags, status: "active", ...rest });
  }

  const routes = {
    "GET /v1/health": () => ({ status: "healthy" }),
    "POST /v1/memories": (body) => {
      need(body, "content", "agent_id");
      project(body.project);
      if (body.session_id && !rows.sessions.some(({ id }) => id === body.session_id))
        throw new Refusal(400, "Unknown session_id");
      return shown(add("memories", body));
    },
    "POST /v1/memories/search": (body) => search("memories", "memory", body),
    "POST /v1/memories/batch": () => Promise.reject(new Refusal(500, "Internal Server Error")),
    "POST /v1/memories/context": () => Promise.reject(new Refusal(405, "Method Not Allowed")),
    "GET /v1/memories": (query) => list("memories", query),
    "GET /v1/memories/:id": (_, id) => shown(find("memories", id)),
    "PUT /v1/memories/:id": update(() => !switches.patchOnly),
    "PATCH /v1/memories/:id": update(() => switches.patchOnly),
    "DELETE /v1/memories/:id": (_, id) => remove("memories", id),
    "PUT /v1/memories/:id/importance": (body, id) => shown(Object.assign(find("memories", id), body)),
    "POST /v1/entities": (body) => need(body, "name", "type") ?? shown(add("entities", body)),
    "POST /v1/entities/links": (body) =>
      find("entities", body.entity_id) && find("memories", body.memory_id) && add("ties", body),
    "GET /v1/entities": (query) => list("entities", query),
    "DELETE /v1/entities/:id": (_, id) => remove("entities", id),
    "POST /v1/sessions/get-or-create": (body) => {
      need(body, "external_id");
      project(body.project);
      const known = rows.sessions.find((row) => row.external_id === body.external_id);
      return { ...shown(known ?? add("sessions", { ...body, status: "active" })), created: !known };
    },
    "PUT /v1/sessions/:id/end": (body, id) => shown(Object.assign(find("sessions", id), body, { status: "ended" })),
    "POST /v1/decisions": (body) => project(body.project_slug) ?? shown(decide(body)),
    "GET /v1/decisions": (query) => list("decisions", query),
    "GET /v1/decisions/check": (query) => search("decisions", "decision", query),
    "POST /v1/decisions/:id/supersede": ({ title, rationale, alternatives, tags }, id) => {
      const old = find("decisions", id);
      const next = decide({ title, rationale, alternatives, tags, project_slug: old.project_slug });
      Object.assign(old, { status: "superseded", superseded_by: next.id });
      return shown(next);
    },
    "POST /v1/patterns": ({ metadata, ...body }) =>
      need(body, "title", "description") ?? project(body.source_project) ?? shown(add("patterns", body)),
    "GET /v1/patterns/search": (query) => search("patterns", "pattern", query),
    "POST /v1/patterns/:id/adopt": (body, id) => find("patterns", id) && add("ties", { pattern: id, ...body }),
    "POST /v1/projects": (body) => {
      need(body, "slug", "name");
      if (rows.projects.some(({ slug }) => slug === body.slug)) throw new Refusal(409, "Slug already exists");
      return shown(add("projects", body));
    },
    "GET /v1/projects": (query) => list("projects", query),
    "POST /v1/projects/:id/relationships": (body, from) =>
      need(body, "target_project", "relationship_type") ?? add("ties", { from, ...body }),
  };

  /** The name of the route that a request is for, and a function that carries it out. */
  function route(method, path) {
    const [, , , id] = path.split("/");
    const general = path.replace(/^(\/v1\/[^/]+)\/[^/]+/, "$1/:id");
    const name = [`${method} ${path}`, `${method} ${general}`].find((name) => name in routes);
    const unknown = () => Promise.reject(new Refusal(404, "Not Found"));
    return { name, run: (input) => (routes[name] ?? unknown)(input, id && decodeURIComponent(id)) };
  }
  return { rows, add, route };
}
