import assert from "node:assert/strict";
import { test } from "node:test";
import { Host, web } from "./support/host.mjs";
import { filesHolding, openMemory } from "./support/store.mjs";

test("a memory is stored once and found by its filters", async (t) => {
  const memory = await openMemory(t);
  const store = async (args) => (await memory.tool("memory_store", args)).details;
  const hot = await store({ content: "The kiln fires on Monday", project: "pots", importance: 0.9, tier: "hot" });
  const cold = await store({ content: "The kiln needs a new shelf", importance: 0.2, tier: "cold" });
  assert.equal(hot.stored, true);
  assert.equal((await store({ content: "the kiln  needs a new shelf" })).id, cold.id);
  for (const [filter, ids] of [
    [{}, [hot.id, cold.id]],
    [{ project: "pots" }, [hot.id]],
    [{ tier: "cold" }, [cold.id]],
    [{ min_importance: 0.5 }, [hot.id]],
  ]) {
    const { details } = await memory.tool("memory_recall", { query: "kiln", ...filter });
    assert.deepEqual(details.memories.map(({ id }) => id).sort(), ids.sort());
  }
});

test("a session memory stays in its chat", async (t) => {
  const [host, chat] = [new Host(t), web()];
  await host.tool(chat, "memory_store", { content: "The kiln fires on Monday", scope: "session" });
  assert.equal((await host.tool(chat, "memory_recall", { query: "kiln" })).details.count, 1);
  assert.equal((await host.tool(web(), "memory_recall", { query: "kiln" })).details.count, 0);
});

test("a bad call is an error for the model that names the fault", async (t) => {
  const memory = await openMemory(t);
  for (const [name, args, code, words] of [
    ["memory_store", undefined, "invalid_input", /`content` is required/],
    ["memory_store", { content: " " }, "invalid_input", /empty/],
    ["memory_store", { content: "x", tier: "tepid" }, "invalid_input", /`tier`/],
    ["memory_store", { content: "x".repeat(50_001) }, "too_large", /50000/],
    ["memory_store", { content: "x", metadata: { a: "x".repeat(11_000) } }, "too_large", /metadata/],
    ["memory_recall", { query: "x", limit: 51 }, "invalid_input", /`limit`/],
    ["memory_forget", {}, "invalid_input", /memoryId/],
    ["memory_forget", { memoryId: "abcdefgh" }, "not_found", /abcdefgh/],
    ["memory_juggle", {}, "not_found", /memory_juggle/],
  ]) {
    const { details } = await memory.tool(name, args);
    assert.equal(details.code, code, name);
    assert.match(details.error, words);
  }
  assert.deepEqual(await memory.facts(), []);
});

test("an id in a recall block can be forgotten, and an ambiguous query erases nothing", async (t) => {
  const memory = await openMemory(t);
  await memory.say("the kiln fires on Monday");
  await memory.say("the kiln needs a new shelf");
  assert.equal((await memory.tool("memory_forget", { query: "kiln" })).details.action, "candidates");
  const [, memoryId] = (await memory.recall({ query: "kiln" })).text.match(/\[(\w+) .*Monday/);
  assert.equal((await memory.tool("memory_forget", { memoryId })).details.action, "deleted");
  const left = JSON.stringify(await memory.search({ query: "kiln" }));
  assert.match(left, /shelf/);
  assert.doesNotMatch(left, /Monday/);
});

for (const request of ["forget my locker word", "forget that my locker word is quillfeather", "forget quillfeather"]) {
  test(`after "${request}" the word is in no file, and a replay does not bring it back`, async (t) => {
    const [host, chat] = [new Host(t), web()];
    const telling = await host.begin(chat, "my locker word is quillfeather");
    const { id } = (await telling.call("memory_store", { content: "locker word is quillfeather" })).details;
    await telling.end(`Your locker word is quillfeather. ${"I will have it ready for you. ".repeat(8)}`);
    await host.fire("before_compaction", {}, { sessionKey: chat.key });
    assert.notDeepEqual(filesHolding(host.dir, "quillfeather"), []);
    const forgetting = await host.begin(chat, request);
    assert.equal((await forgetting.call("memory_forget", { memoryId: id })).details.action, "deleted");
    await forgetting.end("I have forgotten quillfeather");
    await host.restart();
    await host.turn(chat, "thanks");
    await host.reset(chat);
    await (await openMemory(t, { dir: host.dir })).settle();
    assert.deepEqual(filesHolding(host.dir, "quillfeather"), []);
  });
}
