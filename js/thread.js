// A worker that starts on first use, starts anew after it died, and keeps the process alive only while it is busy.
import { Worker } from "node:worker_threads";
import { Channel, describe, failure } from "./channel.js";

/** Under steady work, V8 would widen each worker's space for new objects up to 128 MB. It gets two thirds of this. */
const LIMITS = { maxYoungGenerationSizeMb: 24 };

export class Thread {
  /** @type {{ worker: Worker, channel: Channel } | undefined} */
  #running;
  /** @type {Set<Promise<unknown>>} */
  #calls = new Set();
  #options;

  /**
   * @param {object} options
   * @param {() => { script: URL, data: unknown }} options.launch
   * @param {import("./channel.js").Methods} options.methods what the worker may call
   * @param {(error: Error) => void} [options.onDeath]
   */
  constructor(options) {
    this.#options = options;
  }

  #start() {
    const { script, data } = this.#options.launch();
    // The parent's flags may not suit a worker, as with `--input-type`.
    const worker = new Worker(script, { workerData: data, execArgv: [], resourceLimits: LIMITS });
    const running = { worker, channel: new Channel(worker, this.#options.methods) };
    /** @param {unknown} cause */
    const died = (cause) => {
      const why = `${Object(cause).name === "RuntimeError" ? "wasm trap, " : ""}${describe(cause).message}`;
      const error = failure("internal", `a worker died and will be restarted: ${why}`);
      if (this.#running === running) {
        this.#running = undefined;
        this.#options.onDeath?.(error);
      }
      running.channel.abandon(error);
    };
    worker.on("error", died).on("exit", (code) => died(`exit code ${code}`));
    return running;
  }

  /** @param {string} method @param {...unknown} args */
  async call(method, ...args) {
    this.#running ??= this.#start();
    const call = this.#running.channel.call(method, ...args);
    this.#calls.add(call);
    this.#running.worker.ref();
    try {
      return await call;
    } finally {
      this.#calls.delete(call);
      if (this.#calls.size === 0) this.#running?.worker.unref();
    }
  }

  /** Lets the calls under way finish, then has the worker close and ends it. */
  async stop() {
    await Promise.allSettled(this.#calls);
    const running = this.#running;
    this.#running = undefined;
    running?.worker.ref();
    await running?.channel.call("close").catch(() => {});
    await running?.worker.terminate();
  }
}
