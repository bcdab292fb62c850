// Forgetting a person, a topic, a conversation, a period or several ids: first a preview, then one step.
import assert from "node:assert/strict";
import { test } from "node:test";
import { daysAgo, member, openFacts, stranger } from "./support/facts.mjs";
import { assertGone, said } from "./support/forgetting.mjs";
import { Host, web } from "./support/host.mjs";

async function told(t, texts) {
  const memory = await openFacts(t);
  for (const [text, options] of texts.map((one) => [one].flat())) await memory.tell(text, options);
  return memory;
}

const MARTA = [
  ["My sister Marta lives in Quillby. She breeds ferrets. The roof leaks.", { session: "s" }],
  ["Give Marta my regards. A roofer can help.", { session: "s", role: "assistant" }],
  "I live in Leeds and Marta got a divorce.",
  "my sister wants a kayak",
  "My cousin Tomas sings. He is loud.",
];
const WITHOUT_MARTA = [
  "The roof leaks.",
  "A roofer can help.",
  "I live in Leeds.",
  "My cousin Tomas sings. He is loud.",
];

/** Each way in asks for a preview, and gives the function that confirms it. */
const WAYS = {
  async "a chat"(memory) {
    const preview = await memory.run("/forget --about Marta");
    assert.match(preview, /^Nothing was erased.*breeds ferrets.*--yes$/s);
    return () => memory.run("/forget —about Marta —yes");
  },
  async "a chat, by her name alone"(memory) {
    assert.match(await memory.run("/forget Marta"), /^Nothing was erased.*1 entity/);
    return () => memory.run("/forget Marta --yes");
  },
  async "a chat, by her entity's id"(memory) {
    const [, id] = /\[(\w+)\] Marta/.exec(await memory.run("/memory-entities"));
    assert.match(await memory.run(`/forget ${id}`), /^Nothing was erased.*1 entity/);
    return () => memory.run(`/forget ${id} --yes`);
  },
  async "the tool, by her role"(memory) {
    assert.equal((await memory.forget({ about: "my sister" })).action, "preview");
    return () => memory.forget({ about: "my sister", confirm: true });
  },
  async "the library"(memory) {
    const preview = await memory.erase({ about: "marta" });
    assert.deepEqual([preview.erased, preview.messages, preview.shortened, preview.entities], [false, 1, 5, 1]);
    assert.ok(preview.items.some(({ text, whole }) => text === "Give Marta my regards." && !whole));
    return async () => assert.equal((await memory.erase({ about: "marta", confirm: true })).count, preview.count);
  },
};

for (const [way, ask] of Object.entries(WAYS)) {
  test(`all that was said about a person goes through ${way}, once it has been shown`, async (t) => {
    const memory = await told(t, MARTA);
    await memory.store("Marta's birthday present is a kite. Bins go out on Monday.");
    await memory.tell("Marta is my dentist", { caller: stranger("7") });
    const before = said(memory.dir);
    const confirm = await ask(memory);
    assert.deepEqual(said(memory.dir), before);
    await confirm();
    await memory.settle();
    assert.deepEqual(said(memory.dir), [...WITHOUT_MARTA, "Marta is my dentist"]);
    assert.deepEqual(
      (await memory.active()).filter((text) => !text.includes("Tomas")),
      ["Bins go out on Monday.", "I live in Leeds"],
    );
    await memory.erase({ about: "Marta", confirm: true, caller: stranger("7") });
    await memory.settle();
    assertGone(memory.dir, "Marta", "Quillby", "ferrets", "divorce", "kayak", "kite");
  });
}

test("a namesake stays", async (t) => {
  const memory = await told(t, ["My sister Ines keeps bees", "My dentist Ines is away in May"]);
  await memory.erase({ about: "my sister Ines", confirm: true });
  assert.deepEqual(said(memory.dir), ["My dentist Ines is away in May"]);
});

test("a topic goes clause by clause, within a period if one is given, with the values that have it", async (t) => {
  const memory = await told(t, [
    ["The mortgage was refused. We went sailing.", { time: "2025-02-03T10:00Z" }],
    ["I like tea, and the mortgages here are dear.", { time: "2025-06-03T10:00Z" }],
  ]);
  await memory.setWorking({ session: "s", key: "next", value: "call about the mortgage" });
  await memory.erase({ about: "mortgage", period: "February 2025", confirm: true });
  assert.deepEqual(said(memory.dir), ["We went sailing.", "I like tea, and the mortgages here are dear."]);
  assert.match(
    await memory.run("/forget --about the mortgage --yes"),
    /^Forgot part of 1 longer text, 1 working value/,
  );
  await memory.settle();
  assert.deepEqual(said(memory.dir), ["We went sailing.", "I like tea."]);
  assertGone(memory.dir, "mortgage");
});

test("a period takes what was said and stored in it, and no fact that was said at another time too", async (t) => {
  const memory = await told(t, [
    ["I am allergic to figs. I live in Leeds.", { time: daysAgo(40) }],
    "I am allergic to figs. I live in Quillby.",
  ]);
  await memory.store("The safe is behind the map");
  const period = `${daysAgo(1).slice(0, 10)} to ${daysAgo(-1).slice(0, 10)}`;
  const { action, count, memories } = await memory.forget({ period });
  assert.deepEqual([action, count, memories], ["preview", 3, 2]);
  await memory.forget({ period, confirm: true });
  assert.deepEqual(
    [said(memory.dir), await memory.active()],
    [["I am allergic to figs. I live in Leeds."], ["I am allergic to figs"]],
  );
  assert.ok(Date.parse((await memory.fact(/figs/)).lastSeen) < Date.parse(daysAgo(39)));
  assertGone(memory.dir, "Quillby", "behind the map");
});

test("a conversation goes by its name or by a message in it, with later answers that lean on it", async (t) => {
  for (const by of ["name", "message"]) {
    const memory = await told(t, [
      ["The kiln is hot", { session: "other" }],
      ["I have diabetes", { session: "clinic" }],
      ["That is common. Walk daily.", { session: "clinic", role: "assistant" }],
      ["As you have diabetes, skip the cake. Mind the kiln.", { session: "other", role: "assistant" }],
    ]);
    const conversation = by === "name" ? "clinic" : (await memory.search({ query: "walk daily" }))[0].id;
    assert.equal((await memory.erase({ conversation })).count, 4);
    await memory.erase({ conversation, confirm: true });
    await memory.settle();
    assert.deepEqual(said(memory.dir), ["The kiln is hot", "Mind the kiln."], by);
    assertGone(memory.dir, "diabetes");
  }
});

test("this conversation is the chat since it was last reset", async (t) => {
  const [host, chat] = [new Host(t), web()];
  await host.turn(chat, "the kiln is hot");
  await host.reset(chat);
  await host.turn(chat, "the safe is behind the quillfeather print");
  assert.match(await host.command(chat, "/forget --conversation"), /^Nothing was erased.*quillfeather/s);
  assert.match(await host.command(chat, "/forget --conversation --yes"), /^Forgot/);
  assert.deepEqual(
    said(host.dir).filter((text) => /kiln|safe/.test(text)),
    ["the kiln is hot"],
  );
});

test("several ids go together or not at all, and a list says how many it leaves out", async (t) => {
  const memory = await openFacts(t);
  const ids = [];
  for (let n = 10; n < 23; n++) ids.push(await memory.store(`Crate ${n} is on the quay`, { deduplicate: false }));
  assert.match(await memory.run("/forget crate"), /^Nothing was erased(.*\n){11}and 3 more$/);
  const { count, total } = await memory.forget({ query: "crate" });
  assert.deepEqual([count, total, (await memory.erase({ query: "crate" })).candidates.length], [10, 13, 13]);
  assert.match(await memory.run(`/forget ${ids.slice(1).join(" ")}`), /would erase 12 memories.*and 2 more/s);
  assert.equal((await memory.forget({ ids: [...ids, "zzzzzzzz"], confirm: true })).code, "not_found");
  assert.equal((await memory.erase({ ids: [ids[0]], dryRun: true })).erased, false);
  assert.equal((await memory.facts()).length, 13);
  assert.equal((await memory.forget({ ids: ids.slice(1), confirm: true })).count, 12);
  assert.deepEqual(await memory.active(), ["Crate 10 is on the quay"]);
});

test("in a group, only the owner forgets more than one thing", async (t) => {
  const memory = await told(t, [["The kiln is hot", { caller: member("1"), speaker: "Ann" }]]);
  await memory.tell("The quay is wet", { caller: member("2"), speaker: "Ben" });
  for (const wish of [{ about: "kiln" }, { period: "today" }]) {
    assert.equal((await memory.forget({ ...wish, confirm: true }, member("2"))).code, "forbidden");
  }
  await memory.forget({ about: "Ann", confirm: true }, { ...member("9"), owner: true });
  assert.deepEqual(said(memory.dir), ["The quay is wet"]);
});

test("what cannot be read is refused by name, and nothing goes", async (t) => {
  const memory = await told(t, ["The kiln is hot"]);
  for (const [input, code, message] of [
    [{}, "invalid_input", /`about`/],
    [{ period: "whenever" }, "invalid_input", /`period` names no day/],
    [{ about: "the" }, "invalid_input", /name a person/],
    [{ conversation: "nowhere" }, "not_found", /conversation.*nowhere/],
    [{ conversation: "this" }, "invalid_input", /no conversation here/],
    [{ ids: ["a"], about: "kiln" }, "invalid_input", /either ids/],
    [{ ids: Array(1001).fill("a") }, "too_large", /1000 ids/],
  ]) {
    await assert.rejects(memory.erase({ ...input, confirm: true }), { code, message });
  }
  assert.deepEqual(said(memory.dir), ["The kiln is hot"]);
});
