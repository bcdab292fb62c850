import assert from "node:assert/strict";
import { mkdirSync, writeFileSync } from "node:fs";
import { test } from "node:test";
import { direct, Host, owner } from "./support/host.mjs";
import { database, fileOnly, server } from "./support/store.mjs";

test("what covers everyone's chats takes an admin, and nothing that only reads does", (t) => {
  const methods = Object.groupBy(new Host(t).registered.methods, ([, { scope }]) => scope);
  const names = (scope) => methods[scope].map(([name]) => name.replace("memoryrelay.", "")).join(" ");
  assert.equal(names("operator.admin"), "test logs metrics");
  assert.equal(names("operator.write"), "heartbeat");
  assert.equal(names("operator.read"), "memory.status memory.probe getMemorySearchManager health stats onboarding");
});

test("the figures are those of the owner's memory", async (t) => {
  const host = new Host(t);
  assert.equal((await host.method("memoryrelay.onboarding")).isFirstRun, true);
  await host.tool(owner, "memory_store", {
    content: "The kayak is green.",
    tier: "hot",
    metadata: { category: "boats" },
  });
  await host.tool(direct("202"), "memory_store", { content: "The canoe is red." });
  const status = await host.method("memory.status");
  assert.deepEqual([status.available, status.connected, status.memoryCount, status.endpoint], [true, true, 1, "local"]);
  assert.match(status.report, /^Keepsake: OK/);
  const probe = await host.method("memory.probe");
  assert.deepEqual(probe.tierBreakdown, { hot: 1, warm: 0, cold: 0 });
  assert.deepEqual(await host.method("getMemorySearchManager"), { manager: probe });
  assert.match((await host.method("memoryrelay.stats")).output, /New memories: 1 today.*boats: 1/s);
  assert.equal(JSON.parse((await host.method("memoryrelay.stats", { format: "json" })).output).memories.total, 1);
  assert.equal((await host.method("memoryrelay.onboarding")).alreadyOnboarded, true);
});

test("health and test try the tools and store no memory", async (t) => {
  const host = new Host(t);
  assert.equal((await host.method("memoryrelay.health")).overall, "healthy");
  for (const tool of ["memory_store", "memory_recall", "memory_list", "project_list", "memory_health"]) {
    assert.equal((await host.method("memoryrelay.test", { tool })).error, null, tool);
  }
  assert.deepEqual(
    await host.rows(
      server ? "SELECT 1 FROM memory_id_seq WHERE is_called" : "SELECT 1 FROM sqlite_sequence WHERE name = 'memory'",
    ),
    [],
  );
  await assert.rejects(host.method("memoryrelay.test", {}), { code: "INVALID_REQUEST", message: /`tool` is required/ });
  await assert.rejects(host.method("memoryrelay.test", { tool: "memory_forget" }), /must be one of/);
});

test("logs and metrics need no debug, and the log can be filtered", async (t) => {
  const host = new Host(t);
  const turn = await host.begin(owner, "tidy up");
  await turn.call("memory_recall", { query: "tidy" });
  await turn.call("memory_forget", { memoryId: "nothing" });
  const tools = async (params) => (await host.method("memoryrelay.logs", params)).logs.map((line) => line.tool);
  assert.deepEqual(await tools({ tool: "memory_recall" }), ["memory_recall"]);
  assert.deepEqual(await tools({ errorsOnly: true }), ["memory_forget"]);
  assert.deepEqual(await tools({ limit: 1 }), ["memory_forget"]);
  assert.match((await host.method("memoryrelay.logs")).formatted, /memory_recall: ok/);
  const { summary, toolMetrics } = await host.method("memoryrelay.metrics");
  assert.deepEqual([summary.total, summary.successRate, toolMetrics.memory_recall.p95Duration], [2, 50, 20]);
});

test("a summary that is due is given once, across a restart, unless dailyStats is off", async (t) => {
  // A zone in which it is about noon, so that the day does not end during the test.
  const hours = new Date().getUTCHours() - 12;
  const timeZone = `Etc/GMT${hours < 0 ? "" : "+"}${hours}`;
  const host = new Host(t, { config: { timeZone, dailyStats: { enabled: false } } });
  const beat = async (dailyStats) => {
    await host.restart({ config: { timeZone, dailyStats } });
    return (await host.method("memoryrelay.heartbeat")).type;
  };
  assert.equal((await host.method("memoryrelay.heartbeat")).shouldNotify, false);
  assert.equal(await beat({ morningTime: "15:00" }), "none");
  assert.equal(await beat({}), "morning");
  assert.equal(await beat({}), "none");
  assert.equal(await beat({ eveningTime: "11:00" }), "evening");
});

test("with a damaged store, status says so and the others fail", fileOnly, async (t) => {
  const host = new Host(t);
  await host.stop();
  mkdirSync(host.dir, { recursive: true });
  writeFileSync(database(host.dir), "not a database ".repeat(500));
  await host.restart();
  const { available, problems } = await host.method("memory.status");
  assert.deepEqual([available, problems[0].summary], [false, "The store is damaged, and is untouched."]);
  await assert.rejects(host.method("memoryrelay.stats"), { code: "UNAVAILABLE" });
});
