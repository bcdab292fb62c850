// Draws evidence against size, from what `quality.mjs --json` saved. Of two rows for one set and system, the later is
// drawn.
//
//   node bench/chart.mjs ROWS.json... [--out docs/recall.svg]

import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { parseArgs } from "node:util";

const NAMES = { locomo: "LoCoMo", daily: "Daily", prefeval: "PrefEval" };
const STYLES = { "Keepsake, local model": "ours", "memory-core, hybrid": "core", FTS5: "plain" };
const [LEFT, TOP, WIDTH, HEIGHT, GUTTER, MOST_CHARS] = [50, 70, 240, 220, 40, 4000];

// It has a background of its own, since a page's theme need not be the system's.
const STYLE = `
  text { font: 12px system-ui, sans-serif; fill: #1f2328 }
  .head { font-weight: 600 } .middle { text-anchor: middle } .end { text-anchor: end }
  polyline { fill: none; stroke: currentColor; stroke-width: 2 } circle { fill: currentColor }
  .page { fill: #ffffff } .grid { color: #d1d9e0; stroke-width: 1 }
  .ours { color: #0969da } .core { color: #bc4c00 } .plain { color: #8c959f; stroke-dasharray: 4 3 }
  @media (prefers-color-scheme: dark) {
    text { fill: #e6edf3 }
    .page { fill: #0d1117 } .grid { color: #30363d } .ours { color: #4493f8 } .core { color: #f0883e }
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
const drawn = saved.filter((row) => row.set in NAMES && row.system in STYLES);
const sets = Map.groupBy(new Map(drawn.map((row) => [`${row.set}/${row.system}`, row])).values(), (row) => row.set);

const text = (x, y, words, style = "") => `<text x="${x}" y="${y}" class="${style}">${words}</text>`;
const line = (points, style) => `<polyline points="${points.join(" ")}" class="${style}"/>`;

function panel([set, rows], place) {
  const x = (chars) => Math.round(LEFT + place * (WIDTH + GUTTER) + (WIDTH * chars) / MOST_CHARS);
  const y = (percent) => Math.round(TOP + HEIGHT * (1 - percent / 100));
  const curve = (row) => {
    const points = [row, ...row.curve].toSorted((a, b) => a.chars - b.chars);
    const dot = `<circle cx="${x(row.chars)}" cy="${y(row.injected)}" r="4" class="${STYLES[row.system]}"/>`;
    return [
      line(
        points.map((at) => [x(at.chars), y(at.injected)]),
        STYLES[row.system],
      ),
      dot,
    ];
  };
  const level = (percent) => [
    line(
      [0, MOST_CHARS].map((chars) => [x(chars), y(percent)]),
      "grid",
    ),
    ...(place === 0 ? [text(x(0) - 8, y(percent) + 4, `${percent}%`, "end")] : []),
  ];
  return [
    text(x(0), TOP - 12, `${NAMES[set]} (${rows[0].questions} questions)`, "head"),
    ...[0, 25, 50, 75, 100].flatMap(level),
    ...[0, 1000, 2000, 3000, 4000].map((chars) => text(x(chars), y(0) + 18, chars.toLocaleString("en"), "middle")),
    ...rows.flatMap(curve),
  ];
}

const key = ([system, style], place) => {
  const x = LEFT + 200 * place;
  return [
    line(
      [x, x + 24].map((end) => [end, 22]),
      style,
    ),
    text(x + 32, 26, system),
  ];
};
const [width, height] = [LEFT + sets.size * (WIDTH + GUTTER), TOP + HEIGHT + 56];
const caption =
  "Evidence in the block, by its mean length in characters. A dot is the uncut block at default settings.";
const svg = [
  `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}" viewBox="0 0 ${width} ${height}" role="img">`,
  `<title>${caption}</title>`,
  `<style>${STYLE}\n</style>`,
  `<rect width="${width}" height="${height}" rx="6" class="page"/>`,
  ...Object.entries(STYLES).flatMap(key),
  ...[...sets].flatMap(panel),
  text(LEFT, height - 12, caption),
  "</svg>\n",
];
writeFileSync(flags.out, svg.join("\n"));
