// A MemoryRelay user's config, pasted whole. Its key is a secret that the host cannot read at first.
import assert from "node:assert/strict";
import { randomUUID } from "node:crypto";
import fs from "node:fs";
import path from "node:path";
import { after, before, test } from "node:test";
import { oldConfig } from "../support/old-config.mjs";
import { installHost } from "./harness/host.mjs";
import { serve } from "./harness/loopback.mjs";
import { textOf } from "./harness/model.mjs";
import { waitFor } from "./harness/wait.mjs";

let host;
let service;
let keyFile;

before(async () => {
  service = await serve((_route, _body, response) => response.end('{"status":"healthy","data":[]}'));
  const config = {
    ...oldConfig(),
    enabledTools: "Memory, decision",
    apiUrl: service.url,
    agentId: "iris",
    apiKey: { source: "file", provider: "relay", id: "value" },
  };
  host = await installHost({ config: { plugins: { entries: { keepsake: { config } } } } });
  keyFile = path.join(host.home.dir, "relay.key");
  host.home.patchConfig({ secrets: { providers: { relay: { source: "file", path: keyFile, mode: "singleValue" } } } });
  await host.start();
});
after(async () => {
  await host?.stop();
  service?.close();
});

test("the gateway starts, and status names the unresolved key and the keys without effect", async () => {
  const status = await host.command("/memory-status");
  assert.match(status, /apiKey is an unresolved secret reference/);
  assert.match(status, /no effect here:\n {2}verbose, logFile/);
  assert.equal(status.split("⚠").length, 2, status);
  assert.match(await host.command("/memory-config"), /^sync.intervalMinutes: 12.5$/m);
});

test("the model is told of the skill and the enabled tools, and no name clashes", async () => {
  const [request] = await host.say("offered", "Good morning to you.");
  const system = textOf(request.messages[0]);
  assert.match(system, /<name>keepsake<\/name>/);
  assert.match(system, /memory_resolve/);
  assert.doesNotMatch(system, /project_impact/);
  assert.doesNotMatch(host.gateway.log(), /name conflict|already registered|keepsake.*undeclared/);
});

test("the gateway methods answer, and refuse bad parameters", async () => {
  const { call } = host.gateway;
  assert.equal((await call("memory.status")).agentId, "iris");
  assert.equal((await call("memory.probe")).available, true);
  assert.equal((await call("getMemorySearchManager")).manager.available, true);
  for (const [name, field] of Object.entries({
    health: "overall",
    stats: "output",
    logs: "formatted",
    metrics: "summary",
    heartbeat: "type",
    onboarding: "prompt",
  })) {
    assert.ok(field in (await call(`memoryrelay.${name}`)), name);
  }
  await assert.rejects(call("memoryrelay.test", { tool: "exec" }), { code: "INVALID_REQUEST", message: /one of/ });
});

test("a command takes a query of several words and flags", async () => {
  await host.say("tell", "The greenhouse key hangs behind the barometer.");
  await host.stored("barometer");
  assert.match(await host.command('/memory-search spare "greenhouse key" --limit 1'), /barometer/);
});

test("once the secret can be read, the fix in status puts the key in force", async () => {
  const key = randomUUID();
  fs.writeFileSync(keyFile, key, { mode: 0o600 });
  assert.match(await host.command("/memory-status"), /run: openclaw secrets reload/);
  await host.gateway.call("secrets.reload");
  await waitFor(async () => /^apiKey: set$/m.test(await host.command("/memory-config")), "the key");
  const shown = [await host.command("/memory-status"), await host.gateway.call("memoryrelay.health")];
  assert.ok(!JSON.stringify([shown, host.gateway.log()]).includes(key));
});
