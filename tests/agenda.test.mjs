// The agenda: from a language model's operations, from the dates in messages, and by hand.
import assert from "node:assert/strict";
import { join } from "node:path";
import { describe, test } from "node:test";
import { member, openFacts, stranger } from "./support/facts.mjs";
import { withScript } from "./support/language-model.mjs";
import { startRelay, synced } from "./support/relay.mjs";
import { fakeToken, filesHolding, scratch } from "./support/store.mjs";

const at = (day, hour = "10:00") => `${day}T${hour}:00Z`;
/** A Monday. */
const NOW = at("2030-03-11");
const entries = (block) => block.split("\n").filter((line) => line.startsWith("- "));
const bare = (block) => entries(block).map((line) => line.replace(/^- \[.*?\] /, ""));
const listed = async (memory, input) =>
  (await memory.agenda({ now: NOW, ...input })).items.map(({ date, time, text }) =>
    [date, time, text].filter(Boolean).join(" "),
  );

describe("with a language model", () => {
  const add = (kind, statement, more) => ({ op: "add", kind, statement, ...more });
  const SCRIPT = {
    "pay the ferry by the 14th, and boots for Ivo": [
      add("todo", "I have to pay the ferry", { date: "2030-03-14" }),
      add("todo", "I have to buy boots for Ivo"),
    ],
    "optician tuesday 9:30": add("event", "I see the optician on 12 March", { date: "2030-03-12", time: "9:30" }),
    "choir thursdays at 7": add("event", "I have choir on Thursdays", {
      date: "2030-03-07",
      time: "19:00",
      repeats: "weekly",
    }),
    "Ines was born on 15 March 1990": add("relationship", "Ines has her birthday on 15 March", {
      date: "1990-03-15",
      repeats: "yearly",
    }),
    "get oats and lemons": ["oats", "lemons"].map((thing) => add("todo", `Buy ${thing}`, { list: "shopping" })),
    "have the oats": { op: "complete", memory: /oats/, statement: "I bought oats" },
    "ferry paid, boots bought": [
      { op: "complete", memory: /ferry/, statement: "I paid the ferry" },
      { op: "complete", memory: /boots/, statement: "I bought the boots" },
    ],
    "optician pushed to the 20th": {
      op: "update",
      memory: /optician/,
      statement: "I see the optician on 20 March",
      date: "2030-03-20",
    },
    "the optician cancelled": { op: "cancel", memory: /optician/, statement: "The optician cancelled" },
    "no choir this week": {
      op: "cancel",
      memory: /choir on/,
      statement: "There is no choir on 14 March",
      date: "2030-03-14",
    },
  };
  async function planned(t, ...later) {
    const memory = await withScript(t, SCRIPT);
    for (const text of Object.keys(SCRIPT).slice(0, 5)) await memory.tell(text, { time: at("2030-03-04") });
    for (const [day, text] of later.entries()) await memory.tell(text, { time: at(`2030-03-0${5 + day}`) });
    return memory;
  }

  test("a week is answered by date and in full, with what recurs", async (t) => {
    assert.deepEqual(bare(await (await planned(t)).block("What's on this week?", { now: NOW })), [
      "event, Tue 2030-03-12 09:30: I see the optician on 12 March",
      "todo, due Thu 2030-03-14: I have to pay the ferry",
      "event, Thu 2030-03-14 19:00, repeats weekly: I have choir on Thursdays",
      "relationship, Fri 2030-03-15, repeats yearly: Ines has her birthday on 15 March",
    ]);
  });

  test("what is left to do has nothing that is finished, and a missed day does not end a task", async (t) => {
    const memory = await planned(t);
    assert.match(await memory.block("what's left to do?", { now: at("2030-03-20") }), /overdue since Thu 2030-03-14/);
    await memory.tell("ferry paid, boots bought", { time: at("2030-03-05") });
    assert.deepEqual(bare(await memory.block("what's left to do?", { now: NOW })), [
      "todo, shopping list: Buy oats",
      "todo, shopping list: Buy lemons",
    ]);
  });

  test("a list names only what is still on it", async (t) => {
    const block = await (await planned(t, "have the oats")).block("what's on my shopping list?", { now: NOW });
    assert.match(block, /Buy lemons\n.*1 other item has come off it/);
    assert.doesNotMatch(block, /oats|boots/);
  });

  test("a move keeps the time, and the earlier date as history", async (t) => {
    const memory = await planned(t, "optician pushed to the 20th");
    assert.deepEqual(await listed(memory, { date: "2030-03-20" }), ["2030-03-20 09:30 I see the optician on 20 March"]);
    assert.deepEqual(await listed(memory, { date: "tomorrow" }), []);
    assert.match(
      await memory.block("anything tomorrow?", { now: NOW }),
      /NOT on those days, Wed 2030-03-20 09:30, moved from 2030-03-12/,
    );
    assert.match(await memory.run(`/memory-show ${(await memory.fact(/20 March/)).id}`), /on 12 March/);
  });

  test("a cancellation takes an item off, and one of a recurring item only that day", async (t) => {
    const memory = await planned(t, "the optician cancelled", "no choir this week");
    assert.deepEqual(await listed(memory, { date: "2030-03-12", to: "2030-03-21" }), [
      "2030-03-14 I have to pay the ferry",
      "2030-03-15 Ines has her birthday on 15 March",
      "2030-03-21 19:00 I have choir on Thursdays",
    ]);
  });

  test("an item that answers a question cites the question, and goes with it", async (t) => {
    const script = { "yes, by the 14th": add("todo", "I have to write the appraisal", { date: "2030-03-14" }) };
    const memory = await withScript(t, script);
    const asked = await memory.hear("Do you have to write an appraisal?", { session: "s", role: "assistant" });
    const answered = await memory.tell("yes, by the 14th", { session: "s" });
    assert.deepEqual((await memory.agenda({ now: NOW })).items[0].sources.sort(), [asked, answered].sort());
    await memory.forget({
      memoryId: (await memory.search({ query: "appraisal" })).find(({ origin }) => origin === "assistant").id,
    });
    assert.deepEqual(filesHolding(memory.dir, "appraisal"), []);
  });

  test("forgetting the message takes its item away, and an export carries the rest", async (t) => {
    const memory = await planned(t, "no choir this week");
    await memory.forget({ memoryId: (await memory.fact(/optician/)).id });
    assert.deepEqual(filesHolding(memory.dir, "optician"), []);
    const [file, other] = [join(scratch(), "all.jsonl"), await openFacts(t)];
    await memory.export({ file });
    await other.import({ files: [file] });
    await other.settle();
    assert.equal((await listed(memory)).length, 6);
    assert.deepEqual(await listed(other), await listed(memory));
  });
});

describe("without one", () => {
  async function told(t, texts, config) {
    const memory = await openFacts(t, { config });
    for (const [day, text] of texts.entries()) await memory.tell(text, { time: at(`2030-03-0${5 + day}`) });
    return memory;
  }

  for (const [said, left] of [
    [["todo: pay the ferry by 14 March, get new boots"], ["2030-03-14 pay the ferry by 14 March", "get new boots"]],
    [["todo: pay the ferry by 14 March, get new boots", "ferry paid, boots bought"], []],
    [["I need to renew the parking permit", "renewed the permit"], []],
    [["optician on 12 March at 4", "they cancelled"], []],
    [
      ["optician on 12 March at 4", "optician is pushed to the 14th"],
      ["2030-03-14 16:00 optician on 12 March at 4 … later: optician is pushed to the 14th"],
    ],
    [["optician with Ivo on 12 March", "bought Ivo a kite"], ["2030-03-12 optician with Ivo on 12 March"]],
    [["choir is every Thursday at 7pm"], ["2030-03-14 19:00 choir is every Thursday at 7pm"]],
    [["Zahnarzt am 12. März um 9 Uhr", "Zahnarzt fällt aus"], []],
    [["we went to the coast on Saturday", "I need to sort this array, how?"], []],
  ]) {
    test(said.join(" / "), async (t) => assert.deepEqual(await listed(await told(t, said)), left));
  }

  test("a question with an agenda's word and a matter that is on no item is searched too", async (t) => {
    const memory = await told(t, ["optician on 12 March at 4", "at the bakery I work nights"]);
    assert.match((await memory.recall({ query: "what is my schedule at the bakery?", now: NOW })).text, /nights/);
  });

  test("forgetting the later word opens the item again, and forgetting the item leaves nothing", async (t) => {
    const memory = await told(t, ["optician on 12 March at 4", "sadly they cancelled"]);
    await memory.forget({ query: "sadly they cancelled" });
    const [item] = (await memory.agenda({ now: NOW })).items;
    await memory.forget({ memoryId: item.id });
    assert.deepEqual(await listed(memory, { history: true }), []);
    assert.deepEqual(filesHolding(memory.dir, "optician"), []);
  });

  test("the words of a message can be changed like any item", async (t) => {
    const memory = await told(t, ["todo: pay the ferry by 14 March, get new boots"]);
    const [ferry, boots] = (await memory.agenda({ now: NOW })).items;
    await memory.agenda({ action: "done", id: boots.id, now: NOW });
    await memory.agenda({ action: "change", id: ferry.id, date: "2030-03-18", now: NOW });
    assert.deepEqual(await listed(memory), ["2030-03-18 pay the ferry by 14 March → now 2030-03-18"]);
  });

  for (const [timeZone, said, time, now, date] of [
    ["Pacific/Kiritimati", "optician tomorrow at 9", "2030-12-31T10:30:00Z", "2031-01-01T10:30:00Z", "2031-01-02"],
    ["Pacific/Pago_Pago", "optician tomorrow at 9", "2031-01-01T09:00:00Z", "2031-01-02T09:00:00Z", "2031-01-01"],
    ["Europe/London", "optician on 2 January at 9", "2030-12-29T12:00:00Z", "2031-01-02T00:10:00Z", "2031-01-02"],
    ["America/New_York", "choir is every Sunday at 9am", "2030-03-01T12:00:00Z", "2030-03-11T03:30:00Z", "2030-03-10"],
  ]) {
    test(`"today" is the user's own in ${timeZone}`, async (t) => {
      const memory = await openFacts(t, { config: { timeZone } });
      await memory.tell(said, { time });
      assert.match(await memory.block("anything today?", { now }), new RegExp(`${date} 09:00`));
    });
  }

  test("what is due within 24 hours opens a session, also over a change of the clocks", async (t) => {
    const memory = await openFacts(t, { config: { timeZone: "Europe/Berlin" } });
    const said = ["barber on 30 March at 8", "ferry on 31 March at 10:30", "optician on 31 March at 11:30"];
    for (const text of said) await memory.tell(text, { time: at("2030-03-20") });
    // It is 10:00 in Berlin, and the night is an hour short.
    const block = await memory.block("hello", { session: "new", now: at("2030-03-30", "09:00") });
    assert.deepEqual(bare(block), ["user, Sun 2030-03-31 10:30: ferry on 31 March at 10:30"]);
    await memory.tell("hello", { session: "new" });
    await memory.tell("Hi!", { session: "new", role: "assistant" });
    assert.equal(await memory.block("thanks", { session: "new", now: at("2030-03-30", "09:00") }), "");
  });

  test("each scope has its own", async (t) => {
    const [memory, callers] = [await openFacts(t), [undefined, stranger("7"), member("7")]];
    for (const [n, caller] of callers.entries())
      await memory.tell(`inspection ${n} on 12 March`, { caller, time: at("2030-03-05") });
    for (const [n, caller] of callers.entries()) {
      assert.deepEqual(await listed(memory, { caller }), [`2030-03-12 inspection ${n} on 12 March`]);
      assert.equal(entries(await memory.block("what's on this week?", { caller, now: NOW })).length, 1);
    }
    const [hinted] = (await memory.agenda({ now: NOW })).items;
    const [added] = (await memory.agenda({ action: "add", text: "Oil the gate" })).items;
    for (const { id } of [hinted, added]) {
      await assert.rejects(memory.agenda({ action: "done", id, caller: callers[1] }), { code: "not_found" });
    }
  });
});

describe("by hand", () => {
  test("an item is added, moved, finished and reopened, by the id of any of its versions", async (t) => {
    const memory = await openFacts(t);
    const tool = async (args) => (await memory.tool("memory_agenda", args)).details.items;
    const [{ id }] = await tool({ action: "add", text: "Piano tuner", date: "2090-05-02", time: "14:00", id: "" });
    for (const [args, left] of [
      [{ action: "change", date: "2090-05-09" }, ["2090-05-09 14:00"]],
      [{ action: "done" }, []],
      [{ action: "done" }, []],
      [{ action: "reopen" }, ["2090-05-09 14:00"]],
      [{ action: "change", date: "2090-05-02" }, ["2090-05-02 14:00"]],
      [{ action: "cancel" }, []],
    ]) {
      await tool({ id, ...args });
      assert.deepEqual(
        (await tool({})).map(({ date, time }) => `${date} ${time}`),
        left,
        args.action,
      );
    }
    assert.deepEqual(
      (await tool({ history: true })).map(({ state }) => state),
      ["cancelled"],
    );
  });

  test("what was ticked off a list can be put on it again", async (t) => {
    const memory = await openFacts(t);
    for (const _week of [1, 2]) {
      const [{ id }] = (await memory.agenda({ action: "add", text: "Milk", list: "Shopping" })).items;
      assert.match(await memory.run("/memory-agenda shopping"), /^• \[\w+\] shopping list: Milk$/);
      await memory.run(`/memory-agenda done ${id}`);
      assert.equal(await memory.run("/memory-agenda"), "Nothing is on the agenda.");
    }
  });

  test("the command reads days and times from a person's words", async (t) => {
    const memory = await openFacts(t);
    const [, id] = /\[(\w+)\] Tue 2090-05-02 16:00: Optician/.exec(
      await memory.run("/memory-agenda add Optician 2 May 2090 at 4"),
    );
    assert.match(await memory.run(`/memory-agenda move ${id} 9 May 2090 9:15am`), /Tue 2090-05-09 09:15/);
    assert.match(await memory.run(`/memory-agenda move ${id} 11am`), /Tue 2090-05-09 11:00/);
    assert.match(await memory.run("/memory-agenda add Choir every Thursday at 7pm"), /Thu \S+ 19:00, repeats weekly/);
    assert.match(await memory.run("/memory-agenda next week"), /^• \S+ Thu \S+ 19:00[^\n]*$/);
  });

  test("a task that is stored as a note is on it", async (t) => {
    const memory = await openFacts(t);
    await memory.run("/remember I need to renew my passport");
    assert.deepEqual(await listed(memory), ["I need to renew my passport"]);
  });

  test("bad input names its cause, and a secret is left out", async (t) => {
    const [memory, token] = [await openFacts(t), fakeToken()];
    for (const [input, message] of [
      [{ action: "add" }, /`text` is required/],
      [{ action: "done" }, /`id` is required/],
      [{ action: "done", id: "zzzzzzzz" }, /no item of the agenda/],
      [{ date: "2030-02-30" }, /`date` cannot be/],
      [{ date: "2030-03-05", to: "2030-03-01" }, /`to` lies before/],
      [{ action: "add", text: "x", time: "25:00" }, /`time` cannot be/],
      [{ action: "add", text: "x", repeats: "often" }, /`repeats`: it takes/],
      [{ action: "add", text: "x".repeat(401) }, /at most 400/],
    ]) {
      await assert.rejects(memory.agenda(input), { message });
    }
    await memory.agenda({ action: "add", text: `Revoke ${token}`, list: token });
    assert.deepEqual(filesHolding(memory.dir, token.slice(8)), []);
  });

  test("a block that cannot hold them all says so, within its size", async (t) => {
    const memory = await openFacts(t, { config: { recall: { maxTokens: 150, deadlineMs: 14_000 } } });
    for (let n = 10; n < 30; n++) await memory.agenda({ action: "add", text: `Chore ${n}`, date: `2030-03-${n}` });
    const block = await memory.block("what's left to do?", { now: NOW });
    assert.match(block, /Chore 10\n.*Chore 11\n.*There is more: call memory_agenda/s);
    assert.ok(block.length <= 600);
  });
});

test("sync carries an item to another store, and what becomes of it", async (t) => {
  const relay = await startRelay(t);
  const memory = await openFacts(t, { config: relay.config() });
  const add = async (item) => (await memory.agenda({ action: "add", ...item })).items[0].id;
  await add({ text: "Choir", time: "19:00", repeats: "mon,thu" });
  await add({ text: "Oat milk", list: "shopping" });
  const done = await add({ text: "Renew the permit" });
  await synced(memory);
  await memory.agenda({ action: "done", id: done });
  await synced(memory);
  const copy = await openFacts(t, { config: relay.config() });
  await copy.settle();
  assert.deepEqual(
    (await copy.agenda()).items.map(({ text, time, repeats, list }) => [text, time, repeats, list]),
    [
      ["Choir", "19:00", "mon,thu", null],
      ["Oat milk", null, null, "shopping"],
    ],
  );
});
