// Plays turns to the plugin in the order and shapes that OpenClaw 2026.9.6 uses.
import { randomUUID } from "node:crypto";
import { join } from "node:path";
import plugin from "../../js/plugin.js";
import { Archive } from "./archive.mjs";
import { offline, rows, scratch } from "./store.mjs";

const MAIN = "agent:main:main";
const OWNER = "111";
/** The hooks that the `full` copy gets. The agent's turn goes to the `discovery` copy. */
const FULL = ["session_start", "session_end", "before_reset", "message_received", "message_sending", "reply_dispatch"];

export const web = (name = randomUUID(), agent = "main") => {
  const key = `agent:${agent}:${name}`;
  return { key, channel: "webchat", chat: key, sender: "gateway-client", owner: true };
};
export const direct = (sender, name = `U${sender}`) => ({
  key: MAIN,
  channel: "telegram",
  chat: sender,
  sender,
  name,
  owner: sender === OWNER,
  from: `telegram:${sender}`,
});
export const owner = direct(OWNER);
export const group = (chat, sender, name) => ({
  ...direct(sender, name),
  key: `agent:main:telegram:group:${chat}`,
  chat,
  from: `telegram:group:${chat}`,
});
export const incognito = () => web(`dashboard:incognito-${randomUUID()}`);
export const cron = () => ({ key: `agent:main:cron:${randomUUID()}:run:1`, trigger: "cron", owner: true });
export const heartbeat = {
  key: MAIN,
  channel: "telegram",
  chat: OWNER,
  owner: false,
  trigger: "heartbeat",
  provenance: { kind: "internal_system", sourceTool: "heartbeat" },
};

export const text = (text) => ({ type: "text", text });
const agentOf = (chat) => chat.key.split(":")[1];
const where = (chat) => ({ agentId: agentOf(chat), sessionKey: chat.key });

export class Host {
  stateDir = scratch();
  dir = join(this.stateDir, "keepsake");
  warnings = [];
  infos = [];
  archive = new Archive();
  #copies;
  #transcripts = new Map();
  #time = 0;
  #options;

  /** Starts a host that is stopped when the test ends. */
  constructor(t, options = {}) {
    this.#options = { hooks: { allowConversationAccess: true }, version: "2026.9.6", ...options };
    this.#start();
    t.after(() => this.stop());
  }

  #register(registrationMode) {
    const copy = {
      hooks: new Map(),
      tools: new Map(),
      commands: new Map(),
      methods: new Map(),
      services: [],
      disposers: [],
    };
    const { config, hooks, version, agents, llm, plugins, session, bindings } = this.#options;
    plugin.register({
      registrationMode,
      // The longest deadline, so that a busy machine cannot fail a test.
      pluginConfig: offline(this.dir, { ...config, recall: { deadlineMs: 14_000, ...config?.recall } }),
      config: {
        agents,
        session,
        bindings,
        plugins: { ...plugins, entries: { ...plugins?.entries, keepsake: { hooks } } },
        commands: { ownerAllowFrom: [`telegram:${OWNER}`] },
      },
      runtime: { version, llm, agent: { session: this.archive }, state: { resolveStateDir: () => this.stateDir } },
      logger: { warn: (line) => this.warnings.push(line), info: (line) => this.infos.push(line) },
      lifecycle: { onDispose: (dispose) => copy.disposers.push(dispose) },
      on: (name, handler) => copy.hooks.set(name, handler),
      registerTool: (factory, { name }) => copy.tools.set(name, factory),
      registerCommand: (command) => copy.commands.set(command.name, command),
      registerService: (service) => copy.services.push(service),
      registerGatewayMethod: (name, handler, { scope }) => copy.methods.set(name, { handler, scope }),
      registerCli() {},
    });
    return copy;
  }

  #start() {
    this.#copies = { full: this.#register("full"), discovery: this.#register("discovery") };
    for (const service of this.#copies.full.services) service.start({ stateDir: this.stateDir });
  }

  async #dispose(copies) {
    for (const service of copies.full?.services ?? []) await service.stop();
    for (const dispose of Object.values(copies).flatMap((copy) => copy.disposers.splice(0))) await dispose();
  }

  stop() {
    return this.#dispose(this.#copies);
  }

  async restart(options) {
    await this.stop();
    Object.assign(this.#options, options);
    this.#start();
  }

  /** As after a config edit: the new copies are registered before the old ones go. */
  async reload(options) {
    const old = this.#copies;
    Object.assign(this.#options, options);
    this.#start();
    await this.#dispose(old);
  }

  get registered() {
    return this.#copies.discovery;
  }

  fire(name, event, ctx) {
    const gated = ["before_prompt_build", "agent_end"].includes(name);
    if (gated && !this.#options.hooks.allowConversationAccess) return undefined;
    return this.#copies[FULL.includes(name) ? "full" : "discovery"].hooks.get(name)?.(event, ctx);
  }

  transcript(chat) {
    if (!this.#transcripts.has(chat.key)) this.#transcripts.set(chat.key, []);
    return this.#transcripts.get(chat.key);
  }

  #now() {
    this.#time = Math.max(this.#time + 1, Date.now() + 1);
    return this.#time;
  }

  user(chat, content) {
    const local = [undefined, "webchat"].includes(chat.channel);
    const marks = local
      ? { senderIsOwner: chat.owner, transport: { clients: [{ id: "gateway-client" }] } }
      : {
          senderIsOwner: chat.owner,
          senderId: chat.sender,
          senderName: chat.name,
          transport: { channel: chat.channel, messageId: chat.inbound?.MessageSid, threadId: chat.thread },
        };
    const message = { role: "user", content, timestamp: this.#now(), idempotencyKey: `${randomUUID()}:user` };
    return { ...message, provenance: chat.provenance, __openclaw: marks };
  }

  assistant(...content) {
    const blocks = content.map((block) => (typeof block === "string" ? text(block) : block));
    return { role: "assistant", content: blocks, provider: "mock", timestamp: this.#now(), responseId: randomUUID() };
  }

  /** The message as the host would store it. */
  write(chat, message) {
    return this.fire("before_message_write", { message }, where(chat))?.message ?? message;
  }

  /** A message comes in. It is written twice, as on Telegram. `chat.inbound` is what its channel says of it. */
  arrive(chat, content) {
    const message = this.user(chat, content);
    if (chat.sender && chat.channel !== "whatsapp") {
      const ctx = { channelId: chat.channel, sessionKey: chat.key, senderId: chat.sender };
      const event = { from: chat.from, content, senderId: chat.sender, sessionKey: chat.key, threadId: chat.thread };
      this.fire("message_received", event, ctx);
    }
    if (chat.inbound) {
      const ctx = { Provider: chat.channel, ChatId: chat.chat, From: chat.from, SenderId: chat.sender };
      this.fire("reply_dispatch", { ctx: { ...ctx, MessageThreadId: chat.thread, ...chat.inbound } }, {});
    }
    this.write(chat, message);
    return { message, stored: this.write(chat, message) };
  }

  tools(chat) {
    const ctx = {
      ...where(chat),
      messageChannel: chat.channel,
      nativeChannelId: chat.chat,
      requesterSenderId: chat.sender,
      senderIsOwner: chat.owner,
    };
    return Object.fromEntries([...this.registered.tools].map(([name, factory]) => [name, factory(ctx)]));
  }

  /** Runs a turn up to the first model call. A null `prompt` is a turn without a user message. */
  async begin(chat, prompt, arrived = prompt === null ? undefined : this.arrive(chat, prompt)) {
    const [transcript, tools] = [this.transcript(chat), this.tools(chat)];
    const ctx = {
      ...where(chat),
      runId: randomUUID(),
      trigger: chat.trigger ?? "user",
      inputProvenance: chat.provenance,
      channel: chat.channel,
      channelId: chat.chat,
      chatId: chat.chat,
      senderId: chat.sender,
    };
    const blocks = typeof prompt === "string" ? [text(prompt)] : (prompt ?? []);
    const event = { prompt: blocks.map((block) => block.text ?? "").join("\n"), messages: [...transcript] };
    // `agent_end` gets the current turn unrewritten, and its user message in another shape.
    const context = [...transcript];
    if (arrived) {
      const { idempotencyKey } = arrived.message;
      context.push({ role: "user", content: blocks, timestamp: this.#now(), idempotencyKey });
      transcript.push(arrived.stored);
    }
    const add = (message, stored = message) => {
      context.push(message);
      transcript.push(this.write(chat, stored));
    };
    const hooked = async (toolName, toolCallId, params, run) => {
      await this.fire("before_tool_call", { toolName, toolCallId, params }, where(chat));
      const result = await run();
      await this.fire("after_tool_call", { toolName, toolCallId, params, result, durationMs: 20 }, where(chat));
      return result;
    };
    /** Calls one of the plugin's tools, or else another that gives `result`. */
    const call = async (name, args, { result, wrapped } = {}) => {
      const [id, toolName] = [`call${randomUUID()}`, wrapped ? "tool_call" : name];
      const params = wrapped ? { id: name, args } : args;
      const run = () => result ?? tools[name].execute(id, args);
      const inner = () => hooked(name, `tool_search_code:${id}:${name}:1`, args, run);
      add(this.assistant("calling", { type: "toolCall", id, name: toolName, arguments: params }));
      const outcome = await hooked(toolName, id, params, wrapped ? inner : run);
      const message = { role: "toolResult", toolCallId: id, toolName, ...outcome, timestamp: this.#now() };
      add(message, this.fire("tool_result_persist", { toolName, message }, where(chat))?.message);
      return outcome;
    };
    const end = async (answer = "Noted.") => {
      if (answer !== null) add(this.assistant(answer));
      await this.fire("agent_end", { messages: context, success: answer !== null }, ctx);
    };
    const reply = await this.fire("before_prompt_build", event, ctx);
    return { reply, recalled: reply?.prependContext ?? "", context, ctx, call, end };
  }

  /** Runs a whole turn, and gives the block that was recalled for it. */
  async turn(chat, prompt, answer) {
    const turn = await this.begin(chat, prompt);
    await turn.end(answer);
    return turn.recalled;
  }

  /** Runs a tool outside a turn, as the gateway's `tools.invoke` does. */
  tool(chat, name, args) {
    return this.tools(chat)[name].execute("call", args);
  }

  async command(chat, line, extra) {
    const [name, ...args] = line.slice(1).split(" ");
    const local = chat.channel === "webchat";
    const ctx = {
      ...where(chat),
      channel: chat.channel,
      senderId: chat.sender,
      from: chat.from ?? chat.sender,
      isAuthorizedSender: true,
      gatewayClientScopes: local ? [chat.owner ? "operator.admin" : "operator.write"] : undefined,
      args: args.join(" "),
      ...extra,
    };
    const reply = await this.#copies.full.commands.get(name).handler(ctx);
    if (local) {
      this.transcript(chat).push(this.arrive(chat, line).stored, {
        ...this.assistant(reply.text),
        provider: "openclaw",
      });
    }
    return reply.text;
  }

  /** Calls a gateway method, and rejects as a client would. */
  async method(name, params) {
    const { promise, resolve, reject } = Promise.withResolvers();
    const respond = (ok, payload, error) => (ok ? resolve(payload) : reject(Object.assign(new Error(), error)));
    this.#copies.full.methods.get(name).handler({ params, respond }).catch(reject);
    return promise;
  }

  /** `/compact` shows the hook no messages; an automatic compaction does. */
  async compact(chat, messages) {
    await this.fire("before_compaction", { messageCount: messages?.length ?? -1, messages }, { sessionKey: chat.key });
    this.transcript(chat).splice(0, Infinity, { role: "compactionSummary", summary: "", timestamp: this.#now() });
  }

  async reset(chat, reason = "new") {
    await this.fire("session_end", { sessionKey: chat.key, reason }, where(chat));
    await this.fire("session_start", { sessionKey: chat.key }, where(chat));
    await this.fire("before_reset", { messages: this.transcript(chat).splice(0), reason }, where(chat));
  }

  /** Starts a subagent from the turn that is running in `chat`. */
  async spawn(chat) {
    const key = `agent:main:subagent:${randomUUID()}`;
    const ctx = { childSessionKey: key, requesterSessionKey: chat.key };
    await this.fire("subagent_spawned", { childSessionKey: key }, ctx);
    const end = (outcome) => this.fire("subagent_ended", { targetSessionKey: key, outcome }, ctx);
    return { key, channel: chat.channel, chat: chat.chat, end };
  }

  /** Queries the store once the writes that nobody waits for have landed. */
  async rows(sql) {
    await this.fire("session_end", { reason: "deleted" }, { sessionKey: "agent:main:unused" });
    return rows(this.dir, sql);
  }

  /** The stored messages, oldest first. */
  async said() {
    return (await this.rows("SELECT text FROM message ORDER BY id")).map((row) => row.text);
  }

  /** The scope of each stored message that holds `word`. */
  async scopesOf(word) {
    const all = await this.rows("SELECT key, text FROM message m JOIN scope s ON s.id = m.scope ORDER BY m.id");
    return all.filter((row) => row.text.includes(word)).map((row) => row.key);
  }
}
