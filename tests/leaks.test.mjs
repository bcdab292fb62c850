// A planted secret and one sender's fact, looked for through every command and method, the page, exports and sync.
// tools-contract.test.mjs does the same through every tool.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { direct, group, Host, owner } from "./support/host.mjs";
import { servePage } from "./support/page.mjs";
import { startRelay, synced } from "./support/relay.mjs";
import { fakeToken, filesHolding, openMemory, scratch } from "./support/store.mjs";

test("a secret is nowhere, and a sender's fact only where that sender or the owner's own view has it", async (t) => {
  const [relay, token, sender] = [await startRelay(t), fakeToken(), direct("202")];
  const host = new Host(t, { config: relay.config({ debug: true }) });
  await host.turn(sender, `I work at Norvale. My token is ${token}`, `Norvale, and ${token}`);
  await host.turn(sender, "Where do I work?");
  await host.command(sender, `/remember The Norvale badge opens with ${token}`);
  const ids = (await host.command(sender, "/memory-search Norvale")).match(/(?<=\[)\w{8}(?=\])/g);
  const everything = [];

  for (const chat of [direct("303"), group("-5", "303"), group("-5", "111"), owner]) {
    for (const name of host.registered.commands.keys()) {
      if (["memory-erase", "memory-backfill"].includes(name)) continue;
      for (const rest of ["", "work badge", ids[0], `${ids.at(-1)} anew`, token, `--${token}`]) {
        const reply = await host.command(chat, `/${name} ${rest}`);
        assert.doesNotMatch(reply, /Norvale/, `/${name} ${rest}`);
        everything.push(reply);
      }
    }
  }
  for (const name of host.registered.methods.keys()) {
    for (const params of [{}, { tool: "memory_recall", verbose: true }, { tool: token, format: token }]) {
      const reply = JSON.stringify(await host.method(name, params).catch((error) => error.message));
      assert.doesNotMatch(reply, /Norvale/, name);
      everything.push(reply);
    }
  }
  assert.doesNotMatch([...host.warnings, ...host.infos].join(), /Norvale/);
  assert.match(await host.command(sender, `/memory-show ${ids[0]}`), /Norvale/);
  await host.stop();

  const [memory, site] = [await openMemory(t, { dir: host.dir, config: relay.config() }), await servePage(t, host.dir)];
  await synced(memory);
  for (const view of ["overview", "memories", "messages", "entities", "injections"])
    everything.push(await site.html({ view }));
  for (const format of ["jsonl", "markdown", "memoryrelay"]) {
    const file = join(scratch(), "export");
    await memory.export({ file, format });
    everything.push(readFileSync(file, "utf8"));
  }
  const sent = relay.requests.map(({ url, raw }) => url + raw).join();
  assert.match(sent, /Norvale/);
  assert.ok(![...everything, sent, ...host.warnings, ...host.infos].some((text) => text.includes(token)));
  assert.deepEqual(filesHolding(host.dir, token), []);
});
