// Loads the core. Nothing happens at import, because the host imports a plugin merely to install it.
import { readFileSync } from "node:fs";
import { instantiate } from "../pkg/keepsake.js";
import { isTrap } from "./channel.js";

/** @type {WebAssembly.Module | undefined} */
let compiled;
/** @type {ReturnType<typeof instantiate> | undefined} */
let instance;

export function coreModule() {
  compiled ??= new WebAssembly.Module(readFileSync(new URL("../pkg/keepsake.wasm", import.meta.url)));
  return compiled;
}

/**
 * Calls into this thread's instance, which is replaced if it traps.
 * @template T
 * @param {(core: ReturnType<typeof instantiate>) => T} use
 */
export function withCore(use) {
  instance ??= instantiate(coreModule());
  try {
    return use(instance);
  } catch (error) {
    if (isTrap(error)) instance = undefined;
    throw error;
  }
}

/** @type {{ core: unknown, bytes: Buffer } | undefined} */
let inbox;

/**
 * Writes as much of `text` as fits into the core's inbox, and gives the number of bytes.
 * @param {ReturnType<typeof instantiate>} core @param {string} text
 */
export function deliver(core, text) {
  // A view is emptied when the wasm's memory grows.
  if (inbox?.core !== core || inbox.bytes.length === 0) {
    const [start, length] = core.inbox();
    inbox = { core, bytes: Buffer.from(core.memory.buffer, start, length) };
  }
  return inbox.bytes.write(text);
}
