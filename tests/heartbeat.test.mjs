// `agenda.heartbeat`: the owner's heartbeat is told what is due.
import assert from "node:assert/strict";
import { test } from "node:test";
import { Host, heartbeat, owner } from "./support/host.mjs";

const HOOK = "heartbeat_prompt_contribution";

async function beat(host, { key, channel, chat } = heartbeat) {
  const ctx = { agentId: "main", sessionKey: key, trigger: "heartbeat", channel, chatId: chat };
  return (await host.fire(HOOK, { sessionKey: key, agentId: "main" }, ctx))?.prependContext ?? "";
}

async function withItems(t, config) {
  const host = new Host(t, { config: { agenda: { heartbeat: true }, ...config } });
  for (const item of ["Pay the ferry tomorrow", "Optician in 3 days"])
    await host.command(owner, `/memory-agenda add ${item}`);
  return host;
}

test("it is off by default", (t) => {
  assert.ok(!new Host(t).registered.hooks.has(HOOK));
});

test("each item is told once, even over a restart, and again if it moves", async (t) => {
  const host = await withItems(t);
  const told = await beat(host);
  assert.match(told, /Pay the ferry/);
  assert.doesNotMatch(told, /Optician/);
  await host.restart();
  assert.equal(await beat(host), "");
  await host.command(owner, `/memory-agenda move ${/- \[(\w+)/.exec(told)[1]} today`);
  assert.match(await beat(host), /Pay the ferry/);
});

test("a heartbeat that anyone else hears is told nothing", async (t) => {
  const host = await withItems(t);
  for (const elsewhere of [
    { chat: "303" },
    { chat: "-100501" },
    { chat: undefined },
    { key: "agent:main:telegram:group:-100501" },
    { key: "agent:main:telegram:direct:303" },
  ]) {
    assert.equal(await beat(host, { ...heartbeat, ...elsewhere }), "", JSON.stringify(elsewhere));
  }
  assert.match(await beat(host), /Pay the ferry/);
});
