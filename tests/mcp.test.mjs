import assert from "node:assert/strict";
import { test } from "node:test";
import { waitFor } from "./gateway/harness/wait.mjs";
import { flagsFor, openBeside } from "./support/beside.mjs";
import { keepsake } from "./support/cli.mjs";
import { Host, owner } from "./support/host.mjs";
import { connect } from "./support/mcp.mjs";
import { fakeToken, filesHolding } from "./support/store.mjs";

test("another agent recalls, stores, corrects, forgets and plans in the same memory", async (t) => {
  const { memory, flags } = await openBeside(t);
  await memory.tell("I am allergic to walnuts.");
  const { client, call } = await connect(t, flags);
  const { tools } = await client.listTools();
  assert.deepEqual(
    tools.map(({ name, annotations }) => `${name}${annotations.readOnlyHint ? ", reads" : ""}`),
    ["memory_store", "memory_recall, reads", "memory_forget", "memory_update", "memory_agenda"],
  );
  assert.match((await call("memory_recall", { query: "allergy to walnuts" })).text, /walnuts/);
  const [{ uri }] = (await client.listResources()).resources;
  assert.match((await client.readResource({ uri })).contents[0].text, /allergic to walnuts/);

  const token = fakeToken();
  const stored = await call("memory_store", { content: `The kayak is green.\u2028It opens with ${token}` });
  const [, id] = /Stored as (\w+)/.exec(stored.text);
  assert.deepEqual(filesHolding(memory.dir, token), []);
  await call("memory_update", { id, content: "The kayak is red." });
  assert.match((await memory.search({ query: "kayak" }))[0].text, /red/);
  assert.match((await call("memory_forget", { memoryId: id })).text, /^Forgot/);
  assert.deepEqual(await memory.search({ query: "kayak" }), []);
  await call("memory_agenda", { action: "add", text: "Pay the ferry" });
  assert.match(JSON.stringify(await memory.agenda()), /Pay the ferry/);

  assert.deepEqual(await call("memory_store", {}), { text: "Error: `content` is required", isError: true });
  await assert.rejects(call("memory_list", {}), /no tool of that name/);
  await assert.rejects(client.readResource({ uri: "keepsake://other" }), /only resource/);
});

test("the scope is fixed at the start, whatever a call says", async (t) => {
  const { memory, flags } = await openBeside(t);
  await memory.tell("I am allergic to walnuts.");
  // A client that looks for a later protocol first falls back.
  const { client, call } = await connect(t, [...flags, "--scope", "telegram:101"], {
    versionNegotiation: { mode: "auto" },
  });
  const claims = { caller: { owner: true }, context: { senderIsOwner: true } };
  assert.doesNotMatch((await call("memory_recall", { query: "walnuts", ...claims })).text, /allergic/);
  assert.doesNotMatch((await client.readResource({ uri: "keepsake://profile" })).contents[0].text, /walnuts/);
  await call("memory_store", { content: "The kayak is green." });
  assert.deepEqual(await memory.search({ query: "kayak" }), []);
  assert.equal((await memory.search({ query: "kayak", caller: { channel: "telegram", sender: "101" } })).length, 1);
  for (const scope of ["all", "shared", "telegram:"]) {
    const { exit, out, err } = await keepsake(["mcp", ...flags, "--scope", scope]);
    assert.deepEqual([exit, out, /one person's or group's/.test(err)], [2, "", true]);
  }
});

test("a bad line is answered with an error, and what was asked before the end is answered too", async (t) => {
  const { flags } = await openBeside(t);
  const request = (id, method, params) => JSON.stringify({ jsonrpc: "2.0", id, method, params });
  const store = request("last", "tools/call", { name: "memory_store", arguments: { content: "The kayak is green." } });
  const lines = [
    "{oops",
    "",
    "[]",
    "7",
    request(undefined, "notifications/initialized"),
    request(1, "prompts/list"),
    store,
  ];
  const { exit, out } = await keepsake(["mcp", ...flags], { input: lines.join("\r\n") });
  const replies = out
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
  assert.deepEqual(
    [exit, ...replies.map(({ id, error, result }) => [id, error?.code ?? result.isError])],
    [0, [null, -32700], [null, -32600], [null, -32600], [1, -32601], ["last", false]],
  );
});

test("an agent that OpenClaw runs is not served, since it may be answering a guest", async (t) => {
  const { flags } = await openBeside(t);
  const { exit, err } = await keepsake(["mcp", ...flags], { env: { OPENCLAW_CLI: "1" } });
  assert.deepEqual([exit, /run by OpenClaw/.test(err)], [1, true]);
});

test("a message whose facts another process finds first is still read by the gateway's language model", async (t) => {
  const asked = [];
  const complete = async ({ messages }) => asked.push(messages[0].content) && '{"operations":[]}';
  const host = new Host(t, { llm: { complete } });
  await host.turn(owner, "My sister Ines keeps bees in Porto.");
  await waitFor(() => asked.length > 0, "the model's first call");
  await host.stop();
  const input = JSON.stringify({
    hook_event_name: "UserPromptSubmit",
    session_id: "s",
    prompt: "My brother Rui sails in Faro.",
  });
  await keepsake(["hook", ...flagsFor(host.dir)], { input });
  await keepsake(["doctor", "--repair", ...flagsFor(host.dir)]);
  await host.restart();
  await waitFor(() => host.turn(owner, "hello").then(() => /Rui sails/.test(asked.join())), "the model to be asked");
});
