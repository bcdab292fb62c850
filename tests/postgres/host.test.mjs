import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { installHost, recalled } from "../gateway/harness/host.mjs";
import { waitFor } from "../gateway/harness/wait.mjs";
import { rows, scratch, server, storageOf } from "../support/store.mjs";

test("a real gateway, installed from the tarball, remembers on the server that a secret reference names", async (t) => {
  const dir = scratch();
  fs.writeFileSync(path.join(dir, "url"), server, { mode: 0o600 });
  const storage = { ...storageOf(dir).storage, url: { source: "file", provider: "db", id: "value" } };
  const secrets = { providers: { db: { source: "file", path: path.join(dir, "url"), mode: "singleValue" } } };
  const config = { storage, recall: { deadlineMs: 14_000 } };
  const host = await installHost({ config: { secrets, plugins: { entries: { keepsake: { config } } } } });
  t.after(() => host.stop());
  await host.start();
  assert.match(await host.command("/memory-status"), /^Keepsake: OK.*Store: PostgreSQL at 127/s);
  await host.say("one", "My dentist is Dr Vale.");
  await waitFor(() => rows(dir, "SELECT 1 FROM message").length > 0, "the message");
  const [request] = await host.say("two", "Who is my dentist?");
  assert.match(recalled(request), /Dr Vale/);
  assert.match(await host.command("/memory-why", "two"), /Dr Vale.*Why: /s);
  assert.ok(!fs.existsSync(path.join(host.storeDir, "keepsake.db")));
});
