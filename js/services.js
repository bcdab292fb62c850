// What Keepsake borrows: from OpenClaw, or from the caller of `open`.
import { hostTranscripts } from "./transcripts.js";

/** @import { EmbedRequest, HostApi, Prompt, Services } from "./types.js" */

/** @param {import("./api.js").Complete | undefined} complete @param {Prompt} prompt */
async function ask(complete, { system, prompt, maxTokens, timeoutMs }) {
  const reply = await complete?.({
    systemPrompt: system,
    messages: [{ role: "user", content: prompt }],
    maxTokens,
    purpose: "keepsake-extraction",
    signal: AbortSignal.timeout(timeoutMs),
  });
  const { text, usage } = typeof reply === "string" ? { text: reply } : (reply ?? {});
  return { text: String(text ?? ""), tokens: Number(usage?.totalTokens) || undefined };
}

/** Asks through the default agent's own runner, since with a subscription the host has no key to call the model with.
 * @param {HostApi} api @param {Prompt} prompt */
function askHost({ runtime }, prompt) {
  const execution = { mode: "isolated-agent-runtime", timeoutMs: prompt.timeoutMs };
  return ask(async (request) => {
    try {
      return (await runtime.llm?.complete({ ...request, execution })) ?? "";
    } catch (error) {
      const { code, message, cause } = Object(error);
      // Here and not in the core: by a second call, the host may have closed the scope that this one borrows.
      if (code === "LLM_ISOLATED_UNSUPPORTED") return runtime.llm?.complete(request) ?? "";
      // The host's own message seldom says why.
      throw cause?.message && cause.message !== message ? new Error(`${message} ${cause.message}`) : error;
    }
  }, prompt);
}

/** @param {HostApi} api @returns {Services} */
export function hostServices(api) {
  /** @type {Promise<import("./types.js").HostEmbedder> | undefined} */
  let embedder;

  /** @param {{ provider: string, model: string | null }} spec */
  async function create({ provider, model }) {
    // The host marks this path as private, so it is imported only by those who ask for it.
    const sdk = await import("openclaw/plugin-sdk/embedding-providers");
    const adapter = sdk.getEmbeddingProvider(provider, api.config);
    if (!adapter) throw new Error(`the host has no embedding provider called "${provider}"`);
    const remote = api.config?.memory?.search?.remote;
    const created = await adapter.create({
      config: api.config,
      provider,
      remote,
      model: model ?? adapter.defaultModel,
    });
    if (!created.provider) throw new Error(`the host's embedding provider "${provider}" is not set up`);
    return created.provider;
  }

  /** @param {Parameters<typeof create>[0]} spec */
  function connected(spec) {
    embedder ??= create(spec).catch((error) => {
      embedder = undefined;
      throw error;
    });
    return embedder;
  }

  return {
    ...hostTranscripts(api),
    complete: (prompt) => askHost(api, prompt),
    nameEmbedder: async (spec) => `${spec.provider}/${(await connected(spec)).model}`,
    async embed(spec, { texts, inputType, timeoutMs }) {
      const [provider, options] = [await connected(spec), { inputType, signal: AbortSignal.timeout(timeoutMs) }];
      return inputType === "query" ? [await provider.embed(texts[0], options)] : provider.embedBatch(texts, options);
    },
  };
}

/** @param {import("./api.js").Options} options @returns {Services} */
export function callerServices({ embed, complete }) {
  const embedder = () => {
    if (!embed) throw new Error('`embeddings.provider: "host"` needs an `embed` function in `open`');
    return embed;
  };
  return {
    complete: (prompt) => ask(complete, prompt),
    nameEmbedder: async ({ model }) => embedder() && `caller/${model}`,
    embed: async (_spec, /** @type {EmbedRequest} */ { texts, inputType, timeoutMs }) =>
      embedder()(texts, { inputType, signal: AbortSignal.timeout(timeoutMs) }),
  };
}
