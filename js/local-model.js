// A local embedding model, run in a thread of its own.
import { failure } from "./channel.js";
import { modelFiles } from "./model-files.js";
import { Thread } from "./thread.js";

/** @import { Files, OnProgress, Spec } from "./model-files.js" */
/**
 * @typedef {Files & { pooling: string, checked: boolean }} Source
 * `checked` says that the model file had its digest a moment ago.
 */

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
    const files = await modelFiles(spec, signal, onProgress);
    await closed;
    signal.throwIfAborted();

    /** @type {Source} */
    const data = { ...files, pooling: spec.pooling, checked: files.digest !== null };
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
