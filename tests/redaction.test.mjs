import assert from "node:assert/strict";
import { readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { redact } from "../js/memory.js";
import { Host, owner, text, web } from "./support/host.mjs";
import { fakePassword, fakeToken, filesHolding, server } from "./support/store.mjs";

test("the value goes and the label stays, once and for all", () => {
  const password = fakePassword();
  for (const [before, secret, after] of [
    ["ssn: ", ["123", "45", "6789"].join("-"), ""],
    ["credit card ", `4111${" 1111".repeat(3)}`, ""],
    ["my password is ", password, ""],
    ['{"password": "', password, '"}'],
    ["AUTH ", password, ""],
    ["net use Z: \\\\files\\team ", password, " /user:ann"],
    ["WIFI:T:WPA;S:Home;P:", password, ";;"],
    ["username ann password 0 ", password, ""],
    ["I log in with ", password, "."],
    ["Backup codes:\n1. ", "4821 9375 1029 3847", ""],
    ["mysql -p -h db -p", password, " shop"],
    ["密钥是", fakeToken(), "请保存"],
  ]) {
    const redacted = redact(before + secret + after);
    assert.equal(redacted.replace(/\[REDACTED:[\w-]+\]/, "…"), `${before}…${after}`);
    assert.equal(redact(redacted), redacted);
  }
});

test("code, ids and talk about secrets are left as they are", (t) => {
  const host = new Host(t);
  for (const content of [
    "const token = lexer.next()",
    "PASSWORD=$(cat ./pw)",
    "23fb7d43-c2d9-45c9-8d41-f04b2beb88bd",
    "commit 9f4fb61c0a7de3b2e8b34661cb9a534ea73c1211",
    "Add a credit card form",
    "I log in with Google",
    "AUTH failed",
  ]) {
    assert.equal(host.fire("before_message_write", { message: host.user(owner, content) }, {}), undefined, content);
  }
});

test("thinking and image blocks stay byte-identical beside a redacted one", (t) => {
  const [host, token] = [new Host(t), fakeToken()];
  const thinking = { type: "thinking", thinking: `use ${token}`, thinkingSignature: `Eq/${token}+A==` };
  const image = { type: "image", mimeType: "image/png", data: `iVBOR/${token}+` };
  const message = host.assistant({ ...thinking }, { ...image }, `use ${token}`);
  for (const hook of ["before_message_write", "tool_result_persist"]) {
    const { content } = host.fire(hook, { message }, {}).message;
    assert.deepEqual(content, [thinking, image, text(redact(`use ${token}`))]);
    assert.ok(!content[2].text.includes(token));
  }
});

test("a secret in a prompt, a call, a result or an answer reaches neither transcript nor store", async (t) => {
  const [host, chat, token] = [new Host(t), web(), fakeToken()];
  const turn = await host.begin(chat, [text(`deploy with ${token}`)]);
  const result = { content: [text(`found ${token}`)], details: { env: [{ GITHUB_TOKEN: token }] } };
  await turn.call("exec", { command: `login ${token}` }, { result, wrapped: true });
  await turn.call("memory_store", { content: `key ${token}`, project: token, metadata: { note: token } });
  await turn.end(`I used ${token}. ${"It went well. ".repeat(20)}`);
  const transcript = JSON.stringify(host.transcript(chat));
  assert.match(transcript, /found \[REDACTED:github/);
  assert.ok(!transcript.includes(token));
  await host.reset(chat);
  assert.equal((await host.said()).length, 2);
  assert.deepEqual(filesHolding(host.dir, token), []);
});

test("a secret that is an object's key is taken out too", async (t) => {
  const [host, chat, token] = [new Host(t), web(), fakeToken()];
  await (await host.begin(chat, "list them")).call("memory_store", { content: "a key", metadata: { [token]: "live" } });
  assert.deepEqual(filesHolding(host.dir, token), []);
  assert.ok(!JSON.stringify(host.transcript(chat)).includes(token), "it is in the transcript");
});

test("with transcript redaction off the store is still screened, private, and of use", async (t) => {
  const [host, chat, password] = [new Host(t, { config: { redaction: { transcript: false } } }), web(), fakePassword()];
  const prompt = `remember the db is postgres://app:${password}@db.example/shop`;
  await host.turn(chat, prompt);
  assert.equal(host.transcript(chat)[0].content, prompt);
  assert.match(await host.turn(web(), "which postgres db?"), /db\.example/);
  assert.deepEqual(filesHolding(host.dir, password), []);
  assert.ok(!(await host.command(owner, "/memory-logs --limit 100")).includes(password));
  for (const file of server ? [] : readdirSync(host.dir))
    assert.equal(statSync(join(host.dir, file)).mode & 0o777, 0o600, file);
});

test("the blocklist adds to the built-in rules, and a pattern that does not compile is reported", async (t) => {
  const host = new Host(t, { config: { autoCapture: { blocklist: ["(?i)secret", "osprey-\\d+", "(?<=pin )\\d+"] } } });
  const token = fakeToken();
  await host.turn(owner, `SECRET plan Osprey-12 ${token}`, "NO_REPLY");
  const expected = `[REDACTED] plan [REDACTED] ${redact(token)}`;
  assert.equal(host.transcript(owner)[0].content, expected);
  assert.deepEqual(await host.said(), [expected]);
  assert.match(await host.command(owner, "/memory-status"), /blocklist pattern is not applied[\s\S]*\(\?<=pin/);
});

test("outgoing text is redacted only when that is switched on", async (t) => {
  const [host, content] = [new Host(t), `here: ${fakeToken()}`];
  assert.equal(await host.fire("message_sending", { content }, {}), undefined);
  await host.reload({ config: { redaction: { outgoing: true } } });
  assert.deepEqual(await host.fire("message_sending", { content }, {}), { content: redact(content) });
  assert.equal(await host.fire("message_sending", { content: "hello" }, {}), undefined);
});
