// The profile that opens a session, the rules that come when called for, and memories that end by themselves.
import assert from "node:assert/strict";
import { test } from "node:test";
import { waitFor } from "./gateway/harness/wait.mjs";
import { daysAgo, member, openFacts, stranger } from "./support/facts.mjs";

const PERSON = [
  "My name is Ines",
  "I live in Ghent",
  "My wife is Marta",
  "My son is allergic to sesame",
  "Always answer in metric units",
];
const opening = async (memory, options) =>
  (await memory.block("hello", { session: "new", ...options })).split("\n").filter((line) => line.startsWith("- "));

test("a session opens with who the person is, their household, limits and rules, and nothing else", async (t) => {
  const memory = await openFacts(t);
  assert.match(await memory.run("/memory-profile"), /No profile yet/);
  for (const text of ["I live in Porto", "I like jazz", ...PERSON.toReversed()]) await memory.tell(text);
  const { text, facts } = await memory.profile();
  assert.equal(text, PERSON.join("\n"));
  assert.equal(await memory.run("/memory-profile"), facts.map(({ id, text }) => `• [${id}] ${text}`).join("\n"));
  assert.deepEqual(
    (await opening(memory)).map((line) => line.split(": ")[1]),
    PERSON,
  );
  await memory.forget({ memoryId: facts[3].id });
  assert.doesNotMatch((await memory.profile()).text, /sesame/);
});

test("it has 800 characters at most, and many rules do not crowd out an allergy", async (t) => {
  const memory = await openFacts(t);
  await memory.tell("I am allergic to sesame", { time: daysAgo(99) });
  for (let n = 0; n < 30; n++) await memory.hear(`From now on, never mention the number ${1000 + n} in your answers`);
  await memory.settle();
  const lines = (await opening(memory)).join("\n");
  assert.match(lines, /sesame.*never mention/s);
  for (const text of [lines, (await memory.profile()).text, await memory.run("/memory-profile")])
    assert.ok(text.length <= 800);
});

test("each person has their own, also in a group", async (t) => {
  const memory = await openFacts(t);
  const homes = [
    [undefined, "Ghent"],
    [stranger("101"), "Oslo"],
    [member("101"), "Turin"],
    [member("202"), "Leeds"],
  ];
  for (const [caller, town] of homes) await memory.tell(`I live in ${town}`, { caller });
  for (const [caller, town] of homes) assert.equal((await memory.profile({ caller })).text, `I live in ${town}`);
});

test("a rule for one kind of work arrives when that work is asked for", async (t) => {
  const memory = await openFacts(t);
  await memory.tell("tests are always table-driven");
  const request =
    "the invoice parser mishandles negative amounts with thousands separators, please add tests covering that";
  assert.match(await memory.block(request), /table-driven/);
  assert.equal(await memory.block("how tall is the Eiffel tower?"), "");
});

test("a stay ends by itself, and leaves the home alone", async (t) => {
  const memory = await openFacts(t);
  await memory.tell("I live in Ghent", { time: "2026-01-05T10:00:00Z" });
  await memory.tell("I'm in Rome until the 14th", { time: "2026-03-09T10:00:00Z" });
  const asked = (now) => memory.block("am I in Rome?", { now });
  assert.match(await asked("2026-03-14T20:00:00Z"), /until 2026-03-14: I'm in Rome/);
  assert.equal(await asked("2026-03-15T08:00:00Z"), "");
  assert.match(await memory.block("when was I in Rome?"), /no longer true, held until 2026-03-14/);
  assert.deepEqual(await memory.active(), ["I live in Ghent"]);
});

test("a note ends at its expiresAt, which can be moved", async (t) => {
  const memory = await openFacts(t);
  const id = await memory.store("The lift is out of order", { expiresAt: daysAgo(-2) });
  await memory.run(`/memory-pin ${id}`);
  assert.match(await memory.block("is the lift working?"), /out of order/);
  assert.equal(await memory.block("is the lift working?", { now: daysAgo(-3), session: "new" }), "");
  await memory.tool("memory_update", {
    id,
    content: "The lift is out of order",
    expiresAt: new Date(Date.now() + 300).toISOString(),
  });
  await waitFor(async () => (await memory.settle().then(() => memory.fact(/lift/))).status === "expired", "its end");
  const refused = await memory.tool("memory_store", { content: "The bridge is shut", expiresAt: "soonish" });
  assert.match(refused.details.error, /expiresAt/);
  assert.deepEqual(await memory.active(), []);
});
