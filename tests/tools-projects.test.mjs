// Decisions, patterns and projects.
import assert from "node:assert/strict";
import { test } from "node:test";
import { openMemory } from "./support/store.mjs";
import { caller } from "./support/tour.mjs";

async function opened(t, slugs = [], config = {}) {
  const memory = await openMemory(t, { config });
  const call = caller(memory);
  for (const slug of slugs) await call("project_register", { slug, name: slug });
  return { memory, call };
}

const titles = ({ data }) => data.map((entry) => (entry.decision ?? entry.pattern ?? entry).title);
const POSTGRES = { title: "Use PostgreSQL as the database", rationale: "We need transactions", tags: ["Storage"] };

test("a superseded decision stays as history, and is no longer given as current", async (t) => {
  const { memory, call } = await opened(t);
  const old = await call("decision_record", { ...POSTGRES, project: "shop" });
  const next = await call("decision_supersede", {
    id: old.id,
    title: "Use SQLite as the database",
    rationale: "One file",
  });
  assert.deepEqual([next.project_slug, next.tags], ["shop", ["Storage"]]);
  const query = "Should we move the database to MongoDB?";
  assert.deepEqual(titles(await call("decision_check", { query })), [next.title]);
  assert.equal((await call("decision_check", { query, include_superseded: true })).total, 2);
  assert.equal((await call("decision_list", { status: "superseded" })).data[0].superseded_by, next.id);
  assert.deepEqual(
    (await call("memory_inspect", { id: next.id })).history.map((entry) => entry.id),
    [old.id],
  );
  assert.doesNotMatch((await memory.recall({ query: "which database do we use?" })).text, /PostgreSQL/);
  const again = await memory.tool("decision_supersede", { id: old.id, title: "Use files", rationale: "Simple" });
  assert.match(again.details.error, new RegExp(`supersede ${next.id} instead`));

  const back = await call("decision_supersede", { id: next.id, ...POSTGRES });
  assert.notEqual(back.id, old.id);
  assert.deepEqual(
    (await call("decision_list")).data.map((entry) => entry.status),
    ["active", "superseded", "superseded"],
  );
});

test("a decision that was found in a conversation can be checked and superseded", async (t) => {
  const { memory, call } = await opened(t);
  await memory.say("We decided to use Redis for the cache.");
  await memory.settle();
  const [{ decision }] = (await call("decision_check", { query: "cache" })).data;
  await call("decision_supersede", { id: decision.id, title: "Use no cache", rationale: "It went stale" });
  const { text } = await memory.recall({ query: "what do we use for the cache?" });
  assert.match(text, /Use no cache/);
  assert.doesNotMatch(text, /Redis/);
});

test("decisions are listed by project, status and tag, and the same one is recorded once", async (t) => {
  const { call } = await opened(t);
  const first = await call("decision_record", { ...POSTGRES, project: "shop" });
  assert.equal((await call("decision_record", { ...POSTGRES, project: "shop" })).id, first.id);
  await call("decision_record", { title: "Try Bun", rationale: "Speed", status: "experimental", tags: ["runtime"] });
  assert.deepEqual(titles(await call("decision_list", { project: "shop" })), [POSTGRES.title]);
  assert.deepEqual(titles(await call("decision_list", { status: "experimental" })), ["Try Bun"]);
  assert.deepEqual(titles(await call("decision_list", { tags: "storage, other" })), [POSTGRES.title]);
  assert.equal((await call("decision_list", { limit: 1 })).has_more, true);
  assert.equal((await call("memory_list")).count, 0);
});

test("decision_check ranks, and is not crowded out by notes", async (t) => {
  const { call } = await opened(t);
  await call("decision_record", POSTGRES);
  await call("decision_record", { title: "Back up nightly", rationale: "The database disk and the logs may fail" });
  await call("decision_record", { title: "Indent with tabs", rationale: "Habit" });
  for (let batch = 0; batch < 3; batch++) {
    const memories = Array.from({ length: 100 }, (_, n) => ({ content: `database transactions ${batch}x${n}` }));
    await call("memory_batch_store", { memories });
  }
  const found = await call("decision_check", { query: "database transactions", threshold: 0.05 });
  assert.deepEqual(titles(found), [POSTGRES.title, "Back up nightly"]);
  assert.equal((await call("decision_check", { query: "holiday rota" })).total, 0);
});

test("forgetting a decision leaves the same decision of another project", async (t) => {
  const { call } = await opened(t);
  const { id } = await call("decision_record", { ...POSTGRES, project: "shop" });
  await call("decision_record", { ...POSTGRES, project: "blog" });
  await call("memory_forget", { memoryId: id });
  assert.deepEqual(
    (await call("decision_list")).data.map((entry) => entry.project_slug),
    ["blog"],
  );
});

test("patterns are searched, suggested, adopted and shared", async (t) => {
  const { call } = await opened(t, ["api", "web", "cli"]);
  await call("project_register", { slug: "web", name: "Web", stack: { framework: "React" } });
  await call("project_add_relationship", { from: "web", to: "api", type: "api_consumer" });
  const create = (title, more) => call("pattern_create", { title, description: "Handle errors this way", ...more });
  const retry = await create("Retry with jitter", { source_project: "api", category: "network" });
  await create("Error boundary in React", { source_project: "cli" });
  await create("Exit codes", { source_project: "cli" });
  await create("Private error table", { source_project: "cli", scope: "project" });

  assert.equal((await call("pattern_search", { query: "errors", project: "cli" })).total, 4);
  assert.equal((await call("pattern_search", { query: "errors", project: "web" })).total, 3);
  assert.deepEqual(titles(await call("pattern_search", { query: "errors", category: "Network" })), [retry.title]);
  assert.deepEqual(titles(await call("pattern_suggest", { project: "web" })), [
    retry.title,
    "Error boundary in React",
    "Exit codes",
  ]);
  for (const _ of [1, 2])
    assert.equal((await call("pattern_adopt", { id: retry.id, project: "web" })).adoption_count, 1);
  assert.equal((await call("pattern_suggest", { project: "web" })).total, 2);
  assert.deepEqual(titles(await call("project_shared_patterns", { project_a: "web", project_b: "api" })), [
    retry.title,
  ]);
  assert.equal((await call("project_shared_patterns", { project_a: "web", project_b: "cli" })).total, 0);
  assert.equal((await call("project_context", { project: "web" })).active_patterns[0].id, retry.id);
});

test("impact follows dependents transitively, once each, through a cycle", async (t) => {
  const { call } = await opened(t, ["db", "api", "web", "app", "reports", "base", "island"]);
  for (const [from, type, to] of [
    ["api", "depends_on", "db"],
    ["web", "api_consumer", "api"],
    ["app", "depends_on", "web"],
    ["db", "depends_on", "app"],
    ["db", "shares_schema", "reports"],
    ["db", "depends_on", "base"],
  ]) {
    await call("project_add_relationship", { from, to, type });
  }
  await call("decision_record", { title: "Cache the orders table", rationale: "It is slow", project: "web" });
  await call("decision_record", { title: "Drop the orders table", rationale: "Unused", project: "island" });
  const impact = await call("project_impact", { project: "db", change_description: "Rename the orders table" });
  const reached = impact.affected_projects.map(({ slug, depth, via }) => `${slug} ${depth} ${via}`);
  assert.deepEqual(reached.sort(), ["api 1 db", "app 3 web", "reports 1 db", "web 2 api"]);
  assert.deepEqual(titles({ data: impact.relevant_decisions }), ["Cache the orders table"]);
  const slugs = async (name) => (await call(name, { project: "db" })).data.map((entry) => entry.slug).sort();
  assert.deepEqual(await slugs("project_dependencies"), ["app", "base"]);
  assert.deepEqual(await slugs("project_dependents"), ["api"]);
  assert.deepEqual(await slugs("project_related"), ["api", "app", "base", "reports"]);
});

test("a project that only its memories name can be loaded, foremost memory first", async (t) => {
  const { call } = await opened(t, [], { defaultProject: "shop" });
  await call("memory_store", { content: "Payments go through the old gateway", importance: 0.9 });
  await call("memory_store", { content: "The logo is green" });
  const { hot_memories, project } = await call("project_context", { project: "shop" });
  assert.deepEqual(
    hot_memories.map((memory) => memory.tier),
    ["hot", "warm"],
  );
  assert.equal((await call("project_info", { slug: project.id })).memory_count, 2);
});

test("recall brings the current project's decisions and patterns when they are relevant, and no other project's", async (t) => {
  const { memory, call } = await opened(t, [], { defaultProject: "shop" });
  await call("decision_record", POSTGRES);
  await call("decision_record", { title: "Use MongoDB as the database", rationale: "Loose data", project: "blog" });
  const migrations = {
    title: "Database migrations",
    description: "Number them",
    source_project: "blog",
    scope: "project",
  };
  const pattern = await call("pattern_create", migrations);
  const recalled = async (query) => (await memory.recall({ query })).text;
  const prompt = "Let us add a database table for orders";
  assert.match(await recalled(prompt), /decision, in shop: Use PostgreSQL as the database\. We need transactions/);
  assert.doesNotMatch(await recalled(prompt), /MongoDB|migrations/);
  await call("pattern_adopt", { id: pattern.id, project: "shop" });
  assert.match(await recalled(prompt), /pattern, in blog: Database migrations/);
  assert.match(await recalled("Which database does the blog use?"), /MongoDB/);
  assert.equal(await recalled("Write a haiku about rain"), "");
});
