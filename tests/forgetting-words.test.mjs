// The unit of forgetting is the sentence or the clause, wherever it was repeated.
import assert from "node:assert/strict";
import { join } from "node:path";
import { describe, test } from "node:test";
import { daysAgo, openFacts } from "./support/facts.mjs";
import { assertGone, said } from "./support/forgetting.mjs";
import { withScript } from "./support/language-model.mjs";
import { scratch } from "./support/store.mjs";

const EARLIER = ["I am allergic to walnuts", "I live in Porto", "I work at Alder"];
const FACTS = "I live in Lisbon. I am allergic to walnuts. I work at Cobalt.";
const PARTY = "By the way the surprise party for Ines is at the boathouse.";

async function withParty(t) {
  const memory = await openFacts(t);
  for (const text of EARLIER) await memory.tell(text, { time: daysAgo(200) });
  await memory.tell(`${FACTS} ${PARTY}`);
  return memory;
}

describe("what goes", () => {
  test("one sentence, and every fact and earlier value beside it stays", async (t) => {
    const memory = await withParty(t);
    const brief = async () => (await memory.facts({ history: true })).map((it) => [it.id, it.status, it.evidence]);
    const before = await brief();
    assert.equal((await memory.forget({ query: "surprise party for Ines" })).action, "deleted");
    assert.deepEqual(said(memory.dir), [...EARLIER, FACTS]);
    assert.deepEqual(await brief(), before);
    assertGone(memory.dir, "boathouse", "surprise", "Ines is");
  });

  for (const [text, query, left] of [
    ["I live in Leeds and I am allergic to walnuts.", "allergic to walnuts", "I live in Leeds."],
    ["I live in Leeds, and I work at Cobalt.", "Leeds", "I work at Cobalt."],
    ["I am allergic to walnuts and penicillin.", "allergic to walnuts", "I am allergic to penicillin."],
    ["I like tea, coffee and green olives.", "coffee", "I like tea, green olives."],
    ["The party for Ines and Tomas is at the boathouse. I like tea.", "party", "I like tea."],
    ["The boiler is in the attic and the spare key is under the mat.", "spare key", "The boiler is in the attic."],
    ["- oil the hinge\n- the safe is behind the map\n- wax the skis", "safe", "- oil the hinge\n- wax the skis"],
    ["Ich wohne in Graz und ich habe Asthma. Der Zug war spät.", "Asthma", "Ich wohne in Graz. Der Zug war spät."],
    ["我住在成都，我对花生过敏。今天下雨了。", "花生过敏", "我住在成都。今天下雨了。"],
  ]) {
    test(`"${query}" from "${text}"`, async (t) => {
      const memory = await openFacts(t);
      await memory.tell(text);
      assert.equal((await memory.forget({ query })).action, "deleted");
      assert.deepEqual(said(memory.dir), [left]);
      for (const { evidence } of await memory.facts())
        assert.ok(evidence.length > 0 && evidence.every(({ quote }) => quote && left.includes(quote)));
    });
  }

  test("a current value by its words, and the one before it stays history", async (t) => {
    const memory = await withParty(t);
    await memory.forget({ query: "I live in Lisbon" });
    assertGone(memory.dir, "Lisbon");
    assert.deepEqual(await memory.active(), ["I am allergic to walnuts", "I work at Cobalt"]);
    assert.ok((await memory.search({ query: "Porto" })).every((hit) => hit.outdated));
    assert.equal((await memory.fact(/Cobalt/)).evidence[0].quote, "I work at Cobalt");
    await memory.tell("I live in Porto");
    assert.ok((await memory.active()).includes("I live in Porto"));
  });

  test("a sentence of a note, which can then be stored anew", async (t) => {
    const [memory, note] = [await openFacts(t), "The safe is behind the quillfeather print. Bins go out on Monday."];
    const id = await memory.store(note);
    await memory.run(`/memory-share ${id}`);
    assert.match(
      await memory.run("/forget quillfeather print"),
      /^Forgot \w+: The safe is behind the quillfeather print.$/,
    );
    await memory.settle();
    assertGone(memory.dir, "quillfeather");
    assert.deepEqual(
      (await memory.search({ query: "bins" })).map((hit) => [hit.id, hit.text]),
      [[id, "Bins go out on Monday."]],
    );
    await memory.store(note);
    assert.equal((await memory.search({ query: "quillfeather" })).length, 1);
  });

  test("one item of the agenda, and the next in its message keeps its day", async (t) => {
    const [memory, now] = [await openFacts(t), "2030-03-05T09:00Z"];
    await memory.tell("Optician on 12 March at 4. Choir audition on 14 March at 7pm.", { time: now });
    const items = async () => (await memory.agenda({ now })).items;
    await memory.forget({ memoryId: (await items())[0].id });
    assertGone(memory.dir, "Optician");
    assert.deepEqual(
      (await items()).map((it) => [it.date, it.text]),
      [["2030-03-14", "Choir audition on 14 March at 7pm."]],
    );
  });

  test("the clause of a fact for which the model cited the whole message, and its words in other keys", async (t) => {
    const add = (subject, statement, keys) => ({
      op: "add",
      kind: "constraint",
      subject,
      statement,
      keys,
      profile: true,
    });
    const [text, diet] = [
      "Doctor confirmed the psoriasis today. We got a puppy called Biscuit.",
      "no more red meat for me",
    ];
    const memory = await withScript(t, {
      [text]: [add("health", "I have psoriasis", "illness"), add("dog", "Our puppy is called Biscuit", "dog, pet")],
      [diet]: add("diet", "I eat no red meat", "steak, psoriasis, dinner"),
    });
    for (const message of [text, diet]) await memory.tell(message);
    assert.equal((await memory.forget({ memoryId: (await memory.fact(/psoriasis/)).id })).action, "deleted");
    assert.deepEqual(said(memory.dir), ["We got a puppy called Biscuit.", diet]);
    assertGone(memory.dir, "psoriasis");
    assert.equal((await memory.search({ query: "steak" }))[0].text, "I eat no red meat");
  });

  test("only that clause of a message that comes late, by a backfill or an import", async (t) => {
    const [memory, other, file] = [await openFacts(t), await openFacts(t), join(scratch(), "all.jsonl")];
    await memory.tell("I live in Quillby and I am allergic to figs. The pond is deep.", { time: daysAgo(5) });
    await memory.export({ file: `${file}.own` });
    for (const query of ["Quillby", "allergic to figs"]) await memory.forget({ query });
    await memory.tell("I live in Quillby and I work at Cobalt.", { time: daysAgo(9) });
    await other.tell("I live in Quillby. The gate sticks. I am allergic to figs.", { time: daysAgo(9) });
    await other.export({ file });
    await memory.import({ files: [file, `${file}.own`] });
    await memory.settle();
    assert.deepEqual(said(memory.dir), ["The pond is deep.", "I work at Cobalt.", "The gate sticks."]);
    assert.deepEqual(await memory.active(), ["I work at Cobalt"]);
    assertGone(memory.dir, "Quillby", "figs");
  });
});

describe("what is asked first", () => {
  test("a message by its id, if it holds facts; with words beside the id, only those go", async (t) => {
    const memory = await withParty(t);
    const [{ id }] = await memory.search({ query: "boathouse" });
    const { content, details } = await memory.tool("memory_forget", { memoryId: id });
    assert.deepEqual([details.action, details.memories, details.messages], ["preview", 3, 2]);
    assert.match(content[0].text, /^Nothing was erased.*allergic to walnuts.*confirm/s);
    assert.match(await memory.run(`/forget ${id}`), /^Nothing was erased.*I live in Lisbon.*--yes$/s);
    assert.equal(said(memory.dir).length, 4);
    assert.equal((await memory.forget({ memoryId: id, query: "party" })).action, "deleted");
    assert.equal(said(memory.dir).at(-1), FACTS);
    assert.match(await memory.run(`/forget ${id} --yes`), /^Forgot/);
    assert.deepEqual([said(memory.dir), await memory.active()], [EARLIER.slice(1), []]);
  });

  test("words whose clause is all that says another fact", async (t) => {
    const memory = await openFacts(t);
    await memory.tell("I work at Cobalt in the grim grey annexe behind the quillfeather depot");
    const { action, items } = await memory.forget({ query: "quillfeather depot" });
    assert.deepEqual([action, items.length], ["preview", 2]);
    await memory.forget({ query: "quillfeather depot", confirm: true });
    assertGone(memory.dir, "quillfeather");
  });

  test("words that name one half of a fact, without which the other makes no sense", async (t) => {
    const memory = await openFacts(t);
    await memory.tell("I have a cat called Miso and a dog called Rex");
    assert.match(await memory.run("/forget cat Miso"), /^Nothing was erased.*Rex/s);
  });

  test("which sentence is meant, each by an id that names no other once it is gone", async (t) => {
    const memory = await openFacts(t);
    await memory.tell("The kiln is hot. The kiln is old. Tea at four.");
    const { candidates } = await memory.forget({ query: "kiln" });
    assert.deepEqual(
      candidates.map(({ content }) => content),
      ["The kiln is hot.…", "…The kiln is old.…"],
    );
    assert.equal((await memory.forget({ memoryId: candidates[0].id })).action, "deleted");
    assert.equal((await memory.forget({ memoryId: candidates[0].id })).code, "not_found");
    assert.deepEqual(said(memory.dir), ["The kiln is old. Tea at four."]);
  });
});

describe("what repeats it", () => {
  const exchange = async (memory, asked, answer) => {
    const session = `chat${asked.length}`;
    await memory.hear(asked, { session });
    await memory.tell(answer, { session, role: "assistant" });
  };

  test("the sentences of later answers that give it away, and no others", async (t) => {
    const memory = await openFacts(t);
    await exchange(memory, "I have diabetes. The roof leaks.", "Sorry to hear about the diabetes. Call a roofer.");
    await exchange(memory, "what shall I cook?", "Since you have diabetes, try lentils. Soak them overnight.");
    await exchange(memory, "any snack ideas?", "Nuts are a good choice with diabetes.");
    await memory.forget({ query: "I have diabetes" });
    const left = [
      "The roof leaks.",
      "Call a roofer.",
      "what shall I cook?",
      "Soak them overnight.",
      "any snack ideas?",
    ];
    assert.deepEqual(said(memory.dir), left);
    assertGone(memory.dir, "diabetes");
  });

  test("an answer that has one word or the amount of it, and not one whose word is known otherwise", async (t) => {
    const memory = await openFacts(t);
    await memory.tell("I was diagnosed with mild asthma at the harbour clinic. My salary is 84,000 euros.");
    await memory.tell("We moor in the inner harbour");
    await exchange(memory, "shall I run?", "Given your asthma, walk. Your harbour is a good place for it.");
    await exchange(memory, "can I afford a boat?", "On 84,000 a year, yes. Buy a small one.");
    for (const query of ["diagnosed with asthma", "salary"]) await memory.forget({ query });
    assertGone(memory.dir, "asthma", "84,000");
    assert.deepEqual(said(memory.dir).slice(2), [
      "Your harbour is a good place for it.",
      "can I afford a boat?",
      "Buy a small one.",
    ]);
  });

  test("an answer in a language whose verbs stand for its pronouns", async (t) => {
    const memory = await openFacts(t);
    await memory.tell("Vivo en Madrid y tengo asma.");
    await exchange(memory, "¿Salgo a correr hoy?", "Como tienes asma, mejor que no. Hace mucho frío.");
    assert.match(await memory.run("/forget tengo asma"), /^Forgot \w+: tengo asma\n/);
    assert.deepEqual(said(memory.dir), ["Vivo en Madrid.", "¿Salgo a correr hoy?", "Hace mucho frío."]);
  });

  test("not an answer to a question on the topic, which is counted", async (t) => {
    const memory = await openFacts(t);
    await memory.tell("I have diabetes");
    await exchange(memory, "how common is diabetes?", "Diabetes affects one adult in ten.");
    assert.match(await memory.run("/forget I have diabetes"), /^Forgot.*2 other items still have its main words/s);
    assert.deepEqual(said(memory.dir), ["how common is diabetes?", "Diabetes affects one adult in ten."]);
  });

  test("the copies of its earlier wordings and values", async (t) => {
    const memory = await openFacts(t);
    await memory.tell("I work at Alderwick", { time: daysAgo(9) });
    await exchange(memory, "draft my bio", "You work at Alderwick. You like boats.");
    await memory.tell("I work at Birchline", { time: daysAgo(5) });
    await memory.store("The user works at Birchline these days");
    await exchange(memory, "where do I go?", "Your Birchline office is on the quay.");
    const { id } = await memory.fact(/^I work at Birchline/);
    await memory.run(`/memory-correct ${id} I work at Cobaltine`);
    assert.equal((await memory.forget({ memoryId: id })).action, "deleted");
    assertGone(memory.dir, "Alderwick", "Birchline", "Cobaltine");
    assert.deepEqual(said(memory.dir), ["draft my bio", "You like boats.", "where do I go?"]);
  });

  test("the request and the reply that are observed afterwards, until it is said anew", async (t) => {
    const memory = await openFacts(t);
    await memory.tell("My salary is 84,000 euros");
    await memory.forget({ query: "salary" });
    const call = { id: "c", name: "memory_forget", arguments: { query: "84,000" } };
    const messages = [
      { role: "user", text: "Please forget that my salary is 84,000 euros. And book the ferry." },
      { role: "assistant", toolCalls: [call] },
      { role: "assistant", text: "Done, I've forgotten that your salary is 84,000 euros. The ferry is booked." },
      { role: "assistant", text: "With your 84,000 you can afford a cabin." },
    ];
    await memory.observe({ session: "s", messages: messages.map((message, id) => ({ id, ...message })) });
    await memory.settle();
    assert.deepEqual(said(memory.dir), ["And book the ferry.", "", "The ferry is booked."]);
    assertGone(memory.dir, "84,000");
    await memory.tell("My salary is 84,000 euros");
    assert.deepEqual(await memory.active(), ["My salary is 84,000 euros"]);
  });

  test("a reply that says so to another process", async (t) => {
    const memory = await openFacts(t);
    const reply = (words) => memory.tell(`I have forgotten ${words}. Anything else?`, { role: "assistant" });
    await memory.tell("My salary is 84,000 euros");
    await reply("the tune");
    await (await openFacts(t, { dir: memory.dir })).forget({ query: "salary" });
    await reply("that you earn 84,000 euros");
    assert.deepEqual(said(memory.dir), ["I have forgotten the tune. Anything else?", "Anything else?"]);
  });

  test("the profile, and a session's summary, of which the rest stays", async (t) => {
    const memory = await openFacts(t);
    await memory.tell("I have diabetes. I live in Leeds.");
    const { id } = (await memory.tool("session_start", { title: "Menus" })).details.result;
    await memory.tool("session_end", { id, summary: "Planned around the user's diabetes. Chose a stew." });
    assert.match((await memory.profile()).text, /diabetes/);
    await memory.forget({ query: "I have diabetes" });
    assertGone(memory.dir, "diabetes");
    assert.match((await memory.profile()).text, /Leeds/);
    assert.equal((await memory.tool("session_recall", { id })).details.result.summary, "Chose a stew.");
  });
});
