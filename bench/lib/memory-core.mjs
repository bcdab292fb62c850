// OpenClaw's bundled memory, in a real gateway. It returns chunks of notes, not messages, so only `recall` compares.
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { LocalModel } from "../../js/local-model.js";
import { startGateway } from "../../tests/gateway/harness/gateway.mjs";
import { makeHome } from "../../tests/gateway/harness/home.mjs";
import { serve } from "../../tests/gateway/harness/loopback.mjs";
import { english } from "../../tests/support/model-spec.mjs";

/** The most that the model was trained on. */
const TOKENS = 256;

/** Keepsake's default model, behind OpenAI's embeddings API. */
async function serveModel() {
  const model = new LocalModel();
  await model.load(english);
  const server = await serve(async (_route, { input }, response) => {
    const vectors = await Promise.all([input].flat().map((text) => model.embed(text, TOKENS)));
    response.end(JSON.stringify({ data: vectors.map((vector, index) => ({ index, embedding: [...vector] })) }));
  });
  const remote = { baseUrl: `${server.url}/v1`, apiKey: "unused" };
  return {
    search: { provider: "openai-compatible", model: "minilm", remote },
    close: () => Promise.all([server.close(), model.close()]),
  };
}

export async function openMemoryCore({ hybrid }) {
  const [model, home, notes] = [hybrid ? await serveModel() : undefined, makeHome(), new Map()];
  const workspace = join(home.dir, "workspace");
  mkdirSync(join(workspace, "memory"), { recursive: true });
  home.patchConfig({ agents: { defaults: { workspace } }, memory: { search: model?.search ?? {} } });
  let gateway;
  return {
    observe({ messages }) {
      // The name has no date, since memory-core lets dated notes decay.
      const path = `memory/chat-${notes.size}.md`;
      const lines = messages.map(({ speaker, role, text }) => `${speaker ?? role}: ${text.replaceAll("\n", " ")}`);
      notes.set(path, [`# ${new Date(messages[0].time).toDateString()}`, ...lines]);
      writeFileSync(join(workspace, path), notes.get(path).join("\n"));
    },
    async settle() {
      await home.cli(["memory", "index", "--force"]);
      gateway = await startGateway(home);
    },
    async recall({ query }) {
      const { results } = await gateway.call("memory.search", { query, maxResults: 10, minScore: 0 });
      const lines = results.flatMap(({ path, startLine, endLine }) => notes.get(path).slice(startLine - 1, endLine));
      return { text: lines.join("\n") };
    },
    async close() {
      await gateway?.kill();
      await model?.close();
      home.remove();
    },
  };
}
