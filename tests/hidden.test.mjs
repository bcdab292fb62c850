// Characters that a terminal obeys or a reader cannot see are stored as they come, and leave by no way out.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { withCore } from "../js/wasm.js";
import { on } from "./support/cli.mjs";
import { Host, web } from "./support/host.mjs";
import { withModel } from "./support/language-model.mjs";
import { servePage } from "./support/page.mjs";
import { edit, fileOnly, openMemory, rows, scratch } from "./support/store.mjs";
import { tour } from "./support/tour.mjs";

const HIDDEN = "\u001b\u009b\u202e\u2066\u2028\u{e0041}";
const WORD = `kiln${HIDDEN}`;
const SPELLING = "👩\u200d🔬 می\u200cروم 🏴\u{e0067}\u{e0062}\u{e0073}\u{e0063}\u{e0074}\u{e007f}";
const declared = JSON.parse(withCore((core) => core.declarations()));

/** Also as the escapes of JSON, which whoever reads the text would undo. */
function assertClean(reply, where) {
  const text = typeof reply === "string" ? reply : JSON.stringify(reply ?? null);
  const found = [...HIDDEN].find((character) => text.includes(character)) ?? /\\u(001b|009b|202e|db40)/.exec(text)?.[0];
  const at = text.indexOf(found);
  assert.equal(found, undefined, `${where}: ${JSON.stringify(text.slice(Math.max(0, at - 60), at + 20))}`);
}

/** Every column with somebody's words. Some are cleaned on the way in, which an earlier release need not have done. */
const COLUMNS = {
  message: ["text", "speaker", "tool_calls"],
  memory: ["text", "subject", "value", "category", "speaker", "metadata", "detail"],
  node: ["name", "detail"],
  session: ["title", "summary"],
  working: ["value"],
};

/** Fills a store, and gives the arguments with which each tool was called. */
async function fill(memory) {
  const calls = [];
  const tool = (name, args) => {
    calls.push([name, args]);
    return memory.tool(name, args);
  };
  const made = await tour({ tool });
  const { id } = (await memory.tool("memory_store", { content: "The kiln is blue", metadata: { [WORD]: WORD } }))
    .details;
  await memory.tool("memory_store", { content: "The kiln is hot", metadata: { category: "kiln" } });
  await memory.observe({
    session: "chat",
    messages: [
      { id: 1, role: "user", speaker: "kiln", text: "I love my kiln. I work at Alder kiln works." },
      { id: 2, role: "assistant", toolCalls: [{ id: "c", name: "kiln", arguments: { id: "kiln" } }] },
      { id: 3, role: "tool", toolCallId: "c", text: "The kiln is warm" },
    ],
  });
  await memory.settle();
  for (const [table, columns] of Object.entries(COLUMNS)) {
    // Escaped, the characters are at home in a column of JSON.
    const word = (column) =>
      /^(tool_calls|metadata|detail)$/.test(column) || table === "working" ? JSON.stringify(WORD).slice(1, -1) : WORD;
    const changes = columns.map((column) => `${column} = replace(${column}, 'kiln', '${word(column)}')`);
    edit(memory.dir, `UPDATE ${table} SET ${changes.join(", ")}`);
  }
  return { calls, id, made };
}

/** What a command needs after its name. Any other is called bare, and with a word. */
const argumentsFor = (name, id) =>
  ({ show: [id], correct: [id, WORD], pin: [id], share: [id], export: ["--format", "markdown"] })[
    name.replace("memory-", "")
  ];

test("no tool, command, method, call or page passes on hidden characters", async (t) => {
  const host = new Host(t);
  const memory = await openMemory(t, { dir: host.dir });
  const { calls, id } = await fill(memory);
  assert.ok(rows(memory.dir, "SELECT text FROM memory").some(({ text }) => text.includes(HIDDEN)));
  const quoting = new Set();
  const check = (where, reply) => {
    assertClean(reply, where);
    if (JSON.stringify(reply ?? null).includes("kiln  ")) quoting.add(where);
  };

  const page = await servePage(t, memory.dir);
  const [links, seen] = [[page.url, page.at({ view: "search", q: "kiln" })], new Set()];
  for (const link of links) {
    const html = await (await fetch(link)).text();
    check("page", html);
    for (const [, href] of html.matchAll(/href="(\/?\?[^"]*)"/g)) {
      if (!seen.has(href) && seen.add(href)) links.push(new URL(href.replaceAll("&amp;", "&"), page.url));
    }
  }
  assert.ok(links.length > 20);

  const input = { query: "kiln", session: "chat", maxTokens: 4000, history: true };
  const others = /Value|Working|^(dir|say|close|tool|command|deleteSession)$/;
  for (const name of Object.keys(memory).filter((name) => !others.test(name))) {
    check(name, await memory[name](input).catch((error) => error.message));
  }
  for (const format of ["markdown", "ics"]) {
    const file = join(scratch(), "out");
    await memory.export({ file, format });
    assert.match(readFileSync(file, "utf8"), /kiln/);
    check(format, readFileSync(file, "utf8"));
  }
  check("block", await host.turn(web(), "what colour is the kiln?"));
  for (const { name } of declared.methods) {
    check(name, await host.method(name, { format: "json", tool: "memory_list" }));
  }

  assert.deepEqual(new Set(calls.map(([name]) => name)), new Set(declared.tools.map(({ name }) => name)));
  // Backwards, so that what was stored is read before it is replaced.
  for (const [name, args] of calls.toReversed()) {
    check(name, await memory.tool(name, args.action === "set" ? { ...args, action: "list" } : args));
  }
  const erases = ({ name }) => Number(/forget|erase/.test(name));
  for (const { name } of declared.commands.toSorted((a, b) => erases(a) - erases(b))) {
    for (const words of [argumentsFor(name, id) ?? [], [WORD]]) {
      check(`/${name}`, await memory.command(`/${name} ${words.join(" ")}`));
    }
  }
  for (const where of "page facts search recent memory_get context_build project_context decision_list pattern_search".split(
    " ",
  )) {
    assert.ok(quoting.has(where), `${where} quoted nothing that had been hidden`);
  }
});

test("nor does the command line, in words or as JSON", fileOnly, async (t) => {
  const memory = await openMemory(t);
  const [{ id }, run] = [await fill(memory), on(memory.dir)];
  await memory.close();
  assert.match((await run("list", "--json")).out, /kiln {3} is blue/);
  // The first two need the store to themselves, and the page is covered above.
  for (const { name, flags } of declared.cli.keepsake.filter(
    ({ name }) => !["restore", "migrate", "ui"].includes(name),
  )) {
    const words = argumentsFor(name, id) ?? (flags.some((flag) => /^<(query|what)>/.test(flag.name)) ? ["kiln"] : []);
    for (const { out, err } of await Promise.all([run(name, ...words), run(name, ...words, "--json")])) {
      assertClean(out + err, name);
    }
  }
});

test("the language model is shown none, and what it quotes is still found", async (t) => {
  const shown = [];
  const answer = ({ input }) => {
    const { message, text } = JSON.parse(input).messages.at(-1);
    return JSON.stringify({ operations: [{ op: "add", message, evidence: text, statement: "Fires pots in Stoke" }] });
  };
  const memory = await withModel(t, answer, { summarise: (conversation) => shown.push(conversation) && {} });
  const said = { session: "old", speaker: WORD, time: Date.now() - 86_400_000 };
  await memory.hear(`How hot does a ${WORD} get?`, said);
  await memory.hear(`A ${WORD} reaches 1260 degrees.`, { ...said, role: "assistant" });
  await memory.tell(`These days I fire my pots in a ${WORD} in St\u202eoke`, said);
  assert.ok(memory.requests.length > 0 && shown.length > 0);
  assertClean([memory.requests, shown], "the model");
  assert.ok((await memory.active()).includes("Fires pots in Stoke"));
});

test("a program's values and names, a backup, and what spelling needs come back exactly", async (t) => {
  const [memory, copy, file] = [await openMemory(t), await openMemory(t), join(scratch(), "all.jsonl")];
  const [value, session] = [{ [WORD]: [WORD] }, "a\u001fb"];
  await memory.setValue({ key: "k", value });
  await memory.setWorking({ session, key: "k", value });
  await memory.observe({ session, messages: [{ id: session, role: "user", text: `${SPELLING}\n\tthe ${WORD}.` }] });
  await memory.export({ file });
  assert.ok([...HIDDEN].every((character) => !readFileSync(file, "utf8").includes(character)));
  await copy.import({ files: [file] });
  for (const store of [memory, copy]) {
    assert.deepEqual((await store.getValue({ key: "k" })).value, value);
    assert.deepEqual((await store.listWorking({ session }))[0].value, value);
    assert.ok(rows(store.dir, "SELECT text FROM message")[0].text.includes(WORD));
    const [message] = await store.recent({ session: (await store.sessions())[0].session, maxTokens: 500 });
    assert.deepEqual([message.id, message.text], [session, `${SPELLING}\n\tthe kiln   .`]);
  }
});
