// A store with some history, and a browser at its first page.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { newPage } from "./browser.mjs";
import { daysAgo, openFacts, stranger } from "./facts.mjs";
import { servePage } from "./page.mjs";

const AXE = readFileSync(new URL(import.meta.resolve("axe-core/axe.min.js")), "utf8");

/** Ways to use `page` as a person would. */
export function hands(page) {
  /** Does something that leads to another page, and waits for that one. */
  const leave = (act) => Promise.all([page.waitForEvent("load"), act()]);
  const card = (name) => page.locator("section", { has: page.getByRole("heading", { name }) });
  return {
    leave,
    card,
    follow: (name, within = page) => leave(() => within.getByRole("link", { name }).first().click()),
    press: (name, within = page) => leave(() => within.getByRole("button", { name, exact: true }).last().click()),
    listed: async (within = page) => (await within.locator(".words").allInnerTexts()).join("\n"),
    section: (name) => card(name).innerText(),
    status: () => page.getByRole("status").innerText(),
    /** Presses Tab until `target` has the focus, and shows it. */
    async tabTo(target) {
      for (let presses = 0; presses < 120; presses++) {
        await page.keyboard.press("Tab");
        if (await target.and(page.locator(":focus-visible")).count()) return;
      }
      assert.fail(`Tab never reaches ${target}`);
    },
    async faults() {
      await page.evaluate(AXE);
      const { violations } = await page.evaluate(() => axe.run());
      return violations.map(({ id, nodes }) => `${id}: ${nodes[0].html}`);
    },
  };
}

/** The store has a move, a conflict, a sister and a guest. */
export async function visit(t, browser, options) {
  const memory = await openFacts(t);
  await memory.hear("I live in Porto", { time: daysAgo(40) });
  await memory.hear("Big news. I moved to Lisbon. The boxes came today.", { time: daysAgo(10), session: "move" });
  await memory.hear("Good luck with unpacking.", { time: daysAgo(10), session: "move", role: "assistant" });
  await memory.hear("My sister Ines works at Halden Labs", { time: daysAgo(9) });
  await memory.hear("My birthday is 2 February", { time: daysAgo(8) });
  await memory.hear("My birthday is 9 March", { time: daysAgo(2) });
  await memory.tell("I love marzipan", { caller: stranger("7"), speaker: "Noor" });
  const site = await servePage(t, memory.dir);
  const { page, ...seen } = await newPage(t, browser, options);
  await page.goto(site.url);
  const open = async (pattern, caller) =>
    page.goto(site.at({ view: "item", id: (await memory.fact(pattern, caller)).id }));
  return { memory, site, page, open, ...seen, ...hands(page) };
}
