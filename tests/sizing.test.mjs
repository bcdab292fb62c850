// A block says what the turn needs, and no more.
import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { daysAgo, openFacts } from "./support/facts.mjs";
import { Host, web } from "./support/host.mjs";
import { english } from "./support/model-spec.mjs";

const LIFE = [
  "My optician is Dr Quill.",
  "I keep two hives of bees on the allotment.",
  "My sister Ines is coming for Easter.",
  "The boiler was serviced and needs a new valve.",
  "I finished reading the book Middlemarch on the train.",
  "My bike has tyre size 700x28.",
  "I called the council about the bins.",
  "We painted the hall a pale green.",
  "The book I have started now is Kidnapped.",
  "Our ferry to Hitra leaves at noon.",
  "I lent Tomas my ladder.",
  "Gave up on the book Ulysses, too long for me.",
  "The choir meets in the old school.",
];
const CODE = "```js\nfor (const row of rows) {\n  total += row.price * row.count; // where is my discount?\n}\n```";
const MEMO = `The committee met on the fourth and went through the accounts for the quarter. Receipts were higher than
forecast, largely because of the summer programme, while the cost of heating rose for the third year in a row. It was
agreed to seek three quotes for the roof, and to put off the question of the car park until the spring.`.replaceAll(
  "\n",
  " ",
);

for (const [name, embeddings] of [
  ["by keywords", { provider: "off" }],
  ["with the model", { cacheDir: english.cacheDir }],
]) {
  describe(name, () => {
    async function living(t, more = [], config = {}) {
      const memory = await openFacts(t, { config: { embeddings, ...config } });
      for (const [n, text] of [...LIFE, ...more].entries()) await memory.hear(text, { time: daysAgo(90 - 3 * n) });
      await memory.settle();
      const texts = async (query) => (await memory.recall({ query })).hits.map(({ text }) => text);
      return {
        ...memory,
        texts,
        found: async (query) => (await memory.search({ query, limit: 25 })).map(({ text }) => text),
      };
    }

    test("one fact answers a question, a list gets every member, and other prompts get nothing", async (t) => {
      const memory = await living(t);
      assert.match((await memory.texts("what's my optician called?")).join("\n"), /^My optician is Dr Quill\.?$/);
      const books = (await memory.texts("which books have I mentioned?")).join();
      for (const title of ["Middlemarch", "Kidnapped", "Ulysses"]) assert.match(books, new RegExp(title));
      for (const query of ["how do I sort a list in Python?", "write a limerick about a walrus", "who was Hannibal?"]) {
        assert.equal(await memory.block(query), "", query);
      }
    });

    test("the question in a long prompt is found wherever it stands, and the rest of it brings nothing", async (t) => {
      const memory = await living(t);
      const question = "what tyre size does my bike take?";
      for (const prompt of [
        `${question}\n\nAlso, tidy this up:\n${CODE}\n\n${MEMO}`,
        `Summarise this.\n\n${MEMO}\n\nOne more thing: ${question}\n\n${CODE}\n\n${MEMO}`,
        `Summarise this.\n\n${`${MEMO}\n\n`.repeat(100)}I am off to the shop. ${question}`,
      ]) {
        const texts = await memory.texts(prompt);
        assert.ok(texts.includes(LIFE[5]) && texts.length <= 3, texts.join("\n"));
      }
      assert.equal(await memory.block(`Summarise this.\n\n${MEMO}\n\nAnd tidy this up:\n${CODE}`), "");
    });

    test("a search lists nothing for nonsense, and for a name only what names it", async (t) => {
      const memory = await living(t, ["Maria runs the bakery.", "Ines has passed her driving test."]);
      for (const query of ["zzqxv blorp", "???", "me", "qwfp arst zxcv neio"]) {
        assert.deepEqual(await memory.found(query), [], query);
      }
      const found = await memory.found("Ines");
      assert.ok(found.length >= 2 && found.every((text) => text.includes("Ines")), found.join("\n"));
    });

    test("a score is a chance: high for the answer, and low for an acknowledgement of it", async (t) => {
      const memory = await living(t);
      await memory.hear("The spare key is under the anvil.", { session: "key" });
      await memory.tell("Understood. Anything else I can do today?", { session: "key", role: "assistant" });
      const hits = await memory.search({ query: "where is the spare key?", limit: 25 });
      const scores = hits.map(({ score }) => score);
      assert.match(hits[0].text, /anvil/);
      assert.ok(scores[0] > 0.5 && scores[0] < 1, String(scores));
      assert.ok(
        hits.every(({ text, score }) => /anvil/.test(text) || score < 0.1),
        String(scores),
      );
      assert.deepEqual((await memory.search({ query: "where is the spare key?", limit: 1 }))[0].score, scores[0]);
    });

    test("a second step by a name finds what has no word of the question", async (t) => {
      const memory = await living(t, ["Ines has started at Cobalt."]);
      assert.match(await memory.block("where does my sister work?"), /Cobalt/);
    });
  });
}

test("who the asker is gives the profile, and an id its item, but not to somebody else", async (t) => {
  const memory = await openFacts(t);
  await memory.tell("My name is Ines.");
  await memory.tell("The boiler needs a new valve.");
  for (const query of ["Who am I?", "wer bin ich"]) {
    assert.match((await memory.search({ query }))[0].text, /Ines/);
    assert.match(await memory.block(query), /Ines/);
  }
  const [{ id }] = await memory.search({ query: "boiler" });
  assert.deepEqual(
    (await memory.search({ query: id })).map((hit) => [hit.id, hit.reasons]),
    [[id, ["has that id"]]],
  );
  assert.deepEqual(await memory.search({ query: id, caller: { channel: "telegram", sender: "7" } }), []);
});

test("a hit that stands alone is not said to be near anything", async (t) => {
  const memory = await openFacts(t);
  await memory.tell("The boiler needs a new valve.");
  assert.deepEqual((await memory.search({ query: "boiler valve" }))[0].reasons, [
    "has words of the query: boiler, valve",
  ]);
});

test("a fact that is found by its keys is not said to have their words", async (t) => {
  const memory = await openFacts(t);
  await memory.tell("I live in Porto.");
  const [{ reasons }] = await memory.search({ query: "which city is home?" });
  assert.match(reasons[0], /^is filed under words of the query: .*home/);
});

test("a correction comes before what it corrected, whether it was said or made with a tool", async (t) => {
  const memory = await openFacts(t);
  await memory.hear("The Hitra ferry leaves from the north quay at nine.", { session: "ferry" });
  await memory.tell("Sorry, my mistake, the ferry is at ten.", { session: "ferry" });
  const said = await memory.search({ query: "when does the Hitra ferry leave?" });
  assert.ok(/ten/.test(said[0].text) && said[0].score > said[1].score, JSON.stringify(said));

  await memory.tell("I hate coriander.");
  await memory.tool("memory_update", { id: (await memory.fact(/coriander/)).id, content: "I hate celery" });
  const [first, second] = await memory.search({ query: "do I hate coriander?" });
  assert.deepEqual([first.text, second.outdated, first.score > second.score], ["I hate celery", true, true]);
});

test("a long message is quoted by the sentences that matter, and an answer that restates it is left out", async (t) => {
  const memory = await openFacts(t);
  const aside = (topic) =>
    `Somebody had a great deal to say about the ${topic} this morning, at some length and to no end.`;
  const text = [
    ...["weather", "harvest", "election"].map(aside),
    "The spare key is under the anvil.",
    ...["cricket", "traffic"].map(aside),
  ];
  await memory.hear(text.join(" "), { session: "key" });
  await memory.hear("The mooring is at Kestrel Quay.", { session: "boat" });
  await memory.tell("Got it, the mooring is at Kestrel Quay.", { session: "boat", role: "assistant" });
  await memory.tell("the mooring is at Kestrel Quay");
  const key = await memory.block("where is the spare key?");
  assert.ok(/anvil/.test(key) && !/weather/.test(key), key);
  assert.equal((await memory.block("where is the mooring?")).match(/Kestrel/g).length, 1);
});

test("a prompt that looks back gets the reply to what matches", async (t) => {
  const memory = await openFacts(t);
  await memory.hear("My sister Ines loves astronomy. Give me some presents for her.", { session: "gift" });
  await memory.tell("A planisphere, a red torch or a ticket to the observatory.", {
    session: "gift",
    role: "assistant",
  });
  assert.match(await memory.block("what did you suggest for my sister?"), /planisphere/);
});

test("the block says when there is more, and only then", async (t) => {
  const towns = ["Hitra", "Bergen", "Molde", "Narvik", "Alta", "Voss", "Mandal", "Hamar"];
  for (const [recallLimit, hasMore] of [
    [2, true],
    [30, false],
  ]) {
    const memory = await openFacts(t, { config: { recallLimit } });
    for (const town of towns) await memory.hear(`Took the ferry to ${town}`);
    assert.equal(/There is more: call memory_recall/.test(await memory.block("which ferries did I take?")), hasMore);
  }
});

test("an entry that the model can still see is not sent again, until the host may have trimmed it", async (t) => {
  const [host, chat] = [new Host(t), web()];
  await host.turn(web(), "The Hitra ferry leaves at noon");
  const question = "when does the Hitra ferry leave?";
  const block = await host.turn(web(), question);
  const content = [{ type: "text", text: block }];
  host.transcript(chat).push({ role: "toolResult", toolName: "memory_recall", content });
  assert.doesNotMatch(await host.turn(chat, question), /noon/);
  for (const said of ["good", "fine"]) await host.turn(chat, said);
  assert.match(await host.turn(chat, question), /noon/);

  const kept = web();
  host.transcript(kept).push(host.user(kept, `${block}\n\nand the fare?`));
  assert.doesNotMatch(await host.turn(kept, question), /noon/);
});
