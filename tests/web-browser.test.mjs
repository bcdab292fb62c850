// What the web page shows, in Chromium.
import assert from "node:assert/strict";
import { after, before, test } from "node:test";
import { HOSTILE, launch, newPage, PHONE } from "./support/browser.mjs";
import { daysAgo, member, stranger } from "./support/facts.mjs";
import { Host, web } from "./support/host.mjs";
import { servePage } from "./support/page.mjs";
import { hands, visit } from "./support/visit.mjs";

let browser;

before(async () => {
  browser = await launch();
});
after(() => browser?.close());

test("the page opens on the person: their questions, profile, agenda and latest memories", async (t) => {
  const { memory, page, follow, listed, card } = await visit(t, browser);
  await memory.agenda({ action: "add", text: "Order clay", date: "tomorrow" });
  await memory.tell("I am vegetarian", { caller: stranger("7") });
  await page.reload();
  assert.match(await listed(card("Needs an answer")), /February\n.*March/);
  assert.equal(await listed(card("Profile")), "I moved to Lisbon");
  assert.match(await card("Agenda").innerText(), /Order clay\s+Tomorrow/);
  assert.match(await listed(card("Learned lately")), /^Order clay\nMy birthday/);
  assert.equal(await page.locator(".tile, .latency").count(), 0);
  await page.locator(".chooser").click();
  await follow(/^telegram:7$/);
  assert.equal(await listed(card("Profile")), "I am vegetarian");
  assert.doesNotMatch(await listed(), /clay|Lisbon|birthday/);
});

test("a fact shows its source and its history", async (t) => {
  const { page, follow, section } = await visit(t, browser);
  await follow(/Lisbon/);
  assert.match(await section("Sources"), /Big news\. I moved to Lisbon\. The boxes came today\./);
  assert.match(await page.locator("mark").innerText(), /^I moved to Lisbon\.?$/);
  assert.match(await section("History"), /Lisbon.*Porto.*superseded/s);
});

test("conversations stand on a timeline, and a message that search finds opens inside its own", async (t) => {
  const { memory, page, follow, leave, listed } = await visit(t, browser);
  await follow(/^Conversations$/);
  assert.match(await listed(), /^I love marzipan\n.*March\n.*February\n.*Ines.*\n.*\nI live in Porto$/);
  await follow(/Big news|Lisbon/);
  assert.match(
    await page.locator(".transcript").innerText(),
    /User\s+\d\d:\d\d.*boxes.*Assistant\s+\d\d:\d\d.*unpacking/s,
  );

  const text = (n) => (n === 150 ? "The damper sticks" : `Shelf ${n} is loaded`);
  const messages = Array.from({ length: 300 }, (_, id) => ({ id, role: "user", text: text(id), time: daysAgo(1) }));
  await memory.observe({ session: "long", messages });
  await memory.settle();
  await page.getByRole("searchbox").fill("damper");
  await leave(() => page.keyboard.press("Enter"));
  await follow(/The damper sticks/);
  const found = page.locator(".transcript [aria-current]");
  assert.match(await found.innerText(), /damper/);
  const { y } = await found.boundingBox();
  assert.ok(y > 0 && y < page.viewportSize().height, `it is at ${y}`);
  assert.match(await page.locator(".transcript").innerText(), /Shelf 149 .*damper.*Shelf 151 /s);
  await follow(/Later messages/);
  assert.match(await page.locator(".transcript").innerText(), /^[^\n]*\n.*?Shelf 220 .*Shelf 299 /s);
});

test("people are found by name and kept apart by scope, with their facts, history and mentions", async (t) => {
  const { memory, page, follow, press, listed, card } = await visit(t, browser);
  await memory.tell("I live in Leeds", { caller: stranger("7") });
  await memory.hear("Ines lives in Ghent", { time: daysAgo(7) });
  await memory.hear("Ines moved to Turin", { time: daysAgo(6) });
  for (let n = 0; n < 12; n++) await memory.hear(`Did Ines get parcel ${n}?`, { time: daysAgo(5 - n / 10) });
  await memory.tool("project_register", { slug: "atlas", name: "Glaze Atlas" });
  await memory.tool("decision_record", { title: "Keep recipes as text", rationale: "It lasts", project: "atlas" });
  await memory.settle();
  await follow(/^People$/);
  const drawn = await page.locator(".graph .broad a text").allTextContents();
  assert.deepEqual([drawn.filter((name) => name === "You").length, drawn.includes("Leeds")], [1, false]);
  await follow(/Glaze Atlas/);
  assert.match(await listed(card("Current facts")), /Keep recipes as text/);
  for (const [name, expected] of [
    ["leed", /^Leeds\s+telegram:7$/],
    ["my sister", /^Ines\s+sister\s*$/],
  ]) {
    await follow(/^People$/);
    await page.getByLabel("Name, nickname or role").fill(name);
    await press("Find");
    assert.match(await card("Found").locator("ul").innerText(), expected);
  }
  await follow(/^Ines/);
  assert.match(await listed(card("Current facts")), /^Ines moved to Turin\n.*Halden Labs$/);
  assert.equal(await listed(card("History")), "Ines lives in Ghent");
  await follow("Show all", card("Mentions"));
  assert.match(await listed(), /^Did Ines get parcel 11\?\n.*parcel 0\?\n.*Halden Labs$/s);
});

test("a tried prompt shows the block that a turn then gets, and injections show what was sent", async (t) => {
  const host = new Host(t);
  await host.turn(web(), "I am allergic to peanuts. The kiln fires on Tuesdays.");
  await host.rows("SELECT 1");
  const { page } = await newPage(t, browser);
  const { follow, press, card } = hands(page);
  await page.goto((await servePage(t, host.dir)).at({ view: "try" }));
  await page.getByLabel("Prompt").fill("Explain how volcanoes erupt");
  await press("Try it");
  assert.match(await card("Later in a chat").innerText(), /Nothing was given: nothing remembered matched/);
  const tried = await card("As the first message").locator("pre").textContent();
  assert.equal(await host.turn(web(), "Explain how volcanoes erupt"), tried);

  const [, id] = tried.match(/\[(\w{8}) .*peanuts/);
  await host.command(web(), `/memory-correct ${id} I am allergic to walnuts`);
  await host.rows("SELECT 1");
  await follow(/^Injections$/);
  const turns = page.locator("section");
  assert.equal(await turns.count(), 2);
  assert.match(await turns.first().innerText(), /volcanoes erupt\s+Nothing came for the prompt itself.*peanuts/s);
  assert.equal(await turns.first().locator("pre").textContent(), tried);
});

test("with over 200 scopes, the menu finds any by its name", async (t) => {
  const { memory, page, follow, press, listed } = await visit(t, browser);
  await Promise.all(Array.from({ length: 210 }, (_, n) => memory.store(`Crate ${n}`, {}, stranger(`90${n}`))));
  await follow(/^Memories$/);
  await page.locator(".chooser").click();
  assert.match(await page.locator(".menu").innerText(), /20 of 212 scopes/);
  await page.getByLabel("Filter scopes").fill("90209");
  await press("Find");
  await follow("telegram:90209");
  assert.equal(await listed(), "Crate 209");
});

for (const [device, options] of [
  ["a dark phone", { ...PHONE, colorScheme: "dark" }],
  ["a light desktop", {}],
]) {
  test(`on ${device}, every view keeps stored HTML as text, fits, loads nothing else and passes axe`, async (t) => {
    const { memory, site, page, complaints, requests, faults } = await visit(t, browser, options);
    const id = await memory.store(HOSTILE, { metadata: { category: HOSTILE } });
    await memory.store(`Unbroken ${"w".repeat(400)}`);
    await memory.tell(`I like tea. ${HOSTILE}`, { speaker: HOSTILE, caller: { ...member("9"), group: HOSTILE } });
    await memory.tell(HOSTILE);
    await memory.agenda({ action: "add", text: HOSTILE, list: HOSTILE });
    const entity = (await memory.tool("entity_create", { name: HOSTILE, type: "other" })).details.result.id;
    await memory.tool("entity_link", { entity_id: entity, memory_id: id, relationship: HOSTILE });
    await memory.block(HOSTILE, { session: HOSTILE });
    await memory.run("/memory-why");
    const message = (await memory.search({ query: "Zephyr" })).find(({ origin }) => origin === "user").id;
    const lists = [
      "overview",
      "memories",
      "conversations",
      "messages",
      "entities",
      "agenda",
      "conflicts",
      "injections",
    ];
    const views = [
      ...[...lists, "totals", "scopes"].map((view) => ({ view })),
      ...["item", "forget"].map((view) => ({ view, id, back: `">${HOSTILE}` })),
      { view: "memories", status: "past" },
      { view: "memories", q: `">${HOSTILE}` },
      { view: "conversations", id: message },
      { view: "entities", id: entity },
      { view: "try", prompt: HOSTILE },
      { view: "search", q: `">${HOSTILE}` },
    ];
    for (const fields of views) {
      assert.equal((await page.goto(site.at(fields))).status(), 200, fields.view);
      assert.equal(await page.locator("script, img").count(), 0, fields.view);
      assert.equal(
        await page.evaluate(() => document.documentElement.scrollWidth),
        page.viewportSize().width,
        fields.view,
      );
      assert.deepEqual(await faults(), [], fields.view);
    }
    assert.equal(await page.getByRole("searchbox").inputValue(), `">${HOSTILE}`);
    await page.goto(site.at({ view: "item", id }));
    assert.equal(await page.locator(".whole").innerText(), HOSTILE);
    assert.equal(await page.locator("textarea").inputValue(), HOSTILE);
    assert.deepEqual(complaints, []);
    assert.equal(requests.length, views.length + 2);
  });
}

test("the page follows light and dark, and shows nothing without the token", async (t) => {
  const { site, page } = await visit(t, browser);
  const red = async (colorScheme) => {
    await page.emulateMedia({ colorScheme });
    return Number(await page.evaluate(() => getComputedStyle(document.body).backgroundColor.match(/\d+/)[0]));
  };
  assert.ok((await red("light")) > 200 && (await red("dark")) < 50);
  assert.equal((await page.goto(new URL(site.url).origin)).status(), 401);
  assert.match(await page.locator("body").innerText(), /^This page needs its token\s+Open the whole address[^\n]*$/);
});
