// Telling a store things on given days, and reading back what it holds to be true.
import { open } from "../../js/memory.js";
import { offline, scratch } from "./store.mjs";

export const DAY = 24 * 60 * 60 * 1000;
export const daysAgo = (days) => new Date(Date.now() - days * DAY).toISOString();
export const stranger = (sender) => ({ channel: "telegram", sender, owner: false });
export const member = (sender) => ({ ...stranger(sender), group: "-100" });

let next = 0;

/** The public API on a store that is closed when the test ends. */
export async function openFacts(t, { dir = scratch(), config, complete } = {}) {
  const recall = { deadlineMs: 14_000 };
  const memory = await open({ dir, complete, config: offline(dir, { timeZone: "UTC", recall, ...config }) });
  t.after(() => memory.close());
  /** Stores a message, in a session of its own unless one is named, and gives its id. */
  const hear = async (text, { id = `m${next++}`, session = `chat-${id}`, role = "user", caller, ...rest } = {}) => {
    await memory.observe({ session, caller, messages: [{ id, role, text, ...rest }] });
    return id;
  };
  return {
    ...memory,
    dir,
    hear,
    /** As `hear`, and waits for what follows from it. */
    async tell(text, options) {
      const id = await hear(text, options);
      await memory.settle();
      return id;
    },
    store: async (content, args, caller) =>
      (await memory.tool("memory_store", { content, ...args }, caller)).details.id,
    async forget(args, caller) {
      const { details } = await memory.tool("memory_forget", args, caller);
      await memory.settle();
      return details;
    },
    /** The library's own `forget`; the one above is the tool. */
    erase: memory.forget,
    /** The texts of the active facts, sorted. */
    active: async (caller) => (await memory.facts({ caller })).map((fact) => fact.text).sort(),
    /** The newest fact, of any status, whose text matches. */
    fact: async (pattern, caller) =>
      (await memory.facts({ history: true, caller })).findLast((fact) => pattern.test(fact.text)),
    block: async (query, options) => (await memory.recall({ query, ...options })).text,
    run: async (line, caller) => (await memory.command(line, caller)).text,
  };
}
