// A real OpenClaw with Keepsake installed and a scripted model.
import fs from "node:fs";
import path from "node:path";
import "../../../scripts/setup/environment.mjs";
import { open } from "../../../js/memory.js";
import { startGateway } from "./gateway.mjs";
import { makeHome } from "./home.mjs";
import { startModel, textOf } from "./model.mjs";
import { tarball } from "./package.mjs";
import { copyInstall } from "./template.mjs";
import { waitFor } from "./wait.mjs";

// The default would download a model.
const PLUGIN_CONFIG = { embeddings: { provider: "off" } };

/** The recall blocks in a request to the model, joined; "" if there is none. */
export function recalled(request) {
  const said = request.messages.filter(({ role }) => role === "user").map(textOf);
  return (said.join("\n").match(/<keepsake-memory>\n.*?\n<\/keepsake-memory>/gs) ?? []).join("\n");
}

/** The newest tool result in a request to the model. */
export function toolResult(request) {
  return textOf(request.messages.findLast(({ role }) => role === "tool"));
}

function modelConfig(baseUrl) {
  const model = { id: "scripted", name: "Scripted", input: ["text"], contextWindow: 200_000, maxTokens: 4096 };
  const mock = { api: "openai-completions", baseUrl, apiKey: "unused", models: [model] };
  return {
    models: { mode: "replace", providers: { mock } },
    agents: { defaults: { model: { primary: "mock/scripted" } } },
  };
}

/**
 * Installs the plugin. `start` then runs the gateway, and `stop` removes everything.
 * @param {object} [options]
 * @param {object} [options.config] merged into openclaw.json
 */
export async function installHost({ config = {} } = {}) {
  const host = await bareHost();
  await host.install().catch(async (error) => {
    await host.stop();
    throw error;
  });
  host.home.patchConfig(config);
  return host;
}

/** A host that does not have the plugin yet. */
export async function bareHost(config = {}) {
  const home = makeHome();
  const model = await startModel();
  home.patchConfig(modelConfig(model.url));
  home.patchConfig(config);

  const host = {
    home,
    model,
    storeDir: path.join(home.stateDir, "keepsake"),
    gateway: undefined,

    async install() {
      // `npm test` has installed the tarball once. A copy of that would overwrite what a used host holds.
      const template = !host.gateway && process.env.KEEPSAKE_TEST_TEMPLATE;
      if (template) copyInstall(template, home);
      else await home.install(tarball(home.dir));
      const hooks = { allowConversationAccess: true };
      home.patchConfig({ plugins: { entries: { keepsake: { hooks, config: PLUGIN_CONFIG } } } });
    },

    async start() {
      host.gateway = await startGateway(home);
    },

    /** Changes the plugin's config, and waits until the running gateway has taken it up. */
    async reload(config) {
      const reloads = () => host.gateway.log().split("config hot reload applied").length;
      const before = reloads();
      home.patchConfig({ plugins: { entries: { keepsake: { config } } } });
      await waitFor(() => reloads() > before, "the reload");
    },

    /** From now on the agent runs on Claude CLI, and the host has no key for its model. */
    useClaudeCli() {
      fs.symlinkSync(path.join(import.meta.dirname, "claude.mjs"), path.join(home.dir, "bin/claude"));
      fs.writeFileSync(path.join(home.dir, "scripted-claude.json"), JSON.stringify({ url: model.url }));
      const primary = "anthropic/claude-opus-5";
      home.patchConfig({
        agents: { defaults: { model: { primary }, models: { [primary]: { agentRuntime: { id: "claude-cli" } } } } },
      });
    },

    /** One turn, with the model giving `answers`. Resolves with the requests that the model got. */
    async say(chat, message, ...answers) {
      const requests = model.expect(answers);
      await host.gateway.send(chat, message);
      return requests;
    },

    /** Resolves with the reply to a slash command. */
    command: (line, chat = "commands") => host.gateway.send(chat, line),

    /** Waits until `text` is in the store: capture ends after the reply does. */
    async stored(text, caller) {
      const memory = await open({ dir: host.storeDir, config: PLUGIN_CONFIG });
      const found = async () => (await memory.search({ query: text, caller })).some((hit) => hit.text.includes(text));
      await waitFor(found, `"${text}" to be stored`).finally(() => memory.close());
    },

    async stop() {
      await host.gateway?.kill();
      model.close();
      home.remove();
    },
  };
  return host;
}
