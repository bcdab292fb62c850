// The OpenClaw plugin: it registers what the core declares, and passes each call on.
import { AsyncLocalStorage } from "node:async_hooks";
import { join } from "node:path";
import declared from "../openclaw.plugin.json" with { type: "json" };
import manifest from "../package.json" with { type: "json" };
import { isTrap } from "./channel.js";
import { Runtime } from "./runtime.js";
import { hostServices } from "./services.js";
import { encode, masked, patched } from "./values.js";
import { withCore } from "./wasm.js";
import { registerPage } from "./web.js";

/** @import { Fields, Holder, HostApi, MethodResponse, Registrations, Setup } from "./types.js" */

const ID = "keepsake";

/** @param {HostApi} api @returns {Setup} */
function readSetup(api) {
  const { provider, model } = api.config?.memory?.search ?? {};
  const { entries, slots, deny } = api.config?.plugins ?? {};
  const { session, bindings } = api.config ?? {};
  return {
    dir: join(api.runtime.state.resolveStateDir(), ID),
    config: api.pluginConfig,
    hasLanguageModel: Boolean(api.runtime.llm),
    host: {
      hooks: entries?.[ID]?.hooks,
      owners: api.config?.commands?.ownerAllowFrom,
      zone: api.config?.agents?.defaults?.userTimezone,
      search: { provider, model },
      identityLinks: session?.identityLinks,
      groupScopes: [session?.groupScope, ...(bindings ?? []).map((binding) => binding?.session?.groupScope)],
      plugins: {
        deny,
        coreEnabled: entries?.["memory-core"]?.enabled,
        slot: slots?.memory,
        slotDreams: entries?.[slots?.memory ?? ""]?.config?.dreaming?.enabled,
      },
    },
  };
}

/** The host loads several copies of this module, and all of them must use one runtime.
 * @param {HostApi} api @param {Setup} setup @param {Holder} holder */
function share(api, setup, holder) {
  const slot = Symbol.for(`${ID}@${manifest.version}`);
  const shared = /** @type {Record<symbol, Map<string, Runtime>>} */ (/** @type {unknown} */ (globalThis));
  shared[slot] ??= new Map();
  const [runtimes, key] = [shared[slot], encode(setup)];
  const runtime = runtimes.get(key) ?? new Runtime(setup);
  runtimes.set(key, runtime);
  runtime.holders.push(holder);
  api.lifecycle?.onDispose?.(async () => {
    runtime.holders = runtime.holders.filter((other) => other !== holder);
    if (runtime.holders.length > 0 || runtimes.get(key) !== runtime) return;
    runtimes.delete(key);
    await runtime.close();
  });
  return runtime;
}

/** A context without the host's whole config, which is large and holds keys.
 * @param {Fields} [ctx] */
function slim(ctx) {
  const { config: _config, runtimeConfig: _runtimeConfig, ...rest } = ctx ?? {};
  return rest;
}

/** @param {unknown} from @param {string[]} fields @returns {Fields} */
const picked = (from, fields) => Object.fromEntries(fields.map((field) => [field, Object(from)[field]]));

/** @param {Fields} event */
const withoutText = ({ message }) => (message ? { message: masked(/** @type {Fields} */ (message)) } : undefined);

/** A hook never throws: the host's turn must go on.
 * @param {Runtime} runtime @param {Holder} holder @param {Registrations["hooks"][number]} hook */
function handler(runtime, holder, { name, rewrites, fallback, inbound }) {
  return (/** @type {Fields | undefined} */ whole, /** @type {Fields | undefined} */ ctx) => {
    const { messages, ...event } = inbound ? picked(whole?.ctx, inbound) : (whole ?? {});
    try {
      const step = runtime.step({ hook: { name, event, ctx: inbound ? {} : slim(ctx) } });
      if (step.masks) return withoutText(event);
      if (step.patches.length > 0) return { message: patched(event.message, step.patches) };
      const reply = runtime.perform(holder, step, messages, true);
      return reply instanceof Promise ? reply.catch((error) => runtime.report(name, error)) : reply;
    } catch (error) {
      runtime.report(name, error);
      if (fallback && isTrap(error)) return fallback;
      return rewrites ? withoutText(event) : undefined;
    }
  };
}

/** @typedef {(input: object, payload?: unknown) => Promise<unknown>} Run */

/** @param {HostApi} api @param {Runtime} runtime @param {Run} run @param {string[]} names */
function registerTools(api, runtime, run, names) {
  /** The host runs all factories in one go before each turn, and the gate need hear their context only once. */
  let [offered, isServed] = ["", true];
  /** @param {Fields} context */
  const offer = (context) => {
    const encoded = encode(context);
    if (encoded === offered) return isServed;
    [offered, isServed] = [encoded, true];
    queueMicrotask(() => {
      offered = "";
    });
    try {
      isServed = runtime.step({ offer: context }).reply !== false;
    } catch (error) {
      runtime.report("offering the tools", error);
    }
    return isServed;
  };
  for (const name of names) {
    /** @type {object | undefined} */
    let described;
    /** @param {Fields} ctx */
    const factory = (ctx) => {
      const context = slim(ctx);
      if (!offer(context)) return null;
      described ??= JSON.parse(withCore((core) => core.describeTool(name)));
      /** @param {string} _id @param {unknown} args */
      const execute = (_id, args) => run({ tool: { name, who: { context } } }, args);
      return { ...described, execute };
    };
    api.registerTool(factory, { name });
  }
}

/** @param {HostApi} api */
function registerCli(api) {
  /** @param {{ program: import("./types.js").Commander }} context */
  const registrar = ({ program }) => {
    for (const { name, description } of declared.cliCommands) {
      // The core parses the arguments and prints the help.
      const command = program.command(name).description(description).helpOption(false).allowUnknownOption();
      command.argument("[arguments...]").action(async (args) => {
        const { main } = await import("./cli.js");
        process.exitCode = await main(name, args, { setup: readSetup(api), services: hostServices(api) });
      });
    }
  };
  api.registerCli?.(registrar, { descriptors: declared.cliCommands });
}

/** @param {HostApi} api */
function register(api) {
  registerCli(api);
  if (api.registrationMode === "cli-metadata") return;
  /** @type {Holder} */
  const holder = {
    base: import.meta.url,
    services: hostServices(api),
    warn: (line) => api.logger?.warn(line),
    info: (line) => api.logger?.info?.(line),
  };
  const setup = readSetup(api);
  const runtime = share(api, setup, holder);
  /** @type {Registrations} */
  const { hooks, tools, commands, methods, page } = JSON.parse(
    withCore((core) => core.registrations(api.runtime.version ?? "", encode(setup))),
  );
  /** @type {Run} */
  const run = async (input, payload) => runtime.perform(holder, runtime.step(input), payload);

  for (const hook of hooks) api.on(hook.name, handler(runtime, holder, hook));
  registerTools(api, runtime, run, tools);
  for (const { name, scope } of methods) {
    api.registerGatewayMethod(
      name,
      async ({ params, respond }) => {
        const { ok, payload, error } = /** @type {MethodResponse} */ (await run({ method: { name, params } }, params));
        respond(ok, payload, error);
      },
      { scope },
    );
  }
  for (const { name, description } of commands) {
    api.registerCommand({
      name,
      description,
      acceptsArgs: true,
      requireAuth: true,
      handler: (ctx) => run({ command: { line: `/${name} ${ctx.args ?? ""}`, who: { context: slim(ctx) } } }),
    });
  }
  registerPage(api, runtime, holder, page);
  api.registerMemoryCorpusSupplement?.({
    search: async (supplement) => (await run({ supplement })) ?? [],
    get: async (supplement) => (await run({ supplement })) ?? null,
  });
  api.registerService({
    id: ID,
    // Opening the store starts its upkeep, and spares the first turn the wait.
    start() {
      holder.inService = AsyncLocalStorage.snapshot();
      runtime.ask("ping").catch((error) => runtime.report("opening the store", error));
    },
    async stop() {
      delete holder.inService;
      // An older host never says that it is done with a copy.
      if (!api.lifecycle?.onDispose) await runtime.rest();
    },
  });
}

export default { id: ID, name: "Keepsake", description: manifest.description, register };
