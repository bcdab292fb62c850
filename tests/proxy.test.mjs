// The host sets its proxy up on the main thread, as this does.
import assert from "node:assert/strict";
import { once } from "node:events";
import http from "node:http";
import { connect } from "node:net";
import { test } from "node:test";
import { LOOPBACK } from "./gateway/harness/loopback.mjs";
import { waitFor } from "./gateway/harness/wait.mjs";
import { startRelay, synced } from "./support/relay.mjs";
import { scratch } from "./support/store.mjs";

test("sync and the model's download go through the main thread's proxy", async (t) => {
  const relay = await startRelay(t);
  const { port } = new URL(relay.url);
  const carried = [];
  const proxy = http.createServer().on("connect", (_request, near) => {
    const far = connect(port, LOOPBACK, () => near.write("HTTP/1.1 200 OK\r\n\r\n"));
    near.on("data", (bytes) => carried.push(String(bytes)));
    for (const socket of [near, far]) socket.on("error", () => {}).unref();
    near.pipe(far).pipe(near);
  });
  await once(proxy.listen(0, LOOPBACK).unref(), "listening");
  t.after(http.setGlobalProxyFromEnv({ http_proxy: `http://${LOOPBACK}:${proxy.address().port}` }));

  const memory = await relay.open({ config: { embeddings: { baseUrl: relay.url, cacheDir: scratch() } } });
  await memory.tool("memory_store", { content: "The kayak is green." });
  await synced(memory);
  assert.deepEqual(relay.contents(), ["The kayak is green."]);
  assert.match(carried.join(""), /The kayak is green/);
  await waitFor(() => /GET \S+tokenizer\.json/.test(carried.join("")), "the download");
});
