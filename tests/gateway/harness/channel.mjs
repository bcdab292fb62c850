// The tests' side of the channel in channel/.
import { randomUUID } from "node:crypto";
import path from "node:path";
import { serve } from "./loopback.mjs";
import { waitFor } from "./wait.mjs";

export const direct = (sender) => ({
  kind: "direct",
  sender,
  chat: `d${sender}`,
  peer: sender,
  from: `testchat:${sender}`,
  to: `user:${sender}`,
});
/** As on WhatsApp, no address marks it as a group and `message_received` does not fire. */
export const group = (sender, chat) => ({
  kind: "group",
  sender,
  chat,
  from: chat,
  to: chat,
  extra: { SuppressMessageReceivedHooks: true },
});
export const room = (sender, chat) => ({
  kind: "channel",
  sender,
  chat,
  from: `testchat:channel:${chat}`,
  to: `channel:${chat}`,
});
/** As on Discord, it is a channel of its own. */
export const thread = (sender, chat, parentId) => ({ ...room(sender, chat), threadId: chat, parentId });

export async function startChannel() {
  const [inbox, replies] = [[], []];
  const server = await serve((route, body, response) => {
    if (route === "/reply") replies.push(body);
    response.end(JSON.stringify(route === "/next" ? inbox.splice(0) : {}));
  });
  return {
    close: server.close,
    config: {
      plugins: {
        load: { paths: [path.join(import.meta.dirname, "channel")] },
        entries: { testchat: { enabled: true } },
      },
      channels: { testchat: { enabled: true, url: server.url } },
    },
    /** Delivers a message, and resolves with the reply. */
    async send(address, text) {
      const id = randomUUID();
      inbox.push({ ...address, id, text });
      const reply = await waitFor(() => replies.find((reply) => reply.id === id), `a reply to "${text}"`, 180_000);
      if (reply.error) throw new Error(reply.error);
      return reply.text;
    },
  };
}
