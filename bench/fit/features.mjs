// Asks the core what its model of chances reads of each question, and labels that.
import fs from "node:fs";
import { join } from "node:path";
import { Runtime } from "../../js/runtime.js";
import { callerServices } from "../../js/services.js";
import { replyName } from "../lib/replies.mjs";
import { CACHE, healthyStatus, PROVIDERS, withStore } from "../lib/stores.mjs";

const UNHURRIED = { timeZone: "UTC", extraction: { dailyTokens: 5_000_000 }, recall: { deadlineMs: 10_000 } };
/** A memory that cites more messages is evidence of none. */
const MOST_SOURCES = 4;

async function teach(dir, config, { name, sessions, replies }) {
  const missing = [];
  const complete = (request) => replies[replyName(request)] ?? void missing.push(request);
  fs.rmSync(dir, { recursive: true, force: true });
  await withStore(dir, { config, complete: replies && complete }, async (memory) => {
    for (const session of sessions) {
      await memory.observe(session);
      if (replies) await memory.settle();
    }
    await memory.settle();
    if (missing.length > 0) throw new Error(`${name}: the prompts have changed, so its replies must be recorded again`);
    await healthyStatus(memory);
  });
}

/** A row for each search that a question leads to. */
function labelled(question, searches) {
  const { evidence, part } = question;
  return searches.map(({ text, hits, ...search }) => {
    // The whole of a long prompt may find the evidence too, but only by luck.
    const isMeant = !part || part.includes(text) || (text.includes(part.slice(-20)) && text.length < part.length + 200);
    const cites = ({ sources }, id) => isMeant && sources.length <= MOST_SOURCES && sources.includes(id);
    // A message may give facts on several matters, and only the best of them is taken to be on this one.
    const best = (id, ofMemories) => hits.find((hit) => hit.is_memory === ofMemories && cites(hit, id));
    const helpful = evidence.flatMap((id) => [best(id, true), best(id, false)]);
    const rows = hits.map((hit) => ({ features: hit.features, label: helpful.includes(hit) }));
    return { ...search, label: rows.some(({ label }) => label), hits: rows };
  });
}

/** The rows of one case, without vectors and with them. Both are read from one store. */
export async function rowsOf(one, { reuse }) {
  const [dir, rows] = [join(CACHE, "fit", one.name), []];
  const configs = [PROVIDERS.local, PROVIDERS.off].map(({ config }) => ({ ...config, ...UNHURRIED }));
  if (!(reuse && fs.existsSync(dir))) await teach(dir, configs[0], one);
  for (const config of configs) {
    const runtime = new Runtime({ dir, config, hasLanguageModel: false });
    runtime.holders.push({ base: import.meta.resolve("../../js/memory.js"), services: callerServices({}) });
    await runtime.ask("settle");
    for (const question of one.questions) {
      const { query, now, caller, search = false } = question;
      rows.push(...labelled(question, await runtime.ask({ features: { as_search: search } }, { query, now, caller })));
    }
    await runtime.close();
  }
  return rows;
}
