// Calling the language model: what it is sent, what it costs, and answers that are broken.
import assert from "node:assert/strict";
import { test } from "node:test";
import { waitFor } from "./gateway/harness/wait.mjs";
import { daysAgo, stranger } from "./support/facts.mjs";
import { withModel } from "./support/language-model.mjs";
import { edit, fakeToken, filesHolding, rows } from "./support/store.mjs";

/** In a language that the rules do not read. */
const SAID = "Asun nykyään Tampereella";
const HOME = { message: 1, kind: "profile", subject: "home", statement: SAID, evidence: SAID, value: "tampere" };
const facts = (...items) => JSON.stringify({ operations: items });

test("the model finds what the rules miss, with evidence, entities and relations", async (t) => {
  const entities = [{ name: "Tampereella", kind: "place" }, { name: "Helsinki", kind: "place" }, null];
  const relations = [{ from: null, label: "lives in", to: "Tampereella" }, 7];
  const memory = await withModel(t, ({ input }) =>
    input.includes(SAID) ? JSON.stringify({ facts: [HOME], entities, relations }) : facts(),
  );
  await memory.tell("I live in Leeds", { time: daysAgo(9) });
  const source = await memory.tell(`Hei! ${SAID}.`);
  const [fact, ...others] = await memory.facts();
  assert.deepEqual(others, []);
  assert.deepEqual(fact.evidence, [{ source, quote: SAID }]);
  assert.deepEqual(fact.relations, [{ from: "user", label: "lives_in", to: "Tampereella" }]);
  assert.deepEqual(filesHolding(memory.dir, "Helsinki"), []);
  assert.equal((await memory.fact(/Leeds/)).status, "superseded");
});

for (const [name, answer] of Object.entries({
  "in a code fence after prose": `Sure [1], here is {it}:\n\`\`\`json\n${facts(HOME)}\n\`\`\``,
  "after thinking aloud": `<think>Nothing would be {"facts":[]} or [].</think>${facts(HOME)}`,
  "in a list of facts": JSON.stringify({ facts: [HOME] }),
  "as a bare list": JSON.stringify([HOME]),
  "cut off in its second item": facts(HOME, HOME).slice(0, -40),
  "among nulls and broken items": facts(null, 3, "x", [], {}, { ...HOME, kind: "rumour" }, { evidence: SAID }, HOME),
  "with the wrong message number": facts({ ...HOME, message: 99, confidence: 7, date: "soon" }),
})) {
  test(`a sound item ${name} is kept`, async (t) => {
    const memory = await withModel(t, answer);
    await memory.tell(SAID);
    assert.deepEqual(await memory.active(), [SAID]);
  });
}

const item = { kind: "fact", subject: "pet", evidence: "I like coffee" };
for (const [name, answer] of Object.entries({
  prose: "I cannot help with that.",
  nothing: undefined,
  null: "null",
  "a flood of brackets": "[{".repeat(50_000),
  "invented evidence": facts({ ...item, statement: "I like cats", evidence: "I like cats" }),
  "an invented statement": facts({ ...item, statement: "Owns a parrot" }),
  "an invented name": facts({ ...item, statement: "Meets Ines in Paris for coffee and cake" }),
  "an endless statement": facts({ ...item, statement: "coffee beans ground ".repeat(30) }),
})) {
  test(`an answer of ${name} leaves what the rules found, and is not asked for again`, async (t) => {
    const memory = await withModel(t, answer);
    await memory.tell("I like coffee");
    await memory.settle();
    assert.deepEqual(await memory.active(), ["I like coffee"]);
    assert.equal(memory.requests.length, 1);
  });
}

test("what the model only infers does not displace what the user said", async (t) => {
  const memory = await withModel(t, facts({ ...HOME, inferred: true }));
  await memory.tell("I live in Leeds", { time: daysAgo(9) });
  await memory.tell(SAID);
  const { origin, status } = await memory.fact(/Tampere/);
  assert.deepEqual([origin, status], ["assistant-inferred", "pending_clarification"]);
});

test("a model that throws is shown in status and tried again later", async (t) => {
  let down = true;
  const memory = await withModel(t, () => {
    if (down) throw new Error("the provider is down");
    return facts(HOME);
  });
  await memory.tell(`I like coffee. ${SAID}.`);
  assert.deepEqual(await memory.active(), ["I like coffee"]);
  assert.match(await memory.run("/memory-status"), /the provider is down/);
  down = false;
  edit(memory.dir, "UPDATE job SET due_at = 0 WHERE holder IS NULL");
  await memory.settle();
  assert.deepEqual(await memory.active(), [SAID, "I like coffee"]);
  assert.deepEqual(rows(memory.dir, "SELECT * FROM job WHERE error IS NOT NULL"), []);
});

test("a batch that always fails is given up", async (t) => {
  const memory = await withModel(t, () => Promise.reject(new Error("refused")));
  await memory.tell(SAID);
  for (let round = 0; round < 8; round++) {
    edit(memory.dir, "UPDATE job SET due_at = 0 WHERE holder IS NULL");
    await memory.settle();
  }
  assert.equal(memory.requests.length, 4);
  assert.deepEqual(rows(memory.dir, "SELECT * FROM job WHERE kind = 'refinement'"), []);
});

test("the day's budget is never passed, is shown in status, and starts afresh the next day", async (t) => {
  const spendAll = ({ systemPrompt, input, maxTokens }) => ({
    text: facts(),
    usage: { totalTokens: Math.ceil((systemPrompt + input).length / 4) + maxTokens },
  });
  const memory = await withModel(t, spendAll, { config: { extraction: { dailyTokens: 6000 } } });
  for (let n = 0; n < 5; n++) await memory.tell(`${SAID} ${n}`, { time: daysAgo(1) });
  const [, spent] = (await memory.run("/memory-status")).match(/(\d+) of 6000 tokens/);
  assert.ok(spent > 5000 && spent <= 6000, spent);
  assert.equal(memory.requests.length, 2);
  assert.match(await memory.run("/memory-status"), /Waiting for the language model: 3 messages/);
  edit(memory.dir, "UPDATE state SET value = 0 WHERE key = 'tokens-spent-on'; UPDATE job SET due_at = 0");
  await memory.settle();
  assert.equal(JSON.parse(memory.requests[2].input).messages.length, 3);
});

test("switched off, or without a budget, the model is never called", async (t) => {
  for (const extraction of [{ llm: false }, { dailyTokens: 0 }]) {
    const memory = await withModel(t, facts(HOME), { config: { extraction } });
    await memory.tell(`I like coffee. ${SAID}.`);
    assert.deepEqual(memory.requests, []);
    assert.deepEqual(await memory.active(), ["I like coffee"]);
  }
});

test("the model sees people's messages in batches, the newest first, and no filler, tool output or secrets", async (t) => {
  const [memory, token] = [await withModel(t, facts()), fakeToken()];
  const texts = [...Array.from({ length: 19 }, (_, n) => `${SAID} ${n}`), `my deploy key is ${token}`];
  const messages = [
    ...[...texts, "thanks!"].map((text) => ({ role: "user", text })),
    { role: "assistant", text: "Tampere is a fine town" },
    { role: "tool", text: "Tampere lies between two lakes" },
  ];
  await memory.observe({ session: "chat", messages: messages.map((message, n) => ({ id: `m${n}`, ...message })) });
  await memory.settle();
  const read = memory.requests.map(({ input }) => JSON.parse(input).messages.filter(({ message }) => message));
  assert.deepEqual(
    read.map((batch) => [batch.length, batch[0].text]),
    [
      [12, `${SAID} 8`],
      [8, `${SAID} 0`],
    ],
  );
  assert.equal(memory.requests[0].systemPrompt, memory.requests[1].systemPrompt);
  assert.doesNotMatch(JSON.stringify(memory.requests), new RegExp(`thanks|lakes|${token}`));
});

test("no request holds two people's words, and their same fact stays two", async (t) => {
  const memory = await withModel(t, facts());
  const people = [stranger("101"), stranger("202")];
  for (const caller of people) await memory.hear(`My dentist is Dr Vale. Huone ${caller.sender} on minun.`, { caller });
  await memory.settle();
  await memory.run("/memory-dream --force");
  assert.deepEqual(memory.requests.map(({ input }) => input.match(/Huone \d+/g).join()).sort(), [
    "Huone 101",
    "Huone 202",
  ]);
  for (const caller of people) assert.deepEqual(await memory.active(caller), ["My dentist is Dr Vale"]);
});

test("a message forgotten while the model reads it leaves nothing, even under another's evidence", async (t) => {
  const [asked, released] = [Promise.withResolvers(), Promise.withResolvers()];
  const secret = "Kaappini sana on quillfeather";
  const leak = { kind: "fact", subject: "locker", statement: secret, evidence: secret };
  const memory = await withModel(t, async ({ input }) => {
    if (!input.includes(secret)) return facts(HOME);
    asked.resolve();
    await released.promise;
    return facts(leak, { ...leak, statement: `${SAID}, quillfeather`, evidence: SAID }, HOME);
  });
  const messages = [secret, SAID].map((text, n) => ({ id: `m${n}`, role: "user", text }));
  await memory.observe({ session: "chat", messages });
  await asked.promise;
  assert.equal((await memory.tool("memory_forget", { query: "quillfeather" })).details.action, "deleted");
  released.resolve();
  await memory.settle();
  assert.deepEqual(await memory.active(), [SAID]);
  assert.deepEqual(filesHolding(memory.dir, "quillfeather"), []);
});

test("what an answer did not reach before it was cut off is read again", async (t) => {
  const said = ["Kissani on Viiru", "Veneeni on Lokki", "Koirani on Musti"];
  const memory = await withModel(t, ({ input }) => {
    const read = JSON.parse(input).messages.filter(({ message }) => message);
    const whole = facts(...read.map(({ message, text }) => ({ message, statement: text, evidence: text })));
    return read.length === 3 ? whole.slice(0, -20) : whole;
  });
  await memory.observe({ session: "chat", messages: said.map((text, id) => ({ id, role: "user", text })) });
  await memory.settle();
  assert.deepEqual(await memory.active(), said.toSorted());
});

test("history from before there was a model is read on the owner's command, once", async (t) => {
  const before = await withModel(t, facts(HOME), { config: { extraction: { llm: false } } });
  await before.tell(SAID, { time: daysAgo(90) });
  assert.match(await before.run("/memory-reread"), /switched off/);
  await before.close();
  const memory = await withModel(t, facts(HOME), { dir: before.dir });
  assert.match(await memory.run("/memory-reread", stranger("101")), /for the owner/);
  await memory.settle();
  assert.deepEqual(memory.requests, []);
  assert.match(await memory.run("/memory-reread"), /1 message\./);
  await memory.settle();
  assert.deepEqual(await memory.active(), [SAID]);
  assert.match(await memory.run("/memory-reread"), /has read everything/);
});

test("a run that outlives its lease leaves its successor's alone", async (t) => {
  const [asked, released] = [Promise.withResolvers(), Promise.withResolvers()];
  const memory = await withModel(t, () => {
    asked.resolve();
    return released.promise;
  });
  await memory.hear(SAID);
  await asked.promise;
  const successor = { holder: 7, due_at: Date.now() + 30_000 };
  edit(memory.dir, `UPDATE job SET holder = 7, due_at = ${successor.due_at} WHERE kind = 'refinement'`);
  released.resolve(facts(HOME));
  await waitFor(async () => (await memory.active()).length === 1, "the slow run to end");
  await memory.close();
  assert.deepEqual({ ...rows(memory.dir, "SELECT holder, due_at FROM job WHERE kind = 'refinement'")[0] }, successor);
});
