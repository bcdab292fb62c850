// Scores a memory on one case of a labelled set. Every result is a share, from 0 to 1, or a length.
import { readFileSync } from "node:fs";
import { gunzipSync } from "node:zlib";
import { words } from "./fts5.mjs";

const TOP = 10;
const DEEP = 100;
const BLOCK_CHARS = 4000;
/** Where a block is cut, for the curve of a system that has no threshold. */
const CUTS = [500, 1000, 2000, 3000, BLOCK_CHARS];
/** The least scores of the bands in which hits are counted. */
const BANDS = [0.6, 0.3, 0.1, 0.03, 0];
/** One question in so many is also asked inside a long prompt. */
const FRAMED = 3;

/** JSON lines, gzipped or not. */
export function readLines(file) {
  const bytes = readFileSync(file);
  const lines = (file.endsWith(".gz") ? gunzipSync(bytes) : bytes).toString().trim().split("\n");
  return lines.map((line) => JSON.parse(line));
}

/** A case a line: `{ sessions: [input for observe], questions: [{ query, now, kind, evidence: [message id] }] }`. */
export function readSet(file) {
  const cases = readLines(file);
  if (!cases.every((one) => one.sessions && one.questions)) throw new Error(`${file} has no sessions and questions`);
  return cases;
}

const pairs = (text) => new Set(words(text).flatMap((word, n, all) => (n > 0 ? [`${all[n - 1]} ${word}`] : [])));

/** Whether a block holds most of a message's word pairs, or 40 of them for a long message. */
function delivered(block, text) {
  const wanted = pairs(text);
  if (wanted.size === 0) return block.includes(text);
  return wanted.intersection(pairs(block)).size >= Math.min(40, 0.7 * wanted.size);
}

const share = (evidence, test) => evidence.filter(test).length / evidence.length;

function top10(hits, evidence) {
  const top = [...new Set(hits.flatMap((hit) => hit.sources))].slice(0, TOP);
  return share(evidence, (id) => top.includes(id));
}

/** `top10` when hits are sorted by the sum of their signals, and by that sum less each one. */
function ablate(hits, evidence) {
  const sum = (hit) => Object.values(hit.signals).reduce((total, value) => total + value, 0);
  const without = (name) => {
    const rank = (hit) => sum(hit) - (hit.signals[name] ?? 0);
    const sorted = hits.toSorted((a, b) => rank(b) - rank(a));
    return top10(sorted, evidence);
  };
  const names = [...new Set(hits.flatMap((hit) => Object.keys(hit.signals)))];
  return { all: without(), without: Object.fromEntries(names.map((name) => [name, without(name)])) };
}

/** Stores a case's sessions in `memory`. */
export async function teach(memory, { sessions }) {
  for (const session of sessions) await memory.observe(session);
  await memory.settle();
}

/** What a block has of a question's evidence, and its length. */
function judge({ sessions }) {
  const texts = new Map(sessions.flatMap(({ messages }) => messages.map(({ id, text }) => [id, text])));
  return (block, evidence) => ({
    injected: share(evidence, (id) => delivered(block, texts.get(id))),
    chars: block.length,
  });
}

const blockFor = async (memory, query, now) => (await memory.recall({ query, now })).text.slice(0, BLOCK_CHARS);

/** A row for each question, as one point of a curve. */
export async function curvePoint(memory, one, point) {
  const [rows, of] = [[], judge(one)];
  for (const { query, now, evidence } of one.questions) {
    rows.push({ point, at: of(await blockFor(memory, query, now), evidence) });
  }
  return rows;
}

/** A row for each question, and one for each of the prompts that need no memory. */
export async function examine(memory, one, { quiet = [], strangers = [], frames = [], isOurs = false } = {}) {
  const [rows, of] = [[], judge(one)];
  for (const [n, { query, now, kind, evidence }] of one.questions.entries()) {
    const block = await blockFor(memory, query, now);
    const row = { kind, ...of(block, evidence) };
    if (memory.search) row.top10 = top10(await memory.search({ query, now, limit: 3 * TOP }), evidence);
    if (isOurs) {
      const hits = await memory.search({ query, now, limit: DEEP });
      row.ablation = ablate(hits, evidence);
      row.scores = hits.map(({ score, sources }) => [score, Number(sources.some((id) => evidence.includes(id)))]);
    } else rows.push(...CUTS.map((point) => ({ point, at: of(block.slice(0, point), evidence) })));
    if (frames.length > 0 && n % FRAMED === 0) {
      const long = frames[(n / FRAMED) % frames.length].text.replace("{Q}", () => query);
      Object.assign(row, { long: of(await blockFor(memory, long, now), evidence).injected, short: row.injected });
    }
    rows.push(row);
  }
  const chars = async (query) => (await memory.recall({ query, now: one.questions[0].now })).text.length;
  for (const query of quiet) rows.push({ quiet: Number((await chars(query)) === 0) });
  for (const query of strangers) rows.push({ wasted: await chars(query) });
  return rows;
}

/** The means of `examine`'s rows, in percent; null where there are none. */
export function summarise(rows) {
  const percent = (some, read) => {
    const values = some.map(read).filter((value) => value !== undefined);
    return values.length > 0 ? Math.round((1000 * values.reduce((a, b) => a + b)) / values.length) / 10 : null;
  };
  const length = (some, read) => (percent(some, read) === null ? null : Math.round(percent(some, read) / 100));
  const points = [
    ...Map.groupBy(
      rows.filter((row) => "point" in row),
      (row) => row.point,
    ),
  ];
  const asked = rows.filter((row) => "injected" in row);
  const ablations = asked.flatMap((row) => row.ablation ?? []);
  const signals = [...new Set(ablations.flatMap(({ without }) => Object.keys(without)))];
  const kinds = [...Map.groupBy(asked, (row) => row.kind)];
  return {
    questions: asked.length,
    top10: percent(rows, (row) => row.top10),
    injected: percent(rows, (row) => row.injected),
    chars: length(rows, (row) => row.chars),
    long: percent(rows, (row) => row.long),
    short: percent(rows, (row) => row.short),
    silent: percent(rows, (row) => ("wasted" in row ? Number(row.wasted === 0) : undefined)),
    wasted: length(rows, (row) => row.wasted),
    curve: points.map(([point, some]) => ({
      point,
      injected: percent(some, ({ at }) => at.injected),
      chars: length(some, ({ at }) => at.chars),
    })),
    quiet: percent(rows, (row) => row.quiet),
    top10ByKind: Object.fromEntries(kinds.map(([kind, some]) => [kind, percent(some, (row) => row.top10)])),
    bands: BANDS.map((least) => {
      const hits = asked
        .flatMap((row) => row.scores ?? [])
        .filter(([score]) => BANDS.find((it) => score >= it) === least);
      return { least, score: percent(hits, ([score]) => score), evidence: percent(hits, ([, is]) => is) };
    }),
    allSignals: percent(ablations, ({ all }) => all),
    without: Object.fromEntries(
      signals.map((name) => [name, percent(ablations, ({ all, without }) => without[name] ?? all)]),
    ),
  };
}
