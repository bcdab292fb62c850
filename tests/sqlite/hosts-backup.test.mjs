// The link by which `openclaw backup` finds the store, and what becomes of it in a copy of the folder.
import assert from "node:assert/strict";
import { copyFileSync, readdirSync, readlinkSync, rmSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { on } from "../support/cli.mjs";
import { Host, web } from "../support/host.mjs";
import { database } from "../support/store.mjs";

/** A stopped host whose `link` has been replaced by `replace` between its two messages. */
async function copied(t, replace) {
  const host = new Host(t);
  const [link, aside] = [join(host.dir, "for-openclaw-backup.sqlite"), join(host.stateDir, "aside")];
  await host.turn(web(), "My kayak is green.", null);
  await host.stop();
  await replace(host.dir, aside);
  await host.restart();
  await host.turn(web(), "My canoe is red.", null);
  await host.stop();
  rmSync(link);
  copyFileSync(aside, link);
  return { host, link, setAside: () => readdirSync(host.dir).filter((name) => /^replaced-.*\.db$/.test(name)) };
}

test("a snapshot in the link's place becomes the store once, and the raw copy is set aside", async (t) => {
  const { host, link, setAside } = await copied(t, (dir, aside) => on(dir)("backup", aside));
  await host.restart();
  await host.turn(web(), "My dinghy is blue.", null);
  await host.restart();
  assert.deepEqual(await host.said(), ["My kayak is green.", "My dinghy is blue."]);
  assert.deepEqual([readlinkSync(link), setAside().length], ["keepsake.db", 1]);
});

test("what a tool that follows links leaves there never becomes the store", async (t) => {
  const { host, link, setAside } = await copied(t, (dir, aside) => copyFileSync(database(dir), aside));
  await host.restart();
  assert.deepEqual(await host.said(), ["My kayak is green.", "My canoe is red."]);
  assert.deepEqual([readlinkSync(link), setAside()], ["keepsake.db", []]);
});

test("a link that leads to another store is mended", async (t) => {
  const [host, other] = [new Host(t), new Host(t)];
  await Promise.all([host.said(), other.said()]);
  const link = join(host.dir, "for-openclaw-backup.sqlite");
  rmSync(link);
  symlinkSync(database(other.dir), link);
  await host.restart();
  await host.said();
  assert.equal(readlinkSync(link), "keepsake.db");
});
