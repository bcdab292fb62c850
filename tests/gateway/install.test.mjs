// A user's first minutes: an install from git, with the permission forgotten.
import assert from "node:assert/strict";
import { after, before, test } from "node:test";
import { installedFiles } from "./harness/files.mjs";
import { installHost, recalled } from "./harness/host.mjs";
import { gitRepository } from "./harness/package.mjs";
import { waitFor } from "./harness/wait.mjs";

const GRANT = "openclaw config set plugins.entries.keepsake.hooks.allowConversationAccess true";

let host;

before(async () => {
  host = await installHost({ source: gitRepository, permitted: false });
  await host.start();
});
after(() => host?.stop());

test("a git URL installs with no native module and no development tool", () => {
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
  await host.home.cli(GRANT.split(" ").slice(1));
  await waitFor(() => host.gateway.log().includes("config hot reload applied"), "the reload");
  assert.doesNotMatch(await host.command("/memory-status"), /allowConversationAccess true/);

  await host.say("permitted", "My cello teacher is called Marguerite.");
  await host.stored("Marguerite");
  const [request] = await host.say("another", "Who is my cello teacher?");
  assert.match(recalled(request), /Marguerite/);
});
