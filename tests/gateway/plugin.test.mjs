// The packed plugin in one gateway. The tests share a store, so each talks about something of its own.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { randomInt } from "node:crypto";
import fs from "node:fs";
import path from "node:path";
import { after, before, test } from "node:test";
import { keepsake } from "../support/cli.mjs";
import { scratch } from "../support/store.mjs";
import { filesUnder, installedFiles } from "./harness/files.mjs";
import { installHost, recalled, toolResult } from "./harness/host.mjs";
import { textOf } from "./harness/model.mjs";

let host;
let workspace;

before(async () => {
  host = await installHost();
  workspace = path.join(host.home.stateDir, "workspace");
  fs.mkdirSync(workspace, { recursive: true });
  fs.writeFileSync(path.join(workspace, "MEMORY.md"), "The boiler was serviced by Okonkwo Heating.\n");
  await host.start();
});
after(() => host?.stop());

async function tell(chat, fact) {
  await host.say(chat, fact);
  await host.stored(fact);
}

async function useTool(chat, tool, args) {
  const requests = await host.say(chat, "Use your tool, please.", { tool, args });
  return toolResult(requests.at(-1));
}

test("the tarball installs with no native module and no development tool", () => {
  const files = installedFiles(host.home);
  assert.ok(files.includes("pkg/keepsake.wasm"));
  assert.deepEqual(
    files.filter((file) => /\.node$|@biomejs|typescript/.test(file)),
    [],
  );
  const runs =
    /^(js\/[\w-]+\.js|js\/(api|generated)\.d\.ts|pkg\/\w+\.(js|wasm)|skills\/.*|node_modules\/.*|[\w.-]+\.json|README\.md|LICENSE)$/;
  assert.deepEqual(
    files.filter((file) => !runs.test(file)),
    [],
  );
});

test("a fact told in one chat reaches the model in another, exactly once, after SIGKILL", async () => {
  const fact = "My sister Ines keeps bees on her roof in Porto.";
  await tell("before-crash", fact);
  await host.gateway.kill();
  await host.start();

  const [request] = await host.say("after-crash", "What does my sister keep on her roof?");
  // The kill may come before the fact has been taken from the message.
  assert.match(recalled(request), /^- \[\w+ \d{4}-\d\d-\d\d\] (fact|user): My sister Ines keeps bees/m);
  assert.equal(JSON.stringify(request).split(fact).length - 1, 1);
});

test("recall leaves the system prompt and earlier turns as they were, for the prompt cache", async () => {
  const facts = {
    "Which tyres does my bicycle take?": "My bicycle takes 622 tyres.",
    "Who is my dentist?": "My dentist is Dr Vale.",
    "What is the staging server called?": "The staging server is called heron.",
    "When does my passport expire?": "My passport will expire in October.",
    "Where does my choir rehearse?": "My choir likes to rehearse in the old library.",
  };
  for (const fact of Object.values(facts)) await tell("cache-facts", fact);

  let previous;
  for (const [question, fact] of Object.entries(facts)) {
    const [request] = await host.say("cache-questions", question);
    assert.ok(recalled(request).includes(fact), `"${question}" recalled: ${recalled(request)}`);
    if (previous) {
      assert.equal(request.messages[0].role, "system");
      assert.deepEqual(request.messages.slice(0, previous.prefix.length), previous.prefix);
      assert.deepEqual(request.tools, previous.tools);
    }
    const asked = request.messages.findLastIndex((message) => textOf(message).includes(question));
    assert.ok(asked > 0, "the question follows the system prompt");
    previous = { prefix: request.messages.slice(0, asked), tools: request.tools };
  }
});

test("a secret in a tool result is a marker in later requests and is in no file of the store", async () => {
  // The host masks provider tokens by itself. It misses a password in prose, so only Keepsake can hide that one.
  const random = (length) => Array.from({ length }, () => "abcdefghkmnpqrstuvwxyzABCDEFGH23456789"[randomInt(38)]);
  const [password, token] = [`Zq7${random(14).join("")}`, ["ghp", random(36).join("")].join("_")];
  fs.writeFileSync(path.join(workspace, "router.txt"), `my password is ${password}\nand the bot uses ${token}\n`);

  const read = { tool: "read", args: { path: "router.txt" } };
  await host.say("secret", "Read the router notes.", read, `The router notes say the password is ${password}`);
  await host.stored("The router notes say");
  const [later] = await host.say("secret", "What do the router notes say?");

  assert.match(toolResult(later), /my password is \[REDACTED:[\w-]+\]/);
  const files = filesUnder(host.storeDir);
  assert.notEqual(files.length, 0);
  for (const secret of [password, token]) {
    assert.ok(!JSON.stringify(later).includes(secret), "a later request holds the secret");
    for (const file of files) assert.ok(!fs.readFileSync(path.join(host.storeDir, file)).includes(secret), file);
  }
});

test("the model is offered the three tools directly", async () => {
  const [request] = await host.say("tool-list", "Hello there.");
  const offered = request.tools.map((tool) => tool.function.name);
  for (const name of ["memory_store", "memory_recall", "memory_forget"]) assert.ok(offered.includes(name), name);
});

test("what memory_store keeps, memory_recall finds and memory_forget removes", async () => {
  const search = (chat) => useTool(chat, "memory_recall", { query: "greenhouse spare key" });
  await useTool("store", "memory_store", { content: "The greenhouse spare key hangs behind the barometer." });
  const found = await search("recall");
  const [, memoryId] = /\[(\w+) [^\n]*barometer/.exec(found) ?? assert.fail(`no id in: ${found}`);

  await useTool("forget", "memory_forget", { memoryId });
  assert.doesNotMatch(await search("recall-again"), /barometer/);
});

for (const [command, expected] of Object.entries({
  "/memory-status": /^Last capture:/m,
  "/memory-stats": /^Messages: [1-9]/m,
  "/memory-health": /\w/,
  "/memory-logs": /\w/,
  "/memory-metrics": /memory_recall/,
})) {
  test(`${command} answers without the model`, async () => {
    await useTool("metrics", "memory_recall", { query: "anything" });
    const requests = host.model.expect([]);
    const reply = await host.command(command);
    assert.match(reply, expected);
    assert.doesNotMatch(reply, /Command failed/);
    assert.deepEqual(requests, []);
  });
}

test("the host's own memory keeps working", async () => {
  const [request] = await host.say("main", "Good morning.");
  assert.match(textOf(request.messages[0]), /Okonkwo Heating/);

  const args = { name: "memory_search", args: { query: "boiler serviced" }, sessionKey: "agent:main:main" };
  assert.match(JSON.stringify(await host.gateway.call("tools.invoke", args)), /Okonkwo Heating/);
});

test("the host's status and doctor stay healthy", async () => {
  const health = await host.gateway.call("health");
  assert.equal(health.ok, true);
  assert.deepEqual(health.plugins.errors, []);
  for (const id of ["keepsake", "memory-core"]) assert.ok(health.plugins.loaded.includes(id), id);

  // Doctor warns about any scratch home, for its loopback address and its token in plain text.
  const { checksRun, findings } = JSON.parse(await host.home.cli(["doctor", "--json"]));
  const serious = (finding) => finding.severity === "error" || /keepsake|memory/i.test(JSON.stringify(finding));
  assert.ok(checksRun > 0);
  assert.deepEqual(findings.filter(serious), []);
});

test("after a config reload, one turn is captured once and recalled once", async () => {
  const count = async () => Number(/^Messages: (\d+)/m.exec(await host.command("/memory-stats"))[1]);
  await host.reload({ maxLogEntries: 77 });

  const before = await count();
  const [fact, answer] = ["My kayak is moored at Pier Nine.", "Pier Nine is sheltered from the westerly wind."];
  await host.say("reload", fact, answer);
  await host.stored(answer);
  assert.equal(await count(), before + 2);

  const [request] = await host.say("after-reload", "Where is my kayak moored?");
  assert.equal(JSON.stringify(request).split(fact).length - 1, 1);
});

// Each call of `openclaw` takes seconds, so tests/sqlite/cli.test.mjs has the detail.
const json = async (...args) => JSON.parse(await host.home.cli([...args, "--json"]));

test("openclaw keepsake reads the transcripts beside the gateway, and its help and failures pass through", async () => {
  assert.match(await host.home.cli(["keepsake", "backfill"]), /Backfill: ([1-9]\d*) of \1 chats read/);
  assert.match(await host.home.cli(["keepsake", "search", "--help"]), /Usage: openclaw keepsake search.*Example/s);
  await assert.rejects(host.home.cli(["keepsake", "show", "zzzzzzzz"]), /no memory has the id/);
});

test("openclaw memoryrelay exports and deletes, in the store that the bin finds by itself", async () => {
  const found = async () => {
    const { json } = await keepsake(["search", "walnuts", "--json"], {
      env: { OPENCLAW_STATE_DIR: host.home.stateDir },
    });
    return json.length > 0;
  };
  await host.command("/remember I am allergic to walnuts");
  await host.home.cli(["memoryrelay", "export"]);
  const exported = JSON.parse(fs.readFileSync(path.join(host.home.dir, "memories-export.json"), "utf8"));
  const { id } = exported.find(({ content }) => content.includes("walnuts"));
  assert.equal(await found(), true);
  assert.equal((await json("memoryrelay", "delete", id)).forgotten[0].id, id);
  assert.equal(await found(), false);
});

test("openclaw backup holds the live store, and a checked copy to stand in if that is torn", async () => {
  await tell("backup", "The allotment is plot 58.");
  assert.equal((await keepsake(["backup", "--dir", host.storeDir])).exit, 0);
  const { archivePath } = await json("backup", "create", "--verify", "--output", scratch());
  function restored() {
    const dir = scratch();
    execFileSync("tar", ["-xzf", archivePath, "-C", dir]);
    return path.join(dir, path.dirname(filesUnder(dir).find((file) => file.endsWith("keepsake/keepsake.db"))));
  }
  const [whole, torn] = [restored(), restored()];
  fs.rmSync(path.join(torn, "keepsake.db-wal"), { force: true });
  fs.truncateSync(path.join(torn, "keepsake.db"), 5000);
  assert.equal((await keepsake(["restore", "--dir", torn])).exit, 0);
  for (const dir of [whole, torn]) assert.match((await keepsake(["search", "allotment", "--dir", dir])).out, /plot 58/);
});

test("the host's deep security audit has nothing critical to say of the plugin", async () => {
  const { findings } = await json("security", "audit", "--deep");
  const critical = findings.filter(({ severity }) => severity === "critical");
  assert.ok(findings.length > 0);
  assert.deepEqual(
    critical.filter((finding) => JSON.stringify(finding).includes("keepsake")),
    [],
  );
});
