// What is past a limit is refused before it reaches a wasm memory, and costs nothing else.
import assert from "node:assert/strict";
import { test } from "node:test";
import { redact } from "../js/memory.js";
import { withCore } from "../js/wasm.js";
import { direct, Host, owner, text, web } from "./support/host.mjs";
import { fakeToken, filesHolding, openMemory } from "./support/store.mjs";

const MASK = "[REDACTED:unscreened]";
const token = fakeToken();
const huge = `${token} ${"x".repeat(70_000_000)}`;
/** Over a gigabyte once it is written out, which is more than a string can hold. */
const vast = Array(20).fill(huge);
const nested = (depth, leaf) => Array.from({ length: depth }).reduce((inner) => ({ inner }), leaf);
const result = (details) => ({ role: "toolResult", toolName: "exec", content: [text("done")], details });
const coreBytes = () => withCore((core) => core.memory.buffer.byteLength);

test("a call that is too large or too deep is refused, and the next one works", async (t) => {
  const memory = await openMemory(t);
  const doubled = Array.from({ length: 60 }).reduce((half) => [half, half], "x");
  for (const value of [huge, vast, doubled, new Array(2 ** 30), Buffer.alloc(10_000_000)]) {
    const refusal = { code: "too_large", message: /at most 64000000 characters/ };
    await assert.rejects(memory.say(value), refusal);
    await assert.rejects(memory.search({ query: value }), refusal);
    assert.equal((await memory.tool("memory_store", { content: value })).details.code, "too_large");
  }
  for (const depth of [101, 100_000]) {
    await assert.rejects(memory.setValue({ key: "k", value: nested(depth, 1) }), {
      code: "too_large",
      message: /levels/,
    });
  }
  await assert.rejects(memory.say(huge.slice(0, 9_000_000)), { code: "too_large", message: /one string/ });
  assert.throws(() => redact(huge), { code: "too_large" });
  assert.match((await memory.command(`/memory-search ${huge}`)).text, /at most 32000000 characters/);
  assert.equal((await memory.say("the kayak is green")).stored, 1);
  assert.ok(coreBytes() < huge.length);
});

test("a value just within the nesting limit comes back whole", async (t) => {
  const [memory, value] = [await openMemory(t), nested(99, 1)];
  await memory.setValue({ key: "k", value });
  assert.ok(JSON.stringify(await memory.getValue({ key: "k" })).includes(JSON.stringify(value)));
});

test("a huge tool result is masked, the log says why, and its turn is stored", async (t) => {
  const [host, chat] = [new Host(t), web()];
  const turn = await host.begin(chat, "list the crates");
  await turn.call("exec", {}, { result: { content: [text(huge)], details: { vast } } });
  await turn.end(null);
  const { content, details } = host.transcript(chat)[2];
  assert.deepEqual([content, details], [[text(MASK)], undefined]);
  assert.match(host.warnings[0], /masked a message: .* at most 32000000 characters/);
  assert.deepEqual(await host.said(), ["list the crates"]);
  assert.ok(coreBytes() < huge.length);
});

test("a huge prompt is not stored, and its answer stays its sender's", async (t) => {
  const [host, guest] = [new Host(t, { config: { redaction: { transcript: false } } }), direct("101")];
  await host.turn(owner, "the kayak is green");
  await host.turn(guest, huge, "That is a lot of letters");
  assert.equal(host.transcript(guest)[2].content.length, huge.length);
  assert.deepEqual(await host.scopesOf("letters"), ["main/person/telegram/101"]);
  await host.turn(owner, "the canoe is red");
  assert.deepEqual(await host.said(), [
    "the kayak is green",
    "Noted.",
    "That is a lot of letters",
    "the canoe is red",
    "Noted.",
  ]);
  assert.deepEqual([host.warnings, filesHolding(host.dir, token)], [[], []]);
});

test("a chat whose pictures outweigh the limit is still captured", async (t) => {
  const [host, chat] = [new Host(t), web()];
  const picture = { type: "image", mimeType: "image/png", data: "A".repeat(3_000_000) };
  const earlier = (n) => host.user(chat, [picture, text(`picture ${n}`)]);
  host.transcript(chat).push(...Array.from({ length: 30 }, (_, n) => earlier(n)));
  await host.turn(chat, "which is best?", "The first");
  assert.equal((await host.said()).length, 32);
});

test("a reply that cannot be screened is not sent", async (t) => {
  const host = new Host(t, { config: { redaction: { outgoing: true } } });
  assert.deepEqual(await host.fire("message_sending", { content: huge }, {}), { content: MASK });
  const gate = withCore((core) => core.Gate.prototype);
  t.mock.method(gate, "handle").mock.mockImplementationOnce(() => {
    throw new WebAssembly.RuntimeError("unreachable");
  });
  assert.deepEqual(await host.fire("message_sending", { content: token }, {}), { content: MASK });
});

test("a branch too deep to screen is masked", (t) => {
  const stored = new Host(t).write(owner, result(nested(100_000, token)));
  assert.deepEqual(stored.content, [text("done")]);
  assert.match(JSON.stringify(stored.details), /"inner":"\[REDACTED:unscreened\]"/);
});

test("a message with very many secrets under one long key is masked, within little memory", (t) => {
  const [host, before] = [new Host(t), coreBytes()];
  const stored = host.write(owner, result({ ["k".repeat(1_000_000)]: Array(10_000).fill(token) }));
  assert.deepEqual(stored, { role: "toolResult", toolName: "exec", content: [text(MASK)] });
  assert.match(host.warnings.join(), /too many secrets/);
  assert.ok(coreBytes() - before < 100_000_000);
});

test("facts are found behind messages that fill a batch of extraction each", async (t) => {
  const memory = await openMemory(t);
  const texts = [...["ab ", "cd ", "ef "].map((word) => word.repeat(30_000)), "I live in Leeds"];
  await memory.observe({ session: "s", messages: texts.map((text, id) => ({ id, role: "user", text })) });
  await memory.settle();
  assert.deepEqual(
    (await memory.facts()).map(({ text }) => text),
    ["I live in Leeds"],
  );
});

test("a hit names the latest hundred messages of a fact, and the fact itself all", async (t) => {
  const memory = await openMemory(t);
  const ids = Array.from({ length: 105 }, (_, n) => `m${n}`);
  await memory.observe({ session: "s", messages: ids.map((id) => ({ id, role: "user", text: "I live in Leeds" })) });
  await memory.settle();
  const [fact] = await memory.facts();
  const hits = await memory.search({ query: "where do I live?", limit: 200 });
  assert.deepEqual(fact.sources, ids);
  assert.deepEqual(hits.find(({ id }) => id === fact.id).sources, ids.slice(5).reverse());
});

test("a full queue refuses at once, and takes requests again when it has drained", async (t) => {
  const memory = await openMemory(t);
  // Each is refused by the core for its lack of a query, which spares the store 10,000 searches.
  const outcomes = await Promise.allSettled(Array.from({ length: 10_002 }, () => memory.search(7)));
  const full = outcomes.filter(({ reason }) => reason.code === "too_large");
  assert.deepEqual(full, outcomes.slice(10_000));
  assert.match(full[0].reason.message, /queue .* at most 10000 requests/);
  assert.equal((await memory.say("the kayak is green")).stored, 1);
});

test("writes that nobody waits for cannot fill the queue", async (t) => {
  const host = new Host(t);
  const ctx = { channelId: "telegram", sessionKey: "agent:main:cron:nightly", senderId: "101" };
  for (let n = 0; n < 5_010; n++) host.fire("message_received", { content: "hi" }, ctx);
  assert.equal((await host.tool(owner, "memory_store", { content: "the kayak is green" })).details.code, undefined);
  assert.match(host.warnings[0], /a write failed: the queue/);
});
