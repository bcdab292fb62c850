// What comes in from the service.
import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { startRelay, status, synced, texts } from "./support/relay.mjs";
import { Refusal } from "./support/relay-routes.mjs";
import { fakeToken, filesHolding } from "./support/store.mjs";
import { caller } from "./support/tour.mjs";

const LIST = "GET /v1/memories";
const ann = { channel: "telegram", sender: "456" };
const club = { ...ann, group: "-100" };
const writes = (relay) => relay.requests.filter(({ name }) => !/^GET|search$/.test(name));

function fill(relay, count) {
  for (let n = 0; n < count; n++) relay.write(`Berth ${n + 100} is let`);
}

describe("pulling", { concurrency: 4 }, () => {
  test("rows arrive screened and in their scopes, and nothing is sent back", async (t) => {
    const [relay, token] = [await startRelay(t), fakeToken()];
    relay.write(`The token is ${token} 🔑`, { metadata: { sender_id: "456", count: 3 } });
    relay.write("Ann rows on Sundays", { metadata: { keepsake_scope: "main/person/telegram/456" } });
    relay.write("Nobody may see this", { metadata: { keepsake_scope: "everyone" } });
    relay.write("   ");
    relay.write("x".repeat(50_001));
    const memory = await relay.open();
    await memory.settle();
    await memory.settle();
    assert.match((await texts(memory)).join("\n"), /^The token is \[REDACTED[^\]]*\] 🔑$/);
    assert.deepEqual(await texts(memory, ann), ["Ann rows on Sundays"]);
    assert.deepEqual(filesHolding(memory.dir, token), []);
    assert.deepEqual(writes(relay), []);
    assert.match(await status(memory), /Not pulled.*: 2 rows/);
  });

  test("a second store gets each memory in the scope that it had in the first", async (t) => {
    const relay = await startRelay(t);
    const [first, second] = [await relay.open(), await relay.open()];
    const notes = new Map([
      [undefined, "The deeds are in the safe"],
      [ann, "The gift is a compass"],
      [club, "The regatta is in June"],
    ]);
    for (const [who, content] of notes) await caller(first, who)("memory_store", { content });
    await first.settle();
    await second.settle();
    for (const [who, content] of notes) assert.deepEqual(await texts(second, who), [content]);
    assert.equal(writes(relay).length, 3);
  });

  test("decisions, projects and entities arrive, and their UUIDs work as ids", async (t) => {
    const relay = await startRelay(t);
    const project = relay.add("projects", { slug: "pier", name: "The pier" });
    const entity = relay.add("entities", { name: "Marek", entity_type: "person" });
    const oak = relay.add("decisions", { title: "Use oak", rationale: "It lasts", status: "active" });
    relay.add("decisions", { title: "Use pine", rationale: "Cheap", status: "superseded", superseded_by: oak.id });
    relay.add("patterns", { title: "Tar the piles", description: "Every spring", scope: "global" });
    const note = relay.write("Marek builds the pier");
    const memory = await relay.open({ config: { recall: { deadlineMs: 10_000 } } });
    await memory.settle();
    const call = caller(memory);
    assert.equal((await call("project_info", { slug: project.id })).name, "The pier");
    assert.deepEqual(await texts(memory), ["Marek builds the pier", "Use oak. It lasts"]);
    assert.equal((await call("pattern_search", { query: "tar piles" })).data[0].pattern.title, "Tar the piles");

    await call("entity_link", { entity_id: entity.id, memory_id: note.id.toUpperCase() });
    await call("decision_supersede", { id: oak.id, title: "Use steel", rationale: "Worms" });
    await memory.settle();
    assert.deepEqual([relay.ties[0].memory_id, oak.status, writes(relay).length], [note.id, "superseded", 2]);
    assert.match((await memory.tool("memory_inspect", { id: note.id }, ann)).details.error, /no memory/);
  });

  test("a pull goes on after a restart from the page that failed", async (t) => {
    const relay = await startRelay(t);
    fill(relay, 250);
    relay.before = ({ input }) => input.offset > 100 && Promise.reject(new Refusal(503, "Unavailable"));
    const first = await relay.open();
    await first.settle();
    await first.close();
    const failed = relay.calls(LIST).at(-1).input.offset;
    assert.ok(failed > 100);
    relay.before = undefined;
    relay.requests.length = 0;
    const second = await relay.open({ dir: first.dir });
    await synced(second, async () => (await texts(second)).length === 250);
    assert.equal(relay.calls(LIST)[0].input.offset, failed);
  });

  test("another client's changes and deletions are followed", async (t) => {
    const relay = await startRelay(t);
    const [changed] = [relay.write("The fee is 40 crowns"), relay.write("The gate code is puffin")];
    const memory = await relay.open();
    await memory.settle();
    Object.assign(changed, { content: "The fee is 55 crowns", importance: 0.9 });
    relay.memories.pop();
    await memory.settle();
    assert.deepEqual(await texts(memory), ["The fee is 55 crowns"]);
    assert.equal((await caller(memory)("memory_inspect", { id: changed.id })).memory.importance, 0.9);
    assert.deepEqual([filesHolding(memory.dir, "puffin"), writes(relay)], [[], []]);
  });

  for (const [name, answer] of Object.entries({
    fails: (response) => response.writeHead(500).end(),
    "is not found": (response) => response.writeHead(404).end("{}"),
    "is a web page": (response) => response.writeHead(200).end("<html>Sign in</html>"),
    "has no rows": (response) => response.writeHead(200).end("{}"),
    "is wrongly empty": (response) => response.writeHead(200).end('{"data":[],"has_more":false}'),
  })) {
    test(`a listing that ${name} deletes nothing`, async (t) => {
      const relay = await startRelay(t);
      fill(relay, 3);
      const memory = await relay.open();
      await memory.settle();
      relay.requests.length = 0;
      relay.before = ({ name, response }) => name === LIST && answer(response);
      await memory.settle();
      assert.ok(relay.calls(LIST).length > 0);
      assert.deepEqual([await texts(memory), relay.memories.length], [relay.contents(), 3]);
    });
  }

  test("a listing that ignores its offset ends", async (t) => {
    const relay = await startRelay(t, { offsetIgnored: true });
    fill(relay, 120);
    const memory = await relay.open();
    await memory.settle();
    assert.equal((await texts(memory)).length, 100);
  });

  test("another account's emptiness is no deletion: it gets the memories", async (t) => {
    const [old, fresh] = [await startRelay(t), await startRelay(t)];
    fill(old, 2);
    const first = await old.open();
    await caller(first)("decision_record", { title: "Use oak", rationale: "It lasts" });
    await first.settle();
    await first.close();
    const second = await fresh.open({ dir: first.dir });
    await synced(second);
    assert.deepEqual([fresh.contents(), fresh.decisions.length], [old.contents(), 1]);
    assert.equal((await texts(second)).length, 3);
  });

  test("what is forgotten here is deleted there in every copy, and never comes back", async (t) => {
    const relay = await startRelay(t);
    const [{ id }] = [relay.write("The locker word is quillfeather"), relay.write("The locker word is quillfeather")];
    const memory = await relay.open();
    await memory.settle();
    relay.before = ({ name }) => name.startsWith("DELETE") && Promise.reject(new Refusal(503, "Unavailable"));
    await caller(memory)("memory_forget", { memoryId: id });
    const lists = relay.calls(LIST).length;
    await synced(memory, () => relay.calls(LIST).length > lists + 1);
    assert.deepEqual(await memory.search({ query: "locker word" }), []);
    assert.deepEqual(filesHolding(memory.dir, "quillfeather"), []);
    relay.before = undefined;
    await synced(memory);
    assert.deepEqual(relay.memories, []);
  });
});

describe("searching", () => {
  test("finds what only the service knows to match, within the caller's scopes", async (t) => {
    const relay = await startRelay(t, { thresholdIgnored: true });
    const memory = await relay.open({ config: { recall: { deadlineMs: 10_000 } } });
    await memory.settle();
    relay.write("The Volvo is due in March", { meaning: "car service" });
    relay.write("The Saab is sold", {
      meaning: "car service",
      metadata: { keepsake_scope: "main/person/telegram/456" },
    });
    relay.write("The cat is called Miso");
    const found = async (who) => (await memory.search({ query: "car service", caller: who })).map(({ text }) => text);
    assert.deepEqual(await found(), ["The Volvo is due in March"]);
    assert.deepEqual(await found(ann), ["The Saab is sold"]);
    assert.deepEqual(await found(club), []);
  });

  test("answers from here when the service never does, and automatic recall does not ask it", async (t) => {
    const [relay, token] = [await startRelay(t), fakeToken()];
    const memory = await relay.open({ config: { recall: { deadlineMs: 1500 } } });
    await caller(memory)("memory_store", { content: "The Volvo is due in March" });
    await memory.settle();
    relay.before = () => new Promise(() => {});
    assert.match((await memory.recall({ query: "When is the Volvo due?" })).text, /March/);
    assert.equal(relay.calls("POST /v1/memories/search").length, 0);
    assert.match((await memory.search({ query: `Volvo ${token}` }))[0].text, /March/);
    assert.match(relay.calls("POST /v1/memories/search")[0].input.query, /^Volvo \[REDACTED/);
  });
});
