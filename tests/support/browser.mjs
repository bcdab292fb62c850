// A real Chromium that can reach nothing but loopback.
import assert from "node:assert/strict";
import { chromium } from "playwright-core";
import { findBrowser } from "../../scripts/setup/browser.mjs";

export const PHONE = { viewport: { width: 360, height: 740 }, isMobile: true, hasTouch: true };
/** It would run a script, load a picture and end the elements around it, were it taken for HTML. */
export const HOSTILE = `Zephyr </textarea></title><script>window.ran=1</script><img src=/x onerror="window.ran=1"> & 'more'`;

export function launch() {
  const executablePath = findBrowser();
  assert.ok(executablePath, "install Chromium or set CHROMIUM_BIN, or use `npm test`");
  const offline = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"];
  const noNames = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1";
  return chromium.launch({ executablePath, args: [...offline, noNames, "--no-proxy-server", "--disable-gpu"] });
}

/** A page that is closed when the test ends. `complaints` collects breaches of its policy and script errors. */
export async function newPage(t, browser, options) {
  const context = await browser.newContext(options);
  t.after(() => context.close());
  context.setDefaultTimeout(120_000);
  const [page, complaints, requests] = [await context.newPage(), [], []];
  page.on("console", (line) => /Content Security Policy|sandbox/.test(line.text()) && complaints.push(line.text()));
  page.on("pageerror", (error) => complaints.push(error.message));
  page.on("request", (request) => requests.push(request.url()));
  return { page, complaints, requests };
}
