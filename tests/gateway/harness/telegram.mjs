// As much of Telegram's Bot API as the host needs to receive a message and answer it.
import { randomBytes } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import { serve } from "./loopback.mjs";
import { waitFor } from "./wait.mjs";

const BOT = { id: 900, is_bot: true, first_name: "Keeper", username: "keeper_bot" };

export async function startTelegram() {
  const updates = [];
  const replies = [];
  const files = new Map();
  let lastId = 0;
  const message = (chat, from, text) => ({
    message_id: ++lastId,
    date: Math.floor(Date.now() / 1000),
    chat,
    from,
    text,
  });

  const methods = {
    getMe: () => BOT,
    getWebhookInfo: () => ({ url: "", pending_update_count: 0 }),
    async getUpdates({ offset = 0 }) {
      await sleep(200); // Stands in for long polling, without which the host would spin.
      return updates.filter(({ update_id }) => update_id >= offset);
    },
    getFile: ({ file_id }) => ({ file_id, file_path: file_id }),
    sendMessage({ chat_id, text }) {
      replies.push({ chatId: Number(chat_id), text });
      return message({ id: Number(chat_id) }, BOT, text);
    },
  };
  const server = await serve(async (route, params, response) => {
    if (route.startsWith("/file/"))
      return response.setHeader("content-type", "text/plain").end(files.get(route.split("/").at(-1)));
    const result = (await methods[route.split("/").at(-1)]?.(params)) ?? true;
    response.end(JSON.stringify({ ok: true, result }));
  });

  return {
    close: server.close,
    /** The host's config for this bot, which answers in any group and in the direct chats of `allowed`. */
    config(owner, allowed) {
      const telegram = {
        enabled: true,
        apiRoot: server.url,
        botToken: `${BOT.id}:${randomBytes(18).toString("hex")}`,
        dmPolicy: "allowlist",
        allowFrom: allowed.map(({ id }) => String(id)),
        groupPolicy: "open",
        groups: { "*": { requireMention: false } },
        streaming: { mode: "off" },
      };
      return { channels: { telegram }, commands: { ownerAllowFrom: [`telegram:${owner.id}`] } };
    },
    /** The fields that make a message a document with a caption. */
    document(file_name, content, caption) {
      files.set(file_name, content);
      const document = { file_id: file_name, file_unique_id: file_name, file_name, mime_type: "text/plain" };
      return { text: undefined, caption, document };
    },
    /** Delivers a message, in a direct chat unless `group` is given, and resolves with the bot's reply. */
    async send({ id, name }, text, group, fields) {
      const chat = group ? { id: group, type: "supergroup", title: "Club" } : { id, type: "private", first_name: name };
      const seen = replies.length;
      const incoming = { ...message(chat, { id, is_bot: false, first_name: name }, text), ...fields };
      updates.push({ update_id: incoming.message_id, message: incoming });
      const reply = () => replies.slice(seen).find(({ chatId }) => chatId === chat.id);
      return (await waitFor(reply, `a reply to "${text}"`, 180_000)).text;
    },
  };
}
