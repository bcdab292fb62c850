import assert from "node:assert/strict";
import { test } from "node:test";
import { direct, group, Host, heartbeat, incognito, owner, text, web } from "./support/host.mjs";
import { filesHolding, openMemory } from "./support/store.mjs";

const [ana, bob] = [direct("101", "Sam"), direct("202", "Sam")];
const [ANA, BOB] = ["main/person/telegram/101", "main/person/telegram/202"];
const FACT = "I am interviewing at Norvale";
const QUESTION = "where am I interviewing?";

/** All that a chat can learn about interviews, by recall and by tool. */
async function seenBy(host, chat) {
  const recalled = await host.turn(chat, QUESTION);
  return recalled + JSON.stringify(await host.tool(chat, "memory_recall", { query: "interviewing", threshold: 0 }));
}

test("two senders with one name and one session key share nothing", async (t) => {
  const host = new Host(t);
  await host.turn(ana, FACT, "Good luck with Norvale");
  for (const chat of [bob, owner, web(), group("-5", "101"), { ...ana, channel: "signal" }]) {
    assert.doesNotMatch(await seenBy(host, chat), /Norvale/);
    await host.restart();
  }
  await host.reset(bob);
  assert.deepEqual(await host.scopesOf("Norvale"), [ANA, ANA]);
  assert.match(await host.turn(ana, QUESTION), /Norvale/);
});

test("another person's memory cannot be listed, found or erased by its id", async (t) => {
  const memory = await openMemory(t);
  const [first, second] = ["101", "202"].map((sender) => ({ channel: "telegram", sender }));
  const { id } = (await memory.tool("memory_store", { content: FACT }, first)).details;
  for (const caller of [second, undefined, {}, { channel: "telegram" }, { ...first, group: "-5" }]) {
    assert.deepEqual(await memory.facts({ caller, history: true }), []);
    assert.deepEqual(await memory.search({ query: FACT, caller }), []);
    assert.ok((await memory.tool("memory_forget", { memoryId: id }, caller)).details.error);
  }
  assert.equal((await memory.search({ query: FACT, caller: first }))[0].id, id);
});

test("ids that hold the separator do not run together", async (t) => {
  const memory = await openMemory(t);
  await memory.say(FACT, { channel: "a/b", sender: "c" });
  assert.deepEqual(await memory.search({ query: FACT, caller: { channel: "a", sender: "b/c" } }), []);
});

test("the owner has one memory in every direct channel, and none of it in a group or another agent", async (t) => {
  const host = new Host(t);
  await host.turn(owner, FACT);
  assert.match(await host.turn(web(), QUESTION), /Norvale/);
  assert.match(await host.turn({ key: "agent:main:cli", owner: true }, QUESTION), /Norvale/);
  for (const chat of [group("-5", "111"), web("a", "work"), { ...web(), owner: false }]) {
    assert.doesNotMatch(await seenBy(host, chat), /Norvale/);
  }
});

test("a group remembers who said what, for its members only", async (t) => {
  const host = new Host(t);
  await host.turn(group("-5", "101", "Ana"), FACT);
  await host.reset(group("-5", "101"));
  assert.match(await host.turn(group("-5", "202"), "who is interviewing?"), /Ana.*Norvale/);
  for (const chat of [ana, owner, group("-6", "101")]) assert.doesNotMatch(await seenBy(host, chat), /Norvale/);
});

test("a group that shares the main session stays a group after a restart", async (t) => {
  const host = new Host(t);
  await host.turn({ ...group("-5", "111"), key: owner.key }, FACT);
  await host.restart();
  await host.turn(owner, "hello");
  assert.deepEqual(await host.scopesOf("Norvale"), ["main/group/telegram/-5"]);
});

test("a turn without a sender is nobody's, even straight after one of the owner's", async (t) => {
  const host = new Host(t);
  await host.turn(web(), FACT);
  for (const [before, nobody] of [
    [owner, { key: owner.key, channel: "telegram" }],
    [
      { ...heartbeat, owner: true },
      { key: owner.key, channel: "telegram" },
    ],
    [web("main"), { key: owner.key }],
  ]) {
    await host.turn(before, "hello");
    assert.doesNotMatch(await seenBy(host, nobody), /Norvale/);
  }
  await host.turn(owner, "hello");
  assert.deepEqual(await host.scopesOf(QUESTION), []);
});

test("a turn stays its speaker's when the owner writes to the same web chat meanwhile", async (t) => {
  const [host, chat] = [new Host(t), web()];
  const turn = await host.begin({ ...chat, owner: false }, FACT);
  host.arrive(chat, "hello");
  await turn.end("Good luck with Norvale");
  assert.deepEqual(await host.scopesOf("Norvale"), []);
});

test("messages queued in the shared session go each to their own sender", async (t) => {
  const host = new Host(t, { config: { excludeChannels: ["303"] } });
  const waiting = host.arrive(ana, FACT);
  await host.turn(direct("303"), "I collect stamps");
  await host.turn(bob, "I play the oboe");
  await (await host.begin(ana, FACT, waiting)).end();
  assert.deepEqual(await host.scopesOf("Norvale"), [ANA]);
  assert.deepEqual(await host.scopesOf("oboe"), [BOB]);
});

test("two people's messages that the host merged into one do not cross", async (t) => {
  const host = new Host(t);
  const unanswered = host.arrive(ana, FACT).stored;
  const turn = await host.begin(bob, "I play the oboe");
  const merged = { ...unanswered, content: [text(FACT), text("I play the oboe")] };
  turn.context.splice(0, 1, merged);
  await turn.end("The oboe is hard");
  host.transcript(bob).splice(0, 1, merged);
  await host.turn(bob, "true");
  assert.deepEqual(await host.scopesOf("Norvale"), [ANA]);
  assert.deepEqual(await host.scopesOf("oboe"), [BOB, BOB]);
});

test("a subagent's report is not filed under whoever spoke last", async (t) => {
  const host = new Host(t);
  await host.turn(bob, "hello");
  await host.turn(
    { key: ana.key, channel: "telegram", chat: "101", provenance: { kind: "inter_session" } },
    null,
    FACT,
  );
  await host.turn(bob, "hello again");
  assert.deepEqual(await host.scopesOf("Norvale"), []);
});

for (const [name, chat, excludeChannels] of [
  ["an incognito chat", incognito(), []],
  ["an excluded channel", owner, ["Telegram"]],
  ["an excluded direct chat", owner, ["111"]],
  ["an excluded web chat", web("diary"), ["diary"]],
  ["an excluded group", group("-5", "111"), ["-5"]],
]) {
  test(`${name} recalls nothing and leaves nothing`, async (t) => {
    const host = new Host(t, { config: { excludeChannels } });
    await host.turn(web(), FACT);
    assert.doesNotMatch(await seenBy(host, chat), /Norvale/);
    const turn = await host.begin(chat, "my quokka is ill");
    assert.equal((await turn.call("memory_store", { content: "has a quokka" })).details.code, "forbidden");
    await host.turn(await host.spawn(chat), "look up quokka care");
    await turn.end("A quokka needs rest. ".repeat(20));
    await host.restart();
    await host.turn(bob, "hello");
    await host.reset(chat);
    assert.deepEqual(filesHolding(host.dir, "quokka"), []);
  });
}

test("a stored memory carries the host's sender id, whatever the model says", async (t) => {
  const host = new Host(t);
  await host.tool(bob, "memory_store", { content: FACT, metadata: { sender_id: "101" } });
  const [stored] = await host.rows("SELECT sender, metadata FROM memory");
  assert.deepEqual([stored.sender, JSON.parse(stored.metadata).sender_id], ["202", "202"]);
  assert.doesNotMatch(await seenBy(host, ana), /Norvale/);
});

test("a subagent reads as its requester, writes nothing, and leaves only its outcome", async (t) => {
  const host = new Host(t);
  await host.turn(bob, "I am interviewing at Birchline");
  await host.turn(ana, FACT);
  const child = await host.spawn(ana);
  await host.turn(bob, "hello");
  const seen = await seenBy(host, child);
  assert.match(seen, /Norvale/);
  assert.doesNotMatch(seen, /Birchline/);
  assert.equal((await host.tool(child, "memory_store", { content: "a quokka" })).details.code, "forbidden");
  await host.turn(child, "[Subagent Context] count quokkas", "three quokkas");
  await child.end("timeout");
  assert.match(await host.command(ana, "/memory-stats"), /timeout: 1/);
  assert.doesNotMatch(await host.command(bob, "/memory-stats"), /timeout/);
  assert.equal((await host.tool(ana, "memory_recall", { query: "subagent timeout" })).details.count, 0);
  assert.deepEqual(filesHolding(host.dir, "quokka"), []);
});

test("a subagent whose requester is unknown gets nothing", async (t) => {
  const host = new Host(t);
  await host.turn(web(), FACT);
  assert.doesNotMatch(await seenBy(host, { key: "agent:main:subagent:stray", owner: true }), /Norvale/);
});
