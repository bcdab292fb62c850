// `export --format ics`, as Mozilla's parser reads it.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import ICAL from "ical.js";
import { openFacts, stranger } from "./support/facts.mjs";
import { scratch } from "./support/store.mjs";

const YEAR = new Date().getFullYear() + 2;

async function exported(memory) {
  const file = join(scratch(), "agenda.ics");
  await memory.export({ file });
  const text = readFileSync(file, "utf8");
  assert.ok(text.split("\r\n").every((line) => Buffer.byteLength(line) <= 76 && !line.includes("\n")));
  const calendar = new ICAL.Component(ICAL.parse(text));
  const events = calendar.getAllSubcomponents("vevent").map((event) => new ICAL.Event(event));
  return { events, todos: calendar.getAllSubcomponents("vtodo").map((todo) => todo.getFirstPropertyValue("summary")) };
}

function first(count, event) {
  const iterator = event.iterator();
  return Array.from({ length: count }, () => iterator.next());
}

const add = async (memory, item) => (await memory.agenda({ action: "add", ...item })).items[0].id;

test("times are the user's, and a weekly event keeps its hour over a change of the clocks", async (t) => {
  const memory = await openFacts(t, { config: { timeZone: "Pacific/Auckland" } });
  await add(memory, { text: "Ferry", date: `${YEAR}-01-01`, time: "09:00" });
  const choir = await add(memory, { text: "Choir", date: `${YEAR}-03-25`, time: "19:00", repeats: "weekly" });
  await memory.agenda({ action: "cancel", id: choir, date: `${YEAR}-04-08` });
  const [ferry, weekly] = (await exported(memory)).events;
  assert.equal(ferry.startDate.toJSDate().toISOString(), `${YEAR - 1}-12-31T20:00:00.000Z`);
  const [before, , after] = first(3, weekly).map((time) => time.toJSDate().toISOString());
  assert.deepEqual([before, after], [`${YEAR}-03-25T06:00:00.000Z`, `${YEAR}-04-15T07:00:00.000Z`]);
});

test("whole days, recurrences and tasks without a day", async (t) => {
  const memory = await openFacts(t);
  await add(memory, { text: "Rent", date: `${YEAR}-08-31`, repeats: "monthly" });
  await add(memory, { text: "Ines's birthday", date: `${YEAR}-12-31`, repeats: "yearly" });
  await add(memory, { text: "Oil the gate" });
  const { events, todos } = await exported(memory);
  assert.deepEqual(
    events.map((event) => first(2, event).join(" ")),
    [`${YEAR}-08-31 ${YEAR}-09-30`, `${YEAR}-12-31 ${YEAR + 1}-12-31`],
  );
  assert.deepEqual(todos, ["Oil the gate"]);
});

test("text stays text", async (t) => {
  const [memory, text] = [await openFacts(t), `a;b,c\\d\r\nEND:VEVENT\r\nATTENDEE:x ${"长".repeat(60)}`];
  await add(memory, { text, date: `${YEAR}-01-01` });
  const { events } = await exported(memory);
  assert.deepEqual(
    events.map(({ summary, attendees }) => [summary, attendees]),
    [[text.replaceAll("\r\n", " "), []]],
  );
});

test("it has only the owner's open items, and one that moves keeps its UID", async (t) => {
  const memory = await openFacts(t);
  const id = await add(memory, { text: "Optician", date: `${YEAR}-01-01` });
  await add(memory, { text: "A guest's", date: `${YEAR}-01-01`, caller: stranger("7") });
  const uids = async () => (await exported(memory)).events.map(({ uid }) => uid);
  const before = await uids();
  assert.equal(before.length, 1);
  await memory.agenda({ action: "change", id, date: `${YEAR}-01-05` });
  assert.deepEqual(await uids(), before);
  await memory.agenda({ action: "cancel", id });
  assert.deepEqual(await uids(), []);
});
