// The host's past sessions. What to read, and what it means, is for the core to say.
import { encode } from "./values.js";

/** @import { HostApi, PageRequest, Services } from "./types.js" */

/** @param {HostApi} api @returns {Pick<Services, "listChats" | "readTranscript">} */
export function hostTranscripts(api) {
  /** The transcript that the fallback is paging through.
   * @type {{ sessionId: string, entries: unknown[] } | undefined} */
  let loaded;

  /** Pages in the shape of the host's own, from a reader that gives only whole transcripts.
   * @param {PageRequest} request */
  async function readWhole({ agentId, sessionKey, sessionId, cursor, maxMessages }) {
    if (!cursor || loaded?.sessionId !== sessionId) {
      const sdk = await import("openclaw/plugin-sdk/session-store-runtime");
      const events = sdk.loadTranscriptEventsSync({ agentId, sessionKey, sessionId });
      loaded = { sessionId, entries: events.filter((event) => event?.type === "message") };
    }
    const [{ entries }, start] = [loaded, Number(cursor ?? 0)];
    const end = start + maxMessages;
    if (end >= entries.length) loaded = undefined;
    return { kind: "page", entries: entries.slice(start, end), cursor: String(end), hasMore: end < entries.length };
  }

  return {
    async listChats() {
      const { entries, list } = api.config?.agents ?? {};
      const agents = entries ? Object.keys(entries) : (list ?? []).map(({ id }) => id);
      const chatsOf = (/** @type {string} */ agentId) =>
        api.runtime.agent.session
          .listSessionEntries({ agentId, readOnly: true })
          .map(({ sessionKey, entry: { sessionId, chatType } }) => ({ agentId, sessionKey, sessionId, chatType }));
      return encode((agents.length > 0 ? agents : ["main"]).flatMap(chatsOf));
    },
    async readTranscript(json) {
      // The host both recommends this path and marks it as private, so a later release may lack it.
      const sdk = await import("openclaw/plugin-sdk/session-transcript-runtime").catch(() => undefined);
      return encode(await (sdk?.readSessionTranscriptVisibleMessageDelta ?? readWhole)(JSON.parse(json)));
    },
  };
}
