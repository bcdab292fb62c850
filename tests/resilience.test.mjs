import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { DatabaseSync } from "node:sqlite";
import { test } from "node:test";
import { withCore } from "../js/wasm.js";
import { Host, owner, text, web } from "./support/host.mjs";
import { database, fakeToken, fileOnly, openMemory, scratch } from "./support/store.mjs";

const nested = (depth, leaf) => Array.from({ length: depth }).reduce((inner) => ({ inner }), leaf);
const result = (content, details) => ({ role: "toolResult", toolName: "exec", content: [text(content)], details });

function frozen(value) {
  if (typeof value === "object" && value !== null) Object.values(Object.freeze(value)).forEach(frozen);
  return value;
}

function cyclic() {
  const value = { size: 1n };
  value.self = [value];
  return value;
}

test("no hook throws, whatever it is handed", async (t) => {
  const host = new Host(t);
  const odd = [undefined, null, 7, "text", [], { message: null, messages: 7, prompt: {} }, { messages: [null, 7, {}] }];
  for (const name of host.registered.hooks.keys()) {
    for (const event of odd) {
      for (const ctx of [undefined, { sessionKey: 7, senderId: {}, inputProvenance: "x" }, cyclic()]) {
        assert.equal(await host.fire(name, event, ctx), undefined, name);
      }
    }
  }
  assert.deepEqual(host.warnings, []);
});

test("a deeply frozen message is rewritten as a copy", (t) => {
  const token = fakeToken();
  const message = frozen(result(token, { list: [{ token }] }));
  assert.ok(!JSON.stringify(new Host(t).write(owner, message)).includes(token));
  assert.deepEqual(message, result(token, { list: [{ token }] }));
});

for (const [name, make] of [
  ["cyclic", cyclic],
  ["200 levels deep", () => nested(200, 1)],
  ["100,000 levels deep", () => nested(100_000, 1)],
]) {
  test(`a tool call that is ${name} is screened and counted, and its turn is stored`, async (t) => {
    const [host, chat] = [new Host(t), web()];
    const turn = await host.begin(chat, "list the crates");
    await turn.call("exec", make(), { result: { content: [text(`found ${fakeToken()}`)], details: make() } });
    await turn.end("There are nine");
    assert.match(host.transcript(chat)[2].content[0].text, /^found \[REDACTED:github/);
    assert.deepEqual(await host.said(), ["list the crates", "There are nine"]);
    assert.match(await host.command(owner, "/memory-metrics"), /exec: 1 call/);
    assert.deepEqual(host.warnings, []);
  });
}

test("a secret at the bottom of a deep object is taken out", (t) => {
  const token = fakeToken();
  const stored = new Host(t).write(owner, result("done", nested(300, { note: `"]} ${token}` })));
  assert.deepEqual(stored.content, [text("done")]);
  assert.ok(!JSON.stringify(stored).includes(token));
});

test("half a surrogate pair or a NUL costs a message nothing else", async (t) => {
  const [host, chat, token] = [new Host(t), web(), fakeToken()];
  const prompt = "cut \ud83d here\0 the kayak is green";
  await host.turn(chat, prompt, `\udc00 ${token}`);
  assert.equal(host.transcript(chat)[0].content, prompt);
  assert.ok(!JSON.stringify(host.transcript(chat)).includes(token));
  assert.match(await host.turn(web(), "\0is the kayak green?\ud83d"), /the kayak is green/);
});

test("when redaction fails the text is masked, status says so, and the next message is screened", async (t) => {
  const [host, token] = [new Host(t), fakeToken()];
  const gate = withCore((core) => core.Gate.prototype);
  t.mock.method(gate, "handle").mock.mockImplementationOnce(() => {
    throw new WebAssembly.RuntimeError("unreachable");
  });
  const stored = host.write(owner, result(`found ${token}`, { token }));
  assert.deepEqual(stored, { role: "toolResult", toolName: "exec", content: [text("[REDACTED:unscreened]")] });
  assert.match(host.write(owner, result(`found ${token}`)).content[0].text, /^found \[REDACTED:github/);
  assert.match(await host.command(owner, "/memory-status"), /before_message_write failed/);
});

test("a dead worker is replaced, and status says so", async (t) => {
  const started = new Promise((resolve) => process.once("worker", resolve));
  const host = new Host(t);
  await host.turn(web(), "the kayak is green");
  await (await started).terminate();
  assert.match(await host.turn(web(), "is the kayak green?"), /the kayak is green/);
  assert.match(await host.command(owner, "/memory-status"), /worker died/);
});

test(
  "while another connection holds the write lock, reads answer and the write lands afterwards",
  fileOnly,
  async (t) => {
    const memory = await openMemory(t);
    await memory.say("the kayak is green");
    await memory.settle();
    const other = new DatabaseSync(database(memory.dir), { timeout: 10_000 });
    t.after(() => other.close());
    other.exec("BEGIN IMMEDIATE");
    let landed = false;
    const write = memory.say("the canoe is red").then(() => {
      landed = true;
    });
    assert.match((await memory.recall({ query: "is the kayak green?" })).text, /kayak/);
    assert.match((await memory.command("/memory-status")).text, /1 message/);
    assert.equal(landed, false);
    other.exec("COMMIT");
    await write;
    assert.match((await memory.search({ query: "canoe" }))[0].text, /red/);
  },
);

test("two openers of a new store lose none of each other's writes", async (t) => {
  const dir = scratch();
  const both = await Promise.all([openMemory(t, { dir }), openMemory(t, { dir })]);
  const write = (n) => both[n % 2].observe({ session: "s", messages: [{ id: n, role: "user", text: `parcel ${n}` }] });
  await Promise.all(Array.from({ length: 40 }, (_, n) => write(n)));
  assert.match((await both[0].command("/memory-stats")).text, /Messages: 40/);
});

function alter(file, sql) {
  const db = new DatabaseSync(file);
  db.exec(sql);
  db.close();
}

for (const [name, code, spoil] of [
  ["from a newer version", "store_newer", (file) => alter(file, "PRAGMA user_version = 999")],
  ["of another program", "store_damaged", (file) => alter(file, "PRAGMA application_id = 7")],
  ["that is unreadable", "store_damaged", (file) => writeFileSync(file, readFileSync(file).fill(7, 0, 100))],
]) {
  test(`a store ${name} is refused untouched, turns go on, and it works once put back`, fileOnly, async (t) => {
    const host = new Host(t);
    await host.turn(web(), "the kayak is green");
    await host.stop();
    const file = database(host.dir);
    const sound = readFileSync(file);
    spoil(file);
    const spoiled = readFileSync(file);
    await assert.rejects(openMemory(t, { dir: host.dir }), { code });
    await host.restart();
    assert.equal(await host.turn(web(), "is the kayak green?"), "");
    assert.equal((await host.tool(owner, "memory_store", { content: "a canoe" })).details.code, code);
    assert.match(await host.command(owner, "/memory-status"), /untouched[\s\S]*Fix: /);
    assert.ok(readFileSync(file).equals(spoiled));
    writeFileSync(file, sound);
    assert.match(await host.turn(web(), "is the kayak green?"), /the kayak is green/);
  });
}

test("a write that the database refuses is an error, and stores none of its batch", fileOnly, async (t) => {
  const first = await openMemory(t);
  await first.close();
  const refuse = "SELECT RAISE(ABORT, 'refused')";
  alter(database(first.dir), `CREATE TRIGGER t BEFORE INSERT ON message WHEN new.text = 'canoe' BEGIN ${refuse}; END`);
  const memory = await openMemory(t, { dir: first.dir });
  const messages = ["kayak", "canoe"].map((text) => ({ id: text, role: "user", text }));
  await assert.rejects(memory.observe({ session: "s", messages }), /refused/);
  assert.equal((await memory.observe({ session: "s", messages: messages.slice(0, 1) })).stored, 1);
});
