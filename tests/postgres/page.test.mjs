// A change on the web page, in Chromium, with the store on a server.
import assert from "node:assert/strict";
import { test } from "node:test";
import { launch } from "../support/browser.mjs";
import { rows } from "../support/store.mjs";
import { visit } from "../support/visit.mjs";

test("a memory that is corrected on the page is corrected on the server", async (t) => {
  const browser = await launch();
  const { memory, page, follow, press, status } = await visit(t, browser);
  t.after(() => browser.close());
  await follow(/Lisbon/);
  await page.getByRole("textbox").fill("I moved to Ghent");
  await press("Save correction");
  assert.match(await status(), /^Corrected/);
  assert.deepEqual(rows(memory.dir, "SELECT text FROM memory WHERE subject = 'home' AND status = 'active'"), [
    { text: "I moved to Ghent" },
  ]);
});
