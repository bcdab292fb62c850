// The thread that holds the embedding model. A trap ends it, and the next call starts another.
import { createHash } from "node:crypto";
import { closeSync, openSync, readFileSync, readSync } from "node:fs";
import { parentPort, workerData } from "node:worker_threads";
import { instantiate } from "../pkg/keepsake_embed.js";
import { Channel, failure, orEndThread } from "./channel.js";

/** @type {import("./local-model.js").Source} */
const source = workerData;

/** @param {(buffer: Uint8Array, position: number) => number} read */
function sha256(read) {
  const [hash, buffer] = [createHash("sha256"), Buffer.allocUnsafe(2 ** 20)];
  for (let position = 0; ; ) {
    const count = read(buffer, position);
    if (count === 0) return hash.digest("hex");
    hash.update(buffer.subarray(0, count));
    position += count;
  }
}

function open() {
  // It stays open, since a text's rows are read as they are needed. The thread closes it as it ends.
  const file = openSync(source.model, "r");
  /** @param {Uint8Array} buffer @param {number} position */
  const read = (buffer, position) => readSync(file, buffer, { position });
  try {
    const digest = (source.checked && source.digest) || sha256(read);
    if (source.digest && digest !== source.digest) throw failure("model", `${source.model} has changed`);
    const wasm = new WebAssembly.Module(readFileSync(new URL("../pkg/keepsake_embed.wasm", import.meta.url)));
    const { Embedder } = instantiate(wasm);
    const config = source.config && readFileSync(source.config, "utf8");
    return { embedder: new Embedder({ read }, digest, config, readFileSync(source.tokenizer), source.pooling), digest };
  } catch (error) {
    closeSync(file);
    throw error;
  }
}

/** @type {ReturnType<typeof open> | undefined} */
let opened;

/** @param {string} text @param {number} maxTokens */
const embed = (text, maxTokens) =>
  orEndThread(() => {
    opened ??= open();
    return opened.embedder.embed(text, maxTokens);
  });

new Channel(/** @type {import("node:worker_threads").MessagePort} */ (parentPort), {
  // A first text proves that the model runs, and shows its width.
  load: async () => ({ width: (await embed("hello", 8)).length, digest: opened?.digest }),
  embed,
  close() {},
});
