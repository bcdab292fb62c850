// Calls between threads, in either direction.
import { MessagePort } from "node:worker_threads";

/** @import { Worker } from "node:worker_threads" */

/** @typedef {Record<string, (...args: never[]) => unknown>} Methods */
/** @typedef {{ id: number, method?: string, args: never[], value?: unknown, error?: object }} Frame */

/** @param {string} code @param {string} message */
export const failure = (code, message) => Object.assign(new Error(message), { code });

/** The fields of an error that matter on another thread.
 * @param {unknown} error */
export function describe(error) {
  const { code, errcode, message = String(error) } = Object(error);
  return { code: typeof code === "string" ? code : "internal", message: String(message), ...(errcode && { errcode }) };
}

/** Errors that the wasm raises on purpose have a code. After any other its memory cannot be trusted.
 * @param {unknown} error */
export const isTrap = (error) => !(error instanceof Error && "code" in error);

/** Calls into a worker's wasm. A trap is thrown outside the call, where it ends the thread.
 * @template T @param {() => T} use @returns {T | Promise<never>} */
export function orEndThread(use) {
  try {
    return use();
  } catch (error) {
    if (!isTrap(error)) throw error;
    return new Promise(() =>
      queueMicrotask(() => {
        throw error;
      }),
    );
  }
}

export class Channel {
  /** @type {Map<number, PromiseWithResolvers<unknown>>} */
  #pending = new Map();
  #nextId = 0;
  #port;

  /**
   * @param {MessagePort | Worker} port
   * @param {Methods} methods what the other side may call
   */
  constructor(port, methods) {
    this.#port = port;
    port.on("message", async (/** @type {Frame} */ { id, method, args, value, error }) => {
      if (!method) return this.#settle(id, value, error);
      try {
        port.postMessage({ id, value: await methods[method](...args) });
      } catch (thrown) {
        port.postMessage({ id, error: describe(thrown) });
      }
    });
  }

  /** @param {string} method @param {...unknown} args */
  call(method, ...args) {
    const [id, waiter] = [this.#nextId++, Promise.withResolvers()];
    const ports = args.filter((arg) => arg instanceof MessagePort);
    this.#port.postMessage({ id, method, args }, ports);
    this.#pending.set(id, waiter);
    return waiter.promise;
  }

  /** Fails every call that still waits.
   * @param {Error} error */
  abandon(error) {
    for (const id of this.#pending.keys()) this.#settle(id, undefined, describe(error));
  }

  /** @param {number} id @param {unknown} value @param {object | undefined} error */
  #settle(id, value, error) {
    const waiter = this.#pending.get(id);
    this.#pending.delete(id);
    if (error) waiter?.reject(Object.assign(new Error(), error));
    else waiter?.resolve(value);
  }
}
