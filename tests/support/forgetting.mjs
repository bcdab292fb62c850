// Looks at what a forgetting has left.
import assert from "node:assert/strict";
import { filesHolding, rows } from "./store.mjs";

export function assertGone(dir, ...words) {
  for (const word of new Set(words.flatMap((word) => [word, word.toLowerCase()]))) {
    assert.deepEqual(filesHolding(dir, word), [], word);
  }
}

/** The text of every message, in the order of arrival. */
export const said = (dir) => rows(dir, "SELECT text FROM message ORDER BY id").map((row) => row.text);
