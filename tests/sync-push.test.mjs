// What goes out to the service, and what happens when that fails.
import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { waitFor } from "./gateway/harness/wait.mjs";
import { startRelay, status, synced, texts } from "./support/relay.mjs";
import { Refusal } from "./support/relay-routes.mjs";
import { fakeToken, filesHolding, openMemory } from "./support/store.mjs";
import { caller } from "./support/tour.mjs";

const STORE = "POST /v1/memories";
const store = async (memory, content, who) => (await caller(memory, who)("memory_store", { content })).id;

describe("the outbox", { concurrency: 4 }, () => {
  test("facts go out screened and tagged, and messages stay here", async (t) => {
    const [relay, token] = [await startRelay(t), fakeToken()];
    const memory = await relay.open();
    const ann = { channel: "telegram", sender: "456" };
    await memory.say("Heavens, what a morning on the ferry. I live in Tromsø.", ann);
    const metadata = { keepsake_scope: "main/owner", sender_id: "1" };
    await caller(memory, ann)("memory_store", { content: `The deploy token is ${token}`, metadata });
    await memory.settle();

    assert.equal(relay.memories.length, 2);
    assert.match(relay.contents().join("\n"), /Tromsø/);
    for (const { metadata } of relay.memories)
      assert.deepEqual([metadata.sender_id, metadata.keepsake_scope], ["456", "main/person/telegram/456"]);
    const sent = relay.requests.map(({ raw }) => raw).join();
    assert.ok(!sent.includes("ferry") && !sent.includes(token));
    assert.match(await status(memory), /^Keepsake: OK[\s\S]*Outbox: 0 writes waiting/);
  });

  test("what was stored before there was a key goes out, unless the account has it", async (t) => {
    const relay = await startRelay(t);
    relay.write("The oars are in the loft");
    const before = await openMemory(t);
    for (const text of ["The oars are in the loft", "The sail is at Marek's"]) await store(before, text);
    await before.close();
    await (await relay.open({ dir: before.dir })).settle();
    assert.deepEqual(relay.contents(), ["The oars are in the loft", "The sail is at Marek's"]);
  });

  test("writes outlast an outage and a restart, and what was forgotten meanwhile never goes", async (t) => {
    const relay = await startRelay(t);
    relay.stop();
    const memory = await relay.open();
    await store(memory, "The tide table is behind the clock");
    await caller(memory)("memory_forget", { memoryId: await store(memory, "The locker word is quillfeather") });
    await memory.settle();
    assert.match(await status(memory), /DEGRADED[\s\S]*unreachable/);
    assert.deepEqual(filesHolding(memory.dir, "quillfeather"), []);
    await memory.close();

    await relay.resume();
    await (await relay.open({ dir: memory.dir })).settle();
    assert.deepEqual(
      relay.calls(STORE).map(({ input }) => input.content),
      ["The tide table is behind the clock"],
    );
  });

  test("a write that is committed while its reply times out is not repeated", async (t) => {
    const relay = await startRelay(t);
    relay.after = ({ name }) => (name === STORE ? "hang" : undefined);
    const memory = await relay.open();
    await store(memory, "The chandler shuts at noon");
    await synced(memory);
    assert.equal(relay.calls(STORE).length, 1);
    assert.deepEqual(await texts(memory), relay.contents());
  });

  test("a write that is under way at a restart, and then forgotten, is deleted there", async (t) => {
    const relay = await startRelay(t);
    relay.after = ({ name }) => (name === STORE ? "hang" : undefined);
    const first = await relay.open();
    const memoryId = await store(first, "The chandler shuts at noon");
    await waitFor(() => relay.memories.length, "the write");
    await caller(first)("memory_forget", { memoryId });
    await first.close();
    const second = await relay.open({ dir: first.dir });
    await synced(second);
    assert.deepEqual([relay.contents(), await texts(second)], [[], []]);
  });

  test("two processes on one store send each write once", async (t) => {
    const relay = await startRelay(t);
    const one = await relay.open();
    const both = [one, await relay.open({ dir: one.dir })];
    const notes = Array.from({ length: 20 }, (_, n) => `Crate ${n + 10} holds rope`);
    await Promise.all(notes.map((note, n) => store(both[n % 2], note)));
    await Promise.all(both.map((memory) => memory.settle()));
    assert.deepEqual(relay.contents(), notes);
  });

  test("Retry-After holds every request back, across a restart, and settle does not wait for it", async (t) => {
    const relay = await startRelay(t);
    relay.before = () => Promise.reject(new Refusal(429, "Slow down", { "retry-after": 3600 }));
    const first = await relay.open();
    await store(first, "The pump needs a washer");
    await first.settle();
    await first.close();
    const second = await relay.open({ dir: first.dir });
    await second.search({ query: "pump" });
    await second.settle();
    assert.equal(relay.requests.length, 1);
    assert.match(await status(second), /1 write waiting[\s\S]*Next request: in 3\d{3} s.*429/);
  });

  test("the default rate is twenty a minute, across a restart", async (t) => {
    const relay = await startRelay(t);
    const first = await relay.open({ config: { sync: {} } });
    for (let n = 0; n < 30; n++) await store(first, `Buoy ${n} is painted`);
    await first.settle();
    await first.close();
    await (await relay.open({ dir: first.dir, config: { sync: {} } })).settle();
    assert.equal(relay.requests.length, 20);
  });

  test("a refused key pauses sync, and a good one resumes it", async (t) => {
    const relay = await startRelay(t);
    const first = await relay.open({ config: { apiKey: `${relay.key}-old` } });
    await store(first, "The slip is booked for May");
    await first.settle();
    await first.settle();
    assert.equal(relay.requests.length, 1);
    const shown = await status(first);
    assert.match(shown, /Sync is paused.*401/);
    assert.ok(!shown.includes(relay.key));
    await first.close();

    const second = await relay.open({ dir: first.dir });
    await second.settle();
    assert.deepEqual(relay.contents(), ["The slip is booked for May"]);
    assert.match(await status(second), /^Keepsake: OK/);
  });

  test("a write that is refused for good is set aside, blocks nothing, and is tried again once changed", async (t) => {
    const relay = await startRelay(t);
    relay.before = ({ name, raw }) =>
      name === STORE && raw.includes("Bilge") && Promise.reject(new Refusal(422, `no bilge, ${relay.key}`));
    const memory = await relay.open();
    const id = await store(memory, "Bilge water is rising");
    await store(memory, "The mast is stepped");
    await memory.settle();
    await memory.settle();
    assert.deepEqual([relay.contents(), relay.calls(STORE).length], [["The mast is stepped"], 2]);
    assert.match(await status(memory), new RegExp(`Set aside: 1 write\n +\\[${id}\\] 422 no bilge`));
    assert.deepEqual(filesHolding(memory.dir, relay.key), []);

    await caller(memory)("memory_update", { id, content: "The hull is dry" });
    await memory.settle();
    assert.deepEqual(relay.contents(), ["The hull is dry", "The mast is stepped"]);
    assert.match(await status(memory), /^Keepsake: OK/);
  });

  test("a write on which the service keeps failing blocks nothing", async (t) => {
    const relay = await startRelay(t);
    relay.before = ({ raw }) => raw.includes("Bilge") && Promise.reject(new Refusal(500, "Internal Server Error"));
    const memory = await relay.open();
    for (const text of ["Bilge water is rising", "The mast is stepped"]) await store(memory, text);
    await synced(memory, () => relay.memories.length);
    assert.deepEqual(relay.contents(), ["The mast is stepped"]);
    assert.match(await status(memory), /1 write waiting/);
  });

  test("status says when a forgotten decision cannot be deleted there", async (t) => {
    const relay = await startRelay(t);
    const memory = await relay.open();
    const { id } = await caller(memory)("decision_record", { title: "Moor at Ardfern", rationale: "It is sheltered" });
    await memory.settle();
    await caller(memory)("memory_forget", { memoryId: id });
    await memory.settle();
    assert.match(await status(memory), /no way to delete a decision/);
    assert.equal((await caller(memory)("decision_check", { query: "Moor at Ardfern" })).total, 0);
  });
});
