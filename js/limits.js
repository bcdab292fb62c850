// Measures what is handed to us before any of it is copied into a wasm memory, which never shrinks.
// The numbers and the words of each refusal are the core's.
import { failure } from "./channel.js";
import { withCore } from "./wasm.js";

/** @import { Limit, Limits } from "./types.js" */

/** What a value counts for besides its text. */
const VALUE = 16;
/** In an abridged copy, a string of this length passes for a name, and a list has no more entries. */
const SHORT = 1_000;
/** No field that the core reads from a message lies deeper. */
const SHALLOW = 8;
/** What is deeper than this is not measured, so that the stack lasts. */
const DEEPEST = 2_500;

/** @type {Limits | undefined} */
let declared;

/** @returns {Limits} */
export function limits() {
  declared ??= /** @type {Limits} */ (JSON.parse(withCore((core) => core.limits())));
  return declared;
}

/** @param {Limit} limit @param {number} size */
export function check(limit, size) {
  if (size > limit.most) throw failure("too_large", limit.refusal);
}

/** About how long the JSON of `root` is, how deep, and its longest string. It stops counting once it is past `most`.
 * @param {unknown} root @param {number} most */
export function measure(root, most) {
  const [found, ancestors] = [{ size: 0, depth: 0, longest: 0 }, new Set()];
  /** @param {unknown} value */
  const visit = (value) => {
    if (typeof value === "string") {
      found.size += value.length;
      found.longest = Math.max(found.longest, value.length);
    }
    if (typeof value !== "object" || value === null || ancestors.has(value)) return;
    found.depth = Math.max(found.depth, ancestors.size + 1);
    // Each byte or hole becomes a number or a null.
    if (ArrayBuffer.isView(value)) found.size += VALUE * value.byteLength;
    if (Array.isArray(value)) found.size += VALUE * value.length;
    if (found.size > most || ancestors.size >= DEEPEST || typeof Reflect.get(value, "toJSON") === "function") return;
    ancestors.add(value);
    if (Array.isArray(value)) {
      for (let at = 0; at < value.length && found.size <= most; at++) visit(value[at]);
    } else {
      for (const key of Object.keys(value)) {
        found.size += VALUE + key.length;
        if (found.size <= most) visit(Reflect.get(value, key));
      }
    }
    ancestors.delete(value);
  };
  visit(root);
  return found;
}

/** A small copy that still says who wrote what, without attachments. A text in it is whole, or empty, or cut
 * to a length that is still too large to store: half a secret would pass the screen.
 * @param {unknown} root */
export function abridged(root) {
  const longest = limits().message.most;
  let left = 2 * longest;
  /** @param {unknown} value @param {number} depth @returns {unknown} */
  const copy = (value, depth) => {
    left -= VALUE;
    if (typeof value === "string") {
      if (left < 0 && value.length > SHORT) return "";
      left -= Math.min(value.length, longest);
      return value.length > longest ? `${value.slice(0, longest / 2)}\n${value.slice(-longest / 2)}` : value;
    }
    if (typeof value !== "object" || value === null) return value;
    if (depth > SHALLOW || left < -2 * longest || ArrayBuffer.isView(value)) return null;
    if (Array.isArray(value)) return value.slice(0, SHORT).map((item) => copy(item, depth + 1));
    const keys = Object.keys(value).filter((key) => key.length <= SHORT && key !== "data" && key !== "details");
    return Object.fromEntries(keys.slice(0, SHORT).map((key) => [key, copy(Reflect.get(value, key), depth + 1)]));
  };
  return copy(root, 0);
}

/** A chat's messages or, if they are too much for one call, the latest of them, abridged. One huge message must
 * not stop capture and recall for the rest of its chat.
 * @param {unknown} messages */
export function fitted(messages) {
  let left = limits().event.most;
  if (!Array.isArray(messages)) return undefined;
  const { size, longest } = measure(messages, left);
  if (size <= left && longest <= limits().string.most) return messages;
  const kept = [];
  for (let at = messages.length - 1; at >= 0; at--) {
    const message = abridged(messages[at]);
    left -= VALUE + measure(message, left).size;
    if (left < 0) break;
    kept.push(message);
  }
  return kept.reverse();
}
