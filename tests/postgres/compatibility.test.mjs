import { test } from "node:test";
import { psql } from "../../scripts/setup/postgres.mjs";
import { assertWhole, released } from "../support/released.mjs";
import { scratch, server, storageOf } from "../support/store.mjs";

for (const [name, dump] of released(".sql.gz")) {
  test(`the store ${name} opens whole`, async (t) => {
    const dir = scratch();
    const extension = "SELECT pg_advisory_lock(1801807216); CREATE EXTENSION IF NOT EXISTS vector;";
    psql(server, `${extension}\n${dump}\nALTER SCHEMA released RENAME TO ${storageOf(dir).storage.schema}`);
    await assertWhole(t, dir, name);
  });
}
