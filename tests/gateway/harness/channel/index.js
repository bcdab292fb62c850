// A channel plugin that puts the messages of ../channel.mjs through the host's routing and replies.
import { setTimeout as sleep } from "node:timers/promises";

const ID = "testchat";
const settings = (cfg) => cfg.channels?.[ID] ?? {};
const post = async (cfg, route, body = {}) =>
  (await fetch(settings(cfg).url + route, { method: "POST", body: JSON.stringify(body) })).json();

async function receive(runtime, cfg, accountId, message) {
  const { id, text, from, to, originatingTo, sender, kind, chat, peer = chat, threadId, parentId } = message;
  const routePeer = { kind, id: peer };
  const parentPeer = parentId ? { kind, id: parentId } : undefined;
  const route = runtime.routing.resolveAgentRoute({ cfg, channel: ID, accountId, peer: routePeer, parentPeer });
  const { sessionKey } = route;
  const ctxPayload = await runtime.inbound.buildContext({
    channel: ID,
    accountId,
    messageId: id,
    timestamp: Date.now(),
    from,
    sender: { id: sender, name: sender },
    conversation: { kind, id: chat, routePeer, threadId, parentId },
    route: { ...route, routeSessionKey: route.sessionKey, dispatchSessionKey: sessionKey },
    reply: { to, originatingTo },
    message: { rawBody: text },
    access: { commands: { authorized: true }, mentions: { canDetectMention: true, wasMentioned: true } },
    channelIngress: "unsupported",
    extra: { ...(text.startsWith("/") && { CommandSource: "text" }), ...message.extra },
  });
  await runtime.inbound.dispatch({
    cfg,
    channel: ID,
    accountId,
    route: { agentId: route.agentId, dmScope: route.dmScope, sessionKey },
    ctxPayload,
    delivery: {
      async deliver(payload, info) {
        if (info.kind === "final") await post(cfg, "/reply", { id, text: payload.text });
      },
      onError: (error) => void post(cfg, "/reply", { id, error: String(error) }).catch(() => {}),
    },
    replyOptions: { sourceReplyDeliveryMode: "automatic" },
    replyPipeline: {},
  });
}

export default {
  id: ID,
  name: "Test chat",
  register(api) {
    api.registerChannel({
      plugin: {
        id: ID,
        meta: {
          id: ID,
          label: "Test chat",
          selectionLabel: "Test chat",
          docsPath: "/channels/testchat",
          blurb: "For tests.",
        },
        capabilities: { chatTypes: ["direct", "group", "channel", "thread"] },
        config: {
          listAccountIds: () => ["default"],
          resolveAccount: (cfg) => ({ accountId: "default", enabled: true, ...settings(cfg) }),
          isConfigured: (account) => Boolean(account.url),
        },
        outbound: {
          deliveryMode: "direct",
          async sendText({ cfg, to, text }) {
            await post(cfg, "/reply", { to, text });
            return { channel: ID, messageId: crypto.randomUUID() };
          },
        },
        gateway: {
          async startAccount({ cfg, accountId, abortSignal, channelRuntime = api.runtime.channel }) {
            while (!abortSignal.aborted) {
              for (const message of await post(cfg, "/next").catch(() => [])) {
                receive(channelRuntime, cfg, accountId, message)
                  .catch((error) => post(cfg, "/reply", { id: message.id, error: error.stack }))
                  .catch(() => {});
              }
              await sleep(100);
            }
          },
        },
      },
    });
  },
};
