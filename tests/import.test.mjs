// Importing notes, and other programs' files.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { DatabaseSync } from "node:sqlite";
import { test } from "node:test";
import { setTimeout } from "node:timers/promises";
import { counts, file, fixture, importer, relayCache, sample } from "./support/files.mjs";
import {
  fakePassword,
  fakeToken,
  fileOnly,
  filesHolding,
  offline,
  openMemory,
  rows,
  scratch,
} from "./support/store.mjs";

const opened = (t, config) => openMemory(t, { config: { timeZone: "UTC", ...config } });

const NOTES = [
  "Signed the lease for the allotment",
  "I live in Lisbon.",
  "Prefers the café’s “flat white”, at €3 – never decaf",
  "Editor: Helix, with `hx --health` run after each upgrade",
  "People: Zoë Brandt",
  "People > Zoë Brandt: Lives in Porto",
  "People > Zoë Brandt: Allergic to walnuts",
  "People > Neighbours: Idris has the spare key",
  "People > Neighbours: Marta feeds the cat",
  "Garden shed: The shed was rebuilt in spring, and its roof still leaks by the door.",
  "Garden shed: To do: Order roofing felt",
  "Garden shed: Done: Paint the window frame",
  "Garden shed > Start the pump with:\n```\npumpctl start --slow\n\n# wait for the green light\n```",
  "Garden shed: Tool: Ladder; Where: Behind the shed",
  "Garden shed: Tool: Saw; Where: On loan to Idris (https://example.org/idris)",
];

const WINDOWS = { "€": 0x80, "’": 0x92, "“": 0x93, "”": 0x94, "–": 0x96 };
const SAVED = {
  bom: (text) => `\ufeff${text}`,
  crlf: (text) => text.replaceAll("\n", "\r\n"),
  cr: (text) => text.replaceAll("\n", "\r"),
  utf16: (text) => Buffer.from(`\ufeff${text.replaceAll("\n", "\r\n")}`, "utf16le"),
  utf16be: (text) => Buffer.from(`\ufeff${text}`, "utf16le").swap16(),
  windows: (text) => Buffer.from([...text].map((letter) => WINDOWS[letter] ?? letter.charCodeAt(0))),
  padded: (text) => `\n\n${text.trimEnd()}`,
};

test("scenario 36: MEMORY.md has a dry run, and each block becomes a memory once", async (t) => {
  const [memory, files] = [await opened(t, { autoCapture: false }), [fixture("MEMORY.md")]];
  assert.deepEqual(counts(await memory.import({ files: [...files, ...files], dryRun: true })), [15, 15, 0, 0]);
  assert.deepEqual(rows(memory.dir, "SELECT * FROM scope"), []);
  const report = await memory.import({ files });
  assert.deepEqual(report.files[0].skipped, { "front matter": 1, "HTML comments": 1 });
  const facts = await memory.facts();
  assert.deepEqual(
    facts.map(({ text }) => text),
    NOTES,
  );
  assert.equal(facts[0].firstSeen, "2026-03-14T12:00:00.000Z");
  assert.deepEqual(facts[1].metadata, { imported_from: "MEMORY.md:9", heading: "About me" });
  assert.deepEqual(facts.filter(({ subject }) => subject === "home").length, 1);
  assert.deepEqual(counts(await memory.import({ files })), [0, 15, 0, 0]);
  assert.deepEqual(await memory.facts(), facts);
});

test("every format gives the same however it was saved", async (t) => {
  const { memory, run } = await importer(t);
  for (const name of [
    "MEMORY.md",
    "memoryrelay.json",
    "mem0.json",
    "chatgpt.json",
    "claude.json",
    "claude-memories.json",
  ]) {
    const stored = async (content) => {
      const { caller, texts, failed } = await run(file(name, content));
      const sql = `SELECT text, said_at FROM message JOIN scope s ON s.id = scope WHERE key = '${caller.agent}/owner'`;
      const messages = rows(memory.dir, sql);
      return { failed, held: messages.length ? messages : texts };
    };
    const clean = await stored(sample(name));
    assert.ok(clean.held.length > 1 && clean.failed === 0, name);
    for (const [how, save] of Object.entries(SAVED))
      assert.deepEqual(await stored(save(sample(name))), clean, `${name}, ${how}`);
  }
});

test("notes give the same however they were typed", async (t) => {
  const { run } = await importer(t);
  const text = sample("MEMORY.md");
  const bullets = ["* ", "+ ", "• ", "•", "– ", "-\t", "1) ", "-   ", "-\u00a0"];
  for (const typed of [
    ...bullets.map((bullet) => text.replace(/^( *)- /gm, `$1${bullet}`)),
    text.replace(/^- (?=[A-Z])/gm, "-"),
    text.replace(/^ {2}/gm, "\t"),
    text.replace(/^ {2}/gm, "        "),
    text.replace(/^( *-| {2}\w)/gm, "    $1"),
    text.replace(/^( *- .*)$/gm, "$1  \n\n"),
    text.replace(/\n\n(?=## |- )/g, "\n"),
    text.replace(/^## /gm, "##"),
    text.replace(/^## (.*)$/gm, "$1\n-----"),
    text.replace(/^## (.*)$/gm, "**$1**"),
    text.replace(/\n\n## /g, "\n---\n## "),
  ]) {
    assert.deepEqual((await run(file("MEMORY.md", typed))).texts, NOTES, typed);
  }
  const literal =
    "- Set `a_b` in __init__.py to 2*3*4 on \\\\nas\\share\n- <T> is generic\n\n[Note]: kept\n\n## Ask Idris about felt";
  assert.deepEqual((await run(file("a.md", literal))).texts, [
    "Set `a_b` in __init__.py to 2*3*4 on \\\\nas\\share",
    "<T> is generic",
    "[Note]: kept",
    "Ask Idris about felt",
  ]);
});

test("a day is read in any spelling, and never guessed", async (t) => {
  const { run } = await importer(t);
  const days = async (name, text, options) => {
    const { facts } = await run(file(name, text), options);
    return facts.map(({ firstSeen, text }) => `${firstSeen.slice(0, 10)} ${text}`);
  };
  const spellings = `2026-03-14|2026/3/14|2026_03_14|20260314|14.03.2026|14/03/2026|3/14/26|14-Mar-2026|14th of March 2026|
March 14, 2026|Saturday, Mar. 14th 2026|14. März 2026|2026年3月14日|Daily notes: 2026-03-14 09:30|2026-03-14T09:30:00Z`;
  for (const day of spellings.split(/\|\n?/)) {
    assert.deepEqual(await days("a.md", `# ${day}\n- Sowed beans`), ["2026-03-14 Sowed beans"], day);
  }
  for (const name of ["2026-03-14.md", "2026-03-14-0930.md", "14-03-2026 beans.txt", "2026/03/14.md"]) {
    assert.deepEqual(await days(name, "- Sowed beans"), ["2026-03-14 Sowed beans"], name);
  }
  assert.deepEqual(await days("a.md", "---\ndate: 2026-03-14\n---\nSowed beans"), ["2026-03-14 Sowed beans"]);

  const unclear = "# 03/04/2026\n- Sowed beans\n";
  const { problems, texts } = await run(file("a.md", `${unclear}# Shed\n- Leaks`));
  assert.deepEqual([texts, problems[0].line], [["Shed: Leaks"], 2]);
  assert.match(problems[0].message, /line 1.*"03\/04\/2026".*--date-order/);
  assert.deepEqual(await days("a.md", unclear, { dateOrder: "mdy" }), ["2026-03-04 Sowed beans"]);
  assert.equal((await days("a.md", `${unclear}# 25/04/2026\n- Hoed`))[0], "2026-04-03 Sowed beans");
});

test("the encoding is found by a library, or named", async (t) => {
  const { run } = await importer(t);
  const encoded = (encoding, text) => {
    const [decoder, codes] = [new TextDecoder(encoding), new Map()];
    const isWide = !encoding.startsWith("windows");
    for (let code = isWide ? 0xfefe : 0xff; code > 0; code--) {
      const bytes = code > 0xff ? [code >> 8, code & 0xff] : [code];
      codes.set(decoder.decode(Uint8Array.from(bytes)), bytes);
    }
    return Buffer.from([...text].flatMap((letter) => codes.get(letter)));
  };
  for (const [encoding, ...notes] of [
    ["GBK", "我住在杭州。", "我对花生过敏。"],
    ["Shift_JIS", "私は京都に住んでいます。", "毎朝ソバを食べます。"],
    ["windows-1251", "Я живу в Казани.", "У меня аллергия на орехи."],
    ["windows-1252", "Zoë’s café is in Besançon.", "Lunch is €12 there"],
    ["windows-1252", "Rent is £900"],
  ]) {
    const read = await run(file("a.txt", encoded(encoding, notes.join("\r\n"))));
    assert.deepEqual(read.texts, notes);
    assert.match(read.notes[0], new RegExp(`read as ${encoding}`));
  }
  const late = `[{${" ".repeat(300_000)}"content": "Я живу в Казани." }]`;
  assert.deepEqual((await run(file("a.json", encoded("windows-1251", late)))).texts, ["Я живу в Казани."]);

  const unmarked = file("MEMORY.md", Buffer.from(sample("MEMORY.md"), "utf16le"));
  assert.match((await run(unmarked)).problems[0].message, /--encoding utf-16le/);
  assert.deepEqual((await run(unmarked, { encoding: "utf-16le" })).texts, NOTES);
  assert.match((await run(file("a.txt", Buffer.from([0x61, 0xff])), { encoding: "utf-8" })).notes[0], /U\+FFFD/);
  await assert.rejects(run(unmarked, { encoding: "runes" }), /`encoding` names no encoding/);
});

test("Claude's memories.json gives its notes, each in its project", async (t) => {
  const [{ run }, dir] = [await importer(t), scratch()];
  file("memories.json", sample("claude-memories.json"), dir);
  file("projects.json", [{ uuid: "p-1", name: "Allotment" }], dir);
  const { facts, format, failed } = await run(dir);
  assert.deepEqual([format, failed], ["claude", 0]);
  assert.deepEqual(facts.map(({ project, text }) => `${project}| ${text}`).sort(), [
    "Allotment| Purpose: Plan four beds for next spring.",
    "Allotment| Purpose: The soil is heavy clay",
    "null| Brief history > Recent months: Zoë rebuilt the shed.",
    "null| The user lives in Porto.",
    "null| Work context: Zoë runs a café by the harbour. She does its accounts herself.",
    "p-2| Rehearsals are on Thursdays.",
  ]);
  const bad = await run(file("a.json", [{ conversations_memory: "Keeps bees", project_memories: { p: 7 } }]));
  assert.deepEqual(bad.texts, ["Keeps bees"]);
  assert.match(bad.problems[0].message, /`project_memories.p`: it is not text/);
});

test("a page of a longer answer is imported with a warning, unless the other pages come with it", async (t) => {
  const { memory, run } = await importer(t);
  const [a, b] = ["Keeps bees", "Rows"].map((text) => [{ memory: text }]);
  const first = { count: 2, next: "https://example.org/?page=2", previous: null, results: a };
  const last = { results: b, count: 2, next: null, previous: "https://example.org/?page=1" };
  for (const [page, warning] of [
    [first, /only 1 of its 2 records/],
    [{ relations: [{ source: "a", relationship: "knows", target: "b" }], ...last }, /only 1 of its 2/],
    [JSON.stringify(first).replace(/}$/, ",}"), /only 1 of its 2/],
    [last, /only 1 of its 2 records/],
    [{ ...first, relations: [{ source: "a", relationship: "knows", target: "b" }] }, /only 1 of its 2/],
    [{ next: "https://example.org/?page=2", results: a }, /more pages/],
    [{ items: a, total: 30, page: 1, size: 1, pages: 30 }, /only 1 of its 30/],
    [{ data: a, pagination: { has_more: true } }, /more pages/],
    [{ count: 1, next: null, previous: null, results: a }, /^$/],
    [[first, last], /^$/],
    [`${JSON.stringify(first)}\n${JSON.stringify(last)}`, /^$/],
  ]) {
    const { notes, failed, texts } = await run(file("a.json", page));
    assert.deepEqual([failed, texts.length > 0], [0, true]);
    assert.match(notes.join(), warning);
  }
  const notes = async (...pages) =>
    (await memory.import({ files: pages.map((page) => file("a.json", page)) })).files.flatMap((read) => read.notes);
  assert.deepEqual([(await notes(first, last)).length, (await notes(first, first)).length], [0, 2]);
});

test("a bad line of our own export is named by its field", async (t) => {
  const memory = await opened(t);
  const [header, ...rest] = sample("keepsake.jsonl").trim().split("\n").map(JSON.parse);
  const rows = new Map(rest.slice(0, -1).map((row) => [row.type, row]));
  // No field takes a list of one list, but a working value.
  const damaged = [...rows.values()].flatMap((row) =>
    Object.keys(row)
      .filter((key) => !(row.type === "working" && key === "value") && key !== "detail")
      .map((key) => [key, { ...row, [key]: [[]] }]),
  );
  const [fact, said] = [rows.get("memory"), rows.get("message")];
  damaged.push(
    ["kind", { ...fact, kind: "rumour" }],
    ["firstSeen", { ...fact, firstSeen: "soon" }],
    ["confidence", { ...fact, confidence: 7 }],
    ["about", { ...fact, about: undefined }],
    ["detail", { ...rows.get("node"), detail: 7 }],
    ["kind", { ...rows.get("link"), kind: undefined }],
    ["session", { ...said, session: {} }],
  );
  const lines = [header, ...damaged.map(([, row]) => row), { type: "end", lines: damaged.length }];
  const { files } = await memory.import({
    files: [file("a.jsonl", lines.map((row) => JSON.stringify(row)).join("\n"))],
  });
  assert.deepEqual(
    files[0].problems.map(({ line, message }) => [line, message.match(/`(\w+)`/)?.[1]]),
    damaged.map(([key], n) => [n + 2, key]),
  );
});

test("a second import undoes no forgetting, correction or later fact", async (t) => {
  const [memory, notes] = [
    await opened(t),
    "- I live in Lisbon.\n- Bins go out on Monday\n- The safe is behind the owl",
  ];
  await memory.import({ files: [file("MEMORY.md", notes)] });
  const [, bins, safe] = await memory.facts();
  await memory.tool("memory_update", { id: bins.id, content: "Bins go out on Friday" });
  await memory.command(`/memory-forget ${safe.id}`);
  await memory.say("I live in Porto.");
  await memory.settle();
  const facts = await memory.facts();
  assert.deepEqual(counts(await memory.import({ files: [file("MEMORY.md", `\n${notes}`)] })), [0, 2, 1, 0]);
  assert.deepEqual(await memory.facts(), facts);
});

test("MemoryRelay's export, its cache and mem0's keep their times and fields", async (t) => {
  const { run } = await importer(t);
  const relay = await run(fixture("memoryrelay.json"));
  const [releases, port] = relay.facts;
  assert.deepEqual(
    [relay.format, port.firstSeen, port.category, port.importance],
    ["memoryrelay", "2026-03-07T12:25:00.000Z", "technical", 0.9],
  );
  assert.deepEqual([releases.firstSeen, releases.lastSeen], ["2026-02-14T09:30:00.000Z", "2026-02-20T10:00:00.000Z"]);
  for (const created_at of [
    1772886300000,
    "1772886300.0",
    "2026-03-07 12:25:00",
    "Sat, 07 Mar 2026 13:25:00 +0100",
    "March 7, 2026 12:25 PM",
  ]) {
    assert.equal((await run(file("a.json", [{ content: "Kiln", created_at }]))).facts[0].firstSeen, port.firstSeen);
  }

  const cache = await run(relayCache([["Never sent", '{"category":"rota"}', "2026-03-02T10:00:00Z"]]));
  assert.deepEqual([cache.format, cache.texts, cache.facts[0].category], ["memoryrelay-cache", ["Never sent"], "rota"]);
  assert.deepEqual(cache.skipped, { "pulled from the service": 1, "already sent to the service": 1 });
  assert.match(cache.notes[0], /deletions never reached the cache/);

  const mem0 = await run(fixture("mem0.json"));
  assert.deepEqual(
    [mem0.format, mem0.facts[0].firstSeen, mem0.facts[0].category],
    ["mem0", "2025-07-20T08:23:45.123Z", "hobbies"],
  );
  assert.equal(mem0.texts[2], "sam works with ingrid");
  const memories = [
    { content: "I live in Oslo", user_id: "sam", state: "active" },
    { content: "I live in Rome", user_id: "kim", state: "active" },
    { content: "Gone", user_id: "sam", state: "deleted" },
  ];
  const backup = file("memories.json", { user: { id: 1 }, apps: [{ name: "a" }], memories, export_meta: {} });
  const both = await run(backup);
  assert.deepEqual([both.facts.map(({ status }) => status), both.notes.length], [["active", "active"], 1]);
  assert.deepEqual((await run(backup, { user: "kim" })).texts, ["I live in Rome"]);
});

test("ChatGPT's and Claude's kept branches become messages, and then facts", async (t) => {
  const [memory, files] = [await opened(t), [fixture("chatgpt.json"), fixture("claude.json")]];
  const report = await memory.import({ files });
  assert.deepEqual(
    report.files.map(({ format, skipped }) => [format, Object.values(skipped)]),
    [
      ["chatgpt", [1, 1, 2]],
      ["claude", [1, 1]],
    ],
  );
  const said = async (session) =>
    (await memory.recent({ session, maxTokens: 500 })).map(({ role, time, text }) => `${time} ${role}: ${text}`);
  assert.deepEqual(await said("chatgpt:c-1"), [
    "2025-03-14T09:31:00.250Z user: I live in Tromsø. What is this bird?",
    "2025-03-14T09:31:02.250Z assistant: That is a puffin.",
  ]);
  assert.equal((await said("claude:k-1"))[1], "2025-05-16T18:02:00.000Z assistant: Yes, it has none.");
  await memory.settle();
  assert.match((await memory.facts()).map(({ text }) => text).join("|"), /^[^|]*Tromsø[^|]*\|[^|]*peanuts[^|]*$/);
  await memory.deleteSession({ session: "claude:k-1" });
  assert.deepEqual(counts(await memory.import({ files })), [0, 2, 2, 0]);
});

test("a bad record is named by its line, and the rest goes on", async (t) => {
  const { run } = await importer(t);
  const records = [
    { content: "First" },
    { id: 2 },
    null,
    { content: "BROKEN" },
    { content: "Late", created_at: "soon" },
    { content: "x".repeat(50_001) },
    { content: "Last \ud83d" },
  ];
  const broken = (text) => text.replace('BROKEN"', "").replace("Last", "Last \\ud83c\\udf31");
  for (const [text, lines] of [
    [JSON.stringify(records, null, 2), [5, 8, 10, 12, 16]],
    [records.map((record) => JSON.stringify(record)).join("\n"), [2, 3, 4, 5, 6]],
  ]) {
    const { texts, problems } = await run(file("a.json", broken(text)));
    assert.deepEqual([texts, problems.map(({ line }) => line)], [["First", "Last 🌱 \ufffd"], lines]);
    assert.match(
      problems.map(({ message }) => message).join(),
      /record 2:.*not a JSON object.*not valid JSON.*"soon".*at most 50000/,
    );
  }
  const cut = await run(file("a.json", sample("memoryrelay.json").slice(0, -30)));
  assert.deepEqual([cut.imported, cut.failed], [1, 1]);
  assert.match(cut.problems[0].message, /cut off/);
});

test("a file of another kind is refused with the reason", async (t) => {
  const { memory, run } = await importer(t);
  const foreign = file("index.sqlite", "");
  const db = new DatabaseSync(foreign);
  db.exec("CREATE TABLE chunks (text TEXT)");
  db.close();
  for (const [path, reason] of [
    [file("export.zip", "PK\x03\x04"), /Unpack/],
    [file("a.png", Buffer.from([0x89, 0x50, 0, 0, 0, 1, 2, 3, 4, 5])), /not a text file/],
    [file("a.json", "\n"), /empty/],
    [file("a.csv", "a,b\n1,2"), /\.csv/],
    [file("users.json", [{ uuid: "u", email_address: "a@example.org" }]), /not known/],
    [foreign, /not a MemoryRelay cache/],
    [file("keepsake.db", ""), /Keepsake store/],
  ]) {
    const { format, problems, report } = await run(path);
    assert.deepEqual([format, counts(report)], [null, [0, 0, 0, 1]], path);
    assert.match(problems[0].message, reason);
  }
  await assert.rejects(memory.import({ files: [fixture("MEMORY.md"), "/no/such.md"] }), { code: "not_found" });
  assert.deepEqual(await memory.facts(), []);
});

test("every format passes the screen, and so does the report", async (t) => {
  const [memory, token, password] = [await opened(t), fakeToken(), fakePassword()];
  const key = ["-----BEGIN", "PRIVATE KEY-----"].join(" ");
  const notes = `# Key ${token}\n- One ${token}\n  - Two\n# Wifi password\n- ${password}\n# Host\n${key}\n${password}\n${key.replace("BEGIN", "END")}
# Logins\n| Site | Password |\n|-|-|\n| shop | ${password} |\n# About me\n- **Password:** ${password}`;
  const files = [
    file("MEMORY.md", notes),
    file("a.json", [
      { content: `Use ${token}`, metadata: { password } },
      { content: "Odd", created_at: token },
    ]),
    file("b.json", sample("mem0.json").replace("oboe", token).replace("hobbies", token)),
    file("c.json", sample("chatgpt.json").replace(/Harbour|puffin/g, token)),
    file("d.json", sample("claude.json").replace(/Soufflé|peanuts/g, token)),
    relayCache([[`Deploy with ${token}`, null, null]]),
  ];
  const report = await memory.import({ files });
  await memory.settle();
  assert.deepEqual([report.failed, report.files.every(({ imported }) => imported > 0)], [1, true]);
  assert.ok(!JSON.stringify(report).includes(token));
  for (const secret of [token, password, token.toLowerCase(), password.toLowerCase()]) {
    assert.deepEqual(filesHolding(memory.dir, secret), [], secret);
  }
});

test("JSON as people and Python write it gives the same", async (t) => {
  const { run } = await importer(t);
  const text = sample("memoryrelay.json");
  const { texts } = await run(fixture("memoryrelay.json"));
  for (const written of [
    `\`\`\`json\n${text}\`\`\`\n`,
    `// exported [by hand]\n${text}`,
    text.replace("0.9", "NaN").replace(/"\n {2}}/, '",\n  },'),
    text.replace(/^ +/gm, ""),
    `{"has_more":false,"data":${text}}`,
  ]) {
    const { failed, texts: read } = await run(file("a.json", written));
    assert.deepEqual([failed, read], [0, texts], written);
  }
});

test("a long import lets another writer in, and one that is killed is completed by the next", fileOnly, async (t) => {
  const COUNT = 8000;
  // Letters of several bytes fall on the edges of the pieces in which a file is read.
  const crate = (_, n) => `- Crate ${n} ${"蜜柑".repeat(20)}\r\n  - 🍊\r\n`;
  const [files, memory] = [[file("a.md", Array.from({ length: COUNT / 2 }, crate).join(""))], await opened(t)];
  const script = `const { open } = await import(${JSON.stringify(import.meta.resolve("../js/memory.js"))});
    await (await open(${JSON.stringify({ dir: memory.dir, config: offline(memory.dir) })})).import(${JSON.stringify({ files })});`;
  const child = spawn(process.execPath, [file("import.mjs", script)], { stdio: "inherit" });
  const exited = once(child, "exit");
  const count = (rest) => rows(memory.dir, `SELECT count(*) AS n FROM memory ${rest}`)[0].n;
  while (count("") === 0 && child.exitCode === null) await setTimeout(5);
  await memory.say("Good morning");
  child.kill("SIGKILL");
  await exited;
  const done = count("");
  assert.ok(done > 0 && done < COUNT);
  assert.deepEqual(counts(await memory.import({ files })), [COUNT - done, done, 0, 0]);
  assert.equal(count(`WHERE text LIKE 'Crate % ${"蜜柑".repeat(20)}%'`), COUNT);
});
