// A language model's recorded replies are kept by a hash of their requests.
import { createHash } from "node:crypto";

export const requestText = ({ systemPrompt, messages }) =>
  [systemPrompt, ...messages.map(({ content }) => content)].join("\n\n");

export const replyName = (request) => createHash("sha256").update(requestText(request)).digest("hex").slice(0, 10);
