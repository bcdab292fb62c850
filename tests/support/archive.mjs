// The host's store of transcripts. This module also stands in for the parts of its SDK that read them.
import { randomUUID } from "node:crypto";
import { registerHooks } from "node:module";

registerHooks({
  resolve: (specifier, context, next) =>
    next(
      /^openclaw\/plugin-sdk\/session-(transcript|store)-runtime$/.test(specifier) ? import.meta.url : specifier,
      context,
    ),
});

/** Every host's sessions, by id. */
const sessions = new Map();

export class Archive {
  /** Every request for a page. */
  reads = [];
  /** Runs before a page is read. It may wait, throw, or give the answer instead. */
  onRead = () => {};
  #rows = new Map();

  /** The session under `key`. Unlike the model's context, its messages outlast compactions and resets. */
  session(key) {
    if (!this.#rows.has(key)) {
      const session = { sessionId: randomUUID(), chatType: key.includes(":group:") ? "group" : "direct", messages: [] };
      this.#rows.set(key, session);
      sessions.set(session.sessionId, { archive: this, messages: session.messages });
    }
    return this.#rows.get(key);
  }

  listSessionEntries({ agentId }) {
    const own = [...this.#rows].filter(([key]) => key.startsWith(`agent:${agentId}:`));
    return own.map(([sessionKey, { sessionId, chatType }]) => ({ sessionKey, entry: { sessionId, chatType } }));
  }
}

async function readPage(request) {
  const { archive, messages } = sessions.get(request.sessionId);
  archive.reads.push(request);
  const instead = await archive.onRead(request);
  if (instead) return instead;
  const start = Number(request.cursor?.slice("after-".length) ?? 0);
  const size = (message) => JSON.stringify(message).length;
  let bytes = 0;
  const fits = (message) => {
    bytes += size(message);
    return bytes <= request.maxBytes;
  };
  const page = messages.slice(start, start + request.maxMessages).filter(fits);
  const hasMore = start + page.length < messages.length;
  const requiredBytes = hasMore && page.length === 0 ? size(messages[start]) : undefined;
  const entries = page.map((message) => ({ message }));
  return { kind: "page", entries, cursor: `after-${start + page.length}`, hasMore, requiredBytes };
}

export let readSessionTranscriptVisibleMessageDelta = readPage;

/** Until the test ends, the host is one that has no paged reader. */
export function withoutPagedReader(t) {
  readSessionTranscriptVisibleMessageDelta = undefined;
  t.after(() => {
    readSessionTranscriptVisibleMessageDelta = readPage;
  });
}

export function loadTranscriptEventsSync({ sessionId }) {
  return [{ type: "session" }, ...sessions.get(sessionId).messages.map((message) => ({ type: "message", message }))];
}
