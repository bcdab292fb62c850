// The web page over plain HTTP: whom it lets in, what it refuses, and its figures.
import assert from "node:assert/strict";
import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { get } from "node:http";
import { test } from "node:test";
import { daysAgo, openFacts, stranger } from "./support/facts.mjs";
import { Host, text, web } from "./support/host.mjs";
import { servePage } from "./support/page.mjs";
import { database, edit, fakeToken, fileOnly, filesHolding, rows, scratch } from "./support/store.mjs";

async function withNote(t) {
  const memory = await openFacts(t);
  return { memory, id: await memory.store("The kiln fires on Tuesdays"), site: await servePage(t, memory.dir) };
}

test("without this run's token, everything gets 401 and nothing of the store", async (t) => {
  const { memory, id, site } = await withNote(t);
  const { origin, hostname, searchParams } = new URL(site.url);
  const other = new URL((await servePage(t, memory.dir)).url).search;
  assert.equal(hostname, "127.0.0.1");
  for (const path of ["/", "/?view=memories", "/?token=", `/${other}`, "/favicon.ico", `/?view=item&id=${id}`]) {
    for (const options of [{}, { method: "POST", body: `action=forget&id=${id}` }, { method: "DELETE" }]) {
      const response = await fetch(origin + path, options);
      assert.equal(response.status, 401, path);
      assert.doesNotMatch(await response.text(), new RegExp(`kiln|${searchParams.get("token")}`));
    }
  }
  assert.match(await (await fetch(site.url)).text(), /kiln/);
  const headers = { authorization: `Bearer ${searchParams.get("token")}` };
  assert.match(await (await fetch(origin, { headers })).text(), /kiln/);
});

test("another site's form or host name is refused, even with the token", async (t) => {
  const { memory, id, site } = await withNote(t);
  for (const origin of ["http://elsewhere.test", "http://127.0.0.1:1", "null"]) {
    assert.equal((await site.post({ action: "forget", id }, { origin })).status, 403);
  }
  const statusFor = async (host) =>
    (await once(get(site.url, { headers: { host } }), "response"))[0].resume().statusCode;
  assert.equal(await statusFor("elsewhere.test"), 403);
  assert.equal(await statusFor("127.0.0.1.elsewhere.test:80"), 403);
  assert.equal(await statusFor("localhost:9000"), 200);
  await site.html({ view: "forget", action: "forget", id });
  assert.deepEqual(await memory.active(), ["The kiln fires on Tuesdays"]);
});

test("the policy allows no script and nothing from outside, and no page is cached", async (t) => {
  const { site } = await withNote(t);
  const { headers } = await fetch(site.url);
  const policy = headers.get("content-security-policy");
  assert.match(policy, /default-src 'none'.*script-src 'none'.*frame-ancestors 'none'/);
  assert.doesNotMatch(policy, /unsafe|\*|http/);
  assert.equal(headers.get("cache-control"), "no-store");
});

test("a bad request is told what is wrong, and changes nothing", async (t) => {
  const { memory, id, site } = await withNote(t);
  const ask = (fields) => fetch(site.at(fields));
  for (const [send, status, message] of [
    [() => ask({ view: "nothing" }), 404, /no such page/],
    [() => ask({ view: "item", id: "<b>" }), 404, /No memory has the id/],
    [() => ask({ view: "entities", id }), 404, /No entity has the id/],
    [() => ask({ scope: "main/nobody" }), 404, /no such scope/],
    [() => ask({ view: "memories", kind: "' OR 1" }), 400, /no such kind/],
    [() => ask({ view: "memories", before: "-1" }), 400, /not an id/],
    [() => fetch(site.url, { method: "PUT" }), 405, /Not allowed/],
    [() => site.post({ action: "drop", id }), 400, /no such action/],
    [() => site.post({ action: "keep", id }), 404, /Nothing to settle/],
    [() => site.post({ action: "correct", id, text: " " }), 400, /empty/],
    [() => site.post({ action: "correct", id, text: "word ".repeat(10_001) }), 413, /at most 50000.*(word ){10001}/s],
    [() => site.post({ action: "correct", id, text: "x".repeat(5_000_000) }), 413, /at most 1000000 bytes/],
  ]) {
    const response = await send();
    assert.equal(response.status, status, String(send));
    assert.match(await response.text(), message);
  }
  assert.deepEqual(await memory.active(), ["The kiln fires on Tuesdays"]);
});

test("a correction passes the screen", async (t) => {
  const { memory, id, site } = await withNote(t);
  const secret = fakeToken();
  assert.equal((await site.post({ action: "correct", id, text: `The kiln's key is ${secret}` })).status, 303);
  assert.match((await memory.active())[0], /^The kiln's key is/);
  assert.deepEqual(filesHolding(memory.dir, secret), []);
});

test("every view of an empty store opens, and a damaged store says so", async (t) => {
  const site = await servePage(t, scratch());
  for (const view of ["overview", "memories", "messages", "search", "entities", "injections", "conflicts"]) {
    assert.match(await site.html({ view, q: "kiln" }), /class="empty"><h2>No/, view);
  }
});

test("a store that does not open is named on the page", fileOnly, async (t) => {
  const dir = scratch();
  writeFileSync(database(dir), "not a database ".repeat(100));
  const { url } = await servePage(t, dir);
  const response = await fetch(url);
  assert.equal(response.status, 503);
  assert.match(await response.text(), /keepsake doctor/);
  assert.equal((await fetch(new URL(url).origin)).status, 401);
});

test("paging shows each memory and message once, newest first, while more arrive", async (t) => {
  const memory = await openFacts(t);
  const site = await servePage(t, memory.dir);
  const numbers = Array.from({ length: 120 }, (_, n) => n);
  for (const n of numbers) {
    const caller = n % 2 ? stranger("7") : undefined;
    await memory.store(`Crate ${n} holds glaze`, {}, caller);
    await memory.hear(`Crate ${n}?`, { caller });
  }
  for (const [fields, expected] of [
    [{ view: "memories" }, numbers],
    [{ view: "messages" }, numbers],
    [{ view: "memories", scope: "main/owner" }, numbers.filter((n) => n % 2 === 0)],
    [{ view: "messages", scope: "main/person/telegram/7" }, numbers.filter((n) => n % 2)],
  ]) {
    const seen = [];
    for (let link = site.at(fields); link; ) {
      const html = await (await fetch(new URL(link, site.url))).text();
      seen.push(...[...html.matchAll(/>Crate (\d+)/g)].map(([, n]) => Number(n)));
      link = html.match(/rel="next" href="(.*?)"/)?.[1].replaceAll("&amp;", "&");
      await memory.store(`Shelf ${seen.length} of the ${Object.values(fields)} is full`);
    }
    assert.deepEqual(seen, expected.toReversed());
  }
});

test("the growth chart runs from the first memory to today", async (t) => {
  const memory = await openFacts(t);
  await memory.tell("I live in Porto", { time: "2024-03-09T12:00:00Z" });
  await memory.tell("I like green tea", { time: daysAgo(1) });
  const html = await (await servePage(t, memory.dir)).html({});
  assert.match(html, /aria-label="Memories: from none on 8 Mar 2024 to 2 on /);
  assert.match(html, /Memories<span>\+1 in 7 days/);
});

test("a gateway's tool latency reaches a page in another process, and is kept for a week", async (t) => {
  const host = new Host(t);
  const call = (durationMs, error) =>
    host.fire("after_tool_call", { toolName: "web_fetch", toolCallId: "c", durationMs, error }, { sessionKey: "k" });
  for (let n = 0; n < 18; n++) call(64);
  call(4096);
  call(4096, "refused");
  const turn = await host.begin(web(), "List it, please.");
  await turn.call("ls", {}, { result: { content: [text("a")] }, wrapped: true });
  await turn.end();
  await host.rows("SELECT 1");
  const site = await servePage(t, host.dir);
  const html = await site.html({});
  assert.match(html, /web_fetch.*?1 failed.*?<td>20<\/td><td>64 ms<\/td><td>4.1 s<\/td>.*?>ls<.*?<td>1<\/td>/);
  assert.doesNotMatch(html, /tool_call/);

  edit(host.dir, "UPDATE latency SET day = day - 7");
  assert.match(await site.html({}), /No calls in the last 7 days/);
  const memory = await openFacts(t, { dir: host.dir });
  await memory.store("The kiln is new");
  await memory.close();
  assert.deepEqual(rows(host.dir, "SELECT name, calls FROM latency"), [{ name: "memory_store", calls: 1 }]);
});
