// Where the benchmarks keep their stores, and the settings that they open them with.
import { join } from "node:path";
import { open } from "../../js/memory.js";

export const CACHE = join(import.meta.dirname, "../../.cache/bench");
const MODELS = join(CACHE, "../models");

/** Options for `open`, by provider. */
export const PROVIDERS = {
  off: { config: { embeddings: { provider: "off" } } },
  local: { config: { embeddings: { provider: "local", cacheDir: MODELS } } },
  multilingual: {
    config: { embeddings: { cacheDir: MODELS, model: "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2" } },
  },
};

export async function withStore(dir, options, use) {
  const memory = await open({ dir, ...options });
  try {
    return await use(memory);
  } finally {
    await memory.close();
  }
}

/** Keepsake goes on by keyword when something fails, which must not pass for a measurement. */
export async function healthyStatus(memory) {
  const { text } = await memory.command("/memory-status");
  if (text.includes("DEGRADED")) throw new Error(text);
  return text;
}
