// Synthetic clustered vectors, and a quick way to give a store one for each message.
import { join } from "node:path";
import { DatabaseSync } from "node:sqlite";
import { between, seeded } from "./random.mjs";

export const WIDTH = 384;
const CLUSTER = 200;

// Windows on one pool of normal deviates are as good as fresh ones, and far quicker.
const uniform = seeded(7);
const POOL = new Float32Array(2 ** 18).map(
  () => Math.sqrt(-2 * Math.log(1 - uniform())) * Math.cos(2 * Math.PI * uniform()),
);
const offset = (random) => between(random, 0, POOL.length - WIDTH);

/** The unit vector of number `n` in a store of `size`. Two of a cluster have a cosine near 0.5. */
export function vector(n, size) {
  const random = seeded(n);
  const centre = offset(seeded(-1 - between(random, 0, size / CLUSTER)));
  const [first, second, parts] = [offset(random), offset(random), new Float32Array(WIDTH)];
  let square = 0;
  for (let at = 0; at < WIDTH; at++) {
    parts[at] = POOL[centre + at] + Math.SQRT1_2 * (POOL[first + at] + POOL[second + at]);
    square += parts[at] * parts[at];
  }
  const scale = 1 / Math.sqrt(square);
  for (let at = 0; at < WIDTH; at++) parts[at] *= scale;
  return parts;
}

/** A query that shares no word with the chat, and that `synthetic` embeds as vector `n`. */
export const queryFor = (n) => `zz${n}`;

/** Options for `open`. What it gives for a document is a placeholder until `fillVectors`. */
export const synthetic = (size) => ({
  config: { embeddings: { provider: "host", model: "synthetic" } },
  embed: async (texts) => texts.map((text) => vector(Number(/^zz(\d+)$/.exec(text)?.[1] ?? text.length), size)),
});

/** A unit vector in the form that src/model/quantised.rs stores. */
function encode(parts) {
  let largest = 0;
  for (let at = 0; at < WIDTH; at++) largest = Math.max(largest, Math.abs(parts[at]));
  const bytes = new Int8Array(5 + WIDTH);
  new DataView(bytes.buffer).setFloat32(1, largest / 127, true);
  for (let at = 0; at < WIDTH; at++) bytes[5 + at] = Math.round((parts[at] / largest) * 127);
  return bytes;
}

/** Replaces the vectors of a closed store with one for each message, in the space that it last embedded in. */
export function fillVectors(dir, size) {
  const db = new DatabaseSync(join(dir, "keepsake.db"));
  const { space } = db.prepare("SELECT space FROM vector WHERE space != 0 ORDER BY id DESC LIMIT 1").get();
  db.function("synthetic", (source) => encode(vector(Number(source), size)));
  db.exec(`
    PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF; PRAGMA secure_delete = OFF;
    DELETE FROM vector;
    INSERT INTO vector (scope, passage, space, data)
      SELECT p.scope, p.id, ${space}, synthetic(m.source) FROM passage p CROSS JOIN message m ON m.id = p.item >> 2
      WHERE p.item & 3 = 0 AND p.first_byte = 0 ORDER BY p.id;
    PRAGMA journal_mode = WAL`);
  db.close();
}
