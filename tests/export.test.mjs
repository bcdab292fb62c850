// Our own export, and importing it again.
import assert from "node:assert/strict";
import { readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { contents, counts, file, fixture, sample } from "./support/files.mjs";
import { startRelay, synced } from "./support/relay.mjs";
import { database, fakeToken, filesHolding, openMemory, rows, scratch } from "./support/store.mjs";
import { tour } from "./support/tour.mjs";

const ana = { channel: "telegram", sender: "101" };
const ben = { channel: "telegram", sender: "202" };
const club = { channel: "telegram", sender: "101", group: "-5" };
const texts = async (memory, input) => (await memory.facts(input)).map(({ text }) => text);
const store = async (memory, content, caller) => (await memory.tool("memory_store", { content }, caller)).details.id;

async function exported(memory, options = {}, name = "memory.jsonl") {
  const path = join(scratch(), name);
  await memory.export({ file: path, ...options });
  return path;
}

async function tell(memory, caller, ...said) {
  const messages = said.map(([time, text]) => ({ id: time, role: "user", speaker: caller && "Ana", time, text }));
  await memory.observe({ session: "life", caller, messages });
  await memory.settle();
}

test("scenario 36: 2,500 rows in three scopes, imported twice, are 2,500 rows with dates, scopes and history", async (t) => {
  const [source, target] = [await openMemory(t), await openMemory(t)];
  for (const caller of [undefined, ana, club]) {
    await tell(source, caller, ["2025-01-05T10:00Z", "I live in Lisbon."], ["2025-06-05T10:00Z", "I live in Porto."]);
  }
  for (let stored = 12; stored < 2500; stored += 100) {
    const memories = Array.from({ length: Math.min(100, 2500 - stored) }, (_, n) => ({
      content: `Crate ${stored + n}`,
    }));
    await source.tool("memory_batch_store", { memories }, [undefined, ana, club][stored % 3]);
  }
  const path = await exported(source);
  assert.equal(statSync(path).mode & 0o777, 0o600);

  assert.deepEqual(counts(await target.import({ files: [path], dryRun: true })), [2500, 0, 0, 0]);
  assert.deepEqual(rows(target.dir, "SELECT * FROM scope"), []);
  assert.deepEqual(counts(await target.import({ files: [path] })), [2500, 0, 0, 0]);
  assert.deepEqual(counts(await target.import({ files: [path] })), [0, 2500, 0, 0]);
  await target.settle();
  const held = contents(target.dir);
  assert.deepEqual([held.scope.length, held.memory.length + held.message.length], [3, 2500]);
  assert.deepEqual(held, contents(source.dir));
  const [old] = await target.facts({ history: true, caller: ana });
  assert.deepEqual([old.status, old.sources], ["superseded", ["2025-01-05T10:00Z"]]);
  assert.deepEqual(old.validity, [{ from: "2025-01-05T10:00:00.000Z", to: "2025-06-05T10:00:00.000Z" }]);
});

test("all that the tools and commands store arrives whole, whatever ids the target has given out", async (t) => {
  const [source, target] = [await openMemory(t), await openMemory(t)];
  await tour(source);
  await tell(source, undefined, ["2025-01-05T10:00Z", "My sister Noor works at Birchline. I live in Lisbon."]);
  const home = (await source.facts()).find(({ text }) => text.includes("Lisbon"));
  await source.tool("memory_update", { id: home.id, content: "Lives in Sintra" });
  const calls = [{ id: "c1", name: "weather", arguments: { city: "Sintra" } }];
  const messages = [
    { id: 1, role: "assistant", toolCalls: calls },
    { id: 2, role: "tool", toolCallId: "c1", text: "dry\u2028and \u009b warm 🌞" },
  ];
  await source.observe({ session: "tools", messages });
  await source.command(`/memory-forget ${await store(source, "The gate code is on the fridge")}`);
  const again = await store(source, "The gate code is on the fridge");
  for (const line of [`/memory-pin ${again}`, `/memory-share ${again}`, "/memory-pause"]) {
    assert.equal((await source.command(line)).isError, undefined);
  }
  await source.settle();
  await tour(target, { who: ben, word: "loom" });
  await target.settle();

  const path = await exported(source);
  assert.doesNotMatch(readFileSync(path, "utf8"), /[\u2028\u009b]/);
  assert.equal((await target.import({ files: [path] })).failed, 0);
  await target.settle();
  const own = Object.entries(contents(target.dir)).map(([table, all]) => [
    table,
    all.filter((row) => !row.includes("telegram/202")),
  ]);
  assert.deepEqual(Object.fromEntries(own), contents(source.dir));
  assert.match((await target.search({ query: "gate code", caller: ana }))[0].text, /fridge/);
});

test("what was forgotten, deleted, corrected or unshared since does not come back", async (t) => {
  const memory = await openMemory(t);
  await tell(memory, undefined, ["2025-01-05T10:00Z", "I work at Norvale."]);
  await tell(memory, ana, ["2025-01-06T10:00Z", "I live in Quillby."]);
  await memory.setWorking({ session: "s", key: "step", value: "Marrowgate", caller: ana });
  await memory.setWorking({ session: "s", key: "step", value: "Fennimore" });
  const [wrong, shared] = [await store(memory, "Bins go out on Monday"), await store(memory, "The pond is deep")];
  await memory.command(`/memory-share ${shared}`);
  const path = await exported(memory);

  await memory.command(`/memory-forget ${(await memory.facts())[0].id}`);
  await memory.deleteSession({ session: "life", caller: ana });
  await memory.deleteSession({ session: "s", caller: ana });
  await memory.deleteWorking({ session: "s", key: "step" });
  await memory.tool("memory_update", { id: wrong, content: "Bins go out on Friday" });
  await memory.command(`/memory-share ${shared} --off`);
  await memory.settle();

  assert.deepEqual(counts(await memory.import({ files: [path] })), [0, 1, 6, 0]);
  assert.deepEqual(await texts(memory), ["Bins go out on Friday", "The pond is deep"]);
  assert.deepEqual(await texts(memory, { caller: ana }), []);
  for (const word of ["Norvale", "Quillby", "Marrowgate", "Fennimore"]) {
    assert.deepEqual(filesHolding(memory.dir, word), [], word);
  }

  // What a store has forgotten moves with it.
  const moved = await openMemory(t);
  await moved.import({ files: [await exported(memory), path] });
  assert.deepEqual(await texts(moved), ["Bins go out on Friday", "The pond is deep"]);
});

test("another store's message goes too, if it says what was forgotten here", async (t) => {
  const [source, target] = [await openMemory(t), await openMemory(t)];
  await tell(source, undefined, ["2025-01-05T10:00Z", "I work at Norvale."]);
  await tell(target, undefined, ["2025-02-05T10:00Z", "I work at Norvale."]);
  await target.command(`/memory-forget ${(await target.facts())[0].id}`);
  await target.import({ files: [await exported(source)] });
  await target.settle();
  assert.deepEqual(await target.search({ query: "Norvale" }), []);
  assert.deepEqual(filesHolding(target.dir, "Norvale"), []);
});

test("two stores' histories of one subject become one", async (t) => {
  const [source, target] = [await openMemory(t), await openMemory(t)];
  await tell(source, undefined, ["2025-01-05T10:00Z", "I live in Lisbon."]);
  await tell(target, undefined, ["2025-03-05T10:00Z", "I live in Porto."]);
  const statuses = async () => {
    await target.import({ files: [await exported(source)] });
    return (await target.facts({ history: true })).map(({ status }) => status);
  };
  assert.deepEqual(await statuses(), ["superseded", "active"]);
  await tell(source, undefined, ["2025-09-05T10:00Z", "I live in Lisbon."]);
  assert.deepEqual(await statuses(), ["active", "superseded"]);
});

test("scenario 8: an export for a caller has nothing of another sender, in any format", async (t) => {
  const memory = await openMemory(t);
  await tell(memory, ana, ["2025-01-05T10:00Z", "I am interviewing at Norvale."]);
  await store(memory, "The Norvale interview is on Friday", ana);
  await store(memory, "Keeps bees", ben);
  for (const format of ["jsonl", "markdown", "memoryrelay"]) {
    const read = async (options) => readFileSync(await exported(memory, { format, ...options }), "utf8");
    assert.match(await read({ caller: ana }), /Norvale/);
    for (const options of [{ caller: ben }, { scope: "telegram:202" }, { scope: "main/person/telegram/202" }]) {
      assert.match(await read(options), /bees/);
      assert.doesNotMatch(await read(options), /Norvale|telegram.101/);
    }
    assert.doesNotMatch(await read({ caller: { channel: "telegram" } }), /Norvale|bees/);
  }
  await assert.rejects(exported(memory, { caller: ben, scope: "telegram:101" }), { code: "not_found" });
});

test("a later version, a cut-off file, a lost line and a bad line are each named", async (t) => {
  const lines = sample("keepsake.jsonl").trimEnd().split("\n");
  const at = lines.findIndex((line) => line.includes('"type":"memory"'));
  for (const [changed, line, message, stores] of [
    [lines.with(0, lines[0].replace('"version":1', '"version":2')), null, /later Keepsake.*version 2/, false],
    [lines.slice(1), null, /first line/, false],
    [lines.slice(0, -1), lines.length - 1, /cut off/, true],
    [lines.toSpliced(at, 1), lines.length - 1, /only \d+ are here/, true],
    [lines.with(at, lines[at].slice(0, 70)), at + 1, /not valid JSON/, true],
    [lines.with(at, lines[at].replace(/"kind":"\w+"/, '"kind":"rumour"')), at + 1, /rumour/, true],
  ]) {
    const report = await (await openMemory(t)).import({ files: [file("a.jsonl", changed.join("\n"))] });
    assert.deepEqual([report.failed, report.files[0].problems[0].line, report.imported > 0], [1, line, stores]);
    assert.match(report.files[0].problems[0].message, message);
  }
});

test("an export of version 1 imports, and passes the screen", async (t) => {
  const [memory, token] = [await openMemory(t, { config: { autoCapture: { blocklist: ["Lisbon"] } } }), fakeToken()];
  const report = await memory.import({
    files: [file("a.jsonl", sample("keepsake.jsonl").replaceAll("kettle", token).replaceAll('"nth":0', '"nth":0.0'))],
  });
  assert.deepEqual(counts(report), [5, 0, 0, 0]);
  for (const word of [token, token.toLowerCase(), "Lisbon", "lisbon"])
    assert.deepEqual(filesHolding(memory.dir, word), []);
  assert.deepEqual(counts(await memory.import({ files: [fixture("keepsake.jsonl")], agent: "work" })), [0, 0, 0, 0]);
});

test("Markdown is for reading, and MemoryRelay's format can be imported again", async (t) => {
  const [memory, other] = [await openMemory(t), await openMemory(t)];
  await tell(memory, undefined, ["2025-01-05T10:00Z", "I live in Lisbon."], ["2025-06-05T10:00Z", "I live in Porto."]);
  await store(memory, "Saw <script>x</script>\n# and ![a](https://example.org/a.png)");
  const page = await exported(memory, {}, "memory.md");
  const text = readFileSync(page, "utf8");
  assert.match(text, /### History\n\n- 2025-01-05: .*Lisbon.*held 2025-01-05 to 2025-06-05/);
  assert.match(text, /\*\*user\*\*: I live in Porto\./);
  assert.doesNotMatch(text, /<script|\]\(|^# and/m);
  assert.match((await other.import({ files: [page] })).files[0].problems[0].message, /for reading/);

  const list = await exported(memory, { format: "memoryrelay" }, "memories-export.json");
  const objects = JSON.parse(readFileSync(list, "utf8"));
  assert.equal(readFileSync(list, "utf8"), `${JSON.stringify(objects, null, 2)}\n`);
  assert.deepEqual([objects[0].agent_id, objects[0].created_at], ["main", "2025-06-05T10:00:00.000Z"]);
  await other.import({ files: [list] });
  assert.deepEqual(await texts(other), await texts(memory));
  assert.deepEqual(counts(await memory.import({ files: [list] })), [0, 2, 0, 0]);
});

test("an export replaces its file whole, and never a store or a folder", async (t) => {
  const [memory, dir] = [await openMemory(t), scratch()];
  writeFileSync(join(dir, "a.jsonl.keepsake-part"), "left by an interrupted export");
  await memory.export({ file: file("a.jsonl", "old", dir) });
  assert.deepEqual(readdirSync(dir), ["a.jsonl"]);
  assert.match(readFileSync(join(dir, "a.jsonl"), "utf8"), /^\{"type":"keepsake-export","version":1/);
  for (const path of [dir, database(memory.dir), undefined]) {
    await assert.rejects(memory.export({ file: path }), { code: "invalid_input" });
  }
});

test("a store that was moved sends MemoryRelay nothing twice, and still owes it a deletion", async (t) => {
  const relay = await startRelay(t);
  const source = await relay.open();
  await tour(source);
  const doomed = await store(source, "The oars are in the loft");
  await synced(source);
  await source.close();
  const unplugged = await openMemory(t, { dir: source.dir });
  await unplugged.command(`/memory-forget ${doomed}`);
  const [moved, kept] = [await openMemory(t), relay.contents().filter((text) => !text.includes("oars"))];
  await moved.import({ files: [await exported(unplugged)] });
  await moved.close();

  const before = relay.requests.length;
  await synced(await relay.open({ dir: moved.dir }));
  const made = relay.requests.slice(before).filter(({ name }) => /^POST \/v1\/\w+$/.test(name));
  assert.deepEqual([relay.contents(), made.map(({ name }) => name)], [kept, []]);
});
