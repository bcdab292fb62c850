// Runs `openclaw gateway` on loopback and talks to it as the owner's web chat does.
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { freePort } from "../../../scripts/setup/port.mjs";
import { connect } from "./client.mjs";
import { LOOPBACK } from "./loopback.mjs";
import { textOf } from "./model.mjs";
import { waitFor } from "./wait.mjs";

export async function startGateway(home) {
  const [port, token] = [await freePort(), randomUUID()];
  home.patchConfig({ gateway: { mode: "local", bind: "loopback", port, auth: { mode: "token", token } } });

  let log = "";
  const child = home.launch(["gateway", "run"]);
  const exited = once(child, "exit");
  for (const stream of [child.stdout, child.stderr]) {
    stream.on("data", (chunk) => {
      log += chunk;
      if (process.env.GATEWAY_LOG) process.stderr.write(chunk);
    });
  }
  const ready = async () => {
    if (child.exitCode !== null || child.signalCode !== null) throw new Error(`gateway exited:\n${log.slice(-4000)}`);
    const probe = await fetch(`http://${LOOPBACK}:${port}/readyz`).catch(() => null);
    return probe?.ok && connect(port, token).catch(() => null);
  };
  const client = await waitFor(ready, "the gateway", 300_000);

  /** Sends a chat message or a slash command. Resolves with the reply, or rejects if the turn fails. */
  async function send(chat, message) {
    const params = { sessionKey: `agent:main:${chat}`, message, idempotencyKey: randomUUID() };
    const { runId } = await client.call("chat.send", params);
    const isLast = ({ event, payload }) =>
      event === "chat" && payload.runId === runId && ["final", "error", "aborted"].includes(payload.state);
    const { payload } = await waitFor(() => client.events.find(isLast), `a reply to "${message}"`, 180_000);
    if (payload.state !== "final") throw new Error(`turn ${payload.state}: ${payload.errorMessage}`);
    return textOf(payload.message);
  }

  async function kill() {
    child.kill("SIGKILL");
    await exited;
    client.close();
  }

  return { send, kill, call: client.call, log: () => log, url: `http://${LOOPBACK}:${port}`, token };
}
