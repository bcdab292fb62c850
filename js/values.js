// Moves the host's values into JSON, and the core's changes back onto them.
/** @import { Fields, Patch } from "./types.js" */

/** Well short of the depth at which `JSON.stringify` runs out of stack. */
const DEEPEST = 500;
/** Stands for what lies deeper, so that the core has that branch masked. crates/screen/src/tree.rs has it too. */
const BOTTOMLESS = "\ufdd0bottomless\ufdd0";

/** JSON for any value. In one that has none, a cycle becomes null, and a BigInt or a bottomless branch a string.
 * @param {unknown} value */
export function encode(value) {
  try {
    return JSON.stringify(value) ?? "null";
  } catch {
    /** @type {unknown[]} */
    const ancestors = [];
    return JSON.stringify(value, function (_key, child) {
      if (typeof child === "bigint") return String(child);
      if (typeof child !== "object" || child === null) return child;
      ancestors.length = ancestors.indexOf(this) + 1;
      if (ancestors.includes(child)) return null;
      if (ancestors.length > DEEPEST) return BOTTOMLESS;
      ancestors.push(child);
      return child;
    });
  }
}

/** As the last step of a patch's path, it stands for the key of the field before it. */
const OWN_KEY = "\0key";

/**
 * A copy of `original` with the patches applied. What they do not touch is shared, never changed.
 * @param {unknown} original
 * @param {Patch[]} patches
 */
export function patched(original, patches) {
  const root = { original };
  const copies = new Set();
  for (const { path, value } of patches) {
    /** @type {Fields} */
    let parent = root;
    let key = "original";
    const renames = path.at(-1) === OWN_KEY;
    for (const next of renames ? path.slice(0, -1) : path) {
      const child = /** @type {Fields} */ (parent[key]);
      if (!copies.has(child)) parent[key] = Array.isArray(child) ? [...child] : { ...child };
      parent = /** @type {Fields} */ (parent[key]);
      copies.add(parent);
      key = next;
    }
    if (renames) {
      parent[value] = parent[key];
      delete parent[key];
    } else parent[key] = value;
  }
  return root.original;
}

const MASK = "[REDACTED:unscreened]";

/** For a message that the core could not screen. It keeps what a provider needs to accept the transcript.
 * @param {Fields} message */
export function masked({ details: _details, ...message }) {
  /** @param {Fields} block */
  const mask = (block) => {
    if (block?.type === "toolCall") return { ...block, arguments: {} };
    return ["thinking", "redacted_thinking", "image"].includes(String(block?.type))
      ? block
      : { type: "text", text: MASK };
  };
  for (const key of ["summary", "command", "output", "errorMessage"]) {
    if (typeof message[key] === "string") message[key] = MASK;
  }
  if (message.content) message.content = Array.isArray(message.content) ? message.content.map(mask) : MASK;
  return message;
}
