import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { Host, web } from "./support/host.mjs";
import { fakePassword, fakeToken, filesHolding, openMemory, rows, scratch, server } from "./support/store.mjs";

const stranger = { channel: "telegram", sender: "222" };
const hour = (n) => new Date(Date.UTC(2026, 2, 9) + n * 3_600_000).toISOString();
const user = (id, text = `question ${id}`, time = undefined) => ({ id, role: "user", text, time });
const answer = (id, text = `answer ${id}`, time = undefined) => ({ id, role: "assistant", text, time });
const calling = (id, ...calls) => ({
  id,
  role: "assistant",
  toolCalls: calls.map((call) => ({ id: call, name: "lookup", arguments: { page: 1 } })),
});
const result = (id, toolCallId, text = `result ${id}`) => ({ id, role: "tool", toolCallId, text });
const ids = (messages) => messages.map(({ id }) => id).join(" ");

async function chat(t, messages, options) {
  const memory = await openMemory(t, options);
  const add = (...messages) => memory.observe({ session: "s", messages });
  const read = (input) => memory.recent({ session: "s", maxTokens: 1_000, ...input });
  await add(...messages);
  return { ...memory, add, read };
}

test("a call appears only with all its results, and reading it early loses nothing", async (t) => {
  const memory = await chat(t, [user("u"), calling("a", "constructor", "__proto__"), result("r1", "constructor")]);
  assert.equal(ids(await memory.read()), "u");
  await memory.add(
    user("wait"),
    result("r2", "__proto__", ""),
    result("stray", "nobody"),
    result("twice", "__proto__"),
  );
  const window = await memory.read();
  assert.equal(ids(window), "u a r1 r2 wait");
  assert.deepEqual(window[1].toolCalls, calling("a", "constructor", "__proto__").toolCalls);
  assert.deepEqual([window[1].text, window[3].text, window[3].toolCallId], ["", "", "__proto__"]);
});

test("every budget gives a window that fits, keeps the system message and splits no call", async (t) => {
  const turn = (n) => [
    user(`u${n}`, "猫".repeat(3 * n)),
    calling(`c${n}`, `x${n}`, `y${n}`),
    result(`rx${n}`, `x${n}`),
    result(`ry${n}`, `y${n}`),
    answer(`a${n}`),
  ];
  const memory = await chat(t, [{ id: "sys", role: "system", text: "Be brief." }, ...[1, 2, 3].flatMap(turn)]);
  const seen = new Set();
  for (let maxTokens = 7; maxTokens < 240; maxTokens++) {
    const window = await memory.read({ maxTokens });
    const text = window.map(({ text, toolCalls }) => text + (JSON.stringify(toolCalls) ?? "")).join("");
    assert.ok(text.replaceAll("猫", "four").length <= 4 * maxTokens);
    seen.add(ids(window));
  }
  const whole = (...turns) => `sys ${ids(turns.flatMap(turn))}`;
  assert.deepEqual([...seen], ["sys", "sys u3", "sys u3 a3", whole(3), whole(2, 3), whole(1, 2, 3)]);
  await assert.rejects(memory.read({ maxTokens: 6 }), { code: "invalid_input", message: /at least 7/ });
});

test("a Chinese character costs as much as four Latin letters", async (t) => {
  const memory = await chat(t, [user("latin", "a".repeat(100))]);
  assert.equal(ids(await memory.read({ maxTokens: 40 })), "latin");
  await memory.add(user("chinese", "猫".repeat(100)));
  assert.equal(ids(await memory.read({ maxTokens: 103 })), "");
  assert.equal(ids(await memory.read({ maxTokens: 104 })), "chinese");
});

test("a window starts after the last gap of four hours, and a late import does not enter it", async (t) => {
  const system = { id: "sys", role: "system", text: "Be brief.", time: hour(0) };
  const said = [user("u1", "one", hour(0)), user("u2", "two", hour(4)), answer("a2", "three", hour(7.9))];
  const memory = await chat(t, [system, ...said, user("old", "zero", hour(-48))]);
  assert.equal(ids(await memory.read()), "sys u2 a2");
  assert.equal(ids(await memory.read({ now: hour(11) })), "sys u2 a2");
  assert.equal(ids(await memory.read({ now: hour(12) })), "sys");
  assert.equal(ids(await memory.resumeSession({ session: "s" })), "sys u2 a2");
});

test("a window spans idle sessions, starts afresh on a reset, and can be resumed", async (t) => {
  const [host, place] = [new Host(t), web()];
  const memory = await openMemory(t, { dir: host.dir });
  const input = { session: place.key, maxTokens: 500 };
  const idle = () => host.fire("session_end", { reason: "idle" }, { sessionKey: place.key });
  await host.turn(place, "the kayak leaks", "Patch it.");
  await idle();
  await host.turn(place, "with what?", "Epoxy.");
  await idle();
  const before = await host.rows("SELECT * FROM session");
  assert.equal(before.length, 2);
  assert.equal((await memory.recent(input)).length, 4);
  assert.deepEqual(await host.rows("SELECT * FROM session"), before);
  await host.reset(place);
  assert.deepEqual(await memory.recent(input), []);
  assert.equal((await memory.resumeSession(input)).length, 4);
  assert.equal((await memory.recent(input)).length, 4);
  await assert.rejects(memory.resumeSession({ ...input, caller: stranger }), { code: "not_found" });
});

test("an answer that echoes recall is left out, but never a tool call", async (t) => {
  const memory = await openMemory(t);
  await memory.say("The kayak is stored in the blue shed");
  await memory.settle();
  await memory.recall({ query: "where is the kayak stored?", session: "s" });
  const echo = "The kayak is in the blue shed.";
  const messages = [user("u1"), { ...calling("c", "x"), text: echo }, result("r", "x"), answer("a", echo), user("u2")];
  await memory.observe({ session: "s", messages });
  assert.equal(ids(await memory.recent({ session: "s", maxTokens: 500 })), "u1 c r u2");
});

test("providers' spellings are read, and tool calls are screened and erased with their message", async (t) => {
  const [token, password] = [fakeToken(), fakePassword()];
  const call = { id: token, function: { name: "login", arguments: JSON.stringify({ password, site: "zanzibar" }) } };
  const memory = await chat(t, [
    { id: "u", role: "user", content: "sign in" },
    { id: "a", role: "assistant", content: "Opening the portal", tool_calls: [call] },
    { id: "r", role: "toolResult", tool_call_id: token, content: `welcome ${token}` },
  ]);
  const [, { toolCalls }, reply] = await memory.read();
  assert.deepEqual([reply.role, reply.toolCallId], ["tool", toolCalls[0].id]);
  assert.equal(JSON.parse(toolCalls[0].arguments).site, "zanzibar");
  for (const secret of [token, password]) assert.deepEqual(filesHolding(memory.dir, secret), []);
  const hit = (await memory.search({ query: "portal" })).find(({ sources }) => sources.includes("a"));
  await memory.tool("memory_forget", { memoryId: hit.id });
  await memory.settle();
  assert.deepEqual(filesHolding(memory.dir, "zanzibar"), []);
  assert.equal(ids(await memory.read()), "u");
});

test("an ephemeral message leaves no trace, not even of its id", async (t) => {
  const memory = await chat(t, []);
  assert.deepEqual(await memory.add({ ...user("u", "zanzibar"), ephemeral: true }), { stored: 0, skipped: 1 });
  for (const table of ["message", "tombstone", "session"]) {
    assert.deepEqual(rows(memory.dir, `SELECT * FROM ${table}`), []);
  }
  assert.equal((await memory.add(user("u"))).stored, 1);
});

test("a name is never a path, and sessions are listed for their own caller after a restart", async (t) => {
  const [parent, caller] = [scratch(), { agent: "../x", owner: true }];
  const first = await openMemory(t, { dir: join(parent, "store") });
  const messages = [answer("hi", "Hello", hour(0)), user("u", "plan\nthe trip", hour(1))];
  await first.observe({ session: "../y", caller, messages });
  await first.observe({ session: "later", caller, messages: [user("u", "x".repeat(500), hour(2))] });
  await first.close();
  const memory = await openMemory(t, { dir: first.dir });
  const [later, earlier] = await memory.sessions({ caller });
  assert.equal(later.preview.length, 120);
  assert.deepEqual(earlier, {
    session: "../y",
    preview: "plan the trip",
    messageCount: 2,
    userMessageCount: 1,
    firstMessageAt: hour(0),
    lastMessageAt: hour(1),
  });
  assert.deepEqual(await memory.sessions({ caller, limit: 1 }), [later]);
  assert.deepEqual(await memory.sessions(), []);
  assert.deepEqual(await memory.recent({ session: "../y", maxTokens: 100, caller: stranger }), []);
  assert.deepEqual(readdirSync(parent), server ? [] : ["store"]);
});

test("deleting a session erases what came only from it, and a replay brings nothing back", async (t) => {
  const filler = Array.from({ length: 600 }, (_, n) => answer(`f${n}`));
  const messages = [user("u1", "I live in Zanzibar."), ...filler, user("u2", "I am allergic to peanuts.")];
  const memory = await chat(t, messages);
  await memory.say("I am allergic to peanuts.");
  await memory.observe({ session: "s", caller: stranger, messages: [user("theirs")] });
  await memory.setWorking({ session: "s", key: "island", value: "Zanzibar" });
  await memory.settle();
  assert.deepEqual(await memory.deleteSession({ session: "s" }), { messages: 602, facts: 1, workingValues: 1 });
  await memory.settle();
  assert.deepEqual(filesHolding(memory.dir, "Zanzibar"), []);
  assert.deepEqual(
    (await memory.facts({ history: true })).map(({ sources }) => sources),
    [["m0"]],
  );
  assert.equal((await memory.add(...messages)).stored, 0);
  assert.deepEqual(
    (await memory.sessions()).map(({ session }) => session),
    ["chat"],
  );
  assert.equal(ids(await memory.read({ caller: stranger })), "theirs");
  assert.deepEqual(await memory.deleteSession({ session: "s" }), { messages: 0, facts: 0, workingValues: 0 });
});

test("deleting a session erases its rescued answers and its private notes", async (t) => {
  const [host, place] = [new Host(t), web()];
  await host.turn(place, "describe the island", "Zanzibar lies off the coast of Tanzania. ".repeat(8));
  await host.tool(place, "memory_store", { content: "Ferry code Zanzibar 7", scope: "session" });
  await host.compact(place);
  await host.stop();
  const memory = await openMemory(t, { dir: host.dir });
  assert.equal((await memory.deleteSession({ session: place.key })).facts, 2);
  await memory.settle();
  assert.deepEqual(filesHolding(memory.dir, "Zanzibar"), []);
});

test("bad messages and budgets are refused", async (t) => {
  const memory = await chat(t, []);
  const huge = { id: "x", name: "n", arguments: "x".repeat(4_000_000) };
  for (const [message, code, words] of [
    [{ id: "u", role: "user" }, "invalid_input", /`text` is required/],
    [{ ...calling("a", "x"), role: "user" }, "invalid_input", /toolCalls/],
    [{ ...user("u"), toolCallId: "x" }, "invalid_input", /toolCallId/],
    [calling("a", "x", "x"), "invalid_input", /same `id`/],
    [calling("a", ""), "invalid_input", /empty/],
    [{ ...calling("a"), toolCalls: [{ id: "x" }] }, "invalid_input", /toolCalls\[0\]\.name/],
    [{ ...calling("a"), toolCalls: [huge] }, "too_large", /tool calls/],
  ]) {
    await assert.rejects(memory.add(message), { code, message: words });
  }
  await assert.rejects(memory.read({ maxTokens: 0 }), { code: "invalid_input", message: /maxTokens/ });
  await assert.rejects(memory.read({ maxTokens: 2 ** 40 }), { code: "too_large", message: /maxTokens/ });
  await assert.rejects(memory.deleteSession({ session: "s", caller: {} }), { code: "forbidden" });
});

test("the manual's example prints what its comments say, and the manual names every method", async (t) => {
  const manual = readFileSync(new URL("../docs/api.md", import.meta.url), "utf8");
  const [example, cwd] = [manual.match(/```js\n(.*?)```/s)[1], scratch()];
  const entry = new URL("../js/memory.js", import.meta.url).href;
  writeFileSync(join(cwd, "example.mjs"), example.replace("openclaw-keepsake/memory", entry));
  const printed = execFileSync(process.execPath, ["example.mjs"], { cwd, encoding: "utf8" });
  assert.equal(printed, [...example.matchAll(/; \/\/ (.*\n)/g)].map(([, line]) => line).join(""));
  const { dir: _dir, say: _say, ...methods } = await openMemory(t);
  for (const name of Object.keys(methods)) assert.ok(manual.includes(`${name}(`), name);
});
