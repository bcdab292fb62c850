// How the time of an agenda question grows with the store: npm run bench -- agenda
//
// Both stores end on the same day and have a plan in every 50th message, so the larger has ten times the history.
import fs from "node:fs";
import { join } from "node:path";
import { sessions } from "./lib/chat.mjs";
import { progress, quantile, table, timed } from "./lib/measure.mjs";
import { CACHE, PROVIDERS, withStore } from "./lib/stores.mjs";

const SIZES = [5_000, 50_000];
const NOW = Date.UTC(2026, 2, 9, 9);
const HOUR = 3_600_000;
const ROUNDS = 60;

const ASKS = {
  "what's on this week?": (memory) => memory.recall({ query: "what's on this week?", now: NOW }),
  "what's left to do?": (memory) => memory.recall({ query: "what's left to do?", now: NOW }),
  "the whole agenda": (memory) => memory.agenda({ now: NOW }),
};

/** One of the last `size` hours' messages. */
function dated(message, size) {
  const [n, words] = [Number(message.id), message.text.split(" ").slice(0, 4).join(" ")];
  const time = NOW - (size - n) * HOUR;
  const day = new Date(time + 10 * 24 * HOUR).toISOString().slice(0, 10);
  const plan = n % 100 ? `I need to ${words}` : `${words} on ${day} at 9:30`;
  return { ...message, time, text: n % 50 ? message.text : plan };
}

async function measure(size) {
  const dir = join(CACHE, "agenda");
  fs.rmSync(dir, { recursive: true, force: true });
  return withStore(dir, { config: { ...PROVIDERS.off.config, timeZone: "UTC" } }, async (memory) => {
    progress(`storing ${size} messages`);
    for (const { session, messages } of sessions(size)) {
      await memory.observe({ session, messages: messages.map((message) => dated(message, size)) });
    }
    await memory.settle();
    const medians = [];
    for (const [name, ask] of Object.entries(ASKS)) {
      const runs = [];
      for (let round = 0; round < ROUNDS; round++) runs.push(await timed(() => ask(memory)));
      const { hits, items } = runs[0].value;
      if ((hits ?? items).length === 0) throw new Error(`"${name}" gave nothing`);
      medians.push(
        quantile(
          runs.map(({ ms }) => ms),
          0.5,
        ),
      );
    }
    return medians;
  });
}

const [small, large] = [await measure(SIZES[0]), await measure(SIZES[1])];
table("Median milliseconds, by the messages in the store.", [
  ["Question", ...SIZES.map(String), "Ratio"],
  ...Object.keys(ASKS).map((name, n) => [name, small[n], large[n], large[n] / small[n]]),
]);
