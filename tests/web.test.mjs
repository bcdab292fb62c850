// The web page over plain HTTP: whom it lets in, what it refuses, and its figures.
import assert from "node:assert/strict";
import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { get } from "node:http";
import { test } from "node:test";
import { DAY, daysAgo, openFacts, stranger } from "./support/facts.mjs";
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
    [() => ask({ view: "memories", from: "soon" }), 400, /date is written like/],
    [() => ask({ view: "conversations", id }), 404, /No message has the id/],
    [() => ask({ view: "forget", all: "yes" }), 400, /no list of memories/],
    [() => site.post({ action: "keep", id: "<b>" }), 404, /No memory has the id/],
    [() => site.post({ action: "forget", id: "<b>" }), 404, /No memory has the id/],
    [() => site.post({ action: "add", text: " " }), 400, /nothing to remember/],
    [() => site.post({ action: "plan", text: "Buy clay", date: "never" }), 400, /cannot be.*Buy clay/s],
    [() => site.post({ action: "correct", id, text: " " }), 400, /cannot be empty/],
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

test("every view of an empty store says what to do next", async (t) => {
  const site = await servePage(t, scratch());
  const lists = ["memories", "conversations", "messages", "entities", "agenda", "conflicts", "injections"];
  for (const view of [...lists, "overview", "search", "try", "totals", "scopes", "forget"]) {
    assert.match(await site.html({ view }), /class="empty"><h2>[^<]+<\/h2><p>[^<]{20,}/, view);
  }
});

test("two requests to forget that race both end well", async (t) => {
  const { id, site } = await withNote(t);
  const responses = await Promise.all([1, 2].map(() => site.post({ action: "forget", id })));
  const outcomes = responses.map(({ headers }) => headers.get("location").match(/done=(\w+)/)[1]);
  assert.deepEqual(outcomes.sort(), ["already", "forget"]);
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

test("a list has each item once, latest first, whatever the order of arrival, the filter and the scope", async (t) => {
  const memory = await openFacts(t);
  const site = await servePage(t, memory.dir);
  // There are enough of the owner's memories for a common word to be looked for row by row.
  const numbers = Array.from({ length: 480 }, (_, n) => n);
  const [isGuests, start] = [(n) => n % 8 === 0, Date.parse("2025-01-01T12:00:00Z")];
  const message = (n) => ({
    id: n,
    role: "user",
    time: start + n * DAY,
    text: `My sister Ines bought crate ${n}${n % 100 ? "" : " of ÉTÉ plums"}`,
  });
  for (const caller of [undefined, stranger("7")]) {
    const own = numbers.map((n) => (n * 7) % numbers.length).filter((n) => isGuests(n) === Boolean(caller));
    await memory.observe({ session: "crates", caller, messages: own.map(message) });
  }
  await memory.settle();
  const about = (await memory.fact(/crate/)).entities.find(({ name }) => name === "Ines").id;
  for (const view of ["memories", "messages"]) {
    for (const [fields, fits] of [
      [{}, () => true],
      [{ q: "crates", to: "2025-03-01" }, (n) => n < 60],
      [{ q: "été plum" }, (n) => n % 100 === 0],
      [{ about, from: "2026-01-01" }, (n) => n >= 365 && !isGuests(n)],
      [{ scope: "main/person/telegram/7" }, isGuests],
    ]) {
      const seen = [];
      for (let link = site.at({ view, ...fields }); link; ) {
        const html = await (await fetch(new URL(link, site.url))).text();
        seen.push(...[...html.matchAll(/>[^<]* crate (\d+)/g)].map(([, n]) => Number(n)));
        link = html.match(/rel="next" href="(.*?)"/)?.[1].replaceAll("&amp;", "&");
        await memory.store(`Shelf ${seen.length} is full`);
      }
      assert.deepEqual(seen, numbers.filter(fits).toReversed(), `${view} ${JSON.stringify(fields)}`);
    }
  }
  assert.match(await site.html({ view: "memories", q: "helf" }), /Shelf \d+ is full/);
  assert.match(await site.html({ view: "memories", q: "%" }), /No memory fits/);
});

test("the totals follow every change", async (t) => {
  const memory = await openFacts(t);
  const site = await servePage(t, memory.dir);
  for (const text of ["I live in Porto", "I live in Ghent now", "I keep bees", "I love plums", "I love figs"]) {
    await memory.tell(text, { time: daysAgo(3) });
  }
  await memory.run(`/memory-correct ${(await memory.fact(/bees/)).id} I am allergic to bees`);
  await memory.run(`/memory-share ${(await memory.fact(/figs/)).id}`);
  await memory.erase({ query: "plums" });
  edit(memory.dir, "UPDATE message SET said_at = said_at - 864000000");
  const html = await site.html({ view: "totals" });
  assert.match(html, /<strong>3<\/strong> memories.*<strong>4<\/strong> messages.*to 3 on .*\+0 in 7 days.*to 4 on /);
  assert.deepEqual(
    [...html.matchAll(/kind=(\w+)/g)].map(([, kind]) => kind),
    ["constraint", "preference", "profile"],
  );
});

test("the growth chart runs from the first memory to today", async (t) => {
  const memory = await openFacts(t);
  await memory.tell("I live in Porto", { time: "2024-03-09T12:00:00Z" });
  await memory.tell("I like green tea", { time: daysAgo(1) });
  const html = await (await servePage(t, memory.dir)).html({ view: "totals" });
  assert.match(html, /aria-label="Memories: from none on 8 Mar 2024 to 2 on /);
  assert.match(html, /Memories<span>\+1 in 7 days/);
});

test("a gateway's tool latency reaches a page in another process, is kept for a week, and has its scope", async (t) => {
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
  const html = await site.html({ view: "totals" });
  assert.match(html, /web_fetch.*?1 failed.*?<td>20<\/td><td>64 ms<\/td><td>4.1 s<\/td>.*?>ls<.*?<td>1<\/td>/);
  assert.doesNotMatch(html, /tool_call/);

  edit(host.dir, "UPDATE latency SET day = day - 7");
  assert.match(await site.html({ view: "totals" }), /No calls in the last 7 days/);
  const memory = await openFacts(t, { dir: host.dir });
  await memory.store("The kiln is new", {}, stranger("7"));
  await memory.tool("memory_list", {});
  await memory.close();
  assert.equal(rows(host.dir, "SELECT name FROM latency").length, 2);
  for (const [scope, tools] of [
    ["main/person/telegram/7", ["memory_store"]],
    ["main/owner", ["memory_list"]],
  ]) {
    assert.deepEqual((await site.html({ view: "totals", scope })).match(/memory_\w+/g), tools);
  }
});
