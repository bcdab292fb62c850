// A gateway that was in use before the plugin came: its past is read in, and its model finds facts.
import assert from "node:assert/strict";
import { after, before, test } from "node:test";
import { replyTo } from "../support/language-model.mjs";
import { rows } from "../support/store.mjs";
import { bareHost, recalled } from "./harness/host.mjs";
import { SILENCE } from "./harness/model.mjs";
import { startTelegram } from "./harness/telegram.mjs";
import { waitFor } from "./harness/wait.mjs";

const SAM = { id: 101, name: "Sam" };
const GROUP = -100501;

let host;
let telegram;

before(async () => {
  telegram = await startTelegram();
  host = await bareHost(telegram.config({ id: 100 }, [SAM]));
  await host.start();
  await host.say("old", "The boiler code is 4471.", "That is an easy code to keep.");
  await host.command("/new", "old");
  await host.say("old", "I live in Leeds.");
  await telegram.send(SAM, "I am interviewing at Norvale next week.");
  await telegram.send(SAM, "The club picnic is at Heron Meadow.", GROUP);
  await host.gateway.kill();
  await host.install();
  await host.start();
});
after(async () => {
  await host?.stop();
  telegram?.close();
});

const query = (sql) => rows(host.storeDir, sql);
const facts = (word) => query(`SELECT subject, status FROM memory WHERE text LIKE '%${word}%'`);
const awaiting = (word) => query(`SELECT id FROM message WHERE awaits_model = 1 AND text LIKE '%${word}%'`).length > 0;
const asked = (word) => host.model.extractions.filter((messages) => JSON.stringify(messages).includes(word));

async function backfill(flags) {
  assert.match(await host.command(`/memory-backfill ${flags}`), /has started/);
  const done = async () => /^Backfill: done, (.*)$/m.exec(await host.command("/memory-status"))?.[1];
  return waitFor(done, "the backfill");
}

/** Says something that no rule understands, and has the model answer with a fact from it. */
async function assertExtracted(t, said, subject, word) {
  t.mock.method(host.model, "extraction", (messages) => {
    const { message } = messages.find(({ text }) => text === said) ?? {};
    return JSON.stringify({ operations: [null, { message, kind: "fact", subject, statement: said, evidence: word }] });
  });
  await host.say(word, said);
  await waitFor(() => facts(word).length > 0, `a fact about ${word}`);
  assert.deepEqual(facts(word), [{ subject, status: "active" }]);
}

test("chats from before the install are read in, each into its own scope", async () => {
  assert.match(await host.command("/memory-status"), /^Backfill: not run/m);
  assert.match(await backfill(""), /^(\d) of \1 chats read, 8 messages added$/);
  const said = query(
    "SELECT text, key FROM message m JOIN scope s ON s.id = m.scope WHERE role = 'user' ORDER BY text",
  );
  assert.deepEqual(said, [
    { text: "I am interviewing at Norvale next week.", key: "main/person/telegram/101" },
    { text: "I live in Leeds.", key: "main/owner" },
    { text: "The boiler code is 4471.", key: "main/owner" },
    { text: "The club picnic is at Heron Meadow.", key: `main/group/telegram/${GROUP}` },
  ]);
  await waitFor(() => facts("Leeds").length > 0, "the fact");
  const [request] = await host.say("new", "What is the boiler code?");
  assert.match(recalled(request), /4471/);
});

test("a chat that goes on after its backfill is not stored twice", async () => {
  await host.say("old", "Thanks for that.", "You are welcome, as ever.");
  await host.stored("You are welcome, as ever.");
  assert.deepEqual(query("SELECT role FROM message WHERE text = 'I live in Leeds.'"), [{ role: "user" }]);
});

test("the host's model finds a fact that the rules miss, and status shows the cost", async (t) => {
  await assertExtracted(t, "Minun kissani nimi on Viiru ja se on musta.", "cat name", "Viiru");
  assert.match(await host.command("/memory-status"), /language model \([1-9]\d* of \d+ tokens/);
});

test("the host's model updates a fact and then retracts it, and new chats are told what holds", async (t) => {
  const script = {
    "Dagny comes round to clean.": { statement: "Our cleaner is Dagny", keys: "housekeeper" },
    "She quit, so it's Oriel from here on.": {
      op: "update",
      memory: /Dagny/,
      statement: "Our cleaner is Oriel",
      keys: "housekeeper",
    },
    "We let Oriel go.": { op: "retract", memory: /Oriel/, statement: "We have no cleaner", keys: "housekeeper" },
  };
  t.mock.method(host.model, "extraction", (messages, memories) => replyTo({ messages, memories }, script));
  for (const [n, [said, { statement }]] of Object.entries(script).entries()) {
    await host.say("cleaning", said);
    await waitFor(() => facts(statement).length > 0, statement);
    const [request] = await host.say(`cleaning-${n}`, "Who is our housekeeper?");
    assert.deepEqual(recalled(request).match(/Our cleaner is \w+|We have no cleaner/g), [statement]);
  }
  assert.deepEqual(
    facts("Our cleaner").map((fact) => fact.status),
    ["superseded", "superseded"],
  );
});

test("when the model answers garbage, what the rules found stands", async (t) => {
  t.mock.method(host.model, "extraction", () => 'Sure! {"operations": [{"kind": ');
  await host.say("garbage", "I am allergic to walnuts.");
  await waitFor(() => asked("walnuts").length > 0 && !awaiting("walnuts"), "the answer to be read");
  assert.deepEqual(
    facts("walnuts").map((fact) => fact.status),
    ["active"],
  );
});

test("a model that never answers holds up no turn, and is asked again", async (t) => {
  const silent = t.mock.method(host.model, "extraction", () => SILENCE);
  await host.say("silence", "I work at Halvorsen Marine.");
  await waitFor(() => asked("Halvorsen").length > 0, "the request");
  const [request] = await host.say("meanwhile", "Where do I work?");
  assert.match(recalled(request), /Halvorsen/);

  await waitFor(() => /refinement job failed/.test(host.gateway.log()), "the time-out");
  assert.ok(awaiting("Halvorsen"));
  silent.mock.restore();
  await waitFor(() => host.say("again", "ok").then(() => !awaiting("Halvorsen")), "another attempt", 120_000);
  assert.ok(asked("Halvorsen").length > 1);
});

test("after a config reload, the model still finds facts and transcripts can still be read", async (t) => {
  await host.reload({ maxLogEntries: 77 });
  await assertExtracted(t, "Minun veneeni nimi on Lokki ja se on sininen.", "boat name", "Lokki");
  assert.match(await backfill("--force"), /^(\d+) of \1 chats read, 0 messages added$/);
});

test("on Claude CLI, recall and the model's facts work, each message is stored once, and forgetting holds", async (t) => {
  const reloads = () => host.gateway.log().split("config hot reload applied").length;
  const before = reloads();
  host.useClaudeCli();
  await waitFor(() => reloads() > before, "the reload");
  const stored = (word) => query(`SELECT text FROM message WHERE text LIKE '%${word}%'`).map(({ text }) => text);

  const [request] = await host.say("cli", "What is the boiler code, and a name for the boiler?", "Call it Quokka.");
  assert.equal(request.model, "claude-opus-5");
  assert.match(recalled(request), /4471/);
  await waitFor(() => stored("Quokka").length > 0, "the answer");
  await host.say(
    "cli",
    "Drop that name.",
    { tool: "memory_forget", args: { query: "Call it Quokka" } },
    "No more Quokka.",
  );
  await host.say("cli", "What time is it?", "It is noon in Leeds.");
  await waitFor(() => stored("noon").length > 0, "the last answer");
  assert.deepEqual(stored("Quokka"), []);
  assert.equal(stored("a name for the boiler").length, 1);

  await assertExtracted(t, "Minun koirani nimi on Musti ja se on ruskea.", "dog name", "Musti");
  assert.doesNotMatch(await host.command("/memory-status"), /language model failed/);
});
