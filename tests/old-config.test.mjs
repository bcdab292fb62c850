// What MemoryRelay's config keys and variables do here.
import assert from "node:assert/strict";
import { randomUUID } from "node:crypto";
import { test } from "node:test";
import { generated } from "../scripts/generate.mjs";
import { serve } from "./gateway/harness/loopback.mjs";
import { direct, group, Host, owner, web } from "./support/host.mjs";
import { oldConfig, paths } from "./support/old-config.mjs";
import { filesHolding, openMemory } from "./support/store.mjs";

const reply = async (memory, line) => (await memory.command(line)).text;

async function captured(t, autoCapture, said) {
  const memory = await openMemory(t, { config: { autoCapture } });
  for (const text of said) await memory.say(text);
  await memory.settle();
  return { memory, facts: (await memory.facts({})).map((fact) => fact.text.replace(/\.?$/, ".")) };
}

/** A service that refuses every key. */
async function service(t) {
  const server = await serve((_route, _body, response) => response.writeHead(401).end('{"detail":"bad key"}'));
  t.after(server.close);
  return server.url;
}

function setVariables(t, variables) {
  Object.assign(process.env, variables);
  t.after(() => {
    for (const name of Object.keys(variables)) delete process.env[name];
  });
}

test("each old key is declared, and is either in force or named as having no effect", async (t) => {
  const memory = await openMemory(t, { config: oldConfig() });
  const [status, settings] = [await reply(memory, "/memory-status"), await reply(memory, "/memory-config")];
  assert.match(status, /^Keepsake: OK/);
  const noted = /no effect here:\n((?: {2}.*\n)+)/.exec(status)[1].split(/[\s,]+/);
  const { configSchema } = JSON.parse(generated()["openclaw.plugin.json"]);
  for (const path of paths(oldConfig())) {
    const field = path.split(".").reduce((schema, key) => schema.properties[key], configSchema);
    assert.notEqual(noted.includes(path), settings.includes(`\n${path}: `), path);
    if (noted.includes(path)) assert.equal(field.default, undefined, path);
  }
  assert.match(settings, /^recallLimit: 8$/m);
  assert.match(settings, /^sync.intervalMinutes: 12.5$/m);
  assert.doesNotMatch(await reply(await openMemory(t), "/memory-status"), /no effect/);
});

test("a mistake in the config is a problem, with its cause", async (t) => {
  for (const [config, problem] of [
    [{ recalLimit: 3 }, /recalLimit has no effect/],
    [{ enabledTools: "memory, desicion" }, /"desicion", which is no group/],
    [{ dailyStats: { morningTime: "soon" } }, /morningTime is no time/],
    [{ saliency: { noisePatterns: ["(a"] } }, /noise pattern is not applied.\n.*unclosed group/],
  ]) {
    const status = await reply(await openMemory(t, { config }), "/memory-status");
    assert.match(status, /^Keepsake: DEGRADED/);
    assert.match(status, problem);
  }
});

test("a variable counts where its key is not set", async (t) => {
  const apiUrl = await service(t);
  setVariables(t, {
    MEMORYRELAY_API_URL: apiUrl,
    MEMORYRELAY_API_KEY: randomUUID(),
    MEMORYRELAY_AGENT_ID: "iris",
    MEMORYRELAY_DEFAULT_PROJECT: "harbour",
    MEMORYRELAY_TIMEOUT: "5",
  });
  const settings = await reply(await openMemory(t, { config: { agentId: "otto", apiKey: "" } }), "/memory-config");
  for (const line of ["agentId: otto", "defaultProject: harbour", "apiKey: set", `apiUrl: ${apiUrl}`]) {
    assert.ok(settings.split("\n").includes(line), line);
  }
  assert.match(settings, /no effect here:\n {2}MEMORYRELAY_TIMEOUT/);

  for (const apiKey of [{ source: "env", provider: "default", id: "ABSENT" }, ["$", "{ABSENT}"].join("")]) {
    const memory = await openMemory(t, { config: { apiKey } });
    assert.match(await reply(memory, "/memory-status"), /apiKey is an unresolved secret reference/);
    assert.match(await reply(memory, "/memory-config"), /^apiKey: not set$/m);
  }
});

test("the key is never shown or stored, whatever it looks like", async (t) => {
  const apiKey = randomUUID();
  const host = new Host(t, { config: { apiKey, apiUrl: await service(t), debug: true } });
  await host.turn(owner, `the sticker on the boat reads ${apiKey}`);
  const shown = [...host.transcript(owner)];
  for (const name of ["status", "health", "validate", "config", "logs", `stats ${apiKey}`, "search sticker"]) {
    shown.push(await host.command(owner, `/memory-${name}`));
  }
  for (const name of host.registered.methods.keys()) shown.push(await host.method(name, { tool: "memory_health" }));
  assert.ok(!JSON.stringify([shown, host.warnings, host.infos]).includes(apiKey.slice(0, 13)));
  assert.match((await host.said())[0], /reads \[REDACTED:memoryrelay-key\]/);
  assert.deepEqual(filesHolding(host.dir, apiKey), []);
});

test("the old default blocklist takes numbers and leaves talk of them", async (t) => {
  const host = new Host(t, { config: { autoCapture: { blocklist: oldConfig().autoCapture.blocklist } } });
  const written = (text) => host.write(owner, host.user(owner, text)).content;
  assert.equal(written("Add a credit card form"), "Add a credit card form");
  for (const text of ["ssn: 123-45-6789", "credit card 4111 1111 1111 1111", "credit card 1234 5678 9012 3456"]) {
    assert.match(written(text), /^(ssn:|credit card) \[REDACTED[:a-z-]*\]$/);
  }
});

test("each tier makes more facts than the one before", async (t) => {
  const said = ["I live in Lisbon.", "I saw the vet yesterday.", "The ferry was cancelled because of fog."];
  const found = async (tier) => (await captured(t, { tier }, said)).facts;
  assert.deepEqual(await found("off"), []);
  assert.deepEqual(await found("conservative"), said.slice(0, 1));
  assert.deepEqual(await found("smart"), said.slice(0, 2));
  assert.deepEqual(await found("aggressive"), said);
});

test("a category that is off leaves neither a fact nor its sentence, and secrets go either way", async (t) => {
  const said = {
    personal: ["My sister works at Dunmore.", "Dunmore"],
    preferences: ["I prefer aisle seats.", "aisle"],
    technical: ["We decided to use Postgres.", "Postgres"],
    credentials: ["For the alarm my password is hunter2.", "alarm"],
  };
  const message = Object.values(said).map(([sentence]) => sentence);
  for (const off of Object.keys(said)) {
    const { memory } = await captured(t, { categories: { [off]: false } }, [message.join(" ")]);
    for (const [category, [, word]] of Object.entries(said)) {
      const hits = await memory.search({ query: word });
      assert.equal(
        hits.some((hit) => hit.text.includes(word)),
        category !== off,
        `${word} without ${off}`,
      );
    }
    assert.deepEqual(filesHolding(memory.dir, "hunter2"), []);
    assert.match(await reply(memory, "/memory-status"), new RegExp(`not captured: ${off}$`, "m"));
  }
});

test("the first facts await confirmation, and are in use meanwhile", async (t) => {
  const said = ["I live in Lisbon.", "I prefer aisle seats.", "I am allergic to walnuts.", "I work at Cobalt."];
  const { memory, facts } = await captured(t, { confirmFirst: 3 }, said);
  const waiting = async () => (await memory.facts({})).filter((fact) => fact.awaitsConfirmation);
  assert.deepEqual(facts, said);
  assert.match(await reply(memory, "/memory-status"), /3 captured facts await confirmation/);
  const [first, second, third] = await waiting();
  assert.ok((await reply(memory, "/memory-confirm")).includes(`[${first.id}] I live in Lisbon`));
  assert.equal((await memory.command(`/memory-confirm ${first.id}`, { channel: "x", sender: "2" })).isError, true);
  await memory.tool("memory_resolve", { keep: first.id });
  await memory.command(`/memory-forget ${second.id}`);
  assert.deepEqual(await waiting(), [third]);
  assert.equal(await reply(memory, "/memory-confirm all"), "Confirmed 1 fact.");
  await memory.say("I like tea.");
  await memory.settle();
  assert.deepEqual(await waiting(), []);
});

test("the agent is told once to ask about such a fact, in that person's chat alone", async (t) => {
  const host = new Host(t, { config: { autoCapture: { confirmFirst: 1 } } });
  await host.turn(owner, "I prefer aisle seats.");
  assert.equal(await host.turn(direct("202"), "what is 17 times 3?"), "");
  assert.match(await host.turn(owner, "what is 17 times 3?"), /unconfirmed \(ask the user.*I prefer aisle seats/);
  assert.equal(await host.turn(owner, "what is 17 times 4?"), "");
});

test("saliency leaves short and noisy messages out", async (t) => {
  const host = new Host(t, { config: { saliency: oldConfig().saliency } });
  for (const text of ["go north", "Ping from the monitor", "我叫小明", "the kayak is green"])
    await host.turn(owner, text);
  assert.deepEqual(await host.said(), ["我叫小明", "the kayak is green"]);
});

test("excludeChannels takes the old channel:id form", async (t) => {
  const host = new Host(t, { config: { excludeChannels: ["telegram:456", "telegram:-77"] } });
  for (const chat of [direct("456"), group("-77", "9"), group("-5", "456")])
    await host.turn(chat, "the kayak is green");
  assert.deepEqual(await host.scopesOf("kayak"), ["main/group/telegram/-5"]);
});

test("subagentPolicy decides what a subagent reads and leaves", async (t) => {
  for (const [subagentPolicy, reads, noted] of [
    ["inherit", true, true],
    ["isolate", false, true],
    ["skip", false, false],
  ]) {
    const host = new Host(t, { config: { namespace: { subagentPolicy } } });
    await host.turn(web(), "The staging box is called heron.");
    await host.begin(owner, "send a helper");
    const child = await host.spawn(owner);
    assert.equal(/heron/.test(await host.turn(child, "What is the staging box called?")), reads, subagentPolicy);
    await child.end("ok");
    assert.equal(/Subagents:/.test(await host.command(owner, "/memory-stats")), noted, subagentPolicy);
  }
});

test("debug passes the log on to the host", async (t) => {
  for (const debug of [true, false]) {
    const host = new Host(t, { config: { debug } });
    await host.tool(owner, "memory_recall", { query: "kayak" });
    assert.equal(
      host.infos.some((line) => line.startsWith("keepsake: memory_recall: ok")),
      debug,
    );
  }
});
