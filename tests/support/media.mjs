// Messages as OpenClaw 2026.9.6 puts them together from what a person sends.
import { randomBytes } from "node:crypto";

export function attached(caption, name, content) {
  const id = randomBytes(8).toString("hex");
  const lines = [`<<<EXTERNAL_UNTRUSTED_CONTENT id="${id}">>>`, "Source: External", "---", content];
  const wrapped = [...lines, `<<<END_EXTERNAL_UNTRUSTED_CONTENT id="${id}">>>`].join("\n");
  return `${caption}\n\n<file name="${name}" mime="application/pdf">\n\n${wrapped}\n</file>`;
}
export const forwarded = (caption, content) =>
  `${caption}\n[Forwarded from Rui at 2026-05-01T10:00:00.000Z]\n${content}`;
export const pictured = (caption, description) => `[Image]\nUser text:\n${caption}\nDescription:\n${description}`;
export const inThread = (reply, content, kind = "history") => `[Thread ${kind} - for context]\n${content}\n\n${reply}`;
export const spoken = (words) => `[Audio transcript (machine-generated, untrusted)]: ${JSON.stringify(words)}`;
