// What survives when the host drops a chat's context, and the Control UI's tab.
import assert from "node:assert/strict";
import { after, before, test } from "node:test";
import { HOSTILE, launch, newPage } from "../support/browser.mjs";
import { installHost, recalled } from "./harness/host.mjs";

let host;

before(async () => {
  // By default the host keeps the last 20,000 tokens, which would be the whole of these chats.
  const compaction = { mode: "default", keepRecentTokens: 1 };
  host = await installHost({
    config: { agents: { defaults: { compaction } }, gateway: { controlUi: { enabled: true } } },
  });
  await host.start();
});
after(() => host?.stop());

const history = (request) => JSON.stringify(request.messages).replace(/<keepsake-memory>.*?<\/keepsake-memory>/g, "");

test('after /compact, "go on" is reminded of the task', async () => {
  await host.say("compact", "The newsletter goes out on Fridays.");
  await host.say("compact", "Please translate the lighthouse brochure into Danish.", "I have done the first page.");
  assert.match(await host.command("/compact", "compact"), /Compacted/);

  const [request] = await host.say("compact", "go on");
  assert.doesNotMatch(history(request), /lighthouse/, "the host still has the task, so this proves nothing");
  assert.match(recalled(request), /translate the lighthouse brochure into Danish/);
});

test("the host drops a block after its turn, so it is sent again, but it keeps what a tool has recalled", async () => {
  await host.say("told", "The Hitra ferry leaves at noon.");
  await host.say("twice", "Hello there.");
  const [first] = await host.say("twice", "When does the Hitra ferry leave?");
  const call = { tool: "memory_recall", args: { query: "Hitra ferry" } };
  const [second] = await host.say("twice", "Does the Hitra ferry leave before lunch?", call, "It does.");
  const [third] = await host.say("twice", "So when does the Hitra ferry leave?");
  const times = (request) => JSON.stringify(request.messages).match(/leaves at noon/g)?.length;
  assert.deepEqual([first, second, third].map(times), [1, 1, 1]);
  assert.match(recalled(second), /noon/);
  assert.match(JSON.stringify(third.messages.filter(({ role }) => role === "tool")), /noon/);
});

for (const { command, said, question } of [
  { command: "/new", said: "We chose port 7070 for the relay; next, archive receipts.", question: "Which relay port?" },
  { command: "/reset", said: "We chose teal for the logo; next, print posters.", question: "Which logo colour?" },
]) {
  test(`what was said just before ${command} is recalled in the same chat`, async () => {
    const chat = command.slice(1);
    await host.say(chat, said);
    await host.command(command, chat);

    const [request] = await host.say(chat, question);
    assert.ok(!history(request).includes(said), "the host still has the message, so this proves nothing");
    assert.ok(recalled(request).includes(said), `recalled: ${recalled(request)}`);
  });
}

test("a turn that overflows while the summariser is failing is recalled in the next", async (t) => {
  const summariser = t.mock.method(host.model, "sideAnswer", () => new Error("the summariser is broken"));
  const overflows = Array(10).fill(new Error("context length exceeded"));
  const said = "We chose port 8443; next, migrate invoices.";
  await host.say("overflow", "Let us plan the billing work.");
  const turn = host.say("overflow", said, { tool: "ls", args: {} }, ...overflows);
  await assert.rejects(turn, /overflow|too large/i);
  assert.notEqual(summariser.mock.callCount(), 0);
  summariser.mock.restore();

  const [request] = await host.say("overflow", "Which port did we choose, and what do we migrate next?");
  assert.match(recalled(request), /port 8443; next, migrate invoices/);
});

test("the page needs the gateway's token, and only reads", async () => {
  const page = `${host.gateway.url}/plugins/keepsake`;
  const headers = { authorization: `Bearer ${host.gateway.token}` };
  assert.equal((await fetch(page)).status, 401);
  assert.match(await (await fetch(page, { headers })).text(), /<title>Overview/);
  assert.equal((await fetch(page, { headers, method: "POST", body: "action=forget" })).status, 405);
});

test("the Control UI's tab searches, filters and tries a prompt, shows HTML as text, and gives the commands", async (t) => {
  assert.match(await host.command(`/remember ${HOSTILE}`), /Zephyr/);
  const browser = await launch();
  const { page } = await newPage(t, browser, { colorScheme: "dark" });
  t.after(() => browser.close());
  await page.goto(`${host.gateway.url}/#token=${host.gateway.token}`);
  await page.getByRole("link", { name: "Keepsake" }).click();

  const tab = page.frameLocator("iframe[title=Keepsake]");
  await tab.getByRole("searchbox").fill("zephyr");
  await tab.getByRole("searchbox").press("Enter");
  await tab.locator("li:has(.reasons):has(.kind) .words", { hasText: "Zephyr" }).first().click();
  assert.equal(await tab.locator(".whole").innerText(), HOSTILE);
  assert.equal(await tab.locator("body script, img, form[method=post]").count(), 0);
  assert.equal(await tab.locator("body").evaluate(() => window.ran), undefined);
  const id = await tab.locator("dd code").innerText();
  assert.ok((await tab.locator(".command").allInnerTexts()).includes(`openclaw keepsake forget ${id}`));
  await tab.getByRole("link", { name: "Memories", exact: true }).click();
  await tab.getByRole("textbox", { name: "Text" }).fill("zephyr");
  await tab.getByRole("button", { name: "Filter" }).click();
  await tab.getByRole("link", { name: "Clear" }).waitFor();
  await tab.getByRole("checkbox").check();
  await tab.getByRole("button", { name: "Forget the selected" }).click();
  await tab.getByText(`openclaw keepsake forget ${id} --yes`).waitFor();
  await tab.getByRole("link", { name: "Try a prompt" }).click();
  await tab.getByLabel("Prompt").fill("What is Zephyr?");
  await tab.getByRole("button", { name: "Try it" }).click();
  assert.match(await tab.locator("pre").first().innerText(), /^<keepsake-memory>.*Zephyr/s);
  // Only the Control UI's message sets this.
  await tab.locator("html[data-theme=dark]").waitFor();
});
