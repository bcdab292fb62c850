import assert from "node:assert/strict";
import { test } from "node:test";
import { direct, group, Host, incognito, owner, web } from "./support/host.mjs";
import { fakeToken, filesHolding, openMemory } from "./support/store.mjs";

const ids = (text) => [...text.matchAll(/\[([0-9a-z]{8})[\] ]/g)].map(([, id]) => id);
const BOB = { channel: "telegram", sender: "202" };
const CLUB = { channel: "telegram", sender: "202", group: "-5" };

async function opened(t) {
  const memory = await openMemory(t);
  const run = async (line, caller) => (await memory.command(line, caller)).text;
  const recalled = async (query, caller) => (await memory.recall({ query, caller })).text;
  return { memory, run, recalled };
}

test("scenario 35: one command lists what was injected and why, another a memory's history", async (t) => {
  const [host, chat] = [new Host(t), web()];
  await host.turn(web(), "I live in Porto.");
  await host.turn(web(), "I live in Ghent now.");
  const block = await host.turn(chat, "Which city do I live in?");
  await host.turn(web(), "ok");
  const why = await host.command(chat, "/memory-why");
  assert.deepEqual(
    [...why.matchAll(/^\d+\. \[(\w+)\]/gm)].map(([, id]) => id),
    ids(block),
  );
  assert.match(
    why,
    /1\. \[\w{8}\] \d{4}-\d\d-\d\d, profile, score [\d.]+\n {2}.*Ghent.*\n {2}Source: the message \[\w{8}\].*\n {2}Why: \w+/,
  );
  const shown = await host.command(chat, `/memory-show ${ids(block)[0]}`);
  assert.match(
    shown,
    /Status: active, since .*History:\n• \[\w{8}\] .*Porto.* \(superseded, held .*Sources:\n• .*Ghent/s,
  );
  await host.restart();
  assert.match(await host.command(chat, "/memory-why"), /Ghent/);
  assert.doesNotMatch(await host.command(direct("202"), "/memory-why"), /Ghent/);
  assert.match(await host.command(direct("202"), `/memory-show ${ids(block)[0]}`), /no memory has the id/);
});

test("/memory-why says why nothing was given", async (t) => {
  const [host, chat] = [new Host(t), web()];
  const why = () => host.command(chat, "/memory-why");
  assert.match(await why(), /no turn yet/);
  await host.turn(web(), "The staging box is called heron.");
  await host.turn(chat, "thanks!");
  assert.match(await why(), /needed no memory/);
  await host.turn(chat, "Explain how volcanoes erupt");
  assert.match(await why(), /nothing remembered matched/);
  assert.match(await host.command(incognito(), "/memory-why"), /not remembered \(incognito\)/);
  await host.restart({ config: { autoRecall: false } });
  assert.match(await why(), /autoRecall is off/);
});

test("/remember keeps the words as typed, screened, and once", async (t) => {
  const { memory, run } = await opened(t);
  const [words, token] = [`--force is "safe" for 'make -j8',\n  they said`, fakeToken()];
  assert.match(await run(`/remember ${words}`), /^Remembered \[/);
  assert.match(await run(`/remember@bot ${words}`), /^Already remembered/);
  assert.deepEqual(
    (await memory.facts()).map((fact) => fact.text),
    [words],
  );
  assert.match(await run(`/remember the deploy token is ${token}`), /A secret in it was left out/);
  assert.deepEqual(filesHolding(memory.dir, token), []);
  assert.match(await run("/remember"), /required.*Usage: \/remember/s);
});

test("an ambiguous /forget lists candidates and erases nothing; a clear one erases, also from /memory-why", async (t) => {
  const { memory, run, recalled } = await opened(t);
  await run("/remember The gym locker word is quillfeather");
  await run("/remember The pool locker is number 12");
  await run("/remember Her backpack is green");
  await recalled("What is my gym locker word, quillfeather?");
  const listed = await run("/forget locker");
  assert.match(listed, /^Nothing was erased/);
  assert.deepEqual([ids(listed).length, (await memory.facts()).length], [2, 3]);
  assert.match(await run("/forget gym locker", BOB), /no memory has that id or those words/);
  assert.match(await run("/forget backpack"), /^Forgot \w{8}: Her backpack/);
  assert.match(await run("/forget gym locker word"), /^Forgot/);
  assert.doesNotMatch(await run("/memory-why"), /quillfeath/);
  await memory.settle();
  assert.deepEqual(filesHolding(memory.dir, "quillfeath"), []);
  assert.match(await run(`/forget [${(await memory.facts())[0].id}]`), /^Forgot \w{8}: The pool/);
  assert.deepEqual(await memory.facts(), []);
});

test("scenario 9: a group recalls the owner's fact only while it is shared", async (t) => {
  const { memory, run, recalled } = await opened(t);
  await memory.say("My birthday is 2 February. The alarm is behind the coats.");
  await memory.settle();
  const { id } = (await memory.facts()).find((fact) => fact.text.includes("birthday"));
  const inGroup = () => recalled("When is the birthday?", CLUB);
  assert.equal(await inGroup(), "");
  const [own] = ids(await run("/remember I keep bees", BOB));
  assert.match(await run(`/memory-share ${own}`, BOB), /only the owner/);

  assert.match(await run(`/memory-share ${id}`), /^Shared/);
  assert.match(await inGroup(), /from the owner: .*2 February/);
  const [copy] = ids(await inGroup());
  assert.doesNotMatch(await run(`/memory-show ${copy}`, CLUB), /alarm|Sources/);
  assert.match(await run(`/forget ${copy}`, CLUB), /Nothing was erased/);
  assert.equal((await memory.search({ query: "birthday" })).filter((hit) => hit.origin !== "user").length, 1);

  await run(`/memory-correct ${id} My birthday is 3 February`);
  assert.match(await inGroup(), /3 February/);
  assert.doesNotMatch(await inGroup(), /2 February/);
  await run(`/memory-share ${id} --off`);
  assert.equal(await inGroup(), "");
  await run(`/memory-share ${id}`);
  await run(`/forget ${id}`);
  await memory.settle();
  assert.deepEqual(filesHolding(memory.dir, "February"), []);
});

test("a shared fact that is superseded is withdrawn, and its successor stays private", async (t) => {
  const { memory, run, recalled } = await opened(t);
  await run(`/memory-share ${ids(await run("/remember I live in Porto"))[0]}`);
  assert.match(await recalled("Who lives in Porto?", BOB), /Porto/);
  await memory.say("I live in Ghent now.");
  await memory.settle();
  assert.deepEqual(await memory.facts({ caller: BOB, history: true }), []);
});

test("a pinned memory opens each session until it is unpinned", async (t) => {
  const host = new Host(t);
  const [id] = ids(await host.command(owner, "/remember The boiler code is on the fridge"));
  assert.equal(await host.turn(web(), "hello"), "");
  await host.command(owner, `/memory-pin ${id}`);
  assert.match(await host.turn(web(), "hello"), /boiler/);
  assert.equal(await host.turn(direct("202"), "hello"), "");
  assert.match(await host.command(group("-5", "202"), `/memory-pin ${id}`), /only the owner/);
  await host.command(owner, `/memory-pin ${id} --off`);
  assert.equal(await host.turn(web(), "hello"), "");
});

test("a paused chat stores nothing, then or later, and other chats go on", async (t) => {
  const [host, chat, club] = [new Host(t), web(), group("-5", "202")];
  await host.command(chat, "/memory-pause");
  assert.match(await host.command(club, "/memory-pause"), /only the owner/);
  await host.command(group("-5", "111"), "/memory-pause");
  await host.restart();
  assert.match(await host.command(chat, "/memory-status"), /Capture: paused here/);
  await host.turn(chat, "I am planning a surprise party.", "A surprise party it is.");
  await host.turn(club, "The surprise is a pony.", "A pony, then.");
  await host.turn(web(), "The gate is painted blue.", "Blue it is.");
  await host.command(chat, "/memory-resume");
  await host.turn(chat, "The shed is painted red.", "Red it is.");
  await host.reset(chat);
  assert.deepEqual(await host.said(), [
    "The gate is painted blue.",
    "Blue it is.",
    "The shed is painted red.",
    "Red it is.",
  ]);
});

test("erasing a sender takes their chat and their part in groups, and nobody else's", async (t) => {
  const { memory, run } = await opened(t);
  await memory.say("I work at Norvale.", BOB);
  await memory.say("I am allergic to walnuts.", CLUB);
  await memory.say("I am allergic to pollen.", { ...CLUB, sender: "303" });
  await memory.say("I work at Eastmark.", { channel: "slack", sender: "202" });
  await memory.setWorking({ session: "chat", key: "next", value: "call Norvale", caller: BOB });
  await memory.tool("entity_create", { name: "Norvale Labs", type: "organization" }, BOB);
  await memory.settle();
  assert.match(await run("/memory-erase telegram:202 --yes", BOB), /for the owner/);
  assert.match(await run("/memory-erase 202 --yes"), /name one of slack:202, telegram:202/);
  assert.match(await run("/memory-erase telegram:999"), /no sender has the id/);
  assert.match(await run("/memory-erase telegram:202"), /2 messages and 2 memories.*Nothing was erased/);
  assert.match(await run("/memory-erase telegram:202 --yes"), /^Erased 2 messages and 2 memories/);
  await memory.observe({
    session: "chat",
    caller: BOB,
    messages: [{ id: "m0", role: "user", text: "I work at Norvale." }],
  });
  await memory.settle();
  const held = (word) => filesHolding(memory.dir, word).length > 0;
  assert.deepEqual(["orvale", "walnut", "pollen", "Eastmark"].map(held), [false, false, true, true]);
});
