// Forwards one request to `fetch`. The core builds it, follows redirects and reads the reply.

/** @param {import("./types.js").HttpRequest} request @param {AbortSignal} signal */
async function exchange({ method, url, headers, body, maxBytes }, signal) {
  const response = await fetch(url, { method, headers, body, signal, redirect: "manual" });
  const chunks = [];
  let size = 0;
  for await (const chunk of response.body ?? []) {
    size += chunk.length;
    if (size > maxBytes) break;
    chunks.push(chunk);
  }
  const text = size > maxBytes ? undefined : Buffer.concat(chunks).toString();
  return { status: response.status, headers: [...response.headers], body: text };
}

/** @type {import("./types.js").Ports["http"]} */
export const http = {
  send(request) {
    const controller = new AbortController();
    const reply = exchange(request, controller.signal).catch((error) => {
      // The code alone: a message may quote a header.
      throw new Error(String(error.cause?.code ?? error.name));
    });
    return { reply, abort: () => controller.abort() };
  },
};
