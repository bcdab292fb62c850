// Times each view of the web page on two stores, of which one has ten times as much of everything.
//
//   node bench/page.mjs [--size 100000] [--reuse]
//
// --reuse keeps the stores of an earlier run.

import fs from "node:fs";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { open } from "../js/memory.js";
import { servePage } from "../tests/support/page.mjs";
import { offline } from "../tests/support/store.mjs";
import { sessions } from "./lib/chat.mjs";
import { progress, quantile, table, timed } from "./lib/measure.mjs";
import { CACHE } from "./lib/stores.mjs";

const [WARM_UP, ROUNDS] = [15, 41];
const NOWHERE = "xylophone";
const TWO_YEARS = 730 * 86_400_000;
const options = { size: { type: "string", default: "100000" }, reuse: { type: "boolean" } };
const { values: flags } = parseArgs({ options });

const name = (n) => `Z${[...String(n)].map((digit) => "ba de fi go ku la me ni po ru".split(" ")[digit]).join("")}n`;
/** A person for every 200 messages, and one who comes up all the time. */
const STATEMENTS = [
  (n) => `My friend ${name(Math.floor(n / 200))} works at ${name(n % 97)}ex Labs.`,
  (n) => `My sister Ines bought the ${name(n).toLowerCase()} lamp.`,
  (n) => `I love ${name(n).toLowerCase()} tea.`,
  (n) => `I live in ${name(n)}ville now.`,
  (n) => `We decided to use ${name(n).toLowerCase()} for the kiln.`,
];

/** One message in twenty states a fact, and a tenth of the sessions are guests'. */
async function fill(memory, size) {
  const start = Date.now() - TWO_YEARS;
  for (const [place, { session, messages }] of [...sessions(size)].entries()) {
    const caller = place % 10 === 9 ? { channel: "telegram", sender: String(place % 30) } : undefined;
    const told = messages.map(({ id, role, text }) => {
      const [n, opening] = [Number(id), Number(id) - (Number(id) % 20)];
      const time = start + Math.round((opening * TWO_YEARS) / size) + (n - opening) * 1000;
      return { id, role, time, text: n === opening ? STATEMENTS[(n / 20) % STATEMENTS.length](n) : text };
    });
    await memory.observe({ session, caller, messages: told });
  }
  const birthdays = ["2 February", "9 March"].map((day, id) => ({ id, role: "user", text: `My birthday is ${day}` }));
  await memory.observe({ session: "birthdays", messages: birthdays });
  await memory.settle();
  for (let n = 0; n < 50; n++) await memory.recall({ query: `Which tea do I love, ${name(n)}?`, session: `new-${n}` });
}

async function build(size, closers) {
  const dir = join(CACHE, `page-${size}`);
  if (!flags.reuse) fs.rmSync(dir, { recursive: true, force: true });
  const memory = await open({ dir, config: offline(dir, { timeZone: "UTC", dream: { enabled: false } }) });
  progress(`opening ${size}`);
  if (!flags.reuse) await fill(memory, size);
  const facts = await memory.facts();
  const [lamp, home] = [/lamp/, /I live in/].map((words) => facts.findLast(({ text }) => words.test(text)));
  const message = (await memory.search({ query: "kiln" })).find(({ origin }) => origin === "user").id;
  await memory.close();
  const day = (days) => new Date(Date.now() - days * 86_400_000).toISOString().slice(0, 10);
  const views = {
    Overview: {},
    Memories: { view: "memories" },
    "Memories with a common word": { view: "memories", q: "tea" },
    "Memories with a rare word": { view: "memories", q: name(40).toLowerCase() },
    "Memories with part of a word": { view: "memories", q: name(40).toLowerCase().slice(1) },
    "Memories with a word that none has": { view: "memories", q: NOWHERE },
    "Memories of a kind and a period": { view: "memories", kind: "preference", from: day(700), to: day(100) },
    "Past memories": { view: "memories", status: "past" },
    "One memory": { view: "item", id: lamp.id },
    "One memory with many earlier values": { view: "item", id: home.id },
    "The preview of a forgetting": { view: "forget", id: lamp.id },
    Conversations: { view: "conversations" },
    "One conversation": { view: "conversations", id: message },
    Messages: { view: "messages" },
    "Messages with a word": { view: "messages", q: "kiln" },
    People: { view: "entities" },
    "People by name": { view: "entities", name: "ines" },
    "One person": { view: "entities", id: lamp.entities.find((entity) => entity.name === "Ines").id },
    Agenda: { view: "agenda" },
    Conflicts: { view: "conflicts" },
    Search: { view: "search", q: "Which lamp did Ines buy?" },
    "Try a prompt": { view: "try", prompt: "Where do I live, and do I love tea?" },
    "Try a prompt that asks for a list": { view: "try", prompt: "Which lamp did Ines buy?" },
    "Try a prompt about a person": { view: "try", prompt: "What do you know about Ines?" },
    Injections: { view: "injections" },
    Totals: { view: "totals" },
  };
  return { views, site: await servePage({ after: (close) => closers.push(close) }, dir) };
}

const [sizes, closers, stores] = [[flags.size / 10, Number(flags.size)], [], []];
for (const size of sizes) stores.push(await build(size, closers));
const rows = [];
for (const view of Object.keys(stores[0].views)) {
  const times = [[], []];
  for (let round = 0; round < WARM_UP + ROUNDS; round++) {
    for (const [n, { site, views }] of stores.entries()) {
      const { value: response, ms } = await timed(async () => {
        const response = await fetch(site.at(views[view]));
        return { status: response.status, text: await response.text() };
      });
      const isEmpty = /<h2>No (memor|message|conv)/.test(response.text);
      if (response.status !== 200 || isEmpty !== (views[view].q === NOWHERE)) throw new Error(`${view} has failed`);
      if (round >= WARM_UP) times[n].push(ms);
    }
  }
  const [small, large] = times.map((all) => quantile(all, 0.5));
  rows.push([view, small, large, (large / small).toFixed(2)]);
}
for (const close of closers) await close();
table("Median of a whole request, ms", [["View", ...sizes.map((size) => size.toLocaleString("en")), "Ratio"], ...rows]);
