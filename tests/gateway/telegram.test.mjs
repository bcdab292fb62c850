// Who sees what, with identities that come from a real channel plugin.
import assert from "node:assert/strict";
import { after, before, test } from "node:test";
import { installHost, recalled, toolResult } from "./harness/host.mjs";
import { startTelegram } from "./harness/telegram.mjs";
import { waitFor } from "./harness/wait.mjs";

const OWNER = { id: 100, name: "Olga" };
const SAM = { id: 101, name: "Sam" };
const OTHER_SAM = { id: 202, name: "Sam" };
const GROUP = -100501;

let host;
let telegram;

before(async () => {
  telegram = await startTelegram();
  host = await installHost({ config: telegram.config(OWNER, [OWNER, SAM, OTHER_SAM]) });
  await host.start();
});
after(async () => {
  await host?.stop();
  telegram?.close();
});

async function say(sender, text, { group, answers = [] } = {}) {
  const requests = host.model.expect(answers);
  await telegram.send(sender, text, group);
  return requests;
}

/** Asks, and has the model search as well. Resolves with what each of the two ways showed it. */
async function ask(sender, query, group) {
  const requests = await say(sender, query, { group, answers: [{ tool: "memory_recall", args: { query } }] });
  return { injected: recalled(requests[0]), searched: toolResult(requests.at(-1)) };
}

function assertShown({ injected, searched }, pattern) {
  assert.match(injected, pattern);
  assert.match(searched, pattern);
}

function assertHidden({ injected, searched }, pattern) {
  assert.doesNotMatch(injected, pattern);
  assert.doesNotMatch(searched, pattern);
}

test("one sender's memory is hidden from another of the same name, and from the owner", async () => {
  await say(SAM, "I am interviewing at Norvale next week.");
  await host.stored("Norvale", { channel: "telegram", sender: String(SAM.id) });
  // All direct chats share one host session. Clearing it leaves memory as the only way to know.
  await telegram.send(OWNER, "/new");

  const question = "Where am I interviewing next week?";
  assertHidden(await ask(OTHER_SAM, question), /Norvale/);
  assertHidden(await ask(OWNER, question), /Norvale/);
  assertShown(await ask(SAM, question), /Norvale/);
});

test("what the owner says in private follows them to web chat, but not into a group", async () => {
  await say(OWNER, "My birthday is on 2 February.");
  await host.stored("2 February");

  assertHidden(await ask(OWNER, "When is my birthday?", GROUP), /2 February/);
  const [request] = await host.say("web", "When is my birthday?");
  assert.match(recalled(request), /2 February/);
});

test("what is said in a group is recalled there for any member, and nowhere else", async () => {
  await say(SAM, "The club picnic is at Heron Meadow.", { group: GROUP });
  await telegram.send(OWNER, "/new", GROUP);

  assertShown(await ask(OTHER_SAM, "Where is the club picnic?", GROUP), /Heron Meadow/);
  assertHidden(await ask(SAM, "Where is the club picnic?"), /Heron Meadow/);
});

test("the owner's heartbeat is told once what is due", async () => {
  await telegram.send(OWNER, "/memory-agenda add Pay the ferry tomorrow");
  await telegram.send(SAM, "/memory-agenda add Return the canoe tomorrow");
  host.home.patchConfig({
    agents: { defaults: { heartbeat: { every: "24h", target: "telegram", to: String(OWNER.id) } } },
  });
  await host.reload({ agenda: { heartbeat: true } });
  async function beat() {
    const requests = host.model.expect(["HEARTBEAT_OK"]);
    await host.home.cli(["system", "event", "--text", "Look around", "--mode", "now"]);
    await waitFor(() => requests.length > 0, "the heartbeat");
    return recalled({ messages: requests[0].messages.slice(-2) });
  }
  const told = await beat();
  assert.match(told, /Due within a day.*Pay the ferry/s);
  assert.doesNotMatch(told, /canoe/);
  assert.doesNotMatch(await beat(), /Pay the ferry/);
});
