// Draws what `quality.mjs --json` saved. Of two rows for one set and system, the later is drawn.
//
//   node bench/chart.mjs ROWS.json... [--out docs/recall.svg]

import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { parseArgs } from "node:util";

const PANELS = { top10: "Evidence in the top ten, %", injected: "Evidence in the injected block, %" };
const NAMES = { locomo: "LoCoMo", longmemeval: "LongMemEval", prefeval: "PrefEval" };
const [MARGIN, LABELS, SCALE, GUTTER, ROW, BAR] = [20, 200, 230, 50, 22, 14];
const WIDTH = 2 * MARGIN + LABELS + Object.keys(PANELS).length * (SCALE + GUTTER);

// It has a background of its own, since a page's theme need not be the system's.
const STYLE = `
  text { font: 13px system-ui, sans-serif; fill: #1f2328 }
  .head { font-weight: 600 }
  .page { fill: #ffffff } .track { fill: #eff2f5 } .other { fill: #8c959f } .ours { fill: #0969da }
  @media (prefers-color-scheme: dark) {
    text { fill: #e6edf3 }
    .page { fill: #0d1117 } .track { fill: #1c222b } .other { fill: #768390 } .ours { fill: #4493f8 }
  }`;

const { values: flags, positionals } = parseArgs({
  allowPositionals: true,
  options: { out: { type: "string", default: join(import.meta.dirname, "../docs/recall.svg") } },
});
if (positionals.length === 0) {
  console.error("Usage: npm run bench -- chart ROWS.json... [--out FILE]");
  process.exit(1);
}

const saved = positionals.flatMap((file) => JSON.parse(readFileSync(file, "utf8")));
const rows = new Map(saved.map((row) => [`${row.set}/${row.system}`, row])).values();

const isOurs = (row) => row.system.startsWith("Keepsake");
const escaped = (words) => words.replaceAll("&", "&amp;").replaceAll("<", "&lt;");
const text = (x, y, words, style) =>
  `<text x="${x}" y="${y}"${style ? ` class="${style}"` : ""}>${escaped(words)}</text>`;
const bar = (x, y, percent, style) =>
  `<rect x="${x}" y="${y - BAR + 2}" width="${((SCALE * percent) / 100).toFixed(1)}" height="${BAR}" rx="2" class="${style}"/>`;
const left = (panel) => MARGIN + LABELS + panel * (SCALE + GUTTER);

function drawRow(row, y) {
  const cells = Object.keys(PANELS).flatMap((figure, panel) => {
    const [x, value] = [left(panel), row[figure]];
    if (value === null) return [];
    const filled = bar(x, y, value, isOurs(row) ? "ours" : "other");
    return [bar(x, y, 100, "track"), filled, text(x + SCALE + 6, y, value.toFixed(1), isOurs(row) && "head")];
  });
  return [text(MARGIN, y, row.system), ...cells];
}

let y = MARGIN + 12;
const shapes = Object.values(PANELS).map((title, panel) => text(left(panel), y, title, "head"));
for (const [set, group] of Map.groupBy(rows, (row) => row.set)) {
  y += ROW + 8;
  const name = set.replace(/^\w+/, (stem) => NAMES[stem] ?? stem);
  shapes.push(text(MARGIN, y, `${name} (${group[0].questions} questions)`, "head"));
  for (const row of group.toSorted((a, b) => isOurs(a) - isOurs(b))) {
    y += ROW;
    shapes.push(...drawRow(row, y));
  }
}

const height = y + MARGIN;
const svg = [
  `<svg xmlns="http://www.w3.org/2000/svg" width="${WIDTH}" height="${height}" viewBox="0 0 ${WIDTH} ${height}" role="img">`,
  "<title>The share of evidence messages that each system recalls</title>",
  `<style>${STYLE}\n</style>`,
  `<rect width="${WIDTH}" height="${height}" rx="6" class="page"/>`,
  ...shapes,
  "</svg>\n",
];
writeFileSync(flags.out, svg.join("\n"));
