import assert from "node:assert/strict";
import { test } from "node:test";
import { cron, direct, Host, heartbeat, owner, text, web } from "./support/host.mjs";
import { filesHolding, openMemory } from "./support/store.mjs";

test("what is said in one chat is recalled in another after a restart", async (t) => {
  const host = new Host(t);
  await host.turn(web(), "My bike takes 28 mm tyres");
  await host.restart();
  assert.match(await host.turn(owner, "which tyres does my bike take?"), /28 mm/);
  assert.deepEqual(host.warnings, []);
});

test("a growing history is stored once, across restarts and reloads", async (t) => {
  const [host, chat] = [new Host(t), web()];
  await host.turn(chat, "alpha", "one");
  await host.restart();
  await host.turn(chat, "beta", "two");
  await host.reload();
  await host.turn(chat, "gamma", "three");
  await host.reload({ config: { recallLimit: 7 } });
  await host.turn(chat, "alpha", "one");
  assert.deepEqual(await host.said(), ["alpha", "one", "beta", "two", "gamma", "three", "alpha", "one"]);
});

test("a reload in the middle of a turn loses and doubles nothing", async (t) => {
  const host = new Host(t);
  const turn = await host.begin(direct("101"), "I row on Sundays");
  await host.reload({ config: { recallLimit: 7 } });
  await turn.end("Enjoy the river");
  assert.deepEqual(await host.said(), ["I row on Sundays", "Enjoy the river"]);
});

test("a prompt is stored although its turn never ends", async (t) => {
  const host = new Host(t);
  await host.begin(web(), "the boiler code is on the fridge");
  await host.restart();
  assert.deepEqual(await host.said(), ["the boiler code is on the fridge"]);
});

test("history from before the install is stored, each turn for its speaker", async (t) => {
  const host = new Host(t);
  host.transcript(owner).push(host.user(direct("101"), "I breed finches"), host.assistant("Finches are lively"));
  await host.turn(direct("202"), "hello");
  assert.deepEqual(await host.scopesOf("inches"), ["main/person/telegram/101", "main/person/telegram/101"]);
});

test("overlapping turns in many chats are each stored once", async (t) => {
  const host = new Host(t);
  const prompts = Array.from({ length: 20 }, (_, n) => `parcel number ${n}`);
  await Promise.all(prompts.map((prompt) => host.turn(web(), prompt, "NO_REPLY")));
  assert.deepEqual((await host.said()).sort(), prompts.sort());
});

test("of block content only the text is stored", async (t) => {
  const host = new Host(t);
  const turn = await host.begin(web(), [text("look at this"), { type: "image", data: "aW1hZ2U=" }, text("my shed")]);
  await turn.call("read", { path: "shed.txt" }, { result: { content: [text("tool output")] } });
  turn.context.push(host.assistant({ type: "thinking", thinking: "private musing" }));
  await turn.end("A fine building");
  assert.deepEqual(await host.said(), ["look at this\nmy shed", "A fine building"]);
});

for (const [name, cut] of [
  ["a recall block", (block) => block],
  ["a recall block without its closing tag", (block) => block.replace(/<\/[^>]+>$/, "")],
]) {
  test(`${name} and the assistant's echo of it are not stored again`, async (t) => {
    const [host, chat] = [new Host(t), web()];
    await host.tool(chat, "memory_store", { content: "Ines keeps bees" });
    const bees = () => host.rows("SELECT confidence FROM memory WHERE text LIKE '%bees%'");
    const before = await bees();
    const block = await host.turn(chat, "what does Ines keep?", "Ines keeps bees.");
    assert.match(block, /Ines keeps bees/);
    for (let n = 0; n < 50; n++) await host.turn(chat, `${cut(block)}\n\nwhat does Ines keep?`, "Ines keeps bees.");
    assert.deepEqual(await host.scopesOf("bees"), []);
    assert.equal(before.length, 1);
    assert.deepEqual(await bees(), before);
  });
}

test("the host's envelope is dropped, and alone it stores nothing", async (t) => {
  const host = new Host(t);
  const envelope = 'Conversation info: ⟦openclaw:ctx⟧\n```json\n{"chat_id":"c-7731"}\n```\n\n';
  await host.turn(owner, `[Fri 2026-12-25 08:02 UTC] ${envelope}I prefer aisle seats`, "NO_REPLY");
  await host.turn(owner, envelope, "NO_REPLY");
  assert.deepEqual(await host.said(), ["I prefer aisle seats"]);
  assert.deepEqual(filesHolding(host.dir, "c-7731"), []);
});

test("heartbeat and cron turns neither store nor recall, and status counts them", async (t) => {
  const host = new Host(t);
  await host.turn(owner, "the backup disk is the grey one", "NO_REPLY");
  for (let n = 0; n < 48; n++) assert.equal(await host.turn(heartbeat, "check the backup disk", "Disk is fine"), "");
  assert.equal(await host.turn(cron(), "always check the backup disk", "Checked it"), "");
  await host.turn(owner, "my resting heartbeat is 58", "NO_REPLY");
  assert.deepEqual(await host.said(), ["the backup disk is the grey one", "my resting heartbeat is 58"]);
  assert.match(await host.command(owner, "/memory-status"), /heartbeat.*: 49/);
});

test("a scheduled turn in a person's session is not stored later as history", async (t) => {
  const [host, chat] = [new Host(t), web()];
  await host.turn({ ...chat, sender: undefined, trigger: "cron" }, "always check the backup disk", "Checked it");
  await host.restart();
  await host.turn(chat, "good morning", "Morning");
  assert.deepEqual(await host.said(), ["good morning", "Morning"]);
});

test("a message that waits behind one of the host's own turns is not lost", async (t) => {
  const [host, chat] = [new Host(t), web()];
  const waiting = host.arrive(chat, "my passport expires in May");
  await host.turn({ ...chat, sender: undefined, provenance: { kind: "inter_session" } }, null, "The job is done");
  await (await host.begin(chat, "my passport expires in May", waiting)).end("Renew it soon");
  assert.deepEqual(await host.said(), ["my passport expires in May", "Renew it soon"]);
});

test("slash commands and their replies are not stored, but a prompt that starts with a path is", async (t) => {
  const [host, chat] = [new Host(t), web()];
  await host.command(chat, "/memory-status");
  await host.turn(chat, "/tmp is full again", "Clear it");
  await host.command(chat, "/memory-stats");
  await host.turn(chat, "done now", "Good");
  await host.reset(chat);
  assert.deepEqual(await host.said(), ["/tmp is full again", "Clear it", "done now", "Good"]);
});

test("a detail at the end of a long message is recalled without a trigger word", async (t) => {
  const host = new Host(t);
  await host.turn(
    web(),
    `${"The rollout went slowly and the graphs were dull. ".repeat(18)}The staging box is called heron`,
  );
  assert.match(await host.turn(web(), "what is the staging machine called?"), /heron/);
});

test("a late fact is reached however much came before it", async (t) => {
  const [host, chat] = [new Host(t), web()];
  for (const thing of ["tea", "jazz", "rain", "maps"]) await host.turn(chat, `remember that I like ${thing}`);
  await host.turn(chat, "my sister lives in Tromsø");
  assert.match(await host.turn(web(), "where does my sister live?"), /Tromsø/);
});

test("a request is no fact", async (t) => {
  const memory = await openMemory(t);
  await memory.say("Please zip the report for me");
  await memory.settle();
  assert.deepEqual(await memory.facts(), []);
});

for (const autoCapture of [false, { enabled: false }, { tier: "off" }]) {
  test(`autoCapture ${JSON.stringify(autoCapture)} stores nothing, even once it is on again`, async (t) => {
    const [host, chat] = [new Host(t, { config: { autoCapture } }), web()];
    const turn = await host.begin(chat, "my quokka is ill");
    await (await host.spawn(chat)).end("ok");
    await host.fire("before_compaction", { messages: turn.context }, { sessionKey: chat.key });
    await turn.end("A quokka needs rest. ".repeat(20));
    await host.fire("before_reset", { messages: host.transcript(chat) }, { sessionKey: chat.key });
    await host.restart({ config: {} });
    await host.turn(chat, "good morning", "Morning");
    await host.reset(chat);
    assert.deepEqual(await host.said(), ["good morning", "Morning"]);
    assert.deepEqual(filesHolding(host.dir, "quokka"), []);
  });
}
