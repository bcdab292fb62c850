// A minimal gateway client: the documented same-machine login with the shared token.
import { randomUUID } from "node:crypto";
import { LOOPBACK } from "./loopback.mjs";

export async function connect(port, token) {
  const socket = new WebSocket(`ws://${LOOPBACK}:${port}`);
  const pending = new Map();
  const events = [];
  const challenged = Promise.withResolvers();
  socket.onclose = socket.onerror = () => {
    for (const waiter of [challenged, ...pending.values()]) waiter.reject(new Error("gateway connection closed"));
  };
  socket.onmessage = ({ data }) => {
    const frame = JSON.parse(data);
    if (frame.event === "connect.challenge") return challenged.resolve();
    if (frame.type === "event") return events.push(frame);
    const waiter = pending.get(frame.id);
    pending.delete(frame.id);
    if (frame.ok) waiter?.resolve(frame.payload);
    else waiter?.reject(Object.assign(new Error(frame.error?.message), { code: frame.error?.code }));
  };

  function call(method, params = {}) {
    if (socket.readyState !== WebSocket.OPEN) return Promise.reject(new Error("gateway connection closed"));
    const id = randomUUID();
    pending.set(id, Promise.withResolvers());
    socket.send(JSON.stringify({ type: "req", id, method, params }));
    return pending.get(id).promise;
  }

  try {
    await challenged.promise;
    await call("connect", {
      minProtocol: 4,
      maxProtocol: 4,
      client: { id: "gateway-client", mode: "backend", version: "0.0.0", platform: process.platform },
      role: "operator",
      scopes: ["operator.admin"],
      auth: { token },
    });
    return { call, events, close: () => socket.close() };
  } catch (error) {
    socket.close();
    throw error;
  }
}
