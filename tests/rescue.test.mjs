import assert from "node:assert/strict";
import { test } from "node:test";
import { direct, Host, web } from "./support/host.mjs";

const TASK = "we chose port 8443; next, migrate invoices";
const long = (n) => `Answer ${n}: ${"the migration 🚚 has many steps. ".repeat(30)}end`;
const notes = (host) => host.rows("SELECT category, text FROM memory WHERE category LIKE '%rescue' ORDER BY text");

for (const [name, lose] of [
  ["an overflow in mid-turn", (host, chat) => host.compact(chat)],
  ["a compaction and a restart", (host, chat) => host.compact(chat).then(() => host.restart())],
  ["/new", (host, chat) => host.reset(chat, "new")],
  ["/reset", (host, chat) => host.reset(chat, "reset")],
]) {
  test(`"go on" after ${name} is reminded of the task`, async (t) => {
    const [host, chat] = [new Host(t), web()];
    await host.begin(chat, TASK);
    await lose(host, chat);
    assert.match(await host.turn(chat, "go on"), /8443.*invoices/);
  });
}

test("only the first turn after a compaction is reminded, and only of its own speaker's task", async (t) => {
  const [host, ana, bob] = [new Host(t), direct("101"), direct("202")];
  await host.turn(ana, TASK);
  await host.compact(ana);
  assert.equal(await host.turn(bob, "ok"), "");
  assert.match(await host.turn(ana, "ok"), /8443/);
  assert.equal(await host.turn(ana, "ok"), "");
});

test("the three newest long answers are kept whole and once, with the user's words", async (t) => {
  const [host, chat] = [new Host(t), web()];
  const messages = Array.from({ length: 10 }, (_, n) => [
    host.user(chat, `step ${n}?`),
    host.assistant(long(n)),
  ]).flat();
  messages.push(host.user(chat, TASK), host.assistant("short"));
  await host.compact(chat, messages);
  host.transcript(chat).push(...messages);
  await host.reset(chat);
  assert.deepEqual(
    await notes(host),
    [7, 8, 9].map((n) => ({ category: "compaction-rescue", text: long(n) })),
  );
  const said = await host.said();
  assert.equal(said.length, messages.length);
  assert.ok(said.includes(TASK));
});

test("a reset keeps answers of 200 characters or more under its own category", async (t) => {
  const [host, chat] = [new Host(t), web()];
  await host.turn(chat, "first", "é".repeat(200));
  await host.turn(chat, "second", "é".repeat(199));
  await host.reset(chat);
  assert.deepEqual(await notes(host), [{ category: "session-reset-rescue", text: "é".repeat(200) }]);
});

test("a compaction before the end of a turn does not double that turn", async (t) => {
  const [host, chat] = [new Host(t), web()];
  const turn = await host.begin(chat, TASK);
  turn.context.push(host.assistant("Starting on it"));
  await host.compact(chat, turn.context);
  await turn.end(null);
  assert.deepEqual(await host.said(), [TASK, "Starting on it"]);
});
