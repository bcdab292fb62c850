// Fits the model of chances and writes its weights into the source. Build again afterwards.
//
//   npm run bench -- fit DAILY LONGMEMEVAL STRANGERS [--reuse] [--ablate]
//
// The three files are the sets of docs/benchmarks.md. Give it none that is licensed for non-commercial use only.
// --reuse keeps the stores of an earlier run. --ablate shows what each feature is worth.
import fs from "node:fs";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { cases } from "./fit/cases.mjs";
import { rowsOf } from "./fit/features.mjs";
import { fit, loss } from "./fit/regression.mjs";
import { progress, table } from "./lib/measure.mjs";

const WEIGHTS = join(import.meta.dirname, "../src/memory/recall/chance/weights.json");
/** The columns of the weights: `Basis` in the core. Any other embedder is fitted on the built-in ones' cosines. */
const BASES = ["keywords", "any vectors", "built-in vectors"];
/** Chosen on histories that had no part in the fit. */
const PENALTY = { always: 0.01, feature: 1, vector: 0.5 };

const options = { reuse: { type: "boolean" }, ablate: { type: "boolean" } };
const { values: flags, positionals } = parseArgs({ allowPositionals: true, options });
if (positionals.length !== 3) {
  console.error("Usage: npm run bench -- fit DAILY LONGMEMEVAL STRANGERS [--reuse] [--ablate]");
  process.exit(1);
}
const [daily, longmemeval, strangers] = positionals;
const [waiting, byCase] = [cases({ daily, longmemeval, strangers }).entries(), []];
const work = async () => {
  for (const [n, one] of waiting) {
    byCase[n] = await rowsOf(one, flags);
    progress(one.name);
  }
};
await Promise.all([work(), work()]);

const searches = byCase.flat().filter(({ hits }) => hits.length > 0);
const embedders = new Map(searches.flatMap(({ vector }) => (vector ? [vector] : [])));
const withBasis = (basis) => searches.filter((search) => search.basis > 0 === basis > 0);
const PARTS = { need: withBasis, share: (basis) => withBasis(basis).flatMap(({ label, hits }) => (label ? hits : [])) };

/** One regression. A vector's parts come after the named features, those of each embedder in columns of their own. */
function regress(examples, names, withVectors) {
  const parts = ({ vector }) =>
    [...embedders].flatMap(([name, any]) => (vector?.[0] === name ? vector[1] : any.map(() => 0)));
  const rows = examples.map((one) => [...names.map((name) => one.features[name]), ...(withVectors ? parts(one) : [])]);
  const penalties = rows[0].map((_, n) => (n < names.length ? (PENALTY[names[n]] ?? PENALTY.feature) : PENALTY.vector));
  const labels = examples.map(({ label }) => Number(label));
  const weights = fit(rows, labels, penalties);
  return { weights, loss: loss(weights, rows, labels) };
}

const rounded = (weight) => Math.round(100 * weight) / 100;
const model = { need: {}, share: {}, leanings: {} };
for (const [part, examplesOf] of Object.entries(PARTS)) {
  const names = Object.keys(examplesOf(0)[0].features);
  const fits = BASES.map((_, basis) => regress(examplesOf(basis), names, part === "need" && basis === 2));
  for (const [n, name] of names.entries()) model[part][name] = fits.map(({ weights }) => rounded(weights[n]));
  const rest = fits[2].weights.slice(names.length).map(rounded);
  if (part === "need") for (const [name, any] of embedders) model.leanings[name] = rest.splice(0, any.length);

  const without = (name) => (basis) => {
    const others = names.filter((other) => other !== name);
    return 100 * (regress(examplesOf(basis), others, false).loss / fits[basis].loss - 1);
  };
  table(`${part}: the loss in bits, and by how many percent it rises without a feature.`, [
    ["", ...BASES],
    ["Examples", ...BASES.map((_, basis) => String(examplesOf(basis).length))],
    ["Loss", ...fits.map((one) => one.loss.toFixed(3))],
    ...(flags.ablate ? names : []).map((name) => [name, ...[0, 1].map(without(name)), ""]),
  ]);
}
const oneLine = (list) => JSON.stringify(JSON.parse(list)).replaceAll(",", ", ");
fs.writeFileSync(WEIGHTS, `${JSON.stringify(model, null, 2).replace(/\[[^\]]*\]/g, oneLine)}\n`);
