// The host lends its language model only within a hook that it still awaits.
import assert from "node:assert/strict";
import { AsyncLocalStorage } from "node:async_hooks";
import { test } from "node:test";
import { setImmediate } from "node:timers/promises";
import { Host, incognito, web } from "./support/host.mjs";

for (const [name, interrupt] of Object.entries({
  "shorter hooks": (host) => host.fire("session_end", { reason: "deleted" }, { sessionKey: "agent:main:other" }),
  "the ends of other turns": (host) => host.fire("agent_end", { messages: [] }, { sessionKey: incognito().key }),
})) {
  test(`the model is called in an agent_end that outlasts the call, amid ${name}`, async (t) => {
    const [scopes, calls] = [new AsyncLocalStorage(), []];
    let interruptions = 0;
    async function complete() {
      const scope = scopes.getStore();
      // A round trip to the store, after which any hook that was in flight has had its answer.
      await host.command(web(), "/memory-stats");
      await setImmediate();
      calls.push({ ...scope });
      return { text: "{}" };
    }
    const host = new Host(t, { llm: { complete } });
    const fire = host.fire.bind(host);
    host.fire = (hook, ...args) => {
      const scope = { hook, open: true };
      const reply = scopes.run(scope, fire, hook, ...args);
      return reply instanceof Promise ? reply.finally(() => Object.assign(scope, { open: false })) : reply;
    };
    const turn = await host.begin(web(), "My sister Ines keeps bees on her roof in Porto.");
    let ended = false;
    const ending = turn.end().then(() => {
      ended = true;
    });
    for (; !ended; interruptions++) await interrupt(host);
    await ending;
    assert.ok(interruptions > 0);
    assert.deepEqual(calls, [{ hook: "agent_end", open: true }]);
  });
}
