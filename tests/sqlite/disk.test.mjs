// Faults of the disk. Each acts on this whole process, so they have a file of their own.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { chmodSync, mkdirSync, rmSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { DatabaseSync } from "node:sqlite";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { Host, owner, web } from "../support/host.mjs";
import { database } from "../support/store.mjs";

const onLinux = { skip: process.platform !== "linux" && "it takes prlimit and seteuid" };
const status = (host) => host.command(owner, "/memory-status");

test(
  "on a full disk turns go on and status says so; with room again, the missed turn is stored",
  onLinux,
  async (t) => {
    const [host, chat] = [new Host(t), web()];
    const limitFiles = (bytes) => execFileSync("prlimit", [`--pid=${process.pid}`, `--fsize=${bytes}:unlimited`]);
    await host.turn(web(), "The kayak is green.", "NO_REPLY");
    limitFiles(1);
    try {
      assert.match(await host.turn(chat, "Is the kayak green? The canoe is red.", "NO_REPLY"), /kayak is green/);
      assert.match(await status(host), /DEGRADED.*(disk I\/O error|disk is full)/s);
    } finally {
      limitFiles("unlimited");
    }
    await host.turn(chat, "The raft is blue.", "NO_REPLY");
    assert.deepEqual((await host.said()).sort(), [
      "Is the kayak green? The canoe is red.",
      "The kayak is green.",
      "The raft is blue.",
    ]);
  },
);

test(
  "in a read-only folder turns go on and status says so; once it can be written, they are stored",
  onLinux,
  async (t) => {
    const [host, chat, root] = [new Host(t), web(), process.geteuid() === 0];
    await host.stop();
    // The worker loads its code, and finds no folder, before this process gives up being root.
    rmSync(host.dir, { recursive: true, force: true });
    writeFileSync(host.dir, "");
    await host.restart();
    await status(host);
    rmSync(host.dir);
    mkdirSync(host.dir, { mode: 0o555 });
    for (const folder of [host.stateDir, dirname(host.stateDir)]) chmodSync(folder, 0o755);
    if (root) process.seteuid(65534);
    try {
      assert.equal(await host.turn(chat, "The canoe is red.", "NO_REPLY"), "");
      assert.match(await status(host), /cannot be used.*EACCES.*Fix: .*permissions/s);
    } finally {
      if (root) process.seteuid(0);
    }
    chmodSync(host.dir, 0o700);
    await host.turn(chat, "The raft is blue.", "NO_REPLY");
    assert.deepEqual((await host.said()).sort(), ["The canoe is red.", "The raft is blue."]);
  },
);

test("under a lock held for ten seconds recall answers and status says so; then the turn lands", async (t) => {
  const host = new Host(t);
  await host.turn(web(), "The kayak is green.", "NO_REPLY");
  using other = new DatabaseSync(database(host.dir), { timeout: 10_000 });
  other.exec("BEGIN IMMEDIATE");
  const turn = await host.begin(web(), "Is the kayak green?");
  assert.match(turn.recalled, /kayak is green/);
  const ended = turn.end("It is green, and has two seats.");
  await sleep(10_000);
  assert.match(await status(host), /The store is locked, and writes have waited for \d+ s/);
  other.exec("COMMIT");
  await ended;
  assert.equal((await host.said()).length, 3);
  assert.match(await status(host), /^Keepsake: OK/);
});
