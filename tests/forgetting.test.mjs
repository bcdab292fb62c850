import assert from "node:assert/strict";
import { test } from "node:test";
import { open } from "../js/memory.js";
import { daysAgo, member, openFacts, stranger } from "./support/facts.mjs";
import { assertGone, said } from "./support/forgetting.mjs";
import { filesHolding, offline, rows, scratch } from "./support/store.mjs";

test("a forgotten fact takes its history, sources, entities and index entries along", async (t) => {
  const memory = await openFacts(t);
  await memory.tell("I work at Alderwick", { time: daysAgo(90) });
  await memory.hear("I work at Cobaltine", { session: "job" });
  await memory.tell("Congratulations on Cobaltine!", { session: "job", role: "assistant" });
  assert.notDeepEqual(filesHolding(memory.dir, "Cobaltine"), []);
  const { content } = await memory.tool("memory_forget", { memoryId: (await memory.fact(/Cobaltine/)).id });
  await memory.settle();
  assert.match(content[0].text, /transcript/);
  assertGone(memory.dir, "Alderwick", "Cobaltine");
  for (const table of ["memory", "message", "link", "node", "passage", "vector", "undo"]) {
    assert.deepEqual(rows(memory.dir, `SELECT * FROM ${table}`), [], table);
  }
});

test("what is forgotten while the embedder stalls survives neither consolidation nor a replay", async (t) => {
  const [dir, asked, released] = [scratch(), Promise.withResolvers(), Promise.withResolvers()];
  const embed = async (texts, { inputType }) => {
    if (inputType === "document" && texts.join().includes("quillfeather")) {
      asked.resolve();
      await released.promise;
    }
    return texts.map((text) => [1, text.length, 0, 0]);
  };
  const memory = await open({ dir, embed, config: offline(dir, { embeddings: { provider: "host", model: "mock" } }) });
  t.after(() => memory.close());
  const transcript = {
    session: "chat",
    messages: [{ id: "m1", role: "user", text: "my locker word is quillfeather" }],
  };
  await memory.observe(transcript);
  const { id } = (await memory.tool("memory_store", { content: "locker word is quillfeather" })).details;
  await asked.promise;
  await memory.tool("memory_forget", { memoryId: id });
  released.resolve();
  await memory.command("/memory-dream --force");
  await memory.observe(transcript);
  await memory.settle();
  assert.deepEqual(await memory.search({ query: "locker word quillfeather" }), []);
  assert.deepEqual(rows(dir, "SELECT id FROM vector"), []);
  assertGone(dir, "quillfeather");
});

test("an old message under a new id cannot bring a fact back, but saying it anew can", async (t) => {
  const [memory, time] = [await openFacts(t), daysAgo(5)];
  await memory.tell("I live in Quillby", { time });
  await memory.forget({ query: "Quillby" });
  await memory.tell("I live in Quillby", { time });
  await memory.tell("Well, I live in Quillby", { time: daysAgo(50) });
  assertGone(memory.dir, "Quillby");
  await memory.tell("I live in Quillby");
  assert.deepEqual(await memory.active(), ["I live in Quillby"]);
});

test("an answer that gave only the value goes too", async (t) => {
  const memory = await openFacts(t);
  await memory.tell("My locker word is quillfeather");
  await memory.hear("what is my locker word?", { session: "later" });
  await memory.tell("It's quillfeather.", { session: "later", role: "assistant" });
  await memory.forget({ memoryId: (await memory.fact(/locker/)).id });
  assertGone(memory.dir, "quillfeather");
});

test("a note takes along the message that it put in other words", async (t) => {
  const memory = await openFacts(t);
  await memory.tell("quillfeather is the word for my locker");
  await memory.forget({ memoryId: await memory.store("The user's locker word is quillfeather") });
  assertGone(memory.dir, "quillfeather");
});

test("the other facts of the same message stay", async (t) => {
  for (const by of ["id", "query"]) {
    const memory = await openFacts(t);
    await memory.tell("I live in Leeds and I am allergic to walnuts");
    const args = by === "id" ? { memoryId: (await memory.fact(/walnuts/)).id } : { query: "allergic to walnuts" };
    assert.equal((await memory.forget(args)).action, "deleted");
    assert.deepEqual(await memory.active(), ["I live in Leeds"], by);
    assertGone(memory.dir, "walnuts");
  }
});

test("what only shares its words stays", async (t) => {
  const memory = await openFacts(t);
  const others = ["My sister works at Alder Labs", "I like tea", "Is the canteen at Alder open late?"];
  for (const text of ["I work at Alder Labs", ...others]) await memory.tell(text);
  await memory.forget({ memoryId: (await memory.fact(/^I work/)).id });
  assert.deepEqual(said(memory.dir), others);
  assert.deepEqual(await memory.active(), ["I like tea", "My sister works at Alder Labs"]);
});

test("another person's same words stay, in a group and in their own chat", async (t) => {
  const [memory, text] = [await openFacts(t), "I am allergic to walnuts"];
  await memory.tell(text, { caller: member("1"), speaker: "Ann" });
  await memory.tell(text, { caller: member("2"), speaker: "Ben" });
  await memory.tell(text, { caller: stranger("1") });
  const ann = (await memory.facts({ caller: member("1") })).find((fact) => fact.speaker === "Ann");
  assert.equal((await memory.forget({ memoryId: ann.id }, stranger("2"))).code, "not_found");
  await memory.forget({ memoryId: ann.id }, member("1"));
  const speakers = (await memory.facts({ caller: member("1") })).map((fact) => fact.speaker);
  assert.deepEqual(speakers, ["Ben"]);
  assert.deepEqual(await memory.active(stranger("1")), [text]);
});

test("forgetting an old value leaves the current one, and the others as they were", async (t) => {
  const memory = await openFacts(t);
  await memory.tell("I work at Alderwick", { time: daysAgo(90) });
  await memory.tell("I moved to Birchline", { time: daysAgo(60) });
  await memory.tell("I work at Cobalt", { time: daysAgo(30) });
  await memory.forget({ memoryId: (await memory.fact(/Alderwick/)).id });
  assert.deepEqual(await memory.active(), ["I work at Cobalt"]);
  assert.equal((await memory.fact(/Birchline/)).status, "superseded");
  assertGone(memory.dir, "Alderwick");
});

test("every id in a recall block can be forgotten", async (t) => {
  const memory = await openFacts(t);
  await memory.tell("My kiln is a Skutt");
  await memory.tell("the kiln shelf cracked, any idea why?");
  await memory.store("Kiln firings cost twelve euros");
  const ids = [...(await memory.block("kiln")).matchAll(/^- \[(\w+) /gm)].map(([, id]) => id);
  assert.equal(ids.length, 3);
  for (const memoryId of ids) assert.equal((await memory.forget({ memoryId })).action, "deleted");
  assertGone(memory.dir, "Kiln");
});

test("a query that fits two facts lists them and erases neither", async (t) => {
  const memory = await openFacts(t);
  await memory.tell("I am allergic to walnuts");
  await memory.tell("I am allergic to penicillin");
  const { action, candidates } = await memory.forget({ query: "allergic" });
  assert.equal(action, "candidates");
  for (const word of [/walnuts/, /penicillin/]) assert.match(JSON.stringify(candidates), word);
  assert.equal((await memory.active()).length, 2);
});

test("undoing a consolidation does not bring back what was forgotten since", async (t) => {
  const memory = await openFacts(t);
  await memory.store("The spare key is in Quillby");
  await memory.store("A spare key is in Quillby");
  assert.match(await memory.run("/memory-dream --force"), /merged: 1/);
  await memory.forget({ memoryId: (await memory.facts())[0].id });
  await memory.run("/memory-dream --undo");
  assert.deepEqual(await memory.facts({ history: true }), []);
  assertGone(memory.dir, "Quillby");
});

test("the bytes go although another engine has the store open", async (t) => {
  const memory = await openFacts(t);
  const other = await openFacts(t, { dir: memory.dir });
  await memory.tell(`I live in Quillby. ${"The hills around here are steep. ".repeat(500)}`);
  assert.match(await other.block("where do I live?"), /Quillby/);
  await memory.forget({ memoryId: (await memory.fact(/I live/)).id });
  assert.doesNotMatch(await other.block("where do I live?"), /Quillby/);
  assertGone(memory.dir, "Quillby");
});

test("a forgotten fact is also gone from working values and the arguments of tool calls", async (t) => {
  const memory = await openFacts(t);
  const call = { id: "c1", name: "write", arguments: { text: "locker word: quillfeather" } };
  const messages = [
    { id: "1", role: "user", text: "My locker word is quillfeather" },
    { id: "2", role: "assistant", toolCalls: [call] },
  ];
  await memory.observe({ session: "gym", messages });
  await memory.setWorking({ session: "gym", key: "locker word", value: "quillfeather" });
  await memory.setWorking({ session: "gym", key: "locker number", value: 12 });
  await memory.settle();
  await memory.tool("memory_forget", { memoryId: (await memory.fact(/quillfeather/)).id });
  await memory.settle();
  assertGone(memory.dir, "quillfeather");
  assert.equal((await memory.listWorking({ session: "gym" })).length, 1);
});
