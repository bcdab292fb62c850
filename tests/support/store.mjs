// Scratch stores, and looks at what they hold on disk.
import { randomBytes } from "node:crypto";
import { existsSync, mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { DatabaseSync } from "node:sqlite";
import "../../scripts/setup/environment.mjs";
import { open } from "../../js/memory.js";

const root = mkdtempSync(join(tmpdir(), "keepsake-test-"));
process.on("exit", () => rmSync(root, { recursive: true, force: true }));

export const scratch = () => mkdtempSync(join(root, "store-"));
export const offline = (config) => ({ embeddings: { provider: "off" }, ...config });
export const database = (dir) => join(dir, "keepsake.db");

/** The public API on a store that is closed when the test ends. */
export async function openMemory(t, { dir = scratch(), config } = {}) {
  const memory = await open({ dir, config: offline(config) });
  t.after(() => memory.close());
  let next = 0;
  const say = (text, caller, role = "user") =>
    memory.observe({ session: "chat", caller, messages: [{ id: `m${next++}`, role, text }] });
  return { ...memory, dir, say };
}

export function rows(dir, sql) {
  const db = new DatabaseSync(database(dir), { readOnly: true, timeout: 10_000 });
  try {
    const found = db.prepare(sql).all();
    return found.map((row) => ({ ...row }));
  } finally {
    db.close();
  }
}

/** The files in `dir` whose bytes hold `text`. */
export function filesHolding(dir, text) {
  // Closing the wal-index would drop the locks that this process holds on it, and it has no content.
  const files = existsSync(dir) ? readdirSync(dir).filter((name) => !name.endsWith("-shm")) : [];
  return files.filter((name) => readFileSync(join(dir, name)).includes(text));
}

/** Shaped like a GitHub token, and made here so that no scanner finds one in the source. */
export const fakeToken = () => ["ghp", `Zq7${randomBytes(17).toString("hex").slice(1)}`].join("_");
export const fakePassword = () => `Vx9${randomBytes(6).toString("hex")}`;
