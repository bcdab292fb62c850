// Whatever damage a file has, no importer fails, and a second run adds nothing.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { between, pick, seeded } from "../bench/lib/random.mjs";
import { file, fixture, relayCache } from "./support/files.mjs";
import { openMemory, rows } from "./support/store.mjs";

const CASES = Number(process.env.IMPORT_CASES ?? 40);
const SCRAPS = [
  ...'"\\{}[],:\n\r\t\0#*_`|>-<é日🌱\u2028\ufeff',
  ...["\n- ", "\n```\n", "\n    ", "\n## ", "\n---\n", "<!--", "](", "[ ] ", "\\ud83d", "03/04/2026", "9999-12-31"],
  ...["~~", "~~", "\n[2024-11-05] - ", "\nstatus: superseded\n", "<!-- status: superseded -->"],
];
const VALUES = [
  null,
  "",
  " ",
  "é".repeat(30),
  -1,
  0.5,
  1e300,
  2 ** 63,
  true,
  [],
  {},
  [[]],
  "NaN",
  "-9999-01-02T00:00:00Z",
];

function damageBytes(random, bytes) {
  const at = between(random, 0, bytes.length);
  const other = between(random, 0, bytes.length);
  const put = pick(random, [
    pick(random, SCRAPS),
    pick(random, SCRAPS),
    [between(random, 0, 256)],
    bytes.subarray(other, other + 80),
  ]);
  return Buffer.concat([
    bytes.subarray(0, at),
    Buffer.from(put),
    bytes.subarray(at + pick(random, [0, 0, 0, 1, 9, 200])),
  ]);
}

/** Leaves the JSON valid, so that the damage reaches past the parser. */
function damageValues(random, text) {
  const swap = (key, value) => (key && key !== "version" && random() < 0.03 ? pick(random, VALUES) : value);
  const records = text.startsWith('{"type"') ? text.trim().split("\n") : [text];
  return records.map((record) => JSON.stringify(JSON.parse(record), swap)).join("\n");
}

function damaged(random, name) {
  let bytes = readFileSync(fixture(name));
  if (!name.endsWith(".md") && random() < 0.6) return file(name, damageValues(random, String(bytes)));
  for (let left = between(random, 1, name.endsWith(".md") ? 30 : 5); left > 0; left--)
    bytes = damageBytes(random, bytes);
  return file(name, bytes);
}

function damagedCache(random) {
  const cell = (usual) =>
    pick(random, [usual, String(damageBytes(random, Buffer.from(usual))), null, 7, Buffer.from([255, 0])]);
  return relayCache([1, 2, 3].map((n) => [cell(`Row ${n}`), cell('{"category":"a"}'), cell("2026-03-02T10:00:00Z")]));
}

const SAMPLES = {
  keepsake: "keepsake.jsonl",
  markdown: "MEMORY.md",
  memoryrelay: "memoryrelay.json",
  mem0: "mem0.json",
  chatgpt: "chatgpt.json",
  claude: "claude.json",
  "memoryrelay-cache": null,
};

for (const [format, name] of Object.entries(SAMPLES)) {
  test(`${format}: a damaged file is imported once`, async (t) => {
    const memory = await openMemory(t);
    const tables = ["session", "message", "memory", "node", "link", "working", "tombstone", "passage"];
    const sizes = () => rows(memory.dir, `SELECT ${tables.map((table) => `(SELECT count(*) FROM ${table})`)}`);
    let imported = 0;
    for (let seed = 0; seed < CASES; seed++) {
      const random = seeded(seed);
      const options = {
        files: [name ? damaged(random, name) : damagedCache(random)],
        format: seed % 2 ? format : undefined,
      };
      if (format !== "keepsake") options.agent = `agent${seed}`;
      const first = await memory.import(options);
      await memory.settle();
      const before = sizes();
      const second = await memory.import(options);
      assert.deepEqual([second.imported, second.failed, sizes()], [0, first.failed, before], `seed ${seed}`);
      imported += first.imported;
    }
    assert.ok(imported > 0);
  });
}
