import assert from "node:assert/strict";
import { test } from "node:test";
import { direct, group, Host, owner, text, web } from "./support/host.mjs";

const COMMANDS = ["status", "stats", "health", "logs", "metrics"].map((name) => `memory-${name}`);

test("each command needs authorisation, and answers in short plain lines", async (t) => {
  const host = new Host(t);
  await host.turn(owner, "the kayak is green");
  for (const name of COMMANDS) {
    assert.equal(host.registered.commands.get(name).requireAuth, true);
    assert.match(await host.command(owner, `/${name}`, { isAuthorizedSender: false }), /not authorised/);
    const reply = await host.command(owner, `/${name}`);
    assert.match(reply, /^(Keepsake|Tools).*\n/);
    assert.doesNotMatch(reply, /undefined|\[object|^.{160}/m);
  }
});

test("without the permission status names the fix and the last capture, and nothing is gathered", async (t) => {
  const host = new Host(t);
  await host.turn(owner, "the kayak is green", "NO_REPLY");
  assert.doesNotMatch(await host.command(owner, "/memory-status"), /allowConversationAccess/);
  const hooks = {};
  await host.restart({ hooks });
  await host.turn(owner, "the canoe is red");
  await host.reset(owner);
  const status = await host.command(owner, "/memory-status");
  assert.match(status, /failing/);
  assert.ok(status.includes("openclaw config set plugins.entries.keepsake.hooks.allowConversationAccess true"));
  assert.match(status, /Last capture: \d{4}-/);
  assert.deepEqual(hooks, {});
  assert.deepEqual(await host.said(), ["the kayak is green"]);
});

test("what covers everyone's chats is for the owner alone", async (t) => {
  const host = new Host(t);
  await host.turn(owner, "the kayak is green");
  for (const chat of [direct("202"), group("-5", "111"), { ...web(), owner: false }]) {
    for (const line of ["/memory-logs", "/memory-metrics"])
      assert.match(await host.command(chat, line), /for the owner/);
    const stats = await host.command(chat, "/memory-stats");
    assert.match(stats, /Messages: 0/);
    assert.doesNotMatch(stats, /all chats/);
    assert.match(await host.command(chat, "/memory-status"), /Last capture: never/);
    assert.ok(!(await host.command(chat, "/memory-health")).includes(host.dir));
  }
  assert.match(await host.command(web(), "/memory-stats"), /Messages: 2/);
});

test("the log is always on, keeps maxLogEntries lines and holds nothing that was said", async (t) => {
  const host = new Host(t, { config: { maxLogEntries: 10 } });
  for (let n = 0; n < 12; n++) await host.turn(owner, "the kayak is green");
  const log = await host.command(owner, "/memory-logs --limit 50");
  assert.equal(log.split("\n").length, 11);
  assert.doesNotMatch(log, /kayak/);
  assert.equal((await host.command(owner, "/memory-logs —limit 2")).split("\n").length, 3);
  assert.match(await host.command(owner, "/memory-logs --limit many"), /invalid value 'many'/);
});

test("metrics count a wrapped call once, and each failure", async (t) => {
  const host = new Host(t);
  const turn = await host.begin(owner, "tidy up");
  const result = { content: [text("done")] };
  await turn.call("exec", {}, { result, wrapped: true });
  await turn.call("exec", {}, { result: { ...result, isError: true }, wrapped: true });
  await turn.call("memory_recall", { query: "tidy" });
  const metrics = await host.command(owner, "/memory-metrics");
  assert.match(metrics, /exec: 2 calls, 50% ok, mean 20 ms, p95 20 ms/);
  assert.match(metrics, /memory_recall: 1 call, 100% ok/);
  assert.match(metrics, /before_prompt_build: 1 call/);
  assert.doesNotMatch(metrics, /• tool_call/);
});

test("metrics give the mean and the p95, and stay bounded", async (t) => {
  const host = new Host(t);
  const ended = (toolName, durationMs) => host.fire("after_tool_call", { toolName, durationMs }, {});
  for (let n = 1; n <= 100; n++) ended("read", 2 * n);
  for (let n = 0; n < 600; n++) ended(`tool${n}`, 1);
  const metrics = await host.command(owner, "/memory-metrics");
  assert.match(metrics, /read: 100 calls, 100% ok, mean 101 ms, p95 190 ms/);
  assert.ok(metrics.length < 4096, "more than a Telegram message holds");
});
