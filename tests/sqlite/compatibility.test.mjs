// What a release has promised. A released store is never changed, and surface.txt only gains lines.
import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { test } from "node:test";
import { on } from "../support/cli.mjs";
import { assertWhole, released } from "../support/released.mjs";
import { database, edit, openMemory, scratch } from "../support/store.mjs";
import { surface } from "../support/surface.mjs";

for (const [name, bytes] of released(".db.gz")) {
  test(`the store ${name} opens whole`, async (t) => {
    const dir = scratch();
    writeFileSync(database(dir), bytes, { mode: 0o600 });
    await assertWhole(t, dir, name);
    // Its vectors are a mock's, so the doctor has no model to try.
    writeFileSync(`${dir}/config.json`, JSON.stringify({ embeddings: { provider: "off" } }));
    const doctor = await on(dir)("doctor", "--config", `${dir}/config.json`);
    assert.equal(doctor.exit, 0, doctor.out);
  });
}

test("a guest's memory that a release shared as the owner's is a guest's again", async (t) => {
  const dir = scratch();
  writeFileSync(database(dir), released(".db.gz")[0][1]);
  edit(
    dir,
    `UPDATE memory SET fingerprint = (SELECT fingerprint FROM memory WHERE sender = '202' AND subject = 'birthday')
     WHERE speaker = 'the owner'`,
  );
  const memory = await openMemory(t, { dir });
  const [copy] = await memory.facts({ caller: { channel: "telegram", sender: "404" } });
  assert.equal(copy.speaker, "a guest");
});

test("the public surface is the one that is recorded", async (t) => {
  const recorded = readFileSync(new URL("../fixtures/surface.txt", import.meta.url), "utf8")
    .trim()
    .split(/\r?\n/);
  const now = await surface(await openMemory(t));
  assert.deepEqual(
    recorded.filter((line) => !now.includes(line)),
    [],
    "these were promised, and are gone",
  );
  assert.deepEqual(
    now.filter((line) => !recorded.includes(line)),
    [],
    "add these to surface.txt, to keep for good",
  );
});
