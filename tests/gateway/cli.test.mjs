// The command line as OpenClaw runs it. Each call takes seconds, so tests/sqlite/cli.test.mjs has the detail.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { after, before, test } from "node:test";
import { keepsake } from "../support/cli.mjs";
import { bareHost } from "./harness/host.mjs";

let host;
const json = async (...args) => JSON.parse(await host.home.cli([...args, "--json"]));

before(async () => {
  host = await bareHost();
  await host.start();
  await host.say("old", "I am allergic to walnuts.");
  await host.gateway.kill();
  await host.install();
});
after(() => host?.stop());

test("openclaw keepsake reads in past chats without a gateway, and the bin finds the same store", async () => {
  assert.match(await host.home.cli(["keepsake", "backfill"]), /Backfill: 1 of 1 chat read, 2 messages added/);
  const listed = await keepsake(["list", "--json"], { env: { OPENCLAW_STATE_DIR: host.home.stateDir } });
  assert.deepEqual(
    listed.json.map(({ text }) => text),
    ["I am allergic to walnuts"],
  );
});

test("its help, flags and exit codes pass through the host", async () => {
  assert.match(await host.home.cli(["keepsake", "search", "--help"]), /Usage: openclaw keepsake search.*Example/s);
  await assert.rejects(host.home.cli(["keepsake", "show", "zzzzzzzz"]), /no memory has the id/);
});

test("openclaw memoryrelay searches, exports and deletes", async () => {
  const file = path.join(host.home.dir, "memories-export.json");
  await host.home.cli(["memoryrelay", "export"]);
  const [{ id, content }] = JSON.parse(fs.readFileSync(file, "utf8"));
  assert.match(content, /walnuts/);
  assert.equal((await json("memoryrelay", "search", "walnuts", "--limit", "1")).length, 1);
  assert.equal((await json("memoryrelay", "delete", id)).forgotten[0].id, id);
});

test("the host's deep security audit has nothing critical to say of the plugin", async () => {
  const { findings } = await json("security", "audit", "--deep");
  const ours = findings.filter((finding) => JSON.stringify(finding).includes("keepsake"));
  assert.ok(findings.length > 0);
  assert.deepEqual(
    ours.filter(({ severity }) => severity === "critical"),
    [],
  );
});
