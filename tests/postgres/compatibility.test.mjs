import { readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";
import { gunzipSync } from "node:zlib";
import { psql } from "../../scripts/setup/postgres.mjs";
import { assertWhole, STORES } from "../support/released.mjs";
import { scratch, server, storageOf } from "../support/store.mjs";

for (const name of readdirSync(STORES).filter((name) => name.endsWith(".sql.gz"))) {
  test(`the store ${name} opens whole`, async (t) => {
    const [dir, dump] = [scratch(), gunzipSync(readFileSync(new URL(name, STORES))).toString()];
    const extension = "SELECT pg_advisory_lock(1801807216); CREATE EXTENSION IF NOT EXISTS vector;";
    psql(server, `${extension}\n${dump}\nALTER SCHEMA released RENAME TO ${storageOf(dir).storage.schema}`);
    await assertWhole(t, dir, name);
  });
}
