// What a release has promised. A released store is never changed, and surface.txt only gains lines.
import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { test } from "node:test";
import { on } from "../support/cli.mjs";
import { assertWhole, released } from "../support/released.mjs";
import { database, openMemory, scratch } from "../support/store.mjs";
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
