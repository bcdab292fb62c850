// Where the key may go. Addresses that are refused outright are tested in src/exchange/relay/service.rs.
import assert from "node:assert/strict";
import { test } from "node:test";
import { startRelay, status, texts } from "./support/relay.mjs";
import { caller } from "./support/tour.mjs";

test("a redirect to another origin is not followed", async (t) => {
  const [relay, other] = [await startRelay(t), await startRelay(t)];
  for (const code of [301, 302, 307, 308]) {
    relay.before = ({ url, response }) => response.writeHead(code, { location: other.url + url }).end();
    const memory = await relay.open();
    await memory.settle();
    assert.match(await status(memory), /redirects elsewhere/);
    await memory.close();
  }
  assert.deepEqual(other.requests, []);
});

test("a redirect within the origin is followed, and a slash after apiUrl does no harm", async (t) => {
  const relay = await startRelay(t);
  relay.before = ({ name, url, response }) =>
    name === "POST /v1/memories" &&
    !url.includes("moved") &&
    response.writeHead(307, { location: `${url}?moved` }).end();
  const memory = await relay.open({ config: { apiUrl: `${relay.url}/` } });
  await caller(memory)("memory_store", { content: "The quay was rebuilt" });
  await memory.settle();
  assert.deepEqual(relay.contents(), ["The quay was rebuilt"]);
});

test("a reply without end is cut off", async (t) => {
  const relay = await startRelay(t);
  relay.before = ({ response }) => {
    const pour = () => response.write(" ".repeat(1 << 20));
    response.writeHead(200).on("drain", pour);
    pour();
  };
  const memory = await relay.open();
  await memory.settle();
  assert.match(await status(memory), /larger than the limit/);
});

test("a key or an address that cannot be used is reported but not shown, and memory works", async (t) => {
  const relay = await startRelay(t);
  for (const [config, problem] of [
    [{ apiKey: `${relay.key}\nmore` }, /Nothing is synced: apiKey holds/],
    [{ apiUrl: relay.url.replace("//", "//ann:quillfeather@") }, /Nothing is synced: apiUrl may hold no/],
    [{ apiUrl: relay.url.replace("http", "ftp") }, /Nothing is synced: apiUrl must use https/],
  ]) {
    const memory = await relay.open({ config });
    await caller(memory)("memory_store", { content: "The quay was rebuilt" });
    await memory.settle();
    const shown = await status(memory);
    assert.match(shown, problem);
    assert.ok(!shown.includes(relay.key) && !shown.includes("quillfeather"));
    assert.deepEqual(await texts(memory), ["The quay was rebuilt"]);
  }
  assert.deepEqual(relay.requests, []);
});

test("an address that the model chose is not called", async (t) => {
  const [relay, other] = [await startRelay(t), await startRelay(t)];
  const memory = await relay.open();
  await caller(memory)("memory_store_async", { content: "The quay was rebuilt", webhook_url: other.url });
  await caller(memory)("context_build", { query: "quay", llm_api_url: other.url });
  await memory.settle();
  assert.deepEqual([other.requests, relay.requests.filter(({ raw }) => raw.includes(other.url))], [[], []]);
});
