// A user's first minutes: the README's own lines, with the second one forgotten at first.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, before, test } from "node:test";
import { installedFiles } from "./harness/files.mjs";
import { bareHost, recalled } from "./harness/host.mjs";
import { clone } from "./harness/package.mjs";
import { waitFor } from "./harness/wait.mjs";

/** The lines of the first block of shell commands in a page. */
const linesOf = (page) =>
  /```sh\n(.*?)\n```/s.exec(readFileSync(new URL(`../../${page}`, import.meta.url), "utf8"))[1].split("\n");
const [INSTALL, GRANT] = linesOf("README.md");

let host;
let checkout;

before(async () => {
  host = await bareHost();
  checkout = clone(host.home.dir);
  await host.home.shell(INSTALL, checkout);
  host.home.patchConfig({ plugins: { entries: { keepsake: { config: { embeddings: { provider: "off" } } } } } });
  await host.start();
});
after(() => host?.stop());

test("a clone installs with no native module and no development tool", () => {
  const files = installedFiles(host.home);
  assert.ok(files.includes("pkg/keepsake.wasm"));
  assert.deepEqual(
    files.filter((file) => /\.node$|@biomejs|typescript/.test(file)),
    [],
  );
});

test("without the permission, status gives the command that mends it and the time of the last capture", async () => {
  await host.say("unpermitted", "My locker is number 41.");
  const status = await host.command("/memory-status");
  assert.ok(status.includes(GRANT), status);
  assert.match(status, /^Last capture:/m);
  assert.equal(host.home.config().plugins.entries.keepsake.hooks?.allowConversationAccess, undefined);
});

test("that command makes the running gateway remember", async () => {
  await host.home.shell(GRANT, checkout);
  await waitFor(() => host.gateway.log().includes("config hot reload applied"), "the reload");
  assert.doesNotMatch(await host.command("/memory-status"), /allowConversationAccess true/);

  await host.say("permitted", "My cello teacher is called Marguerite.");
  await host.stored("Marguerite");
  const [request] = await host.say("another", "Who is my cello teacher?");
  assert.match(recalled(request), /Marguerite/);
});

test("the guide's line puts `keepsake` on the path, and that finds the gateway's store", async () => {
  await host.home.shell(linesOf("docs/agents.md")[0], checkout);
  assert.match(await host.home.shell("keepsake search cello", host.home.dir), /Marguerite/);
});
