import { once } from "node:events";
import http from "node:http";

export const LOOPBACK = "127.0.0.1";

/** Serves a JSON API on a free port. `handle(route, body, response)` ends the response. */
export async function serve(handle) {
  const server = http.createServer(async (request, response) => {
    try {
      const body = Buffer.concat(await request.toArray()).toString();
      response.setHeader("content-type", "application/json");
      await handle(request.url, JSON.parse(body || "{}"), response);
    } catch (error) {
      response.writeHead(400).end(JSON.stringify({ error: { message: error.message } }));
    }
  });
  await once(server.listen(0, LOOPBACK), "listening");
  const { port } = server.address();
  return { port, url: `http://${LOOPBACK}:${port}`, close: () => server.close().closeAllConnections() };
}
