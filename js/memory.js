// The public API; api.d.ts describes it.
import { resolve } from "node:path";
import { failure } from "./channel.js";
import { check, limits } from "./limits.js";
import { Runtime } from "./runtime.js";
import { callerServices } from "./services.js";
import { deliver, withCore } from "./wasm.js";

/** @import * as Api from "./api.js" */

/** @type {typeof Api.redact} */
export function redact(text) {
  if (typeof text !== "string") throw failure("invalid_input", `redact takes a string, not ${typeof text}`);
  check(limits().call, text.length);
  return withCore((core) => (core.isClean(deliver(core, text)) ? text : (core.redact(text) ?? text)));
}

/** @type {typeof Api.open} */
export async function open(options) {
  if (typeof options?.dir !== "string" || !options.dir) throw failure("invalid_input", "`dir` must name a folder");
  const runtime = new Runtime({
    dir: resolve(options.dir),
    config: options.config,
    hasLanguageModel: Boolean(options.complete),
  });
  const holder = { base: import.meta.url, services: callerServices(options) };
  runtime.holders.push(holder);
  try {
    await runtime.ask("ping");
  } catch (error) {
    await runtime.close();
    throw error;
  }
  /** @template T @param {object} input @param {unknown} [payload] */
  const run = async (input, payload) => /** @type {T} */ (await runtime.perform(holder, runtime.step(input), payload));
  return {
    observe: (input) => runtime.ask("observe", input),
    search: (input) => runtime.ask("search", input),
    recall: (input) => runtime.ask("recall", input),
    facts: (input) => runtime.ask("facts", input),
    profile: (input) => runtime.ask("profile", input),
    agenda: (input) => runtime.ask("agenda", input),
    forget: (input) => runtime.ask("forget", input),
    recent: (input) => runtime.ask("recent", input),
    sessions: (input) => runtime.ask("sessions", input),
    resumeSession: (input) => runtime.ask("resumeSession", input),
    deleteSession: (input) => runtime.ask("deleteSession", input),
    setWorking: (input) => runtime.ask("setWorking", input),
    getWorking: (input) => runtime.ask("getWorking", input),
    listWorking: (input) => runtime.ask("listWorking", input),
    deleteWorking: (input) => runtime.ask("deleteWorking", input),
    setValue: (input) => runtime.ask("setValue", input),
    getValue: (input) => runtime.ask("getValue", input),
    listValues: (input) => runtime.ask("listValues", input),
    deleteValue: (input) => runtime.ask("deleteValue", input),
    import: (input) => runtime.ask("import", input),
    export: (input) => runtime.ask("export", input),
    settle: async () => void (await runtime.ask("settle")),
    tool: (name, args, caller) => run({ tool: { name, who: { caller: caller ?? null } } }, args),
    command: (line, caller) => run({ command: { line, who: { caller: caller ?? null } } }),
    close: () => runtime.close(),
  };
}
