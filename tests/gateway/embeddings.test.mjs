// Vectors from the host's provider and from the local model, and lending our hits to the host's own search.
import assert from "node:assert/strict";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { open } from "../../js/memory.js";
import { scratch } from "../support/store.mjs";
import { installHost, recalled, toolResult } from "./harness/host.mjs";
import { serve } from "./harness/loopback.mjs";
import { waitFor } from "./harness/wait.mjs";

/** Each topic is an axis, and whatever has no topic lies along the last. */
const TOPICS = [/spaniel|dog/, /dinghy|boat/, /cello|instrument/, /^/];

let host;
let provider;
const requests = [];

function embed(_route, { model, input }, response) {
  const texts = [input].flat();
  requests.push({ model, texts });
  const data = texts.map((text, index) => {
    const axis = TOPICS.findIndex((topic) => topic.test(text));
    return { index, embedding: TOPICS.map((_, at) => Number(at === axis)) };
  });
  response.end(JSON.stringify({ data }));
}

before(async () => {
  provider = await serve(embed);
  const remote = { baseUrl: `${provider.url}/v1`, apiKey: "unused" };
  // The longest deadline, so that a busy machine cannot fail a test.
  const config = { embeddings: { provider: "host" }, recall: { deadlineMs: 14_000 } };
  host = await installHost({
    config: {
      memory: { search: { provider: "openai-compatible", model: "topics", remote } },
      plugins: { entries: { keepsake: { config } } },
    },
  });
  await host.start();
});
after(async () => {
  await host?.stop();
  provider?.close();
});

const embedded = async () => /Search: keywords and meaning$/m.test(await host.command("/memory-status"));

/** Says `fact` in one chat, and asks in another with none of its words. */
async function assertFoundByMeaning(chat, fact, question) {
  await host.say(chat, fact);
  const sent = await waitFor(
    () => requests.find(({ texts }) => texts.includes(fact)),
    "the host's provider to be asked",
  );
  assert.equal(sent.model, "topics");
  await waitFor(embedded, "the vectors to be stored");
  const [request] = await host.say(`${chat}-later`, question);
  assert.ok(recalled(request).includes(fact), `recalled: ${recalled(request)}`);
}

test("the host's provider gives the vectors", () =>
  assertFoundByMeaning("dog", "The spaniel sleeps by the stove.", "Where is my dog?"));

test("the host's memory_search finds our messages when asked for every corpus", async () => {
  await host.say("music", "The cello is insured with Norvale.");
  await host.stored("insured with Norvale");
  // The host offers this tool only through its catalogue.
  const search = { tool: "tool_call", args: { id: "memory_search", args: { query: "cello insured", corpus: "all" } } };
  const turn = await host.say("search", "Look it up, please.", search);
  assert.match(toolResult(turn.at(-1)), /insured with Norvale/);
});

test("the host's provider still gives the vectors after a config reload", async () => {
  await host.reload({ maxLogEntries: 77 });
  await assertFoundByMeaning("boat", "The dinghy lies at Pier Nine.", "Where is my boat?");
});

test("the local model runs in the gateway, and takes over what the provider had embedded", async () => {
  // The gateway is kept offline, so the model is fetched from here.
  const embeddings = { provider: "local", cacheDir: join(import.meta.dirname, "../../.cache/models") };
  const fetcher = await open({ dir: scratch(), config: { embeddings } });
  await fetcher.settle().finally(() => fetcher.close());
  await host.reload({ embeddings });
  await waitFor(embedded, "the vectors to be made again");
  const asked = requests.length;
  const [request] = await host.say("local", "Where does my dog like to nap?");
  assert.match(recalled(request), /The spaniel sleeps by the stove/);
  assert.equal(requests.length, asked);
});
