// The local embedder: finds or fetches the model's files, and runs the model in a thread of its own.
import { existsSync } from "node:fs";
import { homedir } from "node:os";
import { join, resolve } from "node:path";
import { failure } from "./channel.js";
import { ensureFile } from "./download.js";
import { Thread } from "./thread.js";

/**
 * @typedef {object} Spec
 * @property {string | null} folder the user's own files; nothing is fetched
 * @property {string[]} namesInFolder where the model may be in it, best first
 * @property {string | null} cacheDir
 * @property {string} baseUrl
 * @property {boolean} offline only files that are cached already will do
 * @property {string} repo
 * @property {Record<"model" | "tokenizer", { path: string, sha256: string | null }>} files
 * @property {"mean" | "cls"} pooling
 */
/**
 * @typedef {object} Source
 * @property {string} model
 * @property {string} tokenizer
 * @property {string} pooling
 * @property {string | null} digest what the model file must hash to
 * @property {boolean} checked it did a moment ago
 */
/** @typedef {(done: number, total: number) => void} OnProgress */

function defaultCacheDir() {
  const { XDG_CACHE_HOME, LOCALAPPDATA } = process.env;
  const usual = join(homedir(), process.platform === "darwin" ? "Library/Caches" : ".cache");
  return join(XDG_CACHE_HOME || (process.platform === "win32" && LOCALAPPDATA) || usual, "keepsake", "models");
}

/** @param {string} folder @param {string[]} names */
function find(folder, names) {
  const file = names.map((name) => resolve(folder, name)).find(existsSync);
  if (!file) throw failure("model", `${folder} has no ${names.join(" or ")}`);
  return file;
}

/** @param {Spec} spec @param {AbortSignal} signal @param {OnProgress} [onProgress] */
async function fetchFiles({ cacheDir, baseUrl, offline, repo, files }, signal, onProgress) {
  const [model, tokenizer] = [files.model, files.tokenizer].map(({ path, sha256 }) => {
    const url = `${baseUrl.replace(/\/+$/, "")}/${repo}/resolve/main/${path}`;
    return { url, offline, file: resolve(cacheDir ?? defaultCacheDir(), repo, path), sha256 };
  });
  // The tokenizer is too small to count towards progress.
  await ensureFile({ ...tokenizer, signal });
  await ensureFile({ ...model, signal, onProgress });
  return { model: model.file, tokenizer: tokenizer.file, digest: model.sha256 };
}

export class LocalModel {
  /** @type {Thread | undefined} */
  #thread;
  #loading = new AbortController();

  /**
   * Replaces any earlier model, also one that is still being fetched.
   * @param {Spec} spec
   * @param {OnProgress} [onProgress]
   * @returns {Promise<{ digest: string, width: number }>} `digest` is the model file's SHA-256
   */
  async load(spec, onProgress) {
    const closed = this.close();
    const { signal } = this.#loading;
    const { folder, pooling } = spec;
    const files = folder
      ? { model: find(folder, spec.namesInFolder), tokenizer: find(folder, [spec.files.tokenizer.path]), digest: null }
      : await fetchFiles(spec, signal, onProgress);
    await closed;
    signal.throwIfAborted();

    /** @type {Source} */
    const data = { ...files, pooling, checked: files.digest !== null };
    const script = new URL("./model-worker.js", import.meta.url);
    const thread = new Thread({ launch: () => ({ script, data }), methods: {} });
    try {
      const loaded = /** @type {{ digest: string, width: number }} */ (await thread.call("load"));
      signal.throwIfAborted();
      // A worker that replaces a dead one must find the same file, or vector spaces would mix.
      Object.assign(data, { digest: loaded.digest, checked: false });
      this.#thread = thread;
      return loaded;
    } catch (error) {
      await thread.stop();
      throw error;
    }
  }

  /** @param {string} text @param {number} maxTokens */
  async embed(text, maxTokens) {
    if (!this.#thread) throw failure("model", "no model is loaded");
    return /** @type {Float32Array} */ (await this.#thread.call("embed", text, maxTokens));
  }

  /** Stops any download, which the next `load` resumes, and ends the thread. */
  async close() {
    const thread = this.#thread;
    this.#thread = undefined;
    this.#loading.abort(failure("model", "the model was closed while it loaded"));
    this.#loading = new AbortController();
    await thread?.stop();
  }
}
