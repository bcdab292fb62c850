// TLS, passwords, limits and privileges, on a server that asks for all of them.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { open } from "../../js/memory.js";
import { Cluster, findPostgres, psql } from "../../scripts/setup/postgres.mjs";
import { keepsake } from "../support/cli.mjs";
import { Host, owner, web } from "../support/host.mjs";
import { fakePassword, openMemory, scratch } from "../support/store.mjs";

const [cluster, password, keys] = [await Cluster.create("fsync = off"), fakePassword(), scratch()];
const caFile = join(keys, "server.crt");
const subject = ["-subj", "/CN=localhost", "-addext", "subjectAltName=DNS:localhost"];
execFileSync(
  "openssl",
  ["req", "-x509", "-newkey", "rsa:2048", "-nodes", "-keyout", "server.key", "-out", caFile, ...subject],
  {
    cwd: keys,
    stdio: "ignore",
    env: { PATH: `${findPostgres()}:${process.env.PATH}` },
  },
);
psql(
  cluster.url,
  `CREATE ROLE plain LOGIN PASSWORD '${password}'; CREATE SCHEMA keepsake AUTHORIZATION plain; ALTER SYSTEM SET ssl = on`,
);
cluster.stop();
for (const name of ["server.crt", "server.key"]) cluster.write(name, readFileSync(join(keys, name)));
cluster.write("pg_hba.conf", "host all postgres 127.0.0.1/32 trust\nhostssl all plain 127.0.0.1/32 scram-sha-256\n");
cluster.start();

const address = (secret) => ["postgres://plain", `${secret}@localhost:${cluster.port}/postgres`].join(":");
const config = (storage) => ({ storage: { url: address(password), tls: { caFile }, ...storage } });

test("TLS is used as configured, and a certificate that nobody vouches for is refused", async (t) => {
  const status = async (tls) =>
    (await (await openMemory(t, { config: config({ tls }) })).command("/memory-status")).text;
  assert.match(await status({ caFile }), /Store: PostgreSQL at localhost/);
  assert.match(await status({ mode: "require" }), /Store: PostgreSQL at localhost/);
  assert.match(await status({ mode: "verify-full" }), /unreachable.*self-signed certificate/s);
  await assert.rejects(status({ mode: "disable" }), { code: "invalid_config", message: /no encryption/ });
});

test("a URL works as a hosted service prints it", async (t) => {
  const status = async (url, env) => {
    const file = join(scratch(), "config.json");
    writeFileSync(file, JSON.stringify({ storage: { url }, embeddings: { provider: "off" } }));
    const { out, err } = await keepsake(["status", "--dir", scratch(), "--config", file], { env });
    return out + err;
  };
  const [secured, connected] = [address(password), /Store: PostgreSQL at/];
  const plain = await Cluster.create("fsync = off");
  t.after(() => plain.remove());
  for (const [url, expected, env] of [
    [secured, connected],
    [`${secured}?sslmode=allow`, connected],
    [`${secured}?sslmode=prefer`, connected],
    [`${secured}?sslmode=require&channel_binding=require`, connected],
    [`${secured}?sslmode=verify-full&sslrootcert=system`, connected, { SSL_CERT_FILE: caFile }],
    [`${secured}?sslrootcert=system`, /self-signed certificate/],
    [`${secured.replace("localhost", "127.0.0.1")}?sslmode=verify-ca&sslrootcert=${caFile}`, connected],
    [`${secured.replace("localhost", "127.0.0.1")}?sslmode=verify-full&sslrootcert=${caFile}`, /does not match/],
    [secured, /no encryption/, { PGSSLMODE: "disable" }],
    // This user gets in without a password, so there is nothing to bind.
    [`${cluster.url}?channel_binding=require`, /channel binding is required/],
    [`${plain.url}?sslmode=prefer&channel_binding=prefer`, connected],
    [`${plain.url}?sslmode=require`, /does not support SSL/],
    [`${plain.url}?sslmode=sometimes`, /`sslmode` must be/],
  ]) {
    assert.match(await status(url, env), expected, url.replace(password, ""));
  }
});

test("without pgvector keyword recall works, and status says what to install", async (t) => {
  const embed = async (texts) => texts.map(() => [1, 0]);
  const memory = await open({ dir: scratch(), embed, config: { ...config(), embeddings: { provider: "host" } } });
  t.after(() => memory.close());
  await memory.observe({ session: "s", messages: [{ id: 1, role: "user", text: "The kayak is green." }] });
  await memory.settle();
  assert.match((await memory.search({ query: "kayak" }))[0].text, /green/);
  assert.match(
    (await memory.command("/memory-status")).text,
    /lacks pgvector.*Fix: install pgvector.*CREATE EXTENSION vector/s,
  );
});

test("the pool and the statement time-out are kept", async (t) => {
  const url = `${address(password)}?application_name=pooled`;
  const memory = await openMemory(t, { config: config({ url, poolSize: 2, statementTimeoutMs: 1_000 }) });
  await Promise.all(Array.from({ length: 20 }, () => memory.search({ query: "kayak" })));
  assert.equal(psql(cluster.url, "SELECT count(*) FROM pg_stat_activity WHERE application_name = 'pooled'"), "2");
  const slow =
    "CREATE FUNCTION slow() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN PERFORM pg_sleep(60); RETURN NEW; END'";
  psql(
    cluster.url,
    `${slow}; CREATE TRIGGER slow BEFORE INSERT ON keepsake.working FOR EACH ROW EXECUTE FUNCTION slow()`,
  );
  await assert.rejects(memory.setWorking({ session: "s", key: "k", value: 1 }), { code: "timeout" });
});

test("no password, right or wrong, is in any reply, log or file", async (t) => {
  for (const secret of [password, fakePassword()]) {
    const host = new Host(t, { config: { ...config({ url: address(secret) }), debug: true } });
    await host.turn(web(), "The canoe is red.");
    const said = [host.warnings, host.infos, await host.method("memory.status")];
    for (const name of ["status", "config", "health", "validate", "logs"])
      said.push(await host.command(owner, `/memory-${name}`));
    if (secret !== password) {
      assert.match(JSON.stringify(said), /password authentication failed/);
      said.push(readdirSync(host.dir).map((name) => readFileSync(join(host.dir, name), "utf8")));
    }
    for (const extra of [[], [address(secret)]]) {
      const { out, err } = await keepsake(["migrate", "--to", address(secret), ...extra, "--dir", scratch()]);
      said.push(out, err);
    }
    assert.ok(!JSON.stringify(said).includes(secret));
  }
});

test("a URL that is none, or a secret that was not resolved, never falls back to SQLite", async (t) => {
  await assert.rejects(openMemory(t, { config: config({ url: `mysql:${password}` }) }), (error) => {
    return error.code === "invalid_config" && !error.message.includes(password);
  });
  const host = new Host(t, { config: { storage: { url: { source: "env", provider: "default", id: "DB" } } } });
  await host.turn(web(), "The canoe is red.");
  assert.match(await host.command(owner, "/memory-status"), /unresolved secret reference/);
  assert.deepEqual(
    readdirSync(host.dir).filter((name) => !name.startsWith("waiting-")),
    [],
  );
});
