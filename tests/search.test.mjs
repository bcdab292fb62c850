// What keyword search finds, and what recall makes of it.
import assert from "node:assert/strict";
import { test } from "node:test";
import { Host, web } from "./support/host.mjs";
import { openMemory } from "./support/store.mjs";

/** A store where each message has a chat of its own, so that none ranks for being near another. */
async function holding(t, messages, config) {
  const memory = await openMemory(t, { config });
  for (const [id, said] of Object.entries(messages)) {
    const message = typeof said === "string" ? { text: said } : said;
    await memory.observe({ session: id, messages: [{ id, role: "user", ...message }] });
  }
  const found = async (query, options) => sourcesOf(await memory.search({ query, ...options }));
  return { ...memory, found, first: async (query, options) => (await found(query, options))[0] };
}

const sourcesOf = (hits) => [...new Set(hits.flatMap((hit) => hit.sources))];
const numbered = (count, text) =>
  Array.from({ length: count }, (_, n) => ({ id: `n${n}`, role: "user", text: text(n) }));

async function assertFirst(memory, expected, options) {
  const actual = {};
  for (const query of Object.keys(expected)) actual[query] = await memory.first(query, options);
  assert.deepEqual(actual, expected);
}

test("Chinese, Japanese, Korean and Thai are found by part of a sentence", async (t) => {
  const memory = await holding(t, {
    zh: "我下周去杭州修理redis集群",
    ja: "毎朝ほうじ茶を飲みます",
    ko: "고양이를 두 마리 키워요",
    th: "ฉันชอบกินข้าวผัดทุกวัน",
    other: "我下周在家休息",
  });
  await assertFirst(memory, { 杭州: "zh", redis: "zh", 集群什么时候修理: "zh", ほうじ茶: "ja", 茶: "ja" });
  await assertFirst(memory, { 고양이: "ko", 고양이는: "ko", ข้าวผัด: "th" });
});

test("any script, a number, one character and an accent all make search terms", async (t) => {
  const memory = await holding(t, {
    ru: "Я живу в Казани",
    ja: "ありがとうと伝えてください",
    port: "The proxy listens on localhost:8080",
    cat: "邻居的猫很胖",
    cafe: "Meet at the café by the station",
    caf: "The caf file holds the audio",
  });
  await assertFirst(memory, { "Где я живу?": "ru", ありがとう: "ja", 8080: "port", "８０８０": "port", 猫: "cat" });
  for (const query of ["café", "CAFE", "cafe\u0301"]) assert.equal(await memory.first(query), "cafe", query);
});

test("a word matches its other forms, and never the inside of another word", async (t) => {
  const memory = await holding(t, { city: "Paris", animal: "A monkey sat there", key: "The keys hang in the hall" });
  assert.deepEqual(await memory.found("where is my key"), ["key"]);
  for (const query of ["is", "Par_s", "P%s", "_"]) assert.deepEqual(await memory.found(query), [], query);
});

test("an old message is found behind thousands of newer ones that share a word with the query", async (t) => {
  const memory = await holding(t, { old: { text: "The spare key is under the anvil", time: "2020-01-01T00:00:00Z" } });
  await memory.observe({ session: "later", messages: numbered(3500, (n) => `Rotated key number ${n}`) });
  assert.equal(await memory.first("where is the spare key?"), "old");
});

test("an old message is found by words that are each common, but together only in it", async (t) => {
  const memory = await holding(t, { old: "The invoice for the garden came" });
  const later = numbered(7000, (n) => `The ${n % 2 ? "invoice" : "garden"} has number ${n}`);
  await memory.observe({ session: "later", messages: later });
  assert.equal(await memory.first("garden invoice"), "old");
});

test("FTS5 syntax in a query is only text", async (t) => {
  const memory = await holding(t, { heron: "The staging box is called heron", other: "Lunch is at noon" });
  for (const query of [
    '"heron',
    "heron*",
    "NOT heron",
    "heron AND missing",
    "OR heron OR",
    "NEAR(heron box, 2",
    "terms:heron",
    "{terms}: ^heron",
    "-heron + (",
    "heron'; --",
    "heron\0",
  ]) {
    assert.deepEqual(await memory.found(query), ["heron"], query);
  }
  for (const query of ["", " ", '"', "*", "()", "AND"]) assert.deepEqual(await memory.found(query), [], query);
});

test("an identifier is found whole, by its parts and in another style", async (t) => {
  const memory = await holding(t, {
    camel: "The crash is in parseInvoiceHeader",
    snake: "Raise MAX_RETRY_COUNT before the release",
    file: "Look at src/billing/ledger.rs first",
    acronym: "Wrap it in an HTTPServerPool",
  });
  await assertFirst(memory, {
    parseInvoiceHeader: "camel",
    parseinvoiceheader: "camel",
    "invoice header": "camel",
    parse_invoice_header: "camel",
    "retry count": "snake",
    maxRetryCount: "snake",
    "ledger.rs": "file",
    "http server": "acronym",
  });
});

test("a long message is quoted by the passage that matches", async (t) => {
  const filler = (topic) => numbered(60, (n) => `Point ${n} concerns the ${topic}.`).map(({ text }) => text);
  const text = [...filler("weather"), "The staging box is called heron.", ...filler("harvest")].join(" ");
  const memory = await holding(t, { long: text });
  const query = "what is the staging box called?";
  const quote = (await memory.search({ query })).find((hit) => hit.origin === "user").text;
  assert.match(quote, /^….*The staging box is called heron\..*…$/);
  assert.ok(quote.length < text.length / 4 && text.includes(quote.slice(1, -1)), quote);
  const block = (await memory.recall({ query })).text;
  assert.match(block, /called heron/);
  assert.doesNotMatch(block, /Point 0 concerns the weather|Point 59 concerns the harvest/);
});

test("a date in the query picks among messages that match alike", async (t) => {
  const meals = {
    "in March 2023": ["2023-03-15", "ramen"],
    "on 2 June 2024": ["2024-06-02", "tacos"],
    "last Tuesday": ["2025-03-11", "curry"],
    yesterday: ["2025-03-13", "soup"],
    "three days ago": ["2025-03-11", "curry"],
  };
  const said = Object.values(meals).map(([day, id]) => [id, { text: `Lunch was ${id}`, time: `${day}T12:00:00Z` }]);
  const memory = await holding(t, Object.fromEntries(said), { timeZone: "UTC" });
  const expected = Object.entries(meals).map(([when, [, id]]) => [`what was lunch ${when}?`, id]);
  await assertFirst(memory, Object.fromEntries(expected), { now: "2025-03-14T12:00:00Z" });
});

test("the days that a query names are those of the user's time zone", async (t) => {
  const messages = {
    early: { text: "Lunch was ramen", time: "2025-03-08T05:00:00Z" },
    late: { text: "Lunch was tacos", time: "2025-03-09T05:00:00Z" },
  };
  // It is 00:30 on 10 March in Auckland, and still 9 March in London.
  const now = "2025-03-09T11:30:00Z";
  for (const [timeZone, yesterday, eighth] of [
    ["Pacific/Auckland", "late", "early"],
    ["Europe/London", "early", "early"],
    ["America/Los_Angeles", "late", "late"],
  ]) {
    const memory = await holding(t, messages, { timeZone });
    await assertFirst(memory, { "lunch yesterday": yesterday, "lunch on 8 March": eighth }, { now });
  }
});

test("a question about a day finds what was said then, with no word in common", async (t) => {
  const messages = {
    tuesday: { text: "The boiler was serviced", time: "2025-03-11T09:00:00Z" },
    before: { text: "The gutters were cleared", time: "2025-01-05T09:00:00Z" },
  };
  const memory = await holding(t, messages, { timeZone: "UTC" });
  const { hits } = await memory.recall({ query: "what did I tell you last Tuesday?", now: "2025-03-14T12:00:00Z" });
  assert.deepEqual(sourcesOf(hits), ["tuesday"]);
});

test("a change of subject is followed at once, and small talk gets no block", async (t) => {
  const memory = await holding(t, { tyre: "My bike has tyre size 700x28" });
  const taxes = numbered(30, (n) => `My tax form ${n} is ok, and took 3 times as long`);
  await memory.observe({ session: "taxes", messages: taxes });
  const recall = (query) => memory.recall({ query, session: "taxes" });
  assert.deepEqual((await recall("what tyre size is my bike?")).hits[0].sources, ["tyre"]);
  for (const query of ["ok", "thanks!", "what is 17 times 3?", "who composed The Planets?"]) {
    assert.equal((await recall(query)).text, "", query);
  }
});

test("a short follow-up borrows its subject from the turn before", async (t) => {
  const host = new Host(t);
  await host.turn(web(), "Ines has a brother in Porto", "NO_REPLY");
  await host.turn(web(), "Marta has a brother in Bergen", "NO_REPLY");
  for (const [name, town] of [
    ["Ines", "Porto"],
    ["Marta", "Bergen"],
  ]) {
    const chat = web();
    await host.turn(chat, `How old is ${name}?`, "NO_REPLY");
    const { recalled } = await host.begin(chat, "and her brother?");
    assert.equal(/Porto|Bergen/.exec(recalled)?.[0], town, recalled);
  }
});

test("a message is not injected while the model can still see it", async (t) => {
  const [host, chat] = [new Host(t), web()];
  const question = "when does the Hitra ferry leave?";
  await host.turn(chat, "The Hitra ferry leaves at noon");
  assert.doesNotMatch(await host.turn(chat, question), /noon/);
  assert.match(await host.turn(web(), question), /noon/);
  await host.reset(chat);
  assert.match(await host.turn(chat, question), /noon/);
});

test("what was injected for one turn is injected again for the next, since the host drops it", async (t) => {
  const [host, chat] = [new Host(t), web()];
  await host.turn(web(), "The Hitra ferry leaves at noon");
  assert.match(await host.turn(chat, "when does the Hitra ferry leave?"), /noon/);
  assert.match(await host.turn(chat, "is the Hitra ferry before lunch?"), /noon/);
});

test("recallLimit caps the entries of a block, and not a search", async (t) => {
  const towns = ["Hitra", "Bergen", "Tromsø", "Bodø", "Molde", "Narvik"];
  const messages = Object.fromEntries(towns.map((town) => [town, `The ferry goes to ${town}`]));
  const query = "where does my ferry go?";
  const entries = async (memory) => (await memory.recall({ query })).text.match(/^- \[/gm).length;
  assert.ok((await entries(await holding(t, messages))) >= towns.length);
  const capped = await holding(t, messages, { recallLimit: 2 });
  assert.equal(await entries(capped), 2);
  assert.equal((await capped.found(query)).length, towns.length);
});

test("recallThreshold is the least score that is injected", async (t) => {
  const messages = { close: "The Hitra ferry leaves at noon", loose: "A ferry sank in the film" };
  const query = "when does the Hitra ferry leave in winter?";
  const recall = async (recallThreshold) => (await holding(t, messages, { recallThreshold })).recall({ query });
  const { hits } = await recall(0);
  assert.deepEqual(sourcesOf(hits), ["close", "loose"]);
  const [close, loose] = ["close", "loose"].map((id) => hits.find((hit) => hit.sources.includes(id)).score);
  assert.deepEqual(sourcesOf((await recall((close + loose) / 2)).hits), ["close"]);
  assert.equal((await recall((close + 1) / 2)).text, "");
});

test("a hit says why it ranked", async (t) => {
  const memory = await openMemory(t, { config: { timeZone: "UTC" } });
  const time = "2023-03-15T12:00:00Z";
  const messages = [
    { id: "question", role: "user", speaker: "Tomas", time, text: "Which instrument are you learning?" },
    { id: "answer", role: "user", speaker: "Ines", time, text: "The cello, mostly." },
  ];
  await memory.observe({ session: "chat", messages });
  const hits = await memory.search({ query: "Which instrument was Ines learning in March 2023?" });
  const reasons = (speaker) => hits.find((hit) => hit.origin === speaker).reasons.join("; ");
  assert.match(reasons("Tomas"), /words of the query: instrument, learning/);
  assert.doesNotMatch(reasons("Tomas"), /person asked about/);
  for (const reason of [/answers a message/, /person asked about/, /time asked about/]) {
    assert.match(reasons("Ines"), reason);
  }
});

test("an acknowledgement is not injected beside the message that it follows", async (t) => {
  const memory = await openMemory(t);
  await memory.say("The spare key lies under the blue pot.");
  await memory.say("Noted.", undefined, "assistant");
  const { text } = await memory.recall({ query: "where is the spare key?" });
  assert.match(text, /blue pot/);
  assert.doesNotMatch(text, /Noted/);
});
