// Carries the web page's requests to the core, and its answers back.
import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:http";

/** @import { IncomingMessage, ServerResponse } from "node:http" */
/** @import { Runtime } from "./runtime.js" */
/** @import { Holder, HostApi, WebResponse } from "./types.js" */

const LOOPBACK = "127.0.0.1";
/** No more of a body is kept. It is above the core's own limit, which words the refusal. */
const MOST_BYTES = 2 ** 21;

/** @param {IncomingMessage} request */
async function readBody(request) {
  const chunks = [];
  let bytes = 0;
  for await (const chunk of request) {
    bytes += chunk.length;
    if (bytes <= MOST_BYTES) chunks.push(chunk);
  }
  return { text: Buffer.concat(chunks).toString(), bytes };
}

/** Answers one request. Without a `token`, the host has authenticated it, and it may only read.
 * @param {Runtime} runtime @param {Holder} holder
 * @param {IncomingMessage} request @param {ServerResponse} response @param {string} [token] */
async function respond(runtime, holder, request, response, token) {
  try {
    const { method, url } = request;
    const { host, origin, authorization } = request.headers;
    const step = runtime.step({ web: { method, url, host, origin, authorization, token } });
    const sent = step.request && token ? await readBody(request) : null;
    const { status, headers, body } = /** @type {WebResponse} */ (await runtime.perform(holder, step, sent));
    response.writeHead(status, headers).end(body);
  } catch (error) {
    runtime.report("the web page", error);
    response.writeHead(500).end();
  }
  return true;
}

/** Adds the page to the Control UI, on hosts that can show it.
 * @param {HostApi} api @param {Runtime} runtime @param {Holder} holder @param {string} path */
export function registerPage(api, runtime, holder, path) {
  api.registerHttpRoute?.({
    path,
    match: "prefix",
    auth: "gateway",
    handler: (request, response) => respond(runtime, holder, request, response),
  });
  api.session?.controls?.registerControlUiDescriptor?.({
    surface: "tab",
    id: "keepsake",
    label: "Keepsake",
    description: "What your agent remembers, and why",
    icon: "brain",
    path,
    requiredScopes: ["operator.read"],
  });
}

/** Serves the page on loopback, to whoever has the `url`.
 * @param {Runtime} runtime @param {{ port?: number }} [options]
 * @returns {Promise<{ url: string, close(): Promise<void> }>} */
export async function serve(runtime, { port = 0 } = {}) {
  const token = randomBytes(24).toString("hex");
  const server = createServer((request, response) => respond(runtime, runtime.holders[0], request, response, token));
  await once(server.listen(port, LOOPBACK), "listening");
  const address = /** @type {import("node:net").AddressInfo} */ (server.address());
  return {
    url: `http://${LOOPBACK}:${address.port}/?token=${token}`,
    close: () => new Promise((closed) => server.close(() => closed()).closeAllConnections()),
  };
}
