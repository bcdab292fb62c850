import "../../../scripts/setup/environment.mjs";

/** The least of the host's plugin API that `register` can run against. */
export function fakeApi({ mode, stateDir }) {
  const hooks = {};
  const disposers = [];
  const ignore = () => {};
  const api = {
    id: "keepsake",
    registrationMode: mode,
    config: { plugins: { entries: { keepsake: { hooks: { allowConversationAccess: true } } } } },
    pluginConfig: { embeddings: { provider: "off" } },
    logger: { debug: ignore, info: ignore, warn: console.error, error: console.error },
    lifecycle: { onDispose: (dispose) => disposers.push(dispose) },
    get runtime() {
      if (mode === "cli-metadata") throw new Error("the host has no runtime in this mode");
      return { version: "2026.9.6", state: { resolveStateDir: () => stateDir } };
    },
    on(name, handler) {
      hooks[name] = handler;
    },
    registerTool: ignore,
    registerCommand: ignore,
    registerService: ignore,
    registerCli: ignore,
    registerGatewayMethod: ignore,
  };
  return { api, hooks, dispose: () => Promise.all(disposers.map((dispose) => dispose())) };
}
