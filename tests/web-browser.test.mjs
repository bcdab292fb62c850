// The standalone web page in Chromium.
import assert from "node:assert/strict";
import { after, before, test } from "node:test";
import { HOSTILE, launch, newPage, PHONE } from "./support/browser.mjs";
import { daysAgo, member, openFacts, stranger } from "./support/facts.mjs";
import { Host, web } from "./support/host.mjs";
import { servePage } from "./support/page.mjs";

let browser;

before(async () => {
  browser = await launch();
});
after(() => browser?.close());

/** A store with a move, a conflict and a stranger, and a browser at its first page. */
async function visit(t, options) {
  const memory = await openFacts(t);
  await memory.tell("I live in Porto", { time: daysAgo(40) });
  await memory.tell("Big news. I moved to Lisbon. The boxes came today.", { time: daysAgo(10) });
  await memory.tell("My sister Ines works at Halden Labs", { time: daysAgo(9) });
  await memory.tell("My birthday is 2 February", { time: daysAgo(8) });
  await memory.tell("My birthday is 9 March", { time: daysAgo(2) });
  await memory.tell("I love marzipan", { caller: stranger("7") });
  const site = await servePage(t, memory.dir);
  const { page, ...seen } = await newPage(t, browser, options);
  await page.goto(site.url);
  /** Does something that leads to another page, and waits for that one. */
  const leave = (act) => Promise.all([page.waitForEvent("load"), act()]);
  return {
    memory,
    site,
    page,
    ...seen,
    leave,
    follow: (name) => leave(() => page.getByRole("link", { name }).first().click()),
    press: (name) => leave(() => page.getByRole("button", { name, exact: true }).last().click()),
    listed: async () => (await page.locator(".words").allInnerTexts()).join("\n"),
    section: (name) => page.locator("section", { has: page.getByRole("heading", { name }) }).innerText(),
  };
}

test("memories are listed by kind and by scope, and a fact shows its source and its history", async (t) => {
  const { page, follow, listed, section } = await visit(t);
  await follow(/^Memories$/);
  assert.match(await listed(), /marzipan.*Lisbon/s);
  assert.doesNotMatch(await listed(), /Porto/);
  await follow(/^preference/);
  assert.match(await listed(), /^.*marzipan.*$/);
  await follow(/^all/);
  await page.locator("summary").click();
  await follow(/^owner$/);
  assert.doesNotMatch(await listed(), /marzipan/);
  await follow(/Lisbon/);
  assert.match(await section("Sources"), /Big news\. I moved to Lisbon\. The boxes came today\./);
  assert.match(await page.locator("mark").innerText(), /^I moved to Lisbon\.?$/);
  assert.match(await section("History"), /Lisbon.*Porto.*superseded/s);
});

test("the keyboard alone searches, opens a result and corrects it", async (t) => {
  const { memory, page, leave, section } = await visit(t);
  const tabTo = async (selector) => {
    for (let presses = 0; presses < 60; presses++) {
      await page.keyboard.press("Tab");
      if (await page.locator(`${selector}:focus-visible`).count()) return;
    }
    assert.fail(`Tab never reaches ${selector}`);
  };
  const enter = () => leave(() => page.keyboard.press("Enter"));
  await tabTo("[type=search]");
  await page.keyboard.type("marzipan");
  await enter();
  assert.match(await page.locator(".reasons").first().innerText(), /\d\.\d\d.*marzipan/s);
  await tabTo(".skip");
  await page.keyboard.press("Enter");
  await tabTo("li:has(.kind) .words");
  await enter();
  await tabTo("textarea");
  await page.keyboard.press("ControlOrMeta+A");
  await page.keyboard.type("Loves nougat\nand fudge");
  await tabTo("button.primary");
  await enter();
  assert.match(await page.getByRole("status").innerText(), /Corrected/);
  assert.match(await section("History"), /nougat.*marzipan.*earlier wording/s);
  assert.deepEqual(await memory.active(stranger("7")), ["Loves nougat\nand fudge"]);
});

test("forgetting shows what will go, and then erases it", async (t) => {
  const { memory, page, follow, press, listed } = await visit(t);
  await follow(/Lisbon/);
  await follow(/Forget/);
  assert.match(await listed(), /I moved to Lisbon\./);
  assert.doesNotMatch(await listed(), /The boxes came today/);
  assert.ok(await memory.fact(/Lisbon/));
  await press("Forget for good");
  assert.match(await page.getByRole("status").innerText(), /Forgotten/);
  assert.doesNotMatch(await listed(), /Lisbon/);
  await memory.settle();
  assert.deepEqual(await memory.search({ query: "Lisbon" }), []);
  assert.equal((await memory.search({ query: "boxes" }))[0].text, "Big news. The boxes came today.");
});

test("buttons pin, share and settle a conflict", async (t) => {
  const { memory, page, follow, press, listed } = await visit(t);
  const toldStranger = async () => /Lisbon/.test(await memory.active(stranger("8")));
  await follow(/Lisbon/);
  await press("Pin");
  assert.match(await page.locator("article").innerText(), /pinned/);
  await press("Unpin");
  assert.doesNotMatch(await page.locator("article").innerText(), /pinned/);
  await press("Share");
  assert.ok(await toldStranger());
  await press("Stop sharing");
  assert.ok(!(await toldStranger()));

  await follow(/^Conflicts 1/);
  assert.match(await listed(), /February.*\n.*March/);
  await press("This one is right");
  assert.equal(await listed(), "");
  assert.equal((await memory.fact(/March/)).status, "active");
});

test("the graph joins entities, and each leads to its memories", async (t) => {
  const { page, follow, leave, listed } = await visit(t);
  await follow(/^Entities$/);
  assert.notEqual(await page.locator(".graph line").count(), 0);
  await leave(() => page.locator(".graph a:visible", { hasText: "Halden Labs" }).locator("circle").click());
  assert.equal(await page.locator("h1").innerText(), "Halden Labs");
  assert.match(await listed(), /Ines/);
});

test("injections show what a turn was given and why, or why it was given nothing", async (t) => {
  const host = new Host(t);
  await host.turn(web(), "The kiln fires on Tuesdays.");
  assert.match(await host.turn(web(), "When does the kiln fire?"), /Tuesdays/);
  await host.rows("SELECT 1");
  const { page } = await newPage(t, browser);
  await page.goto((await servePage(t, host.dir)).at({ view: "injections" }));
  const [latest, first] = await page.locator("section").allInnerTexts();
  assert.match(latest, /Tuesdays.*\d\.\d\d.*kiln/s);
  assert.match(first, /Nothing was given: /);
});

test("stored HTML stays text in every view, which fits a phone and loads nothing else", async (t) => {
  const { memory, site, page, complaints, requests } = await visit(t, PHONE);
  const id = await memory.store(HOSTILE, { metadata: { category: HOSTILE } });
  await memory.store(`Unbroken ${"w".repeat(400)}`);
  await memory.tell(`I like tea. ${HOSTILE}`, { speaker: HOSTILE, caller: { ...member("9"), group: HOSTILE } });
  const entity = (await memory.tool("entity_create", { name: HOSTILE, type: "other" })).details.result.id;
  await memory.tool("entity_link", { entity_id: entity, memory_id: id, relationship: HOSTILE });
  const views = [
    ...["overview", "memories", "messages", "entities", "conflicts", "injections"].map((view) => ({ view })),
    ...["item", "forget"].map((view) => ({ view, id })),
    { view: "entities", id: entity },
    { view: "search", q: `">${HOSTILE}` },
  ];
  for (const fields of views) {
    assert.equal((await page.goto(site.at(fields))).status(), 200);
    assert.equal(await page.locator("script, img").count(), 0, fields.view);
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360, fields.view);
  }
  assert.equal(await page.getByRole("searchbox").inputValue(), `">${HOSTILE}`);
  await page.goto(site.at({ view: "item", id }));
  assert.equal(await page.locator(".whole").innerText(), HOSTILE);
  assert.equal(await page.locator("textarea").inputValue(), HOSTILE);
  assert.deepEqual(complaints, []);
  assert.equal(requests.length, views.length + 2);
});

test("the page follows light and dark, and shows nothing without the token", async (t) => {
  const { site, page } = await visit(t);
  const red = async (colorScheme) => {
    await page.emulateMedia({ colorScheme });
    return Number(await page.evaluate(() => getComputedStyle(document.body).backgroundColor.match(/\d+/)[0]));
  };
  assert.ok((await red("light")) > 200 && (await red("dark")) < 50);
  assert.equal((await page.goto(new URL(site.url).origin)).status(), 401);
  assert.match(await page.locator("body").innerText(), /^This page needs its token\s+Open the whole address[^\n]*$/);
});
