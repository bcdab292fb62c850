// The official SDK's client, on `keepsake mcp`.
import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { BIN, isolated } from "./cli.mjs";

export async function connect(t, args, { bin = BIN, env, ...options } = {}) {
  const client = new Client({ name: "test", version: "1" }, options);
  t.after(() => client.close());
  await client.connect(
    new StdioClientTransport({ command: process.execPath, args: [bin, "mcp", ...args], env: isolated(env) }),
  );
  const call = async (name, input) => {
    const { content, isError } = await client.callTool({ name, arguments: input });
    return { text: content[0].text, isError };
  };
  return { client, call };
}
