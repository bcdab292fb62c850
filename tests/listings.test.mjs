// The commands that show what the tools keep, and which tools are offered.
import assert from "node:assert/strict";
import { test } from "node:test";
import manifest from "../package.json" with { type: "json" };
import { direct, group, Host, owner } from "./support/host.mjs";
import { openMemory } from "./support/store.mjs";

const LISTINGS = {
  "/memory-search green kayak": /\(score [\d.]+, boats, \d{4}-\d\d-\d\d\)\n {2}The kayak is green/,
  "/memory-context what colour is the kayak --max-tokens 200 --ai-enhanced --search-mode keyword": /kayak is green/,
  "/memory-sessions --active --project harbour": /Dredging \(active, harbour, \d{4}-.*, 0 min\)/,
  "/memory-decisions --tags db --status active": /Use Postgres \(active, harbour, \d{4}-.*\)\n {2}It has ranges/,
  "/memory-patterns": /Retry with jitter \(network\)\n {2}Spread retries/,
  "/memory-patterns spread retries --category network": /Retry with jitter/,
  "/memory-entities --limit 5": /Ines \(person, 0 relations\)/,
  "/memory-projects": /harbour \(Harbour works, \d+ memor(y|ies)\)\n {2}Berths/,
  "/memory-agents": /\] Scout\n {2}Finds things/,
};

async function filled(t, chat) {
  const host = new Host(t);
  for (const [tool, args] of Object.entries({
    project_register: { slug: "harbour", name: "Harbour works", description: "Berths and cranes" },
    session_start: { title: "Dredging", project: "harbour" },
    memory_store: { content: "The kayak is green.", metadata: { category: "boats" } },
    decision_record: { title: "Use Postgres", rationale: "It has ranges", project: "harbour", tags: ["db"] },
    pattern_create: { title: "Retry with jitter", description: "Spread retries\nout", category: "network" },
    entity_create: { name: "Ines", type: "person" },
    agent_create: { name: "Scout", description: "Finds things" },
  })) {
    assert.equal((await host.tool(chat, tool, args)).details.error, undefined, tool);
  }
  return host;
}

test("each listing shows its own chat's records, and nobody else's", async (t) => {
  const [club, others] = [group("-5", "202"), [group("-6", "111"), direct("202")]];
  for (const [writer, reader, stranger] of [
    [owner, owner, group("-5", "111")],
    [club, group("-5", "303"), owner],
  ]) {
    const host = await filled(t, writer);
    for (const [line, expected] of Object.entries(LISTINGS)) {
      assert.match(await host.command(reader, line), expected);
      for (const chat of [stranger, ...others]) {
        assert.doesNotMatch(
          await host.command(chat, line),
          /kayak|Dredging|Postgres|jitter|Ines|Berths|Scout|Keepsake:/,
        );
      }
    }
  }
});

test("flags narrow a listing, and a bad one is explained", async (t) => {
  const host = await filled(t, owner);
  for (const [line, expected] of [
    ["/memory-search kayak --project other", /No memory matches/],
    ["/memory-search --limit=1 make -j8 \"the kayak's\" 'green'", /kayak is green/],
    ["/memory-sessions --status ended", /None/],
    ["/memory-decisions --tags ui", /None/],
    ["/memory-patterns --category 'user interface'", /None/],
    ["/memory-search", /required.*<QUERY>/s],
    ["/memory-search kayak --threshold 7", /`threshold` must be at most 1/],
    ["/memory-decisions --status maybe", /`status` must be one of/],
    ["/memory-projects --colour red", /unexpected argument '--colour'/],
  ]) {
    assert.match(await host.command(owner, line), expected, line);
  }
});

test("an id from a listing can be forgotten, by those who may see it", async (t) => {
  const host = await filled(t, owner);
  for (const [line, word] of [
    ["/memory-search kayak", "kayak"],
    ["/memory-decisions", "Postgres"],
    ["/memory-patterns", "jitter"],
  ]) {
    const [id] = /\[[\w-]+\]/.exec(await host.command(owner, line));
    assert.doesNotMatch(await host.command(group("-5", "111"), `/memory-forget ${id}`), new RegExp(`Forgot|${word}`));
    assert.match(await host.command(owner, `/memory-forget ${id}`), new RegExp(`^Forgot .*${word}`));
    assert.doesNotMatch(await host.command(owner, line), new RegExp(word));
  }
});

test("validate grades seven checks, config is the owner's, and update gives the version", async (t) => {
  const host = new Host(t);
  assert.match(await host.command(owner, "/memory-validate"), /^(PASS .*\n){7}\nGrade: PASS/m);
  assert.match(await host.command(group("-5", "111"), "/memory-config"), /for the owner/);
  assert.match(
    await host.command(owner, "/memory-config"),
    /^recall.maxTokens: 1000$.*^extraction.dailyTokens: 50000$/ms,
  );
  assert.ok((await host.command(direct("202"), "/memory-update")).startsWith(`Keepsake ${manifest.version}\n`));
  await host.restart({ hooks: {}, config: { autoRecall: false } });
  assert.match(await host.command(owner, "/memory-validate"), /WARN Recall.*FAIL Capture.*Grade: FAIL/s);
});

test("enabledTools gates what the model and the library may call, but no command", async (t) => {
  const config = { enabledTools: " Health,DECISION" };
  const offered = [...new Host(t, { config }).registered.tools.keys()];
  assert.deepEqual(
    offered.sort(),
    ["check", "list", "record", "supersede"].map((verb) => `decision_${verb}`).concat("memory_health"),
  );
  const memory = await openMemory(t, { config });
  assert.match((await memory.tool("project_list", {})).details.error, /switched off/);
  assert.equal((await memory.command("/memory-projects")).isError, undefined);
  assert.match((await memory.command("/memory-status")).text, /• health \(1\): memory_health\n• off: memory, entity/);
});

test("memory_get is offered where memory-core is not loaded", async (t) => {
  const other = (enabled) => ({
    slots: { memory: "other" },
    entries: { other: { config: { dreaming: { enabled } } } },
  });
  for (const [plugins, free] of [
    [undefined, false],
    [{ slots: { memory: "memory-core" } }, false],
    [other(undefined), false],
    [other(false), true],
    [{ slots: { memory: "none" } }, true],
    [{ deny: ["memory-core"] }, true],
    [{ entries: { "memory-core": { enabled: false } } }, true],
  ]) {
    const { tools } = new Host(t, { plugins }).registered;
    assert.deepEqual([tools.has("memory_get"), tools.has("memory_inspect")], [free, true], JSON.stringify(plugins));
  }
});
