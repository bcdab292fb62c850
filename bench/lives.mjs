// Scores recall on everyday histories, with or without a language model: npm run bench -- lives FILE... [--replies DIR]
//
// A file is { name, sessions, questions }. A session is as `observe` takes it, and a question is
// { query, now, kind, evidence, stale? }, the last two being ids of messages.
// With --replies, the language model answers from files in DIR. A request that has no .reply is written there, and
// the run stops until a model that has not seen the questions has answered it.
import fs from "node:fs";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { table } from "./lib/measure.mjs";
import { replyName, requestText } from "./lib/replies.mjs";
import { CACHE, healthyStatus, PROVIDERS, withStore } from "./lib/stores.mjs";

/** An entry that cites more messages is a summary, and evidence only of an episode. */
const MOST_SOURCES = 4;

const { values: flags, positionals } = parseArgs({ allowPositionals: true, options: { replies: { type: "string" } } });
const [rows, unanswered, cost] = [[], [], { tokens: 0, messages: 0 }];

const recorded = (name) => async (request) => {
  const file = join(flags.replies, `${name}-${replyName(request)}`);
  if (fs.existsSync(`${file}.reply`)) return fs.readFileSync(`${file}.reply`, "utf8");
  fs.mkdirSync(flags.replies, { recursive: true });
  fs.writeFileSync(`${file}.request`, requestText(request));
  unanswered.push(`${file}.request`);
  throw new Error("no reply yet");
};

function judge({ kind, evidence, stale = [] }, { text, hits }) {
  const cites = (hit, ids) => hit.sources.some((id) => ids.includes(id));
  const entries = hits.filter((hit) => kind === "episode" || hit.sources.length <= MOST_SOURCES);
  const found = evidence.filter((id) => entries.some((hit) => cites(hit, [id]))).length / evidence.length;
  const misled = found < 1 && hits.some((hit) => !hit.outdated && cites(hit, stale) && !cites(hit, evidence));
  return { kind, found, misled, asks: evidence.length > 0, risky: stale.length > 0, chars: text.length };
}

async function live(memory, { name, sessions, questions }) {
  const before = unanswered.length;
  for (const session of sessions) {
    await memory.observe(session);
    await memory.settle();
    if (unanswered.length > before) return;
    cost.messages += session.messages.length;
  }
  cost.tokens += Number(/(\d+) of \d+ tokens/.exec(await healthyStatus(memory))?.[1] ?? 0);
  for (const question of questions) {
    rows.push({ name, ...judge(question, await memory.recall({ query: question.query, now: question.now })) });
  }
}

for (const life of positionals.map((file) => JSON.parse(fs.readFileSync(file, "utf8")))) {
  const dir = join(CACHE, "lives");
  fs.rmSync(dir, { recursive: true, force: true });
  const unhurried = { extraction: { dailyTokens: 5_000_000 }, recall: { deadlineMs: 10_000 } };
  const config = { ...PROVIDERS.local.config, ...unhurried, timeZone: "UTC" };
  await withStore(dir, { config, complete: flags.replies && recorded(life.name) }, (memory) => live(memory, life));
}
if (unanswered.length > 0) {
  console.log(`Write a .reply beside each of these, then run again:\n${unanswered.join("\n")}`);
  process.exit(2);
}

const asked = rows.filter((row) => row.asks);
const mean = (some, of) => (some.length > 0 ? some.reduce((sum, row) => sum + of(row), 0) / some.length : null);
const line = ([kind, some]) => [
  kind,
  String(some.length),
  mean(some, (row) => 100 * row.found),
  mean(
    some.filter((row) => row.risky),
    (row) => 100 * row.misled,
  ),
  mean(some, (row) => row.chars),
];
table(`Everyday histories, at ${Math.round((100 * cost.tokens) / cost.messages)} tokens for 100 messages.`, [
  ["Kind", "Questions", "found", "misled", "chars"],
  ...[...Map.groupBy(asked, (row) => row.kind), ["all", asked]].map(line),
]);
const percentOf = (some, kept, of) => mean(some.filter(kept), (row) => 100 * of(row));
const [found, silent] = [(row) => row.found, (row) => row.chars === 0];
table("By history. `silent` is of the prompts without evidence.", [
  ["History", "found", "cross-language", "chars", "silent"],
  ...[...Map.groupBy(rows, (row) => row.name), ["all", rows]].map(([name, some]) => [
    name,
    percentOf(some, (row) => row.asks, found),
    percentOf(some, (row) => row.kind === "cross-language", found),
    percentOf(
      some,
      (row) => row.asks,
      (row) => row.chars / 100,
    ),
    percentOf(some, (row) => !row.asks, silent),
  ]),
]);
