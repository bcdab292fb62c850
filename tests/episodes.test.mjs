// Conversations with their titles and summaries, and the advice that worked in them.
import assert from "node:assert/strict";
import { join } from "node:path";
import { describe, test } from "node:test";
import { openFacts, stranger } from "./support/facts.mjs";
import { withModel, withScript } from "./support/language-model.mjs";
import { fakeToken, filesHolding, scratch } from "./support/store.mjs";

/** A Monday. */
const now = "2026-03-16T10:00:00Z";
const NO_FACTS = '{"operations":[]}';
const GUTTER = [
  "The gutter leaks over the porch. What can I do?",
  "Replace the rubber seal.",
  "I'll borrow the ladder from Quillon",
];
const ESSAY = ["Help me shorten my essay on tides", "Cut the second section. Shall I draft a new ending?"];

/** The person and the assistant take turns. */
async function talk(memory, day, texts, { session = day, caller } = {}) {
  const message = (text, n) => ({
    id: `${day}/${n}`,
    role: n % 2 ? "assistant" : "user",
    text,
    time: `${day}T10:${10 + n}:00Z`,
  });
  await memory.observe({ session, caller, messages: texts.map(message) });
  await memory.settle();
}

const sessions = async (memory, caller) => (await memory.tool("session_list", {}, caller)).details.result.data;
const summarise = ({ messages }) => ({ title: "Porch gutter", summary: `Talked of the gutter. ${messages.at(-1)[1]}` });

describe("episodes", () => {
  test("without a language model, a conversation that is over is told in its own sentences", async (t) => {
    const memory = await openFacts(t);
    await talk(memory, "2026-03-10", ["hi", "Hello!", ...GUTTER]);
    await memory.tell("This one about kites is still going on");
    const [going, over] = await sessions(memory);
    assert.equal(going.title, null);
    assert.equal(over.title, "The gutter leaks over the porch.");
    assert.deepEqual(over.summary.split("\n"), [`Asked: ${GUTTER[0]}`, `Answered: ${GUTTER[1]}`, `Last: ${GUTTER[2]}`]);
    await memory.tool("session_end", { id: going.id });
    assert.match((await memory.tool("session_recall", { id: going.id })).details.result.title, /kites/);
  });

  test("a period gets its conversations in order, also where one session holds them all", async (t) => {
    const memory = await openFacts(t);
    await talk(memory, "2026-03-03", ["How long do quinces keep?", "Two months."], { session: "one" });
    await talk(memory, "2026-03-10", GUTTER, { session: "one" });
    await talk(memory, "2026-03-13", ESSAY, { session: "one" });
    await talk(memory, "2026-03-11", ["My own gutter is fine"], { caller: stranger("7") });
    const { text, hits } = await memory.recall({ query: "What did we work on last week?", now });
    assert.deepEqual(
      hits.map(({ sources }) => sources.length),
      [3, 2],
    );
    assert.match(text, /gutter leaks.*\n.*essay on tides/);
  });

  test("a new chat that asks where we were gets the last one", async (t) => {
    const memory = await openFacts(t);
    await talk(memory, "2026-03-10", GUTTER);
    await talk(memory, "2026-03-13", ESSAY);
    await memory.tell("Where were we?", { session: "new" });
    const block = await memory.block("Where were we?", { session: "new" });
    assert.match(block, /essay on tides.*new ending/);
    assert.doesNotMatch(block, /gutter/);
    assert.equal(await memory.block("Where were we?", { caller: stranger("7") }), "");
  });

  test("the language model writes one when it is over, and once", async (t) => {
    const spy = t.mock.fn(summarise);
    const memory = await withModel(t, NO_FACTS, { summarise: spy });
    await memory.tell("The gutter leaks again today");
    assert.equal(spy.mock.callCount(), 0);
    await memory.tool("session_end", { id: (await sessions(memory))[0].id });
    await memory.settle();
    await memory.settle();
    assert.equal(spy.mock.callCount(), 1);
    assert.equal((await sessions(memory))[0].title, "Porch gutter");
    assert.match(
      await memory.block("what did we talk about today?"),
      /a conversation: Porch gutter: Talked of the gutter/,
    );
  });

  test("a summary is screened, and one that has nothing to do with the conversation is not taken", async (t) => {
    const token = fakeToken();
    const answers = [
      { title: "Gutter", summary: `The gutter key is ${token}` },
      { title: "Zebras", summary: "Zebras gallop." },
    ];
    const memory = await withModel(t, NO_FACTS, { summarise: () => answers.shift() });
    await talk(memory, "2026-03-10", GUTTER);
    await talk(memory, "2026-03-13", ESSAY);
    assert.deepEqual(
      (await sessions(memory)).map(({ title }) => title),
      [ESSAY[0], "Gutter"],
    );
    assert.deepEqual(filesHolding(memory.dir, token), []);
  });

  test("forgetting a message has its summary written anew, and an old export does not bring that back", async (t) => {
    const [memory, file] = [await withModel(t, NO_FACTS, { summarise }), join(scratch(), "all.jsonl")];
    await talk(memory, "2026-03-10", GUTTER);
    await memory.export({ file });
    const other = await openFacts(t);
    await other.import({ files: [file] });
    await other.settle();
    assert.match((await sessions(other))[0].summary, /^Talked of the gutter.*Quillon/);
    await memory.forget({ query: "borrow the ladder from Quillon" });
    await memory.import({ files: [file] });
    await memory.settle();
    assert.equal((await sessions(memory))[0].summary, "Talked of the gutter. Replace the rubber seal.");
    assert.deepEqual(filesHolding(memory.dir, "Quillon"), []);
  });

  test("what is forgotten while the model reads it stays out of the summary", async (t) => {
    const memory = await withModel(t, NO_FACTS, {
      async summarise(conversation) {
        await memory.tool("memory_forget", { query: "borrow the ladder from Quillon" });
        return summarise(conversation);
      },
    });
    await talk(memory, "2026-03-10", GUTTER);
    assert.doesNotMatch((await sessions(memory))[0].summary, /Quillon/);
  });
});

describe("what worked", () => {
  const PRINTER = [
    "The printer queue is stuck and nothing prints",
    "Restart it with `systemctl restart cups`.",
    "didn't work",
    "Clear the spool:\n```sh\ncancel -a\ncupsenable office\n```",
    "that did it, thanks",
  ];

  test("a problem that is back brings the fix, with its commands, and not the complaint", async (t) => {
    const memory = await openFacts(t);
    await talk(memory, "2026-03-10", PRINTER);
    const { text, hits } = await memory.recall({ query: "The printer won't print again" });
    assert.match(hits[0].text, /^Problem: The printer queue .* Fix: .*cancel -a ↵ cupsenable office/);
    assert.deepEqual(hits[0].sources, ["2026-03-10/3", "2026-03-10/0", "2026-03-10/4"]);
    assert.doesNotMatch(text, /user: The printer queue/);
    assert.match(await memory.block("should I restart cups for my printer?"), /tried, and did not work: Restart it/);
    assert.equal(await memory.block("The printer won't print again", { caller: stranger("7") }), "");
  });

  test("a report in a later conversation finds its advice by their words", async (t) => {
    const memory = await openFacts(t);
    await talk(memory, "2026-03-02", ["Slugs keep eating my lettuces", "Put copper tape around the bed."]);
    await talk(memory, "2026-03-05", ESSAY);
    await talk(memory, "2026-03-10", ["by the way the copper tape did the trick"]);
    assert.match(
      await memory.block("slugs are at my lettuces again"),
      /what worked: Problem: Slugs .* Fix: Put copper tape/,
    );
  });

  test("the language model tells a success in any words", async (t) => {
    const said = "lettuces are thriving";
    const operation = {
      op: "worked",
      statement: "Copper tape kept slugs off my lettuces",
      keys: "snails, garden pests",
    };
    const memory = await withScript(t, { [said]: operation });
    await talk(memory, "2026-03-02", ["Slugs keep eating my lettuces", "Put copper tape around the bed.", said]);
    assert.match(
      await memory.block("what did I do about the snails?"),
      /what worked: .* Fix: Put copper tape around the bed/,
    );
  });

  test("it travels in an export, and goes with any of its messages", async (t) => {
    const [memory, other, file] = [await openFacts(t), await openFacts(t), join(scratch(), "all.jsonl")];
    await talk(memory, "2026-03-10", PRINTER);
    await memory.export({ file });
    await other.import({ files: [file] });
    const { hits } = await other.recall({ query: "The printer won't print again" });
    assert.match(hits[0].text, /cupsenable/);
    await other.forget({ memoryId: hits[0].id });
    assert.doesNotMatch(await other.block("The printer won't print again"), /what worked/);
    assert.deepEqual(filesHolding(other.dir, "cupsenable"), []);
  });
});
