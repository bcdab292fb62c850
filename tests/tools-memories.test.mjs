// Listing, correcting and gathering memories, and their entities and sessions.
import assert from "node:assert/strict";
import { test } from "node:test";
import { Host, web } from "./support/host.mjs";
import { filesHolding, openMemory } from "./support/store.mjs";
import { caller } from "./support/tour.mjs";

async function opened(t, config) {
  const memory = await openMemory(t, { config });
  return { memory, call: caller(memory) };
}

test("a list pages through every memory once, newest first", async (t) => {
  const { call } = await opened(t);
  const texts = Array.from({ length: 45 }, (_, n) => `Crate ${n} holds clay`);
  await call("memory_batch_store", { memories: texts.map((content) => ({ content })) });
  const pages = await Promise.all([0, 20, 40].map((offset) => call("memory_list", { offset })));
  assert.deepEqual(
    pages.flatMap((page) => page.memories.map((memory) => memory.content)),
    texts.reverse(),
  );
  assert.deepEqual(
    pages.map((page) => page.has_more),
    [true, true, false],
  );
});

test("a batch reports each entry, and a bad one stops no other", async (t) => {
  const { call } = await opened(t);
  const memories = ["The kiln is hot", " ", "the kiln is hot", "The wheel is new"].map((content) => ({ content }));
  const result = await call("memory_batch_store", { memories });
  assert.deepEqual(
    result.results.map((entry) => entry.status),
    ["success", "failed", "skipped", "success"],
  );
  assert.deepEqual([result.success, (await call("memory_list")).count], [false, 2]);
});

test("a corrected memory keeps its id and history, and forgetting it erases both", async (t) => {
  const { memory, call } = await opened(t);
  const { id } = await call("memory_store", { content: "The locker word is quillfeather" });
  assert.equal((await call("memory_update", { id, content: "The locker word is marzipan" })).id, id);
  assert.equal((await call("memory_recall", { query: "quillfeather" })).count, 0);
  assert.doesNotMatch((await memory.recall({ query: "what was my locker word?" })).text, /quillfeather/);
  const { memory: now, history } = await call("memory_inspect", { id });
  assert.deepEqual(
    [now.content, ...history.map((old) => old.content)],
    ["The locker word is marzipan", "The locker word is quillfeather"],
  );
  assert.equal((await call("memory_list")).count, 1);
  await call("memory_forget", { memoryId: id });
  await memory.settle();
  for (const word of ["quillfeather", "marzipan"]) assert.deepEqual(filesHolding(memory.dir, word), []);
});

test("correcting a fact outdates its message, and brings back no earlier value", async (t) => {
  for (const content of ["I live in Porto", "Somewhere by the Douro, near Porto, is where I live"]) {
    const { memory, call } = await opened(t);
    await memory.say("I live in Paris.");
    await memory.say("I live in Lisbon now.");
    await memory.settle();
    const [fact] = await memory.facts({});
    assert.equal((await call("memory_inspect", { id: fact.id })).sources[0].source, "m1");
    await call("memory_update", { id: fact.id, content });
    assert.deepEqual(
      (await memory.facts({})).map((now) => now.text),
      [content],
    );
    const { text } = await memory.recall({ query: "where do I live?" });
    assert.match(text, /Porto/);
    assert.doesNotMatch(text, /Paris|Lisbon/);
  }
});

test("scenario 12: the id of a recalled message works in every tool that takes a memory's", async (t) => {
  const { memory, call } = await opened(t);
  await memory.say("Yesterday the heron stood by the sluice for an hour");
  const [{ id }] = await memory.search({ query: "heron" });
  assert.equal((await call("memory_get", { id: `[${id}]` })).memory.kind, "message");
  assert.equal((await call("memory_status", { memory_id: id })).status, "ready");
  const kept = await call("memory_promote", { memory_id: id, importance: 0.9 });
  assert.equal(kept.tier, "hot");
  const entity = await call("entity_create", { name: "The sluice", type: "place" });
  assert.equal((await call("entity_link", { entity_id: entity.id, memory_id: id })).memory_id, kept.id);
  await call("memory_update", { id, content: "The egret stood by the sluice" });
  assert.doesNotMatch((await memory.recall({ query: "what stands by my sluice?" })).text, /heron/);
  await call("memory_forget", { memoryId: kept.id });
  await call("memory_forget", { memoryId: entity.id });
  await memory.settle();
  assert.deepEqual(filesHolding(memory.dir, "sluice"), []);
});

test("importance counts in the rank", async (t) => {
  const { call } = await opened(t);
  const ids = [];
  for (const content of ["Spare kiln shelf: cellar", "Spare kiln shelf: attic"])
    ids.push((await call("memory_store", { content })).id);
  for (const [top, other] of [ids, ids.toReversed()]) {
    await call("memory_promote", { memory_id: top, importance: 1 });
    await call("memory_promote", { memory_id: other, importance: 0.1 });
    assert.equal((await call("memory_recall", { query: "spare shelf" })).memories[0].id, top);
  }
});

test("a context keeps its token limit, in any script", async (t) => {
  const { memory, call } = await opened(t);
  const memories = Array.from({ length: 40 }, (_, n) => ({
    content: `kiln ${n}: ${(n % 2 ? "窑的温度很高" : "<fires> hot ").repeat(20)}`,
  }));
  await call("memory_batch_store", { memories });
  const quarters = (text) => [...text].reduce((sum, letter) => sum + (letter > "ÿ" ? 4 : 1), 0);
  for (const name of ["memory_context", "context_build"]) {
    let last = 0;
    for (const max_tokens of [100, 300, 1000]) {
      const { content } = await memory.tool(name, { query: "kiln", max_tokens });
      const size = quarters(content[0].text);
      assert.ok(size > last && size <= 4 * max_tokens, `${name}: ${size} for ${max_tokens}`);
      assert.match(content[0].text, /kiln \d/);
      last = size;
    }
  }
  const [first] = (await call("context_build", { query: "kiln" })).context;
  const rest = await call("context_build", { query: "kiln", max_memories: 3, exclude_memory_ids: [first.memory_id] });
  assert.equal(rest.context.filter((entry) => entry.memory_id !== first.memory_id).length, 3);
});

test("a filter finds its memory however many others match better", async (t) => {
  const { call } = await opened(t);
  const { id } = await call("memory_store", {
    content: "Some day, if there is time, the kiln wants paint",
    project: "Pots",
  });
  for (let batch = 0; batch < 3; batch++) {
    const memories = Array.from({ length: 100 }, (_, n) => ({ content: `kiln ${batch}x${n}` }));
    await call("memory_batch_store", { memories });
  }
  assert.deepEqual(
    (await call("memory_recall", { query: "kiln", project: "pots" })).memories.map((hit) => hit.id),
    [id],
  );
});

test("the entity graph walks to its depth, within its breadth, and survives a cycle", async (t) => {
  const { call } = await opened(t);
  const names = ["Ada", "Bo", "Cy", "Di", "Ed", "Flo"];
  for (const name of names) await call("entity_create", { name, type: "person" });
  for (const [n, name] of names.entries()) {
    const { id } = await call("memory_store", { content: `Meeting number ${n}` });
    for (const entity_id of [name, names[(n + 1) % names.length]])
      await call("entity_link", { entity_id, memory_id: id });
  }
  const reached = async (args) =>
    (await call("entity_graph", { entity_id: "ada", ...args })).nodes
      .map((node) => `${node.name}${node.depth}`)
      .sort()
      .join(" ");
  assert.equal(await reached({ depth: 1 }), "Ada0 Bo1 Flo1");
  assert.equal(await reached({}), "Ada0 Bo1 Cy2 Ed2 Flo1");
  assert.equal(await reached({ depth: 5 }), "Ada0 Bo1 Cy2 Di3 Ed2 Flo1");
  assert.equal(await reached({ depth: 1, max_neighbors: 1 }), "Ada0 Flo1");
  assert.equal((await call("entity_graph", { entity_id: "ada", depth: 5 })).edges.length, 6);
});

test("entities that were found in a conversation are in the graph, and one that is added again is the same", async (t) => {
  const { memory, call } = await opened(t);
  await memory.say("My sister Ines works at Dunmore.");
  await memory.settle();
  const found = (await call("entity_list")).data.find((entity) => entity.name === "Ines");
  assert.equal((await call("entity_create", { name: "ines", type: "person" })).id, found.id);
  assert.notEqual((await call("entity_create", { name: "Ines", type: "project" })).id, found.id);
  const graph = await call("entity_graph", { entity_id: found.id, depth: 1 });
  assert.ok(graph.nodes.some((node) => node.name === "Dunmore"));
  assert.match(graph.memories[0].content, /Dunmore/);
});

test("a session gathers what its chat stores until it ends", async (t) => {
  const [host, chat] = [new Host(t), web()];
  const call = caller({ tool: (name, args) => host.tool(chat, name, args) });
  const session = await call("session_start", { title: "Glazing", project: "pots" });
  await call("memory_store", { content: "The blue glaze runs" });
  await call("decision_record", { title: "Glaze twice", rationale: "Once is patchy" });
  await host.tool(web(), "memory_store", { content: "Another chat's note" });
  await call("session_end", { id: session.id, summary: "Learnt that the blue glaze runs" });
  await call("memory_store", { content: "A later note" });
  const recalled = await call("session_recall", { id: session.id });
  assert.deepEqual(
    recalled.memories.map((memory) => [memory.content, memory.project]),
    [["The blue glaze runs", "pots"]],
  );
  assert.deepEqual([recalled.status, recalled.decisions[0].project_slug], ["ended", "pots"]);
  assert.deepEqual(
    (await call("session_list", { status: "ended" })).data.map((entry) => entry.id),
    [session.id],
  );
  assert.equal((await call("session_list", { project: "other" })).total_count, 0);
  await call("memory_forget", { memoryId: recalled.memories[0].id });
  assert.equal((await call("session_recall", { id: session.id })).summary, null);
});

test("the calling agent is listed with its figures, beside the registered ones", async (t) => {
  const { call } = await opened(t);
  await call("memory_store", { content: "The kiln is hot" });
  await call("agent_create", { name: "iris" });
  const { data } = await call("agent_list");
  assert.deepEqual(
    data.map((agent) => [agent.name, agent.memory_count]),
    [
      ["iris", 0],
      ["main", 1],
    ],
  );
  for (const { id, name } of data) assert.equal((await call("agent_get", { id })).name, name);
});
