// Putting memory right on the web page, in Chromium.
import assert from "node:assert/strict";
import { after, before, test } from "node:test";
import { launch } from "./support/browser.mjs";
import { daysAgo, stranger } from "./support/facts.mjs";
import { hands, visit } from "./support/visit.mjs";

let browser;

before(async () => {
  browser = await launch();
});
after(() => browser?.close());

test("the keyboard alone adds, searches, corrects, ticks off, settles, selects and forgets", async (t) => {
  const { memory, page, leave, section, status, tabTo } = await visit(t, browser);
  const enter = async (target, typed) => {
    await tabTo(target);
    if (typed) await page.keyboard.type(typed);
    await leave(() => page.keyboard.press("Enter"));
  };
  const [button, link] = ["button", "link"].map((role) => (name) => page.getByRole(role, { name }).first());
  await memory.agenda({ action: "add", text: "Order clay", date: "tomorrow" });
  await enter(page.getByLabel("Add a memory"), "The spare key is under the pot");
  assert.equal(await status(), "Remembered.");

  await enter(page.getByRole("searchbox"), "marzipan");
  assert.match(await page.locator(".reasons").first().innerText(), /\d\.\d\d.*marzipan/s);
  await tabTo(page.locator(".skip"));
  await page.keyboard.press("Enter");
  await enter(page.locator("li:has(.kind) .words"));
  await tabTo(page.locator("textarea"));
  await page.keyboard.press("ControlOrMeta+A");
  await page.keyboard.type("Loves nougat\nand fudge");
  await enter(button("Save correction"));
  assert.match(await section("History"), /nougat.*marzipan.*earlier wording/s);
  assert.deepEqual(await memory.active(stranger("7")), ["Loves nougat\nand fudge"]);

  await enter(link("Overview"));
  await enter(button("This one is right"));
  await enter(button("Done: Order clay"));
  assert.equal(await status(), "Ticked off.");
  await enter(link(/^Memories/));
  await tabTo(page.getByRole("checkbox", { name: /spare key/ }));
  await page.keyboard.press("Space");
  await enter(button("Forget the selected"));
  await enter(button("Forget for good"));
  assert.deepEqual(
    (await memory.active()).filter((text) => /key|birthday|clay/.test(text)),
    ["My birthday is 2 February", "Order clay → done"],
  );
});

test("forty notes go with one preview, and the filter stays", async (t) => {
  const { memory, page, follow, press, listed, card, status } = await visit(t, browser);
  for (let n = 0; n < 43; n++) await memory.store(`Crate ${n}: glaze`);
  await memory.tell("I love crates of plums", { time: daysAgo(3) });
  await follow(/^Memories$/);
  await page.getByLabel("Text").fill("crate");
  await page.getByLabel("From").fill(daysAgo(1).slice(0, 10));
  await press("Filter");
  for (const n of [41, 42]) await page.getByLabel(`Select: Crate ${n}:`).check();
  await press("Forget the selected…");
  assert.equal(await listed(), "Crate 41: glaze\nCrate 42: glaze");
  await press("Forget for good");
  await follow("Crate 40:");
  await press("Forget…");
  await press("Forget for good");
  assert.equal((await listed()).split("\n").length, 40);
  await follow(/Forget all that fit/);
  assert.equal((await listed(card("What you chose"))).split("\n").length, 40);
  await press("Forget for good");
  assert.deepEqual([await status(), await page.getByLabel("Text").inputValue()], ["Forgotten for good.", "crate"]);
  assert.match(await page.locator(".empty").innerText(), /No memory fits the filter\s+Try/);
  await follow("Clear");
  await page.getByLabel("Kind").selectOption("preference");
  await press("Filter");
  assert.equal(await listed(), "I love marzipan\nI love crates of plums");
});

test("forgetting shows what will go, and a second click or a stale tab is told that it is done", async (t) => {
  const { memory, page, follow, press, listed, status } = await visit(t, browser);
  const other = await page.context().newPage();
  await other.goto(page.url());
  await press("This one is right: My birthday is 9 March");
  await hands(other).press("This one is right: My birthday is 2 February");
  assert.match(await other.locator("main").innerText(), /^Already done.*superseded.*2 February/s);

  for (const tab of [page, other]) {
    await hands(tab).follow("Overview");
    await hands(tab).follow(/Lisbon/);
    await hands(tab).press("Forget…");
  }
  assert.match(await listed(), /I moved to Lisbon\./);
  assert.doesNotMatch(await listed(), /The boxes came today/);
  assert.ok(await memory.fact(/Lisbon/));
  await press("Forget for good");
  assert.match(await status(), /Forgotten/);
  await hands(other).press("Forget for good");
  assert.match(await hands(other).status(), /^Already done/);
  assert.equal((await memory.search({ query: "boxes" }))[0].text, "Big news. The boxes came today.");

  await follow(/^Conversations$/);
  await follow(/Big news|boxes/);
  await follow(/Forget this conversation/);
  await press("Forget for good");
  assert.equal(await page.locator("h1").innerText(), "Conversations");
  assert.deepEqual(await memory.search({ query: "boxes unpacking" }), []);
});

test("a correction that is typed outlasts every other button and any error", async (t) => {
  const { memory, page, open, press, status } = await visit(t, browser);
  const text = page.getByRole("textbox");
  await open(/marzipan/, stranger("7"));
  await press("Save correction");
  assert.match(await status(), /^Nothing was changed/);
  await text.fill(" ");
  await press("Save correction");
  assert.match(await page.getByRole("alert").innerText(), /^A correction cannot be empty/);
  await text.fill("\nI love nougat");
  for (const buttons of [["Pin"], ["Unpin"], ["Forget…", "Cancel"], ["Share", "Cancel"]]) {
    for (const name of buttons) await press(name);
    assert.equal(await text.inputValue(), "\nI love nougat", buttons[0]);
  }
  assert.deepEqual(await memory.active(stranger("7")), ["I love marzipan"]);
  await memory.erase({ query: "marzipan", caller: stranger("7") });
  await press("Save correction");
  assert.match(await page.getByRole("alert").innerText(), /No memory has the id/);
  assert.equal(await text.inputValue(), "\nI love nougat");
});

test("a guest's words are shared only after a question, under their name, and stay one row", async (t) => {
  const { memory, page, open, follow, press, faults } = await visit(t, browser);
  const told = () => memory.block("Who loves marzipan?", { caller: stranger("8") });
  await open(/marzipan/, stranger("7"));
  await press("Share");
  assert.match(await page.locator("main").innerText(), /as said by the guest Noor/);
  assert.deepEqual([await told(), await faults()], ["", []]);
  await press("Share with everyone");
  assert.match(await told(), /from the guest Noor: I love marzipan/);
  await follow(/^Memories$/);
  assert.match(await page.locator("li", { hasText: "marzipan" }).innerText(), /shared\s+telegram:7/);

  await page.locator(".chooser").click();
  await follow(/^shared$/);
  await follow(/marzipan/);
  await press("Forget…");
  await press("Forget for good");
  assert.deepEqual([await told(), await memory.active(stranger("7"))], ["", ["I love marzipan"]]);
});

test("a correction offers the other memories with the old name, and its entities follow", async (t) => {
  const { memory, page, open, press, card, listed, section, faults } = await visit(t, browser);
  await memory.tell("I work at Alder");
  await memory.run("/remember My employer Alder pays on the 25th");
  await memory.tell("What a long day at Alder");
  await open(/work at Alder/);
  await page.getByRole("textbox").fill("I work at Cobalt");
  await press("Save correction");
  assert.match(await section("Details"), /Names\s+Cobalt/);
  assert.equal(await listed(card("Are these wrong too?")), "My employer Alder pays on the 25th");
  assert.match(await section("Are these wrong too?"), /Messages that still name Alder/);
  assert.deepEqual(await faults(), []);
  await press("Change it to: My employer Cobalt pays on the 25th");
  assert.doesNotMatch(await memory.block("Who is my employer?"), /Alder/);
});

test("a correction from a stale tab does not override something newer unasked", async (t) => {
  const { memory, page, open, press } = await visit(t, browser);
  const home = async () => (await memory.profile()).text;
  await open(/Lisbon/);
  await memory.tell("I moved to Turin");
  await page.getByRole("textbox").fill("I moved to Ghent");
  await press("Save correction");
  assert.match(await page.getByRole("alert").innerText(), /^Something newer/);
  assert.equal(await home(), "I moved to Turin");
  await press("Save correction");
  assert.equal(await home(), "I moved to Ghent");
});

test("a message is corrected from its transcript", async (t) => {
  const { memory, page, follow, press } = await visit(t, browser);
  await follow(/^Conversations$/);
  await follow(/Ines/);
  await follow("Correct or forget");
  await page.getByRole("textbox").fill("My sister Ines works at Dunmore");
  await press("Save correction");
  const block = await memory.block("Where does Ines work?");
  assert.deepEqual([/Dunmore/.test(block), /Halden/.test(block)], [true, false]);
  await follow("Back");
  await follow(/Forget this conversation/);
  assert.match(await hands(page).section("Your corrections stay"), /Dunmore/);
});

test("a conflict has all its values on one card on either side's page, and a loser can come back", async (t) => {
  const { memory, page, open, follow, press, card, listed } = await visit(t, browser);
  await memory.tell("My birthday is 4 April", { time: daysAgo(1) });
  await follow(/^Conflicts/);
  assert.deepEqual([await page.locator("section").count(), await page.locator(".alarm").innerText()], [1, "1"]);
  for (const side of [/February/, /March/]) {
    await open(side);
    assert.match(await listed(card("Which is right")), /February\n.*March\n.*April$/);
  }
  await press("This one is right: My birthday is 4 April");
  await open(/March/);
  await press("Make current again");
  await follow(/^Memories$/);
  await follow("Past");
  await press("Make current: I live in Porto");
  assert.deepEqual(
    (await memory.active()).filter((text) => /birthday|Porto|Lisbon/.test(text)),
    ["I live in Porto", "My birthday is 9 March"],
  );
});

test("agenda items are added, moved, ticked off and reopened", async (t) => {
  const { memory, page, follow, press, status } = await visit(t, browser);
  const day = (ahead) => daysAgo(-ahead).slice(0, 10);
  const item = async (words) => (await memory.agenda({})).items.find(({ text }) => text.includes(words));
  await memory.tell("I have a dentist appointment tomorrow at 4pm");
  await memory.agenda({ action: "add", text: "Choir", date: day(2), repeats: "weekly" });
  await follow(/^Agenda$/);
  for (const text of ["Order clay", "Optician tomorrow at 9am"]) {
    await page.getByLabel("Add to the agenda").fill(text);
    await press("Add");
  }
  assert.partialDeepStrictEqual(await item("Optician"), { date: day(1), time: "09:00" });
  await page.getByLabel(/^Move: .*dentist/).click();
  await page.locator("details[open]").getByLabel("Day").fill(day(5));
  await press("Move", page.locator("details[open]"));
  assert.partialDeepStrictEqual(await item("dentist"), { date: day(5), time: "16:00" });
  await press("Done: Choir");
  assert.equal((await item("Choir")).date, day(9));
  await press("Done: Order clay");
  assert.equal(await item("clay"), undefined);
  await press("Reopen: Order clay");
  assert.deepEqual([await status(), (await item("clay")).state], ["It is open again.", "open"]);
});
