// Lends the main thread's `fetch` to a worker, whose own knows nothing of a proxy that the host has set up.
import { once } from "node:events";
import { MessageChannel } from "node:worker_threads";

/** @import { MessagePort } from "node:worker_threads" */

/** Answers on `port`. Closing that ends the request.
 * @param {MessagePort} port @param {string} url @param {RequestInit} init */
export async function fetchFor(port, url, init) {
  const stop = new AbortController();
  port.once("close", () => stop.abort());
  const { status, headers, body } = await fetch(url, { ...init, signal: stop.signal }).catch((error) => {
    throw error.cause ?? error;
  });
  port.postMessage({ status, headers: [...headers], body }, body ? [/** @type {never} */ (body)] : []);
}

/** The caller's signal must fire in the end, also after a success.
 * @param {typeof fetchFor} ask @returns {(url: unknown, init?: RequestInit) => Promise<Response>} */
export function borrowedFetch(ask) {
  return async (url, { signal: given, ...init } = {}) => {
    const signal = given ?? undefined;
    signal?.throwIfAborted();
    const { port1, port2 } = new MessageChannel();
    signal?.addEventListener("abort", () => port1.close());
    const asked = ask(port2, String(url), init).catch((cause) => {
      throw new TypeError("fetch failed", { cause });
    });
    const [[{ status, headers, body }]] = await Promise.all([once(port1, "message", { signal }), asked]);
    return new Response(body?.pipeThrough(new TransformStream(), { signal }), { status, headers });
  };
}
