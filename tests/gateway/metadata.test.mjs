// The host registers every plugin just to list CLI commands. That must cost nothing.
import assert from "node:assert/strict";
import { createHook } from "node:async_hooks";
import { test } from "node:test";
import { setImmediate } from "node:timers/promises";
import plugin from "../../js/plugin.js";
import { fakeApi } from "./harness/fake-api.mjs";

test("registering in cli-metadata mode opens no store, timer or socket", async () => {
  const { api } = fakeApi({ mode: "cli-metadata" });
  const runtime = test.mock.getter(api, "runtime");
  const opened = [];
  const watcher = createHook({ init: (_id, type) => opened.push(type) }).enable();
  plugin.register(api);
  await setImmediate();
  watcher.disable();

  assert.equal(runtime.mock.callCount(), 0, "the state folder was asked for");
  assert.deepEqual(
    opened.filter((type) => !["PROMISE", "Immediate", "TickObject"].includes(type)),
    [],
  );
});
