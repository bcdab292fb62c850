// Every tool with sync on, against each reading of the service's protocol.
import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { SWITCHES, startRelay, status, synced, texts } from "./support/relay.mjs";
import { server } from "./support/store.mjs";
import { caller, tour } from "./support/tour.mjs";

const column = (rows, ...fields) => rows.map((row) => fields.map((field) => row[field]).join(" / ")).sort();

// Some of them spend their time backing off. The switches do not bear on the store, so one does for a server.
describe("every tool with sync on", { concurrency: 4 }, () => {
  for (const [name, switches] of Object.entries(SWITCHES).slice(0, server ? 1 : Infinity)) {
    test(name, async (t) => {
      const relay = await startRelay(t, switches);
      const theirs = relay.write("The wheel was serviced in Hanley");
      const memory = await relay.open();
      const results = await tour(memory);
      await synced(memory);

      const kept = [
        "Glaze for the kiln comes from Stoke",
        "The kiln cools for two days",
        "peak: 1260 in the kiln",
        "Service the kiln",
      ];
      assert.deepEqual(relay.contents(), [...kept, "The kiln fires on Tuesday", theirs.content].sort());
      const fired = relay.memories.find(({ content }) => content.includes("Tuesday"));
      assert.deepEqual([fired.importance, fired.metadata.category], [0.9, "rota"]);
      assert.equal(fired.session_id, relay.sessions.find(({ title }) => title === "Mending the kiln").id);
      assert.deepEqual(column(relay.sessions, "status", "summary"), ["ended / The kiln works again"]);
      assert.deepEqual(column(relay.decisions, "title", "status"), [
        "Heat the kiln electrically / active",
        "Heat the kiln with gas / superseded",
      ]);
      assert.deepEqual(column(relay.patterns, "title"), ["Log every kiln firing"]);
      // The tour renames it, before or after it has gone out.
      assert.match(column(relay.entities, "name", "type").join("\n"), /^Ines of the kiln( II)? \/ person$/);
      assert.deepEqual(column(relay.projects, "slug"), ["kiln-api", "kiln-web"]);
      assert.equal(relay.ties.length, 3);
      const pulled = (await memory.facts({})).find(({ text }) => text === theirs.content);
      const { created_at } = (await caller(memory)("memory_inspect", { id: pulled.id })).memory;
      assert.equal(new Date(created_at).getFullYear(), new Date().getFullYear());

      const call = caller(memory);
      await call("memory_update", { id: fired.id, content: "The kiln fires on Friday", metadata: { shift: "late" } });
      await call("memory_promote", { memory_id: results.memory_store.id, importance: 0.2 });
      await call("memory_forget", { memoryId: theirs.id });
      await call("memory_store", { content: "Bisque is fired first", project: "unregistered" });
      await synced(memory);
      const left = [...kept, "Bisque is fired first", "The kiln fires on Friday"].sort();
      assert.deepEqual(relay.contents(), left);
      assert.deepEqual([fired.importance, fired.metadata.category, fired.metadata.shift], [0.2, undefined, "late"]);
      const records = /^(Heat|Log every)/;
      assert.deepEqual(
        (await texts(memory)).filter((text) => !records.test(text)),
        left,
      );
      assert.doesNotMatch(await status(memory), /Set aside/);
      assert.deepEqual(
        relay.requests.filter(({ name, raw }) => !name || raw.includes("load the kiln")),
        [],
      );
    });
  }
});
